"""Paints the three layers of each level from its map.

Textures repeat with the screen's grid and not with the ground, so that few characters differ.
"""

import math
import re
from dataclasses import dataclass
from pathlib import Path
from random import Random

import figures
from art.beads import Ramp, paste, ramp, sheet
from art.bitmap import CLEAR, Bitmap, Pixel
from palette import LEAF, SNOW
from skies import cloud

FOLDER = Path(__file__).resolve().parents[1] / "levels"
SKIRT = 32
NORTH, EAST, SOUTH, WEST = range(4)
WATER = ramp("#2858b8", "#3070d0", "#3888e0", "#48a0e8", "#60b8f0", "#98e0f8", "#e8ffff")
ICE = ramp("#4880c8", "#5898d8", "#70b0e8", "#88c8f0", "#a0d8f8", "#c0f0ff", "#ffffff")
FLOWER = "..a..... .aba.... ..a..... ..c...a. .....aba ......a. ......c."
TUFT = "........ ........ .d...d.. .c.d.c.. ..cc.c.. ..ccc... ........"
ROCKS = """4444444401444444 3333333401333333 3333333301333332 3322333201333332 2222222201222222
           1111111100111111 0000000000000000 4440144444444444 3330143333333333 3320133333323333
           3320133333333333 3320133223333333 2220122222222222 1110011111111111 0000000000000000
           4444444401444444""".split()


@dataclass(frozen=True)
class Style:
    ground: Ramp
    path: Ramp
    rock: Ramp
    petals: Ramp
    is_wintry: bool


STYLES = {
    "grove": Style(
        ramp("#206848", "#308048", "#409848", "#58b048", "#68c050", "#90d860", "#c0f080"),
        ramp("#885838", "#a87048", "#c08858", "#d8a868", "#e0b878", "#f0d090", "#f8e8b0"),
        ramp("#402838", "#583840", "#704840", "#906048", "#b07850", "#c89060", "#e0b078"),
        ramp("#ffffff", "#ff90a8", "#ffd030"),
        False,
    ),
    "frost": Style(
        ramp("#7080c0", "#8898d0", "#a8b8e8", "#d0d8f8", "#e0e8f8", "#f0f8ff", "#ffffff"),
        ramp("#585078", "#686088", "#807898", "#9890b0", "#a8a0b8", "#c0b8d0", "#e0d8e8"),
        ramp("#201840", "#302858", "#403868", "#504880", "#686098", "#8078b0", "#a098c8"),
        ramp("#ffffff", "#98d8f8", "#ffffff"),
        True,
    ),
}


@dataclass(frozen=True)
class Tile:
    # In pixels.
    corners: list[int]
    surface: str

    def height(self, right: float, down: float) -> float:
        """At a place from the north corner, as the screen would show it at height 0."""
        x, z = (down + right / 2) / 16, (down - right / 2) / 16
        north, east, south, west = self.corners
        if abs(east - west) < abs(north - south):
            if x + z < 1:
                return north + (east - north) * x + (west - north) * z
            return south + (west - south) * (1 - x) + (east - south) * (1 - z)
        if x >= z:
            return north + (east - north) * x + (south - east) * z
        return north + (south - west) * x + (west - north) * z


class Level:
    def __init__(self, name: str) -> None:
        text = (FOLDER / f"{name}.map").read_text(encoding="utf-8")
        rows = [row.split() for row in re.findall(r'(?m)^row "(.*)"', text)]
        self.style = STYLES[name]
        self.headroom = int(re.findall(r"(?m)^headroom (\d+)", text)[0])
        self.depth, span = len(rows), len(rows) + len(rows[0])
        size = 16 * span, 8 * span + self.headroom + SKIRT
        self.back, self.middle, self.front = Bitmap(*size), Bitmap(*size), Bitmap(*size)
        self.tiles: dict[tuple[int, int], Tile] = {}
        for z, row in enumerate(rows):
            for x, word in enumerate(row):
                for height, raises, surface in re.findall(r"^(\d+)\^?(\d{4})?(\w?)$", word):
                    corners = [4 * (int(height) + int(more)) for more in raises or "0000"]
                    self.tiles[x, z] = Tile(corners, surface)

    def north_of(self, x: int, z: int) -> tuple[int, int]:
        return 16 * (self.depth + x - z), self.headroom + 8 * (x + z)

    def step_up(self, x: int, z: int, side: int) -> int:
        """How much higher the tile behind is, on the left (-1) or on the right (1)."""
        behind = self.tiles.get((x, z - 1) if side > 0 else (x - 1, z))
        return (
            behind.corners[SOUTH] - self.tiles[x, z].corners[EAST if side > 0 else WEST]
            if behind
            else -99
        )

    def has_drop(self, x: int, z: int, side: int) -> bool:
        ahead, own = self.tiles.get((x + 1, z) if side > 0 else (x, z + 1)), self.tiles[x, z]
        near, far = (EAST, WEST) if side > 0 else (WEST, EAST)
        if not ahead:
            return True
        return own.corners[near] > ahead.corners[NORTH] or own.corners[SOUTH] > ahead.corners[far]

    def tones_of(self, tile: Tile) -> Ramp:
        return {"p": self.style.path, "w": WATER, "i": ICE}.get(tile.surface, self.style.ground)

    def top_tone(self, x: int, z: int, right: float, down: float) -> int:
        tile = self.tiles[x, z]
        side = 1 if right > 0 else -1
        here = tile.height(right, down)
        along_x = (tile.height(right + 0.02, down + 0.01) - here) * 200
        along_z = (tile.height(right - 0.02, down + 0.01) - here) * 200
        light = round(along_x) * 2 - round(along_z)
        is_flat = abs(along_x) + abs(along_z) < 0.1
        tone = 3 + (x + z) % 2 if is_flat else 5 if light > 0 else 2 if light > -3 else 1
        from_back, from_front = down - abs(right) / 2, 16 - abs(right) / 2 - down
        step = self.step_up(x, z, side)
        if tile.surface == "w":
            return 6 if step > 0 and from_back < 1.5 else 3
        if step > 0 and from_back < (6 if side < 0 else 2.5):
            return tone - 2
        if step < 0 and from_back < 1:
            return 0
        if (step < 0 and from_back < 2) or (self.has_drop(x, z, side) and from_front < 1.2):
            return 6
        return tone

    def paint_top(self, x: int, z: int, column: int, start: float, end: float) -> None:
        tile, (left, top) = self.tiles[x, z], self.north_of(x, z)
        right, at_x = column + 0.5, left + column
        first, last = (top + down - tile.height(right, down) for down in (start, end))
        for y in range(math.ceil(first - 0.5), math.ceil(last - 0.5)):
            down = start + (end - start) * (y + 0.5 - first) / (last - first)
            tone = self.top_tone(x, z, right, min(down, end - 0.02))
            tone += texture(tile.surface, at_x, y) if 0 < tone < 6 else 0
            self.back.rows[y][at_x] = self.tones_of(tile)[max(0, min(tone, 6))]

    def paint_wall(self, x: int, z: int, column: int) -> None:
        tile, (left, top) = self.tiles[x, z], self.north_of(x, z)
        right, at_x = column + 0.5, left + column
        edge = 16 - abs(right) / 2
        first = math.ceil(top + edge - tile.height(right, edge) - 0.5)
        floor = math.ceil(top + edge - 0.5)
        lip = (3, 4, 5, 5, 4, 3, 2, 2)[at_x % 8] if tile.surface in ("", "t", "r") else 2
        foot = floor + 26 - (0, 1, 3, 6, 9, 11, 8, 5, 3, 2, 4, 7, 10, 7, 3, 1)[at_x % 16]
        for y in range(first, foot):
            if tile.surface == "w":
                color = WATER[2 + (right < 0) + 2 * ((y + 5 * (at_x % 4)) % 8 < 2)]
            elif y - first < lip:
                color = self.tones_of(tile)[2 if right < 0 else 1]
            else:
                tone = int(ROCKS[(y - floor) % 16][at_x % 16]) + (1 if right < 0 else -1)
                tone -= 2 * (y - first < lip + 2) + (y - floor > 6) + (y - floor > 14)
                color = self.style.rock[max(tone, 0)]
            self.back.rows[y][at_x] = color

    def paint_ground(self) -> None:
        for x, z in sorted(self.tiles, key=sum):
            for column in range(-16, 16):
                back = abs(column + 0.5) / 2
                self.paint_top(x, z, column, back, 8)
                self.paint_top(x, z, column, 8, 16 - back)
                if self.has_drop(x, z, 1 if column >= 0 else -1):
                    self.paint_wall(x, z, column)

    def scatter(self) -> None:
        """Flowers and tufts, in characters that show nothing but level ground."""
        random, ground = Random(5), self.style.ground
        for top in range(0, self.back.height, 8):
            for left in range(0, self.back.width, 8):
                colors = {
                    dot for row in self.back.rows[top : top + 8] for dot in row[left : left + 8]
                }
                if colors <= set(ground[2:6]) and random.random() < 0.075:
                    petal = random.choice(self.style.petals[:2])
                    inks = {"a": petal, "b": self.style.petals[2], "c": ground[2], "d": ground[5]}
                    self.back.stamp(left, top, random.choice((FLOWER, TUFT, TUFT)), inks)

    def shade(self, middle_x: int, middle_y: int, radius: int) -> None:
        darker: dict[Pixel, Pixel] = {}
        for tones in (self.style.ground, self.style.path):
            darker |= dict(zip(tones[2:], tones))
        for y in range(middle_y - radius // 2, middle_y + radius // 2):
            for x in range(max(middle_x - radius, 0), min(middle_x + radius, self.back.width)):
                if math.hypot(x + 0.5 - middle_x, 2 * (y + 0.5 - middle_y)) < radius:
                    self.back.rows[y][x] = darker.get(self.back.rows[y][x], self.back.rows[y][x])

    def plant(self) -> None:
        """Trunks and rocks go on the middle layer, and the crowns of trees on the front one."""
        is_wintry, size, origin = self.style.is_wintry, (64, 88), (32, 76)
        props = {
            "t": sheet([figures.pine() if is_wintry else figures.trunk(34)], size, origin),
            "r": sheet([figures.boulder(SNOW if is_wintry else LEAF[1:])], size, origin),
        }
        crown = sheet([[] if is_wintry else figures.crown(48, 19)], size, origin)
        for (x, z), tile in sorted(self.tiles.items(), key=lambda item: sum(item[0])):
            if tile.surface in props:
                left, top = self.north_of(x, z)
                top += 8 - 4 * round(tile.height(0, 8) / 4)
                self.shade(left + 4, top + 2, 20 if tile.surface == "t" else 12)
                paste(self.middle, props[tile.surface], left - origin[0], top - origin[1])
                if tile.surface == "t":
                    paste(self.front, crown, left - origin[0], top - origin[1])

    def add_clouds(self) -> None:
        """Beside the island, where they hide no ground."""
        random, puff = Random(8), cloud(80, 32, SNOW)
        for _ in range(260):
            left = random.randrange(0, self.back.width - 80, 8)
            top = random.randrange(0, self.back.height - 32, 8)
            rows = range(max(top - 16, 0), min(top + 48, self.back.height), 4)
            spots = [(x, y) for y in rows for x in range(max(left - 24, 0), left + 80, 4)]
            layers = (self.back, self.middle, self.front)
            if all(layer.rows[y][x] == CLEAR for layer in layers for x, y in spots):
                paste(self.front, puff, left, top)


def texture(surface: str, x: int, y: int) -> int:
    """How much lighter a pixel of the ground is."""
    if surface == "w":
        return 2 * ((x + 8 * (y // 8) - (y % 8 == 3) * 4) % 16 < 4 and y % 8 in (2, 3))
    if surface == "i":
        return (x + y) % 16 in (0, 1, 4)
    if surface == "p":
        return {(1, 1): -1, (2, 1): -1, (1, 0): 1, (5, 5): -1}.get((x % 8, y % 8), 0)
    return {(1, 2): -1, (2, 3): -1, (3, 2): -1, (6, 6): 1}.get((x % 8, y % 8), 0)


def main() -> None:
    for name in STYLES:
        level = Level(name)
        level.paint_ground()
        level.scatter()
        level.plant()
        level.add_clouds()
        for layer in ("back", "middle", "front"):
            getattr(level, layer).save(FOLDER / f"{name}-{layer}.png")


if __name__ == "__main__":
    main()
