"""The clips that play once: jumping, being hit, falling and getting up."""

from dataclasses import replace

from art.humanoid.cycles import idle, swung_arm
from art.humanoid.stance import Arm, Leg, Stance, keyed
from art.maths import Vec
from art.rig import Clip, Pose

STANDING = idle(0)


def pitched(height: float, ahead: float, pelvis: float, spine: float, head: float) -> Stance:
    """A stance that only bends forwards or backwards."""
    return Stance(Vec(0, height, ahead), Vec(pelvis, 0, 0), Vec(spine, 0, 0), Vec(head, 0, 0))


def _jump() -> list[Clip]:
    """The hips stay near standing height, because the game moves the body along its arc."""
    crouch = pitched(0.78, -0.07, 22, 14, -22).with_arms(swung_arm(-42, 26))
    push = pitched(0.99, 0, 2, -4, -6).with_arms(swung_arm(62, 56)).with_legs(Leg(pitch=42))
    tuck = replace(
        pitched(0.96, 0, 6, 6, -6),
        left_arm=swung_arm(-22, 62, 0.22),
        right_arm=swung_arm(48, 66, 0.16),
        left_leg=Leg(Vec(0.11, 0.34, 0.14), 22),
        right_leg=Leg(Vec(0.11, 0.16, -0.24), 58),
    )
    falling = replace(
        pitched(0.96, 0, 4, 4, 6).with_arms(swung_arm(18, 48, 0.3)),
        left_leg=Leg(Vec(0.13, 0.1, 0.12), 14),
        right_leg=Leg(Vec(0.13, 0.07, -0.08), 30),
    )
    landed = pitched(0.74, -0.08, 24, 16, -20).with_arms(swung_arm(22, 42, 0.14))
    return [
        keyed("Jump", {0: crouch, 0.1: push, 0.34: tuck, 0.7: falling}),
        keyed("Land", {0: falling, 0.1: landed, 0.45: STANDING}),
    ]


def _hit() -> Clip:
    struck = replace(
        Stance(Vec(0, 0.92, -0.08), Vec(-6, 8, 0), Vec(-18, 14, 4), Vec(16, -10, 0)),
        left_arm=swung_arm(32, 46, 0.16),
        right_arm=swung_arm(20, 34, 0.2),
        right_leg=Leg(Vec(0.13, 0.05, -0.1), 14),
    )
    braced = replace(
        Stance(Vec(0, 0.88, -0.16), Vec(10, -6, 0), Vec(16, 4, 0), Vec(-6, 0, 0)),
        left_arm=swung_arm(14, 96, -0.12),
        right_arm=swung_arm(-8, 44, 0.14),
        right_leg=Leg(Vec(0.14, 0, -0.3)),
    )
    rising = replace(braced, hips=Vec(0.01, 0.91, -0.09), spine=Vec(8, 0, 0))
    stepping = replace(
        STANDING, hips=Vec(0.03, 0.935, -0.03), right_leg=Leg(Vec(0.13, 0.04, -0.14))
    )
    keys = {0: STANDING, 0.07: struck, 0.24: braced, 0.38: rising, 0.54: stepping, 0.7: STANDING}
    return keyed("Hit", keys)


def palm_down(place: Vec, fixed: float = 1) -> Arm:
    """A hand that pushes on the ground, its fingers forward."""
    return Arm(Vec(0.1, -0.36, 0.26), Vec(0.6, -0.3, -1), Vec(), fixed, place, Vec(0, 90, -82))


# Lying down, the hips are above the origin. On the back the head is at -Z, on the front at +Z.
LEG_OUT = Leg(Vec(0.17, 0, 0.955), -62, 16, Vec(0.2, 1, 0.3))
PROP = Vec(0.31, 0.05, -0.26)
ON_BACK = (
    pitched(0.125, 0, -90, 0, 4)
    .with_arms(replace(palm_down(PROP, 0), hand=Vec(0.24, -0.47, -0.05), elbow=Vec(1, 0, -0.3)))
    .with_legs(LEG_OUT)
)


def _knock_down() -> Clip:
    flung = replace(palm_down(PROP, 0), hand=Vec(0.2, -0.12, 0.42), elbow=Vec(0.6, -1, -0.4))
    struck = pitched(0.92, -0.03, -14, -16, 18).with_arms(swung_arm(36, 36, 0.16))
    airborne = pitched(0.62, -0.03, -56, 10, 22).with_arms(flung)
    grounded = pitched(0.13, 0, -76, 12, 22).with_arms(flung)
    keys = {
        0: STANDING,
        0.1: struck.with_legs(Leg(Vec(0.13, 0.01, 0.08), -14)),
        0.28: airborne.with_legs(replace(LEG_OUT, foot=Vec(0.15, 0.16, 0.6), pitch=-36)),
        0.48: grounded.with_legs(replace(LEG_OUT, foot=Vec(0.17, 0.36, 0.8))),
        0.62: ON_BACK.with_legs(replace(LEG_OUT, foot=Vec(0.17, 0.16, 0.91))),
        0.8: ON_BACK,
    }
    return keyed("KnockDown", keys)


def _rise(start: float, squat: Stance) -> dict[float, Stance]:
    """From a squat over the feet to standing."""
    half_up = pitched(0.76, -0.12, 34, 16, -26).with_arms(swung_arm(24, 34, 0.08))
    return {start: squat, start + 0.3: half_up, start + 0.7: STANDING}


def _get_up() -> Clip:
    """Sits up, draws the feet in, and pushes off the hands."""
    prop = palm_down(PROP)
    bent = Leg(Vec(0.14, 0, 0.42), 0, 10, Vec(0.2, 1, 0.6))
    tucked = Leg(knee=Vec(0.3, 0.5, 1))
    curled = pitched(0.125, 0, -72, 34, 26).with_arms(prop)
    sitting = pitched(0.135, -0.08, -34, 36, 8).with_arms(prop)
    pushing = pitched(0.24, -0.28, -4, 40, -12)
    squat = pitched(0.44, -0.23, 30, 30, -30).with_arms(swung_arm(64, 24, 0.08))
    keys = {
        0: ON_BACK,
        0.3: replace(curled, left_leg=LEG_OUT, right_leg=replace(bent, foot=Vec(0.14, 0, 0.6))),
        0.6: replace(sitting, left_leg=bent, right_leg=replace(bent, foot=Vec(0.13, 0.02, 0.24))),
        0.92: replace(pushing.with_legs(tucked), left_arm=swung_arm(56, 30), right_arm=prop),
    }
    return keyed("GetUp", keys | _rise(1.2, squat.with_legs(tucked)))


def _get_up_front() -> Clip:
    """Pushes up onto hands and knees, then steps through."""
    prop = palm_down(Vec(0.29, 0.05, 0.4))
    straight = Leg(Vec(0.14, 0, -1.04), 78, 0, Vec(0.1, -1, 0.2))
    kneeling = Leg(Vec(0.13, 0, -0.72), 74, 0, Vec(0.1, -0.6, 1))
    planted = Leg(knee=Vec(0.3, 0.2, 1))
    lying = pitched(0.135, 0, 90, -2, -14).with_arms(prop).with_legs(straight)
    pressed = pitched(0.3, -0.02, 72, -8, -20).with_arms(prop).with_legs(straight)
    all_fours = pitched(0.5, -0.12, 78, 12, -34).with_arms(prop).with_legs(kneeling)
    lunge = replace(pitched(0.52, -0.24, 52, 24, -38), left_leg=planted, right_leg=kneeling)
    squat = replace(
        pitched(0.62, -0.18, 44, 20, -34).with_arms(swung_arm(44, 30, 0.08)),
        left_leg=planted,
        right_leg=Leg(Vec(0.13, 0.05, -0.3), 44),
    )
    lifted = replace(prop, fixed=0)
    keys = {0: lying, 0.3: pressed, 0.62: all_fours, 0.95: lunge.with_arms(lifted)}
    return keyed("GetUpFront", keys | _rise(1.2, squat))


def _ledge() -> list[Clip]:
    """The edge is 1.91 m up and 0.37 m ahead. The third-person rig moves the body over it."""

    def holding(body: Stance, risen: float, across: float, fixed: float = 1) -> Stance:
        edge = Vec(0.22, 1.9 - risen, 0.33 - across)
        grip = Arm(Vec(0.1, -0.4, 0.2), Vec(1, -0.6, -0.6), Vec(), fixed, edge, Vec(-150, 0, 0))
        return body.with_arms(grip)

    hanging = replace(
        holding(pitched(0.95, 0.13, 3, 2, -22), 0, 0),
        left_leg=Leg(Vec(0.11, 0.1, 0.14), 30),
        right_leg=Leg(Vec(0.11, 0.02, 0.04), 42),
    )

    def climbing(share: float) -> Pose:
        risen, across = 1.93 * _ease(share / 0.85), 0.58 * _ease((share - 0.6) / 0.4)
        lean, upright = _ease(share / 0.5), _ease((share - 0.7) / 0.3)
        hips = 0.95 - 0.52 * _ease((share - 0.35) / 0.35) * (1 - upright)
        bend = lean * (1 - upright)
        body = pitched(
            hips, 0.13 * (1 - upright), 3 + 30 * bend, 2 + 34 * bend, -22 * (1 - upright)
        )
        on_top = Leg(Vec(0.125, max(1.93 - risen, 0), 0.58 - across))
        step, follow = _ease((share - 0.4) / 0.3), _ease((share - 0.7) / 0.3)
        dangling = Vec(0.11, hips - 0.85, 0.06)
        return replace(
            holding(body, risen, across, 1 - _ease((share - 0.62) / 0.2)),
            left_leg=Leg(dangling.towards(on_top.foot, step), 30 * (1 - step)),
            right_leg=Leg(dangling.towards(on_top.foot, follow), 42 * (1 - follow)),
        ).pose()

    swaying = replace(hanging, left_leg=hanging.right_leg, right_leg=hanging.left_leg)
    return [keyed("Hang", {0: hanging, 1.2: swaying, 2.4: hanging}), Clip("Climb", 0.8, climbing)]


def _ease(amount: float) -> float:
    amount = min(max(amount, 0), 1)
    return amount * amount * (3 - 2 * amount)


ACTIONS = [*_jump(), _hit(), _knock_down(), _get_up(), _get_up_front(), *_ledge()]
