// Named values to and from the bytes of a saved game.
#include "world/saves/archive.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/sort.h"

// These numbers are in files.
typedef enum record_kind {
    RECORD_WHOLE = 1,
    RECORD_FLOAT = 2,
    RECORD_DOUBLE = 3,
    RECORD_ENTITY = 4,
    RECORD_BYTES = 5,
    RECORD_TEXT = 6,
} record_kind;

bool reel_archive_is_loading(const reel_archive *archive) {
    return archive->is_loading;
}

int reel_archive_version(const reel_archive *archive) {
    return archive->version;
}

bool archive_fail(reel_archive *archive, const char *name, const char *format, ...) {
    char cause[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return reel_world_fail(archive->world, "%s: %.*s%s: %s", archive->file,
                           (int)archive->path_lengths[archive->depth], archive->path, name, cause);
}

// The group's path and a name after it; NULL after a failure.
static const char *path_of(reel_archive *archive, const char *name) {
    size_t start = archive->path_lengths[archive->depth];
    if (archive->world->has_failed)
        return NULL;
    if (!name || !*name || start + strlen(name) >= sizeof archive->path) {
        archive_fail(archive, "", "a name must have 1 to %d bytes with its groups",
                     ARCHIVE_PATH_SIZE - 1);
        return NULL;
    }
    memcpy(archive->path + start, name, strlen(name) + 1);
    return archive->path;
}

void reel_archive_enter(reel_archive *archive, const char *name, int index) {
    char group[ARCHIVE_PATH_SIZE];
    snprintf(group, sizeof group, "%s[%d].", name ? name : "", index);
    if (archive->depth == ARCHIVE_MOST_DEPTH)
        archive_fail(archive, group, "groups nest at most %d deep", ARCHIVE_MOST_DEPTH);
    else if (path_of(archive, group))
        archive->path_lengths[++archive->depth] = strlen(archive->path);
}

void reel_archive_leave(reel_archive *archive) {
    archive->depth -= archive->depth > 0;
}

static int compare_paths(const void *first, const void *second) {
    return strcmp(((const archive_record *)first)->path, ((const archive_record *)second)->path);
}

bool archive_open(reel_archive *archive, const void *data, size_t size) {
    archive->is_loading = true;
    for (unpacker rest = unpacker_of(data, size); unpacker_left(&rest) > 0;) {
        archive_record record = {unpack_text(&rest)};
        record.kind = (int)unpack_number(&rest, RECORD_TEXT);
        record.content = unpack_block(&rest);
        if (rest.failed || !record.path[0])
            return reel_world_fail(archive->world, "%s: its records are damaged", archive->file);
        if (!REEL_RESERVE(NULL, archive->records, archive->record_capacity,
                          archive->record_count + 1))
            return reel_world_fail(archive->world, "%s: out of memory", archive->file);
        archive->records[archive->record_count++] = record;
    }
    if (archive->record_count > 0)
        sort_stably(archive->records, archive->record_count, sizeof(archive_record), compare_paths);
    for (int i = 1; i < archive->record_count; i++)
        if (compare_paths(&archive->records[i - 1], &archive->records[i]) == 0)
            return archive_fail(archive, archive->records[i].path, "the name is used twice");
    return true;
}

void archive_free(reel_archive *archive) {
    for (int i = 0; i < archive->block_count; i++)
        free(archive->blocks[i]);
    free((void *)archive->blocks);
    free(archive->records);
    reel_bytes_free(&archive->bytes);
}

static const archive_record *find_record(reel_archive *archive, const char *name) {
    archive_record wanted = {path_of(archive, name)};
    if (!wanted.path || archive->record_count == 0)
        return NULL;
    return bsearch(&wanted, archive->records, archive->record_count, sizeof wanted, compare_paths);
}

// `size` bytes must follow.
static bool begin_record(reel_archive *archive, const char *name, record_kind kind, size_t size) {
    const char *path = path_of(archive, name);
    if (!path)
        return false;
    pack_text(&archive->bytes, path);
    pack_number(&archive->bytes, kind);
    pack_number(&archive->bytes, size);
    return true;
}

// 0 for a type that is not plain.
static record_kind kind_of(reel_field_type type) {
    if (type >= REEL_FIELD_TYPE_BOOL && type <= REEL_FIELD_TYPE_UINT64)
        return RECORD_WHOLE;
    if (type >= REEL_FIELD_TYPE_FLOAT && type <= REEL_FIELD_TYPE_COLOR)
        return RECORD_FLOAT;
    if (type == REEL_FIELD_TYPE_HANDLE)
        return RECORD_ENTITY;
    return type == REEL_FIELD_TYPE_DOUBLE ? RECORD_DOUBLE : 0;
}

static int numbers_in(reel_field_type type) {
    if (type == REEL_FIELD_TYPE_VEC2 || type == REEL_FIELD_TYPE_VEC3)
        return type == REEL_FIELD_TYPE_VEC2 ? 2 : 3;
    return type >= REEL_FIELD_TYPE_VEC4 && type <= REEL_FIELD_TYPE_COLOR ? 4 : 1;
}

static int width_of(int kind) {
    return kind == RECORD_FLOAT ? 4 : 8;
}

// The bytes of one number of this type in memory.
static size_t size_of(reel_field_type type) {
    switch (type) {
    case REEL_FIELD_TYPE_BOOL:
    case REEL_FIELD_TYPE_UINT8:
        return 1;
    case REEL_FIELD_TYPE_UINT16:
        return 2;
    case REEL_FIELD_TYPE_INT:
    case REEL_FIELD_TYPE_UINT32:
        return 4;
    default:
        return (size_t)width_of(kind_of(type));
    }
}

static uint64_t get_bits(reel_field_type type, const void *item) {
    if (type == REEL_FIELD_TYPE_INT)
        return (uint64_t)(*(const int *)item);
    union {
        uint8_t one;
        uint16_t two;
        uint32_t four;
        uint64_t eight;
    } bits;
    size_t size = size_of(type);
    memcpy(&bits, item, size);
    return size == 1 ? bits.one : size == 2 ? bits.two : size == 4 ? bits.four : bits.eight;
}

static void set_bits(reel_field_type type, void *item, uint64_t bits) {
    size_t size = size_of(type);
    if (size == 1)
        *(uint8_t *)item = type == REEL_FIELD_TYPE_BOOL ? bits != 0 : (uint8_t)bits;
    else if (size == 2)
        *(uint16_t *)item = (uint16_t)bits;
    else if (size == 4)
        memcpy(item, &(uint32_t){(uint32_t)bits}, size);
    else
        memcpy(item, &bits, size);
}

static uint64_t convert(uint64_t bits, record_kind from, record_kind to) {
    union {
        uint64_t bits;
        double number;
    } wide = {bits};
    union {
        uint32_t bits;
        float number;
    } narrow = {(uint32_t)bits};
    if (from == RECORD_WHOLE)
        wide.number = (double)(int64_t)bits;
    else if (from == RECORD_FLOAT)
        wide.number = narrow.number;
    if (to == RECORD_WHOLE)
        return fabs(wide.number) < 9e18 ? (uint64_t)(int64_t)round(wide.number) : 0;
    narrow.number = fabs(wide.number) > 3e38 ? copysignf(INFINITY, wide.number < 0 ? -1.0f : 1.0f)
                                             : (float)wide.number;
    return to == RECORD_FLOAT ? narrow.bits : wide.bits;
}

static uint64_t pass(reel_archive *archive, const char *name, record_kind kind, uint64_t bits) {
    if (kind != RECORD_ENTITY || !bits || !archive->pass_entity)
        return bits;
    return archive->pass_entity(archive, name, (reel_entity){bits}).id;
}

static bool save_numbers(reel_archive *archive, const char *name, reel_field_type type,
                         const uint8_t *numbers, size_t count) {
    record_kind kind = kind_of(type);
    if (!begin_record(archive, name, kind, count * width_of(kind)))
        return false;
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = get_bits(type, numbers + i * size_of(type));
        pack_fixed(&archive->bytes, pass(archive, name, kind, bits), width_of(kind));
    }
    return true;
}

static bool load_numbers(reel_archive *archive, const char *name, reel_field_type type,
                         uint8_t *numbers, size_t count) {
    const archive_record *record = find_record(archive, name);
    if (!record)
        return false;
    record_kind kind = kind_of(type), stored = record->kind;
    if (stored != kind && (stored > RECORD_DOUBLE || kind > RECORD_DOUBLE))
        return archive_fail(archive, name, "the save holds another kind of value");
    unpacker rest = record->content;
    for (size_t i = 0; i < count && unpacker_left(&rest) > 0; i++) {
        uint64_t bits = unpack_fixed(&rest, width_of(stored));
        bits = stored == kind ? pass(archive, name, kind, bits) : convert(bits, stored, kind);
        set_bits(type, numbers + i * size_of(type), bits);
    }
    return true;
}

bool reel_archive_items(reel_archive *archive, const char *name, reel_field_type type, void *items,
                        int count) {
    if (!kind_of(type) || count < 0 || (count > 0 && !items))
        return archive_fail(archive, name ? name : "", "these are no numbers, vectors or entities");
    size_t numbers = (size_t)count * numbers_in(type);
    return archive->is_loading ? load_numbers(archive, name, type, items, numbers)
                               : save_numbers(archive, name, type, items, numbers);
}

bool reel_archive_count(reel_archive *archive, const char *name, int *count, int most) {
    bool is_there = REEL_ARCHIVE(archive, name, *count);
    if (*count >= 0 && *count <= most)
        return is_there;
    archive_fail(archive, name, "there is room for %d, not %d", most, *count);
    *count = 0;
    return false;
}

static bool pass_block(reel_archive *archive, const char *name, record_kind kind, unpacker *block) {
    if (!archive->is_loading) {
        if (!begin_record(archive, name, kind, unpacker_left(block)))
            return false;
        reel_bytes_append(&archive->bytes, block->at, unpacker_left(block));
        return true;
    }
    const archive_record *record = find_record(archive, name);
    if (record && record->kind != (int)kind)
        return archive_fail(archive, name, "the save holds another kind of value");
    if (record)
        *block = record->content;
    return record != NULL;
}

bool archive_text_pointer(reel_archive *archive, const char *name, const char **text) {
    if (!archive->is_loading && !*text)
        return false;
    unpacker block = archive->is_loading ? (unpacker){0} : unpacker_of(*text, strlen(*text) + 1);
    if (!pass_block(archive, name, RECORD_TEXT, &block))
        return false;
    *text = unpack_text(&block);
    return true;
}

bool reel_archive_text(reel_archive *archive, const char *name, char *text, size_t size) {
    const char *passed = text;
    if (!archive_text_pointer(archive, name, &passed))
        return false;
    if (strlen(passed) >= size)
        return archive_fail(archive, name, "the text has more than %zu bytes", size - 1);
    memmove(text, passed, strlen(passed) + 1);
    return true;
}

bool reel_archive_bytes(reel_archive *archive, const char *name, reel_bytes *bytes) {
    unpacker block = unpacker_of(bytes->data, bytes->size);
    if (!pass_block(archive, name, RECORD_BYTES, &block))
        return false;
    if (archive->is_loading) {
        reel_bytes_free(bytes);
        reel_bytes_append(bytes, block.at, unpacker_left(&block));
    }
    return !bytes->failed || archive_fail(archive, name, "out of memory");
}
