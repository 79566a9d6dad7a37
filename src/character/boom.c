// What a camera moves by: a ball that stays out of walls, and a curve through points.
#include <reel/third_person.h>

// What the ball keeps from walls, as a part of its radius, so that a cast starts clear.
#define SKIN 0.02f

enum {
    MOST_PUSHES = 4,
    STEPS_PER_SPAN = 16
};

static reel_vec3 push_out(const reel_physics *physics, const reel_query_filter *filter,
                          reel_probe ball) {
    for (int push = 0; push < MOST_PUSHES; push++) {
        reel_physics_hit hits[MOST_PUSHES], deepest = {0};
        int count = reel_physics_overlap(physics, &ball, 0, filter, hits, MOST_PUSHES);
        for (int i = 0; i < count && i < MOST_PUSHES; i++)
            deepest = hits[i].distance < deepest.distance ? hits[i] : deepest;
        if (deepest.distance == 0)
            break;
        ball.position = reel_vec3_add_scaled(ball.position, deepest.normal,
                                             SKIN * ball.size.x / 2 - deepest.distance);
    }
    return ball.position;
}

reel_vec3 reel_boom_reach(const reel_physics *physics, const reel_query_filter *filter,
                          reel_vec3 from, reel_vec3 to, float radius) {
    reel_probe ball = {REEL_COLLIDER_SHAPE_SPHERE, reel_v3(2 * radius, 2 * radius, 2 * radius),
                       .position = from};
    ball.position = push_out(physics, filter, ball);
    reel_vec3 motion = reel_vec3_sub(to, ball.position);
    reel_physics_hit hit;
    if (!reel_physics_cast(physics, &ball, motion, filter, &hit))
        return to;
    return reel_vec3_add_scaled(ball.position, reel_vec3_normalize(motion),
                                reel_max(hit.distance - SKIN * radius, 0));
}

// The direction through a point, no longer than the span, so that uneven spans make no loops.
static reel_vec3 tangent_at(const reel_vec3 *points, int count, int index, float span) {
    reel_vec3 before = points[index > 0 ? index - 1 : 0];
    reel_vec3 after = points[index + 1 < count ? index + 1 : index];
    float around =
        reel_vec3_distance(before, points[index]) + reel_vec3_distance(points[index], after);
    return reel_vec3_scale(reel_vec3_sub(after, before), around > 0 ? span / around : 0);
}

reel_vec3 reel_path_point(const reel_vec3 *points, int count, float place) {
    if (count < 2)
        return count == 1 ? points[0] : reel_v3(0, 0, 0);
    place = place > 0 ? reel_min(place, (float)(count - 1)) : 0;
    int index = (int)reel_min(place, (float)(count - 2));
    float t = place - (float)index, span = reel_vec3_distance(points[index], points[index + 1]);
    reel_vec3 point = reel_vec3_lerp(points[index], points[index + 1], t * t * (3 - 2 * t));
    point =
        reel_vec3_add_scaled(point, tangent_at(points, count, index, span), t * (t - 1) * (t - 1));
    return reel_vec3_add_scaled(point, tangent_at(points, count, index + 1, span), t * t * (t - 1));
}

static float step_length(const reel_vec3 *points, int count, int step) {
    return reel_vec3_distance(reel_path_point(points, count, (float)step / STEPS_PER_SPAN),
                              reel_path_point(points, count, (float)(step + 1) / STEPS_PER_SPAN));
}

float reel_path_place(const reel_vec3 *points, int count, float share) {
    int steps = (count - 1) * STEPS_PER_SPAN;
    float whole = 0;
    for (int step = 0; step < steps; step++)
        whole += step_length(points, count, step);
    float left = whole * share;
    for (int step = 0; step < steps; step++) {
        float length = step_length(points, count, step);
        if (left < length)
            return ((float)step + left / length) / STEPS_PER_SPAN;
        left -= length;
    }
    return (float)(count - 1) * (whole > 0 ? 1 : share);
}
