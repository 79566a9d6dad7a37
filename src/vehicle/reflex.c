// The cat reflex, and getting back onto the wheels.
#include "vehicle/vehicle.h"

#include <reel/physics_query.h>

// A thrown vehicle has this long to leave the ground, in seconds.
#define LIFT_OFF_TIME 0.25f
// One that lies over for this long is righted.
#define PATIENCE 0.25f
// If it is not up after this long, something is in the way, and it tries the other side.
#define BLOCKED_TIME 1.7f
// Cosines of its tilt.
#define LYING_OVER 0.5f
#define UPRIGHT 0.9f
// Within this roll it falls back rather than go all the way round, in radians.
#define NEAR_UPRIGHT 1.0f
#define FORESIGHT 0.1f
// How quickly its spin takes on the wanted one, and how quickly that closes an angle, in 1/s.
#define SPIN_RATE 25.0f
#define ANGLE_RATE 6.0f

void reel_vehicle_toss(reel_vehicle *vehicle) {
    vehicle->now.poise = REEL_POISE_TOSSED;
    vehicle->now.poise_time = 0;
}

// It only ever takes energy away.
static void damp_tilt(const reel_vehicle_def *def, chassis *body) {
    reel_vec3 level = body->ground_normal;
    if (level.y > 1 - def->reflex_angle * def->reflex_angle * 0.4f ||
        level.y >= (float)reel_cos(def->reflex_angle))
        return;
    reel_vec3 axis = reel_vec3_normalize(reel_vec3_cross(level, reel_v3(0, 1, 0)));
    float tipping = reel_vec3_dot(body->spin, axis);
    if (tipping <= 0)
        return;
    reel_vec3 turn = tensor_apply(&body->inverse_inertia, axis);
    float share = closed_share(def->reflex, body->seconds);
    body->spin =
        reel_vec3_add_scaled(body->spin, turn, -share * tipping / reel_vec3_dot(turn, axis));
}

static void roll_upright(reel_vehicle *vehicle, chassis *body) {
    vehicle_state *now = &vehicle->now;
    reel_vec3 sky = body->sky;
    float roll = (float)reel_atan2(sky.x, sky.y), left = -roll;
    if (fabsf(roll) < NEAR_UPRIGHT && fabsf(roll + FORESIGHT * body->spin.z) < NEAR_UPRIGHT)
        now->roll_direction = copysignf(1, left);
    else if (left * now->roll_direction < 0)
        left += now->roll_direction * 2 * (float)REEL_PI;
    float most = vehicle->def.righting;
    reel_vec3 wanted = {0, 0, reel_clamp(left * ANGLE_RATE, -most, most)};
    reel_vec3 lowering = reel_vec3_normalize(reel_v3(sky.y + 1e-6f, -sky.x, 0));
    wanted = reel_vec3_add_scaled(wanted, lowering, reel_clamp(sky.z * ANGLE_RATE, -most, most));
    body->spin = reel_vec3_lerp(body->spin, wanted, closed_share(SPIN_RATE, body->seconds));
}

// One that is hardly turning goes the short way.
static void note_roll_direction(vehicle_state *now, const chassis *body) {
    now->roll_direction = copysignf(1, fabsf(body->spin.z) > 0.3f ? body->spin.z : -body->sky.x);
}

static void begin_righting(reel_vehicle *vehicle) {
    vehicle_state *now = &vehicle->now;
    now->poise = vehicle->def.righting > 0 ? REEL_POISE_RIGHTING : REEL_POISE_DRIVING;
    now->poise_time = 0;
}

static bool is_down(const reel_vehicle *vehicle, const reel_physics *physics, const chassis *body) {
    return body->grounded > 0 || reel_body_touches(physics, vehicle->body, NULL, 0) > 0;
}

void vehicle_keep_upright(reel_vehicle *vehicle, const reel_physics *physics, chassis *body) {
    vehicle_state *now = &vehicle->now;
    now->poise_time += body->seconds;
    if (now->poise == REEL_POISE_DRIVING) {
        damp_tilt(&vehicle->def, body);
        note_roll_direction(now, body);
        if (body->sky.y > LYING_OVER || body->grounded > 2 || !is_down(vehicle, physics, body))
            now->poise_time = 0;
        else if (now->poise_time > PATIENCE)
            begin_righting(vehicle);
    } else if (now->poise == REEL_POISE_TOSSED) {
        if (now->poise_time > LIFT_OFF_TIME && is_down(vehicle, physics, body))
            begin_righting(vehicle);
        else
            note_roll_direction(now, body);
    } else if (body->grounded > 2 || (body->sky.y > UPRIGHT && fabsf(body->spin.z) < 1)) {
        now->poise = REEL_POISE_DRIVING;
        now->poise_time = 0;
    } else {
        if (now->poise_time > BLOCKED_TIME) {
            now->poise_time = 0;
            now->roll_direction = -now->roll_direction;
        }
        roll_upright(vehicle, body);
    }
}
