#include "yard.h"

yard yard_open(const yard_def *def) {
    const reel_wheel_def wheels[] = {{{0.8f, YARD_RADIUS, YARD_WHEELBASE / 2}, YARD_RADIUS, true},
                                     {{-0.8f, YARD_RADIUS, YARD_WHEELBASE / 2}, YARD_RADIUS, true},
                                     {{0.8f, YARD_RADIUS, -YARD_WHEELBASE / 2}, YARD_RADIUS},
                                     {{-0.8f, YARD_RADIUS, -YARD_WHEELBASE / 2}, YARD_RADIUS}};
    yard place = {.arena = reel_arena_create((size_t)16 << 20, NULL)};
    place.physics = reel_physics_create(place.arena, NULL, NULL);
    if (def->surface) {
        place.grounds = reel_arena_alloc(place.arena, sizeof *place.grounds);
        assert_true(reel_grounds_start(place.grounds, NULL));
    }
    reel_quat tilt = reel_quat_normalize(def->tilt);
    reel_body_def ground = {
        .type = REEL_BODY_TYPE_STATIC,
        .rotation = tilt,
        .collider = {.size = {8000, 2, 8000},
                     .position = {0, -1, 0},
                     .surface =
                         def->surface ? reel_grounds_find(place.grounds, def->surface, NULL) : 0}};
    reel_body_create(place.physics, &ground, NULL);
    reel_body_def body = {
        .rotation = reel_quat_mul(tilt, reel_quat_euler(def->yaw, 0, 0)),
        .collider = {.size = {1.8f, 1, 4},
                     .position = reel_vec3_add(reel_v3(0, 0.85f, 0), def->collider_offset),
                     .friction = 0.25f}};
    place.body = reel_body_create(place.physics, &body, NULL);
    reel_error error;
    place.car =
        reel_vehicle_create(place.arena, place.physics, place.body, &def->car, wheels, 4, &error);
    if (!place.car)
        fail_msg("%s", error.message);
    return place;
}

void yard_close(yard *place) {
    reel_physics_destroy(place->physics);
    reel_arena_destroy(place->arena);
}

void yard_step(yard *place) {
    reel_vehicle_step(place->car, place->physics, place->grounds, YARD_STEP);
    assert_true(reel_physics_step(place->physics, YARD_STEP, NULL, NULL));
}

void yard_drive(yard *place, reel_pedals pedals, float seconds) {
    reel_vehicle_press(place->car, &pedals);
    for (long steps = lroundf(seconds / YARD_STEP); steps > 0; steps--)
        yard_step(place);
}

void yard_launch(yard *place, float speed) {
    yard_drive(place, (reel_pedals){0}, 1);
    reel_body_set_velocity(place->physics, place->body,
                           reel_quat_rotate(yard_body(place).rotation, reel_v3(0, 0, speed)));
}

reel_body_state yard_body(const yard *place) {
    return reel_body_get_state(place->physics, place->body);
}

reel_vehicle_status yard_status(const yard *place) {
    return reel_vehicle_get_status(place->car);
}

float yard_upness(const yard *place) {
    return reel_quat_rotate(yard_body(place).rotation, reel_v3(0, 1, 0)).y;
}
