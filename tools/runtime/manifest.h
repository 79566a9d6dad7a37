// The layout of a pack, and the file that says what it holds.
#ifndef REEL_RUNTIME_MANIFEST_H
#define REEL_RUNTIME_MANIFEST_H

#include <reel/file.h>

#define PACK_MANIFEST "pack.reel"
#define PACK_LAUNCHER "play"
#define PACK_RUNTIME "lib/runtime"
#define PACK_GAME_LIBRARY "lib/game.so"
#define PACK_DATA "data"

enum {
    PACK_FORMAT = 1
};

typedef struct pack_manifest {
    // The game's folder in PACK_DATA. It keeps its name, which its title and saves may come from.
    char game[256];
    // Of the folder that was packed, so that packed and unpacked games play together.
    uint64_t fingerprint;
    bool unsafe;
} pack_manifest;

bool manifest_write(const pack_manifest *manifest, const char *pack, reel_error *error);
bool manifest_read(const char *pack, pack_manifest *manifest, reel_error *error);

#endif
