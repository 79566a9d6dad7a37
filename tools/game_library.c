#include "game_library.h"

#include <dlfcn.h>

#include <reel/retro_game.h>

#include "crash_guard.h"

bool game_library_read(void *library, reel_game *game) {
    const reel_game *found = dlsym(library, "game");
    const reel_cartridge *cartridge = dlsym(library, "cartridge");
    if (!found && !cartridge)
        return false;
    *game = found ? *found : reel_retro_game(cartridge);
    game->protect = crash_guard;
    return true;
}
