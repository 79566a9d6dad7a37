#include "saved.h"

#include <reel/world.h>

#include "handle.h"

enum {
    MOST_ENTITIES = 1 << 24
};

typedef struct saved_job {
    reel_archive *archive;
    // It is freed outside Lua, whose errors jump.
    reel_bytes tables;
} saved_job;

// Leaves the array on the stack.
static reel_entity *new_entities(lua_State *lua, int count) {
    reel_entity *entities = lua_newuserdatauv(lua, ((size_t)count + 1) * sizeof *entities, 0);
    for (int i = 0; i < count; i++)
        entities[i] = (reel_entity){0};
    return entities;
}

static int save(lua_State *lua) {
    saved_job *job = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, VM_SLOT_ENGINE);
    lua_getfield(lua, -1, "pack_tables");
    lua_call(lua, 0, 2);
    int list = lua_gettop(lua), count = (int)lua_rawlen(lua, list);
    size_t size = 0;
    const char *packed = lua_tolstring(lua, list - 1, &size);
    reel_bytes_append(&job->tables, packed, size);
    reel_archive_bytes(job->archive, "tables", &job->tables);
    reel_entity *entities = new_entities(lua, count);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(lua, list, i + 1);
        entities[i].id = handle_at(lua, -1)->id;
        lua_pop(lua, 1);
    }
    reel_archive_count(job->archive, "entity count", &count, MOST_ENTITIES);
    REEL_ARCHIVE_ARRAY(job->archive, "entities", entities, count);
    return 0;
}

static int load(lua_State *lua) {
    saved_job *job = lua_touserdata(lua, 1);
    int count = 0;
    reel_archive_count(job->archive, "entity count", &count, MOST_ENTITIES);
    reel_entity *entities = new_entities(lua, count);
    REEL_ARCHIVE_ARRAY(job->archive, "entities", entities, count);
    if (!reel_archive_bytes(job->archive, "tables", &job->tables))
        return luaL_error(lua, "the saved game was not made by a game in Lua");
    lua_rawgeti(lua, LUA_REGISTRYINDEX, VM_SLOT_ENGINE);
    lua_getfield(lua, -1, "unpack_tables");
    lua_pushlstring(lua, (const char *)job->tables.data, job->tables.size);
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        handle_push(lua, "reel_entity", entities[i].id);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_pushinteger(lua, reel_archive_version(job->archive));
    lua_call(lua, 3, 0);
    return 0;
}

void saved_pass(script_vm *vm, reel_archive *archive) {
    saved_job job = {archive};
    reel_error error;
    if (vm->lua && !vm_call(vm, reel_archive_is_loading(archive) ? load : save, &job, &error))
        reel_world_fail(vm->world, "%s", error.message);
    reel_bytes_free(&job.tables);
}
