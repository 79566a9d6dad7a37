// Plays the pack that it lies in. The pack's launcher starts it by its full path.
#include <dlfcn.h>
#include <stdio.h>

#include <reel/window.h>

#include "../game_library.h"
#include "../launch.h"
#include "../online.h"
#include "../options.h"
#include "manifest.h"

// The folder above the one that holds this program.
static char pack[REEL_PATH_SIZE];

// The library stays loaded until the program ends.
static bool open_compiled_game(reel_game *game, reel_error *error) {
    char path[REEL_PATH_SIZE + sizeof PACK_GAME_LIBRARY];
    snprintf(path, sizeof path, "%s/" PACK_GAME_LIBRARY, pack);
    if (!reel_file_exists(path))
        return reel_fail(error, "%s: the game's code is missing; the pack is damaged", pack);
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return reel_fail(error, "%s", dlerror());
    return game_library_read(library, game) || reel_fail(error, "%s: holds no game", path);
}

static int play(const tool_options *options) {
    reel_error error;
    pack_manifest manifest;
    if (!manifest_read(pack, &manifest, &error))
        return tool_fail(&error);
    char folder[2 * REEL_PATH_SIZE];
    snprintf(folder, sizeof folder, "%s/" PACK_DATA "/%s", pack, manifest.game);
    reel_app_def def = {.folder = folder,
                        .fingerprint = manifest.fingerprint,
                        .shipped = true,
                        .unsafe = manifest.unsafe};
    launch_apply_options(options, &def);
    bool is_ready = (launch_find_scripts(&def) || open_compiled_game(&def.game, &error)) &&
                    online_read(options, false, &def.online, &error) &&
                    (def.headless || reel_display_available(&error) ||
                     reel_fail_within(&error, "cannot open a window"));
    return is_ready ? launch_app(options, def, false) : tool_fail(&error);
}

int main(int count, char **arguments) {
    const tool_command command = {
        .name = "",
        .operand = "",
        .summary = "Plays the game",
        .flags = TOOL_PLAY_FLAGS "--seed --demo --input --record --hash ",
        .run = play,
        .own_flags = online_run_flags,
        .own_defaults = &online_defaults,
        .own_size = sizeof online_defaults,
    };
    reel_error error;
    if (!reel_path_beside(arguments[0], "..", pack, &error))
        return tool_fail(&error);
    return options_run(PACK_LAUNCHER, &command, count - 1, arguments + 1);
}
