// Defs in an archive. Fields and choices go by name, so the engine's structs and enums may change.
#include <stdlib.h>
#include <string.h>

#include "base/internal.h"
#include "world/saves/archive.h"

// The most bytes that one list of a def may take.
#define MOST_LIST_BYTES (1 << 28)

static bool is_zero(const uint8_t *bytes, size_t size) {
    while (size > 0 && bytes[size - 1] == 0)
        size--;
    return size == 0;
}

static void *allocate(reel_archive *archive, const reel_field *field, int count) {
    void *block = NULL;
    if (REEL_RESERVE(NULL, archive->blocks, archive->block_capacity, archive->block_count + 1))
        block = calloc((size_t)count + 1, field->size);
    if (block)
        archive->blocks[archive->block_count++] = block;
    else
        archive_fail(archive, field->name, "out of memory");
    return block;
}

static void pass_choice(reel_archive *archive, const reel_field *field, int *value) {
    const char *name = reel_choice_name(field->choices, *value == REEL_ZERO_INT ? 0 : *value);
    reel_error error;
    if (!archive_text_pointer(archive, field->name, &name) || !archive->is_loading)
        return;
    if (reel_choice_find(field->choices, name, value, &error))
        reel_field_keep_zero(field, value);
    else
        archive_fail(archive, field->name, "%s", error.message);
}

static void pass_item(reel_archive *archive, const reel_field *field, void *item) {
    if (field->type == REEL_FIELD_TYPE_STRUCT)
        archive_def(archive, field->fields, item);
    else if (field->type == REEL_FIELD_TYPE_TEXT)
        archive_text_pointer(archive, field->name, item);
    else if (field->type == REEL_FIELD_TYPE_CHARS)
        reel_archive_text(archive, field->name, item, field->size);
    else
        pass_choice(archive, field, item);
}

static void pass_items(reel_archive *archive, const reel_field *field, uint8_t *items, int count) {
    if (field->type < REEL_FIELD_TYPE_TEXT || field->type == REEL_FIELD_TYPE_HANDLE) {
        reel_archive_items(archive, field->name, field->type, items, count);
        return;
    }
    for (int i = 0; i < count && !archive->world->has_failed; i++) {
        if (!archive->is_loading && is_zero(items + i * field->size, field->size))
            continue;
        reel_archive_enter(archive, field->name, i);
        pass_item(archive, field, items + i * field->size);
        reel_archive_leave(archive);
    }
}

// How many items a field has, or -1 if the save leaves it out.
static int pass_count(reel_archive *archive, const reel_field *field, uint8_t *def) {
    if (field->form == REEL_FIELD_FORM_SINGLE)
        return 1;
    int count = field->form == REEL_FIELD_FORM_ARRAY ? field->length : 1;
    int most = field->form == REEL_FIELD_FORM_LIST ? (int)(MOST_LIST_BYTES / field->size) : count;
    int *counter = field->has_count ? (int *)(def + field->count_offset) : &count;
    reel_archive_enter(archive, field->name, -1);
    bool is_there = reel_archive_count(archive, "count", counter, most);
    reel_archive_leave(archive);
    return is_there ? *counter : -1;
}

static void pass_field(reel_archive *archive, const reel_field *field, uint8_t *def) {
    bool is_pointer = field->form == REEL_FIELD_FORM_POINTER || field->form == REEL_FIELD_FORM_LIST;
    uint8_t *items = def + field->offset;
    size_t size = field->size * (field->form == REEL_FIELD_FORM_ARRAY ? field->length : 1);
    bool is_unset = is_zero(items, is_pointer ? sizeof(void *) : size);
    if (field->type == REEL_FIELD_TYPE_OPAQUE && !is_unset)
        archive_fail(archive, field->name, "it points to what cannot be saved");
    if (field->hidden || (is_unset && !archive->is_loading && !field->has_count))
        return;
    int count = pass_count(archive, field, def);
    if (count <= 0)
        return;
    if (is_pointer && archive->is_loading)
        *(void **)items = allocate(archive, field, count);
    items = is_pointer ? *(void **)items : items;
    if (items)
        pass_items(archive, field, items, count);
}

void archive_def(reel_archive *archive, const reel_fields *fields, void *def) {
    for (int i = 0; i < fields->count; i++)
        pass_field(archive, &fields->items[i], def);
}
