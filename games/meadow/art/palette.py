"""The meadow's colours."""

from art.color import rgb

LEAF, LEAF_SHADE = rgb("#8fbf45"), rgb("#3f7d3a")
GOLD, GOLD_SHADE = rgb("#f2b640"), rgb("#c9692c")
PINE, PINE_SHADE = rgb("#4c9155"), rgb("#255a45")
GRASS, GRASS_SHADE = rgb("#a9cc55"), rgb("#5f9a3c")
BARK, WOOD, STRAW = rgb("#6e4b34"), rgb("#b98c5a"), rgb("#e9c46a")
STONE, SLATE, SOOT = rgb("#a5a39c"), rgb("#566070"), rgb("#3a3234")
CREAM, RED, BLUE = rgb("#f7efdc"), rgb("#c8473a"), rgb("#4f8fd0")
PINK, VIOLET, YELLOW = rgb("#e89a94"), rgb("#9a78d8"), rgb("#ffd23f")
