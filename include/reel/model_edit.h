/// Changes to a model: clips from other files, pruned weights and automatic skins. Each gives a new
/// model, which shares what it has not changed with the old one; either may be freed first.
#ifndef REEL_MODEL_EDIT_H
#define REEL_MODEL_EDIT_H

#include <reel/model.h>

/// How the joints of a clip find those of a model.
typedef enum reel_joint_match {
    /// By name if the skeletons are the same, and otherwise as humanoids.
    REEL_JOINT_MATCH_AUTO,
    /// By name, leaving out the joints that the model lacks.
    REEL_JOINT_MATCH_NAMES,
    /// As the parts of two humanoids, whatever their names, proportions, units and rest poses.
    REEL_JOINT_MATCH_HUMANOID,
} reel_joint_match;

/// Which clips to take from another file, and how.
typedef struct reel_added_clip_def {
    /// One clip of the file. Without it, all of them.
    const char *clip;
    /// What to call a single clip. Without it, a file's only clip is named after the file.
    const char *name;
    /// Where to start and to end in it; an end of 0 is its own. @range 0..1000000 @unit s
    float from, to;
    /// How its joints find the model's.
    reel_joint_match match;
} reel_added_clip_def;

/// Which weights a vertex keeps.
typedef struct reel_prune_def {
    /// The most joints that it follows. @default 4 @range 1..256
    int influences;
    /// Lighter weights are dropped, though never the heaviest. @default 0.01 @range 0..1
    float least;
} reel_prune_def;

/// How vertices are given to the bones near them.
typedef struct reel_auto_skin_def {
    /// A weight falls with this power of the distance from its bone: higher is stiffer.
    /// @default 6 @range 1..16
    int falloff;
    /// The most joints that a vertex follows. @default 4 @range 1..8
    int influences;
} reel_auto_skin_def;

/// Adds clips of `source`, in place of any with the same names. `def` may be NULL. The error for a
/// clip of another skeleton names the joint. It is in the anim module.
reel_model *reel_model_with_clips(const reel_model *model, const reel_model *source,
                                  const reel_added_clip_def *def, reel_error *error);

/// Drops light weights, and makes the rest sum to 1. `def` may be NULL.
reel_model *reel_model_with_pruned_weights(const reel_model *model, const reel_prune_def *def,
                                           reel_error *error);

/// Binds all meshes, as they rest, to the joints of `skeleton`, which may be the model itself. The
/// result has the skeleton's nodes and clips, and no morph targets. `def` may be NULL.
reel_model *reel_model_with_auto_skin(const reel_model *model, const reel_model *skeleton,
                                      const reel_auto_skin_def *def, reel_error *error);

/// Gives a skeleton that has no meshes, such as a capture, a spindle for each bone.
reel_model *reel_model_with_bones(const reel_model *model, reel_error *error);

#endif
