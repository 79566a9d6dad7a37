"""Draws the sprite sheets, the overlay's pictures and the font."""

import math
from pathlib import Path

import figures
from art.beads import OUTLINE, Ramp, bead, sheet
from art.bitmap import CLEAR, Bitmap, Pixel, pixel
from art.letters import font_sheet
from palette import GOLD, LEAF, NIGHT, RED, SIGNS, SOOT, WHITE, WOOD

FOLDER = Path(__file__).resolve().parents[1] / "sprites"
HEART = "_XX_XX__ XlmXmmX_ XlmmmmX_ XmmmmdX_ _XmmdX__ __XdX___ ___X____"
SEED = "___XXgX_ __XwgX__ _XwwwwX_ _XlmmdX_ _XlmmdX_ _XmmddX_ __XmdX__ ___XX___"


def icon(art: str, tones: Ramp) -> Bitmap:
    picture = Bitmap(8, 8)
    colors = dict(zip("dml", tones), X=OUTLINE, w=WOOD[1], g=LEAF[2])
    picture.stamp(0, 0, art.replace("_", "."), colors)
    return picture


def shadow() -> Bitmap:
    disc = Bitmap(16, 8)
    dark = pixel("#182038")
    disc.paint(lambda x, y: dark if math.hypot((x - 8) / 7.5, (y - 4) / 3.6) < 1 else CLEAR)
    return disc


def plate() -> Bitmap:
    """The right half of the panel behind a banner."""
    half = Bitmap(120, 32)

    def color_at(x: float, y: float) -> Pixel:
        edge = 6 - math.hypot(max(x - 113, 0), max(abs(y - 16) - 10, 0))
        return CLEAR if edge < 0 else OUTLINE if edge < 1 else WOOD[2] if edge < 2 else NIGHT[1]

    half.paint(color_at)
    return half


def main() -> None:
    run = [figures.fox(i / 6, 1, abs(math.cos(i / 6 * math.tau))) for i in range(6)]
    fox = [figures.fox(), figures.fox(bob=-0.7), *run, figures.fox(0.2, 0.8, arms=1)]
    flaps = (40, 10, -25)
    states = [(sign, is_on) for is_on in (False, True) for sign in SIGNS]
    tree = figures.trunk(26) + figures.crown(36, 11.5)
    sparks = [[bead((0, 0, 0), (r, 4.4 - r, 1), WHITE)] for r in (1, 1.6, 2.2, 1.6)]
    sheets = {
        "fox": sheet(fox, (32, 32), (16, 27), 16),
        "owl": sheet([figures.owl(flap) for flap in (-70, *flaps)], (32, 32), (16, 27), 16),
        "beetle": sheet([figures.beetle(i / 4) for i in range(4)], (24, 24), (12, 16), 8),
        "magpie": sheet([figures.magpie(flap) for flap in flaps], (32, 32), (16, 28), 8),
        "bat": sheet([figures.bat(flap) for flap in flaps], (24, 16), (12, 14)),
        "drum": sheet([figures.drum(*state) for state in states], (24, 24), (12, 18)),
        "head": sheet([figures.head(*state) for state in states], (32, 24), (16, 19)),
        "seed": sheet([figures.seed(60 * i) for i in range(6)], (16, 16), (8, 14)),
        "sunstone": sheet([figures.sunstone(30 * i) for i in range(3)], (16, 16), (8, 8)),
        "burst": sheet([figures.burst(i / 3) for i in range(4)], (32, 32), (16, 16), 1, 0),
        "spark": sheet(sparks, (16, 16), (8, 8), 1, 0),
        "ledge": sheet([figures.ledge()], (32, 32), (16, 8), 16, 12),
        "boulder": sheet([figures.boulder()], (32, 24), (16, 18), 1, 12),
        "tree": sheet([tree], (32, 64), (16, 59), 1, 12),
        "shadow": shadow(),
        "plate": plate(),
        "heart": icon(HEART, RED),
        "heart-lost": icon(HEART, SOOT),
        "seed-count": icon(SEED, GOLD),
        "font": font_sheet(),
    }
    for name, bitmap in sheets.items():
        bitmap.save(FOLDER / f"{name}.png")


if __name__ == "__main__":
    main()
