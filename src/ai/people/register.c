// Who there is, and who there has been.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>

#include "people.h"

bool people_list_add(people_register *people, people_list *list, int person) {
    if (!REEL_RESERVE(people->arena, list->items, list->capacity, list->count + 1))
        return false;
    list->items[list->count++] = person;
    return true;
}

static int compare_numbers(const void *first, const void *second) {
    return *(const int *)first - *(const int *)second;
}

void people_list_sort(people_list *list) {
    if (list->count > 1)
        qsort(list->items, (size_t)list->count, sizeof(int), compare_numbers);
}

typedef struct growing_array {
    void **items;
    size_t item_size;
    void *grown;
} growing_array;

// The arrays share one capacity, so either all grow or none does.
bool people_reserve(people_register *people, int total) {
    if (total < people->capacity)
        return true;
    size_t old = (size_t)people->capacity, capacity = (size_t)total + total / 2 + 64;
    growing_array arrays[PEOPLE_MOST_COLUMNS + 2] = {
        {(void **)&people->records, sizeof(people_record)},
        {(void **)&people->links, sizeof(people_links)}};
    int count = 2;
    for (int i = 0; i < people->column_count; i++)
        arrays[count++] = (growing_array){(void **)&people->columns[i].values, sizeof(float)};
    bool fits = total <= PEOPLE_MOST;
    for (int i = 0; i < count && fits; i++) {
        arrays[i].grown = reel_arena_alloc(people->arena, capacity * arrays[i].item_size);
        fits = arrays[i].grown != NULL;
    }
    for (const growing_array *array = arrays; array < arrays + count; array++) {
        if (!fits) {
            reel_arena_free(people->arena, array->grown, capacity * array->item_size);
            continue;
        }
        if (old > 0)
            memcpy(array->grown, *array->items, old * array->item_size);
        reel_arena_free(people->arena, *array->items, old * array->item_size);
        *array->items = array->grown;
    }
    people->capacity = fits ? (int)capacity : people->capacity;
    return fits;
}

void people_clear(people_register *people) {
    people->now = 0;
    people->total = people->living.count = people->place_total = people->event_count = 0;
}

int people_add(people_register *people, const reel_person_def *def) {
    int person = people->total + 1;
    if (!people_reserve(people, person) || !people_list_add(people, &people->living, person))
        return 0;
    people->total = person;
    bool is_male =
        def->sex == REEL_SEX_ANY ? reel_rng_bits(&people->rng) & 1 : def->sex == REEL_SEX_MALE;
    people->records[person] = (people_record){.born = people->now - def->age,
                                              .parents = {def->mother, def->father},
                                              .is_alive = true,
                                              .is_male = is_male};
    people->links[person] = (people_links){0};
    people_link_child(people, person);
    for (int column = 0; column < people->column_count; column++)
        people_draw(people, column, person);
    return person;
}

void people_end_life(people_register *people, int person) {
    people_record *record = &people->records[person];
    people_assign(people, person, PEOPLE_HOME, 0);
    people_assign(people, person, PEOPLE_JOB, 0);
    people->records[record->spouse].spouse = 0;
    record->is_alive = false;
    record->ended = people->now;
}

void people_drop_dead(people_register *people) {
    people_list *living = &people->living;
    int kept = 0;
    for (int i = 0; i < living->count; i++)
        if (people->records[living->items[i]].is_alive)
            living->items[kept++] = living->items[i];
    living->count = kept;
}

static bool is_sound(const people_register *people, int person) {
    const people_record *record = &people->records[person];
    for (int side = 0; side < PEOPLE_PARENTS; side++) {
        int parent = record->parents[side];
        if (parent < 0 || parent >= person || (parent && people->records[parent].is_male != side))
            return false;
    }
    for (int role = 0; role < PEOPLE_ROLES; role++)
        if (record->places[role] < 0 ||
            record->places[role] > (record->is_alive ? people->place_total : 0))
            return false;
    if (record->spouse < 0 || record->spouse > people->total || record->spouse == person)
        return false;
    const people_record *spouse = &people->records[record->spouse];
    if (record->is_alive && record->spouse && (!spouse->is_alive || spouse->spouse != person))
        return false;
    return record->is_male <= 1 && isfinite(record->born + record->ended) &&
           record->born <= people->now;
}

bool people_relink(people_register *people, reel_error *error) {
    if (!isfinite(people->now))
        return reel_fail(error, "the year is no number");
    for (int i = 0; i < people->event_count; i++)
        if ((unsigned)people->events[i].kind > REEL_LIFE_EVENT_KIND_DIED)
            return reel_fail(error, "an event is of no known kind");
    for (int place = 1; place <= people->place_total; place++) {
        const int *room = people->places[place].room;
        people->places[place] = (people_place){{room[PEOPLE_HOME], room[PEOPLE_JOB]}};
    }
    people->living.count = 0;
    for (int person = 1; person <= people->total; person++) {
        people_record *record = &people->records[person];
        if (!is_sound(people, person))
            return reel_fail(error, "person %d has impossible kin, places or dates", person);
        if (record->is_alive && !people_list_add(people, &people->living, person))
            return reel_fail(error, "out of memory");
        people->links[person] = (people_links){0};
        people_link_child(people, person);
        for (int role = 0; role < PEOPLE_ROLES; role++) {
            int place = record->places[role];
            record->places[role] = 0;
            people_assign(people, person, role, place);
        }
    }
    return true;
}

// The dead never change, so those before the first who lives are left out.
uint64_t people_hash(const people_register *people, uint64_t hash) {
    hash = reel_hash_number(reel_hash_number(hash, people->rng.state), (uint64_t)people->total);
    hash = reel_hash_bytes(hash, &people->now, sizeof people->now);
    for (int place = 1; place <= people->place_total; place++)
        for (int role = 0; role < PEOPLE_ROLES; role++)
            hash = reel_hash_number(hash, (uint64_t)people->places[place].room[role]);
    if (people->living.count == 0)
        return hash;
    int first = people->living.items[0];
    size_t count = (size_t)people->total + 1 - first;
    hash = reel_hash_bytes(hash, people->records + first, count * sizeof(people_record));
    for (int i = 0; i < people->column_count; i++)
        hash = reel_hash_bytes(hash, people->columns[i].values + first, count * sizeof(float));
    return hash;
}
