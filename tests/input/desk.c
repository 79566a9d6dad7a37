#include "desk.h"

#include <stdio.h>
#include <stdlib.h>

int desk_set_up(void **state) {
    test_desk *desk = calloc(1, sizeof *desk);
    assert_non_null(desk);
    desk->arena = reel_arena_create(1 << 22, NULL);
    desk->controls = reel_controls_create(NULL);
    desk->state = reel_input_state_create(desk->arena);
    *state = desk;
    return 0;
}

int desk_tear_down(void **state) {
    test_desk *desk = *state;
    reel_controls_destroy(desk->controls);
    reel_arena_destroy(desk->arena);
    free(desk);
    return 0;
}

void desk_set_pad(test_desk *desk, int pad, const char *control, float value) {
    reel_device_event event = {.pad = pad, .value = value};
    snprintf(event.control, sizeof event.control, "%s", control);
    reel_controls_feed(desk->controls, &event);
}

void desk_set(test_desk *desk, const char *control, float value) {
    desk_set_pad(desk, 0, control, value);
}

void desk_tap(test_desk *desk, const char *control) {
    desk_set(desk, control, 1);
    desk_set(desk, control, 0);
}

int desk_tick(test_desk *desk) {
    int count = 0;
    const reel_input_event *events = reel_controls_take(desk->controls, &count);
    assert_true(reel_input_state_tick(desk->state, events, count, 1.0f / 60));
    return count;
}

reel_input_reading desk_read(const test_desk *desk, const char *name, int player) {
    return reel_input_state_read(desk->state, name, player);
}

const reel_input_player *desk_player(const test_desk *desk, int player) {
    return reel_input_state_player(desk->state, player);
}

void desk_expect_binding(const test_desk *desk, const char *action, int player,
                         const char *controls) {
    reel_binding binding;
    assert_true(reel_controls_binding(desk->controls, action, player, &binding));
    assert_string_equal(binding.controls, controls);
}
