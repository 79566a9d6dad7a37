/// Rigid bodies. The module stands alone: it needs an arena and knows nothing of entities. All its
/// state is in that arena, so saving and restoring the arena rewinds it exactly. A function that
/// changes a body returns false, and changes nothing, for a stale handle or a number that is not
/// finite.
#ifndef REEL_PHYSICS_H
#define REEL_PHYSICS_H

#include <reel/fields.h>
#include <reel/geometry.h>
#include <reel/jobs.h>

/// The most corners in the outline of a prism.
#define REEL_MAX_PRISM_CORNERS 16

/// A simulation.
typedef struct reel_physics reel_physics;

/// A rigid body.
typedef struct reel_body {
    /// 0 is no body.
    uint64_t id;
} reel_body;

/// What moves a body.
typedef enum reel_body_type {
    /// Not given: an entity then has no body, and `reel_body_create` makes a dynamic one.
    REEL_BODY_TYPE_NONE,
    /// Nothing.
    REEL_BODY_TYPE_STATIC,
    /// Only the game. It pushes other bodies and is never pushed.
    REEL_BODY_TYPE_KINEMATIC,
    /// Forces and collisions.
    REEL_BODY_TYPE_DYNAMIC,
} reel_body_type;

/// Some of the world's axes.
typedef enum reel_axes {
    /// None of them.
    REEL_AXES_NONE,
    /// X.
    REEL_AXES_X,
    /// Y.
    REEL_AXES_Y,
    /// X and Y.
    REEL_AXES_XY,
    /// Z.
    REEL_AXES_Z,
    /// X and Z.
    REEL_AXES_XZ,
    /// Y and Z.
    REEL_AXES_YZ,
    /// All three.
    REEL_AXES_XYZ,
} reel_axes;

/// The shape of a collider.
typedef enum reel_collider_shape {
    /// `geometry` if there is one, else the hull of `points` if there are any, else a box. For an
    /// entity, the best fit to what it shows.
    REEL_COLLIDER_SHAPE_AUTO,
    /// A box.
    REEL_COLLIDER_SHAPE_BOX,
    /// A sphere whose diameter is the X of `size`.
    REEL_COLLIDER_SHAPE_SPHERE,
    /// A capsule along Y whose diameter is the X of `size`; its height includes its ends.
    REEL_COLLIDER_SHAPE_CAPSULE,
    /// A cylinder along Y, of 24 sides.
    REEL_COLLIDER_SHAPE_CYLINDER,
    /// A cone with its tip up, of 24 sides.
    REEL_COLLIDER_SHAPE_CONE,
    /// The convex hull of `points`, or of an entity's model.
    REEL_COLLIDER_SHAPE_HULL,
    /// A flat piece, much quicker to make than a hull: the X and Y of `points` are its convex
    /// outline, anticlockwise, and the Z of `size` is its thickness.
    REEL_COLLIDER_SHAPE_PRISM,
    /// The triangles of `geometry`, or of an entity's model. Not for dynamic bodies.
    REEL_COLLIDER_SHAPE_MESH,
} reel_collider_shape;

/// One solid part of a body, or a region that senses.
typedef struct reel_collider_def {
    /// Its shape.
    reel_collider_shape shape;
    /// The box that the shape fills. Without one it is a metre, or an entity's size. @unit m
    reel_vec3 size;
    /// The points of a hull or prism. @count point_count
    const reel_vec3 *points;
    /// How many points there are.
    int point_count;
    /// A shared hull, mesh or height field. @c_only
    const reel_geometry *geometry;
    /// Where it is in its body. @unit m
    reel_vec3 position;
    /// How it is turned in its body. @default {0, 0, 0, 1}
    reel_quat rotation;
    /// Its mass for each cubic metre. @default 500 @range 0.001..1000000 @unit kg/m3
    float density;
    /// Two colliders rub with the root of the product of theirs. @default 0.6 @range 0..100
    float friction;
    /// The share of its speed that a bounce keeps; the greater of two counts. @range 0..1
    float restitution;
    /// A numbered surface that replaces `friction` and `restitution`, or 0. @range 0..255
    int surface;
    /// The layers that it is in, a bit each. @default 1
    uint64_t layers;
    /// Two colliders meet if each is in a layer of the other's mask. @default 0xffffffff
    uint64_t mask;
    /// It stops nothing and weighs nothing, and reports what enters and leaves it.
    bool sensor;
    /// It stops only what comes down on its +Y side.
    bool one_way;
    /// Above 0, it is a sensor full of a liquid that reaches its top; water has 1000.
    /// @range 0..1000000 @unit kg/m3
    float liquid_density;
    /// How quickly the liquid slows a body as dense as itself. @default 2 @range 0..1000 @unit 1/s
    float liquid_drag;
    /// The liquid's current. @unit m/s
    reel_vec3 liquid_flow;
} reel_collider_def;

/// A body.
typedef struct reel_body_def {
    /// What moves it.
    reel_body_type type;
    /// Where its origin is. @unit m
    reel_vec3 position;
    /// How it is turned. @default {0, 0, 0, 1}
    reel_quat rotation;
    /// The velocity of its centre of mass. @unit m/s
    reel_vec3 velocity;
    /// Its angular velocity. @unit rad/s
    reel_vec3 spin;
    /// Its one collider, unless it has `colliders`.
    reel_collider_def collider;
    /// The colliders of a compound body. @count collider_count
    const reel_collider_def *colliders;
    /// How many there are.
    int collider_count;
    /// Its mass. Without one, it comes from the colliders' densities. @range 0..1e12 @unit kg
    float mass;
    /// Moves its centre of mass from where the colliders put it. @unit m
    reel_vec3 mass_offset;
    /// How quickly it loses velocity. @range 0..1000 @unit 1/s
    float damping;
    /// How quickly it loses spin. @default 0.05 @range 0..1000 @unit 1/s
    float spin_damping;
    /// Scales gravity. @default 1 @range -1000..1000
    float gravity_scale;
    /// The axes along which it cannot move: Z for a 2D game.
    reel_axes lock_position;
    /// The axes about which it cannot turn: X and Y for a 2D game.
    reel_axes lock_rotation;
    /// Bodies of the same group, other than 0, pass through each other.
    int group;
    /// It precesses and tumbles as a spinning top does, at some cost in time.
    bool gyroscopic;
    /// It keeps itself and what it touches awake.
    bool never_sleeps;
    /// Anything; queries and events give it back.
    uint64_t user;
} reel_body_def;

/// A simulation's settings.
typedef struct reel_physics_def {
    /// The acceleration of free fall. @default {0, -9.81, 0} @unit m/s2
    reel_vec3 gravity;
    /// The parts into which each step is cut. More make stacks and joints stiffer.
    /// @default 4 @range 1..64
    int substeps;
    /// Bodies at rest are simulated all the same.
    bool never_sleeps;
} reel_physics_def;

/// A numbered surface, for colliders and for single triangles.
typedef struct reel_surface_def {
    /// Its friction. @default 0.6 @range 0..100
    float friction;
    /// The share of its speed that a bounce keeps. @range 0..1
    float restitution;
} reel_surface_def;

/// All that can be read of a body.
typedef struct reel_body_state {
    /// What moves it; `REEL_BODY_TYPE_NONE` for a stale handle.
    reel_body_type type;
    /// Where its origin is.
    reel_vec3 position;
    /// How it is turned.
    reel_quat rotation;
    /// Where its centre of mass is, how fast that moves, and its angular velocity.
    reel_vec3 center, velocity, spin;
    /// Its mass, whatever its type.
    float mass;
    /// Whether the next step moves it.
    bool awake;
    /// As it was given.
    uint64_t user;
} reel_body_state;

/// What a body meets. @c_only
typedef struct reel_body_filter {
    /// As in `reel_collider_def`.
    uint64_t layers, mask;
    /// As in `reel_body_def`.
    int group;
    /// These stand in for `layers` and `mask` between two bodies of one group. They start at 0.
    uint32_t group_layers, group_mask;
} reel_body_filter;

/// A liquid near one body.
typedef struct reel_liquid {
    /// A point on its surface, and the surface's upward normal.
    reel_vec3 point, normal;
    /// Its current.
    reel_vec3 flow;
    /// As in `reel_collider_def`.
    float density, drag;
} reel_liquid;

/// A blast.
typedef struct reel_explosion_def {
    /// Its centre. @unit m
    reel_vec3 position;
    /// The distance at which it has faded to nothing. @default 5 @range 0.001..100000 @unit m
    float radius;
    /// Its push, at the centre, on each square metre that faces it.
    /// @default 4000 @range -1e9..1e9 @unit N s/m2
    float impulse;
    /// The most speed that it gives to anything. @default 30 @range 0..400 @unit m/s
    float max_speed;
    /// The layers that it pushes. @default 0xffffffff
    uint64_t mask;
} reel_explosion_def;

/// What happened in a step.
typedef enum reel_physics_event_kind {
    /// Two colliders began to touch, or one entered a sensor.
    REEL_PHYSICS_EVENT_KIND_BEGIN,
    /// They parted, or one was removed. Every begin has one end.
    REEL_PHYSICS_EVENT_KIND_END,
    /// A joint broke, and is gone.
    REEL_PHYSICS_EVENT_KIND_BREAK,
} reel_physics_event_kind;

/// Something that happened between two bodies, which may since have been removed.
typedef struct reel_physics_event {
    /// What happened.
    reel_physics_event_kind kind;
    /// Whether one of the colliders is a sensor. It is then the first.
    bool sensor;
    /// The bodies.
    reel_body bodies[2];
    /// Their `user` values.
    uint64_t users[2];
    /// Which collider of each.
    int colliders[2];
    /// The id of the joint that broke.
    uint64_t joint;
    /// Where a touch began, and the direction from the first body to the second.
    reel_vec3 point, normal;
    /// The push along the normal in that step, in newton seconds, and the speed of approach.
    float impulse, speed;
    /// The number of the surface that was touched, or 0.
    int surface;
} reel_physics_event;

/// How much a simulation holds.
typedef struct reel_physics_counts {
    /// Bodies, and those of them that are awake.
    int bodies, awake;
    /// Joints.
    int joints;
    /// Pairs of colliders that are near each other, and patches of contact between them.
    int pairs, contacts;
} reel_physics_counts;

/// Takes one line of a debug drawing.
typedef void (*reel_line_sink)(void *context, reel_vec3 from, reel_vec3 to, reel_color color);

/// Makes a simulation whose state is in `arena`. `def` may be NULL. Only snapshots taken after this
/// call may be restored.
reel_physics *reel_physics_create(reel_arena *arena, const reel_physics_def *def,
                                  reel_error *error);

/// Frees the working memory. The state goes when its arena does. Accepts NULL.
void reel_physics_destroy(reel_physics *physics);

/// Replaces the settings and wakes everything.
bool reel_physics_configure(reel_physics *physics, const reel_physics_def *def, reel_error *error);

/// The settings, with defaults filled in.
reel_physics_def reel_physics_settings(const reel_physics *physics);

/// Defines or changes surface `number`, from 1 to 255.
bool reel_physics_set_surface(reel_physics *physics, int number, const reel_surface_def *def,
                              reel_error *error);

/// Advances by `seconds`, at most 1. Fails only for a bad time or if memory runs out.
bool reel_physics_step(reel_physics *physics, float seconds, reel_jobs *jobs, reel_error *error);

/// The last step's events, in a fixed order. They stay as they are until the next step, so bodies
/// may be made and removed while they are read.
const reel_physics_event *reel_physics_events(const reel_physics *physics, int *count);

/// Pushes dynamic bodies away from a point.
bool reel_physics_explode(reel_physics *physics, const reel_explosion_def *def, reel_error *error);

/// Folds the state into a running hash.
uint64_t reel_physics_hash(const reel_physics *physics, uint64_t hash);

/// How much it holds.
reel_physics_counts reel_physics_count(const reel_physics *physics);

/// Draws the colliders, contacts and joints that are in `region` as lines.
void reel_physics_draw(const reel_physics *physics, reel_bounds region, reel_line_sink sink,
                       void *context);

/// Makes a body. Its id is 0 if that fails.
reel_body reel_body_create(reel_physics *physics, const reel_body_def *def, reel_error *error);

/// Removes a body and its joints, and wakes what it touched.
bool reel_body_destroy(reel_physics *physics, reel_body body);

/// Whether the handle names a body.
bool reel_body_exists(const reel_physics *physics, reel_body body);

/// Reads a body.
reel_body_state reel_body_get_state(const reel_physics *physics, reel_body body);

/// The box that holds its colliders.
reel_bounds reel_body_bounds(const reel_physics *physics, reel_body body);

/// The velocity of the part of a body that is at `point`.
reel_vec3 reel_body_velocity_at(const reel_physics *physics, reel_body body, reel_vec3 point);

/// The velocity along the unit vector `direction` that a unit impulse that way gives to `point`.
float reel_body_inverse_mass_at(const reel_physics *physics, reel_body body, reel_vec3 point,
                                reel_vec3 direction);

/// Changes what moves a body. One with a mesh or a height field cannot become dynamic.
bool reel_body_set_type(reel_physics *physics, reel_body body, reel_body_type type);

/// Changes the layers and the mask of all its colliders.
bool reel_body_set_layers(reel_physics *physics, reel_body body, uint64_t layers, uint64_t mask);

/// What it meets. The layers and the mask are those of its first collider.
reel_body_filter reel_body_get_filter(const reel_physics *physics, reel_body body);

/// Changes what it meets, for all its colliders.
bool reel_body_set_filter(reel_physics *physics, reel_body body, reel_body_filter filter);

/// The friction and restitution of its first collider.
reel_surface_def reel_body_get_surface(const reel_physics *physics, reel_body body);

/// Changes the friction of all its colliders, from 0 to 100. A numbered surface still replaces it.
bool reel_body_set_friction(reel_physics *physics, reel_body body, float friction);

/// Changes their restitution in the same way, from 0 to 1.
bool reel_body_set_restitution(reel_physics *physics, reel_body body, float restitution);

/// Changes how strongly gravity pulls it.
bool reel_body_set_gravity_scale(reel_physics *physics, reel_body body, float scale);

/// Puts a body somewhere at once, passing through whatever is between.
bool reel_body_teleport(reel_physics *physics, reel_body body, reel_vec3 position,
                        reel_quat rotation);

/// Sets the velocities that take a body to a place in `seconds`. It keeps them afterwards.
bool reel_body_move_to(reel_physics *physics, reel_body body, reel_vec3 position,
                       reel_quat rotation, float seconds);

/// Sets its velocity. Speeds are limited to 1000 m/s.
bool reel_body_set_velocity(reel_physics *physics, reel_body body, reel_vec3 velocity);

/// Sets its angular velocity.
bool reel_body_set_spin(reel_physics *physics, reel_body body, reel_vec3 spin);

/// Pushes on a point of the world throughout the next step.
bool reel_body_add_force(reel_physics *physics, reel_body body, reel_vec3 force, reel_vec3 point);

/// Twists it throughout the next step.
bool reel_body_add_torque(reel_physics *physics, reel_body body, reel_vec3 torque);

/// Strikes it at a point of the world.
bool reel_body_add_impulse(reel_physics *physics, reel_body body, reel_vec3 impulse,
                           reel_vec3 point);

/// Adds to its angular momentum.
bool reel_body_add_spin_impulse(reel_physics *physics, reel_body body, reel_vec3 impulse);

/// Applies a liquid's buoyancy and drag throughout the next step, for a surface that moves, such as
/// waves. Returns the volume that is under the surface.
float reel_body_immerse(reel_physics *physics, reel_body body, const reel_liquid *liquid);

/// Puts dynamic bodies to sleep now, to wake together. Those that sleep already stay so.
void reel_physics_sleep(reel_physics *physics, const reel_body *bodies, int count);

/// Wakes it, and all that sleeps with it.
bool reel_body_wake(reel_physics *physics, reel_body body);

#endif
