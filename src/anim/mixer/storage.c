// The memory of mixers, and the copy that each keeps of its def.
#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>

#include "anim/internal.h"
#include "base/internal.h"
#include "mixer.h"
#include "reel_fields.h"

struct anim_block {
    anim_block *next;
    size_t size;
    max_align_t bytes[];
};

void *anim_alloc(reel_arena *arena, size_t size, reel_error *error) {
    void *memory = arena ? reel_arena_alloc(arena, size) : calloc(1, size);
    if (!memory)
        reel_arena_fail(arena, error);
    return memory;
}

void anim_free(reel_arena *arena, void *memory, size_t size) {
    if (arena)
        reel_arena_free(arena, memory, size);
    else
        free(memory);
}

void *mixer_alloc(reel_mixer *mixer, int count, size_t item_size, reel_error *error) {
    size_t size = sizeof(anim_block) + (size_t)count * item_size;
    anim_block *block = anim_alloc(mixer->arena, size, error);
    if (!block)
        return NULL;
    block->next = mixer->blocks;
    block->size = size;
    mixer->blocks = block;
    return block->bytes;
}

void reel_mixer_destroy(reel_mixer *mixer) {
    while (mixer && mixer->blocks) {
        anim_block *block = mixer->blocks;
        mixer->blocks = block->next;
        anim_free(mixer->arena, block, block->size);
    }
    if (mixer)
        anim_free(mixer->arena, mixer, sizeof *mixer);
}

// What a text or list field points to, and how many items that is.
static char *items_of(const reel_field *field, const char *def, int *count) {
    char *items;
    memcpy(&items, def + field->offset, sizeof items);
    if (!items)
        *count = 0;
    else if (field->type == REEL_FIELD_TYPE_TEXT)
        *count = (int)strlen(items) + 1;
    else
        *count = *(const int *)(def + field->count_offset);
    return items;
}

static bool points_elsewhere(const reel_field *field) {
    return field->type == REEL_FIELD_TYPE_TEXT || field->form == REEL_FIELD_FORM_LIST;
}

// Replaces what a def points to by copies.
static bool copy_parts(reel_mixer *mixer, const reel_fields *fields, char *def, reel_error *error) {
    for (const reel_field *field = fields->items; field < fields->items + fields->count; field++) {
        if (!points_elsewhere(field))
            continue;
        int count;
        const char *items = items_of(field, def, &count);
        if (field->has_count && (count < 0 || count != *(int *)(def + field->count_offset)))
            return reel_fail(error, "%s does not have as many items as its count says",
                             field->name);
        size_t size = field->fields ? field->size : 1;
        char *copy = count > 0 ? mixer_alloc(mixer, count, size, error) : NULL;
        if (count > 0 && !copy)
            return false;
        if (copy)
            memcpy(copy, items, count * size);
        memcpy(def + field->offset, &copy, sizeof copy);
        for (int i = 0; field->fields && i < count; i++)
            if (!copy_parts(mixer, field->fields, copy + i * size, error))
                return false;
    }
    return true;
}

bool mixer_copy_def(reel_mixer *mixer, const reel_mixer_def *def, reel_error *error) {
    mixer->def = *def;
    return copy_parts(mixer, &reel_mixer_def_fields, (char *)&mixer->def, error);
}

static uint64_t hash_def(uint64_t hash, const reel_fields *fields, const char *def) {
    for (const reel_field *field = fields->items; field < fields->items + fields->count; field++) {
        if (!points_elsewhere(field)) {
            int length = field->form == REEL_FIELD_FORM_ARRAY ? field->length : 1;
            hash = reel_hash_bytes(hash, def + field->offset, field->size * length);
            continue;
        }
        int count;
        const char *items = items_of(field, def, &count);
        if (!field->fields)
            hash = reel_hash_text(hash, items);
        for (int i = 0; field->fields && i < count; i++)
            hash = hash_def(hash, field->fields, items + i * field->size);
    }
    return hash;
}

uint64_t reel_mixer_def_hash(const reel_mixer_def *def) {
    return hash_def(0, &reel_mixer_def_fields, (const char *)def);
}
