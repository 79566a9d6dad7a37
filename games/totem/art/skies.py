"""Clouds and ranges of hills."""

import math

from art.beads import Ramp
from art.bitmap import CLEAR, Bitmap, Pixel


def cloud(width: int, height: int, tones: Ramp) -> Bitmap:
    puffs = [(0.16, 0.75, 0.22), (0.33, 0.58, 0.36), (0.55, 0.5, 0.46), (0.78, 0.68, 0.3)]

    def depth(x: float, y: float) -> float:
        return max(
            r * height - math.hypot((x - u * width) / 1.3, y - v * height) for u, v, r in puffs
        )

    def color_at(x: float, y: float) -> Pixel:
        if depth(x, y) < 0 or y > height * 0.9:
            return CLEAR
        if depth(x + 2, y + 4) < 0 or y > height * 0.8:
            return tones[0]
        return tones[2] if depth(x - 2, y - 4) < 0 else tones[1]

    picture = Bitmap(width, height)
    picture.paint(color_at)
    return picture


def add_range(picture: Bitmap, foot: int, height: int, period: int, tones: Ramp) -> None:
    """Peaks that repeat after `period` pixels. A third tone caps the highest."""
    peaks = [(0.0, 0.62), (0.22, 1.0), (0.45, 0.55), (0.7, 0.82), (1.0, 0.62)]
    for x in range(picture.width):
        rise, side = max(
            (size * height - abs(x % period - at * period) * 0.62, x % period - at * period)
            for at, size in peaks
        )
        for y in range(round(foot - rise), picture.height):
            ridge = (0, 1, 2, 3, 2, 1, 0, -1)[y % 8]
            is_shaded = side > ridge and y < foot
            is_capped = len(tones) > 2 and foot - y > height * 0.66 + (0, 1, 2, 1)[x // 2 % 4]
            picture.rows[y][x] = tones[2 * is_capped + 1 - is_shaded]


def add_hills(picture: Bitmap, foot: int, height: int, period: int, tones: Ramp) -> None:
    for x in range(picture.width):
        angle = x % period / period * math.tau
        top = round(foot - height * (0.55 + 0.3 * math.sin(angle) + 0.15 * math.sin(3 * angle)))
        for y in range(top, picture.height):
            picture.rows[y][x] = tones[y < top + 2]
