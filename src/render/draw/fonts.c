#include "fonts.h"

#include <stdlib.h>
#include <string.h>

#include <freetype/freetype.h>
#include <freetype/ftadvanc.h>
#include <freetype/ftoutln.h>
#include <freetype/ftstroke.h>

#include <reel/hash.h>

#include "embedded/font_bold.h"
#include "embedded/font_mono.h"
#include "embedded/font_sans.h"

enum {
    BUILT_IN_FACES = 3,
    ATLAS_SIZE = 2048,
    CACHE_SLOTS = 1 << 14,
    SHELF_STEP = 8,
    // Positions in a pixel, and sizes between two whole ones, for which small glyphs are made.
    SUBDIVISIONS = 4,
    SMALL_SIZE = 48,
};

typedef struct font_face {
    // NULL if the file could not be read.
    FT_Face face;
    reel_asset_id id;
    reel_bytes file;
} font_face;

typedef struct cached_glyph {
    // 0 in a free slot.
    uint64_t key;
    glyph_image image;
} cached_glyph;

// The row of the atlas that is being filled with glyphs of one height.
typedef struct shelf {
    int top, used;
} shelf;

struct paint_fonts {
    paint_batch *batch;
    FT_Library library;
    FT_Stroker stroker;
    DRAWING_LIST(font_face) faces;
    // Made when the first glyph is drawn.
    GLuint texture;
    shelf shelves[ATLAS_SIZE / SHELF_STEP + 1];
    int used_height, glyph_count;
    DRAWING_LIST(uint32_t) texels;
    cached_glyph cache[CACHE_SLOTS];
};

static FT_Face open_face(paint_fonts *fonts, const void *data, size_t size) {
    FT_Face face = NULL;
    if (FT_New_Memory_Face(fonts->library, data, (FT_Long)size, 0, &face) != 0)
        return NULL;
    if (FT_IS_SCALABLE(face) && face->units_per_EM > 0)
        return face;
    FT_Done_Face(face);
    return NULL;
}

paint_fonts *fonts_create(paint_batch *batch, reel_error *error) {
    const char *files[BUILT_IN_FACES] = {font_sans, font_bold, font_mono};
    size_t sizes[BUILT_IN_FACES] = {font_sans_size, font_bold_size, font_mono_size};
    paint_fonts *fonts = calloc(1, sizeof *fonts);
    bool is_ready = fonts && FT_Init_FreeType(&fonts->library) == 0 &&
                    FT_Stroker_New(fonts->library, &fonts->stroker) == 0 &&
                    PAINT_ROOM(batch, fonts->faces, BUILT_IN_FACES);
    for (int i = 0; is_ready && i < BUILT_IN_FACES; i++) {
        fonts->faces.items[fonts->faces.count++].face = open_face(fonts, files[i], sizes[i]);
        is_ready = fonts->faces.items[i].face != NULL;
    }
    if (!is_ready) {
        fonts_destroy(fonts);
        reel_fail(error, "FreeType cannot open the built-in fonts");
        return NULL;
    }
    fonts->batch = batch;
    return fonts;
}

static void close_face(font_face *face) {
    FT_Done_Face(face->face);
    reel_bytes_free(&face->file);
}

void fonts_destroy(paint_fonts *fonts) {
    if (!fonts)
        return;
    for (int i = 0; i < fonts->faces.count; i++)
        close_face(&fonts->faces.items[i]);
    if (fonts->texture)
        gl_destroy(fonts->batch->device, GL_KIND_TEXTURE, &fonts->texture);
    FT_Stroker_Done(fonts->stroker);
    FT_Done_FreeType(fonts->library);
    free(fonts->faces.items);
    free(fonts->texels.items);
    free(fonts);
}

static void empty_atlas(paint_fonts *fonts) {
    batch_flush(fonts->batch);
    memset(fonts->cache, 0, sizeof fonts->cache);
    memset(fonts->shelves, 0, sizeof fonts->shelves);
    fonts->used_height = fonts->glyph_count = 0;
}

int fonts_open(paint_fonts *fonts, reel_asset_id id, const reel_bytes *file) {
    int index = BUILT_IN_FACES;
    while (index < fonts->faces.count && fonts->faces.items[index].id != id)
        index++;
    if (index == fonts->faces.count) {
        if (!PAINT_ROOM(fonts->batch, fonts->faces, index + 1))
            return DRAWING_NONE;
        // FreeType reads the file for as long as the face lives, which may be longer than the
        // asset.
        font_face added = {.id = id};
        reel_bytes_append(&added.file, file->data, file->size);
        added.face = added.file.failed ? NULL : open_face(fonts, added.file.data, added.file.size);
        fonts->faces.items[fonts->faces.count++] = added;
    }
    return fonts->faces.items[index].face ? index : DRAWING_NONE;
}

void fonts_sweep(paint_fonts *fonts, const reel_assets *assets) {
    for (int i = fonts->faces.count - 1; i >= BUILT_IN_FACES; i--) {
        font_face *face = &fonts->faces.items[i];
        if (assets && reel_assets_find(assets, face->id, REEL_ASSET_KIND_FONT))
            continue;
        close_face(face);
        *face = fonts->faces.items[--fonts->faces.count];
        empty_atlas(fonts);
    }
}

font_glyph fonts_find(const paint_fonts *fonts, int face, int fallback, uint32_t character) {
    int faces[] = {face, fallback, REEL_FONT_SANS, REEL_FONT_MONO};
    for (int i = 0; i < REEL_COUNT(faces); i++) {
        unsigned index = FT_Get_Char_Index(fonts->faces.items[faces[i]].face, character);
        if (index)
            return (font_glyph){faces[i], index};
    }
    return (font_glyph){fallback, 0};
}

float fonts_advance(const paint_fonts *fonts, font_glyph glyph) {
    FT_Face face = fonts->faces.items[glyph.face].face;
    FT_Fixed advance = 0;
    FT_Get_Advance(face, glyph.index, FT_LOAD_NO_SCALE, &advance);
    return (float)advance / face->units_per_EM;
}

float fonts_kerning(const paint_fonts *fonts, font_glyph left, font_glyph right) {
    FT_Face face = fonts->faces.items[left.face].face;
    FT_Vector kerning = {0};
    if (left.face == right.face && FT_HAS_KERNING(face))
        FT_Get_Kerning(face, left.index, right.index, FT_KERNING_UNSCALED, &kerning);
    return (float)kerning.x / face->units_per_EM;
}

float fonts_baseline(const paint_fonts *fonts, int face) {
    FT_Face metrics = fonts->faces.items[face].face;
    return (metrics->ascender + metrics->descender) / 2.0f / metrics->units_per_EM;
}

GLuint fonts_texture(const paint_fonts *fonts) {
    return fonts->texture;
}

static drawing_source take_room(paint_fonts *fonts, int width, int height) {
    int steps = (height + SHELF_STEP - 1) / SHELF_STEP;
    shelf *row = &fonts->shelves[steps];
    if (row->used == 0 || row->used + width > ATLAS_SIZE) {
        if (fonts->used_height + steps * SHELF_STEP > ATLAS_SIZE)
            empty_atlas(fonts);
        *row = (shelf){.top = fonts->used_height};
        fonts->used_height += steps * SHELF_STEP;
    }
    row->used += width;
    return (drawing_source){row->used - width, row->top, row->used, row->top + height};
}

static uint32_t coverage_at(const FT_Bitmap *bitmap, unsigned x, unsigned y) {
    const uint8_t *row = bitmap->buffer + (ptrdiff_t)y * bitmap->pitch;
    if (bitmap->pixel_mode == FT_PIXEL_MODE_MONO)
        return (row[x / 8] >> (7 - x % 8) & 1) * 255;
    return row[x];
}

// A clear border lets a turned or enlarged glyph fade out at its edges.
static drawing_source upload(paint_fonts *fonts, const FT_Bitmap *bitmap) {
    int width = (int)bitmap->width + 2, height = (int)bitmap->rows + 2;
    if (!fonts->texture)
        fonts->texture = gl_texture_create(
            fonts->batch->device, &(gl_texture_def){ATLAS_SIZE, ATLAS_SIZE, GL_RGBA8}, NULL);
    if (!fonts->texture || width == 2 || height == 2 || width > ATLAS_SIZE || height > ATLAS_SIZE ||
        !PAINT_ROOM(fonts->batch, fonts->texels, width * height))
        return (drawing_source){0};
    memset(fonts->texels.items, 0, sizeof(uint32_t) * width * height);
    for (unsigned y = 0; y < bitmap->rows; y++) {
        for (unsigned x = 0; x < bitmap->width; x++)
            fonts->texels.items[(y + 1) * width + x + 1] = coverage_at(bitmap, x, y) * 0x01010101U;
    }
    drawing_source source = take_room(fonts, width, height);
    gl_bind_texture(0, fonts->texture, 0);
    glTexSubImage2D(GL_TEXTURE_2D, 0, source.left, source.top, width, height, GL_RGBA,
                    GL_UNSIGNED_BYTE, fonts->texels.items);
    return source;
}

// A style in FreeType's 64ths of a pixel, rounded so that near ones share their glyphs.
typedef struct raster_style {
    int size, outline, phase, flags;
} raster_style;

static raster_style round_style(font_style style) {
    bool is_fine = style.size < SMALL_SIZE && !style.is_hard;
    int unit = is_fine ? 64 / SUBDIVISIONS : 64;
    return (raster_style){
        .size = unit * (int)reel_max(roundf(style.size * 64 / unit), 1),
        .outline = 64 / SUBDIVISIONS * (int)ceilf(reel_clamp(style.outline, 0, 256) * SUBDIVISIONS),
        .phase = style.is_hard ? 0 : 64 / SUBDIVISIONS * (int)(style.phase * SUBDIVISIONS),
        .flags = FT_LOAD_NO_BITMAP | (style.is_hard     ? FT_LOAD_TARGET_MONO
                                      : style.is_hinted ? FT_LOAD_TARGET_LIGHT
                                                        : FT_LOAD_NO_HINTING),
    };
}

static glyph_image make_image(paint_fonts *fonts, font_glyph glyph, raster_style style) {
    FT_Face face = fonts->faces.items[glyph.face].face;
    FT_Glyph shape;
    if (FT_Set_Char_Size(face, 0, style.size, 72, 72) != 0 ||
        FT_Load_Glyph(face, glyph.index, style.flags) != 0 ||
        FT_Get_Glyph(face->glyph, &shape) != 0)
        return (glyph_image){0};
    glyph_image image = {.advance = face->glyph->advance.x / 64.0f};
    if (style.outline > 0) {
        FT_Stroker_Set(fonts->stroker, style.outline, FT_STROKER_LINECAP_ROUND,
                       FT_STROKER_LINEJOIN_ROUND, 0);
        FT_Glyph_StrokeBorder(&shape, fonts->stroker, false, true);
    }
    bool is_hard = FT_LOAD_TARGET_MODE(style.flags) == FT_RENDER_MODE_MONO;
    FT_Render_Mode mode = is_hard ? FT_RENDER_MODE_MONO : FT_RENDER_MODE_NORMAL;
    if (FT_Glyph_To_Bitmap(&shape, mode, &(FT_Vector){style.phase, 0}, true) == 0) {
        FT_BitmapGlyph bitmap = (FT_BitmapGlyph)shape;
        image.source = upload(fonts, &bitmap->bitmap);
        image.offset = v2(bitmap->left - 1, -bitmap->top - 1);
    }
    FT_Done_Glyph(shape);
    return image;
}

static cached_glyph *find_slot(paint_fonts *fonts, uint64_t key) {
    uint64_t slot = key >> 1;
    while (fonts->cache[slot % CACHE_SLOTS].key && fonts->cache[slot % CACHE_SLOTS].key != key)
        slot++;
    return &fonts->cache[slot % CACHE_SLOTS];
}

const glyph_image *fonts_image(paint_fonts *fonts, font_glyph glyph, font_style style) {
    raster_style rounded = round_style(style);
    uint64_t key = reel_hash_number(0, (uint64_t)glyph.face << 32 | glyph.index);
    key = reel_hash_number(key, (uint64_t)rounded.size << 32 | (unsigned)rounded.outline);
    key = reel_hash_number(key, (uint64_t)rounded.flags << 32 | (unsigned)rounded.phase) | 1;
    cached_glyph *slot = find_slot(fonts, key);
    if (!slot->key) {
        if (fonts->glyph_count > CACHE_SLOTS * 3 / 4)
            empty_atlas(fonts);
        glyph_image image = make_image(fonts, glyph, rounded);
        slot = find_slot(fonts, key);
        *slot = (cached_glyph){key, image};
        fonts->glyph_count++;
    }
    return &slot->image;
}
