"""The humanoid's mesh, in parts that games can tint, hide or add to."""

from dataclasses import dataclass

from art.color import rgb
from art.glb import Part
from art.maths import Vec, ramp
from art.mesh import Mesh, centre_of
from art.shapes import Ring, box, loft


@dataclass(frozen=True)
class Outfit:
    skin: Vec = rgb("#e8b088")
    hair: Vec = rgb("#5a3825")
    shirt: Vec = rgb("#3f86b8")
    trousers: Vec = rgb("#4a4f63")
    boots: Vec = rgb("#6b4630")
    buckle: Vec = rgb("#e8c466")
    eyes: Vec = rgb("#2a2226")


def ring(y: float, width: float, depth: float, x: float = 0, z: float = 0, **joints: float) -> Ring:
    return Ring(Vec(x, y, z), width, depth, joints)


def _head(outfit: Outfit) -> Mesh:
    skull = loft(
        [
            ring(1.525, 0.05, 0.05, z=0.05),
            ring(1.56, 0.092, 0.096, z=0.025),
            ring(1.63, 0.112, 0.12, z=0.012),
            ring(1.72, 0.114, 0.122, z=0.01),
            ring(1.775, 0.08, 0.09, z=0.005),
        ]
    )
    nose = box(0.032, 0.05, 0.04, 0.009).turned(pitch=-18).moved(0, 1.632, 0.125)
    ear = box(0.024, 0.052, 0.036, 0.008).moved(0.11, 1.645, 0)
    eye = box(0.02, 0.03, 0.012, 0.004).turned(yaw=20).moved(0.043, 1.668, 0.121)
    brow = box(0.04, 0.01, 0.012).turned(yaw=22).moved(0.046, 1.698, 0.121)
    mouth = box(0.027, 0.007, 0.01).turned(roll=14).moved(0.012, 1.588, 0.115).paired()
    head = (skull + nose + ear.paired()).painted(outfit.skin) + mouth.painted(outfit.skin * 0.35)
    return (head + (eye.painted(outfit.eyes) + brow.painted(outfit.hair)).paired()).bound(Head=1)


def _skin(outfit: Outfit) -> Mesh:
    neck = loft([ring(1.44, 0.058, 0.058, Chest=1), ring(1.58, 0.052, 0.055, Neck=1, Head=2)])
    forearm = loft(
        [
            ring(0.86, 0.031, 0.035, x=0.298, LeftHand=1),
            ring(0.9, 0.032, 0.036, x=0.291, LeftLowerArm=1),
            ring(1.05, 0.047, 0.049, x=0.264, LeftLowerArm=1),
        ]
    )
    palm = box(0.046, 0.085, 0.084, 0.014).moved(0.305, 0.832, 0)
    fingers = box(0.036, 0.07, 0.08, 0.012).turned(roll=-38).moved(0.293, 0.782, 0)
    thumb = box(0.028, 0.06, 0.028, 0.008).turned(pitch=-25, roll=-20).moved(0.284, 0.825, 0.048)
    arm = forearm + (palm + fingers + thumb).bound(LeftHand=1)
    return (neck.occluded(1.6, 1.46) + arm.paired()).painted(outfit.skin)


def _hair() -> Mesh:
    def hairline(point: Vec) -> Vec:
        """Pulls the rim down from the brow to the nape."""
        drop = 0.135 * ramp(0.09, -0.09, point.z) if point.y < 1.73 else 0
        return Vec(point.x, point.y - drop, point.z)

    cap = loft(
        [
            ring(1.722, 0.122, 0.132, z=0.008),
            ring(1.745, 0.13, 0.142, z=0.008),
            ring(1.785, 0.106, 0.122, z=0.01),
            ring(1.808, 0.055, 0.065, z=0.005),
        ]
    )
    shell = cap.kept(lambda face: len(face) == 4 or centre_of(face).y > 1.8)
    return (shell + shell.flipped()).warped(hairline).bound(Head=1)


def _shirt() -> Mesh:
    torso = loft(
        [
            ring(1.0, 0.155, 0.11, Hips=1),
            ring(1.08, 0.158, 0.114, Hips=1, Spine=2),
            ring(1.2, 0.174, 0.124, z=0.006, Spine=1, Chest=1),
            ring(1.33, 0.196, 0.134, z=0.008, Chest=1),
            ring(1.43, 0.198, 0.108, Chest=1),
            ring(1.485, 0.085, 0.072, Chest=1),
        ],
        sides=10,
    )
    sleeve = loft(
        [
            ring(1.02, 0.056, 0.058, x=0.27, LeftLowerArm=1),
            ring(1.07, 0.058, 0.06, x=0.261, LeftLowerArm=1),
            ring(1.13, 0.052, 0.056, x=0.25, LeftUpperArm=1, LeftLowerArm=1),
            ring(1.2, 0.056, 0.06, x=0.238, LeftUpperArm=1),
            ring(1.36, 0.066, 0.072, x=0.209, LeftUpperArm=1),
            ring(1.43, 0.064, 0.07, x=0.192, LeftUpperArm=2, Chest=1),
            ring(1.46, 0.04, 0.045, x=0.165, LeftUpperArm=1, Chest=3),
        ]
    )
    return torso + sleeve.paired()


def _trousers() -> Mesh:
    pelvis = loft(
        [
            ring(0.83, 0.06, 0.07, Hips=1),
            ring(0.9, 0.172, 0.116, z=-0.006, Hips=1),
            ring(1.0, 0.16, 0.112, Hips=1),
        ],
        sides=10,
    )
    leg = loft(
        [
            ring(0.27, 0.058, 0.062, x=0.103, LeftLowerLeg=1),
            ring(0.42, 0.07, 0.076, x=0.101, z=-0.004, LeftLowerLeg=1),
            ring(0.5, 0.068, 0.076, x=0.1, z=0.006, LeftUpperLeg=1, LeftLowerLeg=1),
            ring(0.58, 0.074, 0.082, x=0.099, z=0.003, LeftUpperLeg=1),
            ring(0.8, 0.09, 0.102, x=0.095, LeftUpperLeg=1),
            ring(0.9, 0.086, 0.102, x=0.09, LeftUpperLeg=2, Hips=1),
            ring(0.97, 0.06, 0.07, x=0.08, Hips=1),
        ]
    )
    return pelvis + leg.paired()


def _boots() -> Mesh:
    shaft = loft(
        [
            ring(0.06, 0.054, 0.064, x=0.105, LeftFoot=1),
            ring(0.13, 0.054, 0.06, x=0.105, LeftLowerLeg=2, LeftFoot=1),
            ring(0.26, 0.064, 0.069, x=0.103, LeftLowerLeg=1),
            ring(0.265, 0.072, 0.077, x=0.103, LeftLowerLeg=1),
            ring(0.31, 0.074, 0.079, x=0.103, LeftLowerLeg=1),
        ]
    )
    foot = box(0.112, 0.105, 0.215, 0.02).moved(0.105, 0.0525, 0.03)
    instep = foot.warped(lambda p: Vec(p.x, p.y * (1 - 0.25 * ramp(0, 0.13, p.z)), p.z))
    toes = box(0.108, 0.07, 0.115, 0.02).moved(0.105, 0.035, 0.145)
    return (shaft + instep.bound(LeftFoot=1) + toes.bound(LeftToes=1)).paired()


def _belt(outfit: Outfit) -> Mesh:
    strap = loft([ring(0.975, 0.169, 0.121), ring(1.025, 0.165, 0.119)], sides=10)
    buckle = box(0.06, 0.056, 0.02, 0.006).moved(0, 1, 0.116)
    return (strap.painted(outfit.boots) + buckle.painted(outfit.buckle)).bound(Hips=1)


def body(outfit: Outfit = Outfit()) -> list[Part]:
    return [
        Part("Skin", _skin(outfit)),
        Part("Face", _head(outfit)),
        Part("Hair", _hair().painted(outfit.hair)),
        Part("Shirt", _shirt().painted(outfit.shirt).occluded(0.95, 1.3, 0.8)),
        Part("Belt", _belt(outfit)),
        Part("Trousers", _trousers().painted(outfit.trousers)),
        Part("Boots", _boots().painted(outfit.boots).occluded(0, 0.04, 0.4)),
    ]
