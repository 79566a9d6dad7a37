#include <float.h>
#include <math.h>
#include <string.h>

#include <reel/unit.h>

#include "advice.h"
#include "base/internal.h"
#include "convert.h"
#include "handle.h"
#include "messages.h"
#include "vector.h"

enum {
    MAX_DEPTH = 32
};

static bool read_field(converter *reader, int index, const reel_field *field, char *owner);

void convert_begin(converter *reader, lua_State *lua) {
    reader->lua = lua;
    reader->blocks_slot = lua_gettop(lua) + 1;
    reader->data_slot = reader->blocks_slot + 1;
    reader->depth = 0;
    reader->used = 0;
    lua_settop(lua, reader->data_slot);
}

void *convert_allocate(converter *reader, size_t size) {
    size_t units = size / sizeof(max_align_t) + 1;
    if (reader->used + units <= REEL_COUNT(reader->room)) {
        reader->used += units;
        return memset(&reader->room[reader->used - units], 0, size);
    }
    lua_State *lua = reader->lua;
    if (lua_isnil(lua, reader->blocks_slot)) {
        lua_newtable(lua);
        lua_replace(lua, reader->blocks_slot);
    }
    void *block = lua_newuserdatauv(lua, size, 0);
    lua_rawseti(lua, reader->blocks_slot, (lua_Integer)lua_rawlen(lua, reader->blocks_slot) + 1);
    return memset(block, 0, size);
}

static bool expected(converter *reader, int index, const char *what) {
    return reel_fail(&reader->error, "expected %s, got %s", what,
                     messages_type_name(reader->lua, index));
}

static bool check_finite(converter *reader, double number) {
    return fabs(number) <= FLT_MAX ||
           reel_fail(&reader->error, "must be a finite number, not %s",
                     isnan(number) ? "NaN" : "infinite or beyond 3.4e38");
}

static bool read_number(converter *reader, int index, double *number) {
    if (lua_type(reader->lua, index) != LUA_TNUMBER) {
        return expected(reader, index, "a number");
    }
    *number = lua_tonumber(reader->lua, index);
    return check_finite(reader, *number);
}

static bool read_integer(converter *reader, int index, const reel_field *field, void *item) {
    int is_whole = 0;
    lua_Integer value = lua_tointegerx(reader->lua, index, &is_whole);
    if (lua_type(reader->lua, index) != LUA_TNUMBER) {
        return expected(reader, index, "a whole number");
    }
    if (!is_whole) {
        return reel_fail(&reader->error, "expected a whole number, got %.14g",
                         lua_tonumber(reader->lua, index));
    }
    bool is_int = field->type == REEL_FIELD_TYPE_INT;
    lua_Integer low = field->is_index ? 1 : is_int ? -INT_MAX : 0;
    lua_Integer high = is_int ? INT_MAX : (lua_Integer)(UINT64_MAX >> (64 - 8 * field->size));
    // The engine would state the range of an index as C counts it.
    if (field->is_index && field->has_range && field->high < (double)high) {
        high = (lua_Integer)field->high + 1;
    }
    if (field->size < sizeof value && (value < low || value > high)) {
        return reel_fail(&reader->error, "must be from %lld to %lld, not %lld", low, high, value);
    }
    uint64_t bits = (uint64_t)value - field->is_index;
    if (field->size == sizeof(uint8_t)) {
        *(uint8_t *)item = (uint8_t)bits;
    } else if (field->size == sizeof(uint16_t)) {
        *(uint16_t *)item = (uint16_t)bits;
    } else if (field->size == sizeof(uint32_t)) {
        *(uint32_t *)item = (uint32_t)bits;
    } else {
        *(uint64_t *)item = bits;
    }
    return true;
}

static bool read_floats(converter *reader, int index, const reel_field *field, float *floats) {
    vector value = {0};
    const char *text =
        lua_type(reader->lua, index) == LUA_TSTRING ? lua_tostring(reader->lua, index) : "";
    const char *unit = field->unit ? reel_unit_split(text, &value.items[0]) : NULL;
    if (field->type == REEL_FIELD_TYPE_FLOAT && unit && unit[0]) {
        if (!reel_unit_read(text, field->unit, &value.items[0], &reader->error)) {
            return false;
        }
    } else if (field->type == REEL_FIELD_TYPE_FLOAT ||
               (lua_type(reader->lua, index) == LUA_TNUMBER &&
                vector_is_uniform_field(field->name))) {
        if (!read_number(reader, index, &value.items[0])) {
            return false;
        }
        value.items[1] = value.items[2] = value.items[3] = value.items[0];
    } else if (!vector_read(reader->lua, index, &vector_types[field->type - REEL_FIELD_TYPE_VEC2],
                            &value, &reader->error)) {
        return false;
    }
    for (size_t i = 0; i < field->size / sizeof(float); i++) {
        if (!check_finite(reader, value.items[i])) {
            return false;
        }
        floats[i] = (float)value.items[i];
    }
    return true;
}

// The text stays where it is, in a string that the call's arguments keep alive.
static bool read_text(converter *reader, int index, const reel_field *field, void *item) {
    if (lua_type(reader->lua, index) != LUA_TSTRING) {
        return expected(reader, index, "a string");
    }
    size_t length = 0;
    const char *text = lua_tolstring(reader->lua, index, &length);
    if (strlen(text) != length) {
        return reel_fail(&reader->error, "the string holds a zero byte");
    }
    if (field->type == REEL_FIELD_TYPE_ENUM && strchr(text, '.') && field->name &&
        strcmp(field->name, "font") == 0) {
        return reel_fail(&reader->error, "names a built-in font; give '%.200s' as font_file", text);
    }
    if (field->type == REEL_FIELD_TYPE_ENUM) {
        return reel_choice_find(field->choices, text, item, &reader->error);
    }
    if (field->type == REEL_FIELD_TYPE_TEXT) {
        *(const char **)item = text;
    } else if (length < field->size) {
        memcpy(item, text, length + 1);
    } else {
        return reel_fail(&reader->error, "must be shorter than %zu bytes", field->size);
    }
    return true;
}

static bool read_handle(converter *reader, int index, const reel_field *field, uint64_t *id) {
    const script_handle *handle = handle_at(reader->lua, index);
    if (!handle || strcmp(*handle->type, field->type_name) != 0) {
        return expected(reader, index, handle_lua_name(field->type_name));
    }
    *id = handle->id;
    return true;
}

// Notes in `slots` where on the stack each field's value now is. Of several keys that name no
// field, the error has the first by spelling, since the order of a table's keys varies.
static bool gather_fields(converter *reader, int table, const reel_fields *fields, int *slots) {
    lua_State *lua = reader->lua;
    const char *unknown = NULL;
    bool has_unnamed = false;
    for (lua_pushnil(lua); lua_next(lua, table);) {
        const char *name = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : NULL;
        const reel_field *field = name ? reel_fields_find(fields, name, NULL) : NULL;
        if (field && !slots[field - fields->items]) {
            lua_insert(lua, -2);
            slots[field - fields->items] = lua_gettop(lua) - 1;
        } else if (name && !strcmp(name, "data") && !strcmp(fields->name, "reel_entity_def")) {
            lua_replace(lua, reader->data_slot);
        } else {
            unknown = name && (!unknown || strcmp(name, unknown) < 0) ? name : unknown;
            has_unnamed |= !name;
            lua_pop(lua, 1);
        }
    }
    const char *advice = unknown ? advice_for_unknown_field(fields, unknown) : NULL;
    if (advice) {
        return reel_fail(&reader->error, "unknown field '%s' (%s)", unknown, advice);
    }
    if (unknown) {
        return reel_fields_find(fields, unknown, &reader->error) != NULL;
    }
    if (!lua_isnil(lua, reader->data_slot) && !lua_istable(lua, reader->data_slot)) {
        expected(reader, reader->data_slot, "a table");
        return reel_fail_within(&reader->error, "data");
    }
    return !has_unnamed || reel_fail(&reader->error, "give each value a name, as in { %s = ... }",
                                     fields->items[0].name);
}

static bool fail_in_field(converter *reader, int index, const reel_field *field) {
    const char *advice = advice_for_wrong_type(field, lua_type(reader->lua, index));
    if (advice) {
        reel_fail(&reader->error, "%s (%s)", reader->error.message, advice);
    }
    return reel_fail_within(&reader->error, "%s", field->name);
}

static bool read_struct(converter *reader, int table, const reel_fields *fields, char *owner) {
    lua_State *lua = reader->lua;
    if (!lua_istable(lua, table)) {
        return expected(reader, table, "a table");
    }
    if (++reader->depth > MAX_DEPTH) {
        return reel_fail(&reader->error, "the tables are nested too deeply");
    }
    luaL_checkstack(lua, fields->count + LUA_MINSTACK, NULL);
    int top = lua_gettop(lua);
    int slots[CONVERT_MAX_FIELDS];
    memset(slots, 0, fields->count * sizeof *slots);
    if (!gather_fields(reader, table, fields, slots)) {
        return false;
    }
    for (int i = 0; i < fields->count; i++) {
        const reel_field *field = &fields->items[i];
        if (slots[i] && !read_field(reader, slots[i], field, owner)) {
            return fail_in_field(reader, slots[i], field);
        }
        if (slots[i] && fields->is_def) {
            reel_field_keep_zero(field, owner + field->offset);
        }
    }
    lua_settop(lua, top);
    reader->depth--;
    return true;
}

static bool read_item(converter *reader, int index, const reel_field *field, void *item) {
    switch (field->type) {
    case REEL_FIELD_TYPE_BOOL:
        *(bool *)item = lua_toboolean(reader->lua, index);
        return lua_isboolean(reader->lua, index) || expected(reader, index, "true or false");
    case REEL_FIELD_TYPE_DOUBLE:
        return read_number(reader, index, item);
    case REEL_FIELD_TYPE_TEXT:
    case REEL_FIELD_TYPE_CHARS:
    case REEL_FIELD_TYPE_ENUM:
        return read_text(reader, index, field, item);
    case REEL_FIELD_TYPE_HANDLE:
        return read_handle(reader, index, field, item);
    case REEL_FIELD_TYPE_STRUCT:
        return read_struct(reader, index, field->fields, item);
    default:
        return reel_field_float_count(field) ? read_floats(reader, index, field, item)
                                             : read_integer(reader, index, field, item);
    }
}

static bool read_list(converter *reader, int table, const reel_field *field, char *owner) {
    lua_State *lua = reader->lua;
    if (!lua_istable(lua, table)) {
        return expected(reader, table, "a list");
    }
    bool is_in_place = field->form == REEL_FIELD_FORM_ARRAY;
    lua_Unsigned count = lua_rawlen(lua, table);
    int most = is_in_place ? field->length : (int)(INT_MAX / field->size);
    if (count > (lua_Unsigned)most) {
        return reel_fail(&reader->error, "may have at most %d items", most);
    }
    lua_pushnil(lua);
    if (count == 0 && lua_next(lua, table)) {
        return reel_fail(&reader->error, "expected a list, got a table with other keys");
    }
    lua_pop(lua, count ? 1 : 0);
    char *items = owner + field->offset;
    if (!is_in_place) {
        items = count ? convert_allocate(reader, count * field->size) : NULL;
        memcpy(owner + field->offset, &items, sizeof items);
    }
    if (field->has_count) {
        *(int *)(owner + field->count_offset) = (int)count;
    }
    for (int i = 0; i < (int)count; i++) {
        lua_rawgeti(lua, table, i + 1);
        if (!read_item(reader, lua_gettop(lua), field, items + i * field->size)) {
            return reel_fail_within(&reader->error, "item %d", i + 1);
        }
        lua_pop(lua, 1);
    }
    return true;
}

static void *allocate_pointee(converter *reader, const reel_field *field, char *owner) {
    void *item = convert_allocate(reader, field->size);
    memcpy(owner + field->offset, &item, sizeof item);
    return item;
}

static bool read_field(converter *reader, int index, const reel_field *field, char *owner) {
    switch (field->form) {
    case REEL_FIELD_FORM_SINGLE:
        return read_item(reader, index, field, owner + field->offset);
    case REEL_FIELD_FORM_POINTER:
        return read_item(reader, index, field, allocate_pointee(reader, field, owner));
    default:
        return read_list(reader, index, field, owner);
    }
}

bool convert_read_argument(converter *reader, int index, const reel_field *field, char *owner) {
    lua_State *lua = reader->lua;
    if (index == 0 && field->form == REEL_FIELD_FORM_POINTER && field->fields &&
        field->fields->is_def) {
        return allocate_pointee(reader, field, owner) != NULL;
    }
    if (index == 0) {
        lua_pushnil(lua);
        return read_field(reader, lua_gettop(lua), field, owner);
    }
    // As in `..`, a number will do for a string.
    if (field->type == REEL_FIELD_TYPE_TEXT && lua_type(lua, index) == LUA_TNUMBER) {
        lua_tostring(lua, index);
    }
    return read_field(reader, index, field, owner);
}
