#include "atlas.h"

#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>

enum {
    ATLAS_SIZE = 2048,
    CACHE_SLOTS = 1 << 14,
    SHELF_STEP = 8,
    // Positions in a pixel, and sizes between two whole ones, for which small glyphs are made.
    SUBDIVISIONS = 4,
    SMALL_SIZE = 48,
};

typedef struct cached_glyph {
    // 0 in a free slot.
    uint64_t key;
    glyph_image image;
} cached_glyph;

// The row of the atlas that is being filled with glyphs of one height.
typedef struct shelf {
    int top, used;
} shelf;

struct glyph_atlas {
    paint_batch *batch;
    reel_typesetter *typesetter;
    // Made when the first glyph is drawn.
    GLuint texture;
    shelf shelves[ATLAS_SIZE / SHELF_STEP + 1];
    int used_height, glyph_count;
    cached_glyph cache[CACHE_SLOTS];
};

glyph_atlas *atlas_create(paint_batch *batch, reel_typesetter *typesetter) {
    glyph_atlas *atlas = calloc(1, sizeof *atlas);
    if (atlas) {
        atlas->batch = batch;
        atlas->typesetter = typesetter;
    }
    return atlas;
}

void atlas_destroy(glyph_atlas *atlas) {
    if (atlas && atlas->texture)
        gl_destroy(atlas->batch->device, GL_KIND_TEXTURE, &atlas->texture);
    free(atlas);
}

GLuint atlas_texture(const glyph_atlas *atlas) {
    return atlas->texture;
}

static void empty_atlas(glyph_atlas *atlas) {
    batch_flush(atlas->batch);
    memset(atlas->cache, 0, sizeof atlas->cache);
    memset(atlas->shelves, 0, sizeof atlas->shelves);
    atlas->used_height = atlas->glyph_count = 0;
}

static drawing_source take_room(glyph_atlas *atlas, int width, int height) {
    int steps = (height + SHELF_STEP - 1) / SHELF_STEP;
    shelf *row = &atlas->shelves[steps];
    if (row->used == 0 || row->used + width > ATLAS_SIZE) {
        if (atlas->used_height + steps * SHELF_STEP > ATLAS_SIZE)
            empty_atlas(atlas);
        *row = (shelf){.top = atlas->used_height};
        atlas->used_height += steps * SHELF_STEP;
    }
    row->used += width;
    return (drawing_source){row->used - width, row->top, row->used, row->top + height};
}

static glyph_image upload(glyph_atlas *atlas, text_raster raster) {
    if (!atlas->texture)
        atlas->texture = gl_texture_create(
            atlas->batch->device, &(gl_texture_def){ATLAS_SIZE, ATLAS_SIZE, GL_RGBA8}, NULL);
    if (!atlas->texture || !raster.pixels || raster.width > ATLAS_SIZE ||
        raster.height > ATLAS_SIZE)
        return (glyph_image){0};
    drawing_source source = take_room(atlas, raster.width, raster.height);
    gl_bind_texture(0, atlas->texture, 0);
    glTexSubImage2D(GL_TEXTURE_2D, 0, source.left, source.top, raster.width, raster.height, GL_RGBA,
                    GL_UNSIGNED_BYTE, raster.pixels);
    return (glyph_image){source, v2(raster.left, raster.top)};
}

// Near styles share their glyphs.
static text_raster_style round_style(glyph_style style) {
    bool is_fine = style.size < SMALL_SIZE && !style.is_hard;
    int unit = is_fine ? 64 / SUBDIVISIONS : 64;
    return (text_raster_style){
        .size = unit * (int)reel_max(roundf(style.size * 64 / unit), 1),
        .outline = 64 / SUBDIVISIONS * (int)ceilf(reel_clamp(style.outline, 0, 256) * SUBDIVISIONS),
        .phase = style.is_hard ? 0 : 64 / SUBDIVISIONS * (int)(style.phase * SUBDIVISIONS),
        .is_hinted = style.is_hinted,
        .is_hard = style.is_hard};
}

static cached_glyph *find_slot(glyph_atlas *atlas, uint64_t key) {
    uint64_t slot = key >> 1;
    while (atlas->cache[slot % CACHE_SLOTS].key && atlas->cache[slot % CACHE_SLOTS].key != key)
        slot++;
    return &atlas->cache[slot % CACHE_SLOTS];
}

const glyph_image *atlas_image(glyph_atlas *atlas, const text_glyph *glyph, glyph_style style) {
    text_raster_style rounded = round_style(style);
    uint64_t details = (uint64_t)rounded.phase << 2 | rounded.is_hinted << 1 | rounded.is_hard;
    uint64_t key = reel_hash_number(reel_hash_number(0, text_face_key(glyph->face)),
                                    details << 32 | glyph->index);
    key = reel_hash_number(key, (uint64_t)rounded.size << 32 | (unsigned)rounded.outline) | 1;
    cached_glyph *slot = find_slot(atlas, key);
    if (!slot->key) {
        if (atlas->glyph_count > CACHE_SLOTS * 3 / 4)
            empty_atlas(atlas);
        glyph_image image =
            upload(atlas, text_rasterize(atlas->typesetter, glyph->face, glyph->index, rounded));
        slot = find_slot(atlas, key);
        *slot = (cached_glyph){key, image};
        atlas->glyph_count++;
    }
    return &slot->image;
}
