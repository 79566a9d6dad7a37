// `reel run`, `reel serve` and `reel replay`.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include <reel/take.h>

#include "game_folder.h"
#include "online.h"
#include "play.h"

static int play_folder(const tool_options *options, reel_app_def def) {
    reel_error error;
    c_game *compiled;
    if (!game_folder_open(&def, &compiled, &error))
        return tool_fail(&error);
    if (def.online.dedicated)
        def.view = (reel_game){0};
    int status = tool_play(options, def);
    c_game_unload(compiled);
    return status;
}

static int start_game(const tool_options *options, bool is_server) {
    const char *slash = strrchr(options->path, '/'), *name = slash ? slash + 1 : options->path;
    char folder[REEL_PATH_SIZE];
    bool names_entry = (strcasecmp(name, "main.lua") == 0 || strcasecmp(name, "main.c") == 0) &&
                       reel_path_beside(options->path, ".", folder, NULL);
    reel_app_def def = {.folder = names_entry ? folder : options->path};
    reel_error error;
    return online_read(options, is_server, &def.online, &error) ? play_folder(options, def)
                                                                : tool_fail(&error);
}

static int run_game(const tool_options *options) {
    return start_game(options, false);
}

static int serve_game(const tool_options *options) {
    tool_options served = *options;
    served.headless = true;
    return start_game(&served, true);
}

static int run_take(const tool_options *options) {
    reel_error error;
    reel_take *take = reel_take_load(options->path, &error);
    if (!take)
        return tool_fail(&error);
    reel_world_def world = reel_take_describe(take).world;
    int status = TOOL_USAGE;
    if (options->seed >= 0 && (uint64_t)options->seed != world.seed)
        fprintf(stderr, "reel replay: the take's seed is %" PRIu64 "\n", world.seed);
    else if (options->demo && !world.demo)
        fputs("reel replay: the take was not recorded with --demo\n", stderr);
    else
        status = play_folder(options,
                             (reel_app_def){.folder = options->game ? options->game : world.folder,
                                            .replay = options->path});
    reel_take_destroy(take);
    return status;
}

const tool_command command_run = {
    .name = "run",
    .operand = "DIR",
    .summary = "Plays the game in a folder",
    .flags = TOOL_PLAY_FLAGS
    "--seed --demo --input --record --trace --shipped --hash --patience --unsafe ",
    .run = run_game,
    .own_flags = online_run_flags,
    .own_defaults = &online_defaults,
    .own_size = sizeof online_defaults,
};

const tool_command command_serve = {
    .name = "serve",
    .operand = "DIR",
    .summary = "Runs a game's dedicated server",
    .flags = " --ticks --threads --simd --seed --record --trace --hash --patience ",
    .run = serve_game,
    .own_flags = online_serve_flags,
    .own_defaults = &online_defaults,
    .own_size = sizeof online_defaults,
};

const tool_command command_replay = {
    .name = "replay",
    .operand = "F.take",
    .summary = "Plays a recorded run again",
    .flags = TOOL_PLAY_FLAGS
    "--verify --seek --game --seed --demo --record --trace --hash --patience --unsafe ",
    .run = run_take,
};
