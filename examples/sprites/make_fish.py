"""Writes fish.png: eight frames of a pale fish, for the game to tint.

Run it with PYTHONPATH=tools.
"""

import math
from pathlib import Path

from art.bitmap import CLEAR, Bitmap, Pixel

WIDTH, HEIGHT, FRAMES = 128, 64, 8


def gray(level: float) -> Pixel:
    value = round(255 * level)
    return value, value, value, 255


def fish_at(along: float, across: float) -> Pixel:
    """`along` runs from 0 at the tail's tip to 1 at the nose; `across` is in the same unit."""
    body = (along - 0.16) / 0.84
    girth = (
        0.15 * math.sin(math.pi * body**1.35) ** 0.7 + 0.02 * (1 - body) if 0 < body < 1 else 0
    )
    eye = math.hypot(along - 0.87, across + 0.02)
    if eye < 0.03:
        return gray(0.08 if eye < 0.019 else 1)
    if abs(across) < girth:
        is_gill = abs(math.hypot(along - 0.9, across) - 0.14) < 0.007
        return gray(0.86 + 0.14 * math.tanh(3 * across / girth + 0.6) - 0.2 * is_gill)
    is_tail = 0.1 - 0.6 * abs(across) < along and abs(across) < 0.7 * (0.23 - along)
    is_fin = 0.46 < along and -0.2 + 0.9 * max(along - 0.54, 0.3 * (0.54 - along)) < across < 0
    return gray(0.68) if is_tail or is_fin else CLEAR


def sheet_at(x: float, y: float) -> Pixel:
    frame, column = divmod(x, WIDTH)
    along = (column - 4) / (WIDTH - 8)
    wave = 0.06 * (1 - along) ** 2 * math.sin(2 * math.pi * (frame / FRAMES + along * 0.7))
    return fish_at(along, (y - HEIGHT / 2) / (WIDTH - 8) - wave) if 0 < along < 1 else CLEAR


def main() -> None:
    sheet = Bitmap(WIDTH * FRAMES, HEIGHT)
    sheet.paint(sheet_at, samples=4)
    sheet.save(Path(__file__).with_name("fish.png"))


if __name__ == "__main__":
    main()
