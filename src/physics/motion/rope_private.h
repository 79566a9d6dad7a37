// The inside of a rope.
#ifndef REEL_ROPE_PRIVATE_H
#define REEL_ROPE_PRIVATE_H

#include <reel/rope.h>
#include <reel/spring.h>

enum {
    ROPE_MAX_POINTS = REEL_MAX_ROPE_SEGMENTS + 1,
    ROPE_CONTACTS_PER_QUERY = 3,
    ROPE_MAX_CONTACTS = 2 * ROPE_MAX_POINTS * ROPE_CONTACTS_PER_QUERY,
};

// The arrays follow it in the same block.
struct reel_rope {
    reel_arena *arena;
    reel_rope_def def;
    reel_vec3 *points, *velocities;
    float *tensions;
};

// A plane that keeps out the place `along` of the way from one point to the next.
typedef struct rope_contact {
    int point;
    float along;
    reel_vec3 normal, velocity;
    // The least that the place's dot product with `normal` may be at the end of the step.
    float offset;
} rope_contact;

// Positions count from `origin`, so that a substep's tiny moves are not rounded away far from the
// world's.
typedef struct rope_solver {
    reel_rope *rope;
    const reel_rope_input *input;
    int segments;
    float seconds, rest_length;
    reel_vec3 origin;
    reel_vec3 points[ROPE_MAX_POINTS], before[ROPE_MAX_POINTS];
    // 1 for an inner point, 2 for an end and 0 for one that is held.
    float inverse_masses[ROPE_MAX_POINTS];
    // For a tentacle: where each point belongs, seen from the first, and what draws it there.
    reel_vec3 pose[ROPE_MAX_POINTS];
    reel_spring_step pose_springs[ROPE_MAX_POINTS];
} rope_solver;

static inline bool rope_point_is_in_range(reel_vec3 point) {
    return reel_vec3_length(point) < 2 * REEL_PHYSICS_RANGE;
}

// Finds what the rope may touch in the next `seconds`, and returns how many contacts that makes.
int rope_find_contacts(const reel_rope *rope, const reel_physics *physics,
                       const reel_rope_input *input, float seconds, rope_contact *contacts);

// Moves the points as the springs do in one substep, and notes the tensions.
void rope_pull(rope_solver *solver);

#endif
