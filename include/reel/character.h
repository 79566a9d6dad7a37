/// The character controller: an upright capsule that walks, climbs steps, jumps and rides. Its
/// whole state is one plain struct and a step changes nothing else, so a network client may copy
/// it and step it alone. `reel/entity_character.h` puts one on an entity.
#ifndef REEL_CHARACTER_H
#define REEL_CHARACTER_H

#include <reel/physics.h>

/// The most bodies that a character remembers running into in one step.
#define REEL_MAX_CHARACTER_BUMPS 4

/// How a character is built and how it moves.
typedef struct reel_character_def {
    /// From its feet to the top of its head. @default 1.8 @range 0.1..1000 @unit m
    float height;
    /// Half its width; at most half its height counts. @default 0.35 @range 0.05..500 @unit m
    float radius;
    /// The highest step that it walks up or down. @default 0.35 @range 0..1000 @unit m
    float step_height;
    /// The steepest slope that it stands on. @default 0.87 @range 0..1.5 @unit rad
    float max_slope;
    /// How quickly it gains and loses speed on the ground. @default 50 @range 0..1e6 @unit m/s2
    float acceleration;
    /// The same in the air. @default 15 @range 0..1e6 @unit m/s2
    float air_acceleration;
    /// How high a jump lifts its feet. @default 1.1 @range 0..10000 @unit m
    float jump_height;
    /// How long after leaving the ground it may still jump. @default 0.12 @range 0..10 @unit s
    float grace_time;
    /// How long a jump that is asked for in the air waits for the ground. @default 0.12
    /// @range 0..10 @unit s
    float jump_buffer;
    /// Scales gravity, of which only the Y counts. Jumps feel floaty at 1. @default 2
    /// @range 0..1000
    float gravity_scale;
    /// What it weighs on bodies. @default 70 @range 0.001..1e9 @unit kg
    float mass;
    /// How hard it pushes bodies. @default 600 @range 0..1e12 @unit N
    float push_force;
    /// The axes along which it cannot move: Z for a 2D game.
    reel_axes lock_position;
    /// The layers that it is in. @default 1
    uint64_t layers;
    /// The layers that stop it. @default 0xffffffff
    uint64_t mask;
} reel_character_def;

/// What a character is told to do in one step. @c_only
typedef struct reel_character_input {
    /// The level velocity that it wants, over the ground.
    reel_vec3 walk;
    /// Whether a jump has just been asked for.
    bool jump;
} reel_character_input;

/// A character's touch on a body. @c_only
typedef struct reel_character_touch {
    /// The body, or none.
    reel_body body;
    /// Where it touches, and the direction out of the body there.
    reel_vec3 point, normal;
    /// The number of the surface, or 0.
    int surface;
} reel_character_touch;

/// A character. A game may change `position`, `velocity`, `self` and `group`; the rest is to be
/// read. @c_only
typedef struct reel_character {
    /// Its settings, with the defaults filled in.
    reel_character_def def;
    /// A body that stands in for it, which it does not collide with.
    reel_body self;
    /// A group of bodies that it does not collide with either, such as its limbs, or 0.
    int group;
    /// Where its feet are.
    reel_vec3 position;
    /// Its velocity over the ground. An upward one lifts it off.
    reel_vec3 velocity;
    /// The velocity of its ground, which it keeps through a jump.
    reel_vec3 carried;
    /// Whether it stands on something, and whether it jumped in the last step.
    bool grounded, jumped;
    /// The speed at which it landed in the last step, or 0.
    float landing_speed;
    /// How far its ground turned it about Y in the last step.
    float turned;
    /// What it stands on.
    reel_character_touch ground;
    /// Where that body was at the end of the last step.
    reel_vec3 ground_position;
    /// How that body was turned.
    reel_quat ground_rotation;
    /// The seconds for which it may still jump, and for which a jump still waits.
    float grace_left, buffer_left;
    /// The velocity that it wanted in the last step.
    reel_vec3 walk;
    /// The walls and ceilings that it ran into in the last step.
    reel_character_touch bumps[REEL_MAX_CHARACTER_BUMPS];
    /// How many there are.
    int bump_count;
} reel_character;

/// Sets up a character with its feet at `position`. `def` may be NULL.
bool reel_character_init(reel_character *character, const reel_character_def *def,
                         reel_vec3 position, reel_error *error);

/// Advances it by `seconds`, at most 1, after `physics` has. False, with nothing changed, for a
/// number that is out of range.
bool reel_character_step(reel_character *character, const reel_physics *physics,
                         const reel_character_input *input, float seconds);

/// Lets the last step act on the bodies: pushes those that it ran into, and weighs on its ground.
/// Leave it out when predicting.
void reel_character_push(const reel_character *character, reel_physics *physics, float seconds);

/// Puts it somewhere at once, free of its ground.
void reel_character_teleport(reel_character *character, reel_vec3 position);

/// Changes its height, to crouch or to stand up. False if there is no room, or if `height` is less
/// than its width.
bool reel_character_resize(reel_character *character, const reel_physics *physics, float height);

/// Folds its state into a running hash.
uint64_t reel_character_hash(const reel_character *character, uint64_t hash);

#endif
