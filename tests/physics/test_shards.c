// Pieces as bodies, and the budget.
#include <reel/memory.h>
#include <reel/shards.h>

#include "testing.h"

#define TICK (1.0f / 60)

typedef struct yard {
    reel_arena *arena;
    reel_physics *physics;
    reel_shards *shards;
    reel_pane pane;
    reel_fracture fracture;
} yard;

static int set_up(void **state) {
    reel_arena *arena = reel_arena_create((size_t)1 << 28, NULL);
    yard *scene = *state = reel_arena_alloc(arena, sizeof *scene);
    scene->arena = arena;
    scene->physics = reel_physics_create(arena, NULL, NULL);
    scene->shards = reel_shards_create(arena, NULL, NULL);
    return !reel_pane_init_rectangle(&scene->pane, (reel_vec2){2, 1.5f}, NULL);
}

static int tear_down(void **state) {
    yard *scene = *state;
    reel_fracture_free(&scene->fracture);
    reel_physics_destroy(scene->physics);
    reel_arena_destroy(scene->arena);
    return 0;
}

static void shatter(yard *scene, int pieces, reel_burst_def burst) {
    reel_fracture_def def = {burst.impact, pieces, .seed = burst.tag};
    reel_error error;
    if (!reel_fracture_shatter(&scene->fracture, &scene->pane, &def, &error) ||
        !reel_shards_add(scene->shards, scene->physics, &scene->fracture, &burst, &error))
        fail_msg("%s", error.message);
}

static void configure(yard *scene, reel_shards_def def) {
    assert_true(reel_shards_configure(scene->shards, scene->physics, &def, NULL));
}

static int count_tagged(const yard *scene, uint64_t tag) {
    int count;
    const reel_shard *shards = reel_shards_list(scene->shards, &count);
    int tagged = 0;
    for (int i = 0; i < count; i++)
        tagged += shards[i].tag == tag;
    return tagged;
}

static void the_bodies_have_the_mass_and_the_place_of_the_pane(void **state) {
    yard *scene = *state;
    reel_burst_def burst = {{3, 4, 5}, reel_quat_euler(1, 0.5f, 0), 0.02f, .push = {0, 0, -10}};
    shatter(scene, 200, burst);
    int count;
    const reel_shard *shards = reel_shards_list(scene->shards, &count);
    assert_in_range(count, 190, 200);
    float mass = 0;
    reel_vec3 moment = {0};
    for (int i = 0; i < count; i++) {
        reel_body_state body = reel_body_get_state(scene->physics, shards[i].body);
        assert_vec3_near(body.center, body.position, 1e-4);
        mass += body.mass;
        moment = reel_vec3_add_scaled(moment, body.center, body.mass);
        float distance = reel_vec3_distance(body.position, burst.position);
        assert_true(distance > 0.1f || body.velocity.z < -2);
        assert_true(distance < 0.9f || body.velocity.z > -2);
    }
    assert_near(mass, 2 * 1.5 * 0.02 * REEL_GLASS_DENSITY, 0.15);
    assert_vec3_near(reel_vec3_scale(moment, 1 / mass), burst.position, 1e-3);
}

static void shards_come_to_rest_on_the_ground(void **state) {
    yard *scene = *state;
    reel_body_def ground = {REEL_BODY_TYPE_STATIC, {0, -0.5f, 0}, .collider.size = {100, 1, 100}};
    assert_true(reel_body_create(scene->physics, &ground, NULL).id);
    shatter(scene, 100, (reel_burst_def){{0, 2, 0}, .push = {0, -3, -8}});
    for (int tick = 0; tick < 360; tick++)
        assert_true(reel_physics_step(scene->physics, TICK, NULL, NULL));
    int count;
    const reel_shard *shards = reel_shards_list(scene->shards, &count);
    int flat = 0;
    for (int i = 0; i < count; i++) {
        float height = reel_body_get_state(scene->physics, shards[i].body).position.y;
        assert_true(height > 0);
        flat += height < 0.012f;
    }
    assert_true(flat > 0.9 * count);
    assert_int_equal(reel_physics_count(scene->physics).awake, 0);
}

static void a_thousand_panes_stay_within_the_budget(void **state) {
    yard *scene = *state;
    configure(scene, (reel_shards_def){.budget = 300});
    size_t early = 0;
    for (int pane = 0; pane < 1000; pane++) {
        // Impacts go round the edge, through the corners and over the middle.
        reel_vec2 impact = {(float)(pane % 5) / 2 - 1, (float)(pane % 3 - 1) * 0.75f};
        shatter(scene, 40, (reel_burst_def){.impact = impact, .tag = pane});
        assert_in_range(reel_physics_count(scene->physics).bodies, 1, 300);
        early = pane == 100 ? reel_arena_used(scene->arena) : early;
    }
    assert_int_equal(reel_physics_count(scene->physics).bodies, 300);
    assert_true(reel_arena_used(scene->arena) < early + early / 4);
    shatter(scene, 1000, (reel_burst_def){.tag = 5000});
    assert_int_equal(count_tagged(scene, 5000), 300);
    configure(scene, (reel_shards_def){.budget = REEL_ZERO_INT});
    shatter(scene, 40, (reel_burst_def){0});
    assert_int_equal(reel_physics_count(scene->physics).bodies, 0);
}

static void the_oldest_and_least_seen_go_first(void **state) {
    yard *scene = *state;
    enum {
        OLD = 1,
        BEHIND,
        FAR_AWAY,
        YOUNG,
        NEW
    };
    const reel_viewer viewer = {.forward = {0, 0, -1}};
    configure(scene, (reel_shards_def){.budget = 160, .lifetime = 10});
    shatter(scene, 40, (reel_burst_def){{0, 0, -3}, .tag = OLD});
    reel_shards_wear(scene->shards, scene->physics, 1, &viewer, 1);
    shatter(scene, 40, (reel_burst_def){{0, 0, 3}, .tag = BEHIND});
    shatter(scene, 40, (reel_burst_def){{0, 0, -900}, .tag = FAR_AWAY});
    shatter(scene, 40, (reel_burst_def){{0, 0, -3}, .tag = YOUNG});
    int old = count_tagged(scene, OLD);
    int young = count_tagged(scene, YOUNG);
    reel_shards_wear(scene->shards, scene->physics, 1, &viewer, 1);

    configure(scene, (reel_shards_def){.budget = old + young, .lifetime = 10});
    assert_int_equal(count_tagged(scene, BEHIND) + count_tagged(scene, FAR_AWAY), 0);
    shatter(scene, 30, (reel_burst_def){{0, 0, -3}, .tag = NEW});
    assert_int_equal(count_tagged(scene, OLD), old - count_tagged(scene, NEW));
    assert_int_equal(count_tagged(scene, YOUNG), young);

    reel_shards_wear(scene->shards, scene->physics, 8.5f, &viewer, 1);
    assert_int_equal(count_tagged(scene, OLD), 0);
    assert_int_equal(count_tagged(scene, YOUNG), young);
    reel_shards_wear(scene->shards, scene->physics, 2, &viewer, 1);
    assert_int_equal(reel_physics_count(scene->physics).bodies, 0);
}

static void a_bad_burst_changes_nothing(void **state) {
    yard *scene = *state;
    shatter(scene, 40, (reel_burst_def){0});
    uint64_t hash = reel_shards_hash(scene->shards, 0);
    reel_error error;
    reel_burst_def burst = {.push = {NAN}};
    assert_false(reel_shards_add(scene->shards, scene->physics, &scene->fracture, &burst, &error));
    assert_contains(error.message, "push");
    assert_int_equal(reel_shards_hash(scene->shards, 0), hash);
}

#define YARD_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(the_bodies_have_the_mass_and_the_place_of_the_pane),
        YARD_TEST(shards_come_to_rest_on_the_ground),
        YARD_TEST(a_thousand_panes_stay_within_the_budget),
        YARD_TEST(the_oldest_and_least_seen_go_first),
        YARD_TEST(a_bad_burst_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
