"""Writes fish.png: eight frames of a pale fish from above, for the game to tint.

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
    """`along` runs from 0 at the tail's tip to 1 at the nose, and `across` from the spine."""
    body = (along - 0.16) / 0.84
    girth = (
        0.105 * math.sin(math.pi * body**1.7) ** 0.55 + 0.015 * (1 - body) if 0 < body < 1 else 0
    )
    if math.hypot(along - 0.9, across - 0.06) < 0.017:
        return gray(0.1)
    if across < girth:
        return gray(1 - 0.22 * (across / girth) ** 2)
    is_tail = 0.1 - 0.7 * across < along and across < 0.55 * (0.25 - along)
    is_fin = any(
        math.hypot(along - start + 0.7 * across, (across - 0.1) / 2.2) < size
        for start, size in ((0.82, 0.05), (0.55, 0.025))
    )
    return gray(0.72) if is_tail or is_fin else CLEAR


def sheet_at(x: float, y: float) -> Pixel:
    frame, column = divmod(x, WIDTH)
    along = (column - 4) / (WIDTH - 8)
    wave = 0.08 * (1 - along) ** 2 * math.sin(2 * math.pi * (frame / FRAMES + along * 0.7))
    return fish_at(along, abs((y - HEIGHT / 2) / (WIDTH - 8) - wave)) if 0 < along < 1 else CLEAR


def main() -> None:
    sheet = Bitmap(WIDTH * FRAMES, HEIGHT)
    sheet.paint(sheet_at, samples=4)
    sheet.save(Path(__file__).with_name("fish.png"))


if __name__ == "__main__":
    main()
