"""A bold font of 8 x 8 pixels for the retro machine, made from Reel's pixel font."""

from pathlib import Path

from art.bitmap import Bitmap, pixel

PIXEL_FONT = Path(__file__).resolve().parents[2] / "src/text/pixel_font.txt"
TONES = [pixel(color) for color in ["#ffffff"] * 3 + ["#fff0c0"] * 2 + ["#ffd880"] * 3]
SHADE = pixel("#281830")
# Those that would clog if their strokes were doubled, and those that would not fit.
REDRAWN = {
    "A": "..###.. .##.##. .##.##. .#####. .##.##. .##.##. .##.##.",
    "M": "##...## ###.### ####### ##.#.## ##...## ##...## ##...##",
    "N": "##...## ###..## ####.## ##.#### ##..### ##...## ##...##",
    "W": "##...## ##...## ##...## ##.#.## ####### ###.### ##...##",
    "m": "....... ....... ###.##. ####### ##.#.## ##.#.## ##...##",
    "w": "....... ....... ##...## ##.#.## ##.#.## ####### .##.##.",
    "g": ".... .... .### #..# #..# .### ...# ###.",
    "j": "..# ... ..# ..# ..# ..# ..# ##.",
    "p": ".... .... ###. #..# #..# ###. #... #...",
    "q": ".... .... .### #..# #..# .### ...# ...#",
    "y": ".... .... #..# #..# #..# .### ...# ###.",
}


def glyphs() -> dict[str, list[str]]:
    """The rows of each character, with "#" for ink."""
    lines = PIXEL_FONT.read_text(encoding="utf-8").splitlines()
    found = {}
    for start, line in enumerate(lines):
        if line.startswith(": "):
            rows = [row.split() for row in lines[start + 1 : start + 10]]
            for index, character in enumerate(line.split()[1:]):
                found[character] = [row[index] for row in rows]
    return found


def font_sheet() -> Bitmap:
    """The ASCII characters from the space on, in rows of 16."""
    sheet = Bitmap(128, 48)
    known = glyphs()
    for index in range(1, 95):
        character = chr(32 + index)
        rows = REDRAWN[character].split() if character in REDRAWN else known[character]
        rows = rows[1:] if "#" in "".join(rows[8:]) else rows
        spread = (0, 1) if len(rows[0]) < 7 else (0,)
        left = (8 - len(rows[0]) - len(spread)) // 2
        ink = {
            (left + x + more, y)
            for y, row in enumerate(rows)
            for x, dot in enumerate(row)
            for more in spread
            if dot == "#"
        }
        shade = {(x + dx, y + dy) for x, y in ink for dx in (-1, 0, 1) for dy in (0, 1)}
        for x, y in shade:
            if 0 <= x < 8 and y < 8:
                color = TONES[y] if (x, y) in ink else SHADE
                sheet.rows[index // 16 * 8 + y][index % 16 * 8 + x] = color
    return sheet
