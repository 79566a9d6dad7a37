// Effects and water as a world keeps them.
#include <string.h>

#include <reel/particles.h>

#include "stage.h"

// A jump counts only in the tick in which it is made.
static void send_away(reel_world *world, void *state, float dt) {
    (void)state;
    (void)dt;
    reel_entity leaving = reel_find(world, "leaving");
    if (leaving.id)
        reel_entity_teleport(world, leaving, reel_v3(50, 0, 0));
}

static reel_world *open_with(const char *effect) {
    const char *folder = test_folder();
    test_write(folder, "a.effect", effect);
    return stage_open((reel_world_def){.game.tick = send_away, .folder = folder});
}

// The picture after some more ticks.
static const reel_picture *after(reel_world *world, int ticks) {
    stage_run(world, ticks);
    return reel_world_picture(world);
}

// The particles of the first emitter that is playing. Free them.
static reel_particles particles_of(reel_world *world) {
    const reel_picture *picture = reel_world_picture(world);
    const reel_picture_effects *all = &picture->effects;
    assert_true(all->effect_count > 0);
    reel_emission emission = {
        reel_assets_find(reel_world_assets(world), all->effects->effect, REEL_ASSET_KIND_EFFECT), 0,
        all->effects, all->poses, all->colliding};
    reel_particles list = {0};
    assert_true(reel_particles_add(&list, &emission, picture->time, 10000));
    return list;
}

static void add_floor(reel_world *world) {
    reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX,
                                         .size = {50, 1, 50},
                                         .position = {0, -0.5f, 0},
                                         .body = REEL_BODY_TYPE_STATIC});
}

static void a_particle_bounces_as_high_as_it_should(void **state) {
    (void)state;
    reel_world *world =
        open_with("emitter { burst 1; life 9; gravity 10; collide bounce; bounce 0.5 }");
    add_floor(world);
    reel_effect_play(world, "a.effect", reel_v3(0, 5, 0), NULL);
    // It lands after a second at 10 m/s, and leaves at 5.
    const int ticks[] = {30, 60, 200};
    const float heights[] = {3.75f, 1.25f, 0};
    for (int i = 0; i < REEL_COUNT(ticks); i++) {
        stage_run(world, ticks[i]);
        reel_particles list = particles_of(world);
        assert_int_equal(list.count, 1);
        assert_vec3_near(list.items->position, reel_v3(0, heights[i], 0), 0.01);
        reel_particles_free(&list);
    }
    reel_world_destroy(world);
}

static void no_spark_goes_through_the_floor(void **state) {
    (void)state;
    reel_world *world = open_with("");
    add_floor(world);
    reel_effect_play(world, "builtin:sparks", reel_v3(0, 0.3f, 0),
                     &(reel_effect_play_def){.direction = {1, -1, 0}});
    for (int tick = 0; tick < 90; tick++) {
        stage_run(world, 1);
        reel_particles list = particles_of(world);
        assert_true(list.count > 0);
        for (int i = 0; i < list.count; i++)
            assert_true(list.items[i].position.y > -1e-3f);
        reel_particles_free(&list);
    }
    reel_world_destroy(world);
}

static void a_trail_skips_a_teleport_and_outlives_its_entity(void **state) {
    (void)state;
    reel_world *world = open_with("emitter { trail 10; life 1 }");
    reel_entity rocket = reel_spawn(world, &(reel_entity_def){0});
    reel_effect trail = reel_entity_play_effect(world, rocket, "a.effect", NULL);
    stage_run(world, 5);
    for (int tick = 0; tick < 10; tick++) {
        reel_entity_move(world, rocket, reel_v3(0.099f, 0, 0));
        stage_run(world, 1);
    }
    reel_entity_set_name(world, rocket, "leaving");
    stage_run(world, 1);
    reel_entity_remove(world, rocket);
    stage_run(world, 2);
    reel_particles list = particles_of(world);
    assert_int_equal(list.count, 10);
    reel_particles_free(&list);
    stage_run(world, 55);
    assert_true(reel_effect_is_playing(world, trail));
    stage_run(world, 6);
    assert_false(reel_effect_is_playing(world, trail));
    reel_effect_stop(world, trail);
    assert_null(reel_world_failure(world));
    reel_world_destroy(world);
}

static void an_endless_effect_takes_no_more_memory_with_time(void **state) {
    (void)state;
    reel_world *world = open_with("emitter { rate 50; life 0.3; collide vanish }");
    reel_effect effect = reel_effect_play(world, "a.effect", reel_v3(0, 0, 0), NULL);
    size_t used = 0;
    for (int tick = 0; tick < 400; tick++) {
        reel_effect_set_position(world, effect, reel_v3((float)tick, 0, 0));
        stage_run(world, 1);
        used = tick == 100 ? reel_arena_used(reel_world_arena(world)) : used;
    }
    assert_int_equal(reel_arena_used(reel_world_arena(world)), used);
    reel_world_destroy(world);
}

static void shakes_weaken_with_distance_and_end(void **state) {
    (void)state;
    float strengths[3] = {0};
    for (int i = 0; i < 3; i++) {
        reel_world *world = open_with("shake { angle 0.1; duration 0.5; range 20 }");
        reel_camera_set(world, &(reel_camera_def){.position = {0, 0, 5 + 10 * (float)i}});
        reel_effect_play(world, "a.effect", reel_v3(0, 0, 0), NULL);
        for (int tick = 0; tick < 29; tick++)
            strengths[i] += reel_vec3_length(after(world, 1)->cameras[0].shake);
        assert_near(reel_vec3_length(after(world, 2)->cameras[0].shake), 0, 0);
        reel_world_destroy(world);
    }
    assert_true(strengths[0] > 0.1f);
    assert_near(strengths[1], strengths[0] / 3, 1e-4);
    assert_near(strengths[2], 0, 0);
}

static void loops_and_endless_lights_end_with_a_stop(void **state) {
    (void)state;
    reel_world *world = open_with("sound { name synth:step; loop true }\nlight { shadows true }");
    reel_effect effect = reel_effect_play(world, "a.effect", reel_v3(1, 2, 3), NULL);
    const reel_picture *picture = after(world, 100);
    assert_int_equal(picture->sound.voice_count, 1);
    assert_vec3_near(picture->sound.voices->position, reel_v3(1, 2, 3), 0);
    assert_int_equal(picture->light_count, 1);
    assert_true(picture->lights->shadows);
    reel_effect_stop(world, effect);
    picture = after(world, 20);
    assert_int_equal(picture->sound.voice_count + picture->light_count, 0);
    reel_world_destroy(world);
}

static void the_oldest_decals_give_way(void **state) {
    (void)state;
    reel_world *world = open_with("decal { life 1 }");
    add_floor(world);
    reel_effect_set_decal_limit(world, 3);
    for (int i = 0; i < 5; i++)
        reel_effect_play(world, "a.effect", reel_v3((float)i, 0, 0), NULL);
    reel_effect_play(world, "a.effect", reel_v3(0, 2, 0), NULL);
    const reel_picture_effects *all = &after(world, 1)->effects;
    assert_int_equal(all->decal_count, 3);
    assert_vec3_near(reel_mat4_point(&all->decals->from_model, reel_v3(2 / 50.0f, 0.5f, 0)),
                     reel_v3(0, 0, 0), 1e-4);
    assert_int_equal(after(world, 61)->effects.decal_count, 0);
    reel_world_destroy(world);
}

static void an_edit_changes_what_plays_and_a_broken_one_does_not(void **state) {
    (void)state;
    reel_world *world = open_with("emitter { burst 3; life 9 }");
    reel_effect_play(world, "a.effect", reel_v3(0, 0, 0), NULL);
    const char *const edits[] = {"emitter { burst 7; life 9; collide stick }",
                                 "emitter { bust 1 }"};
    for (int i = 0; i < REEL_COUNT(edits); i++) {
        reel_file_change change = {"a.effect", edits[i], strlen(edits[i])};
        assert_true(reel_world_step(world, &(reel_tick_input){.changes = &change, 1}, NULL));
        reel_particles list = particles_of(world);
        assert_int_equal(list.count, 7);
        reel_particles_free(&list);
    }
    reel_effect_play(world, "b.effect", reel_v3(0, 0, 0), NULL);
    assert_refused(world, "b.effect");
    reel_effect_play(world, "a.effect", reel_v3(NAN, 0, 0), NULL);
    assert_refused(world, "position");
    reel_world_destroy(world);
}

static reel_entity add_pool(reel_world *world) {
    return reel_spawn(world,
                      &(reel_entity_def){.size = {10, 4, 2},
                                         .position = {0, -2, 0},
                                         .rotation = reel_quat_euler((float)REEL_PI / 2, 0, 0),
                                         .water = &(reel_water_def){.drag = 2}});
}

static void a_body_splashes_once_and_floats(void **state) {
    (void)state;
    reel_world *world = open_with("");
    add_pool(world);
    reel_entity crate = reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX,
                                                             .size = {1, 0.5f, 1},
                                                             .position = {0, 1.5f, 3},
                                                             .mass = 250});
    assert_int_equal(after(world, 28)->effects.ripple_count, 0);
    const reel_picture_effects *all = &after(world, 6)->effects;
    assert_int_equal(all->effect_count, 1);
    assert_vec3_near(all->poses->position, reel_v3(0, 0, 3), 1e-3);
    assert_near(all->ripples->place.x, -3, 1e-3);
    assert_int_equal(after(world, 900)->effects.ripple_count, 0);
    assert_near(reel_entity_position(world, crate).y, 0, 0.02);
    reel_world_destroy(world);
}

static void water_answers_questions_and_dulls_sound(void **state) {
    (void)state;
    reel_world *world = open_with("");
    reel_entity pool = add_pool(world);
    reel_water_hit hit;
    assert_int_equal(reel_water_at(world, reel_v3(0, -1, 4)).id, pool.id);
    assert_near(reel_water_depth(world, reel_v3(0, -1.5f, 4)), 1.5, 1e-6);
    assert_near(reel_water_depth(world, reel_v3(4, -1.5f, 0)), 0, 0);
    assert_false(reel_water_shoot(world, reel_v3(3, 1, 0), reel_v3(3, -1, 0), &hit));
    assert_true(reel_water_shoot(world, reel_v3(0, -3, 0), reel_v3(0, 3, 8), &hit));
    assert_vec3_near(hit.point, reel_v3(0, 0, 4), 1e-5);
    assert_near(hit.distance, 5, 1e-5);
    const reel_picture *picture = after(world, 1);
    assert_int_equal(picture->effects.ripple_count, 1);
    assert_int_equal(picture->sound.zone_count, 1);
    const reel_sound_zone_def *zone = picture->sound.zones;
    assert_near(zone->muffle, 0.85, 1e-6);
    assert_near(zone->position.y + zone->size.y / 2 + zone->edge, 0, 1e-6);
    assert_near(fabsf(reel_quat_rotate(zone->rotation, zone->size).z), 10, 1e-4);
    reel_spawn(world, &(reel_entity_def){.rotation = reel_quat_euler(0, 1, 0),
                                         .water = &(reel_water_def){.drag = 2}});
    assert_refused(world, "water is level");
    reel_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_particle_bounces_as_high_as_it_should),
        cmocka_unit_test(no_spark_goes_through_the_floor),
        cmocka_unit_test(a_trail_skips_a_teleport_and_outlives_its_entity),
        cmocka_unit_test(an_endless_effect_takes_no_more_memory_with_time),
        cmocka_unit_test(shakes_weaken_with_distance_and_end),
        cmocka_unit_test(loops_and_endless_lights_end_with_a_stop),
        cmocka_unit_test(the_oldest_decals_give_way),
        cmocka_unit_test(an_edit_changes_what_plays_and_a_broken_one_does_not),
        cmocka_unit_test(a_body_splashes_once_and_floats),
        cmocka_unit_test(water_answers_questions_and_dulls_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
