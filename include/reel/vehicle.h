/// Wheeled vehicles: real suspension, tyres and an engine, under a layer of aids that act only
/// through forces and torques. The module stands alone, over a `reel_physics`. A vehicle's front is
/// its +Z.
#ifndef REEL_VEHICLE_H
#define REEL_VEHICLE_H

#include <reel/physics.h>

struct reel_grounds;

/// The most wheels of a vehicle.
#define REEL_MAX_WHEELS 8
/// The most forward gears.
#define REEL_MAX_GEARS 8
/// The most values in a torque curve.
#define REEL_MAX_TORQUE_VALUES 8

/// Which wheels the engine turns.
typedef enum reel_drive {
    /// Those behind the middle.
    REEL_DRIVE_REAR,
    /// Those before it.
    REEL_DRIVE_FRONT,
    /// All of them.
    REEL_DRIVE_ALL,
} reel_drive;

/// Who changes gear.
typedef enum reel_gearbox {
    /// The vehicle.
    REEL_GEARBOX_AUTOMATIC,
    /// The driver, with `shift`.
    REEL_GEARBOX_MANUAL,
} reel_gearbox;

/// How a vehicle drives. Each aid, from `cornering` on, is off at 0.
typedef struct reel_vehicle_def {
    /// Its mass. @default 1200 @range 1..50000 @unit kg
    float mass;
    /// Where its centre of mass is, from the middle of its hubs. @range -10..10 @unit m
    reel_vec3 center_of_mass;
    /// The air's force on it at 1 m/s. @default 0.4 @range 0..10 @unit kg/m
    float drag;
    /// The class that it races in, for the game to read.
    char category[32];

    /// How fast it bounces on its springs. At 0 it sags by a quarter of a wheel's radius.
    /// @range 0..8 @unit Hz
    float spring;
    /// Its dampers: 1 just stops a bounce. @default 0.45 @range 0..2
    float damping;
    /// How far a wheel rises from rest before it bottoms out. At 0, half its radius.
    /// @range 0..2 @unit m
    float travel;
    /// Raises it above the height at which it was modelled. @range -1..1 @unit m
    float ride_height;

    /// The static friction of its tyres on tarmac. @default 1.15 @range 0..5
    float grip;
    /// The share of that which a sliding tyre keeps. @default 0.88 @range 0..1
    float slide_grip;
    /// The slip angle at which a tyre lets go. @default 0.12 @range 0..1 @unit rad
    float slip_angle;
    /// How hard its brakes slow it, if the tyres hold. @default 9 @range 0..100 @unit m/s2
    float brake;

    /// Which wheels the engine turns.
    reel_drive drive;
    /// Who changes gear.
    reel_gearbox gearbox;
    /// The speed at which its last gear reaches the red line. @default 50 @range 1..200 @unit m/s
    float top_speed;
    /// The engine's torque where its curve is 1. @default 280 @range 0..5000 @unit Nm
    float torque;
    /// Shares of `torque`, spread evenly from standstill to the red line.
    /// @default {0.6, 0.8, 0.95, 1, 0.95, 0.8} @range 0..2 @count torque_curve_count
    float torque_curve[REEL_MAX_TORQUE_VALUES];
    /// How many there are. @default 6
    int torque_curve_count;
    /// The least that the engine turns. @default 900 @range 0..5000 @unit rpm
    float idle;
    /// The most that it turns by its own power. @default 6500 @range 500..20000 @unit rpm
    float red_line;
    /// The share of `torque` that holds it back at the red line, off the throttle.
    /// @default 0.2 @range 0..1
    float engine_brake;
    /// The ratios of its gears, first to last. Only their proportions count.
    /// @default {3.3, 2.15, 1.58, 1.23, 1} @range 0.1..20 @count gear_count
    float gears[REEL_MAX_GEARS];
    /// How many there are. @default 5
    int gear_count;
    /// How long a change of gear cuts the power. @default 0.15 @range 0..2 @unit s
    float shift_time;
    /// A looping sound of the engine at 3000 rpm, or "none". @default "synth:engine"
    char sound[96];

    /// Its steer angle at full lock, at rest. @default 0.6 @range 0.01..1.2 @unit rad
    float steer_angle;
    /// Narrows that angle with speed, so that full lock asks for no more sideways acceleration than
    /// this. @default 18 @range 0..60 @unit m/s2
    float cornering;
    /// How fast keys turn the wheel at its centre, in full locks a second. @default 2.5
    /// @range 0..20 @unit 1/s
    float steer_rate;
    /// How fast they turn it near full lock. @default 5 @range 0..20 @unit 1/s
    float full_steer_rate;
    /// How fast they turn it back. @default 8 @range 0..20 @unit 1/s
    float counter_steer_rate;
    /// Softens a stick's centre: at 1 its push is cubed. @default 0.6 @range 0..1
    float steer_curve;
    /// How tightly the wheel follows a stick. @default 14 @range 0..60 @unit 1/s
    float steer_spring;
    /// From 0 for pure simulation, to 1 for a yaw rate of speed x steer angle / wheelbase.
    /// @default 0.85 @range 0..1
    float balance;
    /// The speed at which `balance` has come in fully. @default 14 @range 0..100 @unit m/s
    float balance_speed;
    /// Acceleration that the throttle adds at the centre of mass. @default 1.5 @range 0..30
    /// @unit m/s2
    float extra_drive;
    /// Deceleration that the brake adds there. @default 5 @range 0..30 @unit m/s2
    float extra_brake;
    /// How long the driven tyres spin after a stamp on the throttle from rest; full lock keeps them
    /// spinning. @default 0.5 @range 0..5 @unit s
    float burnout;
    /// How quickly sideways sliding dies away. @default 2.5 @range 0..20 @unit 1/s
    float side_friction;
    /// The lean at which cornering no longer rolls it. @default 0.14 @range 0..1.5 @unit rad
    float roll_limit;
    /// How well the hand brake locks the rear wheels and swings the tail. @default 1 @range 0..1
    float hand_brake;
    /// The cat reflex: how quickly roll and pitch are damped past `reflex_angle`. @default 40
    /// @range 0..200 @unit 1/s
    float reflex;
    /// The tilt within which it turns freely. @default 0.5 @range 0..1.5 @unit rad
    float reflex_angle;
    /// How fast it rolls back onto its wheels once it is down. @default 5 @range 0..12 @unit rad/s
    float righting;
} reel_vehicle_def;

/// Where a wheel is on its body.
typedef struct reel_wheel_def {
    /// Its hub, as the vehicle stands at rest. @range -1000..1000 @unit m
    reel_vec3 position;
    /// Its radius. @default 0.33 @range 0.001..100 @unit m
    float radius;
    /// Whether it steers.
    bool steers;
} reel_wheel_def;

/// What a driver does.
typedef struct reel_pedals {
    /// From -1 to 1. Against the way that it moves it brakes, and then an automatic reverses.
    float throttle;
    /// From -1 for left to 1 for right.
    float steer;
    /// From 0 to 1. It never reverses.
    float brake;
    /// How many gears a manual gearbox goes up, or down, once.
    int shift;
    /// Whether the hand brake is on.
    bool hand_brake;
    /// Whether `steer` comes from a stick, and is curved and sprung; keys turn at a rate.
    bool analog;
} reel_pedals;

/// Whether a vehicle is under control.
typedef enum reel_poise {
    /// It is, and has its reflex.
    REEL_POISE_DRIVING,
    /// It has been thrown, and tumbles freely.
    REEL_POISE_TOSSED,
    /// It is down, and is rolling onto its wheels.
    REEL_POISE_RIGHTING,
} reel_poise;

/// How a vehicle is doing.
typedef struct reel_vehicle_status {
    /// Its speed along its front, over the ground. @unit m/s
    float speed;
    /// How fast its engine turns. @unit rpm
    float revs;
    /// How far the throttle is open, from 0 to 1.
    float throttle;
    /// How hard it brakes, from 0 to 1.
    float brake;
    /// Its gear: -1 is reverse, and 0 neutral.
    int gear;
    /// Its steer angle, to the right. @unit rad
    float steer_angle;
    /// The distance between its axles. @unit m
    float wheelbase;
    /// The angle from its front to the way that it moves, to the right. @unit rad
    float drift;
    /// The greatest `skid` of its wheels.
    float skid;
    /// How long no wheel has touched anything. @unit s
    float air_time;
    /// How many wheels are on the ground.
    int grounded;
    /// The surface under its most loaded wheel, or 0.
    int surface;
    /// Whether it is under control.
    reel_poise poise;
} reel_vehicle_status;

/// How a wheel is doing.
typedef struct reel_wheel_status {
    /// Where it touches the ground, or last did, and the ground's normal there.
    reel_vec3 point, normal;
    /// How far its hub is above where it was modelled. @unit m
    float lift;
    /// How far its spring is pressed in. @unit m
    float compression;
    /// The ground's push on it. @unit N
    float load;
    /// The angle from the way that it points to the way that it moves, to the right. @unit rad
    float slip_angle;
    /// From 0 while it grips, to 1 while it slides fast, spins or is locked.
    float skid;
    /// How it is turned from where it was modelled, by steering and rolling.
    reel_quat rotation;
    /// The number of the surface under it, or 0.
    int surface;
    /// Whether it touches the ground, whether it has lost static friction, and whether it is at the
    /// end of its travel.
    bool grounded, sliding, bottomed;
    /// Whether it is before the middle.
    bool front;
} reel_wheel_status;

/// A vehicle.
typedef struct reel_vehicle reel_vehicle;

/// Puts 3 to 8 wheels under a dynamic body, and gives that the def's mass. Its state is in `arena`.
/// `def` may be NULL.
reel_vehicle *reel_vehicle_create(reel_arena *arena, reel_physics *physics, reel_body body,
                                  const reel_vehicle_def *def, const reel_wheel_def *wheels,
                                  int wheel_count, reel_error *error);

/// Frees a vehicle, and leaves its body. Accepts NULL.
void reel_vehicle_destroy(reel_vehicle *vehicle);

/// Replaces its settings while it drives. `def` has its defaults filled in already.
void reel_vehicle_configure(reel_vehicle *vehicle, reel_physics *physics,
                            const reel_vehicle_def *def);

/// Its settings, with defaults filled in.
const reel_vehicle_def *reel_vehicle_settings(const reel_vehicle *vehicle);

/// Its body.
reel_body reel_vehicle_body(const reel_vehicle *vehicle);

/// Sets what its driver does from now on. Numbers are kept within their limits, and one that is not
/// finite counts as 0.
void reel_vehicle_press(reel_vehicle *vehicle, const reel_pedals *pedals);

/// Adds its forces for the next `reel_physics_step`, of as many seconds. `grounds` may be NULL.
void reel_vehicle_step(reel_vehicle *vehicle, reel_physics *physics,
                       const struct reel_grounds *grounds, float seconds);

/// Switches its reflex off until it is down again, as a bomb does.
void reel_vehicle_toss(reel_vehicle *vehicle);

/// Forgets its motion, as after a teleport.
void reel_vehicle_reset(reel_vehicle *vehicle);

/// How it is doing.
reel_vehicle_status reel_vehicle_get_status(const reel_vehicle *vehicle);

/// How many wheels it has.
int reel_vehicle_wheel_count(const reel_vehicle *vehicle);

/// How one wheel is doing; all zero if there is no such wheel.
reel_wheel_status reel_vehicle_wheel(const reel_vehicle *vehicle, int wheel);

/// The analogue `steer` that now bends its path by `curvature`: 1 / the radius, to the right.
float reel_vehicle_steer_for(const reel_vehicle *vehicle, float curvature);

/// About the most speed at which it follows a bend, on ground with this `grip`.
float reel_vehicle_corner_speed(const reel_vehicle *vehicle, float curvature, float grip);

/// About the most deceleration that it has on such ground.
float reel_vehicle_braking(const reel_vehicle *vehicle, float grip);

/// Folds the state into a running hash.
uint64_t reel_vehicle_hash(const reel_vehicle *vehicle, uint64_t hash);

#endif
