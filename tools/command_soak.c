// `reel soak`: plays many seeds without a window, and replays each to check it.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include <reel/random.h>

#include "game_folder.h"
#include "play.h"

enum {
    DEFAULT_SEEDS = 10,
    DEFAULT_TICKS = 3600,
    // The mean ticks from one change of an action to the next.
    TICKS_A_CHANGE = 40,
    // Pausing or restarting as often as that would leave the game unplayed.
    TICKS_A_BREAK = 1500,
    LONGEST_PAUSE = 30
};

typedef struct outcome {
    int64_t last_tick;
    // The least of the arena that was in use in the second and the last quarter: the least,
    // because garbage comes and goes.
    size_t early_bytes, late_bytes;
} outcome;

static bool one_in(reel_rng *rng, int count) {
    return reel_rng_int(rng, 1, count) == 1;
}

static void drive(reel_controls *controls, reel_input_event_kind kind, const char *name,
                  float value) {
    reel_input_event event = {.kind = kind, .value = value};
    snprintf(event.name, sizeof event.name, "%s", name);
    reel_controls_drive(controls, &event, NULL);
}

static void press_at_random(reel_app *app, reel_rng *rng) {
    reel_controls *controls = reel_app_controls(app);
    reel_world *world = reel_app_world(app);
    const char *action;
    for (int i = 0; (action = reel_controls_action(controls, i)); i++) {
        bool is_held = reel_controls_value(controls, action, 0) != 0;
        bool is_pause = strcmp(action, "pause") == 0;
        bool is_break = is_pause || strcmp(action, "restart") == 0;
        int wait = is_break && !is_held ? TICKS_A_BREAK : TICKS_A_CHANGE;
        if (!one_in(rng, is_pause && reel_paused(world) ? LONGEST_PAUSE : wait))
            continue;
        reel_binding binding;
        bool is_axis =
            reel_controls_binding(controls, action, 0, &binding) && strchr(binding.controls, '-');
        float push = is_axis ? reel_clamp(reel_rng_range(rng, -2, 2), -1, 1) : 1;
        drive(controls, REEL_INPUT_EVENT_KIND_HELD, action, is_held ? 0 : push);
    }
    if (one_in(rng, TICKS_A_CHANGE)) {
        const reel_world_def *def = reel_world_settings(world);
        drive(controls, REEL_INPUT_EVENT_KIND_POINTER, "x",
              reel_rng_range(rng, 0, (float)def->design_width));
        drive(controls, REEL_INPUT_EVENT_KIND_POINTER, "y",
              reel_rng_range(rng, 0, (float)def->design_height));
    }
}

static bool play_seed(reel_app_def def, outcome *result, reel_error *error) {
    reel_app *app = reel_app_create(&def, error);
    if (!app)
        return false;
    reel_rng rng = {~def.seed};
    while (reel_app_frame(app)) {
        reel_world *world = reel_app_world(app);
        int64_t quarter = reel_ticks(world) * 4 / def.ticks;
        size_t *least = quarter == 1 ? &result->early_bytes : &result->late_bytes;
        size_t used = reel_arena_used(reel_world_arena(world));
        if (quarter % 2 == 1 && (*least == 0 || used < *least))
            *least = used;
        if (def.seed % 2 == 1)
            press_at_random(app, &rng);
    }
    result->last_tick = reel_ticks(reel_app_world(app));
    bool is_done = reel_app_finish(app, error);
    reel_app_destroy(app);
    return is_done;
}

// On one thread and the portable path, which is as unlike the run as this machine allows.
static bool verify(reel_app_def def, reel_error *error) {
    def.replay = def.record;
    def.record = NULL;
    def.verify = true;
    def.threads = 1;
    def.simd = REEL_SIMD_PORTABLE;
    return reel_app_run(&def, error);
}

// Returns whether the run was good.
static bool soak_seed(const tool_options *options, reel_app_def def, outcome *result) {
    char take[REEL_PATH_SIZE];
    snprintf(take, sizeof take, "%s/seed-%" PRIu64 ".take",
             options->output ? options->output : "soak", def.seed);
    def.record = take;
    reel_error error;
    bool is_good =
        play_seed(def, result, &error) && (reel_app_was_told_to_end() || verify(def, &error));
    printf("seed %" PRIu64 ", %s: ", def.seed, def.seed % 2 ? "demo and random input" : "demo");
    if (!is_good)
        printf("FAILED%s%s\n  %.*s\n", reel_file_exists(take) ? ", see " : "",
               reel_file_exists(take) ? take : "", (int)strcspn(error.message, "\n"),
               error.message);
    else if (result->late_bytes > 0)
        printf("%" PRId64 " ticks, world memory from %.2f to %.2f MB\n", result->last_tick,
               (double)result->early_bytes / (1 << 20), (double)result->late_bytes / (1 << 20));
    else
        printf("%" PRId64 " ticks%s\n", result->last_tick,
               result->last_tick < def.ticks && !reel_app_was_told_to_end() ? ", when the game quit"
                                                                            : "");
    fflush(stdout);
    if (is_good && !options->keep)
        unlink(take);
    return is_good;
}

static int run_soak(const tool_options *options) {
    if (options->ticks == 0 || options->seeds == 0) {
        fputs("reel soak: --ticks and --seeds must be at least 1\n", stderr);
        return TOOL_USAGE;
    }
    reel_app_def def = tool_batch_def(options);
    def.folder = options->path;
    def.demo = true;
    def.ticks = options->ticks < 0 ? DEFAULT_TICKS : (int)fmin((double)options->ticks, INT_MAX);
    reel_error error;
    c_game *compiled;
    if (!game_folder_open(&def, &compiled, &error))
        return tool_fail(&error);
    int64_t seeds = options->seeds < 0 ? DEFAULT_SEEDS : options->seeds, played = 0, failed = 0;
    for (bool goes_on = true; goes_on && played < seeds; played++) {
        def.seed = (options->seed < 0 ? 0 : (uint64_t)options->seed) + (uint64_t)played;
        outcome result = {0};
        failed += !soak_seed(options, def, &result);
        goes_on = !reel_app_was_told_to_end();
    }
    c_game_unload(compiled);
    if (!options->output)
        rmdir("soak");
    printf("%" PRId64 " of %" PRId64 " runs failed\n", failed, played);
    return failed ? TOOL_FAILED : TOOL_DONE;
}

const tool_command command_soak = {
    .name = "soak",
    .operand = "DIR",
    .summary = "Plays many seeds with random input, and keeps a take of each error",
    .flags = " --seeds --seed --ticks --output --keep --threads --patience ",
    .run = run_soak,
};
