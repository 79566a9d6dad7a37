#include "advice.h"

#include <string.h>

#include <lua.h>

#include <reel/memory.h>

const char *advice_for_unknown_field(const reel_fields *fields, const char *name) {
    static const struct {
        const char *name, *advice;
    } not_spawned[] = {
        {"agent", "spawn it, then call entity:add_agent { ... }"},
        {"senses", "spawn it, then call entity:add_senses { ... }"},
        {"driver", "spawn it, then call entity:add_driver { ... }"},
        {"stream", "spawn it, then call entity:add_stream { ... }"},
        {"third_person", "spawn it, then call entity:third_person { ... }"},
        {"ragdoll", "spawn it, then call entity:ragdoll { ... }"},
        {"mixer", "spawn it, then call entity:load_mixer(path)"},
        {"clip", "spawn it, then call entity:play(clip)"},
        {"animation", "spawn it, then call entity:play(clip)"},
        {"effect", "spawn it, then call entity:play_effect(name)"},
        {"weapon", "spawn it, then set entity.weapon"},
        {"visible", "write hidden = true"},
        {"radius", "a shape takes a size, which is twice its radius"},
        {"width", "write size = { width, height, depth }"},
        {"height", "write size = { width, height, depth }"},
    };
    for (int i = 0; i < REEL_COUNT(not_spawned); i++)
        if (strcmp(fields->name, "reel_entity_def") == 0 && strcmp(not_spawned[i].name, name) == 0)
            return not_spawned[i].advice;
    return NULL;
}

const char *advice_for_wrong_type(const reel_field *field, int type) {
    static const struct {
        const char *name;
        reel_field_type takes;
        int given;
        const char *advice;
    } slips[] = {
        {"tags", REEL_FIELD_TYPE_TEXT, LUA_TTABLE, "write tags = \"enemy flying\", with spaces"},
        {"vehicle", REEL_FIELD_TYPE_STRUCT, LUA_TSTRING, "a .car file goes in vehicle_file"},
        {"terrain", REEL_FIELD_TYPE_STRUCT, LUA_TSTRING, "write terrain = { file = ... }"},
        {"collider", REEL_FIELD_TYPE_STRUCT, LUA_TSTRING, "write collider = { shape = ... }"},
        {"surface", REEL_FIELD_TYPE_INT, LUA_TSTRING, "reel.surface.number(name) gives one"},
        {"body", REEL_FIELD_TYPE_ENUM, LUA_TTABLE, "a body's settings go in physics"},
    };
    for (int i = 0; i < REEL_COUNT(slips); i++)
        if (slips[i].given == type && slips[i].takes == field->type &&
            strcmp(slips[i].name, field->name) == 0)
            return slips[i].advice;
    bool is_one_table =
        field->type == REEL_FIELD_TYPE_STRUCT && field->form == REEL_FIELD_FORM_POINTER;
    return is_one_table && type == LUA_TBOOLEAN ? "write {} for the defaults" : NULL;
}
