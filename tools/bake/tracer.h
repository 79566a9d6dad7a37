// Rays against posed models. This is the only use of Embree.
#ifndef REEL_BAKE_TRACER_H
#define REEL_BAKE_TRACER_H

#include "../posed.h"

enum {
    // So many rays are cast together.
    TRACER_PACKET = 16
};

// Any number of threads may use one at once.
typedef struct tracer tracer;

typedef struct tracer_hit {
    posed_place place;
    // Which of the tracer's models it is on.
    const posed_model *model;
    float distance;
} tracer_hit;

// The rays that measure how open a point is.
typedef struct tracer_fan {
    // About +Z, each with an equal share of the light; or towards the lights of a dome.
    reel_vec3 *directions;
    int count;
    float length;
    // Above 0 for a dome: the light of each direction on a surface that faces it.
    float dome_share;
} tracer_fan;

// The models must outlive it. Rays pass where a material is more than half clear.
tracer *tracer_create(const posed_model *const *models, int count, reel_error *error);
void tracer_destroy(tracer *trace);

// Finds the nearest triangle whose front is within a right angle of `facing`; any, if that is zero.
bool tracer_cast(const tracer *trace, reel_vec3 origin, reel_vec3 direction, float length,
                 reel_vec3 facing, tracer_hit *hit);

// Whether a point lies inside something solid, as the floor under a wall does.
bool tracer_is_buried(const tracer *trace, const posed_point *point);

// The share of the light that reaches a point. `seed` turns the fan, so that bands become grain.
float tracer_openness(const tracer *trace, const tracer_fan *fan, const posed_point *point,
                      uint64_t seed);

// fans.c. They return false if memory runs out. The caller frees `directions`.

bool tracer_fan_hemisphere(tracer_fan *fan, int samples, float length);
// `lights` lie evenly from straight up to `angle` from there, and share the samples. A `softness`
// of 1 makes each as wide as its part of the sky.
bool tracer_fan_dome(tracer_fan *fan, int samples, float length, int lights, double angle,
                     double softness);

// Two directions across `axis`, which with it are right-handed.
void tracer_basis(reel_vec3 axis, reel_vec3 *across, reel_vec3 *along);

#endif
