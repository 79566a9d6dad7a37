// How a voice reaches the ears: distance, direction, Doppler shift and zones.
#include "audio/audio.h"

#define SPEED_OF_SOUND 343.0f
// What moves faster than this has jumped.
#define FASTEST (0.8f * SPEED_OF_SOUND)
#define DOPPLER_EASING_SECONDS 0.03f
// The last part of a voice's reach, over which it fades to nothing.
#define FADING_PART 0.4f
// Games allow any finite position, and squares of those overflow.
#define FARTHEST 1e15f

float space_zone_weight(const reel_sound_zone_def *zone, reel_vec3 point) {
    reel_vec3 local =
        reel_quat_rotate(reel_quat_inverse(zone->rotation), reel_vec3_sub(point, zone->position));
    reel_vec3 past = {zone->size.x > 0 ? fabsf(local.x) - zone->size.x / 2 : 0,
                      zone->size.y > 0 ? fabsf(local.y) - zone->size.y / 2 : 0,
                      zone->size.z > 0 ? fabsf(local.z) - zone->size.z / 2 : 0};
    float outside = reel_vec3_length(reel_vec3_max(past, (reel_vec3){0}));
    return outside <= 0 ? 1 : outside < zone->edge ? 1 - outside / zone->edge : 0;
}

static float zone_muffle(const reel_soundscape *scape, reel_vec3 source, reel_vec3 listener) {
    float muffle = 0;
    for (int i = 0; i < scape->zone_count; i++) {
        const reel_sound_zone_def *zone = &scape->zones[i];
        if (zone->muffle == 0 && zone->walls == 0)
            continue;
        float here = space_zone_weight(zone, listener), there = space_zone_weight(zone, source);
        muffle = reel_max(muffle, zone->muffle * reel_max(here, there));
        muffle = reel_max(muffle, zone->walls * fabsf(here - there));
    }
    return muffle;
}

static float fall_off(const reel_picture_voice *voice, float distance) {
    if (!(distance < fminf(voice->reach, FARTHEST)))
        return 0;
    float fade = (voice->reach - distance) / (voice->reach * FADING_PART);
    return voice->radius / reel_max(distance, voice->radius) * reel_min(fade, 1);
}

static int nearest_listener(const audio_ears *ears, reel_vec3 point) {
    int nearest = 0;
    for (int i = 1; i < ears->count; i++)
        if (reel_vec3_distance(ears->listeners[i].position, point) <
            reel_vec3_distance(ears->listeners[nearest].position, point))
            nearest = i;
    return nearest;
}

// Speeds come from the positions in two pictures, so that games need not give any.
static void follow_doppler(const reel_audio *audio, const reel_soundscape *scape,
                           audio_voice *voice, const reel_picture_voice *before) {
    const reel_picture_listener *ears = &audio->ears.listeners[voice->listener];
    float seconds = (float)(scape->time - audio->time);
    if (!before || seconds <= 0 || voice->listener >= audio->old_ears.count ||
        voice->seen.cut_tick > audio->tick || ears->cut_tick > audio->tick)
        return;
    reel_vec3 away = reel_vec3_normalize(reel_vec3_sub(voice->seen.position, ears->position));
    reel_vec3 old_ears = audio->old_ears.listeners[voice->listener].position;
    float fleeing =
        reel_vec3_dot(reel_vec3_sub(voice->seen.position, before->position), away) / seconds;
    float chasing = reel_vec3_dot(reel_vec3_sub(ears->position, old_ears), away) / seconds;
    if (!(fabsf(fleeing) < FASTEST && fabsf(chasing) < FASTEST))
        return;
    float scale = voice->seen.doppler;
    float shift = (SPEED_OF_SOUND + reel_clamp(chasing * scale, -FASTEST, FASTEST)) /
                  (SPEED_OF_SOUND + reel_clamp(fleeing * scale, -FASTEST, FASTEST));
    float easing = voice->has_doppler ? seconds / (seconds + DOPPLER_EASING_SECONDS) : 1;
    voice->doppler = reel_lerp(voice->doppler, shift, easing);
    voice->has_doppler = true;
}

// OpenAL has a sound wholly on one side when it is this far round from the front.
static reel_vec3 pan_direction(float pan) {
    double angle = pan * REEL_PI / 3;
    return reel_v3((float)reel_sin(angle), 0, -(float)reel_cos(angle));
}

void space_mix(const reel_audio *audio, const reel_audio_frame *frame, audio_voice *voice,
               const reel_picture_voice *before) {
    const reel_picture_voice *seen = &voice->seen;
    audio_mix mix = {.gain = seen->volume * frame->volumes[seen->bus],
                     .pitch = seen->pitch * frame->speed,
                     .muffle = seen->muffle,
                     .is_placed = seen->is_placed,
                     .has_reverb = reel_bus_is_in_world(seen->bus)};
    voice->listener = seen->is_placed ? nearest_listener(&audio->ears, seen->position) : 0;
    const reel_picture_listener *ears = &audio->ears.listeners[voice->listener];
    if (seen->is_placed) {
        reel_vec3 offset = reel_vec3_sub(seen->position, ears->position);
        mix.gain *= fall_off(seen, reel_vec3_length(offset));
        mix.offset = reel_quat_rotate(reel_quat_inverse(ears->rotation), offset);
        follow_doppler(audio, frame->soundscape, voice, before);
        mix.pitch *= voice->doppler;
    } else {
        mix.offset = pan_direction(seen->pan);
    }
    if (reel_bus_is_in_world(seen->bus)) {
        reel_vec3 source = seen->is_placed ? seen->position : ears->position;
        mix.muffle = reel_max(mix.muffle, zone_muffle(frame->soundscape, source, ears->position));
    }
    voice->mix = mix;
}
