"""The kit's humanoid in armour. The game tints `Paint`, and shows one of the heads."""

from art.color import WHITE, rgb
from art.glb import Material, Model, Part
from art.humanoid import CLIPS
from art.humanoid.body import Outfit, body
from art.humanoid.skeleton import SKELETON
from art.maths import Vec
from art.mesh import Face, Mesh, join
from art.shapes import ball, box, cone, cylinder, lathe, rod

from palette import BLACK, DARK, PAINT, PALE, RED, STEEL, YELLOW, lit, slab, tube

SUIT = rgb("#59647a")
MOVES = "Idle Walk Run WalkBack RunBack WalkLeft RunLeft WalkRight RunRight Jump".split()
AIMS = "Aim AimUp AimDown Shoot".split()


def is_arm(face: Face) -> bool:
    return any("Arm" in joint or "Hand" in joint for joint, _ in face[0].weights)


def plates() -> Mesh:
    chest = slab((0.36, 0.24, 0.3), (0, 1.33, 0.012), WHITE).bound(Chest=1)
    pack = slab((0.3, 0.34, 0.13), (0, 1.3, -0.19), WHITE).bound(Chest=1)
    thigh = slab((0.19, 0.26, 0.22), (0.1, 0.73, 0.005), WHITE).bound(LeftUpperLeg=1)
    shin = slab((0.12, 0.3, 0.08), (0.103, 0.37, 0.06), WHITE).bound(LeftLowerLeg=1)
    shoulder = box(0.17, 0.13, 0.19, 0.04).turned(roll=-22).moved(0.235, 1.43, 0)
    return chest + pack + (thigh + shin + shoulder.bound(LeftUpperArm=2, Chest=1)).paired()


def gear() -> Mesh:
    bottle = cylinder(0.045, 0.27, bevel=0.015).moved(0.075, 1.17, -0.27).painted(PALE)
    badge = slab((0.2, 0.1, 0.04), (0, 1.3, 0.16), DARK)
    pouch = slab((0.08, 0.1, 0.06), (0.1, 0.98, 0.125), STEEL).bound(Hips=1)
    return (bottle.paired() + badge).bound(Chest=1) + pouch.paired()


def trooper() -> tuple[Mesh, Mesh]:
    shell = lathe([(0.11, 1.53), (0.145, 1.6), (0.15, 1.72), (0.115, 1.8), (0.05, 1.83)], 10)
    jaw = slab((0.15, 0.07, 0.08), (0, 1.57, 0.115), DARK)
    return shell.painted(PALE) + jaw, box(0.21, 0.055, 0.1, 0.018).moved(0, 1.68, 0.105)


def robot() -> tuple[Mesh, Mesh]:
    case = slab((0.3, 0.25, 0.25), (0, 1.68, 0), YELLOW)
    face = slab((0.24, 0.17, 0.03), (0, 1.68, 0.12), BLACK)
    aerial = rod(Vec(0.1, 1.8, 0), Vec(0.15, 1.98, 0), 0.008).painted(DARK)
    eyes = box(0.045, 0.07, 0.02, 0.006).moved(0.055, 1.69, 0.135).paired()
    return case + face + aerial, eyes + ball(0.022, 0).moved(0.15, 1.98, 0)


def cyclops() -> tuple[Mesh, Mesh]:
    dome = ball(0.155).moved(0, 1.68, 0).painted(STEEL) + tube(0.085, 0.08, 0.165, 1.68, BLACK)
    return dome, tube(0.055, 0.1, 0.175, 1.68, WHITE)


def viking() -> tuple[Mesh, Mesh]:
    helm = lathe([(0.135, 1.54), (0.14, 1.73), (0.09, 1.81), (0, 1.85)]).painted(DARK)
    horn = rod(Vec(0.1, 1.73, 0), Vec(0.22, 1.79, 0), 0.045, 0.032)
    horn += rod(Vec(0.21, 1.77, 0), Vec(0.25, 1.95, 0.02), 0.033, 0.004)
    slit = box(0.17, 0.028, 0.06).moved(0, 1.69, 0.11) + box(0.03, 0.12, 0.03).moved(0, 1.63, 0.125)
    return helm + horn.painted(PALE).paired(), slit


def punk(face: Mesh) -> tuple[Mesh, Mesh]:
    spike = cone(0.04, 0.17, 4).moved(y=0.09)
    crest = join(spike.turned(pitch=angle).moved(0, 1.68, 0) for angle in (-75, -45, -15, 15, 42))
    return face + crest.painted(RED), box(0.2, 0.04, 0.07, 0.012).moved(0, 1.675, 0.105)


def diver() -> tuple[Mesh, Mesh]:
    brass = rgb("#c98a3c")
    globe = ball(0.17).moved(0, 1.68, 0) + cylinder(0.14, 0.05, 10, 0.015).moved(0, 1.49, 0)
    port = rod(Vec(0.1, 1.69, 0), Vec(0.19, 1.69, 0), 0.055).painted(DARK).paired()
    rim = tube(0.105, 0.08, 0.175, 1.68, DARK)
    return globe.painted(brass) + port + rim, tube(0.078, 0.1, 0.18, 1.68, WHITE)


def heads(face: Mesh) -> list[Part]:
    makers = {
        "Trooper": (trooper(), "#58e6ff"),
        "Robot": (robot(), "#7dff8a"),
        "Cyclops": (cyclops(), "#ff4d3a"),
        "Viking": (viking(), "#ffb03a"),
        "Punk": (punk(face), "#ff6ad5"),
        "Diver": (diver(), "#9fffe8"),
    }
    parts = []
    for name, ((shell, eyes), color) in makers.items():
        parts.append(Part(name, shell.bound(Head=1), PAINT))
        parts.append(lit(eyes.bound(Head=1), color, name + "Eyes"))
    return parts


def fighter() -> Model:
    outfit = Outfit(shirt=SUIT, trousers=SUIT, boots=BLACK, buckle=STEEL)
    kit = {part.name: part.mesh for part in body(outfit)}
    suit = kit["Skin"].painted(DARK) + kit["Shirt"]
    trunk = suit.kept(lambda face: not is_arm(face)) + kit["Belt"] + kit["Trousers"] + kit["Boots"]
    parts = [
        Part("Body", trunk + gear()),
        Part("Arms", suit.kept(is_arm)),
        Part("Paint", plates(), Material(roughness=0.4)),
        *heads(kit["Face"]),
    ]
    return Model(parts, SKELETON, [CLIPS[name] for name in MOVES + AIMS])
