// 10,000 turning, tinted sprites from one sheet, all in view at 640 x 360. Reel's time is a whole
// tick of a C game and its frame; the peer sets uniforms and draws once for each sprite. Both wait
// for the frame to be finished.
#include <stdio.h>
#include <stdlib.h>

#include <reel/draw.h>
#include <reel/random.h>
#include <reel/render.h>

#include "bench.h"
#include "render/gl.h"
#include "world/world_private.h"

enum {
    SPRITES = 10000,
    FRAME = 8,
    FRAMES = 8,
    WIDTH = 640,
    HEIGHT = 360,
    ROUNDS = 30
};

static const char peer_shader[] =
    "uniform vec4 place, tint;\n"
    "#ifdef VERTEX\n"
    "out vec2 uv;\n"
    "void main() {\n"
    "    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
    "    mat2 turn = mat2(cos(place.z), sin(place.z), -sin(place.z), cos(place.z));\n"
    "    vec2 pixel = place.xy + turn * (corner - 0.5) * 8.0;\n"
    "    uv = vec2((place.w + corner.x) / 8.0, corner.y);\n"
    "    gl_Position = vec4(pixel / vec2(320, -180) + vec2(-1, 1), 0, 1);\n"
    "}\n"
    "#else\n"
    "uniform sampler2D sheet;\n"
    "in vec2 uv;\n"
    "out vec4 color;\n"
    "void main() { color = texture(sheet, uv) * tint; }\n"
    "#endif\n";

typedef struct sprite {
    reel_vec2 position;
    reel_color color;
} sprite;

typedef struct contest {
    reel_world *world;
    reel_renderer *renderer;
    gl_device device;
    gl_target target;
    GLuint program, texture, vertex_array;
    reel_error error;
    bool failed;
} contest;

// White squares inside a clear border, each with a black bar of another length.
static reel_image *make_sheet(void) {
    reel_image *image = reel_image_create(FRAME * FRAMES, FRAME, NULL);
    for (int i = 0; image && i < FRAME * FRAMES * FRAME; i++) {
        int x = i % FRAME, frame = i / FRAME % FRAMES, y = i / (FRAME * FRAMES);
        bool is_inside = x > 0 && x < FRAME - 1 && y > 0 && y < FRAME - 1;
        for (int channel = 0; is_inside && channel < 4; channel++)
            image->pixels[i * 4 + channel] = channel < 3 && y == 3 && x <= frame ? 0 : 255;
    }
    return image;
}

static float rotation_of(reel_world *world, int index) {
    return (float)reel_time(world) + index % 628 * 0.01f;
}

static void load(reel_world *world, void *state) {
    sprite *sprites = state;
    reel_rng rng = {1};
    for (int i = 0; i < SPRITES; i++) {
        sprites[i].position.x = reel_rng_range(&rng, 0, WIDTH);
        sprites[i].position.y = reel_rng_range(&rng, 0, HEIGHT);
        sprites[i].color = reel_rgb((uint32_t)reel_rng_int(&rng, 0, 0xffffff));
    }
    world_asset_define(world, REEL_ASSET_KIND_IMAGE, "sheet", 1, make_sheet());
    reel_draw_sheet(world, "sheet", &(reel_sheet_def){.frame_size = {FRAME, FRAME}});
}

static void draw(reel_world *world, void *state) {
    const sprite *sprites = state;
    reel_draw_fill(world, &(reel_figure_def){.color = {0, 0, 0, 1}});
    for (int i = 0; i < SPRITES; i++)
        reel_draw_sprite(world, "sheet", sprites[i].position,
                         &(reel_sprite_def){.frame = i % FRAMES,
                                            .origin = {0.5f, 0.5f},
                                            .rotation = rotation_of(world, i),
                                            .color = sprites[i].color});
}

static void run_tick(void *context) {
    contest *scene = context;
    scene->failed |= !reel_world_step(scene->world, NULL, &scene->error);
}

static void run_frame(void *context) {
    contest *scene = context;
    reel_frame frame = {reel_world_assets(scene->world),
                        .current = reel_world_picture(scene->world), .width = WIDTH,
                        .height = HEIGHT};
    scene->failed |= !reel_render(scene->renderer, &frame, &scene->error);
    glFinish();
}

static void run_reel(void *context) {
    run_tick(context);
    run_frame(context);
}

static void run_peer(void *context) {
    const contest *scene = context;
    const sprite *sprites = reel_world_game_state(scene->world);
    gl_target_bind(&scene->target);
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glUseProgram(scene->program);
    glBindVertexArray(scene->vertex_array);
    gl_bind_texture(0, scene->texture, 0);
    GLint place = glGetUniformLocation(scene->program, "place");
    GLint tint = glGetUniformLocation(scene->program, "tint");
    for (int i = 0; i < SPRITES; i++) {
        glUniform4f(place, sprites[i].position.x, sprites[i].position.y,
                    rotation_of(scene->world, i), i % FRAMES);
        glUniform4f(tint, sprites[i].color.r, sprites[i].color.g, sprites[i].color.b, 1);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
    glFinish();
}

// The share of pixels that differ by more than rounding.
static double compare_frames(contest *scene) {
    reel_image *ours = reel_renderer_read(scene->renderer, &scene->error);
    reel_image *theirs = reel_image_create(WIDTH, HEIGHT, &scene->error);
    int different = 0;
    scene->failed |= !ours || !theirs;
    gl_target_bind(&scene->target);
    for (int y = 0; !scene->failed && y < HEIGHT; y++)
        glReadPixels(0, HEIGHT - 1 - y, WIDTH, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     theirs->pixels + y * WIDTH * 4);
    for (int i = 0; !scene->failed && i < WIDTH * HEIGHT; i++) {
        const uint8_t *our = ours->pixels + i * 4, *their = theirs->pixels + i * 4;
        different += abs(our[0] - their[0]) + abs(our[1] - their[1]) + abs(our[2] - their[2]) > 9;
    }
    reel_image_destroy(ours);
    reel_image_destroy(theirs);
    return (double)different / (WIDTH * HEIGHT);
}

static bool start_peer(contest *scene) {
    gl_device *device = &scene->device;
    const reel_image *sheet =
        reel_assets_find(reel_world_assets(scene->world), 1, REEL_ASSET_KIND_IMAGE);
    if (!gl_device_init(device, &scene->error))
        return false;
    scene->vertex_array = gl_create(device, GL_KIND_VERTEX_ARRAY);
    scene->program = gl_program_create(device, &(gl_program_def){"the peer", NULL, {peer_shader}},
                                       &scene->error);
    gl_texture_def texture = {sheet->width, sheet->height, GL_RGBA8, sheet->pixels};
    scene->texture = gl_texture_create(device, &texture, &scene->error);
    return scene->program && scene->texture &&
           gl_target_prepare(device, &scene->target, (gl_target_def){WIDTH, HEIGHT, GL_RGBA8},
                             &scene->error);
}

static bool start(contest *scene) {
    reel_world_def def = {.game = {sizeof(sprite) * SPRITES, load, .draw = draw},
                          .design_width = WIDTH,
                          .design_height = HEIGHT};
    scene->renderer = reel_renderer_create(&scene->error);
    scene->world = scene->renderer ? reel_world_create(&def, &scene->error) : NULL;
    return scene->world && reel_world_step(scene->world, NULL, &scene->error) && start_peer(scene);
}

static void measure(contest *scene) {
    bench_times parts = bench_compare((bench_side){NULL, run_tick, scene},
                                      (bench_side){NULL, run_frame, scene}, ROUNDS);
    bench_times times = bench_compare((bench_side){NULL, run_reel, scene},
                                      (bench_side){NULL, run_peer, scene}, ROUNDS);
    run_frame(scene);
    run_peer(scene);
    bench_row row = {"sprites",
                     "one draw call a sprite",
                     "ms/frame",
                     times.reel * 1e3,
                     times.peer * 1e3,
                     {{"draw_calls", reel_renderer_stats(scene->renderer).drawing.draw_calls},
                      {"tick_ms", parts.reel * 1e3},
                      {"different_pixels", compare_frames(scene)}}};
    if (!scene->failed)
        bench_report(&row);
}

bool bench_sprites(void) {
    contest scene = {0};
    reel_offscreen *offscreen = reel_offscreen_create(REEL_GL_API_ANY, &scene.error);
    scene.failed = !offscreen || !start(&scene);
    if (!scene.failed)
        measure(&scene);
    if (scene.failed)
        fprintf(stderr, "sprites: %s\n", scene.error.message);
    reel_world_destroy(scene.world);
    reel_renderer_destroy(scene.renderer);
    reel_offscreen_destroy(offscreen);
    return !scene.failed;
}
