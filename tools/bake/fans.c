// The directions of the rays. Spirals at the golden angle are the most even for any count.
#include "tracer.h"

#include <stdlib.h>

#define GOLDEN_ANGLE 2.399963229728653

void tracer_basis(reel_vec3 axis, reel_vec3 *across, reel_vec3 *along) {
    reel_vec3 other = fabsf(axis.y) < 0.9f ? reel_v3(0, 1, 0) : reel_v3(1, 0, 0);
    *across = reel_vec3_normalize(reel_vec3_cross(other, axis));
    *along = reel_vec3_cross(axis, *across);
}

static reel_vec3 on_spiral(int index, double height) {
    double radius = sqrt(1 - height * height), angle = fmod(index * GOLDEN_ANGLE, 2 * REEL_PI);
    return reel_v3((float)(radius * reel_cos(angle)), (float)(radius * reel_sin(angle)),
                   (float)height);
}

// Evenly over the part of a ball around +Z that is higher than `1 - depth`.
static reel_vec3 on_cap(int index, int count, double depth) {
    return on_spiral(index, 1 - depth * (index % count + 0.5) / count);
}

static int compare_bearings(const void *first, const void *second) {
    const reel_vec3 *a = first, *b = second;
    double gap = reel_atan2(a->y, a->x) - reel_atan2(b->y, b->x);
    return gap != 0 ? (gap > 0) - (gap < 0) : (a->z > b->z) - (a->z < b->z);
}

// Each ring is sorted by bearing, so that the rays of a packet run side by side.
bool tracer_fan_hemisphere(tracer_fan *fan, int samples, float length) {
    *fan = (tracer_fan){calloc((size_t)samples, sizeof(reel_vec3)), samples, length};
    for (int i = 0; fan->directions && i < samples; i++)
        fan->directions[i] = on_spiral(i, sqrt(1 - (i + 0.5) / samples));
    int ring = TRACER_PACKET * (int)ceil(2 * sqrt((double)samples / TRACER_PACKET));
    for (int i = 0; fan->directions && i < samples; i += ring)
        qsort(fan->directions + i, (size_t)(samples - i < ring ? samples - i : ring),
              sizeof(reel_vec3), compare_bearings);
    return fan->directions != NULL;
}

bool tracer_fan_dome(tracer_fan *fan, int samples, float length, int lights, double angle,
                     double softness) {
    int each = softness > 0 && samples > lights ? samples / lights : 1;
    *fan = (tracer_fan){calloc((size_t)lights * each, sizeof(reel_vec3)), lights * each, length};
    double depth = 1 - reel_cos(angle), on_floor = 0;
    for (int light = 0; fan->directions && light < lights; light++) {
        reel_vec3 spot = lights > 1 ? on_cap(light, lights, depth) : reel_v3(0, 0, 1);
        reel_vec3 axis = {spot.x, spot.z, spot.y}, across, along;
        tracer_basis(axis, &across, &along);
        for (int i = 0; i < each; i++) {
            reel_vec3 ray =
                on_cap(light * each + i, each, each > 1 ? softness * softness * depth / lights : 0);
            reel_vec3 direction = reel_vec3_add_scaled(reel_vec3_scale(axis, ray.z), across, ray.x);
            direction = reel_vec3_add_scaled(direction, along, ray.y);
            fan->directions[light * each + i] = direction;
            on_floor += fmax(direction.y, 0);
        }
    }
    // An open floor is white.
    fan->dome_share = (float)(1 / fmax(on_floor, 1e-6));
    return fan->directions != NULL;
}
