// Writes a megatexture from a stream of rows. Each level keeps one row of pages, and hands every
// pair of its rows to the next as one.
#include "format.h"

#include <stdlib.h>
#include <string.h>

#include <zstd.h>

#include <reel/hash.h>
#include <reel/math.h>

#include "base/file_private.h"

enum {
    LIGHT_STEPS = 1 << 14
};

typedef struct page_band {
    int width, height, rows_done;
    size_t stride;
    uint8_t *pixels;
} page_band;

struct reel_megatexture_writer {
    file_draft draft;
    ZSTD_CCtx *packer;
    mega_header header;
    mega_layout layout;
    mega_entry *index;
    page_band bands[MEGA_MOST_LEVELS];
    bool has_failed;
    // Levels are averaged as light, so that they stay as bright as the image.
    uint16_t light[256];
    uint8_t srgb[LIGHT_STEPS];
};

static void fill_tables(reel_megatexture_writer *writer) {
    for (int i = 0; i < 256; i++)
        writer->light[i] =
            (uint16_t)(reel_color_to_linear(reel_rgb((uint32_t)i)).z * (LIGHT_STEPS - 1) + 0.5f);
    for (int light = 0, level = 0; light < LIGHT_STEPS; light++) {
        while (level < 255 && 2 * light > writer->light[level] + writer->light[level + 1])
            level++;
        writer->srgb[light] = (uint8_t)level;
    }
}

static bool allocate(reel_megatexture_writer *writer, int width, int height) {
    writer->packer = ZSTD_createCCtx();
    writer->index = calloc(writer->layout.page_count, sizeof *writer->index);
    for (int level = 0; level < writer->layout.level_count; level++) {
        page_band *band = &writer->bands[level];
        *band = (page_band){((width - 1) >> level) + 1, ((height - 1) >> level) + 1,
                            .stride = (size_t)writer->layout.columns[level] * MEGA_PAGE * 4};
        band->pixels = malloc(band->stride * MEGA_PAGE);
        if (!band->pixels)
            return false;
    }
    return writer->packer && writer->index;
}

reel_megatexture_writer *reel_megatexture_begin(const char *path, int width, int height,
                                                bool is_lit, reel_error *error) {
    mega_layout layout;
    if (!mega_plan(&layout, width, height, error)) {
        reel_fail_within(error, "%s", path);
        return NULL;
    }
    reel_megatexture_writer *writer = calloc(1, sizeof *writer);
    if (writer) {
        writer->layout = layout;
        writer->header = (mega_header){
            .version = MEGA_VERSION, (uint32_t)width, (uint32_t)height, is_lit ? MEGA_FLAG_LIT : 0};
        memcpy(writer->header.signature, MEGA_SIGNATURE, sizeof writer->header.signature);
        writer->header.file_size =
            sizeof writer->header + sizeof *writer->index * layout.page_count;
        fill_tables(writer);
    }
    if (!writer || !allocate(writer, width, height))
        reel_fail(error, "%s: out of memory", path);
    else if (file_draft_open(&writer->draft, path, error))
        return writer;
    reel_megatexture_finish(writer, NULL);
    return NULL;
}

static bool write_band(reel_megatexture_writer *writer, int level, reel_error *error) {
    const page_band *band = &writer->bands[level];
    int last = (band->rows_done - 1) % MEGA_PAGE, columns = writer->layout.columns[level];
    for (int row = last + 1; row < MEGA_PAGE; row++)
        memcpy(band->pixels + row * band->stride, band->pixels + last * band->stride, band->stride);
    mega_entry *entries = writer->index + writer->layout.first_pages[level] +
                          (size_t)((band->rows_done - 1) / MEGA_PAGE) * columns;
    for (int column = 0; column < columns; column++) {
        uint8_t planes[MEGA_PLANES_SIZE], packed[MEGA_MOST_PACKED];
        mega_predict(band->pixels + (size_t)column * MEGA_PAGE * 4, band->stride, planes);
        size_t size =
            ZSTD_compressCCtx(writer->packer, packed, sizeof packed, planes, sizeof planes, 1);
        if (ZSTD_isError(size))
            return reel_fail(error, "%s: out of memory", writer->draft.path);
        if (!file_draft_write(&writer->draft, writer->header.file_size, packed, size, error))
            return false;
        entries[column] = (mega_entry){writer->header.file_size, (uint32_t)size,
                                       (uint32_t)reel_hash_bytes(0, packed, size)};
        writer->header.file_size += size;
    }
    return true;
}

static uint8_t *next_row(const page_band *band) {
    return band->pixels + band->rows_done % MEGA_PAGE * band->stride;
}

static void halve(const reel_megatexture_writer *writer, const uint8_t *upper, const uint8_t *lower,
                  uint8_t *out, int width) {
    const uint16_t *light = writer->light;
    for (int x = 0; x < width; x++, upper += 8, lower += 8, out += 4)
        for (int i = 0; i < 3; i++)
            out[i] = writer->srgb[(light[upper[i]] + light[upper[i + 4]] + light[lower[i]] +
                                   light[lower[i + 4]] + 2) /
                                  4];
}

bool reel_megatexture_add_row(reel_megatexture_writer *writer, const uint8_t *pixels,
                              reel_error *error) {
    page_band *band = writer->bands;
    if (writer->has_failed || band->rows_done == band->height)
        return reel_fail(error, "%s: takes no more rows", writer->draft.path);
    memcpy(next_row(band), pixels, (size_t)band->width * 4);
    for (int level = 0;; level++, band++) {
        uint8_t *row = next_row(band);
        for (size_t at = (size_t)band->width * 4; at < band->stride; at += 4)
            memcpy(row + at, row + at - 4, 4);
        bool is_last = ++band->rows_done == band->height, ends_pair = band->rows_done % 2 == 0;
        writer->has_failed =
            (is_last || band->rows_done % MEGA_PAGE == 0) && !write_band(writer, level, error);
        if (writer->has_failed)
            return false;
        if (level + 1 == writer->layout.level_count || !(is_last || ends_pair))
            return true;
        halve(writer, ends_pair ? row - band->stride : row, row, next_row(band + 1), band[1].width);
    }
}

static bool complete(reel_megatexture_writer *writer, reel_error *error) {
    size_t count = (size_t)writer->layout.page_count;
    if (writer->has_failed || writer->bands[0].rows_done < writer->bands[0].height)
        return reel_fail(error, "%s: lacks some of its rows", writer->draft.path);
    writer->header.hash = mega_hash(&writer->header, writer->index, (int)count);
    return file_draft_write(&writer->draft, 0, &writer->header, sizeof writer->header, error) &&
           file_draft_write(&writer->draft, sizeof writer->header, writer->index,
                            sizeof *writer->index * count, error) &&
           file_draft_commit(&writer->draft, error);
}

bool reel_megatexture_finish(reel_megatexture_writer *writer, reel_error *error) {
    if (!writer)
        return false;
    bool is_complete = writer->draft.is_open && complete(writer, error);
    file_draft_discard(&writer->draft);
    for (int level = 0; level < MEGA_MOST_LEVELS; level++)
        free(writer->bands[level].pixels);
    ZSTD_freeCCtx(writer->packer);
    free(writer->index);
    free(writer);
    return is_complete;
}
