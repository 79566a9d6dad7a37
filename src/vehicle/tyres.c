// Solves the wheels together for the velocity at the end of the step, starting from the forces of
// the last. So stiff springs stay calm, and a tyre that holds does not creep.
#include "vehicle/vehicle.h"

enum {
    ROUNDS = 2
};

// The share of their grip that the tyres keep in a burnout.
#define BURNOUT_GRIP 0.35f

static wheel_axis make_axis(const chassis *body, const wheel_patch *patch, reel_vec3 arm,
                            reel_vec3 direction) {
    reel_vec3 lever = reel_vec3_cross(arm, direction);
    reel_vec3 turn = tensor_apply(&body->inverse_inertia, lever);
    return (wheel_axis){direction, lever, turn, 1 / body->mass + reel_vec3_dot(lever, turn),
                        reel_vec3_dot(patch->ground_velocity, direction)};
}

static inline float speed_along(const chassis *body, const wheel_axis *axis) {
    return reel_vec3_dot(body->velocity, axis->direction) + reel_vec3_dot(body->spin, axis->lever) -
           axis->ground_speed;
}

static inline void push(chassis *body, const wheel_axis *axis, float impulse) {
    body->velocity = reel_vec3_add_scaled(body->velocity, axis->direction, impulse / body->mass);
    body->spin = reel_vec3_add_scaled(body->spin, axis->turn, impulse);
}

// Roll control: as the body leans, sideways forces move up towards its centre of mass.
static float roll_leverage(const reel_vehicle *vehicle, const chassis *body) {
    float limit = vehicle->def.roll_limit;
    return limit > 0 ? saturate(1 - fabsf(body->ground_normal.x) / limit) : 1;
}

static void begin_patch(const reel_vehicle *vehicle, chassis *body, const wheel_state *wheel,
                        wheel_patch *patch) {
    reel_vec3 normal = patch->normal.direction, axle = {wheel->heading.y, 0, -wheel->heading.x};
    reel_vec3 forward = reel_vec3_normalize(reel_vec3_cross(axle, normal)), raised = patch->arm;
    raised.y *= roll_leverage(vehicle, body);
    patch->normal = make_axis(body, patch, patch->arm, normal);
    patch->forward = make_axis(body, patch, patch->arm, forward);
    patch->side = make_axis(body, patch, raised, reel_vec3_cross(normal, forward));
    if (!wheel->is_grounded)
        return;
    patch->spring = wheel->spring_force * body->seconds;
    patch->along = wheel->forward_force * body->seconds;
    patch->across = wheel->side_force * body->seconds;
    push(body, &patch->normal, patch->spring);
    push(body, &patch->forward, patch->along);
    push(body, &patch->side, patch->across);
}

static void solve_strut(chassis *body, wheel_patch *patch) {
    float speed = speed_along(body, &patch->normal), response = patch->normal.response;
    float wanted = patch->rest_impulse - patch->give * speed;
    float spring =
        reel_max(patch->spring + (wanted - patch->spring) / (1 + patch->give * response), 0);
    speed += (spring - patch->spring) * response;
    // Bottoming out is a collision that does not bounce.
    float stop = reel_max(patch->stop + (patch->stop_speed - speed) / response, 0);
    push(body, &patch->normal, spring - patch->spring + stop - patch->stop);
    patch->spring = spring;
    patch->stop = stop;
}

// What the engine and the brakes give to each unit of load, so that no wheel lets go before its
// neighbours.
typedef struct demands {
    float drive, engine_drag, brake;
} demands;

static demands share_demands(const reel_vehicle *vehicle, const chassis *body,
                             const wheel_patch *patches) {
    float load = 1e-6f, driven_load = 1e-6f;
    for (int i = 0; i < vehicle->wheel_count; i++) {
        load += patches[i].spring;
        driven_load += vehicle->mounts[i].is_driven ? patches[i].spring : 0;
    }
    return (demands){body->drive_force * body->seconds / driven_load,
                     body->drag_force * body->seconds / driven_load,
                     vehicle->now.brake * vehicle->def.brake * body->mass * body->seconds / load};
}

static void solve_tyre(const reel_vehicle *vehicle, chassis *body, int index, demands asked,
                       wheel_patch *patch) {
    const reel_vehicle_def *def = &vehicle->def;
    const wheel_mount *mount = &vehicle->mounts[index];
    float load = patch->spring, grip = def->grip * patch->grip;
    if (mount->is_driven && (!mount->is_front || def->drive == REEL_DRIVE_FRONT))
        grip *= reel_lerp(1, BURNOUT_GRIP, body->burnout);
    float drive = mount->is_driven ? asked.drive * load : 0;
    float brake = asked.brake + (mount->is_front ? 0 : 2 * grip * body->hand_brake);
    float hold = load * (brake + patch->resistance + (mount->is_driven ? asked.engine_drag : 0));
    float rolling = speed_along(body, &patch->forward), sliding = speed_along(body, &patch->side);
    // One response for both ways makes a locked tyre push straight against its motion.
    float response = reel_max(patch->forward.response, patch->side.response);
    float along = reel_clamp(patch->along - rolling / response, drive - hold, drive + hold);
    // A rolling tyre's side force grows with its slip angle, and at rest it holds like a pin.
    float softness = def->slip_angle * fabsf(rolling) / reel_max(grip * load, 1e-6f);
    float across = (patch->across * response - sliding) / (response + softness);
    if (brake > grip) {
        along = patch->along - rolling / response;
        across = patch->across - sliding / response;
    }
    float limit = load * grip * (vehicle->now.wheels[index].is_sliding ? def->slide_grip : 1);
    float squared = along * along + across * across;
    patch->is_overloaded = squared > limit * limit;
    patch->is_spun = fabsf(drive) - hold > limit;
    if (patch->is_overloaded) {
        float share = limit / sqrtf(squared);
        along *= share;
        across *= share;
    }
    push(body, &patch->forward, along - patch->along);
    push(body, &patch->side, across - patch->across);
    patch->along = along;
    patch->across = across;
}

void vehicle_solve_wheels(reel_vehicle *vehicle, chassis *body, wheel_patch *patches) {
    wheel_state *wheels = vehicle->now.wheels;
    for (int i = 0; i < vehicle->wheel_count; i++)
        if (patches[i].is_near)
            begin_patch(vehicle, body, &wheels[i], &patches[i]);
    for (int round = 0; round < ROUNDS; round++) {
        // Every other round goes backwards, so that no side is favoured.
        int first = round % 2 ? vehicle->wheel_count - 1 : 0, step = round % 2 ? -1 : 1;
        for (int i = first; i >= 0 && i < vehicle->wheel_count; i += step)
            if (patches[i].is_near)
                solve_strut(body, &patches[i]);
        demands asked = share_demands(vehicle, body, patches);
        for (int i = first; i >= 0 && i < vehicle->wheel_count; i += step)
            if (wheels[i].is_grounded)
                solve_tyre(vehicle, body, i, asked, &patches[i]);
    }
    for (int i = 0; i < vehicle->wheel_count; i++) {
        const wheel_patch *patch = &patches[i];
        wheels[i].spring_force = patch->spring / body->seconds;
        wheels[i].stop_force = patch->stop / body->seconds;
        wheels[i].forward_force = patch->along / body->seconds;
        wheels[i].side_force = patch->across / body->seconds;
        wheels[i].is_sliding = patch->is_overloaded;
        wheels[i].velocity = (reel_vec2){0};
        if (wheels[i].is_grounded)
            wheels[i].velocity =
                (reel_vec2){speed_along(body, &patch->forward), speed_along(body, &patch->side)};
    }
    reel_vec3 over_ground = reel_vec3_sub(body->velocity, body->ground_velocity);
    vehicle->now.speed = over_ground.z;
    vehicle->now.side_speed = over_ground.x;
}
