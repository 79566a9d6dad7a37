// The engine and the gearbox: from the pedals to the wheels, and from the wheels back to the revs.
#include "vehicle/vehicle.h"

// Below this speed the throttle changes direction, in m/s.
#define STANDSTILL 1.0f
// Shares of the red line.
#define SHIFT_UP 0.96f
#define SHIFT_DOWN 0.78f
#define CLUTCH_SLIP 0.4f
#define LIMITER_WIDTH 0.004f
// Reverse is as strong as first gear, and held to this share of its speed.
#define REVERSE_LIMIT 0.7f
// A burnout starts below the first speed and ends above the second, in m/s.
#define BURNOUT_START 3.0f
#define BURNOUT_END 12.0f
#define FULL_PEDAL 0.9f
#define FULL_LOCK 0.7f
// A sliding tyre begins to squeal at the first speed and is loudest at the second, in m/s.
#define QUIET_SLIP 2.0f
#define LOUD_SLIP 8.0f
// A wheel that was shown turning further in one step would seem to go backwards, in radians.
#define MOST_TURN 0.55f
// How quickly the revs follow, in 1/s.
#define REV_RATE 14.0f
#define WHEELSPIN_RATE 5.0f

// The speed at which a gear reaches the red line; negative for reverse.
static float gear_speed(const reel_vehicle_def *def, int gear) {
    float speed =
        def->top_speed * def->gears[def->gear_count - 1] / def->gears[gear > 0 ? gear - 1 : 0];
    return gear < 0 ? -speed : speed;
}

static float torque_at(const reel_vehicle_def *def, float revs) {
    if (def->torque_curve_count < 2)
        return def->torque * (def->torque_curve_count ? def->torque_curve[0] : 1);
    float place = saturate(revs) * (float)(def->torque_curve_count - 1);
    int below = (int)reel_min(place, (float)(def->torque_curve_count - 2));
    return def->torque *
           reel_lerp(def->torque_curve[below], def->torque_curve[below + 1], place - (float)below);
}

static int automatic_gear(const reel_vehicle *vehicle) {
    const reel_vehicle_def *def = &vehicle->def;
    const vehicle_state *now = &vehicle->now;
    float throttle = vehicle->pedals.throttle;
    if (throttle < 0 && now->speed < STANDSTILL)
        return -1;
    if (now->gear < 1)
        return (throttle > 0 && now->speed > -STANDSTILL) || now->speed > STANDSTILL ? 1 : -1;
    if (now->gear < def->gear_count && now->speed > SHIFT_UP * gear_speed(def, now->gear))
        return now->gear + 1;
    if (now->gear > 1 && now->speed < SHIFT_DOWN * gear_speed(def, now->gear - 1))
        return now->gear - 1;
    return now->gear;
}

static void change_gear(reel_vehicle *vehicle, float seconds) {
    vehicle_state *now = &vehicle->now;
    float asked = reel_clamp((float)now->gear + (float)vehicle->pedals.shift, -1,
                             (float)vehicle->def.gear_count);
    int gear = vehicle->def.gearbox == REEL_GEARBOX_MANUAL ? (int)asked : automatic_gear(vehicle);
    vehicle->pedals.shift = 0;
    now->shift_left = gear != now->gear && gear > 1 ? vehicle->def.shift_time
                                                    : reel_max(now->shift_left - seconds, 0);
    now->gear = gear;
}

// Holding the wheel over keeps a burnout going. Once the driver lets go of it, or turns the other
// way, it runs out for good, so that steering away from a standstill does not trap them in it.
static void time_burnout(reel_vehicle *vehicle, chassis *body, float throttle) {
    vehicle_state *now = &vehicle->now;
    float speed = fabsf(now->speed) + fabsf(now->side_speed), length = vehicle->def.burnout;
    float steer = vehicle->pedals.steer;
    bool is_floored = throttle > FULL_PEDAL && now->gear > 0;
    now->burnout_left = reel_max(now->burnout_left - body->seconds, 0);
    if (is_floored && now->throttle < 0.5f && speed < BURNOUT_START) {
        now->burnout_left = length;
        now->burnout_steer = 0;
        now->is_burnout_over = false;
    }
    bool is_held = is_floored && now->burnout_left > 0 && !now->is_burnout_over &&
                   speed < BURNOUT_END && fabsf(steer) > FULL_LOCK &&
                   steer * now->burnout_steer >= 0;
    now->is_burnout_over |= !is_held && now->burnout_steer != 0;
    if (is_held) {
        now->burnout_left = length;
        now->burnout_steer = steer;
    }
    body->burnout = length > 0 && is_floored ? saturate(2 * now->burnout_left / length) : 0;
    body->is_unaided = is_held;
}

void vehicle_run_engine(reel_vehicle *vehicle, chassis *body) {
    const reel_vehicle_def *def = &vehicle->def;
    vehicle_state *now = &vehicle->now;
    change_gear(vehicle, body->seconds);
    bool is_flipped = now->gear < 0 && def->gearbox == REEL_GEARBOX_AUTOMATIC;
    float pedal = is_flipped ? -vehicle->pedals.throttle : vehicle->pedals.throttle;
    time_burnout(vehicle, body, pedal);
    now->throttle = reel_max(pedal, 0);
    now->brake = reel_max(vehicle->pedals.brake, -pedal);
    body->hand_brake = vehicle->pedals.hand_brake ? def->hand_brake : 0;
    if (now->gear == 0)
        return;
    float top = gear_speed(def, now->gear), geared = now->speed / top;
    body->limiter = saturate(((now->gear < 0 ? REVERSE_LIMIT : 1) - geared) / LIMITER_WIDTH);
    if (now->shift_left > 0)
        return;
    // The gears keep the power: force x speed = torque x revs.
    float leverage = def->red_line * (float)(REEL_PI / 30) / top,
          open = now->throttle * body->limiter;
    body->drive_force = open * torque_at(def, reel_max(geared, CLUTCH_SLIP)) * leverage;
    body->drag_force = (1 - open) * def->engine_brake * def->torque * fabsf(geared * leverage);
}

static void turn_wheel(reel_vehicle *vehicle, const chassis *body, int index,
                       const wheel_patch *patch) {
    const vehicle_state *now = &vehicle->now;
    const wheel_mount *mount = &vehicle->mounts[index];
    wheel_state *wheel = &vehicle->now.wheels[index];
    bool is_braked =
        now->brake * vehicle->def.brake > vehicle->def.grip * patch->grip * vehicle->gravity ||
        (!mount->is_front && body->hand_brake > 0.5f);
    if (wheel->is_grounded)
        wheel->rim_speed = wheel->velocity.x;
    if (is_braked && (wheel->is_sliding || !wheel->is_grounded))
        wheel->rim_speed = 0;
    else if (mount->is_driven && now->gear != 0 && now->wheelspin > 0.05f)
        wheel->rim_speed =
            reel_lerp(now->speed, gear_speed(&vehicle->def, now->gear), now->wheelspin);
    float turn =
        reel_clamp(wheel->rim_speed * body->seconds / mount->radius, -MOST_TURN, MOST_TURN);
    wheel->angle = fmodf(wheel->angle + turn, 2 * (float)REEL_PI);
    float along = wheel->rim_speed - wheel->velocity.x, across = wheel->velocity.y;
    float slip = wheel->is_sliding ? sqrtf(along * along + across * across) : 0;
    wheel->skid = saturate((slip - QUIET_SLIP) / (LOUD_SLIP - QUIET_SLIP));
}

void vehicle_feed_back(reel_vehicle *vehicle, const chassis *body, const wheel_patch *patches) {
    vehicle_state *now = &vehicle->now;
    bool is_free = true;
    for (int i = 0; i < vehicle->wheel_count; i++)
        is_free &=
            !vehicle->mounts[i].is_driven || !now->wheels[i].is_grounded || patches[i].is_spun;
    float spin = is_free || now->gear == 0 ? now->throttle : 0;
    now->wheelspin = reel_lerp(now->wheelspin, spin, closed_share(WHEELSPIN_RATE, body->seconds));
    if (now->wheelspin < 1e-4f)
        now->wheelspin = 0;
    float geared = now->gear ? fabsf(now->speed / gear_speed(&vehicle->def, now->gear)) : 0;
    float revs = reel_max(reel_max(geared, now->throttle * CLUTCH_SLIP),
                          vehicle->def.idle / vehicle->def.red_line);
    revs = reel_lerp(revs, reel_max(revs, 1), now->wheelspin);
    now->revs = reel_lerp(now->revs, revs, closed_share(REV_RATE, body->seconds));
    for (int i = 0; i < vehicle->wheel_count; i++)
        turn_wheel(vehicle, body, i, &patches[i]);
}
