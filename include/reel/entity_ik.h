/// Inverse kinematics and secondary motion on entities. Each of these lies over the clips, fades in
/// when it is first asked for, and lasts until `reel_entity_release` fades it out. Asking again
/// only changes the target and the def, so they may be called in every tick.
#ifndef REEL_ENTITY_IK_H
#define REEL_ENTITY_IK_H

#include <reel/game.h>

/// How a node is brought to a point.
typedef struct reel_reach_def {
    /// How many bones above it bend: 2 for an arm or a leg. @default 2 @range 1..32
    int bones;
    /// A point in the world that the elbow or knee bends towards; without one it bends as it does.
    /// @unit m
    reel_vec3 pole;
    /// The node's rotation in the world; without one it turns with the last bone.
    reel_quat rotation;
    /// How much of it shows. @default 1 @range 0..1
    float weight;
    /// A parameter of the mixer that scales the weight.
    const char *weight_by;
    /// How long it takes to come and to go. @default 0.25 @range 0..1000 @unit s
    float fade;
    /// How long it takes to get nine tenths of the way to a new target. @range 0..1000 @unit s
    float smoothing;
} reel_reach_def;

/// Bends the bones above a node to bring it to a point in the world. @optional def
void reel_entity_reach(reel_world *world, reel_entity entity, const char *node, reel_vec3 target,
                       const reel_reach_def *def);

/// How a node is pointed at something.
typedef struct reel_aim_def {
    /// How many bones share the turn, from the node up. @default 2 @range 1..32
    int bones;
    /// A node below it that does the pointing, such as the hand that holds a gun.
    const char *eye;
    /// The direction that points, in the eye's own space. Without one it is the direction that is
    /// to the model's front at rest, as a face is.
    reel_vec3 axis;
    /// Takes for the axis whatever is to the model's front in the present pose, as the gun of an
    /// aiming clip is.
    bool ahead;
    /// The most that it turns sideways, and up or down. @default 1.4 @range 0..3.15 @unit rad
    float limit;
    /// How much of it shows. @default 1 @range 0..1
    float weight;
    /// A parameter of the mixer that scales the weight.
    const char *weight_by;
    /// How long it takes to come and to go. @default 0.25 @range 0..1000 @unit s
    float fade;
    /// How long it takes to get nine tenths of the way to a new target. @range 0..1000 @unit s
    float smoothing;
} reel_aim_def;

/// Turns a node, and bones above it, to point at a point in the world. @optional def
void reel_entity_aim(reel_world *world, reel_entity entity, const char *node, reel_vec3 target,
                     const reel_aim_def *def);

/// The angles from its front to a point, for a blend of aiming poses: `x` to the left and `y` up.
/// They are seen from where a node is at rest, or from a humanoid's shoulders. @optional node
reel_vec2 reel_entity_angles_to(reel_world *world, reel_entity entity, reel_vec3 target,
                                const char *node);

/// How bones swing behind the motion.
typedef struct reel_jiggle_def {
    /// How many times a second they swing. @default 2.5 @range 0.01..30 @unit Hz
    float frequency;
    /// From 0, which swings for ever, to 1, which does not overshoot. @default 0.3 @range 0..4
    float damping;
    /// A steady pull in the world, such as gravity or wind. @range -10000..10000 @unit m/s^2
    reel_vec3 pull;
    /// The most that each bone leaves its pose by. @default 1 @range 0..3 @unit rad
    float limit;
    /// The end of a bone that has no node below it, in its own space. Without one it goes straight
    /// on, as far as it is from its parent.
    reel_vec3 tip;
    /// How long it takes to come and to go. @default 0.25 @range 0..1000 @unit s
    float fade;
} reel_jiggle_def;

/// Makes a node and the bones below it swing on springs: hair, a tail, a cape. @optional def
void reel_entity_jiggle(reel_world *world, reel_entity entity, const char *node,
                        const reel_jiggle_def *def);

/// Fades out the reach, the aim and the jiggle of a node, or of all nodes. @optional node
void reel_entity_release(reel_world *world, reel_entity entity, const char *node);

/// How feet follow the ground.
typedef struct reel_feet_def {
    /// The ankles, each with two bones above it. Without them, a humanoid's. @count foot_count
    const char *feet[8];
    /// How many there are.
    int foot_count;
    /// How far above or below its origin a foot finds ground, in lengths of a leg.
    /// @default 0.5 @range 0..1
    float range;
    /// The layers that count as ground. @default 0xffffffff
    uint64_t mask;
    /// How long it takes to come and to go. @default 0.2 @range 0..1000 @unit s
    float fade;
} reel_feet_def;

/// Lifts, lowers and tilts its feet to the ground below each, and lowers its hips to suit. Its
/// clips take the ground to be level with its origin. A character's feet are free while it is in
/// the air. @optional def
void reel_entity_plant_feet(reel_world *world, reel_entity entity, const reel_feet_def *def);

/// Fades its feet back to the clips.
void reel_entity_release_feet(reel_world *world, reel_entity entity);

#endif
