"""Writes tiles.png, which repeats, and lattice.png, which has holes.

Run it with PYTHONPATH=tools.
"""

import math
from pathlib import Path

from art.bitmap import CLEAR, Bitmap, Pixel, pixel

SIZE = 128
HALF = SIZE // 2


def tiles(x: float, y: float) -> Pixel:
    across, down = abs(x % HALF - HALF / 2), abs(y % HALF - HALF / 2)
    if across + down > HALF - 9:
        return pixel("#4d6a80")
    if max(across, down) > HALF / 2 - 0.7:
        return pixel("#a39a88")
    return pixel("#ded6c4" if (x < HALF) == (y < HALF) else "#cfc5b0")


def lattice(x: float, y: float) -> Pixel:
    rings = (math.hypot(x - HALF, y - HALF), math.hypot(min(x, SIZE - x), min(y, SIZE - y)))
    return pixel("#ffffff") if any(abs(ring - 58) < 7 for ring in rings) else CLEAR


def main() -> None:
    for paint in (tiles, lattice):
        bitmap = Bitmap(SIZE, SIZE)
        bitmap.paint(paint, samples=3)
        bitmap.save(Path(__file__).with_name(f"{paint.__name__}.png"))


if __name__ == "__main__":
    main()
