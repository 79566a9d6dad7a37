#include "ai/shots.h"

// Even a hopeless shot passes within this many radii.
#define WIDEST_MISS 4.0

// The miss is a normal scatter in the plane, whose distance has the Rayleigh distribution.
static double miss_in_radii(double draw, double accuracy) {
    if (accuracy >= 1)
        return 0;
    double miss = accuracy > 0 ? sqrt(reel_log(1 - draw) / reel_log(1 - accuracy)) : INFINITY;
    return miss < WIDEST_MISS ? miss : 1.5 + (WIDEST_MISS - 1.5) * draw;
}

reel_vec3 ai_scatter(reel_rng *rng, reel_vec3 offset, float radius, float accuracy) {
    float distance = reel_vec3_length(offset);
    if (!(distance > 1e-6f))
        return reel_v3(0, 0, 1);
    double miss = radius * miss_in_radii(reel_rng_unit(rng), accuracy);
    double around = 2 * REEL_PI * reel_rng_unit(rng);
    double sine = fmin(miss / distance, 1);
    reel_vec3 local = {(float)(sine * reel_cos(around)), (float)(sine * reel_sin(around)),
                       (float)sqrt(1 - sine * sine)};
    return reel_quat_rotate(reel_quat_between(reel_v3(0, 0, 1), offset), local);
}

reel_vec3 ai_lead(reel_vec3 way, reel_vec3 velocity, float speed) {
    float along = reel_vec3_dot(way, velocity);
    float root = along * along + speed * speed - reel_vec3_dot(velocity, velocity);
    float closing = root >= 0 ? sqrtf(root) - along : 0;
    return speed > 0 && closing > 0
               ? reel_vec3_normalize(reel_vec3_add_scaled(velocity, way, closing))
               : way;
}
