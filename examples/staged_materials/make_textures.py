"""Paints the example's maps, which tile.

Run from the repository: PYTHONPATH=tools python3 examples/staged_materials/make_textures.py
"""

import math
import random
from collections.abc import Callable
from pathlib import Path

from art.bitmap import Bitmap, Pixel

SIZE = 128
CELLS = 5
SEEDS = [(x, y) for x in range(CELLS) for y in range(CELLS)]


def white(level: float) -> Pixel:
    byte = round(255 * min(max(level, 0), 1))
    return byte, byte, byte, 255


def jitter(seed: int) -> list[tuple[float, float]]:
    dice = random.Random(seed)
    return [((x + dice.random()) / CELLS, (y + dice.random()) / CELLS) for x, y in SEEDS]


POINTS = jitter(3)


def crust(u: float, v: float) -> Pixel:
    """Plates of rock, with clear cracks between them."""
    near = sorted(math.hypot((u - x + 0.5) % 1 - 0.5, (v - y + 0.5) % 1 - 0.5) for x, y in POINTS)
    inside = near[1] - near[0]
    return white(0.5 + 3 * inside)[:3] + (white((inside - 0.012) * 45)[0],)


def clouds(u: float, v: float) -> Pixel:
    waves = [(1, 2, 0.3), (3, -1, 1.9), (-2, 3, 4.0), (5, 2, 2.2), (-4, -5, 0.7), (2, -7, 5.1)]
    level = sum(math.sin(math.tau * (a * u + b * v) + c) / math.hypot(a, b) for a, b, c in waves)
    return white(0.5 + 0.4 * level)


def chevrons(u: float, v: float) -> Pixel:
    return white(abs(v - 0.5) < 0.3 and (u + abs(v - 0.5)) % 1 < 0.35)


def tiles(u: float, v: float) -> Pixel:
    return white(0.6 if min(u, v, 1 - u, 1 - v) < 0.015 else 1)


def save(name: str, color_at: Callable[[float, float], Pixel]) -> None:
    bitmap = Bitmap(SIZE, SIZE)
    bitmap.paint(lambda x, y: color_at(x / SIZE, y / SIZE), samples=2)
    bitmap.save(Path(__file__).with_name(f"{name}.png"))


if __name__ == "__main__":
    for painter in (crust, clouds, chevrons, tiles):
        save(painter.__name__, painter)
