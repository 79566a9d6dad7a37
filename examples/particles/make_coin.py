"""Paints coin.png: eight frames of a turning coin, side by side.

Run it with PYTHONPATH=tools.
"""

import math
from pathlib import Path

from art.bitmap import CLEAR, Bitmap, Pixel, pixel

FRAMES, SIDE = 8, 32
EDGE, RIM, FACE, SLOT = map(pixel, ("#a8690f", "#ffe28a", "#f5b82e", "#c98816"))


def coin(x: float, y: float) -> Pixel:
    turn = (x // SIDE + 0.5) / FRAMES * math.pi
    across, down = (x % SIDE / SIDE - 0.5) * 2.2, (y / SIDE - 0.5) * 2.2
    width, shift = abs(math.cos(turn)), math.copysign(0.1 * math.sin(turn), math.cos(turn))
    on_face = (across - shift) / width
    radius = math.hypot(on_face, down)
    if radius < 1:
        return RIM if radius > 0.78 else SLOT if abs(on_face) < 0.14 and abs(down) < 0.45 else FACE
    return EDGE if math.hypot(max(abs(across) - abs(shift), 0) / width, down) < 1 else CLEAR


if __name__ == "__main__":
    sheet = Bitmap(FRAMES * SIDE, SIDE)
    sheet.paint(coin, samples=4)
    sheet.save(Path(__file__).with_name("coin.png"))
