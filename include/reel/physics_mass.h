/// A body's mass in full, for code that works out forces from what they will do, as vehicles do.
#ifndef REEL_PHYSICS_MASS_H
#define REEL_PHYSICS_MASS_H

#include <reel/physics.h>

/// How a body's mass is spread, in its own space. @c_only
typedef struct reel_body_mass {
    /// Its mass; 0 for a stale handle.
    float mass;
    /// Its centre of mass, from its origin.
    reel_vec3 center;
    /// Its inertia about that centre: the diagonal, and then XY, XZ and YZ.
    reel_vec3 inertia, products;
} reel_body_mass;

/// Reads a body's mass.
reel_body_mass reel_body_get_mass(const reel_physics *physics, reel_body body);

/// Changes its mass, with its inertia in proportion, and puts its centre of mass at a point of its
/// own space. It stays where it is, and moves as it did.
bool reel_body_set_mass(reel_physics *physics, reel_body body, float mass, reel_vec3 center);

/// What gravity, and the forces that have been added so far, will do to it in the next step.
reel_vec3 reel_body_acceleration(const reel_physics *physics, reel_body body);

#endif
