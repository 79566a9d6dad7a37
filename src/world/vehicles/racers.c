// Entities on the track, and their drivers.
#include "world/vehicles/vehicles.h"

#include "reel_fields.h"

// Bodies of one group pass through each other. Entities' own groups count up from INT_MIN + 1.
#define DEBRIS_GROUP INT_MIN
#define USUAL_RADIUS 0.5f
// The grid has two staggered columns.
#define GRID_START 7.0f
#define GRID_STEP 5.0f
#define GRID_SPREAD 0.2f

static world_racer *racer_get(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    if (found && !found->parts[WORLD_SYSTEM_TRACKS])
        reel_world_fail(world, "the entity is not on the track; call join_track first");
    return found ? found->parts[WORLD_SYSTEM_TRACKS] : NULL;
}

static void follow(reel_world *world, int index, bool has_jumped) {
    const world_body *body = world_body_at(world, index);
    reel_vec3 velocity = body
                             ? reel_body_get_state(reel_world_physics(world), body->handle).velocity
                             : reel_v3(0, 0, 0);
    reel_race_move(world_track_of(world)->race, world_racer_at(world, index)->member,
                   world_entity_transform(world, index).position, velocity, has_jumped);
}

void world_racer_moved(reel_world *world, int index, bool is_teleport) {
    if (is_teleport)
        follow(world, index, true);
}

static void set_debris(reel_world *world, int index, bool is_debris) {
    const world_body *body = world_body_at(world, index);
    if (!body)
        return;
    reel_body_filter filter = reel_body_get_filter(reel_world_physics(world), body->handle);
    if (is_debris == (filter.group == DEBRIS_GROUP))
        return;
    filter.group = is_debris ? DEBRIS_GROUP : 0;
    reel_body_set_filter(reel_world_physics(world), body->handle, filter);
}

void world_racer_remove(reel_world *world, int index) {
    world_racer *racer = world_racer_at(world, index);
    reel_race_remove(world_track_of(world)->race, racer->member);
    reel_arena_free(world->arena, racer, sizeof *racer);
    world->state->entities[index].parts[WORLD_SYSTEM_TRACKS] = NULL;
}

static void drive(reel_world *world, int index, world_racer *racer, float dt) {
    const world_vehicle *vehicle = world_vehicle_at(world, index);
    if (!racer->has_driver || !vehicle)
        return;
    racer->pedals = reel_driver_think(&racer->driver, vehicle->car, reel_world_physics(world),
                                      world_track_of(world)->race, racer->member,
                                      world_vehicles_of(world)->grounds, dt);
    if (reel_driver_is_helpless(&racer->driver) && !racer->driver.def.advises)
        reel_entity_rescue(world, world_entity_handle(world, index));
    else if (!racer->driver.def.advises)
        reel_vehicle_press(vehicle->car, &racer->pedals);
}

void world_racers_step(reel_world *world, float dt) {
    reel_race *race = world_track_of(world)->race;
    if (!race)
        return;
    for (int i = 0; i < reel_race_size(race); i++)
        if (reel_race_get_member(race, i))
            follow(world, world_entity_index((reel_entity){reel_race_get_member(race, i)->user}),
                   false);
    reel_race_step(race, dt);
    for (int i = 0; i < reel_race_size(race); i++) {
        const reel_race_member *member = reel_race_get_member(race, i);
        int index = member ? world_entity_index((reel_entity){member->user}) : WORLD_NONE;
        if (member && member->role == REEL_ROLE_RACER)
            drive(world, index, world_racer_at(world, index), dt);
    }
}

void reel_entity_join_track(reel_world *world, reel_entity entity, reel_role role) {
    const world_track *track = world_entity_get(world, entity) ? world_track_get(world) : NULL;
    int index = world_entity_index(entity);
    if (!track ||
        (world_racer_at(world, index) &&
         reel_race_get_member(track->race, world_racer_at(world, index)->member)->role == role))
        return;
    if (world_racer_at(world, index))
        world_racer_remove(world, index);
    reel_bounds bounds = world_vehicle_measure(world, index);
    float radius = bounds.max.x > bounds.min.x ? (bounds.max.x - bounds.min.x) / 2 : USUAL_RADIUS;
    world_racer *racer = world_alloc(world, sizeof *racer);
    if (!racer)
        return;
    racer->member = reel_race_add(track->race, role, entity.id,
                                  world_entity_transform(world, index).position, radius);
    world->state->entities[index].parts[WORLD_SYSTEM_TRACKS] = racer;
    if (racer->member < 0) {
        world_racer_remove(world, index);
        reel_world_fail_full(world);
    }
    set_debris(world, index, role == REEL_ROLE_DEBRIS);
}

void reel_entity_leave_track(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    if (!found || !found->parts[WORLD_SYSTEM_TRACKS])
        return;
    reel_entity_remove_driver(world, entity);
    set_debris(world, world_entity_index(entity), false);
    world_racer_remove(world, world_entity_index(entity));
}

reel_course_place reel_entity_track_place(reel_world *world, reel_entity entity) {
    const world_racer *racer = racer_get(world, entity);
    return racer ? reel_race_get_member(world_track_of(world)->race, racer->member)->place
                 : (reel_course_place){0};
}

reel_standing reel_entity_standing(reel_world *world, reel_entity entity) {
    const world_racer *racer = racer_get(world, entity);
    return racer ? reel_race_get_member(world_track_of(world)->race, racer->member)->standing
                 : (reel_standing){0};
}

// How far its origin is above the ground as it stands.
static float standing_height(reel_world *world, int index) {
    const world_vehicle *vehicle = world_vehicle_at(world, index);
    if (!vehicle) {
        reel_bounds bounds = world_vehicle_measure(world, index);
        return bounds.min.y <= bounds.max.y ? -bounds.min.y : 0;
    }
    float height = -INFINITY;
    for (int i = 0; i < vehicle->layout.count; i++)
        height = reel_max(height,
                          vehicle->layout.wheels[i].radius - vehicle->layout.wheels[i].position.y);
    return height + reel_vehicle_settings(vehicle->car)->ride_height;
}

void reel_entity_put_on_track(reel_world *world, reel_entity entity, float distance, float offset,
                              int shortcut) {
    reel_course_place place = reel_track_at(world, distance, shortcut);
    if (!world_entity_get(world, entity) ||
        !world_check_finite(world, "offset", &offset, sizeof offset) || reel_world_failure(world))
        return;
    int index = world_entity_index(entity);
    reel_vec3 up = reel_vec3_cross(place.right, place.forward);
    reel_vec3 point = reel_vec3_add_scaled(place.center, place.right, offset);
    world_entity_place(world, index, reel_vec3_add_scaled(point, up, standing_height(world, index)),
                       reel_quat_facing(place.forward, up));
    if (world_body_at(world, index)) {
        reel_body_set_velocity(reel_world_physics(world), world_body_at(world, index)->handle,
                               reel_v3(0, 0, 0));
        reel_body_set_spin(reel_world_physics(world), world_body_at(world, index)->handle,
                           reel_v3(0, 0, 0));
    }
    world_entity_moved(world, index, true);
}

void reel_entity_put_on_grid(reel_world *world, reel_entity entity, int slot) {
    float distance = -GRID_START - GRID_STEP * (float)slot;
    float offset =
        (slot % 2 ? GRID_SPREAD : -GRID_SPREAD) * reel_track_at(world, distance, 0).width;
    reel_entity_put_on_track(world, entity, distance, offset, 0);
    if (!reel_world_failure(world))
        reel_entity_join_track(world, entity, REEL_ROLE_RACER);
}

void reel_entity_rescue(reel_world *world, reel_entity entity) {
    world_racer *racer = racer_get(world, entity);
    if (!racer)
        return;
    reel_course_place haven = reel_race_haven(world_track_of(world)->race, racer->member);
    reel_entity_put_on_track(world, entity, haven.distance, 0, haven.route);
    reel_driver_reset(&racer->driver);
}

void reel_entity_add_driver(reel_world *world, reel_entity entity, const reel_driver_def *def) {
    reel_driver_def resolved;
    if (!world_vehicle_get(world, entity) ||
        !world_resolve(world, &reel_driver_def_fields, def, &resolved, sizeof resolved))
        return;
    reel_entity_join_track(world, entity, REEL_ROLE_RACER);
    world_racer *racer = world_racer_at(world, world_entity_index(entity));
    if (!racer)
        return;
    if (!racer->has_driver)
        racer->driver = (reel_driver){.rng = {reel_rng_bits(&world->state->rng)}};
    racer->has_driver = true;
    racer->driver.def = resolved;
}

void reel_entity_remove_driver(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    world_racer *racer = found ? found->parts[WORLD_SYSTEM_TRACKS] : NULL;
    if (!racer || !racer->has_driver)
        return;
    racer->has_driver = false;
    racer->pedals = (reel_pedals){0};
    if (found->parts[WORLD_SYSTEM_VEHICLES] && !racer->driver.def.advises)
        reel_entity_drive_vehicle(world, entity, NULL);
}

reel_pedals reel_entity_driver_pedals(reel_world *world, reel_entity entity) {
    const world_racer *racer = racer_get(world, entity);
    return racer ? racer->pedals : (reel_pedals){0};
}
