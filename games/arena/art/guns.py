"""The weapons, whose grip is at the origin, and what can be picked up.

Each weapon has `Arms` and `Cuffs`, which only a first-person view shows.
"""

from art.color import WHITE
from art.glb import Model, Part
from art.maths import Vec
from art.mesh import Mesh, join
from art.shapes import box, cylinder, lathe, rod

from fighter import SUIT
from palette import BLACK, DARK, METAL, ORANGE, PAINT, PALE, RED, STEEL, TEAL, WOOD, YELLOW
from palette import lit, slab, tube


def arms(support: Vec) -> list[Part]:
    """Both arms, from the shoulders of whoever looks along the gun."""
    sleeves, cuffs = Mesh(), Mesh()
    for hand, elbow, shoulder in (
        (Vec(0, -0.01, -0.01), Vec(-0.1, -0.15, -0.24), Vec(-0.03, 0.02, -0.47)),
        (support, Vec(0.2, -0.19, 0.04), Vec(0.38, 0, -0.45)),
    ):
        sleeves += slab((0.085, 0.075, 0.1), (hand.x, hand.y, hand.z), DARK)
        sleeves += (rod(hand, elbow, 0.03, 0.05, 8) + rod(elbow, shoulder, 0.052)).painted(SUIT)
        cuffs += rod(hand.towards(elbow, 0.25), hand.towards(elbow, 0.75), 0.046, 0.056, 8)
    return [Part("Arms", sleeves), Part("Cuffs", cuffs, PAINT)]


def grip() -> Mesh:
    return box(0.036, 0.13, 0.05, 0.008).turned(pitch=14).painted(BLACK)


def housing(x: float, y: float, z: float) -> Mesh:
    """What holds the screen, which the game puts on its back."""
    return slab((0.094, 0.066, 0.03), (x, y, z + 0.016), BLACK)


def machine_gun() -> Model:
    case = slab((0.07, 0.095, 0.36), (0, 0.085, 0.08), STEEL)
    case += slab((0.078, 0.07, 0.2), (0, 0.08, 0.33), PALE)
    case += slab((0.076, 0.035, 0.13), (0, 0.105, 0.12), ORANGE)
    case += slab((0.045, 0.08, 0.14), (0, 0.07, -0.16), DARK)
    rail = join(slab((0.03, 0.014, 0.016), (0, 0.138, 0.06 + 0.03 * i), BLACK) for i in range(7))
    barrel = tube(0.016, 0.4, 0.6, 0.088, DARK) + tube(0.025, 0.53, 0.61, 0.088, BLACK, 6)
    sight = slab((0.01, 0.04, 0.02), (0, 0.13, 0.41), BLACK)
    magazine = box(0.04, 0.16, 0.07, 0.008).turned(pitch=-12).moved(0, -0.02, 0.14).painted(DARK)
    vents = join(box(0.081, 0.03, 0.012).moved(0, 0.085, 0.27 + 0.03 * i) for i in range(5))
    whole = case + rail + barrel + sight + magazine + grip() + housing(0, 0.16, 0)
    return Model([Part("Gun", whole, METAL), lit(vents, "#ffa63a"), *arms(Vec(0, 0.02, 0.3))])


def shotgun() -> Model:
    case = slab((0.09, 0.1, 0.3), (0, 0.08, 0.05), TEAL)
    case += slab((0.05, 0.085, 0.15), (0, 0.06, -0.16), WOOD)
    barrel = tube(0.024, 0.18, 0.58, 0.1, STEEL) + tube(0.028, 0.53, 0.585, 0.1, BLACK)
    pump = join(slab((0.092, 0.055, 0.03), (0, 0.05, 0.26 + 0.032 * i), WOOD) for i in range(5))
    shell = cylinder(0.011, 0.055, 6).painted(RED) + cylinder(0.012, 0.015, 6).painted(YELLOW)
    shells = join(shell.moved(0.054, 0.055, 0.06 + 0.028 * i) for i in range(4))
    whole = case + barrel.moved(x=0.024).paired() + pump + shells + grip() + housing(0, 0.16, 0)
    bead = box(0.012, 0.014, 0.02).moved(0, 0.128, 0.55) + box(0.02, 0.006, 0.12).moved(
        0, 0.131, 0.12
    )
    return Model([Part("Gun", whole, METAL), lit(bead, "#58e6ff"), *arms(Vec(0, 0.01, 0.32))])


def launcher() -> Model:
    pipe = tube(0.062, -0.26, 0.56, 0.11, DARK, 12) + tube(0.072, 0.02, 0.3, 0.11, RED, 12)
    pipe += rod(Vec(0, 0.11, 0.44), Vec(0, 0.11, 0.6), 0.068, 0.088, 12).painted(PALE)
    pipe += tube(0.07, 0.59, 0.602, 0.11, BLACK, 12) + tube(0.074, -0.12, -0.07, 0.11, STEEL, 12)
    handle = slab((0.02, 0.03, 0.2), (0, 0.195, 0.2), BLACK) + grip().moved(0, -0.01, 0.3)
    whole = pipe + handle + grip() + housing(0.105, 0.15, 0.04)
    band = tube(0.067, 0.34, 0.355, 0.11, WHITE, 12) + tube(0.067, 0.38, 0.395, 0.11, WHITE, 12)
    return Model([Part("Gun", whole, METAL), lit(band, "#ff5a3a"), *arms(Vec(0, -0.02, 0.3))])


def rocket() -> Model:
    nose = rod(Vec(0, 0, 0.12), Vec(0, 0, 0.28), 0.06, 0.008, 8).painted(RED)
    fins = (box(0.24, 0.012, 0.1) + box(0.012, 0.24, 0.1)).moved(z=-0.14).painted(DARK)
    return Model([Part("Rocket", tube(0.055, -0.18, 0.12, 0, PALE, 8) + nose + fins, PAINT)])


def health() -> Model:
    cross = box(0.28, 0.09, 0.24, 0.01) + box(0.09, 0.28, 0.24, 0.01)
    case = slab((0.5, 0.4, 0.2), (0, 0, 0), PALE) + slab((0.2, 0.06, 0.05), (0, 0.22, 0), DARK)
    return Model([Part("Case", case, PAINT), lit(cross, "#3dff7a")])


def armour() -> Model:
    vest = lathe([(0.17, -0.26), (0.2, -0.1), (0.27, 0.12), (0.25, 0.22), (0.11, 0.28)])
    pads = box(0.2, 0.14, 0.24, 0.045).turned(roll=-22).moved(0.3, 0.2, 0).paired()
    whole = vest.scaled(Vec(1, 1, 0.65)).painted(TEAL) + pads.painted(PALE)
    return Model(
        [Part("Vest", whole, METAL), lit(box(0.14, 0.14, 0.36, 0.02).turned(roll=45), "#58c8ff")]
    )


def ammo() -> Model:
    case = slab((0.5, 0.24, 0.28), (0, -0.08, 0), DARK)
    round_ = lathe([(0.04, 0), (0.04, 0.16), (0.005, 0.26)]).painted(YELLOW)
    rounds = join(round_.moved(x=0.1 * i - 0.15) for i in range(4))
    return Model(
        [Part("Box", case + rounds, METAL), lit(box(0.51, 0.04, 0.29).moved(y=-0.08), "#ffb03a")]
    )


def pad() -> Model:
    """Marks where a pick-up comes back."""
    disc = cylinder(0.55, 0.04, 12, 0.015).painted(DARK) + cylinder(0.36, 0.06, 12).painted(BLACK)
    return Model([Part("Pad", disc, METAL), lit(cylinder(0.43, 0.05, 12), "#bfefff", "Ring")])


def models() -> dict[str, Model]:
    makers = (machine_gun, shotgun, launcher, rocket, health, armour, ammo, pad)
    return {make.__name__: make() for make in makers}
