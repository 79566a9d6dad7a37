"""Totem's creatures and things, as beads."""

import math
from random import Random

from art.beads import Bead, Ramp, bead, limb, paired
from palette import CREAM, FUR, GOLD, INK, NIGHT, PLUM, RED, SOOT, STONE, TEAL, WHITE, WOOD
from palette import BLUE, LEAF, PINE, SNOW


def fox_head() -> list[Bead]:
    side = [
        *limb((3.3, 3.5, -0.5), (4.6, 7, -0.8), (2.2, 1.1), FUR),
        bead((4.9, 7.9, -0.8), 1, SOOT),
        bead((3.5, 4.4, 0.8), (1, 1.6, 0.8), CREAM),
        bead((2.9, -1.9, 2), (2.7, 2, 2.4), CREAM),
        bead((2.4, 1, 4.1), (0.85, 1.5, 0.9), INK),
    ]
    snout = [bead((0, -1.3, 4.8), (1.9, 1.5, 2.5), CREAM), bead((0, -0.6, 7.1), 0.95, INK)]
    return [bead((0, 0, 0), (5.6, 4.8, 5), FUR), *snout, *paired(side)]


def fox(stride: float = 0, swing: float = 0, bob: float = 0, arms: float = 0) -> list[Bead]:
    """`stride` is a phase of the run in turns, `swing` its size, and `arms` raises them."""
    reach = math.sin(stride * math.tau) * swing
    lift = math.cos(stride * math.tau) * swing
    body = [
        bead((0, 7.5, 0), (3.4, 4.2, 3), FUR),
        bead((0, 7, 1.4), (2.3, 3, 2), CREAM),
        bead((0, 11, 0.2), (4.1, 1.6, 3.8), TEAL),
        *limb((1, 11, -3), (2 + reach, 9.5 + 2 * swing, -6 - swing), (1.3, 1), TEAL),
        *limb((0, 5, -2.5), (-reach, 6.5, -6.5), (1.3, 2.6), FUR),
        *limb((-reach, 7, -7.5), (-1.5 * reach, 9.5, -10), (2.4, 1.1), CREAM),
        *(one.moved(y=16, z=0.5) for one in fox_head()),
    ]
    beads = []
    for side in (-1, 1):
        hand = (side * (4.6 + arms), 6.3 + 6 * arms, -side * reach * 3)
        body += [*limb((side * 3, 9.3, 0), hand, (1.2, 1.1), FUR), bead(hand, 1.35, SOOT)]
        foot = (side * 1.9, 1.1 + max(0, side * lift) * 2.2, side * reach * 4 + 0.6)
        beads += limb((side * 1.7, 5 + bob, 0), foot, (1.5, 1.1), FUR)
        beads.append(bead(foot, (1.5, 1.2, 2.1), SOOT))
    return beads + [one.turned(pitch=9 * swing).moved(y=bob) for one in body]


def wing(flap: float, tones: Ramp, tips: Ramp, span: float) -> list[Bead]:
    feathers = [bead((span * 0.4, 0, 0), (span * 0.45, 1.5, 3.4), tones)]
    for index in range(3):
        feather = bead((span * 0.62, -0.3, 0), (span * 0.4, 1.1, 1.4), tips)
        feathers.append(feather.turned(yaw=index * 17 - 6))
    return [one.turned(pitch=-25).turned(roll=flap) for one in feathers]


def owl(flap: float) -> list[Bead]:
    side = [
        *(one.moved(4, 10.5) for one in wing(flap, TEAL, CREAM, 10.5)),
        *limb((3.4, 18.5, 0), (5, 22, -0.5), (1.7, 0.8), TEAL),
        bead((2.5, 16, 3.5), (2.9, 2.9, 1.8), CREAM),
        bead((2.5, 16.2, 4.9), (1.2, 1.5, 0.8), INK),
        bead((2, 1, 1), (1.5, 1, 2), GOLD),
    ]
    return [
        bead((0, 7.5, 0), (5, 6, 4.6), TEAL),
        bead((0, 7, 2), (3.7, 4.5, 3.1), CREAM),
        bead((0, 15.5, 0), (5.8, 4.7, 4.9), TEAL),
        bead((0, 11.6, 0.2), (5, 1.2, 4.7), FUR),
        bead((0, 14.5, 5.4), (0.9, 1.4, 1.2), GOLD),
        bead((0, 4, -5), (2.6, 1, 3.2), TEAL),
        *paired(side),
    ]


def magpie(flap: float) -> list[Bead]:
    side = [
        *(one.moved(3, 14) for one in wing(flap, NIGHT, CREAM, 12)),
        bead((2.3, 19, 6.6), 1, WHITE),
        bead((2.4, 11.5, 0), (2.2, 2.6, 4), CREAM),
        *limb((0.6, 12, -5), (2.4, 9, -12), (1.2, 1.3), BLUE),
    ]
    return [
        bead((0, 13, 0), (4, 4, 6), NIGHT),
        bead((0, 18, 4.5), 3.4, NIGHT),
        *limb((0, 17.6, 7.5), (0, 17, 11), (1.3, 0.5), GOLD),
        bead((0, 4.5, 0), 3.4, GOLD),
        *paired(side),
    ]


def beetle(stride: float) -> list[Bead]:
    side = [bead((2, 5.5, 7.2), 1.3, WHITE), bead((2.1, 5.6, 8.2), 0.7, INK)]
    side += [bead((2.7, 8.2, 0.5), (1.3, 1, 1.3), GOLD), bead((3.3, 7, -3.6), 1.1, GOLD)]
    legs = []
    for index in range(6):
        sign, along = (-1) ** index, (index // 2 - 1) * 3.2
        step = math.sin((stride + (index + index // 2) / 2) * math.tau) * 1.6
        legs += limb((sign * 4, 3, along), (sign * 7, 0.6, along * 1.3 + step), (1, 0.7), SOOT)
    return [
        bead((0, 5, -1), (5.6, 4.2, 6), PLUM),
        bead((0, 4.3, 5), (3.4, 2.8, 2.8), SOOT),
        *limb((0, 5.5, 7), (0, 10, 9), (1.2, 0.6), RED),
        *paired(side),
        *legs,
    ]


def bat(flap: float) -> list[Bead]:
    side = [
        *(one.moved(2, 6) for one in wing(flap, PLUM, PLUM, 8.5)),
        *limb((1.8, 8, 0), (2.6, 11, 0), (1.2, 0.6), PLUM),
        bead((1.4, 7, 3), 0.9, GOLD),
    ]
    return [bead((0, 6, 0), 3.6, SOOT), *paired(side)]


def drum(sign: Ramp, is_lit: bool) -> list[Bead]:
    barrel = [bead((0, y, 0), (radius, 2.6, radius), WOOD) for y, radius in ((2, 6), (9, 7))]
    band = [bead((0, y, 0), (7.8, 2.4, 7.8), sign) for y in (4.5, 6, 7.5)]
    skin = bead((0, 11, 0), (6.4, 1.4, 6.4), WHITE if is_lit else CREAM[:2])
    mark = bead((0, 12, 0), (3.4, 0.9, 3.4), sign[2:] if is_lit else sign[:2])
    studs = [bead((0, 6, 7.8), 1, GOLD if is_lit else SOOT).turned(45 * i) for i in range(8)]
    return [*barrel, *band, skin, mark, *studs]


def head(sign: Ramp, is_awake: bool) -> list[Bead]:
    side = [bead((3.2, 9.6, 6), (2.8, 0.9, 1.4), WOOD), bead((8.6, 7, 0), (3, 1.6, 1.6), WOOD)]
    if is_awake:
        side += [bead((3.2, 7.2, 6), (2.2, 2, 1.4), WHITE), bead((3, 7.2, 7.2), 1, INK)]
        side += [bead((10.4, 9.4, 0), (1.6, 2.8, 1.4), sign[1:])]
    else:
        side += [bead((3.2, 7, 6.3), (2, 0.6, 1), INK)]
    block = [bead((0, y, 0), (7.4, 3.2, 6.8), sign) for y in (3, 5, 7, 9)]
    mouth = bead((0, 2.8, 6.4), (3, 1.5 if is_awake else 0.6, 1), INK)
    return [*block, bead((0, 5.6, 7), (1.3, 1.7, 1.8), CREAM), mouth, *paired(side)]


def seed(turn: float) -> list[Bead]:
    leaf = bead((1.8, 0, 0), (2.2, 1, 1.2), LEAF[1:]).turned(roll=30).moved(y=9.5)
    beads = [bead((0, 4, 0), (3.3, 4, 2.4), GOLD), bead((0, 7.4, 0), (3, 1.5, 2.4), WOOD), leaf]
    return [one.turned(turn) for one in beads]


def sunstone(turn: float) -> list[Bead]:
    rays = [bead((0, 4.3, 0), (1, 1.6, 1), FUR[1:]).turned(roll=turn + 90 * i) for i in range(4)]
    return [bead((0, 0, 0), 3.4, GOLD), *(ray.turned(pitch=-24) for ray in rays)]


def burst(age: float) -> list[Bead]:
    size = 3.4 - 2.5 * age
    return [bead((0, 3 + 8 * age, 0), size, CREAM).turned(roll=60 * i + 20) for i in range(6)]


def ledge() -> list[Bead]:
    logs = [one for x in (-9, -3, 3, 9) for one in limb((x, -3, -9), (x, -3, 7), (3.1, 3.1), WOOD)]
    ends = [bead((x, -3, 9.2), (2.1, 2.1, 1.3), CREAM[:2]) for x in (-9, -3, 3, 9)]
    return [*logs, *ends, *paired(limb((5, -6, 3), (5, -14, -9), (1.4, 1.4), SOOT))]


def boulder(cap: Ramp = STONE) -> list[Bead]:
    lumps = [bead((0, 6, 0), (9, 8, 8), STONE), bead((6, 3, 4), 5, STONE)]
    return [*lumps, bead((-7, 2, 4), 3.6, STONE), bead((-0.5, 10.5, 0), (6.6, 4.2, 6), cap)]


def trunk(height: float) -> list[Bead]:
    roots = [
        one.turned(72 * i + 20)
        for i in range(5)
        for one in limb((0, 5, 2), (0, 0, 6), (2.2, 1.3), WOOD)
    ]
    return [*limb((0, 2, 0), (0, height, 0), (4, 3), WOOD), *roots]


def crown(height: float, size: float) -> list[Bead]:
    random = Random(3)
    tufts = [bead((0, 0, 0), (size, size * 0.75, size), LEAF)]
    for ring, count in ((95, 11), (62, 9), (28, 5)):
        for index in range(count):
            tuft = bead((0, size * 0.82, 0), size * random.uniform(0.34, 0.44), LEAF)
            tufts.append(tuft.turned(360 * index / count + ring, pitch=ring))
    fruit = [
        bead((0, size * 1.2, 0), size / 11, RED).turned(y, p) for y, p in ((-35, 75), (30, 50))
    ]
    return [one.moved(y=height) for one in tufts + fruit]


def pine(size: float = 1) -> list[Bead]:
    beads = limb((0, 1, 0), (0, 10 * size, 0), (2.6, 2.2), WOOD)
    for tier in range(5):
        height, spread = (12 + 8.5 * tier) * size, (13.5 - 2.6 * tier) * size
        for index in range(9):
            bough = limb((0, height + 7, 0), (0, height, spread), (2.4, 2.2), PINE)
            bough.append(bead((0, height + 3.6, spread * 0.72), (2.4, 1.6, 2.9), SNOW))
            beads += [one.turned(40 * index + 20 * tier) for one in bough]
    return [*beads, bead((0, 54 * size, 0), (2.2, 3.4, 2.2), SNOW)]
