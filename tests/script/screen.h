// A game of `rig.h` with a renderer, as the state of a cmocka test.
#ifndef REEL_TEST_SCRIPT_SCREEN_H
#define REEL_TEST_SCRIPT_SCREEN_H

#include <stdlib.h>

#include <reel/render.h>

#include "rig.h"

typedef struct screen {
    reel_offscreen *offscreen;
    reel_renderer *renderer;
    rig *game;
    reel_image *image;
    int player;
} screen;

static inline int set_up(void **state) {
    screen *self = *state = calloc(1, sizeof *self);
    self->offscreen = reel_offscreen_create(REEL_GL_API_ANY, NULL);
    self->renderer = self->offscreen ? reel_renderer_create(NULL) : NULL;
    return self->renderer == NULL;
}

static inline int tear_down(void **state) {
    screen *self = *state;
    if (self->game)
        rig_destroy(self->game);
    reel_image_destroy(self->image);
    reel_renderer_destroy(self->renderer);
    reel_offscreen_destroy(self->offscreen);
    free(self);
    return 0;
}

// Draws a frame into `image`.
static inline void capture(screen *self, const reel_frame *frame) {
    reel_error error;
    if (!reel_render(self->renderer, frame, &error))
        fail_msg("%s", error.message);
    reel_image_destroy(self->image);
    self->image = reel_renderer_read(self->renderer, NULL);
}

static inline uint32_t pixel(const screen *self, int x, int y) {
    const uint8_t *bytes = self->image->pixels + ((size_t)y * self->image->width + x) * 4;
    return bytes[0] << 16 | bytes[1] << 8 | bytes[2];
}

#endif
