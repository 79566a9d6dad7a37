"""Writes digits.png, a sheet of lamp digits, and brass.png. Run it with PYTHONPATH=tools."""

import math
from pathlib import Path

from art.bitmap import Bitmap, Pixel, pixel

# Each segment's left, top, width and height in a cell of 8 x 13.
SEGMENTS = {
    "a": (1, 0, 5, 1),
    "b": (6, 1, 1, 5),
    "c": (6, 7, 1, 5),
    "d": (1, 12, 5, 1),
    "e": (0, 7, 1, 5),
    "f": (0, 1, 1, 5),
    "g": (1, 6, 5, 1),
}
DIGITS = "abcdef bc abdeg abcdg bcfg acdfg acdefg abc abcdefg abcdfg".split()
LAMPS = {"o": pixel("#7dffb0"), "x": pixel("#22343a")}


def digits() -> Bitmap:
    sheet = Bitmap(9 * len(DIGITS), 13)
    for index, lit in enumerate(DIGITS):
        for name, (left, top, width, height) in SEGMENTS.items():
            row = ("o" if name in lit else "x") * width
            sheet.stamp(9 * index + left, top, " ".join([row] * height), LAMPS)
    return sheet


def brass_at(x: float, y: float) -> Pixel:
    shine = 0.5 + 0.5 * math.sin(y / 6 + 1.2 * math.sin(x * math.tau / 64))
    return round(200 + 55 * shine), round(120 + 115 * shine), round(30 + 140 * shine**3), 255


if __name__ == "__main__":
    digits().save(Path(__file__).with_name("digits.png"))
    brass = Bitmap(64, 64)
    brass.paint(brass_at)
    brass.save(Path(__file__).with_name("brass.png"))
