"""Paints the pictures that ground.tiles names. None of them wraps, and all are unevenly lit.

Run it with PYTHONPATH=tools. Then, in the example's folder:
    reel tiles art/ground.tiles --output ground.tsx
"""

import math
import random
from collections.abc import Callable
from pathlib import Path

from art.bitmap import CLEAR, Bitmap, Pixel, pixel

SIDE = 144


def dice(*place: int) -> random.Random:
    return random.Random(hash(place))


def noise(x: float, y: float, seed: int) -> float:
    left, top = math.floor(x), math.floor(y)
    u, v = ((t * t * (3 - 2 * t)) for t in (x - left, y - top))
    return sum(
        dice(left + i, top + j, seed).random() * (u if i else 1 - u) * (v if j else 1 - v)
        for i in (0, 1)
        for j in (0, 1)
    )


def cells(x: float, y: float, seed: int) -> tuple[float, float]:
    """How far a point is from the border of its cell, and a number for that cell."""
    found = []
    for i in range(math.floor(x) - 1, math.floor(x) + 2):
        for j in range(math.floor(y) - 1, math.floor(y) + 2):
            own = dice(i, j, seed)
            found.append((math.hypot(i + own.random() - x, j + own.random() - y), own.random()))
    found.sort()
    return found[1][0] - found[0][0], found[0][1]


def mix(first: str, second: str, amount: float, light: float = 1) -> Pixel:
    amount = min(max(amount, 0), 1)
    ends = zip(pixel(first)[:3], pixel(second)[:3])
    red, green, blue = (min(round((a + (b - a) * amount) * light), 255) for a, b in ends)
    return red, green, blue, 255


def sun(x: float, y: float) -> float:
    return 1.08 - 0.16 * (x + y) / (2 * SIDE)


def water(x: float, y: float) -> Pixel:
    border, _ = cells(x / 13 + noise(x / 9, y / 9, 1), y / 13 + noise(x / 9, y / 9, 2), 3)
    return mix("#2f9cc4", "#63c6dc", 0.65 - border * 5, sun(x, y))


def sand(x: float, y: float) -> Pixel:
    grain = 0.5 * noise(x / 7, y / 7, 4) + 0.5 * noise(x / 1.3, y / 1.3, 5)
    return mix("#dcc183", "#f3e0ab", grain, sun(x, y))


def grass(x: float, y: float) -> Pixel:
    border, tuft = cells(x / 4, y / 4, 6)
    return mix("#4c9440", "#8cc454", 0.1 + border * 0.6 + tuft * 0.45, sun(x, y))


def rock(x: float, y: float) -> Pixel:
    border, stone = cells(x / 11, y / 11, 7)
    return mix("#8d8a86", "#b9b3a6", stone, sun(x, y) * (0.62 + 0.38 * min(border * 5, 1)))


def flowers(x: float, y: float) -> Pixel:
    for left, top in ((7, 9), (19, 6), (14, 18), (24, 20), (6, 24)):
        away = math.hypot(x - left, y - top)
        if away < 2.6 + 0.6 * math.cos(5 * math.atan2(y - top, x - left)):
            return pixel("#f2b632" if away < 1.2 else "#fff8ee")
    return CLEAR


def starfish(x: float, y: float) -> Pixel:
    away, angle = math.hypot(x - 15, y - 15), math.atan2(y - 15, x - 15)
    reach = 3 + 5 * abs(math.cos(2.5 * angle)) ** 3
    return mix("#f08a5d", "#d9573b", away / 8) if away < reach else CLEAR


def save(paint: Callable[[float, float], Pixel], side: int, samples: int) -> None:
    bitmap = Bitmap(side, side)
    bitmap.paint(paint, samples)
    bitmap.save(Path(__file__).with_name(f"{paint.__name__}.png"))


def main() -> None:
    for ground in (water, sand, grass, rock):
        save(ground, SIDE, 1)
    for rare in (flowers, starfish):
        save(rare, 30, 3)


if __name__ == "__main__":
    main()
