// Looping, speed and cross-fades.
#include "anim/mixer/mixer.h"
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

static reel_mix *new_mix(const puppet *made) {
    return reel_mix_create(made->rig, NULL, made->arena, NULL);
}

static void play(reel_mix *mix, const puppet *made, int clip, reel_play_def def) {
    const char *name = clip < 0 ? NULL : reel_rig_clip_name(made->rig, clip);
    assert_true(reel_mix_play(mix, REEL_BASE_LAYER, name, &def, NULL));
}

static void run(reel_mix *mix, int ticks) {
    for (int tick = 0; tick < ticks; tick++)
        reel_mix_advance(mix, TICK);
}

static reel_layer_status status_of(const reel_mix *mix) {
    return reel_mix_status(mix, REEL_BASE_LAYER);
}

static float share_of(const anim_playback *playback, int clip) {
    float share = 0;
    for (int i = 0; i < playback->count; i++)
        share += playback->entries[i].motion == clip ? playback->entries[i].weight : 0;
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
        reel_mix *mix = new_mix(made);
        play(mix, made, 0, cases[i].def);
        run(mix, 119);
        assert_false(status_of(mix).finished);
        run(mix, 1);
        assert_int_equal(status_of(mix).finished, cases[i].def.once);
        run(mix, 30);
        assert_near(status_of(mix).time, cases[i].time, 1e-5);
    }
}

static void a_fade_is_linear_and_shows_the_blend_of_both_clips(void **state) {
    const puppet *made = *state;
    reel_mix *mix = new_mix(made);
    play(mix, made, PUPPET_MIXED, (reel_play_def){.start = 0.1f});
    assert_near(status_of(mix).weight, 1, 0);
    play(mix, made, 2, (reel_play_def){.fade = 0.5f});
    reel_pose *pose = reel_pose_create(made->rig, NULL, NULL);
    reel_poser *poser = reel_poser_create(NULL, NULL);
    for (int tick = 1; tick < 30; tick++) {
        // Asking again changes nothing.
        play(mix, made, 2, (reel_play_def){.fade = 0.5f});
        run(mix, 1);
        exact_pose exact;
        exact_pose other;
        exact_sample(&made->model, PUPPET_MIXED, 0.1f + (float)tick * TICK, &exact);
        exact_sample(&made->model, 2, (float)tick * TICK, &other);
        exact_blend(&made->model, &exact, &other, tick / 30.0);
        assert_true(
            reel_poser_run(poser, &(reel_pose_task){made->rig, mix, .pose = pose}, 1, NULL));
        for (int node = 0; node < PUPPET_NODES; node++) {
            reel_quat rotation = reel_pose_local(pose, node).rotation;
            assert_near(exact_degrees(exact.nodes[node].rotation, rotation), 0, 0.05);
        }
    }
    run(mix, 1);
    assert_near(status_of(mix).weight, 1, 0);
    assert_near(status_of(mix).time, 0.5, 1e-5);
    reel_pose_destroy(pose);
    reel_poser_destroy(poser);
}

static void interrupted_fades_never_jump(void **state) {
    puppet *made = *state;
    reel_mix *mix = new_mix(made);
    anim_playback *playback = &mix->layers[REEL_BASE_LAYER].playback;
    playback_rest(playback);
    for (int round = 0; round < 2000; round++) {
        anim_playback before = *playback;
        int clip = (int)reel_rng_int(&made->rng, REEL_REST_POSE, PUPPET_CLIPS - 1);
        play(mix, made, clip, (reel_play_def){.fade = 0.5f, .restart = round % 2});
        // Only the faintest clip gives way when there are too many.
        double allowed = before.count == MOST_FADES ? 1.0 / MOST_FADES : 0;
        float total = 0;
        for (int each = REEL_REST_POSE; each < PUPPET_CLIPS; each++) {
            assert_near(share_of(playback, each), share_of(&before, each), allowed);
            total += share_of(playback, each);
        }
        assert_near(total, 1, 1e-4);
        assert_int_equal(playback_motion(playback), clip);
        run(mix, (int)reel_rng_int(&made->rng, 0, 5));
    }
}

static void a_loop_that_is_fading_out_comes_back_where_it_is(void **state) {
    const puppet *made = *state;
    reel_mix *mix = new_mix(made);
    play(mix, made, 0, (reel_play_def){0});
    play(mix, made, 1, (reel_play_def){.fade = 1});
    run(mix, 30);
    play(mix, made, 0, (reel_play_def){0});
    assert_near(status_of(mix).time, 0.5, 1e-5);
    play(mix, made, 0, (reel_play_def){.restart = true});
    assert_near(status_of(mix).time, 0, 0);
}

static void each_time_is_passed_once_a_loop(void **state) {
    const puppet *made = *state;
    static const double times[] = {0, 0.25, 0.5, 1.999, PUPPET_SECONDS};
    for (int kind = 0; kind < 4; kind++) {
        reel_play_def def = {.speed = kind % 2 ? -1 : 1, .once = kind >= 2};
        for (int i = 0; i < REEL_COUNT(times); i++) {
            reel_mix *mix = new_mix(made);
            play(mix, made, 0, def);
            int passes = 0;
            // Steps of an eighth of a second land exactly on some of the times.
            for (int step = 0; step < 3 * 8 * PUPPET_SECONDS; step++) {
                reel_mix_advance(mix, 0.125f);
                passes += reel_mix_passed(mix, REEL_BASE_LAYER, times[i]);
            }
            assert_int_equal(passes, def.once ? 1 : 3);
        }
    }
}

static void bad_requests_change_nothing(void **state) {
    const puppet *made = *state;
    reel_mix *mix = new_mix(made);
    play(mix, made, 0, (reel_play_def){0});
    uint64_t hash = reel_mix_hash(mix, 0);
    reel_error error;
    assert_false(reel_mix_play(mix, REEL_BASE_LAYER, "Waltz", NULL, &error));
    assert_contains(error.message, "no clip 'Waltz'");
    assert_false(reel_mix_play(mix, REEL_BASE_LAYER, NULL, &(reel_play_def){.speed = NAN}, &error));
    assert_contains(error.message, "speed");
    reel_mix_advance(mix, NAN);
    assert_int_equal(reel_mix_hash(mix, 0), hash);
    run(mix, 1);
    assert_int_not_equal(reel_mix_hash(mix, 0), hash);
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
