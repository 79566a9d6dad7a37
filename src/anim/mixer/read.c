// Mixer files. An item of a list is an entry in the singular, whose first values are its names:
// `motion Move { ... }`, `transition Idle Move { ... }`.
#include <stdio.h>
#include <string.h>

#include "mixer.h"
#include "reel_fields.h"

enum {
    MOST_LISTS = 4,
    MOST_FIELDS = 32
};

// The entries that fill one list field, and the fields that one or two leading values set.
typedef struct list_syntax {
    const char *field, *entry, *one_value, *two_values[2];
} list_syntax;

static const list_syntax syntaxes[] = {
    {"parameters", "parameter", "name"},
    {"motions", "motion", "name", {"name", "clip"}},
    {"transitions", "transition", "to", {"from", "to"}},
    {"layers", "layer", "name", {"name", "motion"}},
    {"blend", "blend", "motion"},
    {"bones", "bone", "bone", {"bone", "weight"}},
    {"events", "event", "name", {"name", "time"}},
};

static const list_syntax *syntax_of(const reel_field *field) {
    for (int i = 0; i < REEL_COUNT(syntaxes); i++)
        if (strcmp(syntaxes[i].field, field->name) == 0)
            return &syntaxes[i];
    return NULL;
}

static bool read_block(const reel_data_entry *block, const reel_fields *fields, char *def,
                       reel_arena *arena, reel_error *error);

// Reads a leading value as if it were an entry of the block.
static bool read_value(const reel_data_entry *entry, int index, const char *name,
                       const reel_fields *fields, void *def, reel_error *error) {
    reel_data_entry alone = {entry->file, entry->name, &entry->values[index], 1};
    alone.name.text = name;
    return reel_data_read_entry(&alone, &(reel_data_target){fields, def}, error);
}

static bool read_names(const reel_data_entry *entry, const list_syntax *syntax,
                       const reel_fields *fields, void *def, reel_error *error) {
    int most = syntax->two_values[0] ? 2 : 1;
    if (entry->value_count > most)
        return reel_data_fail(entry, &entry->values[most], error,
                              "'%s' is one value too many for %s (put a name with spaces in "
                              "double quotes, and settings in braces)",
                              entry->values[most].text, syntax->entry);
    for (int i = 0; i < entry->value_count; i++) {
        const char *name = entry->value_count == 1 ? syntax->one_value : syntax->two_values[i];
        if (!read_value(entry, i, name, fields, def, error))
            return false;
    }
    return true;
}

static bool read_list(const reel_data_entry *block, const reel_field *field, char *def,
                      reel_arena *arena, reel_error *error) {
    const list_syntax *syntax = syntax_of(field);
    int count = 0;
    for (const reel_data_entry *entry = block->first; entry; entry = entry->next)
        count += reel_data_is(entry, syntax->entry);
    if (count == 0)
        return true;
    char *item = anim_alloc(arena, count * field->size, error);
    if (!item)
        return false;
    memcpy(def + field->offset, &item, sizeof item);
    memcpy(def + field->count_offset, &count, sizeof count);
    for (const reel_data_entry *entry = block->first; entry; entry = entry->next) {
        if (!reel_data_is(entry, syntax->entry))
            continue;
        if (!read_names(entry, syntax, field->fields, item, error) ||
            !read_block(entry, field->fields, item, arena, error))
            return false;
        item += field->size;
    }
    return true;
}

static char *place_of(const reel_data_entry *entry, reel_arena *arena, reel_error *error) {
    size_t size = strlen(entry->file) + sizeof ":2147483647:2147483647";
    char *place = anim_alloc(arena, size, error);
    if (place)
        snprintf(place, size, "%s:%d:%d", entry->file, entry->name.token.line,
                 entry->name.token.column);
    return place;
}

// The last field of every def is its `place`.
static bool read_block(const reel_data_entry *block, const reel_fields *fields, char *def,
                       reel_arena *arena, reel_error *error) {
    reel_field plain_items[MOST_FIELDS];
    reel_fields plain = *fields;
    plain.items = plain_items;
    plain.count = 0;
    const char *lists[MOST_LISTS + 1] = {0};
    int list_count = 0;
    for (const reel_field *field = fields->items; field < fields->items + fields->count; field++) {
        if (field->form != REEL_FIELD_FORM_LIST)
            plain_items[plain.count++] = *field;
        else if (read_list(block, field, def, arena, error))
            lists[list_count++] = syntax_of(field)->entry;
        else
            return false;
    }
    char *place = place_of(block, arena, error);
    memcpy(def + fields->items[fields->count - 1].offset, &place, sizeof place);
    return place && reel_data_read(block, &(reel_data_target){&plain, def, lists}, error);
}

bool reel_mixer_read(const reel_data *data, reel_arena *arena, reel_mixer_def *def,
                     reel_error *error) {
    *def = (reel_mixer_def){0};
    // Before the lists, which a newer file may write differently.
    if (!reel_data_check_version(reel_data_root(data), 1, error) ||
        !read_block(reel_data_root(data), &reel_mixer_def_fields, (char *)def, arena, error))
        return false;
    // The only mistake of the file as a whole is the motion that it starts with.
    const reel_data_entry *start = reel_data_find(data, "start");
    def->place = start ? place_of(start, arena, error) : def->place;
    return def->place != NULL;
}
