"""Rally's colours and materials."""

from art.color import rgb
from art.glb import Material

WHITE, CREAM, INK = rgb("#ffffff"), rgb("#f4efe2"), rgb("#23242b")
TYRE, STEEL, CHROME, GLASS = rgb("#2a2a30"), rgb("#4a4d57"), rgb("#c9ced6"), rgb("#22344a")
RED, ORANGE, YELLOW, BLUE = rgb("#d9372b"), rgb("#f47b20"), rgb("#ffc93c"), rgb("#2f7fd6")
WOOD, DARK_WOOD, STRAW = rgb("#c29158"), rgb("#70492c"), rgb("#e3c262")
LEAF, DEEP_LEAF, NEEDLE = rgb("#86bd4a"), rgb("#3f7f3c"), rgb("#2f5f4a")
STONE, SANDSTONE, RUST, SNOW = rgb("#9a9690"), rgb("#e0a469"), rgb("#a9552f"), rgb("#f4f8fd")

PAINT = Material(roughness=0.35)
SHINY = Material(roughness=0.15)
MATT = Material(roughness=0.75)
HEADLAMP = Material(glow=rgb("#fff2c8"))
TAIL_LAMP = Material(glow=rgb("#c01810"))
