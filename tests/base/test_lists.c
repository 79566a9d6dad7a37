// The stable sort and the index of hashes.
#include <stdlib.h>

#include <reel/random.h>

#include "base/hash_index.h"
#include "base/sort.h"
#include "testing.h"

enum {
    MOST = 3000
};

typedef struct item {
    int key, order;
} item;

static int compare_keys(const void *first, const void *second) {
    return ((const item *)first)->key - ((const item *)second)->key;
}

static int compare_wholly(const void *first, const void *second) {
    int order = compare_keys(first, second);
    return order ? order : ((const item *)first)->order - ((const item *)second)->order;
}

static void equal_items_keep_their_order(void **state) {
    (void)state;
    static item sorted[MOST], expected[MOST];
    reel_rng rng = {1};
    for (int count = 0; count <= MOST; count += 1 + count / 3) {
        for (int i = 0; i < count; i++)
            sorted[i] = expected[i] = (item){(int)reel_rng_range(&rng, 0, 9), i};
        sort_stably(sorted, (size_t)count, sizeof(item), compare_keys);
        qsort(expected, (size_t)count, sizeof(item), compare_wholly);
        assert_memory_equal(sorted, expected, sizeof sorted);
    }
}

static void an_index_gives_the_last_number_of_each_hash(void **state) {
    (void)state;
    hash_index index = {0};
    assert_int_equal(hash_index_get(&index, 0), -1);
    for (int i = 0; i < 2 * MOST; i++)
        assert_true(hash_index_put(&index, (uint64_t)(i % MOST) << 32, i));
    for (int i = 0; i < MOST; i++) {
        assert_int_equal(hash_index_get(&index, (uint64_t)i << 32), i + MOST);
        assert_int_equal(hash_index_get(&index, (uint64_t)i + 1), -1);
    }
    assert_int_equal(index.count, MOST);
    hash_index_free(&index);
    assert_int_equal(hash_any_case(0, "Gate_1"), hash_any_case(0, "gATE_1"));
    assert_int_not_equal(hash_any_case(0, "[a"), hash_any_case(0, "{a"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_items_keep_their_order),
        cmocka_unit_test(an_index_gives_the_last_number_of_each_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
