// An app's sound: to the device in a window, and to a file without one.
#include "app/app_private.h"

enum {
    RENDERED_FRAMES = 1024
};

static void warn(void *app, const char *message) {
    app_warn(app, message);
}

bool app_sound_start(reel_app *app, reel_error *error) {
    reel_app_def *def = &app->def;
    if (!def->midi.open && !def->midi.recordings)
        def->midi.recordings = app->folder;
    if (def->sound && !def->headless)
        return reel_fail(error, "%s: sound is written only by a run with --headless", def->sound);
    if (def->headless && !def->sound)
        return true;
    if (def->sound) {
        app->sound.file = reel_sound_writer_open(def->sound, 2, REEL_SAMPLE_RATE, error);
        if (!app->sound.file)
            return false;
    }
    reel_audio_def mixer = {
        .offline = def->headless, .midi = def->midi, .warn = warn, .context = app};
    app->sound.mixer = reel_audio_create(&mixer, error);
    app->sound.view_mixer = app->sound.mixer ? reel_audio_create(&mixer, error) : NULL;
    return app->sound.view_mixer != NULL;
}

static void add_mix(reel_audio *mixer, float *samples, int frames) {
    float more[2 * RENDERED_FRAMES];
    reel_audio_render(mixer, more, frames);
    for (int i = 0; i < 2 * frames; i++)
        samples[i] += more[i];
}

static void write_frames(app_sound *sound, double seconds) {
    sound->frames_due += seconds * REEL_SAMPLE_RATE;
    while (sound->frames_due >= 0.5) {
        float samples[2 * RENDERED_FRAMES];
        int frames = (int)fmin(sound->frames_due + 0.5, RENDERED_FRAMES);
        reel_audio_render(sound->mixer, samples, frames);
        add_mix(sound->view_mixer, samples, frames);
        if (sound->dub_mixer)
            add_mix(sound->dub_mixer, samples, frames);
        reel_sound_writer_add(sound->file, samples, frames);
        sound->frames_due -= frames;
    }
}

static void set_volumes(const reel_preferences_def *player, float *volumes) {
    const float sliders[REEL_BUS_COUNT] = {[REEL_BUS_EFFECTS] = player->effects_volume,
                                           [REEL_BUS_AMBIENCE] = player->ambience_volume,
                                           [REEL_BUS_SPEECH] = player->speech_volume,
                                           [REEL_BUS_MUSIC] = player->music_volume,
                                           [REEL_BUS_INTERFACE] = player->interface_volume};
    // Squared, so that half way along a slider sounds about half as loud.
    for (int bus = 0; bus < REEL_BUS_COUNT; bus++)
        volumes[bus] = (sliders[bus] * player->volume) * (sliders[bus] * player->volume);
}

static void update_view_mixer(reel_app *app, reel_audio_frame frame) {
    static const reel_soundscape silence;
    reel_frame shown = {0};
    app_view_show(app, &shown);
    frame.soundscape = shown.view ? &shown.view->sound : &silence;
    frame.assets = shown.view ? shown.view_assets : frame.assets;
    frame.listener = NULL;
    frame.speed = 1;
    reel_audio_update(app->sound.view_mixer, &frame);
}

void app_sound_frame(reel_app *app) {
    app_sound *sound = &app->sound;
    if (!sound->mixer || reel_world_failure(app->world) || reel_ticks(app->world) < 0)
        return;
    // The device goes on through a stall, which the game's own clock leaves out.
    double now = reel_clock_now(), elapsed = sound->last_frame > 0 ? now - sound->last_frame : 0;
    sound->last_frame = now;
    reel_picture_listener flying = {app->camera.view.position, app->camera.view.rotation,
                                    INT64_MAX};
    reel_audio_frame frame = {
        .soundscape = &reel_world_picture(app->world)->sound,
        .assets = reel_world_assets(app->world),
        .listener = app->camera.is_on ? &flying : NULL,
        .elapsed = sound->file ? 1.0 / reel_world_settings(app->world)->tick_rate : elapsed,
        .speed = app->mode == APP_FROZEN && !sound->file ? 0 : (float)app->pace.speed};
    if (!frame.listener && app_is_on_rollback(app) &&
        app_own_player(app) < frame.soundscape->listener_count)
        frame.listener = &frame.soundscape->listeners[app_own_player(app)];
    set_volumes(reel_settings_preferences(app->settings), frame.volumes);
    app_dub(app, &frame);
    reel_audio_update(sound->mixer, &frame);
    update_view_mixer(app, frame);
    if (sound->file)
        write_frames(sound, frame.elapsed);
}

void app_sound_jump(reel_app *app) {
    if (app->sound.mixer)
        reel_audio_jump(app->sound.mixer, reel_ticks(app->world));
    app_dubbing_jump(app);
}

void app_sound_stop(reel_app *app) {
    reel_audio_destroy(app->sound.mixer);
    reel_audio_destroy(app->sound.view_mixer);
    app_dubbing_stop(app);
    reel_sound_writer_destroy(app->sound.file);
}
