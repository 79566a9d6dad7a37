"""The humanoid's joints. It is 1.8 m tall, faces +Z, and has its left hand at +X."""

from art.maths import Vec
from art.rig import Joint, with_right_side

SKELETON = with_right_side(
    {
        "Hips": Joint(None, Vec(0, 0.95, 0)),
        "Spine": Joint("Hips", Vec(0, 1.05, 0)),
        "Chest": Joint("Spine", Vec(0, 1.22, 0)),
        "Neck": Joint("Chest", Vec(0, 1.46, 0)),
        "Head": Joint("Neck", Vec(0, 1.54, 0)),
        "LeftUpperArm": Joint("Chest", Vec(0.2, 1.41, 0)),
        "LeftLowerArm": Joint("LeftUpperArm", Vec(0.25, 1.13, 0)),
        "LeftHand": Joint("LeftLowerArm", Vec(0.295, 0.88, 0)),
        "LeftGrip": Joint("LeftHand", Vec(0.3, 0.81, 0)),
        "LeftUpperLeg": Joint("Hips", Vec(0.095, 0.91, 0)),
        "LeftLowerLeg": Joint("LeftUpperLeg", Vec(0.1, 0.5, 0)),
        "LeftFoot": Joint("LeftLowerLeg", Vec(0.105, 0.09, 0)),
        "LeftToes": Joint("LeftFoot", Vec(0.105, 0, 0.12)),
    }
)

# The ends of the sole that a foot rolls on, from its ankle.
HEEL = Vec(0, -0.09, -0.07)
BALL = SKELETON["LeftToes"].place - SKELETON["LeftFoot"].place
