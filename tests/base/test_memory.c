// Arenas, snapshots and jobs.
#include "testing.h"

#include <stdlib.h>
#include <string.h>

#include <reel/jobs.h>
#include <reel/memory.h>
#include <reel/random.h>

enum {
    BLOCKS = 200
};

typedef struct held_blocks {
    uint8_t *data[BLOCKS];
    size_t size[BLOCKS];
} held_blocks;

static void assert_filled(const uint8_t *data, size_t from, size_t to, int value) {
    while (from < to && data[from] == value)
        from++;
    assert_true(from >= to);
}

// Each block is filled with its own number, so any overlap shows.
static void churn(reel_arena *arena, held_blocks *held, reel_rng *rng) {
    for (int step = 0; step < 3000; step++) {
        int index = (int)reel_rng_int(rng, 0, BLOCKS - 1);
        size_t old_size = held->size[index], size = (size_t)reel_rng_int(rng, 1, 2 << step % 13);
        uint8_t *data = reel_arena_resize(arena, held->data[index], old_size, size);
        assert_int_equal((uintptr_t)data % (size > 512 ? 64 : 16), 0);
        assert_filled(data, 0, old_size < size ? old_size : size, index + 1);
        assert_filled(data, old_size, size, 0);
        held->data[index] = memset(data, index + 1, size);
        held->size[index] = size;
    }
}

static void a_restored_arena_goes_on_as_the_first_did(void **state) {
    (void)state;
    for (int seed = 0; seed < test_seeds(50); seed++) {
        reel_arena *arena = reel_arena_create(64 << 20, NULL);
        held_blocks held = {0};
        reel_rng rng = {(uint64_t)seed};
        churn(arena, &held, &rng);
        size_t size = reel_arena_extent(arena);
        void *snapshot = malloc(size);
        reel_arena_save(arena, snapshot);
        held_blocks again = held;
        reel_rng rng_again = rng;
        churn(arena, &held, &rng);
        assert_true(reel_arena_restore(arena, snapshot, size, NULL));
        churn(arena, &again, &rng_again);
        assert_memory_equal(&held, &again, sizeof held);
        for (int i = 0; i < BLOCKS; i++)
            reel_arena_free(arena, held.data[i], held.size[i]);
        assert_int_equal(reel_arena_used(arena), 0);

        reel_arena_destroy(arena);
        arena = reel_arena_create(64 << 20, NULL);
        reel_error error;
        assert_false(reel_arena_restore(arena, snapshot, size, &error));
        assert_contains(error.message, "only into the world that made it");
        reel_arena_destroy(arena);
        free(snapshot);
    }
}

static void a_full_arena_refuses_and_keeps_what_it_has(void **state) {
    (void)state;
    reel_arena *arena = reel_arena_create(1 << 16, NULL);
    int *numbers = NULL, capacity = 0;
    assert_true(REEL_RESERVE(arena, numbers, capacity, 100));
    numbers[99] = 7;
    assert_false(REEL_RESERVE(arena, numbers, capacity, 1 << 14));
    assert_null(reel_arena_alloc(arena, SIZE_MAX));
    assert_int_equal(numbers[99], 7);
    reel_arena_destroy(arena);
}

static void count_visits(void *visits, int begin, int end, int thread) {
    for (int i = begin; i < end; i++)
        ((int *)visits)[i] += thread < 3 && begin % 7 == 0;
}

static void jobs_visit_each_item_once(void **state) {
    (void)state;
    enum {
        RUNS = 300
    };
    for (int threads = 1; threads <= 3; threads++) {
        reel_jobs *jobs = reel_jobs_create(threads, REEL_SIMD_PORTABLE, NULL);
        assert_int_equal(reel_jobs_threads(jobs), threads);
        assert_int_equal(reel_jobs_simd(jobs), REEL_SIMD_PORTABLE);
        int visits[RUNS] = {0};
        for (int count = 0; count <= RUNS; count++)
            reel_jobs_run(jobs, count, 7, count_visits, visits);
        for (int i = 0; i < RUNS; i++)
            assert_int_equal(visits[i], RUNS - i);
        reel_jobs_destroy(jobs);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_arena_goes_on_as_the_first_did),
        cmocka_unit_test(a_full_arena_refuses_and_keeps_what_it_has),
        cmocka_unit_test(jobs_visit_each_item_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
