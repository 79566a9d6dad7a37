#include "play.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include <reel/window.h>

#include "import/import.h"
#include "midi.h"

enum {
    // For a picture or a sound file, when nothing says how long to run.
    TICKS_FOR_A_PICTURE = 120
};

static uint64_t seed_from_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return ((uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000) % 1000000000;
}

static int whole_or_zero(int number) {
    return number < 0 ? 0 : number;
}

static void apply_options(const tool_options *options, reel_app_def *def) {
    def->record = options->record;
    def->trace = options->trace;
    def->shipped = options->shipped;
    def->input = options->input;
    def->screenshot = options->screenshot;
    def->sound = options->sound;
    def->seek = options->seek < 0 ? 0 : options->seek;
    def->ticks = options->ticks > INT_MAX ? INT_MAX : (int)options->ticks;
    def->width = whole_or_zero(options->width);
    def->height = whole_or_zero(options->height);
    def->threads = whole_or_zero(options->threads);
    def->quality = options->quality;
    def->simd = options->simd;
    def->patience = options->patience < 0 ? 0 : (float)fmin(options->patience, 1e9);
    def->headless = options->headless;
    def->demo = options->demo;
    def->verify = options->verify;
    def->unsafe |= options->unsafe;
}

reel_app_def tool_batch_def(const tool_options *options) {
    reel_app_def def = {.forget_saves = true, .quiet = true};
    apply_options(options, &def);
    def.headless = true;
    return def;
}

// Returns whether the picture is the tool's own idea, so that the user must be told where it is.
static bool do_without_display(const tool_options *options, reel_app_def *def,
                               char picture[REEL_PATH_SIZE]) {
    reel_error reason;
    if (def->headless || reel_display_available(&reason))
        return false;
    fprintf(stderr, "Running without a window: %s\n", reason.message);
    def->headless = true;
    char folder[REEL_PATH_SIZE];
    if (def->screenshot || def->sound || def->trace || def->record || def->verify ||
        options->hash || !reel_save_folder("screenshots", folder, NULL) ||
        !reel_folder_find(folder, "no-display.png", picture, NULL))
        return false;
    def->screenshot = picture;
    def->demo |= !def->input;
    return true;
}

int tool_play(const tool_options *options, reel_app_def def) {
    char picture[REEL_PATH_SIZE];
    apply_options(options, &def);
    bool must_name_picture = do_without_display(options, &def, picture);
    if (def.ticks < 0 && def.headless && (def.screenshot || def.sound || def.trace) && !def.replay)
        def.ticks = TICKS_FOR_A_PICTURE;
    // The same flags must give the same hash, and a demo must not set the player's high score.
    def.forget_saves = def.headless && (def.demo || options->hash) && !getenv("REEL_SAVE_DIR");
    if (def.ticks == 0)
        def.ticks = REEL_ZERO_INT;
    def.seed = options->seed >= 0 ? (uint64_t)options->seed : def.headless ? 0 : seed_from_clock();
    midi_rack rack = {0};
    def.importer.load = import_model;
    def.midi = midi_rack_synth(&rack);
    reel_error error;
    reel_app *app = reel_app_create(&def, &error);
    if (!app)
        return tool_fail(&error);
    while (reel_app_frame(app))
        continue;
    bool is_done = reel_app_finish(app, &error);
    reel_world *world = reel_app_world(app);
    if (is_done && must_name_picture)
        fprintf(stderr, "The picture of tick %" PRId64 " is in %s\n", reel_ticks(world), picture);
    if (is_done && def.verify && isatty(STDERR_FILENO))
        fprintf(stderr, "%s: agrees up to tick %" PRId64 "\n", def.replay, reel_ticks(world));
    if (options->hash && !reel_world_failure(world))
        printf("hash %016" PRIx64 "\n", reel_world_hash(world, true));
    reel_app_destroy(app);
    midi_rack_free(&rack);
    return is_done ? TOOL_DONE : tool_fail(&error);
}
