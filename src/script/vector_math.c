// The operators and methods of vectors, rotations and colours.
#include <reel/math.h>

#include "messages.h"
#include "vector.h"

static reel_quat as_quat(vector value) {
    const double *items = value.items;
    return (reel_quat){(float)items[0], (float)items[1], (float)items[2], (float)items[3]};
}

static reel_vec3 as_vec3(vector value) {
    return (reel_vec3){(float)value.items[0], (float)value.items[1], (float)value.items[2]};
}

static int push_quat(lua_State *lua, reel_quat turn) {
    return vector_push(lua,
                       &(vector){&vector_types[VECTOR_QUAT], {turn.x, turn.y, turn.z, turn.w}});
}

static int push_number(lua_State *lua, double number) {
    lua_pushnumber(lua, number);
    return 1;
}

static vector check_self(lua_State *lua) {
    const vector_type *type = vector_type_at(lua, 1);
    if (!type) {
        messages_raise(lua, "call a vector's methods with a colon, as in v:length()");
    }
    return vector_check(lua, 1, type ? type->kind : VECTOR_VEC3);
}

static double dot_product(vector a, vector b) {
    double sum = 0;
    for (int i = 0; i < a.type->size; i++) {
        sum += a.items[i] * b.items[i];
    }
    return sum;
}

static vector scaled(vector value, double factor) {
    for (int i = 0; i < value.type->size; i++) {
        value.items[i] *= factor;
    }
    return value;
}

static vector add_scaled(vector a, vector b, double factor) {
    for (int i = 0; i < a.type->size; i++) {
        a.items[i] += b.items[i] * factor;
    }
    return a;
}

static vector cross_product(vector a, vector b) {
    const double *u = a.items;
    const double *v = b.items;
    return (vector){
        &vector_types[VECTOR_VEC3],
        {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]}};
}

// The kind of an operator's operands, at least one of which is a vector.
static vector_kind operand_kind(lua_State *lua) {
    const vector_type *left = vector_type_at(lua, 1);
    return left ? left->kind : vector_type_at(lua, 2)->kind;
}

// An operand of `*` or `/`. A number stands for every component, but leaves alpha alone.
static vector check_factor(lua_State *lua, int index, vector_kind kind) {
    if (lua_type(lua, index) != LUA_TNUMBER) {
        return vector_check(lua, index, kind);
    }
    double number = lua_tonumber(lua, index);
    return (vector){&vector_types[kind],
                    {number, number, number, kind == VECTOR_COLOR ? 1 : number}};
}

static int add_with_sign(lua_State *lua, double sign) {
    vector left = vector_check(lua, 1, operand_kind(lua));
    vector sum = add_scaled(left, vector_check(lua, 2, left.type->kind), sign);
    return vector_push(lua, &sum);
}

static int add(lua_State *lua) {
    return add_with_sign(lua, 1);
}

static int subtract(lua_State *lua) {
    return add_with_sign(lua, -1);
}

static int rotate_by_quat(lua_State *lua) {
    vector turn = vector_check(lua, 1, VECTOR_QUAT);
    vector point;
    if (!vector_read(lua, 2, &vector_types[VECTOR_VEC3], &point, NULL) ||
        (lua_istable(lua, 2) && vector_read(lua, 2, turn.type, &(vector){0}, NULL))) {
        reel_quat first = as_quat(vector_check(lua, 2, VECTOR_QUAT));
        return push_quat(lua, reel_quat_normalize(reel_quat_mul(as_quat(turn), first)));
    }
    vector twice = scaled(cross_product(turn, point), 2);
    point = add_scaled(add_scaled(point, twice, turn.items[3]), cross_product(turn, twice), 1);
    return vector_push(lua, &point);
}

static int scale_components(lua_State *lua, bool divides) {
    vector left = check_factor(lua, 1, operand_kind(lua));
    vector right = check_factor(lua, 2, left.type->kind);
    for (int i = 0; i < left.type->size; i++) {
        left.items[i] = divides ? left.items[i] / right.items[i] : left.items[i] * right.items[i];
    }
    return vector_push(lua, &left);
}

static int multiply(lua_State *lua) {
    return operand_kind(lua) == VECTOR_QUAT ? rotate_by_quat(lua) : scale_components(lua, false);
}

static int divide(lua_State *lua) {
    return scale_components(lua, true);
}

static int negate(lua_State *lua) {
    vector opposite = scaled(check_self(lua), -1);
    return vector_push(lua, &opposite);
}

static int equals(lua_State *lua) {
    const vector_type *type = vector_type_at(lua, 1);
    bool same = type && type == vector_type_at(lua, 2);
    for (int i = 0; same && i < type->size; i++) {
        same = vector_items_at(lua, 1)[i] == vector_items_at(lua, 2)[i];
    }
    lua_pushboolean(lua, same);
    return 1;
}

static int concatenate(lua_State *lua) {
    luaL_tolstring(lua, 1, NULL);
    luaL_tolstring(lua, 2, NULL);
    lua_concat(lua, 2);
    return 1;
}

static int unpack(lua_State *lua) {
    vector self = check_self(lua);
    for (int i = 0; i < self.type->size; i++) {
        lua_pushnumber(lua, self.items[i]);
    }
    return self.type->size;
}

static int lerp(lua_State *lua) {
    vector from = check_self(lua);
    vector to = vector_check(lua, 2, from.type->kind);
    double amount = luaL_checknumber(lua, 3);
    if (from.type->kind == VECTOR_QUAT) {
        return push_quat(lua, reel_quat_slerp(as_quat(from), as_quat(to), (float)amount));
    }
    vector between = add_scaled(from, add_scaled(to, from, -1), amount);
    return vector_push(lua, &between);
}

static double length_of(vector value) {
    return sqrt(dot_product(value, value));
}

static int length(lua_State *lua) {
    return push_number(lua, length_of(check_self(lua)));
}

static int distance(lua_State *lua) {
    vector self = check_self(lua);
    return push_number(lua, length_of(add_scaled(self, vector_check(lua, 2, self.type->kind), -1)));
}

static int dot(lua_State *lua) {
    vector self = check_self(lua);
    return push_number(lua, dot_product(self, vector_check(lua, 2, self.type->kind)));
}

static int normalized(lua_State *lua) {
    vector self = check_self(lua);
    double size = length_of(self);
    for (int i = 0; size > 0 && i < self.type->size; i++) {
        self.items[i] /= size;
    }
    return vector_push(lua, &self);
}

static int limited(lua_State *lua) {
    vector self = check_self(lua);
    double most = luaL_checknumber(lua, 2);
    luaL_argcheck(lua, most >= 0, 2, "a length cannot be negative");
    self = scaled(self, length_of(self) > most ? most / length_of(self) : 1);
    return vector_push(lua, &self);
}

static int cross(lua_State *lua) {
    vector self = vector_check(lua, 1, VECTOR_VEC3);
    vector product = cross_product(self, vector_check(lua, 2, VECTOR_VEC3));
    return vector_push(lua, &product);
}

static int plane_angle(lua_State *lua) {
    vector self = vector_check(lua, 1, VECTOR_VEC2);
    return push_number(lua, reel_atan2(self.items[1], self.items[0]));
}

static int rotated(lua_State *lua) {
    vector self = vector_check(lua, 1, VECTOR_VEC2);
    double angle = luaL_checknumber(lua, 2);
    vector across = {self.type, {-self.items[1], self.items[0]}};
    vector turned = add_scaled(scaled(self, reel_cos(angle)), across, reel_sin(angle));
    return vector_push(lua, &turned);
}

static int inverse(lua_State *lua) {
    return push_quat(lua, reel_quat_inverse(as_quat(vector_check(lua, 1, VECTOR_QUAT))));
}

static int angle_to(lua_State *lua) {
    reel_quat self = as_quat(vector_check(lua, 1, VECTOR_QUAT));
    return push_number(lua, reel_quat_angle(self, as_quat(vector_check(lua, 2, VECTOR_QUAT))));
}

static int axis_angle(lua_State *lua) {
    reel_vec3 axis = as_vec3(vector_check(lua, 1, VECTOR_VEC3));
    return push_quat(lua, reel_quat_axis_angle(axis, (float)luaL_checknumber(lua, 2)));
}

static int facing(lua_State *lua) {
    reel_vec3 forward = as_vec3(vector_check(lua, 1, VECTOR_VEC3));
    reel_vec3 up =
        lua_isnoneornil(lua, 2) ? reel_v3(0, 1, 0) : as_vec3(vector_check(lua, 2, VECTOR_VEC3));
    return push_quat(lua, reel_quat_facing(forward, up));
}

static int between(lua_State *lua) {
    reel_vec3 from = as_vec3(vector_check(lua, 1, VECTOR_VEC3));
    return push_quat(lua, reel_quat_between(from, as_vec3(vector_check(lua, 2, VECTOR_VEC3))));
}

void vector_add_operators(lua_State *lua) {
    static const luaL_Reg operators[] = {
        {"__add", add},    {"__sub", subtract}, {"__mul", multiply},       {"__div", divide},
        {"__unm", negate}, {"__eq", equals},    {"__concat", concatenate}, {0}};
    luaL_setfuncs(lua, operators, 0);
}

void vector_add_methods(lua_State *lua, vector_kind kind) {
    static const luaL_Reg common[] = {{"unpack", unpack}, {"lerp", lerp}, {0}};
    static const luaL_Reg measures[] = {{"length", length},   {"distance", distance},
                                        {"dot", dot},         {"normalized", normalized},
                                        {"limited", limited}, {0}};
    static const luaL_Reg own[VECTOR_KINDS][3] = {
        [VECTOR_VEC2] = {{"angle", plane_angle}, {"rotated", rotated}},
        [VECTOR_VEC3] = {{"cross", cross}},
        [VECTOR_QUAT] = {{"inverse", inverse}, {"angle_to", angle_to}},
    };
    luaL_setfuncs(lua, common, 0);
    luaL_setfuncs(lua, own[kind], 0);
    if (kind < VECTOR_QUAT) {
        luaL_setfuncs(lua, measures, 0);
    }
}

void vector_add_rotations(lua_State *lua) {
    static const luaL_Reg rotations[] = {
        {"quat_axis_angle", axis_angle}, {"quat_facing", facing}, {"quat_between", between}, {0}};
    luaL_setfuncs(lua, rotations, 0);
}
