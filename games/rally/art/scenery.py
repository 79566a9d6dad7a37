"""What stands beside the tracks, and what lies on them."""

import random

from art.color import rgb
from art.glb import Material, Model, Part
from art.maths import Vec
from art.mesh import Mesh, join
from art.shapes import ball, blob, box, cone, cylinder, lathe, polygon, rod

import palette as p
from coachwork import slab


def oak() -> Mesh:
    crowns = [
        (Vec(3, 2.5, 3), Vec(0, 5.2, 0)),
        (Vec(2, 1.7, 2), Vec(1.9, 4.1, 0.8)),
        (Vec(1.9, 1.6, 1.9), Vec(-1.7, 4.4, -1)),
    ]
    leaves = join(
        blob(size, at, seed, detail=int(seed == 0)) for seed, (size, at) in enumerate(crowns)
    )
    trunk = rod(Vec(0, -1, 0), Vec(0, 4, 0), 0.5, 0.3, sides=5).painted(p.DARK_WOOD)
    return trunk + leaves.faded(2.6, p.DEEP_LEAF, 7, p.LEAF)


def poplar() -> Mesh:
    crown = lathe([(0.5, 1.4), (1.6, 3.5), (1.4, 7), (0, 12)], 6).roughened(0.15, 1)
    return crown.faded(1, p.DEEP_LEAF, 12, p.LEAF) + cylinder(0.28, 3, 4).moved(y=-1).painted(
        p.DARK_WOOD
    )


def fir() -> Mesh:
    tiers = [(2.9, 1.3), (2.2, 3.6), (1.5, 5.8)]
    boughs = join(
        cone(radius, 3.8, 7).turned(yaw=20 * y).moved(y=y).faded(y, p.NEEDLE, y + 3.6, p.SNOW)
        for radius, y in tiers
    )
    return boughs + cylinder(0.35, 3, 4).moved(y=-1).painted(p.DARK_WOOD)


def cactus() -> Mesh:
    def arm(y: float, height: float) -> Mesh:
        finger = lathe([(0.3, 0), (0.32, height), (0.1, height + 0.3)], 6).moved(1.15, y - 0.1)
        return rod(Vec(0, y, 0), Vec(1.3, y + 0.1, 0), 0.27) + finger

    stem = lathe([(0.42, -1), (0.46, 4.6), (0.15, 5.1)], 6)
    return (stem + arm(1.8, 1.7) + arm(2.6, 1.3).turned(yaw=170)).faded(
        0, p.DEEP_LEAF, 5, rgb("#7fae5a")
    )


def boulder() -> Mesh:
    rocks = blob(Vec(2, 1.5, 1.7), Vec(0, 0.5, 0), 3, 0) + blob(
        Vec(1, 0.8, 1.1), Vec(1.8, 0.2, 0.6), 5, 0
    )
    return rocks.painted(p.WHITE).occluded(-0.5, 1.5)


def butte() -> Mesh:
    layers = [
        (30, -8, 19, 9),
        (18, 9, 17, 17),
        (17.5, 17, 16, 22),
        (16, 22, 15.5, 33),
        (16.5, 33, 15, 37),
    ]
    bands = [lathe([(low, bottom), (high, top)], 9) for low, bottom, high, top in layers]
    shades = (p.SANDSTONE, p.RUST, p.SANDSTONE, p.RUST.towards(p.SANDSTONE, 0.3), p.SANDSTONE)
    return join(band.painted(shade) for band, shade in zip(bands, shades)).roughened(1.8, 2)


def house() -> Mesh:
    """The roof's ridge runs along X."""
    gable = polygon(Vec(4.5, 4, 3), Vec(4.5, 4, -3), Vec(4.5, 6.4, 0)).paired().painted(p.CREAM)
    slope = box(10, 0.3, 4.6).turned(pitch=38).moved(y=5.15, z=1.75).painted(p.RUST)
    pane = join(slab(1.1, 1.3, 6.1, Vec(x, 2.2, 0), p.GLASS) for x in (-2.8, 0, 2.8))
    chimney = slab(0.8, 2, 0.8, Vec(2.5, 6.3, 0.6), p.STONE)
    walls = slab(9, 7, 6, Vec(0, 0.5, 0), p.CREAM).occluded(-1, 3, 0.7)
    return walls + gable + slope + slope.turned(yaw=180) + pane + chimney


def stand() -> Mesh:
    """A grandstand that faces +Z, and its crowd."""
    dice, parts = random.Random(1), []
    for row in range(4):
        y, z = 0.9 + 0.8 * row, -1.3 * row
        parts.append(slab(20, y + 3, 1.3, Vec(0, (y - 3) / 2, z), p.STONE))
        for seat in range(17):
            if dice.random() < 0.8:
                x, shirt = seat * 1.12 - 9, dice.choice(
                    (p.RED, p.YELLOW, p.BLUE, p.CREAM, p.ORANGE)
                )
                parts.append(slab(0.6, 0.8, 0.4, Vec(x, y + 0.4, z), shirt))
                parts.append(
                    slab(
                        0.34,
                        0.36,
                        0.34,
                        Vec(x, y + 1, z),
                        dice.choice((p.WOOD, p.DARK_WOOD, p.SANDSTONE)),
                    )
                )
    for i in range(10):
        awning = box(2.1, 0.15, 6.4).turned(pitch=8).moved(2.1 * i - 9.45, 6.4, -2)
        parts.append(awning.painted(p.RED if i % 2 else p.CREAM))
    parts += [
        rod(Vec(9.8, 0, z), Vec(9.8, 6.5 - z / 7 - 0.4, z), 0.12).paired().painted(p.CREAM)
        for z in (0.4, -4.4)
    ]
    return join(parts)


def gantry() -> Mesh:
    """It spans 24 m."""
    tower = slab(1, 10, 1, Vec(12, 3, 0), p.RED, 0.12).paired()
    squares = [
        slab(
            1,
            0.9,
            0.5,
            Vec(column - 11, 6.4 + 0.9 * row, 0),
            p.INK if (row + column) % 2 else p.CREAM,
        )
        for row in range(2)
        for column in range(23)
    ]
    return tower + join(squares) + cone(0.7, 1.2, 4).moved(12, 8).paired().painted(p.YELLOW)


def chevron() -> Mesh:
    """A board whose arrows point to the right of whoever faces its front."""
    arrow = polygon(Vec(-0.4, 0.5), Vec(0.1, 0), Vec(0.5, 0), Vec(0, 0.5))
    arrow += arrow.scaled(Vec(1, -1, 1)).flipped()
    arrows = join(arrow.moved(x, 2, 0.07) for x in (-0.95, -0.05, 0.85)).painted(p.INK)
    posts = slab(0.12, 4, 0.1, Vec(1.1, 0, -0.08), p.STEEL).paired()
    return slab(3, 1.3, 0.1, Vec(0, 2, 0), p.YELLOW) + arrows + posts


def cloud() -> Mesh:
    puffs = [
        (Vec(30, 11, 18), Vec()),
        (Vec(18, 9, 14), Vec(27, -3, 3)),
        (Vec(17, 7, 13), Vec(-28, -4, -2)),
    ]
    return join(blob(size, at, i) for i, (size, at) in enumerate(puffs)).faded(
        -9, rgb("#ccd6e6"), 5, p.WHITE
    )


def crate() -> Mesh:
    bands = join(slab(1.04, 0.14, 1.04, Vec(0, y, 0), p.DARK_WOOD) for y in (0.08, 0.92))
    return slab(1, 1, 1, Vec(0, 0.5, 0), p.WOOD, 0.04) + bands


def traffic_cone() -> Mesh:
    rings = [
        (0.3, 0.05, 0.21, 0.35, p.ORANGE),
        (0.21, 0.35, 0.14, 0.58, p.CREAM),
        (0.14, 0.58, 0.05, 0.85, p.ORANGE),
    ]
    tip = join(lathe([(a, low), (b, high)]).painted(color) for a, low, b, high, color in rings)
    return tip + slab(0.7, 0.06, 0.7, Vec(0, 0.03, 0), p.ORANGE)


def barrel() -> Mesh:
    hoops = join(cylinder(0.44, 0.09, 10).moved(y=y) for y in (0.28, 0.72)).painted(p.CREAM)
    return cylinder(0.42, 1.1, 10, 0.04).painted(p.BLUE) + hoops


def snowman() -> Mesh:
    body = join(
        ball(radius).moved(y=y) for radius, y in ((0.55, 0.5), (0.4, 1.2), (0.28, 1.75))
    ).painted(p.SNOW)
    hat = (cylinder(0.3, 0.04) + cylinder(0.19, 0.3)).moved(y=1.95).painted(p.INK)
    nose = cone(0.06, 0.3, 5).turned(pitch=90).moved(y=1.76, z=0.24).painted(p.ORANGE)
    return body + hat + nose + cylinder(0.3, 0.11).moved(y=1.48).painted(p.RED)


def pickup() -> Model:
    gem = lathe([(0, -0.85), (0.75, 0), (0, 0.85)], 4).painted(p.YELLOW)
    band = lathe([(0.74, -0.07), (0.84, 0), (0.74, 0.07)], 4).painted(p.WHITE)
    return Model([Part("Gem", gem + band, Material(roughness=0.3, glow=rgb("#c07a10")))])


def mine() -> Model:
    spike = cone(0.1, 0.3, 4).moved(y=0.45).turned(pitch=60)
    shell = ball(0.52).painted(p.INK) + join(spike.turned(yaw=60 * i) for i in range(6)).painted(
        p.CHROME
    )
    eye = ball(0.17, 0).moved(y=0.7).painted(p.RED)
    return Model(
        [
            Part("Shell", shell.moved(y=0.2), p.PAINT),
            Part("Eye", eye, Material(glow=rgb("#ff3020"))),
        ]
    )


def rocket() -> Model:
    fin = slab(0.7, 0.3, 0.04, Vec(0, -0.45, 0), p.RED)
    tube = cylinder(0.17, 0.9).moved(y=-0.55).painted(p.CREAM) + cone(0.17, 0.4).moved(
        y=0.35
    ).painted(p.RED)
    return Model([Part("Rocket", (tube + fin + fin.turned(yaw=90)).turned(pitch=90), p.PAINT)])


def models() -> dict[str, Model]:
    makers = (oak, poplar, fir, cactus, boulder, butte, house, stand, gantry, chevron)
    props = (crate, traffic_cone, barrel, snowman)
    plain = {make.__name__: Model([Part(make.__name__, make())]) for make in makers + props}
    sky = {"cloud": Model([Part("Cloud", cloud(), Material(unlit=True))])}
    return plain | sky | {"pickup": pickup(), "mine": mine(), "rocket": rocket()}
