// The inside of a vehicle. A step works on a copy of the body's velocities, and hands what it has
// done to them to the body as one force and one torque.
#ifndef REEL_VEHICLE_PRIVATE_H
#define REEL_VEHICLE_PRIVATE_H

#include <reel/ground.h>
#include <reel/physics_mass.h>
#include <reel/vehicle.h>

// The members of these three structs are four bytes wide, so that their bytes can be hashed.

typedef struct wheel_mount {
    reel_vec3 hub;
    float radius;
    // Its share of the weight at rest.
    float share;
    int steers, is_front, is_driven;
} wheel_mount;

typedef struct wheel_state {
    reel_vec3 point, normal;
    // The way that it points in the body's X and Z.
    reel_vec2 heading;
    // Over the ground, along it and to its left.
    reel_vec2 velocity;
    float compression, angle, rim_speed, skid;
    // The last step's forces, from which the next starts.
    float spring_force, stop_force, forward_force, side_force;
    int surface, is_grounded, is_sliding;
} wheel_state;

typedef struct vehicle_state {
    // The wheel's place, from -1 to 1, and what that does to the path.
    float steering, steer_angle;
    float speed, side_speed, throttle, brake;
    // The engine's speed as a share of the red line, and how much of it is wheelspin.
    float revs, wheelspin;
    float shift_left, burnout_left, air_time;
    // The grip of the ground that it is on, or last was.
    float traction;
    // How long it has had its poise, or has been lying over; and the way that it rolls back.
    float poise_time, roll_direction;
    // The steering that keeps a burnout going, or 0 before there is any.
    float burnout_steer;
    int gear, poise, is_burnout_over;
    wheel_state wheels[REEL_MAX_WHEELS];
} vehicle_state;

struct reel_vehicle {
    reel_arena *arena;
    reel_body body;
    reel_vehicle_def def;
    reel_pedals pedals;
    wheel_mount mounts[REEL_MAX_WHEELS];
    int wheel_count;
    // `pivot` is where along Z it turns about: the axle that does not steer.
    float wheelbase, pivot;
    // Its springs' angular frequency, squared, and how far they give at rest.
    float gravity, stiffness, sag, travel;
    vehicle_state now;
};

// A symmetric matrix.
typedef struct tensor {
    reel_vec3 diagonal;
    // XY, XZ and YZ.
    reel_vec3 products;
} tensor;

// The body during a step. Every vector here is in the body's space, so X is left, Y up and Z front.
typedef struct chassis {
    float seconds, mass;
    reel_quat rotation;
    reel_vec3 origin, center;
    tensor inertia, inverse_inertia;
    // As they will be after the step.
    reel_vec3 velocity, spin;
    // Against gravity; and the mean normal, velocity and spin of the ground under its wheels.
    reel_vec3 sky, ground_normal, ground_velocity, ground_spin;
    // How many wheels touch, and the share of its weight that they bear at rest.
    int grounded;
    float footing;
    // What the engine asks of the driven wheels together: a push, and a limit to what holds back.
    float drive_force, drag_force;
    // From 0 to 1.
    float hand_brake, burnout, limiter;
    // The driver is spinning it on purpose.
    bool is_unaided;
} chassis;

// A way in which a wheel can push the body.
typedef struct wheel_axis {
    reel_vec3 direction, lever, turn;
    // The velocity that a unit impulse gives along it, and that of the ground.
    float response, ground_speed;
} wheel_axis;

typedef struct wheel_patch {
    reel_vec3 arm, ground_velocity;
    wheel_axis normal, forward, side;
    // The impulse is `rest_impulse - give * speed`, and the stop allows `stop_speed`.
    float rest_impulse, give, stop_speed;
    float spring, stop, along, across;
    float grip, resistance;
    // Whether the ground is within the step's reach.
    bool is_near;
    // Whether the tyre was asked for more than it has, and by the engine.
    bool is_overloaded, is_spun;
    reel_body pushed;
} wheel_patch;

static inline reel_vec3 tensor_apply(const tensor *matrix, reel_vec3 v) {
    reel_vec3 own = matrix->diagonal, mixed = matrix->products;
    return reel_v3(own.x * v.x + mixed.x * v.y + mixed.y * v.z,
                   mixed.x * v.x + own.y * v.y + mixed.z * v.z,
                   mixed.y * v.x + mixed.z * v.y + own.z * v.z);
}

static inline float saturate(float value) {
    return reel_clamp(value, 0, 1);
}

// The share of a gap that is closed in a step, at a rate. It never overshoots.
static inline float closed_share(float rate, float seconds) {
    return rate * seconds / (1 + rate * seconds);
}

// How much of their strength the aids have on ground of this grip.
static inline float aid_strength(float grip) {
    return reel_lerp(0.35f, 1, saturate(grip));
}

// suspension.c

void vehicle_find_ground(reel_vehicle *vehicle, const reel_physics *physics,
                         const reel_grounds *grounds, chassis *body, wheel_patch *patches);

// tyres.c

void vehicle_solve_wheels(reel_vehicle *vehicle, chassis *body, wheel_patch *patches);

// engine.c

void vehicle_run_engine(reel_vehicle *vehicle, chassis *body);
// Brings the revs and the wheels' turning up to date with what the tyres have done.
void vehicle_feed_back(reel_vehicle *vehicle, const chassis *body, const wheel_patch *patches);

// steering.c

void vehicle_steer(reel_vehicle *vehicle, float seconds);

// aids.c

// Before the tyres, so that they allow for them.
void vehicle_add_pushes(const reel_vehicle *vehicle, chassis *body);
void vehicle_keep_line(const reel_vehicle *vehicle, chassis *body);

// reflex.c

void vehicle_keep_upright(reel_vehicle *vehicle, const reel_physics *physics, chassis *body);

#endif
