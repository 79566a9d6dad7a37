#include "launch.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include <reel/script.h>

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

void launch_apply_options(const tool_options *options, reel_app_def *def) {
    def->record = options->record;
    def->trace = options->trace;
    def->shipped |= options->shipped;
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

bool launch_folder_holds(const char *folder, const char *name) {
    char found[REEL_PATH_SIZE];
    return reel_folder_find(folder, name, found, NULL) && reel_file_exists(found);
}

bool launch_find_scripts(reel_app_def *def) {
    if (launch_folder_holds(def->folder, "view.lua"))
        def->view = reel_script_game_from("view.lua");
    if (!launch_folder_holds(def->folder, "main.lua"))
        return false;
    def->game = reel_script_game();
    return true;
}

int launch_app(const tool_options *options, reel_app_def def, bool must_name_picture) {
    if (def.ticks < 0 && def.headless && (def.screenshot || def.sound || def.trace) && !def.replay)
        def.ticks = TICKS_FOR_A_PICTURE;
    // The same flags must give the same hash, and a demo must not set the player's high score.
    def.forget_saves = def.headless && (def.demo || options->hash) && !getenv("REEL_SAVE_DIR");
    if (def.ticks == 0)
        def.ticks = REEL_ZERO_INT;
    def.seed = options->seed >= 0 ? (uint64_t)options->seed : def.headless ? 0 : seed_from_clock();
    reel_error error;
    reel_app *app = reel_app_create(&def, &error);
    if (!app)
        return tool_fail(&error);
    while (reel_app_frame(app))
        continue;
    bool is_done = reel_app_finish(app, &error);
    reel_world *world = reel_app_world(app);
    if (is_done && must_name_picture)
        fprintf(stderr, "The picture of tick %" PRId64 " is in %s\n", reel_ticks(world),
                def.screenshot);
    if (is_done && def.verify && isatty(STDERR_FILENO))
        fprintf(stderr, "%s: agrees up to tick %" PRId64 "\n", def.replay, reel_ticks(world));
    if (options->hash && !reel_world_failure(world))
        printf("hash %016" PRIx64 "\n", reel_world_hash(world, true));
    reel_app_destroy(app);
    return is_done ? TOOL_DONE : tool_fail(&error);
}
