/// Damped springs, which ease a value towards a target that may move. They follow the equation's
/// own solution, so one long step lands where many short ones do, and no step is too long.
#ifndef REEL_SPRING_H
#define REEL_SPRING_H

#include <reel/math.h>

/// What a spring does in one step, whatever it moves. One serves any number of values. @c_only
typedef struct reel_spring_step {
    /// The new offset from the target, for each unit of the old offset and of the old velocity.
    double offset_from_offset, offset_from_velocity;
    /// The new velocity, in the same way.
    double velocity_from_offset, velocity_from_velocity;
} reel_spring_step;

/// A step of `seconds` for a spring that would swing `frequency` times a second without damping. A
/// `damping` of 1 arrives soonest without overshooting; less bounces and more creeps. If a number
/// is negative or not finite, the step changes nothing.
reel_spring_step reel_spring_over(double frequency, double damping, double seconds);

/// Moves a number.
void reel_spring_number(reel_spring_step step, float *value, float *velocity, float target);

/// Moves a number of double precision.
void reel_spring_double(reel_spring_step step, double *value, double *velocity, double target);

/// Moves an angle the short way round. The angle itself is not wrapped, so it never jumps.
void reel_spring_angle(reel_spring_step step, float *value, float *velocity, float target);

/// Moves a vector.
void reel_spring_vec3(reel_spring_step step, reel_vec3 *value, reel_vec3 *velocity,
                      reel_vec3 target);

/// Turns a rotation the short way round. `spin` is an axis times radians a second.
void reel_spring_quat(reel_spring_step step, reel_quat *value, reel_vec3 *spin, reel_quat target);

/// Moves a colour. With `damping` below 1, its components may leave the range of 0 to 1.
void reel_spring_color(reel_spring_step step, reel_color *value, reel_vec4 *velocity,
                       reel_color target);

#endif
