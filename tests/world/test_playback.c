// Playback shows a runner where its formula had it, and changes nothing in the world.
#include "stage.h"

typedef struct track {
    reel_world *world;
    reel_entity runner, post;
} track;

static track open_track(void) {
    reel_world *world = stage_open((reel_world_def){0});
    reel_playback_keep(world, 3);
    return (track){
        world, reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX}),
        reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_SPHERE, .position = {0, 0, 9}})};
}

// The runner's x is the time. Only every `stride`th tick is drawn, as on a slow machine.
static void run(const track *at, int ticks, int stride) {
    for (int i = 0; i < ticks; i++) {
        float next_time = (float)(reel_ticks(at->world) + 1) / 60;
        reel_entity_set_position(at->world, at->runner, reel_v3(next_time, 0, 0));
        stage_run(at->world, 1);
        if (reel_ticks(at->world) % stride == 0)
            reel_world_picture(at->world);
    }
}

static float shown_x(const track *at, float blend) {
    reel_playback_moment moment;
    assert_true(reel_playback_show(at->world, blend, &moment));
    return reel_lerp(moment.previous.items[0].transform.position.x,
                     moment.current.items[0].transform.position.x, moment.blend);
}

static void it_shows_the_past_at_its_speed_however_few_ticks_were_drawn(void **state) {
    (void)state;
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        int stride = i == 0 ? 1 : 7;
        track at = open_track();
        run(&at, 300, stride);
        reel_playback_play(at.world, &(reel_playback_def){.ago = 2, .length = 1, .speed = 0.5f});
        run(&at, 60, stride);
        assert_near(shown_x(&at, 1), 3.5, 1e-4);
        assert_near(shown_x(&at, 0.5f), 3.5 - 0.25 / 60, 1e-4);
        hashes[i] = reel_world_hash(at.world, true);
        run(&at, 59, stride);
        assert_near(shown_x(&at, 1), 4 - 0.5 / 60, 1e-4);
        run(&at, 2, stride);
        assert_false(reel_playback_is_playing(at.world));
        reel_world_destroy(at.world);
    }
    assert_true(hashes[0] == hashes[1]);
}

static void its_camera_follows_one_entity_and_watches_another_that_has_gone(void **state) {
    (void)state;
    track at = open_track();
    reel_camera_set(at.world, &(reel_camera_def){.hide = at.runner});
    run(&at, 120, 1);
    reel_entity_remove(at.world, at.post);
    reel_playback_play(at.world,
                       &(reel_playback_def){
                           .ago = 1, .follow = at.post, .watch = at.runner, .position = {0, 1, 0}});
    reel_playback_moment moment;
    assert_true(reel_playback_show(at.world, 1, &moment));
    const reel_picture_camera *camera = &moment.current.cameras[0];
    assert_vec3_near(camera->position, reel_v3(0, 1, 9), 1e-4);
    assert_vec3_near(reel_quat_rotate(camera->rotation, reel_v3(0, 0, -1)),
                     reel_vec3_normalize(reel_v3(1, 0, -9)), 3e-3);
    assert_int_equal(moment.current.item_count, 2);
    assert_int_equal(moment.current.items[0].hidden_from, 0);
    reel_world_destroy(at.world);
}

static void a_rewind_forgets_the_future(void **state) {
    (void)state;
    track at = open_track();
    run(&at, 60, 1);
    reel_snapshot *snapshot = reel_world_snapshot(at.world, NULL);
    reel_entity_set_position(at.world, at.runner, reel_v3(99, 0, 0));
    for (int i = 0; i < 60; i++) {
        stage_run(at.world, 1);
        reel_world_picture(at.world);
    }
    assert_true(reel_world_restore(at.world, snapshot, NULL));
    run(&at, 60, 1);
    reel_playback_play(at.world, &(reel_playback_def){.ago = 0.5f});
    assert_near(shown_x(&at, 1), 1.5, 1e-4);
    reel_playback_play(at.world, &(reel_playback_def){.ago = 2, .speed = 0.5f});
    assert_refused(at.world, "needs 4 seconds of pictures");
    reel_snapshot_destroy(snapshot);
    reel_world_destroy(at.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_shows_the_past_at_its_speed_however_few_ticks_were_drawn),
        cmocka_unit_test(its_camera_follows_one_entity_and_watches_another_that_has_gone),
        cmocka_unit_test(a_rewind_forgets_the_future),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
