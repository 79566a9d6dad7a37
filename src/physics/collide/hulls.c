// Boxes and hulls against each other, by the separating axis test.
#include "physics/collide/collide.h"

typedef struct edge_list {
    uint8_t edges[HULL_MAX_EDGES];
    int count;
} edge_list;

// The edges that come within `reach` of the back of a plane.
static void list_near_edges(const hull *form, plane side, float reach, edge_list *list) {
    bool near[HULL_MAX_CORNERS];
    for (int i = 0; i < form->corner_count; i++)
        near[i] = plane_distance(side, form->corners[i]) <= reach;
    list->count = 0;
    for (int edge = 0; edge < form->edge_count; edge++) {
        list->edges[list->count] = (uint8_t)edge;
        list->count += near[form->edges[edge].corners[0]] || near[form->edges[edge].corners[1]];
    }
}

// Two edges give an axis only if each is its hull's outermost along it.
static parting best_edges(const hull *first, const hull *second, const edge_list *lists) {
    parting best = {.separation = -INFINITY};
    for (const uint8_t *b = lists[1].edges; b < lists[1].edges + lists[1].count; b++) {
        vec3 ends[2];
        hull_edge_ends(second, *b, ends);
        vec3 along = sub(ends[1], ends[0]);
        vec3 left = second->planes[second->edges[*b].faces[0]].normal;
        vec3 right = second->planes[second->edges[*b].faces[1]].normal;
        for (const uint8_t *a = lists[0].edges; a < lists[0].edges + lists[0].count; a++) {
            vec3 own[2];
            hull_edge_ends(first, *a, own);
            vec3 direction = sub(own[1], own[0]);
            vec3 normal;
            if (dot(left, direction) * dot(right, direction) >= 0 ||
                !edge_normal_across(first, *a, along, &normal) ||
                dot(normal, add(left, right)) >= 0)
                continue;
            float separation = dot(normal, sub(ends[0], own[0]));
            if (separation > best.separation)
                best = (parting){normal, separation, *a, *b};
        }
    }
    return best;
}

// A face's points may all be cut away, or the deepest of them, where shapes meet edge to edge.
static bool needs_edges(const manifold *out, float face_separation, float edge_separation) {
    if (clearly_exceeds(edge_separation, face_separation))
        return true;
    return out->count == 0 && edge_separation > face_separation - 1e-3f && edge_separation < 0;
}

float phys_collide_hulls(const hull *first, const hull *second, float margin, manifold *out) {
    nearest apart = phys_nearest(&(convex){first->corners, first->corner_count},
                                 &(convex){second->corners, second->corner_count}, splat(0));
    if (apart.distance > margin)
        return apart.distance;
    parting own = phys_best_face(first, second->corners, second->corner_count);
    parting other = phys_best_face(second, first->corners, first->corner_count);
    bool flipped = clearly_exceeds(other.separation, own.separation);
    parting face = flipped ? other : own;
    // Edges that are farther from the other hull than a face is deep cannot do better than it.
    float reach = reel_max(apart.distance, -face.separation) + 1e-3f;
    edge_list lists[2];
    list_near_edges(first, second->planes[other.first], reach, &lists[0]);
    list_near_edges(second, first->planes[own.first], reach, &lists[1]);
    parting edges = best_edges(first, second, lists);
    float best = reel_max(face.separation, edges.separation);
    if (best > margin)
        return best;
    if (apart.distance > 0 && best < apart.distance - 1e-3f) {
        // A corner is nearest to a corner or to an edge.
        set_one_point(out, apart.normal, apart.on_second, apart.distance);
        return apart.distance;
    }
    if (!clearly_exceeds(edges.separation, face.separation)) {
        polygon reference;
        polygon incident;
        phys_hull_face(flipped ? second : first, face.first, &reference);
        phys_hull_face_toward(flipped ? first : second, negate(face.normal), &incident);
        phys_clip_faces(&reference, &incident, flipped, margin, out);
    }
    if (needs_edges(out, face.separation, edges.separation)) {
        vec3 ends[2][2];
        hull_edge_ends(first, edges.first, ends[0]);
        hull_edge_ends(second, edges.second, ends[1]);
        phys_touch_edges(ends[0], ends[1], edges, out);
    }
    return best;
}

typedef struct box {
    vec3 center, axes[3];
    float half[3];
} box;

static void box_face_toward(const box *form, vec3 direction, polygon *out) {
    vec3 facing = {dot(form->axes[0], direction), dot(form->axes[1], direction),
                   dot(form->axes[2], direction)};
    int axis = greatest_axis(absolute(facing));
    float sign = component(facing, axis) < 0 ? -1 : 1;
    out->normal = scale(form->axes[axis], sign);
    vec3 middle = add_scaled(form->center, out->normal, form->half[axis]);
    vec3 u = scale(form->axes[(axis + 1) % 3], form->half[(axis + 1) % 3] * sign);
    vec3 v = scale(form->axes[(axis + 2) % 3], form->half[(axis + 2) % 3]);
    out->corners[0] = add(add(middle, u), v);
    out->corners[1] = add(sub(middle, u), v);
    out->corners[2] = sub(sub(middle, u), v);
    out->corners[3] = sub(add(middle, u), v);
    out->count = 4;
}

static void box_edge_toward(const box *form, int axis, vec3 direction, vec3 *ends) {
    vec3 middle = form->center;
    for (int other = 0; other < 3; other++)
        if (other != axis)
            middle = add_scaled(middle, form->axes[other],
                                copysignf(form->half[other], dot(form->axes[other], direction)));
    ends[0] = add_scaled(middle, form->axes[axis], -form->half[axis]);
    ends[1] = add_scaled(middle, form->axes[axis], form->half[axis]);
}

ALWAYS_INLINE quad quad_of(vec3 v) {
    return (quad){v.x, v.y, v.z, 0};
}

ALWAYS_INLINE quad quad_abs(quad v) {
    return (quad)((quad_mask)v & INT32_MAX);
}

// Lane i gets what lane i + 1 had, among the first three.
ALWAYS_INLINE quad quad_next(quad v) {
    return (quad){v[1], v[2], v[0], v[3]};
}

// Tests the first box's three axes at once against each axis of the second.
static parting best_box_edges(const box *first, const box *second) {
    quad half_1 = {first->half[1], first->half[2], first->half[0], 0};
    quad half_2 = quad_next(half_1);
    quad center_1 = quad_next(quad_of(second->center));
    quad center_2 = quad_next(center_1);
    parting best = {.separation = -INFINITY};
    for (int b = 0; b < 3; b++) {
        quad axis_1 = quad_next(quad_of(second->axes[b]));
        quad axis_2 = quad_next(axis_1);
        quad gap = quad_abs(center_2 * axis_1 - center_1 * axis_2) -
                   (half_1 * quad_abs(axis_2) + half_2 * quad_abs(axis_1)) -
                   (second->half[(b + 1) % 3] * quad_abs(quad_of(second->axes[(b + 2) % 3])) +
                    second->half[(b + 2) % 3] * quad_abs(quad_of(second->axes[(b + 1) % 3])));
        quad squared = axis_1 * axis_1 + axis_2 * axis_2;
        for (int a = 0; a < 3; a++) {
            float separation = squared[a] > 1e-4f ? gap[a] / sqrtf(squared[a]) : -INFINITY;
            int chosen = separation > best.separation;
            best.first += chosen * (a - best.first);
            best.second += chosen * (b - best.second);
            best.separation = reel_max(separation, best.separation);
        }
    }
    return best;
}

static vec3 toward(vec3 axis, vec3 target) {
    return dot(axis, target) < 0 ? negate(axis) : axis;
}

float phys_collide_boxes(vec3 first, vec3 second, const frame *place, float margin, manifold *out) {
    mat3 spread = mat3_absolute(&place->axes);
    vec3 own_gaps = sub(sub(absolute(place->origin), first), mat3_apply(&spread, second));
    vec3 other_gaps = sub(sub(absolute(mat3_unapply(&place->axes, place->origin)), second),
                          mat3_unapply(&spread, first));
    float own = greatest_component(own_gaps);
    float other = greatest_component(other_gaps);
    if (reel_max(own, other) > margin)
        return reel_max(own, other);
    box a = {{0}, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {first.x, first.y, first.z}};
    box b = {place->origin,
             {place->axes.x, place->axes.y, place->axes.z},
             {second.x, second.y, second.z}};
    parting edges = best_box_edges(&a, &b);
    if (edges.separation > margin)
        return edges.separation;
    bool flipped = clearly_exceeds(other, own);
    float face = flipped ? other : own;
    if (!clearly_exceeds(edges.separation, face)) {
        vec3 normal = flipped ? toward(b.axes[greatest_axis(other_gaps)], negate(b.center))
                              : toward(a.axes[greatest_axis(own_gaps)], b.center);
        polygon reference;
        polygon incident;
        box_face_toward(flipped ? &b : &a, normal, &reference);
        box_face_toward(flipped ? &a : &b, negate(normal), &incident);
        phys_clip_faces(&reference, &incident, flipped, margin, out);
    }
    if (needs_edges(out, face, edges.separation)) {
        edges.normal =
            toward(normalize(cross(a.axes[edges.first], b.axes[edges.second])), b.center);
        vec3 ends[2][2];
        box_edge_toward(&a, edges.first, edges.normal, ends[0]);
        box_edge_toward(&b, edges.second, negate(edges.normal), ends[1]);
        phys_touch_edges(ends[0], ends[1], edges, out);
    }
    return reel_max(face, edges.separation);
}
