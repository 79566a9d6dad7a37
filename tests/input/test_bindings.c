// Bindings: their layers, their labels, and the player's choice of a new control.
#include "desk.h"

static void bind(test_desk *desk, reel_binding_layer layer, const char *action,
                 const char *controls) {
    assert_true(reel_controls_bind(desk->controls, layer, action, 0, controls, NULL));
}

static void expect_label(const test_desk *desk, const char *action, const char *expected) {
    char label[64];
    assert_true(reel_controls_label(desk->controls, action, 0, label, sizeof label));
    assert_string_equal(label, expected);
}

static void a_later_layer_hides_an_earlier_one(void **state) {
    test_desk *desk = *state;
    bind(desk, REEL_BINDING_LAYER_PLAYER, "dash", "Key:X");
    bind(desk, REEL_BINDING_LAYER_CODE, "dash", "key:q, +pad:b");
    desk_expect_binding(desk, "dash", 0, "key:x");
    reel_controls_clear(desk->controls, REEL_BINDING_LAYER_PLAYER);
    desk_expect_binding(desk, "dash", 0, "key:q pad:b");
}

static void replacing_a_layer_keeps_what_is_held(void **state) {
    test_desk *desk = *state;
    const reel_binding bindings[] = {{"dash", 0, "key:q"}, {"duck", 0, "key:c"}};
    assert_true(reel_controls_replace(desk->controls, REEL_BINDING_LAYER_CODE, bindings, 1, NULL));
    desk_set(desk, "key:q", 1);
    desk_tick(desk);
    assert_true(reel_controls_replace(desk->controls, REEL_BINDING_LAYER_CODE, bindings, 2, NULL));
    assert_int_equal(desk_tick(desk), 0);
    assert_true(desk_read(desk, "dash", 0).down);
}

static void mistakes_name_the_nearest_name(void **state) {
    test_desk *desk = *state;
    reel_error error;
    reel_binding binding;
    assert_false(reel_binding_make("dash", "key:spcae", 0, &binding, &error));
    assert_contains(error.message, "did you mean 'key:space'?");
    assert_false(reel_binding_make("dash", "tab", 0, &binding, &error));
    assert_contains(error.message, "did you mean 'key:tab'?");
    assert_false(reel_binding_make("my dash", "", 0, &binding, &error));
    assert_contains(error.message, "cannot name an action");
    assert_false(reel_input_state_check(desk->state, "jmup", &error));
    assert_contains(error.message, "did you mean 'jump'?");
    assert_false(reel_input_state_check(desk->state, "space", &error));
    assert_contains(error.message, "did you mean 'key:space'?");
}

static void a_chosen_key_replaces_keys_and_does_not_act(void **state) {
    test_desk *desk = *state;
    reel_binding chosen;
    assert_true(reel_controls_listen(desk->controls, "jump", 0, NULL));
    desk_tick(desk);
    assert_true(desk_player(desk, 0)->listening);
    assert_false(reel_controls_chosen(desk->controls, &chosen));
    desk_tap(desk, "key:j");
    desk_tick(desk);
    assert_false(desk_player(desk, 0)->listening || desk_read(desk, "jump", 0).pressed);
    assert_true(reel_controls_chosen(desk->controls, &chosen));
    assert_string_equal(chosen.controls, "key:j pad:a");
    assert_false(reel_controls_chosen(desk->controls, &chosen));
    desk_tap(desk, "key:j");
    desk_tick(desk);
    assert_true(desk_read(desk, "jump", 0).pressed);
}

static void a_chosen_trigger_does_not_act_until_it_is_pulled_again(void **state) {
    test_desk *desk = *state;
    assert_true(reel_controls_listen(desk->controls, "jump", 0, NULL));
    const float pull[] = {0.3f, 0.55f, 0.7f, 1, 0.7f, 0};
    for (int step = 0; step < REEL_COUNT(pull); step++) {
        desk_set(desk, "pad:right_trigger", pull[step]);
        desk_tick(desk);
        assert_false(desk_read(desk, "jump", 0).down || desk_read(desk, "fire", 0).down);
    }
    desk_set(desk, "pad:right_trigger", 1);
    desk_tick(desk);
    assert_true(desk_read(desk, "jump", 0).pressed);
}

static void one_side_of_an_axis_is_chosen_alone(void **state) {
    test_desk *desk = *state;
    assert_true(reel_controls_listen(desk->controls, "-move_x", 0, NULL));
    desk_tap(desk, "key:q");
    desk_expect_binding(desk, "move_x", 0, "-key:q key:d key:right pad:left_x -pad:left pad:right");
    assert_true(reel_controls_listen(desk->controls, "-move_x", 0, NULL));
    desk_set(desk, "pad:right_x", -0.3f);
    desk_set(desk, "pad:right_x", -0.9f);
    desk_expect_binding(
        desk, "move_x", 0,
        "-pad:right_stick_left -key:q key:d key:right pad:left_stick_right pad:right");
}

static void escape_cancels_without_pausing(void **state) {
    test_desk *desk = *state;
    assert_true(reel_controls_listen(desk->controls, "jump", 0, NULL));
    desk_tap(desk, "key:escape");
    desk_tick(desk);
    assert_false(desk_player(desk, 0)->listening || desk_read(desk, "pause", 0).pressed);
    desk_expect_binding(desk, "jump", 0, "key:space pad:a");
}

static void labels_follow_the_layout_and_the_last_device(void **state) {
    test_desk *desk = *state;
    expect_label(desk, "move_x", "A/D");
    expect_label(desk, "fire", "Mouse Left");
    reel_controls_feed(desk->controls, &(reel_device_event){REEL_DEVICE_EVENT_KIND_LABEL,
                                                            .control = "key:a", .text = "Q"});
    expect_label(desk, "-move_x", "Q");
    desk_tap(desk, "pad:b");
    expect_label(desk, "move_x", "Left Stick");
    desk_tap(desk, "key:b");
    expect_label(desk, "jump", "Space");
    bind(desk, REEL_BINDING_LAYER_PLAYER, "jump", "");
    expect_label(desk, "jump", "(none)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DESK_TEST(a_later_layer_hides_an_earlier_one),
        DESK_TEST(replacing_a_layer_keeps_what_is_held),
        DESK_TEST(mistakes_name_the_nearest_name),
        DESK_TEST(a_chosen_key_replaces_keys_and_does_not_act),
        DESK_TEST(a_chosen_trigger_does_not_act_until_it_is_pulled_again),
        DESK_TEST(one_side_of_an_axis_is_chosen_alone),
        DESK_TEST(escape_cancels_without_pausing),
        DESK_TEST(labels_follow_the_layout_and_the_last_device),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
