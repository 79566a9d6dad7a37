// Starts voices and music, and changes them as they play.
#include "world/sound/sound.h"

#include <stdlib.h>

#include "reel_fields.h"

#define REACH_PER_RADIUS 30
// As long as the longest frame that an app catches up on.
#define LINGER 0.25f
#define LONGEST_TIME 1000000
#define MUSIC_PRIORITY 1000

bool world_sound_check(reel_world *world, const char *what, double number, double low,
                       double high) {
    return (number >= low && number <= high) ||
           reel_world_fail(world, "%s: expected %.7g to %.7g, not %g", what, low, high, number);
}

void sound_ramp_to(sound_ramp *ramp, float target, float seconds) {
    if (seconds <= 0)
        *ramp = (sound_ramp){target, target};
    else if (target != ramp->target || seconds < ramp->seconds_left)
        *ramp = (sound_ramp){ramp->value, target, seconds};
}

static int compare_ids(const void *id, const void *voice) {
    uint64_t wanted = *(const uint64_t *)id, found = ((const world_voice *)voice)->id;
    return (wanted > found) - (wanted < found);
}

// NULL once it has ended.
static world_voice *world_voice_find(const reel_world *world, reel_voice voice) {
    const world_sound *sound = world_sound_of(world);
    if (sound->voice_count == 0)
        return NULL;
    world_voice *found =
        bsearch(&voice.id, sound->voices, (size_t)sound->voice_count, sizeof *found, compare_ids);
    return found && found->stage < VOICE_ENDED ? found : NULL;
}

void world_voice_stop(world_voice *voice, float fade) {
    if (voice->stage >= VOICE_ENDED)
        return;
    bool is_heard = voice->stage != VOICE_WAITING && !voice->is_paused;
    voice->stage = fade > 0 && is_heard && voice->presence.value > 0 ? VOICE_STOPPING : VOICE_GONE;
    sound_ramp_to(&voice->presence, 0, fade);
}

void world_voice_wrap(const reel_world *world, world_voice *voice) {
    double seconds = world_sound_seconds(world, voice->asset);
    if (voice->time < seconds)
        return;
    if (voice->def.loop) {
        double first = voice->def.loop_start < seconds ? voice->def.loop_start : 0;
        voice->time = first + fmod(voice->time - first, seconds - first);
    } else {
        voice->stage = VOICE_ENDED;
        voice->linger = LINGER;
    }
}

static void keep_to_limit(world_sound *sound, int asset, int limit) {
    for (int i = sound->voice_count - 1; i >= 0; i--) {
        world_voice *voice = &sound->voices[i];
        if (voice->asset == asset && voice->stage < VOICE_STOPPING && --limit <= 0)
            world_voice_stop(voice, 0);
    }
}

// Loops are worth more than other voices of their priority, and voices that are over are worthless.
static int worth(const world_voice *voice) {
    return voice->stage >= VOICE_ENDED ? INT_MIN : 2 * voice->def.priority + voice->def.loop;
}

static bool make_room(reel_world *world, const world_voice *added) {
    world_sound *sound = world_sound_of(world);
    if (sound->voice_count < REEL_MAX_VOICES)
        return WORLD_RESERVE(world, sound->voices, sound->voice_capacity, sound->voice_count + 1);
    world_voice *least = sound->voices;
    for (int i = 1; i < sound->voice_count; i++)
        least = worth(&sound->voices[i]) < worth(least) ? &sound->voices[i] : least;
    if (worth(least) > worth(added))
        return false;
    least->stage = VOICE_GONE;
    world_voices_sweep(world);
    return true;
}

// `voice` has its def resolved, and its place.
static reel_voice add_voice(reel_world *world, int asset, world_voice voice) {
    world_sound *sound = world_sound_of(world);
    reel_voice_def *def = &voice.def;
    voice.id = ++sound->last_id;
    // Its own random numbers, so that adding a sound to a game changes nothing else in it.
    reel_rng rng = {reel_hash_number(world->def.seed, voice.id)};
    def->pitch *= 1 + reel_rng_range(&rng, -1, 1) * def->vary;
    def->reach = def->reach > 0 ? def->reach : def->radius * REACH_PER_RADIUS;
    voice.asset = asset;
    voice.stage = def->delay > 0 ? VOICE_WAITING : VOICE_PLAYING;
    voice.start_tick = voice.cut_tick = world->state->tick;
    voice.time = def->start;
    world_voice_wrap(world, &voice);
    def->start = voice.time;
    sound_ramp_to(&voice.volume, def->volume, 0);
    sound_ramp_to(&voice.presence, 1, def->fade);
    if (def->limit > 0)
        keep_to_limit(sound, asset, def->limit);
    world_asset_hold(world, asset);
    if (make_room(world, &voice))
        sound->voices[sound->voice_count++] = voice;
    else
        world_asset_release(world, asset);
    return (reel_voice){voice.id};
}

static reel_voice play(reel_world *world, const char *name, const reel_voice_def *def,
                       world_voice voice) {
    if (!world_resolve(world, &reel_voice_def_fields, def, &voice.def, sizeof voice.def))
        return (reel_voice){0};
    int asset = world_sound_load(world, name);
    return asset == WORLD_NONE ? (reel_voice){0} : add_voice(world, asset, voice);
}

reel_voice reel_sound_play(reel_world *world, const char *sound, const reel_voice_def *def) {
    return play(world, sound, def, (world_voice){0});
}

reel_voice reel_sound_play_at(reel_world *world, const char *sound, reel_vec3 position,
                              const reel_voice_def *def) {
    if (!world_check_finite(world, "position", &position, sizeof position))
        return (reel_voice){0};
    return play(world, sound, def, (world_voice){.position = position, .is_placed = true});
}

reel_voice reel_entity_play_sound(reel_world *world, reel_entity entity, const char *sound,
                                  const reel_voice_def *def) {
    if (!world_entity_get(world, entity))
        return (reel_voice){0};
    reel_vec3 position = world_entity_transform(world, world_entity_index(entity)).position;
    return play(world, sound, def,
                (world_voice){.entity = entity, .position = position, .is_placed = true});
}

reel_voice reel_sound_music(reel_world *world, const char *sound, const reel_music_def *def) {
    reel_music_def music;
    if (!world_resolve(world, &reel_music_def_fields, def, &music, sizeof music))
        return (reel_voice){0};
    bool is_named = sound && *sound;
    int asset = is_named ? world_sound_load(world, sound) : WORLD_NONE;
    if (is_named && asset == WORLD_NONE)
        return (reel_voice){0};
    reel_voice *current = &world_sound_of(world)->music;
    world_voice *before = world_voice_find(world, *current);
    if (before && before->asset == asset && before->stage != VOICE_STOPPING) {
        sound_ramp_to(&before->volume, music.volume, music.fade);
        return *current;
    }
    if (before)
        world_voice_stop(before, music.fade);
    if (!is_named)
        return (reel_voice){0};
    // Music that follows silence keeps its first note, unless a fade was asked for.
    bool fades_in = before || (def && def->fade > 0);
    reel_voice_def voice = {.volume = music.volume,
                            .pitch = 1,
                            .fade = fades_in ? music.fade : 0,
                            .start = music.start,
                            .loop_start = music.loop_start,
                            .radius = 1,
                            .priority = MUSIC_PRIORITY,
                            .bus = REEL_BUS_MUSIC,
                            .loop = !music.once,
                            .persistent = true,
                            .in_step = music.in_step};
    *current = add_voice(world, asset, (world_voice){.def = voice});
    return *current;
}

// The voice, if it plays and the number is good. A bad number fails even for one that has ended.
static world_voice *find_checked(reel_world *world, reel_voice voice, const char *what,
                                 double number, double low, double high) {
    return world_sound_check(world, what, number, low, high) ? world_voice_find(world, voice)
                                                             : NULL;
}

static const world_voice *find_or_zero(const reel_world *world, reel_voice voice) {
    static const world_voice ended;
    const world_voice *found = world_voice_find(world, voice);
    return found ? found : &ended;
}

bool reel_voice_is_playing(reel_world *world, reel_voice voice) {
    return world_voice_find(world, voice) != NULL;
}

void reel_voice_stop(reel_world *world, reel_voice voice, float fade) {
    world_voice *found = find_checked(world, voice, "fade", fade, 0, LONGEST_TIME);
    if (found)
        world_voice_stop(found, fade);
}

void reel_sound_stop_bus(reel_world *world, reel_bus bus, float fade) {
    world_sound *sound = world_sound_of(world);
    if (!world_sound_check(world, "fade", fade, 0, LONGEST_TIME))
        return;
    for (int i = 0; i < sound->voice_count; i++)
        if (sound->voices[i].def.bus == bus)
            world_voice_stop(&sound->voices[i], fade);
}

void reel_voice_fade(reel_world *world, reel_voice voice, float volume, float seconds) {
    world_voice *found = find_checked(world, voice, "volume", volume, 0, 16);
    if (world_sound_check(world, "seconds", seconds, 0, LONGEST_TIME) && found)
        sound_ramp_to(&found->volume, volume, seconds);
}

float reel_voice_volume(reel_world *world, reel_voice voice) {
    return find_or_zero(world, voice)->volume.value;
}

void reel_voice_set_volume(reel_world *world, reel_voice voice, float volume) {
    reel_voice_fade(world, voice, volume, 0);
}

float reel_voice_pitch(reel_world *world, reel_voice voice) {
    return find_or_zero(world, voice)->def.pitch;
}

void reel_voice_set_pitch(reel_world *world, reel_voice voice, float pitch) {
    world_voice *found = find_checked(world, voice, "pitch", pitch, 0.01f, 16);
    if (found)
        found->def.pitch = pitch;
}

float reel_voice_pan(reel_world *world, reel_voice voice) {
    return find_or_zero(world, voice)->def.pan;
}

void reel_voice_set_pan(reel_world *world, reel_voice voice, float pan) {
    world_voice *found = find_checked(world, voice, "pan", pan, -1, 1);
    if (found)
        found->def.pan = pan;
}

float reel_voice_muffle(reel_world *world, reel_voice voice) {
    return find_or_zero(world, voice)->def.muffle;
}

void reel_voice_set_muffle(reel_world *world, reel_voice voice, float muffle) {
    world_voice *found = find_checked(world, voice, "muffle", muffle, 0, 1);
    if (found)
        found->def.muffle = muffle;
}

reel_vec3 reel_voice_position(reel_world *world, reel_voice voice) {
    return find_or_zero(world, voice)->position;
}

void reel_voice_set_position(reel_world *world, reel_voice voice, reel_vec3 position) {
    world_voice *found = world_voice_find(world, voice);
    if (!world_check_finite(world, "position", &position, sizeof position) || !found)
        return;
    if (!found->is_placed || found->entity.id)
        found->cut_tick = world->state->tick;
    found->entity = (reel_entity){0};
    found->position = position;
    found->is_placed = true;
}

double reel_voice_time(reel_world *world, reel_voice voice) {
    return find_or_zero(world, voice)->time;
}

void reel_voice_set_time(reel_world *world, reel_voice voice, double time) {
    world_voice *found = find_checked(world, voice, "time", time, 0, LONGEST_TIME);
    if (!found)
        return;
    found->time = time;
    world_voice_wrap(world, found);
    found->def.start = found->time;
    found->start_tick = world->state->tick;
}

bool reel_voice_paused(reel_world *world, reel_voice voice) {
    return find_or_zero(world, voice)->is_paused;
}

void reel_voice_set_paused(reel_world *world, reel_voice voice, bool paused) {
    world_voice *found = world_voice_find(world, voice);
    if (found)
        found->is_paused = paused;
}
