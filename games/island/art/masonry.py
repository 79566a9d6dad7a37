"""What buildings are made of. The player sees their fronts (+Z) and their sides at +X."""

from typing import Callable

from art.maths import Vec
from art.mesh import Mesh, join
from art.shapes import box, cone, cylinder, lathe, polygon, rod

from palette import GLASS, GOLD, IRON, LIME, PLANK, STONE, TEAL, TILE, WOOD

STOREY = 3.0


def block(width: float, height: float, depth: float, color: Vec, bevel: float = 0) -> Mesh:
    """A box that stands on the origin."""
    return box(width, height, depth, bevel).moved(y=height / 2).painted(color)


def spread(count: int, width: float) -> list[float]:
    """The middles of `count` equal parts of a width around 0."""
    return [width * ((index + 0.5) / count - 0.5) for index in range(count)]


def plot(width: float, color: Vec) -> Mesh:
    return block(width, 0.5, width, color, 0.08).moved(y=-0.38)


def window(shutters: Vec) -> Mesh:
    pane = block(0.75, 1.15, 0.12, GLASS) + block(0.06, 1.15, 0.16, LIME)
    sill = block(1.1, 0.12, 0.3, LIME).moved(y=-0.12)
    return pane + sill + block(0.34, 1.15, 0.18, shutters).moved(x=0.55).paired()


def arch(width: float, height: float, color: Vec, depth: float = 0.16) -> Mesh:
    top = cylinder(width / 2, depth, sides=14).turned(pitch=90).painted(color)
    shaft = height - width / 2
    return block(width, shaft, depth, color) + top.moved(0, shaft, -depth / 2)


def door(color: Vec = WOOD, width: float = 1.2) -> Mesh:
    frame = arch(width + 0.36, 1.85 + width / 2, LIME)
    step = block(width + 0.7, 0.22, 1.1, STONE)
    return frame + arch(width, 1.67 + width / 2, color, 0.24) + step


def walls(
    width: float, depth: float, floors: int, color: Vec, shutters: Vec = TEAL, has_door: bool = True
) -> Mesh:
    mesh = block(width, floors * STOREY, depth, color, 0.06)
    mesh += block(width + 0.14, 0.55, depth + 0.14, color * 0.6)
    bays = int(width / 1.9)
    for floor in range(floors):
        sill = floor * STOREY + 1.15
        mesh += block(width + 0.2, 0.16, depth + 0.2, LIME).moved(y=(floor + 1) * STOREY - 0.17)
        for bay, x in enumerate(spread(bays, width)):
            is_door = has_door and floor == 0 and bay == bays // 2
            part = door(shutters * 0.7) if is_door else window(shutters).moved(y=sill)
            mesh += part.moved(x, 0, depth / 2)
        for z in spread(int(depth / 2.1), depth):
            mesh += window(shutters).turned(yaw=90).moved(width / 2, sill, z)
    return mesh


def roof(width: float, depth: float, rise: float, color: Vec = TILE, hip: float = 1) -> Mesh:
    """A ribbed roof whose ridge runs along X. With `hip` 0 its ends are gables."""
    x, z = width / 2 + 0.45, depth / 2 + 0.45
    end = max(x - hip * z, 0.01)
    slope = polygon(Vec(-x, 0, z), Vec(x, 0, z), Vec(end, rise, 0), Vec(-end, rise, 0))
    side = polygon(Vec(x, 0, z), Vec(x, 0, -z), Vec(end, rise, 0))
    half = slope.painted(color) + side.painted(color if hip else color * 0.75)
    lines = [rod(Vec(-end, rise, 0), Vec(end, rise, 0), 0.14)]
    lines += [rod(Vec(at * x, 0, z), Vec(at * end, rise, 0), 0.11) for at in (-1, 1)]
    for at in spread(int(x * 3.6), 2 * x):
        share = min((x - abs(at)) / max(x - end, 0.001), 1)
        lines.append(rod(Vec(at, 0, z), Vec(at, rise * share, z * (1 - share)), 0.075))
    for at in spread(int(z * 3.6), 2 * z) if hip else []:
        share = 1 - abs(at) / z
        lines.append(rod(Vec(x, 0, at), Vec(x - (x - end) * share, rise * share, at), 0.075))
    half += join(lines).painted(color * 1.12)
    return half + half.turned(yaw=180) + block(2 * x, 0.14, 2 * z, color * 0.55).moved(y=-0.14)


def cottage(
    width: float, depth: float, floors: int, color: Vec, shutters: Vec = TEAL, tiles: Vec = TILE
) -> Mesh:
    top = roof(width, depth, depth * 0.33, tiles).moved(y=floors * STOREY + 0.1)
    return walls(width, depth, floors, color, shutters) + top


def terrace(width: float, depth: float, color: Vec) -> Mesh:
    """A flat roof with a parapet."""
    along = block(width + 0.3, 0.55, 0.3, LIME).moved(z=depth / 2)
    across = block(0.3, 0.54, depth, LIME).moved(x=width / 2)
    return block(width, 0.1, depth, color) + along + along.turned(yaw=180) + across.paired()


def shed(width: float, height: float, depth: float, color: Vec, top: Vec) -> Mesh:
    boards = join(
        block(0.09, height, depth + 0.1, color * 0.8).moved(x=x)
        for x in spread(int(width * 1.6), width)
    )
    opening = block(min(width * 0.36, 2.4), height * 0.78, 0.2, IRON).moved(z=depth / 2)
    cover = roof(width - 0.3, depth - 0.3, depth * 0.3, top, hip=0).moved(y=height + 0.1)
    return block(width, height, depth, color) + boards + opening + cover


def colonnade(width: float, height: float, count: int, color: Vec = LIME) -> Mesh:
    profile = [(0.34, 0), (0.34, 0.2), (0.23, 0.3), (0.2, height - 0.3), (0.34, height - 0.15)]
    column = lathe([*profile, (0.34, height)], sides=10).painted(color)
    return join(column.moved(x=x) for x in spread(count, width))


def portico(width: float, height: float, count: int, tiles: Vec = TILE) -> Mesh:
    """Columns under a pediment, reaching 2 m forward from the origin."""
    beam = block(width, 0.5, 2, LIME).moved(0, height, 1)
    top = roof(2.6, width - 0.6, width * 0.2, tiles, hip=0).turned(yaw=90)
    half = width / 2
    gable = polygon(Vec(-half, 0, 2.2), Vec(half, 0, 2.2), Vec(0, width * 0.18, 2.2)).painted(LIME)
    floor = block(width, 0.35, 2.2, STONE).moved(z=1.1) + block(width, 0.2, 3, STONE).moved(z=1.3)
    columns = colonnade(width, height, count).moved(z=1.6)
    return floor + columns + beam + (top.moved(z=0.4) + gable).moved(y=height + 0.6)


def awning(width: float, reach: float, color: Vec) -> Mesh:
    count = int(width * 2)
    strips = [
        box(width / count, 0.08, reach).moved(x, 0, reach / 2).painted(LIME if i % 2 else color)
        for i, x in enumerate(spread(count, width))
    ]
    return join(strips).turned(pitch=18)


def railing(width: float, color: Vec = LIME, height: float = 0.85) -> Mesh:
    posts = [block(0.09, height, 0.09, color).moved(x=x) for x in spread(int(width * 2.6), width)]
    return join(posts) + block(width, 0.1, 0.14, color).moved(y=height)


def balcony(width: float, color: Vec = LIME) -> Mesh:
    return block(width, 0.16, 0.9, LIME).moved(z=0.45) + railing(width, color).moved(z=0.85)


def around(width: float, side: Callable[[float], Mesh]) -> Mesh:
    return join(side(width).moved(z=width / 2).turned(yaw=90 * turn) for turn in range(4))


def fence(width: float) -> Mesh:
    posts = [block(0.16, 0.95, 0.16, WOOD).moved(x=x) for x in spread(int(width / 1.4), width)]
    return join([*posts, *(block(width, 0.1, 0.07, PLANK).moved(y=y) for y in (0.4, 0.75))])


def flag(height: float) -> Mesh:
    def stripe(color: Vec, y: float) -> Mesh:
        folds = [(0.25 + 0.42 * i, 22 if i % 2 else -22) for i in range(4)]
        return join(block(0.48, 0.36, 0.04, color).turned(yaw=a).moved(x, y) for x, a in folds)

    cloth = stripe(TEAL, -0.4) + stripe(LIME, -0.76) + stripe(GOLD, -1.12)
    return cylinder(0.06, height).painted(LIME) + cloth.turned(yaw=45).moved(y=height)


def barrel() -> Mesh:
    staves = lathe([(0.36, 0), (0.46, 0.5), (0.36, 1)], sides=10).painted(WOOD)
    return staves + join(cylinder(0.44, 0.07, 10).moved(y=y) for y in (0.2, 0.72)).painted(IRON)


def crate(size: float = 1, color: Vec = PLANK) -> Mesh:
    band = block(size + 0.06, 0.14, size + 0.06, color * 0.6)
    return block(size, size, size, color) + band + band.moved(y=size - 0.18)


def parasol(color: Vec) -> Mesh:
    table = cylinder(0.5, 0.08, 10).moved(y=0.75) + cylinder(0.05, 2.2)
    return table.painted(LIME) + cone(1.15, 0.55).moved(y=2.05).painted(color)


def chimney(height: float, color: Vec) -> Mesh:
    stack = lathe([(0.75, 0), (0.48, height - 0.5), (0.6, height - 0.4), (0.6, height)], sides=10)
    band = cylinder(0.58, 0.5, 10).moved(y=height - 1.5).painted(LIME)
    return stack.painted(color) + band + cylinder(0.42, 0.03, 10).moved(y=height).painted(IRON)


def scattered(mesh: Mesh, *places: tuple[float, float]) -> Mesh:
    return join(mesh.moved(x, 0, z) for x, z in places)
