"""The station's furniture. Each piece stands on its origin and faces +Z."""

import itertools
from typing import Sequence

from art.color import WHITE, rgb
from art.glb import Model, Part
from art.maths import Vec, cos, sin
from art.mesh import Mesh, join
from art.shapes import box, cylinder, lathe, polygon, rod

from palette import BLACK, CONCRETE, DARK, METAL, ORANGE, PAINT, PALE, RED, STEEL, TEAL, WOOD
from palette import YELLOW, lit, slab, tube

SIGNS = (-1, 1)


def ramp() -> Model:
    """A wedge that fills a metre around the origin, and rises towards +Z."""
    low, foot, top = Vec(0.5, -0.5, -0.5), Vec(0.5, -0.5, 0.5), Vec(0.5, 0.5, 0.5)
    wedge = polygon(low, top, foot).paired()
    for one, other in ((top, low), (foot, top), (low, foot)):
        wedge += polygon(one, other, other.mirrored(), one.mirrored())
    # With normals it shares its shaders with the level's boxes.
    return Model([Part("Ramp", join(Mesh((face,)).smoothed() for face in wedge.faces))])


def crate() -> Model:
    """Loose things are centred, so that they tumble about their middle."""
    frame = Mesh()
    for a, b in itertools.product(SIGNS, SIGNS):
        frame += box(0.8, 0.1, 0.1, 0.01).moved(0, 0.35 * a, 0.35 * b)
        frame += box(0.1, 0.6, 0.1, 0.01).moved(0.35 * a, 0, 0.35 * b)
        frame += box(0.1, 0.1, 0.6, 0.01).moved(0.35 * a, 0.35 * b, 0)
    brace = box(0.09, 0.9, 0.78).turned(roll=45)
    whole = box(0.73, 0.73, 0.73).painted(WOOD * 0.6) + (
        frame + brace + brace.turned(yaw=90)
    ).painted(WOOD)
    return Model([Part("Crate", whole)])


def barrel() -> Model:
    drum = cylinder(0.32, 0.96, 12, 0.02).painted(RED) + cylinder(0.325, 0.2, 12).moved(
        y=0.38
    ).painted(PALE)
    hoops = join(cylinder(0.335, 0.04, 12, 0.01).moved(y=y) for y in (0.02, 0.3, 0.62, 0.93))
    return Model([Part("Barrel", (drum + hoops.painted(DARK)).moved(y=-0.48), PAINT)])


def container() -> Model:
    """It is pale, for the game to tint."""
    shell = box(2.3, 2.5, 5.9).moved(y=1.28).painted(WHITE * 0.62)
    ribs = join(box(2.42, 2.3, 0.2, 0.04).moved(0, 1.3, 0.42 * i - 2.52) for i in range(13))
    frame = Mesh()
    for a, b in itertools.product(SIGNS, SIGNS):
        frame += box(0.18, 2.6, 0.18, 0.02).moved(1.16 * a, 1.3, 2.91 * b)
        frame += box(0.16, 0.16, 5.7, 0.02).moved(1.16 * a, 1.3 + 1.21 * b, 0)
        frame += box(2.2, 0.16, 0.16, 0.02).moved(0, 1.3 + 1.21 * a, 2.91 * b)
        frame += join(box(0.05, 2.3, 0.05).moved(x * a, 1.3, 2.97 * b) for x in (0.2, 0.7))
    whole = shell + ribs.painted(WHITE * 0.85) + frame.painted(WHITE * 0.45)
    return Model([Part("Container", whole.occluded(0, 1.2), PAINT)])


def barrier() -> Model:
    block = box(2.6, 1.1, 0.7, 0.06).moved(y=0.55)
    block = block.warped(lambda p: Vec(p.x, p.y, p.z * (1 - 0.45 * p.y))).painted(CONCRETE)
    marks = join(box(0.26, 0.22, 0.48).moved(0.5 * i - 1, 0.85, 0) for i in range(5))
    return Model([Part("Barrier", block.occluded(0, 1) + marks.painted(ORANGE))])


def core() -> Model:
    """The pump in the great hall, with a column of light in a cage."""
    foot = lathe([(1.7, 0), (1.7, 0.9), (1.45, 1.15), (0.9, 1.15), (0.8, 1.6)], 12).painted(DARK)
    foot += cylinder(1.73, 0.16, 12).moved(y=0.55).painted(ORANGE)
    cap = lathe([(0.8, 5.9), (1.3, 6.5), (1.3, 7), (0.7, 7.3), (0.7, 8)], 12).painted(DARK)
    bars = join(slab((0.12, 5.6, 0.2), (0, 3.8, 0.86), STEEL).turned(yaw=60 * i) for i in range(6))
    hoops = join(cylinder(0.74, 0.16, 12, 0.04).moved(y=y) for y in (2.4, 3.7, 5)).painted(BLACK)
    ducts = join(tube(0.26, 0.9, 8, 6.8, TEAL * 0.7).turned(yaw=90 * i) for i in (1, 2, 3))
    whole = foot + cap + bars + hoops + ducts
    return Model([Part("Core", whole, METAL), lit(cylinder(0.58, 4.5, 12).moved(y=1.5), "#3cd8e8")])


def lockers() -> Model:
    row = slab((3.04, 2.1, 0.5), (0, 1.05, 0), DARK)
    for i in range(5):
        x = 0.6 * i - 1.2
        row += slab((0.54, 1.85, 0.04), (x, 1.1, 0.26), ORANGE * 0.7 if i == 3 else TEAL * 0.7)
        row += join(box(0.3, 0.025, 0.02).moved(x, 1.7 + 0.07 * j, 0.28) for j in range(3)).painted(
            BLACK
        )
        row += slab((0.04, 0.16, 0.04), (x + 0.19, 1.1, 0.29), PALE)
    return Model([Part("Lockers", row.occluded(0, 1.4), PAINT)])


def tank() -> Model:
    drum = lathe([(1.05, 0), (1.05, 0.3), (1.2, 0.5), (1.2, 2.7), (0.8, 3.1), (0.25, 3.2)], 14)
    bands = join(cylinder(1.23, 0.14, 14).moved(y=y) for y in (0.7, 2.3)).painted(ORANGE * 0.8)
    pipe = cylinder(0.22, 1, 8).moved(y=3.1).painted(DARK)
    return Model([Part("Tank", (drum.painted(PALE * 0.5) + bands).occluded(0, 1.5) + pipe, PAINT)])


def pipes() -> Model:
    """Eight metres of them, to hang along a wall."""
    run = tube(0.15, -4, 4, 0, TEAL * 0.35, 8) + tube(0.08, -4, 4, -0.32, ORANGE * 0.35, 8)
    clamps = join(slab((0.36, 0.66, 0.1), (0, -0.12, 2 * i - 3), BLACK) for i in range(4))
    return Model([Part("Pipes", run + clamps, PAINT)])


def terminal() -> Model:
    post = slab((0.7, 1.2, 0.3), (0, 0.6, 0), DARK) + slab((1.06, 0.84, 0.2), (0, 1.5, 0.05), STEEL)
    keys = box(0.9, 0.05, 0.3, 0.015).turned(pitch=18).moved(0, 1, 0.24).painted(BLACK)
    return Model(
        [
            Part("Terminal", post + keys, METAL),
            lit(box(0.4, 0.03, 0.02).moved(0, 0.7, 0.15), "#58e6ff"),
        ]
    )


def door() -> Model:
    leaf = slab((3, 3, 0.24), (0, 1.5, 0), STEEL * 0.7) + slab((2.3, 1.5, 0.3), (0, 1.9, 0), DARK)
    stripes = join(
        box(0.24, 0.5, 0.28)
        .warped(lambda p: Vec(p.x + p.y * 0.6, p.y, p.z))
        .moved(0.46 * i - 1.15, 0.5, 0)
        for i in range(6)
    )
    arrow = box(0.6, 0.12, 0.32).turned(roll=-35).moved(0.22, 0, 0).paired()
    arrows = arrow.moved(y=1.7) + arrow.moved(y=2.1)
    return Model([Part("Door", leaf + stripes.painted(YELLOW), METAL), lit(arrows, "#ff8a3a")])


def lamp_post() -> Model:
    pole = cylinder(0.16, 0.5, 8, 0.04) + rod(Vec(), Vec(0, 5.2, 0), 0.08, 0.06)
    head = slab((0.4, 0.14, 1.3), (0, 5.2, 0.5), DARK)
    return Model(
        [
            Part("Post", pole.painted(DARK) + head, METAL),
            lit(box(0.3, 0.04, 0.7).moved(0, 5.12, 0.7), "#ffe2b0"),
        ]
    )


def sign() -> Model:
    """The word ARENA, in strokes."""
    letter_a = [(0, 0), (0, 0.75), (0.2, 1), (0.5, 1), (0.7, 0.75), (0.7, 0), (0.7, 0.4), (0, 0.4)]
    letters: list[Sequence[tuple[float, float]]] = [
        letter_a,
        [
            (0, 0),
            (0, 1),
            (0.5, 1),
            (0.7, 0.85),
            (0.7, 0.6),
            (0.5, 0.45),
            (0, 0.45),
            (0.35, 0.45),
            (0.7, 0),
        ],
        [(0.7, 0), (0, 0), (0, 0.5), (0.5, 0.5), (0, 0.5), (0, 1), (0.7, 1)],
        [(0, 0), (0, 1), (0.7, 0), (0.7, 1)],
        letter_a,
    ]
    strokes = Mesh()
    for index, letter in enumerate(letters):
        points = [Vec(x + 1.1 * index - 2.55, y, 0.14) for x, y in letter]
        strokes += join(
            rod(a.towards(b, -0.04), a.towards(b, 1.04), 0.07, sides=4)
            for a, b in zip(points, points[1:])
        )
    return Model(
        [Part("Board", slab((6, 1.6, 0.16), (0, 0.5, 0), DARK), PAINT), lit(strokes, "#ff9a3c")]
    )


def palm() -> Model:
    """In a planter."""
    planter = slab((2.2, 0.9, 2.2), (0, 0.45, 0), CONCRETE).occluded(0, 0.9)
    planter += slab((2.3, 0.14, 2.3), (0, 0.85, 0), TEAL) + box(1.9, 0.1, 1.9).moved(
        y=0.89
    ).painted(rgb("#5a4030"))
    spine = [Vec(0.022 * i * i, 0.9 + 0.85 * i, 0) for i in range(7)]
    trunk = join(rod(a, b, 0.13, 0.19).painted(WOOD * 0.7) for a, b in zip(spine, spine[1:]))
    crown = join(
        frond(2.7 - 0.5 * (i % 2), 15 + 35 * (i % 2)).turned(yaw=30 * i) for i in range(12)
    )
    ferns = join(frond(1.1, 55).turned(yaw=45 * i).moved(y=0.9) for i in range(8))
    return Model(
        [Part("Planter", planter + trunk), Part("Leaves", crown.moved(*spine[-1]) + ferns)]
    )


def frond(length: float, rise: float) -> Mesh:
    leaf, at = Mesh(), Vec()
    widths = [0.02, 0.1, 0.13, 0.1, 0.005]
    for i in range(4):
        angle = rise - 24 * i
        ahead = at + Vec(0, sin(angle), cos(angle)) * (length / 4)
        near, far = (Vec(1, -0.45, 0) * (width * length) for width in widths[i : i + 2])
        half = polygon(at, ahead, ahead + far) + polygon(at, ahead + far, at + near)
        leaf += half.paired().painted(rgb("#3f7f3a").towards(rgb("#8cb845"), i / 4))
        at = ahead
    return leaf + leaf.flipped()


def models() -> dict[str, Model]:
    makers = (ramp, crate, barrel, container, barrier, core, lockers, tank, pipes, terminal, door)
    return {make.__name__: make() for make in (*makers, lamp_post, sign, palm)}
