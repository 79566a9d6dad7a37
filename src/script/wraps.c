// The linker's --wrap sends these calls of the unmodified Lua library here. It is the only file
// that knows anything of Lua's insides.
#include <string.h>

#include <reel/hash.h>
#include <reel/math.h>

#include "vm.h"

// The start of Lua 5.4's `TValue` and `Table`; `vm_layout_is_known` checks them.
typedef struct inner_value {
    lua_Integer payload;
    uint8_t tag;
} inner_value;

typedef struct inner_table {
    void *next;
    uint8_t tag, marks, flags, node_bits;
    unsigned array_limit;
    const inner_value *array;
} inner_table;

const inner_value *luaH_getint(const inner_table *table, lua_Integer key);
const void *__real_lua_topointer(lua_State *lua, int index);
int __real_lua_resume(lua_State *thread, lua_State *from, int arguments, int *results);

static inline bool holds(const inner_table *table, lua_Unsigned key) {
    const inner_value *value =
        key <= table->array_limit ? &table->array[key - 1] : luaH_getint(table, (lua_Integer)key);
    return (value->tag & 0x0f) != LUA_TNIL;
}

// `#t`. Where a table has holes, Lua's answer depends on how the table is stored, and that on
// addresses. This search looks only at what the table holds.
lua_Unsigned __wrap_luaH_getn(const inner_table *table) {
    lua_Unsigned present = 0;
    lua_Unsigned absent = 1;
    while (absent <= LUA_MAXINTEGER && holds(table, absent)) {
        present = absent;
        absent *= 2;
    }
    while (absent - present > 1) {
        lua_Unsigned middle = present + (absent - present) / 2;
        if (holds(table, middle)) {
            present = middle;
        } else {
            absent = middle;
        }
    }
    return present;
}

bool vm_layout_is_known(lua_State *lua) {
    lua_createtable(lua, 4, 0);
    lua_pushinteger(lua, 42);
    lua_rawseti(lua, -2, 2);
    const inner_table *table = vm_address(lua, -1);
    bool known = table->array_limit == 4 && luaH_getint(table, 2) == &table->array[1] &&
                 table->array[1].payload == 42 && holds(table, 2) && !holds(table, 3);
    lua_pop(lua, 1);
    return known;
}

// `^`
double __wrap_pow(double base, double exponent) {
    return reel_pow(base, exponent);
}

// `<` on strings, which would follow the locale.
int __wrap_strcoll(const char *left, const char *right) {
    return strcmp(left, right);
}

const void *vm_address(lua_State *lua, int index) {
    return __real_lua_topointer(lua, index);
}

// What `tostring` and `%p` show.
const void *__wrap_lua_topointer(lua_State *lua, int index) {
    if (!vm_owner(lua)) {
        return __real_lua_topointer(lua, index);
    }
    if (lua_type(lua, index) == LUA_TSTRING) {
        size_t length = 0;
        const char *text = lua_tolstring(lua, index, &length);
        return (const void *)(uintptr_t)reel_hash_bytes(0, text, length);
    }
    return (const void *)(uintptr_t)vm_serial(lua, index);
}

// An interruption must know which coroutine is running.
int __wrap_lua_resume(lua_State *thread, lua_State *from, int arguments, int *results) {
    script_vm *vm = vm_owner(thread);
    if (!vm) {
        return __real_lua_resume(thread, from, arguments, results);
    }
    lua_State *outer = vm->running;
    vm_enter(vm, thread);
    int status = __real_lua_resume(thread, from, arguments, results);
    vm_enter(vm, outer);
    return status;
}
