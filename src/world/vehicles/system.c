// Vehicles on entities.
#include "world/vehicles/vehicles.h"

#include <stdio.h>

#include <reel/zone.h>

#include "reel_fields.h"

// Low, so that it slides along walls and over other cars.
#define BODY_FRICTION 0.2f
// A blast throws the vehicles that are within this share of its radius.
#define BLAST_REACH 0.8f

world_vehicle *world_vehicle_get(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    if (found && !found->parts[WORLD_SYSTEM_VEHICLES])
        reel_world_fail(world, "the entity is not a vehicle; spawn it with vehicle = {}");
    return found ? found->parts[WORLD_SYSTEM_VEHICLES] : NULL;
}

// The box starts at the hubs, so that it clears what the wheels can ride over.
static bool give_body(reel_world *world, int index, const wheel_layout *layout) {
    reel_bounds box = layout->bounds;
    float hubs = INFINITY;
    for (int i = 0; i < layout->count; i++) {
        const reel_wheel_def *wheel = &layout->wheels[i];
        hubs = reel_min(hubs, wheel->position.y);
        box = reel_bounds_add(
            box, reel_vec3_add(wheel->position, reel_v3(0, reel_max(wheel->radius, 0.01f), 0)));
    }
    box.min.y = layout->bounds.min.x > layout->bounds.max.x ? hubs : reel_max(box.min.y, hubs);
    reel_collider_def collider = {.size = reel_vec3_sub(box.max, box.min),
                                  .position = reel_vec3_lerp(box.min, box.max, 0.5f),
                                  .friction = BODY_FRICTION};
    return world_body_make(world, index, (reel_body_def){.collider = collider}) != NULL;
}

// Puts the wheels under the entity's body, in place of any that it has.
static bool mount(reel_world *world, int index, world_vehicle *vehicle,
                  const wheel_layout *layout) {
    reel_error error;
    reel_vehicle *car = reel_vehicle_create(world->arena, reel_world_physics(world),
                                            world_body_at(world, index)->handle, &vehicle->own,
                                            layout->wheels, layout->count, &error);
    if (!car)
        return reel_world_fail(world, "vehicle: %s", error.message);
    world_vehicle_end_trails(world, vehicle);
    reel_vehicle_destroy(vehicle->car);
    vehicle->car = car;
    vehicle->layout = *layout;
    world_vehicle_retune(world, vehicle);
    return true;
}

static bool take_wheels(reel_world *world, int index, const reel_wheel_def *wheels, int count,
                        wheel_layout *layout) {
    if (count < 3 || count > REEL_MAX_WHEELS || !wheels)
        return reel_world_fail(world, "a vehicle has from 3 to %d wheels, not %d", REEL_MAX_WHEELS,
                               count);
    *layout = (wheel_layout){.count = count, .bounds = world_vehicle_measure(world, index)};
    for (int i = 0; i < count; i++) {
        layout->nodes[i] = WORLD_NONE;
        if (!world_resolve(world, &reel_wheel_def_fields, &wheels[i], &layout->wheels[i],
                           sizeof *wheels))
            return false;
    }
    return true;
}

static void removed(reel_world *world, int index) {
    world_vehicles *all = world_vehicles_of(world);
    world_vehicle *vehicle = world_vehicle_at(world, index);
    world_vehicle_end_trails(world, vehicle);
    reel_voice_stop(world, vehicle->engine.voice, 0);
    reel_voice_stop(world, vehicle->rolling.voice, 0);
    reel_voice_stop(world, vehicle->skidding.voice, 0);
    reel_vehicle_destroy(vehicle->car);
    reel_arena_free(world->arena, vehicle, sizeof *vehicle);
    world->state->entities[index].parts[WORLD_SYSTEM_VEHICLES] = NULL;
    int slot = 0;
    while (all->owners[slot] != index)
        slot++;
    all->owners[slot] = all->owners[--all->count];
}

void reel_entity_add_vehicle(reel_world *world, reel_entity entity, const reel_vehicle_def *def,
                             const reel_wheel_def *wheels, int wheel_count) {
    world_vehicles *all = world_vehicles_of(world);
    int index = world_entity_index(entity);
    wheel_layout layout;
    if (!world_entity_get(world, entity) ||
        !(wheel_count ? take_wheels(world, index, wheels, wheel_count, &layout)
                      : world_vehicle_find_wheels(world, index, &layout)) ||
        !WORLD_RESERVE(world, all->owners, all->capacity, all->count + 1) ||
        (!world_body_at(world, index) && !give_body(world, index, &layout)))
        return;
    if (world_vehicle_at(world, index))
        removed(world, index);
    world_vehicle *vehicle = world_alloc(world, sizeof *vehicle);
    if (!vehicle)
        return;
    vehicle->own = def ? *def : (reel_vehicle_def){0};
    vehicle->has_model_wheels = wheel_count == 0;
    world->state->entities[index].parts[WORLD_SYSTEM_VEHICLES] = vehicle;
    all->owners[all->count++] = index;
    if (!mount(world, index, vehicle, &layout))
        removed(world, index);
}

static void create(reel_world *world) {
    world->state->systems[WORLD_SYSTEM_VEHICLES] = world_alloc(world, sizeof(world_vehicles));
}

void world_vehicle_spawn(reel_world *world, int index, const reel_entity_def *def) {
    if (!def->vehicle && !def->vehicle_file)
        return;
    reel_entity entity = world_entity_handle(world, index);
    reel_vehicle_def own = def->vehicle ? *def->vehicle : (reel_vehicle_def){0};
    own.mass = def->mass > 0 ? def->mass : own.mass;
    // What physics has fitted to the whole model would rest on the ground in place of the wheels.
    const reel_collider_def *given = def->collider  ? def->collider
                                     : def->physics ? &def->physics->collider
                                                    : NULL;
    bool is_shaped = (given && (reel_vec3_length(given->size) > 0 || given->point_count > 0 ||
                                given->geometry)) ||
                     (def->physics && def->physics->collider_count > 0);
    if (world_body_at(world, index) && !is_shaped && !def->character)
        world_body_remove(world, index);
    else if (is_shaped && !def->body)
        reel_entity_set_body(world, entity, REEL_BODY_TYPE_DYNAMIC);
    reel_entity_add_vehicle(world, entity, &own, NULL, 0);
    if (!world_vehicle_at(world, index))
        return;
    if (given && !is_shaped)
        reel_entity_set_layers(world, entity, given->layers ? given->layers : 1,
                               given->mask ? given->mask : UINT32_MAX);
    if (reel_vec3_length(def->velocity) > 0)
        reel_entity_set_velocity(world, entity, def->velocity);
    if (def->vehicle_file)
        reel_entity_load_vehicle(world, entity, def->vehicle_file);
}

static void moved(reel_world *world, int index, bool is_teleport) {
    if (!is_teleport)
        return;
    reel_vehicle_reset(world_vehicle_at(world, index)->car);
    world_vehicle_end_trails(world, world_vehicle_at(world, index));
}

static void model_changed(reel_world *world, int index, const reel_model *old) {
    (void)old;
    world_vehicle *vehicle = world_vehicle_at(world, index);
    if (!vehicle || !vehicle->has_model_wheels)
        return;
    for (int i = 0; i < REEL_MAX_WHEELS; i++)
        vehicle->layout.nodes[i] = WORLD_NONE;
    wheel_layout layout;
    const world_body *body = world_body_at(world, index);
    if (body && body->type == REEL_BODY_TYPE_DYNAMIC &&
        world_vehicle_find_wheels(world, index, &layout))
        mount(world, index, vehicle, &layout);
}

static void plot(reel_world *world, const world_vehicle *vehicle, const char *what, double value) {
    char name[160];
    snprintf(name, sizeof name, "%s: %s", vehicle->file ? vehicle->file->path : "vehicle", what);
    reel_plot(world, name, value);
}

// The graphs are of the vehicle that the first player's camera follows, or else the first.
static void plot_graphs(reel_world *world) {
    reel_entity followed = world->state->cameras[0].def.follow;
    bool is_followed =
        reel_entity_exists(world, followed) && reel_entity_is_vehicle(world, followed);
    const world_vehicle *vehicle = world_vehicle_at(
        world, is_followed ? world_entity_index(followed) : world_vehicles_of(world)->owners[0]);
    float loads[2] = {0}, slips[2] = {0};
    for (int i = 0; i < vehicle->layout.count; i++) {
        reel_wheel_status wheel = reel_vehicle_wheel(vehicle->car, i);
        loads[wheel.front] += wheel.load;
        slips[wheel.front] = reel_max(slips[wheel.front], fabsf(wheel.slip_angle));
    }
    reel_vehicle_status status = reel_vehicle_get_status(vehicle->car);
    plot(world, vehicle, "speed, km/h", status.speed * 3.6);
    plot(world, vehicle, "revs", status.revs);
    plot(world, vehicle, "front slip, °", slips[1] * 180 / REEL_PI);
    plot(world, vehicle, "rear slip, °", slips[0] * 180 / REEL_PI);
    plot(world, vehicle, "front load, kN", loads[1] / 1000);
    plot(world, vehicle, "rear load, kN", loads[0] / 1000);
}

static void step(reel_world *world, float dt) {
    const world_vehicles *all = world_vehicles_of(world);
    for (int i = 0; i < all->count && !reel_world_failure(world); i++) {
        world_vehicle *vehicle = world_vehicle_at(world, all->owners[i]);
        const world_body *body = world_body_at(world, all->owners[i]);
        if (!body || body->type != REEL_BODY_TYPE_DYNAMIC || body->is_suspended) {
            world_vehicle_end_trails(world, vehicle);
            continue;
        }
        if (body->handle.id != reel_vehicle_body(vehicle->car).id)
            mount(world, all->owners[i], vehicle, &vehicle->layout);
        reel_vehicle_step(vehicle->car, reel_world_physics(world), all->grounds, reel_min(dt, 1));
        world_vehicle_leave_traces(world, all->owners[i], dt);
    }
    world_vehicles_chase(world, dt);
    if (world->profiler && all->count > 0)
        plot_graphs(world);
}

static uint64_t hash(reel_world *world, uint64_t running) {
    const world_vehicles *all = world_vehicles_of(world);
    for (int i = 0; i < all->count; i++)
        running = reel_vehicle_hash(world_vehicle_at(world, all->owners[i])->car, running);
    if (all->grounds)
        running = reel_hash_bytes(running, all->grounds->defs,
                                  sizeof *all->grounds->defs * (size_t)all->grounds->count);
    return running;
}

const world_system world_vehicle_system = {
    .name = "vehicles",
    .create = create,
    .step = step,
    .moved = moved,
    .model_changed = model_changed,
    .removed = removed,
    .hash = hash,
    .picture = world_vehicles_picture,
    .node_matrix = world_vehicle_node_matrix,
};

void world_vehicles_blast(reel_world *world, const reel_explosion_def *def) {
    const world_vehicles *all = world_vehicles_of(world);
    reel_explosion_def blast;
    if (all->count == 0 ||
        !world_resolve(world, &reel_explosion_def_fields, def, &blast, sizeof blast))
        return;
    for (int i = 0; i < all->count; i++) {
        reel_vehicle *car = world_vehicle_at(world, all->owners[i])->car;
        reel_body body = reel_vehicle_body(car);
        reel_vec3 center = reel_body_get_state(reel_world_physics(world), body).center;
        if (reel_body_get_filter(reel_world_physics(world), body).layers & blast.mask &&
            reel_vec3_distance(center, blast.position) < BLAST_REACH * blast.radius)
            reel_vehicle_toss(car);
    }
}

bool reel_entity_is_vehicle(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    return found && found->parts[WORLD_SYSTEM_VEHICLES];
}

void reel_entity_drive_vehicle(reel_world *world, reel_entity entity, const reel_pedals *pedals) {
    const world_vehicle *vehicle = world_vehicle_get(world, entity);
    reel_pedals given = pedals ? *pedals : (reel_pedals){0};
    const float amounts[] = {given.throttle, given.steer, given.brake};
    if (vehicle && world_check_finite(world, "throttle, steer and brake", amounts, sizeof amounts))
        reel_vehicle_press(vehicle->car, &given);
}

void reel_entity_toss(reel_world *world, reel_entity entity) {
    const world_vehicle *vehicle = world_vehicle_get(world, entity);
    if (vehicle)
        reel_vehicle_toss(vehicle->car);
}

reel_vehicle_status reel_entity_vehicle(reel_world *world, reel_entity entity) {
    const world_vehicle *vehicle = world_vehicle_get(world, entity);
    return vehicle ? reel_vehicle_get_status(vehicle->car) : (reel_vehicle_status){0};
}

int reel_entity_wheels(reel_world *world, reel_entity entity, reel_wheel_status *wheels,
                       int capacity) {
    const world_vehicle *vehicle = world_vehicle_get(world, entity);
    int count = vehicle ? vehicle->layout.count : 0;
    for (int i = 0; i < count && i < capacity; i++)
        wheels[i] = reel_vehicle_wheel(vehicle->car, i);
    return count;
}
