/// Animation with no world and no graphics: clips are sampled into poses, poses are blended and
/// taken to model space, and meshes are skinned. Results have the same bits on every vector path
/// and thread count, and never depend on what was sampled before.
#ifndef REEL_ANIM_H
#define REEL_ANIM_H

#include <reel/humanoid.h>
#include <reel/jobs.h>

/// Stands for the rest pose wherever a clip is asked for.
#define REEL_REST_POSE (-1)

/// A model's clips and skins, laid out for vector code. It never changes, so threads may share it.
typedef struct reel_rig reel_rig;

/// Prepares a rig. The model must last as long as the rig is used.
reel_rig *reel_rig_create(const reel_model *model, reel_error *error);

/// Frees a rig. Accepts NULL.
void reel_rig_destroy(reel_rig *rig);

/// The model that the rig was made from.
const reel_model *reel_rig_model(const reel_rig *rig);

/// The name of a clip. One whose name is empty or taken goes by its number, from "1".
const char *reel_rig_clip_name(const reel_rig *rig, int clip);

/// The name of the morph target behind one of the model's `weights`, or its number in its mesh.
const char *reel_rig_weight_name(const reel_rig *rig, int weight);

/// The clip that `reel_rig_clip_name` gives this name, or -1.
int reel_rig_find_clip(const reel_rig *rig, const char *name);

/// Which of its joints is which, or NULL if it is not a humanoid.
const reel_humanoid *reel_rig_humanoid(const reel_rig *rig);

/// The node with this name, or -1. Where a bone and a mesh share a name, it is the bone. In a
/// humanoid, the names that `reel_body_part_name` gives work too.
int reel_rig_find_node(const reel_rig *rig, const char *name);

/// Whether `node` is `top` or below it.
bool reel_rig_is_within(const reel_rig *rig, int node, int top);

/// The local transform of each node of one rig, and its morph weights. Poses that meet in a call
/// belong to the same rig.
typedef struct reel_pose reel_pose;

/// Makes a rest pose that works on the vector path of `jobs`, which may be NULL.
reel_pose *reel_pose_create(const reel_rig *rig, const reel_jobs *jobs, reel_error *error);

/// Frees a pose. Accepts NULL.
void reel_pose_destroy(reel_pose *pose);

/// Sets the whole pose to a clip at `time` seconds. A track holds its first and last key outside
/// its range, and what has no track is at rest. A clip that does not exist gives the rest pose.
void reel_pose_sample(reel_pose *pose, int clip, float time);

/// Moves `pose` towards `other` by `amount`, from 0 to 1; rotations turn the short way at a steady
/// rate. `mask`, unless NULL, scales the amount node by node. Where the amount is 0 the pose keeps
/// its bits, and where it is 1 it takes those of `other`.
void reel_pose_blend(reel_pose *pose, const reel_pose *other, float amount, const float *mask);

/// Adds to `pose` how `other` differs from `reference`, in each node's own space. `amount` and
/// `mask` are as in `reel_pose_blend`.
void reel_pose_add(reel_pose *pose, const reel_pose *other, const reel_pose *reference,
                   float amount, const float *mask);

/// A node's transform in its parent's space.
reel_transform reel_pose_local(const reel_pose *pose, int node);

/// Sets a node's transform in its parent's space. The rotation has length 1.
void reel_pose_set_local(reel_pose *pose, int node, const reel_transform *local);

/// A node's transform in model space; none for node -1.
reel_transform reel_pose_global(const reel_pose *pose, int node);

/// Sets a node's transform in model space. The nodes below it follow.
void reel_pose_set_global(reel_pose *pose, int node, const reel_transform *global);

/// Moves one node towards a transform in its parent's space by `amount`, from 0 to 1.
void reel_pose_blend_local(reel_pose *pose, int node, const reel_transform *local, float amount);

/// The morph weights, ordered like the model's `weights`. They may be written to.
float *reel_pose_weights(reel_pose *pose);

/// Writes the model-space matrix of every node.
void reel_pose_matrices(const reel_pose *pose, reel_mat4 *matrices);

/// What one character plays: see `reel/mixer.h`.
typedef struct reel_mix reel_mix;

/// Threads and scratch memory for posing crowds and skinning meshes. One caller uses it at a time.
typedef struct reel_poser reel_poser;

/// Makes a poser that runs on `jobs`, which may be NULL.
reel_poser *reel_poser_create(reel_jobs *jobs, reel_error *error);

/// Frees a poser. Accepts NULL.
void reel_poser_destroy(reel_poser *poser);

/// One model to pose.
typedef struct reel_pose_task {
    /// Its rig.
    const reel_rig *rig;
    /// What it plays, or NULL for the rest pose.
    const reel_mix *mix;
    /// Unless NULL, changes or reads the pose before it goes to model space. It runs on any thread,
    /// and may overwrite `spare`.
    void (*adjust)(const void *context, reel_pose *pose, reel_pose *spare);
    /// What `adjust` is given.
    const void *context;
    /// Receives the model-space matrix of every node, unless NULL.
    reel_mat4 *matrices;
    /// Receives the morph weights, unless NULL.
    float *weights;
    /// Receives the pose itself, unless NULL.
    reel_pose *pose;
} reel_pose_task;

/// Poses many models, which may have different rigs.
bool reel_poser_run(reel_poser *poser, const reel_pose_task *tasks, int count, reel_error *error);

/// Where a node is in the world, and how it moves. @c_only
typedef struct reel_node_motion {
    /// Where it is.
    reel_transform place;
    /// The velocity of its origin, and how it turns in radians a second.
    reel_vec3 velocity, spin;
} reel_node_motion;

/// Where something other than the clips, such as a body, puts a node. @c_only
typedef struct reel_driven_node {
    /// The node's index.
    int node;
    /// How far it goes there, from 0 to 1.
    float weight;
    /// Its place in the world.
    reel_vec3 position;
    /// Its rotation in the world.
    reel_quat rotation;
    /// Whether it only turns, and stays on its parent.
    bool turns_only;
} reel_driven_node;

/// A model in a pose, to be skinned.
typedef struct reel_posed_model {
    /// Its rig.
    const reel_rig *rig;
    /// The model-space matrix of every node, or NULL for the rest pose.
    const reel_mat4 *matrices;
    /// The morph weights, or NULL for the model's own.
    const float *weights;
    /// From model space to the space of the results, or NULL to stay in model space.
    const reel_mat4 *placement;
} reel_posed_model;

/// Writes the morphed and skinned vertices of one primitive of a node's mesh. A mesh without a skin
/// follows its node. `normals` may be NULL, and is not written if the primitive has none.
bool reel_poser_skin(reel_poser *poser, const reel_posed_model *posed, int node, int primitive,
                     reel_vec3 *positions, reel_vec3 *normals, reel_error *error);

/// Finds the exact box of the vertices of a node's mesh, or of every mesh if `node` is -1.
bool reel_poser_bounds(reel_poser *poser, const reel_posed_model *posed, int node,
                       reel_bounds *bounds, reel_error *error);

#endif
