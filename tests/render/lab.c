#include "lab.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

void lab_run(reel_world *world, int ticks) {
    reel_error error;
    for (int i = 0; i < ticks; i++)
        if (!reel_world_step(world, NULL, &error))
            fail_msg("%s", error.message);
}

reel_world *lab_open(void) {
    const reel_color black = {0, 0, 0, 1};
    reel_world *world = reel_world_create(&(reel_world_def){.folder = test_folder()}, NULL);
    assert_non_null(world);
    lab_run(world, 1);
    reel_sun(world, &(reel_sun_def){.intensity = REEL_ZERO, .shadow_distance = REEL_ZERO});
    reel_sky(world, &(reel_sky_def){black, black, black});
    reel_camera_set(world, &(reel_camera_def){.position = {0, 0, 5}, .height = 2, .far_clip = 100});
    return world;
}

void lab_draw(studio *set, reel_world *world, int ticks) {
    lab_run(world, ticks);
    set->frame.assets = reel_world_assets(world);
    set->frame.current = reel_world_picture(world);
    set->frame.previous = reel_world_previous_picture(world);
    studio_draw(set);
}

reel_effect lab_play(reel_world *world, const char *text, reel_vec3 position, reel_vec3 direction) {
    char name[32];
    snprintf(name, sizeof name, "%" PRIx64 ".effect", reel_hash_text(0, text));
    test_write(reel_world_settings(world)->folder, name, text);
    return reel_effect_play(world, name, position, &(reel_effect_play_def){direction});
}

reel_entity lab_box(reel_world *world, reel_vec3 position, reel_vec3 size, uint32_t color) {
    return reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX,
                                                .size = size,
                                                .position = position,
                                                .color = reel_rgb(color),
                                                .unlit = true});
}

void lab_look_down(reel_world *world, float height) {
    reel_camera_set(world, &(reel_camera_def){.position = {0, 5, 0},
                                              .up = {0, 0, -1},
                                              .height = height,
                                              .far_clip = 100,
                                              .cut = true});
}

reel_image *lab_keep(studio *set) {
    reel_image *image = set->image;
    set->image = NULL;
    return image;
}

int lab_difference(const studio *set, const reel_image *image) {
    int most = 0;
    for (int i = 0; i < image->width * image->height * 4; i++) {
        int difference = abs(image->pixels[i] - set->image->pixels[i]);
        most = difference > most ? difference : most;
    }
    return most;
}
