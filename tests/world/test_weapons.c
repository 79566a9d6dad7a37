// Weapons against closed forms: rates, cones, parabolas and the fall of a blast.
#include <string.h>

#include "stage.h"

enum {
    MOST_HITS = 256
};

static int set_up(void **state) {
    *state = stage_open((reel_world_def){.folder = test_folder()});
    return 0;
}

static int tear_down(void **state) {
    assert_null(reel_world_failure(*state));
    reel_world_destroy(*state);
    return 0;
}

static reel_entity arm(reel_world *world, reel_weapon_def def) {
    reel_weapon_define(world, "gun", &def);
    reel_entity gun = reel_spawn(world, &(reel_entity_def){0});
    reel_entity_set_weapon(world, gun, "gun");
    return gun;
}

static reel_entity block(reel_world *world, reel_vec3 position, reel_vec3 size) {
    return reel_spawn(
        world,
        &(reel_entity_def){.position = position, .size = size, .body = REEL_BODY_TYPE_STATIC});
}

// Its near face is at `z`.
static reel_entity wall_at(reel_world *world, float z) {
    return block(world, reel_v3(0, 0, z + 0.05f), reel_v3(200, 200, 0.1f));
}

static int hold_trigger(reel_world *world, reel_entity gun, int ticks) {
    int shots = 0;
    for (int i = 0; i < ticks; i++) {
        shots += reel_entity_fire(world, gun, NULL);
        stage_run(world, 1);
    }
    return shots;
}

static reel_weapon_hit only_hit(reel_world *world) {
    reel_weapon_hit hit;
    assert_int_equal(reel_weapon_hits(world, &hit, 1), 1);
    return hit;
}

static int ticks_until_a_hit(reel_world *world) {
    int ticks = 0;
    for (; reel_weapon_hits(world, NULL, 0) == 0 && ticks < 600; ticks++)
        stage_run(world, 1);
    return ticks;
}

static void the_rate_does_not_depend_on_the_ticks(void **state) {
    static const float rates[] = {0.5f, 7, 11, 60, 170};
    for (int i = 0; i < REEL_COUNT(rates); i++) {
        reel_entity gun =
            arm(*state, (reel_weapon_def){.rate = rates[i], .clip = 9000, .flash = "none"});
        hold_trigger(*state, gun, 241);
        assert_int_equal(9000 - reel_entity_rounds(*state, gun), 1 + (int)(rates[i] * 4));
    }
}

static void a_single_shot_weapon_waits_for_a_new_pull(void **state) {
    reel_entity gun = arm(*state, (reel_weapon_def){.single = true, .rate = 20});
    assert_int_equal(hold_trigger(*state, gun, 30), 1);
    stage_run(*state, 1);
    assert_int_equal(hold_trigger(*state, gun, 30), 1);
}

static void nothing_fires_in_a_reload_and_no_round_is_made_or_lost(void **state) {
    reel_world *world = *state;
    reel_entity gun = arm(world, (reel_weapon_def){.rate = 60, .clip = 5, .ammo = 7, .reload = 1});
    assert_false(reel_entity_reload(world, gun));
    assert_int_equal(hold_trigger(world, gun, 2), 2);
    assert_true(reel_entity_reload(world, gun));
    assert_int_equal(hold_trigger(world, gun, 30), 0);
    assert_near(reel_entity_weapon_status(world, gun).reloaded, 0.5, 1e-4);
    assert_int_equal(hold_trigger(world, gun, 30), 0);
    assert_int_equal(reel_entity_rounds(world, gun), 5);
    assert_int_equal(reel_entity_ammo(world, gun), 5);
    assert_int_equal(hold_trigger(world, gun, 300), 10);
    assert_false(reel_entity_weapon_status(world, gun).ready);
    reel_entity_set_ammo(world, gun, 2);
    assert_int_equal(hold_trigger(world, gun, 100), 2);
}

static void a_holster_drops_the_reload_and_takes_time(void **state) {
    reel_world *world = *state;
    reel_entity gun = arm(world, (reel_weapon_def){.clip = 5, .draw = 0.5f, .max_ammo = 9});
    hold_trigger(world, gun, 1);
    reel_entity_reload(world, gun);
    reel_entity_set_holstered(world, gun, true);
    assert_int_equal(hold_trigger(world, gun, 120), 0);
    assert_false(reel_entity_visible(world, gun));
    assert_int_equal(reel_entity_rounds(world, gun), 4);
    reel_entity_set_holstered(world, gun, false);
    assert_int_equal(hold_trigger(world, gun, 30), 0);
    assert_int_equal(hold_trigger(world, gun, 1), 1);
    reel_entity_set_ammo(world, gun, 50);
    assert_int_equal(reel_entity_ammo(world, gun), 9);
}

// In a narrow cone, a quarter of the pellets are within half of its angle.
static void pellets_fill_their_cone_evenly(void **state) {
    reel_world *world = *state;
    wall_at(world, 10);
    reel_impact_def silent = {.effect = "none"};
    reel_entity gun = arm(world, (reel_weapon_def){.pellets = MOST_HITS,
                                                   .spread = 0.1f,
                                                   .rate = 60,
                                                   .impact = &silent,
                                                   .impact_count = 1});
    int inner = 0, right = 0, shots = 20;
    for (int shot = 0; shot < shots; shot++) {
        reel_weapon_hit hits[MOST_HITS];
        hold_trigger(world, gun, 1);
        assert_int_equal(reel_weapon_hits(world, hits, MOST_HITS), MOST_HITS);
        for (int i = 0; i < MOST_HITS; i++) {
            double angle = atan((double)hypotf(hits[i].point.x, hits[i].point.y) / 10);
            assert_true(angle < 0.1001);
            inner += angle < 0.05;
            right += hits[i].point.x > 0;
        }
    }
    assert_near((double)inner / (shots * MOST_HITS), 0.25, 0.02);
    assert_near((double)right / (shots * MOST_HITS), 0.5, 0.025);
}

static void recoil_lifts_the_next_shot_and_dies_away(void **state) {
    reel_world *world = *state;
    wall_at(world, 10);
    reel_entity gun = arm(world, (reel_weapon_def){.recoil = 0.1f, .recovery = 1, .rate = 2});
    hold_trigger(world, gun, 1);
    assert_vec3_near(only_hit(world).point, reel_v3(0, 0, 10), 1e-4);
    hold_trigger(world, gun, 30);
    assert_vec3_near(only_hit(world).point, reel_v3(0, (float)(10 * tan(0.1 * exp(-1.5))), 10),
                     1e-3);
}

static void a_seed_gives_the_same_pellet_from_any_weapon_whatever_its_kick(void **state) {
    reel_world *world = *state;
    wall_at(world, 15);
    reel_weapon_def def = {.spread = 0.05f, .rate = 60, .recoil = 0.1f, .recovery = 10};
    reel_entity fresh = arm(world, def), used = arm(world, def);
    const reel_entity guns[] = {used, used, fresh};
    const int seeds[] = {8, 7, 7};
    reel_vec3 points[3];
    for (int i = 0; i < 3; i++) {
        reel_entity_fire(world, guns[i], &(reel_shot_def){.seed = seeds[i], .kicked = true});
        stage_run(world, 1);
        points[i] = only_hit(world).point;
    }
    assert_true(reel_vec3_distance(points[0], points[1]) > 0.01f);
    assert_near(reel_vec3_distance(points[1], points[2]), 0, 0);
}

static void a_ray_passes_its_shooter_and_glass_and_weakens_with_distance(void **state) {
    reel_world *world = *state;
    reel_entity wall = wall_at(world, 15),
                shooter = block(world, reel_v3(0, 0, 1), reel_v3(1, 1, 1));
    reel_entity pane =
        reel_spawn(world, &(reel_entity_def){.glass = &(reel_glass_def){0}, .position = {0, 0, 5}});
    reel_entity gun = arm(world, (reel_weapon_def){.damage = 40, .falloff = 10, .range = 30});
    reel_entity_fire(world, gun, &(reel_shot_def){.direction = {0, 0, 7}, .shooter = shooter});
    stage_run(world, 1);
    reel_weapon_hit hit = only_hit(world);
    assert_true(hit.entity.id == wall.id && hit.shooter.id == shooter.id);
    assert_string_equal(hit.weapon, "gun");
    assert_near(hit.damage, 30, 1e-3);
    reel_glass_event crack;
    assert_int_equal(reel_glass_events(world, &crack, 1), 1);
    assert_true(crack.entity.id == pane.id);
}

static void a_shot_is_heard_as_far_as_its_noise(void **state) {
    reel_world *world = *state;
    reel_entity gun = arm(world, (reel_weapon_def){.noise = 12}), ears[2];
    for (int i = 0; i < 2; i++) {
        ears[i] = reel_spawn(world, &(reel_entity_def){.position = {11 + 2 * (float)i, 0, 0}});
        reel_entity_add_senses(world, ears[i], NULL);
    }
    hold_trigger(world, gun, 30);
    reel_memory heard;
    assert_true(reel_entity_recall(world, ears[0], gun, &heard));
    assert_false(reel_entity_recall(world, ears[1], gun, &heard));
}

static void a_pellet_gives_a_body_its_impulse(void **state) {
    reel_entity crate = reel_spawn(*state, &(reel_entity_def){.position = {0, 0, 4}, .mass = 10});
    reel_entity_fire(*state, arm(*state, (reel_weapon_def){.impulse = 25}), NULL);
    assert_vec3_near(reel_entity_velocity(*state, crate), reel_v3(0, 0, 2.5f), 1e-4);
}

static void a_projectile_keeps_to_its_parabola_and_no_wall_is_too_thin(void **state) {
    reel_world *world = *state;
    wall_at(world, 20.1f);
    reel_entity gun = arm(world, (reel_weapon_def){.projectile = {.speed = 20, .gravity = 10}});
    reel_entity_fire(world, gun, NULL);
    assert_int_equal(ticks_until_a_hit(world), 61);
    assert_vec3_near(only_hit(world).point, reel_v3(0, -5 * 1.005f * 1.005f, 20.1f), 2e-3);
    assert_int_equal(reel_count(world, "projectile"), 0);
    stage_run(world, 1);
    reel_entity_fire(world, arm(world, (reel_weapon_def){.projectile.speed = 9000}), NULL);
    assert_int_equal(ticks_until_a_hit(world), 1);
}

static void a_grenade_bounces_and_goes_off_by_its_fuse(void **state) {
    reel_world *world = *state;
    wall_at(world, 5.05f);
    reel_entity gun =
        arm(world, (reel_weapon_def){.projectile = {.speed = 10, .bounce = 0.5f, .life = 1},
                                     .splash = {.radius = 5, .damage = 100}});
    reel_entity_fire(world, gun, NULL);
    assert_int_equal(ticks_until_a_hit(world), 60);
    // It has come back at 5 m/s for half a second: half of the radius.
    assert_near(only_hit(world).damage, 50, 2);
}

static void a_blast_falls_with_distance_and_walls_give_cover(void **state) {
    reel_world *world = *state;
    reel_entity wall = wall_at(world, 10);
    reel_entity near = block(world, reel_v3(2.5f, 0, 9.6f), reel_v3(1, 1, 0.75f));
    block(world, reel_v3(0, 0, 11), reel_v3(1, 1, 1));
    block(world, reel_v3(-6, 0, 9.6f), reel_v3(1, 1, 0.75f));
    hold_trigger(world, arm(world, (reel_weapon_def){.splash = {.radius = 5, .damage = 100}}), 1);
    reel_weapon_hit hits[MOST_HITS];
    assert_int_equal(reel_weapon_hits(world, hits, MOST_HITS), 3);
    assert_true(!hits[0].splash && hits[0].entity.id == wall.id);
    assert_true(hits[1].splash && hits[1].entity.id == wall.id);
    assert_true(hits[2].splash && hits[2].entity.id == near.id);
    assert_near(hits[2].damage, 60, 0.1);
}

static const char *last_effect(reel_world *world) {
    const reel_picture_effects *shown = &reel_world_picture(world)->effects;
    return reel_world_asset_name(world, shown->effects[shown->effect_count - 1].effect);
}

static void each_surface_has_its_impact_and_each_shot_its_light(void **state) {
    reel_world *world = *state;
    test_write(reel_world_settings(world)->folder, "gun.weapon",
               "rate 60; light { intensity 9; range 3 }; flash none; sound synth:shot\n"
               "impact { surface 2; effect builtin:impact_metal }\n"
               "impact { tag wet; effect builtin:splash }\n");
    reel_entity gun = reel_spawn(world, &(reel_entity_def){0});
    reel_entity_set_weapon(world, gun, "gun.weapon");
    reel_entity wall = wall_at(world, 10);
    hold_trigger(world, gun, 1);
    assert_string_equal(last_effect(world), "builtin:impact");
    assert_int_equal(reel_world_picture(world)->light_count, 1);
    assert_near(reel_world_picture(world)->lights[0].range, 3, 0);
    reel_entity_add_tag(world, wall, "wet");
    hold_trigger(world, gun, 1);
    assert_string_equal(last_effect(world), "builtin:splash");
    reel_spawn(world, &(reel_entity_def){.position = {0, 0, 5},
                                         .collider = &(reel_collider_def){.surface = 2}});
    hold_trigger(world, gun, 1);
    assert_string_equal(last_effect(world), "builtin:impact_metal");
}

static void edit(reel_world *world, const char *text) {
    reel_file_change change = {"gun.weapon", text, strlen(text)};
    reel_tick_input input = {.changes = &change, .change_count = 1};
    assert_true(reel_world_step(world, &input, NULL));
}

static void an_edit_changes_the_weapons_and_a_broken_one_does_not(void **state) {
    reel_world *world = *state;
    test_write(reel_world_settings(world)->folder, "gun.weapon",
               "\xef\xbb\xbfTitle \"S\xc3\xbc\xc3\x9f\"\r\nCLIP 30\r\n");
    reel_entity gun = reel_spawn(world, &(reel_entity_def){0});
    reel_entity_set_weapon(world, gun, "gun.weapon");
    assert_string_equal(reel_entity_weapon_status(world, gun).title, "S\xc3\xbc\xc3\x9f");
    edit(world, "clip 8");
    assert_int_equal(reel_entity_rounds(world, gun), 8);
    edit(world, "clip 3; flash gone.effect");
    assert_int_equal(reel_entity_weapon_status(world, gun).clip, 8);
}

static void hits_wait_through_a_pause_and_are_told_once(void **state) {
    reel_world *world = *state;
    wall_at(world, 10);
    hold_trigger(world, arm(world, (reel_weapon_def){0}), 1);
    reel_set_paused(world, true);
    stage_run(world, 3);
    assert_int_equal(reel_weapon_hits(world, NULL, 0), 1);
    reel_set_paused(world, false);
    stage_run(world, 1);
    assert_int_equal(reel_weapon_hits(world, NULL, 0), 0);
}

static void a_rewind_fires_the_same_way_again(void **state) {
    reel_world *world = *state;
    wall_at(world, 10);
    reel_entity gun = arm(world, (reel_weapon_def){.spread = 0.2f,
                                                   .recoil_side = 0.1f,
                                                   .clip = 4,
                                                   .reload = 0.2f,
                                                   .projectile.speed = 15});
    hold_trigger(world, gun, 20);
    reel_snapshot *snapshot = reel_world_snapshot(world, NULL);
    hold_trigger(world, gun, 90);
    uint64_t hash = reel_world_hash(world, true);
    assert_true(reel_world_restore(world, snapshot, NULL));
    hold_trigger(world, gun, 90);
    assert_true(reel_world_hash(world, true) == hash);
    reel_snapshot_destroy(snapshot);
    reel_entity_remove(world, gun);
    assert_true(ticks_until_a_hit(world) < 60);
}

static void mistakes_are_named(void **state) {
    static const char *const cases[][3] = {
        {"a.weapon", "clip 3\nspred 1",
         "a.weapon:2:1: unknown name 'spred' (did you mean 'spread'?)"},
        {"b.weapon", "rate -1", "b.weapon:1:6: rate must be"},
        {"c.weapon", "projectile { speed 9\n  trail gone.effect\n}", "c.weapon:2:9: gone.effect"},
        {"d.weapon", "impact { effect none }\nimpact { tag x }", "d.weapon:2:1: an impact needs"}};
    reel_world *world = *state;
    reel_entity gun = reel_spawn(world, &(reel_entity_def){0});
    for (int i = 0; i < REEL_COUNT(cases); i++) {
        test_write(reel_world_settings(world)->folder, cases[i][0], cases[i][1]);
        reel_entity_set_weapon(world, gun, cases[i][0]);
        assert_refused(world, cases[i][2]);
    }
    reel_entity_fire(world, gun, NULL);
    assert_refused(world, "not a weapon");
    reel_entity_fire(world, arm(world, (reel_weapon_def){0}), &(reel_shot_def){.origin = {NAN}});
    assert_refused(world, "origin");
}

#define WEAPON_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        WEAPON_TEST(the_rate_does_not_depend_on_the_ticks),
        WEAPON_TEST(a_single_shot_weapon_waits_for_a_new_pull),
        WEAPON_TEST(nothing_fires_in_a_reload_and_no_round_is_made_or_lost),
        WEAPON_TEST(a_holster_drops_the_reload_and_takes_time),
        WEAPON_TEST(pellets_fill_their_cone_evenly),
        WEAPON_TEST(recoil_lifts_the_next_shot_and_dies_away),
        WEAPON_TEST(a_seed_gives_the_same_pellet_from_any_weapon_whatever_its_kick),
        WEAPON_TEST(a_ray_passes_its_shooter_and_glass_and_weakens_with_distance),
        WEAPON_TEST(a_shot_is_heard_as_far_as_its_noise),
        WEAPON_TEST(a_pellet_gives_a_body_its_impulse),
        WEAPON_TEST(a_projectile_keeps_to_its_parabola_and_no_wall_is_too_thin),
        WEAPON_TEST(a_grenade_bounces_and_goes_off_by_its_fuse),
        WEAPON_TEST(a_blast_falls_with_distance_and_walls_give_cover),
        WEAPON_TEST(each_surface_has_its_impact_and_each_shot_its_light),
        WEAPON_TEST(an_edit_changes_the_weapons_and_a_broken_one_does_not),
        WEAPON_TEST(hits_wait_through_a_pause_and_are_told_once),
        WEAPON_TEST(a_rewind_fires_the_same_way_again),
        WEAPON_TEST(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
