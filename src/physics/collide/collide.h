// Where two shapes touch. Everything here works in the space of the first shape, and normals point
// from the first to the second.
#ifndef REEL_PHYSICS_COLLIDE_H
#define REEL_PHYSICS_COLLIDE_H

#include "physics/shapes/shape.h"

enum {
    MANIFOLD_POINTS = 4,
    MAX_MANIFOLDS = 8,
    // The most corners that clipping one face by another can leave.
    MAX_CLIPPED = 2 * HULL_MAX_CORNERS,
};

// A point on the second shape, and how far it is above the first: negative if they overlap.
typedef struct contact_point {
    vec3 position;
    float separation;
} contact_point;

// A flat patch of contact.
typedef struct manifold {
    vec3 normal;
    int count;
    contact_point points[MANIFOLD_POINTS];
    // Which triangle, or -1, and its surface.
    int triangle, surface;
} manifold;

typedef struct collision {
    manifold manifolds[MAX_MANIFOLDS];
    int count;
    // If there are no manifolds, the shapes are at least this far apart.
    float gap;
} collision;

// A convex shape as the hull of some points, grown by a radius.
typedef struct convex {
    const vec3 *points;
    int count;
    float radius;
} convex;

// The nearest points of two cores. If those overlap, the distance is 0 and the rest means nothing.
typedef struct nearest {
    vec3 on_first, on_second, normal;
    float distance;
} nearest;

typedef struct polygon {
    vec3 corners[HULL_MAX_CORNERS];
    int count;
    vec3 normal;
} polygon;

// A direction along which two shapes are `separation` apart, and the features that give it.
typedef struct parting {
    vec3 normal;
    float separation;
    int first, second;
} parting;

// Where a ray or a cast ends. Only hits before `fraction` replace it.
typedef struct impact {
    float fraction;
    vec3 point, normal;
    int triangle, surface;
} impact;

// Finds the points that are nearer than `margin`. The second shape is convex, and of no later kind.
void phys_collide(const shape *first, const shape *second, const frame *place, float margin,
                  collision *result);

// The same for a convex second shape of any kind.
void phys_collide_any(const shape *first, const shape *second, const frame *place, float margin,
                      collision *result);

// The same, but slower, with true distances between polyhedra that are apart.
void phys_measure(const shape *first, const shape *second, const frame *place, float margin,
                  collision *result);

// The second is moved by `shift`.
nearest phys_nearest(const convex *first, const convex *second, vec3 shift);

// The nearest points of two segments.
void phys_nearest_on_segments(const vec3 *first, const vec3 *second, vec3 *on_first,
                              vec3 *on_second);

// Each of these fills in the manifold's normal and points, and returns a distance that the shapes
// are at least apart. A `ball` is a sphere or a capsule.
float phys_collide_balls(const convex *first, const convex *second, float margin, manifold *out);
float phys_collide_box_ball(vec3 half, const convex *ball, float margin, manifold *out);
float phys_collide_hull_ball(const hull *form, const convex *ball, float margin, manifold *out);
float phys_collide_boxes(vec3 first, vec3 second, const frame *place, float margin, manifold *out);
float phys_collide_hulls(const hull *first, const hull *second, float margin, manifold *out);
void phys_collide_triangles(const reel_geometry *geometry, const shape *second, const frame *place,
                            float margin, collision *result);

// Keeps what is behind a plane, and counts its corners: at most MAX_CLIPPED.
int phys_clip_polygon(const vec3 *corners, int count, plane side, vec3 *kept);

// The contact of the part of `incident` that is over `reference`, a face of the first shape unless
// `flipped`.
void phys_clip_faces(const polygon *reference, const polygon *incident, bool flipped, float margin,
                     manifold *out);

// The contact of the part of a capsule that is over a face of the first shape.
void phys_clip_capsule(const polygon *face, const convex *capsule, float margin, manifold *out);

// The contact of two edges that cross.
void phys_touch_edges(const vec3 *first, const vec3 *second, parting axis, manifold *out);

// Keeps the deepest point and those that span the most area with it. Needs the manifold's normal.
void phys_keep_points(const contact_point *points, int count, manifold *out);

void phys_hull_face(const hull *form, int face, polygon *out);
void phys_hull_face_toward(const hull *form, vec3 direction, polygon *out);

// The face of `form` that the points are farthest above.
parting phys_best_face(const hull *form, const vec3 *points, int count);

// The outward direction at an edge of the hull that is at right angles to `along`, if there is one.
ALWAYS_INLINE bool edge_normal_across(const hull *form, int edge, vec3 along, vec3 *normal) {
    vec3 left = form->planes[form->edges[edge].faces[0]].normal;
    vec3 right = form->planes[form->edges[edge].faces[1]].normal;
    float left_along = dot(left, along);
    float right_along = dot(right, along);
    if (left_along * right_along >= -1e-10f * length_squared(along))
        return false;
    *normal = normalize(add_scaled(scale(left, fabsf(right_along)), right, fabsf(left_along)));
    return true;
}

ALWAYS_INLINE void hull_edge_ends(const hull *form, int edge, vec3 *ends) {
    ends[0] = form->corners[form->edges[edge].corners[0]];
    ends[1] = form->corners[form->edges[edge].corners[1]];
}

// Faces give steadier contacts than edges, so another axis has to be clearly better.
ALWAYS_INLINE bool clearly_exceeds(float separation, float face_separation) {
    return separation > face_separation + 0.02f * fabsf(face_separation) + 2e-4f;
}

ALWAYS_INLINE void set_one_point(manifold *out, vec3 normal, vec3 position, float separation) {
    out->normal = normal;
    out->count = 1;
    out->points[0] = (contact_point){position, separation};
}

static inline const contact_point *deepest_point(const manifold *patch) {
    const contact_point *deepest = &patch->points[0];
    for (int i = 1; i < patch->count; i++)
        if (patch->points[i].separation < deepest->separation)
            deepest = &patch->points[i];
    return deepest;
}

// A ray does not see a convex shape that it starts in.
bool phys_ray_shape(const shape *target, vec3 origin, vec3 motion, impact *hit);

// Moves a convex shape until it is a hair from the target. What it starts in stops it only if it
// goes further in.
bool phys_cast_shape(const shape *target, const shape *moving, const frame *place, vec3 motion,
                     impact *hit);

// The same for a core alone, which passes through what it starts in; `stuck` is set if it does.
bool phys_cast_core(const shape *target, const convex *moving, vec3 motion, impact *hit,
                    bool *stuck);

#endif
