// Moves voices on from tick to tick, and writes them into pictures.
#include "world/sound/sound.h"

#define DEFAULT_VOICE_LIMIT 48
// How long a loop fades out when its entity or level goes.
#define PARTING_FADE 0.15f
// Sums of tick lengths miss round times by a hair, which must not cost a whole tick.
#define TIME_SLACK 1e-4f

static void create(reel_world *world) {
    world_sound *sound = world_alloc(world, sizeof *sound);
    world->state->systems[WORLD_SYSTEM_SOUND] = sound;
    if (!sound)
        return;
    sound->voice_limit = DEFAULT_VOICE_LIMIT;
    sound->ears[0].is_on = true;
    for (int bus = 0; bus < REEL_BUS_COUNT; bus++)
        sound_ramp_to(&sound->buses[bus].volume, 1, 0);
}

static void advance_ramp(sound_ramp *ramp, float seconds) {
    if (seconds + TIME_SLACK >= ramp->seconds_left) {
        *ramp = (sound_ramp){ramp->target, ramp->target};
    } else {
        ramp->value = reel_lerp(ramp->value, ramp->target, seconds / ramp->seconds_left);
        ramp->seconds_left -= seconds;
    }
}

// The seconds that pass for a voice in one second of ticks.
static float pace_of(const world_state *state, const world_voice *voice) {
    if (voice->is_paused)
        return 0;
    return !reel_bus_is_in_world(voice->def.bus) ? 1 : state->paused ? 0 : state->time_scale;
}

static void advance_voice(reel_world *world, world_voice *voice, double tick_seconds) {
    double seconds = tick_seconds * pace_of(world->state, voice);
    if (voice->stage == VOICE_WAITING) {
        voice->def.delay -= (float)seconds;
        voice->stage = voice->def.delay > TIME_SLACK ? VOICE_WAITING : VOICE_PLAYING;
        voice->start_tick = world->state->tick;
    } else if (voice->stage == VOICE_ENDED) {
        voice->linger -= (float)tick_seconds;
        voice->stage = voice->linger > 0 ? VOICE_ENDED : VOICE_GONE;
    } else if (voice->stage != VOICE_GONE && seconds > 0) {
        advance_ramp(&voice->volume, (float)seconds);
        advance_ramp(&voice->presence, (float)seconds);
        voice->time += seconds * voice->def.pitch;
        if (voice->stage == VOICE_STOPPING && voice->presence.value <= 0)
            voice->stage = VOICE_GONE;
        else
            world_voice_wrap(world, voice);
    }
}

static void begin_tick(reel_world *world, const reel_tick_input *input) {
    (void)input;
    world_sound *sound = world_sound_of(world);
    double tick_seconds = world_tick_seconds(world, 1);
    for (int bus = 0; bus < REEL_BUS_COUNT; bus++) {
        advance_ramp(&sound->buses[bus].volume, (float)tick_seconds);
        advance_ramp(&sound->buses[bus].muffle, (float)tick_seconds);
    }
    for (int i = 0; i < sound->voice_count; i++)
        advance_voice(world, &sound->voices[i], tick_seconds);
}

void world_voices_sweep(reel_world *world) {
    world_sound *sound = world_sound_of(world);
    int kept = 0;
    for (int i = 0; i < sound->voice_count; i++) {
        if (sound->voices[i].stage == VOICE_GONE)
            world_asset_release(world, sound->voices[i].asset);
        else
            sound->voices[kept++] = sound->voices[i];
    }
    sound->voice_count = kept;
}

// A voice that does not loop plays on where its entity last was.
static void follow_entity(reel_world *world, world_voice *voice) {
    if (!reel_entity_exists(world, voice->entity)) {
        voice->entity = (reel_entity){0};
        if (voice->def.loop)
            world_voice_stop(voice, PARTING_FADE);
        return;
    }
    int index = world_entity_index(voice->entity);
    voice->position = world_entity_transform(world, index).position;
    if (world_entity_is_cut(world, index))
        voice->cut_tick = world->state->tick;
}

static void watch_ears(reel_world *world, world_ears *ears, int player) {
    const world_state *state = world->state;
    if (!ears->entity.id) {
        if (state->cameras[player].cut_tick == state->tick)
            ears->cut_tick = state->tick;
    } else if (!reel_entity_exists(world, ears->entity)) {
        *ears = (world_ears){.cut_tick = state->tick, .is_on = true};
    } else if (world_entity_is_cut(world, world_entity_index(ears->entity))) {
        ears->cut_tick = state->tick;
    }
}

static void end_tick(reel_world *world) {
    world_sound *sound = world_sound_of(world);
    for (int i = 0; i < sound->voice_count; i++)
        if (sound->voices[i].entity.id)
            follow_entity(world, &sound->voices[i]);
    for (int player = 0; player < REEL_MAX_PLAYERS; player++)
        watch_ears(world, &sound->ears[player], player);
    world_voices_sweep(world);
}

static void level_ended(reel_world *world) {
    world_sound *sound = world_sound_of(world);
    for (int i = 0; i < sound->voice_count; i++) {
        world_voice *voice = &sound->voices[i];
        bool would_wait = voice->stage == VOICE_WAITING || voice->is_paused;
        if ((voice->def.loop || would_wait) && !voice->def.persistent &&
            !reel_entity_exists(world, voice->entity))
            world_voice_stop(voice, PARTING_FADE);
    }
    sound->zone_count = 0;
    for (int player = 1; player < REEL_MAX_PLAYERS; player++)
        sound->ears[player] = (world_ears){0};
}

static uint64_t hash_sound(reel_world *world, uint64_t hash) {
    const world_sound *sound = world_sound_of(world);
    hash =
        reel_hash_bytes(reel_hash_number(hash, sound->last_id), sound->buses, sizeof sound->buses);
    for (int i = 0; i < sound->voice_count; i++) {
        const world_voice *voice = &sound->voices[i];
        const double values[] = {voice->time,       voice->volume.value, voice->presence.value,
                                 voice->def.pitch,  voice->def.pan,      voice->def.muffle,
                                 voice->position.x, voice->position.y,   voice->position.z,
                                 voice->stage,      voice->is_paused};
        hash = reel_hash_bytes(reel_hash_number(hash, voice->id), values, sizeof values);
    }
    for (int i = 0; i < sound->zone_count; i++)
        hash = reel_hash_bytes(hash, &sound->zones[i].def, sizeof sound->zones[i].def);
    return hash;
}

static reel_picture_voice voice_picture(const reel_world *world, const world_voice *voice) {
    const world_sound *sound = world_sound_of(world);
    const reel_voice_def *def = &voice->def;
    // A stand-in that looped would never stop beeping.
    bool is_silenced = def->loop && world_sound_is_missing(world, voice->asset);
    float presence = is_silenced ? 0 : (float)reel_sin(voice->presence.value * REEL_PI / 2);
    return (reel_picture_voice){
        .key = voice->id,
        .sound = world->state->assets[voice->asset].id,
        .start_tick = voice->start_tick,
        .cut_tick = voice->cut_tick,
        .start = def->start,
        .time = voice->time,
        .loop_start = def->loop_start,
        .position = voice->position,
        .volume = voice->volume.value * presence * sound->buses[def->bus].volume.value,
        .pitch = def->pitch * pace_of(world->state, voice),
        .pan = def->pan,
        .muffle = reel_max(def->muffle, sound->buses[def->bus].muffle.value),
        .radius = def->radius,
        .reach = def->reach,
        .doppler = def->doppler,
        .priority = def->priority,
        .bus = def->bus,
        .is_placed = voice->is_placed,
        .loop = def->loop,
        .in_step = def->in_step};
}

static void add_listeners(reel_world *world, reel_picture *picture) {
    for (int player = 0; player < REEL_MAX_PLAYERS; player++) {
        const world_ears *ears = &world_sound_of(world)->ears[player];
        const reel_picture_camera *camera = &picture->cameras[player];
        reel_picture_listener listener = {camera->position, camera->rotation, ears->cut_tick};
        if (reel_entity_exists(world, ears->entity))
            listener.position =
                world_entity_transform(world, world_entity_index(ears->entity)).position;
        if (ears->is_on || player < picture->split_players)
            picture->sound.listeners[picture->sound.listener_count++] = listener;
    }
}

static void add_to_picture(reel_world *world, reel_picture *picture) {
    const world_sound *sound = world_sound_of(world);
    reel_soundscape *scape = &picture->sound;
    scape->tick = world->state->tick;
    scape->time = world->state->time;
    scape->voice_limit = sound->is_used ? sound->voice_limit : 0;
    add_listeners(world, picture);
    if (!REEL_RESERVE(NULL, scape->voices, scape->voice_capacity, sound->voice_count) ||
        !REEL_RESERVE(NULL, scape->zones, scape->zone_capacity,
                      scape->zone_count + sound->zone_count))
        return;
    for (int i = 0; i < sound->voice_count; i++)
        if (sound->voices[i].stage != VOICE_WAITING && sound->voices[i].stage != VOICE_GONE)
            scape->voices[scape->voice_count++] = voice_picture(world, &sound->voices[i]);
    for (int i = 0; i < sound->zone_count; i++)
        scape->zones[scape->zone_count++] = sound->zones[i].def;
}

const world_system world_sound_system = {.create = create,
                                         .begin_tick = begin_tick,
                                         .end_tick = end_tick,
                                         .level_ended = level_ended,
                                         .hash = hash_sound,
                                         .picture = add_to_picture};
