// A floor with 64 blocks, seen from above at 640 x 360. The headline gives each block a light of
// its own, so that their pools touch, against the same scene with one of those lights. Other rows
// measure the cache of shadows.
#include <stdio.h>

#include <epoxy/gl.h>

#include <reel/reel.h>
#include <reel/render.h>

#include "bench.h"

enum {
    SIDE = 8,
    SHADOWED_LIGHTS = 4,
    WIDTH = 640,
    HEIGHT = 360,
    ROUNDS = 20
};

#define SPACING 2.0f

typedef struct setting {
    int lights;
    float range;
    bool shadows, moving;
} setting;

typedef struct side {
    setting scene;
    reel_world *world;
    reel_renderer *renderer;
    reel_frame frame;
    reel_error *error;
    bool failed;
} side;

static const setting *setting_of(reel_world *world) {
    return reel_world_settings(world)->game.context;
}

static reel_vec3 spot(int index, float height) {
    int column = index % SIDE, row = index / SIDE;
    return reel_v3((column - (SIDE - 1) / 2.0f) * SPACING, height,
                   (row - (SIDE - 1) / 2.0f) * SPACING);
}

static void load(reel_world *world, void *state) {
    const setting *scene = setting_of(world);
    reel_entity *lights = state;
    reel_sun(world, &(reel_sun_def){.intensity = REEL_ZERO});
    reel_camera_set(world, &(reel_camera_def){.position = {0, 11, 12}, .target = {0, 0, 1.5f}});
    reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_PLANE, .size = {200, 1, 200}});
    for (int i = 0; i < SIDE * SIDE; i++)
        reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX,
                                             .size = {0.3f, 0.2f, 0.3f},
                                             .position = spot(i, 0.1f)});
    for (int i = 0; i < scene->lights; i++) {
        reel_light_def light = {
            .intensity = 0.3f, .range = scene->range, .shadows = scene->shadows};
        int place = (SIDE * SIDE / 2 + SIDE / 2 + i * 11) % (SIDE * SIDE);
        lights[i] =
            reel_spawn(world, &(reel_entity_def){.position = spot(place, 0.4f), .light = &light});
    }
}

static void tick(reel_world *world, void *state, float dt) {
    const reel_entity *lights = state;
    for (int i = 0; setting_of(world)->moving && i < setting_of(world)->lights; i++)
        reel_entity_move(world, lights[i], reel_v3(0, dt / 10, 0));
}

static void advance(void *context) {
    side *own = context;
    own->failed |= !reel_world_step(own->world, NULL, own->error);
    own->frame.current = reel_world_picture(own->world);
}

static void draw(void *context) {
    side *own = context;
    own->failed |= !reel_render(own->renderer, &own->frame, own->error);
    glFinish();
}

static bool start(side *own, reel_quality quality) {
    reel_world_def def = {
        .game = {sizeof(reel_entity) * SIDE * SIDE, load, tick, .context = &own->scene}};
    own->renderer = reel_renderer_create(own->error);
    own->world = own->renderer ? reel_world_create(&def, own->error) : NULL;
    if (own->world)
        own->frame = (reel_frame){.assets = reel_world_assets(own->world),
                                  .blend = 1,
                                  .width = WIDTH,
                                  .height = HEIGHT,
                                  .quality = quality};
    return own->world != NULL;
}

static bool compare(bench_row row, setting ours, setting theirs, reel_quality quality,
                    reel_error *error) {
    side sides[2] = {{ours, .error = error}, {theirs, .error = error}};
    bool is_good = start(&sides[0], quality) && start(&sides[1], quality);
    if (is_good) {
        bench_times times = bench_compare((bench_side){advance, draw, &sides[0]},
                                          (bench_side){advance, draw, &sides[1]}, ROUNDS);
        reel_render_stats stats = reel_renderer_stats(sides[0].renderer);
        row.unit = "ms/frame";
        row.reel = times.reel * 1e3;
        row.peer = times.peer * 1e3;
        row.figures[0] = (bench_figure){"visible_lights", stats.visible_lights};
        row.figures[1] = (bench_figure){"shadow_maps_drawn", stats.light_shadow_passes};
        is_good = !sides[0].failed && !sides[1].failed;
    }
    if (is_good)
        bench_report(&row);
    for (int i = 0; i < 2; i++) {
        reel_world_destroy(sides[i].world);
        reel_renderer_destroy(sides[i].renderer);
    }
    return is_good;
}

bool bench_lights(void) {
    const setting many = {SIDE * SIDE, SPACING / 2, .moving = true},
                  one = {1, SPACING / 2, .moving = true};
    const setting none = {0}, still = {SHADOWED_LIGHTS, 6, true},
                  moving = {SHADOWED_LIGHTS, 6, true, true};
    reel_error error;
    reel_offscreen *offscreen = reel_offscreen_create(REEL_GL_API_ANY, &error);
    bool is_good =
        offscreen &&
        compare((bench_row){"lights", "one light"}, many, one, REEL_QUALITY_LOW, &error) &&
        compare((bench_row){"lights/high", "one light"}, many, one, REEL_QUALITY_HIGH, &error) &&
        compare((bench_row){"lights/none", "no lights"}, many, none, REEL_QUALITY_LOW, &error) &&
        compare((bench_row){"lights/cached_shadows", "the same lights, moving"}, still, moving,
                REEL_QUALITY_HIGH, &error);
    if (!is_good)
        fprintf(stderr, "lights: %s\n", error.message);
    reel_offscreen_destroy(offscreen);
    return is_good;
}
