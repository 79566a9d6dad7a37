#include "world/weapons/parts.h"

#include "reel_fields.h"

// Field by field, since the padding between them may hold anything.
static bool is_given(const reel_field *field, const char *owner) {
    const char *item = owner + field->offset;
    bool is_struct = field->type == REEL_FIELD_TYPE_STRUCT;
    for (int i = 0; is_struct && i < field->fields->count; i++)
        if (is_given(&field->fields->items[i], item))
            return true;
    for (size_t i = 0; !is_struct && i < field->size; i++)
        if (item[i])
            return true;
    return false;
}

bool weapon_check_parts(const reel_weapon_def *def, const reel_data *data, reel_error *error) {
    static const struct {
        const char *name, *key, *need;
    } parts[] = {
        {"projectile", "speed", "projectile needs a speed, or it is never thrown"},
        {"splash", "radius", "splash needs a radius, or it reaches nothing"},
        {"light", "intensity", "light needs an intensity, or it does not shine"},
    };
    for (int i = 0; def && i < REEL_COUNT(parts); i++) {
        const reel_field *part = reel_fields_find(&reel_weapon_def_fields, parts[i].name, NULL);
        const reel_field *key = reel_fields_find(part->fields, parts[i].key, NULL);
        const reel_data_entry *entry = data ? reel_data_find(data, parts[i].name) : NULL;
        if (is_given(key, (const char *)def + part->offset))
            continue;
        if (entry)
            return reel_data_fail(entry, NULL, error, "%s", parts[i].need);
        if (is_given(part, (const char *)def))
            return reel_fail(error, "%s", parts[i].need);
    }
    return true;
}
