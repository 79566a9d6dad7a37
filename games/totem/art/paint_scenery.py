"""Paints the title, the chase's ground and skyline, and the tower's wall and sky."""

import math
import re
from pathlib import Path
from random import Random

from art.beads import bead, limb, paste, ramp, sheet
from art.bitmap import Bitmap, Pixel, pixel
from palette import FUR, GOLD, SNOW
from skies import add_hills, add_range, cloud

GAME = Path(__file__).resolve().parents[1]
ROAD_HALF_WIDTH = 30
GRASS = ramp("#409848", "#50a848", "#60b850", "#90d860")
ROAD = ramp("#a87048", "#d0a060", "#e0b878", "#f8e8b0")
BRICKS = ramp("#584058", "#a07870", "#c09880", "#d0a888", "#f0d0a8")
STROKES = {
    "T": [(0, 28, 22, 28), (11, 28, 11, 0)],
    "O": [(6, 28, 16, 28), (16, 28, 22, 21), (22, 21, 22, 7), (22, 7, 16, 0)]
    + [(16, 0, 6, 0), (6, 0, 0, 7), (0, 7, 0, 21), (0, 21, 6, 28)],
    "E": [(1, 0, 1, 28), (1, 28, 19, 28), (1, 14, 14, 14), (1, 0, 19, 0)],
    "M": [(-2, 0, -2, 28), (-2, 28, 11, 11), (11, 11, 24, 28), (24, 28, 24, 0)],
}


def title() -> Bitmap:
    picture = Bitmap(240, 160)
    for left, top in ((-20, 52), (176, 44), (150, -8)):
        paste(picture, cloud(80, 28, ramp("#e8a0a8", "#ffd0b8", "#fff0d8")), left, top)
    add_range(picture, 118, 50, 200, ramp("#6860a8", "#8878c0", "#c8b0d8", "#ffe0d8"))
    add_hills(picture, 124, 20, 170, ramp("#306870", "#488878"))
    add_hills(picture, 130, 10, 400, ramp("#287048", "#68b050"))
    beads = [bead((47, 14, 0), 3.6, FUR)]
    for index, letter in enumerate("TOTEM"):
        for x, y, to_x, to_y in STROKES[letter]:
            stroke = limb((x, y, 0), (to_x, to_y, 0), (4.6, 4.6), GOLD)
            beads += [one.moved(36 * index) for one in stroke]
    paste(picture, sheet([beads], (184, 48), (8, 38), 1, 0), 29, 8)
    return picture


def road_points() -> list[tuple[float, float]]:
    """The track's spline, closely spaced."""
    text = (GAME / "cartridge.reel").read_text(encoding="utf-8")
    points = [complex(int(x), int(z)) for x, z in re.findall(r"point (\d+) (\d+)", text)]
    spline = []
    for index in range(len(points)):
        a, b, c, d = (points[(index + i - 1) % len(points)] for i in range(4))
        for t in (step / 100 for step in range(100)):
            at = b + t / 2 * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)))
            spline.append((at.real, at.imag))
    return spline


def ground_color(x: int, y: int, outside: float, is_light: bool) -> Pixel:
    """`outside` is how far beyond the road's edge the pixel is."""
    fleck = (x % 8, y % 8) in ((1, 2), (2, 2), (5, 6))
    if outside < -3:
        return ROAD[1 if fleck else 2]
    if outside < 1:
        return ROAD[3 if outside < -1 else 0]
    return GRASS[1 + is_light - fleck]


def ground() -> Bitmap:
    """The road's edge is rounded to 24 angles and even offsets, so that 256 characters do."""
    picture, random = Bitmap(1024, 1024), Random(2)
    nearest: dict[tuple[int, int], complex] = {}
    for x, y in road_points():
        for left in range(int(x) // 8 * 8 - 40, int(x) + 40, 8):
            for top in range(int(y) // 8 * 8 - 40, int(y) + 40, 8):
                away = complex(left + 4 - x, top + 4 - y)
                nearest[left, top] = min(nearest.get((left, top), away), away, key=abs)
    for top in range(0, 1024, 8):
        for left in range(0, 1024, 8):
            away = nearest.get((left, top), 99j)
            angle = round(math.atan2(away.imag, away.real) / math.tau * 24) * math.tau / 24
            offset = 2 * round((abs(away) - ROAD_HALF_WIDTH) / 2)
            is_light = offset > 8 and (left // 32 + top // 32) % 2 == 0
            for y in range(8):
                for x in range(8):
                    outside = offset + (x - 3.5) * math.cos(angle) + (y - 3.5) * math.sin(angle)
                    picture.rows[top + y][left + x] = ground_color(x, y, outside, is_light)
            if offset > 8 and random.random() < 0.08:
                petal = pixel(random.choice(("#ffffff", "#ff90a8", "#ffd030")))
                picture.stamp(left + 2, top + 2, ".a. aba .a.", {"a": petal, "b": GRASS[3]})
    return picture


def skyline() -> Bitmap:
    picture = Bitmap(1024, 256)
    for index in range(8):
        paste(picture, cloud(64, 24, SNOW), 128 * index + index % 3 * 16, (80, 64, 88)[index % 3])
    add_range(picture, 128, 36, 256, ramp("#7088c8", "#88a8d8", "#c8d8f8", "#ffffff"))
    add_hills(picture, 132, 14, 128, ramp("#70b098", "#90c8a0"))
    return picture


def dusk() -> Bitmap:
    picture, random = Bitmap(512, 384), Random(4)
    for _ in range(150):
        left, top = random.randrange(0, 512, 8), random.randrange(0, 240, 8)
        picture.stamp(left + 2, top + 2, random.choice((".a. aaa .a.", "a", "a")), {"a": GOLD[2]})
    for index in range(6):
        puff = cloud(80, 24, ramp("#a860a0", "#e088a0", "#ffc0a8"))
        paste(picture, puff, 80 * index + 8, (248, 120, 200, 280, 160, 224)[index])
    add_range(picture, 368, 64, 256, ramp("#403068", "#584080", "#a878b0", "#f0b8c0"))
    add_hills(picture, 384, 20, 128, ramp("#282848", "#403860"))
    return picture


def wall() -> Bitmap:
    def color_at(x: float, y: float) -> Pixel:
        row = int(y) // 8
        along, down = (int(x) + 8 * row) % 16, int(y) % 8
        if along == 0 or down == 7:
            return BRICKS[0]
        if down == 0 or along == 1:
            return BRICKS[4]
        brick = (int(x) + 8 * row) // 16 % 4 * 5 + row * 3
        if brick % 7 == 3 and down < 2 + along * 7 % 4:
            return pixel("#689858")
        return BRICKS[1] if down == 6 or along == 15 else BRICKS[2 + (brick % 3 == 0)]

    picture = Bitmap(64, 32)
    picture.paint(color_at)
    return picture


def main() -> None:
    for paint in (title, ground, skyline, dusk, wall):
        paint().save(GAME / "scenery" / f"{paint.__name__}.png")


if __name__ == "__main__":
    main()
