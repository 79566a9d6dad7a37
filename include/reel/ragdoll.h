/// Ragdolls: bodies and joints that take over from an animated skeleton, and hand it back. This is
/// the ragdoll by itself; `reel/entity_ragdoll.h` puts one on an entity.
#ifndef REEL_RAGDOLL_H
#define REEL_RAGDOLL_H

#include <reel/anim.h>
#include <reel/physics_joint.h>

/// The most limbs in a ragdoll.
#define REEL_MAX_LIMBS 24

/// What a ragdoll is doing.
typedef enum reel_ragdoll_phase {
    /// There is none: the animation alone moves the model.
    REEL_RAGDOLL_PHASE_NONE,
    /// It is on its feet, and some limbs flinch or hang.
    REEL_RAGDOLL_PHASE_STANDING,
    /// All of it is simulated, and it moves.
    REEL_RAGDOLL_PHASE_FALLING,
    /// It lies still. If something disturbs it, it is falling again.
    REEL_RAGDOLL_PHASE_RESTING,
    /// It is getting up.
    REEL_RAGDOLL_PHASE_RISING,
} reel_ragdoll_phase;

/// A fall.
typedef struct reel_ragdoll_def {
    /// The blow that starts it. @range -1e9..1e9 @unit N s
    reel_vec3 impulse;
    /// The node that is struck. Without one it is the limb nearest to `point`, or the chest.
    const char *node;
    /// Where the blow lands, in the world. @unit m
    reel_vec3 point;
    /// The mass of the whole. Without one it comes from its character or body, or from its size.
    /// @range 0..1e9 @unit kg
    float mass;
    /// How hard its muscles pull; 0 drops it like a puppet. @default 1 @range 0..100
    float strength;
    /// How long its muscles take to go slack once it is down. @default 1 @range 0..1e6 @unit s
    float slacken;
    /// Its muscles follow the clip that is playing, and it has no reflexes.
    bool follow_clip;
    /// It does not swing its arms as it loses its balance.
    bool no_flail;
    /// It does not put out its arms to break the fall.
    bool no_brace;
    /// Its friction against the world. @default 0.7 @range 0..100
    float friction;
    /// How often its joints would swing against their limits; less is more rubbery. @default 60
    /// @range 1..1000 @unit Hz
    float limit_spring;
    /// It gets up by itself when it comes to rest.
    bool get_up;
} reel_ragdoll_def;

/// A blow that it takes standing.
typedef struct reel_flinch_def {
    /// The blow. @range -1e9..1e9 @unit N s
    reel_vec3 impulse;
    /// The node that is struck. Without one it is the limb nearest to `point`, or the chest.
    const char *node;
    /// Where the blow lands, in the world. @unit m
    reel_vec3 point;
    /// How long it takes to recover. @default 0.7 @range 0.05..1000 @unit s
    float time;
} reel_flinch_def;

/// How to get up.
typedef struct reel_get_up_def {
    /// The clip that starts on its back. Without one, a clip is found by its name.
    const char *back;
    /// The clip that starts face down. Without one, a clip is found by its name.
    const char *front;
    /// How long it takes to get from where it lies into the clip. @default 0.4 @range 0..100
    /// @unit s
    float fade;
    /// How fast the clip plays. @default 1 @range 0.01..100
    float speed;
} reel_get_up_def;

/// How a ragdoll is doing.
typedef struct reel_ragdoll_status {
    /// What it is doing.
    reel_ragdoll_phase phase;
    /// Whether it came to rest in the last tick.
    bool came_to_rest;
    /// Whether its front is turned to the ground.
    bool face_down;
    /// Its centre of mass, and the velocity of that.
    reel_vec3 center, velocity;
    /// Its mass.
    float mass;
} reel_ragdoll_status;

/// One rigid part of a ragdoll.
typedef struct reel_limb {
    /// The name of the node that it moves.
    const char *node;
    /// A box or a capsule.
    reel_collider_shape shape;
    /// The box that the shape fills, and where its middle is in the world.
    reel_vec3 size, position;
    /// How the shape is turned in the world.
    reel_quat rotation;
    /// The velocity of its middle.
    reel_vec3 velocity;
    /// Its mass.
    float mass;
    /// How far its joint is past its limits, in radians.
    float strain;
    /// Its joint to the limb that it hangs from; none for the first, and while it is animated.
    reel_joint joint;
} reel_limb;

/// The limbs and joints that fit a model. It never changes, so ragdolls may share it.
typedef struct reel_ragdoll_plan reel_ragdoll_plan;

/// Fits limbs to a model's vertices. A humanoid gets a person's joints and masses. The rig must
/// last as long as the plan is used.
reel_ragdoll_plan *reel_ragdoll_plan_create(const reel_rig *rig, reel_error *error);

/// Frees a plan. Accepts NULL.
void reel_ragdoll_plan_destroy(reel_ragdoll_plan *plan);

/// A ragdoll. All its state is in an arena.
typedef struct reel_ragdoll reel_ragdoll;

/// What a ragdoll is made with. @c_only
typedef struct reel_ragdoll_setup {
    /// The arena of `physics`.
    reel_arena *arena;
    /// The simulation, which must outlast the ragdoll.
    reel_physics *physics;
    /// Its plan, which must outlast it too.
    const reel_ragdoll_plan *plan;
    /// The size in the world of one of the model's units.
    float scale;
    /// Its mass, or 0 to take one from its size.
    float mass;
    /// The layers, mask and group of its limbs. The group is its own, and not 0.
    reel_body_filter filter;
    /// The `user` of its limbs.
    uint64_t user;
} reel_ragdoll_setup;

/// Makes a ragdoll that so far only follows the animation. Here and below, `nodes` says where the
/// animation has each node of the model now.
reel_ragdoll *reel_ragdoll_create(const reel_ragdoll_setup *setup, const reel_node_motion *nodes,
                                  reel_error *error);

/// Removes it and its bodies. Accepts NULL.
void reel_ragdoll_destroy(reel_ragdoll *ragdoll);

/// Hands every limb over to physics, with the velocity that it has. One that is down takes the blow
/// and the new settings.
bool reel_ragdoll_fall(reel_ragdoll *ragdoll, const reel_ragdoll_def *def,
                       const reel_node_motion *nodes, reel_error *error);

/// Lets the part that is struck give way and return to the animation.
bool reel_ragdoll_flinch(reel_ragdoll *ragdoll, const reel_flinch_def *def,
                         const reel_node_motion *nodes, reel_error *error);

/// Lets the limb of a node hang, with those below it, or gives them their strength back.
bool reel_ragdoll_set_limp(reel_ragdoll *ragdoll, const char *node, bool is_limp,
                           const reel_node_motion *nodes, reel_error *error);

/// Starts one that is down getting up. `placement`, from model space to the world, is turned about
/// Y and moved to where the model will stand. Its limbs are gone from then on.
bool reel_ragdoll_get_up(reel_ragdoll *ragdoll, const reel_get_up_def *def,
                         reel_transform *placement, reel_error *error);

/// Advances it, after its simulation has. `nodes` may be NULL unless `reel_ragdoll_follows`. Once
/// its phase is none, it has nothing more to do.
bool reel_ragdoll_step(reel_ragdoll *ragdoll, const reel_node_motion *nodes, float seconds,
                       reel_error *error);

/// Whether its next step needs the animation.
bool reel_ragdoll_follows(const reel_ragdoll *ragdoll);

/// Writes where it puts nodes, parents first, and returns how many. `driven` has room for all the
/// nodes of the model.
int reel_ragdoll_pose(const reel_ragdoll *ragdoll, reel_driven_node *driven);

/// Moves all of it at once.
void reel_ragdoll_shift(reel_ragdoll *ragdoll, reel_vec3 offset);

/// The point below its hips that is as low as any of it.
reel_vec3 reel_ragdoll_base(const reel_ragdoll *ragdoll);

/// How it is doing.
reel_ragdoll_status reel_ragdoll_get_status(const reel_ragdoll *ragdoll);

/// Lists its limbs, parents first, and returns the full count.
int reel_ragdoll_limbs(const reel_ragdoll *ragdoll, reel_limb *limbs, int capacity);

/// Folds what its bodies do not hold of its state into a running hash.
uint64_t reel_ragdoll_hash(const reel_ragdoll *ragdoll, uint64_t hash);

#endif
