"""The boss: its head, and the segment that its body repeats."""

from art.color import rgb
from art.glb import Model, Part
from art.maths import UP, Vec
from art.mesh import join
from art.shapes import Ring, ball, cone, lathe, loft, rod

from craft import LAMP, NIGHT, PAINT, SLATE, along_z, blade

BONE, EMBER = rgb("#e9dcc2"), rgb("#ffb02e")


def head() -> Model:
    brow = [(-3.4, 0, 2.4, 2.2), (-1, -0.6, 3.3, 2.3), (2.4, -1, 2.5, 1.3), (6, -0.9, 1, 0.55)]
    chin = [(-2, 1.4, 2.3, 1), (1.5, 2.6, 2, 0.7), (5, 3.6, 0.8, 0.35)]
    skull, jaw = (
        along_z(loft([Ring(Vec(0, z, drop), width, depth) for z, drop, width, depth in rings], 6))
        for rings in (brow, chin)
    )
    tooth = cone(0.3, 1.3, sides=4)
    upper = join(tooth.turned(180).moved(1.9 - 0.36 * i, 0.4, 2 + 1.15 * i) for i in range(4))
    lower = join(tooth.moved(1.5 - 0.4 * i, -2.5 - 0.34 * i, 2 + 1.2 * i) for i in range(3))
    bend = Vec(3.9, 3.8, -2.2)
    horn = rod(Vec(1.9, 1.7, -0.2), bend, 0.8, 0.5) + rod(bend, Vec(3.6, 7, -4.6), 0.5, 0.03)
    frills = [
        blade([Vec(2, 0.9, -1), Vec(7, 0.6, -3.6), Vec(2, -0.9, -2.4)], 0.5).turned(roll=angle)
        for angle in (8, -24, -56)
    ]
    crest = blade([Vec(0, 2, 2), Vec(0, 5.4, -3.4), Vec(0, 2, -3)], 0.7)
    armour = skull.faded(-1.5, NIGHT, 3, SLATE) + (jaw + crest).painted(NIGHT)
    armour += ((upper + lower + horn).painted(BONE) + join(frills).painted(SLATE)).paired()
    eye = ball(1, 0).scaled(Vec(0.75, 0.36, 0.9)).turned(roll=25).moved(1.65, 1.85, 2.1)
    tips = join(ball(0.42, 0).moved(7, 0.6, -3.6).turned(roll=angle) for angle in (8, -24, -56))
    core = ball(1.6).moved(0, -1.1, 1.4) + tips.paired()
    eyes = eye.paired().painted(EMBER)
    return Model(
        [Part("Armour", armour, PAINT), Part("Core", core, LAMP), Part("Eyes", eyes, LAMP)]
    )


def segment() -> Model:
    """A glowing vertebra between two collars of armour."""
    collar = along_z(lathe([(1.5, 0.7), (2.75, 0.85), (2.5, 1.8), (1.5, 2.6)]))
    rib = blade([Vec(0, 2.2, 1.6), Vec(0, 3.3, 0), Vec(0, 2.2, -1.6)], 0.7).painted(NIGHT)
    spine = blade([Vec(0, 2.3, 2), UP * 5.6 + Vec(z=-1.6), Vec(0, 2.3, -1)], 0.7)
    armour = (collar + collar.turned(yaw=180)).faded(-2.5, NIGHT, 2.5, SLATE)
    armour += join(rib.turned(roll=60 * i) for i in range(1, 6)) + spine.faded(3, NIGHT, 5.6, BONE)
    return Model([Part("Armour", armour, PAINT), Part("Core", ball(2.55), LAMP)])


def models() -> dict[str, Model]:
    return {"head": head(), "segment": segment()}
