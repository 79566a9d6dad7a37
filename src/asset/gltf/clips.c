// Animations.
#include "gltf.h"

#include <string.h>

// In the order of reel_track_target and reel_interpolation.
static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};

typedef struct sampler {
    const cJSON *json;
    gltf_accessor *output;
    reel_track keys; // Its times and interpolation.
} sampler;

typedef struct clip_reader {
    gltf_reader *reader;
    reel_clip *clip;
    sampler *samplers;
    int sampler_count;
    // For each property of each node, the last clip that moved it.
    const reel_clip **movers;
} clip_reader;

static void read_sampler(gltf_reader *reader, const cJSON *json, sampler *result, reel_clip *clip) {
    gltf_require(reader, json, "input");
    gltf_require(reader, json, "output");
    const cJSON *place = gltf_member(json, "input");
    gltf_accessor *input = gltf_find_accessor(reader, place, 1, 0);
    float *times = gltf_decode(reader, input, GLTF_FORM_NUMBERS);
    result->json = json;
    result->output = gltf_find_accessor(reader, gltf_member(json, "output"), 0, 0);
    result->keys.interpolation =
        (reel_interpolation)gltf_choice(reader, json, "interpolation", interpolations);
    if (reader->failed || !gltf_spend(reader, place, input->count))
        return;
    for (int i = 1; i < input->count; i++) {
        if (times[i] < times[i - 1]) {
            gltf_fail(reader, place, "time runs backwards: key %d is at %g s, after one at %g s", i,
                      times[i], times[i - 1]);
            return;
        }
    }
    result->keys.times = times;
    result->keys.key_count = input->count;
    clip->duration = reel_max(clip->duration, times[input->count - 1]);
}

// 0 if there is nothing to move: the node has no morph targets, or is outside the scene.
static int track_width(const reel_model *model, const reel_track *track) {
    if (track->target != REEL_TRACK_TARGET_WEIGHTS)
        return track->target == REEL_TRACK_TARGET_ROTATION ? 4 : 3;
    int mesh = model->nodes[track->node].mesh;
    return mesh < 0 ? 0 : model->meshes[mesh].target_count;
}

static void read_values(gltf_reader *reader, const sampler *source, reel_track *track) {
    const cJSON *place = gltf_member(source->json, "output");
    bool cubic = track->interpolation == REEL_INTERPOLATION_CUBIC;
    bool scalar = track->target == REEL_TRACK_TARGET_WEIGHTS;
    long long needed = (long long)track->key_count * (cubic ? 3 : 1) * (scalar ? track->width : 1);
    gltf_accessor *output = gltf_find_accessor(reader, place, scalar ? 1 : track->width, 0);
    if (output && output->count != needed)
        gltf_fail(reader, place, "there are %d values, but %d keys of %s need %lld", output->count,
                  track->key_count, paths[track->target], needed);
    // A spline's tangents are not unit quaternions.
    bool unit = track->target == REEL_TRACK_TARGET_ROTATION && !cubic;
    track->values = gltf_decode(reader, output, unit ? GLTF_FORM_ROTATIONS : GLTF_FORM_NUMBERS);
}

static void read_channel(clip_reader *state, const cJSON *json) {
    gltf_reader *reader = state->reader;
    gltf_require(reader, json, "sampler");
    gltf_require(reader, json, "target");
    const cJSON *target = gltf_object(reader, json, "target");
    gltf_require(reader, target, "path");
    int index = gltf_index(reader, json, "sampler", "samplers", state->sampler_count);
    int node = gltf_index(reader, target, "node", "nodes", reader->model->node_count);
    const char *path = gltf_text(reader, target, "path");
    if (reader->failed)
        return;
    int property = 0;
    while (property < REEL_COUNT(paths) && strcmp(path, paths[property]) != 0)
        property++;
    if (node < 0 || property == REEL_COUNT(paths)) {
        gltf_warn(reader, json,
                  "it is left out: clips move only the translation, rotation, scale "
                  "and weights of nodes");
        return;
    }
    reel_track track = state->samplers[index].keys;
    track.node = reader->node_places[node];
    track.target = (reel_track_target)property;
    track.width = track_width(reader->model, &track);
    const reel_clip **mover = &state->movers[(size_t)node * REEL_COUNT(paths) + property];
    if (*mover == state->clip) {
        gltf_warn(reader, json, "it is left out: an earlier channel moves the same %s", path);
    } else if (track.width > 0) {
        *mover = state->clip;
        read_values(reader, &state->samplers[index], &track);
        state->clip->tracks[state->clip->track_count++] = track;
    }
}

static void read_clip(clip_reader *state, const cJSON *json) {
    gltf_reader *reader = state->reader;
    const cJSON *samplers = gltf_objects(reader, json, "samplers");
    const cJSON *channels = gltf_objects(reader, json, "channels");
    state->clip->name = gltf_copy_text(reader, gltf_member(json, "name"));
    state->clip->tracks =
        gltf_alloc(reader, json, cJSON_GetArraySize(channels), sizeof(reel_track));
    state->sampler_count = cJSON_GetArraySize(samplers);
    state->samplers = gltf_alloc_scratch(reader, json, state->sampler_count, sizeof(sampler));
    int index;
    GLTF_EACH (reader, item, index, samplers) {
        read_sampler(reader, item, &state->samplers[index], state->clip);
    }
    GLTF_EACH (reader, item, index, channels) {
        read_channel(state, item);
    }
}

void gltf_read_clips(gltf_reader *reader) {
    reel_model *model = reader->model;
    const cJSON *animations = gltf_objects(reader, reader->root, "animations");
    model->clip_count = cJSON_GetArraySize(animations);
    model->clips = gltf_alloc(reader, animations, model->clip_count, sizeof(reel_clip));
    clip_reader state = {.reader = reader};
    state.movers = gltf_alloc_scratch(reader, animations, model->node_count,
                                      REEL_COUNT(paths) * sizeof(const reel_clip *));
    int index;
    GLTF_EACH (reader, json, index, animations) {
        state.clip = &model->clips[index];
        read_clip(&state, json);
    }
}
