// Shows a material on three shapes, by day or under a lamp, and lets keys change its parameters.
#include "view_material.h"

#include <reel/world.h>

#include "view_parts.h"

#define DISTANCE 5.2f
#define PARAMETER_SPEED 0.5f

enum {
    SHAPE_COUNT = 3
};

typedef struct material_viewer {
    reel_entity shapes[SHAPE_COUNT], lamp;
    reel_vec2 pointer;
    float zoom;
    int parameter;
} material_viewer;

static const char *file_of(reel_world *world) {
    return reel_world_settings(world)->game.context;
}

static void set_night(reel_world *world, const material_viewer *view, bool is_night) {
    reel_color dark = reel_rgb(0x1c2236);
    reel_entity_set_light_on(world, view->lamp, is_night);
    reel_sun(world, &(reel_sun_def){.intensity = is_night ? REEL_ZERO : 1, .shadow_distance = 15});
    reel_sky(world, is_night ? &(reel_sky_def){dark, dark, dark} : NULL);
}

static void place_camera(reel_world *world, const material_viewer *view) {
    reel_camera_set(world, &(reel_camera_def){.target = {0, 0.6f, 0},
                                              .look = true,
                                              .distance = DISTANCE * view->zoom,
                                              .fov = 0.6f,
                                              .near_clip = 0.02f});
}

static void load(reel_world *world, void *state) {
    material_viewer *view = state;
    const reel_entity_def shapes[SHAPE_COUNT] = {
        {.shape = REEL_SHAPE_SPHERE, .size = {1.4f, 1.4f, 1.4f}, .position = {0, 0.7f, 0}},
        {.shape = REEL_SHAPE_BOX,
         .position = {-1.7f, 0.5f, 0},
         .rotation = reel_quat_euler(0.8f, 0, 0)},
        {.shape = REEL_SHAPE_PLANE,
         .size = {1.2f, 1, 1.2f},
         .position = {1.7f, 0.6f, 0},
         .rotation = reel_quat_euler(-0.5f, 1.45f, 0)}};
    for (int i = 0; i < SHAPE_COUNT; i++) {
        view->shapes[i] = reel_spawn(world, &shapes[i]);
        reel_entity_set_material(world, view->shapes[i], file_of(world));
    }
    reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_PLANE,
                                         .size = {200, 1, 200},
                                         .position = {0, -0.002f, 0},
                                         .color = reel_rgb(0x7d848c)});
    reel_light_def lamp = {.type = REEL_LIGHT_TYPE_SPOT,
                           .angle = 1.4f,
                           .intensity = 25,
                           .direction = {1, -1.2f, -1.5f},
                           .shadows = true};
    view->lamp = reel_spawn(world, &(reel_entity_def){.position = {-2, 3, 3}, .light = &lamp});
    view->zoom = 1;
    reel_fog(world, &(reel_fog_def){.start = 10, .distance = 50});
    reel_bloom(world, NULL);
    reel_input_set_look(world, 0, -0.25f, 0);
    set_night(world, view, false);
    place_camera(world, view);
}

static int list_parameters(reel_world *world, const material_viewer *view, const char **names) {
    return reel_entity_parameters(world, view->shapes[0], names, REEL_MAX_MATERIAL_PARAMETERS);
}

static void tune(reel_world *world, material_viewer *view, float dt) {
    const char *names[REEL_MAX_MATERIAL_PARAMETERS];
    int count = list_parameters(world, view, names);
    if (count == 0)
        return;
    int step = reel_input_pressed(world, "key:down", 0) - reel_input_pressed(world, "key:up", 0);
    view->parameter = (view->parameter + step + count) % count;
    int push = reel_input_down(world, "key:right", 0) - reel_input_down(world, "key:left", 0);
    const char *name = names[view->parameter];
    float value = reel_entity_parameter(world, view->shapes[0], name);
    value += (float)push * PARAMETER_SPEED * reel_clamp(fabsf(value), 1, 1e6f) * dt;
    for (int i = 0; push != 0 && i < SHAPE_COUNT; i++)
        reel_entity_set_parameter(world, view->shapes[i], name, value);
}

static void tick(reel_world *world, void *state, float dt) {
    material_viewer *view = state;
    view_orbit(world, &view->pointer, &view->zoom);
    place_camera(world, view);
    tune(world, view, dt);
    if (reel_input_pressed(world, "key:space", 0))
        set_night(world, view, !reel_entity_light_on(world, view->lamp));
}

static void draw(reel_world *world, void *state) {
    const material_viewer *view = state;
    const char *names[REEL_MAX_MATERIAL_PARAMETERS];
    int count = list_parameters(world, view, names);
    reel_bytes text = {0};
    reel_bytes_print(&text, "%s", file_of(world));
    for (int i = 0; i < count; i++)
        reel_bytes_print(&text, "\n%s %.2f%s", names[i],
                         reel_entity_parameter(world, view->shapes[0], names[i]),
                         i == view->parameter ? "  \u2190 \u2192" : "");
    view_label(world, text.failed ? "" : (const char *)text.data, REEL_ANCHOR_TOP_LEFT);
    reel_bytes_free(&text);
    view_label(world,
               count > 1
                   ? "Drag to turn, wheel to zoom, Space for night, \u2191 \u2193 for parameters"
                   : "Drag to turn, wheel to zoom, Space for night",
               REEL_ANCHOR_BOTTOM_LEFT);
}

bool view_material_prepare(const char *path, const char *file, reel_app_def *def,
                           reel_error *error) {
    reel_staged_material *material = reel_staged_material_load((reel_source){0}, path, error);
    bool is_good = material != NULL;
    reel_staged_material_destroy(material);
    def->game = (reel_game){sizeof(material_viewer), load, tick, draw, .context = (void *)file};
    return is_good;
}
