"""Writes the models: PYTHONPATH=tools python3 examples/island/make_trees.py"""

from pathlib import Path

from art.color import rgb
from art.glb import Material, Model, Part
from art.maths import UP, Vec
from art.mesh import join
from art.shapes import blob, polygon, rod


def palm() -> Model:
    top = Vec(0.7, 5, 0)
    frond = polygon(Vec(), Vec(-0.55, 0.5, 1.3), Vec(0.55, 0.5, 1.3)) + polygon(
        Vec(-0.55, 0.5, 1.3), Vec(0, -0.5, 2.8), Vec(0.55, 0.5, 1.3)
    )
    fronds = join(frond.turned(yaw=60 * index) for index in range(6)).painted(rgb("#4c9a3a"))
    trunk = rod(UP * -0.5, top, 0.28, 0.16, sides=3).painted(rgb("#8a6c48"))
    return Model([Part("Palm", fronds.moved(*top) + trunk, Material(double_sided=True))])


def tree() -> Model:
    crown = blob(Vec(2.3, 2, 2.3), UP * 2.2, seed=5, detail=0)
    return Model([Part("Tree", crown.faded(0.5, rgb("#1f5230"), 4, rgb("#55983c")))])


if __name__ == "__main__":
    palm().save(Path(__file__).with_name("palm.glb"))
    tree().save(Path(__file__).with_name("tree.glb"))
