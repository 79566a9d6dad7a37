// Turns features that touch into the points of a manifold.
#include "physics/collide/collide.h"

void phys_hull_face(const hull *form, int face, polygon *out) {
    out->count = hull_face_corners(form, face, out->corners);
    out->normal = form->planes[face].normal;
}

void phys_hull_face_toward(const hull *form, vec3 direction, polygon *out) {
    // Only faces at the farthest corner count: on a thin shape another may be turned more that way.
    int corner = farthest_point(form->corners, form->corner_count, direction);
    int best = 0;
    float most = -INFINITY;
    for (const hull_edge *edge = form->edges; edge < form->edges + form->edge_count; edge++) {
        for (int k = 0; k < 2 && (edge->corners[0] == corner || edge->corners[1] == corner); k++) {
            float facing = dot(form->planes[edge->faces[k]].normal, direction);
            best = facing > most ? edge->faces[k] : best;
            most = reel_max(facing, most);
        }
    }
    phys_hull_face(form, best, out);
}

// Twice the area of a triangle as seen along `normal`; negative if it runs clockwise.
ALWAYS_INLINE float signed_area(vec3 a, vec3 b, vec3 c, vec3 normal) {
    return dot(cross(sub(b, a), sub(c, a)), normal);
}

static int deepest_of(const contact_point *points, int count) {
    int best = 0;
    for (int i = 1; i < count; i++)
        if (points[i].separation < points[best].separation - 1e-4f)
            best = i;
    return best;
}

void phys_keep_points(const contact_point *points, int count, manifold *out) {
    if (count <= MANIFOLD_POINTS) {
        for (int i = 0; i < count; i++)
            out->points[i] = points[i];
        out->count = count;
        return;
    }
    int chosen[MANIFOLD_POINTS] = {deepest_of(points, count), -1, -1, -1};
    vec3 start = points[chosen[0]].position;
    float span = 1e-8f;
    for (int i = 0; i < count; i++) {
        float distance = length_squared(sub(points[i].position, start));
        chosen[1] = distance > span ? i : chosen[1];
        span = reel_max(distance, span);
    }
    // The other two are the farthest on each side of the line through the first two.
    float left = 1e-4f * span;
    float right = -left;
    for (int i = 0; chosen[1] >= 0 && i < count; i++) {
        float area =
            signed_area(start, points[chosen[1]].position, points[i].position, out->normal);
        chosen[2] = area > left ? i : chosen[2];
        chosen[3] = area < right ? i : chosen[3];
        left = reel_max(area, left);
        right = reel_min(area, right);
    }
    out->count = 0;
    for (int i = 0; i < MANIFOLD_POINTS; i++)
        if (chosen[i] >= 0)
            out->points[out->count++] = points[chosen[i]];
}

// The plane through an edge of a face, looking out. Its normal is as long as the edge.
ALWAYS_INLINE plane side_plane(const polygon *face, int from, int to) {
    vec3 outward = cross(sub(face->corners[to], face->corners[from]), face->normal);
    return (plane){outward, dot(outward, face->corners[from])};
}

int phys_clip_polygon(const vec3 *corners, int count, plane side, vec3 *kept) {
    int kept_count = 0;
    vec3 from = corners[count - 1];
    float from_height = plane_distance(side, from);
    for (int i = 0; i < count && kept_count < MAX_CLIPPED - 1; i++) {
        vec3 to = corners[i];
        float to_height = plane_distance(side, to);
        if (from_height * to_height < 0)
            kept[kept_count++] = reel_vec3_lerp(from, to, from_height / (from_height - to_height));
        kept[kept_count] = to;
        kept_count += to_height <= 0;
        from = to;
        from_height = to_height;
    }
    return kept_count;
}

void phys_clip_faces(const polygon *reference, const polygon *incident, bool flipped, float margin,
                     manifold *out) {
    vec3 buffers[2][MAX_CLIPPED];
    const vec3 *corners = incident->corners;
    int count = incident->count;
    for (int to = 0, from = reference->count - 1; to < reference->count && count > 0; from = to++) {
        plane side = side_plane(reference, from, to);
        // A tenth of a millimetre of grace keeps the corners of equal faces from being cut off.
        side.offset += 1e-4f * greatest_component(absolute(side.normal));
        count = phys_clip_polygon(corners, count, side, buffers[to & 1]);
        corners = buffers[to & 1];
    }
    contact_point points[MAX_CLIPPED];
    int kept = 0;
    for (int i = 0; i < count; i++) {
        float separation = dot(reference->normal, sub(corners[i], reference->corners[0]));
        points[kept] = (contact_point){
            add_scaled(corners[i], reference->normal, flipped ? -separation : 0), separation};
        kept += separation <= margin;
    }
    out->normal = flipped ? negate(reference->normal) : reference->normal;
    phys_keep_points(points, kept, out);
}

void phys_clip_capsule(const polygon *face, const convex *capsule, float margin, manifold *out) {
    const vec3 *ends = capsule->points;
    float range[2] = {0, 1};
    out->normal = face->normal;
    out->count = 0;
    for (int to = 0, from = face->count - 1; to < face->count; from = to++) {
        plane side = side_plane(face, from, to);
        float start = plane_distance(side, ends[0]);
        float end = plane_distance(side, ends[capsule->count - 1]);
        if (start > 0 && end > 0)
            return;
        if (start > 0)
            range[0] = reel_max(range[0], start / (start - end));
        else if (end > 0)
            range[1] = reel_min(range[1], start / (start - end));
    }
    for (int i = 0; i < capsule->count && range[0] <= range[1]; i++) {
        vec3 core = reel_vec3_lerp(ends[0], ends[capsule->count - 1], range[i]);
        vec3 position = add_scaled(core, face->normal, -capsule->radius);
        float separation = dot(face->normal, sub(position, face->corners[0]));
        if (separation <= margin)
            out->points[out->count++] = (contact_point){position, separation};
    }
}

void phys_touch_edges(const vec3 *first, const vec3 *second, parting axis, manifold *out) {
    vec3 on_first;
    vec3 on_second;
    phys_nearest_on_segments(first, second, &on_first, &on_second);
    set_one_point(out, axis.normal, on_second, axis.separation);
}
