"""The layers of a citizen: the kit's humanoid with a larger head, in white for the game to tint.

Each layer is a sprite of its own. Their depths fit them together.
"""

from art.color import WHITE, rgb
from art.glb import Model, Part
from art.humanoid import CLIPS
from art.humanoid.body import Outfit, body, ring
from art.humanoid.skeleton import SKELETON
from art.maths import Vec, euler, ramp, wave
from art.mesh import Mesh
from art.rig import Clip, Pose
from art.shapes import ball, blob, box, lathe, loft

NECK = Vec(0, 1.52, 0)
HEAD_SIZE = 1.55
DARK = rgb("#2a2226")
PARTS = {part.name: part.mesh for part in body(Outfit(WHITE, WHITE, WHITE, WHITE, WHITE * 0.25))}


def on_head(mesh: Mesh) -> Mesh:
    return mesh.warped(lambda point: NECK + (point - NECK) * HEAD_SIZE).bound(Head=1)


def belly(point: Vec) -> Vec:
    bulge = ramp(1.45, 1.1, point.y) if abs(point.x) < 0.2 else 0
    return Vec(point.x * (1 + 0.45 * bulge), point.y, point.z * (1 + 0.8 * bulge) + 0.04 * bulge)


def skirt() -> Mesh:
    hem = [ring(0.36, 0.33, 0.36, Hips=1), ring(0.75, 0.25, 0.24, Hips=1)]
    return loft([*hem, ring(1.02, 0.18, 0.14, Hips=1)], sides=10) + PARTS["Boots"]


def hairs() -> dict[str, Mesh]:
    cap = PARTS["Hair"]
    beard = blob(Vec(0.1, 0.075, 0.075), Vec(0, 1.56, 0.075))
    return {
        "hair_short": cap,
        "hair_long": cap + box(0.26, 0.36, 0.13, 0.04).moved(0, 1.58, -0.085),
        "hair_bun": cap + ball(0.075).moved(0, 1.82, -0.08),
        "hair_curly": blob(Vec(0.165, 0.13, 0.155), Vec(0, 1.75, -0.035), 2),
        "beard": beard,
    }


def extras() -> dict[str, Mesh]:
    brim = lathe([(0.24, 0), (0.24, 0.02), (0.145, 0.04), (0.125, 0.13), (0.07, 0.15)], sides=10)
    cap = lathe([(0.14, 0), (0.16, 0.09), (0.05, 0.12)]) + box(0.2, 0.02, 0.12).moved(0, 0.01, 0.17)
    return {
        "hat": brim.turned(pitch=-12).moved(y=1.735),
        "cap": cap.moved(y=1.73),
        "glasses": box(0.085, 0.05, 0.03).moved(0.052, 1.668, 0.128).paired().painted(DARK),
    }


def standing(_: float) -> Pose:
    return CLIPS["Idle"].pose_at(0)


def working(phase: float) -> Pose:
    """Bends to the ground and straightens, as with a hoe or a net."""
    pose = standing(0)
    stoop = 22 + 16 * wave(phase)
    for joint, angle in {
        "Spine": stoop,
        "LeftUpperArm": -stoop * 2,
        "RightUpperArm": -stoop * 2,
    }.items():
        pose.turns[joint] = euler(Vec(angle, 0, 0))
    return pose


def models() -> dict[str, Model]:
    clips = [
        Clip("Stand", 0.125, standing),
        CLIPS["Walk"],
        Clip("Work", 0.75, working),
        CLIPS["Cheer"],
    ]
    layers = {
        "skin": PARTS["Skin"] + on_head(PARTS["Face"]),
        "shirt": PARTS["Shirt"],
        "shirt_stout": PARTS["Shirt"].warped(belly),
        "trousers": PARTS["Trousers"] + PARTS["Boots"],
        "skirt": skirt(),
    } | {name: on_head(mesh) for name, mesh in (hairs() | extras()).items()}
    return {name: Model([Part(name, mesh)], SKELETON, clips) for name, mesh in layers.items()}
