// Input and settings, as a game sees them.
#include "testing.h"

#include <stdio.h>
#include <string.h>

#include <reel/input.h>
#include <reel/preferences.h>
#include <reel/world.h>

typedef struct stage {
    reel_world *world;
    char topic[32], name[32];
    reel_rumble_def rumble;
    int questions;
} stage;

static void note_message(void *context, const reel_message *message) {
    stage *test = context;
    snprintf(test->topic, sizeof test->topic, "%s", message->topic);
    snprintf(test->name, sizeof test->name, "%s", message->name);
    if (strcmp(message->topic, REEL_TOPIC_RUMBLE) == 0) {
        memcpy(&test->rumble, message->data, sizeof test->rumble);
    }
}

static bool answer_question(void *context, const char *topic, const char *name,
                            reel_bytes *answer) {
    stage *test = context;
    test->questions++;
    reel_bytes_print(answer, "0.25");
    return strcmp(topic, REEL_TOPIC_SETTING) == 0 && strcmp(name, "music") == 0;
}

static void play_demo(reel_world *world, void *state) {
    (void)state;
    if (reel_ticks(world) == 2) {
        reel_input_tap(world, "fire", 1);
        reel_input_hold(world, "look_x", 0.5f, 1);
        reel_input_type(world, "né", 1);
        reel_input_point(world, (reel_vec2){3, 4}, 1);
    }
}

static void step(stage *test, const reel_input_event *event) {
    assert_true(reel_world_step(test->world, &(reel_tick_input){event, event != NULL}, NULL));
}

static void start(stage *test) {
    reel_world_def def = {.game.demo = play_demo,
                          .demo = true,
                          .memory = 16,
                          .host = {note_message, answer_question, test}};
    *test = (stage){.world = reel_world_create(&def, NULL)};
    step(test, NULL);
}

static void expect_failure(stage *test, const char *part) {
    assert_non_null(reel_world_failure(test->world));
    assert_contains(reel_world_failure(test->world), part);
    reel_world_forgive(test->world);
}

static void a_game_reads_each_players_events(void **state) {
    (void)state;
    stage test;
    start(&test);
    step(&test, &(reel_input_event){.player = 2, .name = "move_x", .value = -1});
    assert_true(reel_input_pressed(test.world, "move_x", 2));
    assert_near(reel_input_move(test.world, 2).x, -1, 0);
    assert_false(reel_input_down(test.world, "move_x", 0));
    step(&test, &(reel_input_event){.player = 2, .name = "move_x"});
    assert_true(reel_input_released(test.world, "move_x", 2));
    reel_world_destroy(test.world);
}

static void a_demo_acts_in_the_same_tick(void **state) {
    (void)state;
    stage test;
    start(&test);
    for (int tick = 1; tick <= 21; tick++) {
        step(&test, NULL);
        assert_int_equal(reel_input_down(test.world, "fire", 1), tick == 2);
        assert_string_equal(reel_input_text(test.world, 1), tick == 2 ? "né" : "");
    }
    assert_near(reel_input_look(test.world, 1).yaw, -0.5 * REEL_LOOK_SPEED * 20 / 60, 1e-5);
    assert_near(reel_input_pointer(test.world, 1).y, 4, 0);
    reel_world_destroy(test.world);
}

static void misuse_fails_with_the_cause(void **state) {
    (void)state;
    stage test;
    start(&test);
    reel_input_down(test.world, "jmup", 0);
    expect_failure(&test, "there is no action 'jmup' (did you mean 'jump'?)");
    reel_input_pointer(test.world, 4);
    expect_failure(&test, "there is no such player");
    reel_input_bind(test.world, "dash", "pad:z", 0);
    expect_failure(&test, "there is no control 'pad:z'");
    reel_input_rebind(test.world, "-dash", 0);
    expect_failure(&test, "there is no action 'dash'");
    reel_input_hold(test.world, "jump", NAN, 0);
    expect_failure(&test, "finite");
    reel_input_rumble(test.world, &(reel_rumble_def){.low = 2});
    expect_failure(&test, "low");
    reel_settings_set_number(test.world, "width", 0.5);
    expect_failure(&test, "width must be from 1 to 16384");
    assert_string_equal(test.topic, "");
    reel_world_destroy(test.world);
}

static void requests_go_through_the_outbox(void **state) {
    (void)state;
    stage test;
    start(&test);
    reel_input_rumble(test.world, &(reel_rumble_def){.high = REEL_ZERO, .player = 1});
    assert_near(test.rumble.low, 0.5, 0);
    assert_near(test.rumble.high, 0, 0);
    assert_int_equal(test.rumble.player, 1);
    reel_input_rebind(test.world, "-move_x", 0);
    assert_string_equal(test.topic, REEL_TOPIC_REBIND);
    assert_string_equal(test.name, "-move_x");
    reel_world_destroy(test.world);
}

static void a_rewind_puts_back_bindings_the_mouse_and_what_is_held(void **state) {
    (void)state;
    stage test;
    start(&test);
    uint64_t hash = reel_world_hash(test.world, true);
    reel_snapshot *snapshot = reel_world_snapshot(test.world, NULL);
    reel_input_bind(test.world, "dash", "KEY:Q", 0);
    reel_input_capture_mouse(test.world, true);
    step(&test, &(reel_input_event){.name = "jump", .value = 1});
    const reel_binding *bindings = NULL;
    int count = 0;
    uint64_t bound = reel_world_bindings(test.world, &bindings, &count);
    assert_string_equal(bindings[0].controls, "key:q");
    reel_input_bind(test.world, "dash", "key:q", 0);
    assert_true(reel_world_bindings(test.world, &bindings, &count) == bound);

    assert_true(reel_world_restore(test.world, snapshot, NULL));
    assert_true(reel_world_bindings(test.world, &bindings, &count) != bound && count == 0);
    assert_false(reel_input_mouse_captured(test.world) || reel_input_down(test.world, "jump", 0));
    assert_true(reel_world_hash(test.world, true) == hash);
    reel_snapshot_destroy(snapshot);
    reel_world_destroy(test.world);
}

static void a_setting_is_asked_for_once_until_it_may_have_changed(void **state) {
    (void)state;
    stage test;
    start(&test);
    for (int tick = 0; tick < 5; tick++) {
        step(&test, NULL);
        assert_near(reel_settings_number(test.world, "music", 1), 0.25, 0);
        assert_true(reel_settings_flag(test.world, "subtitles", true));
    }
    assert_int_equal(test.questions, 2);
    reel_settings_set_flag(test.world, "subtitles", false);
    assert_false(reel_settings_flag(test.world, "subtitles", true));
    reel_settings_set_text(test.world, "music", "");
    assert_string_equal(reel_settings_text(test.world, "music", "other"), "");
    assert_near(reel_settings_number(test.world, "music", 1), 1, 0);
    step(&test, &(reel_input_event){.kind = REEL_INPUT_EVENT_KIND_SETTINGS});
    assert_near(reel_settings_number(test.world, "music", 1), 0.25, 0);
    reel_world_destroy(test.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_reads_each_players_events),
        cmocka_unit_test(a_demo_acts_in_the_same_tick),
        cmocka_unit_test(misuse_fails_with_the_cause),
        cmocka_unit_test(requests_go_through_the_outbox),
        cmocka_unit_test(a_rewind_puts_back_bindings_the_mouse_and_what_is_held),
        cmocka_unit_test(a_setting_is_asked_for_once_until_it_may_have_changed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
