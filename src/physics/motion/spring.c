#include <reel/spring.h>

// With rate = frequency * 2 pi and decay = rate * damping, every solution is a sum of these two.
typedef struct spring_basis {
    // exp(-decay t) cos(w t) and exp(-decay t) sin(w t) / w, where w is the damped rate.
    double even, odd;
} spring_basis;

static spring_basis solve(double rate, double damping, double seconds) {
    double spread_squared = rate * rate * (1 - damping) * (1 + damping);
    double phase_squared = spread_squared * seconds * seconds;
    double envelope = reel_exp(-rate * damping * seconds);
    // Near critical damping both other forms divide by nearly zero.
    if (fabs(phase_squared) < 1e-8)
        return (spring_basis){envelope * (1 - phase_squared / 2),
                              envelope * (1 - phase_squared / 6) * seconds};
    double spread = sqrt(fabs(spread_squared));
    if (damping < 1)
        return (spring_basis){envelope * reel_cos(spread * seconds),
                              envelope * reel_sin(spread * seconds) / spread};
    // The two decay rates multiply to rate squared, which finds the slow one without cancellation.
    double fast_rate = rate * damping + spread;
    double fast = reel_exp(-fast_rate * seconds);
    double slow = reel_exp(-rate * rate / fast_rate * seconds);
    return (spring_basis){(slow + fast) / 2, (slow - fast) / (2 * spread)};
}

reel_spring_step reel_spring_over(double frequency, double damping, double seconds) {
    const reel_spring_step unchanged = {1, 0, 0, 1};
    if (!(frequency >= 0 && damping >= 0 && seconds >= 0))
        return unchanged;
    double rate = 2 * REEL_PI * frequency, decay = rate * damping;
    spring_basis basis = solve(rate, damping, seconds);
    reel_spring_step step = {basis.even + decay * basis.odd, basis.odd, -rate * rate * basis.odd,
                             basis.even - decay * basis.odd};
    return isfinite(step.offset_from_offset + step.velocity_from_offset) ? step : unchanged;
}

void reel_spring_double(reel_spring_step step, double *value, double *velocity, double target) {
    double offset = *value - target;
    *value = target + step.offset_from_offset * offset + step.offset_from_velocity * *velocity;
    *velocity = step.velocity_from_offset * offset + step.velocity_from_velocity * *velocity;
}

void reel_spring_number(reel_spring_step step, float *value, float *velocity, float target) {
    double place = *value, speed = *velocity;
    reel_spring_double(step, &place, &speed, target);
    *value = (float)place;
    *velocity = (float)speed;
}

void reel_spring_angle(reel_spring_step step, float *value, float *velocity, float target) {
    double turns = floor(((double)*value - target) / (2 * REEL_PI) + 0.5);
    reel_spring_number(step, value, velocity, (float)(target + 2 * REEL_PI * turns));
}

void reel_spring_vec3(reel_spring_step step, reel_vec3 *value, reel_vec3 *velocity,
                      reel_vec3 target) {
    reel_spring_number(step, &value->x, &velocity->x, target.x);
    reel_spring_number(step, &value->y, &velocity->y, target.y);
    reel_spring_number(step, &value->z, &velocity->z, target.z);
}

void reel_spring_quat(reel_spring_step step, reel_quat *value, reel_vec3 *spin, reel_quat target) {
    reel_quat change = reel_quat_mul(*value, reel_quat_inverse(target));
    reel_vec3 axis = reel_vec3_normalize(reel_v3(change.x, change.y, change.z));
    float angle = reel_quat_angle(target, *value);
    reel_vec3 offset = reel_vec3_scale(axis, change.w < 0 ? -angle : angle);
    reel_spring_vec3(step, &offset, spin, reel_v3(0, 0, 0));
    change = reel_quat_axis_angle(offset, reel_vec3_length(offset));
    *value = reel_quat_normalize(reel_quat_mul(change, target));
}

void reel_spring_color(reel_spring_step step, reel_color *value, reel_vec4 *velocity,
                       reel_color target) {
    reel_spring_number(step, &value->r, &velocity->x, target.r);
    reel_spring_number(step, &value->g, &velocity->y, target.g);
    reel_spring_number(step, &value->b, &velocity->z, target.b);
    reel_spring_number(step, &value->a, &velocity->w, target.a);
}
