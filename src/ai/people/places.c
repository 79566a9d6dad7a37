// Who lives and works where.
#include "people.h"

int people_add_place(people_register *people) {
    if (people->place_total == PEOPLE_MOST ||
        !REEL_RESERVE(people->arena, people->places, people->place_capacity,
                      people->place_total + 2))
        return 0;
    people->places[++people->place_total] = (people_place){0};
    return people->place_total;
}

static void leave(people_register *people, int person, people_role role) {
    people_place *place = &people->places[people->records[person].places[role]];
    int previous = people->links[person].previous[role], next = people->links[person].next[role];
    *(previous ? &people->links[previous].next[role] : &place->first[role]) = next;
    if (next)
        people->links[next].previous[role] = previous;
    place->count[role]--;
}

static void join(people_register *people, int person, people_role role) {
    people_place *place = &people->places[people->records[person].places[role]];
    people->links[person].previous[role] = 0;
    people->links[person].next[role] = place->first[role];
    if (place->first[role])
        people->links[place->first[role]].previous[role] = person;
    place->first[role] = person;
    place->count[role]++;
}

void people_assign(people_register *people, int person, people_role role, int place) {
    if (people->records[person].places[role])
        leave(people, person, role);
    people->records[person].places[role] = place;
    if (place)
        join(people, person, role);
}

// Sorted, since a list's order is not saved.
bool people_find_occupants(people_register *people, int place, people_role role) {
    people->found.count = 0;
    for (int person = people->places[place].first[role]; person;
         person = people->links[person].next[role])
        if (!people_list_add(people, &people->found, person))
            return false;
    people_list_sort(&people->found);
    return true;
}

bool people_set_room(people_register *people, int place, people_role role, int room) {
    if (room == people->places[place].room[role])
        return true;
    if (!people_find_occupants(people, place, role))
        return false;
    people->places[place].room[role] = room;
    for (int i = room; i < people->found.count; i++)
        people_assign(people, people->found.items[i], role, 0);
    return true;
}
