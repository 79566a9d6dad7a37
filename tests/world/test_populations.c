#include <stdlib.h>
#include <string.h>

#include "stage.h"

enum {
    MANY = 20000,
    MOST_KIN = 400
};

static const reel_life_def NO_LIFE = {
    .lifespan = REEL_ZERO, .marriage_rate = REEL_ZERO, .birth_rate = REEL_ZERO};

static reel_world *world;
static reel_population folk;

static void open_with(reel_population_def def, uint64_t seed) {
    world = stage_open((reel_world_def){.seed = seed});
    folk = reel_make_population(world, "folk", &def);
    assert_null(reel_world_failure(world));
}

static int close_world(void **unused) {
    (void)unused;
    reel_world_destroy(world);
    return 0;
}

static int add(reel_sex sex, double age, int mother, int father) {
    return reel_population_add(world, folk, &(reel_person_def){age, sex, mother, father});
}

static reel_person facts(int person) {
    return person ? reel_population_person(world, folk, person) : (reel_person){0};
}

static float get(int person, const char *name) {
    return reel_population_get(world, folk, person, name);
}

static void children_regress_to_the_mean_by_heredity_and_keep_the_spread(void **unused) {
    (void)unused;
    reel_trait_def trait = {"height", 170, 8, 0.7f, 0, 1000};
    open_with((reel_population_def){&trait, 1, .life = NO_LIFE}, 1);
    double parents_squared = 0, product = 0, sum = 0, squared = 0;
    for (int i = 0; i < MANY; i++) {
        int mother = add(REEL_SEX_FEMALE, 30, 0, 0), father = add(REEL_SEX_MALE, 30, 0, 0);
        double parents = (get(mother, "height") + get(father, "height")) / 2 - 170;
        double child = get(add(REEL_SEX_ANY, 0, mother, father), "height") - 170;
        parents_squared += parents * parents;
        product += parents * child;
        sum += child;
        squared += child * child;
    }
    assert_near(product / parents_squared, 0.7, 0.03);
    assert_near(sum / MANY, 0, 0.2);
    assert_near(sqrt(squared / MANY), 8, 0.15);
    assert_near(reel_population_mean(world, folk, "height"), 170, 0.2);
}

static double gompertz_survival(double age, double lifespan, double frailty) {
    return exp(-frailty * (exp(7.5 * (age / lifespan - 1)) - exp(-7.5)));
}

static void deaths_follow_gompertz_and_a_trait_scales_them(void **unused) {
    (void)unused;
    reel_trait_def frailty = {"frailty", 1, REEL_ZERO, .high = 10};
    reel_life_def life = NO_LIFE;
    life.lifespan = 20;
    life.death_trait = "frailty";
    open_with((reel_population_def){&frailty, 1, .life = life}, 2);
    for (int person = 1; person <= MANY; person++)
        reel_population_set(world, folk, add(0, 0, 0, 0), "frailty", person % 2 ? 1 : 3);
    for (int age = 4; age <= 24; age += 4) {
        int before = reel_population_count(world, folk), alive[2] = {0};
        reel_population_advance(world, folk, 4);
        for (int person = 1; person <= MANY; person++)
            alive[person % 2] += facts(person).alive;
        assert_near(2.0 * alive[1] / MANY, gompertz_survival(age, 20, 1), 0.02);
        assert_near(2.0 * alive[0] / MANY, gompertz_survival(age, 20, 3), 0.02);
        assert_int_equal(reel_population_events(world, folk, NULL, 0),
                         before - alive[0] - alive[1]);
    }
}

static void births_come_at_their_rate_and_only_to_wives(void **unused) {
    (void)unused;
    reel_life_def life = NO_LIFE;
    life.birth_rate = 0.25f;
    life.birth_gap = REEL_ZERO;
    open_with((reel_population_def){.life = life}, 3);
    for (int i = 0; i < 2000; i++) {
        int wife = add(REEL_SEX_FEMALE, 32, 0, 0), husband = add(REEL_SEX_MALE, 30, 0, 0);
        reel_population_marry(world, folk, wife, husband);
        add(REEL_SEX_FEMALE, 25, 0, 0);
    }
    reel_population_advance(world, folk, 15);
    assert_near((reel_population_count(world, folk) - 6000) / 2000.0, 10 * 0.25, 0.12);
    for (int child = 6001; child <= reel_population_total(world, folk); child++) {
        assert_int_equal(facts(child).mother % 3, 1);
        assert_int_equal(facts(child).father, facts(child).mother + 1);
    }
}

static void needs_run_down_and_opinions_halve_as_the_world_ticks(void **unused) {
    (void)unused;
    reel_trait_def greed = {"greed", 0.25f, REEL_ZERO};
    reel_need_def needs[] = {{"food", .decay = 0.2f, .weight = 3}, {"gold", 0.5f, 4, 4, "greed"}};
    reel_opinion_def opinions[] = {{"king", 0.5f}, {"oath", REEL_ZERO}};
    open_with((reel_population_def){&greed, 1, needs, 2, opinions, 2, NO_LIFE, .year = 2}, 4);
    int person = add(0, 20, 0, 0);
    reel_population_stir(world, folk, person, "king", -3);
    reel_population_stir(world, folk, person, "oath", 0.4f);
    stage_run(world, 180);
    assert_near(reel_population_age(world, folk, person), 21.5, 1e-6);
    assert_near(get(person, "food"), 0.7, 1e-4);
    assert_near(get(person, "gold"), 0, 0);
    assert_near(get(person, "king"), -0.125, 1e-4);
    assert_near(get(person, "oath"), 0.4f, 0);
    assert_near(reel_population_change(world, folk, person, "gold", 7), 1, 0);
    assert_near(reel_population_contentment(world, folk, person), (3 * 0.7 + 1) / 4, 1e-4);
}

static void a_grudge_spreads_by_closeness(void **unused) {
    (void)unused;
    reel_trait_def heart = {"heart", 0.5f, REEL_ZERO};
    reel_opinion_def king = {"king", .reach = 2, .trait = "heart"};
    open_with((reel_population_def){&heart, 1, .opinions = &king, 1, NO_LIFE}, 5);
    const reel_sex she = REEL_SEX_FEMALE, he = REEL_SEX_MALE;
    int grandma = add(she, 90, 0, 0), grandpa = add(he, 90, 0, 0), father = add(he, 60, 0, 0);
    int mother = add(she, 60, grandma, grandpa), aunt = add(she, 58, grandma, grandpa);
    int cousin = add(he, 30, aunt, 0), cousins_child = add(he, 5, 0, cousin);
    int juan = add(he, 35, mother, father), sister = add(she, 33, mother, father);
    int half_brother = add(he, 25, 0, father), niece = add(she, 4, sister, 0);
    int wifes_mother = add(she, 60, 0, 0), wife = add(she, 35, wifes_mother, 0);
    int son = add(he, 9, wife, juan), stranger = add(he, 35, 0, 0);
    reel_population_marry(world, folk, juan, wife);
    reel_population_remove(world, folk, grandpa);
    reel_population_set(world, folk, sister, "heart", 1);
    reel_population_stir(world, folk, juan, "king", -0.8f);
    const struct {
        int person;
        float share;
    } expected[] = {{juan, 1},        {mother, 0.5f},        {father, 0.5f},
                    {sister, 1},      {wife, 0.5f},          {son, 0.5f},
                    {grandma, 0.25f}, {grandpa, 0},          {aunt, 0.25f},
                    {niece, 0.25f},   {half_brother, 0.25f}, {wifes_mother, 0.125f},
                    {cousin, 0.125f}, {cousins_child, 0},    {stranger, 0}};
    for (int i = 0; i < REEL_COUNT(expected); i++)
        assert_near(get(expected[i].person, "king"), -0.8 * expected[i].share, 1e-6);
    int household[4];
    assert_int_equal(reel_population_household(world, folk, son, household, 4), 3);
    assert_memory_equal(household, ((int[]){juan, wife, son}), 3 * sizeof(int));
}

// Wright's path rule, by comparing every line of up to two steps above each of two people.
static float blood_between(const reel_person *all, int one, int other) {
    static const int STEPS[7] = {0, 1, 1, 2, 2, 2, 2};
    int lines[2][7] = {{one}, {other}};
    for (int side = 0; side < 2; side++)
        for (int i = 1; i < 7; i++)
            lines[side][i] =
                i % 2 ? all[lines[side][(i - 1) / 2]].mother : all[lines[side][(i - 1) / 2]].father;
    float sum = 0;
    for (int i = 0; i < 7; i++)
        for (int j = 0; j < 7; j++)
            if (lines[0][i] && lines[0][i] == lines[1][j] &&
                !(i && j && lines[0][(i - 1) / 2] == lines[1][(j - 1) / 2]))
                sum += 1.0f / (float)(1 << (STEPS[i] + STEPS[j]));
    return sum;
}

static int is_parent(const reel_person *all, int one, int other) {
    return all[one].mother == other || all[one].father == other;
}

static int is_sibling(const reel_person *all, int one, int other) {
    return one != other && ((all[one].mother && all[one].mother == all[other].mother) ||
                            (all[one].father && all[one].father == all[other].father));
}

static float closeness_between(const reel_person *all, int one, int other) {
    int ours = all[one].spouse, theirs = all[other].spouse;
    int in_laws = is_parent(all, ours, other) + is_sibling(all, ours, other) +
                  is_parent(all, theirs, one) + is_sibling(all, theirs, one);
    return blood_between(all, one, other) + (ours == other ? 0.5f : 0) + 0.125f * (float)in_laws;
}

static void check_kin(const reel_person *all, int total, int person) {
    reel_relative kin[MOST_KIN];
    int count = reel_population_kin(world, folk, person, kin, MOST_KIN), living_kin = 0;
    assert_true(count <= MOST_KIN);
    for (int i = 0; i < count; i++) {
        assert_true(i == 0 || kin[i - 1].closeness >= kin[i].closeness);
        if (kin[i].alive)
            assert_near(kin[i].closeness, closeness_between(all, person, kin[i].person), 0);
        living_kin += kin[i].alive;
    }
    for (int other = 1; other <= total; other++)
        living_kin -=
            other != person && all[other].alive && closeness_between(all, person, other) > 0;
    assert_int_equal(living_kin, 0);
}

static void check_descent(const reel_person *all, int person) {
    reel_person child = all[person], mother = all[child.mother], father = all[child.father];
    assert_true(mother.sex == REEL_SEX_FEMALE && father.sex == REEL_SEX_MALE);
    assert_true(child.born - mother.born >= 18 - 1e-9 && child.born - mother.born < 42 + 1e-9);
    assert_true(child.born <= mother.born + mother.age + 1e-9);
    assert_true(child.born <= father.born + father.age + 1e-9);
    assert_true(fabs(mother.born - father.born) <= 12);
    assert_near(blood_between(all, child.mother, child.father), 0, 0);
}

static void after_a_century_kin_are_those_that_a_search_of_all_pairs_finds(void **unused) {
    (void)unused;
    open_with((reel_population_def){0}, 6);
    for (int seed = 1; seed <= test_seeds(20); seed++) {
        reel_population_clear(world, folk, (uint64_t)seed);
        for (int i = 0; i < 120; i++)
            add(0, i % 40, 0, 0);
        reel_population_advance(world, folk, 100);
        int total = reel_population_total(world, folk);
        reel_person *all = calloc((size_t)total + 1, sizeof *all);
        assert_true(total > 400);
        for (int person = 1; person <= total; person++)
            all[person] = facts(person);
        for (int person = 1; person <= total; person++) {
            if (person > 120)
                check_descent(all, person);
            if (all[person].alive && all[person].spouse)
                assert_true(all[all[person].spouse].alive &&
                            all[all[person].spouse].spouse == person);
            if (all[person].alive)
                check_kin(all, total, person);
        }
        free(all);
    }
}

static void places_hold_as_many_as_they_have_room_for(void **unused) {
    (void)unused;
    reel_life_def life = NO_LIFE;
    life.birth_rate = 12;
    open_with((reel_population_def){.life = life}, 7);
    int hut = reel_population_add_place(world, folk, &(reel_place_def){2, 1}), found[4];
    int wife = add(REEL_SEX_FEMALE, 30, 0, 0), husband = add(REEL_SEX_MALE, 30, 0, 0);
    int lodger = add(0, 30, 0, 0);
    assert_true(reel_population_house(world, folk, husband, hut));
    assert_true(reel_population_house(world, folk, wife, hut));
    assert_true(reel_population_house(world, folk, wife, hut));
    assert_false(reel_population_house(world, folk, lodger, hut));
    assert_true(reel_population_employ(world, folk, lodger, hut));
    assert_false(reel_population_employ(world, folk, wife, hut));
    reel_population_marry(world, folk, wife, husband);
    reel_population_advance(world, folk, 0.5);
    assert_int_equal(reel_population_residents(world, folk, hut, found, 4), 3);
    assert_memory_equal(found, ((int[]){wife, husband, 4}), 3 * sizeof(int));
    reel_population_remove(world, folk, husband);
    assert_int_equal(facts(wife).spouse, 0);
    assert_int_equal(reel_population_occupancy(world, folk, hut).residents, 2);
    reel_population_resize_place(world, folk, hut, &(reel_place_def){.beds = 1});
    assert_int_equal(facts(wife).home, hut);
    assert_int_equal(facts(4).home + facts(lodger).job, 0);
    assert_int_equal(reel_population_workers(world, folk, hut, found, 4), 0);
}

static void a_new_def_keeps_values_by_name_and_a_bad_one_changes_nothing(void **unused) {
    (void)unused;
    reel_trait_def traits[] = {{"wit"}, {"grit"}, {"luck", 0.9f, REEL_ZERO}, {"grit"}};
    open_with((reel_population_def){traits, 2}, 8);
    int person = add(0, 1, 0, 0);
    float grit = get(person, "grit");
    reel_make_population(world, "folk", &(reel_population_def){traits + 1, 3});
    assert_refused(world, "'grit' is used twice");
    reel_make_population(world, "folk",
                         &(reel_population_def){traits, 2, .life.birth_trait = "grot"});
    assert_refused(world, "life: there is no trait 'grot' (did you mean 'grit'?)");
    assert_true(get(person, "wit") > 0);
    assert_int_equal(reel_make_population(world, "folk", &(reel_population_def){traits + 1, 2}).id,
                     folk.id);
    assert_near(get(person, "grit"), grit, 0);
    assert_near(get(person, "luck"), 0.9f, 0);
    get(person, "lucky");
    assert_refused(world, "did you mean 'luck'");
}

static void mistakes_are_named(void **unused) {
    (void)unused;
    reel_trait_def wit = {"wit"};
    open_with((reel_population_def){&wit, 1}, 9);
    int woman = add(REEL_SEX_FEMALE, 20, 0, 0), man = add(REEL_SEX_MALE, 20, 0, 0);
    add(0, 0, man, 0);
    assert_refused(world, "mother: person 2 is of the other sex");
    add(0, 21, woman, 0);
    assert_refused(world, "not older");
    facts(3);
    assert_refused(world, "there is no person 3");
    reel_population_house(world, folk, man, 1);
    assert_refused(world, "there is no place 1");
    reel_population_stir(world, folk, man, "wit", 1);
    assert_refused(world, "not an opinion");
    reel_population_set(world, folk, man, "wit", NAN);
    assert_refused(world, "value");
    reel_population_advance(world, folk, -1);
    assert_refused(world, "years must be");
    reel_population_marry(world, folk, man, woman);
    reel_population_marry(world, folk, woman, man);
    assert_refused(world, "married already");
    reel_population_divorce(world, folk, man);
    assert_near(reel_population_closeness(world, folk, woman, man), 0, 0);
    reel_population_remove(world, folk, man);
    reel_population_set(world, folk, man, "wit", 1);
    assert_refused(world, "no longer alive");
    reel_population_count(world, (reel_population){9});
    assert_refused(world, "no such population");
}

static void a_rewind_repeats_and_the_hash_sees_a_value(void **unused) {
    (void)unused;
    reel_trait_def wit = {"wit"};
    open_with((reel_population_def){&wit, 1, .year = 0.05f}, 10);
    for (int i = 0; i < 100; i++)
        add(0, 20, 0, 0);
    reel_snapshot *snapshot = reel_world_snapshot(world, NULL);
    stage_run(world, 90);
    uint64_t hash = reel_world_hash(world, false);
    assert_true(reel_population_total(world, folk) > 150);
    assert_true(reel_world_restore(world, snapshot, NULL));
    assert_int_equal(reel_population_total(world, folk), 100);
    stage_run(world, 90);
    assert_int_equal(reel_world_hash(world, false), hash);
    reel_population_set(world, folk, reel_population_total(world, folk), "wit", 0.123f);
    assert_int_not_equal(reel_world_hash(world, false), hash);
    reel_snapshot_destroy(snapshot);
}

#define TEST(name) cmocka_unit_test_teardown(name, close_world)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(children_regress_to_the_mean_by_heredity_and_keep_the_spread),
        TEST(deaths_follow_gompertz_and_a_trait_scales_them),
        TEST(births_come_at_their_rate_and_only_to_wives),
        TEST(needs_run_down_and_opinions_halve_as_the_world_ticks),
        TEST(a_grudge_spreads_by_closeness),
        TEST(after_a_century_kin_are_those_that_a_search_of_all_pairs_finds),
        TEST(places_hold_as_many_as_they_have_room_for),
        TEST(a_new_def_keeps_values_by_name_and_a_bad_one_changes_nothing),
        TEST(mistakes_are_named),
        TEST(a_rewind_repeats_and_the_hash_sees_a_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
