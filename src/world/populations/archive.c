// Populations in saved games. Their defs are the game's, and values find their place by name.
#include "world/saves/archive.h"

#include <stdlib.h>
#include <string.h>

#include "populations.h"

// One field of each of `count` structs, as an array.
typedef struct saved_field {
    const char *name;
    reel_field_type type;
    size_t offset, size;
} saved_field;

#define FIELD(name, type, owner, member)                                                           \
    { name, REEL_FIELD_TYPE_##type, offsetof(owner, member), sizeof(((owner *)0)->member) }

static const saved_field RECORD_FIELDS[] = {
    FIELD("born", DOUBLE, people_record, born),
    FIELD("ended", DOUBLE, people_record, ended),
    FIELD("mother", INT, people_record, parents[PEOPLE_MOTHER]),
    FIELD("father", INT, people_record, parents[PEOPLE_FATHER]),
    FIELD("spouse", INT, people_record, spouse),
    FIELD("home", INT, people_record, places[PEOPLE_HOME]),
    FIELD("job", INT, people_record, places[PEOPLE_JOB]),
    FIELD("alive", UINT16, people_record, is_alive),
    FIELD("male", UINT16, people_record, is_male),
    {0}};

static const saved_field PLACE_FIELDS[] = {FIELD("beds", INT, people_place, room[PEOPLE_HOME]),
                                           FIELD("jobs", INT, people_place, room[PEOPLE_JOB]),
                                           {0}};

static const saved_field EVENT_FIELDS[] = {FIELD("event kind", INT, reel_life_event, kind),
                                           FIELD("event person", INT, reel_life_event, person),
                                           FIELD("event other", INT, reel_life_event, other),
                                           {0}};

static void pass_fields(reel_archive *archive, const saved_field *fields, void *items,
                        size_t item_size, int count) {
    for (const saved_field *field = fields; field->name && count > 0; field++) {
        char *packed = calloc((size_t)count, field->size), *first = (char *)items + field->offset;
        if (!packed) {
            archive_fail(archive, field->name, "out of memory");
            return;
        }
        for (int i = 0; i < count && !archive->is_loading; i++)
            memcpy(packed + i * field->size, first + i * item_size, field->size);
        reel_archive_items(archive, field->name, field->type, packed, count);
        for (int i = 0; i < count && archive->is_loading; i++)
            memcpy(first + i * item_size, packed + i * field->size, field->size);
        free(packed);
    }
}

// A value that the save lacks is drawn as for a new person.
static void pass_columns(reel_archive *archive, people_register *people) {
    reel_archive_enter(archive, "values", 0);
    for (int i = 0; i < people->column_count && people->total > 0; i++) {
        float *values = people->columns[i].values;
        bool is_there =
            REEL_ARCHIVE_ARRAY(archive, people->columns[i].name, values + 1, people->total);
        for (int person = 1; person <= people->total && archive->is_loading; person++) {
            if (is_there && isfinite(values[person]))
                people_set(people, i, person, values[person]);
            else
                people_draw(people, i, person);
        }
    }
    reel_archive_leave(archive);
}

static bool pass_people(reel_archive *archive, people_register *people) {
    reel_world *world = archive->world;
    REEL_ARCHIVE(archive, "random", people->rng.state);
    REEL_ARCHIVE(archive, "now", people->now);
    reel_archive_count(archive, "people", &people->total, PEOPLE_MOST);
    reel_archive_count(archive, "places", &people->place_total, PEOPLE_MOST);
    reel_archive_count(archive, "events", &people->event_count, PEOPLE_MOST);
    if (!(people_reserve(people, people->total) || reel_world_fail_full(world)) ||
        !WORLD_RESERVE(world, people->places, people->place_capacity, people->place_total + 1) ||
        !WORLD_RESERVE(world, people->events, people->event_capacity, people->event_count))
        return false;
    pass_fields(archive, RECORD_FIELDS, people->records + 1, sizeof(people_record), people->total);
    pass_fields(archive, PLACE_FIELDS, people->places + 1, sizeof(people_place),
                people->place_total);
    pass_fields(archive, EVENT_FIELDS, people->events, sizeof(reel_life_event),
                people->event_count);
    reel_error error;
    if (archive->is_loading && !people_relink(people, &error))
        return archive_fail(archive, "people", "%s", error.message);
    pass_columns(archive, people);
    return true;
}

void world_populations_archive(reel_world *world, reel_archive *archive) {
    const world_populations *all = world_populations_of(world);
    int count = archive->is_loading ? 0 : all->count;
    for (int i = 0; archive->is_loading && i < all->count; i++)
        people_clear(&all->items[i].people);
    if (archive->is_loading || count > 0)
        reel_archive_count(archive, "count", &count, PEOPLE_MOST);
    for (int i = 0; i < count && !world->has_failed; i++) {
        const char *name = archive->is_loading ? "" : all->items[i].name;
        reel_archive_enter(archive, "population", i);
        archive_text_pointer(archive, "name", &name);
        world_population *population = world_population_named(world, name);
        if (!population)
            world_warn(world, "%s: the game has made no population '%s', so it is left out",
                       archive->file, name);
        else if (!pass_people(archive, &population->people) && archive->is_loading)
            people_clear(&population->people);
        reel_archive_leave(archive);
    }
}
