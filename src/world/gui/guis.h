// The GUI system: the open GUIs, and the canvases that entities show.
#ifndef REEL_WORLD_GUIS_H
#define REEL_WORLD_GUIS_H

#include <reel/gui.h>

#include "world/draw/draw.h"

typedef struct world_gui {
    uint64_t id;
    reel_gui_state *state;
    reel_entity entity;
    // NULL on the screen.
    char *canvas;
    char *click;
    int player;
    float reach, layer;
    bool is_personal, is_manual, is_persistent, is_hidden, is_aimed_at;
    // Where the player's pointer was. One that rests does not take the focus from the keys.
    reel_vec2 pointer;
    DRAWING_LIST(char *) commands;
} world_gui;

typedef struct world_screen {
    reel_entity entity;
    char *canvas, *node, *material;
    float glow;
    bool is_transparent;
} world_screen;

typedef struct world_guis {
    // From the lowest layer to the highest.
    DRAWING_LIST(world_gui) open;
    DRAWING_LIST(world_screen) screens;
    uint64_t last_id;
    // Whose input a GUI is being given.
    int acting_player;
} world_guis;

// Where a ray meets a canvas.
typedef struct screen_hit {
    reel_vec2 point;
    float distance;
} screen_hit;

static inline world_guis *guis_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_GUI];
}

// system.c

// The open GUI. For a stale or empty handle, fails the world and returns NULL.
world_gui *guis_get(reel_world *world, reel_gui gui);
bool guis_is_shown(reel_world *world, const world_gui *gui);
bool guis_is_menu(reel_world *world, const world_gui *gui);

// host.c

reel_gui_host guis_host(reel_world *world);

// input.c

void guis_read_input(reel_world *world);

// screens.c

// `ray` has a direction of length 1.
bool screens_trace(reel_world *world, reel_entity entity, const char *canvas, reel_ray ray,
                   screen_hit *hit);
// Forgets the screens whose entity has been removed.
void screens_sweep(reel_world *world);
uint64_t screens_hash(const reel_world *world, uint64_t hash);
void screens_add_to_picture(reel_world *world, reel_picture *picture);

#endif
