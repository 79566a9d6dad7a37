#include "easel.h"

#include <stdlib.h>

static int set_up(void **state, reel_gl_api api) {
    reel_error error;
    easel *self = *state = calloc(1, sizeof *self);
    self->offscreen = reel_offscreen_create(api, &error);
    self->renderer = self->offscreen ? reel_renderer_create(&error) : NULL;
    if (!self->renderer)
        fail_msg("%s", error.message);
    self->assets = reel_assets_create();
    self->drawing = self->picture.drawing = reel_drawing_create();
    return 0;
}

int easel_set_up_desktop(void **state) {
    return set_up(state, REEL_GL_API_DESKTOP);
}

int easel_set_up_es(void **state) {
    return set_up(state, REEL_GL_API_ES);
}

int easel_tear_down(void **state) {
    easel *self = *state;
    reel_image_destroy(self->image);
    reel_picture_free(&self->picture);
    reel_assets_destroy(self->assets);
    reel_renderer_destroy(self->renderer);
    reel_offscreen_destroy(self->offscreen);
    free(self);
    return 0;
}

easel *easel_start(void **state) {
    easel *self = *state;
    self->frame = (reel_frame){.assets = self->assets, .current = &self->picture};
    reel_drawing_clear(self->drawing);
    reel_drawing_set_design(self->drawing, 0, 0, false);
    reel_drawing_fill(self->drawing, &(reel_figure_def){.color = {0, 0, 0, 1}, .layer = -1000});
    return self;
}

void easel_render(easel *self, int width, int height) {
    reel_error error;
    if (reel_drawing_failure(self->drawing))
        fail_msg("%s", reel_drawing_failure(self->drawing));
    self->frame.width = width;
    self->frame.height = height;
    if (!reel_render(self->renderer, &self->frame, &error))
        fail_msg("%s", error.message);
    reel_image_destroy(self->image);
    self->image = reel_renderer_read(self->renderer, &error);
    assert_non_null(self->image);
}

uint32_t easel_pixel(const easel *self, int x, int y) {
    const uint8_t *pixel = self->image->pixels + ((size_t)y * self->image->width + x) * 4;
    return pixel[0] << 16 | pixel[1] << 8 | pixel[2];
}

easel_ink easel_measure(const easel *self) {
    easel_ink ink = {0, self->image->width, self->image->height, 0, 0};
    for (int y = 0; y < self->image->height; y++) {
        for (int x = 0; x < self->image->width; x++) {
            uint32_t green = easel_pixel(self, x, y) >> 8 & 255;
            ink.area += green / 255.0;
            if (green == 0)
                continue;
            ink.left = x < ink.left ? x : ink.left;
            ink.top = y < ink.top ? y : ink.top;
            ink.right = x >= ink.right ? x + 1 : ink.right;
            ink.bottom = y + 1;
        }
    }
    return ink;
}

uint32_t easel_pattern_at(int x, int y) {
    return (x * 37 + 20) % 256 << 16 | (y * 53 + 40) % 256 << 8 | (x + y) % 2 * 255;
}

reel_asset_id easel_add_pattern(easel *self, int width, int height) {
    reel_image *image = reel_image_create(width, height, NULL);
    for (int i = 0; i < width * height; i++) {
        uint32_t color = easel_pattern_at(i % width, i / width) << 8 | 255;
        for (int channel = 0; channel < 4; channel++)
            image->pixels[i * 4 + channel] = color >> (24 - 8 * channel);
    }
    reel_asset_id id = (reel_asset_id)width << 32 | height;
    assert_non_null(reel_assets_add_image(self->assets, id, image));
    return id;
}
