// Cameras that keep out of walls, and that fly along paths.
#include <string.h>

#include <reel/third_person.h>

#include "reel_fields.h"
#include "world/internal.h"
#include "world/physics/bodies.h"

#define BACKWARD reel_v3(0, 0, 1)
// How quickly a camera that a wall has pushed in goes out again, in 1/s.
#define RETURN_RATE 4.0f

struct world_flight {
    // Its arrays are the two below.
    reel_flight_def def;
    reel_vec3 points[REEL_MAX_PATH_POINTS], targets[REEL_MAX_PATH_POINTS];
    float time;
    // Where the entity that it watches was last.
    reel_vec3 origin;
};

static reel_query_filter walls_of(reel_world *world, const world_camera *camera) {
    reel_query_filter filter = {.mask = camera->def.mask, .ignore_dynamic = true};
    if (reel_entity_exists(world, camera->def.follow)) {
        filter.ignore = reel_entity_body_handle(world, camera->def.follow);
        filter.ignore_group = world_entity_group(world_entity_index(camera->def.follow));
    }
    return filter;
}

static reel_vec3 pivot_of(const reel_picture_camera *seen) {
    return reel_vec3_add_scaled(seen->position, reel_quat_rotate(seen->rotation, BACKWARD),
                                -seen->distance);
}

// The ball goes from the followed entity to the point that is looked at, which may lag or be off to
// one side, and from there out to the camera.
static void shorten(reel_world *world, const world_camera *camera, bool starts_at_entity,
                    reel_picture_camera *seen) {
    const reel_physics *physics = reel_world_physics(world);
    reel_query_filter filter = walls_of(world, camera);
    reel_vec3 back = reel_quat_rotate(seen->rotation, BACKWARD);
    reel_vec3 pivot = pivot_of(seen), start = pivot;
    if (starts_at_entity && reel_entity_exists(world, camera->def.follow))
        start = reel_vec3_add(reel_entity_world_position(world, camera->def.follow),
                              reel_v3(0, camera->def.target.y, 0));
    pivot = reel_boom_reach(physics, &filter, start, pivot, camera->def.radius);
    seen->position =
        reel_boom_reach(physics, &filter, pivot, reel_vec3_add_scaled(pivot, back, seen->distance),
                        camera->def.radius);
    seen->distance = reel_vec3_distance(pivot, seen->position);
}

void reel_camera_keep_clear(reel_world *world, int player, reel_picture_camera *camera) {
    const world_camera *own = &world->state->cameras[player];
    if (own->def.radius > 0 && !own->flight)
        shorten(world, own, false, camera);
}

static float ease(float amount) {
    amount = reel_clamp(amount, 0, 1);
    return amount * amount * (3 - 2 * amount);
}

static void fly(reel_world *world, const world_camera *camera, reel_picture_camera *seen) {
    const world_flight *flight = camera->flight;
    const reel_flight_def *def = &flight->def;
    float share = ease(flight->time / def->time);
    float place = reel_path_place(flight->points, def->point_count, share);
    reel_vec3 eye = reel_path_point(flight->points, def->point_count, place);
    if (def->target_count != def->point_count)
        place = share * (float)(def->target_count - 1);
    reel_vec3 target =
        reel_vec3_add(flight->origin, reel_path_point(flight->targets, def->target_count, place));
    float weight = def->blend > 0 ? ease((def->time + def->blend - flight->time) / def->blend) : 1;
    if (!def->cut && def->blend > 0)
        weight = reel_min(weight, ease(flight->time / def->blend));
    reel_quat rotation = reel_quat_facing(reel_vec3_sub(eye, target), camera->def.up);
    seen->rotation = reel_quat_slerp(seen->rotation, rotation, weight);
    seen->position = reel_vec3_lerp(seen->position, eye, weight);
    seen->distance = reel_lerp(seen->distance, reel_vec3_distance(eye, target), weight);
    seen->follows_look = false;
    seen->fit_radius = 0;
    // A path may look past walls, so it gives way only where it runs into one.
    float width = 2 * camera->def.radius;
    reel_probe ball = {
        REEL_COLLIDER_SHAPE_SPHERE, {width, width, width}, .position = seen->position};
    reel_query_filter filter = walls_of(world, camera);
    reel_physics_hit hit;
    if (width > 0 && reel_physics_overlap(reel_world_physics(world), &ball, 0, &filter, &hit, 1))
        shorten(world, camera, false, seen);
}

void world_camera_move(reel_world *world, const world_camera *camera, reel_picture_camera *seen) {
    if (camera->def.radius > 0) {
        float pulled = reel_min(camera->pulled_in, seen->distance);
        seen->position = reel_vec3_add_scaled(seen->position,
                                              reel_quat_rotate(seen->rotation, BACKWARD), -pulled);
        seen->distance -= pulled;
        shorten(world, camera, true, seen);
    }
    if (camera->flight)
        fly(world, camera, seen);
}

void world_camera_land(reel_world *world, world_camera *camera) {
    if (camera->flight &&
        (camera->flight->def.blend == 0 ||
         camera->flight->time < camera->flight->def.time + camera->flight->def.blend))
        camera->cut_tick = world->state->tick;
    reel_arena_free(world->arena, camera->flight, sizeof *camera->flight);
    camera->flight = NULL;
}

void world_camera_step_moves(reel_world *world, world_camera *camera, reel_picture_camera wanted,
                             float dt) {
    camera->pulled_in *=
        camera->cut_tick == world->state->tick ? 0 : (float)reel_exp(-RETURN_RATE * dt);
    if (camera->def.radius > 0) {
        float distance = wanted.distance;
        shorten(world, camera, true, &wanted);
        camera->pulled_in = reel_max(camera->pulled_in, distance - wanted.distance);
    }
    world_flight *flight = camera->flight;
    if (!flight)
        return;
    flight->time += dt;
    if (reel_entity_exists(world, flight->def.watch))
        flight->origin = reel_entity_world_position(world, flight->def.watch);
    if (flight->time >= flight->def.time + flight->def.blend)
        world_camera_land(world, camera);
}

uint64_t world_camera_hash_moves(const world_camera *camera, uint64_t hash) {
    const float values[] = {camera->pulled_in, camera->def.radius,
                            camera->flight ? camera->flight->time : -1};
    return reel_hash_bytes(hash, values, sizeof values);
}

void reel_camera_fly(reel_world *world, const reel_flight_def *def) {
    reel_flight_def given;
    if (!world_resolve(world, &reel_flight_def_fields, def, &given, sizeof given) ||
        (given.watch.id && !world_entity_get(world, given.watch)))
        return;
    if (!given.points || given.point_count < 1 || given.point_count > REEL_MAX_PATH_POINTS ||
        given.target_count > REEL_MAX_PATH_POINTS) {
        reel_world_fail(world, "a flight takes from 1 to %d points, and no more targets than that",
                        REEL_MAX_PATH_POINTS);
        return;
    }
    world_camera *camera = &world->state->cameras[given.player];
    world_camera_land(world, camera);
    world_flight *flight = camera->flight = world_alloc(world, sizeof *flight);
    if (!flight)
        return;
    memcpy(flight->points, given.points, given.point_count * sizeof *given.points);
    if (given.targets && given.target_count > 0)
        memcpy(flight->targets, given.targets, given.target_count * sizeof *given.targets);
    else
        given.target_count = 1;
    flight->def = given;
    flight->def.points = flight->points;
    flight->def.targets = flight->targets;
    if (given.watch.id)
        flight->origin = reel_entity_world_position(world, given.watch);
    if (given.cut || given.blend == 0)
        camera->cut_tick = world->state->tick;
}

static world_camera *camera_get(reel_world *world, int player) {
    if (player >= 0 && player < REEL_MAX_PLAYERS)
        return &world->state->cameras[player];
    reel_world_fail(world, "there is no such player: a game has %d", REEL_MAX_PLAYERS);
    return NULL;
}

bool reel_camera_is_flying(reel_world *world, int player) {
    const world_camera *camera = camera_get(world, player);
    return camera && camera->flight;
}

void reel_camera_land(reel_world *world, int player) {
    world_camera *camera = camera_get(world, player);
    if (camera)
        world_camera_land(world, camera);
}
