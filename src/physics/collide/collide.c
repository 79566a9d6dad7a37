#include "physics/collide/collide.h"

ALWAYS_INLINE convex ball_of(const shape *form, vec3 center, vec3 axis, vec3 *ends) {
    ends[0] = add_scaled(center, axis, -form->half.y);
    ends[1] = add_scaled(center, axis, form->half.y);
    return (convex){ends, form->kind == SHAPE_CAPSULE ? 2 : 1, form->radius};
}

static float collide_convex(const shape *first, const shape *second, const frame *place,
                            float margin, manifold *out) {
    if (first->kind == SHAPE_BOX && second->kind == SHAPE_BOX)
        return phys_collide_boxes(first->half, second->half, place, margin, out);
    if (second->kind >= SHAPE_BOX) {
        placed_hull room;
        return phys_collide_hulls(&first->hull->form, phys_shape_hull(second, place, &room), margin,
                                  out);
    }
    vec3 ends[2][2];
    convex ball = ball_of(second, place->origin, place->axes.y, ends[1]);
    if (first->kind == SHAPE_HULL)
        return phys_collide_hull_ball(&first->hull->form, &ball, margin, out);
    if (first->kind == SHAPE_BOX)
        return phys_collide_box_ball(first->half, &ball, margin, out);
    convex own = ball_of(first, splat(0), (vec3){0, 1, 0}, ends[0]);
    return phys_collide_balls(&own, &ball, margin, out);
}

void phys_collide(const shape *first, const shape *second, const frame *place, float margin,
                  collision *result) {
    if (first->kind == SHAPE_TRIANGLES) {
        phys_collide_triangles(first->triangles, second, place, margin, result);
        return;
    }
    manifold *out = &result->manifolds[0];
    out->count = 0;
    out->triangle = -1;
    out->surface = 0;
    result->gap = collide_convex(first, second, place, margin, out);
    result->count = out->count > 0;
}

void phys_collide_any(const shape *first, const shape *second, const frame *place, float margin,
                      collision *result) {
    if (first->kind >= second->kind) {
        phys_collide(first, second, place, margin, result);
        return;
    }
    frame back = {mat3_transpose(&place->axes), frame_unpoint(place, splat(0))};
    phys_collide(second, first, &back, margin, result);
    for (manifold *patch = result->manifolds; patch < result->manifolds + result->count; patch++) {
        patch->normal = negate(mat3_apply(&place->axes, patch->normal));
        for (contact_point *point = patch->points; point < patch->points + patch->count; point++)
            point->position =
                add_scaled(frame_point(place, point->position), patch->normal, point->separation);
    }
}

void phys_measure(const shape *first, const shape *second, const frame *place, float margin,
                  collision *result) {
    if (first->kind == SHAPE_TRIANGLES || first->kind < SHAPE_BOX || second->kind < SHAPE_BOX) {
        phys_collide_any(first, second, place, margin, result);
        return;
    }
    placed_hull rooms[2];
    const hull *a = phys_shape_hull(first, NULL, &rooms[0]);
    const hull *b = phys_shape_hull(second, place, &rooms[1]);
    nearest found = phys_nearest(&(convex){a->corners, a->corner_count},
                                 &(convex){b->corners, b->corner_count}, splat(0));
    if (found.distance == 0) {
        phys_collide_any(first, second, place, reel_min(margin, 0) + 1e-5f, result);
        return;
    }
    result->manifolds[0] = (manifold){.triangle = -1};
    set_one_point(&result->manifolds[0], found.normal, found.on_second, found.distance);
    result->count = found.distance <= margin;
    result->gap = found.distance;
}
