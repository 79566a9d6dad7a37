// The cells of a layer: as elements, as a list, as CSV, or as base64 that may be compressed.
#include "tiled.h"

#include <stdlib.h>
#include <string.h>

#include <zlib.h>
#include <zstd.h>

#include "asset/base64.h"

// The cells of a layer, or one chunk of an endless one.
typedef struct block {
    const cJSON *json;
    int left, top, columns, rows;
} block;

// Each returns how many cells it found, though it writes no more than `count`; or -1.

static int64_t read_list(tiled_reader *reader, const cJSON *list, uint32_t *cells, int count) {
    int64_t found = 0;
    TILED_EACH (item, list) {
        double id = cJSON_IsObject(item) ? tiled_number(reader, item, "gid", 0) : item->valuedouble;
        if (!(cJSON_IsObject(item) || cJSON_IsNumber(item)) || !(id >= 0 && id <= UINT32_MAX))
            return -1;
        if (found++ < count)
            cells[found - 1] = (uint32_t)id;
    }
    return found;
}

static int64_t read_csv(const char *text, uint32_t *cells, int count) {
    int64_t found = 0;
    while (*(text += strspn(text, ", \t\n\r"))) {
        char *end;
        unsigned long long id = strtoull(text, &end, 10);
        if (end == text || id > UINT32_MAX)
            return -1;
        if (found++ < count)
            cells[found - 1] = (uint32_t)id;
        text = end;
    }
    return found;
}

static int64_t inflate_into(const reel_bytes *packed, void *out, size_t size) {
    enum {
        ZLIB_OR_GZIP = 15 + 32
    };
    z_stream stream = {.next_in = packed->data,
                       .avail_in = (uInt)packed->size,
                       .next_out = out,
                       .avail_out = (uInt)size};
    bool is_whole =
        inflateInit2(&stream, ZLIB_OR_GZIP) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    inflateEnd(&stream);
    return is_whole ? (int64_t)stream.total_out : -1;
}

static int64_t read_base64(tiled_reader *reader, const cJSON *layer, const char *text,
                           uint32_t *cells, int count) {
    const char *compression = tiled_text(layer, "compression", "");
    reel_bytes packed = {0};
    reel_bytes_append(&packed, text, strlen(text));
    size_t room = sizeof *cells * (size_t)count;
    int64_t size = -1;
    if (packed.failed || !base64_decode(&packed)) {
        tiled_fail(reader, layer, "its cells are not valid base64");
    } else if (!*compression) {
        size = (int64_t)packed.size;
        if (packed.size > 0 && packed.size <= room)
            memcpy(cells, packed.data, packed.size);
    } else if (strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0) {
        size = inflate_into(&packed, cells, room);
    } else if (strcmp(compression, "zstd") == 0) {
        size_t unpacked = ZSTD_decompress(cells, room, packed.data, packed.size);
        size = ZSTD_isError(unpacked) ? -1 : (int64_t)unpacked;
    } else {
        tiled_fail(reader, layer, "the compression '%s' is not zlib, gzip or zstd", compression);
    }
    reel_bytes_free(&packed);
    return size < 0 || size % 4 ? -1 : size / 4;
}

static void read_block(tiled_reader *reader, const cJSON *json, const block *part,
                       reel_tile_layer *layer) {
    int count = part->columns * part->rows;
    uint32_t *cells = calloc((size_t)count + 1, sizeof *cells);
    if (!cells) {
        tiled_fail(reader, json, "out of memory");
        return;
    }
    const cJSON *elements = tiled_member(part->json, "cells");
    const cJSON *list = elements ? elements : tiled_member(part->json, "data");
    const char *text = tiled_text(part->json, "data", "");
    int64_t found = cJSON_IsArray(list) ? read_list(reader, list, cells, count)
                    : strcmp(tiled_text(json, "encoding", ""), "base64") == 0
                        ? read_base64(reader, json, text, cells, count)
                        : read_csv(text, cells, count);
    if (found < 0)
        tiled_fail(reader, json, "its cells are damaged");
    else if (found != count)
        tiled_fail(reader, json, "it has %lld cells, where %d x %d need %d", (long long)found,
                   part->columns, part->rows, count);
    for (int i = 0; i < count && tiled_check_cell(reader, json, cells[i]); i++) {
        int row = part->top - layer->top + i / part->columns;
        ((uint32_t *)
             layer->cells)[row * layer->columns + part->left - layer->left + i % part->columns] =
            cells[i];
    }
    free(cells);
}

static block measure_block(tiled_reader *reader, const cJSON *json, bool is_chunk) {
    block part = {json};
    if (is_chunk) {
        part.left = tiled_integer(reader, json, "x", 0, -TILED_FARTHEST, TILED_FARTHEST);
        part.top = tiled_integer(reader, json, "y", 0, -TILED_FARTHEST, TILED_FARTHEST);
    }
    part.columns = tiled_integer(reader, json, "width", reader->map->columns, 0, TILED_FARTHEST);
    part.rows = tiled_integer(reader, json, "height", reader->map->rows, 0, TILED_FARTHEST);
    return part;
}

static void grow_to_hold(reel_tile_layer *layer, block part) {
    if (layer->columns == 0) {
        layer->left = part.left;
        layer->top = part.top;
    }
    int right = (int)fmax(layer->left + layer->columns, part.left + part.columns);
    int bottom = (int)fmax(layer->top + layer->rows, part.top + part.rows);
    layer->left = (int)fmin(layer->left, part.left);
    layer->top = (int)fmin(layer->top, part.top);
    layer->columns = right - layer->left;
    layer->rows = bottom - layer->top;
}

void tiled_read_cells(tiled_reader *reader, const cJSON *json, reel_tile_layer *layer) {
    const cJSON *chunks = tiled_member(json, "chunks");
    const char *text = tiled_text(json, "data", "");
    // An empty layer of an endless map has no chunks, and no cells either.
    bool is_whole = !chunks && (text[strspn(text, " \t\n")] || tiled_member(json, "cells") ||
                                cJSON_GetArraySize(tiled_member(json, "data")) > 0);
    block whole = measure_block(reader, json, false);
    if (!chunks)
        grow_to_hold(layer, whole);
    TILED_EACH (chunk, chunks) {
        block part = measure_block(reader, chunk, true);
        if (part.columns == 0 || part.rows == 0)
            tiled_fail(reader, json, "one of its chunks has no size");
        grow_to_hold(layer, part);
    }
    if ((int64_t)layer->columns * layer->rows > TILED_MOST_CELLS)
        tiled_fail(reader, json, "it spans %d x %d cells; a layer may span %d in all",
                   layer->columns, layer->rows, TILED_MOST_CELLS);
    layer->cells = tiled_alloc(reader, (size_t)layer->columns * layer->rows, sizeof(uint32_t));
    if (is_whole && !reader->failed)
        read_block(reader, json, &whole, layer);
    TILED_EACH (chunk, chunks) {
        block part = measure_block(reader, chunk, true);
        read_block(reader, json, &part, layer);
    }
}
