// The callbacks of a game in Lua. Its state is the VM.
#include <reel/script.h>

#include <reel/world.h>

#include "deep_hash.h"
#include "embedded/stubs_lua.h"
#include "handle.h"
#include "library.h"
#include "saved.h"

// A call of one of the functions in the engine's Lua code, with a number or up to two texts.
typedef struct engine_call {
    const char *name;
    const char *text, *more_text;
    const float *number;
} engine_call;

static int run_call(lua_State *lua) {
    const engine_call *call = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, VM_SLOT_ENGINE);
    lua_getfield(lua, -1, call->name);
    if (call->number)
        lua_pushnumber(lua, *call->number);
    else
        lua_pushstring(lua, call->text);
    if (call->more_text)
        lua_pushstring(lua, call->more_text);
    lua_call(lua, call->more_text ? 2 : 1, 0);
    return 0;
}

static void call_engine(script_vm *vm, engine_call call) {
    reel_error error;
    if (vm->lua && !reel_world_failure(vm->world) && !vm_call(vm, run_call, &call, &error))
        reel_world_fail(vm->world, "%s", error.message);
}

static int open_libraries(lua_State *lua) {
    library_open(lua);
    library_open_engine(lua);
    return 0;
}

static void load(reel_world *world, void *state) {
    script_vm *vm = state;
    reel_error error;
    if (vm_open(vm, world, &error) && vm_call(vm, open_libraries, NULL, &error))
        call_engine(vm, (engine_call){"load", reel_world_settings(world)->game.context});
    else
        reel_world_fail(world, "%s", error.message);
}

static void tick(reel_world *world, void *state, float dt) {
    (void)world;
    call_engine(state, (engine_call){"tick", .number = &dt});
}

static void draw(reel_world *world, void *state) {
    (void)world;
    call_engine(state, (engine_call){"notify", "draw"});
}

static void demo(reel_world *world, void *state) {
    (void)world;
    call_engine(state, (engine_call){"notify", "demo"});
}

static void enter_level(reel_world *world, void *state, const char *name) {
    (void)world;
    call_engine(state, (engine_call){"enter_level", name});
}

static void removed(reel_world *world, void *state, reel_entity entity) {
    (void)world;
    script_vm *vm = state;
    lua_State *running = vm->running;
    if (vm->lua)
        handle_forget_data(running ? running : vm->lua, entity);
}

static void reload(reel_world *world, void *state, const char *path) {
    (void)world;
    call_engine(state, (engine_call){"reload", path});
}

static void receive(reel_world *world, void *state, const char *name, const char *text) {
    (void)world;
    call_engine(state, (engine_call){"receive", name, text});
}

static void command(reel_world *world, void *state, const char *line) {
    (void)world;
    call_engine(state, (engine_call){"command", line});
}

static void complete(reel_world *world, void *state, const char *line) {
    (void)world;
    call_engine(state, (engine_call){"complete", line});
}

static void archive(reel_world *world, void *state, reel_archive *values) {
    (void)world;
    saved_pass(state, values);
}

static void loaded(reel_world *world, void *state, const char *name) {
    (void)world;
    call_engine(state, (engine_call){"finish_loading", name});
}

static uint64_t hash(reel_world *world, void *state) {
    (void)world;
    script_vm *vm = state;
    return vm->lua ? deep_hash(vm) : 0;
}

static void interrupt(reel_world *world, void *state) {
    (void)world;
    vm_interrupt(state);
}

static void unload(reel_world *world, void *state) {
    (void)world;
    vm_close(state);
}

reel_game reel_script_game(void) {
    return reel_script_game_from("main.lua");
}

reel_game reel_script_game_from(const char *path) {
    return (reel_game){
        .state_size = sizeof(script_vm),
        .load = load,
        .tick = tick,
        .draw = draw,
        .demo = demo,
        .enter_level = enter_level,
        .removed = removed,
        .reload = reload,
        .receive = receive,
        .command = command,
        .complete = complete,
        .archive = archive,
        .loaded = loaded,
        .hash = hash,
        .interrupt = interrupt,
        .unload = unload,
        .context = path,
    };
}

const char *reel_script_stubs(void) {
    return stubs_lua;
}
