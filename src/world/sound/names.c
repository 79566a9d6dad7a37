// What a sound's name means: a file, a built-in effect or something that the game defined.
#include "world/sound/sound.h"

#include <string.h>

#define PRESET_PREFIX "synth:"
#define STAND_IN "synth:blip"

enum {
    HASHED_FRAMES = 1024
};

void world_sound_free(void *sound) {
    reel_sound_destroy(sound);
}

reel_sound *world_sound_read(reel_world *world, reel_source source, const char *path,
                             bool may_stand_in, reel_error *error) {
    reel_sound *sound = reel_sound_load(source, path, error);
    if (sound || !may_stand_in)
        return sound;
    world_warn(world, "%s", error->message);
    return reel_sound_preset(STAND_IN, error);
}

static reel_sound_facts facts_of(const reel_world *world, int asset) {
    return reel_sound_describe(
        reel_assets_find(world->assets, world->state->assets[asset].id, REEL_ASSET_KIND_SOUND));
}

double world_sound_seconds(const reel_world *world, int asset) {
    return facts_of(world, asset).seconds;
}

bool world_sound_is_missing(const reel_world *world, int asset) {
    return world->state->assets[asset].origin == WORLD_ASSET_FILE &&
           strcmp(facts_of(world, asset).name, STAND_IN) == 0;
}

// Takes over a mono sound, or fails the world with `error` if there is none.
static int define(reel_world *world, const char *name, reel_sound *sound, reel_error *error) {
    reel_sound_reader *reader = sound ? reel_sound_reader_open(sound, 1, NULL, error) : NULL;
    if (!reader) {
        reel_sound_destroy(sound);
        reel_world_fail(world, "%s", error->message);
        return WORLD_NONE;
    }
    reel_sound_facts facts = reel_sound_describe(sound);
    reel_asset_id id = reel_hash_text((uint64_t)facts.frames, name);
    id = reel_hash_number(id, (uint64_t)facts.sample_rate);
    for (int64_t frame = 0; frame < facts.frames; frame += HASHED_FRAMES) {
        float samples[HASHED_FRAMES];
        reel_sound_reader_read(reader, samples, HASHED_FRAMES);
        id = reel_hash_bytes(id, samples, sizeof samples);
    }
    reel_sound_reader_close(reader);
    world_sound_of(world)->is_used = true;
    return world_asset_define(world, REEL_ASSET_KIND_SOUND, name, id, sound);
}

static bool check_name(reel_world *world, const char *name) {
    return (name && *name) || reel_world_fail(world, "a sound needs a name");
}

int world_sound_load(reel_world *world, const char *name) {
    if (!check_name(world, name))
        return WORLD_NONE;
    world_sound_of(world)->is_used = true;
    reel_error error;
    if (strncmp(name, PRESET_PREFIX, strlen(PRESET_PREFIX)) == 0 &&
        world_asset_find(world, name) == WORLD_NONE)
        return define(world, name, reel_sound_preset(name, &error), &error);
    int asset = world_asset_load(world, REEL_ASSET_KIND_SOUND, name);
    // A stand-in is held for good, so that the next level does not warn of it again.
    if (asset != WORLD_NONE && world->state->assets[asset].users == 0 &&
        world_sound_is_missing(world, asset))
        world_asset_hold(world, asset);
    return asset;
}

double reel_sound_length(reel_world *world, const char *sound) {
    int asset = world_sound_load(world, sound);
    return asset == WORLD_NONE ? 0 : world_sound_seconds(world, asset);
}

void reel_sound_define_layers(reel_world *world, const char *name, const reel_tone_def *tones,
                              int count) {
    reel_error error;
    if (check_name(world, name))
        define(world, name, reel_sound_synthesize(name, tones, tones ? count : 0, &error), &error);
}

void reel_sound_define(reel_world *world, const char *name, const reel_tone_def *tone) {
    reel_sound_define_layers(world, name, tone ? tone : &(reel_tone_def){0}, 1);
}

void reel_sound_define_samples(reel_world *world, const char *name, const float *samples, int count,
                               int sample_rate) {
    reel_error error;
    if (check_name(world, name))
        define(world, name,
               reel_sound_from_samples(name, samples, samples ? count : 0, 1, sample_rate, &error),
               &error);
}
