// What a world keeps of its sound, in the arena.
#ifndef REEL_WORLD_SOUND_H
#define REEL_WORLD_SOUND_H

#include <reel/sound.h>

#include "world/world_private.h"

// A number that moves evenly to a target.
typedef struct sound_ramp {
    float value, target, seconds_left;
} sound_ramp;

typedef enum voice_stage {
    VOICE_WAITING,
    VOICE_PLAYING,
    // It fades out, and is then gone.
    VOICE_STOPPING,
    // It has reached its end, and stays in pictures for a moment, for a frame that missed it.
    VOICE_ENDED,
    VOICE_GONE
} voice_stage;

typedef struct world_voice {
    uint64_t id;
    reel_entity entity;
    int64_t start_tick, cut_tick;
    // `def.start` is its time at `start_tick`, and `def.delay` counts down.
    reel_voice_def def;
    double time;
    reel_vec3 position;
    // `presence` fades it in and out at constant power, whatever its volume.
    sound_ramp volume, presence;
    float linger;
    int asset;
    voice_stage stage;
    bool is_placed, is_paused;
} world_voice;

typedef struct world_zone {
    uint64_t id;
    reel_sound_zone_def def;
} world_zone;

typedef struct world_ears {
    reel_entity entity;
    int64_t cut_tick;
    bool is_on;
} world_ears;

typedef struct world_sound {
    // Both in the order of their ids.
    world_voice *voices;
    world_zone *zones;
    int voice_count, voice_capacity, zone_count, zone_capacity;
    uint64_t last_id;
    reel_voice music;
    struct {
        sound_ramp volume, muffle;
    } buses[REEL_BUS_COUNT];
    world_ears ears[REEL_MAX_PLAYERS];
    int voice_limit;
    bool is_used;
} world_sound;

static inline world_sound *world_sound_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_SOUND];
}

// names.c

// The index of the sound's asset, or WORLD_NONE if the world has failed.
int world_sound_load(reel_world *world, const char *name);
double world_sound_seconds(const reel_world *world, int asset);
bool world_sound_is_missing(const reel_world *world, int asset);
// Reads a sound for asset_names.c. With `may_stand_in`, a file that cannot be read is a warning.
reel_sound *world_sound_read(reel_world *world, reel_source source, const char *path,
                             bool may_stand_in, reel_error *error);
void world_sound_free(void *sound);

// voices.c

// Fails the world unless the number is in the range.
bool world_sound_check(reel_world *world, const char *what, double number, double low, double high);
// Heads for a target, unless it is on its way there already.
void sound_ramp_to(sound_ramp *ramp, float target, float seconds);
void world_voice_stop(world_voice *voice, float fade);
// Brings a loop's time back into its sound, and ends any other voice that is past the end.
void world_voice_wrap(const reel_world *world, world_voice *voice);

// system.c

// Takes the voices that are gone out of the list.
void world_voices_sweep(reel_world *world);

#endif
