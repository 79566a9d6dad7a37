// A flat yard with one car in it.
#ifndef REEL_TEST_YARD_H
#define REEL_TEST_YARD_H

#include <reel/ground.h>
#include <reel/vehicle.h>

#include "testing.h"

#define YARD_STEP (1.0f / 60)
#define YARD_GRAVITY 9.81f
#define YARD_WHEELBASE 2.6f
#define YARD_RADIUS 0.33f

// The settings of a car with every aid off, and no air.
#define NO_AIDS                                                                                    \
    .drag = REEL_ZERO, .cornering = REEL_ZERO, .balance = REEL_ZERO, .extra_drive = REEL_ZERO,     \
    .extra_brake = REEL_ZERO, .burnout = REEL_ZERO, .side_friction = REEL_ZERO,                    \
    .roll_limit = REEL_ZERO, .reflex = REEL_ZERO, .righting = REEL_ZERO

typedef struct yard_def {
    reel_vehicle_def car;
    // How the ground and the car on it are turned.
    reel_quat tilt;
    // The car's heading on that ground.
    float yaw;
    reel_vec3 collider_offset;
    const char *surface;
} yard_def;

typedef struct yard {
    reel_arena *arena;
    reel_physics *physics;
    reel_grounds *grounds;
    reel_body body;
    reel_vehicle *car;
} yard;

// The car stands with its origin on the ground.
yard yard_open(const yard_def *def);
void yard_close(yard *place);
void yard_step(yard *place);
void yard_drive(yard *place, reel_pedals pedals, float seconds);
// Lets it settle, and then sets it rolling.
void yard_launch(yard *place, float speed);
reel_body_state yard_body(const yard *place);
reel_vehicle_status yard_status(const yard *place);
// The cosine of its tilt.
float yard_upness(const yard *place);

#endif
