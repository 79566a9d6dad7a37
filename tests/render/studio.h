// A small frame and the pictures for it. The camera is orthographic, looks along -Z from z = 5, and
// shows x and y from -1 to 1. The sky is black and the sun is off until a test changes them.
#ifndef REEL_TEST_STUDIO_H
#define REEL_TEST_STUDIO_H

#include "testing.h"

#include <reel/render.h>

enum {
    STUDIO_SIZE = 40,
    STUDIO_ITEMS = 256
};

typedef struct studio {
    reel_offscreen *offscreen;
    reel_renderer *renderer;
    reel_assets *assets;
    reel_asset_id last_id;
    reel_picture picture, previous;
    reel_picture_item items[STUDIO_ITEMS], previous_items[STUDIO_ITEMS];
    reel_picture_material materials[STUDIO_ITEMS];
    reel_picture_light lights[STUDIO_ITEMS], previous_lights[STUDIO_ITEMS];
    const char *folder; // that materials find their files in
    reel_frame frame;
    reel_image *image;
} studio;

// Runs tests on OpenGL 3.3 and then on OpenGL ES 3.0. List them with STUDIO_TEST.
int studio_run(const struct CMUnitTest *tests, size_t count);
int studio_reset(void **state);
#define STUDIO_TEST(test) cmocka_unit_test_setup(test, studio_reset)

// These add an item with a new, white, matt model, which may be changed until it is first drawn.
// The square faces the camera, fills the frame, and shows a texture upright.
reel_picture_item *studio_square(studio *set, reel_model **model);
reel_picture_item *studio_shape(studio *set, reel_shape shape, reel_vec3 position, reel_vec3 size);

// Adds another item like this one.
reel_picture_item *studio_copy(studio *set, const reel_picture_item *item);

// Puts a material, in the syntax of a file, on the item. An item's materials must be added in a
// row.
reel_picture_material *studio_dress(studio *set, reel_picture_item *item, const char *text);

// Texels are 0xRRGGBBAA, in rows from the top.
reel_image *studio_image(int width, int height, const uint32_t *texels);

// Makes the picture as it is now the previous one.
void studio_tick(studio *set);

void studio_draw(studio *set);

// The linear colour that the last frame has at a point, and the middle of that point's pixel.
reel_vec3 studio_color(const studio *set, float x, float y);
reel_vec2 studio_pixel_center(const studio *set, float x, float y);

// The box of all that is not black in the last frame, with z = 0.
reel_bounds studio_covered(const studio *set);

// Allows for 8 bits a channel and for the differences between rasterisers.
#define assert_color(set, x, y, expected)                                                          \
    assert_vec3_near(studio_encode(studio_color(set, x, y)), studio_encode(expected), 0.015)
reel_vec3 studio_encode(reel_vec3 linear);

// Allows for a pixel.
#define assert_covers(set, left, bottom, right, top)                                               \
    do {                                                                                           \
        assert_vec3_near(studio_covered(set).min, reel_v3(left, bottom, 0), 0.051);                \
        assert_vec3_near(studio_covered(set).max, reel_v3(right, top, 0), 0.051);                  \
    } while (0)

static inline reel_vec3 grey(float level) {
    return reel_v3(level, level, level);
}

#endif
