"""Stances: a pose told by where the hips, hands and feet are. Elbows and knees follow."""

from __future__ import annotations

from dataclasses import dataclass, fields, is_dataclass, replace
from typing import Any, Sequence

from art.humanoid.skeleton import BALL, HEEL, SKELETON
from art.maths import FRONT, LEFT, ORIGIN, Quat, Vec, about, curve, euler, ramp
from art.rig import Clip, Pose


@dataclass(frozen=True)
class Arm:
    """Told for the left side; a right arm is mirrored."""

    # The wrist from the shoulder, and the way the elbow points, both turning with the chest.
    hand: Vec = Vec(0.06, -0.52, 0.04)
    elbow: Vec = Vec(0.3, 0, -1)
    # Pitch, yaw and roll of the wrist.
    wrist: Vec = ORIGIN
    # How firmly the hand is fixed, from 0 to 1, at this place and these angles in model space.
    fixed: float = 0
    place: Vec = ORIGIN
    angles: Vec = ORIGIN


@dataclass(frozen=True)
class Leg:
    """Told for the left side; a right leg is mirrored."""

    # Where the sole would be, below the ankle, if the foot were flat.
    foot: Vec = Vec(0.125, 0, 0)
    # Above 0 the foot rolls onto its ball, and below 0 onto its heel.
    pitch: float = 0
    yaw: float = 8
    # The way the knee points, in model space.
    knee: Vec = Vec(0.12, 0, 1)


@dataclass(frozen=True)
class Stance:
    hips: Vec = Vec(0, 0.942, 0)
    # Pitch forward, yaw left and roll right: each on top of the one before.
    pelvis: Vec = ORIGIN
    spine: Vec = ORIGIN
    head: Vec = ORIGIN
    left_arm: Arm = Arm()
    right_arm: Arm = Arm()
    left_leg: Leg = Leg()
    right_leg: Leg = Leg()

    def with_arms(self, arm: Arm) -> Stance:
        return replace(self, left_arm=arm, right_arm=arm)

    def with_legs(self, leg: Leg) -> Stance:
        return replace(self, left_leg=leg, right_leg=leg)

    def pose(self) -> Pose:
        pose = Pose(SKELETON, self.hips)
        pose.turns["Hips"] = euler(self.pelvis)
        pose.turns["Spine"] = pose.turns["Chest"] = euler(self.spine * 0.5)
        pose.turns["Neck"] = pose.turns["Head"] = euler(self.head * 0.5)
        _pose_arm(pose, "Left", self.left_arm)
        _pose_arm(pose, "Right", self.right_arm)
        _pose_leg(pose, "Left", self.left_leg)
        _pose_leg(pose, "Right", self.right_leg)
        return pose


def _point(side: str, point: Vec) -> Vec:
    return point if side == "Left" else point.mirrored()


def _turn(side: str, angles: Vec) -> Quat:
    return euler(angles if side == "Left" else -angles.mirrored())


def _pose_arm(pose: Pose, side: str, arm: Arm) -> None:
    chest, hand = pose.rotation("Chest"), f"{side}Hand"
    free = pose.place(f"{side}UpperArm") + chest.apply(_point(side, arm.hand))
    target = free.towards(_point(side, arm.place), arm.fixed)
    pose.reach(hand, target, chest.apply(_point(side, arm.elbow)), -FRONT)
    pose.turns[hand] = _turn(side, arm.wrist)
    pose.orient(hand, pose.rotation(hand).towards(_turn(side, arm.angles), arm.fixed))


def _pose_leg(pose: Pose, side: str, leg: Leg) -> None:
    level, rolled = _turn(side, Vec(0, leg.yaw, 0)), _turn(side, Vec(leg.pitch, leg.yaw, 0))
    pivot = BALL if leg.pitch > 0 else HEEL
    ankle = _point(side, leg.foot) - Vec(0, BALL.y, 0) + level.apply(pivot) - rolled.apply(pivot)
    pose.reach(f"{side}Foot", ankle, _point(side, leg.knee), FRONT)
    pose.orient(f"{side}Foot", rolled)
    # Toes lie flat while they are on the ground.
    bend = max(leg.pitch, 0) * ramp(0.12, 0.02, leg.foot.y)
    pose.turns[f"{side}Toes"] = about(LEFT, -bend)


def _blend(times: Sequence[float], values: Sequence[Any], time: float) -> Any:
    """Runs a curve through each number of a list of stances, or of their parts."""
    if not is_dataclass(values[0]):
        return curve(list(zip(times, values)), time)
    columns = [[getattr(value, part.name) for value in values] for part in fields(values[0])]
    kind: Any = type(values[0])
    return kind(*(_blend(times, column, time) for column in columns))


def keyed(name: str, keys: dict[float, Stance]) -> Clip:
    """A clip that passes smoothly through stances, each at its time in seconds."""
    times, stances = list(keys), list(keys.values())

    def pose_at(share: float) -> Pose:
        stance: Stance = _blend(times, stances, share * times[-1])
        return stance.pose()

    return Clip(name, times[-1], pose_at)
