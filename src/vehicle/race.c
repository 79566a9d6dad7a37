// Laps, positions, and the ring of cells.
#include "base/internal.h"

#include <reel/race.h>

#include <reel/hash.h>

#define CELL_LENGTH 12.0f
// A racer is lost this far outside the fences, or under the road.
#define LOST_OUTSIDE 6.0f
#define LOST_BELOW 2.5f
// One that comes back further along than this has cut the course, and is still lost.
#define LONGEST_CUT 60.0f
#define WRONG_WAY_SPEED 2.0f
// How much flat road a rescued racer gets before a jump, and how much room from others.
#define RUN_UP 70.0f
#define ELBOW_ROOM 6.0f

struct reel_race {
    reel_arena *arena;
    const reel_course *course;
    reel_race_member *members;
    int count, capacity;
    // The first member of each cell, or -1.
    int *cells;
    int cell_count, laps;
    bool is_started;
};

reel_race *reel_race_create(reel_arena *arena, const reel_course *course, reel_error *error) {
    int cell_count = (int)ceilf(reel_course_length(course) / CELL_LENGTH);
    reel_race *race = reel_arena_alloc(arena, sizeof *race + sizeof(int) * (size_t)cell_count);
    if (!race) {
        reel_arena_fail(arena, error);
        return NULL;
    }
    *race = (reel_race){arena, course, .cells = (int *)(race + 1), .cell_count = cell_count};
    for (int i = 0; i < cell_count; i++)
        race->cells[i] = -1;
    return race;
}

void reel_race_destroy(reel_race *race) {
    if (!race)
        return;
    reel_arena_free(race->arena, race->members, sizeof *race->members * (size_t)race->capacity);
    reel_arena_free(race->arena, race, sizeof *race + sizeof(int) * (size_t)race->cell_count);
}

const reel_course *reel_race_course(const reel_race *race) {
    return race->course;
}

bool reel_race_is_started(const reel_race *race) {
    return race->is_started;
}

int reel_race_size(const reel_race *race) {
    return race->count;
}

const reel_race_member *reel_race_get_member(const reel_race *race, int member) {
    return member >= 0 && member < race->count && race->members[member].user
               ? &race->members[member]
               : NULL;
}

static int cell_of(const reel_race *race, float distance) {
    float share = distance / reel_course_length(race->course);
    return (int)((share - floorf(share)) * (float)race->cell_count) % race->cell_count;
}

static void enter_cell(reel_race *race, int member) {
    int *first = &race->cells[cell_of(race, race->members[member].place.distance)];
    race->members[member].next = *first;
    *first = member;
}

static void leave_cell(reel_race *race, int member) {
    int *link = &race->cells[cell_of(race, race->members[member].place.distance)];
    while (*link != member)
        link = &race->members[*link].next;
    *link = race->members[member].next;
}

static void reset_standing(const reel_race *race, reel_race_member *member) {
    member->standing = (reel_standing){
        .place = 1, .lap = 1, .progress = reel_course_gap(race->course, 0, member->place.distance)};
}

static bool is_racer(const reel_race_member *member) {
    return member->user && member->role == REEL_ROLE_RACER;
}

static bool is_ahead(const reel_race_member *member, const reel_race_member *other) {
    const reel_standing *own = &member->standing, *theirs = &other->standing;
    if (own->finished != theirs->finished)
        return own->finished;
    double lead = own->finished ? theirs->time - own->time : own->progress - theirs->progress;
    return lead > 0 || (lead == 0 && member < other);
}

static void rank(reel_race *race) {
    const reel_race_member *end = race->members;
    for (int i = 0; i < race->count; i++)
        end = is_racer(&race->members[i]) ? &race->members[i + 1] : end;
    for (reel_race_member *member = race->members; member < end; member++) {
        member->standing.place = 1;
        for (const reel_race_member *other = race->members; is_racer(member) && other < end;
             other++)
            member->standing.place += is_racer(other) && is_ahead(other, member);
    }
}

int reel_race_add(reel_race *race, reel_role role, uint64_t user, reel_vec3 position,
                  float radius) {
    int index = 0;
    while (reel_race_get_member(race, index))
        index++;
    if (!user || !REEL_RESERVE(race->arena, race->members, race->capacity, index + 1))
        return -1;
    race->count += index == race->count;
    race->members[index] = (reel_race_member){
        user, role, radius, position, .place = reel_course_locate(race->course, position, NULL)};
    reset_standing(race, &race->members[index]);
    enter_cell(race, index);
    if (role == REEL_ROLE_RACER)
        rank(race);
    return index;
}

void reel_race_remove(reel_race *race, int member) {
    if (!reel_race_get_member(race, member))
        return;
    bool was_racing = is_racer(&race->members[member]);
    leave_cell(race, member);
    race->members[member] = (reel_race_member){0};
    if (was_racing)
        rank(race);
}

void reel_race_start(reel_race *race, int laps) {
    race->laps = laps;
    race->is_started = true;
    for (int i = 0; i < race->count; i++)
        if (is_racer(&race->members[i]))
            reset_standing(race, &race->members[i]);
    rank(race);
}

void reel_race_move(reel_race *race, int member, reel_vec3 position, reel_vec3 velocity,
                    bool has_jumped) {
    if (!reel_race_get_member(race, member) || !reel_vec3_is_finite(position) ||
        !reel_vec3_is_finite(velocity))
        return;
    reel_race_member *moved = &race->members[member];
    moved->velocity = velocity;
    if (reel_vec3_distance(position, moved->position) == 0)
        return;
    moved->position = position;
    reel_course_place place =
        reel_course_locate(race->course, position, has_jumped ? NULL : &moved->place);
    float gained = reel_course_gap(race->course, moved->place.distance, place.distance);
    if (is_racer(moved)) {
        bool has_cut = !has_jumped && moved->standing.lost > 0 && gained > LONGEST_CUT;
        bool is_lost = place.outside > LOST_OUTSIDE || place.height < -LOST_BELOW || has_cut;
        moved->standing.lost = is_lost ? reel_max(moved->standing.lost, 1e-6f) : 0;
        if (is_lost)
            return;
        // Counted from whole laps, so that rounding does not add up.
        float length = reel_course_length(race->course);
        float laps = roundf((moved->standing.progress + gained - place.distance) / length);
        moved->standing.progress = laps * length + place.distance;
    }
    leave_cell(race, member);
    moved->place = place;
    enter_cell(race, member);
}

static void keep_time(const reel_race *race, reel_race_member *member, float seconds) {
    reel_standing *own = &member->standing;
    float speed = reel_vec3_dot(member->velocity, member->place.forward);
    own->lost += own->lost > 0 ? seconds : 0;
    own->wrong_way = speed < -WRONG_WAY_SPEED ? own->wrong_way + seconds : 0;
    if (!race->is_started || own->finished)
        return;
    own->time += seconds;
    own->lap_time += seconds;
    float beyond = own->progress - (float)own->lap * reel_course_length(race->course);
    if (beyond < 0)
        return;
    // It crossed the line within the step.
    double since = reel_min(beyond / reel_max(speed, 1e-3f), seconds);
    own->last_lap = own->lap_time - since;
    own->best_lap = own->lap == 1 ? own->last_lap : fmin(own->best_lap, own->last_lap);
    own->finished = own->lap == race->laps;
    own->time -= own->finished ? since : 0;
    own->lap_time = own->finished ? own->last_lap : since;
    own->lap += !own->finished;
}

void reel_race_step(reel_race *race, float seconds) {
    for (int i = 0; i < race->count; i++)
        if (is_racer(&race->members[i]))
            keep_time(race, &race->members[i], seconds);
    rank(race);
}

int reel_race_near(const reel_race *race, float distance, float behind, float ahead, int *members,
                   int capacity) {
    float length = reel_course_length(race->course), reach = reel_min(behind + ahead, length);
    if (!(reach >= 0) || !isfinite(distance - behind))
        return 0;
    float start = fmodf(distance - behind, length);
    int first = cell_of(race, start), count = 0;
    int cells = (int)(reach / length * (float)race->cell_count) + 2;
    for (int i = 0; i < cells && i < race->cell_count; i++) {
        for (int at = race->cells[(first + i) % race->cell_count]; at >= 0;
             at = race->members[at].next) {
            float along = reel_course_gap(race->course, start, race->members[at].place.distance);
            if ((along < 0 ? along + length : along) > reach)
                continue;
            if (count < capacity)
                members[count] = at;
            count++;
        }
    }
    return count;
}

static bool is_crowded(const reel_race *race, int member, reel_vec3 point) {
    for (int i = 0; i < race->count; i++) {
        const reel_race_member *other = reel_race_get_member(race, i);
        bool is_solid =
            other && (other->role == REEL_ROLE_RACER || other->role == REEL_ROLE_OBSTACLE);
        if (is_solid && i != member && reel_vec3_distance(other->position, point) < ELBOW_ROOM)
            return true;
    }
    return false;
}

reel_course_place reel_race_haven(const reel_race *race, int member) {
    const reel_race_member *own = reel_race_get_member(race, member);
    reel_course_place from = own ? own->place : (reel_course_place){0};
    float distance = from.distance;
    // From rest it could not clear a jump, so it goes on from beyond it.
    for (int metres = 0;
         metres < (int)(distance - from.distance + RUN_UP) && metres < 4 * (int)RUN_UP; metres++)
        if (reel_course_at(race->course, from.route, from.distance + (float)metres).jump)
            distance = from.distance + (float)metres + ELBOW_ROOM;
    reel_course_place place = reel_course_at(race->course, from.route, distance);
    for (int tries = 0; tries < 8 && is_crowded(race, member, place.center); tries++)
        place = reel_course_at(race->course, from.route, place.distance + ELBOW_ROOM);
    return place;
}

uint64_t reel_race_hash(const reel_race *race, uint64_t hash) {
    hash = reel_hash_number(reel_hash_number(hash, (uint64_t)race->laps), race->is_started);
    for (int i = 0; i < race->count; i++) {
        const reel_race_member *member = &race->members[i];
        const reel_standing *own = &member->standing;
        const double values[] = {member->place.distance,
                                 member->place.offset,
                                 member->role,
                                 own->progress,
                                 own->time,
                                 own->best_lap,
                                 own->lost,
                                 own->place};
        hash = reel_hash_bytes(reel_hash_number(hash, member->user), values, sizeof values);
    }
    return hash;
}
