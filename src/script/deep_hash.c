// One pass finds the reachable objects, and a second hashes what they hold. An object stands for
// its place among them by age, so neither addresses nor garbage count, and the hashes of a table's
// entries are added, so their order does not count either.
#include "deep_hash.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>

#include "handle.h"
#include "vector.h"

// The stack slot of the list of the objects found.
enum {
    OBJECTS = 2
};

typedef struct found_object {
    uint64_t serial, identity;
} found_object;

typedef struct heap_walk {
    lua_State *lua;
    // An open hash table by serial, whose capacity is a power of two.
    found_object *slots;
    size_t count, capacity;
    // False in the first pass.
    bool is_hashing;
    uint64_t hash;
} heap_walk;

static found_object *slot_for(const heap_walk *walk, uint64_t serial) {
    size_t index = (size_t)(serial * 0x9e3779b97f4a7c15U >> 32);
    for (;; index++) {
        found_object *slot = &walk->slots[index & (walk->capacity - 1)];
        if (slot->serial == serial || !slot->serial)
            return slot;
    }
}

static void grow(heap_walk *walk) {
    heap_walk old = *walk;
    size_t capacity = old.capacity ? old.capacity * 4 : 1024;
    found_object *slots = calloc(capacity, sizeof *slots);
    if (!slots)
        luaL_error(walk->lua, "not enough memory");
    walk->slots = slots;
    walk->capacity = capacity;
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].serial)
            *slot_for(walk, old.slots[i].serial) = old.slots[i];
    }
    free(old.slots);
}

// The engine's own objects all count as 0, so that a larger API leaves games' hashes as they were.
static uint64_t identity_of(heap_walk *walk, int index) {
    uint64_t serial = vm_serial(walk->lua, index);
    if (serial < VM_FIRST_GAME_SERIAL && !lua_istable(walk->lua, index))
        return 0;
    if (walk->count * 2 >= walk->capacity)
        grow(walk);
    found_object *slot = slot_for(walk, serial);
    if (!slot->serial) {
        slot->serial = serial;
        lua_pushvalue(walk->lua, index);
        lua_rawseti(walk->lua, OBJECTS, (lua_Integer)++walk->count);
    }
    return slot->identity;
}

static uint64_t hash_float(uint64_t hash, double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    // Processors disagree on the bits of a NaN.
    return reel_hash_number(hash, isnan(number) ? UINT64_MAX : bits);
}

static uint64_t hash_userdata(lua_State *lua, int index) {
    const script_handle *handle = handle_at(lua, index);
    if (handle)
        return reel_hash_text(handle->id, *handle->type);
    const vector_type *type = vector_type_at(lua, index);
    uint64_t hash = type ? type->kind + 1 : 0;
    for (int i = 0; type && i < type->size; i++)
        hash = hash_float(hash, vector_items_at(lua, index)[i]);
    return hash;
}

static uint64_t hash_value(heap_walk *walk, int index) {
    lua_State *lua = walk->lua;
    int type = lua_type(lua, index);
    if (!walk->is_hashing && (type < LUA_TTABLE || type == LUA_TUSERDATA))
        return 0;
    switch (type) {
    case LUA_TNIL:
    case LUA_TBOOLEAN:
        return reel_hash_number(type, lua_toboolean(lua, index));
    case LUA_TNUMBER:
        return lua_isinteger(lua, index) ? reel_hash_number(type, lua_tointeger(lua, index))
                                         : hash_float(LUA_NUMTYPES, lua_tonumber(lua, index));
    case LUA_TSTRING: {
        size_t length = 0;
        const char *text = lua_tolstring(lua, index, &length);
        return reel_hash_bytes(type, text, length);
    }
    case LUA_TUSERDATA:
    case LUA_TLIGHTUSERDATA:
        return hash_userdata(lua, index);
    default:
        return identity_of(walk, index);
    }
}

// Folds in the value on top of the stack, and pops it.
static uint64_t fold(heap_walk *walk, uint64_t hash) {
    hash = reel_hash_number(hash, hash_value(walk, -1));
    lua_pop(walk->lua, 1);
    return hash;
}

static uint64_t hash_table(heap_walk *walk, bool is_engines) {
    lua_State *lua = walk->lua;
    uint64_t sum = lua_getmetatable(lua, -1) ? fold(walk, 0) : 0;
    sum = is_engines ? 0 : sum;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
        uint64_t key = hash_value(walk, -2), value = hash_value(walk, -1);
        sum += value || !is_engines ? reel_hash_number(key, value) : 0;
    }
    return sum;
}

static uint64_t hash_upvalues(heap_walk *walk) {
    uint64_t hash = LUA_TFUNCTION;
    for (int i = 1; lua_getupvalue(walk->lua, -1, i); i++)
        hash = fold(walk, hash);
    return hash;
}

// Folds in a frame's locals, or with a `step` of -1 its varargs. Temporaries may hold garbage.
static uint64_t hash_locals(heap_walk *walk, lua_State *thread, lua_Debug *frame, int step) {
    uint64_t hash = 0;
    const char *name = NULL;
    for (int i = step; (name = lua_getlocal(thread, frame, i)); i += step) {
        lua_xmove(thread, walk->lua, 1);
        if (strstr(name, "temporary)"))
            lua_pop(walk->lua, 1);
        else
            hash = fold(walk, hash);
    }
    return hash;
}

static uint64_t hash_thread(heap_walk *walk) {
    lua_State *thread = lua_tothread(walk->lua, -1);
    uint64_t hash = lua_status(thread);
    if (!lua_checkstack(thread, 1))
        return hash;
    // One that has not started holds its function.
    if (hash == LUA_OK && lua_gettop(thread) > 0) {
        lua_pushvalue(thread, 1);
        lua_xmove(thread, walk->lua, 1);
        return fold(walk, hash);
    }
    lua_Debug frame;
    for (int level = 0; lua_status(thread) == LUA_YIELD && lua_getstack(thread, level, &frame);
         level++) {
        lua_getinfo(thread, "f", &frame);
        lua_xmove(thread, walk->lua, 1);
        hash = reel_hash_number(fold(walk, hash), hash_locals(walk, thread, &frame, 1));
        hash = reel_hash_number(hash, hash_locals(walk, thread, &frame, -1));
    }
    return hash;
}

// Hashes each object in the list, which may grow meanwhile.
static uint64_t hash_objects(heap_walk *walk) {
    uint64_t sum = 0;
    for (size_t i = 1; i <= walk->count; i++) {
        int type = lua_rawgeti(walk->lua, OBJECTS, (lua_Integer)i);
        uint64_t identity = identity_of(walk, -1);
        uint64_t hash = type == LUA_TTABLE      ? hash_table(walk, identity == 0)
                        : type == LUA_TFUNCTION ? hash_upvalues(walk)
                                                : hash_thread(walk);
        sum += identity ? reel_hash_number(identity, hash) : hash;
        lua_pop(walk->lua, 1);
    }
    return sum;
}

static int compare_serials(const void *left, const void *right) {
    uint64_t first = *(const uint64_t *)left, second = *(const uint64_t *)right;
    return (first > second) - (first < second);
}

static void assign_identities(heap_walk *walk) {
    uint64_t *serials = malloc(walk->count * sizeof *serials);
    if (!serials) {
        luaL_error(walk->lua, "not enough memory");
        return;
    }
    size_t count = 0;
    for (size_t i = 0; i < walk->capacity; i++) {
        if (walk->slots[i].serial >= VM_FIRST_GAME_SERIAL)
            serials[count++] = walk->slots[i].serial;
    }
    qsort(serials, count, sizeof *serials, compare_serials);
    for (size_t i = 0; i < count; i++)
        slot_for(walk, serials[i])->identity = reel_hash_number(LUA_TTABLE, i);
    free(serials);
}

static int walk_heap(lua_State *lua) {
    heap_walk *walk = lua_touserdata(lua, 1);
    walk->lua = lua;
    lua_newtable(lua);
    lua_pushglobaltable(lua);
    fold(walk, 0);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, VM_SLOT_ENGINE);
    lua_getfield(lua, -1, "state");
    fold(walk, 0);
    hash_objects(walk);
    assign_identities(walk);
    walk->is_hashing = true;
    walk->hash = hash_objects(walk);
    return 0;
}

uint64_t deep_hash(script_vm *vm) {
    heap_walk walk = {0};
    uint64_t last_serial = vm->last_serial;
    vm_call(vm, walk_heap, &walk, NULL);
    vm->last_serial = last_serial;
    free(walk.slots);
    return walk.hash;
}
