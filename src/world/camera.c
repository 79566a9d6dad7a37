// The players' cameras.
#include <reel/input.h>

#include "reel_fields.h"
#include "world/terrain/terrains.h"

// A thing lower than this part of its width is taken for ground.
#define GROUND_FLATNESS 0.12f
// The room that is left around what stands on the ground.
#define ROOM_ON_GROUND 1.7f
#define BACKWARD reel_v3(0, 0, 1)

void world_cameras_reset(reel_world *world) {
    world_camera camera = {.cut_tick = world->state->tick};
    world_resolve(world, &reel_camera_def_fields, NULL, &camera.def, sizeof camera.def);
    for (int player = 0; player < REEL_MAX_PLAYERS; player++) {
        world_camera_land(world, &world->state->cameras[player]);
        world->state->cameras[player] = camera;
    }
}

void reel_camera_set(reel_world *world, const reel_camera_def *def) {
    reel_camera_def resolved;
    if (!world_resolve(world, &reel_camera_def_fields, def, &resolved, sizeof resolved) ||
        (resolved.follow.id && !world_entity_get(world, resolved.follow)) ||
        (resolved.hide.id && !world_entity_get(world, resolved.hide)) ||
        (resolved.hide_head.id && !world_entity_get(world, resolved.hide_head)))
        return;
    if (resolved.far_clip <= resolved.near_clip) {
        reel_world_fail(world, "far_clip: must be more than near_clip");
        return;
    }
    world_camera *camera = &world->state->cameras[resolved.player];
    bool is_cut = resolved.cut || !camera->is_set;
    if (is_cut)
        camera->cut_tick = world->state->tick;
    if (!resolved.follow.id)
        camera->anchor = reel_v3(0, 0, 0);
    else if (is_cut || !camera->def.follow.id)
        camera->anchor = reel_entity_world_position(world, resolved.follow);
    camera->def = resolved;
    camera->is_set = true;
    camera->fit_radius = 0;
}

void reel_camera_split(reel_world *world, int players, reel_split split) {
    if (players < 1 || players > REEL_MAX_PLAYERS) {
        reel_world_fail(world, "a screen is shared by 1 to %d players, not %d", REEL_MAX_PLAYERS,
                        players);
        return;
    }
    world->state->split_players = players;
    world->state->split = split;
}

static float radius_of(reel_bounds bounds) {
    return reel_vec3_distance(bounds.min, bounds.max) / 2;
}

// The ball that a camera which the game has not set should show. Its radius is 0 if nothing is
// seen.
static float find_subject(reel_world *world, reel_vec3 *center) {
    reel_bounds all = REEL_BOUNDS_EMPTY, standing = REEL_BOUNDS_EMPTY;
    for (int i = 0; i < world->state->entity_slots; i++) {
        const reel_model *model = world_entity_model(world, i);
        if (!model || model->bounds.min.x > model->bounds.max.x || !world_entity_is_shown(world, i))
            continue;
        reel_transform placed = world_entity_transform(world, i);
        placed.scale =
            reel_vec3_mul(placed.scale, world_entity_model_scale(&world->state->entities[i]));
        reel_mat4 matrix = reel_transform_matrix(&placed);
        reel_bounds bounds = reel_bounds_transform(model->bounds, &matrix);
        reel_vec3 size = reel_vec3_sub(bounds.max, bounds.min);
        all = reel_bounds_union(all, bounds);
        if (size.y >= GROUND_FLATNESS * reel_min(size.x, size.z))
            standing = reel_bounds_union(standing, bounds);
    }
    if (all.min.x > all.max.x)
        all = world_terrains_bounds(world);
    if (all.min.x > all.max.x)
        return 0;
    reel_bounds subject = standing.min.x > standing.max.x ? all : standing;
    *center = reel_vec3_lerp(subject.min, subject.max, 0.5f);
    float radius = radius_of(subject);
    return reel_min(radius_of(all), radius + reel_min(radius * (ROOM_ON_GROUND - 1), 2));
}

static void frame_subject(reel_world *world, world_camera *camera, reel_vec3 center, float radius) {
    float distance = radius / (float)reel_sin(camera->def.fov / 2);
    reel_vec3 away = reel_vec3_normalize(reel_v3(0.4f, 0.42f, 1));
    camera->def.target = center;
    camera->def.position = reel_vec3_add_scaled(center, away, distance);
    camera->def.near_clip = distance / 100;
    camera->def.far_clip = distance * 200;
    camera->fit_radius = radius;
    camera->is_framed = true;
    camera->cut_tick = world->state->tick;
}

static void follow(reel_world *world, world_camera *camera, float dt) {
    if (!reel_entity_exists(world, camera->def.follow))
        return;
    int index = world_entity_index(camera->def.follow);
    reel_vec3 goal = world_entity_transform(world, index).position;
    if (world_entity_is_cut(world, index))
        camera->cut_tick = world->state->tick;
    if (camera->def.smoothing == 0 || camera->cut_tick == world->state->tick)
        camera->anchor = goal;
    else // 95% of the way in `smoothing` seconds.
        camera->anchor =
            reel_vec3_lerp(goal, camera->anchor, (float)reel_exp(-3 * dt / camera->def.smoothing));
}

// The camera as its def has it.
static reel_picture_camera placed_camera(reel_world *world, int player) {
    const world_camera *camera = &world->state->cameras[player];
    const reel_camera_def *def = &camera->def;
    reel_picture_camera seen = {.fov = def->fov,
                                .height = def->height,
                                .near_clip = def->near_clip,
                                .far_clip = def->far_clip,
                                .fit_radius = camera->fit_radius,
                                .follows_look = def->look,
                                .cut = camera->cut_tick == world->state->tick};
    if (def->look) {
        reel_look look = reel_input_look(world, player);
        seen.rotation = reel_quat_euler(look.yaw, look.pitch, 0);
        seen.distance = def->distance;
        seen.position = reel_vec3_add_scaled(def->target, reel_quat_rotate(seen.rotation, BACKWARD),
                                             def->distance);
    } else {
        seen.rotation = reel_quat_facing(reel_vec3_sub(def->position, def->target), def->up);
        seen.distance = reel_vec3_distance(def->position, def->target);
        seen.position = def->position;
    }
    seen.position = reel_vec3_add(seen.position, camera->anchor);
    return seen;
}

void world_cameras_step(reel_world *world, float dt) {
    reel_vec3 center = {0};
    float radius = -1;
    for (int player = 0; player < REEL_MAX_PLAYERS; player++) {
        world_camera *camera = &world->state->cameras[player];
        follow(world, camera, dt);
        world_camera_step_moves(world, camera, placed_camera(world, player), dt);
        if (camera->is_set || camera->is_framed)
            continue;
        if (radius < 0)
            radius = find_subject(world, &center);
        if (radius > 0 && isfinite(radius))
            frame_subject(world, camera, center, radius);
    }
}

reel_picture_camera world_camera_picture(reel_world *world, int player) {
    reel_picture_camera seen = placed_camera(world, player);
    world_camera_move(world, &world->state->cameras[player], &seen);
    return seen;
}

uint64_t world_cameras_hash(const reel_world *world, uint64_t hash) {
    for (int player = 0; player < REEL_MAX_PLAYERS; player++) {
        const world_camera *camera = &world->state->cameras[player];
        const reel_camera_def *def = &camera->def;
        reel_vec3 values[] = {def->position,
                              def->target,
                              def->up,
                              camera->anchor,
                              {def->fov, def->height, def->distance},
                              {def->smoothing, def->look, def->near_clip}};
        hash = reel_hash_number(reel_hash_bytes(hash, values, sizeof values), def->follow.id);
        hash = world_camera_hash_moves(camera, hash);
    }
    return hash;
}

static reel_picture_camera camera_of(reel_world *world, int player) {
    if (player >= 0 && player < REEL_MAX_PLAYERS)
        return world_camera_picture(world, player);
    reel_world_fail(world, "there is no such player: a game has %d", REEL_MAX_PLAYERS);
    return world_camera_picture(world, 0);
}

reel_vec3 reel_camera_position(reel_world *world, int player) {
    return camera_of(world, player).position;
}

reel_vec3 reel_camera_forward(reel_world *world, int player) {
    return reel_quat_rotate(camera_of(world, player).rotation, reel_vec3_negate(BACKWARD));
}

reel_vec3 reel_camera_steer(reel_world *world, reel_vec2 push, int player) {
    // The camera's right stays level even when it looks straight down.
    reel_vec3 right = reel_quat_rotate(camera_of(world, player).rotation, reel_v3(1, 0, 0));
    right = reel_vec3_normalize(reel_v3(right.x, 0, right.z));
    return reel_vec3_add_scaled(reel_vec3_scale(right, push.x), reel_v3(right.z, 0, -right.x),
                                push.y);
}

// What one design unit covers: metres if the camera is orthographic, or else metres a metre away.
static float unit_size(const reel_world *world, const reel_picture_camera *camera) {
    float height = camera->height > 0 ? camera->height : 2 * (float)reel_tan(camera->fov / 2);
    return height / (float)world->def.design_height;
}

reel_ray reel_camera_ray(reel_world *world, reel_vec2 point, int player) {
    reel_picture_camera camera = camera_of(world, player);
    float unit = unit_size(world, &camera);
    reel_vec3 across = {(point.x - (float)world->def.design_width / 2) * unit,
                        ((float)world->def.design_height / 2 - point.y) * unit, 0};
    across = reel_quat_rotate(camera.rotation, across);
    reel_vec3 forward = reel_quat_rotate(camera.rotation, reel_vec3_negate(BACKWARD));
    if (camera.height > 0)
        return (reel_ray){reel_vec3_add(camera.position, across), forward};
    return (reel_ray){camera.position, reel_vec3_normalize(reel_vec3_add(forward, across))};
}

bool reel_camera_project(reel_world *world, reel_vec3 point, int player, reel_vec2 *result) {
    reel_picture_camera camera = camera_of(world, player);
    reel_vec3 seen =
        reel_quat_rotate(reel_quat_inverse(camera.rotation), reel_vec3_sub(point, camera.position));
    if (!(seen.z < 0))
        return false;
    float unit = unit_size(world, &camera) * (camera.height > 0 ? 1 : -seen.z);
    *result = (reel_vec2){(float)world->def.design_width / 2 + seen.x / unit,
                          (float)world->def.design_height / 2 - seen.y / unit};
    return true;
}
