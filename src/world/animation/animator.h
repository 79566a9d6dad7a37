// What the world keeps for animated entities. What they play is in the arena; their poses are
// worked out from that when something asks, and cached outside it.
#ifndef REEL_WORLD_ANIMATOR_H
#define REEL_WORLD_ANIMATOR_H

#include <reel/animation.h>

#include "world/world_private.h"

// Clips on one node and those below it.
typedef struct animator_part {
    int node;
    // 1 or 0 for each node of the model.
    float *mask;
    reel_playback playback;
} animator_part;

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
    reel_asset_id model;
    reel_playback playback;
    // Sorted by node, so parents come first.
    animator_part *parts;
    animator_twist *twists;
    animator_morph *morphs;
    int part_count, twist_count, morph_count;
    int part_capacity, twist_capacity, morph_capacity;
    animator_drive drive;
    // Where it was after the last step, and how it moved to get there.
    reel_transform place;
    reel_vec3 velocity, spin;
} animator;

typedef struct animator_list {
    animator **items;
    int count, capacity;
} animator_list;

// What the work on one pose is given.
typedef struct pose_job {
    const animator *owner;
    const reel_model *model;
    // From model space to the world; none unless the pose depends on it.
    reel_transform placement;
    bool leaves_out_drive;
} pose_job;

typedef struct cached_pose {
    // It is up to date if this equals the scratch's.
    uint64_t epoch;
    reel_transform placement;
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

// system.c

// These fail the world if the entity is stale or has no model. The second makes its animator if
// need be, and forgets its cached pose.
bool animation_read(reel_world *world, reel_entity entity, animated_entity *found);
bool animation_edit(reel_world *world, reel_entity entity, animated_entity *found);
// Whether the entity has a model. Fails the world only if it is stale.
bool animation_has_model(reel_world *world, reel_entity entity);
// Exporters give a bone and the mesh on it the same name. Of the nodes named like `node`, this is
// the first with no mesh, or else `node` itself, which may be WORLD_NONE.
int animation_bone(const reel_model *model, int node);
const reel_rig *animator_rig(const reel_world *world, const animator *owner);

// clips.c

// Finds or adds the part at a node. NULL if the arena is full.
animator_part *animator_part_at(reel_world *world, animator *owner, const reel_model *model,
                                int node);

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
void animation_forget_pose(reel_world *world, int slot);
// Fills in the rig, matrices and weights, which last until the entity is next changed.
bool animation_pose(reel_world *world, const animated_entity *entity, reel_posed_model *posed);
bool animation_node_matrix(reel_world *world, int index, int node, reel_mat4 *matrix);
void animation_picture(reel_world *world, reel_picture *picture);

#endif
