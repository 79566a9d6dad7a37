// Years in the life of small and large populations, through the calls that a game makes.
#include <stdio.h>
#include <stdlib.h>

#include <reel/reel.h>

#include "bench.h"

enum {
    SMALL = 500,
    MIDDLE = 5000,
    LARGE = 50000,
    TRAITS = 72,
    NEEDS = 10,
    OPINIONS = 6,
    // The traits that somebody's month reads.
    READ_TRAITS = 24,
    DAYS_A_MONTH = 30,
    // Enough for three generations, so that people have cousins.
    SETTLING_YEARS = 70,
    // One in this many is stirred in a month, and one in this many moves and changes jobs.
    STIRRED = 100,
    MOVING = 50,
    PEOPLE_A_PLACE = 20,
    // Every round of every size lives this many months of people.
    WORK = 3 * LARGE,
    ROUNDS = 7
};

typedef struct town {
    reel_world *world;
    reel_snapshot *start;
    reel_population people;
    int size, places, *living;
    reel_rng rng;
    double months_lived, contentment;
} town;

static char names[TRAITS + NEEDS + OPINIONS][16];

static reel_population make_population(reel_world *world) {
    reel_trait_def traits[TRAITS];
    reel_need_def needs[NEEDS];
    reel_opinion_def opinions[OPINIONS];
    for (int i = 0; i < REEL_COUNT(names); i++)
        snprintf(names[i], sizeof names[i], "value_%d", i);
    for (int i = 0; i < TRAITS; i++)
        traits[i] = (reel_trait_def){names[i]};
    for (int i = 0; i < NEEDS; i++)
        needs[i] = (reel_need_def){names[TRAITS + i], .decay = 1, .trait = names[i]};
    for (int i = 0; i < OPINIONS; i++)
        opinions[i] = (reel_opinion_def){names[TRAITS + NEEDS + i], .trait = names[NEEDS]};
    reel_population_def def = {traits, TRAITS, needs, NEEDS, opinions, OPINIONS};
    def.life = (reel_life_def){.birth_rate = 0.125f, .death_trait = names[NEEDS + 1]};
    return reel_make_population(world, "citizens", &def);
}

static void move(town *scene, int person) {
    int home = (int)reel_rng_int(&scene->rng, 1, scene->places);
    int job = (int)reel_rng_int(&scene->rng, 1, scene->places);
    reel_population_house(scene->world, scene->people, person, home);
    reel_population_employ(scene->world, scene->people, person, job);
}

static void take_turn(town *scene, int person) {
    reel_world *world = scene->world;
    float sum = 0;
    for (int i = 0; i < READ_TRAITS; i++)
        sum += reel_population_get(world, scene->people, person, names[i * TRAITS / READ_TRAITS]);
    for (int i = 0; i < NEEDS; i++)
        reel_population_change(world, scene->people, person, names[TRAITS + i], sum / 144);
    scene->contentment += reel_population_contentment(world, scene->people, person);
    int64_t luck = reel_rng_int(&scene->rng, 0, STIRRED * MOVING - 1);
    if (luck % STIRRED == 0)
        reel_population_stir(world, scene->people, person,
                             names[TRAITS + NEEDS + person % OPINIONS], -0.5f);
    if (luck / STIRRED == 0)
        move(scene, person);
}

static int list_living(town *scene) {
    return reel_population_living(scene->world, scene->people, scene->living, 4 * scene->size);
}

static void live(void *context) {
    town *scene = context;
    for (int month = 0; month < WORK / scene->size; month++) {
        for (int day = 0; day < DAYS_A_MONTH; day++)
            reel_population_advance(scene->world, scene->people, 1 / (12.0 * DAYS_A_MONTH));
        int count = list_living(scene);
        for (int i = 0; i < count; i++)
            take_turn(scene, scene->living[i]);
        scene->months_lived += count;
    }
}

static void reset(void *context) {
    town *scene = context;
    reel_world_restore(scene->world, scene->start, NULL);
    scene->rng.state = 1;
    scene->months_lived = scene->contentment = 0;
}

// Founders who have had a lifetime of offspring, of whom exactly `size` live.
static bool open_town(town *scene, int size) {
    *scene = (town){reel_world_create(&(reel_world_def){.seed = 1}, NULL), .size = size,
                    .places = size / PEOPLE_A_PLACE, calloc(4 * (size_t)size, sizeof(int))};
    if (!scene->world || !scene->living || !reel_world_step(scene->world, NULL, NULL))
        return false;
    reel_world *world = scene->world;
    scene->people = make_population(world);
    for (int i = 0; i < size * 2 / 3; i++)
        reel_population_add(world, scene->people, &(reel_person_def){.age = i % 60});
    reel_population_advance(world, scene->people, SETTLING_YEARS);
    for (int count = list_living(scene); count != size; count += count < size ? 1 : -1) {
        if (count < size)
            reel_population_add(world, scene->people, &(reel_person_def){.age = count % 40});
        else
            reel_population_remove(world, scene->people, scene->living[count - size - 1]);
    }
    for (int i = 0; i < scene->places; i++)
        reel_population_add_place(world, scene->people,
                                  &(reel_place_def){2 * PEOPLE_A_PLACE, PEOPLE_A_PLACE});
    for (int i = 0, count = list_living(scene); i < count; i++) {
        move(scene, scene->living[i]);
        for (int need = 0; need < NEEDS; need++)
            reel_population_set(world, scene->people, scene->living[i], names[TRAITS + need], 0.5f);
    }
    scene->start = reel_world_snapshot(world, NULL);
    return scene->start && !reel_world_failure(world);
}

static void close_town(town *scene) {
    reel_snapshot_destroy(scene->start);
    reel_world_destroy(scene->world);
    free(scene->living);
}

static void race(const char *name, town *large, town *small) {
    bench_times times =
        bench_compare((bench_side){reset, live, large}, (bench_side){reset, live, small}, ROUNDS);
    double each = times.reel * 1e9 / large->months_lived;
    double base = times.peer * 1e9 / small->months_lived;
    bench_report(
        &(bench_row){name,
                     "500 citizens",
                     "ns/citizen-month",
                     each,
                     base,
                     {{"growth", each / base},
                      {"contentment", large->contentment / large->months_lived},
                      {"peer_mean_size", small->months_lived * small->size / WORK},
                      {"ever_lived", reel_population_total(large->world, large->people)}}});
}

bool bench_citizens(void) {
    town small, middle, large;
    bool is_open = open_town(&small, SMALL);
    is_open = open_town(&middle, MIDDLE) && is_open;
    is_open = open_town(&large, LARGE) && is_open;
    if (is_open) {
        race("citizens", &large, &small);
        race("citizens/5000", &middle, &small);
    } else {
        fprintf(stderr, "citizens: out of memory\n");
    }
    close_town(&small);
    close_town(&middle);
    close_town(&large);
    return is_open;
}
