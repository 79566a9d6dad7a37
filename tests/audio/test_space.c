// Where a sound is heard from, and what the places between do to it.
#include "booth.h"

static reel_picture_voice *hum(booth *room, double frequency, reel_vec3 position) {
    reel_picture_voice *voice = booth_play(room, booth_sine(room, frequency, 0, 0.25, 1));
    voice->loop = voice->is_placed = true;
    voice->position = position;
    return voice;
}

// Lets a change take effect, and then listens.
static void settle(booth *room) {
    booth_run(room, 6);
    booth_run(room, 6);
}

static double both_sides(const booth *room) {
    return hypot(booth_level(room, LEFT), booth_level(room, RIGHT));
}

static void pan_moves_a_sound_across_at_about_one_power(void **state) {
    booth *room = *state;
    reel_picture_voice *voice = hum(room, 400, (reel_vec3){0});
    voice->is_placed = false;
    double share_before = -1;
    for (int step = -4; step <= 4; step++) {
        voice->pan = (float)step / 4;
        settle(room);
        double share =
            booth_level(room, RIGHT) / (booth_level(room, LEFT) + booth_level(room, RIGHT));
        assert_true(share > share_before + 0.03);
        if (step % 4 == 0)
            assert_near(share, (step + 4) / 8.0, 0.02);
        assert_near(both_sides(room), 0.23, 0.03);
        share_before = share;
    }
}

static void stereo_keeps_its_sides_until_it_is_placed(void **state) {
    booth *room = *state;
    reel_picture_voice *voice = booth_play(room, booth_sine(room, 400, 0, 1, 2));
    settle(room);
    assert_near(booth_level(room, LEFT), 0.25, 0.002);
    assert_near(booth_level(room, RIGHT), 0, 1e-6);
    voice->is_placed = true;
    voice->position = reel_v3(2, 0, 0);
    settle(room);
    assert_true(booth_level(room, RIGHT) > 0.1 && booth_level(room, LEFT) < 0.02);
}

static void direction_is_that_from_the_listener(void **state) {
    booth *room = *state;
    hum(room, 400, reel_v3(7, 0, 0));
    room->scape.listeners[0].position = reel_v3(10, 0, 0);
    settle(room);
    assert_true(booth_level(room, LEFT) > 10 * booth_level(room, RIGHT));
    room->scape.listeners[0].rotation = reel_quat_euler(REEL_PI, 0, 0);
    settle(room);
    assert_true(booth_level(room, RIGHT) > 10 * booth_level(room, LEFT));
    room->scape.listeners[0].rotation = reel_quat_euler(REEL_PI / 2, 0, 0);
    settle(room);
    assert_near(booth_level(room, LEFT) / booth_level(room, RIGHT), 1, 0.01);
}

static void volume_falls_with_distance(void **state) {
    booth *room = *state;
    reel_picture_voice *voice = hum(room, 400, reel_v3(0, 0, -2));
    voice->reach = 100;
    voice->doppler = 0;
    settle(room);
    double full = both_sides(room);
    const double cases[][2] = {{1.5, 1},     {4, 0.5}, {8, 0.25}, {50, 0.04},
                               {80, 0.0125}, {100, 0}, {3e38, 0}};
    for (int i = 0; i < REEL_COUNT(cases); i++) {
        voice->position.z = (float)-cases[i][0];
        settle(room);
        assert_near(both_sides(room) / full, cases[i][1], cases[i][1] * 0.04 + 1e-6);
    }
}

static void the_nearest_player_hears_it(void **state) {
    booth *room = *state;
    hum(room, 400, reel_v3(502, 0, 0));
    room->scape.listeners[room->scape.listener_count++] =
        (reel_picture_listener){reel_v3(504, 0, 0), REEL_QUAT_IDENTITY};
    settle(room);
    assert_true(booth_level(room, LEFT) > 0.2 && booth_level(room, RIGHT) < 0.02);
}

static void doppler_follows_its_formula(void **state) {
    booth *room = *state;
    reel_picture_voice *voice = hum(room, 1000, reel_v3(0, 0, -60));
    const float speeds[][2] = {{30, 0}, {-30, 0}, {0, 30}, {20, -20}};
    for (int i = 0; i < REEL_COUNT(speeds); i++) {
        room->voice_step.z = speeds[i][0] / 60;
        room->listener_step.z = -speeds[i][1] / 60;
        booth_run(room, 24);
        booth_run(room, 6);
        assert_near(booth_frequency(room), 1000 * (343 + speeds[i][1]) / (343 - speeds[i][0]), 1);
    }
    room->voice_step = room->listener_step = (reel_vec3){0};
    booth_run(room, 24);
    voice->position.z += 3;
    voice->cut_tick = room->scape.tick + 1;
    booth_run(room, 3);
    assert_near(booth_frequency(room), 1000, 1);
}

static void muffling_takes_the_treble(void **state) {
    booth *room = *state;
    hum(room, 100, reel_v3(0, 0, -2));
    hum(room, 5000, reel_v3(0, 0, -2));
    settle(room);
    double bass = booth_level_at(room, 100), treble = booth_level_at(room, 5000);
    const struct {
        float muffle, walls, centre, length;
        bool is_dull;
    } cases[] = {{1, 0, 0, 10, true},  {1, 0, -2, 1, true}, {1, 0, 0, 1, true}, {1, 0, 9, 1, false},
                 {0, 1, 0, 10, false}, {0, 1, -2, 1, true}, {0, 1, 0, 1, true}, {1, 0, 9, 0, true}};
    room->scape.zone_count = 1;
    for (int i = 0; i < REEL_COUNT(cases); i++) {
        room->zones[0] = (reel_sound_zone_def){.position = {0, 0, cases[i].centre},
                                               .rotation = reel_quat_euler(REEL_PI / 2, 0, 0),
                                               .size = {cases[i].length, 1, 1},
                                               .edge = 1,
                                               .muffle = cases[i].muffle,
                                               .walls = cases[i].walls};
        settle(room);
        assert_near(booth_level_at(room, 100) / bass, 1, 0.1);
        assert_near(booth_level_at(room, 5000) / treble, cases[i].is_dull ? 0 : 1, 0.02);
    }
    room->voices[1].bus = REEL_BUS_MUSIC;
    settle(room);
    assert_near(booth_level_at(room, 5000) / treble, 1, 0.02);
}

static double echo_of_a_blip(booth *room, reel_bus bus) {
    booth_play(room, booth_sine(room, 700, 0, 0.1, 1))->bus = bus;
    booth_run(room, 24);
    booth_run(room, 12);
    return both_sides(room);
}

static void a_zone_echoes_for_a_listener_inside(void **state) {
    booth *room = *state;
    room->zones[0] = (reel_sound_zone_def){.position = {20, 0, 0},
                                           .rotation = REEL_QUAT_IDENTITY,
                                           .size = {10, 10, 10},
                                           .reverb = REEL_REVERB_CAVE,
                                           .reverb_volume = 1};
    room->zones[1] = room->zones[0];
    room->zones[1].reverb = REEL_REVERB_ROOM;
    room->scape.zone_count = 1;
    assert_near(echo_of_a_blip(room, REEL_BUS_EFFECTS), 0, 1e-6);
    room->scape.listeners[0].position.x = 20;
    assert_near(echo_of_a_blip(room, REEL_BUS_INTERFACE), 0, 1e-6);
    double cave = echo_of_a_blip(room, REEL_BUS_EFFECTS);
    assert_true(cave > 0.003);
    room->scape.zone_count = 2;
    double small_room = echo_of_a_blip(room, REEL_BUS_EFFECTS);
    assert_true(small_room > 0 && small_room < cave / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BOOTH_TEST(pan_moves_a_sound_across_at_about_one_power),
        BOOTH_TEST(stereo_keeps_its_sides_until_it_is_placed),
        BOOTH_TEST(direction_is_that_from_the_listener),
        BOOTH_TEST(volume_falls_with_distance),
        BOOTH_TEST(the_nearest_player_hears_it),
        BOOTH_TEST(doppler_follows_its_formula),
        BOOTH_TEST(muffling_takes_the_treble),
        BOOTH_TEST(a_zone_echoes_for_a_listener_inside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
