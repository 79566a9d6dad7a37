"""Writes the model: PYTHONPATH=tools python3 examples/third_person/art/make_climber.py"""

from pathlib import Path

from art.color import rgb
from art.humanoid import CLIPS, humanoid
from art.humanoid.body import Outfit

OUTFIT = Outfit(shirt=rgb("#e2483d"))
NAMES = ("Idle", "Walk", "Run", "Jump", "Hang", "Climb")

if __name__ == "__main__":
    climber = humanoid(OUTFIT, clips=[CLIPS[name] for name in NAMES])
    climber.save(Path(__file__).parent.parent / "climber.glb")
