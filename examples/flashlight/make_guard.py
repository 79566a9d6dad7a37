"""Writes the guard: PYTHONPATH=tools python3 examples/flashlight/make_guard.py"""

from pathlib import Path

from art.color import rgb
from art.humanoid import CLIPS, humanoid
from art.humanoid.body import Outfit

NAMES = ["Aim"]

if __name__ == "__main__":
    guard = humanoid(Outfit(shirt=rgb("#3d6fb4")), clips=[CLIPS[name] for name in NAMES])
    guard.save(Path(__file__).with_name("guard.glb"))
