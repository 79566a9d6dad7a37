"""The clips of a fight with guns: strafing, aiming around, shooting and leaping clear."""

from dataclasses import replace

from art.humanoid.cycles import RUN, WALK, Stride, aim, idle, swung_arm
from art.humanoid.stance import Arm, Leg, Stance, keyed
from art.maths import Vec, curve, euler
from art.rig import Clip

# How far the aiming poses turn sideways, and up or down.
AIM_YAW, AIM_PITCH = 60, 45
SHOULDERS = Vec(0, 1.36, 0)


def _sideways(name: str, stride: Stride, side: int, hips_yaw: float) -> Clip:
    """Travels to the left (1) or the right (-1). The hips turn that way; the chest does not."""

    def leg(phase: float, mirror: int) -> Leg:
        ahead, turn = stride.leg(phase), hips_yaw * side * mirror
        track = euler(Vec(0, turn, 0)).apply(Vec(stride.track + 0.02, 0, 0))
        foot = Vec(ahead.foot.z * side * mirror, ahead.foot.y, 0) + track
        return Leg(foot, ahead.pitch, turn * 1.3, euler(Vec(0, turn * 1.2, 0)).apply(ahead.knee))

    def stance(phase: float) -> Stance:
        ahead = stride.stance(phase)
        return replace(
            ahead,
            hips=Vec(0, ahead.hips.y - 0.012, 0),
            pelvis=ahead.pelvis + Vec(0, hips_yaw * side, 0),
            spine=Vec(ahead.spine.x, ahead.spine.y / 2 - 0.8 * hips_yaw * side, ahead.spine.z),
            head=Vec(ahead.head.x, -0.2 * hips_yaw * side, ahead.head.z),
            left_leg=leg(phase, 1),
            right_leg=leg(phase + 0.5, -1),
        )

    return Clip(name, stride.gait.seconds, lambda phase: stance(phase).pose(), 50)


def _backwards(name: str, stride: Stride) -> Clip:
    """The stride played from its end, more upright, and again from when the left foot lands."""
    upright = replace(stride, lean=stride.lean / 4)
    start = stride.gait.contact
    return Clip(name, stride.gait.seconds, lambda phase: upright.stance(start - phase).pose(), 50)


def _aimed(yaw: float, pitch: float, recoil: float = 0) -> Stance:
    """The aiming stance with the gun turned to the left and up, and pushed back."""
    level, turn = aim(0), euler(Vec(-pitch, yaw, 0))

    def arm(held: Arm, mirror: int) -> Arm:
        flip = Vec(mirror, 1, 1)
        place = turn.apply(held.place * flip - SHOULDERS - Vec(0, 0, recoil)) + SHOULDERS
        place += turn.apply(Vec(0, 0, 0.002 * pitch))
        angles = held.angles + Vec(-pitch, yaw * mirror, 0)
        return replace(held, place=(place - Vec(0, 0, 0.004 * pitch)) * flip, angles=angles)

    return replace(
        level,
        spine=level.spine + Vec(-0.4 * pitch, yaw, 0.3 * pitch),
        head=level.head + Vec(-0.4 * pitch, 0, -0.3 * pitch),
        left_arm=arm(level.left_arm, 1),
        right_arm=arm(level.right_arm, -1),
    )


def _held(name: str, stance: Stance) -> Clip:
    return Clip(name, 0.1, lambda _: stance.pose(), 10)


def _shoot(phase: float) -> Stance:
    kick = curve([(0, 0), (0.16, 1), (1, 0)], phase)
    return _aimed(0, 7 * kick, 0.05 * kick)


def _leap() -> Clip:
    """Travels two metres along +Z, for root motion."""

    def at(ahead: float, height: float, lean: float, arms: Arm, leg: Leg) -> Stance:
        bent = Vec(lean, 0, 0)
        return Stance(Vec(0, height, ahead), bent, bent * 0.6, -bent).with_arms(arms).with_legs(leg)

    landed = Leg(Vec(0.125, 0, 2))
    standing = idle(0)
    keys = {
        0: standing,
        0.24: at(-0.02, 0.68, 34, swung_arm(-56, 20), Leg()),
        0.4: at(0.36, 0.88, 26, swung_arm(84, 36), Leg(pitch=48)),
        0.6: at(1.05, 1.28, 12, swung_arm(70, 50, 0.14), Leg(Vec(0.125, 0.6, 1), 34)),
        0.8: at(1.72, 0.86, 18, swung_arm(30, 30, 0.16), replace(landed, pitch=-8)),
        0.94: at(1.92, 0.66, 34, swung_arm(44, 40, 0.1), landed),
        1.3: replace(standing, hips=standing.hips + Vec(0, 0, 2)).with_legs(landed),
    }
    return keyed("Leap", keys)


GUNPLAY = [
    _backwards("WalkBack", WALK),
    _sideways("WalkLeft", WALK, 1, 55),
    _sideways("WalkRight", WALK, -1, 55),
    _backwards("RunBack", RUN),
    _sideways("RunLeft", RUN, 1, 65),
    _sideways("RunRight", RUN, -1, 65),
    _held("AimUp", _aimed(0, AIM_PITCH)),
    _held("AimDown", _aimed(0, -AIM_PITCH)),
    _held("AimLeft", _aimed(AIM_YAW, 0)),
    _held("AimRight", _aimed(-AIM_YAW, 0)),
    Clip("Shoot", 0.25, lambda phase: _shoot(phase).pose(), 48),
    _leap(),
]
