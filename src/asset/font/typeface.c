#include "font.h"

#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>

#include "base/file_limits.h"
#include "base/file_private.h"
#include "base/sort.h"

static int compare_glyphs(const void *left, const void *right) {
    const reel_bitmap_glyph *a = left, *b = right;
    return (a->character > b->character) - (a->character < b->character);
}

static int compare_pairs(const void *left, const void *right) {
    const reel_kerning_pair *a = left, *b = right;
    uint64_t first = (uint64_t)a->first << 32 | a->second;
    uint64_t second = (uint64_t)b->first << 32 | b->second;
    return (first > second) - (first < second);
}

// Tools write some pairs twice, so their order is settled by the amount.
static int order_pairs(const void *left, const void *right) {
    const reel_kerning_pair *a = left, *b = right;
    int order = compare_pairs(a, b);
    return order ? order : a->amount - b->amount;
}

void typeface_finish(reel_typeface *font) {
    if (font->glyph_count > 0)
        sort_stably(font->glyphs, (size_t)font->glyph_count, sizeof *font->glyphs, compare_glyphs);
    if (font->pair_count > 0)
        sort_stably(font->pairs, (size_t)font->pair_count, sizeof *font->pairs, order_pairs);
    int metrics[] = {font->size, font->line_height, font->base, font->is_smooth};
    uint64_t hash = reel_hash_bytes(0, metrics, sizeof metrics);
    hash = reel_hash_bytes(hash, font->glyphs, font->glyph_count * sizeof *font->glyphs);
    hash = reel_hash_bytes(hash, font->pairs, font->pair_count * sizeof *font->pairs);
    for (int i = 0; i < font->page_count; i++) {
        const reel_image *page = font->pages[i];
        if (page)
            hash = reel_hash_bytes(hash, page->pixels, (size_t)page->width * page->height * 4);
    }
    font->hash = hash;
}

bool typeface_is_opaque(const reel_image *image) {
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        if (image->pixels[4 * i + 3] != 255)
            return false;
    }
    return true;
}

static bool has_outlines(const reel_bytes *file) {
    static const char signatures[][5] = {"\0\1\0\0", "OTTO", "true", "ttcf", "wOFF", "wOF2"};
    for (int i = 0; i < REEL_COUNT(signatures) && file->size >= 4; i++) {
        if (memcmp(file->data, signatures[i], 4) == 0)
            return true;
    }
    return false;
}

reel_typeface *reel_typeface_load(reel_source source, const char *path, reel_error *error) {
    reel_bytes file = {0};
    if (!reel_source_read_at_most(source, path, LARGEST_ASSET_FILE, &file, error))
        return NULL;
    reel_typeface *font = calloc(1, sizeof *font);
    if (font && has_outlines(&file)) {
        font->outlines = file;
        font->hash = reel_hash_bytes(0, file.data, file.size);
        return font;
    }
    bool is_read = font ? file_check_size(path, file.size, LARGEST_DATA_FILE, error) &&
                              bmfont_read(&(bmfont_reader){source, path, error, font}, &file)
                        : reel_fail(error, "%s: out of memory", path);
    reel_bytes_free(&file);
    if (is_read)
        return font;
    reel_typeface_destroy(font);
    return NULL;
}

void reel_typeface_destroy(reel_typeface *typeface) {
    if (!typeface)
        return;
    for (int i = 0; i < typeface->page_count; i++)
        reel_image_destroy(typeface->pages[i]);
    reel_bytes_free(&typeface->outlines);
    free(typeface->glyphs);
    free(typeface->pairs);
    free((void *)typeface->pages);
    free(typeface);
}

int reel_typeface_find(const reel_typeface *typeface, uint32_t character) {
    if (typeface->glyph_count == 0)
        return -1;
    const reel_bitmap_glyph *found =
        bsearch(&(reel_bitmap_glyph){character}, typeface->glyphs, (size_t)typeface->glyph_count,
                sizeof *found, compare_glyphs);
    return found ? (int)(found - typeface->glyphs) : -1;
}

int reel_typeface_kerning(const reel_typeface *typeface, uint32_t first, uint32_t second) {
    if (typeface->pair_count == 0)
        return 0;
    const reel_kerning_pair *found =
        bsearch(&(reel_kerning_pair){first, second}, typeface->pairs, (size_t)typeface->pair_count,
                sizeof *found, compare_pairs);
    return found ? found->amount : 0;
}
