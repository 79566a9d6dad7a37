// Timelines and takes, on a game in C whose state does not compress.
#include <stdio.h>
#include <string.h>

#include <reel/random.h>
#include <reel/save.h>
#include <reel/timeline.h>

#include "stage.h"
#include "world/replay/take.h"

enum {
    NOISE_WORDS = 8192,
    MEGABYTE = 1 << 20
};

typedef struct noisy_game {
    uint64_t noise[NOISE_WORDS];
    reel_entity walker;
} noisy_game;

static void load(reel_world *world, void *state) {
    ((noisy_game *)state)->walker = reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX});
}

static void tick(reel_world *world, void *state, float dt) {
    noisy_game *game = state;
    for (int i = 0; i < 64; i++)
        game->noise[(reel_ticks(world) * 64 + i) % NOISE_WORDS] =
            (uint64_t)reel_random_int(world, 0, INT64_MAX);
    reel_entity_move(world, game->walker, reel_v3(reel_input_axis(world, "move_x", 0) * dt, 0, 0));
    if (reel_ticks(world) % 10 == 0) {
        const char *saved = reel_save_read_text(world, "count");
        reel_entity_set_name(world, game->walker, saved);
        reel_save_write_text(world, "count", "written");
    }
    if (reel_input_pressed(world, "fire", 0))
        reel_world_fail(world, "misfire");
}

static uint64_t hash(reel_world *world, void *state) {
    (void)world;
    return reel_hash_bytes(0, ((noisy_game *)state)->noise, sizeof(uint64_t) * NOISE_WORDS);
}

static void count_message(void *context, const reel_message *message) {
    (void)message;
    ++*(int *)context;
}

// Every answer differs, so a tick that asked again would come out differently.
static bool answer(void *context, const char *topic, const char *name, reel_bytes *content) {
    (void)topic, (void)name;
    reel_bytes_print(content, "%d", ++*(int *)context);
    return true;
}

static reel_timeline *open_timeline(reel_timeline_def def, int *traffic) {
    def.world.game = (reel_game){sizeof(noisy_game), load, tick, .hash = hash};
    def.world.host = (reel_host){count_message, answer, traffic};
    reel_error error;
    reel_timeline *timeline = reel_timeline_create(&def, &error);
    if (!timeline)
        fail_msg("%s", error.message);
    return timeline;
}

static bool step_with(reel_timeline *timeline, const char *action, float value) {
    reel_input_event event = {.value = value};
    snprintf(event.name, sizeof event.name, "%s", action);
    return reel_timeline_step(timeline, &(reel_tick_input){&event, 1}, NULL);
}

static void play(reel_timeline *timeline, int ticks, uint64_t seed) {
    reel_rng rng = {seed};
    for (int i = 0; i < ticks; i++)
        assert_true(step_with(timeline, "move_x", reel_rng_range(&rng, -1, 1)));
}

static uint64_t hash_now(const reel_timeline *timeline) {
    return reel_world_hash(reel_timeline_world(timeline), true);
}

// Replays a take to its end, without a difference and without the host, and returns the last hash.
static uint64_t verify(const reel_take *take) {
    int traffic = 0;
    reel_timeline *timeline = open_timeline((reel_timeline_def){.take = take}, &traffic);
    for (int64_t i = 0; i <= reel_take_describe(take).last_tick; i++)
        assert_true(reel_timeline_replay(timeline, NULL));
    assert_int_equal(reel_timeline_get_status(timeline).first_difference, -1);
    assert_int_equal(traffic, 0);
    uint64_t last = hash_now(timeline);
    reel_timeline_destroy(timeline);
    return last;
}

static void history_keeps_to_its_budget_and_thins_with_age(void **unused) {
    (void)unused;
    const int ticks = 30000, budget = 12 * MEGABYTE;
    int traffic = 0;
    reel_timeline *timeline =
        open_timeline((reel_timeline_def){.history_budget = budget}, &traffic);
    play(timeline, 1001, 1);
    uint64_t early = hash_now(timeline);
    for (int done = 1001; done < ticks; done += 100) {
        play(timeline, 100, (uint64_t)done);
        assert_in_range(reel_timeline_get_status(timeline).history_bytes, 1, budget);
    }
    reel_timeline_status status = reel_timeline_get_status(timeline);
    assert_in_range(status.snapshot_count, 121, ticks / REEL_SNAPSHOT_INTERVAL / 3);
    int traffic_before = traffic;
    for (int back = 1; back < 3600; back += 97) {
        assert_true(reel_timeline_seek(timeline, status.tick - back, NULL));
        assert_in_range(reel_timeline_get_status(timeline).resimulated, 1, REEL_SNAPSHOT_INTERVAL);
    }
    assert_true(reel_timeline_seek(timeline, 1000, NULL));
    assert_int_equal(hash_now(timeline), early);
    assert_int_equal(traffic, traffic_before);
    reel_timeline_destroy(timeline);
}

static void any_budget_can_seek(void **unused) {
    (void)unused;
    const size_t budgets[] = {0, 1000, MEGABYTE * 3 / 2, (size_t)MEGABYTE * 2};
    for (int i = 0; i < REEL_COUNT(budgets); i++) {
        int traffic = 0;
        reel_timeline *timeline =
            open_timeline((reel_timeline_def){.history_budget = budgets[i]}, &traffic);
        play(timeline, 700, 2);
        uint64_t middle = hash_now(timeline);
        play(timeline, 700, 3);
        assert_true(reel_timeline_seek(timeline, 699, NULL));
        assert_int_equal(hash_now(timeline), middle);
        reel_timeline_destroy(timeline);
    }
}

static void a_take_holds_only_the_last_branch(void **unused) {
    (void)unused;
    char path[REEL_PATH_SIZE];
    snprintf(path, sizeof path, "%s/new/run.take", test_folder());
    int traffic = 0;
    reel_timeline_def def = {.record = path, .history_budget = (size_t)MEGABYTE * 64};
    reel_timeline *timeline = open_timeline(def, &traffic);
    play(timeline, 200, 4);
    assert_false(step_with(timeline, "fire", 1));
    assert_true(reel_timeline_get_status(timeline).ends_in_failure);
    assert_true(reel_timeline_seek(timeline, 100, NULL));
    play(timeline, 150, 5);
    uint64_t last = hash_now(timeline);
    assert_true(reel_timeline_seek(timeline, 170, NULL));
    assert_true(reel_timeline_seek(timeline, 250, NULL));
    assert_int_equal(hash_now(timeline), last);

    // First as a crash would leave it.
    for (int is_finished = 0; is_finished <= 1; is_finished++) {
        reel_take *take = reel_take_load(path, NULL);
        assert_int_equal(reel_take_describe(take).ending,
                         is_finished ? REEL_TAKE_ENDING_WHOLE : REEL_TAKE_ENDING_UNFINISHED);
        assert_int_equal(reel_take_describe(take).last_tick, 250);
        assert_int_equal(verify(take), last);
        reel_take_destroy(take);
        assert_true(reel_timeline_finish(timeline, NULL));
    }
    reel_timeline_destroy(timeline);
}

static void check_damaged(const char *path, const reel_bytes *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    fwrite(bytes->data, 1, size, file);
    fclose(file);
    reel_error error;
    reel_take *take = reel_take_load(path, &error);
    assert_contains(take ? reel_take_describe(take).damage : error.message, path);
    if (take && size % 16 == 0)
        verify(take);
    reel_take_destroy(take);
}

static void every_cut_and_every_wrong_byte_is_noticed(void **unused) {
    (void)unused;
    char path[REEL_PATH_SIZE];
    snprintf(path, sizeof path, "%s/run.take", test_folder());
    int traffic = 0;
    reel_timeline *timeline = open_timeline((reel_timeline_def){0}, &traffic);
    play(timeline, 25, 6);
    assert_true(reel_timeline_save(timeline, path, NULL));
    reel_timeline_destroy(timeline);
    reel_bytes whole = {0};
    assert_true(reel_file_read(path, &whole, NULL));
    for (size_t at = 0; at < whole.size; at++) {
        check_damaged(path, &whole, at);
        whole.data[at] ^= 1 << at % 8;
        check_damaged(path, &whole, whole.size);
        whole.data[at] ^= 1 << at % 8;
    }
    reel_bytes_free(&whole);
}

static void a_file_that_would_unpack_to_a_gigabyte_is_refused(void **unused) {
    (void)unused;
    // The head of a zstd frame, which ends with its content's size.
    static const uint8_t frame[] = {0x28, 0xb5, 0x2f, 0xfd, 0xa0, 0, 0, 0, 0x3f};
    char path[300];
    snprintf(path, sizeof path, "%s/large.take", test_folder());
    reel_take *take = take_create(&(reel_world_def){.folder = "."});
    reel_bytes file = {0};
    take_write_start(take, path, &file);
    reel_take_destroy(take);
    pack_fixed(&file, TAKE_RECORD_CONTENT, 1);
    pack_block(&file, frame, sizeof frame);
    pack_fixed(&file, take_checksum(TAKE_RECORD_CONTENT, frame, sizeof frame), 4);
    assert_true(reel_file_write(path, file.data, file.size, NULL));
    reel_bytes_free(&file);
    take = reel_take_load(path, NULL);
    assert_contains(reel_take_describe(take).damage, "expand to far more data");
    reel_take_destroy(take);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(history_keeps_to_its_budget_and_thins_with_age),
        cmocka_unit_test(any_budget_can_seek),
        cmocka_unit_test(a_take_holds_only_the_last_branch),
        cmocka_unit_test(every_cut_and_every_wrong_byte_is_noticed),
        cmocka_unit_test(a_file_that_would_unpack_to_a_gigabyte_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
