"""Writes the model: PYTHONPATH=tools python3 examples/ragdoll/art/make_stuntman.py"""

from pathlib import Path

from art.color import rgb
from art.humanoid import CLIPS, humanoid
from art.humanoid.body import Outfit

# The shirt is white, so that each entity can tint it.
OUTFIT = Outfit(shirt=rgb("#ffffff"))
NAMES = ("Idle", "Run", "Aim", "GetUp", "GetUpFront")

if __name__ == "__main__":
    stuntman = humanoid(OUTFIT, clips=[CLIPS[name] for name in NAMES])
    stuntman.save(Path(__file__).parent.parent / "stuntman.glb")
