// Switching levels for a long time, with the renderer drawing each.
#include <stdio.h>
#include <unistd.h>

#include <reel/reel.h>
#include <reel/render.h>

#include "testing.h"

enum {
    SWITCHES = 500,
    TEXTURES = 4,
    TICKS_A_LEVEL = 31
};

static void enter_level(reel_world *world, void *state, const char *name) {
    (void)state;
    reel_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, (float)reel_random(world, 1, 2), 0}};
    reel_define_mesh(world, "hill", &(reel_mesh_def){corners, 3});
    reel_spawn(world, &(reel_entity_def){.model = "hill", .texture = name});
    float height = (float)reel_random(world, 2, 3);
    for (int i = 0; i < 20; i++)
        reel_spawn(world, &(reel_entity_def){
                              .shape = REEL_SHAPE_CAPSULE, .size = {1, height, 1}, .name = name});
}

static double resident_bytes(void) {
    long pages = 0;
    FILE *status = fopen("/proc/self/statm", "r");
    assert_int_equal(fscanf(status, "%*d %ld", &pages), 1);
    fclose(status);
    return (double)pages * (double)sysconf(_SC_PAGESIZE);
}

static void write_textures(const char *folder) {
    for (int i = 0; i < TEXTURES; i++) {
        char path[REEL_PATH_SIZE];
        snprintf(path, sizeof path, "%s/%d.png", folder, i);
        reel_image *image = reel_image_create(256, 256 + i, NULL);
        assert_true(reel_image_save(image, path, NULL));
        reel_image_destroy(image);
    }
}

static void five_hundred_levels_leak_nothing(void **unused) {
    (void)unused;
    const char *folder = test_folder();
    write_textures(folder);
    reel_offscreen *offscreen = reel_offscreen_create(REEL_GL_API_ANY, NULL);
    assert_non_null(offscreen);
    reel_renderer *renderer = reel_renderer_create(NULL);
    reel_world *world = reel_world_create(
        &(reel_world_def){.game.enter_level = enter_level, .folder = folder}, NULL);
    double resident = 0;
    int objects = 0;
    for (int level = 1; level <= SWITCHES; level++) {
        char name[16];
        snprintf(name, sizeof name, "%d.png", level % TEXTURES);
        reel_switch_level(world, name);
        for (int i = 0; i < TICKS_A_LEVEL; i++)
            assert_true(reel_world_step(world, NULL, NULL));
        reel_frame frame = {reel_world_assets(world), .current = reel_world_picture(world),
                            .width = 16, .height = 16, .quality = REEL_QUALITY_LOW};
        // Frames are slow without a GPU, so the short run draws only some.
        if (level <= 2 || level % (SWITCHES / 25 / test_seeds(SWITCHES / 25)) == 0)
            assert_true(reel_render(renderer, &frame, NULL));
        if (level == 2) {
            resident = resident_bytes();
            objects = reel_renderer_stats(renderer).gl_objects;
        }
    }
    print_message("second switch: %.1f MB, %d GL objects; last: %.1f MB, %d\n", resident / 1e6,
                  objects, resident_bytes() / 1e6, reel_renderer_stats(renderer).gl_objects);
    assert_near(reel_renderer_stats(renderer).gl_objects, objects, objects * 0.05);
    // AddressSanitizer holds freed memory back on purpose.
#ifndef __SANITIZE_ADDRESS__
    assert_near(resident_bytes(), resident, resident * 0.05);
#endif
    reel_world_destroy(world);
    reel_renderer_destroy(renderer);
    reel_offscreen_destroy(offscreen);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(five_hundred_levels_leak_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
