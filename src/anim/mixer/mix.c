// What one character plays: its layers and its parameters.
#include <string.h>

#include <reel/hash.h>

#include "anim/internal.h"
#include "mixer.h"
#include "reel_fields.h"

// The logarithm of 10: after its smoothing time, a parameter has a tenth of the way left.
#define SMOOTHING_RATE 2.302585

static size_t mix_size(const reel_mixer *mixer) {
    return sizeof(reel_mix) + 2 * (size_t)mixer->def.parameter_count * sizeof(float);
}

// A layer that is added on a node has its mask after it.
static size_t part_size(const reel_mixer *mixer) {
    return sizeof(anim_layer) + mixer->rig->model->node_count * sizeof(float);
}

static bool reserve_layers(reel_mix *mix, int count, reel_error *error) {
    if (count <= mix->layer_capacity)
        return true;
    mix_layer *layers = anim_alloc(mix->arena, count * sizeof *layers, error);
    if (!layers)
        return false;
    if (mix->layers)
        memcpy(layers, mix->layers, mix->layer_count * sizeof *layers);
    anim_free(mix->arena, mix->layers, mix->layer_capacity * sizeof *layers);
    mix->layers = layers;
    mix->layer_capacity = count;
    return true;
}

reel_mix *reel_mix_create(const reel_rig *rig, const reel_mixer *mixer, reel_arena *arena,
                          reel_error *error) {
    mixer = mixer ? mixer : rig->plain_mixer;
    if (mixer->rig != rig) {
        reel_fail(error, "the mixer was made for another rig");
        return NULL;
    }
    reel_mix *mix = anim_alloc(arena, mix_size(mixer), error);
    if (!mix)
        return NULL;
    *mix = (reel_mix){mixer, arena, .values = (float *)(mix + 1)};
    mix->targets = mix->values + mixer->def.parameter_count;
    for (int i = 0; i < mixer->def.parameter_count; i++)
        reel_mix_set_parameter(mix, i, mixer->def.parameters[i].value);
    if (!reserve_layers(mix, mixer->layer_count, error)) {
        reel_mix_destroy(mix);
        return NULL;
    }
    for (; mix->layer_count < mixer->layer_count; mix->layer_count++) {
        mix_layer *layer = &mix->layers[mix->layer_count];
        *layer = (mix_layer){&mixer->layers[mix->layer_count], NO_INDEX};
        if (layer->def->link.motion >= 0)
            playback_play(&layer->playback, mixer, layer->def->link.motion,
                          &(reel_play_def){.speed = 1});
        else if (layer > mix->layers)
            playback_rest(&layer->playback);
    }
    return mix;
}

void reel_mix_destroy(reel_mix *mix) {
    if (!mix)
        return;
    for (int i = mix->mixer->layer_count; i < mix->layer_count; i++)
        anim_free(mix->arena, (void *)mix->layers[i].def, part_size(mix->mixer));
    anim_free(mix->arena, mix->layers, mix->layer_capacity * sizeof *mix->layers);
    anim_free(mix->arena, mix, mix_size(mix->mixer));
}

static int find_named_layer(const reel_mixer *mixer, const char *name) {
    for (int i = 0; i < mixer->layer_count; i++)
        if (strcmp(mixer->layers[i].name, name ? name : "") == 0)
            return i;
    return NO_INDEX;
}

int reel_mix_find_layer(const reel_mix *mix, const char *name) {
    int found = find_named_layer(mix->mixer, name);
    int node = found < 0 ? reel_rig_find_node(mix->mixer->rig, name) : NO_INDEX;
    for (int i = 0; node >= 0 && i < mix->layer_count; i++)
        if (mix->layers[i].node == node)
            return i;
    return found;
}

static int add_part(reel_mix *mix, int node, reel_error *error) {
    const reel_rig *rig = mix->mixer->rig;
    anim_layer *def = reserve_layers(mix, mix->layer_count + 1, error)
                          ? anim_alloc(mix->arena, part_size(mix->mixer), error)
                          : NULL;
    if (!def)
        return NO_INDEX;
    *def = (anim_layer){rig->model->nodes[node].name, .weight = 1, .weight_by = NO_INDEX,
                        .mask = (float *)(def + 1)};
    for (int below = node; below < rig->model->node_count; below++)
        def->mask[below] = reel_rig_is_within(rig, below, node);
    int place = mix->layer_count++;
    for (; mix->layers[place - 1].node > node; place--)
        mix->layers[place] = mix->layers[place - 1];
    mix->layers[place] = (mix_layer){def, node};
    playback_rest(&mix->layers[place].playback);
    return place;
}

int reel_mix_require_layer(reel_mix *mix, const char *name, reel_error *error) {
    int layer = reel_mix_find_layer(mix, name);
    if (layer >= 0)
        return layer;
    int node = reel_rig_require_node(mix->mixer->rig, name, error);
    if (node >= 0)
        return add_part(mix, node, error);
    reel_suggestion nearest = {.wanted = name};
    for (int i = 1; i < mix->mixer->layer_count; i++)
        reel_suggestion_offer(&nearest, mix->mixer->layers[i].name);
    if (nearest.hint[0])
        reel_fail(error, "there is no layer or node '%s'%s", name, nearest.hint);
    return NO_INDEX;
}

// The layer of `mix` that goes on from one of `other`, or NO_INDEX. False if memory runs out.
static bool match_layer(reel_mix *mix, const reel_mix *other, int index, int *match,
                        reel_error *error) {
    const mix_layer *old = &other->layers[index];
    if (old->node >= 0) {
        bool is_same = mix->mixer->rig == other->mixer->rig;
        int node = is_same ? old->node : reel_rig_find_node(mix->mixer->rig, old->def->name);
        *match = node < 0 ? NO_INDEX : add_part(mix, node, error);
        return node < 0 || *match >= 0;
    }
    bool has_twin = index < mix->mixer->layer_count && !mix->layers[index].def->name[0];
    *match = old->def->name[0] ? find_named_layer(mix->mixer, old->def->name)
                               : (has_twin ? index : NO_INDEX);
    return true;
}

// A layer whose def now starts with another motion, or whose motion is gone, starts afresh.
static bool goes_on(const reel_mix *mix, const mix_layer *layer, const reel_mix *other,
                    const mix_layer *old) {
    int start = layer->def->link.motion, old_start = old->def->link.motion;
    if (start < 0 || layer->node >= 0 || mix->mixer == other->mixer)
        return true;
    int playing = playback_motion(&old->playback);
    return old_start >= 0 &&
           mixer_find_motion(mix->mixer, anim_motion_at(other->mixer, old_start)->name, NULL) ==
               start &&
           (playing < 0 ||
            mixer_find_motion(mix->mixer, anim_motion_at(other->mixer, playing)->name, NULL) >= 0);
}

bool reel_mix_adopt(reel_mix *mix, const reel_mix *other, reel_error *error) {
    mix->has_advanced = other->has_advanced;
    for (int i = 0; i < other->mixer->def.parameter_count; i++) {
        int parameter =
            mixer_find_parameter(mix->mixer, other->mixer->def.parameters[i].name, NULL);
        if (parameter >= 0) {
            mix->values[parameter] = other->values[i];
            mix->targets[parameter] = other->targets[i];
        }
    }
    for (int i = 0; i < other->layer_count; i++) {
        int match;
        if (!match_layer(mix, other, i, &match, error))
            return false;
        if (match < 0)
            continue;
        mix_layer *layer = &mix->layers[match];
        layer->playback = other->layers[i].playback;
        if (mix->mixer != other->mixer)
            playback_transfer(&layer->playback, other->mixer, mix->mixer);
        if (!goes_on(mix, layer, other, &other->layers[i]))
            playback_play(&layer->playback, mix->mixer, layer->def->link.motion,
                          reel_play_def_fields.defaults);
    }
    return true;
}

static anim_playback *playback_of(const reel_mix *mix, int layer) {
    return layer >= 0 && layer < mix->layer_count ? &mix->layers[layer].playback : NULL;
}

float reel_mix_length(const reel_mix *mix, const char *motion, reel_error *error) {
    int index = mixer_find_motion(mix->mixer, motion, error);
    if (index < 0)
        return -1;
    double rate = fabs(mix_motion_rate(mix, index));
    return rate > 1e-9 ? (float)(anim_motion_at(mix->mixer, index)->length / rate) : INFINITY;
}

bool reel_mix_play(reel_mix *mix, int layer, const char *motion, const reel_play_def *def,
                   reel_error *error) {
    reel_play_def options = def ? *def : (reel_play_def){0};
    if (!playback_of(mix, layer))
        return reel_fail(error, "there is no layer %d: the mix has %d", layer, mix->layer_count);
    int index = motion ? mixer_find_motion(mix->mixer, motion, error) : REEL_REST_POSE;
    if ((motion && index < 0) || !reel_fields_resolve(&reel_play_def_fields, &options, error))
        return false;
    playback_play(playback_of(mix, layer), mix->mixer, index, &options);
    return true;
}

reel_layer_status reel_mix_status(const reel_mix *mix, int layer) {
    const anim_playback *playback = playback_of(mix, layer);
    if (!playback || playback_motion(playback) == REEL_REST_POSE)
        return (reel_layer_status){""};
    const anim_playing *playing = &playback->entries[playback->current];
    const anim_motion *motion = anim_motion_at(mix->mixer, playing->motion);
    return (reel_layer_status){motion->name,    playing->time,
                               motion->length,  playing->speed,
                               playing->weight, playback_finished(playback, mix->mixer),
                               playing->once};
}

void reel_mix_seek(reel_mix *mix, int layer, double time) {
    if (playback_of(mix, layer))
        playback_seek(playback_of(mix, layer), mix->mixer, time);
}

void reel_mix_set_speed(reel_mix *mix, int layer, float speed) {
    anim_playback *playback = playback_of(mix, layer);
    if (playback && isfinite(speed))
        playback->entries[playback->current].speed = speed;
}

bool reel_mix_passed(const reel_mix *mix, int layer, double time) {
    return playback_of(mix, layer) && playback_passed(playback_of(mix, layer), mix->mixer, time);
}

int reel_mix_find_parameter(const reel_mix *mix, const char *name, reel_error *error) {
    return mixer_find_parameter(mix->mixer, name, error);
}

void reel_mix_set_parameter(reel_mix *mix, int parameter, float value) {
    if (parameter < 0 || parameter >= mix->mixer->def.parameter_count || !isfinite(value))
        return;
    const reel_parameter_def *def = &mix->mixer->def.parameters[parameter];
    mix->targets[parameter] = value + 0.0f;
    if (!mix->has_advanced || !(def->smoothing > 0) || def->trigger)
        mix->values[parameter] = mix->targets[parameter];
}

float reel_mix_parameter(const reel_mix *mix, int parameter) {
    return parameter >= 0 && parameter < mix->mixer->def.parameter_count ? mix->values[parameter]
                                                                         : 0;
}

static void smooth_parameters(reel_mix *mix, float seconds) {
    // Neighbours mostly have the same smoothing, and then share one exponential.
    float last_smoothing = 0;
    double left = 0;
    for (int i = 0; i < mix->mixer->def.parameter_count; i++) {
        double gap = (double)mix->values[i] - mix->targets[i];
        float smoothing = mix->mixer->def.parameters[i].smoothing;
        if (gap == 0)
            continue;
        if (smoothing != last_smoothing)
            left = smoothing > 0 ? reel_exp(-SMOOTHING_RATE * seconds / smoothing) : 0;
        last_smoothing = smoothing;
        gap *= left;
        // It has to arrive, for a blend to drop a clip and for a condition to see 0.
        bool arrives =
            fabs(gap) < 1e-4 * ((double)mix->mixer->ranges[i].y - mix->mixer->ranges[i].x);
        mix->values[i] = arrives ? mix->targets[i] : (float)(mix->targets[i] + gap);
    }
}

static void take_transition(const reel_mix *mix, mix_layer *layer) {
    int current = playback_motion(&layer->playback);
    for (int i = 0; i < layer->def->transition_count; i++) {
        const anim_transition *rule = &layer->def->transitions[i];
        bool applies = rule->from == current || rule->from == ANY_MOTION;
        if (applies && (rule->to != current || rule->play.restart) &&
            mix_condition_holds(mix, &layer->playback, rule)) {
            playback_play(&layer->playback, mix->mixer, rule->to, &rule->play);
            return;
        }
    }
}

void reel_mix_advance(reel_mix *mix, float seconds) {
    if (!(seconds > 0))
        return;
    mix->has_advanced = true;
    mix->event_count = 0;
    mix->travel = (reel_travel){0};
    smooth_parameters(mix, seconds);
    for (mix_layer *layer = mix->layers; layer < mix->layers + mix->layer_count; layer++) {
        take_transition(mix, layer);
        playback_advance(mix, layer, seconds);
    }
    for (int i = 0; i < mix->mixer->def.parameter_count; i++)
        if (mix->mixer->def.parameters[i].trigger)
            mix->values[i] = mix->targets[i] = 0;
}

int reel_mix_events(const reel_mix *mix, const char *const **names) {
    *names = mix->events;
    return mix->event_count;
}

reel_travel reel_mix_travel(const reel_mix *mix) {
    return mix->travel;
}

uint64_t reel_mix_hash(const reel_mix *mix, uint64_t hash) {
    hash = reel_hash_bytes(hash, mix->values, mix_size(mix->mixer) - sizeof *mix);
    for (int i = 0; i < mix->layer_count; i++)
        hash = playback_hash(reel_hash_number(hash, (uint64_t)mix->layers[i].node),
                             &mix->layers[i].playback);
    return hash;
}
