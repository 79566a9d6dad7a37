"""Writes rose.png, a round window of stained glass. Run it with PYTHONPATH=tools."""

import math
from pathlib import Path

from art.bitmap import Bitmap, Pixel

SIZE, PETALS = 256, 12
LEAD = (40, 38, 46, 255)
LEAD_WIDTH = 0.014
# Each ring's outer radius, how deeply its edge is scalloped, and the colours that alternate in it.
RINGS: list[tuple[float, float, Pixel, Pixel]] = [
    (0.2, 0, (255, 214, 70, 255), (255, 214, 70, 255)),
    (0.44, 0.12, (240, 70, 60, 255), (255, 140, 50, 255)),
    (0.7, 0.14, (50, 120, 240, 255), (70, 200, 230, 255)),
    (0.95, 0, (60, 190, 110, 255), (170, 90, 220, 255)),
]


def rose_at(x: float, y: float) -> Pixel:
    radius = math.hypot(x - SIZE / 2, y - SIZE / 2) / (SIZE / 2)
    petal = math.atan2(y - SIZE / 2, x - SIZE / 2) * PETALS / (2 * math.pi)
    from_seam = abs(petal - round(petal)) * 2 * math.pi / PETALS * radius
    for ring, (reach, scallop, even, odd) in enumerate(RINGS):
        edge = reach + scallop * abs(math.sin(petal * math.pi))
        if abs(radius - edge) < LEAD_WIDTH:
            return LEAD
        if radius < edge:
            if ring > 0 and from_seam < LEAD_WIDTH:
                return LEAD
            return odd if math.floor(petal) % 2 else even
    return LEAD


if __name__ == "__main__":
    picture = Bitmap(SIZE, SIZE)
    picture.paint(rose_at, samples=2)
    picture.save(Path(__file__).with_name("rose.png"))
