"""Small sprites, drawn from figures of ellipsoids with flat tones and an outline.

Lengths are in pixels and angles in degrees; Y is up and the front is +Z.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from art.bitmap import CLEAR, Bitmap, Pixel, pixel
from art.maths import Vec

Ramp = tuple[Pixel, ...]
Point = tuple[float, float, float]
LIGHT = (-0.48, 0.66, 0.58)
OUTLINE = pixel("#281830")
# A bead this far in front of its neighbour casts a line of shade on it.
OVERHANG = 3.2


def ramp(*colors: str) -> Ramp:
    """The tones of one material, from dark to light."""
    return tuple(pixel(color) for color in colors)


def spin(point: Point, yaw: float = 0, pitch: float = 0, roll: float = 0) -> Point:
    """Rolls, then pitches the top forward, then turns the front towards +X."""
    x, y, z = point
    sine, cosine = math.sin(math.radians(roll)), math.cos(math.radians(roll))
    x, y = x * cosine - y * sine, x * sine + y * cosine
    sine, cosine = math.sin(math.radians(pitch)), math.cos(math.radians(pitch))
    y, z = y * cosine - z * sine, y * sine + z * cosine
    sine, cosine = math.sin(math.radians(yaw)), math.cos(math.radians(yaw))
    return x * cosine + z * sine, y, z * cosine - x * sine


@dataclass(frozen=True)
class Bead:
    center: Point
    axes: tuple[Point, ...]
    tones: Ramp

    def turned(self, yaw: float = 0, pitch: float = 0, roll: float = 0) -> "Bead":
        axes = tuple(spin(axis, yaw, pitch, roll) for axis in self.axes)
        return Bead(spin(self.center, yaw, pitch, roll), axes, self.tones)

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> "Bead":
        return replace(self, center=(self.center[0] + x, self.center[1] + y, self.center[2] + z))


def bead(center: Point, radius: float | Point, tones: Ramp) -> Bead:
    x, y, z = radius if isinstance(radius, tuple) else (radius, radius, radius)
    return Bead(center, ((x, 0, 0), (0, y, 0), (0, 0, z)), tones)


def limb(start: Point, end: Point, radii: tuple[float, float], tones: Ramp) -> list[Bead]:
    """A row of beads whose radius changes evenly."""
    steps = max(1, round(math.dist(start, end) * 1.3))
    beads = []
    for step in range(steps + 1):
        part = step / steps
        x, y, z = (a + (b - a) * part for a, b in zip(start, end))
        beads.append(bead((x, y, z), radii[0] + (radii[1] - radii[0]) * part, tones))
    return beads


def paired(beads: Iterable[Bead]) -> list[Bead]:
    """The beads, and their mirror images across X."""
    both = list(beads)
    for one in both[:]:
        center, *axes = ((-x, y, z) for x, y, z in (one.center, *one.axes))
        both.append(Bead(center, tuple(axes), one.tones))
    return both


Hit = tuple[float, int, Ramp]


def trace(one: Bead, origin: tuple[int, int], hits: dict[tuple[int, int], Hit]) -> None:
    """Keeps the bead's depth and tone wherever it is the nearest so far."""
    inverse = [Vec(*axis) * (1 / Vec(*axis).dot(Vec(*axis))) for axis in one.axes]
    across, up, inward = (
        Vec(*(a.x for a in inverse)),
        Vec(*(a.y for a in inverse)),
        Vec(*(a.z for a in inverse)),
    )
    reach_x, reach_y = (math.hypot(*(axis[i] for axis in one.axes)) for i in (0, 1))
    middle_x, middle_y = origin[0] + one.center[0], origin[1] - one.center[1]
    square = inward.dot(inward)
    for y in range(math.floor(middle_y - reach_y), math.ceil(middle_y + reach_y)):
        for x in range(math.floor(middle_x - reach_x), math.ceil(middle_x + reach_x)):
            start = across * (x + 0.5 - middle_x) + up * (middle_y - y - 0.5)
            half = start.dot(inward)
            inside = half * half - square * (start.dot(start) - 1)
            if inside < 0:
                continue
            depth = (math.sqrt(inside) - half) / square
            if (x, y) in hits and hits[x, y][0] >= depth + one.center[2]:
                continue
            local = start + inward * depth
            normal = Vec(local.dot(across), local.dot(up), local.dot(inward))
            light = normal.dot(Vec(*LIGHT)) / math.sqrt(normal.dot(normal))
            tone = min((light > 0.22) + (light > 0.8), len(one.tones) - 1)
            hits[x, y] = (depth + one.center[2], tone, one.tones)


def draw(sheet: Bitmap, beads: Iterable[Bead], origin: tuple[int, int]) -> None:
    """Draws beads as they are seen from +Z, with their origin at a pixel."""
    hits: dict[tuple[int, int], Hit] = {}
    for one in beads:
        trace(one, origin, hits)
    for (x, y), (depth, tone, tones) in hits.items():
        around = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
        is_overhung = any(hits.get(at, (depth,))[0] > depth + OVERHANG for at in around[:3])
        dots = [(at, OUTLINE) for at in around if at not in hits]
        for (at_x, at_y), color in [*dots, ((x, y), tones[0 if is_overhung else tone])]:
            if 0 <= at_x < sheet.width and 0 <= at_y < sheet.height:
                sheet.rows[at_y][at_x] = color


def sheet(
    poses: Sequence[Sequence[Bead]],
    size: tuple[int, int],
    origin: tuple[int, int],
    directions: int = 1,
    elevation: float = 24,
) -> Bitmap:
    """A column for each pose, and a row for each direction that is not a mirror image."""
    rows = directions // 2 + 1
    whole = Bitmap(size[0] * len(poses), size[1] * rows)
    for row in range(rows):
        for column, pose in enumerate(poses):
            frame = Bitmap(*size)
            yaw = 360 * row / directions
            draw(frame, (one.turned(yaw).turned(pitch=elevation) for one in pose), origin)
            paste(whole, frame, column * size[0], row * size[1])
    return whole


def paste(target: Bitmap, source: Bitmap, left: int, top: int) -> None:
    """Copies what is not clear and falls inside the target."""
    for y, row in enumerate(source.rows, top):
        for x, color in enumerate(row, left):
            if color != CLEAR and 0 <= x < target.width and 0 <= y < target.height:
                target.rows[y][x] = color
