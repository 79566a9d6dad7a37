/// Incremental slerps: four ways to go from one rotation to another in equal steps, the short way,
/// with no trigonometry after the start. Each `next` returns the next rotation, and the last of
/// `steps` calls returns the end; more calls go on along the same circle. All four stay within 0.01
/// degrees of exact for 1,000 steps, and the complex one for 10,000. The length of a result drifts
/// by as little, and is not corrected.
#ifndef REEL_SLERP_H
#define REEL_SLERP_H

#include <reel/math.h>

/// Multiplies by a constant rotation.
typedef struct reel_power_slerp {
    /// Where it is, and the rotation of one step.
    reel_quat value, step;
} reel_power_slerp;

/// Turns the rotation and its tangent into each other.
typedef struct reel_tangent_slerp {
    /// Where it is, and the direction that it goes in.
    reel_quat value, tangent;
    /// Of the angle of one step.
    float cosine, sine;
} reel_tangent_slerp;

/// Turns a complex number, which weighs the start and its tangent. It is the most exact.
typedef struct reel_complex_slerp {
    /// The start, and the direction that it leaves in.
    reel_quat start, tangent;
    /// The cosine and sine of the angle so far.
    float real, imaginary;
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

/// `a * a_factor + b * b_factor`, component by component.
static inline reel_quat reel_quat_weigh(reel_quat a, float a_factor, reel_quat b, float b_factor) {
    return (reel_quat){a.x * a_factor + b.x * b_factor, a.y * a_factor + b.y * b_factor,
                       a.z * a_factor + b.z * b_factor, a.w * a_factor + b.w * b_factor};
}

/// Takes one step.
static inline reel_quat reel_power_slerp_next(reel_power_slerp *slerp) {
    slerp->value = reel_quat_mul(slerp->step, slerp->value);
    return slerp->value;
}

/// Takes one step.
static inline reel_quat reel_tangent_slerp_next(reel_tangent_slerp *slerp) {
    reel_quat value = slerp->value;
    slerp->value = reel_quat_weigh(value, slerp->cosine, slerp->tangent, slerp->sine);
    slerp->tangent = reel_quat_weigh(slerp->tangent, slerp->cosine, value, -slerp->sine);
    return slerp->value;
}

/// Takes one step.
static inline reel_quat reel_complex_slerp_next(reel_complex_slerp *slerp) {
    float real = slerp->real, imaginary = slerp->imaginary;
    slerp->real = real - (real * slerp->versine + imaginary * slerp->sine);
    slerp->imaginary = imaginary + (real * slerp->sine - imaginary * slerp->versine);
    return reel_quat_weigh(slerp->start, slerp->real, slerp->tangent, slerp->imaginary);
}

/// Takes one step.
static inline reel_quat reel_chebyshev_slerp_next(reel_chebyshev_slerp *slerp) {
    slerp->difference = reel_quat_weigh(slerp->difference, 1, slerp->value, -slerp->pull);
    slerp->value = reel_quat_weigh(slerp->value, 1, slerp->difference, 1);
    return slerp->value;
}

#endif
