// A megatexture on the GPU. Its coarse levels are one ordinary texture. Of each finer level there
// is a window of pages around one place, which wraps around as that place moves. A small map says
// which is the finest level that has arrived at each corner of a page, and the shader stays above
// it.
#ifndef REEL_RENDER_CLIPMAP_H
#define REEL_RENDER_CLIPMAP_H

#include <reel/megatexture.h>

#include "render/terrain/look.h"

typedef struct clipmap clipmap;

clipmap *clipmap_create(gl_device *device, const reel_megatexture *texture, reel_error *error);
void clipmap_destroy(clipmap *map, gl_device *device);

reel_megatexture_info clipmap_describe(const clipmap *map);

// Where the windows are wanted, in pixels of level 0.
typedef struct clipmap_focus {
    reel_vec2 place;
    // The windows reach further this way, by its length from 0 to 1.
    reel_vec2 ahead;
    // Finer levels than this cannot be seen.
    int finest_level;
} clipmap_focus;

// Moves the windows, asks for the pages that they lack, and takes in those that have come. Unless
// it `waits`, it never blocks.
void clipmap_follow(clipmap *map, clipmap_focus focus, bool waits);

// What was wrong with the first page that could not be read, or NULL.
const char *clipmap_problem(const clipmap *map);

// Sets the textures, and uniforms 5 and 6.
void clipmap_dress(const clipmap *map, terrain_look *look);

#endif
