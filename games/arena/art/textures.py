"""The tiles of walls and floors. A wall's is 4 m wide and 8 m high, from the ground up."""

import math
import random

from art.bitmap import Bitmap, Pixel, pixel
from art.maths import Vec, ramp

PIXELS_A_METRE = 80
BEVEL = 2


class Sheet:
    """Colours and heights, drawn in metres from the bottom left. It wraps round."""

    def __init__(self, width: float, height: float, color: str) -> None:
        self.width, self.height = round(width * PIXELS_A_METRE), round(height * PIXELS_A_METRE)
        self.colors = [[pixel(color)] * self.width for _ in range(self.height)]
        self.depths = [[0.0] * self.width for _ in range(self.height)]
        self.dice = random.Random(1)

    def plate(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        color: str,
        lift: float = 0,
        vary: float = 0,
    ) -> None:
        """A rectangle, raised by `lift` pixels, and lighter or darker by chance."""
        left, bottom, right, top = (
            round(v * PIXELS_A_METRE) for v in (x, y, x + width, y + height)
        )
        paint = shaded(pixel(color), 1 + self.dice.uniform(-vary, vary))
        for row in range(bottom, top):
            for column in range(left, right):
                edge = min(row - bottom, top - 1 - row, column - left, right - 1 - column)
                self.colors[row % self.height][column % self.width] = paint
                self.depths[row % self.height][column % self.width] += lift * min(
                    (edge + 1) / BEVEL, 1
                )

    def slabs(
        self,
        width: float,
        height: float,
        color: str,
        vary: float,
        gap: float = 0.03,
        stagger: float = 0,
    ) -> None:
        for row in range(round(self.height / PIXELS_A_METRE / height)):
            for column in range(round(self.width / PIXELS_A_METRE / width)):
                x = column * width + row % 2 * stagger
                self.plate(x, row * height, width - gap, height - gap, color, 1.5, vary)

    def chip(self, count: int) -> None:
        """Scatters small marks of wear."""
        for _ in range(count):
            x, y = self.dice.randrange(self.width), self.dice.randrange(self.height)
            light = self.dice.uniform(0.9, 1.06)
            for step in range(self.dice.randint(2, 7)):
                row, column = self.colors[(y + step // 3) % self.height], (x + step) % self.width
                row[column] = shaded(row[column], light)

    def darken(self, start: float, end: float, darkest: float) -> None:
        """Shades from the height `start` to `end`, as a corner is."""
        low, high = sorted(round(y * PIXELS_A_METRE) for y in (start, end))
        for row in range(low, high):
            light = darkest + (1 - darkest) * ramp(start, end, row / PIXELS_A_METRE)
            self.colors[row] = [shaded(color, light) for color in self.colors[row]]

    def color_map(self) -> Bitmap:
        bitmap = Bitmap(self.width, self.height)
        bitmap.rows = self.colors[::-1]
        return bitmap

    def normal_map(self) -> Bitmap:
        bitmap = Bitmap(self.width, self.height)
        for y, row in enumerate(self.depths):
            above, below = self.depths[(y + 1) % self.height], self.depths[y - 1]
            for x in range(self.width):
                normal = Vec(row[x - 1] - row[(x + 1) % self.width], below[x] - above[x], 2).unit()
                red, green, blue = (round(127.6 + 127 * value) for value in normal)
                bitmap.rows[-1 - y][x] = (red, green, blue, 255)
        return bitmap


def shaded(color: Pixel, light: float) -> Pixel:
    red, green, blue = (min(round(channel * light), 255) for channel in color[:3])
    return red, green, blue, 255


def concrete() -> Sheet:
    sheet = Sheet(4, 8, "#8d7f6e")
    sheet.slabs(2, 1, "#d8c8b0", 0.035, stagger=1)
    for column in range(2):
        sheet.plate(2 * column, 0, 1.97, 0.97, "#2f8288", 1, 0.04)
    sheet.plate(0, 1, 4, 0.1, "#f08a34")
    for row in range(1, 8):
        for column in range(4):
            sheet.plate(column + 0.47, row + 0.47, 0.05, 0.05, "#94866f", -1)
    sheet.chip(1500)
    sheet.darken(0, 0.7, 0.6)
    return sheet


def panels() -> Sheet:
    sheet = Sheet(4, 8, "#22282f")
    for floor in (0, 4):
        for x in (0, 2):
            sheet.plate(x, floor + 0.3, 1.96, 0.85, "#4d6a76", 2, 0.05)
            sheet.plate(x, floor + 1.32, 1.96, 1.7, "#aab4b8", 2, 0.05)
            sheet.plate(x, floor + 3.06, 1.96, 0.9, "#6f7d88", 2, 0.05)
            for bolt_x, bolt_y in ((0.1, 1.42), (1.81, 1.42), (0.1, 2.87), (1.81, 2.87)):
                sheet.plate(x + bolt_x, floor + bolt_y, 0.05, 0.05, "#5d6870", 1)
        sheet.plate(0, floor + 1.18, 4, 0.1, "#e8822e")
        for slat in range(5):
            sheet.plate(0.5, floor + 0.5 + 0.1 * slat, 1, 0.05, "#1a2026", -2)
        sheet.plate(2.6, floor + 1.9, 0.75, 0.6, "#8e9aa1", 1.5)
        sheet.plate(2.68, floor + 2.3, 0.25, 0.1, "#f0c040")
    sheet.chip(900)
    sheet.darken(0, 0.9, 0.55)
    sheet.darken(4, 3.1, 0.55)
    sheet.darken(8, 7, 0.55)
    return sheet


def paving() -> Sheet:
    sheet = Sheet(6, 6, "#8c775e")
    sheet.slabs(1.5, 1.5, "#c4ad8c", 0.06, gap=0.04)
    sheet.chip(4000)
    return sheet


def deck() -> Sheet:
    sheet = Sheet(4, 4, "#1b2026")
    sheet.slabs(2, 2, "#66717b", 0.08, gap=0.04)
    for row in range(8):
        for column in range(8):
            size = (0.2, 0.05) if (row + column) % 2 else (0.05, 0.2)
            x, y = column / 2 + 0.23 - size[0] / 2, row / 2 + 0.23 - size[1] / 2
            sheet.plate(x, y, size[0], size[1], "#7d8891", 1)
    sheet.chip(900)
    return sheet


def tiles() -> Sheet:
    sheet = Sheet(2, 2, "#6fa5ac")
    sheet.slabs(0.4, 0.4, "#c8e8e6", 0.06)
    return sheet


def hurt() -> Bitmap:
    """Red round the edges of the screen."""
    bitmap = Bitmap(96, 54)
    bitmap.paint(
        lambda x, y: (
            210,
            20,
            10,
            round(200 * ramp(0.65, 1.45, math.hypot(x / 48 - 1, y / 27 - 1))),
        )
    )
    return bitmap


def bitmaps() -> dict[str, Bitmap]:
    made = {}
    for make in (concrete, panels, paving, deck, tiles):
        sheet = make()
        made[make.__name__] = sheet.color_map()
        made[make.__name__ + "_normal"] = sheet.normal_map()
    return made
