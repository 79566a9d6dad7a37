// What a game does to bodies and to the simulation as a whole.
#include <reel_fields.h>

#include "world/physics/bodies.h"

typedef bool (*body_change)(reel_physics *physics, reel_body body, reel_vec3 amount);
typedef bool (*body_push)(reel_physics *physics, reel_body body, reel_vec3 amount, reel_vec3 point);

static reel_body_state read_body(reel_world *world, reel_entity entity) {
    const world_body *body = world_body_get(world, entity);
    return reel_body_get_state(reel_world_physics(world), body ? body->handle : (reel_body){0});
}

reel_body reel_entity_body_handle(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    const world_body *body = found ? found->parts[WORLD_SYSTEM_PHYSICS] : NULL;
    return body ? body->handle : (reel_body){0};
}

void reel_entity_add_body(reel_world *world, reel_entity entity, const reel_body_def *def) {
    if (world_entity_get(world, entity))
        world_body_fit(world, world_entity_index(entity), def ? def : &(reel_body_def){0});
}

void reel_entity_add_height_field(reel_world *world, reel_entity entity,
                                  const reel_height_field_def *def) {
    reel_height_field_def field;
    if (!world_entity_get(world, entity) ||
        !world_resolve(world, &reel_height_field_def_fields, def, &field, sizeof field))
        return;
    int columns = field.columns ? field.columns : (int)sqrt(field.height_count);
    int rows = field.columns ? field.height_count / columns : columns;
    if (!field.heights || rows * columns != field.height_count) {
        reel_world_fail(world, "%d heights do not fill %s", field.height_count,
                        field.columns ? "whole rows" : "a square; give columns");
        return;
    }
    reel_error error;
    reel_heights grid = {field.heights, NULL, columns, rows, field.spacing};
    reel_geometry *geometry = reel_geometry_heights(world->arena, &grid, &error);
    if (!geometry) {
        reel_world_fail(world, "%s", error.message);
        return;
    }
    reel_body_def ground = {.type = REEL_BODY_TYPE_STATIC, .collider = def->collider};
    ground.collider.geometry = geometry;
    world_body *body = world_body_make(world, world_entity_index(entity), ground);
    if (body)
        body->height_field = geometry;
    else
        reel_geometry_destroy(geometry);
}

reel_body_type reel_entity_body(reel_world *world, reel_entity entity) {
    return reel_body_get_state(reel_world_physics(world), reel_entity_body_handle(world, entity))
        .type;
}

void reel_entity_set_body(reel_world *world, reel_entity entity, reel_body_type type) {
    if (!world_entity_get(world, entity))
        return;
    int index = world_entity_index(entity);
    world_body *body = world_body_at(world, index);
    if (type == REEL_BODY_TYPE_NONE) {
        if (body)
            world_body_remove(world, index);
    } else if (!body || body->character || (body->recipe && type == REEL_BODY_TYPE_DYNAMIC)) {
        reel_body_def def = body && body->recipe ? *body->recipe : (reel_body_def){0};
        def.type = type;
        world_body_fit(world, index, &def);
    } else if (reel_body_set_type(reel_world_physics(world), body->handle, type)) {
        body->type = type;
        body->is_led = body->was_led = false;
        if (body->recipe)
            body->recipe->type = type;
    } else {
        reel_world_fail(world, "a mesh or a height field can be only static or kinematic");
    }
}

static void change(reel_world *world, reel_entity entity, body_change apply, const char *what,
                   reel_vec3 amount) {
    world_body *body = world_body_get(world, entity);
    if (body && world_check_finite(world, what, &amount, sizeof amount))
        apply(reel_world_physics(world), body->handle, amount);
}

static void push(reel_world *world, reel_entity entity, body_push apply, const char *what,
                 reel_vec3 amount, reel_vec3 point) {
    const world_body *body = world_body_get(world, entity);
    if (body && world_check_finite(world, what, &amount, sizeof amount) &&
        world_check_finite(world, "point", &point, sizeof point))
        apply(reel_world_physics(world), body->handle, amount, point);
}

reel_vec3 reel_entity_velocity(reel_world *world, reel_entity entity) {
    const world_body *body = world_body_get(world, entity);
    if (body && body->character)
        return reel_entity_controller(world, entity)->velocity;
    return read_body(world, entity).velocity;
}

void reel_entity_set_velocity(reel_world *world, reel_entity entity, reel_vec3 velocity) {
    world_body *body = world_body_get(world, entity);
    if (!body || !world_check_finite(world, "velocity", &velocity, sizeof velocity))
        return;
    body->was_led = false;
    if (body->character)
        reel_entity_controller(world, entity)->velocity = velocity;
    else
        reel_body_set_velocity(reel_world_physics(world), body->handle, velocity);
}

reel_vec3 reel_entity_spin(reel_world *world, reel_entity entity) {
    return read_body(world, entity).spin;
}

void reel_entity_set_spin(reel_world *world, reel_entity entity, reel_vec3 spin) {
    change(world, entity, reel_body_set_spin, "spin", spin);
}

reel_vec3 reel_entity_velocity_at(reel_world *world, reel_entity entity, reel_vec3 point) {
    reel_body_state body = read_body(world, entity);
    reel_vec3 turning = reel_vec3_cross(body.spin, reel_vec3_sub(point, body.center));
    return reel_vec3_add(reel_entity_velocity(world, entity), turning);
}

bool reel_entity_is_awake(reel_world *world, reel_entity entity) {
    return read_body(world, entity).awake;
}

void reel_entity_wake(reel_world *world, reel_entity entity) {
    const world_body *body = world_body_get(world, entity);
    if (body)
        reel_body_wake(reel_world_physics(world), body->handle);
}

void reel_entity_set_gravity_scale(reel_world *world, reel_entity entity, float scale) {
    const world_body *body = world_body_get(world, entity);
    if (body && !(fabsf(scale) <= 1000))
        reel_world_fail(world, "gravity's scale must be from -1000 to 1000, not %g", scale);
    else if (body && body->character)
        reel_entity_controller(world, entity)->def.gravity_scale = scale;
    else if (body)
        reel_body_set_gravity_scale(reel_world_physics(world), body->handle, scale);
}

void reel_entity_set_layers(reel_world *world, reel_entity entity, uint64_t layers, uint64_t mask) {
    const world_body *body = world_body_get(world, entity);
    if (!body)
        return;
    reel_body_set_layers(reel_world_physics(world), body->handle, layers, mask);
    if (body->character) {
        reel_entity_controller(world, entity)->def.layers = layers;
        reel_entity_controller(world, entity)->def.mask = mask;
    }
}

void reel_entity_add_force(reel_world *world, reel_entity entity, reel_vec3 force) {
    push(world, entity, reel_body_add_force, "force", force, read_body(world, entity).center);
}

void reel_entity_add_force_at(reel_world *world, reel_entity entity, reel_vec3 force,
                              reel_vec3 point) {
    push(world, entity, reel_body_add_force, "force", force, point);
}

void reel_entity_add_torque(reel_world *world, reel_entity entity, reel_vec3 torque) {
    change(world, entity, reel_body_add_torque, "torque", torque);
}

void reel_entity_add_impulse(reel_world *world, reel_entity entity, reel_vec3 impulse) {
    push(world, entity, reel_body_add_impulse, "impulse", impulse, read_body(world, entity).center);
}

void reel_entity_add_impulse_at(reel_world *world, reel_entity entity, reel_vec3 impulse,
                                reel_vec3 point) {
    push(world, entity, reel_body_add_impulse, "impulse", impulse, point);
}

void reel_entity_add_spin_impulse(reel_world *world, reel_entity entity, reel_vec3 impulse) {
    change(world, entity, reel_body_add_spin_impulse, "impulse", impulse);
}

void reel_configure_physics(reel_world *world, const reel_physics_def *def) {
    reel_error error;
    if (!reel_physics_configure(reel_world_physics(world), def, &error))
        reel_world_fail(world, "%s", error.message);
}

reel_vec3 reel_gravity(reel_world *world) {
    return reel_physics_settings(reel_world_physics(world)).gravity;
}

void reel_define_surface(reel_world *world, int number, const reel_surface_def *def,
                         const char *material) {
    reel_error error;
    if (reel_physics_set_surface(reel_world_physics(world), number, def, &error))
        world_bodies_of(world)->surface_materials[number] = reel_hash_text(0, material);
    else
        reel_world_fail(world, "%s", error.message);
}

void reel_explode(reel_world *world, const reel_explosion_def *def) {
    reel_error error;
    if (!reel_physics_explode(reel_world_physics(world), def, &error)) {
        reel_world_fail(world, "%s", error.message);
        return;
    }
    world_glass_blast(world, def);
    world_vehicles_blast(world, def);
}

void reel_show_physics(reel_world *world, bool show) {
    world_bodies_of(world)->is_shown = show;
}

reel_physics_counts reel_count_physics(reel_world *world) {
    return reel_physics_count(reel_world_physics(world));
}
