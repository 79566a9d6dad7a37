#include "vm.h"

#include <string.h>

#include <reel/world.h>

#include "base/system.h"
#include "messages.h"

// Every block starts with room for a serial. Lua's values need no more than this alignment.
#define HEADER sizeof(uint64_t)

static void *allocate(void *context, void *block, size_t old_size, size_t new_size) {
    script_vm *vm = context;
    uint64_t *start = block ? (uint64_t *)block - 1 : NULL;
    if (new_size == 0) {
        while (vm->interrupters > 0) {
            system_yield();
        }
        reel_arena_free(vm->arena, start, old_size + HEADER);
        return NULL;
    }
    start = block ? reel_arena_resize(vm->arena, start, old_size + HEADER, new_size + HEADER)
                  : reel_arena_alloc(vm->arena, new_size + HEADER);
    if (!start) {
        // After one failure Lua collects its garbage and asks again.
        vm->exhausted |= ++vm->failed_allocations > 1;
        return NULL;
    }
    vm->failed_allocations = 0;
    // For a new object, `old_size` is its type.
    if (!block && old_size >= LUA_TTABLE && old_size <= LUA_TTHREAD) {
        *start = ++vm->last_serial;
    }
    return start + 1;
}

script_vm *vm_owner(lua_State *lua) {
    void *context = NULL;
    return lua_getallocf(lua, &context) == allocate ? context : NULL;
}

static uint64_t serial_before(const void *block) {
    return ((const uint64_t *)block)[-1];
}

static uint64_t light_function_serial(lua_State *lua, int index) {
    lua_pushvalue(lua, index);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, VM_SLOT_FUNCTION_SERIALS);
    lua_insert(lua, -2);
    lua_rawget(lua, -2);
    uint64_t serial = lua_tointeger(lua, -1);
    lua_pop(lua, 2);
    return serial;
}

uint64_t vm_serial(lua_State *lua, int index) {
    const char *address = vm_address(lua, index);
    switch (lua_type(lua, index)) {
    case LUA_TTABLE:
        return serial_before(address);
    case LUA_TTHREAD:
        return serial_before(address - LUA_EXTRASPACE);
    case LUA_TFUNCTION:
        if (lua_iscfunction(lua, index)) {
            if (!lua_getupvalue(lua, index, 1)) {
                return light_function_serial(lua, index);
            }
            lua_pop(lua, 1);
        }
        return serial_before(address);
    case LUA_TUSERDATA: {
        // Only C modules make userdata with user values, which move the start of its block.
        bool is_plain = lua_getiuservalue(lua, index, 1) == LUA_TNONE;
        lua_pop(lua, 1);
        return is_plain ? serial_before(address - vm_of(lua)->userdata_offset) : (uintptr_t)address;
    }
    default:
        return (uintptr_t)address;
    }
}

void vm_number_function(lua_State *lua, int index) {
    if (vm_serial(lua, index) == 0) {
        lua_pushvalue(lua, index);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, VM_SLOT_FUNCTION_SERIALS);
        lua_insert(lua, -2);
        lua_pushinteger(lua, (lua_Integer)++vm_of(lua)->last_serial);
        lua_rawset(lua, -3);
        lua_pop(lua, 1);
    }
}

void *vm_new_unnumbered(lua_State *lua, size_t size, uint64_t serial) {
    script_vm *vm = vm_of(lua);
    char *userdata = lua_newuserdatauv(lua, size, 0);
    vm->last_serial--;
    memcpy(userdata - vm->userdata_offset - HEADER, &serial, HEADER);
    return userdata;
}

void vm_new_weak_table(lua_State *lua, const char *mode) {
    lua_newtable(lua);
    lua_createtable(lua, 0, 1);
    lua_pushstring(lua, mode);
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
}

void vm_name_type(lua_State *lua, const char *name) {
    lua_pushstring(lua, name);
    lua_setfield(lua, -2, "__name");
    lua_pushstring(lua, name);
    lua_setfield(lua, -2, "__metatable");
}

static int prepare(lua_State *lua) {
    for (int slot = VM_SLOT_ENGINE; slot < VM_SLOT_END; slot++) {
        if (slot == VM_SLOT_CURSORS) {
            vm_new_weak_table(lua, "k");
        } else {
            lua_newtable(lua);
        }
        lua_rawseti(lua, LUA_REGISTRYINDEX, slot);
    }
    // Lua counts a userdata's own header among its bytes.
    lua_gc(lua, LUA_GCSTOP);
    int before = lua_gc(lua, LUA_GCCOUNT) * 1024 + lua_gc(lua, LUA_GCCOUNTB);
    lua_newuserdatauv(lua, 0, 0);
    int after = lua_gc(lua, LUA_GCCOUNT) * 1024 + lua_gc(lua, LUA_GCCOUNTB);
    lua_gc(lua, LUA_GCRESTART);
    vm_of(lua)->userdata_offset = after - before;
    if (!vm_layout_is_known(lua)) {
        return luaL_error(lua, "this build of Lua stores tables in a way that Reel does not know");
    }
    return 0;
}

bool vm_open(script_vm *vm, reel_world *world, reel_error *error) {
    vm->world = world;
    vm->arena = reel_world_arena(world);
    vm->unsafe = reel_world_settings(world)->unsafe;
    lua_State *lua = lua_newstate(allocate, vm);
    if (!lua) {
        return reel_fail(error, "the world's memory has no room for Lua");
    }
    *(script_vm **)lua_getextraspace(lua) = vm;
    vm->lua = lua;
    return vm_call(vm, prepare, NULL, error);
}

void vm_close(script_vm *vm) {
    // Only unsafe scripts hold anything outside the arena: files and C modules.
    if (vm->unsafe && vm->lua) {
        lua_close(vm->lua);
    }
    vm->lua = NULL;
}

// Fails at every instruction, so that no `pcall` can carry on.
static void stop(lua_State *lua, lua_Debug *frame) {
    (void)frame;
    if (!reel_world_is_interrupted(vm_of(lua)->world)) {
        lua_sethook(lua, NULL, 0, 0);
        return;
    }
    // The first place is the one in the loop; later ones are on the way out.
    if (lua_rawgeti(lua, LUA_REGISTRYINDEX, VM_SLOT_INTERRUPTION) != LUA_TSTRING) {
        lua_pushcfunction(lua, messages_describe_error);
        lua_pushliteral(lua, "the script was interrupted here; is this an endless loop?");
        lua_call(lua, 1, 1);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, LUA_REGISTRYINDEX, VM_SLOT_INTERRUPTION);
    }
    lua_error(lua);
}

void vm_enter(script_vm *vm, lua_State *thread) {
    vm->running = thread;
    if (thread && reel_world_is_interrupted(vm->world)) {
        lua_sethook(thread, stop, LUA_MASKCOUNT, 1);
    }
}

void vm_interrupt(script_vm *vm) {
    // A hook that was always set would halve Lua's speed.
    vm->interrupters++;
    lua_State *thread = vm->running;
    if (thread) {
        lua_sethook(thread, stop, LUA_MASKCOUNT, 1);
    }
    vm->interrupters--;
}

bool vm_call(script_vm *vm, lua_CFunction function, void *context, reel_error *error) {
    lua_State *outer = vm->running;
    lua_State *lua = outer ? outer : vm->lua;
    int base = lua_gettop(lua);
    if (!outer) {
        vm->exhausted = false;
    }
    if (!lua_checkstack(lua, 3)) {
        return reel_fail(error, "the script's calls are nested too deeply");
    }
    lua_pushcfunction(lua, messages_describe_error);
    lua_pushcfunction(lua, function);
    lua_pushlightuserdata(lua, context);
    vm_enter(vm, lua);
    int status = lua_pcall(lua, 1, 0, base + 1);
    vm->running = outer;
    // When memory runs out differs between machines, so a script may not catch that and go on.
    bool exhausted = status == LUA_ERRMEM || vm->exhausted;
    if (exhausted) {
        reel_fail(error,
                  "the script ran out of memory: the world has used up its %zu MB; "
                  "raise world_memory in game.reel",
                  reel_arena_capacity(vm->arena) >> 20);
    } else if (status != LUA_OK) {
        reel_fail(error, "%s", lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "unknown error");
    }
    lua_settop(lua, base);
    return status == LUA_OK && !exhausted;
}
