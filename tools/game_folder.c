#include "game_folder.h"

#include "launch.h"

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
              reel_folder_exists(def->folder) ? "holds no main.lua and no main.c"
              : reel_file_exists(def->folder) ? "is a file; a game is a folder"
                                              : "no such folder");
    return def->replay &&
           reel_fail_within(error, "%s: cannot find its game (--game says where it is)",
                            def->replay);
}
