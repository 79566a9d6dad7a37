// Reads a megatexture's pages from disk, one at a time.
#include "format.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <zstd.h>

#include <reel/hash.h>

#include "base/file_private.h"
#include "terrain/internal.h"

struct reel_megatexture {
    atomic_int owners;
    int file;
    char name[256];
    mega_header header;
    mega_layout layout;
    mega_entry *index;
};

static bool read_at(int file, uint64_t offset, void *data, size_t size, reel_error *error) {
    int64_t count = file_read_at(file, offset, data, size);
    return count == (int64_t)size ||
           reel_fail(error, "%s", count < 0 ? strerror(errno) : "the file is cut off");
}

static bool read_header(reel_megatexture *texture, uint64_t size, reel_error *error) {
    mega_header *header = &texture->header;
    if (size == 0)
        return reel_fail(error, "the file is empty");
    bool is_whole = read_at(texture->file, 0, header, sizeof *header, error);
    size_t known = size < 8 ? (size_t)size : 8;
    if (memcmp(header->signature, MEGA_SIGNATURE, known) != 0)
        return reel_fail(error, "this is not a megatexture; `reel bake megatexture` makes one");
    if (!is_whole)
        return false;
    if (header->version != MEGA_VERSION)
        return reel_fail(error, "the file is of version %u, and this release reads version %d",
                         header->version, MEGA_VERSION);
    if (size < header->file_size)
        return reel_fail(error, "the file is cut off: it has %llu of its %llu bytes",
                         (unsigned long long)size, (unsigned long long)header->file_size);
    return mega_plan(&texture->layout, header->width, header->height, error);
}

static bool read_index(reel_megatexture *texture, reel_error *error) {
    int count = texture->layout.page_count;
    texture->index = malloc(sizeof *texture->index * count);
    if (!texture->index)
        return reel_fail(error, "out of memory");
    return read_at(texture->file, sizeof texture->header, texture->index,
                   sizeof *texture->index * count, error) &&
           (mega_hash(&texture->header, texture->index, count) == texture->header.hash ||
            reel_fail(error, "its header or its index is damaged"));
}

reel_megatexture *reel_megatexture_open(const char *path, const char *name, reel_error *error) {
    reel_megatexture *texture = calloc(1, sizeof *texture);
    if (!texture) {
        reel_fail(error, "%s: out of memory", name);
        return NULL;
    }
    atomic_init(&texture->owners, 1);
    snprintf(texture->name, sizeof texture->name, "%s", name);
    uint64_t size = 0;
    texture->file = file_open(path, &size, error);
    if (texture->file >= 0 && read_header(texture, size, error) && read_index(texture, error))
        return texture;
    reel_fail_within(error, "%s", name);
    reel_megatexture_close(texture);
    return NULL;
}

reel_megatexture *reel_megatexture_share(const reel_megatexture *texture) {
    reel_megatexture *shared = (reel_megatexture *)texture;
    atomic_fetch_add(&shared->owners, 1);
    return shared;
}

void reel_megatexture_close(reel_megatexture *texture) {
    if (!texture || atomic_fetch_sub(&texture->owners, 1) > 1)
        return;
    if (texture->file >= 0)
        system_file_close(texture->file);
    free(texture->index);
    free(texture);
}

reel_megatexture_info reel_megatexture_describe(const reel_megatexture *texture) {
    const mega_header *header = &texture->header;
    return (reel_megatexture_info){(int)header->width,
                                   (int)header->height,
                                   texture->layout.level_count,
                                   header->flags & MEGA_FLAG_LIT,
                                   header->hash,
                                   header->file_size};
}

static bool read_page(const reel_megatexture *texture, const mega_entry *entry, uint8_t *pixels,
                      reel_error *error) {
    uint8_t packed[MEGA_MOST_PACKED], planes[MEGA_PLANES_SIZE];
    if (entry->size > sizeof packed || entry->offset > texture->header.file_size)
        return reel_fail(error, "it is damaged");
    if (!read_at(texture->file, entry->offset, packed, entry->size, error))
        return false;
    if ((uint32_t)reel_hash_bytes(0, packed, entry->size) != entry->hash ||
        ZSTD_decompress(planes, sizeof planes, packed, entry->size) != sizeof planes)
        return reel_fail(error, "it is damaged");
    mega_restore(planes, pixels);
    return true;
}

bool reel_megatexture_read(const reel_megatexture *texture, int level, int column, int row,
                           uint8_t *pixels, reel_error *error) {
    const mega_layout *layout = &texture->layout;
    if (level < 0 || level >= layout->level_count || column < 0 || row < 0 ||
        column >= layout->columns[level] || row >= layout->rows[level])
        reel_fail(error, "there is no such page");
    else if (read_page(texture,
                       &texture->index[layout->first_pages[level] + row * layout->columns[level] +
                                       column],
                       pixels, error))
        return true;
    return reel_fail_within(error, "%s: page %d, %d of level %d", texture->name, column, row,
                            level);
}
