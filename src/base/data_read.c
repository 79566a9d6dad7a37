// Data documents: from entries to the fields of a def.
#include "base/data_private.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <reel/unit.h>

#include "base/color_text.h"
#include "base/field_hint.h"
#include "base/internal.h"

// The values of one entry, as they are used up.
typedef struct cursor {
    const reel_data_entry *entry;
    const reel_field *field;
    int used;
    reel_error *error;
} cursor;

bool data_can_hold(const reel_field *field) {
    return !field->hidden && field->type != REEL_FIELD_TYPE_OPAQUE &&
           field->type != REEL_FIELD_TYPE_HANDLE;
}

static bool fail_value(const cursor *at, const reel_data_value *value, const char *wanted) {
    return reel_data_fail(at->entry, value, at->error, "%s must be %s, not '%s'", at->field->name,
                          wanted, value->text);
}

const char *reel_data_unit(const reel_data_entry *entry) {
    if (entry->value_count == 0) {
        return "";
    }
    const reel_data_value *last = &entry->values[entry->value_count - 1];
    double number = 0;
    const char *suffix = reel_unit_split(last->text, &number);
    if (last->token.kind != REEL_TOKEN_KIND_WORD || (!suffix && entry->value_count == 1)) {
        return "";
    }
    return suffix && suffix[0] != '/' ? suffix : last->text;
}

// A unit at the end of the entry counts for each number in it.
static bool read_quantity(cursor *at, double *number) {
    const reel_data_value *value = &at->entry->values[at->used++];
    const reel_data_value *last = &at->entry->values[at->entry->value_count - 1];
    const char *unit = at->field->unit ? reel_data_unit(at->entry) : "";
    *number = value->token.number;
    if (value->token.kind != REEL_TOKEN_KIND_NUMBER &&
        (value != last || !unit[0] || !reel_unit_split(value->text, number))) {
        return fail_value(at, value, "a number");
    }
    at->used += value + 1 == last && unit == last->text;
    double factor = 1;
    reel_error cause;
    if (!reel_unit_factor(unit, at->field->unit, &factor, &cause)) {
        return reel_data_fail(at->entry, last, at->error, "%s: %s", at->field->name, cause.message);
    }
    *number *= factor;
    return true;
}

static bool read_number(cursor *at, double low, double high, double *number) {
    if (at->used == at->entry->value_count) {
        return reel_data_fail(at->entry, NULL, at->error, "%s needs more numbers", at->field->name);
    }
    const reel_data_value *value = &at->entry->values[at->used];
    const reel_field *field = at->field;
    if (!read_quantity(at, number)) {
        return false;
    }
    low = (field->has_range ? field->low : low) + field->is_index;
    high = (field->has_range ? field->high : high) + field->is_index;
    if ((*number < low || *number > high) && *number != value->token.number) {
        return reel_data_fail(at->entry, value, at->error,
                              "%s must be from %.10g to %.10g %s, not %.6g", field->name, low, high,
                              field->unit, *number);
    }
    if (*number < low || *number > high) {
        return reel_data_fail(at->entry, value, at->error, "%s must be from %.10g to %.10g, not %s",
                              field->name, low, high, value->text);
    }
    *number -= field->is_index;
    return true;
}

static bool read_whole(cursor *at, double low, double high, double *number) {
    const reel_data_value *value = &at->entry->values[at->used];
    return read_number(at, low, high, number) &&
           (*number == floor(*number) || fail_value(at, value, "a whole number"));
}

// From its digits, because a double holds only 53 bits.
static bool read_long(cursor *at, void *item) {
    const reel_data_value *value = &at->entry->values[at->used];
    bool is_signed = at->field->type == REEL_FIELD_TYPE_INT64;
    double rough = 0;
    if (!read_number(at, is_signed ? -0x1p63 : 0, is_signed ? 0x1p63 : 0x1p64, &rough)) {
        return false;
    }
    char *end = NULL;
    errno = 0;
    uint64_t bits =
        is_signed ? (uint64_t)strtoll(value->text, &end, 10) : strtoull(value->text, &end, 10);
    *(uint64_t *)item = bits - at->field->is_index;
    return (errno == 0 && *end == '\0') || fail_value(at, value, "a whole number of 64 bits");
}

static bool read_short(cursor *at, void *item) {
    const reel_field *field = at->field;
    bool is_signed = field->type == REEL_FIELD_TYPE_INT;
    double high = is_signed ? INT_MAX : (double)(((uint64_t)1 << 8 * field->size) - 1);
    double number = 0;
    if (!read_whole(at, is_signed ? -high : 0, high, &number)) {
        return false;
    }
    if (is_signed) {
        *(int *)item = (int)number;
    } else if (field->type == REEL_FIELD_TYPE_UINT8) {
        *(uint8_t *)item = (uint8_t)number;
    } else if (field->type == REEL_FIELD_TYPE_UINT16) {
        *(uint16_t *)item = (uint16_t)number;
    } else {
        *(uint32_t *)item = (uint32_t)number;
    }
    return true;
}

static bool read_floats(cursor *at, float *floats, int count) {
    if (at->entry->value_count - at->used < count) {
        return reel_data_fail(at->entry, NULL, at->error, "%s needs %d numbers", at->field->name,
                              count);
    }
    for (int index = 0; index < count; index++) {
        double number = 0;
        if (!read_number(at, -FLT_MAX, FLT_MAX, &number)) {
            return false;
        }
        floats[index] = (float)number;
    }
    return true;
}

static bool read_color(cursor *at, float *channels) {
    const reel_data_value *value = &at->entry->values[at->used];
    channels[3] = 1;
    if (value->token.kind == REEL_TOKEN_KIND_NUMBER) {
        return read_floats(at, channels, at->entry->value_count <= 3 ? 3 : 4);
    }
    double read[4];
    reel_error cause;
    if (!color_text_read(value->text, read, &cause)) {
        return reel_data_fail(at->entry, value, at->error,
                              "%s must be a colour such as #ff8800, orange or 1 0.5 0: %s",
                              at->field->name, cause.message);
    }
    for (int channel = 0; channel < 4; channel++) {
        channels[channel] = (float)read[channel];
    }
    at->used++;
    return true;
}

static bool read_choice(cursor *at, const reel_data_value *value, int *item) {
    bool flag = false;
    const char *as_switch = !reel_data_flag(value, &flag) ? value->text : flag ? "on" : "off";
    for (const reel_choice *choice = at->field->choices; choice->name; choice++) {
        if (strcasecmp(choice->name, value->text) == 0 || strcmp(choice->name, as_switch) == 0) {
            *item = choice->value;
            return true;
        }
    }
    reel_error cause;
    return reel_choice_find(at->field->choices, value->text, item, &cause) ||
           reel_data_fail(at->entry, value, at->error, "%s: %s", at->field->name, cause.message);
}

static bool read_word(cursor *at, void *item) {
    const reel_data_value *value = &at->entry->values[at->used++];
    switch (at->field->type) {
    case REEL_FIELD_TYPE_BOOL:
        return reel_data_flag(value, item) || fail_value(at, value, "true or false");
    case REEL_FIELD_TYPE_ENUM:
        return read_choice(at, value, item);
    case REEL_FIELD_TYPE_CHARS:
        if (strlen(value->text) >= at->field->size) {
            return reel_data_fail(at->entry, value, at->error, "%s can hold at most %zu bytes",
                                  at->field->name, at->field->size - 1);
        }
        memset(item, 0, at->field->size);
        memcpy(item, value->text, strlen(value->text));
        return true;
    default:
        *(const char **)item = value->text;
        return true;
    }
}

static bool read_item(cursor *at, void *item) {
    switch (at->field->type) {
    case REEL_FIELD_TYPE_INT:
    case REEL_FIELD_TYPE_UINT8:
    case REEL_FIELD_TYPE_UINT16:
    case REEL_FIELD_TYPE_UINT32:
        return read_short(at, item);
    case REEL_FIELD_TYPE_INT64:
    case REEL_FIELD_TYPE_UINT64:
        return read_long(at, item);
    case REEL_FIELD_TYPE_DOUBLE:
        return read_number(at, -DBL_MAX, DBL_MAX, item);
    case REEL_FIELD_TYPE_COLOR:
        return read_color(at, item);
    default:
        return reel_field_float_count(at->field) > 0
                   ? read_floats(at, item, reel_field_float_count(at->field))
                   : read_word(at, item);
    }
}

static bool fail_too_many(const cursor *at) {
    const reel_data_value *extra = &at->entry->values[at->used];
    const char *advice = "";
    if (at->field->type == REEL_FIELD_TYPE_TEXT || at->field->type == REEL_FIELD_TYPE_CHARS) {
        advice = " (put text with spaces in double quotes)";
    } else if (extra->token.start[-1] == ',') {
        advice = " (write numbers as 1000 and 0.5, without commas)";
    }
    return reel_data_fail(at->entry, extra, at->error, "'%s' is one value too many for %s%s",
                          extra->text, at->field->name, advice);
}

// Returns how many items it read, or -1.
static int read_values(cursor *at, char *items, int room) {
    const reel_data_entry *entry = at->entry;
    if (entry->block_end || (entry->value_count == 0 && !at->field->has_count)) {
        reel_data_fail(entry, NULL, at->error, "%s needs a value%s", at->field->name,
                       entry->block_end ? ", not a block" : "");
        return -1;
    }
    int count = 0;
    for (; at->used < entry->value_count; count++) {
        void *item = items + at->field->size * count;
        if (!(count < room ? read_item(at, item) : fail_too_many(at))) {
            return -1;
        }
        reel_field_keep_zero(at->field, item);
    }
    return count;
}

static bool holds_many(const reel_field *field) {
    return field->form == REEL_FIELD_FORM_ARRAY || field->form == REEL_FIELD_FORM_LIST;
}

static const reel_data_entry *next_namesake(const reel_data_entry *entry) {
    const reel_data_entry *later = entry->next;
    while (later && !reel_data_is(later, entry->name.text)) {
        later = later->next;
    }
    return later;
}

// Structs are blocks, and a list of them repeats the entry. Returns how many it read, or -1.
static int read_structs(const cursor *at, reel_arena *arena, char *items, int room) {
    const reel_field *field = at->field;
    int count = 0;
    for (const reel_data_entry *entry = at->entry; entry; count++) {
        reel_data_target target = {field->fields, items + field->size * count, .arena = arena};
        if (count == room) {
            reel_data_fail(entry, NULL, at->error, "%s can come at most %d times", field->name,
                           room);
            return -1;
        }
        if (!entry->block_end || entry->value_count > 0) {
            reel_data_fail(entry, NULL, at->error, "%s needs a block in braces, and no value",
                           field->name);
            return -1;
        }
        if (!reel_data_read(entry, &target, at->error)) {
            return -1;
        }
        entry = holds_many(field) ? next_namesake(entry) : NULL;
    }
    return count;
}

static int room_for(const reel_field *field, const reel_data_entry *entry) {
    if (field->form != REEL_FIELD_FORM_LIST) {
        return field->form == REEL_FIELD_FORM_ARRAY ? field->length : 1;
    }
    int room = entry->value_count;
    for (; entry && field->type == REEL_FIELD_TYPE_STRUCT; entry = next_namesake(entry)) {
        room++;
    }
    return room;
}

static bool read_field(cursor *at, char *def, reel_arena *arena) {
    const reel_field *field = at->field;
    int room = room_for(field, at->entry);
    char *items = def + field->offset;
    if (field->form == REEL_FIELD_FORM_POINTER || field->form == REEL_FIELD_FORM_LIST) {
        items = arena ? reel_arena_alloc(arena, field->size * (room + 1)) : NULL;
        if (!items) {
            return reel_data_fail(at->entry, NULL, at->error, "there is no room for %s",
                                  field->name);
        }
        memcpy(def + field->offset, &items, sizeof items);
    }
    int count = field->type == REEL_FIELD_TYPE_STRUCT ? read_structs(at, arena, items, room)
                                                      : read_values(at, items, room);
    if (count >= 0 && field->has_count) {
        memcpy(def + field->count_offset, &count, sizeof count);
    }
    return count >= 0;
}

// Moves `*target` to the one that has the field.
static const reel_field *find_field(const reel_data_entry *entry, const reel_data_target **target) {
    for (; *target; *target = (*target)->next) {
        const reel_fields *fields = (*target)->fields;
        for (int index = 0; fields && index < fields->count; index++) {
            const reel_field *field = &fields->items[index];
            if (data_can_hold(field) && reel_data_is(entry, field->name)) {
                return field;
            }
        }
    }
    return NULL;
}

static bool is_other(const reel_data_entry *entry, const reel_data_target *target) {
    for (; target; target = target->next) {
        for (const char *const *other = target->others; other && *other; other++) {
            if (reel_data_is(entry, *other)) {
                return true;
            }
        }
    }
    return false;
}

static bool fail_unknown(const reel_data_entry *entry, const reel_data_target *target,
                         reel_error *error) {
    reel_suggestion nearest = {.wanted = entry->name.text};
    for (; target; target = target->next) {
        for (const char *const *other = target->others; other && *other; other++) {
            reel_suggestion_offer(&nearest, *other);
        }
        for (int index = 0; target->fields && index < target->fields->count; index++) {
            if (data_can_hold(&target->fields->items[index])) {
                reel_suggestion_offer(&nearest, target->fields->items[index].name);
            }
        }
        if (target->fields) {
            field_hint_nested(target->fields, &nearest);
        }
    }
    return reel_data_fail(entry, NULL, error, "unknown name '%s'%s", entry->name.text,
                          nearest.hint);
}

bool reel_data_read_entry(const reel_data_entry *entry, const reel_data_target *target,
                          reel_error *error) {
    const reel_data_target *owner = target;
    cursor at = {.entry = entry, .field = find_field(entry, &owner), .error = error};
    return at.field ? read_field(&at, owner->def, owner->arena)
                    : is_other(entry, target) || fail_unknown(entry, target, error);
}

static bool has_name(const reel_data_target *target, const char *name) {
    reel_data_entry entry = {.name.text = name};
    const reel_data_target *owner = target;
    return find_field(&entry, &owner) || is_other(&entry, target);
}

// The first entry of a block for each field that it has set so far.
typedef struct set_field {
    const reel_field *field;
    const reel_data_entry *entry;
} set_field;

static bool read_unless_repeated(const reel_data_entry *entry, const reel_data_target *target,
                                 reel_bytes *set, reel_error *error) {
    const reel_data_target *owner = target;
    set_field found = {find_field(entry, &owner), entry};
    for (size_t i = 0; i < set->size / sizeof found; i++) {
        const set_field *first = (const set_field *)set->data + i;
        if (first->field == found.field) {
            return (found.field->type == REEL_FIELD_TYPE_STRUCT && holds_many(found.field)) ||
                   reel_data_fail(entry, NULL, error, "%s was already set on line %d",
                                  found.field->name, first->entry->name.token.line);
        }
    }
    if (found.field) {
        reel_bytes_append(set, &found, sizeof found);
    }
    return set->failed ? reel_data_fail(entry, NULL, error, "out of memory")
                       : reel_data_read_entry(entry, target, error);
}

bool reel_data_read(const reel_data_entry *block, const reel_data_target *target,
                    reel_error *error) {
    bool is_root = block->name.text && !block->name.text[0];
    bool has_version = is_root && !has_name(target, "version");
    bool is_read = !has_version ||
                   reel_data_check_version(block, target->version ? target->version : 1, error);
    reel_bytes set = {0};
    for (const reel_data_entry *entry = block->first; is_read && entry; entry = entry->next) {
        is_read = (has_version && reel_data_is(entry, "version")) ||
                  read_unless_repeated(entry, target, &set, error);
    }
    reel_bytes_free(&set);
    return is_read;
}

bool reel_data_overlay(const reel_fields *fields, void *def, const void *changes,
                       reel_error *error) {
    char *resolved = calloc(2, fields->size);
    if (!resolved) {
        return reel_fail(error, "out of memory");
    }
    const char *unset = resolved + fields->size;
    memcpy(resolved, changes, fields->size);
    bool is_good = reel_fields_resolve(fields, resolved, error);
    for (int index = 0; is_good && index < fields->count; index++) {
        const reel_field *field = &fields->items[index];
        size_t size = field->form == REEL_FIELD_FORM_SINGLE  ? field->size
                      : field->form == REEL_FIELD_FORM_ARRAY ? field->size * field->length
                                                             : sizeof(void *);
        if (memcmp((const char *)changes + field->offset, unset, size) != 0) {
            memcpy((char *)def + field->offset, resolved + field->offset, size);
        }
    }
    free(resolved);
    return is_good;
}
