#include "ground.h"

#include <stdlib.h>

reel_terrain ground_make(reel_terrain_def def) {
    reel_error error;
    reel_terrain terrain = {reel_landscape_create(&def, (reel_source){0}, &error)};
    if (!terrain.landscape || !reel_terrain_start(&terrain, (reel_source){0}, &error))
        fail_msg("%s", error.message);
    return terrain;
}

void ground_free(reel_terrain *terrain) {
    reel_terrain_reset(terrain);
    reel_landscape_destroy((reel_landscape *)terrain->landscape);
}

void ground_refuse(reel_terrain_def def, const char *part) {
    reel_error error;
    assert_null(reel_landscape_create(&def, (reel_source){0}, &error));
    assert_contains(error.message, part);
}

float *ground_read(const reel_terrain *terrain, reel_terrain_rect rect) {
    float *heights = malloc(sizeof(float) * rect.columns * rect.rows);
    assert_non_null(heights);
    reel_terrain_read(terrain, rect, heights);
    return heights;
}
