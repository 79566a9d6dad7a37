// Forces that no real car has, which make one easy to drive.
#include "vehicle/vehicle.h"

// How quickly a balance of one half closes on the steering equation, in 1/s.
#define BALANCE_RATE 4.0f
// What the hand brake adds to the yaw rate, and takes from the side friction.
#define HAND_BRAKE_YAW 0.6f
#define HAND_BRAKE_SLIDE 0.55f

static reel_vec3 along_ground(const chassis *body, reel_vec3 direction) {
    reel_vec3 normal = body->ground_normal;
    return reel_vec3_normalize(
        reel_vec3_add_scaled(direction, normal, -reel_vec3_dot(direction, normal)));
}

static float speed_over_ground(const chassis *body, reel_vec3 direction) {
    return reel_vec3_dot(reel_vec3_sub(body->velocity, body->ground_velocity), direction);
}

void vehicle_add_pushes(const reel_vehicle *vehicle, chassis *body) {
    const reel_vehicle_def *def = &vehicle->def;
    const vehicle_state *now = &vehicle->now;
    float drag_rate = def->drag * reel_vec3_length(body->velocity) / body->mass;
    body->velocity = reel_vec3_scale(body->velocity, 1 - closed_share(drag_rate, body->seconds));
    if (!body->grounded)
        return;
    reel_vec3 forward = along_ground(body, reel_v3(0, 0, 1));
    float time = body->seconds * body->footing * aid_strength(now->traction);
    float drive = body->is_unaided ? 0 : def->extra_drive * now->throttle * body->limiter * time;
    // Only the motion that it came with is braked: on a slope the tyres do the holding.
    float most = def->extra_brake * now->brake * time;
    float brake = fabsf(now->speed) > most ? copysignf(most, now->speed) : 0;
    body->velocity =
        reel_vec3_add_scaled(body->velocity, forward, (now->gear < 0 ? -drive : drive) - brake);
}

static void balance(const reel_vehicle *vehicle, chassis *body, float yaw_rate) {
    const reel_vehicle_def *def = &vehicle->def;
    float speed = fabsf(vehicle->now.speed) + fabsf(vehicle->now.side_speed);
    float blend = def->balance * (speed < def->balance_speed ? speed / def->balance_speed : 1) *
                  saturate(2 * body->footing);
    float rate = blend * BALANCE_RATE * body->seconds, share = rate / (1 - blend + rate);
    reel_vec3 normal = body->ground_normal;
    float missing = yaw_rate - reel_vec3_dot(reel_vec3_sub(body->spin, body->ground_spin), normal);
    reel_vec3 turn = tensor_apply(&body->inverse_inertia, normal);
    body->spin =
        reel_vec3_add_scaled(body->spin, turn, share * missing / reel_vec3_dot(turn, normal));
}

void vehicle_keep_line(const reel_vehicle *vehicle, chassis *body) {
    const vehicle_state *now = &vehicle->now;
    if (!body->grounded || body->is_unaided || now->poise != REEL_POISE_DRIVING)
        return;
    float yaw_rate = -now->speed * now->steer_angle / vehicle->wheelbase;
    balance(vehicle, body, yaw_rate * (1 + HAND_BRAKE_YAW * body->hand_brake));

    reel_vec3 left = along_ground(body, reel_v3(1, 0, 0));
    // In a turn, all that is before the pivot moves sideways without any sliding.
    float sliding = speed_over_ground(body, left) - yaw_rate * (body->center.z - vehicle->pivot);
    float rate = vehicle->def.side_friction * aid_strength(now->traction) * body->footing *
                 (1 - HAND_BRAKE_SLIDE * body->hand_brake);
    body->velocity =
        reel_vec3_add_scaled(body->velocity, left, -sliding * closed_share(rate, body->seconds));
}
