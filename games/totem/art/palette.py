"""Totem's materials, each as tones from dark to light."""

from art.beads import ramp

FUR = ramp("#b84820", "#f07830", "#ffa858")
CREAM = ramp("#d0a890", "#fff0d8", "#ffffff")
SOOT = ramp("#382038", "#503048", "#705068")
INK = ramp("#201028")
WHITE = ramp("#ffffff")
TEAL = ramp("#106878", "#20a8a8", "#68e0d0")
GOLD = ramp("#d88010", "#ffd030", "#fff8b0")
RED = ramp("#a01838", "#e83848", "#ff8878")
BLUE = ramp("#2838a0", "#3878e8", "#88c0ff")
GREEN = ramp("#187040", "#38b848", "#a0e868")
PLUM = ramp("#482878", "#7848b8", "#b888e8")
NIGHT = ramp("#181830", "#303060", "#5868a8")
WOOD = ramp("#583028", "#905838", "#c08850")
STONE = ramp("#585070", "#9088a0", "#c8c0c8")
LEAF = ramp("#186050", "#309048", "#78c850")
PINE = ramp("#184058", "#286870", "#489088")
SNOW = ramp("#a8b8e8", "#e8f0ff", "#ffffff")

# Of the drums, and the totem's heads.
SIGNS = (RED, BLUE, GOLD, GREEN)
