"""Writes the ranger: PYTHONPATH=tools python3 examples/mixer/art/make_ranger.py"""

from pathlib import Path

from art.color import rgb
from art.glb import Part
from art.humanoid import CLIPS, humanoid
from art.humanoid.body import Outfit
from art.humanoid.skeleton import SKELETON
from art.shapes import box

OUTFIT = Outfit(shirt=rgb("#d9603b"), trousers=rgb("#39465e"))
LEFT_OUT = ("Cheer", "Jump", "Land", "Hit", "KnockDown", "GetUp", "GetUpFront")


def blaster() -> Part:
    """It points down the arm, which at rest is along -Y."""
    stock = box(0.05, 0.56, 0.085, 0.012).moved(0, -0.12, 0.075).painted(rgb("#323a4a"))
    barrel = box(0.032, 0.2, 0.032, 0.008).moved(0, -0.48, 0.085).painted(rgb("#f2c14e"))
    grip = box(0.036, 0.05, 0.12, 0.008).painted(rgb("#20252f"))
    held = (stock + barrel + grip).moved(*SKELETON["RightGrip"].place)
    return Part("Blaster", held.bound(RightGrip=1))


if __name__ == "__main__":
    clips = [clip for name, clip in CLIPS.items() if name not in LEFT_OUT]
    humanoid(OUTFIT, [blaster()], clips).save(Path(__file__).parent.parent / "ranger.glb")
