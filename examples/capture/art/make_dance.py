"""Writes a dance in centimetres, a clay figure with no skeleton, and a dancer with her own:
PYTHONPATH=tools python3 examples/capture/art/make_dance.py"""

import math
from pathlib import Path

from art import shapes
from art.color import rgb
from art.humanoid import CLIPS, humanoid
from art.humanoid.body import Outfit
from art.maths import Vec
from art.mesh import Mesh, join

FOLDER = Path(__file__).parent.parent
FRAMES, RATE = 72, 30
THIGH = 42
# Each joint's parent and offset, in a T pose. "Left" joints have a mirror image.
JOINTS: dict[str, tuple[str, Vec]] = {
    "pelvis": ("", Vec(0, 96, 0)),
    "waist": ("pelvis", Vec(0, 14, 0)),
    "ribs": ("waist", Vec(0, 30, 0)),
    "skull": ("ribs", Vec(0, 14, 0)),
    "LeftShoulder": ("ribs", Vec(19, 2, 0)),
    "LeftElbow": ("LeftShoulder", Vec(29, 0, 0)),
    "LeftWrist": ("LeftElbow", Vec(26, 0, 0)),
    "LeftHip": ("pelvis", Vec(11, -5, 0)),
    "LeftKnee": ("LeftHip", Vec(0, -THIGH, 0)),
    "LeftAnkle": ("LeftKnee", Vec(0, -THIGH, 0)),
}
ENDS = {"skull": Vec(0, 24, 0), "Wrist": Vec(14, 0, 0), "Ankle": Vec(0, -5, 17)}
JOINTS |= {
    name.replace("Left", "Right"): (parent.replace("Left", "Right"), Vec(-at.x, at.y, at.z))
    for name, (parent, at) in JOINTS.items()
    if name.startswith("Left")
}


def part_of(name: str) -> tuple[str, int]:
    """The name without its side, and 1 for the left or -1 for the right."""
    return name.removeprefix("Left").removeprefix("Right"), -1 if "Right" in name else 1


def hierarchy(name: str, order: list[str]) -> list[str]:
    parent, at = JOINTS[name]
    order.append(name)
    channels = "3" if parent else "6 Xposition Yposition Zposition"
    body = [f"OFFSET {at.x} {at.y} {at.z}", f"CHANNELS {channels} Zrotation Xrotation Yrotation"]
    for child in JOINTS:
        body += hierarchy(child, order) if JOINTS[child][0] == name else []
    part, side = part_of(name)
    if end := ENDS.get(part):
        body += ["End Site", "{", f"  OFFSET {end.x * side} {end.y} {end.z}", "}"]
    return [f"{'JOINT' if parent else 'ROOT'} {name}", "{", *(f"  {line}" for line in body), "}"]


def channels_of(name: str, phase: float) -> list[float]:
    part, side = part_of(name)
    sway, dip = math.sin(phase), 18 - 10 * math.cos(2 * phase)
    reach, kick = side * sway, 45 * max(side * -sway, 0) ** 2
    height = 96 - 2 * THIGH * (1 - math.cos(math.radians(dip)))
    poses: dict[str, list[float]] = {
        "pelvis": [0, height, 0, 0, 0, 10 * sway],
        "waist": [9 * sway, 3, 0],
        "ribs": [5 * sway, 0, -14 * sway],
        "skull": [-16 * sway, -4, 18 * sway],
        "Shoulder": [side * (55 * reach - 5), 0, side * -15],
        "Elbow": [0, 0, side * (38 * reach - 48)],
        "Hip": [side * (4 + kick / 4), -dip - kick, 0],
        "Knee": [0, 2 * dip + 1.3 * kick, 0],
        "Ankle": [side * -4, -dip, 0],
    }
    return poses.get(part, [0, 0, 0])


def dance() -> str:
    order: list[str] = []
    lines = ["HIERARCHY", *hierarchy("pelvis", order), "MOTION", f"Frames: {FRAMES + 1}"]
    lines.append(f"Frame Time: {1 / RATE:.7f}")
    for frame in range(FRAMES + 1):
        numbers = [x for name in order for x in channels_of(name, math.tau * frame / FRAMES)]
        lines.append(" ".join(f"{round(number, 2) + 0:g}" for number in numbers))
    return "\n".join(lines) + "\n"


def sausage(start: Vec, end: Vec, radius: float) -> Mesh:
    """It has enough rings to bend."""
    length = (end - start).length()
    rings = [(radius * (1 - 0.025 * i), length * i / 10) for i in range(11)]
    profile = [(0.0, -radius), (radius * 0.7, -radius * 0.7), *rings]
    profile += [(radius * 0.5, length + radius * 0.55), (0, length + radius * 0.75)]
    roll = math.degrees(math.atan2(start.x - end.x, end.y - start.y))
    return shapes.lathe(profile).turned(roll=roll).moved(start.x, start.y, start.z)


def clay() -> str:
    parts = [sausage(Vec(0, 98, 0), Vec(0, 138, 0), 17), shapes.ball(15).moved(0, 168, 0)]
    for side in (1, -1):
        parts.append(sausage(Vec(side * 16, 141, 0), Vec(side * 82, 141, 0), 7))
        parts.append(sausage(Vec(side * 11, 90, 0), Vec(side * 11, 7, 0), 9))
    numbers: dict[str, int] = {}
    faces = []
    for face in join(parts).faces:
        corners = [f"v {v.position.x:.1f} {v.position.y:.1f} {v.position.z:.1f}" for v in face]
        faces.append("f " + " ".join(str(numbers.setdefault(c, len(numbers) + 1)) for c in corners))
    return "\n".join([*numbers, *faces]) + "\n"


if __name__ == "__main__":
    (FOLDER / "dance.bvh").write_text(dance())
    (FOLDER / "clay.obj").write_text(clay())
    humanoid(Outfit(shirt=rgb("#3f8fd8")), clips=[CLIPS["Idle"]]).save(FOLDER / "dancer.glb")
