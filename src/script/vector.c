// How vectors are stored, made, read and shown.
#include "vector.h"

#include <stdio.h>
#include <string.h>

#include <reel/math.h>

#include "base/color_text.h"
#include "messages.h"

const vector_type vector_types[VECTOR_KINDS] = {
    {VECTOR_VEC2, 2, "xy", "vec2", "{1, 2}"},
    {VECTOR_VEC3, 3, "xyz", "vec3", "{1, 2, 3}"},
    {VECTOR_VEC4, 4, "xyzw", "vec4", "{1, 2, 3, 4}"},
    {VECTOR_QUAT, 4, "xyzw", "quat", "{yaw = 1.5} or {0, 0, 0, 1}"},
    {VECTOR_COLOR, 4, "rgba", "color", "\"#ff8800\" or {1, 0.5, 0}"},
};

const vector_type *vector_type_at(lua_State *lua, int index) {
    const vector_type *const *start = lua_touserdata(lua, index);
    if (!start || lua_rawlen(lua, index) < sizeof(void *)) {
        return NULL;
    }
    return (uintptr_t)*start - (uintptr_t)vector_types < sizeof vector_types ? *start : NULL;
}

const double *vector_items_at(lua_State *lua, int index) {
    return (const double *)((const char *)lua_touserdata(lua, index) + offsetof(vector, items));
}

int vector_push(lua_State *lua, const vector *value) {
    size_t size = offsetof(vector, items) + value->type->size * sizeof(double);
    memcpy(lua_newuserdatauv(lua, size, 0), value, size);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, VM_SLOT_VECTORS + (int)value->type->kind);
    lua_setmetatable(lua, -2);
    return 1;
}

bool vector_is_uniform_field(const char *name) {
    return strstr(name, "size") || strstr(name, "scale") || strstr(name, "repeat") ||
           strstr(name, "padding");
}

// Pops a value, and stores it if it is a number.
static bool pop_number(lua_State *lua, double *number) {
    bool is_number = lua_type(lua, -1) == LUA_TNUMBER;
    if (is_number) {
        *number = lua_tonumber(lua, -1);
    }
    lua_pop(lua, 1);
    return is_number;
}

static bool read_named(lua_State *lua, int table, const char *name, size_t length, double *number) {
    lua_pushlstring(lua, name, length);
    lua_rawget(lua, table);
    return pop_number(lua, number);
}

static int count_entries(lua_State *lua, int table) {
    int count = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        count++;
    }
    return count;
}

static bool read_angles(lua_State *lua, int table, vector *result) {
    static const char *const names[] = {"yaw", "pitch", "roll"};
    double angles[3] = {0};
    int found = 0;
    for (int i = 0; i < REEL_COUNT(names); i++) {
        found += read_named(lua, table, names[i], strlen(names[i]), &angles[i]);
    }
    reel_quat turn = reel_quat_euler((float)angles[0], (float)angles[1], (float)angles[2]);
    *result = (vector){result->type, {turn.x, turn.y, turn.z, turn.w}};
    return found == count_entries(lua, table);
}

static bool read_table(lua_State *lua, int table, vector *result) {
    const vector_type *type = result->type;
    int length = (int)lua_rawlen(lua, table);
    int found = 0;
    result->items[3] = 1;
    for (int i = 0; i < type->size; i++) {
        if (length) {
            lua_rawgeti(lua, table, i + 1);
        }
        bool is_there = length ? pop_number(lua, &result->items[i])
                               : read_named(lua, table, &type->letters[i], 1, &result->items[i]);
        found += is_there || (type->kind == VECTOR_COLOR && i == 3 && length < 4);
    }
    if (found == type->size) {
        return length <= type->size;
    }
    if (type->kind == VECTOR_QUAT) {
        return read_angles(lua, table, result);
    }
    // In {y = 1} or {} the rest are 0, but {y = 1, zz = 2} is a mistake.
    return type->kind != VECTOR_COLOR && !length && found == count_entries(lua, table);
}

bool vector_read(lua_State *lua, int index, const vector_type *type, vector *result,
                 reel_error *error) {
    *result = (vector){type};
    if (vector_type_at(lua, index) == type) {
        memcpy(result->items, vector_items_at(lua, index), type->size * sizeof(double));
        return true;
    }
    if (type->kind == VECTOR_COLOR && lua_type(lua, index) == LUA_TSTRING) {
        return color_text_read(lua_tostring(lua, index), result->items, error);
    }
    bool is_table = lua_istable(lua, index);
    if (is_table && read_table(lua, lua_absindex(lua, index), result)) {
        // A glow may pass 1, but not by this much.
        double most = fmax(result->items[0], fmax(result->items[1], result->items[2]));
        return type->kind != VECTOR_COLOR || !(most >= 64) ||
               reel_fail(error, "a colour's parts run from 0 to 1, not to 255; got %g", most);
    }
    return reel_fail(error, "expected a %s such as %s, got %s", type->name, type->example,
                     is_table ? "a table of another shape" : messages_type_name(lua, index));
}

vector vector_check(lua_State *lua, int index, vector_kind kind) {
    vector result;
    reel_error error;
    if (!vector_read(lua, index, &vector_types[kind], &result, &error)) {
        messages_raise(lua, "%s", error.message);
    }
    return result;
}

static const vector_type *own_type(lua_State *lua) {
    return lua_touserdata(lua, lua_upvalueindex(1));
}

static int construct(lua_State *lua) {
    const vector_type *type = own_type(lua);
    int count = lua_gettop(lua);
    bool is_plain = type->kind < VECTOR_QUAT;
    vector result = {type, {0, 0, 0, is_plain ? 0 : 1}};
    bool has_numbers = lua_type(lua, 1) == LUA_TNUMBER;
    if (count == 1 && !(is_plain && has_numbers)) {
        result = vector_check(lua, 1, type->kind);
    } else if (type->kind == VECTOR_COLOR && count == 2 && !has_numbers) {
        result = vector_check(lua, 1, type->kind);
        result.items[3] = luaL_checknumber(lua, 2);
    } else if (count > 0) {
        luaL_argcheck(lua, count <= type->size, type->size + 1, "too many components");
        int size = type->kind == VECTOR_COLOR && count == 3 ? 3 : type->size;
        for (int i = 0; i < size; i++) {
            result.items[i] = luaL_checknumber(lua, count == 1 ? 1 : i + 1);
        }
    }
    return vector_push(lua, &result);
}

// The component that a key such as "x" or 1 names, or -1.
static int component_of(lua_State *lua, const vector_type *type, int key) {
    if (lua_type(lua, key) != LUA_TSTRING) {
        lua_Integer position = lua_tointegerx(lua, key, NULL);
        return position >= 1 && position <= type->size ? (int)position - 1 : -1;
    }
    size_t length = 0;
    const char *name = lua_tolstring(lua, key, &length);
    for (int i = 0; length == 1 && i < type->size; i++) {
        if (name[0] == type->letters[i]) {
            return i;
        }
    }
    return -1;
}

// Its second upvalue holds the methods.
static int get_member(lua_State *lua) {
    const vector_type *type = own_type(lua);
    int component = component_of(lua, type, 2);
    if (component >= 0) {
        lua_pushnumber(lua, vector_items_at(lua, 1)[component]);
        return 1;
    }
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(2)) != LUA_TNIL || lua_type(lua, 2) != LUA_TSTRING) {
        return 1;
    }
    reel_suggestion nearest = {.wanted = lua_tostring(lua, 2)};
    messages_offer_keys(lua, lua_upvalueindex(2), &nearest);
    return messages_raise(lua, "a %s has no '%s'%s", type->name, nearest.wanted, nearest.hint);
}

static int refuse_change(lua_State *lua) {
    const vector_type *type = own_type(lua);
    int component = component_of(lua, type, 2);
    return messages_raise(lua,
                          "a %s cannot be changed; make a new one, as in v = v:with { %c = 1 }",
                          type->name, type->letters[component < 0 ? 0 : component]);
}

static int with_components(lua_State *lua) {
    vector result = vector_check(lua, 1, own_type(lua)->kind);
    luaL_checktype(lua, 2, LUA_TTABLE);
    int found = 0;
    for (int i = 0; i < result.type->size; i++) {
        found += read_named(lua, 2, &result.type->letters[i], 1, &result.items[i]);
    }
    luaL_argcheck(lua, found == count_entries(lua, 2), 2, "expected numbers for some components");
    return vector_push(lua, &result);
}

static int to_text(lua_State *lua) {
    const vector_type *type = own_type(lua);
    const double *items = vector_items_at(lua, 1);
    char text[128];
    int used = snprintf(text, sizeof text, "%s(", type->name);
    for (int i = 0; i < type->size; i++) {
        used += snprintf(text + used, sizeof text - used, "%.7g%s", items[i] + 0.0,
                         i + 1 < type->size ? ", " : ")");
    }
    lua_pushstring(lua, text);
    return 1;
}

static void set_typed_function(lua_State *lua, const vector_type *type, const char *name,
                               lua_CFunction function) {
    lua_pushlightuserdata(lua, (void *)type);
    lua_pushcclosure(lua, function, 1);
    lua_setfield(lua, -2, name);
}

void vector_open(lua_State *lua) {
    for (const vector_type *type = vector_types; type < vector_types + VECTOR_KINDS; type++) {
        set_typed_function(lua, type, type->name, construct);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, VM_SLOT_VECTORS + (int)type->kind);
        vector_add_operators(lua);
        set_typed_function(lua, type, "__newindex", refuse_change);
        set_typed_function(lua, type, "__tostring", to_text);
        vm_name_type(lua, type->name);
        lua_pushlightuserdata(lua, (void *)type);
        lua_newtable(lua);
        vector_add_methods(lua, type->kind);
        set_typed_function(lua, type, "with", with_components);
        lua_pushcclosure(lua, get_member, 2);
        lua_setfield(lua, -2, "__index");
        lua_pop(lua, 1);
    }
    vector_add_rotations(lua);
}
