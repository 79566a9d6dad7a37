/// How to play clips, and how to describe a mixer: motions made of clips, layers that lay one
/// motion over another, and the rules that go from motion to motion. Wherever a motion is named, a
/// clip will do.
#ifndef REEL_MIXER_DEF_H
#define REEL_MIXER_DEF_H

#include <reel/math.h>

/// What becomes of the way that a clip travels over the ground, and turns about Y.
typedef enum reel_root_motion {
    /// What the motion says; a plain clip keeps it.
    REEL_ROOT_MOTION_AUTO,
    /// It stays in the pose, so the model leaves its origin.
    REEL_ROOT_MOTION_KEEP,
    /// It is taken out of the pose.
    REEL_ROOT_MOTION_IN_PLACE,
    /// It is taken out of the pose, and moves the entity.
    REEL_ROOT_MOTION_MOVE,
} reel_root_motion;

/// How to play a clip or a motion.
typedef struct reel_play_def {
    /// How long the change from what was playing takes. @default 0.2 @range 0..1000 @unit s
    float fade;
    /// How fast it plays. Below 0 it plays backwards, from its end. @default 1 @range -1000..1000
    float speed;
    /// How far in it starts. @range 0..1000000 @unit s
    float start;
    /// Plays it to its end and holds that pose, instead of looping.
    bool once;
    /// Starts it again even if it is playing, or has finished.
    bool restart;
    /// Starts it where its feet match those of what was playing, and keeps them so while it fades.
    bool in_step;
    /// What becomes of its travel.
    reel_root_motion root;
} reel_play_def;

/// A number that the game sets and the mixer follows.
typedef struct reel_parameter_def {
    /// Its name.
    const char *name;
    /// What it starts at.
    float value;
    /// The ends of its slider. Without them it spans the points that it blends, or 0 to 1.
    reel_vec2 range;
    /// How long it takes to get nine tenths of the way to a new value. @range 0..1000 @unit s
    float smoothing;
    /// Whether it goes back to 0 once the transitions have seen it.
    bool trigger;
    /// What errors call the place where it was written. @c_only
    const char *place;
} reel_parameter_def;

/// One motion of a blend space.
typedef struct reel_blend_point_def {
    /// The motion.
    const char *motion;
    /// The values of the parameters at which it shows alone. @range -1000000..1000000
    float x, y;
    /// The share of its cycle at which the left foot is highest. In a humanoid this is found from
    /// the clip. @default -1 @range -1..1
    float phase;
    /// Plays it at its own pace, out of step with the others. A humanoid's clip that takes no steps
    /// does so by itself among clips that do.
    bool free;
    /// What errors call the place where it was written. @c_only
    const char *place;
} reel_blend_point_def;

/// How much of a layer one bone takes.
typedef struct reel_bone_weight_def {
    /// The node.
    const char *bone;
    /// Its weight, and that of the nodes below it. @default 1 @range 0..1
    float weight;
    /// Leaves the nodes below it as they are.
    bool alone;
    /// What errors call the place where it was written. @c_only
    const char *place;
} reel_bone_weight_def;

/// A rule that goes from one motion to another. "rest" stands for no motion.
typedef struct reel_transition_def {
    /// The motion that it leaves; without one, any.
    const char *from;
    /// The motion that it goes to.
    const char *to;
    /// Parameters and comparisons, joined by `and`, `or` and `not`: "speed > 0.1 and not crouch".
    /// `time` is the seconds spent in the motion, and `finished` whether it has played through.
    /// Without a condition it is "finished".
    const char *when;
    /// How long the change takes. @default 0.2 @range 0..1000 @unit s
    float fade;
    /// How far in the motion starts. @range 0..1000000 @unit s
    float start;
    /// Whether the motion plays once, may follow itself, and starts in step with the last.
    bool once, restart, in_step;
    /// What errors call the place where it was written. @c_only
    const char *place;
} reel_transition_def;

/// A motion laid over a pose.
typedef struct reel_layer_def {
    /// What the game calls it.
    const char *name;
    /// The motion that it plays, or starts with.
    const char *motion;
    /// How much of it shows. @default 1 @range 0..1
    float weight;
    /// A parameter that scales the weight.
    const char *weight_by;
    /// Keeps it to this node and those below.
    const char *part;
    /// Weights of bones, each over those before. With no `part`, other bones take none.
    /// @count bone_count
    const reel_bone_weight_def *bones;
    /// How many there are.
    int bone_count;
    /// Weighs each bone by how much it turns in the motion, so that still bones are left alone.
    bool moving_bones;
    /// Adds how the motion differs from a reference pose, in place of blending to it.
    bool additive;
    /// The clip whose first frame is that reference; without one, the motion's first clip.
    const char *reference;
    /// Keeps the part facing as it does in its own motion, however the bones above it turn.
    bool steady;
    /// Its state machine. @count transition_count
    const reel_transition_def *transitions;
    /// How many transitions there are.
    int transition_count;
    /// What errors call the place where it was written. @c_only
    const char *place;
} reel_layer_def;

/// A moment of a motion that the game is told of.
typedef struct reel_clip_event_def {
    /// What the game is told.
    const char *name;
    /// When, in the time of the motion's clip. @range 0..1000000 @unit s
    float time;
    /// What errors call the place where it was written. @c_only
    const char *place;
} reel_clip_event_def;

/// A motion: a clip or a blend of motions, with its own timing and with layers over it. It may use
/// the motions that come before it.
typedef struct reel_motion_def {
    /// What it is played by. It hides a clip of the same name.
    const char *name;
    /// The clip or motion that it is made from; without this or `blend`, the clip of its name.
    const char *clip;
    /// The motions that it blends, in step. @count blend_count
    const reel_blend_point_def *blend;
    /// How many there are.
    int blend_count;
    /// The parameters that choose among them. Without `y_by` they lie on a line.
    const char *x_by, *y_by;
    /// Layers over it, each at its own pace. @count layer_count
    const reel_layer_def *layers;
    /// How many there are.
    int layer_count;
    /// How fast it plays. @default 1 @range 0..1000
    float speed;
    /// A parameter that scales the speed.
    const char *speed_by;
    /// The stretch of the clip that it plays; a `to` of 0 is the end. @range 0..1000000 @unit s
    float from, to;
    /// Bends time. Each pair is a share of the motion and the share of the clip that shows then;
    /// straight lines join them to {0, 0} and {1, 1}. @count warp_count @range 0..1
    reel_vec2 warp[8];
    /// How many pairs there are.
    int warp_count;
    /// Whether it plays backwards, and whether it stops at its end.
    bool reverse, once;
    /// What becomes of its travel.
    reel_root_motion root;
    /// Its events. @count event_count
    const reel_clip_event_def *events;
    /// How many there are.
    int event_count;
    /// What errors call the place where it was written. @c_only
    const char *place;
} reel_motion_def;

/// A mixer.
typedef struct reel_mixer_def {
    /// Its parameters. @count parameter_count
    const reel_parameter_def *parameters;
    /// How many there are.
    int parameter_count;
    /// Its motions. @count motion_count
    const reel_motion_def *motions;
    /// How many there are.
    int motion_count;
    /// The motion that the whole model starts with.
    const char *start;
    /// The state machine of the whole model. The first transition that applies is taken.
    /// @count transition_count
    const reel_transition_def *transitions;
    /// How many there are.
    int transition_count;
    /// Layers over the whole model, in order. @count layer_count
    const reel_layer_def *layers;
    /// How many there are.
    int layer_count;
    /// The model that `reel view` shows it on, from the folder of its file.
    const char *model;
    /// What errors call the place where it was written. @c_only
    const char *place;
} reel_mixer_def;

#endif
