// What the files of the world's flocks share.
#ifndef REEL_WORLD_FLOCKS_H
#define REEL_WORLD_FLOCKS_H

#include <reel/flock.h>
#include <reel/spring.h>

#include "world/world_private.h"

// Where something was at the last step, and how it moved to get there.
typedef struct world_track {
    reel_vec3 position, velocity;
} world_track;

typedef struct world_dive {
    reel_dive_def def;
    reel_entity target;
    // The frame that the dive is straight in: the target's, until it commits.
    world_track frame;
    reel_vec3 last_target;
    // In that frame: where the rail starts, where it points, and how far along it the dive is.
    reel_vec3 start, way;
    float travelled, speed;
    // How the diver is off the rail, from the velocity that it had.
    world_track drift;
    bool is_decided;
} world_dive;

// Values only, so that it is hashed as it is. The entity holds its position.
typedef struct world_member {
    int entity;
    reel_member_state state;
    reel_vec3 velocity;
    // In a flock, `push` is that of the wall ahead. In a ring it is its velocity over that of its
    // place, and `place` is where that was at the last step.
    reel_vec3 push, place;
    // In a ring: its angle from the ring's own turn, how fast that changes, and where it is going.
    float angle, angle_speed, slot;
    // Whether it has an angle, and whether it has a place; 1 or 0.
    int is_seated, is_placed;
} world_member;

typedef struct world_flock {
    bool is_ring;
    // As it was given, because a step resolves it.
    reel_boids_def boids;
    uint64_t mask;
    char *fears;
    float fear_radius;
    // Its `course` is unused.
    reel_ring_def ring;
    float turn;
    bool needs_slots;
    reel_member_facing facing;
    // Its `path` is in the arena.
    reel_leader_def course;
    // The leader; the point that it is sprung to; and it without its path.
    world_track leader, anchor, base;
    // In points of the path.
    float along;
    int64_t made_tick;
    // One that has left keeps its slot, with no entity, until the next step.
    world_member *members;
    int member_count, member_capacity;
} world_flock;

// An entity's part of WORLD_SYSTEM_FLOCKS. It may lead one flock and be a member of another.
typedef struct world_flocking {
    world_flock *led;
    // The leader's index or WORLD_NONE, and its own among the members.
    int leader, member;
    world_dive *dive;
} world_flocking;

typedef struct world_flocks {
    // The indices of the leaders, oldest first.
    int *leaders;
    int count, capacity;
    reel_dive_result *results;
    int result_count, result_capacity;
} world_flocks;

// An angle and the member that has it.
typedef struct world_seat {
    float angle;
    int member;
} world_seat;

typedef struct world_flock_scratch {
    reel_flocker *flocker;
    reel_boid *boids;
    reel_boid_obstacle *obstacles;
    world_seat *seats;
    int boid_capacity, obstacle_capacity, seat_capacity;
} world_flock_scratch;

static inline world_flocks *world_flocks_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_FLOCKS];
}

static inline world_flocking *world_flocking_at(const reel_world *world, int index) {
    return world->state->entities[index].parts[WORLD_SYSTEM_FLOCKS];
}

// system.c

void world_flock_end_dive(reel_world *world, world_flock *flock, world_member *member);

// course.c

// `course` has been resolved.
void world_course_set(reel_world *world, int index, const reel_leader_def *course, bool is_new);
void world_course_step(reel_world *world, int index, float dt);
// Springs `moving` to `goal`, which is where it is after the step. It does not lag a goal that
// keeps its velocity, and closes in no faster than `top_speed`.
void world_track_spring(world_track *moving, world_track goal, float frequency, float top_speed,
                        float dt);

// members.c

// Moves a member's entity, and turns it.
void world_member_move(reel_world *world, const world_flock *flock, world_member *member,
                       world_track next, float dt);
void world_boids_step(reel_world *world, world_flock *flock, float dt);

// ring.c

void world_ring_step(reel_world *world, int index, float dt);
// Puts all the members in their places at once.
void world_ring_line_up(reel_world *world, int index);

// dive.c

void world_dive_step(reel_world *world, world_flock *flock, world_member *member, float dt);

#endif
