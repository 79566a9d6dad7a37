"""Writes tiles.png, a row of 16 x 16 frames, and hills.png. Run it with PYTHONPATH=tools."""

import math
from pathlib import Path

from art.bitmap import CLEAR, Bitmap, Pixel, pixel

COLORS = {
    "k": "#2b1f3a",
    "o": "#f0813a",
    "r": "#c4502e",
    "w": "#fff4e0",
    "y": "#ffd84a",
    "a": "#d99a2b",
    "l": "#a5e05a",
    "g": "#5fb84a",
    "d": "#2f7d4b",
    "b": "#9a6248",
    "n": "#74463c",
    "t": "#bd8558",
    "p": "#ff7fa8",
}
PALETTE = {letter: pixel(color) for letter, color in COLORS.items()}

FOX = """
.........k...k..
........kok.kok.
.kk.....kookook.
kwwk....koooook.
kwwok..kookookok
kwook.kkookookok
.kooookkowwwwwkk
.kroooooowwwwwk.
..krrooooowwkk..
...kkrooooowk...
....krrrrrowk...
"""
LEGS = [
    "....krkkkkok.... ....kkk..kkk....",
    "...krkkkkkkok... ..kkk......kkk..",
    "....krkkkkok.... ...kkk....kkk...",
    ".....krkkok..... ......kkkk......",
    "....kkrkkkok.... .....kkk.kkk....",
]
GRASS = """
llllllllllllllll
glllgglllllgllgg
gggggggglggggggg
ggdgggdgggggdggg
dddgddddgddddgdd
nnddnnnddnnnddnn
bnnnbbnnnnbnnnbb
"""
BUSH = """
.....llll.......
...llllggl.ll...
..lllggggdlllg..
.llgggpggllgggd.
.lgggggdgggpggd.
lggpgggggggggddd
ggggggdggggdgddd
dggdgddddgdddddd
"""
FLOWERS = """
...w............
..wyw......p....
...w......pyp...
...g...l...p....
.l.gl..g...g..l.
.g.g..lg..lg.lg.
"""


def earth_at(x: int, y: int) -> str:
    specks = {(2, 9): "t", (9, 12): "t", (12, 3): "t", (5, 2): "n", (13, 9): "n", (4, 14): "n"}
    return specks.get((x, y)) or specks.get((x - 1, y)) or "b"


def coin_at(x: int, y: int, width: float) -> str:
    distance = math.hypot((x - 7.5) / width, (y - 7.5) / 5)
    if distance > 1:
        return "."
    return "a" if distance > 0.72 else "w" if x == 7 and 5 < y < 10 else "y"


def make_tiles() -> Bitmap:
    """Frames: the fox standing, 4 running, 4 of a coin, grass, earth, a bush, flowers."""
    tiles = Bitmap(16 * 13, 16)
    for frame, legs in enumerate(LEGS):
        tiles.stamp(16 * frame, 2 if frame in (1, 4) else 3, FOX + legs, PALETTE)
    for frame, width in enumerate((5, 3.6, 1.6, 3.6), 5):
        rows = ("".join(coin_at(x, y, width) for x in range(16)) for y in range(16))
        tiles.stamp(16 * frame, 0, " ".join(rows), PALETTE)
    earth = " ".join("".join(earth_at(x, y) for x in range(16)) for y in range(16))
    for frame, top, art in ((9, 0, earth), (9, 0, GRASS), (10, 0, earth), (11, 8, BUSH)):
        tiles.stamp(16 * frame, top, art, PALETTE)
    tiles.stamp(16 * 12, 10, FLOWERS, PALETTE)
    return tiles


def mountains_at(x: float, y: float) -> Pixel:
    peaks = [(50, 22), (135, 44), (215, 8), (290, 50), (370, 22), (-30, 50)]
    summit, top = min(peaks, key=lambda peak: peak[1] + abs(x - peak[0]) * 0.9)
    if y < top + abs(x - summit) * 0.9:
        return CLEAR
    is_lit = x < summit + 3 * math.sin(y / 4) + (y - top) / 5
    if y < 38 + 3 * math.sin(x / 2.5):
        return pixel("#fff4f0" if is_lit else "#d3d6f2")
    return pixel("#a6b4e6" if is_lit else "#8d9ad8")


def forest_at(x: float, y: float) -> Pixel:
    ground = 84 + 8 * math.sin(x * math.tau / 320) + 4 * math.sin(x * math.tau / 80)
    if y > ground:
        return pixel("#62b894" if y < ground + 2 else "#4da388")
    tree, across = divmod(x, 16)
    height = y - (ground - 16 - tree * 7 % 5 * 4)
    is_tree = tree % 5 != 3 and abs(across - 8) < min(height * 0.17 + height % 6 * 0.45, 8)
    return pixel("#4a9a92" if across < 8 else "#3c8488") if is_tree and height > 0 else CLEAR


def main() -> None:
    folder = Path(__file__).parent
    make_tiles().save(folder / "tiles.png")
    hills = Bitmap(320, 256)
    hills.paint(lambda x, y: mountains_at(x, y) if y < 128 else forest_at(x, y - 128))
    hills.save(folder / "hills.png")


if __name__ == "__main__":
    main()
