// The drawing system: what a game has said about sheets, canvases and 2D cameras.
#ifndef REEL_WORLD_DRAW_H
#define REEL_WORLD_DRAW_H

#include <reel/draw.h>

#include "drawing/drawing.h"
#include "world/world_private.h"

enum {
    DRAW_MAX_CANVASES = 256
};

typedef struct draw_animation {
    char *name;
    DRAWING_LIST(int) frames;
    float rate;
    bool once;
} draw_animation;

// It goes by the image's name, so it outlasts reloads and levels.
typedef struct draw_sheet {
    char *image;
    int frame_width, frame_height, margin, spacing;
    DRAWING_LIST(draw_animation) animations;
} draw_sheet;

typedef struct draw_state {
    drawing_camera cameras[REEL_MAX_PLAYERS];
    DRAWING_LIST(draw_sheet) sheets;
    DRAWING_LIST(drawing_canvas) canvases;
    // Fonts, among the assets of the world.
    int fallbacks[DRAWING_MAX_FALLBACKS], fallback_count;
} draw_state;

// What each open push draws into. None is open between ticks.
typedef struct draw_stack {
    reel_drawing *targets[DRAWING_MAX_DEPTH];
    int depth;
} draw_stack;

// An image file or a canvas.
typedef struct draw_image {
    const char *name;
    int width, height;
    // WORLD_NONE for a canvas.
    int asset;
    // Whether its file could not be read. Then every frame is the whole placeholder.
    bool is_stand_in;
} draw_image;

static inline draw_state *draw_state_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_DRAWING];
}

static inline draw_stack *draw_stack_of(const reel_world *world) {
    return world->scratch[WORLD_SYSTEM_DRAWING];
}

// system.c

// The canvas that is being drawn into, or this tick's picture.
reel_drawing *draw_target(const reel_world *world);
// Hands a drawing's failure, if it has one, to the world.
bool draw_check(reel_world *world, reel_drawing *drawing);
// Lists an asset among a drawing's resources. DRAWING_NONE if `asset` is WORLD_NONE.
int draw_use_asset(reel_world *world, reel_drawing *drawing, int asset);

// sprites.c

// Lists an image file or a canvas among a drawing's resources; DRAWING_NONE if that fails.
int draw_use_image(reel_world *world, reel_drawing *drawing, const char *name);

// canvas.c

// NULL if there is none.
drawing_canvas *draw_find_canvas(const reel_world *world, const char *name);
// The content of a canvas that is not being drawn into. Otherwise it fails the world.
reel_drawing *draw_idle_canvas(reel_world *world, const char *name);
// Lists a canvas among a drawing's resources, unless that would make a canvas show itself.
int draw_use_canvas(reel_world *world, reel_drawing *drawing, const char *name);

// camera.c

drawing_camera draw_camera_of(const reel_world *world, int player);
bool draw_check_player(reel_world *world, int player);

#endif
