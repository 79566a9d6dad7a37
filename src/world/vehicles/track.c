// A level's track: building it, reading its file, and asking where things are on it.
#include "world/vehicles/vehicles.h"

#include <stdlib.h>
#include <string.h>

#include "reel_fields.h"

#define SCRATCH_SIZE ((size_t)64 << 20)

world_track *world_track_get(reel_world *world) {
    world_track *track = world_track_of(world);
    if (!track->race)
        reel_world_fail(world, "the level has no track; call reel.track.build or reel.track.load");
    return track->race ? track : NULL;
}

// What was on the old track goes on from where it is on the new one.
static bool take_members(reel_world *world, const world_track *track, reel_race *race) {
    int size = track->race ? reel_race_size(track->race) : 0;
    for (int i = 0; i < size; i++) {
        const reel_race_member *member = reel_race_get_member(track->race, i);
        if (member &&
            reel_race_add(race, member->role, member->user, member->position, member->radius) < 0)
            return false;
    }
    for (int i = 0; i < reel_race_size(race); i++) {
        world_racer *racer = world_racer_at(
            world, world_entity_index((reel_entity){reel_race_get_member(race, i)->user}));
        racer->member = i;
        reel_driver_reset(&racer->driver);
    }
    if (track->race && reel_race_is_started(track->race))
        reel_race_start(race, track->laps);
    return true;
}

static bool build(reel_world *world, const reel_course_def *def, reel_error *error) {
    world_track *track = world_track_of(world);
    const reel_grounds *grounds = world_grounds(world);
    if (!grounds)
        return reel_fail(error, "out of memory");
    reel_course *course = reel_course_create(world->arena, def, grounds, error);
    reel_race *race = course ? reel_race_create(world->arena, course, error) : NULL;
    if (!race || !(take_members(world, track, race) || reel_fail(error, "out of memory"))) {
        reel_race_destroy(race);
        reel_course_destroy(course);
        return false;
    }
    reel_race_destroy(track->race);
    reel_course_destroy(track->course);
    track->course = course;
    track->race = race;
    world_track_dress(world);
    return true;
}

static void follow_file(reel_world *world, int asset) {
    world_track *track = world_track_of(world);
    world_asset_hold(world, asset);
    world_asset_release(world, track->file);
    track->file = asset;
    track->file_id = asset == WORLD_NONE ? 0 : world->state->assets[asset].id;
}

void reel_track_build(reel_world *world, const reel_course_def *def) {
    reel_error error;
    if (build(world, def, &error))
        follow_file(world, WORLD_NONE);
    else
        reel_world_fail(world, "track: %s", error.message);
}

// A cause that starts with "point 3" or "shortcut 1" gets the line of that block.
static bool fail_in_file(const reel_data *data, const char *path, reel_error *error) {
    const reel_data_entry *found = NULL, *block = reel_data_root(data);
    for (char *cause = error->message; block; cause += strspn(cause, ": ")) {
        const char *name = strncmp(cause, "point ", 6) == 0 ? "point" : "shortcut";
        long number =
            strncmp(cause, name, strlen(name)) == 0 ? strtol(cause + strlen(name), &cause, 10) : 0;
        block = number > 0 ? block->first : NULL;
        while (block && !(reel_data_is(block, name) && --number == 0))
            block = block->next;
        found = block ? block : found;
    }
    if (!found)
        return reel_fail_within(error, "%s", path);
    return reel_fail_within(error, "%s:%d:%d", path, found->name.token.line,
                            found->name.token.column);
}

static bool build_from_file(reel_world *world, int asset, reel_error *error) {
    const char *path = world->state->assets[asset].name;
    const char *text =
        reel_assets_find(world->assets, world->state->assets[asset].id, REEL_ASSET_KIND_TEXT);
    reel_course_def def = {0};
    reel_data *data = reel_data_parse(path, text, strlen(text), error);
    reel_arena *lists = data ? reel_arena_create(SCRATCH_SIZE, error) : NULL;
    bool is_built =
        lists &&
        reel_data_read(reel_data_root(data),
                       &(reel_data_target){&reel_course_def_fields, &def, .arena = lists}, error) &&
        (build(world, &def, error) || fail_in_file(data, path, error));
    reel_arena_destroy(lists);
    reel_data_destroy(data);
    return is_built;
}

void reel_track_load(reel_world *world, const char *path) {
    int asset = world_asset_load(world, REEL_ASSET_KIND_TEXT, path ? path : "");
    reel_error error;
    if (asset != WORLD_NONE && build_from_file(world, asset, &error))
        follow_file(world, asset);
    else if (asset != WORLD_NONE)
        reel_world_fail(world, "%s", error.message);
}

static void create(reel_world *world) {
    world_track *track = world->state->systems[WORLD_SYSTEM_TRACKS] =
        world_alloc(world, sizeof *track);
    if (track)
        track->file = WORLD_NONE;
}

static void begin_tick(reel_world *world, const reel_tick_input *input) {
    (void)input;
    const world_track *track = world_track_of(world);
    if (track->file == WORLD_NONE || world->state->assets[track->file].id == track->file_id)
        return;
    reel_error error;
    follow_file(world, track->file);
    if (!build_from_file(world, track->file, &error))
        world_warn(world, "%s", error.message);
}

static void level_ended(reel_world *world) {
    world_track *track = world_track_of(world);
    for (int i = 0; track->race && i < reel_race_size(track->race); i++)
        if (reel_race_get_member(track->race, i))
            world_racer_remove(world, world_entity_index((reel_entity){
                                          reel_race_get_member(track->race, i)->user}));
    follow_file(world, WORLD_NONE);
    reel_race_destroy(track->race);
    reel_course_destroy(track->course);
    track->race = NULL;
    track->course = NULL;
    track->piece_count = 0;
}

static uint64_t hash(reel_world *world, uint64_t running) {
    const reel_race *race = world_track_of(world)->race;
    for (int i = 0; race && i < reel_race_size(race); i++) {
        const reel_race_member *member = reel_race_get_member(race, i);
        const world_racer *racer =
            member ? world_racer_at(world, world_entity_index((reel_entity){member->user})) : NULL;
        if (racer && racer->has_driver)
            running = reel_driver_hash(&racer->driver, running);
    }
    return race ? reel_race_hash(race, running) : running;
}

const world_system world_track_system = {
    .name = "tracks",
    .create = create,
    .begin_tick = begin_tick,
    .step = world_racers_step,
    .moved = world_racer_moved,
    .removed = world_racer_remove,
    .level_ended = level_ended,
    .hash = hash,
};

float reel_track_length(reel_world *world) {
    const world_track *track = world_track_get(world);
    return track ? reel_course_length(track->course) : 0;
}

reel_course_place reel_track_at(reel_world *world, float distance, int shortcut) {
    const world_track *track = world_track_get(world);
    if (!track || !world_check_finite(world, "distance", &distance, sizeof distance))
        return (reel_course_place){0};
    int shortcuts = reel_course_route_count(track->course) - 1;
    if (shortcut < 0 || shortcut > shortcuts)
        reel_world_fail(world, "there is no shortcut %d: the track has %d", shortcut, shortcuts);
    return reel_course_at(track->course, shortcut, distance);
}

reel_course_place reel_track_locate(reel_world *world, reel_vec3 point) {
    const world_track *track = world_track_get(world);
    if (!track || !world_check_finite(world, "point", &point, sizeof point))
        return (reel_course_place){0};
    return reel_course_locate(track->course, point, NULL);
}

int reel_track_near(reel_world *world, float distance, float behind, float ahead,
                    reel_entity *entities, int capacity) {
    const world_track *track = world_track_get(world);
    int *members = track ? calloc((size_t)reel_race_size(track->race) + 1, sizeof *members) : NULL;
    if (track && !members)
        reel_world_fail(world, "out of memory");
    int count = members ? reel_race_near(track->race, distance, behind, ahead, members,
                                         reel_race_size(track->race))
                        : 0;
    for (int i = 0; i < count && i < capacity; i++)
        entities[i].id = reel_race_get_member(track->race, members[i])->user;
    free(members);
    return count;
}

void reel_track_start(reel_world *world, int laps) {
    world_track *track = world_track_get(world);
    if (track && laps < 0)
        reel_world_fail(world, "a race cannot have %d laps", laps);
    else if (track)
        reel_race_start(track->race, track->laps = laps);
}

int reel_track_order(reel_world *world, reel_entity *racers, int capacity) {
    const world_track *track = world_track_get(world);
    int count = 0;
    for (int i = 0; track && i < reel_race_size(track->race); i++) {
        const reel_race_member *member = reel_race_get_member(track->race, i);
        if (!member || member->role != REEL_ROLE_RACER)
            continue;
        count++;
        if (member->standing.place <= capacity)
            racers[member->standing.place - 1].id = member->user;
    }
    return count;
}
