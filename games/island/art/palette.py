"""The island's colours: limewash, terracotta and bright shutters among deep greens."""

from art.color import rgb

LIME, CREAM, STONE = rgb("#fbf5e6"), rgb("#f3dfb0"), rgb("#b3aa98")
OCHRE, PINK, SKY, MINT = rgb("#f2bf5a"), rgb("#f0a090"), rgb("#8ccbe0"), rgb("#a5dcb8")
TILE, BRICK, SLATE = rgb("#cf5f38"), rgb("#b5583f"), rgb("#5d7488")
TIN, RUST, IRON = rgb("#aab6b8"), rgb("#b06a40"), rgb("#3c4148")
WOOD, PLANK, BARK, THATCH = rgb("#8a5c38"), rgb("#c79a62"), rgb("#6f5038"), rgb("#d6b468")
TEAL, RED, NAVY, GOLD = rgb("#1f9a96"), rgb("#d8382f"), rgb("#2f4f86"), rgb("#ffcb3d")
GLASS, COPPER, WATER = rgb("#2b4558"), rgb("#d9834a"), rgb("#4fd2e0")
PAVING, SOIL, LAWN = rgb("#dccca6"), rgb("#86603c"), rgb("#74ac44")
LEAF, DARK_LEAF, PALE_LEAF = rgb("#58a83a"), rgb("#23662f"), rgb("#a4cc4c")
