"""Writes the hiker and her heads: PYTHONPATH=tools python3 examples/ik/art/make_hiker.py"""

from pathlib import Path

from art.color import rgb
from art.glb import Model, Part
from art.humanoid import CLIPS
from art.humanoid.body import Outfit, body
from art.humanoid.skeleton import SKELETON
from art.maths import Vec
from art.rig import Joint
from art.shapes import Ring, ball, box, loft, rod

OUTFIT = Outfit(shirt=rgb("#f2b134"), hair=rgb("#a8432a"), trousers=rgb("#35566b"))
HEAD_PARTS = ("Face", "Hair")
NECK = {name: SKELETON[name] for name in ("Hips", "Spine", "Chest", "Neck", "Head")}


def with_chain(name: str, places: list[Vec]) -> dict[str, Joint]:
    """The joints down to the head, and a chain that hangs from it."""
    parents = ["Head", *(f"{name}{number}" for number in range(1, len(places)))]
    links = enumerate(zip(parents, places), 1)
    return NECK | {f"{name}{number}": Joint(*link) for number, link in links}


def braided() -> Model:
    places = [Vec(0, 1.73, -0.16), Vec(0, 1.6, -0.2), Vec(0, 1.47, -0.21)]
    rings = [
        Ring(Vec(0, 1.32, -0.21), 0.008, 0.008, {"Spring3": 1}),
        Ring(places[2], 0.04, 0.04, {"Spring2": 1, "Spring3": 1}),
        Ring(places[1], 0.052, 0.052, {"Spring1": 1, "Spring2": 1}),
        Ring(places[0], 0.04, 0.04, {"Spring1": 1}),
        Ring(Vec(0, 1.76, -0.11), 0.025, 0.025, {"Head": 1}),
    ]
    parts = [part for part in body(OUTFIT) if part.name in HEAD_PARTS]
    braid = Part("Braid", loft(rings).painted(OUTFIT.hair))
    return Model([*parts, braid], with_chain("Spring", places))


def robot() -> Model:
    places = [Vec(0, 1.78, 0), Vec(0, 1.88, 0)]
    case = box(0.26, 0.24, 0.24, 0.035).moved(0, 1.66, 0.01).painted(rgb("#c9d3dc"))
    visor = box(0.21, 0.09, 0.03, 0.012).moved(0, 1.675, 0.125).painted(rgb("#1d2633"))
    eyes = box(0.04, 0.04, 0.02, 0.008).moved(0.05, 1.675, 0.137).paired().painted(rgb("#5fe3e0"))
    lower = rod(places[0], places[1], 0.008).bound(Spring1=1)
    upper = rod(places[1], Vec(0, 1.98, 0), 0.008).bound(Spring2=1)
    bulb = ball(0.03).moved(0, 1.99, 0).painted(rgb("#f2603d")).bound(Spring2=1)
    mesh = (case + visor + eyes).bound(Head=1) + (lower + upper).painted(rgb("#55606e")) + bulb
    return Model([Part("Robot", mesh)], with_chain("Spring", places))


if __name__ == "__main__":
    folder = Path(__file__).parent.parent
    headless = [part for part in body(OUTFIT) if part.name not in HEAD_PARTS]
    clips = [CLIPS[name] for name in ("Idle", "Walk", "Run")]
    Model(headless, SKELETON, clips).save(folder / "hiker.glb")
    braided().save(folder / "braided.glb")
    robot().save(folder / "robot.glb")
