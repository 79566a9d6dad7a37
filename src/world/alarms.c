// Timers with names.
#include <reel/alarm.h>

#include <string.h>

#include "world/saves/archive.h"

// Sums of tick lengths miss round times by a hair, which must not cost a whole tick.
#define TIME_SLACK 1e-6

typedef struct alarm_clock {
    char *name;
    // On the clock of `reel_time`.
    double due, interval;
    bool is_set, rings;
} alarm_clock;

typedef struct alarm_list {
    alarm_clock *items;
    int count, capacity;
} alarm_list;

static alarm_list *alarms_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_ALARMS];
}

static alarm_clock *find(const reel_world *world, const char *name) {
    alarm_list *alarms = alarms_of(world);
    for (int i = 0; name && i < alarms->count; i++)
        if (strcmp(alarms->items[i].name, name) == 0)
            return &alarms->items[i];
    return NULL;
}

static alarm_clock *find_or_add(reel_world *world, const char *name) {
    alarm_list *alarms = alarms_of(world);
    alarm_clock *found = find(world, name), added = {0};
    if (found)
        return found;
    if (!name || !*name) {
        reel_world_fail(world, "an alarm needs a name");
        return NULL;
    }
    if (!WORLD_RESERVE(world, alarms->items, alarms->capacity, alarms->count + 1) ||
        !world_set_text(world, &added.name, name))
        return NULL;
    alarms->items[alarms->count] = added;
    return &alarms->items[alarms->count++];
}

void reel_alarm_set(reel_world *world, const char *name, double seconds, double interval) {
    if (!(seconds >= 0 && interval >= 0 && isfinite(seconds + interval))) {
        reel_world_fail(world, "an alarm needs seconds, from 0 up");
        return;
    }
    alarm_clock *alarm = find_or_add(world, name);
    if (alarm)
        *alarm = (alarm_clock){alarm->name, reel_time(world) + seconds, interval, .is_set = true};
}

bool reel_alarm_rings(reel_world *world, const char *name) {
    const alarm_clock *alarm = find(world, name);
    return alarm && alarm->rings;
}

double reel_alarm_left(reel_world *world, const char *name) {
    const alarm_clock *alarm = find(world, name);
    return alarm && alarm->is_set ? fmax(alarm->due - reel_time(world), 0) : 0;
}

void reel_alarm_cancel(reel_world *world, const char *name) {
    alarm_clock *alarm = find(world, name);
    if (alarm)
        alarm->is_set = alarm->rings = false;
}

static void drop_unset(reel_world *world) {
    alarm_list *alarms = alarms_of(world);
    int kept = 0;
    for (int i = 0; i < alarms->count; i++) {
        if (alarms->items[i].is_set)
            alarms->items[kept++] = alarms->items[i];
        else
            world_set_text(world, &alarms->items[i].name, NULL);
    }
    alarms->count = kept;
}

static void begin_tick(reel_world *world, const reel_tick_input *input) {
    (void)input;
    drop_unset(world);
    alarm_list *alarms = alarms_of(world);
    double now = reel_time(world);
    for (int i = 0; i < alarms->count; i++) {
        alarm_clock *alarm = &alarms->items[i];
        alarm->rings = world->state->dt > 0 && now + TIME_SLACK >= alarm->due;
        if (alarm->rings) {
            alarm->due = fmax(alarm->due + alarm->interval, now);
            alarm->is_set = alarm->interval > 0;
        }
    }
}

static void pass_alarms(reel_world *world, reel_archive *archive) {
    alarm_list *alarms = alarms_of(world);
    int count = alarms->count;
    for (int i = 0; archive->is_loading && i < count; i++)
        alarms->items[i].is_set = false;
    if (archive->is_loading)
        drop_unset(world);
    reel_archive_count(archive, "count", &count, INT_MAX);
    for (int i = 0; i < count && !world->has_failed; i++) {
        const char *name = archive->is_loading ? NULL : alarms->items[i].name;
        reel_archive_enter(archive, "alarm", i);
        archive_text_pointer(archive, "name", &name);
        alarm_clock *alarm = find_or_add(world, name);
        if (alarm) {
            REEL_ARCHIVE(archive, "due", alarm->due);
            REEL_ARCHIVE(archive, "interval", alarm->interval);
            REEL_ARCHIVE(archive, "set", alarm->is_set);
        }
        reel_archive_leave(archive);
    }
}

static void create(reel_world *world) {
    world->state->systems[WORLD_SYSTEM_ALARMS] = world_alloc(world, sizeof(alarm_list));
}

static uint64_t hash(reel_world *world, uint64_t running) {
    const alarm_list *alarms = alarms_of(world);
    for (int i = 0; i < alarms->count; i++) {
        const alarm_clock *alarm = &alarms->items[i];
        double values[] = {alarm->due, alarm->interval, alarm->is_set};
        running = reel_hash_bytes(reel_hash_text(running, alarm->name), values, sizeof values);
    }
    return running;
}

const world_system world_alarm_system = {.name = "alarms",
                                         .create = create,
                                         .begin_tick = begin_tick,
                                         .hash = hash,
                                         .archive = pass_alarms};
