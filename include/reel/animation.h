/// Animated entities: clips and mixers, morph targets, and questions about the pose.
/// A clip or morph target that has no name in its file goes by its number, from "1". Where a
/// clip is named, a motion of the entity's mixer will do; where a node is, so will a part of a
/// humanoid, such as "left_hand".
#ifndef REEL_ANIMATION_H
#define REEL_ANIMATION_H

#include <reel/game.h>
#include <reel/mixer.h>

/// Fades to a clip of its model, or to the first one. Asking for the clip that is playing only
/// changes its `speed`, `once` and `root`, so this may be called in every tick. @optional clip def
void reel_entity_play(reel_world *world, reel_entity entity, const char *clip,
                      const reel_play_def *def);
/// Fades to the rest pose. `def` gives the `fade`. @optional def
void reel_entity_stop(reel_world *world, reel_entity entity, const reel_play_def *def);

/// The clip that was played last; empty at rest.
const char *reel_entity_clip(reel_world *world, reel_entity entity);
/// The names of its model's clips. @list
int reel_entity_clips(reel_world *world, reel_entity entity, const char **names, int capacity);
/// Whether its model has a clip of this name.
bool reel_entity_has_clip(reel_world *world, reel_entity entity, const char *clip);
/// How many seconds a clip lasts at speed 1, or the one that is playing does. @optional clip
float reel_entity_clip_length(reel_world *world, reel_entity entity, const char *clip);

/// How many seconds into its clip it is.
double reel_entity_clip_time(reel_world *world, reel_entity entity);
/// Jumps to a time in its clip.
void reel_entity_set_clip_time(reel_world *world, reel_entity entity, double time);
/// How fast its clip plays.
float reel_entity_clip_speed(reel_world *world, reel_entity entity);
/// Changes how fast its clip plays. 0 holds it, and below 0 it runs backwards.
void reel_entity_set_clip_speed(reel_world *world, reel_entity entity, float speed);
/// Whether its clip, or that of a part, plays once and has reached its end. @optional part
bool reel_entity_clip_finished(reel_world *world, reel_entity entity, const char *part);
/// Whether its clip, or that of a part, went through this time in the last tick, which is true once
/// a loop. @optional part
bool reel_entity_clip_passed(reel_world *world, reel_entity entity, double time, const char *part);
/// All about what it, or a part, played last. @optional part
reel_layer_status reel_entity_clip_status(reel_world *world, reel_entity entity, const char *part);

/// Plays a clip over what the whole model plays: the arms aim while the legs run. A part is a layer
/// of its mixer, or a node and those below it. Where nodes overlap, the lower wins. @optional def
void reel_entity_play_part(reel_world *world, reel_entity entity, const char *part,
                           const char *clip, const reel_play_def *def);
/// Fades a part back to what the whole model plays. `def` gives the `fade`. @optional def
void reel_entity_stop_part(reel_world *world, reel_entity entity, const char *part,
                           const reel_play_def *def);

/// Gives it a mixer, in place of any that it has. What plays goes on by name. @optional def
void reel_entity_set_mixer(reel_world *world, reel_entity entity, const reel_mixer_def *def);
/// Gives it the mixer in a data file, and follows the file as it is edited.
void reel_entity_load_mixer(reel_world *world, reel_entity entity, const char *path);
/// Its mixer, or NULL. It lasts until its mixer or its model changes. @c_only
const reel_mixer *reel_entity_mixer(reel_world *world, reel_entity entity);
/// The value of a parameter of its mixer, with its smoothing.
float reel_entity_mix(reel_world *world, reel_entity entity, const char *name);
/// Sets a parameter of its mixer.
void reel_entity_set_mix(reel_world *world, reel_entity entity, const char *name, float value);
/// Sets a parameter to 1 or 0, or fires a trigger. @default value=true
void reel_entity_set_mix_flag(reel_world *world, reel_entity entity, const char *name, bool value);
/// The events that its motions went through in the last tick. @list
int reel_entity_clip_events(reel_world *world, reel_entity entity, const char **names,
                            int capacity);
/// Whether this event is among those.
bool reel_entity_clip_event(reel_world *world, reel_entity entity, const char *name);
/// How far root motion carried it in the world in the last tick.
reel_travel reel_entity_travel(reel_world *world, reel_entity entity);

/// Spawns a model as its child, whose bones take their pose from its own of the same names: another
/// head, a coat. `replaces` is a node to hide. Returns the child. @optional replaces
reel_entity reel_entity_wear(reel_world *world, reel_entity entity, const char *model,
                             const char *replaces);

/// Turns a node about its own axes, on top of the clips, as a head or a turret turns. It replaces
/// the node's last twist and stays until the next.
void reel_entity_twist_node(reel_world *world, reel_entity entity, const char *node,
                            reel_quat rotation);

/// The names of its model's morph targets. @list
int reel_entity_morphs(reel_world *world, reel_entity entity, const char **names, int capacity);
/// The weight that a morph target has now.
float reel_entity_morph(reel_world *world, reel_entity entity, const char *target);
/// Holds a morph target at a weight, whatever the clips say, in every mesh that has it.
void reel_entity_set_morph(reel_world *world, reel_entity entity, const char *target, float weight);
/// Gives a morph target back to the clips.
void reel_entity_release_morph(reel_world *world, reel_entity entity, const char *target);

/// Where a node of its model is in the world, in its present pose.
reel_vec3 reel_entity_node_position(reel_world *world, reel_entity entity, const char *node);
/// How a node of its model is turned in the world, in its present pose.
reel_quat reel_entity_node_rotation(reel_world *world, reel_entity entity, const char *node);

/// The name of the node that plays a part in its humanoid model; empty if there is none.
const char *reel_entity_bone(reel_world *world, reel_entity entity, reel_body_part part);

/// Its model, prepared for animation. It lasts until the model changes. @c_only
const reel_rig *reel_entity_rig(reel_world *world, reel_entity entity);

/// Writes where the animation puts each node of its model, leaving out what `reel_entity_drive`
/// does. Velocities hold the clips' motion and the entity's own in the last tick. @c_only
bool reel_entity_read_pose(reel_world *world, reel_entity entity, reel_node_motion *nodes);

/// Holds nodes at places in the world, on top of everything else, until the next call. Nodes that
/// are not listed follow their parents. @c_only
void reel_entity_drive(reel_world *world, reel_entity entity, const reel_driven_node *nodes,
                       int count);

/// Ends `reel_entity_drive`, and fades from the pose that shows now to whatever plays from now on.
/// `part` is the index of the top node that fades, or -1 for all of them. @c_only
void reel_entity_end_drive(reel_world *world, reel_entity entity, float fade, int part);

/// Where a ray meets a posed model.
typedef struct reel_mesh_hit {
    /// The point, and the normal of the triangle on the side that the ray came from.
    reel_vec3 point, normal;
    /// How far the ray went.
    float distance;
    /// The joint that pulls hardest on that point, or the mesh's node if it has no skin.
    const char *node;
} reel_mesh_hit;

/// The exact box in the world of its posed meshes, or of one node's mesh. Hidden nodes are left
/// out, and with nothing left there is no box. @maybe @optional node
bool reel_entity_mesh_bounds(reel_world *world, reel_entity entity, const char *node,
                             reel_bounds *bounds);
/// Where the vertices of its posed meshes, or of one node's mesh, are in the world. Hidden nodes
/// are left out. @list @optional node
int reel_entity_mesh_vertices(reel_world *world, reel_entity entity, const char *node,
                              reel_vec3 *vertices, int capacity);
/// The first triangle of its posed meshes that a ray meets, if any. Hidden nodes are left out.
/// @maybe
bool reel_entity_mesh_ray(reel_world *world, reel_entity entity, reel_vec3 origin,
                          reel_vec3 direction, reel_mesh_hit *hit);

#endif
