/// Third-person movement on top of the character controller, and the parts of a camera that follows
/// it. All state is in plain structs. `reel/entity_third_person.h` puts them on an entity.
#ifndef REEL_THIRD_PERSON_H
#define REEL_THIRD_PERSON_H

#include <reel/character.h>
#include <reel/physics_query.h>

/// The most points on a camera's path.
#define REEL_MAX_PATH_POINTS 64

/// How a character is getting about.
typedef enum reel_move_mode {
    /// It stands, walks or runs.
    REEL_MOVE_MODE_GROUND,
    /// It jumps or falls.
    REEL_MOVE_MODE_AIR,
    /// It hangs from a ledge.
    REEL_MOVE_MODE_HANG,
    /// It pulls itself on to a ledge.
    REEL_MOVE_MODE_CLIMB,
    /// It swings on a rope.
    REEL_MOVE_MODE_SWING,
} reel_move_mode;

/// How a character moves.
typedef struct reel_mover_def {
    /// Its speed at a full push. @default 4.5 @range 0..1000 @unit m/s
    float speed;
    /// Its speed with `run`. @default 6.5 @range 0..1000 @unit m/s
    float run_speed;
    /// Its speed while it is locked on. @default 3 @range 0..1000 @unit m/s
    float strafe_speed;
    /// How fast it turns. @default 14 @range 0..1000 @unit rad/s
    float turn_speed;
    /// How high its hands reach, as a part of its height. A humanoid's rig measures its arms
    /// instead of taking the default. @default 1.06 @range 0.1..10
    float reach;
    /// How fast it moves along a ledge. @default 1.2 @range 0..1000 @unit m/s
    float shimmy_speed;
    /// How long it takes to climb on to a ledge. @default 0.8 @range 0.01..100 @unit s
    float climb_time;
    /// How hard a push drives a swing. @default 4 @range 0..1000 @unit m/s2
    float swing_power;
    /// It does not grab ledges.
    bool no_ledges;
} reel_mover_def;

/// What a character is told to do in one tick.
typedef struct reel_steer_def {
    /// The level direction to go in, in the world. A length below 1 goes more slowly.
    reel_vec3 move;
    /// Whether it goes at `run_speed`.
    bool run;
    /// Jumps, climbs the ledge that it hangs from, or leaps from its rope.
    bool jump;
    /// Cuts a jump short, as when its button is let go.
    bool cut_jump;
    /// Lets go of its ledge or rope.
    bool drop;
    /// A direction to face while it goes another way.
    reel_vec3 face;
} reel_steer_def;

/// A character's movement. A game may change `yaw`, `target` and `is_locked`. @c_only
typedef struct reel_mover {
    /// Its settings, with the defaults filled in.
    reel_mover_def def;
    /// What it is doing, and for how many seconds it has been.
    reel_move_mode mode;
    /// See `mode`.
    float time;
    /// Where it faces, as an angle about Y from +Z.
    float yaw;
    /// The point that it faces and circles, if it is locked on.
    reel_vec3 target;
    /// Whether it is locked on.
    bool is_locked;
    /// Whether it is rising from a jump that may be cut short, and whether it is flying from a
    /// swing, so keeps its speed.
    bool is_jumping, is_coasting;
    /// The seconds until it may grab anything again.
    float pause;
    /// The body whose ledge it holds.
    reel_body ledge;
    /// The edge between its hands and the direction out of the wall, in that body's space.
    reel_vec3 edge, wall;
    /// Where its rope hangs from.
    reel_vec3 pivot;
    /// How far from there its hands are, and how far they slide to.
    float rope_length, rope_end;
} reel_mover;

/// Sets up a mover. `def` may be NULL.
bool reel_mover_init(reel_mover *mover, const reel_mover_def *def, reel_error *error);

/// Advances it and its character, in place of `reel_character_step`, and fails as that does.
bool reel_mover_step(reel_mover *mover, reel_character *character, const reel_physics *physics,
                     const reel_steer_def *steer, float seconds);

/// Where its hands are when it reaches up.
reel_vec3 reel_mover_hands(const reel_mover *mover, const reel_character *character);

/// Takes hold of a rope of some length that hangs from `pivot`, and slides to its end. False if it
/// is not in the air, or has only just let go of something.
bool reel_mover_grab_rope(reel_mover *mover, const reel_character *character, reel_vec3 pivot,
                          float length);

/// Lets go of its ledge or rope.
void reel_mover_let_go(reel_mover *mover);

/// Folds its state into a running hash.
uint64_t reel_mover_hash(const reel_mover *mover, uint64_t hash);

/// Where a ball that sets out from `from` stops on its way to `to`. If it starts in something, it
/// is first pushed out. `filter` may be NULL.
reel_vec3 reel_boom_reach(const reel_physics *physics, const reel_query_filter *filter,
                          reel_vec3 from, reel_vec3 to, float radius);

/// The place on a smooth curve through some points, where 0 is the first point and 1 the second.
reel_vec3 reel_path_point(const reel_vec3 *points, int count, float place);

/// The place on that curve that is this part of its length from its start.
float reel_path_place(const reel_vec3 *points, int count, float share);

#endif
