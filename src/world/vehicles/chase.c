// The chase camera.
#include "world/vehicles/vehicles.h"

#include "reel_fields.h"

#define DISTANCE_IN_LENGTHS 1.7f
#define HEIGHT_IN_DISTANCES 0.4f
// It looks at a point this share of its height above the vehicle, so that the road ahead shows.
#define LOOK_HEIGHT 0.62f
// It looks where the vehicle goes as much as where that points, from this speed on.
#define DRIFT_SPEED 12.0f
// How much of a slope it follows.
#define PITCH_SHARE 0.6f
#define PACE_TIME 1.0f

static reel_vec3 wanted_heading(const world_chase *chase, const reel_body_state *body,
                                const reel_vehicle_status *status) {
    reel_vec3 heading = reel_quat_rotate(body->rotation, reel_v3(0, 0, 1));
    if (status->poise != REEL_POISE_DRIVING)
        return chase->heading;
    if (status->speed > 0)
        heading = reel_vec3_add_scaled(heading, reel_vec3_normalize(body->velocity),
                                       reel_min(status->speed / DRIFT_SPEED, 1));
    heading = reel_vec3_normalize(heading);
    heading.y *= status->grounded ? PITCH_SHARE : PITCH_SHARE / 3;
    return fabsf(heading.x) + fabsf(heading.z) > 0.1f ? reel_vec3_normalize(heading)
                                                      : chase->heading;
}

// 95% of the way in `seconds`.
static float share_caught_up(float seconds, float dt) {
    return seconds > 0 ? 1 - (float)reel_exp(-3 * dt / seconds) : 1;
}

static void swing(reel_world *world, world_chase *chase, bool is_cut, float dt) {
    const reel_chase_def *def = &chase->def;
    const world_vehicle *vehicle = world_vehicle_at(world, world_entity_index(chase->entity));
    reel_body_state body =
        reel_body_get_state(reel_world_physics(world), reel_vehicle_body(vehicle->car));
    reel_vehicle_status status = reel_vehicle_get_status(vehicle->car);
    float pace = reel_min(
        reel_vec3_length(body.velocity) / reel_vehicle_settings(vehicle->car)->top_speed, 1.5f);
    reel_vec3 wanted = wanted_heading(chase, &body, &status);
    reel_quat turn = reel_quat_slerp(REEL_QUAT_IDENTITY, reel_quat_between(chase->heading, wanted),
                                     share_caught_up(def->smoothing, dt));
    chase->heading = is_cut ? wanted : reel_vec3_normalize(reel_quat_rotate(turn, chase->heading));
    chase->pace = is_cut ? pace : reel_lerp(chase->pace, pace, share_caught_up(PACE_TIME, dt));
    reel_vec3 size = reel_vec3_sub(vehicle->layout.bounds.max, vehicle->layout.bounds.min);
    float length = reel_max(size.z, 1.4f * status.wheelbase);
    float distance = def->distance > 0 ? def->distance : DISTANCE_IN_LENGTHS * length;
    float height =
        def->height > 0 ? def->height : reel_max(HEIGHT_IN_DISTANCES * distance, 1.6f * size.y);
    reel_camera_set(world,
                    &(reel_camera_def){.position = reel_vec3_add_scaled(reel_v3(0, height, 0),
                                                                        chase->heading, -distance),
                                       .target = {0, LOOK_HEIGHT * height, 0},
                                       .follow = chase->entity,
                                       .radius = distance / 30,
                                       .mask = UINT32_MAX & ~REEL_FENCE_LAYER,
                                       .fov = def->fov + def->speed_fov * chase->pace * chase->pace,
                                       .near_clip = distance / 30,
                                       .cut = is_cut,
                                       .player = def->player});
    chase->position = world->state->cameras[def->player].def.position;
}

void reel_entity_chase(reel_world *world, reel_entity entity, const reel_chase_def *def) {
    reel_chase_def resolved;
    if (!world_vehicle_get(world, entity) ||
        !world_resolve(world, &reel_chase_def_fields, def, &resolved, sizeof resolved))
        return;
    world_chase *chase = &world_vehicles_of(world)->chases[resolved.player];
    bool is_new = chase->entity.id != entity.id;
    if (is_new)
        *chase = (world_chase){entity, .heading = {0, 0, 1}};
    chase->def = resolved;
    swing(world, chase, is_new, 0);
}

void world_vehicles_chase(reel_world *world, float dt) {
    for (int player = 0; player < REEL_MAX_PLAYERS; player++) {
        world_chase *chase = &world_vehicles_of(world)->chases[player];
        const reel_camera_def *camera = &world->state->cameras[player].def;
        bool is_ours = camera->follow.id == chase->entity.id &&
                       reel_vec3_distance(camera->position, chase->position) == 0;
        if (is_ours && reel_entity_exists(world, chase->entity) &&
            reel_entity_is_vehicle(world, chase->entity))
            swing(world, chase, world_entity_is_cut(world, world_entity_index(chase->entity)), dt);
        else
            chase->entity = (reel_entity){0};
    }
}
