"""Paints window.png, the stained glass that the spot light projects.

Run from the repository: PYTHONPATH=tools python3 examples/shadows/make_window.py
"""

import math
from pathlib import Path

from art.bitmap import Bitmap, Pixel, pixel

SIZE = 192
LEAD = pixel("#000000")
RINGS = [
    (0.2, 1, ["#fff0b8"]),
    (0.55, 8, ["#ff6a55", "#ffc65c"]),
    (0.92, 16, ["#58a8ff", "#7fe6d0"]),
]


def glass(x: float, y: float) -> Pixel:
    u, v = 2 * x / SIZE - 1, 2 * y / SIZE - 1
    radius, turn = math.hypot(u, v), math.atan2(v, u) / math.tau % 1
    inner = -1.0
    for outer, panes, colors in RINGS:
        if radius < outer:
            to_spoke = abs(turn * panes - round(turn * panes)) / panes * math.tau * radius
            if radius - inner < 0.05 or (panes > 1 and to_spoke < 0.022):
                return LEAD
            return pixel(colors[int(turn * panes) % len(colors)])
        inner = outer
    return LEAD


if __name__ == "__main__":
    window = Bitmap(SIZE, SIZE)
    window.paint(glass, samples=3)
    window.save(Path(__file__).with_name("window.png"))
