"""The ship, its turret, the guardians and the power-ups.

Parts named "Core" are white and unlit, for the game to tint.
"""

from art.color import WHITE, rgb
from art.glb import Material, Model, Part
from art.maths import UP, Vec
from art.mesh import Mesh, area_of, centre_of, join
from art.shapes import Ring, ball, box, cone, cylinder, lathe, loft, polygon, rod

IVORY, ORANGE, STEEL = rgb("#f4efe4"), rgb("#ff8a2a"), rgb("#39425a")
GLASS, NIGHT, SLATE = rgb("#0f2438"), rgb("#1d1a2c"), rgb("#4a4466")
PAINT, LAMP = Material(roughness=0.45), Material(unlit=True)


def along_z(upright: Mesh) -> Mesh:
    """Lays down what was built along Y, so that its top is its front."""
    return upright.turned(pitch=90)


def blade(outline: list[Vec], thickness: float) -> Mesh:
    """A convex plate with sharp edges, which is thickest in the middle."""
    face = polygon(*outline).faces[0]
    middle, normal = centre_of(face), area_of(face).unit() * (thickness / 2)
    edges = list(zip(outline, outline[1:] + outline[:1]))
    front = join(polygon(start, end, middle + normal) for start, end in edges)
    return front + join(polygon(end, start, middle - normal) for start, end in edges)


def ship() -> Model:
    rings = [(-2.2, 0.4, 0.3), (-1.5, 0.8, 0.5), (0.3, 0.72, 0.5), (2, 0.36, 0.26), (3.2, 0, 0)]
    hull = along_z(loft([Ring(UP * z, width, depth) for z, width, depth in rings]))
    root, tip = Vec(0.5, 0, 0.9), Vec(3.5, -0.4, -1.3)
    wing = blade([root, tip, tip + Vec(0.1, 0, -0.8), Vec(0.5, 0, -1.6)], 0.34)
    winglet = blade([tip + Vec(z=0.5), tip + Vec(0.5, 0.95, -1), tip + Vec(0.1, -0.05, -0.9)], 0.2)
    stripe = blade([Vec(1.9, -0.1, -0.2), Vec(2.4, -0.17, -0.55), Vec(2.4, -0.17, -1.8),
                    Vec(1.9, -0.1, -1.7)], 0.16)  # fmt: skip
    canard = blade([Vec(0.3, 0, 2.2), Vec(1.25, -0.1, 1.3), Vec(0.4, 0, 1.2)], 0.14)
    fin = blade([Vec(1.05, 0.3, -0.9), Vec(1.5, 1.35, -2.3), Vec(1.05, 0.3, -2.1)], 0.16)
    profile = [(0.3, -2.45), (0.42, -2.1), (0.42, -0.7), (0.26, -0.2)]
    engine = along_z(lathe(profile)).moved(1.05, 0.1).painted(STEEL)
    flame = along_z(cylinder(0.24, 0.06)).moved(1.05, 0.1, -2.5)
    beacon = ball(0.13, 0).moved(*(tip + Vec(0.5, 0.95, -1)))
    trim = (winglet + stripe + canard + fin).painted(ORANGE)
    body = hull.painted(IVORY) + (wing.painted(IVORY) + trim + engine).paired()
    canopy = ball(1).scaled(Vec(0.4, 0.36, 0.95)).moved(0, 0.3, 1.05).painted(GLASS).smoothed()
    tank = ball(1).scaled(Vec(0.42, 0.36, 0.62)).moved(0, 0.34, -1.45)
    return Model(
        [
            Part("Hull", body.occluded(-0.5, 0.2, 0.7), PAINT),
            Part("Canopy", canopy, Material(roughness=0.15)),
            Part("Core", tank + (flame + beacon).paired(), LAMP),
        ]
    )


def turret() -> Model:
    barrel = rod(Vec(), Vec(z=1.5), 0.17, 0.11, sides=8) + ball(0.36)
    muzzle = along_z(lathe([(0.12, 1.3), (0.22, 1.55), (0.2, 1.7)])).painted(ORANGE)
    return Model([Part("Turret", barrel.painted(STEEL) + muzzle, PAINT)])


def guardian() -> Model:
    """An eye in a cage of three claws."""
    shoulder, elbow = Vec(0, 0.7, -1.3), Vec(0, 2.1, -0.3)
    claw = blade([shoulder, elbow, Vec(0, 1.5, 1.9), Vec(0, 1.05, 0.1)], 0.75).painted(NIGHT)
    plate = blade([Vec(-0.8, 1.1, -0.7), Vec(0, 2.5, -0.9), Vec(0.8, 1.1, -0.7)], 0.5)
    seam = rod(elbow, Vec(0, 1.52, 1.85), 0.13, 0.04, sides=4)
    shell = along_z(lathe([(0, -2.4), (1.05, -0.9), (1.25, -0.2), (1.05, 0.15)], sides=6))
    arms = join((claw + plate.painted(SLATE)).turned(roll=120 * i) for i in range(3))
    pupil = ball(1, 0).scaled(Vec(0.16, 0.5, 0.2)).moved(z=1).painted(NIGHT)
    core = ball(0.95).moved(z=0.15) + join(seam.turned(roll=120 * i) for i in range(3))
    armour = shell.painted(SLATE) + arms + pupil
    return Model([Part("Armour", armour, PAINT), Part("Core", core, LAMP)])


def power_up(emblem: Mesh) -> Model:
    """A glowing emblem in an upright hoop."""
    bar = rod(Vec(-0.68, 1.6), Vec(0.68, 1.6), 0.12, sides=4)
    hoop = join(bar.turned(roll=45 * i).painted(ORANGE if i % 2 else IVORY) for i in range(8))
    return Model([Part("Hoop", hoop, PAINT), Part("Core", emblem.painted(WHITE), LAMP)])


def models() -> dict[str, Model]:
    drop = lathe([(0, -0.95), (0.55, -0.75), (0.72, -0.25), (0.45, 0.35), (0, 1.1)])
    prism = cone(1, 1.7, sides=3).moved(y=-0.65)
    cross = box(1.9, 0.6, 0.6, 0.1) + box(0.6, 1.9, 0.6, 0.1)
    return {
        "ship": ship(),
        "turret": turret(),
        "guardian": guardian(),
        "bombs": power_up(drop),
        "prism": power_up(prism),
        "repair": power_up(cross),
    }
