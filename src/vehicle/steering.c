// From a key or a stick to the angle of each wheel; and what a driver can expect of the vehicle.
#include "vehicle/vehicle.h"

// The drift that a driver puts up with in a bend, in radians.
#define EASY_DRIFT 0.2f

// The steer angle at full lock, which narrows with speed and on slippery ground.
static float lock_angle(const reel_vehicle *vehicle) {
    const reel_vehicle_def *def = &vehicle->def;
    if (def->cornering == 0)
        return def->steer_angle;
    float most = def->cornering * aid_strength(vehicle->now.traction), speed = vehicle->now.speed;
    return 1 / (1 / def->steer_angle + speed * speed / (vehicle->wheelbase * most));
}

static float curved(const reel_vehicle_def *def, float push) {
    return reel_lerp(push, push * push * push, def->steer_curve);
}

static float follow_stick(const reel_vehicle_def *def, float place, float push, float seconds) {
    float share = def->steer_spring > 0 ? closed_share(def->steer_spring, seconds) : 1;
    float goal = curved(def, push);
    return fabsf(goal - place) < 1e-6f ? goal : reel_lerp(place, goal, share);
}

static float follow_keys(const reel_vehicle_def *def, float place, float goal, float seconds) {
    if (def->steer_rate == 0)
        return goal;
    float full = def->full_steer_rate > 0 ? def->full_steer_rate : def->steer_rate;
    float rate = reel_lerp(def->steer_rate, full, fabsf(place));
    if ((goal - place) * place < 0 && def->counter_steer_rate > 0)
        rate = def->counter_steer_rate;
    return place + reel_clamp(goal - place, -rate * seconds, rate * seconds);
}

void vehicle_steer(reel_vehicle *vehicle, float seconds) {
    vehicle_state *now = &vehicle->now;
    float push = vehicle->pedals.steer;
    now->steering = vehicle->pedals.analog
                        ? follow_stick(&vehicle->def, now->steering, push, seconds)
                        : follow_keys(&vehicle->def, now->steering, push, seconds);
    now->steer_angle = now->steering * lock_angle(vehicle);
    // Each wheel points along its own circle about one centre, so none scrubs in a slow turn.
    float curvature = now->steer_angle / vehicle->wheelbase;
    for (int i = 0; i < vehicle->wheel_count; i++) {
        const wheel_mount *mount = &vehicle->mounts[i];
        if (!mount->steers)
            continue;
        reel_vec3 way = reel_vec3_normalize(reel_v3(-curvature * (mount->hub.z - vehicle->pivot), 0,
                                                    reel_max(1 + curvature * mount->hub.x, 0.2f)));
        now->wheels[i].heading = (reel_vec2){way.x, way.z};
    }
}

float reel_vehicle_steer_for(const reel_vehicle *vehicle, float curvature) {
    float wanted = fabsf(curvature) * vehicle->wheelbase / lock_angle(vehicle), low = 0, high = 1;
    for (int i = 0; i < 12; i++) {
        float middle = (low + high) / 2;
        *(curved(&vehicle->def, middle) < wanted ? &low : &high) = middle;
    }
    return copysignf(wanted >= 1 ? 1 : low, curvature);
}

float reel_vehicle_corner_speed(const reel_vehicle *vehicle, float curvature, float grip) {
    const reel_vehicle_def *def = &vehicle->def;
    float radius = 1 / reel_max(fabsf(curvature), 1e-5f), strength = aid_strength(grip);
    // Where speed^2 / radius = friction + aid * speed.
    float friction = def->grip * def->slide_grip * grip * vehicle->gravity;
    float half = def->side_friction * strength * EASY_DRIFT * radius / 2;
    float speed = half + sqrtf(half * half + friction * radius);
    if (def->cornering == 0)
        return speed;
    float spare = reel_max(radius - vehicle->wheelbase / def->steer_angle, 0);
    return reel_min(speed, sqrtf(def->cornering * strength * spare));
}

float reel_vehicle_braking(const reel_vehicle *vehicle, float grip) {
    const reel_vehicle_def *def = &vehicle->def;
    return reel_min(def->brake, def->grip * def->slide_grip * grip * vehicle->gravity) +
           def->extra_brake * aid_strength(grip);
}
