/// The third-person rig: one call gives an entity a player's controls, movement with ledges, ropes
/// and lock-on, the clips to match, and a camera.
#ifndef REEL_ENTITY_THIRD_PERSON_H
#define REEL_ENTITY_THIRD_PERSON_H

#include <reel/game.h>
#include <reel/third_person.h>

/// The clips of a rig. Each that is left out is the model's shortest name that starts with the
/// field's, whatever its case.
typedef struct reel_rig_clips_def {
    /// Standing.
    const char *idle;
    /// Going slowly.
    const char *walk;
    /// Going fast.
    const char *run;
    /// In the air; it plays once.
    const char *jump;
    /// On a ledge or a rope.
    const char *hang;
    /// Getting on to a ledge; it is stretched to `climb_time`.
    const char *climb;
    /// The speed that `walk` was made for. @default 1.4 @range 0.001..1000 @unit m/s
    float walk_speed;
    /// The speed that `run` was made for. @default 5 @range 0.001..1000 @unit m/s
    float run_speed;
} reel_rig_clips_def;

/// A third-person rig.
typedef struct reel_third_person_def {
    /// How it moves.
    reel_mover_def movement;
    /// What it plays.
    reel_rig_clips_def clips;
    /// How far behind it the camera is. @default 4.5 @range 0..10000 @unit m
    float distance;
    /// How far to its right the camera is. @range -100..100 @unit m
    float shoulder;
    /// How long the camera takes to catch up with it. @default 0.25 @range 0..100 @unit s
    float smoothing;
    /// The angle that the camera sees from bottom to top. @default 0.9 @range 0.001..3.1 @unit rad
    float fov;
    /// Where its eyes are from its head's joint, as it faces +Z. @default {0, 0.12, 0.2} @unit m
    reel_vec3 eyes;
    /// Whose actions and camera it takes. @range 0..3 @index
    int player;
    /// It reads no actions: only `reel_entity_steer` moves it.
    bool no_input;
    /// It leaves the camera to the game.
    bool no_camera;
    /// It leaves the clips to the game.
    bool no_clips;
} reel_third_person_def;

/// How a rig is moving.
typedef struct reel_movement {
    /// What it is doing.
    reel_move_mode mode;
    /// For how many seconds it has been.
    float time;
    /// Its level speed over the ground.
    float speed;
    /// The ledge or rope that it holds, and what it is locked on to.
    reel_entity held, target;
} reel_movement;

/// Gives it a rig, in place of any that it has, and makes it a character if it is none. It grabs
/// the ropes that have the tag "swing". @optional def
void reel_entity_third_person(reel_world *world, reel_entity entity,
                              const reel_third_person_def *def);

/// Takes its rig away. It stays a character, and the camera stays as it is.
void reel_entity_end_third_person(reel_world *world, reel_entity entity);

/// Tells its rig what to do in this tick, in place of the player's actions. @optional def
void reel_entity_steer(reel_world *world, reel_entity entity, const reel_steer_def *def);

/// Makes it face and circle another entity, with both in view; or, without one, frees it.
/// @optional target
void reel_entity_lock_on(reel_world *world, reel_entity entity, reel_entity target);

/// Whether the camera looks out of its eyes.
bool reel_entity_first_person(reel_world *world, reel_entity entity);
/// Puts the camera in its eyes, or back behind it.
void reel_entity_set_first_person(reel_world *world, reel_entity entity, bool first_person);

/// How its rig is moving.
reel_movement reel_entity_movement(reel_world *world, reel_entity entity);

#endif
