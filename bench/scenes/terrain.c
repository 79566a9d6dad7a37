// A flight down a valley at low quality, against the same heights as one mesh with vertex colours.
#include <stdio.h>
#include <stdlib.h>

#include <reel/reel.h>
#include <reel/render.h>
#include <reel/terrain.h>

#include "bench.h"

enum {
    WIDTH = 640,
    HEIGHT = 360,
    // Heights each way, 2 m apart.
    SIDE = 513,
    FRAMES = 40,
    ROUNDS = 3
};

// Metres a frame: 30 m/s at 30 frames a second.
#define STRIDE 1.0f

static const reel_terrain_def valley = {.size = {2 * (SIDE - 1), 2 * (SIDE - 1)},
                                        .height = 150,
                                        .seed = 4,
                                        .hill_size = 256,
                                        .valley = {34, -5, 130}};

typedef struct flight {
    reel_world *world;
    reel_renderer *renderer;
    int frames;
    double first_frame, worst_frame;
    reel_error error;
    bool failed;
} flight;

static void spawn_mesh(reel_world *world) {
    static reel_vec3 positions[SIDE * SIDE];
    static reel_color colors[SIDE * SIDE];
    static uint32_t indices[6 * (SIDE - 1) * (SIDE - 1)];
    reel_terrain land = {reel_landscape_create(&valley, (reel_source){0}, NULL)};
    uint32_t *next = indices;
    for (uint32_t i = 0; land.landscape && i < SIDE * SIDE; i++) {
        uint32_t column = i % SIDE, row = i / SIDE;
        float x = 2.0f * (float)column - (SIDE - 1), z = 2.0f * (float)row - (SIDE - 1);
        positions[i] = reel_v3(x, reel_terrain_height(&land, x, z), z);
        colors[i] = reel_rgb(reel_terrain_ground(&land, x, z).slope > 0.68f ? 0x77706a : 0x5c8a3a);
        const uint32_t corners[] = {i, i + SIDE, i + 1, i + SIDE + 1, i + 1, i + SIDE};
        for (int corner = 0; corner < 6 && column < SIDE - 1 && row < SIDE - 1; corner++)
            *next++ = corners[corner];
    }
    reel_landscape_destroy((reel_landscape *)land.landscape);
    reel_define_mesh(world, "ground",
                     &(reel_mesh_def){positions, SIDE * SIDE, indices, (int)(next - indices),
                                      .colors = colors, SIDE * SIDE, true});
    reel_spawn(world, &(reel_entity_def){"ground"});
}

static double fly_one_frame(flight *side) {
    double start = bench_cpu_seconds();
    float z = 300 - STRIDE * (float)side->frames++;
    reel_camera_set(side->world, &(reel_camera_def){{0, 16, z}, {0, 12, z - 90}, .fov = 0.95f});
    side->failed |= !reel_world_step(side->world, NULL, &side->error);
    reel_frame frame = {reel_world_assets(side->world),
                        NULL,
                        reel_world_picture(side->world),
                        1,
                        WIDTH,
                        HEIGHT,
                        .quality = REEL_QUALITY_LOW,
                        .is_live = true};
    side->failed |= !reel_render(side->renderer, &frame, &side->error);
    reel_image_destroy(reel_renderer_read(side->renderer, NULL));
    return bench_cpu_seconds() - start;
}

static void fly(void *context) {
    flight *side = context;
    for (int i = 0; i < FRAMES && !side->failed; i++) {
        double seconds = fly_one_frame(side);
        side->worst_frame = seconds > side->worst_frame ? seconds : side->worst_frame;
    }
}

static bool start(flight *side, bool is_mesh) {
    side->renderer = reel_renderer_create(&side->error);
    side->world = side->renderer ? reel_world_create(&(reel_world_def){0}, &side->error) : NULL;
    if (!side->world || !reel_world_step(side->world, NULL, &side->error))
        return false;
    reel_fog(side->world, &(reel_fog_def){600, 100});
    if (is_mesh)
        spawn_mesh(side->world);
    else
        reel_spawn(side->world, &(reel_entity_def){.terrain = &valley});
    side->first_frame = fly_one_frame(side);
    return !side->failed;
}

bool bench_terrain(void) {
    flight sides[2] = {0};
    reel_offscreen *offscreen = reel_offscreen_create(REEL_GL_API_ANY, &sides[0].error);
    bool is_good = offscreen && start(&sides[0], false) && start(&sides[1], true);
    if (is_good) {
        bench_times times = bench_compare((bench_side){NULL, fly, &sides[0]},
                                          (bench_side){NULL, fly, &sides[1]}, ROUNDS);
        reel_render_stats stats = reel_renderer_stats(sides[0].renderer);
        is_good = !sides[0].failed && !sides[1].failed;
        bench_report(&(bench_row){"terrain",
                                  "one mesh",
                                  "ms/frame",
                                  times.reel * 1e3 / FRAMES,
                                  times.peer * 1e3 / FRAMES,
                                  {{"worst_frame_ms", sides[0].worst_frame * 1e3},
                                   {"first_frame_ms", sides[0].first_frame * 1e3},
                                   {"triangles", (double)stats.scene.triangles},
                                   {"draw_calls", stats.scene.draw_calls}}});
    }
    for (int i = 0; i < 2; i++) {
        if (!is_good && sides[i].error.message[0])
            fprintf(stderr, "terrain: %s\n", sides[i].error.message);
        reel_world_destroy(sides[i].world);
        reel_renderer_destroy(sides[i].renderer);
    }
    reel_offscreen_destroy(offscreen);
    return is_good;
}
