"""Writes the athlete: PYTHONPATH=tools python3 examples/animation/art/make_athlete.py"""

from pathlib import Path

from art.color import rgb
from art.humanoid import CLIPS, humanoid
from art.humanoid.body import Outfit

# The shirt is white, so that each entity can tint it.
OUTFIT = Outfit(shirt=rgb("#ffffff"))
NAMES = ("Idle", "Walk", "Run", "Cheer", "KnockDown", "GetUp")

if __name__ == "__main__":
    athlete = humanoid(OUTFIT, clips=[CLIPS[name] for name in NAMES])
    athlete.save(Path(__file__).parent.parent / "athlete.glb")
