"""Trees, bushes and rocks."""

import random

from art.color import rgb
from art.maths import ORIGIN, Vec, cos, sin
from art.mesh import Mesh, join
from art.shapes import ball, blob, polygon, rod

from palette import BARK, DARK_LEAF, LEAF, PALE_LEAF, PLANK, STONE


def frond(length: float, width: float, lift: float, droop: float) -> Mesh:
    """A leaf along +Z, folded at its rib, which rises and then hangs."""

    def rib(share: float) -> Vec:
        return Vec(0, length * (lift * share - droop * share * share), length * share)

    def edge(share: float) -> Vec:
        reach = width * sin(20 + 160 * share)
        return rib(share) + Vec(reach, -0.45 * reach, 0)

    steps = [index / 5 for index in range(6)]
    pieces = [polygon(rib(a), rib(b), edge(b), edge(a)) for a, b in zip(steps, steps[1:])]
    return join(pieces).paired()


def rosette(leaf: Mesh, count: int, color: Vec, seed: int = 0) -> Mesh:
    dice = random.Random(seed)
    return join(
        leaf.turned(pitch=dice.uniform(-12, 12))
        .turned(yaw=360 * index / count + dice.uniform(0, 25))
        .painted(color * dice.uniform(0.8, 1.15))
        for index in range(count)
    )


def palm(height: float = 6.5, lean: float = 1.4, seed: int = 1) -> Mesh:
    points = [Vec(lean * (i / 7) ** 2, height * i / 7 - 0.3, 0) for i in range(8)]
    trunk = join(
        rod(a, b, 0.2 - 0.01 * i, 0.25 - 0.012 * i).painted(PLANK * (0.62 + 0.14 * (i % 2)))
        for i, (a, b) in enumerate(zip(points, points[1:]))
    )
    size = 1.2 + height * 0.26
    crown = rosette(frond(size, size * 0.14, 0.45, 0.9), 9, LEAF, seed)
    crown += rosette(frond(size * 0.7, size * 0.12, 1.2, 0.9), 6, PALE_LEAF, seed + 1)
    nuts = join(ball(0.2).moved(0.28, -0.25).turned(yaw=120 * i) for i in range(3)).painted(BARK)
    return (trunk + (crown + nuts).moved(*points[-1])).turned(yaw=seed * 130)


def foliage(size: Vec, count: int, light: Vec, shade: Vec, seed: int) -> Mesh:
    """Lumps of leaves over a dome with these radii."""
    dice = random.Random(seed)
    lumps = [blob(size * 0.8, ORIGIN, seed).painted(shade)]
    for index in range(count):
        around, up = index * 137.5, 80 * (index / count) ** 1.3
        at = Vec(cos(around) * cos(up), sin(up), sin(around) * cos(up)) * size * 0.72
        radius = size.x * dice.uniform(0.3, 0.44)
        color = shade.towards(light, min(0.25 + up / 90 + dice.uniform(0, 0.3), 1))
        lumps.append(blob(Vec(radius, radius * 0.72, radius), at, seed + index).painted(color))
    return join(lumps)


def tree(height: float, size: Vec, light: Vec, shade: Vec, seed: int) -> Mesh:
    fork = Vec(0.15, height * 0.55, 0)
    limbs = [Vec(size.x * 0.5 * cos(a), height, size.x * 0.5 * sin(a)) for a in (20, 140, 260)]
    wood = rod(Vec(0, -0.5, 0), fork, 0.42, 0.26) + join(rod(fork, to, 0.2, 0.1) for to in limbs)
    return wood.painted(BARK) + foliage(size, 17, light, shade, seed).moved(y=height)


def bush(radius: float = 1, light: Vec = LEAF, seed: int = 3) -> Mesh:
    size = Vec(radius, radius * 0.9, radius)
    return foliage(size, 7, light, DARK_LEAF, seed).moved(y=radius * 0.3)


def banana() -> Mesh:
    stem = rod(Vec(0, -0.3, 0), Vec(0, 1.7, 0), 0.18, 0.12).painted(PALE_LEAF * 0.6)
    return stem + rosette(frond(1.9, 0.42, 1.3, 1.1), 8, PALE_LEAF, 4).moved(y=1.6)


def rocks() -> Mesh:
    sizes = [(Vec(1.4, 1.2, 1.1), ORIGIN), (Vec(0.8, 0.6, 0.7), Vec(1.3, 0, 0.8))]
    return join(blob(size, at, i + 2, 0) for i, (size, at) in enumerate(sizes)).painted(STONE * 0.7)


def models() -> dict[str, Mesh]:
    return {
        "palm": palm(),
        "short_palm": palm(4.8, 0.7, 2),
        "ceiba": tree(5.4, Vec(3.9, 2.3, 3.9), rgb("#6fb23c"), DARK_LEAF, 1),
        "mango": tree(3.9, Vec(2.9, 2.8, 2.9), rgb("#3f9440"), rgb("#1b5530"), 2),
        "flame_tree": tree(3.8, Vec(3.1, 1.6, 3.1), rgb("#f4602f"), rgb("#7d5a28"), 3),
        "banana": banana(),
        "bush": bush(1.2),
        "agave": rosette(frond(1.1, 0.16, 1.3, 0.3), 11, rgb("#7fb08c")),
        "rocks": rocks(),
    }
