// The file of a terrain's changes: a header, then a zstd frame for each patch, which holds its
// place, heights and paint. Numbers are little-endian.
#include "landscape.h"

#include <string.h>

#include <zstd.h>

#include <reel/hash.h>

#include "base/file_limits.h"

enum {
    EDITS_VERSION = 1,
    PATCH_BYTES = sizeof(reel_terrain_patch) - offsetof(reel_terrain_patch, x)
};

static const char signature[8] = "REELLAND";

typedef struct edits_header {
    char signature[8];
    uint32_t version;
    // 0 for an endless terrain.
    int32_t columns, rows;
    float spacing;
    uint64_t patch_count;
    // Of all that follows.
    uint64_t hash;
} edits_header;

static void append_patch(reel_bytes *file, const reel_terrain_patch *patch) {
    uint8_t packed[ZSTD_COMPRESSBOUND(PATCH_BYTES)];
    size_t size = ZSTD_compress(packed, sizeof packed, &patch->x, PATCH_BYTES, 3);
    file->failed |= ZSTD_isError(size) != 0;
    reel_bytes_append(file, packed, ZSTD_isError(size) ? 0 : size);
}

bool reel_terrain_encode(const reel_terrain *terrain, reel_bytes *file, reel_error *error) {
    const reel_landscape *land = terrain->landscape;
    edits_header header = {.version = EDITS_VERSION,
                           land->columns,
                           land->rows,
                           land->grid.spacing,
                           (uint64_t)terrain->patch_count};
    size_t start = file->size;
    memcpy(header.signature, signature, sizeof signature);
    reel_bytes_append(file, &header, sizeof header);
    for (int i = 0; i < terrain->patch_count; i++)
        append_patch(file, &terrain->patches[terrain->order[i]]);
    reel_terrain_patch plain;
    for (plain.z = 0; land->def.height_count > 0 && plain.z * PATCH < land->rows; plain.z++) {
        for (plain.x = 0; plain.x * PATCH < land->columns; plain.x++) {
            if (terrain_find_patch(terrain, plain.x, plain.z))
                continue;
            terrain_patch_start(land, &plain);
            append_patch(file, &plain);
            header.patch_count++;
        }
    }
    if (file->failed)
        return reel_fail(error, "out of memory");
    header.hash =
        reel_hash_bytes(0, file->data + start + sizeof header, file->size - start - sizeof header);
    memcpy(file->data + start, &header, sizeof header);
    return true;
}

static bool check_header(const reel_landscape *land, const uint8_t *data, size_t size,
                         edits_header *header, reel_error *error) {
    if (size < sizeof signature || memcmp(data, signature, sizeof signature) != 0)
        return reel_fail(error, "this is not a file of a terrain's changes");
    if (size < sizeof *header)
        return reel_fail(error, "the file is cut off");
    memcpy(header, data, sizeof *header);
    if (header->version != EDITS_VERSION)
        return reel_fail(error, "the file is of version %u, and this release reads version %d",
                         header->version, EDITS_VERSION);
    if (header->hash != reel_hash_bytes(0, data + sizeof *header, size - sizeof *header))
        return reel_fail(error, "the file is cut off or damaged");
    if (header->columns != land->columns || header->rows != land->rows ||
        header->spacing != land->grid.spacing)
        return reel_fail(error,
                         "it was saved from %d by %d heights %g m apart, and this terrain has %d "
                         "by %d, %g m apart (0 is endless)",
                         header->columns, header->rows, header->spacing, land->columns, land->rows,
                         land->grid.spacing);
    return true;
}

static bool is_sound(const reel_terrain_grid *grid, const reel_terrain_patch *patch) {
    for (int i = 0; i < PATCH * PATCH; i++)
        if (!(fabsf(patch->heights[i]) <= 2e5f))
            return false;
    return patch->x >= grid->first_column >> PATCH_SHIFT &&
           patch->x <= grid->last_column >> PATCH_SHIFT &&
           patch->z >= grid->first_row >> PATCH_SHIFT && patch->z <= grid->last_row >> PATCH_SHIFT;
}

// A patch that is as the landscape has it takes no memory.
static bool add_patch(reel_terrain *terrain, const reel_terrain_patch *read) {
    reel_terrain_patch plain = {.x = read->x, .z = read->z};
    terrain_patch_start(terrain->landscape, &plain);
    if (memcmp(&plain.x, &read->x, PATCH_BYTES) == 0)
        return true;
    reel_terrain_patch *patch = terrain_patch_open(terrain, read->x, read->z);
    if (patch) {
        memcpy(&patch->x, &read->x, PATCH_BYTES);
        terrain_patch_seal(terrain, patch);
    }
    return patch != NULL;
}

static bool read_patches(reel_terrain *terrain, const uint8_t *data, size_t size, uint64_t count,
                         reel_error *error) {
    reel_terrain_patch patch;
    for (; count > 0; count--) {
        size_t length = ZSTD_findFrameCompressedSize(data, size);
        if (ZSTD_isError(length) ||
            ZSTD_decompress(&patch.x, PATCH_BYTES, data, length) != PATCH_BYTES ||
            !is_sound(&terrain->landscape->grid, &patch))
            return reel_fail(error, "the file is damaged");
        if (!add_patch(terrain, &patch))
            return reel_fail(error, "out of memory for the changes to a terrain");
        data += length;
        size -= length;
    }
    return size == 0 || reel_fail(error, "the file is damaged");
}

bool reel_terrain_decode(reel_terrain *terrain, const void *data, size_t size, reel_error *error) {
    edits_header header = {0};
    reel_terrain read = {terrain->landscape, terrain->arena};
    bool is_read = check_header(terrain->landscape, data, size, &header, error) &&
                   read_patches(&read, (const uint8_t *)data + sizeof header, size - sizeof header,
                                header.patch_count, error);
    reel_terrain_reset(is_read ? terrain : &read);
    if (is_read)
        *terrain = read;
    return is_read;
}

static bool load_edits(reel_terrain *terrain, reel_source source, const char *path,
                       reel_error *error) {
    reel_bytes file = {0};
    bool is_read = reel_source_read_at_most(source, path, LARGEST_ASSET_FILE, &file, error) &&
                   (reel_terrain_decode(terrain, file.data, file.size, error) ||
                    reel_fail_within(error, "%s", path));
    reel_bytes_free(&file);
    return is_read;
}

bool reel_terrain_start(reel_terrain *terrain, reel_source source, reel_error *error) {
    const reel_terrain_def *def = &terrain->landscape->def;
    reel_terrain made = {terrain->landscape, terrain->arena};
    bool is_made = !def->edits || load_edits(&made, source, def->edits, error);
    for (int i = 0; is_made && i < def->stroke_count; i++)
        is_made = reel_terrain_brush(&made, &def->strokes[i], error) ||
                  reel_fail_within(error, "stroke %d", i + 1);
    reel_terrain_reset(is_made ? terrain : &made);
    if (is_made)
        *terrain = made;
    return is_made;
}
