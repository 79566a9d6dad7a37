// Convex shapes against meshes and height fields. A triangle may push only in directions in which
// its neighbours do not lie, so that nothing catches on an inner edge.
#include "physics/collide/collide.h"

// The sine by which a normal may lean over a neighbour.
#define LEAN 0.005f
// Triangles whose normals agree to this cosine share a manifold.
#define SAME_SLOPE 0.9995f

enum {
    GROUP_POINTS = 16
};

typedef struct group {
    manifold patch;
    contact_point points[GROUP_POINTS];
    int count;
    float deepest;
} group;

typedef struct meeting {
    convex core;
    // NULL for a sphere or a capsule.
    const hull *form;
    vec3 center;
    float margin;
    group groups[MAX_MANIFOLDS];
    int group_count;
    // The deepest contact of a ball that no triangle would take.
    manifold refused;
} meeting;

// The direction from an edge, at right angles to it, toward a point.
static vec3 away_from_edge(const triangle *face, int edge, vec3 point) {
    vec3 along = sub(face->corners[(edge + 1) % 3], face->corners[edge]);
    vec3 offset = sub(point, face->corners[edge]);
    return normalize(add_scaled(offset, along, -dot(offset, along) / length_squared(along)));
}

static bool may_push(const triangle *face, vec3 normal) {
    int top = farthest_point(face->corners, 3, normal);
    const int edges[2] = {top, (top + 2) % 3};
    for (int i = 0; i < 2; i++) {
        vec3 along = sub(face->corners[(top + 1 + i) % 3], face->corners[top]);
        if (-dot(normal, along) <= 1e-4f * length(along))
            return dot(normal, away_from_edge(face, edges[i], face->wings[edges[i]])) <= LEAN;
    }
    // At a corner there are neighbours that it does not know of. Only past a sharp edge is it safe
    // to judge by the one that it does.
    for (int i = 0; i < 2; i++) {
        vec3 wing = away_from_edge(face, edges[i], face->wings[edges[i]]);
        if (dot(normal, wing) <= LEAN)
            continue;
        bool sharp =
            dot(wing, away_from_edge(face, edges[i], face->corners[(edges[i] + 2) % 3])) > -0.2f;
        if (!sharp || dot(normal, sub(face->wings[edges[i]], face->corners[top])) > 0)
            return false;
    }
    return true;
}

static void collide_ball(meeting *meet, const triangle *face, const polygon *front, manifold *out) {
    const convex *ball = &meet->core;
    phys_clip_capsule(front, ball, meet->margin, out);
    float lowest = least_along(ball->points, ball->count, front->normal) -
                   dot(front->normal, front->corners[0]) - ball->radius;
    float on_face = out->count > 0 ? deepest_point(out)->separation : INFINITY;
    if (on_face <= lowest + 1e-4f && lowest >= -ball->radius)
        return;
    nearest found = phys_nearest(&(convex){face->corners, 3}, ball, splat(0));
    float separation = found.distance - ball->radius;
    if (found.distance < 1e-5f || fabsf(on_face - separation) < 2e-4f)
        return;
    // It reaches behind the face around an edge, not through it.
    if (on_face < separation)
        out->count = 0;
    if (separation > meet->margin)
        return;
    manifold *into = out;
    if (!may_push(face, found.normal)) {
        if (meet->refused.count > 0 && meet->refused.points[0].separation <= separation)
            return;
        into = &meet->refused;
        *into = *out;
    }
    set_one_point(into, found.normal, add_scaled(found.on_second, found.normal, -ball->radius),
                  separation);
}

// The best axes that are not the triangle's normal: `second` is a face of the hull if `first` is
// -1, and otherwise they are edges. Returns the greatest separation, of axes that may not push too.
static float best_other_axis(const hull *form, const triangle *face, parting *best) {
    float most = -INFINITY;
    for (int side = 0; side < form->face_count; side++) {
        plane surface = form->planes[side];
        float separation = least_along(face->corners, 3, surface.normal) - surface.offset;
        most = reel_max(most, separation);
        if (clearly_exceeds(separation, best->separation) && may_push(face, negate(surface.normal)))
            *best = (parting){negate(surface.normal), separation, -1, side};
    }
    for (int i = 0; i < 3; i++) {
        vec3 from = face->corners[i];
        vec3 along = sub(face->corners[(i + 1) % 3], from);
        for (int edge = 0; edge < form->edge_count; edge++) {
            vec3 normal;
            if (!edge_normal_across(form, edge, along, &normal) ||
                dot(normal, sub(face->corners[(i + 2) % 3], from)) < 0)
                continue;
            float separation = dot(normal, sub(from, form->corners[form->edges[edge].corners[0]]));
            most = reel_max(most, separation);
            if (clearly_exceeds(separation, best->separation) && may_push(face, negate(normal)))
                *best = (parting){negate(normal), separation, i, edge};
        }
    }
    return most;
}

static void collide_hull(const meeting *meet, const triangle *face, const polygon *front,
                         float separation, manifold *out) {
    parting best = {front->normal, separation, -1, -1};
    float most = reel_max(separation, best_other_axis(meet->form, face, &best));
    if (most > meet->margin)
        return;
    polygon side;
    if (best.second < 0) {
        phys_hull_face_toward(meet->form, negate(front->normal), &side);
        phys_clip_faces(front, &side, false, meet->margin, out);
    } else if (best.first < 0) {
        phys_hull_face(meet->form, best.second, &side);
        phys_clip_faces(&side, front, true, meet->margin, out);
        // The triangle's corner is in the hull, but just beside this narrow face.
        if (out->count == 0 && best.separation < 0) {
            vec3 corner = face->corners[farthest_point(face->corners, 3, best.normal)];
            set_one_point(out, best.normal, add_scaled(corner, best.normal, best.separation),
                          best.separation);
        }
    } else {
        vec3 ends[2];
        hull_edge_ends(meet->form, best.second, ends);
        const vec3 edge[2] = {face->corners[best.first], face->corners[(best.first + 1) % 3]};
        phys_touch_edges(edge, ends, best, out);
    }
    // A shape that only grazes the triangle is its neighbour's to push, not to be thrown aside.
    if (out->count > 0 && deepest_point(out)->separation < 8 * reel_min(most, 0) - 0.005f)
        out->count = 0;
}

static bool is_over(const triangle *ground, vec3 point) {
    for (int i = 0; i < 3; i++) {
        vec3 from = ground->corners[i];
        if (cross(sub(ground->corners[(i + 1) % 3], from), sub(point, from)).y < 0)
            return false;
    }
    return true;
}

// The group that a manifold belongs to. When all are taken, the shallowest gives way.
static group *find_group(meeting *meet, const manifold *found, float depth) {
    group *shallowest = meet->groups;
    for (group *known = meet->groups; known < meet->groups + meet->group_count; known++) {
        if (known->patch.surface == found->surface &&
            dot(known->patch.normal, found->normal) > SAME_SLOPE)
            return known;
        shallowest = known->deepest > shallowest->deepest ? known : shallowest;
    }
    if (meet->group_count == MAX_MANIFOLDS && shallowest->deepest <= depth)
        return NULL;
    group *fresh =
        meet->group_count < MAX_MANIFOLDS ? &meet->groups[meet->group_count++] : shallowest;
    fresh->count = 0;
    fresh->deepest = INFINITY;
    return fresh;
}

static void add_point(group *into, contact_point point) {
    for (int i = 0; i < into->count; i++)
        if (length_squared(sub(into->points[i].position, point.position)) < 1e-6f)
            return;
    if (into->count == GROUP_POINTS) {
        phys_keep_points(into->points, into->count, &into->patch);
        into->count = into->patch.count;
        memcpy(into->points, into->patch.points, sizeof into->patch.points);
    }
    into->points[into->count++] = point;
}

static void add_manifold(meeting *meet, const manifold *found) {
    float depth = deepest_point(found)->separation;
    group *into = find_group(meet, found, depth);
    if (!into)
        return;
    if (depth < into->deepest) {
        into->deepest = depth;
        into->patch = *found;
    }
    for (int i = 0; i < found->count; i++)
        add_point(into, found->points[i]);
}

static void meet_triangle(void *context, const triangle *face) {
    meeting *meet = context;
    const vec3 *corners = face->corners;
    vec3 normal = normalize(cross(sub(corners[1], corners[0]), sub(corners[2], corners[0])));
    bool behind = dot(normal, sub(meet->center, corners[0])) < 0;
    bool flipped = behind && !face->is_ground;
    polygon front;
    front.count = 3;
    front.normal = flipped ? negate(normal) : normal;
    for (int i = 0; i < 3; i++)
        front.corners[i] = corners[flipped ? 2 - i : i];
    const convex *core = &meet->core;
    vec3 lowest = core->points[farthest_point(core->points, core->count, negate(front.normal))];
    float separation = dot(front.normal, sub(lowest, corners[0])) - core->radius;
    if (separation > meet->margin)
        return;
    manifold found = {.triangle = face->number, .surface = face->surface};
    if (behind && face->is_ground && is_over(face, meet->center))
        set_one_point(&found, normal, add_scaled(lowest, normal, -core->radius), separation);
    else if (meet->form)
        collide_hull(meet, face, &front, separation, &found);
    else
        collide_ball(meet, face, &front, &found);
    if (found.count > 0 && !(face->is_ground && found.normal.y < -0.1f))
        add_manifold(meet, &found);
}

// The nearest point of a whole mesh is a true contact, whatever its neighbours are.
static bool is_deepest(const meeting *meet, float separation) {
    for (int i = 0; i < meet->group_count; i++)
        if (meet->groups[i].deepest < separation + 5e-4f)
            return false;
    return true;
}

void phys_collide_triangles(const reel_geometry *geometry, const shape *second, const frame *place,
                            float margin, collision *result) {
    placed_hull room;
    meeting meet;
    meet.center = frame_point(place, shape_center(second));
    meet.margin = margin;
    meet.group_count = meet.refused.count = 0;
    meet.form = second->kind >= SHAPE_BOX ? phys_shape_hull(second, place, &room) : NULL;
    int count = meet.form ? meet.form->corner_count : phys_shape_core(second, place, room.corners);
    meet.core = (convex){room.corners, count, second->radius};
    reel_bounds box = bounds_grow(bounds_of_points(room.corners, count), second->radius + margin);
    phys_triangles_in(geometry, box, meet_triangle, &meet);
    if (meet.refused.count > 0 && is_deepest(&meet, meet.refused.points[0].separation))
        add_manifold(&meet, &meet.refused);
    for (int i = 0; i < meet.group_count; i++) {
        result->manifolds[i] = meet.groups[i].patch;
        phys_keep_points(meet.groups[i].points, meet.groups[i].count, &result->manifolds[i]);
    }
    result->count = meet.group_count;
    result->gap = margin;
}
