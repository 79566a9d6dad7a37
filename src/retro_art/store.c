// A build's memory, its output and its names.
#include "art.h"

#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>

static int *find_bucket(const art_set *set, const void *record) {
    size_t at = reel_hash_bytes(0, record, set->size);
    for (;; at++) {
        int *bucket = &set->buckets[at & (size_t)(set->bucket_count - 1)];
        if (*bucket == 0 ||
            memcmp(set->records.data + (*bucket - 1) * set->size, record, set->size) == 0)
            return bucket;
    }
}

static bool grow(art_set *set) {
    int count = set->bucket_count ? 4 * set->bucket_count : 256;
    int *buckets = calloc((size_t)count, sizeof *buckets);
    if (!buckets)
        return false;
    free(set->buckets);
    set->buckets = buckets;
    set->bucket_count = count;
    for (int i = 0; i < set->count; i++)
        *find_bucket(set, set->records.data + i * set->size) = i + 1;
    return true;
}

int art_set_add(art_set *set, const void *record) {
    if (2 * set->count >= set->bucket_count && !grow(set))
        return -1;
    int *bucket = find_bucket(set, record);
    if (*bucket == 0) {
        reel_bytes_append(&set->records, record, set->size);
        if (set->records.failed)
            return -1;
        *bucket = ++set->count;
    }
    return *bucket - 1;
}

int art_set_find(const art_set *set, const void *record) {
    return set->count > 0 ? *find_bucket(set, record) - 1 : -1;
}

void art_set_free(art_set *set) {
    reel_bytes_free(&set->records);
    free(set->buckets);
    *set = (art_set){.size = set->size};
}

bool art_fail_memory(art_build *build) {
    return reel_fail(build->error, "out of memory for the game's art");
}

void *art_alloc(art_build *build, size_t size) {
    void *block = reel_arena_alloc(build->arena, size > 0 ? size : 1);
    if (!block)
        art_fail_memory(build);
    return block;
}

const char *art_keep_text(art_build *build, const char *text) {
    char *copy = art_alloc(build, strlen(text) + 1);
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

uint32_t art_store(art_build *build, const void *data, size_t size) {
    static const uint8_t padding[3];
    reel_bytes *bytes = &build->art->data;
    uint32_t offset = (uint32_t)bytes->size;
    if (size > 0)
        reel_bytes_append(bytes, data, size);
    reel_bytes_append(bytes, padding, -size & 3);
    return offset;
}

bool art_add_name(art_build *build, const reel_data_entry *entry, const char *text, rom_kind kind,
                  uint32_t item) {
    for (int i = 0; i < build->name_count; i++)
        if (strcmp(build->names[i].text, text) == 0)
            return reel_data_fail(entry, NULL, build->error, "'%s' is also the name on line %d",
                                  text, build->names[i].entry->name.token.line);
    text = art_keep_text(build, text);
    if (!text ||
        !REEL_RESERVE(build->arena, build->names, build->name_capacity, build->name_count + 1))
        return art_fail_memory(build);
    build->names[build->name_count++] = (art_name){text, kind, item, entry};
    return true;
}

static int compare_names(const void *a, const void *b) {
    return retro_compare_text(((const art_name *)a)->text, ((const art_name *)b)->text);
}

bool art_store_names(art_build *build) {
    size_t count = (size_t)build->name_count;
    rom_name *names = art_alloc(build, count * sizeof *names);
    if (!names)
        return false;
    qsort(build->names, count, sizeof *build->names, compare_names);
    for (size_t i = 0; i < count; i++) {
        const art_name *name = &build->names[i];
        names[i] = (rom_name){art_store(build, name->text, strlen(name->text) + 1), name->kind,
                              name->item};
    }
    build->header.names = (rom_list){art_store(build, names, count * sizeof *names), count};
    return true;
}

bool art_fail_at(art_build *build, const reel_data_entry *entry) {
    reel_error cause = *build->error;
    return entry && reel_data_fail(entry, NULL, build->error, "%s", cause.message);
}

bool art_read(art_build *build, const reel_data_entry *entry, reel_data_target target) {
    target.arena = build->arena;
    if (!reel_data_read(entry, &target, build->error))
        return false;
    for (const reel_data_target *each = &target; each; each = each->next)
        if (!reel_fields_resolve(each->fields, each->def, build->error))
            return art_fail_at(build, entry);
    return true;
}
