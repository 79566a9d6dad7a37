#include "booth.h"

#include <stdlib.h>

enum {
    SINE_RATE = 32000
};

static void note_warning(void *context, const char *message) {
    booth *room = context;
    room->warning_count++;
    reel_fail(&room->warning, "%s", message);
}

static void make_mixer(booth *room, bool is_offline) {
    reel_audio_destroy(room->audio);
    room->audio = reel_audio_create(
        &(reel_audio_def){.offline = is_offline, .warn = note_warning, .context = room}, NULL);
    assert_non_null(room->audio);
}

void booth_go_live(booth *room) {
    make_mixer(room, false);
}

int booth_setup(void **state) {
    // OpenAL looks at its drivers even for an offline mixer.
    setenv("ALSOFT_DRIVERS", "null", false);
    booth *room = *state = calloc(1, sizeof *room);
    make_mixer(room, true);
    room->assets = reel_assets_create();
    room->scape = (reel_soundscape){.tick = -1,
                                    .listeners = {{.rotation = REEL_QUAT_IDENTITY}},
                                    .listener_count = 1,
                                    .voices = room->voices,
                                    .zones = room->zones,
                                    .voice_limit = 48};
    room->frame = (reel_audio_frame){.soundscape = &room->scape,
                                     .assets = room->assets,
                                     .elapsed = 1.0 / 60,
                                     .speed = 1,
                                     .volumes = {1, 1, 1, 1, 1}};
    return 0;
}

int booth_teardown(void **state) {
    booth *room = *state;
    reel_assets_destroy(room->assets);
    reel_audio_destroy(room->audio);
    free(room->samples);
    free(room);
    return 0;
}

static void destroy_sound(void *sound) {
    reel_sound_destroy(sound);
}

reel_asset_id booth_sine(booth *room, double frequency, double step, double seconds, int channels) {
    int frames = (int)(seconds * SINE_RATE);
    float *samples = calloc((size_t)frames * channels, sizeof(float));
    for (int i = 0; i < frames; i++) {
        double time = (double)i / SINE_RATE;
        samples[i * channels] =
            (float)sin(2 * REEL_PI * (frequency + step * floor(time)) * time) / 4;
    }
    reel_asset_id id = (reel_asset_id)reel_assets_count(room->assets) + 1;
    reel_sound *sound = reel_sound_from_samples("sine", samples, frames, channels, SINE_RATE, NULL);
    assert_non_null(reel_assets_add(room->assets, id, REEL_ASSET_KIND_SOUND, sound, destroy_sound));
    free(samples);
    return id;
}

reel_picture_voice *booth_play(booth *room, reel_asset_id sound) {
    reel_picture_voice *voice = &room->voices[room->scape.voice_count++];
    *voice = (reel_picture_voice){.key = (uint64_t)room->scape.voice_count,
                                  .sound = sound,
                                  .start_tick = room->scape.tick + 1,
                                  .volume = 1,
                                  .pitch = 1,
                                  .radius = 2,
                                  .reach = 1000,
                                  .doppler = 1};
    return voice;
}

void booth_tick(booth *room) {
    reel_soundscape *scape = &room->scape;
    double seconds = room->frame.speed / 60.0;
    scape->tick += seconds > 0;
    scape->time += seconds;
    scape->listeners[0].position = reel_vec3_add(scape->listeners[0].position, room->listener_step);
    for (int i = 0; i < scape->voice_count; i++) {
        reel_picture_voice *voice = &room->voices[i];
        voice->position = reel_vec3_add(voice->position, room->voice_step);
        voice->time =
            voice->start_tick == scape->tick ? voice->start : voice->time + seconds * voice->pitch;
        const reel_sound *sound =
            reel_assets_find(room->assets, voice->sound, REEL_ASSET_KIND_SOUND);
        double length = sound ? reel_sound_describe(sound).seconds : INFINITY;
        if (voice->loop && voice->time >= length)
            voice->time -= length - voice->loop_start;
    }
}

void booth_run(booth *room, int ticks) {
    free(room->samples);
    room->frames = ticks * TICK_FRAMES;
    room->samples = malloc((size_t)room->frames * 2 * sizeof(float));
    for (int tick = 0; tick < ticks; tick++) {
        booth_tick(room);
        reel_audio_update(room->audio, &room->frame);
        reel_audio_render(room->audio, room->samples + 2 * tick * TICK_FRAMES, TICK_FRAMES);
    }
}

double booth_level(const booth *room, int side) {
    double sum = 0;
    for (int i = 0; i < room->frames; i++)
        sum += room->samples[2 * i + side] * room->samples[2 * i + side];
    return sqrt(2 * sum / room->frames);
}

double booth_level_at(const booth *room, double frequency) {
    double real = 0, imaginary = 0;
    for (int i = 0; i < room->frames; i++) {
        real += room->samples[2 * i] * cos(2 * REEL_PI * frequency * i / REEL_SAMPLE_RATE);
        imaginary += room->samples[2 * i] * sin(2 * REEL_PI * frequency * i / REEL_SAMPLE_RATE);
    }
    return 2 * hypot(real, imaginary) / room->frames;
}

double booth_frequency(const booth *room) {
    double first = 0, last = 0;
    int count = 0;
    for (int i = 1; i < room->frames; i++) {
        float before = room->samples[2 * i - 2], after = room->samples[2 * i];
        if (before < 0 && after >= 0) {
            last = i - (double)after / (after - before);
            first = count++ == 0 ? last : first;
        }
    }
    return count < 2 ? 0 : (count - 1) * REEL_SAMPLE_RATE / (last - first);
}

double booth_steepest(const booth *room) {
    double steepest = 0;
    for (int i = 1; i < room->frames; i++)
        steepest = fmax(steepest, fabsf(room->samples[2 * i] - room->samples[2 * i - 2]));
    return steepest;
}
