// From what the devices do to what a tick reads.
#include "desk.h"

#include <string.h>

#include <reel/random.h>

static void expect_jump(test_desk *desk, bool down, bool pressed, bool released) {
    desk_tick(desk);
    reel_input_reading jump = desk_read(desk, "jump", 0);
    assert_int_equal(jump.down, down);
    assert_int_equal(jump.pressed, pressed);
    assert_int_equal(jump.released, released);
}

static void a_key_is_pressed_held_and_released(void **state) {
    test_desk *desk = *state;
    desk_set(desk, "key:space", 1);
    expect_jump(desk, true, true, false);
    assert_true(desk_read(desk, "key:space", 0).pressed);
    desk_set(desk, "pad:a", 1);
    desk_set(desk, "key:space", 0);
    expect_jump(desk, true, false, false);
    desk_set(desk, "pad:a", 0);
    expect_jump(desk, false, false, true);
    expect_jump(desk, false, false, false);
}

static void no_tap_is_lost_however_ticks_fall(void **state) {
    test_desk *desk = *state;
    reel_rng rng = {7};
    int taps = 0, presses = 0, releases = 0;
    bool is_held = false;
    for (int tick = 0; tick < 5000; tick++) {
        int changes = tick < 4900 && tick % 8 < 2 ? (int)(reel_rng_bits(&rng) % 8) : 0;
        for (changes += tick == 4950 && is_held; changes > 0; changes--) {
            is_held = !is_held;
            taps += is_held;
            desk_set(desk, "key:space", is_held);
        }
        desk_tick(desk);
        presses += desk_read(desk, "jump", 0).pressed;
        releases += desk_read(desk, "jump", 0).released;
    }
    assert_true(taps > 1000);
    assert_int_equal(presses, taps);
    assert_int_equal(releases, taps);
}

static void keys_make_an_axis_and_a_diagonal_is_no_faster(void **state) {
    test_desk *desk = *state;
    desk_set(desk, "key:a", 1);
    desk_set(desk, "key:left", 1);
    desk_set(desk, "key:w", 1);
    desk_tick(desk);
    reel_vec2 move = reel_input_state_vector(desk->state, "move_x", "move_y", 0);
    assert_near(move.x, -sqrt(0.5), 1e-6);
    assert_near(move.y, sqrt(0.5), 1e-6);
    desk_set(desk, "key:d", 1);
    desk_tick(desk);
    assert_near(desk_read(desk, "move_x", 0).value, 0, 0);
}

static void the_dead_zone_is_round_and_leaves_no_step(void **state) {
    test_desk *desk = *state;
    for (int step = 0; step <= 20; step++) {
        float travel = (float)step / 20;
        desk_set(desk, "pad:left_x", 0.6f * travel);
        desk_set(desk, "pad:left_y", -0.8f * travel);
        desk_tick(desk);
        double expected = fmax(0, (travel - 0.2) / 0.8);
        assert_near(desk_read(desk, "move_x", 0).value, 0.6 * expected, 1e-5);
        assert_near(desk_read(desk, "move_y", 0).value, -0.8 * expected, 1e-5);
    }
}

static void a_trembling_trigger_presses_once_and_sends_little(void **state) {
    test_desk *desk = *state;
    int presses = 0;
    for (int tick = 0; tick < 10; tick++) {
        for (int report = 0; report < 100; report++) {
            desk_set(desk, "pad:right_trigger", report % 2 ? 0.55f : 0.5f);
        }
        assert_true(desk_tick(desk) <= 7);
        presses += desk_read(desk, "fire", 0).pressed;
    }
    assert_int_equal(presses, 1);
}

static void losing_the_focus_or_the_pad_lets_go(void **state) {
    test_desk *desk = *state;
    desk_set(desk, "key:right_shift", 1);
    desk_set_pad(desk, 1, "pad:left_x", 1);
    desk_tick(desk);
    assert_true(desk_read(desk, "run", 0).down && desk_player(desk, 1)->has_pad);
    assert_near(desk_read(desk, "move_x", 1).value, 1, 0);
    assert_near(desk_read(desk, "move_x", 0).value, 0, 0);

    reel_controls_feed(desk->controls, &(reel_device_event){REEL_DEVICE_EVENT_KIND_PAD, .pad = 1});
    desk_tick(desk);
    assert_true(desk_read(desk, "move_x", 1).released && desk_read(desk, "run", 0).down);
    assert_false(desk_player(desk, 1)->has_pad);

    reel_controls_feed(desk->controls, &(reel_device_event){REEL_DEVICE_EVENT_KIND_FOCUS});
    desk_tick(desk);
    assert_true(desk_read(desk, "run", 0).released && desk_read(desk, "key:shift", 0).released);
}

static void two_players_share_a_keyboard(void **state) {
    test_desk *desk = *state;
    assert_true(reel_controls_bind(desk->controls, REEL_BINDING_LAYER_CODE, "move_x", 1,
                                   "-key:left key:right", NULL));
    desk_set(desk, "key:left", 1);
    desk_tick(desk);
    assert_near(desk_read(desk, "move_x", 0).value, 0, 0);
    assert_near(desk_read(desk, "move_x", 1).value, -1, 0);
    desk_expect_binding(desk, "move_x", 2, "pad:left_x -pad:left pad:right");
}

static void the_first_pad_can_go_to_the_second_player(void **state) {
    test_desk *desk = *state;
    desk_set(desk, "pad:a", 1);
    reel_controls_tune(desk->controls, (reel_controls_tuning){.first_pad_player = 1});
    desk_tick(desk);
    desk_tick(desk);
    assert_true(desk_read(desk, "jump", 1).down && desk_player(desk, 1)->has_pad);
    assert_false(desk_read(desk, "jump", 0).down || desk_player(desk, 0)->has_pad);
    assert_int_equal(reel_controls_pad(desk->controls, 1), 0);
}

static void a_frame_shows_the_turn_that_the_tick_then_makes(void **state) {
    test_desk *desk = *state;
    reel_controls_tune(desk->controls,
                       (reel_controls_tuning){.look_sensitivity = 2, .invert_look = true});
    desk_set(desk, "mouse:x", 100);
    desk_set(desk, "pad:right_y", 1);
    for (int frame = 0; frame < 4; frame++) {
        reel_controls_advance(desk->controls, 0.025f);
    }
    reel_look shown = reel_look_turn((reel_look){0}, reel_controls_pending_look(desk->controls, 0));
    desk_tick(desk);
    assert_near(shown.yaw, -100 * 0.0022 * 2, 1e-6);
    assert_near(shown.pitch, -0.1 * REEL_LOOK_SPEED * 2, 1e-6);
    assert_memory_equal(&shown, &desk_player(desk, 0)->look, sizeof shown);
    reel_look far = reel_look_turn((reel_look){0}, (reel_vec2){(float)(-4.5 * REEL_PI), 9});
    assert_near(far.yaw, REEL_PI / 2, 1e-5);
    assert_true(far.pitch < REEL_PI / 2);
}

static void the_wheel_is_an_amount_and_a_tap_a_notch(void **state) {
    test_desk *desk = *state;
    for (int part = 0; part < 5; part++) {
        desk_set(desk, "mouse:wheel", -0.5f);
    }
    for (int tick = 0; tick < 3; tick++) {
        desk_tick(desk);
        assert_near(desk_read(desk, "mouse:wheel", 0).value, tick == 0 ? -2.5 : 0, 0);
        assert_int_equal(desk_read(desk, "mouse:wheel_down", 0).pressed, tick < 2);
    }
}

static void long_text_arrives_whole_over_several_ticks(void **state) {
    test_desk *desk = *state;
    reel_bytes typed = {0}, seen = {0};
    for (int count = 0; count < 60; count++) {
        reel_controls_feed(desk->controls,
                           &(reel_device_event){REEL_DEVICE_EVENT_KIND_TEXT, .text = "aé語"});
        reel_bytes_print(&typed, "aé語");
    }
    for (int tick = 0; tick < 5; tick++) {
        desk_tick(desk);
        reel_bytes_print(&seen, "%s", desk_player(desk, 0)->text);
    }
    assert_string_equal((char *)seen.data, (char *)typed.data);
    reel_bytes_free(&typed);
    reel_bytes_free(&seen);
}

static void the_pointer_is_in_design_units(void **state) {
    test_desk *desk = *state;
    reel_controls_feed(desk->controls,
                       &(reel_device_event){REEL_DEVICE_EVENT_KIND_POINTER, .position = {100, 40}});
    reel_controls_map_pointer(desk->controls, (reel_vec2){0.5f, 0.5f}, (reel_vec2){-10, 0});
    desk_tick(desk);
    assert_near(desk_player(desk, 0)->pointer.x, 40, 0);
    assert_near(desk_player(desk, 0)->pointer.y, 20, 0);
}

static void after_a_freeze_the_world_learns_what_is_really_held(void **state) {
    test_desk *desk = *state;
    desk_set(desk, "key:w", 1);
    desk_set(desk, "key:e", 1);
    desk_tick(desk);
    desk_set(desk, "key:w", 0);
    desk_tap(desk, "key:space");
    desk_set(desk, "key:d", 1);
    reel_controls_resync(desk->controls, desk->state);
    expect_jump(desk, false, false, false);
    assert_true(desk_read(desk, "move_y", 0).released && desk_read(desk, "move_x", 0).pressed);
    assert_true(desk_read(desk, "use", 0).down && !desk_read(desk, "use", 0).pressed);
}

static void events_that_make_no_sense_change_nothing(void **state) {
    test_desk *desk = *state;
    reel_input_event events[] = {{.player = 9, .name = "jump", .value = 1},
                                 {.player = -1, .name = "jump", .value = 1},
                                 {.name = "jump", .value = NAN},
                                 {.name = "key:nothing", .value = 1},
                                 {.kind = 99, .name = "jump", .value = 1},
                                 {.value = 1}};
    memset(events[5].name, 'a', sizeof events[5].name);
    uint64_t before = reel_input_state_hash(desk->state, 0);
    assert_true(reel_input_state_tick(desk->state, events, REEL_COUNT(events), 0.01f));
    assert_true(reel_input_state_hash(desk->state, 0) == before);
    desk_set(desk, "key:q", 1);
    desk_tick(desk);
    assert_true(reel_input_state_hash(desk->state, 0) != before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_key_is_pressed_held_and_released),
        DESK_TEST(no_tap_is_lost_however_ticks_fall),
        DESK_TEST(keys_make_an_axis_and_a_diagonal_is_no_faster),
        DESK_TEST(the_dead_zone_is_round_and_leaves_no_step),
        DESK_TEST(a_trembling_trigger_presses_once_and_sends_little),
        DESK_TEST(losing_the_focus_or_the_pad_lets_go),
        DESK_TEST(two_players_share_a_keyboard),
        DESK_TEST(the_first_pad_can_go_to_the_second_player),
        DESK_TEST(a_frame_shows_the_turn_that_the_tick_then_makes),
        DESK_TEST(the_wheel_is_an_amount_and_a_tap_a_notch),
        DESK_TEST(long_text_arrives_whole_over_several_ticks),
        DESK_TEST(the_pointer_is_in_design_units),
        DESK_TEST(after_a_freeze_the_world_learns_what_is_really_held),
        DESK_TEST(events_that_make_no_sense_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
