// What shows in place of an image or a font that cannot be read.
#include "world/world_private.h"

#include <stdlib.h>
#include <string.h>

#include <reel/typeface.h>

enum {
    CHEQUER_SIZE = 32,
    SQUARE_SIZE = 8,
};

static reel_image *make_chequer(void) {
    static const uint8_t colors[2][4] = {{255, 0, 255, 255}, {32, 32, 32, 255}};
    reel_image *image = reel_image_create(CHEQUER_SIZE, CHEQUER_SIZE, NULL);
    for (int i = 0; image && i < CHEQUER_SIZE * CHEQUER_SIZE; i++) {
        int square = i % CHEQUER_SIZE / SQUARE_SIZE + i / CHEQUER_SIZE / SQUARE_SIZE;
        memcpy(image->pixels + 4 * i, colors[square % 2], 4);
    }
    return image;
}

void *world_stand_in(reel_asset_kind kind) {
    return kind == REEL_ASSET_KIND_IMAGE ? (void *)make_chequer()
                                         : calloc(1, sizeof(reel_typeface));
}
