/// Questions about what is where. They change nothing, so many threads may ask between steps. A
/// query with a bad shape or a number that is not finite finds nothing.
#ifndef REEL_PHYSICS_QUERY_H
#define REEL_PHYSICS_QUERY_H

#include <reel/physics.h>

/// Which colliders a query sees. NULL or a zeroed one sees all but sensors.
typedef struct reel_query_filter {
    /// The layers that it sees; 0 for all.
    uint64_t mask;
    /// A body that it does not see.
    reel_body ignore;
    /// A group that it does not see, or 0.
    int ignore_group;
    /// Whether it sees sensors.
    bool sensors;
    /// Whether it passes through dynamic bodies.
    bool ignore_dynamic;
    /// Whether a ray or cast sees one-way colliders only as bodies do: when it lands on their top.
    bool respect_one_way;
    /// Unless 0, it sees only colliders that would meet a body in these layers.
    uint64_t layers;
} reel_query_filter;

/// A shape to ask with.
typedef struct reel_probe {
    /// A box, sphere or capsule; or a hull, which needs `geometry`.
    reel_collider_shape shape;
    /// As in `reel_collider_def`.
    reel_vec3 size;
    /// A hull.
    const reel_geometry *geometry;
    /// Where it is.
    reel_vec3 position;
    /// How it is turned; zero is no rotation.
    reel_quat rotation;
} reel_probe;

/// What a query found.
typedef struct reel_physics_hit {
    /// The body.
    reel_body body;
    /// Its `user` value.
    uint64_t user;
    /// Which of its colliders; which triangle, or -1; and the number of the surface, or 0.
    int collider, triangle, surface;
    /// The point on the collider, and the direction out of it there.
    reel_vec3 point, normal;
    /// How far a ray or cast went. For an overlap, the gap: negative by how deep it is.
    float distance;
    /// The friction there.
    float friction;
    /// Whether the collider is one-way.
    bool one_way;
} reel_physics_hit;

/// Finds the first thing on the way from `origin` to `origin + motion`. A ray does not see a convex
/// collider that it starts in.
bool reel_physics_ray(const reel_physics *physics, reel_vec3 origin, reel_vec3 motion,
                      const reel_query_filter *filter, reel_physics_hit *hit);

/// Finds the first thing that a shape meets as it moves, and stops within a millimetre of it. What
/// it touches at the start counts, at distance 0, only if it moves further in.
bool reel_physics_cast(const reel_physics *physics, const reel_probe *probe, reel_vec3 motion,
                       const reel_query_filter *filter, reel_physics_hit *hit);

/// Finds what is within `margin` of a shape, and returns the full count, which may be more than
/// `capacity`. A mesh or height field gives a hit for each slope that is near.
int reel_physics_overlap(const reel_physics *physics, const reel_probe *probe, float margin,
                         const reel_query_filter *filter, reel_physics_hit *hits, int capacity);

/// Lists what a body touches, or its sensors hold, as of the last step, and returns the full count.
int reel_body_touches(const reel_physics *physics, reel_body body, reel_physics_hit *hits,
                      int capacity);

/// A triangle of a collider's surface. @c_only
typedef struct reel_physics_triangle {
    /// Its corners, in the world.
    reel_vec3 corners[3];
    /// Its body's `user` value.
    uint64_t user;
    /// A number that the triangles of one convex collider share; 0 in a mesh or a height field.
    int solid;
} reel_physics_triangle;

/// Takes one triangle.
typedef void (*reel_triangle_sink)(void *context, const reel_physics_triangle *triangle);

/// Lists, in a fixed order, the triangles of the solid static colliders that are in a layer of
/// `mask` and reach into `region`. Spheres and capsules are given twelve sides.
void reel_physics_static_triangles(const reel_physics *physics, reel_bounds region, uint64_t mask,
                                   reel_triangle_sink sink, void *context);

#endif
