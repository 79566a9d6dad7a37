#include <string.h>

#include "convert.h"
#include "handle.h"
#include "vector.h"

static void push_struct(lua_State *lua, const reel_fields *fields, const char *owner) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_createtable(lua, 0, fields->count);
    for (const reel_field *field = fields->items; field < fields->items + fields->count; field++) {
        if (!field->hidden) {
            convert_push(lua, field, owner);
            lua_setfield(lua, -2, field->name);
        }
    }
}

static void push_integer(lua_State *lua, const reel_field *field, const void *item) {
    lua_Integer value = field->type == REEL_FIELD_TYPE_INT      ? *(const int *)item
                        : field->type == REEL_FIELD_TYPE_UINT8  ? *(const uint8_t *)item
                        : field->type == REEL_FIELD_TYPE_UINT16 ? *(const uint16_t *)item
                        : field->type == REEL_FIELD_TYPE_UINT32 ? (int64_t) * (const uint32_t *)item
                                                                : *(const int64_t *)item;
    if (field->is_index && value < 0) {
        lua_pushnil(lua);
    } else {
        lua_pushinteger(lua, value + field->is_index);
    }
}

static void push_vector(lua_State *lua, const reel_field *field, const float *floats) {
    vector value = {&vector_types[field->type - REEL_FIELD_TYPE_VEC2]};
    for (int i = 0; i < value.type->size; i++) {
        value.items[i] = floats[i];
    }
    vector_push(lua, &value);
}

static void push_item(lua_State *lua, const reel_field *field, const void *item) {
    switch (field->type) {
    case REEL_FIELD_TYPE_BOOL:
        lua_pushboolean(lua, *(const bool *)item);
        break;
    case REEL_FIELD_TYPE_FLOAT:
        lua_pushnumber(lua, *(const float *)item);
        break;
    case REEL_FIELD_TYPE_DOUBLE:
        lua_pushnumber(lua, *(const double *)item);
        break;
    case REEL_FIELD_TYPE_TEXT:
        lua_pushstring(lua, *(const char *const *)item);
        break;
    case REEL_FIELD_TYPE_CHARS:
        lua_pushlstring(lua, item, strnlen(item, field->size));
        break;
    case REEL_FIELD_TYPE_ENUM:
        lua_pushstring(lua, reel_choice_name(field->choices, *(const int *)item));
        break;
    case REEL_FIELD_TYPE_HANDLE:
        handle_push(lua, field->type_name, *(const uint64_t *)item);
        break;
    case REEL_FIELD_TYPE_STRUCT:
        push_struct(lua, field->fields, item);
        break;
    default:
        if (reel_field_float_count(field)) {
            push_vector(lua, field, item);
        } else {
            push_integer(lua, field, item);
        }
    }
}

void convert_push(lua_State *lua, const reel_field *field, const char *owner) {
    const char *items = owner + field->offset;
    if (field->form == REEL_FIELD_FORM_POINTER || field->form == REEL_FIELD_FORM_LIST) {
        memcpy(&items, owner + field->offset, sizeof items);
    }
    if (field->form == REEL_FIELD_FORM_POINTER && !items) {
        lua_pushnil(lua);
    } else if (field->form == REEL_FIELD_FORM_POINTER || field->form == REEL_FIELD_FORM_SINGLE) {
        push_item(lua, field, items);
    } else {
        int count = field->has_count ? *(const int *)(owner + field->count_offset) : field->length;
        lua_createtable(lua, count > 0 ? count : 0, 0);
        for (int i = 0; items && i < count; i++) {
            push_item(lua, field, items + i * field->size);
            lua_rawseti(lua, -2, i + 1);
        }
    }
}
