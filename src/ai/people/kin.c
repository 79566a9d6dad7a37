// Family trees, and what spreads through them.
#include <stdlib.h>

#include "people.h"

#define SPOUSE_CLOSENESS 0.5f
#define IN_LAW_CLOSENESS 0.125f

enum {
    // How far blood is followed up, and then down.
    GENERATIONS = 2,
    // Somebody, their parents and their grandparents.
    LINEAGE = 7
};

// By the steps up to a common ancestor, then the steps down.
static const reel_relation RELATIONS[GENERATIONS + 1][GENERATIONS + 1] = {
    {0, REEL_RELATION_CHILD, REEL_RELATION_GRANDCHILD},
    {REEL_RELATION_PARENT, REEL_RELATION_SIBLING, REEL_RELATION_NIECE_OR_NEPHEW},
    {REEL_RELATION_GRANDPARENT, REEL_RELATION_AUNT_OR_UNCLE, REEL_RELATION_COUSIN},
};

void people_link_child(people_register *people, int child) {
    for (int side = 0; side < PEOPLE_PARENTS; side++) {
        int parent = people->records[child].parents[side];
        if (parent) {
            people->links[child].next_child[side] = people->links[parent].first_child;
            people->links[parent].first_child = child;
        }
    }
}

int people_next_child(const people_register *people, int parent, int child) {
    return people->links[child].next_child[people->records[parent].is_male];
}

#define EACH_CHILD(child, people, parent)                                                          \
    for (int(child) = (people)->links[parent].first_child; (child);                                \
         (child) = people_next_child(people, parent, child))

static void list_lineage(const people_register *people, int person, int lineage[LINEAGE]) {
    lineage[0] = person;
    for (int i = 1; i < LINEAGE; i++)
        lineage[i] = people->records[lineage[(i - 1) / 2]].parents[(i - 1) % 2];
}

bool people_share_blood(const people_register *people, int person, int other) {
    int ours[LINEAGE], theirs[LINEAGE];
    list_lineage(people, person, ours);
    list_lineage(people, other, theirs);
    for (int i = 0; i < LINEAGE; i++)
        for (int j = 0; j < LINEAGE; j++)
            if (ours[i] && ours[i] == theirs[j])
                return true;
    return false;
}

typedef struct kin_search {
    people_register *people;
    int person;
    bool is_out_of_memory;
} kin_search;

static void note(kin_search *search, int person, reel_relation relation, float closeness) {
    people_register *people = search->people;
    if (!person || person == search->person)
        return;
    if (REEL_RESERVE(people->arena, people->kin, people->kin_capacity, people->kin_count + 1))
        people->kin[people->kin_count++] =
            (reel_relative){person, relation, closeness, people->records[person].is_alive};
    else
        search->is_out_of_memory = true;
}

// Notes somebody and their offspring, but for the child through whom the search came up.
static void descend(kin_search *search, int person, int skipped, int up, int down) {
    note(search, person, RELATIONS[up][down], 1.0f / (float)(1 << (up + down)));
    if (down == GENERATIONS)
        return;
    EACH_CHILD(child, search->people, person) {
        if (child != skipped)
            descend(search, child, 0, up, down + 1);
    }
}

static void ascend(kin_search *search, int person, int from, int up) {
    descend(search, person, from, up, 0);
    for (int side = 0; side < PEOPLE_PARENTS && up < GENERATIONS; side++)
        if (search->people->records[person].parents[side])
            ascend(search, search->people->records[person].parents[side], person, up + 1);
}

// The dead remember a spouse, who no longer counts them as one.
static int present_spouse(const people_register *people, int person) {
    return people->records[person].is_alive ? people->records[person].spouse : 0;
}

// Notes the parents and the siblings of `person` as in-laws; or else the siblings' spouses.
static void note_in_laws(kin_search *search, int person, bool takes_spouses) {
    const people_register *people = search->people;
    const int *parents = people->records[person].parents;
    for (int side = 0; side < PEOPLE_PARENTS; side++) {
        if (!takes_spouses)
            note(search, parents[side], REEL_RELATION_IN_LAW, IN_LAW_CLOSENESS);
        EACH_CHILD(sibling, people, parents[side]) {
            bool was_met =
                side == PEOPLE_FATHER && parents[PEOPLE_MOTHER] &&
                people->records[sibling].parents[PEOPLE_MOTHER] == parents[PEOPLE_MOTHER];
            if (sibling != person && !was_met)
                note(search, takes_spouses ? present_spouse(people, sibling) : sibling,
                     REEL_RELATION_IN_LAW, IN_LAW_CLOSENESS);
        }
    }
}

static int compare_people(const void *first, const void *second) {
    const reel_relative *one = first, *other = second;
    return one->person != other->person ? one->person - other->person
                                        : (int)one->relation - (int)other->relation;
}

static int compare_closeness(const void *first, const void *second) {
    const reel_relative *one = first, *other = second;
    if (one->closeness != other->closeness)
        return one->closeness < other->closeness ? 1 : -1;
    return one->relation != other->relation ? (int)one->relation - (int)other->relation
                                            : one->person - other->person;
}

// Closeness comes in powers of two, so the sums are the same in any order.
static void merge_kin(people_register *people) {
    if (people->kin_count < 2)
        return;
    qsort(people->kin, (size_t)people->kin_count, sizeof *people->kin, compare_people);
    int last = 0;
    for (int i = 1; i < people->kin_count; i++) {
        if (people->kin[i].person == people->kin[last].person)
            people->kin[last].closeness += people->kin[i].closeness;
        else
            people->kin[++last] = people->kin[i];
    }
    people->kin_count = last + 1;
    qsort(people->kin, (size_t)people->kin_count, sizeof *people->kin, compare_closeness);
}

bool people_find_kin(people_register *people, int person) {
    kin_search search = {people, person};
    int spouse = people->records[person].spouse;
    people->kin_count = 0;
    ascend(&search, person, 0, 0);
    note(&search, spouse, REEL_RELATION_SPOUSE, SPOUSE_CLOSENESS);
    note_in_laws(&search, spouse, false);
    note_in_laws(&search, person, true);
    EACH_CHILD(child, people, person) {
        note(&search, present_spouse(people, child), REEL_RELATION_IN_LAW, IN_LAW_CLOSENESS);
    }
    merge_kin(people);
    return !search.is_out_of_memory;
}

bool people_stir(people_register *people, int column, int person, float amount) {
    const people_column *opinion = &people->columns[column];
    if (!people_find_kin(people, person))
        return false;
    if (people->records[person].is_alive)
        people_set(people, column, person, opinion->values[person] + amount);
    for (int i = 0; i < people->kin_count; i++) {
        reel_relative kin = people->kin[i];
        float share =
            kin.closeness * opinion->weight * people_factor(people, opinion->trait, kin.person);
        if (kin.alive)
            people_set(people, column, kin.person, opinion->values[kin.person] + amount * share);
    }
    return true;
}

// The parent with whom a child lives, or 0 for anybody who is on their own.
static int guardian_of(const people_register *people, int person) {
    const people_record *record = &people->records[person];
    if (record->spouse || people_age(people, person) >= people->life.adult_age)
        return 0;
    for (int side = 0; side < PEOPLE_PARENTS; side++)
        if (people->records[record->parents[side]].is_alive)
            return record->parents[side];
    return 0;
}

static bool add_with_children(people_register *people, int person) {
    if (!people_list_add(people, &people->found, person))
        return false;
    EACH_CHILD(child, people, person) {
        if (people->records[child].is_alive && guardian_of(people, child) == person &&
            !add_with_children(people, child))
            return false;
    }
    return true;
}

bool people_find_household(people_register *people, int person) {
    people->found.count = 0;
    while (guardian_of(people, person))
        person = guardian_of(people, person);
    int spouse = people->records[person].spouse;
    if (!add_with_children(people, person) || (spouse && !add_with_children(people, spouse)))
        return false;
    people_list_sort(&people->found);
    return true;
}
