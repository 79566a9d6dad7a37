// A Lua state whose whole heap is in an arena, and whose behaviour never depends on addresses.
#ifndef REEL_SCRIPT_VM_H
#define REEL_SCRIPT_VM_H

#include <lauxlib.h>
#include <lua.h>
#include <stdatomic.h>

#include <reel/memory.h>

// What the engine makes at the start has lower serials than this.
#define VM_FIRST_GAME_SERIAL 0x10000

// It is in the arena too, and is rewound with it.
typedef struct script_vm {
    struct reel_world *world;
    reel_arena *arena;
    // NULL until it is open.
    lua_State *lua;
    bool unsafe;
    // Tables, functions, coroutines and userdata are numbered in the order of their making.
    uint64_t last_serial;
    size_t userdata_offset;
    int failed_allocations;
    bool exhausted;
    // The coroutine that is running; NULL between calls into Lua.
    _Atomic(lua_State *) running;
    // Above 0 while another thread reaches into that coroutine; nothing is freed meanwhile.
    atomic_int interrupters;
} script_vm;

// Fixed places in Lua's registry.
typedef enum vm_slot {
    // The functions of the engine's Lua code that C calls. `luaL_ref` uses the place before it.
    VM_SLOT_ENGINE = LUA_RIDX_LAST + 2,
    // Serials of the C functions that are not objects.
    VM_SLOT_FUNCTION_SERIALS,
    // Where `next` has got to in each table.
    VM_SLOT_CURSORS,
    // The metatable of each handle type, by its C name.
    VM_SLOT_HANDLE_TYPES,
    // Each entity's `data`, by its index.
    VM_SLOT_ENTITY_DATA,
    // The error of an interruption. The world goes on only from a snapshot, which lacks it.
    VM_SLOT_INTERRUPTION,
    // The metatables of the five kinds of vector.
    VM_SLOT_VECTORS,
    VM_SLOT_END = VM_SLOT_VECTORS + 5
} vm_slot;

// Makes the Lua state, with no libraries.
bool vm_open(script_vm *vm, struct reel_world *world, reel_error *error);

// Frees what is outside the arena.
void vm_close(script_vm *vm);

static inline script_vm *vm_of(lua_State *lua) {
    return *(script_vm **)lua_getextraspace(lua);
}

// Runs `function` with `context` as its light userdata argument. The error has a traceback.
bool vm_call(script_vm *vm, lua_CFunction function, void *context, reel_error *error);

// Makes the running call notice that the world is interrupted. Safe from a signal handler or
// another thread.
void vm_interrupt(script_vm *vm);

// Notes which coroutine runs from now on.
void vm_enter(script_vm *vm, lua_State *thread);

// The VM that owns a state, or NULL if the program made the state by itself.
script_vm *vm_owner(lua_State *lua);

// The serial of the table, function, coroutine or userdata at `index`.
uint64_t vm_serial(lua_State *lua, int index);

// Gives the function at `index` a serial, if it has none yet.
void vm_number_function(lua_State *lua, int index);

// Makes a userdata that takes `serial` and leaves the numbering alone.
void *vm_new_unnumbered(lua_State *lua, size_t size, uint64_t serial);

// Pushes a new table whose `mode` is weak. The engine uses them only where no script can tell.
void vm_new_weak_table(lua_State *lua, const char *mode);

// Names the type whose metatable is on top of the stack, and hides that metatable from scripts.
void vm_name_type(lua_State *lua, const char *name);

// The real address of a value; `lua_topointer` gives serials.
const void *vm_address(lua_State *lua, int index);

// Whether this build of Lua lays out tables as `#` expects.
bool vm_layout_is_known(lua_State *lua);

#endif
