"""All that is seen over the walls, as one model."""

import random

from art.color import rgb
from art.glb import Model, Part
from art.maths import Vec, cos, sin
from art.mesh import Mesh, join
from art.shapes import blob, box, cylinder, lathe, rod

from palette import DARK, ORANGE, PALE, RED, ROCK, SAND, STEEL, TEAL, lit


def mesa(radius: float, height: float, seed: int) -> Mesh:
    profile = [(1.7, 0), (1.08, 0.36), (1, 0.55), (0.98, 0.7), (0.86, 0.73), (0.84, 0.96), (0.7, 1)]
    strata = [SAND * 0.8, ROCK, ROCK * 1.35, ROCK * 0.7, ROCK * 1.1, SAND * 0.8]
    layers = join(
        lathe([(radius * r, height * y) for r, y in pair], 9).painted(color)
        for pair, color in zip(zip(profile, profile[1:]), strata)
    )
    return layers.roughened(radius * 0.07, seed).turned(yaw=seed * 50).moved(y=-3)


def mesas() -> Mesh:
    dice, ring = random.Random(4), Mesh()
    for index in range(17):
        angle, distance = index * 360 / 17 + dice.uniform(-6, 6), dice.uniform(110, 210)
        rock = mesa(dice.uniform(9, 24), distance * dice.uniform(0.16, 0.3), index)
        ring += rock.moved(distance * sin(angle), 0, distance * cos(angle))
    return ring


def legs(spread: float, top: float, height: float, levels: int) -> Mesh:
    """A lattice tower."""
    side = Mesh()
    for level in range(levels):
        low, high = (spread + (top - spread) * (level + i) / levels for i in (0, 1))
        floor, ceiling = height * level / levels, height * (level + 1) / levels
        side += rod(Vec(low, floor, low), Vec(high, ceiling, high), 0.14, sides=4)
        side += rod(Vec(low, floor, low), Vec(-high, ceiling, high), 0.07, sides=4)
        side += rod(Vec(high, ceiling, high), Vec(-high, ceiling, high), 0.07, sides=4)
    return join(side.turned(yaw=90 * i) for i in range(4))


def water_tower() -> Mesh:
    drum = lathe([(1, 10), (3.6, 11.2), (3.6, 15), (3.9, 15), (0, 17)], 14).painted(PALE)
    band = cylinder(3.65, 1.3, 14).moved(y=12.5).painted(TEAL)
    return legs(3, 2.2, 11, 3).painted(DARK) + drum + band


def dish() -> Mesh:
    bowl = lathe([(0.5, -0.3), (3, 0.4), (5, 1.9), (4.8, 1.9), (2.9, 0.6), (0, 0.1)], 14).painted(
        PALE
    )
    feed = join(rod(Vec(4, 1.3, 0), Vec(0, 5, 0), 0.07).turned(yaw=120 * i) for i in range(3))
    head = (bowl + feed.painted(ORANGE)).turned(pitch=48, yaw=35).moved(y=11.5)
    return lathe([(2, 0), (0.8, 11.4)]).painted(STEEL) + head


def clouds() -> Mesh:
    dice, sky = random.Random(9), Mesh()
    for index in range(11):
        bank = join(
            blob(
                Vec(dice.uniform(25, 50), dice.uniform(3, 6), 14),
                Vec(30 * i, dice.uniform(-4, 4), 0),
                i,
            )
            for i in range(3)
        )
        sky += bank.moved(0, dice.uniform(80, 170), 330).turned(yaw=33 * index)
    return sky.painted(rgb("#ffe6d2"))


def desert() -> Model:
    ground = join(box(400, 1, 400).moved(0, -0.6, 229).turned(yaw=90 * i) for i in range(4))
    mast = legs(1.6, 0.2, 26, 9).painted(RED).moved(27, 0, -14)
    works = water_tower().moved(-30, 0, 10) + dish().moved(-15, 0, -12) + mast
    works += water_tower().scaled(0.8).moved(12, 0, 38)
    beacon = lit(box(0.5, 0.5, 0.5, 0.1).moved(27, 26.3, -14), "#ff3a2a")
    return Model(
        [
            Part("Land", ground.painted(SAND) + mesas()),
            Part("Works", works),
            Part("Clouds", clouds()),
            beacon,
        ]
    )
