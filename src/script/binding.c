#include "binding.h"

#include <string.h>

#include <reel/world.h>

#include "convert.h"
#include "handle.h"
#include "messages.h"

enum {
    FIRST_LIST_BYTES = 2048
};

static bool is_optional(const binding *function, int parameter) {
    return function->optional >> parameter & 1;
}

// How many arguments reach the last parameter that must be given.
static int required_span(const binding *function) {
    int span = function->parameter_count;
    while (span > 0 && is_optional(function, span - 1)) {
        span--;
    }
    return span;
}

static bool read_arguments(converter *reader, const binding *function, int given, char *frame) {
    if (given > function->parameter_count) {
        int self = function->role == BINDING_METHOD;
        return reel_fail(&reader->error, "takes at most %d arguments, not %d",
                         function->parameter_count - self, given - self);
    }
    // Too few arguments leave out the optional parameters that come before required ones.
    int missing = required_span(function) - given;
    int index = 0;
    for (int i = 0; i < function->parameter_count; i++) {
        const reel_field *field = &function->frame->items[i];
        if (is_optional(function, i) && missing-- > 0) {
            continue;
        }
        bool is_absent = ++index > given || lua_isnil(reader->lua, index);
        if (is_absent && is_optional(function, i)) {
            continue;
        }
        if (!convert_read_argument(reader, is_absent ? 0 : index, field, frame)) {
            bool is_named =
                function->role != BINDING_SETTER &&
                (field->type != REEL_FIELD_TYPE_STRUCT || function->parameter_count > 2);
            return is_named && reel_fail_within(&reader->error, "%s", field->name);
        }
    }
    return true;
}

static void call_checked(lua_State *lua, const binding *function, void *frame) {
    reel_world *world = vm_of(lua)->world;
    function->call(world, frame);
    const char *failure = reel_world_failure(world);
    if (failure) {
        reel_error error;
        reel_fail(&error, "%s: %s", function->label, failure);
        reel_world_forgive(world);
        messages_raise(lua, "%s", error.message);
    }
}

// Calls a function that fills memory of ours, and again with more if a list did not fit.
static void call_with_room(converter *reader, const binding *function, char *frame) {
    const reel_field *result = function->result;
    int *count = result->has_count ? (int *)(frame + result->count_offset) : &(int){1};
    *count = result->has_count ? (int)(FIRST_LIST_BYTES / result->size) : 1;
    for (int capacity = -1; *count > capacity;) {
        capacity = *count;
        void *room = convert_allocate(reader, capacity * result->size);
        memcpy(frame + result->offset, &room, sizeof room);
        call_checked(reader->lua, function, frame);
    }
}

int binding_call(lua_State *lua, const binding *function) {
    int given = lua_gettop(lua);
    while (given > function->parameter_count && lua_isnil(lua, given)) {
        given--;
    }
    if (function->role == BINDING_METHOD && !handle_at(lua, 1)) {
        return messages_raise(lua, "call %s with a colon, not a dot", function->label);
    }
    converter reader;
    convert_begin(&reader, lua);
    char *frame = convert_allocate(&reader, function->frame->size);
    memcpy(frame, function->frame->defaults, function->frame->size);
    if (!read_arguments(&reader, function, given, frame)) {
        return messages_raise(lua, "%s: %s", function->label, reader.error.message);
    }
    const reel_field *result = function->result;
    if (result && result->form != REEL_FIELD_FORM_SINGLE) {
        call_with_room(&reader, function, frame);
    } else {
        call_checked(lua, function, frame);
    }
    if (!result) {
        return 0;
    }
    convert_push(lua, result, frame);
    if (!lua_isnil(lua, reader.data_slot) && handle_at(lua, -1)) {
        handle_set_data(lua, -1, reader.data_slot);
    }
    return 1;
}

static int call_bound(lua_State *lua) {
    return binding_call(lua, lua_touserdata(lua, lua_upvalueindex(1)));
}

void binding_push(lua_State *lua, const binding *function) {
    lua_pushlightuserdata(lua, (void *)function);
    lua_pushcclosure(lua, call_bound, 1);
}

void binding_open(lua_State *lua) {
    for (const binding *function = bindings_all; function->name; function++) {
        if (function->role != BINDING_FUNCTION) {
            continue;
        }
        if (function->owner[0]) {
            luaL_getsubtable(lua, -1, function->owner);
        } else {
            lua_pushvalue(lua, -1);
        }
        binding_push(lua, function);
        lua_setfield(lua, -2, function->name);
        lua_pop(lua, 1);
    }
}
