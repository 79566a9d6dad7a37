// Makes the file of a Game Boy Advance cartridge from a game's folder.
#ifndef REEL_TOOL_CARTRIDGE_FILE_H
#define REEL_TOOL_CARTRIDGE_FILE_H

#include <reel/retro_art.h>

enum {
    CARTRIDGE_FAST_RAM = 32 << 10,
    CARTRIDGE_RAM = 256 << 10,
    CARTRIDGE_ROM = 32 << 20,
};

typedef struct cartridge_file {
    reel_bytes bytes;
    // What the game takes of each memory.
    size_t code_bytes, fast_bytes, ram_bytes, state_bytes;
} cartridge_file;

// compile.c

// Appends the compiled code of the game and of the machine. The compiler's messages go to stderr.
bool cartridge_compile(const char *folder, bool is_demo, reel_bytes *code, reel_error *error);

// header.c

// Takes a file that holds the code, and adds the art and the header. `logo` may be NULL.
bool cartridge_finish(cartridge_file *file, const reel_retro_art *art, const char *logo,
                      reel_error *error);

#endif
