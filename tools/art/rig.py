"""Skeletons, poses with two-bone inverse kinematics, and clips."""

import math
from dataclasses import dataclass
from typing import Callable

from art.maths import ORIGIN, Quat, Vec, align


@dataclass(frozen=True)
class Joint:
    """A joint at rest, where no joint is turned. Its place is in model space."""

    parent: str | None
    place: Vec


# Parents come before their children, and the first joint is the root.
Skeleton = dict[str, Joint]


def with_right_side(skeleton: Skeleton) -> Skeleton:
    """Adds a mirrored "Right" joint for each "Left" one."""
    whole = dict(skeleton)
    for name, joint in skeleton.items():
        if "Left" in name and joint.parent:
            parent = joint.parent.replace("Left", "Right")
            whole[name.replace("Left", "Right")] = Joint(parent, joint.place.mirrored())
    return whole


def rest_offset(skeleton: Skeleton, name: str) -> Vec:
    """Where a joint is from its parent."""
    joint = skeleton[name]
    return joint.place - (skeleton[joint.parent].place if joint.parent else ORIGIN)


class Pose:
    """Where the root is, and how each joint is turned in its parent's space. Pose parents first."""

    def __init__(self, skeleton: Skeleton, root: Vec) -> None:
        self.skeleton = skeleton
        self.root = root
        self.turns = {name: Quat() for name in skeleton}

    def rotation(self, name: str | None) -> Quat:
        """How a joint is turned in model space."""
        if name is None:
            return Quat()
        return self.rotation(self.skeleton[name].parent) @ self.turns[name]

    def place(self, name: str) -> Vec:
        """Where a joint is in model space."""
        parent = self.skeleton[name].parent
        if parent is None:
            return self.root
        return self.place(parent) + self.rotation(parent).apply(rest_offset(self.skeleton, name))

    def orient(self, name: str, rotation: Quat) -> None:
        """Gives a joint a rotation in model space."""
        self.turns[name] = self.rotation(self.skeleton[name].parent).inverse() @ rotation

    def reach(self, end: str, target: Vec, bend: Vec, rest_bend: Vec) -> None:
        """Turns the two joints above `end` to bring it to `target`, or as near as they can.

        The middle joint sticks out towards `bend`; `rest_bend` is the way it would at rest.
        """
        middle = self.skeleton[end].parent
        top = self.skeleton[middle].parent if middle else None
        if middle is None or top is None:
            raise ValueError(f"{end} has no two joints above it")
        upper, lower = rest_offset(self.skeleton, middle), rest_offset(self.skeleton, end)
        a, b = upper.length(), lower.length()
        way = target - self.place(top)
        distance = min(max(way.length(), abs(a - b) + 0.001), (a + b) * 0.999)
        way = way.unit()
        along = (a * a - b * b + distance * distance) / (2 * distance)
        knee = way * along + bend.across(way).unit() * math.sqrt(a * a - along * along)
        hinge = bend.cross(way)
        self.orient(top, align(upper, rest_bend.cross(upper), knee, hinge))
        self.orient(middle, align(lower, rest_bend.cross(lower), way * distance - knee, hinge))


@dataclass(frozen=True)
class Clip:
    """An animation. `pose_at` takes the share of it that has passed, from 0 to 1."""

    name: str
    seconds: float
    pose_at: Callable[[float], Pose]
    keys_per_second: int = 30

    def keys(self) -> list[tuple[float, Pose]]:
        steps = max(round(self.seconds * self.keys_per_second), 1)
        return [(self.seconds * i / steps, self.pose_at(i / steps)) for i in range(steps + 1)]


@dataclass(frozen=True)
class Gait:
    """How a foot moves under a body that travels at `speed`, so that it does not slide."""

    speed: float
    seconds: float
    # The share of a cycle that the foot spends on the ground.
    contact: float
    lift: float
    # When the foot is highest, as a share of its swing.
    peak: float = 0.5

    def foot(self, phase: float) -> Vec:
        """The foot's offset from the middle of its stance; it lands at phase 0."""
        phase %= 1
        cycle = self.speed * self.seconds
        half = cycle * self.contact / 2
        if phase <= self.contact:
            return Vec(0, 0, half - cycle * phase)
        t = (phase - self.contact) / (1 - self.contact)
        height = math.sin(math.pi * t ** math.log(0.5, self.peak))
        # It leaves and meets the ground moving backwards, which takes the jolt out of a step.
        follow_through = cycle * (1 - self.contact) * t * (1 - t) * (1 - 2 * t) ** 3
        ahead = half * (2 * t * t * (3 - 2 * t) - 1) - follow_through
        return Vec(0, self.lift * max(height, 0) ** 1.5, ahead)
