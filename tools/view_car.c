#include "view_car.h"

#include <stdio.h>

#include <reel/world.h>

#include "view_parts.h"

#define WHEEL_RADIUS 0.36f
#define GROUND_WIDTH 20000.0f
#define CONE_SPACING 20.0f

enum {
    CONES_A_SIDE = 16
};

typedef struct car_viewer {
    reel_entity car, cones;
} car_viewer;

static const char *file_of(reel_world *world) {
    return reel_world_settings(world)->game.context;
}

static reel_entity add_part(reel_world *world, reel_entity parent, reel_shape shape, reel_vec3 size,
                            reel_vec3 position, uint32_t color) {
    return reel_spawn(world, &(reel_entity_def){.shape = shape,
                                                .size = size,
                                                .position = position,
                                                .color = reel_rgb(color),
                                                .parent = parent});
}

static reel_entity add_car(reel_world *world) {
    reel_entity car = reel_spawn(world, NULL);
    add_part(world, car, REEL_SHAPE_BOX, reel_v3(1.7f, 0.55f, 4), reel_v3(0, 0.62f, 0), 0xe8643c);
    add_part(world, car, REEL_SHAPE_BOX, reel_v3(1.5f, 0.5f, 2), reel_v3(0, 1.1f, -0.2f), 0x2c3a4a);
    reel_wheel_def wheels[4];
    for (int i = 0; i < REEL_COUNT(wheels); i++) {
        reel_vec3 hub = {i % 2 ? 0.85f : -0.85f, WHEEL_RADIUS, i < 2 ? 1.3f : -1.3f};
        reel_vec3 size = {2 * WHEEL_RADIUS, 0.3f, 2 * WHEEL_RADIUS};
        reel_entity tyre = add_part(world, car, REEL_SHAPE_CYLINDER, size, hub, 0x1c1c22);
        reel_entity_turn(world, tyre, (float)REEL_PI / 2, reel_v3(0, 0, 1));
        wheels[i] = (reel_wheel_def){hub, WHEEL_RADIUS, .steers = i < 2};
    }
    reel_entity_add_vehicle(world, car, NULL, wheels, REEL_COUNT(wheels));
    return car;
}

static void load(reel_world *world, void *state) {
    car_viewer *view = state;
    reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_PLANE,
                                         .size = {GROUND_WIDTH, 1, GROUND_WIDTH},
                                         .color = reel_rgb(0x80868e),
                                         .body = REEL_BODY_TYPE_STATIC});
    view->cones = reel_spawn(world, NULL);
    for (int i = 0; i < CONES_A_SIDE * CONES_A_SIDE; i++) {
        int column = i % CONES_A_SIDE - CONES_A_SIDE / 2, row = i / CONES_A_SIDE - CONES_A_SIDE / 2;
        reel_vec3 place = {((float)column + 0.5f) * CONE_SPACING, 0.4f, (float)row * CONE_SPACING};
        add_part(world, view->cones, REEL_SHAPE_CONE, reel_v3(0.5f, 0.8f, 0.5f), place, 0xf4c04d);
    }
    reel_fog(world, &(reel_fog_def){.start = 40, .distance = CONE_SPACING * CONES_A_SIDE / 2});
    view->car = add_car(world);
    reel_entity_load_vehicle(world, view->car, file_of(world));
    reel_entity_chase(world, view->car, NULL);
}

static void tick(reel_world *world, void *state, float dt) {
    (void)dt;
    const car_viewer *view = state;
    reel_pedals pedals = {.throttle = reel_input_axis(world, "move_y", 0),
                          .steer = reel_input_axis(world, "move_x", 0),
                          .shift = reel_input_pressed(world, "key:e", 0) -
                                   reel_input_pressed(world, "key:q", 0),
                          .hand_brake = reel_input_down(world, "jump", 0)};
    reel_entity_drive_vehicle(world, view->car, &pedals);
    // The field of cones keeps up with the car in whole steps, so it seems endless.
    reel_vec3 place = reel_entity_position(world, view->car);
    reel_entity_teleport(world, view->cones,
                         reel_v3(roundf(place.x / CONE_SPACING) * CONE_SPACING, 0,
                                 roundf(place.z / CONE_SPACING) * CONE_SPACING));
}

static void draw(reel_world *world, void *state) {
    const car_viewer *view = state;
    reel_vehicle_status status = reel_entity_vehicle(world, view->car);
    char text[1024];
    snprintf(text, sizeof text, "%.500s\n%.0f km/h, gear %d, %.0f rpm", file_of(world),
             fabsf(status.speed) * 3.6f, status.gear, status.revs);
    view_label(world, text, REEL_ANCHOR_TOP_LEFT);
    view_label(world, "W A S D to drive, Space for the hand brake, Q and E for manual gears",
               REEL_ANCHOR_BOTTOM_LEFT);
}

reel_game view_car_game(const char *name) {
    return (reel_game){sizeof(car_viewer), load, tick, draw, .context = name};
}
