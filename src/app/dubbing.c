// Speech in the player's language. The world plays the game's own recordings, which time its lines
// on every machine. Here they are silenced, and a mixer of its own plays others in their place.
#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>

#include "app/app_private.h"

// A voice that is gone this close to its end was not cut short.
#define END_SLACK 0.25

typedef struct dub {
    reel_picture_voice voice;
    // How long the game's own recording lasts, and this one.
    double own_seconds, seconds;
    bool is_in_picture;
} dub;

struct app_dubbing {
    reel_assets *recordings;
    // The ids of recordings that were looked for in vain.
    reel_asset_id *absent;
    int absent_count, absent_capacity;
    dub dubs[REEL_MAX_HEARD_VOICES];
    int dub_count;
    // The game's, with its dubbed voices silenced.
    reel_soundscape rest;
    reel_bytes rest_voices;
};

static void free_recording(void *sound) {
    reel_sound_destroy(sound);
}

static void warn(void *app, const char *message) {
    app_warn(app, message);
}

static bool start_mixer(reel_app *app, reel_error *error) {
    reel_audio_def def = {.offline = app->def.headless, .warn = warn, .context = app};
    if (!app->sound.dub_mixer)
        app->sound.dub_mixer = reel_audio_create(&def, error);
    return app->sound.dub_mixer != NULL;
}

static const reel_sound *find_recording(reel_app *app, reel_asset_id own, reel_asset_id id) {
    app_dubbing *self = app->sound.dubbing;
    const reel_sound *known = reel_assets_find(self->recordings, id, REEL_ASSET_KIND_SOUND);
    if (known)
        return known;
    for (int i = 0; i < self->absent_count; i++)
        if (self->absent[i] == id)
            return NULL;
    const char *name = reel_world_asset_name(app->world, own);
    char path[REEL_PATH_SIZE];
    reel_error error;
    if (name && reel_translation_find_sound(app->folder, app->language.name, name, path)) {
        reel_sound *sound =
            start_mixer(app, &error) ? reel_sound_load((reel_source){0}, path, &error) : NULL;
        if (sound)
            return reel_assets_add(self->recordings, id, REEL_ASSET_KIND_SOUND, sound,
                                   free_recording);
        app_warn(app, error.message);
    }
    if (REEL_RESERVE(NULL, self->absent, self->absent_capacity, self->absent_count + 1))
        self->absent[self->absent_count++] = id;
    return NULL;
}

static void take_over(reel_app *app, const reel_assets *assets, reel_picture_voice *voice) {
    app_dubbing *self = app->sound.dubbing;
    reel_asset_id id = reel_hash_text(voice->sound, app_current_language(app)->name);
    const reel_sound *own = reel_assets_find(assets, voice->sound, REEL_ASSET_KIND_SOUND);
    const reel_sound *recording = own ? find_recording(app, voice->sound, id) : NULL;
    int at = 0;
    while (at < self->dub_count && self->dubs[at].voice.key != voice->key)
        at++;
    if (!recording || at == REEL_COUNT(self->dubs))
        return;
    double own_seconds = reel_sound_describe(own).seconds;
    if (at == self->dub_count || voice->time < own_seconds) {
        self->dub_count += at == self->dub_count;
        self->dubs[at] = (dub){*voice, own_seconds, reel_sound_describe(recording).seconds, true};
        self->dubs[at].voice.sound = id;
    }
    voice->volume = 0;
}

// A recording that is longer than the game's own plays on to its end.
static void play_on(app_dubbing *self, double seconds) {
    int kept = 0;
    for (int i = 0; i < self->dub_count; i++) {
        dub playing = self->dubs[i];
        if (!playing.is_in_picture) {
            playing.voice.time += seconds * playing.voice.pitch;
            if (playing.voice.loop || playing.voice.time < playing.own_seconds - END_SLACK ||
                playing.voice.time > playing.seconds + END_SLACK)
                continue;
        }
        playing.is_in_picture = false;
        self->dubs[kept++] = playing;
    }
    self->dub_count = kept;
}

static int compare_keys(const void *first, const void *second) {
    const reel_picture_voice *one = first, *other = second;
    return (one->key > other->key) - (one->key < other->key);
}

static void update_mixer(reel_app *app, reel_audio_frame frame) {
    const app_dubbing *self = app->sound.dubbing;
    reel_picture_voice voices[REEL_MAX_HEARD_VOICES];
    for (int i = 0; i < self->dub_count; i++)
        voices[i] = self->dubs[i].voice;
    qsort(voices, (size_t)self->dub_count, sizeof *voices, compare_keys);
    reel_soundscape dubbed = *frame.soundscape;
    dubbed.voices = voices;
    dubbed.voice_count = self->dub_count;
    frame.soundscape = &dubbed;
    frame.assets = self->recordings;
    reel_audio_update(app->sound.dub_mixer, &frame);
}

void app_dub(reel_app *app, reel_audio_frame *frame) {
    if (!app->sound.dubbing && (app->sound.dubbing = calloc(1, sizeof(app_dubbing))))
        app->sound.dubbing->recordings = reel_assets_create();
    app_dubbing *self = app->sound.dubbing;
    if (!self || !self->recordings)
        return;
    self->rest = *frame->soundscape;
    self->rest_voices.size = 0;
    if (self->rest.voice_count > 0)
        reel_bytes_append(&self->rest_voices, self->rest.voices,
                          (size_t)self->rest.voice_count * sizeof(reel_picture_voice));
    if (self->rest_voices.failed)
        return;
    self->rest.voices = (reel_picture_voice *)self->rest_voices.data;
    for (int i = 0; i < self->rest.voice_count; i++)
        if (self->rest.voices[i].bus == REEL_BUS_SPEECH)
            take_over(app, frame->assets, &self->rest.voices[i]);
    play_on(self, frame->elapsed * frame->speed);
    frame->soundscape = &self->rest;
    if (app->sound.dub_mixer)
        update_mixer(app, *frame);
}

void app_dubbing_jump(reel_app *app) {
    if (!app->sound.dub_mixer)
        return;
    app->sound.dubbing->dub_count = 0;
    reel_audio_jump(app->sound.dub_mixer, reel_ticks(app->world));
}

void app_dubbing_stop(reel_app *app) {
    app_dubbing *self = app->sound.dubbing;
    reel_audio_destroy(app->sound.dub_mixer);
    if (!self)
        return;
    reel_assets_destroy(self->recordings);
    reel_bytes_free(&self->rest_voices);
    free(self->absent);
    free(self);
}
