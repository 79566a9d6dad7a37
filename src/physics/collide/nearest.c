// The distance between convex shapes, by Gilbert, Johnson and Keerthi's method. The simplex is kept
// in doubles, so that a small shape on a huge one still gets a clean normal.
#include "physics/collide/collide.h"

enum {
    MAX_ITERATIONS = 32
};

typedef struct exact {
    double x, y, z;
} exact;

// A point of the second shape minus one of the first.
typedef struct vertex {
    exact at;
    double weight;
    int first, second;
} vertex;

typedef struct simplex {
    vertex vertices[4];
    int count;
    exact closest;
} simplex;

ALWAYS_INLINE exact exact_sub(exact a, exact b) {
    return (exact){a.x - b.x, a.y - b.y, a.z - b.z};
}

ALWAYS_INLINE double exact_dot(exact a, exact b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

ALWAYS_INLINE exact exact_cross(exact a, exact b) {
    return (exact){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static void keep_nearer(simplex *best, const simplex *other) {
    if (best->count == 0 ||
        exact_dot(other->closest, other->closest) < exact_dot(best->closest, best->closest))
        *best = *other;
}

static void solve_segment(vertex a, vertex b, simplex *out) {
    exact along = exact_sub(b.at, a.at);
    double part = -exact_dot(a.at, along);
    double whole = exact_dot(along, along);
    if (part <= 0 || part >= whole) {
        out->vertices[0] = part <= 0 ? a : b;
        out->vertices[0].weight = 1;
        out->count = 1;
        out->closest = out->vertices[0].at;
        return;
    }
    b.weight = part / whole;
    a.weight = 1 - b.weight;
    out->vertices[0] = a;
    out->vertices[1] = b;
    out->count = 2;
    out->closest = (exact){a.at.x + along.x * b.weight, a.at.y + along.y * b.weight,
                           a.at.z + along.z * b.weight};
}

static void solve_triangle(vertex a, vertex b, vertex c, simplex *out) {
    vertex corners[3] = {a, b, c};
    exact normal = exact_cross(exact_sub(b.at, a.at), exact_sub(c.at, a.at));
    double whole = exact_dot(normal, normal);
    out->count = 0;
    for (int i = 0; i < 3; i++) {
        const vertex *from = &corners[(i + 1) % 3];
        const vertex *to = &corners[(i + 2) % 3];
        corners[i].weight = exact_dot(normal, exact_cross(from->at, to->at));
        if (corners[i].weight <= 0) {
            simplex edge;
            solve_segment(*from, *to, &edge);
            keep_nearer(out, &edge);
        }
    }
    if (out->count > 0)
        return;
    for (int i = 0; i < 3; i++) {
        out->vertices[i] = corners[i];
        out->vertices[i].weight /= whole;
    }
    double height = exact_dot(normal, a.at) / whole;
    out->count = 3;
    out->closest = (exact){normal.x * height, normal.y * height, normal.z * height};
}

// Leaves `out` empty if the origin is inside. It cannot be beyond the face without the last vertex.
static void solve_tetrahedron(const vertex *corners, simplex *out) {
    vertex tip = corners[3];
    out->count = 0;
    for (int i = 0; i < 3; i++) {
        vertex from = corners[(i + 1) % 3];
        vertex to = corners[(i + 2) % 3];
        exact normal = exact_cross(exact_sub(from.at, tip.at), exact_sub(to.at, tip.at));
        if (exact_dot(normal, tip.at) * exact_dot(normal, exact_sub(corners[i].at, tip.at)) >= 0) {
            simplex face;
            solve_triangle(from, to, tip, &face);
            keep_nearer(out, &face);
        }
    }
}

static vertex make_vertex(const convex *first, const convex *second, vec3 shift, vec3 direction) {
    int a = farthest_point(first->points, first->count, direction);
    int b = farthest_point(second->points, second->count, negate(direction));
    vec3 from = first->points[a];
    vec3 to = second->points[b];
    exact at = {(double)to.x - from.x + shift.x, (double)to.y - from.y + shift.y,
                (double)to.z - from.z + shift.z};
    return (vertex){at, 1, a, b};
}

static vec3 to_floats(exact v, double factor) {
    return (vec3){(float)(v.x * factor), (float)(v.y * factor), (float)(v.z * factor)};
}

nearest phys_nearest(const convex *first, const convex *second, vec3 shift) {
    simplex best;
    best.count = 1;
    best.vertices[0] = make_vertex(first, second, shift, add(second->points[0], shift));
    best.closest = best.vertices[0].at;
    double squared = exact_dot(best.closest, best.closest);
    for (int i = 0; i < MAX_ITERATIONS && squared > 1e-12; i++) {
        vertex added = make_vertex(first, second, shift, to_floats(best.closest, 1));
        if (squared - exact_dot(added.at, best.closest) <= 1e-7 * squared)
            break;
        simplex next;
        best.vertices[best.count] = added;
        if (best.count == 1)
            solve_segment(best.vertices[0], added, &next);
        else if (best.count == 2)
            solve_triangle(best.vertices[0], best.vertices[1], added, &next);
        else
            solve_tetrahedron(best.vertices, &next);
        if (next.count == 0)
            return (nearest){0};
        double next_squared = exact_dot(next.closest, next.closest);
        if (next_squared >= squared)
            break;
        best = next;
        squared = next_squared;
    }
    if (squared <= 1e-12)
        return (nearest){0};
    double distance = sqrt(squared);
    nearest found = {.normal = to_floats(best.closest, 1 / distance), .distance = (float)distance};
    for (int i = 0; i < best.count; i++)
        found.on_second = add_scaled(found.on_second, second->points[best.vertices[i].second],
                                     (float)best.vertices[i].weight);
    found.on_second = add(found.on_second, shift);
    found.on_first = add_scaled(found.on_second, found.normal, -found.distance);
    return found;
}

void phys_nearest_on_segments(const vec3 *first, const vec3 *second, vec3 *on_first,
                              vec3 *on_second) {
    vec3 u = sub(first[1], first[0]);
    vec3 v = sub(second[1], second[0]);
    vec3 w = sub(first[0], second[0]);
    float uu = reel_max(dot(u, u), 1e-20f);
    float vv = reel_max(dot(v, v), 1e-20f);
    float uv = dot(u, v);
    float uw = dot(u, w);
    float vw = dot(v, w);
    float skew = uu * vv - uv * uv;
    float s = skew > 1e-6f * uu * vv ? reel_clamp((uv * vw - uw * vv) / skew, 0, 1) : 0;
    float t = reel_clamp((uv * s + vw) / vv, 0, 1);
    s = reel_clamp((uv * t - uw) / uu, 0, 1);
    *on_first = add_scaled(first[0], u, s);
    *on_second = add_scaled(second[0], v, t);
}
