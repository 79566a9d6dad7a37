"""Draws the art of `reel new --template gba`, which examples/retro has too."""

import math
from pathlib import Path

from art.beads import Bead, bead, limb, paired, ramp, sheet
from art.bitmap import CLEAR, Bitmap, pixel
from art.letters import font_sheet

ROOT = Path(__file__).resolve().parents[2]
SHELL = ramp("#b84820", "#f07830", "#ffb878")
METAL = ramp("#686080", "#a8a0b8", "#f0f0f8")
GLASS = ramp("#183050", "#285080")
GEM = ramp("#c02878", "#f858a8", "#ffd0e8")


def robot(stride: float) -> list[Bead]:
    face = [bead((1.7, 13.6, 5), 0.9, ramp("#88f8ff")), bead((5.4, 13.5, 0), (1, 2, 2), METAL)]
    beads = [bead((0, 7, 0), (3.6, 3.4, 3), METAL), bead((0, 13.5, 0), (5.4, 4.4, 4.8), SHELL)]
    beads += [bead((0, 13.5, 2.4), (3.9, 2.4, 3), GLASS), *paired(face)]
    beads += [*limb((0, 17, 0), (0, 20, 0), (0.6, 0.6), METAL), bead((0, 21, 0), 1.4, GEM)]
    for side in (-1, 1):
        beads.append(bead((side * 2.2, 1.4, side * stride * 3), (1.7, 1.5, 2.3), SHELL))
        beads.append(bead((side * 5, 6.5, -side * stride * 2.5), 1.6, SHELL))
    return beads


def main() -> None:
    shadow = Bitmap(16, 8)
    shadow.paint(lambda x, y: pixel("#182038") if math.hypot(x - 8, 2 * y - 8) < 7 else CLEAR)
    gem = [bead((0, 6, 0), (3, 4.6, 3), GEM)]
    sheets = {
        "hero": sheet([robot(stride) for stride in (0, 1, -1)], (24, 32), (12, 27), 8),
        "gem": sheet([gem], (16, 16), (8, 14)),
        "shadow": shadow,
        "font": font_sheet(),
    }
    for folder in ("tools/templates/gba", "examples/retro"):
        for name, bitmap in sheets.items():
            bitmap.save(ROOT / folder / f"{name}.png")


if __name__ == "__main__":
    main()
