// Making, tuning and reading a vehicle, and the order of its step.
#include "vehicle/vehicle.h"
#include "base/internal.h"

#include <reel/hash.h>

#include "reel_fields.h"

#define SAG_IN_RADII 0.25f
#define TRAVEL_IN_RADII 0.5f
#define LEAST_SHARE 0.02f

static reel_vec3 middle_of_hubs(const reel_vehicle *vehicle) {
    reel_vec3 sum = {0};
    for (int i = 0; i < vehicle->wheel_count; i++)
        sum = reel_vec3_add(sum, vehicle->mounts[i].hub);
    return reel_vec3_scale(sum, 1 / (float)vehicle->wheel_count);
}

// How the hubs spread over the ground: the sums of xx, zz and xz.
static reel_vec3 spread_of_hubs(const reel_vehicle *vehicle) {
    reel_vec3 middle = middle_of_hubs(vehicle), sums = {0};
    for (int i = 0; i < vehicle->wheel_count; i++) {
        reel_vec3 arm = reel_vec3_sub(vehicle->mounts[i].hub, middle);
        sums = reel_vec3_add(sums, reel_v3(arm.x * arm.x, arm.z * arm.z, arm.x * arm.z));
    }
    return sums;
}

// The most even loads that balance about the centre of mass, so that it stands level.
static void share_weight(reel_vehicle *vehicle) {
    reel_vec3 middle = middle_of_hubs(vehicle), spread = spread_of_hubs(vehicle);
    reel_vec3 offset = vehicle->def.center_of_mass;
    float determinant = spread.x * spread.y - spread.z * spread.z, total = 0;
    float across = (offset.x * spread.y - offset.z * spread.z) / determinant;
    float along = (offset.z * spread.x - offset.x * spread.z) / determinant;
    for (wheel_mount *mount = vehicle->mounts; mount < vehicle->mounts + vehicle->wheel_count;
         mount++) {
        reel_vec3 arm = reel_vec3_sub(mount->hub, middle);
        mount->share =
            reel_max(1 / (float)vehicle->wheel_count + across * arm.x + along * arm.z, LEAST_SHARE);
        total += mount->share;
    }
    for (int i = 0; i < vehicle->wheel_count; i++)
        vehicle->mounts[i].share /= total;
}

static void measure_axles(reel_vehicle *vehicle) {
    float sums[2] = {0}, counts[2] = {0}, middle = middle_of_hubs(vehicle).z, reach = 0;
    for (wheel_mount *mount = vehicle->mounts; mount < vehicle->mounts + vehicle->wheel_count;
         mount++) {
        mount->is_front = mount->hub.z > middle;
        sums[mount->steers] += mount->hub.z;
        counts[mount->steers]++;
        reach = reel_max(reach, fabsf(mount->hub.z - middle));
    }
    vehicle->pivot = counts[0] > 0 ? sums[0] / counts[0] : middle;
    vehicle->wheelbase = counts[1] > 0 ? fabsf(sums[1] / counts[1] - vehicle->pivot) : 0;
    if (vehicle->wheelbase < reach / 2)
        vehicle->wheelbase = 2 * reach;
}

static void fit_springs(reel_vehicle *vehicle, const reel_physics *physics) {
    const reel_vehicle_def *def = &vehicle->def;
    float radius = 0, turn_rate = 2 * (float)REEL_PI * reel_max(def->spring, 0.3f);
    for (int i = 0; i < vehicle->wheel_count; i++)
        radius += vehicle->mounts[i].radius / (float)vehicle->wheel_count;
    vehicle->gravity = reel_max(reel_vec3_length(reel_physics_settings(physics).gravity), 0.1f);
    vehicle->stiffness =
        def->spring > 0 ? turn_rate * turn_rate : vehicle->gravity / (SAG_IN_RADII * radius);
    vehicle->sag = vehicle->gravity / vehicle->stiffness;
    vehicle->travel = def->travel > 0 ? def->travel : TRAVEL_IN_RADII * radius;
}

void reel_vehicle_configure(reel_vehicle *vehicle, reel_physics *physics,
                            const reel_vehicle_def *def) {
    vehicle->def = *def;
    if (def->gear_count < 1) {
        vehicle->def.gears[0] = 1;
        vehicle->def.gear_count = 1;
    }
    if (vehicle->now.gear > vehicle->def.gear_count)
        vehicle->now.gear = vehicle->def.gear_count;
    for (wheel_mount *mount = vehicle->mounts; mount < vehicle->mounts + vehicle->wheel_count;
         mount++)
        mount->is_driven =
            def->drive == REEL_DRIVE_ALL || mount->is_front == (def->drive == REEL_DRIVE_FRONT);
    share_weight(vehicle);
    fit_springs(vehicle, physics);
    reel_body_set_mass(physics, vehicle->body, def->mass,
                       reel_vec3_add(middle_of_hubs(vehicle), def->center_of_mass));
}

static bool mount_wheels(reel_vehicle *vehicle, const reel_wheel_def *wheels, int count,
                         reel_error *error) {
    if (!wheels || count < 3 || count > REEL_MAX_WHEELS)
        return reel_fail(error, "a vehicle has from 3 to %d wheels, not %d", REEL_MAX_WHEELS,
                         wheels ? count : 0);
    for (int i = 0; i < count; i++) {
        reel_wheel_def wheel = wheels[i];
        if (!reel_fields_resolve(&reel_wheel_def_fields, &wheel, error))
            return reel_fail_within(error, "wheel %d", i + 1);
        vehicle->mounts[i] = (wheel_mount){wheel.position, wheel.radius, .steers = wheel.steers};
    }
    vehicle->wheel_count = count;
    reel_vec3 spread = spread_of_hubs(vehicle);
    float size = spread.x + spread.y;
    if (!(spread.x * spread.y - spread.z * spread.z > 1e-4f * size * size + 1e-12f))
        return reel_fail(error, "a vehicle's wheels cannot all be in one line");
    measure_axles(vehicle);
    return true;
}

reel_vehicle *reel_vehicle_create(reel_arena *arena, reel_physics *physics, reel_body body,
                                  const reel_vehicle_def *def, const reel_wheel_def *wheels,
                                  int wheel_count, reel_error *error) {
    reel_vehicle made = {.arena = arena, .body = body};
    reel_vehicle_def resolved = def ? *def : (reel_vehicle_def){0};
    if (!reel_fields_resolve(&reel_vehicle_def_fields, &resolved, error) ||
        !mount_wheels(&made, wheels, wheel_count, error))
        return NULL;
    if (reel_body_get_state(physics, body).type != REEL_BODY_TYPE_DYNAMIC) {
        reel_fail(error, "a vehicle needs a dynamic body");
        return NULL;
    }
    reel_vehicle *vehicle = reel_arena_alloc(arena, sizeof *vehicle);
    if (!vehicle) {
        reel_arena_fail(arena, error);
        return NULL;
    }
    *vehicle = made;
    reel_vehicle_configure(vehicle, physics, &resolved);
    reel_vehicle_reset(vehicle);
    return vehicle;
}

void reel_vehicle_destroy(reel_vehicle *vehicle) {
    if (vehicle)
        reel_arena_free(vehicle->arena, vehicle, sizeof *vehicle);
}

void reel_vehicle_reset(reel_vehicle *vehicle) {
    vehicle->now = (vehicle_state){.gear = 1, .traction = 1};
    for (int i = 0; i < vehicle->wheel_count; i++)
        vehicle->now.wheels[i] =
            (wheel_state){.normal = {0, 1, 0}, .heading = {0, 1}, .compression = vehicle->sag};
}

static float limited(float value, float low) {
    return isfinite(value) ? reel_clamp(value, low, 1) : 0;
}

void reel_vehicle_press(reel_vehicle *vehicle, const reel_pedals *pedals) {
    vehicle->pedals = pedals ? *pedals : (reel_pedals){0};
    vehicle->pedals.throttle = limited(vehicle->pedals.throttle, -1);
    vehicle->pedals.steer = limited(vehicle->pedals.steer, -1);
    vehicle->pedals.brake = limited(vehicle->pedals.brake, 0);
}

static tensor invert(const tensor *matrix) {
    // Scaled, so that the determinant of a great inertia stays within a float.
    float size = 1 / (matrix->diagonal.x + matrix->diagonal.y + matrix->diagonal.z);
    reel_vec3 d = reel_vec3_scale(matrix->diagonal, size),
              p = reel_vec3_scale(matrix->products, size);
    reel_vec3 diagonal = {d.y * d.z - p.z * p.z, d.x * d.z - p.y * p.y, d.x * d.y - p.x * p.x};
    reel_vec3 products = {p.y * p.z - p.x * d.z, p.x * p.z - p.y * d.y, p.x * p.y - d.x * p.z};
    float factor = size / (d.x * diagonal.x + p.x * products.x + p.y * products.y);
    return (tensor){reel_vec3_scale(diagonal, factor), reel_vec3_scale(products, factor)};
}

static chassis take_chassis(const reel_vehicle *vehicle, const reel_physics *physics,
                            const reel_body_state *state, float seconds) {
    reel_body_mass mass = reel_body_get_mass(physics, vehicle->body);
    reel_quat inward = reel_quat_inverse(state->rotation);
    reel_vec3 sky = reel_vec3_normalize(reel_vec3_negate(reel_physics_settings(physics).gravity));
    reel_vec3 velocity = reel_vec3_add_scaled(
        state->velocity, reel_body_acceleration(physics, vehicle->body), seconds);
    chassis body = {.seconds = seconds,
                    .mass = mass.mass,
                    .rotation = state->rotation,
                    .origin = state->position,
                    .center = mass.center,
                    .inertia = {mass.inertia, mass.products},
                    .velocity = reel_quat_rotate(inward, velocity),
                    .spin = reel_quat_rotate(inward, state->spin),
                    .sky = reel_vec3_dot(sky, sky) > 0 ? reel_quat_rotate(inward, sky)
                                                       : reel_v3(0, 1, 0)};
    body.inverse_inertia = invert(&body.inertia);
    return body;
}

static void push_ground(const reel_vehicle *vehicle, reel_physics *physics, const chassis *body,
                        const wheel_patch *patches) {
    for (int i = 0; i < vehicle->wheel_count; i++) {
        const wheel_patch *patch = &patches[i];
        if (!patch->is_near || !patch->pushed.id)
            continue;
        reel_vec3 impulse = reel_vec3_scale(patch->normal.direction, patch->spring + patch->stop);
        impulse = reel_vec3_add_scaled(impulse, patch->forward.direction, patch->along);
        impulse = reel_vec3_add_scaled(impulse, patch->side.direction, patch->across);
        reel_vec3 force =
            reel_vec3_scale(reel_quat_rotate(body->rotation, impulse), -1 / body->seconds);
        reel_body_add_force(physics, patch->pushed, force, vehicle->now.wheels[i].point);
    }
}

void reel_vehicle_step(reel_vehicle *vehicle, reel_physics *physics, const reel_grounds *grounds,
                       float seconds) {
    reel_body_state state = reel_body_get_state(physics, vehicle->body);
    if (state.type != REEL_BODY_TYPE_DYNAMIC || !(seconds >= 1e-6f && seconds <= 1))
        return;
    fit_springs(vehicle, physics);
    chassis body = take_chassis(vehicle, physics, &state, seconds);
    reel_vec3 free_velocity = body.velocity, free_spin = body.spin;
    wheel_patch patches[REEL_MAX_WHEELS];
    vehicle_steer(vehicle, seconds);
    vehicle_find_ground(vehicle, physics, grounds, &body, patches);
    vehicle_run_engine(vehicle, &body);
    vehicle_add_pushes(vehicle, &body);
    vehicle_solve_wheels(vehicle, &body, patches);
    vehicle_keep_line(vehicle, &body);
    vehicle_keep_upright(vehicle, physics, &body);
    vehicle_feed_back(vehicle, &body, patches);

    reel_vec3 force =
        reel_vec3_scale(reel_vec3_sub(body.velocity, free_velocity), body.mass / seconds);
    reel_vec3 torque = tensor_apply(
        &body.inertia, reel_vec3_scale(reel_vec3_sub(body.spin, free_spin), 1 / seconds));
    reel_body_add_force(physics, vehicle->body, reel_quat_rotate(body.rotation, force),
                        state.center);
    reel_body_add_torque(physics, vehicle->body, reel_quat_rotate(body.rotation, torque));
    push_ground(vehicle, physics, &body, patches);
}

const reel_vehicle_def *reel_vehicle_settings(const reel_vehicle *vehicle) {
    return &vehicle->def;
}

reel_body reel_vehicle_body(const reel_vehicle *vehicle) {
    return vehicle->body;
}

int reel_vehicle_wheel_count(const reel_vehicle *vehicle) {
    return vehicle->wheel_count;
}

// Near rest the way that something moves means nothing.
static float angle_to_the_right(float forward, float leftward) {
    return (float)reel_atan2(-leftward, reel_max(fabsf(forward), 0.5f));
}

reel_vehicle_status reel_vehicle_get_status(const reel_vehicle *vehicle) {
    const vehicle_state *now = &vehicle->now;
    reel_vehicle_status status = {
        .speed = now->speed,
        .revs = reel_max(now->revs * vehicle->def.red_line, vehicle->def.idle),
        .throttle = now->throttle,
        .brake = now->brake,
        .gear = now->gear,
        .steer_angle = now->steer_angle,
        .wheelbase = vehicle->wheelbase,
        .drift = angle_to_the_right(now->speed, now->side_speed),
        .air_time = now->air_time,
        .poise = (reel_poise)now->poise};
    float heaviest = -1;
    for (const wheel_state *wheel = now->wheels; wheel < now->wheels + vehicle->wheel_count;
         wheel++) {
        status.grounded += wheel->is_grounded;
        status.skid = reel_max(status.skid, wheel->skid);
        if (wheel->is_grounded && wheel->spring_force > heaviest) {
            heaviest = wheel->spring_force;
            status.surface = wheel->surface;
        }
    }
    return status;
}

reel_wheel_status reel_vehicle_wheel(const reel_vehicle *vehicle, int wheel) {
    if (wheel < 0 || wheel >= vehicle->wheel_count)
        return (reel_wheel_status){0};
    const wheel_state *now = &vehicle->now.wheels[wheel];
    reel_quat steered = reel_quat_normalize((reel_quat){0, now->heading.x, 0, 1 + now->heading.y});
    return (reel_wheel_status){
        .point = now->point,
        .normal = now->normal,
        .lift = now->compression - vehicle->sag - vehicle->def.ride_height,
        .compression = now->compression,
        .load = now->spring_force + now->stop_force,
        .slip_angle = angle_to_the_right(now->velocity.x, now->velocity.y),
        .skid = now->skid,
        .rotation = reel_quat_mul(steered, reel_quat_axis_angle(reel_v3(1, 0, 0), now->angle)),
        .surface = now->surface,
        .grounded = now->is_grounded,
        .sliding = now->is_sliding,
        .bottomed = now->stop_force > 0,
        .front = vehicle->mounts[wheel].is_front};
}

uint64_t reel_vehicle_hash(const reel_vehicle *vehicle, uint64_t hash) {
    const reel_pedals *pedals = &vehicle->pedals;
    const float pressed[] = {pedals->throttle, pedals->steer, pedals->brake, pedals->hand_brake,
                             pedals->analog};
    hash = reel_hash_bytes(reel_hash_bytes(hash, pressed, sizeof pressed), &vehicle->def,
                           sizeof vehicle->def);
    return reel_hash_bytes(hash, &vehicle->now,
                           offsetof(vehicle_state, wheels) +
                               sizeof(wheel_state) * (size_t)vehicle->wheel_count);
}
