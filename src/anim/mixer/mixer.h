// The inside of mixers and mixes. A rig's clips are its first motions, and a mixer adds more. Each
// motion has a time of its own, from 0 to its `length`, which it maps to the times of its parts.
#ifndef REEL_ANIM_MIXER_H
#define REEL_ANIM_MIXER_H

#include <reel/mixer.h>

#include "anim/rig.h"

enum {
    MOST_FADES = 8,
    MOST_POINTS = 32,
    MOST_CLOCKS = 8,
    MOST_NESTING = 8,
    // A pose for each level of nesting, and those of the result, a layer and its reference.
    POSE_LEVELS = MOST_NESTING + 4,
    STEP_SAMPLES = 16,
    NO_INDEX = -1,
    ANY_MOTION = -2,
    // What a condition may test besides parameters.
    TEST_TIME = -2,
    TEST_FINISHED = -3,
};

#define NO_STEP (-1.0f)

// A motion as a part of another. Parts that keep their own pace have a clock, which holds their
// time; the clocks of a motion's parts are numbered from its first.
typedef struct anim_link {
    int motion;
    // Its own clock or NO_INDEX, and the first of those of its parts.
    int clock, first_clock;
} anim_link;

typedef struct anim_point {
    anim_link link;
    reel_vec2 at;
    // The share of a cycle that it is ahead of the blend.
    float lead;
} anim_point;

typedef struct anim_clause {
    int tested;
    // It holds if the value is below, at or above `limit`, as these say.
    bool if_below, if_equal, if_above;
    // Whether an `or` comes before it.
    bool is_alternative;
    float limit;
} anim_clause;

typedef struct anim_transition {
    int from, to;
    // Resolved.
    reel_play_def play;
    anim_clause *clauses;
    int clause_count;
} anim_transition;

typedef struct anim_layer {
    const char *name;
    anim_link link;
    float weight;
    int weight_by, reference;
    bool moving_bones, additive, steady;
    // A weight for each node, or NULL for all of them.
    float *mask;
    anim_transition *transitions;
    int transition_count;
} anim_layer;

// Where a clip's root is, seen from where it starts.
typedef struct anim_path_key {
    float x, z, yaw;
} anim_path_key;

typedef struct anim_motion {
    const char *name;
    // It is a clip, or is made from a source, or else blends its points.
    int clip, source, point_count;
    int layer_count, event_count, warp_count, speed_by;
    float length, speed;
    // The stretch that it plays of its source or blend, and the length of that.
    float from, inner_length;
    bool reverse, once;
    reel_root_motion root;
    // The share of its length at which the left foot is highest, or NO_STEP.
    float step;
    int first_clip, clock_count, nesting;
    int x_by, y_by, triangle_count, path_count;
    anim_point *points;
    // Three points each.
    int *triangles;
    anim_layer *layers;
    const reel_clip_event_def *events;
    const reel_vec2 *warp;
    // How much each node turns, from 0 to 1.
    float *activity;
    // Evenly spaced over a clip; none if it goes nowhere.
    anim_path_key *path;
} anim_motion;

typedef struct anim_block anim_block;

struct reel_mixer {
    const reel_rig *rig;
    reel_arena *arena;
    anim_block *blocks;
    // A copy of what it was given, without defaults.
    reel_mixer_def def;
    reel_vec2 *ranges;
    // Those after the rig's clips.
    anim_motion *motions;
    // The base layer comes first.
    anim_layer *layers;
    int motion_count, layer_count;
};

// One motion's part in a playback.
typedef struct anim_playing {
    double time;
    // The motion, or REEL_REST_POSE.
    int motion;
    // The weights of a playback sum to 1.
    float speed, weight;
    reel_root_motion root;
    float clocks[MOST_CLOCKS];
    bool once;
} anim_playing;

// What a layer plays, and what is fading out. Zeroed, it is the rest pose.
typedef struct anim_playback {
    // Where the last advance took the current motion from, and by how much, before any wrapping.
    double swept_from, swept;
    int count, current;
    float fade_left;
    // The seconds since the current motion was played, and how far it has gone in its own time.
    float age, covered;
    bool in_step;
    anim_playing entries[MOST_FADES];
} anim_playback;

typedef struct mix_layer {
    const anim_layer *def;
    // The node that a layer which is not the mixer's was added on, or NO_INDEX.
    int node;
    anim_playback playback;
} mix_layer;

struct reel_mix {
    const reel_mixer *mixer;
    reel_arena *arena;
    mix_layer *layers;
    int layer_count, layer_capacity, event_count;
    bool has_advanced;
    // For each parameter, what it is now and what it was set to.
    float *values, *targets;
    reel_travel travel;
    const char *events[REEL_MAX_CLIP_EVENTS];
};

static inline const anim_motion *anim_motion_at(const reel_mixer *mixer, int index) {
    int clip_count = mixer->rig->model->clip_count;
    return index < clip_count ? &mixer->rig->motions[index] : &mixer->motions[index - clip_count];
}

static inline float anim_layer_weight(const reel_mix *mix, const anim_layer *layer) {
    float factor = layer->weight_by < 0 ? 1 : mix->values[layer->weight_by];
    return reel_clamp(layer->weight * factor, 0, 1);
}

// storage.c

// Zeroed memory in an arena, or on the heap if that is NULL.
void *anim_alloc(reel_arena *arena, size_t size, reel_error *error);
void anim_free(reel_arena *arena, void *memory, size_t size);
// Zeroed memory that is freed with the mixer.
void *mixer_alloc(reel_mixer *mixer, int count, size_t item_size, reel_error *error);
bool mixer_copy_def(reel_mixer *mixer, const reel_mixer_def *def, reel_error *error);

// study.c

// Gives a rig a motion for each clip, and the mixer that has only those.
bool anim_study_clips(reel_rig *rig, reel_error *error);
// The `step` of a cycle that shows a clip at these times.
float anim_find_step(reel_pose *pose, int clip, const float times[STEP_SAMPLES]);
anim_path_key anim_path_at(const anim_motion *clip, double time);

// compile.c

// These return NO_INDEX, with an error, for a name that is not known.
int mixer_find_motion(const reel_mixer *mixer, const char *name, reel_error *error);
int mixer_find_parameter(const reel_mixer *mixer, const char *name, reel_error *error);
// An index of NO_INDEX if no name is given.
bool mixer_optional_parameter(const reel_mixer *mixer, const char *name, int *index,
                              reel_error *error);
// Puts where something was written before an error, or else what it is; returns false.
bool mixer_blame(reel_error *error, const char *place, const char *kind, const char *name);

static inline bool is_named(const char *name) {
    return name && name[0];
}

// compile_layer.c

bool mixer_compile_layer(reel_mixer *mixer, const reel_layer_def *def, anim_layer *layer,
                         reel_error *error);

// conditions.c

bool mixer_compile_condition(reel_mixer *mixer, const char *text, anim_transition *transition,
                             reel_error *error);
bool mix_condition_holds(const reel_mix *mix, const anim_playback *playback,
                         const anim_transition *transition);

// space.c

// The points that show and their weights, which sum to 1.
typedef struct anim_shares {
    int count, points[3];
    float weights[3];
} anim_shares;

bool mixer_triangulate(reel_mixer *mixer, anim_motion *motion, reel_error *error);
anim_shares anim_space_shares(const anim_motion *motion, const float *values);

// timing.c

// The time of a motion's source, or of its blend.
double anim_inner_time(const anim_motion *motion, double time);
// The time of a point that is in step, before it is wrapped.
double anim_point_time(const reel_mixer *mixer, const anim_motion *motion, const anim_point *point,
                       double inner_time);
double anim_wrap_time(double time, double length, bool once);
// How many seconds of a motion's time pass in a second.
double mix_motion_rate(const reel_mix *mix, int index);
// Moves an entry on by `change` of its own time, and its clocks by `seconds`. It adds to the mix's
// events if `tells`, and to its travel by `carries`.
void mix_sweep(reel_mix *mix, anim_playing *playing, double change, double seconds, bool tells,
               float carries);

// playback.c

// Makes a playback show the rest pose as if that had been played, so that a motion fades in.
void playback_rest(anim_playback *playback);
// `def` is resolved.
void playback_play(anim_playback *playback, const reel_mixer *mixer, int motion,
                   const reel_play_def *def);
void playback_advance(reel_mix *mix, mix_layer *layer, float seconds);
void playback_seek(anim_playback *playback, const reel_mixer *mixer, double time);
int playback_motion(const anim_playback *playback);
bool playback_finished(const anim_playback *playback, const reel_mixer *mixer);
bool playback_passed(const anim_playback *playback, const reel_mixer *mixer, double time);
// Motions that are gone become the rest pose.
void playback_transfer(anim_playback *playback, const reel_mixer *from, const reel_mixer *to);
uint64_t playback_hash(uint64_t hash, const anim_playback *playback);

// evaluate.c

// Sets `poses[0]` to what a mix shows, and overwrites the others of the POSE_LEVELS and `mask`,
// which has a float for each node.
void mix_evaluate(const reel_mix *mix, reel_pose *poses, float *mask);

#endif
