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
} animator;

typedef struct animator_list {
    animator **items;
    int count, capacity;
} animator_list;

typedef struct cached_pose {
    // It is up to date if this equals the scratch's.
    uint64_t epoch;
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
    reel_vec3 *vertices;
    int pose_capacity, task_capacity, vertex_capacity;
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

// poses.c

void animation_forget_pose(reel_world *world, int slot);
// Fills in the rig, matrices and weights, which last until the entity is next changed.
bool animation_pose(reel_world *world, const animated_entity *entity, reel_posed_model *posed);
bool animation_node_matrix(reel_world *world, int index, int node, reel_mat4 *matrix);
void animation_picture(reel_world *world, reel_picture *picture);

#endif
