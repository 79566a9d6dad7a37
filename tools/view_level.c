#include "view_level.h"

#include <stdlib.h>

#include <reel/world.h>

#include "view_parts.h"

#define FIELD_OF_VIEW 0.7f

typedef struct level_viewer {
    reel_vec3 target;
    reel_vec2 pointer;
    float radius, zoom;
} level_viewer;

static const char *file_of(reel_world *world) {
    return reel_world_settings(world)->game.context;
}

static bool is_track(reel_world *world) {
    return reel_path_has_extension(file_of(world), ".track");
}

// Planes are left out: they are mostly ground that reaches far beyond the rest.
static reel_bounds measure(reel_world *world) {
    reel_bounds whole = REEL_BOUNDS_EMPTY, flat = REEL_BOUNDS_EMPTY;
    int count = reel_count(world, NULL);
    reel_entity *all = calloc((size_t)count + 1, sizeof *all);
    count = all ? reel_find_all(world, NULL, all, count) : 0;
    for (int i = 0; i < count; i++) {
        reel_bounds part;
        if (!reel_entity_mesh_bounds(world, all[i], NULL, &part))
            continue;
        reel_bounds *sum = part.max.y > part.min.y ? &whole : &flat;
        *sum = reel_bounds_union(*sum, part);
    }
    free(all);
    whole = whole.min.x <= whole.max.x ? whole : flat;
    return whole.min.x <= whole.max.x ? whole : (reel_bounds){{-20, 0, -20}, {20, 0, 20}};
}

static void load(reel_world *world, void *state) {
    level_viewer *view = state;
    if (is_track(world))
        reel_track_load(world, file_of(world));
    else
        reel_load_scene(world, file_of(world), NULL);
    if (reel_world_failure(world))
        return;
    reel_bounds bounds = measure(world);
    *view = (level_viewer){
        reel_vec3_lerp(bounds.min, bounds.max, 0.5f),
        .radius = reel_clamp(reel_vec3_distance(bounds.min, bounds.max) / 2, 0.01f, 2e4f),
        .zoom = 1};
    if (is_track(world))
        reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_PLANE,
                                             .size = {40 * view->radius, 1, 40 * view->radius},
                                             .position = {.y = bounds.min.y - 0.1f},
                                             .color = reel_rgb(0x7d9c62)});
    reel_input_set_look(world, 0.4f, -0.7f, 0);
    reel_set_paused(world, true);
}

// A track follows its file by itself. A scene's old entities go only if the new ones have come.
static void reload(reel_world *world, void *state, const char *path) {
    (void)state;
    int count = reel_count(world, NULL);
    reel_entity *old = calloc((size_t)count + 1, sizeof *old);
    if (old && !is_track(world) && reel_path_has_extension(path, ".scene")) {
        reel_find_all(world, NULL, old, count);
        reel_load_scene(world, file_of(world), NULL);
        for (int i = 0; i < count && !reel_world_failure(world); i++)
            if (reel_entity_exists(world, old[i]))
                reel_entity_remove(world, old[i]);
    }
    free(old);
}

// The world is paused, so that bodies stay where the file has them.
static void draw(reel_world *world, void *state) {
    level_viewer *view = state;
    view_orbit(world, &view->pointer, &view->zoom);
    float distance = reel_min((is_track(world) ? 1.9f : 2.8f) * view->radius * view->zoom, 1e5f);
    reel_vec3 way = reel_camera_steer(world, reel_input_move(world, 0), 0);
    view->target = reel_vec3_add_scaled(view->target, way,
                                        distance / (float)reel_world_settings(world)->tick_rate);
    reel_camera_set(world, &(reel_camera_def){.target = view->target,
                                              .look = true,
                                              .distance = distance,
                                              .fov = FIELD_OF_VIEW,
                                              .near_clip = reel_max(distance / 20, 1e-4f),
                                              .far_clip = distance + 40 * view->radius});
    view_label(world, file_of(world), REEL_ANCHOR_TOP_LEFT);
    view_label(world, "Drag to turn, wheel to zoom, W A S D to travel", REEL_ANCHOR_BOTTOM_LEFT);
}

reel_game view_level_game(const char *name) {
    return (reel_game){sizeof(level_viewer), load, .draw = draw, .reload = reload, .context = name};
}
