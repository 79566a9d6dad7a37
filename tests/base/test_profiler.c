#include <limits.h>
#include <stdio.h>

#include <reel/profiler.h>

#include "testing.h"

static void the_newest_frames_are_kept(void **state) {
    (void)state;
    reel_profiler *profiler = reel_profiler_create(3);
    for (int frame = 0; frame < 10; frame++) {
        reel_profiler_count(profiler, "frame", -1);
        reel_profiler_count(profiler, "frame", frame);
        reel_profiler_enter(profiler, "outer");
        reel_profiler_leave(profiler, reel_profiler_enter(profiler, "inner"));
        reel_profiler_next_frame(profiler, frame != 8);
    }
    assert_int_equal(reel_profiler_frame_count(profiler), 3);
    const int kept[] = {6, 7, 9};
    for (int i = 0; i < REEL_COUNT(kept); i++) {
        reel_profile_frame frame = reel_profiler_frame(profiler, i);
        assert_true(frame.counter_count == 1 && frame.counters[0].value == kept[i]);
        assert_true(frame.zone_count == 2 && frame.zones[1].depth == 1);
        assert_true(frame.zones[1].seconds <= frame.zones[0].seconds);
        assert_true(frame.zones[0].seconds <= frame.seconds);
    }
    reel_profiler_destroy(profiler);
}

static void too_many_zones_and_names_are_left_out(void **state) {
    (void)state;
    reel_profiler *profiler = reel_profiler_create(1);
    for (int i = 0; i < REEL_MAX_ZONES + 1000; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        reel_profiler_enter(profiler, name);
        reel_profiler_leave(profiler, i < 200 ? INT_MAX : 0);
    }
    reel_profiler_next_frame(profiler, true);
    reel_profile_frame frame = reel_profiler_frame(profiler, 0);
    assert_int_equal(frame.zone_count, REEL_MAX_ZONES);
    assert_string_equal(frame.zones[REEL_MAX_ZONES - 1].name, "(too many names)");
    reel_profiler_destroy(profiler);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_newest_frames_are_kept),
        cmocka_unit_test(too_many_zones_and_names_are_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
