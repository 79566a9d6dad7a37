"""Writes the models: PYTHONPATH=tools python3 examples/terrain/make_plants.py

Thousands of each are drawn, so they have few triangles and no hidden faces.
"""

from pathlib import Path

from art.color import rgb
from art.glb import Model, Part
from art.maths import UP, Vec
from art.mesh import Mesh, join
from art.shapes import blob, cone

BARK = rgb("#5a4030")


def spike(radius: float, height: float, sides: int) -> Mesh:
    """A cone without its base."""
    return Mesh(cone(radius, height, sides).faces[1:])


def pine() -> Mesh:
    tiers = [
        spike(radius, radius * 2.1, 5)
        .faded(0, rgb("#1c4430"), radius * 1.7, rgb("#3f7a46"))
        .turned(yaw=36 * index)
        .moved(y=0.9 + 1.7 * index)
        for index, radius in enumerate((2, 1.6, 1.15))
    ]
    return join(tiers) + spike(0.4, 4, 3).moved(y=-1).painted(BARK)


def birch() -> Mesh:
    crown = blob(Vec(1.9, 2.2, 1.9), UP * 3.7, seed=2, detail=0)
    trunk = spike(0.3, 5, 3).moved(y=-1).painted(rgb("#d8d2c0"))
    return crown.faded(1.8, rgb("#54802e"), 5.5, rgb("#b4c24a")) + trunk


def rock() -> Mesh:
    boulder = blob(Vec(1.1, 0.8, 0.9), UP * 0.15, seed=3, detail=0)
    return boulder.faded(-0.2, rgb("#625d58"), 0.9, rgb("#a39b90"))


if __name__ == "__main__":
    for make in (pine, birch, rock):
        Model([Part(make.__name__, make())]).save(Path(__file__).with_name(f"{make.__name__}.glb"))
