// What games ask of populations, with the checks of their arguments.
#include <string.h>

#include "populations.h"
#include "reel_fields.h"

// Each of these fails the world, and returns NULL or false, if it finds no such thing.

static people_register *people_of(reel_world *world, reel_population population) {
    const world_populations *all = world_populations_of(world);
    if (population.id >= 1 && population.id <= (uint64_t)all->count)
        return &all->items[population.id - 1].people;
    reel_world_fail(world, "there is no such population");
    return NULL;
}

static people_register *with_person(reel_world *world, reel_population population, int person) {
    people_register *people = people_of(world, population);
    if (!people || (person >= 1 && person <= people->total))
        return people;
    reel_world_fail(world, "there is no person %d", person);
    return NULL;
}

static people_register *with_living(reel_world *world, reel_population population, int person) {
    people_register *people = with_person(world, population, person);
    if (!people || people->records[person].is_alive)
        return people;
    reel_world_fail(world, "person %d is no longer alive", person);
    return NULL;
}

static people_register *with_place(reel_world *world, reel_population population, int place) {
    people_register *people = people_of(world, population);
    if (!people || (place >= 1 && place <= people->place_total))
        return people;
    reel_world_fail(world, "there is no place %d", place);
    return NULL;
}

static bool find_column(reel_world *world, const people_register *people, const char *name,
                        int *column) {
    *column = people ? people_find_column(people, name) : PEOPLE_NO_COLUMN;
    if (!people || *column != PEOPLE_NO_COLUMN)
        return people != NULL;
    reel_suggestion nearest = {.wanted = name ? name : ""};
    for (int i = 0; i < people->column_count; i++)
        reel_suggestion_offer(&nearest, people->columns[i].name);
    reel_world_fail(world, "there is no trait, need or opinion '%s'%s", nearest.wanted,
                    nearest.hint);
    return false;
}

static bool fits(reel_world *world, bool has_memory) {
    return has_memory || reel_world_fail_full(world);
}

static int hand_out(void *items, int capacity, const void *source, int count, size_t item_size) {
    int copied = count < capacity ? count : capacity;
    if (copied > 0)
        memcpy(items, source, (size_t)copied * item_size);
    return count;
}

static int hand_out_list(int *items, int capacity, const people_list *list) {
    return hand_out(items, capacity, list->items, list->count, sizeof *items);
}

void reel_population_clear(reel_world *world, reel_population population, uint64_t seed) {
    people_register *people = people_of(world, population);
    if (!people)
        return;
    people_clear(people);
    people->rng.state = seed ? seed : people->rng.state;
}

void reel_population_advance(reel_world *world, reel_population population, double years) {
    people_register *people = people_of(world, population);
    if (people && !(years >= 0 && years <= POPULATION_MOST_YEARS))
        reel_world_fail(world, "years must be from 0 to %d, not %g", POPULATION_MOST_YEARS, years);
    else if (people)
        fits(world, people_advance(people, years));
}

int reel_population_events(reel_world *world, reel_population population, reel_life_event *events,
                           int capacity) {
    const people_register *people = people_of(world, population);
    return people ? hand_out(events, capacity, people->events, people->event_count, sizeof *events)
                  : 0;
}

double reel_population_years(reel_world *world, reel_population population) {
    const people_register *people = people_of(world, population);
    return people ? people->now : 0;
}

static bool check_parent(reel_world *world, reel_population population, int parent, bool is_male,
                         double age) {
    if (!parent)
        return true;
    const people_register *people = with_person(world, population, parent);
    const char *role = is_male ? "father" : "mother";
    if (!people)
        return false;
    if (people->records[parent].is_male != is_male)
        return reel_world_fail(world, "%s: person %d is of the other sex", role, parent);
    return people->records[parent].born < people->now - age ||
           reel_world_fail(world, "%s: person %d is not older than the child", role, parent);
}

int reel_population_add(reel_world *world, reel_population population, const reel_person_def *def) {
    people_register *people = people_of(world, population);
    reel_person_def resolved;
    if (!people ||
        !world_resolve(world, &reel_person_def_fields, def, &resolved, sizeof resolved) ||
        !check_parent(world, population, resolved.mother, false, resolved.age) ||
        !check_parent(world, population, resolved.father, true, resolved.age))
        return 0;
    int person = people_add(people, &resolved);
    fits(world, person != 0);
    return person;
}

void reel_population_remove(reel_world *world, reel_population population, int person) {
    people_register *people = with_living(world, population, person);
    if (!people)
        return;
    people_end_life(people, person);
    people_drop_dead(people);
}

int reel_population_count(reel_world *world, reel_population population) {
    const people_register *people = people_of(world, population);
    return people ? people->living.count : 0;
}

int reel_population_total(reel_world *world, reel_population population) {
    const people_register *people = people_of(world, population);
    return people ? people->total : 0;
}

int reel_population_living(reel_world *world, reel_population population, int *people,
                           int capacity) {
    const people_register *all = people_of(world, population);
    return all ? hand_out_list(people, capacity, &all->living) : 0;
}

reel_person reel_population_person(reel_world *world, reel_population population, int person) {
    const people_register *people = with_person(world, population, person);
    if (!people)
        return (reel_person){0};
    const people_record *record = &people->records[person];
    return (reel_person){.alive = record->is_alive,
                         .sex = record->is_male ? REEL_SEX_MALE : REEL_SEX_FEMALE,
                         .born = record->born,
                         .age = people_age(people, person),
                         .mother = record->parents[PEOPLE_MOTHER],
                         .father = record->parents[PEOPLE_FATHER],
                         .spouse = record->spouse,
                         .home = record->places[PEOPLE_HOME],
                         .job = record->places[PEOPLE_JOB]};
}

double reel_population_age(reel_world *world, reel_population population, int person) {
    const people_register *people = with_person(world, population, person);
    return people ? people_age(people, person) : 0;
}

float reel_population_get(reel_world *world, reel_population population, int person,
                          const char *name) {
    const people_register *people = with_person(world, population, person);
    int column;
    return find_column(world, people, name, &column) ? people->columns[column].values[person] : 0;
}

void reel_population_set(reel_world *world, reel_population population, int person,
                         const char *name, float value) {
    people_register *people = with_living(world, population, person);
    int column;
    if (find_column(world, people, name, &column) &&
        world_check_finite(world, "value", &value, sizeof value))
        people_set(people, column, person, value);
}

float reel_population_change(reel_world *world, reel_population population, int person,
                             const char *name, float amount) {
    people_register *people = with_living(world, population, person);
    int column;
    if (!find_column(world, people, name, &column) ||
        !world_check_finite(world, "amount", &amount, sizeof amount))
        return 0;
    people_set(people, column, person, people->columns[column].values[person] + amount);
    return people->columns[column].values[person];
}

float reel_population_mean(reel_world *world, reel_population population, const char *name) {
    const people_register *people = people_of(world, population);
    int column;
    if (!find_column(world, people, name, &column) || people->living.count == 0)
        return 0;
    double sum = 0;
    for (int i = 0; i < people->living.count; i++)
        sum += people->columns[column].values[people->living.items[i]];
    return (float)(sum / people->living.count);
}

float reel_population_contentment(reel_world *world, reel_population population, int person) {
    const people_register *people = with_person(world, population, person);
    return people ? people_contentment(people, person) : 0;
}

void reel_population_stir(reel_world *world, reel_population population, int person,
                          const char *opinion, float amount) {
    people_register *people = with_person(world, population, person);
    int column;
    if (!find_column(world, people, opinion, &column) ||
        !world_check_finite(world, "amount", &amount, sizeof amount))
        return;
    if (people->columns[column].kind == PEOPLE_OPINION)
        fits(world, people_stir(people, column, person, amount));
    else
        reel_world_fail(world, "'%s' is not an opinion", opinion);
}

void reel_population_marry(reel_world *world, reel_population population, int person, int other) {
    people_register *people = with_living(world, population, person);
    if (!people || !with_living(world, population, other))
        return;
    people_record *first = &people->records[person], *second = &people->records[other];
    if (person == other) {
        reel_world_fail(world, "a marriage takes two people");
    } else if (first->spouse || second->spouse) {
        reel_world_fail(world, "person %d is married already", first->spouse ? person : other);
    } else {
        first->spouse = other;
        second->spouse = person;
    }
}

void reel_population_divorce(reel_world *world, reel_population population, int person) {
    people_register *people = with_living(world, population, person);
    if (!people)
        return;
    people->records[people->records[person].spouse].spouse = 0;
    people->records[person].spouse = 0;
}

int reel_population_kin(reel_world *world, reel_population population, int person,
                        reel_relative *relatives, int capacity) {
    people_register *people = with_person(world, population, person);
    if (!people || !fits(world, people_find_kin(people, person)))
        return 0;
    return hand_out(relatives, capacity, people->kin, people->kin_count, sizeof *relatives);
}

float reel_population_closeness(reel_world *world, reel_population population, int person,
                                int other) {
    people_register *people = with_person(world, population, person);
    if (!people || !with_person(world, population, other) ||
        !fits(world, people_find_kin(people, person)))
        return 0;
    for (int i = 0; i < people->kin_count; i++)
        if (people->kin[i].person == other)
            return people->kin[i].closeness;
    return 0;
}

int reel_population_household(reel_world *world, reel_population population, int person,
                              int *people, int capacity) {
    people_register *all = with_living(world, population, person);
    if (!all || !fits(world, people_find_household(all, person)))
        return 0;
    return hand_out_list(people, capacity, &all->found);
}

static void set_room(reel_world *world, people_register *people, int place, reel_place_def def) {
    fits(world, people_set_room(people, place, PEOPLE_HOME, def.beds) &&
                    people_set_room(people, place, PEOPLE_JOB, def.jobs));
}

int reel_population_add_place(reel_world *world, reel_population population,
                              const reel_place_def *def) {
    people_register *people = people_of(world, population);
    reel_place_def resolved;
    if (!people || !world_resolve(world, &reel_place_def_fields, def, &resolved, sizeof resolved))
        return 0;
    int place = people_add_place(people);
    if (fits(world, place != 0))
        set_room(world, people, place, resolved);
    return place;
}

void reel_population_resize_place(reel_world *world, reel_population population, int place,
                                  const reel_place_def *def) {
    people_register *people = with_place(world, population, place);
    reel_place_def resolved;
    if (people && world_resolve(world, &reel_place_def_fields, def, &resolved, sizeof resolved))
        set_room(world, people, place, resolved);
}

reel_occupancy reel_population_occupancy(reel_world *world, reel_population population, int place) {
    const people_register *people = with_place(world, population, place);
    people_place found = people ? people->places[place] : (people_place){0};
    return (reel_occupancy){found.room[PEOPLE_HOME], found.count[PEOPLE_HOME],
                            found.room[PEOPLE_JOB], found.count[PEOPLE_JOB]};
}

static bool assign(reel_world *world, reel_population population, int person, people_role role,
                   int place) {
    people_register *people = with_living(world, population, person);
    if (!people || (place && !with_place(world, population, place)))
        return false;
    if (place && place != people->records[person].places[role] &&
        people->places[place].count[role] >= people->places[place].room[role])
        return false;
    people_assign(people, person, role, place);
    return true;
}

bool reel_population_house(reel_world *world, reel_population population, int person, int place) {
    return assign(world, population, person, PEOPLE_HOME, place);
}

bool reel_population_employ(reel_world *world, reel_population population, int person, int place) {
    return assign(world, population, person, PEOPLE_JOB, place);
}

static int list_occupants(reel_world *world, people_register *people, int place, people_role role,
                          int *items, int capacity) {
    if (!people || !fits(world, people_find_occupants(people, place, role)))
        return 0;
    return hand_out_list(items, capacity, &people->found);
}

int reel_population_residents(reel_world *world, reel_population population, int place, int *people,
                              int capacity) {
    people_register *all = with_place(world, population, place);
    return list_occupants(world, all, place, PEOPLE_HOME, people, capacity);
}

int reel_population_workers(reel_world *world, reel_population population, int place, int *people,
                            int capacity) {
    people_register *all = with_place(world, population, place);
    return list_occupants(world, all, place, PEOPLE_JOB, people, capacity);
}
