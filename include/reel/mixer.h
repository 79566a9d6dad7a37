/// The mixer, with no world. A `reel_mixer` is a description made ready for one rig, which many
/// characters share. A `reel_mix` is what one character plays; `reel_poser_run` poses it.
#ifndef REEL_MIXER_H
#define REEL_MIXER_H

#include <reel/anim.h>
#include <reel/data.h>
#include <reel/mixer_def.h>

/// The layer that plays on the whole model.
#define REEL_BASE_LAYER 0

/// Motions, layers and transitions for one rig. It never changes, so threads may share it.
typedef struct reel_mixer reel_mixer;

/// Makes a mixer in `arena`, or on the heap if that is NULL. The def is copied; the rig must last.
reel_mixer *reel_mixer_create(const reel_rig *rig, const reel_mixer_def *def, reel_arena *arena,
                              reel_error *error);

/// Frees a mixer. Accepts NULL.
void reel_mixer_destroy(reel_mixer *mixer);

/// Reads the def in a mixer file. It points into `data` and `arena`.
bool reel_mixer_read(const reel_data *data, reel_arena *arena, reel_mixer_def *def,
                     reel_error *error);

/// The def that it was made from.
const reel_mixer_def *reel_mixer_settings(const reel_mixer *mixer);

/// The ends of the slider of the parameter with this index.
reel_vec2 reel_mixer_range(const reel_mixer *mixer, int parameter);

/// Makes a mix in `arena`, or on the heap if that is NULL. Without a mixer it plays the rig's
/// clips.
reel_mix *reel_mix_create(const reel_rig *rig, const reel_mixer *mixer, reel_arena *arena,
                          reel_error *error);

/// Frees a mix. Accepts NULL.
void reel_mix_destroy(reel_mix *mix);

/// The index of the mixer's layer with this name, or else of the layer that was added on the node
/// with this name; or -1. NULL and "" name the base layer.
int reel_mix_find_layer(const reel_mix *mix, const char *name);

/// How many seconds a motion or clip lasts with the present parameters; -1 if there is none.
float reel_mix_length(const reel_mix *mix, const char *motion, reel_error *error);

/// Fades a layer to a motion or clip, or to none if that is NULL, from whatever shows now. The base
/// layer's first motion shows at once. The current one only takes the new `speed`, `once` and
/// `root`, and a loop that is still fading out comes back from where it is. `def` may be NULL.
bool reel_mix_play(reel_mix *mix, int layer, const char *motion, const reel_play_def *def,
                   reel_error *error);

/// What a layer played last.
typedef struct reel_layer_status {
    /// The motion or clip; empty if there is none.
    const char *motion;
    /// Where it is, from 0 to `end`. A motion's time is that of its clip, or of the first that it
    /// blends in step.
    double time;
    /// The time at its end.
    float end;
    /// The speed that it was played at.
    float speed;
    /// Its share of the layer, which grows to 1 as it fades in.
    float weight;
    /// Whether it plays once and has reached its end.
    bool finished;
    /// Whether it plays once, and does not loop.
    bool once;
} reel_layer_status;

/// What a layer played last. A layer that does not exist plays nothing.
reel_layer_status reel_mix_status(const reel_mix *mix, int layer);

/// Moves a layer's motion to a time, which wraps if it loops and stops at its ends if not.
void reel_mix_seek(reel_mix *mix, int layer, double time);

/// Changes how fast a layer's motion plays.
void reel_mix_set_speed(reel_mix *mix, int layer, float speed);

/// Whether the last advance took a layer's motion through a time. Each time is passed once a loop,
/// and the time that a motion starts at is passed by its first advance.
bool reel_mix_passed(const reel_mix *mix, int layer, double time);

/// The index of a parameter, or -1. The error names the nearest one.
int reel_mix_find_parameter(const reel_mix *mix, const char *name, reel_error *error);

/// Sets a parameter to a finite value. Before the first advance there is no smoothing.
void reel_mix_set_parameter(reel_mix *mix, int parameter, float value);

/// A parameter's present value, with its smoothing.
float reel_mix_parameter(const reel_mix *mix, int parameter);

/// Takes the transitions that apply, and lets time pass; `seconds` is not negative.
void reel_mix_advance(reel_mix *mix, float seconds);

/// The most events that one advance reports.
#define REEL_MAX_CLIP_EVENTS 16

/// Points `names` at the events of the last advance and counts them. They come from the motion that
/// each layer played last, and in a blend from its strongest part.
int reel_mix_events(const reel_mix *mix, const char *const **names);

/// How far root motion carries a model.
typedef struct reel_travel {
    /// The move over the ground.
    reel_vec3 offset;
    /// The turn about Y that follows it. @unit rad
    float yaw;
} reel_travel;

/// The root motion of the last advance in model space, from motions whose `root` is "move".
reel_travel reel_mix_travel(const reel_mix *mix);

/// Folds a mix into a running hash.
uint64_t reel_mix_hash(const reel_mix *mix, uint64_t hash);

#endif
