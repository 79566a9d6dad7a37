// Shows a terrain, or a megatexture lying flat, and lets keys travel over it.
#include "view_terrain.h"

#include <reel/megatexture.h>
#include <reel/terrain.h>
#include <reel/world.h>

#include "view_parts.h"

// Of a megatexture, and of what is first seen of an endless terrain.
#define USUAL_WIDTH 512.0f

typedef struct terrain_viewer {
    reel_entity land;
    reel_vec3 target;
    reel_vec2 pointer;
    float zoom;
} terrain_viewer;

static const char *file_of(reel_world *world) {
    return reel_world_settings(world)->game.context;
}

static reel_vec2 flat_size(reel_world *world) {
    char path[REEL_PATH_SIZE];
    reel_megatexture *texture =
        reel_folder_find(reel_world_settings(world)->folder, file_of(world), path, NULL)
            ? reel_megatexture_open(path, path, NULL)
            : NULL;
    reel_megatexture_info info =
        texture ? reel_megatexture_describe(texture) : (reel_megatexture_info){1, 1};
    reel_megatexture_close(texture);
    float scale = USUAL_WIDTH / (float)(info.width > info.height ? info.width : info.height);
    return (reel_vec2){reel_max((float)info.width * scale, 2),
                       reel_max((float)info.height * scale, 2)};
}

static void tick(reel_world *world, void *state, float dt) {
    terrain_viewer *view = state;
    const reel_terrain_grid *grid =
        reel_landscape_grid(reel_entity_terrain(world, view->land)->landscape);
    view_orbit(world, &view->pointer, &view->zoom);
    float width = grid->is_endless ? USUAL_WIDTH : -2 * reel_min(grid->corner.x, grid->corner.y);
    float distance = width * view->zoom;
    reel_vec3 way = reel_camera_steer(world, reel_input_move(world, 0), 0);
    view->target = reel_vec3_add_scaled(view->target, way, distance * dt);
    view->target.y = reel_entity_height_at(world, view->land, view->target.x, view->target.z);
    reel_camera_set(world, &(reel_camera_def){.target = view->target,
                                              .look = true,
                                              .distance = distance,
                                              .near_clip = distance / 50,
                                              .far_clip = 20 * width});
}

static void load(reel_world *world, void *state) {
    terrain_viewer *view = state;
    bool is_flat = reel_path_has_extension(file_of(world), ".mega");
    reel_terrain_def def = {file_of(world)};
    if (is_flat)
        def = (reel_terrain_def){.size = flat_size(world),
                                 .height = REEL_ZERO,
                                 .megatexture = file_of(world),
                                 .detail = REEL_ZERO};
    view->land = reel_spawn(world, &(reel_entity_def){.terrain = &def, .unlit = is_flat});
    view->zoom = 1;
    reel_input_set_look(world, 0, -0.7f, 0);
    if (view->land.id)
        tick(world, state, 0);
}

static void draw(reel_world *world, void *state) {
    (void)state;
    view_label(world, file_of(world), REEL_ANCHOR_TOP_LEFT);
    view_label(world, "Drag to turn, wheel to zoom, W A S D to travel", REEL_ANCHOR_BOTTOM_LEFT);
}

void view_terrain_prepare(const char *file, reel_app_def *def) {
    def->game = (reel_game){sizeof(terrain_viewer), load, tick, draw, .context = (void *)file};
}
