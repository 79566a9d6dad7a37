// People with values, kin and places, in an arena and with no world. Callers check numbers of
// people and places. A function that returns false or 0 has run out of memory, unless it says more.
#ifndef REEL_AI_PEOPLE_H
#define REEL_AI_PEOPLE_H

#include <reel/memory.h>
#include <reel/population_def.h>
#include <reel/random.h>

enum {
    PEOPLE_MOST = 1 << 24,
    PEOPLE_MOST_COLUMNS = 256,
    PEOPLE_NAME_SIZE = 48,
    PEOPLE_NAME_SLOTS = 4 * PEOPLE_MOST_COLUMNS,
    // Risks of death are kept for ages up to twice the lifespan.
    PEOPLE_RISK_STEPS = 256,
    PEOPLE_NO_COLUMN = -1
};

typedef enum people_kind {
    PEOPLE_TRAIT,
    PEOPLE_NEED,
    PEOPLE_OPINION,
} people_kind;

typedef enum people_role {
    PEOPLE_HOME,
    PEOPLE_JOB,
    PEOPLE_ROLES
} people_role;

enum {
    PEOPLE_MOTHER,
    PEOPLE_FATHER,
    PEOPLE_PARENTS
};

// One named value of everybody.
typedef struct people_column {
    char name[PEOPLE_NAME_SIZE];
    people_kind kind;
    float mean, spread, heredity, low, high;
    // A need's decay or an opinion's half-life; a need's weight or an opinion's reach.
    float fading, weight;
    // The column that scales `weight`.
    int trait;
    float *values;
} people_column;

// What saves and hashes cover of a person. It has no padding.
typedef struct people_record {
    double born, ended;
    int parents[PEOPLE_PARENTS], spouse, places[PEOPLE_ROLES];
    uint16_t is_alive, is_male;
} people_record;

// Lists through the people, which follow from their records.
typedef struct people_links {
    int first_child, next_child[PEOPLE_PARENTS];
    int previous[PEOPLE_ROLES], next[PEOPLE_ROLES];
} people_links;

typedef struct people_place {
    int room[PEOPLE_ROLES], count[PEOPLE_ROLES], first[PEOPLE_ROLES];
} people_place;

typedef struct people_list {
    int *items;
    int count, capacity;
} people_list;

// Arrays go by the number of a person or a place. Item 0 is nobody, and stays zero.
typedef struct people_register {
    reel_arena *arena;
    reel_rng rng;
    double now;
    int total, capacity;
    people_record *records;
    people_links *links;
    people_list living;

    // Traits, then needs, then opinions.
    people_column *columns;
    int column_count, first_need, first_opinion;
    // Columns plus one, by the hash of their names.
    uint16_t name_slots[PEOPLE_NAME_SLOTS];
    // Its names of traits are replaced by the three columns.
    reel_life_def life;
    int death_trait, marriage_trait, birth_trait;
    float risks[PEOPLE_RISK_STEPS];

    people_place *places;
    int place_total, place_capacity;
    reel_life_event *events;
    int event_count, event_capacity;

    // The answers of people_find_kin, and of people_find_household and people_find_occupants.
    reel_relative *kin;
    int kin_count, kin_capacity;
    people_list found;
} people_register;

static inline double people_age(const people_register *people, int person) {
    const people_record *record = &people->records[person];
    return (record->is_alive ? people->now : record->ended) - record->born;
}

// A trait as a factor: 1 without one, and never below 0.
static inline float people_factor(const people_register *people, int trait, int person) {
    float value = trait == PEOPLE_NO_COLUMN ? 1 : people->columns[trait].values[person];
    return value > 0 ? value : 0;
}

// register.c

bool people_list_add(people_register *people, people_list *list, int person);
void people_list_sort(people_list *list);
// Makes room for people up to this number.
bool people_reserve(people_register *people, int total);
void people_clear(people_register *people);
// `def` is resolved.
int people_add(people_register *people, const reel_person_def *def);
// The first leaves them in `living`, until the second is called.
void people_end_life(people_register *people, int person);
void people_drop_dead(people_register *people);
// Checks records and places that were read from outside, and makes all lists again.
bool people_relink(people_register *people, reel_error *error);
uint64_t people_hash(const people_register *people, uint64_t hash);

// columns.c

// `def` is resolved, but not the items of its lists. On failure nothing changes.
bool people_define(people_register *people, const reel_population_def *def, reel_error *error);
int people_find_column(const people_register *people, const char *name);
// Gives somebody their first value.
void people_draw(people_register *people, int column, int person);
void people_set(people_register *people, int column, int person, float value);
float people_contentment(const people_register *people, int person);
void people_fade(people_register *people, double years);

// life.c

void people_tabulate_risks(people_register *people);
bool people_advance(people_register *people, double years);

// kin.c

void people_link_child(people_register *people, int child);
// The next of a parent's children after one, or 0.
int people_next_child(const people_register *people, int parent, int child);
// Whether they have a grandparent, or anybody nearer, in common.
bool people_share_blood(const people_register *people, int person, int other);
bool people_find_kin(people_register *people, int person);
bool people_find_household(people_register *people, int person);
bool people_stir(people_register *people, int column, int person, float amount);

// places.c

int people_add_place(people_register *people);
// Place 0 takes them out. It does not ask whether there is room.
void people_assign(people_register *people, int person, people_role role, int place);
bool people_find_occupants(people_register *people, int place, people_role role);
bool people_set_room(people_register *people, int place, people_role role, int room);

#endif
