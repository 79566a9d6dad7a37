/// Integrators, for motion that a game works out itself: orbits, steering, a swinging lamp.
#ifndef REEL_INTEGRATE_H
#define REEL_INTEGRATE_H

#include <reel/error.h>
#include <reel/math.h>

/// The most numbers in a state that `reel_integrate` advances.
#define REEL_MAX_INTEGRATED 256

/// A way to take a step.
typedef enum reel_integrator {
    /// Classical Runge-Kutta: four evaluations; half the step has a sixteenth of the error.
    REEL_INTEGRATOR_RK4,
    /// Two evaluations; half the step has a quarter of the error.
    REEL_INTEGRATOR_MIDPOINT,
    /// One evaluation; half the step has half the error. Orbits and springs gain energy.
    REEL_INTEGRATOR_EULER,
} reel_integrator;

/// Writes how fast each number of `state` changes at `time`.
typedef void (*reel_rates)(void *context, double time, const double *state, double *rates);

/// Gives the acceleration of a point.
typedef reel_vec3 (*reel_acceleration)(void *context, double time, reel_vec3 position,
                                       reel_vec3 velocity);

/// Advances `count` numbers from `time` by `seconds`. Fails, and changes nothing, if the result is
/// not finite.
bool reel_integrate(reel_integrator method, reel_rates rates, void *context, double *state,
                    int count, double time, double seconds, reel_error *error);

/// `reel_integrate` for a point that is accelerated.
bool reel_integrate_point(reel_integrator method, reel_acceleration acceleration, void *context,
                          reel_vec3 *position, reel_vec3 *velocity, double time, double seconds,
                          reel_error *error);

#endif
