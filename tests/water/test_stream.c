// A stream by itself, against ballistics and Torricelli's law.
#include <reel/stream.h>

#include "testing.h"

#define DT (1.0f / 60)

static reel_stream *make(reel_stream_def def) {
    reel_stream *stream = reel_stream_create(NULL, &def, 5, NULL);
    assert_non_null(stream);
    return stream;
}

static void droplets_keep_the_motion_of_the_nozzle_at_any_tick_rate(void **state) {
    (void)state;
    const reel_vec3 carried = {7, 0, -3}, gravity = {0, -10, 0};
    for (int rate = 20; rate <= 180; rate *= 3) {
        reel_stream *stream = make(
            (reel_stream_def){.speed = 10, .bottomless = true, .spread = REEL_ZERO, .rate = 100});
        for (int tick = 0; tick <= rate; tick++) {
            reel_stream_input input = {reel_vec3_scale(carried, (float)tick / (float)rate),
                                       {0, 0, 2},
                                       gravity,
                                       .is_open = tick > 0};
            assert_true(reel_stream_step(stream, &input, 1 / (float)rate));
        }
        int count;
        const reel_droplet *droplets = reel_stream_droplets(stream, &count);
        assert_in_range(count, 100, 101);
        for (int i = 0; i < count; i++) {
            // Seen from the nozzle, it is the arc of one that stands still.
            float age = 1 - (float)i / 100;
            assert_vec3_near(reel_vec3_sub(droplets[i].position, carried),
                             reel_v3(0, -5 * age * age, 10 * age), 2e-3);
        }
        reel_stream_destroy(stream);
    }
}

static void a_jump_of_the_nozzle_throws_nothing(void **state) {
    (void)state;
    reel_stream *stream = make((reel_stream_def){.spread = REEL_ZERO});
    reel_stream_step(stream, &(reel_stream_input){.direction = {1, 0, 0}}, DT);
    reel_stream_step(stream, &(reel_stream_input){{0, 50, 0}, {1, 0, 0}, {0}, true, true}, DT);
    int count;
    assert_vec3_near(reel_stream_droplets(stream, &count)->velocity, reel_v3(12, 0, 0), 1e-4);
    reel_stream_destroy(stream);
}

static bool collect(void *context, const reel_droplet *droplet) {
    *(double *)context += droplet->amount;
    return true;
}

// With speed v = sqrt(w^2 + (1 - w^2) level), v falls evenly, and the tank lasts 2 / (1 + w) times
// as long as it would at its first flow.
static void it_weakens_by_torricellis_law_and_loses_nothing(void **state) {
    (void)state;
    reel_stream *stream = make((reel_stream_def){.weakest = 0.25f, .sputter = REEL_ZERO});
    double caught = 0;
    reel_stream_input input = {.is_open = true, .collide = collect, .context = &caught};
    int ticks = 0;
    for (; reel_stream_get_status(stream).amount > 0; ticks++) {
        assert_near(reel_stream_get_status(stream).speed, 12 * (1 - 0.75 * ticks * DT / 16), 0.02);
        assert_true(reel_stream_step(stream, &input, DT));
    }
    assert_near(ticks * DT, 16, 0.05);
    assert_near(caught, 10, 1e-4);
    reel_stream_step(stream, &input, DT);
    assert_false(reel_stream_get_status(stream).flowing);
    reel_stream_destroy(stream);
}

static void it_sputters_ever_more_below_its_level(void **state) {
    (void)state;
    reel_stream *stream = make((reel_stream_def){.capacity = 60, .sputter = 0.5f, .life = 0.1f});
    int ticks[4] = {0}, gaps[4] = {0};
    while (reel_stream_get_status(stream).amount > 0) {
        int quarter = (int)(reel_stream_get_status(stream).level * 3.999f);
        reel_stream_step(stream, &(reel_stream_input){.is_open = true}, DT);
        ticks[quarter]++;
        gaps[quarter] += !reel_stream_get_status(stream).flowing;
    }
    assert_int_equal(gaps[3] + gaps[2], 0);
    assert_in_range(100 * gaps[1] / ticks[1], 8, 28);
    assert_in_range(100 * gaps[0] / ticks[0], 42, 68);
    reel_stream_destroy(stream);
}

static void colours_mix_by_volume(void **state) {
    (void)state;
    reel_stream *stream = make((reel_stream_def){.color = {1, 0, 0, 1}});
    reel_stream_fill(stream, -7, (reel_color){0});
    reel_stream_fill(stream, 1, (reel_color){0, 0, 1, 1});
    reel_stream_fill(stream, NAN, (reel_color){0, 1, 0, 1});
    reel_stream_status tank = reel_stream_get_status(stream);
    assert_near(tank.amount, 4, 0);
    assert_vec3_near(reel_v3(tank.color.r, tank.color.g, tank.color.b), reel_v3(0.75f, 0, 0.25f),
                     0);
    reel_stream_fill(stream, 96, (reel_color){0, 1, 0, 1});
    assert_near(reel_stream_get_status(stream).amount, 10, 0);
    assert_near(reel_stream_get_status(stream).color.g, 0.96, 1e-6);
    assert_false(reel_stream_step(stream, &(reel_stream_input){.position = {NAN}}, DT));
    reel_stream_destroy(stream);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(droplets_keep_the_motion_of_the_nozzle_at_any_tick_rate),
        cmocka_unit_test(a_jump_of_the_nozzle_throws_nothing),
        cmocka_unit_test(it_weakens_by_torricellis_law_and_loses_nothing),
        cmocka_unit_test(it_sputters_ever_more_below_its_level),
        cmocka_unit_test(colours_mix_by_volume),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
