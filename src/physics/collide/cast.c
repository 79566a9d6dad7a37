// Convex shapes that move in a straight line. Each round finds a plane between the shapes and
// advances to it, which never goes too far.
#include "physics/collide/collide.h"

// A cast aims to stop this far away, and is content with half as much again.
#define HAIR 5e-4f
// Motion that closes by less than this sine slides along what it touches.
#define GRAZING 1e-4f

enum {
    MAX_ROUNDS = 24
};

typedef struct cast {
    const convex *moving;
    box_sweep sweep;
    impact *hit;
    bool found, stuck;
} cast;

static void advance(cast *move, const convex *target, int number, int surface) {
    vec3 motion = move->sweep.motion;
    float radii = target->radius + move->moving->radius;
    float least_closing = GRAZING * length(motion);
    float fraction = 0;
    nearest found = phys_nearest(target, move->moving, splat(0));
    if (found.distance == 0) {
        move->stuck = true;
        return;
    }
    for (int round = 0; round < MAX_ROUNDS; round++) {
        float gap = found.distance - radii;
        float closing = -dot(found.normal, motion);
        if (closing <= least_closing)
            return;
        if (gap <= 1.5f * HAIR)
            break;
        fraction += (gap - HAIR) / closing;
        if (fraction > move->hit->fraction)
            return;
        nearest next = phys_nearest(target, move->moving, scale(motion, fraction));
        if (next.distance == 0)
            break;
        found = next;
    }
    *move->hit = (impact){fraction, add_scaled(found.on_first, found.normal, target->radius),
                          found.normal, number, surface};
    move->sweep.fraction = fraction;
    move->found = true;
}

static void advance_to_triangle(void *context, const triangle *face) {
    cast *move = context;
    const convex *moving = move->moving;
    const vec3 *corners = face->corners;
    vec3 normal = normalize(cross(sub(corners[1], corners[0]), sub(corners[2], corners[0])));
    if (!face->is_ground && dot(normal, sub(move->sweep.center, corners[0])) < 0)
        normal = negate(normal);
    float height = least_along(moving->points, moving->count, normal) - dot(normal, corners[0]) -
                   moving->radius;
    float rise = dot(normal, move->sweep.motion);
    // What skims the triangle's plane must not be stopped by its edges.
    bool skims = height > -2 * HAIR && rise >= -GRAZING * length(move->sweep.motion);
    if (!skims && height + reel_min(rise, 0) * move->hit->fraction <= 2 * HAIR)
        advance(move, &(convex){corners, 3}, face->number, face->surface);
}

bool phys_cast_core(const shape *target, const convex *moving, vec3 motion, impact *hit,
                    bool *stuck) {
    reel_bounds box =
        bounds_grow(bounds_of_points(moving->points, moving->count), moving->radius + 2 * HAIR);
    cast move = {moving, {bounds_center(box), bounds_half(box), motion, hit->fraction}, hit};
    if (target->kind == SHAPE_TRIANGLES) {
        phys_triangles_along(target->triangles, &move.sweep, advance_to_triangle, &move);
    } else {
        vec3 points[HULL_MAX_CORNERS];
        int count = phys_shape_core(target, &(frame){.axes = mat3_diagonal(splat(1))}, points);
        advance(&move, &(convex){points, count, target->radius}, -1, 0);
    }
    *stuck = move.stuck;
    return move.found;
}

bool phys_cast_shape(const shape *target, const shape *moving, const frame *place, vec3 motion,
                     impact *hit) {
    vec3 points[HULL_MAX_CORNERS];
    convex core = {points, phys_shape_core(moving, place, points), moving->radius};
    bool stuck;
    bool found = phys_cast_core(target, &core, motion, hit, &stuck);
    if (!stuck)
        return found;
    collision overlap;
    phys_collide_any(target, moving, place, 2 * HAIR, &overlap);
    for (const manifold *patch = overlap.manifolds; patch < overlap.manifolds + overlap.count;
         patch++) {
        if (-dot(patch->normal, motion) <= GRAZING * length(motion))
            continue;
        const contact_point *point = deepest_point(patch);
        *hit = (impact){0, add_scaled(point->position, patch->normal, -point->separation),
                        patch->normal, patch->triangle, patch->surface};
        return true;
    }
    return found;
}
