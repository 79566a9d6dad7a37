/// Flocks and rings of entities. Each is itself an unseen entity, its leader, which the game, a
/// path or a target moves, and which its members follow on springs. Removing it frees them.
/// @namespace flock
#ifndef REEL_FLOCK_H
#define REEL_FLOCK_H

#include <reel/boids.h>
#include <reel/game.h>

/// What moves a leader. With no target and no path, the game does.
typedef struct reel_leader_def {
    /// Where it starts, if it has neither. @unit m
    reel_vec3 position;
    /// An entity that it keeps its place by. It sways after turns, and does not lag a steady speed.
    reel_entity target;
    /// That place, from the target along the world's axes. @unit m
    reel_vec3 offset;
    /// Points that it goes round and round, on a smooth curve. With a target, they count from its
    /// place by that. @count path_count @unit m
    const reel_vec3 *path;
    /// How many there are.
    int path_count;
    /// Its speed along them. @default 6 @range 0..10000 @unit m/s
    float speed;
    /// It stops at the last point instead.
    bool once;
    /// How quickly it follows the target. @default 0.4 @range 0.001..100 @unit Hz
    float frequency;
} reel_leader_def;

/// Which way members turn their fronts.
typedef enum reel_member_facing {
    /// The way that they fly, banking in turns; but those of a ring face its target.
    REEL_MEMBER_FACING_AUTO,
    /// The way that they fly.
    REEL_MEMBER_FACING_FLIGHT,
    /// The game turns them.
    REEL_MEMBER_FACING_NONE,
} reel_member_facing;

/// A free flock.
typedef struct reel_flock_def {
    /// How its members fly.
    reel_boids_def boids;
    /// What moves its leader.
    reel_leader_def course;
    /// The layers of the static and kinematic bodies that they steer around. @default 0xffffffff
    uint64_t mask;
    /// A tag of entities that they flee from.
    const char *fears;
    /// How far they keep from those. @default 4 @range 0..100000 @unit m
    float fear_radius;
    /// Which way they turn.
    reel_member_facing facing;
} reel_flock_def;

/// A ring, whose members circle its leader at equal distances from each other.
typedef struct reel_ring_def {
    /// Its radius. @default 5 @range 0..100000 @unit m
    float radius;
    /// What it turns about, in its leader's space. @default {0, 0, 1}
    reel_vec3 axis;
    /// How fast it turns. @default 0.8 @range -100..100 @unit rad/s
    float spin;
    /// How quickly members close a gap, and get back to their places. @default 0.7
    /// @range 0.001..100 @unit Hz
    float frequency;
    /// The most speed at which they get back. @default 25 @range 0.001..10000 @unit m/s
    float speed;
    /// What moves its leader.
    reel_leader_def course;
    /// Which way they turn.
    reel_member_facing facing;
} reel_ring_def;

/// A member's dive at an entity.
typedef struct reel_dive_def {
    /// Its speed, over that of the target. @default 25 @range 0.01..10000 @unit m/s
    float speed;
    /// How near to the target's origin is a hit. @default 1.5 @range 0.001..100000 @unit m
    float radius;
    /// The share of dives that hit a target which keeps its velocity. @default 0.3333 @range 0..1
    float accuracy;
    /// How long before it gets there it stops following the target's moves. @default 0.8
    /// @range 0..1000 @unit s
    float commit;
    /// How far it flies on past the target before it turns back. @default 6 @range 0..100000
    /// @unit m
    float overshoot;
} reel_dive_def;

/// What a member is doing.
typedef enum reel_member_state {
    /// It is in no flock.
    REEL_MEMBER_STATE_FREE,
    /// It flies with the others.
    REEL_MEMBER_STATE_FLOCKING,
    /// It has left them to dive.
    REEL_MEMBER_STATE_DIVING,
    /// It is on its way to them.
    REEL_MEMBER_STATE_RETURNING,
} reel_member_state;

/// An entity's part in a flock or a ring.
typedef struct reel_membership {
    /// What it is doing.
    reel_member_state state;
    /// The leader.
    reel_entity flock;
    /// How it moves.
    reel_vec3 velocity;
} reel_membership;

/// How a dive came out.
typedef struct reel_dive_result {
    /// Who dived, and at whom.
    reel_entity diver, target;
    /// Whether it hit.
    bool hit;
    /// Where the diver was then, and its velocity over the target's.
    reel_vec3 position, velocity;
} reel_dive_result;

/// Makes a flock, and gives its leader. @optional def
reel_entity reel_flock_create(reel_world *world, const reel_flock_def *def);

/// Makes a ring, and gives its leader. @optional def
reel_entity reel_flock_create_ring(reel_world *world, const reel_ring_def *def);

/// The dives that hit or missed in the last tick. @list
int reel_flock_dives(reel_world *world, reel_dive_result *results, int capacity);

/// Makes a leader's members a free flock with these settings, whatever they were. @optional def
void reel_entity_configure_flock(reel_world *world, reel_entity entity, const reel_flock_def *def);

/// Makes them a ring with these settings. @optional def
void reel_entity_configure_ring(reel_world *world, reel_entity entity, const reel_ring_def *def);

/// A leader's members, divers too, oldest first. @list
int reel_entity_members(reel_world *world, reel_entity entity, reel_entity *members, int capacity);

/// Makes it a member, which the flock moves from now on. It may have a kinematic body or none. One
/// that joins a ring in the tick in which that was made starts in its place.
void reel_entity_join_flock(reel_world *world, reel_entity entity, reel_entity flock);

/// Frees it, if it is a member. Removing it does too.
void reel_entity_leave_flock(reel_world *world, reel_entity entity);

/// Its part in a flock or a ring.
reel_membership reel_entity_membership(reel_world *world, reel_entity entity);

/// Adds to a member's velocity, as a blast does. It gives up a dive, and finds its way back.
void reel_entity_kick(reel_world *world, reel_entity entity, reel_vec3 velocity);

/// Sends a member at another entity. A ring closes behind it, and makes room when it returns.
/// @optional def
void reel_entity_dive(reel_world *world, reel_entity entity, reel_entity target,
                      const reel_dive_def *def);

#endif
