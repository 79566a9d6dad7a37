"""Writes the textures: PYTHONPATH=tools python3 examples/sculpting/make_textures.py"""

import math
import random
from pathlib import Path

from art.bitmap import Bitmap, Pixel

SIZE = 128


def stones(count: int, color: tuple[int, int, int], joint: float, seed: int) -> Bitmap:
    """Cells around `count` by `count` scattered points, which repeat at the edges."""
    dice = random.Random(seed)
    cells = {
        (x, y): (dice.uniform(0.15, 0.85), dice.uniform(0.15, 0.85), dice.uniform(0.8, 1.15))
        for x in range(count)
        for y in range(count)
    }

    def color_at(x: float, y: float) -> Pixel:
        x, y = x * count / SIZE, y * count / SIZE
        near = []
        for column in range(int(x) - 1, int(x) + 2):
            for row in range(int(y) - 1, int(y) + 2):
                across, down, shade = cells[column % count, row % count]
                near.append((math.hypot(column + across - x, row + down - y), shade))
        (first, shade), (second, _) = sorted(near)[:2]
        shade *= 1 - joint * max(0, 1 - (second - first) * 6)
        red, green, blue = (min(255, round(part * shade / 4) * 4) for part in color)
        return (red, green, blue, 255)

    image = Bitmap(SIZE, SIZE)
    image.paint(color_at)
    return image


if __name__ == "__main__":
    stones(6, (186, 168, 138), 0.5, 1).save(Path(__file__).with_name("cobbles.png"))
    stones(5, (132, 126, 120), 0.3, 2).save(Path(__file__).with_name("rock.png"))
