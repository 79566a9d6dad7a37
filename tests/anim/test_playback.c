// Looping, speed and cross-fades.
#include "exact.h"
#include "puppet.h"
#include "testing.h"

#define TICK (1.0f / 60)

static int set_up(void **state) {
    *state = puppet_create(1, 1);
    return 0;
}

static int tear_down(void **state) {
    puppet_destroy(*state);
    return 0;
}

static void play(reel_playback *playback, const puppet *made, int clip, reel_play_def def) {
    assert_true(reel_playback_play(playback, made->rig, clip, &def, NULL));
}

static void run(reel_playback *playback, const puppet *made, int ticks) {
    for (int tick = 0; tick < ticks; tick++)
        reel_playback_advance(playback, made->rig, TICK);
}

static float share_of(const reel_playback *playback, int clip) {
    float share = 0;
    for (int i = 0; i < playback->count; i++)
        share += playback->clips[i].clip == clip ? playback->clips[i].weight : 0;
    return share;
}

static void clips_loop_or_stop_in_either_direction(void **state) {
    const puppet *made = *state;
    static const struct {
        reel_play_def def;
        double time;
    } cases[] = {
        {{.speed = 1}, 0.5},
        {{.speed = -1}, 1.5},
        {{.speed = 0.5f, .start = 1}, 0.25},
        {{.once = true}, 2.0},
        {{.speed = -1, .once = true}, 0},
    };
    for (int i = 0; i < REEL_COUNT(cases); i++) {
        reel_playback playback = {0};
        play(&playback, made, 0, cases[i].def);
        run(&playback, made, 119);
        assert_false(reel_playback_finished(&playback, made->rig));
        run(&playback, made, 1);
        assert_int_equal(reel_playback_finished(&playback, made->rig), cases[i].def.once);
        run(&playback, made, 30);
        assert_near(playback.clips[0].time, cases[i].time, 1e-5);
    }
}

static void a_fade_is_linear_and_shows_the_blend_of_both_clips(void **state) {
    const puppet *made = *state;
    reel_playback playback = {0};
    play(&playback, made, PUPPET_MIXED, (reel_play_def){.start = 0.1f});
    assert_near(share_of(&playback, PUPPET_MIXED), 1, 0);
    play(&playback, made, 2, (reel_play_def){.fade = 0.5f});
    reel_pose *pose = reel_pose_create(made->rig, NULL, NULL);
    reel_pose *spare = reel_pose_create(made->rig, NULL, NULL);
    for (int tick = 1; tick < 30; tick++) {
        // Asking again changes nothing.
        play(&playback, made, 2, (reel_play_def){.fade = 0.5f});
        run(&playback, made, 1);
        exact_pose exact;
        exact_pose other;
        exact_sample(&made->model, PUPPET_MIXED, (float)playback.clips[0].time, &exact);
        exact_sample(&made->model, 2, (float)playback.clips[1].time, &other);
        exact_blend(&made->model, &exact, &other, tick / 30.0);
        reel_pose_play(pose, spare, &playback);
        for (int node = 0; node < PUPPET_NODES; node++) {
            reel_quat rotation = reel_pose_local(pose, node).rotation;
            assert_near(exact_degrees(exact.nodes[node].rotation, rotation), 0, 0.05);
        }
    }
    run(&playback, made, 1);
    assert_int_equal(playback.count, 1);
    assert_near(playback.clips[0].time, 0.5, 1e-5);
    reel_pose_destroy(pose);
    reel_pose_destroy(spare);
}

static void interrupted_fades_never_jump(void **state) {
    puppet *made = *state;
    reel_playback playback;
    reel_playback_rest(&playback);
    for (int round = 0; round < 2000; round++) {
        reel_playback before = playback;
        int clip = (int)reel_rng_int(&made->rng, REEL_REST_POSE, PUPPET_CLIPS - 1);
        play(&playback, made, clip, (reel_play_def){.fade = 0.5f, .restart = round % 2});
        // Only the faintest clip gives way when there are too many.
        double allowed = before.count == REEL_MAX_FADES ? 1.0 / REEL_MAX_FADES : 0;
        float total = 0;
        for (int each = REEL_REST_POSE; each < PUPPET_CLIPS; each++) {
            assert_near(share_of(&playback, each), share_of(&before, each), allowed);
            total += share_of(&playback, each);
        }
        assert_near(total, 1, 1e-4);
        assert_int_equal(reel_playback_clip(&playback), clip);
        run(&playback, made, (int)reel_rng_int(&made->rng, 0, 5));
    }
}

static void a_loop_that_is_fading_out_comes_back_where_it_is(void **state) {
    const puppet *made = *state;
    reel_playback playback = {0};
    play(&playback, made, 0, (reel_play_def){0});
    play(&playback, made, 1, (reel_play_def){.fade = 1});
    run(&playback, made, 30);
    play(&playback, made, 0, (reel_play_def){0});
    assert_near(playback.clips[playback.current].time, 0.5, 1e-5);
    play(&playback, made, 0, (reel_play_def){.restart = true});
    assert_near(playback.clips[playback.current].time, 0, 0);
}

static void each_time_is_passed_once_a_loop(void **state) {
    const puppet *made = *state;
    static const double times[] = {0, 0.25, 0.5, 1.999, PUPPET_SECONDS};
    for (int kind = 0; kind < 4; kind++) {
        reel_play_def def = {.speed = kind % 2 ? -1 : 1, .once = kind >= 2};
        for (int i = 0; i < REEL_COUNT(times); i++) {
            reel_playback playback = {0};
            play(&playback, made, 0, def);
            int passes = 0;
            // Steps of an eighth of a second land exactly on some of the times.
            for (int step = 0; step < 3 * 8 * PUPPET_SECONDS; step++) {
                reel_playback_advance(&playback, made->rig, 0.125f);
                passes += reel_playback_passed(&playback, made->rig, times[i]);
            }
            assert_int_equal(passes, def.once ? 1 : 3);
        }
    }
}

static void bad_requests_change_nothing(void **state) {
    const puppet *made = *state;
    reel_playback playback = {0};
    play(&playback, made, 0, (reel_play_def){0});
    uint64_t hash = reel_playback_hash(0, &playback);
    reel_error error;
    assert_false(reel_playback_play(&playback, made->rig, PUPPET_CLIPS, NULL, &error));
    assert_contains(error.message, "no clip 4");
    assert_false(
        reel_playback_play(&playback, made->rig, 1, &(reel_play_def){.speed = NAN}, &error));
    assert_contains(error.message, "speed");
    reel_playback_advance(&playback, made->rig, NAN);
    assert_int_equal(reel_playback_hash(0, &playback), hash);
    run(&playback, made, 1);
    assert_int_not_equal(reel_playback_hash(0, &playback), hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clips_loop_or_stop_in_either_direction),
        cmocka_unit_test(a_fade_is_linear_and_shows_the_blend_of_both_clips),
        cmocka_unit_test(interrupted_fades_never_jump),
        cmocka_unit_test(a_loop_that_is_fading_out_comes_back_where_it_is),
        cmocka_unit_test(each_time_is_passed_once_a_loop),
        cmocka_unit_test(bad_requests_change_nothing),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
