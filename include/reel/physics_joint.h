/// Joints. A joint is made in the world's space, and takes the way that its bodies then stand as
/// its zero. To start from another pose, as a ragdoll does, join the bodies at rest and then move
/// them.
#ifndef REEL_PHYSICS_JOINT_H
#define REEL_PHYSICS_JOINT_H

#include <reel/physics.h>

/// A joint between two bodies.
typedef struct reel_joint {
    /// 0 is no joint.
    uint64_t id;
} reel_joint;

/// What a joint lets its body do.
typedef enum reel_joint_kind {
    /// Turn every way about the anchor.
    REEL_JOINT_KIND_BALL,
    /// Turn about the axis.
    REEL_JOINT_KIND_HINGE,
    /// Move along the axis.
    REEL_JOINT_KIND_SLIDER,
    /// Anything that keeps the anchors as far apart as they are; or, with limits, a spring or a
    /// motor, as far apart as those allow.
    REEL_JOINT_KIND_DISTANCE,
    /// Nothing; with a spring, bend.
    REEL_JOINT_KIND_FIXED,
    /// Swing the axis within a cone and twist about it, as a shoulder does.
    REEL_JOINT_KIND_CONE_TWIST,
} reel_joint_kind;

/// What drives a joint. Its values are radians and newton metres, or for a slider or a distance
/// joint, metres and newtons.
typedef struct reel_joint_drive_def {
    /// Above 0, a spring pulls to the target and swings this often. @range 0..1000 @unit Hz
    float spring;
    /// The spring's damping; 1 just keeps it from overshooting. @default 0.5 @range 0..100
    float damping;
    /// The most that the spring pulls with; 0 for no limit. @range 0..1e15
    float spring_force;
    /// The angle, travel or change of length at which the spring rests. @range -1e6..1e6
    float target;
    /// The turn from zero at which the spring of a ball, cone-twist or fixed joint rests, in the
    /// other body's space. @default {0, 0, 0, 1}
    reel_quat target_rotation;
    /// Above 0, a motor pushes at most this hard. With no speed it is friction. @range 0..1e15
    float motor_force;
    /// The motor's speed along or about the axis, each second. @range -1e4..1e4
    float motor_speed;
} reel_joint_drive_def;

/// A joint.
typedef struct reel_joint_def {
    /// What it allows.
    reel_joint_kind kind;
    /// Where it is. @unit m
    reel_vec3 anchor;
    /// Where a distance joint holds the other body. @unit m
    reel_vec3 other_anchor;
    /// Its axis. @default {0, 1, 0}
    reel_vec3 axis;
    /// The least angle, twist, travel or length. It has no limits while both are 0, and is locked
    /// if they are otherwise equal. @range -1e6..1e6
    float lower;
    /// The greatest. @range -1e6..1e6
    float upper;
    /// How far a cone-twist joint's axis may swing. @default 0.785 @range 0..3.1 @unit rad
    float cone;
    /// Above 0, limits give like a spring that swings this often. @range 0..1000 @unit Hz
    float limit_spring;
    /// Its spring and motor.
    reel_joint_drive_def drive;
    /// Above 0, it breaks under a greater force. @range 0..1e15 @unit N
    float break_force;
    /// Above 0, it breaks under a greater torque. @range 0..1e15 @unit N m
    float break_torque;
    /// Whether its two bodies collide with each other.
    bool collide;
} reel_joint_def;

/// How a joint stands.
typedef struct reel_joint_status {
    /// Its angle or twist, from -pi to pi; or its travel or length.
    float value;
    /// The angle between the axis of one body and that of the other.
    float swing;
    /// Where each body has the anchor.
    reel_vec3 anchor, other_anchor;
    /// What it did to its body in the last step.
    reel_vec3 force, torque;
} reel_joint_status;

/// Joins `body` to `other`, or to the world if `other` has id 0. Angles and travel are those of
/// `body` as seen from `other`. The joint's id is 0 if this fails.
reel_joint reel_physics_join(reel_physics *physics, reel_body body, reel_body other,
                             const reel_joint_def *def, reel_error *error);

/// Removes a joint. False for a stale handle.
bool reel_physics_unjoin(reel_physics *physics, reel_joint joint);

/// Whether the handle names a joint: false once it has broken or lost a body.
bool reel_physics_has_joint(const reel_physics *physics, reel_joint joint);

/// Replaces a joint's spring and motor, and wakes its bodies if that changes anything.
bool reel_physics_drive_joint(reel_physics *physics, reel_joint joint,
                              const reel_joint_drive_def *drive, reel_error *error);

/// Replaces a joint's limits.
bool reel_physics_limit_joint(reel_physics *physics, reel_joint joint, float lower, float upper,
                              reel_error *error);

/// Changes how far a cone-twist joint's axis may swing, from 0 to 3.1 radians.
bool reel_physics_limit_swing(reel_physics *physics, reel_joint joint, float cone);

/// Reads a joint; all zero for a stale handle.
reel_joint_status reel_physics_joint_status(const reel_physics *physics, reel_joint joint);

#endif
