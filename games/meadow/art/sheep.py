"""The ewe and the ram, who share a skeleton and its clips."""

from art.color import rgb
from art.glb import Model, Part
from art.maths import FRONT, Vec, cos, euler, mix, sin, wave
from art.mesh import Mesh, join
from art.rig import Clip, Gait, Joint, Pose, with_right_side
from art.shapes import ball, blob, box, cylinder, rod

from palette import CREAM, PINK, SOOT, STRAW

SKELETON = with_right_side(
    {
        "Body": Joint(None, Vec(0, 0.6, 0)),
        "Neck": Joint("Body", Vec(0, 0.62, 0.26)),
        "Head": Joint("Neck", Vec(0, 0.84, 0.53)),
        "Tail": Joint("Body", Vec(0, 0.7, -0.48)),
        "LeftEar": Joint("Head", Vec(0.11, 0.9, 0.56)),
        "LeftForeleg": Joint("Body", Vec(0.16, 0.53, 0.27)),
        "LeftForeShin": Joint("LeftForeleg", Vec(0.16, 0.27, 0.27)),
        "LeftForeHoof": Joint("LeftForeShin", Vec(0.16, 0.02, 0.27)),
        "LeftHindleg": Joint("Body", Vec(0.16, 0.53, -0.27)),
        "LeftHindShin": Joint("LeftHindleg", Vec(0.16, 0.27, -0.27)),
        "LeftHindHoof": Joint("LeftHindShin", Vec(0.16, 0.02, -0.27)),
    }
)
HOOVES = ("LeftHindHoof", "LeftForeHoof", "RightHindHoof", "RightForeHoof")

# games/meadow/flock.lua plays each at its own speed divided by these.
WALK = Gait(speed=0.7, seconds=0.7, contact=0.62, lift=0.07)
GALLOP = Gait(speed=3.5, seconds=0.42, contact=0.24, lift=0.2)


def fleece(color: Vec) -> Mesh:
    puffs = [blob(Vec(0.33, 0.29, 0.5), Vec(0, 0.62, 0), seed=1)]
    for row, (z, reach) in enumerate(((-0.33, 0.17), (-0.11, 0.22), (0.11, 0.22), (0.31, 0.17))):
        for angle in (-105, -35, 35, 105) if row % 2 else (-75, 0, 75):
            at = Vec(reach * sin(angle), 0.63 + 0.85 * reach * cos(angle), z)
            puffs.append(blob(Vec(0.2, 0.19, 0.2), at, seed=len(puffs)))
    collar = blob(Vec(0.22, 0.23, 0.23), Vec(0, 0.75, 0.41), seed=2).bound(Neck=1)
    cap = blob(Vec(0.14, 0.1, 0.14), Vec(0, 0.98, 0.57), seed=3, detail=0).bound(Head=1)
    tail = blob(Vec(0.09, 0.12, 0.1), Vec(0, 0.65, -0.56), seed=4, detail=0).bound(Tail=1)
    return (join(puffs).bound(Body=1) + collar + cap + tail).painted(color).occluded(0.3, 0.7, 0.7)


def face(color: Vec) -> Mesh:
    def taper(point: Vec) -> Vec:
        return Vec(point.x * (1 - 1.1 * point.z), point.y * (1 - 0.9 * point.z), point.z)

    skull = box(0.21, 0.22, 0.32, 0.045).warped(taper).painted(color)
    nose = box(0.07, 0.035, 0.02, 0.008).moved(0, 0.02, 0.16).painted(PINK)
    eye = ball(0.04, 0).painted(CREAM) + ball(0.024, 0).moved(0.014, 0, 0.018).painted(SOOT * 0.2)
    head = skull + nose + eye.moved(0.082, 0.066, 0.04).paired()
    ear = box(0.17, 0.03, 0.085, 0.012).turned(pitch=40, roll=-22).moved(0.18, 0.875, 0.56)
    placed = head.turned(pitch=24).moved(0, 0.84, 0.65).bound(Head=1)
    return placed + ear.painted(color).bound(LeftEar=1).paired()


def legs(color: Vec) -> Mesh:
    def leg(end: str) -> Mesh:
        top, knee, hoof = (SKELETON[f"Left{end}{part}"].place for part in ("leg", "Shin", "Hoof"))
        upper = rod(knee, top, 0.046, 0.07).painted(color)
        lower = rod(hoof, knee + Vec(0, 0.02, 0), 0.036, 0.046).painted(color)
        foot = cylinder(0.05, 0.06, sides=6).moved(hoof.x, 0, hoof.z).painted(color * 0.4)
        return upper.bound(**{f"Left{end}leg": 1}) + (lower + foot).bound(**{f"Left{end}Shin": 1})

    return (leg("Fore") + leg("Hind")).paired()


def horns() -> Mesh:
    def spiral(step: int) -> Vec:
        radius, angle = mix(0.17, 0.09, step / 9), 30 - 40 * step
        return Vec(0.08 + 0.026 * step, 0.85 + radius * cos(angle), 0.53 + radius * sin(angle))

    coils = [
        rod(spiral(step), spiral(step).towards(spiral(step + 1), 1.2), 0.068 - 0.0058 * step)
        for step in range(9)
    ]
    return join(coils).painted(STRAW).bound(Head=1).paired()


def posed(body: Vec, tilt: Vec, neck: Vec, head: Vec, ears: float, steps: list[Vec]) -> Pose:
    """`body` and `steps` are offsets from rest, the latter in the order of `HOOVES`."""
    pose = Pose(SKELETON, SKELETON["Body"].place + body)
    pose.turns.update(Body=euler(tilt), Neck=euler(neck), Head=euler(head))
    pose.turns.update(LeftEar=euler(Vec(z=ears)), RightEar=euler(Vec(z=-ears)))
    pose.turns["Tail"] = euler(Vec(ears, 0, ears))
    for hoof, step in zip(HOOVES, steps):
        knee = FRONT if "Fore" in hoof else -FRONT
        pose.reach(hoof, SKELETON[hoof].place + step, knee, knee)
    return pose


def twitch(phase: float) -> float:
    """One quick flick in each cycle."""
    return 30 * max(wave(phase), 0) ** 12


def idle(phase: float) -> Pose:
    look = Vec(0, 18 * wave(phase), 0)
    body = Vec(0, -0.008 + 0.005 * wave(3 * phase), 0)
    return posed(body, Vec(), look, look + Vec(z=8 * wave(phase)), twitch(phase), [Vec()] * 4)


def graze(phase: float) -> Pose:
    neck = Vec(76 + 3 * wave(2 * phase), 12 * wave(phase), 0)
    head = Vec(-34 + 6 * wave(6 * phase), 0, 0)
    return posed(Vec(0, -0.06, 0), Vec(10, 0, 0), neck, head, twitch(phase), [Vec()] * 4)


def walk(phase: float) -> Pose:
    steps = [WALK.foot(phase - delay) for delay in (0, 0.25, 0.5, 0.75)]
    nod = Vec(8 + 5 * wave(2 * phase), 0, 0)
    body = Vec(0, -0.035 + 0.008 * wave(2 * phase), 0)
    return posed(body, Vec(0, 2, 3) * wave(phase), nod, -nod, 8 * wave(2 * phase - 0.2), steps)


def gallop(phase: float, neck: float = 0) -> Pose:
    steps = [GALLOP.foot(phase - delay) for delay in (0, 0.42, 0.09, 0.51)]
    body = Vec(0, -0.02 + 0.055 * wave(phase - 0.6), 0)
    rock = Vec(9 * wave(phase - 0.37), 0, 0)
    return posed(body, rock, Vec(neck, 0, 0) - rock, Vec(), 32 * wave(phase - 0.8), steps)


def hop(phase: float) -> Pose:
    height = 0.5 * 4 * phase * (1 - phase) - 0.1
    steps = [Vec(0, max(height, 0) * 1.2, max(height, 0) * side) for side in (-0.3, 0.3) * 2]
    tilt = Vec(-14 * wave(phase), 0, 0)
    return posed(Vec(0, height, 0), tilt, Vec(-12, 0, 0), Vec(), -40 * wave(phase), steps)


def paw(phase: float) -> Pose:
    scrape = Vec(0, 0.16 * max(wave(phase), 0), -0.18 * wave(phase + 0.25))
    neck = Vec(38, 0, 6 * wave(phase))
    return posed(Vec(0, -0.05, -0.06), Vec(7, 0, 0), neck, Vec(), 25, [Vec(), scrape, Vec(), Vec()])


CLIPS = [
    Clip("Idle", 4, idle, 12),
    Clip("Graze", 3, graze, 16),
    Clip("Walk", WALK.seconds, walk),
    Clip("Run", GALLOP.seconds, gallop, 60),
    Clip("Hop", 0.55, hop),
]


def ewe() -> Model:
    return Model(
        [Part("Wool", fleece(CREAM)), Part("Skin", face(SOOT) + legs(SOOT))], SKELETON, CLIPS
    )


def ram() -> Model:
    skin = face(SOOT) + legs(SOOT) + horns()
    charge = Clip("Charge", GALLOP.seconds, lambda phase: gallop(phase, neck=40), 60)
    clips = [*CLIPS[:4], Clip("Paw", 0.4, paw), charge]
    return Model([Part("Wool", fleece(rgb("#6a5048"))), Part("Skin", skin)], SKELETON, clips)
