#include "game_folder.h"

#include <stdio.h>
#include <string.h>

#include "launch.h"
#include "runtime/manifest.h"

bool game_folder_open(reel_app_def *def, c_game **compiled, reel_error *error) {
    *compiled = NULL;
    if (launch_find_scripts(def))
        return true;
    if (launch_folder_holds(def->folder, "main.c")) {
        *compiled = c_game_load(def->folder, &def->game, error);
        def->builder = c_game_builder(*compiled);
        return *compiled != NULL;
    }
    reel_fail(error, "%s: %s", def->folder,
              launch_folder_holds(def->folder, PACK_MANIFEST)
                  ? "is a pack; start its " PACK_LAUNCHER
              : reel_folder_exists(def->folder) ? "holds no main.lua and no main.c"
              : reel_file_exists(def->folder)   ? "is a file; a game is a folder"
                                                : "no such folder");
    return def->replay &&
           reel_fail_within(error, "%s: cannot find its game (--game says where it is)",
                            def->replay);
}

bool game_folder_around(const char *path, game_file *file, reel_error *error) {
    char whole[REEL_PATH_SIZE], *folder = file->folder;
    if (!reel_path_absolute(path, whole, error))
        return false;
    int length = (int)(strrchr(whole, '/') - whole);
    memcpy(folder, whole, sizeof whole);
    for (char *slash; (slash = strrchr(folder, '/')) && slash != folder;) {
        *slash = '\0';
        if (launch_folder_holds(folder, "main.lua") || launch_folder_holds(folder, "main.c") ||
            launch_folder_holds(folder, "game.reel")) {
            length = (int)(slash - folder);
            break;
        }
    }
    snprintf(folder, REEL_PATH_SIZE, "%.*s", length ? length : 1, whole);
    snprintf(file->name, REEL_PATH_SIZE, "%s", whole + length + 1);
    return true;
}
