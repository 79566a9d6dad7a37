"""Vectors, rotations and curves. Y is up, the front is +Z, and angles are in degrees."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Iterator


@dataclass(frozen=True, slots=True)
class Vec:
    x: float = 0
    y: float = 0
    z: float = 0

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.z))

    def __add__(self, other: Vec) -> Vec:
        return Vec(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vec) -> Vec:
        return self + -other

    def __neg__(self) -> Vec:
        return self * -1

    def __mul__(self, factor: float | Vec) -> Vec:
        if isinstance(factor, Vec):
            return Vec(self.x * factor.x, self.y * factor.y, self.z * factor.z)
        return Vec(self.x * factor, self.y * factor, self.z * factor)

    def dot(self, other: Vec) -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: Vec) -> Vec:
        return Vec(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )

    def length(self) -> float:
        return math.sqrt(self.dot(self))

    def unit(self) -> Vec:
        return self * (1 / self.length())

    def towards(self, other: Vec, amount: float) -> Vec:
        return self + (other - self) * amount

    def across(self, axis: Vec) -> Vec:
        """What is left of this vector without its part along a unit axis."""
        return self - axis * self.dot(axis)

    def mirrored(self) -> Vec:
        return Vec(-self.x, self.y, self.z)


ORIGIN, LEFT, UP, FRONT = Vec(), Vec(1, 0, 0), Vec(0, 1, 0), Vec(0, 0, 1)


@dataclass(frozen=True, slots=True)
class Quat:
    axis: Vec = ORIGIN
    w: float = 1

    def __iter__(self) -> Iterator[float]:
        return iter((*self.axis, self.w))

    def __matmul__(self, other: Quat) -> Quat:
        """The rotation that does `other` first."""
        axis = other.axis * self.w + self.axis * other.w + self.axis.cross(other.axis)
        return Quat(axis, self.w * other.w - self.axis.dot(other.axis))

    def apply(self, vector: Vec) -> Vec:
        twice = self.axis.cross(vector) * 2
        return vector + twice * self.w + self.axis.cross(twice)

    def inverse(self) -> Quat:
        return Quat(-self.axis, self.w)

    def near(self, other: Quat) -> Quat:
        """The same rotation, with the sign that is closer to `other`."""
        if self.axis.dot(other.axis) + self.w * other.w < 0:
            return Quat(-self.axis, -self.w)
        return self

    def towards(self, other: Quat, amount: float) -> Quat:
        other = other.near(self)
        axis, w = self.axis.towards(other.axis, amount), mix(self.w, other.w, amount)
        scale = 1 / math.sqrt(axis.dot(axis) + w * w)
        return Quat(axis * scale, w * scale)


def sin(degrees: float) -> float:
    return math.sin(math.radians(degrees))


def cos(degrees: float) -> float:
    return math.cos(math.radians(degrees))


def wave(phase: float) -> float:
    """A sine wave that repeats each time `phase` grows by 1."""
    return sin(360 * phase)


def mix(start: float, end: float, amount: float) -> float:
    return start + (end - start) * amount


def ramp(start: float, end: float, value: float) -> float:
    """Rises smoothly from 0 to 1 as `value` goes from `start` to `end`."""
    t = min(max((value - start) / (end - start), 0), 1)
    return t * t * (3 - 2 * t)


def about(axis: Vec, degrees: float) -> Quat:
    return Quat(axis.unit() * sin(degrees / 2), cos(degrees / 2))


def euler(angles: Vec) -> Quat:
    """Rolls about Z, pitches forward about X, then turns left about Y."""
    return about(UP, angles.y) @ about(LEFT, angles.x) @ about(FRONT, angles.z)


def between(start: Vec, end: Vec) -> Quat:
    """The shortest rotation from one direction to another."""
    start, end = start.unit(), end.unit()
    if start.dot(end) < -0.999999:
        return about(start.cross(LEFT if abs(start.x) < 0.9 else UP), 180)
    middle = (start + end).unit()
    return Quat(start.cross(middle), start.dot(middle))


def align(start: Vec, start_side: Vec, end: Vec, end_side: Vec) -> Quat:
    """Takes `start` to `end`, twisted so that a side square to each agrees too."""
    swing = between(start, end)
    side = swing.apply(start_side)
    twist = math.atan2(side.cross(end_side).dot(end.unit()), side.dot(end_side))
    return about(end, math.degrees(twist)) @ swing


def curve(keys: list[tuple[float, float]], time: float) -> float:
    """A smooth curve through (time, value) keys that never overshoots, and rests at its ends."""

    def slope(index: int) -> float:
        if index in (0, len(keys) - 1):
            return 0
        (t0, v0), (t1, v1), (t2, v2) = keys[index - 1 : index + 2]
        before, after = (v1 - v0) / (t1 - t0), (v2 - v1) / (t2 - t1)
        return 2 * before * after / (before + after) if before * after > 0 else 0

    time = min(max(time, keys[0][0]), keys[-1][0])
    index = next(i for i in range(len(keys) - 1) if time <= keys[i + 1][0])
    (start, low), (end, high) = keys[index : index + 2]
    t = (time - start) / (end - start)
    bend = t * (1 - t) * ((1 - t) * slope(index) - t * slope(index + 1)) * (end - start)
    return mix(low, high, ramp(0, 1, t)) + bend
