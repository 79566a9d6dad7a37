// What lua/motion.lua and lua/contacts.lua need from C.
#include <string.h>

#include <reel/collision.h>
#include <reel/integrate.h>
#include <reel/spring.h>
#include <reel/world.h>

#include "binding.h"
#include "convert.h"
#include "handle.h"
#include "library.h"
#include "messages.h"
#include "vector.h"

// A number is read as a vector with no type.
static vector read_like(lua_State *lua, int index, const vector_type *type, const char *label) {
    vector value = {0};
    reel_error error;
    if (type && !vector_read(lua, index, type, &value, &error))
        messages_raise(lua, "%s: %s", label, error.message);
    if (!type && lua_type(lua, index) != LUA_TNUMBER)
        messages_raise(lua, "%s: expected a number, got %s", label, messages_type_name(lua, index));
    if (!type)
        value.items[0] = lua_tonumber(lua, index);
    for (int i = 0; i < (type ? type->size : 1); i++)
        if (!isfinite(value.items[i]) || fabs(value.items[i]) > 1e30)
            messages_raise(lua, "%s: must be finite", label);
    return value;
}

static void push_like(lua_State *lua, const vector_type *type, const double *items) {
    if (!type) {
        lua_pushnumber(lua, items[0]);
        return;
    }
    vector value = {type};
    memcpy(value.items, items, (size_t)type->size * sizeof *items);
    vector_push(lua, &value);
}

static reel_quat to_quat(const vector *value) {
    const double *items = value->items;
    return (reel_quat){(float)items[0], (float)items[1], (float)items[2], (float)items[3]};
}

static void spring_rotation(reel_spring_step step, vector *value, vector *velocity,
                            const vector *target) {
    reel_quat rotation = reel_quat_normalize(to_quat(value)), rate = to_quat(velocity);
    reel_vec3 spin = {rate.x, rate.y, rate.z};
    reel_spring_quat(step, &rotation, &spin, reel_quat_normalize(to_quat(target)));
    *value = (vector){value->type, {rotation.x, rotation.y, rotation.z, rotation.w}};
    *velocity = (vector){velocity->type, {spin.x, spin.y, spin.z}};
}

// spring(value, velocity, target, frequency, damping, seconds): the new value and velocity.
static int spring(lua_State *lua) {
    const vector_type *type = vector_type_at(lua, 1), *rate_type = type;
    if (type && type->kind >= VECTOR_QUAT)
        rate_type = &vector_types[type->kind == VECTOR_QUAT ? VECTOR_VEC3 : VECTOR_VEC4];
    vector value = read_like(lua, 1, type, "spring.value");
    vector velocity = read_like(lua, 2, rate_type, "spring.velocity");
    vector target = read_like(lua, 3, type, "spring:follow: target");
    reel_spring_step step = reel_spring_over(luaL_checknumber(lua, 4), luaL_checknumber(lua, 5),
                                             luaL_checknumber(lua, 6));
    if (type && type->kind == VECTOR_QUAT)
        spring_rotation(step, &value, &velocity, &target);
    else
        for (int i = 0; i < (type ? type->size : 1); i++)
            reel_spring_double(step, &value.items[i], &velocity.items[i], target.items[i]);
    push_like(lua, type, value.items);
    push_like(lua, rate_type, velocity.items);
    return 2;
}

// The state is a position and then a velocity. The arguments of `integrate` are still on the stack.
static void call_acceleration(void *context, double time, const double *state, double *rates) {
    lua_State *lua = context;
    const vector_type *type = vector_type_at(lua, 2);
    size_t size = type ? (size_t)type->size : 1;
    lua_pushvalue(lua, 1);
    push_like(lua, type, state);
    push_like(lua, type, state + size);
    lua_pushnumber(lua, time);
    lua_call(lua, 3, 1);
    vector pull = read_like(lua, lua_gettop(lua), type, "reel.integrate: the acceleration");
    lua_pop(lua, 1);
    memcpy(rates, state + size, size * sizeof *rates);
    memcpy(rates + size, pull.items, size * sizeof *rates);
}

// integrate(acceleration, position, velocity, seconds, method, time): the new position and
// velocity.
static int integrate(lua_State *lua) {
    static const reel_choice methods[] = {{"rk4", REEL_INTEGRATOR_RK4},
                                          {"midpoint", REEL_INTEGRATOR_MIDPOINT},
                                          {"euler", REEL_INTEGRATOR_EULER},
                                          {0}};
    const vector_type *type = vector_type_at(lua, 2);
    int size = type ? type->size : 1, method = 0;
    vector position = read_like(lua, 2, type, "reel.integrate: position");
    vector velocity = read_like(lua, 3, type, "reel.integrate: velocity");
    double seconds = read_like(lua, 4, NULL, "reel.integrate: seconds").items[0];
    double time = read_like(lua, 6, NULL, "reel.integrate: time").items[0];
    reel_error error;
    if (!reel_choice_find(methods, luaL_tolstring(lua, 5, NULL), &method, &error))
        return messages_raise(lua, "reel.integrate: method: %s", error.message);
    double state[8];
    memcpy(state, position.items, (size_t)size * sizeof *state);
    memcpy(state + size, velocity.items, (size_t)size * sizeof *state);
    if (!reel_integrate(method, call_acceleration, lua, state, 2 * size, time, seconds, &error))
        return messages_raise(lua, "reel.integrate: %s", error.message);
    push_like(lua, type, state);
    push_like(lua, type, state + size);
    return 2;
}

static int deliver_contact(lua_State *lua) {
    const reel_contact *contact = lua_touserdata(lua, 1);
    // A contact is described as one item of the list that this function returns.
    const binding *lister = bindings_all;
    while (strcmp(lister->name, "contacts") != 0)
        lister++;
    reel_field item = *lister->result;
    item.form = REEL_FIELD_FORM_SINGLE;
    item.offset = 0;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, VM_SLOT_ENGINE);
    lua_getfield(lua, -1, "contact");
    convert_push(lua, &item, (const char *)contact);
    lua_call(lua, 1, 0);
    return 0;
}

static void on_contact(reel_world *world, void *state, const reel_contact *contact) {
    reel_error error;
    if (!vm_call(state, deliver_contact, (void *)contact, &error))
        reel_world_fail(world, "%s", error.message);
}

// listen(entity): sends the contacts of an entity that has a body to `engine.contact`.
static int listen(lua_State *lua) {
    reel_entity_on_contact(vm_of(lua)->world, (reel_entity){handle_at(lua, 1)->id}, on_contact);
    return 0;
}

void library_add_motion(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"spring", spring}, {"integrate", integrate}, {"listen", listen}, {0}};
    luaL_setfuncs(lua, functions, 0);
    handle_push_members(lua, "reel_entity");
    lua_setfield(lua, -2, "entity_members");
}
