// Spheres and capsules against each other, and against boxes and hulls.
#include "physics/collide/collide.h"

// The cosine within which a contact's normal counts as that of a face.
#define ON_FACE 0.9995f

// Capsules that lie side by side touch at both ends of the stretch that they share.
static void lie_together(const convex *first, const convex *second, float margin, manifold *out) {
    vec3 axis = sub(first->points[1], first->points[0]);
    vec3 other = sub(second->points[1], second->points[0]);
    float whole = length_squared(axis);
    float rate = dot(axis, other);
    if (rate * rate <= 0.995f * whole * length_squared(other))
        return;
    float start = dot(sub(second->points[0], first->points[0]), axis);
    float near = reel_clamp(-start / rate, 0, 1);
    float far = reel_clamp((whole - start) / rate, 0, 1);
    if (fabsf(far - near) < 0.05f)
        return;
    contact_point points[2];
    for (int i = 0; i < 2; i++) {
        vec3 core = add_scaled(second->points[0], other, i ? far : near);
        vec3 offset = sub(core, first->points[0]);
        offset = add_scaled(offset, axis, -dot(offset, axis) / whole);
        float separation = dot(offset, out->normal) - first->radius - second->radius;
        if (separation > margin || dot(offset, out->normal) < ON_FACE * length(offset))
            return;
        points[i] = (contact_point){add_scaled(core, out->normal, -second->radius), separation};
    }
    phys_keep_points(points, 2, out);
}

float phys_collide_balls(const convex *first, const convex *second, float margin, manifold *out) {
    vec3 on_first = first->points[0];
    vec3 on_second = second->points[0];
    vec3 axis = sub(first->points[first->count - 1], on_first);
    if (second->count == 2)
        phys_nearest_on_segments(first->points, second->points, &on_first, &on_second);
    else if (first->count == 2)
        on_first =
            add_scaled(on_first, axis,
                       reel_clamp(dot(sub(on_second, on_first), axis) / dot(axis, axis), 0, 1));
    vec3 offset = sub(on_second, on_first);
    float distance = length(offset);
    float separation = distance - first->radius - second->radius;
    if (separation > margin)
        return separation;
    vec3 normal = first->count == 2 ? perpendicular(normalize(axis)) : (vec3){0, 1, 0};
    if (distance > 1e-6f)
        normal = scale(offset, 1 / distance);
    set_one_point(out, normal, add_scaled(on_second, normal, -second->radius), separation);
    if (second->count == 2)
        lie_together(first, second, margin, out);
    return separation;
}

parting phys_best_face(const hull *form, const vec3 *points, int count) {
    parting best = {.separation = -INFINITY};
    for (int face = 0; face < form->face_count; face++) {
        plane side = form->planes[face];
        float separation = least_along(points, count, side.normal) - side.offset;
        if (separation > best.separation)
            best = (parting){side.normal, separation, face};
    }
    return best;
}

// The ball's core is in the hull.
static float collide_deep(const hull *form, const convex *ball, parting face, float margin,
                          manifold *out) {
    parting best = {.separation = -INFINITY};
    vec3 along = sub(ball->points[ball->count - 1], ball->points[0]);
    for (int edge = 0; ball->count == 2 && edge < form->edge_count; edge++) {
        vec3 normal;
        if (!edge_normal_across(form, edge, along, &normal))
            continue;
        vec3 corner = form->corners[form->edges[edge].corners[0]];
        float separation = dot(normal, sub(ball->points[0], corner));
        if (separation > best.separation)
            best = (parting){normal, separation, edge};
    }
    if (clearly_exceeds(best.separation, face.separation)) {
        vec3 ends[2];
        hull_edge_ends(form, best.first, ends);
        best.separation -= ball->radius;
        phys_touch_edges(ends, ball->points, best, out);
        out->points[0].position = add_scaled(out->points[0].position, best.normal, -ball->radius);
        return best.separation;
    }
    polygon side;
    phys_hull_face(form, face.first, &side);
    phys_clip_capsule(&side, ball, margin, out);
    if (out->count == 0) {
        vec3 lowest = ball->points[farthest_point(ball->points, ball->count, negate(face.normal))];
        set_one_point(out, face.normal, add_scaled(lowest, face.normal, -ball->radius),
                      face.separation - ball->radius);
    }
    return face.separation - ball->radius;
}

// A capsule that lies on a face gets two points, if they are about as deep as the one it has.
static void rest_on_face(const hull *form, const convex *ball, float separation, float margin,
                         manifold *out) {
    manifold clipped;
    polygon side;
    for (int face = 0; face < form->face_count; face++) {
        if (dot(form->planes[face].normal, out->normal) < ON_FACE)
            continue;
        phys_hull_face(form, face, &side);
        phys_clip_capsule(&side, ball, margin, &clipped);
        if (clipped.count == 2 && deepest_point(&clipped)->separation < separation + 5e-4f) {
            out->normal = clipped.normal;
            phys_keep_points(clipped.points, 2, out);
            return;
        }
    }
}

float phys_collide_hull_ball(const hull *form, const convex *ball, float margin, manifold *out) {
    parting face = phys_best_face(form, ball->points, ball->count);
    if (face.separation - ball->radius > margin)
        return face.separation - ball->radius;
    nearest found = phys_nearest(&(convex){form->corners, form->corner_count}, ball, splat(0));
    if (found.distance < 1e-5f)
        return collide_deep(form, ball, face, margin, out);
    float separation = found.distance - ball->radius;
    if (separation > margin)
        return separation;
    set_one_point(out, found.normal, add_scaled(found.on_second, found.normal, -ball->radius),
                  separation);
    if (ball->count == 2)
        rest_on_face(form, ball, separation, margin, out);
    return separation;
}

ALWAYS_INLINE vec3 offset_from_box(vec3 half, vec3 point) {
    return sub(point, reel_vec3_min(reel_vec3_max(point, negate(half)), half));
}

// The point of a segment that is nearest to a box. The slope of the squared distance rises along
// the segment, in straight pieces that bend where it crosses the box's planes.
static vec3 nearest_to_box(vec3 half, vec3 start, vec3 end) {
    vec3 along = sub(end, start);
    float low = 0;
    float high = 1;
    float low_slope = dot(offset_from_box(half, start), along);
    float high_slope = dot(offset_from_box(half, end), along);
    if (low_slope >= 0)
        return start;
    if (high_slope <= 0)
        return end;
    for (int face = 0; face < 6; face++) {
        float side = component(half, face / 2) * (face % 2 ? 1.0f : -1.0f);
        float bend = (side - component(start, face / 2)) / component(along, face / 2);
        if (!(bend > low && bend < high))
            continue;
        float slope = dot(offset_from_box(half, add_scaled(start, along, bend)), along);
        if (slope < 0) {
            low = bend;
            low_slope = slope;
        } else {
            high = bend;
            high_slope = slope;
        }
    }
    return add_scaled(start, along, low + (high - low) * low_slope / (low_slope - high_slope));
}

float phys_collide_box_ball(vec3 half, const convex *ball, float margin, manifold *out) {
    vec3 core = ball->points[0];
    if (ball->count == 2)
        core = nearest_to_box(half, core, ball->points[1]);
    vec3 offset = offset_from_box(half, core);
    float distance = length(offset);
    float separation = distance - ball->radius;
    if (separation > margin)
        return separation;
    placed_hull box;
    if (distance < 1e-4f) {
        phys_hull_of_box(&box, half, NULL);
        parting face = phys_best_face(&box.form, ball->points, ball->count);
        return collide_deep(&box.form, ball, face, margin, out);
    }
    vec3 normal = scale(offset, 1 / distance);
    set_one_point(out, normal, add_scaled(core, normal, -ball->radius), separation);
    if (ball->count == 2 && greatest_component(absolute(normal)) >= ON_FACE) {
        phys_hull_of_box(&box, half, NULL);
        rest_on_face(&box.form, ball, separation, margin, out);
    }
    return separation;
}
