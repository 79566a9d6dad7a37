"""Pixels for sprite sheets, written as PNG files."""

import struct
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path

Pixel = tuple[int, int, int, int]
CLEAR: Pixel = (0, 0, 0, 0)


def pixel(text: str) -> Pixel:
    """The opaque pixel of "#rrggbb"."""
    red, green, blue = bytes.fromhex(text.removeprefix("#"))
    return red, green, blue, 255


def average(samples: list[Pixel]) -> Pixel:
    """Weighs each colour by its alpha, so that clear samples do not darken an edge."""
    alpha = sum(sample[3] for sample in samples)
    if alpha == 0:
        return CLEAR
    red, green, blue = (round(sum(s[i] * s[3] for s in samples) / alpha) for i in range(3))
    return red, green, blue, round(alpha / len(samples))


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


class Bitmap:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.rows = [[CLEAR] * width for _ in range(height)]

    def stamp(self, left: int, top: int, art: str, palette: Mapping[str, Pixel]) -> None:
        """Draws rows of letters, one a pixel. A dot leaves its pixel alone."""
        for y, row in enumerate(art.split(), top):
            for x, letter in enumerate(row, left):
                if letter != ".":
                    self.rows[y][x] = palette[letter]

    def paint(self, color_at: Callable[[float, float], Pixel], samples: int = 1) -> None:
        """Sets each pixel to the average of `samples` x `samples` points within it."""
        offsets = [(step + 0.5) / samples for step in range(samples)]
        for y, row in enumerate(self.rows):
            for x in range(self.width):
                row[x] = average([color_at(x + u, y + v) for u in offsets for v in offsets])

    def save(self, path: Path) -> None:
        header = struct.pack(">IIBBBBB", self.width, self.height, 8, 6, 0, 0, 0)
        data = b"".join(b"\0" + b"".join(map(bytes, row)) for row in self.rows)
        chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(data, 9))
        path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunks + chunk(b"IEND", b""))
