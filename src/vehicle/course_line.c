// The racing line: the path between the road's edges that bends least.
#include "vehicle/course.h"

// How near the line comes to the road's edge.
#define EDGE_ROOM 2.2f

enum {
    // Long bends straighten slowly between near neighbours, so far ones go first.
    WIDEST_STRIDE = 8,
    ROUNDS = 60,
    // The stride over which a bend is measured.
    BEND_STRIDE = 4,
};

// How a path through three points bends, seen from above: 1 / the radius, to the right.
static float course_bend(reel_vec3 before, reel_vec3 at, reel_vec3 after) {
    before.y = at.y = after.y = 0;
    reel_vec3 in = reel_vec3_sub(at, before), out = reel_vec3_sub(after, at);
    float sides = reel_vec3_length(in) * reel_vec3_length(out) * reel_vec3_distance(before, after);
    return sides > 0 ? -2 * reel_vec3_cross(in, out).y / sides : 0;
}

static reel_vec3 line_at(const course_route *route, int index, bool is_closed) {
    int last = route->count - 1, kept = index < 0 ? 0 : index > last ? last : index;
    const course_section *section =
        &route->sections[is_closed ? (index % last + last) % last : kept];
    float beyond = is_closed ? 0 : (float)(index - kept) * COURSE_SPACING;
    return reel_vec3_add_scaled(
        reel_vec3_add_scaled(section->center, section->right, section->line), section->forward,
        beyond);
}

// Moves each point towards the smooth curve through its four neighbours.
static void relax(course_route *route, int stride, bool is_closed) {
    for (int i = !is_closed; i < route->count - 1; i++) {
        course_section *section = &route->sections[i];
        reel_vec3 near = reel_vec3_lerp(line_at(route, i - stride, is_closed),
                                        line_at(route, i + stride, is_closed), 0.5f);
        reel_vec3 far = reel_vec3_lerp(line_at(route, i - 2 * stride, is_closed),
                                       line_at(route, i + 2 * stride, is_closed), 0.5f);
        reel_vec3 miss =
            reel_vec3_sub(reel_vec3_lerp(far, near, 4.0f / 3), line_at(route, i, is_closed));
        float room = reel_max(section->half_width - EDGE_ROOM, 0);
        float moved = section->line + miss.x * section->right.x + miss.z * section->right.z;
        section->line = reel_clamp(moved, -room, room);
    }
}

void course_find_line(course_route *route, bool is_closed) {
    for (int stride = WIDEST_STRIDE; stride >= 1; stride /= 2)
        for (int round = 0; round < ROUNDS && route->count > 4 * stride; round++)
            relax(route, stride, is_closed);
    if (is_closed)
        route->sections[route->count - 1].line = route->sections[0].line;
    for (int i = 0; i < route->count; i++)
        route->sections[i].curvature =
            course_bend(line_at(route, i - BEND_STRIDE, is_closed), line_at(route, i, is_closed),
                        line_at(route, i + BEND_STRIDE, is_closed));
}
