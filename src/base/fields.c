// Defaults, checks and look-ups over the descriptions that the build generates.
#include <reel/fields.h>

#include <float.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include <reel/math.h>

#include "base/field_hint.h"
#include "base/internal.h"

static bool check_struct(const reel_fields *fields, const char *def, bool resolved,
                         reel_error *error);

static bool is_zero(const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (bytes[i]) {
            return false;
        }
    }
    return true;
}

static bool holds_int(const reel_field *field) {
    return field->type == REEL_FIELD_TYPE_INT || field->type == REEL_FIELD_TYPE_ENUM;
}

static bool is_in_place(const reel_field *field) {
    return field->form == REEL_FIELD_FORM_SINGLE || field->form == REEL_FIELD_FORM_ARRAY;
}

static int room_in_place(const reel_field *field) {
    return field->form == REEL_FIELD_FORM_ARRAY ? field->length : 1;
}

static bool takes_default(const reel_field *field, const char *def) {
    return field->has_default && is_in_place(field) &&
           is_zero(def + field->offset, field->size * room_in_place(field));
}

int reel_field_float_count(const reel_field *field) {
    bool floats = field->type >= REEL_FIELD_TYPE_FLOAT && field->type <= REEL_FIELD_TYPE_COLOR;
    return floats ? (int)(field->size / sizeof(float)) : 0;
}

void reel_field_keep_zero(const reel_field *field, void *item) {
    if (!is_in_place(field) || !is_zero(item, field->size)) {
        return;
    }
    for (int i = 0; i < reel_field_float_count(field); i++) {
        ((float *)item)[i] = REEL_ZERO;
    }
    if (field->type == REEL_FIELD_TYPE_DOUBLE) {
        *(double *)item = REEL_ZERO;
    } else if (holds_int(field) && field->has_default) {
        *(int *)item = REEL_ZERO_INT;
    }
}

static void fill_struct(const reel_fields *fields, char *def);

static void fill_item(const reel_field *field, void *item) {
    // Adding zero turns -0 into 0 and changes nothing else.
    for (int i = 0; i < reel_field_float_count(field); i++) {
        ((float *)item)[i] += 0.0f;
    }
    if (field->type == REEL_FIELD_TYPE_DOUBLE) {
        *(double *)item += 0.0;
    } else if (holds_int(field) && field->has_default && *(int *)item == REEL_ZERO_INT) {
        *(int *)item = 0;
    } else if (field->type == REEL_FIELD_TYPE_STRUCT) {
        fill_struct(field->fields, item);
    }
}

static void fill_field(const reel_fields *fields, const reel_field *field, char *def) {
    if (takes_default(field, def)) {
        memcpy(def + field->offset, (const char *)fields->defaults + field->offset,
               field->size * room_in_place(field));
    }
    for (int i = 0; is_in_place(field) && i < room_in_place(field); i++) {
        fill_item(field, def + field->offset + field->size * i);
    }
}

static void fill_struct(const reel_fields *fields, char *def) {
    for (const reel_field *field = fields->items; field < fields->items + fields->count; field++) {
        fill_field(fields, field, def);
    }
}

static bool check_number(const reel_field *field, double number, reel_error *error) {
    if (!isfinite(number)) {
        return reel_fail(error, "must be a finite number");
    }
    // A float cannot hold a limit such as 0.1 exactly, so its limits are rounded as it was.
    bool single = reel_field_float_count(field) > 0;
    double low = single ? (float)field->low : field->low;
    double high = single ? (float)field->high : field->high;
    if (field->has_range && (number < low || number > high)) {
        return reel_fail(error, "must be from %.7g to %.7g, not %.7g", low, high, number);
    }
    return true;
}

static int int_of(const reel_field *field, const void *item) {
    int value = *(const int *)item;
    return field->has_default && value == REEL_ZERO_INT ? 0 : value;
}

static bool check_item(const reel_field *field, const void *item, bool resolved,
                       reel_error *error) {
    switch (field->type) {
    case REEL_FIELD_TYPE_INT:
        return check_number(field, int_of(field, item), error);
    case REEL_FIELD_TYPE_UINT8:
        return check_number(field, *(const uint8_t *)item, error);
    case REEL_FIELD_TYPE_UINT16:
        return check_number(field, *(const uint16_t *)item, error);
    case REEL_FIELD_TYPE_UINT32:
        return check_number(field, *(const uint32_t *)item, error);
    case REEL_FIELD_TYPE_INT64:
        return check_number(field, (double)*(const int64_t *)item, error);
    case REEL_FIELD_TYPE_UINT64:
        return check_number(field, (double)*(const uint64_t *)item, error);
    case REEL_FIELD_TYPE_DOUBLE:
        return check_number(field, *(const double *)item, error);
    case REEL_FIELD_TYPE_ENUM:
        return int_of(field, item) == 0 || reel_choice_name(field->choices, int_of(field, item)) ||
               reel_fail(error, "%d is not a %s", int_of(field, item), field->type_name);
    case REEL_FIELD_TYPE_STRUCT:
        return check_struct(field->fields, item, resolved, error);
    default:
        for (int i = 0; i < reel_field_float_count(field); i++) {
            if (!check_number(field, ((const float *)item)[i], error)) {
                return false;
            }
        }
        return true;
    }
}

static bool check_field(const reel_field *field, const char *def, bool resolved,
                        reel_error *error) {
    const char *items = def + field->offset;
    if (!is_in_place(field)) {
        memcpy(&items, def + field->offset, sizeof items);
    }
    int count = items ? room_in_place(field) : 0;
    if (field->has_count) {
        int room = field->form == REEL_FIELD_FORM_ARRAY ? field->length : INT_MAX;
        count = *(const int *)(def + field->count_offset);
        if (count < 0 || count > room) {
            return reel_fail(error, "cannot have %d items", count);
        }
    }
    for (int i = 0; items && i < count; i++) {
        if (!check_item(field, items + field->size * i, resolved && is_in_place(field), error)) {
            return false;
        }
    }
    return true;
}

static bool check_struct(const reel_fields *fields, const char *def, bool resolved,
                         reel_error *error) {
    for (const reel_field *field = fields->items; field < fields->items + fields->count; field++) {
        if ((resolved || !takes_default(field, def)) && !check_field(field, def, resolved, error)) {
            return reel_fail_within(error, "%s", field->name);
        }
    }
    return true;
}

static bool resolve_floats(const reel_field *field, float *floats, const float *defaults) {
    size_t count = field->size / sizeof(float);
    float low = field->has_range ? reel_max((float)field->low, -FLT_MAX) : -FLT_MAX;
    float high = field->has_range ? reel_min((float)field->high, FLT_MAX) : FLT_MAX;
    bool is_unset = field->has_default, is_good = true;
    for (size_t i = 0; is_unset && i < count; i++) {
        is_unset = floats[i] == 0 && !signbit(floats[i]);
    }
    for (size_t i = 0; i < count; i++) {
        floats[i] = (is_unset ? defaults[i] : floats[i]) + 0.0f;
        is_good &= floats[i] >= low && floats[i] <= high;
    }
    return is_good;
}

static bool resolve_struct(const reel_fields *fields, char *def);

// Fills in a field of one item, and returns whether it is good. A def is resolved for every sprite
// of every tick, so the usual kinds take a short way.
static bool resolve_single(const reel_fields *fields, const reel_field *field, char *def) {
    char *item = def + field->offset;
    if (reel_field_float_count(field) > 0) {
        const char *defaults = (const char *)fields->defaults + field->offset;
        return resolve_floats(field, (float *)item, (const float *)defaults);
    }
    if (field->type == REEL_FIELD_TYPE_STRUCT && !field->has_default) {
        return resolve_struct(field->fields, item);
    }
    bool is_free = !field->has_default && !field->has_range;
    if (is_free && field->type != REEL_FIELD_TYPE_DOUBLE &&
        (field->type != REEL_FIELD_TYPE_ENUM || *(const int *)item == 0)) {
        return true;
    }
    fill_field(fields, field, def);
    return check_item(field, item, true, NULL);
}

static bool resolve_struct(const reel_fields *fields, char *def) {
    const reel_field *end = fields->items + fields->count, *first_other = end;
    bool is_good = true;
    for (const reel_field *field = fields->items; field < end; field++) {
        if (field->form == REEL_FIELD_FORM_SINGLE) {
            is_good &= resolve_single(fields, field, def);
        } else {
            fill_field(fields, field, def);
            first_other = field < first_other ? field : first_other;
        }
    }
    // Lists come last, because a list's count may follow it.
    for (const reel_field *field = first_other; is_good && field < end; field++) {
        is_good = field->form == REEL_FIELD_FORM_SINGLE || check_field(field, def, true, NULL);
    }
    return is_good;
}

bool reel_fields_resolve(const reel_fields *fields, void *def, reel_error *error) {
    return resolve_struct(fields, def) || check_struct(fields, def, true, error);
}

static bool has_field(const reel_fields *fields, const char *name) {
    for (int i = 0; i < fields->count; i++) {
        if (!fields->items[i].hidden && strcmp(fields->items[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

void field_hint_nested(const reel_fields *fields, reel_suggestion *suggestion) {
    char owners[sizeof suggestion->hint - 24] = "";
    for (const reel_field *field = fields->items; field < fields->items + fields->count; field++) {
        size_t used = strlen(owners);
        if (!field->hidden && field->fields && has_field(field->fields, suggestion->wanted)) {
            snprintf(owners + used, sizeof owners - used, "%s'%s'", used ? " or " : "",
                     field->name);
        }
    }
    if (owners[0] && (!suggestion->hint[0] || suggestion->distance > 1)) {
        snprintf(suggestion->hint, sizeof suggestion->hint, " (it goes inside %s)", owners);
    }
}

const reel_field *reel_fields_find(const reel_fields *fields, const char *name, reel_error *error) {
    for (const reel_field *field = fields->items; field < fields->items + fields->count; field++) {
        if (field->name[0] == name[0] && !field->hidden && strcmp(field->name, name) == 0) {
            return field;
        }
    }
    if (!error) {
        return NULL;
    }
    reel_suggestion nearest = {.wanted = name};
    for (int i = 0; i < fields->count; i++) {
        if (!fields->items[i].hidden) {
            reel_suggestion_offer(&nearest, fields->items[i].name);
        }
    }
    field_hint_nested(fields, &nearest);
    reel_fail(error, "unknown field '%s'%s", name, nearest.hint);
    return NULL;
}

bool reel_choice_find(const reel_choice *choices, const char *name, int *value, reel_error *error) {
    for (const reel_choice *choice = choices; choice->name; choice++) {
        if (strcmp(choice->name, name) == 0) {
            *value = choice->value;
            return true;
        }
    }
    reel_suggestion nearest = {.wanted = name};
    char list[400] = "";
    for (const reel_choice *choice = choices; choice->name; choice++) {
        reel_suggestion_offer(&nearest, choice->name);
        size_t used = strlen(list);
        snprintf(list + used, sizeof list - used, "%s%s", used ? ", " : "", choice->name);
    }
    // Among so few names, two wrong letters are more often another word than a slip.
    if (nearest.hint[0] && (nearest.distance < 2 || strlen(name) > 5)) {
        return reel_fail(error, "unknown value '%s'%s", name, nearest.hint);
    }
    return reel_fail(error, "unknown value '%s' (choose from %s)", name, list);
}

const char *reel_choice_name(const reel_choice *choices, int value) {
    while (choices->name && choices->value != value) {
        choices++;
    }
    return choices->name;
}
