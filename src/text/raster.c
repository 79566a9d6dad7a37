// The pixels of one glyph at one size: from outlines through FreeType, or resampled from a page.
#include "text/typesetter.h"

#include <string.h>

#include <freetype/ftglyph.h>

enum {
    LARGEST_RASTER = 2048,
    WIDEST_BITMAP_RIM = 24,
};

// Clears room for so many pixels, and a border that lets a turned glyph fade out at its edges.
static text_raster start_raster(reel_typesetter *self, int left, int top, int width, int height) {
    text_raster raster = {left - 1, top - 1, width + 2, height + 2};
    if (width <= 0 || height <= 0 || raster.width > LARGEST_RASTER ||
        raster.height > LARGEST_RASTER ||
        !TEXT_ROOM(self->pixels, raster.width * raster.height * 4))
        return (text_raster){0};
    raster.pixels = memset(self->pixels.items, 0, (size_t)raster.width * raster.height * 4);
    return raster;
}

static uint8_t *inner_pixel(const text_raster *raster, int x, int y) {
    return raster->pixels + 4 * ((size_t)(y + 1) * raster->width + x + 1);
}

static int coverage_at(const FT_Bitmap *bitmap, int x, int y) {
    const uint8_t *row = bitmap->buffer + (ptrdiff_t)y * bitmap->pitch;
    if (bitmap->pixel_mode == FT_PIXEL_MODE_MONO)
        return (row[x / 8] >> (7 - x % 8) & 1) * 255;
    return row[x];
}

static text_raster from_outlines(reel_typesetter *self, FT_Face face, unsigned index,
                                 text_raster_style style) {
    int hinting = style.is_hard     ? FT_LOAD_TARGET_MONO
                  : style.is_hinted ? FT_LOAD_TARGET_LIGHT
                                    : FT_LOAD_NO_HINTING;
    FT_Glyph shape;
    if (FT_Set_Char_Size(face, 0, style.size, 72, 72) != 0 ||
        FT_Load_Glyph(face, index, FT_LOAD_NO_BITMAP | hinting) != 0 ||
        FT_Get_Glyph(face->glyph, &shape) != 0)
        return (text_raster){0};
    if (style.outline > 0) {
        FT_Stroker_Set(self->stroker, style.outline, FT_STROKER_LINECAP_ROUND,
                       FT_STROKER_LINEJOIN_ROUND, 0);
        FT_Glyph_StrokeBorder(&shape, self->stroker, false, true);
    }
    text_raster raster = {0};
    FT_Render_Mode mode = style.is_hard ? FT_RENDER_MODE_MONO : FT_RENDER_MODE_NORMAL;
    if (FT_Glyph_To_Bitmap(&shape, mode, &(FT_Vector){style.phase, 0}, true) == 0) {
        FT_BitmapGlyph drawn = (FT_BitmapGlyph)shape;
        raster = start_raster(self, drawn->left, -drawn->top, (int)drawn->bitmap.width,
                              (int)drawn->bitmap.rows);
        for (int y = 0; y < raster.height - 2; y++) {
            for (int x = 0; x < raster.width - 2; x++)
                memset(inner_pixel(&raster, x, y), coverage_at(&drawn->bitmap, x, y), 4);
        }
    }
    FT_Done_Glyph(shape);
    return raster;
}

static float overlap(int texel, float from, float to) {
    return reel_min((float)texel + 1, to) - reel_max((float)texel, from);
}

// Averages a square of the glyph's texels. One texel wide, that is bilinear filtering; one pixel
// wide, it keeps enlarged texels sharp and even.
static void sample(const reel_image *page, const reel_bitmap_glyph *glyph, reel_vec2 middle,
                   float width, uint8_t pixel[4]) {
    reel_vec2 from = {middle.x - width / 2, middle.y - width / 2};
    reel_vec2 to = {from.x + width, from.y + width};
    float sums[4] = {0};
    for (int y = (int)reel_clamp(from.y, 0, 1e6f); y < glyph->height && (float)y < to.y; y++) {
        for (int x = (int)reel_clamp(from.x, 0, 1e6f); x < glyph->width && (float)x < to.x; x++) {
            const uint8_t *texel =
                page->pixels + 4 * ((size_t)(glyph->top + y) * page->width + glyph->left + x);
            float alpha = (float)texel[glyph->channel < 0 ? 3 : glyph->channel] *
                          overlap(x, from.x, to.x) * overlap(y, from.y, to.y);
            for (int channel = 0; channel < 3; channel++)
                sums[channel] += glyph->channel < 0 ? alpha * (float)texel[channel] / 255 : alpha;
            sums[3] += alpha;
        }
    }
    for (int channel = 0; channel < 4; channel++)
        pixel[channel] = (uint8_t)reel_clamp(sums[channel] / (width * width) + 0.5f, 0, 255);
}

static void spread(const text_raster *raster, uint8_t *rim, int x, int y, float radius,
                   bool is_square) {
    int reach = (int)ceilf(radius);
    float alpha = inner_pixel(raster, x, y)[3];
    for (int down = -reach; down <= reach; down++) {
        for (int across = -reach; across <= reach; across++) {
            float distance = is_square ? reel_max(fabsf((float)across), fabsf((float)down))
                                       : sqrtf((float)(across * across + down * down));
            uint8_t *reached = &rim[(y + down + 1) * raster->width + x + across + 1];
            *reached = (uint8_t)reel_max(*reached, alpha * reel_clamp(radius + 1 - distance, 0, 1));
        }
    }
}

static bool is_buried(const text_raster *raster, int x, int y) {
    return (inner_pixel(raster, x - 1, y)[3] & inner_pixel(raster, x + 1, y)[3] &
            inner_pixel(raster, x, y - 1)[3] & inner_pixel(raster, x, y + 1)[3]) == 255;
}

// Replaces the glyph with its white silhouette, grown by `radius`, for which it has room.
static bool grow(reel_typesetter *self, const text_raster *raster, float radius, bool is_square) {
    int count = raster->width * raster->height, reach = (int)ceilf(radius);
    if (!TEXT_ROOM(self->rim, count))
        return false;
    memset(self->rim.items, 0, (size_t)count);
    for (int y = reach; y < raster->height - 2 - reach; y++) {
        for (int x = reach; x < raster->width - 2 - reach; x++) {
            if (inner_pixel(raster, x, y)[3] > 0)
                spread(raster, self->rim.items, x, y, is_buried(raster, x, y) ? 1 : radius,
                       is_square);
        }
    }
    for (int i = 0; i < count; i++)
        memset(raster->pixels + 4 * (size_t)i, self->rim.items[i], 4);
    return true;
}

static text_raster from_bitmap(reel_typesetter *self, const reel_typeface *font, unsigned index,
                               text_raster_style style) {
    const reel_bitmap_glyph *glyph = &font->glyphs[index];
    float scale = text_bitmap_scale(font, (float)style.size / 64, style.is_hard);
    float filter = font->is_smooth ? reel_max(1 / scale, 1) : 1 / scale;
    float radius = reel_min((float)style.outline / 64, WIDEST_BITMAP_RIM);
    reel_vec2 corner = {(float)glyph->offset_x * scale + (float)style.phase / 64,
                        (float)(glyph->offset_y - font->base) * scale};
    float margin = ceilf(radius) + reel_max(filter * scale - 1, 0) / 2;
    reel_vec2 size = {(float)glyph->width * scale + 2 * margin,
                      (float)glyph->height * scale + 2 * margin};
    if (glyph->width == 0 || size.x + size.y + fabsf(corner.x) + fabsf(corner.y) > 1e6f)
        return (text_raster){0};
    int left = (int)floorf(corner.x - margin), top = (int)floorf(corner.y - margin);
    text_raster raster =
        start_raster(self, left, top, (int)ceilf(size.x) + 1, (int)ceilf(size.y) + 1);
    for (int y = 0; y < raster.height - 2; y++) {
        for (int x = 0; x < raster.width - 2; x++) {
            reel_vec2 middle = {((float)(left + x) + 0.5f - corner.x) / scale,
                                ((float)(top + y) + 0.5f - corner.y) / scale};
            sample(font->pages[glyph->page], glyph, middle, filter, inner_pixel(&raster, x, y));
        }
    }
    bool is_done = !raster.pixels || radius == 0 || grow(self, &raster, radius, !font->is_smooth);
    return is_done ? raster : (text_raster){0};
}

text_raster text_rasterize(reel_typesetter *self, text_face *face, unsigned index,
                           text_raster_style style) {
    return face->bitmap ? from_bitmap(self, face->bitmap, index, style)
                        : from_outlines(self, face->outlines, index, style);
}
