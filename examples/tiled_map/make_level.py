"""Writes tiles.png, sky.png and level.tmx, which Tiled opens. Run it with PYTHONPATH=tools."""

import math
from pathlib import Path

from art.bitmap import CLEAR, Bitmap, Pixel, pixel

HERE = Path(__file__).parent
LEVEL = """
..............................
..............................
..............................
...............o.o............
..............=====......o....
.........o..............#x##..
........===.........../##x###.
.....o.............../###o####
.@........./###.....#####.####
########..######..############
########..######..############
########..######..############
"""
EARTH, GRASS, SLOPE, PLANK, CRATE, COIN, THIN_COIN, HERO = range(1, 9)


def earth(x: float, y: float) -> Pixel:
    return pixel("#74463c" if (int(x) * 7 + int(y) * 11) % 29 < 3 else "#9a6248")


def turf(x: float, y: float, depth: float) -> Pixel:
    if depth < 0:
        return CLEAR
    if depth > 5 + int(x) % 3:
        return earth(x, y)
    return pixel("#a5e05a" if depth < 2 else "#5fb84a" if depth < 5 else "#2f7d4b")


def tile(x: float, y: float) -> Pixel:
    kind, x = int(x // 16) + 1, x % 16
    across, down = abs(x - 8), abs(y - 8)
    if kind in (EARTH, GRASS, SLOPE):
        return turf(x, y, {EARTH: 16, GRASS: y, SLOPE: x + y - 16}[kind])
    if kind == PLANK:
        return CLEAR if y > 5 else pixel("#74463c" if y > 4 or x > 15 else "#d9a066")
    if kind == CRATE:
        return pixel("#8a5a34" if max(across, down) > 6 or abs(across - down) < 1 else "#d9a066")
    if kind == HERO:
        is_eye = int(x) in (8, 11) and 6 < y < 9
        body = pixel("#2b1f3a" if is_eye else "#ff7f6b" if y < 13 else "#c4502e")
        return body if math.hypot(across, max(9 - y, 0)) < 6.6 else CLEAR
    away = math.hypot(across * (1 if kind == COIN else 2), down)
    return CLEAR if away > 5 else pixel("#ffd84a" if away < 3.8 else "#d99a2b")


def hills(x: float, y: float) -> Pixel:
    for base, swell, color in ((130, 3, "#8cc7c0"), (95, 2, "#a9d8e0")):
        if y > base + 16 * math.sin(swell * x * math.pi / 120) + 9 * math.cos(x * math.pi / 24):
            return pixel(color)
    return CLEAR


def cell(rows: list[str], x: int, y: int) -> int:
    if rows[y][x] == "#":
        return EARTH if rows[y - 1][x] in "#/" else GRASS
    return {"/": SLOPE, "=": PLANK, "x": CRATE}.get(rows[y][x], 0)


def level() -> str:
    rows = LEVEL.split()
    places = [(x, y) for y, row in enumerate(rows) for x in range(len(row))]
    things = {"o": f'type="coin" gid="{COIN}"', "@": f'name="Hero" gid="{HERO}"'}
    objects = "".join(
        f'  <object id="{i}" {things[rows[y][x]]} x="{16 * x + 8}" y="{16 * y + 16}"/>\n'
        for i, (x, y) in enumerate(places, 1)
        if rows[y][x] in things
    )
    cells = ",\n".join(
        ",".join(str(cell(rows, x, y)) for x in range(len(row))) for y, row in enumerate(rows)
    )
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" {size} tilewidth="16" tileheight="16"
     backgroundcolor="#cdeefa">
 <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" objectalignment="bottom">
  <image source="tiles.png" width="128" height="16"/>
  <tile id="2"><objectgroup>
   <object x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object>
  </objectgroup></tile>
  <tile id="3">
   <properties><property name="one_way" type="bool" value="true"/></properties>
   <objectgroup><object x="0" y="0" width="16" height="5"/></objectgroup>
  </tile>
  <tile id="4" type="crate"/>
  <tile id="5">
   <animation><frame tileid="5" duration="400"/><frame tileid="6" duration="150"/></animation>
  </tile>
 </tileset>
 <imagelayer id="1" name="Hills" parallaxx="0.4" repeatx="1"><image source="sky.png"/></imagelayer>
 <layer id="2" name="Ground" {size}>
  <properties><property name="solid" type="bool" value="true"/></properties>
  <data encoding="csv">
{cells}
</data>
 </layer>
 <objectgroup id="3" name="Things">
{objects} </objectgroup>
</map>
"""


def main() -> None:
    for name, width, height, paint in (("tiles", 128, 16, tile), ("sky", 240, 192, hills)):
        bitmap = Bitmap(width, height)
        bitmap.paint(paint)
        bitmap.save(HERE / f"{name}.png")
    (HERE / "level.tmx").write_text(level())


if __name__ == "__main__":
    main()
