// What the world keeps for animated entities. What they play is in the arena; their poses are
// worked out from that when something asks, and cached outside it.
#ifndef REEL_WORLD_ANIMATOR_H
#define REEL_WORLD_ANIMATOR_H

#include <reel/animation.h>
#include <reel/entity_ik.h>
#include <reel/ik.h>

#include "world/world_private.h"

enum {
    MOST_FEET = 8
};

// The structs that are hashed as bytes hold their flags in ints, so that they have no padding.

// Brings something in and out.
typedef struct animator_fader {
    float seconds, amount;
    int is_on;
} animator_fader;

typedef struct animator_goal {
    enum {
        GOAL_AIM,
        GOAL_REACH
    } kind;
    int node, bones, eye;
    // A parameter, or -1.
    int weight_by;
    float weight, smoothing, limit;
    animator_fader fader;
    // In the world. `shown` follows the target as fast as the smoothing lets it.
    reel_vec3 target, shown, pole;
    reel_quat rotation;
    reel_vec3 axis;
    int has_pole, has_rotation, is_ahead;
} animator_goal;

typedef struct animator_foot {
    int node;
    // The ground below it in the world: how far it is above the entity's origin, and its slope.
    float lift;
    reel_vec3 normal;
} animator_foot;

typedef struct animator_feet {
    uint64_t mask;
    int count, is_wanted;
    // The node that all the legs hang from.
    int body;
    float range, leg_length;
    animator_fader fader;
    animator_foot items[MOST_FEET];
} animator_feet;

typedef struct animator_jiggle {
    // The node, and the one that the game named.
    int node, top;
    reel_jiggle_def def;
    animator_fader fader;
    reel_vec3 tip;
    // In the world: where the pose had the tip, how far its point is from there, and how that
    // moves.
    reel_vec3 goal, offset, velocity;
    // What the node turns by, about its own axes.
    reel_quat turn;
} animator_jiggle;

typedef struct animator_twist {
    int node;
    reel_quat rotation;
} animator_twist;

// One of the model's morph weights, held at a value.
typedef struct animator_morph {
    int weight;
    float value;
} animator_morph;

// One node of a pose that is being faded from.
typedef struct animator_frozen {
    int node;
    reel_transform local;
} animator_frozen;

typedef struct animator_drive {
    // Sorted by node.
    reel_driven_node *nodes;
    animator_frozen *frozen;
    int count, capacity, frozen_count, frozen_capacity;
    float fade, fade_left;
} animator_drive;

typedef struct animator {
    int entity;
    // Its place in the `animator_list`.
    int slot;
    // It lasts while a snapshot names the model.
    const reel_rig *rig;
    reel_mix *mix;
    // NULL if it plays only clips.
    const reel_mixer *mixer;
    // The asset that the mixer was read from or WORLD_NONE, and the id that it had then.
    reel_asset_id mixer_text;
    int mixer_file;
    animator_twist *twists;
    animator_morph *morphs;
    // Both in the order in which they apply.
    animator_goal *goals;
    animator_jiggle *jiggles;
    int twist_count, morph_count, goal_count, jiggle_count;
    int twist_capacity, morph_capacity, goal_capacity, jiggle_capacity;
    animator_feet feet;
    // If it is worn: the wearer's rig, and the node there or -1 for each of its own.
    const reel_rig *worn_on;
    int *fit;
    int fit_capacity;
    animator_drive drive;
    // Where it was after the last step, and how it moved to get there.
    reel_transform place;
    reel_vec3 velocity, spin;
} animator;

typedef struct shared_mixer {
    reel_mixer *mixer;
    const reel_rig *rig;
    uint64_t hash;
    int users;
} shared_mixer;

typedef struct animator_list {
    animator **items;
    shared_mixer *mixers;
    int count, capacity, mixer_count, mixer_capacity;
} animator_list;

// What the work on one pose is given.
typedef struct pose_job {
    const animator *owner;
    const reel_model *model;
    const reel_mix *mix;
    // NULL unless it is worn.
    const reel_mat4 *wearer_matrices;
    // From model space to the world; none unless the pose depends on it.
    reel_transform placement;
    bool leaves_out_drive;
} pose_job;

typedef struct cached_pose {
    // It is up to date if this equals the scratch's, and the entity is where it was.
    uint64_t epoch, placement_hash;
    reel_mat4 *matrices;
    float *weights;
    int matrix_capacity, weight_capacity;
} cached_pose;

typedef struct animation_scratch {
    reel_poser *poser;
    uint64_t epoch;
    // By the animator's slot.
    cached_pose *poses;
    reel_pose_task *tasks;
    pose_job *jobs;
    reel_mat4 *matrices;
    reel_vec3 *vertices;
    int pose_capacity, task_capacity, job_capacity, matrix_capacity, vertex_capacity;
} animation_scratch;

// An entity's model as the game sees it.
typedef struct animated_entity {
    int index;
    const reel_model *model;
    const reel_rig *rig;
    // NULL if it has never been animated.
    animator *animator;
} animated_entity;

static inline animation_scratch *animation_scratch_of(const reel_world *world) {
    return world->scratch[WORLD_SYSTEM_ANIMATION];
}

static inline animator_list *animation_list_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_ANIMATION];
}

static inline bool animation_is_given(const char *name) {
    return name && name[0];
}

// It starts and ends gently.
static inline float animator_fader_weight(const animator_fader *fader) {
    return fader->amount * fader->amount * (3 - 2 * fader->amount);
}

// system.c

// These fail the world if the entity is stale or has no model. The second makes its animator if
// need be, and forgets its cached pose.
bool animation_read(reel_world *world, reel_entity entity, animated_entity *found);
bool animation_edit(reel_world *world, reel_entity entity, animated_entity *found);
// Whether the entity has a model. Fails the world only if it is stale.
bool animation_has_model(reel_world *world, reel_entity entity);
// NULL if it has never been animated. Fails the world only if the entity is stale.
animator *animation_animator(reel_world *world, reel_entity entity);
// See reel_rig_find_node. If there is none, fails the world and returns WORLD_NONE.
int animation_node(reel_world *world, const animated_entity *entity, const char *name);
// Frees all but the mix and the mixer.
void animator_free_lists(reel_world *world, animator *owner);

// transfer.c

// If this fails the world, the animator is fit only to be removed.
bool animator_transfer(reel_world *world, animator *owner, const reel_rig *rig);

// mixers.c

// Gives an animator a mix for its rig that goes on from the one it had. `def` may be NULL. If they
// fail, nothing has changed.
bool animator_remix(reel_world *world, animator *owner, const reel_mixer_def *def,
                    reel_error *error);
bool animator_remix_from_file(reel_world *world, animator *owner, int file, reel_error *error);
// Accepts NULL.
void animation_release_mixer(reel_world *world, const reel_mixer *mixer);
void animation_reload_mixers(reel_world *world, const reel_tick_input *input);
// If there is no such parameter, fails the world and returns -1.
int animation_parameter(reel_world *world, const animator *owner, const char *name);

// travel.c

bool animation_is_character(const reel_world *world, int index);
void animator_travel(reel_world *world, const animator *owner, float dt);

// goals.c

void animator_fader_step(animator_fader *fader, float dt);
reel_vec3 animation_to_model(const reel_transform *placement, reel_vec3 point);
// Fails the world unless a node has this many bones above it.
bool animation_check_bones(reel_world *world, const animated_entity *entity, int node, int bones);
// Adds a goal, or replaces the one of its kind on its node.
void animator_set_goal(reel_world *world, animator *owner, animator_goal goal);
void animator_goals_step(animator *owner, float dt);
void animator_goals_apply(const pose_job *job, reel_pose *pose);

// feet.c

// Fills in what follows from the feet's nodes.
void animator_measure_feet(animator *owner);
void animator_feet_settle(reel_world *world, animator *owner, const pose_job *job,
                          const reel_pose *pose, float dt);
void animator_feet_apply(const pose_job *job, reel_pose *pose);

// jiggle.c

// `def` is resolved.
void animator_add_jiggle(reel_world *world, animator *owner, int top, const reel_jiggle_def *def);
void animator_jiggles_settle(reel_world *world, animator *owner, const pose_job *job,
                             reel_pose *pose, float dt);
void animator_jiggles_apply(const pose_job *job, reel_pose *pose);

// wear.c

// Matches a part's bones to those of its parent entity, and counts the matches.
int animator_fit(reel_world *world, animator *part);
// NULL if it is not worn.
const animator *animator_wearer(const reel_world *world, const animator *part);
void animator_wear_apply(const pose_job *job, reel_pose *pose);

// overrides.c

void animator_twist_node(reel_world *world, animator *owner, int node, reel_quat rotation);
// Holds every weight of this name.
void animator_hold_morph(reel_world *world, animator *owner, const reel_rig *rig, const char *name,
                         float value);

// drive.c

// How a rotation turns, in radians a second, to become another in some seconds.
reel_vec3 animation_spin(reel_quat from, reel_quat to, float seconds);
void animator_drive_apply(const pose_job *job, reel_pose *pose);
void animator_drive_step(animator_drive *drive, float dt);
void animator_drive_free(reel_world *world, animator_drive *drive);
uint64_t animator_drive_hash(uint64_t hash, const animator_drive *drive);

// poses.c

// From the entity's model space to the world.
reel_transform animation_placement(reel_world *world, int index);
// The matrices of the nodes some seconds from now, without the drive, until the next call. NULL if
// that fails the world.
const reel_mat4 *animation_foresee(reel_world *world, const animator *owner, float seconds);
// Lets feet and jiggle bones react to the present pose.
void animation_settle(reel_world *world, animator *owner, float dt);
void animation_forget_pose(reel_world *world, int slot);
// Fills in the rig, matrices and weights, which last until the entity is next changed.
bool animation_pose(reel_world *world, const animated_entity *entity, reel_posed_model *posed);
bool animation_node_matrix(reel_world *world, int index, int node, reel_mat4 *matrix);
void animation_picture(reel_world *world, reel_picture *picture);

#endif
