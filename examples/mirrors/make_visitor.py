"""Writes the visitor: PYTHONPATH=tools python3 examples/mirrors/make_visitor.py"""

from pathlib import Path

from art.color import rgb
from art.humanoid import CLIPS, humanoid
from art.humanoid.body import Outfit

NAMES = ["Walk", "Cheer"]

if __name__ == "__main__":
    visitor = humanoid(Outfit(shirt=rgb("#d9482f")), clips=[CLIPS[name] for name in NAMES])
    visitor.save(Path(__file__).with_name("visitor.glb"))
