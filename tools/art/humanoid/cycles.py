"""The clips that loop: standing, walking, running, aiming and cheering."""

from dataclasses import dataclass, replace

from art.humanoid.stance import Arm, Leg, Stance
from art.maths import LEFT, Vec, about, curve, mix, wave
from art.rig import Clip, Gait

UPPER_ARM, FOREARM = 0.284, 0.254


def swung_arm(swing: float, bend: float, spread: float = 0.05) -> Arm:
    """An arm raised forward by `swing` degrees, with its elbow bent by `bend`."""
    upper, lower = about(LEFT, -swing), about(LEFT, -swing - bend)
    hand = upper.apply(Vec(0, -UPPER_ARM, 0)) + lower.apply(Vec(spread, -FOREARM, 0))
    return Arm(hand, upper.apply(Vec(0.35, -0.3, -1)))


@dataclass(frozen=True)
class Stride:
    """A way of getting along. Its cycle starts as the left foot lands."""

    gait: Gait
    # The hips: their mean height, how far they bob, and the phase at which they are lowest.
    height: float
    bob: float
    lowest: float
    sway: float
    twist: float
    lean: float
    # How far from the centre line the feet fall, and how far behind the hips on average.
    track: float
    trail: float
    # The pitch of a foot through its cycle.
    roll: list[tuple[float, float]]
    # The swing of the upper arm and the bend of the elbow, at the back and at the front.
    swing: tuple[float, float]
    bend: tuple[float, float]

    def leg(self, phase: float) -> Leg:
        foot = self.gait.foot(phase) + Vec(self.track, 0, -self.trail)
        return Leg(foot, curve(self.roll, phase % 1), yaw=4, knee=Vec(0.05, 0, 1))

    def arm(self, phase: float) -> Arm:
        ahead, late = (1 - wave(phase + 0.28)) / 2, (1 - wave(phase + 0.22)) / 2
        return swung_arm(mix(*self.swing, ahead), mix(*self.bend, late), mix(0.075, 0.02, ahead))

    def stance(self, phase: float) -> Stance:
        dip = wave(2 * (phase - self.lowest) + 0.25)
        over_left, left_ahead = wave(phase + 0.25 - self.gait.contact / 2), wave(phase + 0.28)
        pelvis = Vec(self.lean / 2, -self.twist * left_ahead, 3 * over_left)
        spine = Vec(self.lean / 2 + 1.5 * dip, 2.2 * self.twist * left_ahead, -4 * over_left)
        return Stance(
            hips=Vec(self.sway * over_left, self.height - self.bob * dip, 0),
            pelvis=pelvis,
            spine=spine,
            head=(pelvis + spine) * -0.8,
            left_arm=self.arm(phase),
            right_arm=self.arm(phase + 0.5),
            left_leg=self.leg(phase),
            right_leg=self.leg(phase + 0.5),
        )

    def clip(self, name: str) -> Clip:
        return Clip(name, self.gait.seconds, lambda phase: self.stance(phase).pose(), 50)


WALK = Stride(
    Gait(speed=1.4, seconds=1, contact=0.58, lift=0.05, peak=0.35),
    height=0.922,
    bob=0.02,
    lowest=0.01,
    sway=0.02,
    twist=6,
    lean=4,
    track=0.085,
    trail=0.05,
    roll=[(0, -18), (0.12, 0), (0.3, 0), (0.62, 52), (0.82, 6), (1, -18)],
    swing=(-24, 16),
    bend=(14, 34),
)

RUN = Stride(
    Gait(speed=5, seconds=0.64, contact=0.25, lift=0.36, peak=0.4),
    height=0.905,
    bob=0.036,
    lowest=0.11,
    sway=0.01,
    twist=9,
    lean=16,
    track=0.07,
    trail=0.12,
    roll=[(0, -6), (0.05, 0), (0.1, 0), (0.26, 56), (0.45, 100), (0.75, 28), (1, -6)],
    swing=(-52, 26),
    bend=(72, 108),
)


def idle(phase: float) -> Stance:
    """Two breaths, and one shift of weight from foot to foot."""
    breath, shift = wave(2 * phase), wave(phase)
    return Stance(
        hips=Vec(0.018 * shift, 0.94 + 0.002 * breath, 0),
        pelvis=Vec(0, 2 * shift, 1.5 * shift),
        spine=Vec(-1.5 * breath, -shift, -2.5 * shift),
        head=Vec(1.5 * breath, 9 * wave(phase) * abs(wave(phase)), shift),
    ).with_arms(swung_arm(-6 + breath, 20 + 2 * breath, 0.06 + 0.004 * breath))


def aim(phase: float) -> Stance:
    """Both hands hold a gun level at the shoulder, pointing along +Z."""
    breath = wave(phase)
    rise = Vec(0, 0.004 * breath, 0)
    grip = Arm(elbow=Vec(1, -0.9, -0.2), fixed=1, place=Vec(0.13, 1.3, 0.23) + rise)
    support = Arm(elbow=Vec(0.5, -1, 0), fixed=1, place=Vec(-0.06, 1.32, 0.5) + rise)
    return Stance(
        hips=Vec(0, 0.905 + 0.003 * breath, 0),
        pelvis=Vec(4, -28, 0),
        spine=Vec(6 - breath, -12, 0),
        head=Vec(-2, 38, 6),
        left_arm=replace(support, angles=Vec(-90, -35, 0)),
        right_arm=replace(grip, angles=Vec(-90, 0, 0)),
        left_leg=Leg(Vec(0.14, 0, 0.2), yaw=-6, knee=Vec(0, 0, 1)),
        right_leg=Leg(Vec(0.18, 0, -0.18), yaw=48, knee=Vec(0.9, 0, 1)),
    )


def cheer(phase: float) -> Stance:
    """Hops with both arms up."""
    height = curve([(0, -0.11), (0.5, 0.2), (1, -0.11)], phase)
    stretch = (height + 0.11) / 0.31
    leg = Leg(Vec(0.14, max(height - 0.05, 0), 0), pitch=38 * stretch**2)
    arm = Arm(Vec(0.2, 0.26, 0.14).towards(Vec(0.22, 0.47, 0.06), stretch), Vec(1, -0.4, 0.3))
    lean = Vec(mix(10, -6, stretch), 0, 0)
    upright = Stance(Vec(0, 0.93 + height, -0.004 * lean.x), lean, lean, Vec(-14, 0, 0))
    return upright.with_arms(arm).with_legs(leg)


CYCLES = [
    Clip("Idle", 4, lambda phase: idle(phase).pose(), 8),
    WALK.clip("Walk"),
    RUN.clip("Run"),
    Clip("Aim", 2, lambda phase: aim(phase).pose(), 6),
    Clip("Cheer", 0.6, lambda phase: cheer(phase).pose()),
]
