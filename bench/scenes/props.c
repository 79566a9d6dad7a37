// 10,000 moving entities of five small meshes, unlit, all in view at 640 x 360. Both sides draw the
// same two pictures of a world, half way between them, and wait for the frame to be finished.
#include <stdio.h>
#include <stdlib.h>

#include <reel/camera.h>
#include <reel/entity.h>
#include <reel/scene.h>
#include <reel/world.h>

#include "bench.h"
#include "render/one_by_one.h"
#include "render/preset.h"

enum {
    PROPS = 10000,
    KINDS = 5,
    MOST_SIDES = 7,
    WIDTH = 640,
    HEIGHT = 360,
    ROUNDS = 30
};

static const char *const kind_names[KINDS] = {"gem3", "gem4", "gem5", "gem6", "gem7"};

typedef struct contest {
    reel_world *world;
    reel_renderer *renderer;
    one_by_one peer;
    reel_frame frame;
    reel_error error;
    bool failed;
} contest;

// Two pyramids, base to base: 6 to 14 triangles.
static void define_gem(reel_world *world, const char *name, int sides) {
    reel_vec3 positions[MOST_SIDES + 2] = {{0, 0.5f, 0}, {0, -0.5f, 0}};
    uint32_t indices[MOST_SIDES * 6];
    for (int i = 0; i < sides; i++) {
        double angle = 2 * REEL_PI * i / sides;
        positions[2 + i] = reel_v3((float)reel_sin(angle) / 2, 0, (float)reel_cos(angle) / 2);
        uint32_t here = 2 + i, next = 2 + (i + 1) % sides;
        const uint32_t pair[6] = {0, here, next, 1, next, here};
        for (int corner = 0; corner < 6; corner++)
            indices[i * 6 + corner] = pair[corner];
    }
    reel_define_mesh(world, name, &(reel_mesh_def){positions, sides + 2, indices, sides * 6});
}

static float any(reel_world *world, float low, float high) {
    return (float)reel_random(world, low, high);
}

static void load(reel_world *world, void *state) {
    reel_entity *props = state;
    reel_color backdrop = reel_rgb(0x202830);
    reel_sky(world, &(reel_sky_def){backdrop, backdrop, backdrop});
    reel_camera_set(world, &(reel_camera_def){.position = {0, 0, 100}});
    for (int kind = 0; kind < KINDS; kind++)
        define_gem(world, kind_names[kind], 3 + kind);
    for (int i = 0; i < PROPS; i++) {
        reel_entity_def def = {.model = kind_names[reel_random_int(world, 0, KINDS - 1)],
                               .color = reel_rgb((uint32_t)reel_random_int(world, 0, 0xffffff)),
                               .unlit = true};
        def.position.x = any(world, -65, 65);
        def.position.y = any(world, -36, 36);
        def.position.z = any(world, -10, 10);
        def.rotation = reel_quat_euler(any(world, 0, 7), (float)i, 0);
        props[i] = reel_spawn(world, &def);
    }
}

static void tick(reel_world *world, void *state, float dt) {
    const reel_entity *props = state;
    for (int i = 0; i < PROPS; i++) {
        float sway = (float)reel_sin(reel_time(world) + i);
        reel_entity_move(world, props[i], reel_v3(sway * dt, dt / 2, 0));
        reel_entity_turn(world, props[i], 2 * dt, reel_v3(0, 1, 0));
    }
}

static void advance(void *context) {
    contest *scene = context;
    scene->failed |= !reel_world_step(scene->world, NULL, &scene->error);
    scene->frame.current = reel_world_picture(scene->world);
    scene->frame.previous = reel_world_previous_picture(scene->world);
}

static void run_reel(void *context) {
    contest *scene = context;
    scene->failed |= !reel_render(scene->renderer, &scene->frame, &scene->error);
    glFinish();
}

static void run_peer(void *context) {
    contest *scene = context;
    one_by_one_draw(&scene->peer, &scene->frame);
    glFinish();
}

// The share of pixels that differ by more than rounding and the sky's dither.
static double compare_frames(contest *scene) {
    reel_image *ours = reel_renderer_read(scene->renderer, &scene->error);
    reel_image *theirs = reel_image_create(WIDTH, HEIGHT, &scene->error);
    int different = 0;
    scene->failed |= !ours || !theirs;
    if (!scene->failed)
        one_by_one_read(&scene->peer, theirs->pixels);
    for (int i = 0; !scene->failed && i < WIDTH * HEIGHT; i++) {
        const uint8_t *our = ours->pixels + i * 4;
        const uint8_t *their = theirs->pixels + ((HEIGHT - 1 - i / WIDTH) * WIDTH + i % WIDTH) * 4;
        different += abs(our[0] - their[0]) + abs(our[1] - their[1]) + abs(our[2] - their[2]) > 6;
    }
    reel_image_destroy(ours);
    reel_image_destroy(theirs);
    return (double)different / (WIDTH * HEIGHT);
}

static void measure(contest *scene, const char *name, reel_quality quality, bool tuned) {
    int samples = preset_for(quality).samples;
    scene->frame.quality = quality;
    scene->failed |= !one_by_one_init(&scene->peer, &scene->frame, samples, tuned, &scene->error);
    if (!scene->failed) {
        bench_times times = bench_compare((bench_side){advance, run_reel, scene},
                                          (bench_side){NULL, run_peer, scene}, ROUNDS);
        run_reel(scene);
        run_peer(scene);
        reel_render_stats stats = reel_renderer_stats(scene->renderer);
        bench_row row = {name,
                         "one draw call an entity",
                         "ms/frame",
                         times.reel * 1e3,
                         times.peer * 1e3,
                         {{"draw_calls", stats.scene.draw_calls},
                          {"visible", stats.visible_items},
                          {"triangles", (double)stats.scene.triangles},
                          {"samples", samples},
                          {"different_pixels", compare_frames(scene)}}};
        if (!scene->failed)
            bench_report(&row);
    }
    one_by_one_free(&scene->peer);
}

static bool start(contest *scene) {
    reel_world_def def = {.game = {sizeof(reel_entity) * PROPS, load, tick}, .seed = 1};
    scene->renderer = reel_renderer_create(&scene->error);
    scene->world = scene->renderer ? reel_world_create(&def, &scene->error) : NULL;
    if (!scene->world)
        return false;
    scene->frame = (reel_frame){
        .assets = reel_world_assets(scene->world), .blend = 0.5f, .width = WIDTH, .height = HEIGHT};
    for (int i = 0; i < 2 && !scene->failed; i++)
        advance(scene);
    return !scene->failed;
}

bool bench_props(void) {
    contest scene = {0};
    gl_device device;
    reel_offscreen *offscreen = reel_offscreen_create(REEL_GL_API_ANY, &scene.error);
    scene.failed = !offscreen || !gl_device_init(&device, &scene.error) || !start(&scene);
    if (!scene.failed) {
        // The headline has the quality that a window on this device starts with.
        reel_quality usual = device.software ? REEL_QUALITY_LOW : REEL_QUALITY_HIGH;
        measure(&scene, "props", usual, false);
        measure(&scene, "props/tuned_peer", usual, true);
        measure(&scene, "props/high", REEL_QUALITY_HIGH, false);
    }
    if (scene.failed)
        fprintf(stderr, "props: %s\n", scene.error.message);
    reel_world_destroy(scene.world);
    reel_renderer_destroy(scene.renderer);
    reel_offscreen_destroy(offscreen);
    return !scene.failed;
}
