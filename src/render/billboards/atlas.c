// Packs the frames of a set into two textures.
#include "billboards.h"

#include <stdlib.h>
#include <string.h>

enum {
    // Clear pixels around each frame, for filtering and the first mipmaps.
    GUTTER = 2,
    DEPTH_ZERO = 1 << 15
};

typedef struct packed_frame {
    int height, index;
} packed_frame;

static int compare_heights(const void *first, const void *second) {
    const packed_frame *a = first, *b = second;
    return a->height != b->height ? b->height - a->height : a->index - b->index;
}

// On shelves, tallest first. Returns the height that they take.
static int pack(const reel_sprite_set *set, const packed_frame *order, int width,
                reel_vec2 *corners) {
    int x = width, top = 0, bottom = 0;
    for (int i = 0; i < set->frame_count; i++) {
        const reel_image *image = &set->frames[order[i].index].image;
        if (x + image->width + 2 * GUTTER > width) {
            x = 0;
            top = bottom;
            bottom += image->height + 2 * GUTTER;
        }
        corners[order[i].index] = (reel_vec2){(float)(x + GUTTER), (float)(top + GUTTER)};
        x += image->width + 2 * GUTTER;
    }
    return bottom;
}

static bool measure(const reel_sprite_set *set, reel_vec2 *corners, gl_texture_def *def) {
    packed_frame *order = calloc((size_t)set->frame_count, sizeof *order);
    if (!order)
        return false;
    def->width = 64;
    for (int i = 0; i < set->frame_count; i++) {
        order[i] = (packed_frame){set->frames[i].image.height, i};
        while (def->width < set->frames[i].image.width + 2 * GUTTER)
            def->width *= 2;
    }
    qsort(order, (size_t)set->frame_count, sizeof *order, compare_heights);
    while ((def->height = pack(set, order, def->width, corners)) > def->width)
        def->width *= 2;
    free(order);
    return true;
}

// Filtering spreads a pixel over its clear neighbours, so those take the depth of the most opaque
// pixel beside them.
static int depth_near(const reel_sprite_frame *frame, int x, int y) {
    int most = 0, depth = 0;
    for (int i = 0; i < 9; i++) {
        int column = x + i % 3 - 1, row = y + i / 3 - 1, at = row * frame->image.width + column;
        if (column < 0 || row < 0 || column >= frame->image.width || row >= frame->image.height)
            continue;
        int alpha = frame->image.pixels[4 * at + 3];
        if (i == 4 && alpha > 0)
            return frame->depths[at];
        depth = alpha > most ? frame->depths[at] : depth;
        most = alpha > most ? alpha : most;
    }
    return depth;
}

static void paste(billboard_atlas *atlas, const reel_sprite_frame *frame, reel_vec2 corner,
                  int stride, uint8_t *colors, uint8_t *depths) {
    for (int y = -1; y <= frame->image.height; y++) {
        for (int x = -1; x <= frame->image.width; x++) {
            size_t to = 4 * ((size_t)((int)corner.y + y) * stride + (int)corner.x + x);
            int depth = depth_near(frame, x, y) + DEPTH_ZERO;
            depths[to] = (uint8_t)(depth >> 8);
            depths[to + 1] = (uint8_t)depth;
            if (x < 0 || y < 0 || x == frame->image.width || y == frame->image.height)
                continue;
            const uint8_t *pixel = frame->image.pixels + 4 * (y * frame->image.width + x);
            for (int i = 0; i < 3; i++)
                colors[to + i] = (uint8_t)((pixel[i] * pixel[3] + 127) / 255);
            colors[to + 3] = pixel[3];
            atlas->is_soft |= pixel[3] > 0 && pixel[3] < 255;
        }
    }
}

bool billboard_atlas_init(billboard_atlas *atlas, gl_device *device, const reel_sprite_set *set,
                          reel_error *error) {
    gl_texture_def def = {.format = GL_RGBA8, .mipmaps = true};
    atlas->corners = calloc((size_t)set->frame_count, sizeof *atlas->corners);
    if (!atlas->corners || !measure(set, atlas->corners, &def))
        return reel_fail(error, "out of memory for a sprite set");
    if (def.width > device->max_size)
        return reel_fail(error, "a sprite set needs a texture of %d pixels, and the GPU's have %d",
                         def.width, device->max_size);
    size_t size = (size_t)def.width * def.height * 4;
    uint8_t *pixels = calloc(2, size);
    if (!pixels)
        return reel_fail(error, "out of memory for a sprite set");
    for (int i = 0; i < set->frame_count; i++)
        paste(atlas, &set->frames[i], atlas->corners[i], def.width, pixels, pixels + size);
    def.pixels = pixels;
    atlas->colors = gl_texture_create(device, &def, error);
    def = (gl_texture_def){def.width, def.height, GL_RGBA8, pixels + size, .nearest = true};
    atlas->depths = atlas->colors ? gl_texture_create(device, &def, error) : 0;
    free(pixels);
    return atlas->depths != 0;
}

void billboard_atlas_free(billboard_atlas *atlas, gl_device *device) {
    gl_destroy(device, GL_KIND_TEXTURE, &atlas->colors);
    gl_destroy(device, GL_KIND_TEXTURE, &atlas->depths);
    free(atlas->corners);
    reel_bytes_free(&atlas->seen[0]);
    reel_bytes_free(&atlas->seen[1]);
}
