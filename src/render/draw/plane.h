// Points in the plane, and placements that move, turn and evenly scale them.
#ifndef REEL_RENDER_PLANE_H
#define REEL_RENDER_PLANE_H

#include <reel/math.h>

#define PLANE_TURN ((float)(2 * REEL_PI))

static inline reel_vec2 v2(float x, float y) {
    return (reel_vec2){x, y};
}

static inline reel_vec2 v2_sub(reel_vec2 a, reel_vec2 b) {
    return v2(a.x - b.x, a.y - b.y);
}

static inline reel_vec2 v2_scale(reel_vec2 v, float factor) {
    return v2(v.x * factor, v.y * factor);
}

static inline reel_vec2 v2_add_scaled(reel_vec2 a, reel_vec2 b, float factor) {
    return v2(a.x + b.x * factor, a.y + b.y * factor);
}

static inline reel_vec2 v2_lerp(reel_vec2 from, reel_vec2 to, float amount) {
    return v2_add_scaled(from, v2_sub(to, from), amount);
}

static inline float v2_dot(reel_vec2 a, reel_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

// Positive if `b` is clockwise from `a` on the screen.
static inline float v2_cross(reel_vec2 a, reel_vec2 b) {
    return a.x * b.y - a.y * b.x;
}

static inline float v2_length(reel_vec2 v) {
    return sqrtf(v2_dot(v, v));
}

static inline reel_vec2 v2_direction(float angle) {
    return angle == 0 ? v2(1, 0) : v2(cosf(angle), sinf(angle));
}

// The complex product: turns and scales `v` as (1, 0) is to `axis`.
static inline reel_vec2 v2_turn(reel_vec2 v, reel_vec2 axis) {
    return v2(v.x * axis.x - v.y * axis.y, v.x * axis.y + v.y * axis.x);
}

// The bias keeps two edges that meet on a half pixel from rounding apart.
static inline float plane_snap(float value) {
    return floorf(value + 0.504f);
}

static inline reel_vec2 v2_snap(reel_vec2 v) {
    return v2(plane_snap(v.x), plane_snap(v.y));
}

// Takes (0, 0) to `origin`, and (1, 0) to `origin + axis`.
typedef struct placement {
    reel_vec2 origin, axis;
} placement;

static inline placement placement_make(reel_vec2 position, float rotation, float scale) {
    return (placement){position, v2_scale(v2_direction(rotation), scale)};
}

static inline reel_vec2 placement_point(placement place, reel_vec2 point) {
    return v2_add_scaled(place.origin, v2_turn(point, place.axis), 1);
}

static inline placement placement_combine(placement outer, placement inner) {
    return (placement){placement_point(outer, inner.origin), v2_turn(inner.axis, outer.axis)};
}

static inline bool placement_is_upright(placement place) {
    return place.axis.y == 0 && place.axis.x > 0;
}

#endif
