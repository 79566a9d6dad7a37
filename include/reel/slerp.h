/// Incremental slerps: four ways to go from one rotation to another in equal steps, the short way,
/// with no trigonometry after the start. Each `next` returns the next rotation, and the last of
/// `steps` calls returns the end; more calls go on along the same circle. All four stay within 0.01
/// degrees of exact for 1,000 steps. The length of a result drifts as little, and is not corrected.
/// A float rounds the cosine of a small step to 1, so each keeps how far that is from 1 instead.
#ifndef REEL_SLERP_H
#define REEL_SLERP_H

#include <reel/math.h>

/// Multiplies by a constant rotation.
typedef struct reel_power_slerp {
    /// Where it is, and the rotation of one step with 1 taken from its `w`.
    reel_quat value, step;
} reel_power_slerp;

/// Turns the rotation and its tangent into each other.
typedef struct reel_tangent_slerp {
    /// Where it is, and the direction that it goes in.
    reel_quat value, tangent;
    /// One minus the cosine of the angle of one step, and its sine.
    float versine, sine;
} reel_tangent_slerp;

/// Turns a complex number, which weighs the start and its tangent. It is the most exact.
typedef struct reel_complex_slerp {
    /// The start, and the direction that it leaves in.
    reel_quat start, tangent;
    /// One minus the cosine of the angle so far, and its sine.
    float fall, rise;
    /// One minus the cosine of the angle of one step, and its sine.
    float versine, sine;
} reel_complex_slerp;

/// Chebyshev's recurrence, kept as a difference: the usual `2 cos(b) q - previous` rounds the small
/// angle away, and drifts by degrees. It is the fastest.
typedef struct reel_chebyshev_slerp {
    /// Where it is, and how far it came in the last step.
    reel_quat value, difference;
    /// Four times the squared sine of half the angle of one step.
    float pull;
} reel_chebyshev_slerp;

/// Starts a slerp of `steps` steps, which is at least 1.
reel_power_slerp reel_power_slerp_begin(reel_quat from, reel_quat to, int steps);
/// Starts a slerp of `steps` steps, which is at least 1.
reel_tangent_slerp reel_tangent_slerp_begin(reel_quat from, reel_quat to, int steps);
/// Starts a slerp of `steps` steps, which is at least 1.
reel_complex_slerp reel_complex_slerp_begin(reel_quat from, reel_quat to, int steps);
/// Starts a slerp of `steps` steps, which is at least 1.
reel_chebyshev_slerp reel_chebyshev_slerp_begin(reel_quat from, reel_quat to, int steps);

/// `a + b * factor`, component by component.
static inline reel_quat reel_quat_add_scaled(reel_quat a, reel_quat b, float factor) {
    return (reel_quat){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor,
                       a.w + b.w * factor};
}

/// `a * a_factor + b * b_factor`, component by component.
static inline reel_quat reel_quat_weigh(reel_quat a, float a_factor, reel_quat b, float b_factor) {
    return (reel_quat){a.x * a_factor + b.x * b_factor, a.y * a_factor + b.y * b_factor,
                       a.z * a_factor + b.z * b_factor, a.w * a_factor + b.w * b_factor};
}

/// Takes one step.
static inline reel_quat reel_power_slerp_next(reel_power_slerp *slerp) {
    slerp->value = reel_quat_add_scaled(slerp->value, reel_quat_mul(slerp->step, slerp->value), 1);
    return slerp->value;
}

/// Takes one step.
static inline reel_quat reel_tangent_slerp_next(reel_tangent_slerp *slerp) {
    reel_quat value = slerp->value, tangent = slerp->tangent;
    float versine = slerp->versine, sine = slerp->sine;
    slerp->value = reel_quat_add_scaled(value, reel_quat_weigh(tangent, sine, value, -versine), 1);
    slerp->tangent =
        reel_quat_add_scaled(tangent, reel_quat_weigh(value, sine, tangent, versine), -1);
    return slerp->value;
}

/// Takes one step.
static inline reel_quat reel_complex_slerp_next(reel_complex_slerp *slerp) {
    float cosine = 1 - slerp->fall, rise = slerp->rise;
    slerp->fall += cosine * slerp->versine + rise * slerp->sine;
    slerp->rise += cosine * slerp->sine - rise * slerp->versine;
    return reel_quat_weigh(slerp->start, 1 - slerp->fall, slerp->tangent, slerp->rise);
}

/// Takes one step.
static inline reel_quat reel_chebyshev_slerp_next(reel_chebyshev_slerp *slerp) {
    reel_quat difference = reel_quat_add_scaled(slerp->difference, slerp->value, -slerp->pull);
    reel_quat value = reel_quat_add_scaled(slerp->value, difference, 1);
    slerp->value = value;
    slerp->difference = difference;
    return value;
}

#endif
