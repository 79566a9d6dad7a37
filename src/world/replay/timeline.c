// Stepping, replaying and seeking.
#include "world/replay/timeline.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void send(void *context, const reel_message *message) {
    const reel_timeline *timeline = context;
    bool is_print = strcmp(message->topic, "print") == 0 ||
                    strcmp(message->topic, "warning") == 0 || strcmp(message->topic, "event") == 0;
    bool may_leave =
        timeline->voice == TIMELINE_LIVE || (timeline->voice == TIMELINE_PRINTS_ONLY && is_print);
    if (may_leave && timeline->host.send)
        timeline->host.send(timeline->host.context, message);
}

// Changed code may ask in another order, or skip questions.
static bool answer_again(reel_timeline *timeline, const char *topic, const char *name,
                         reel_bytes *answer) {
    for (unpacker rest = timeline->old_answers; rest.at < rest.end;) {
        bool is_next = rest.at == timeline->old_answers.at;
        take_answer old = take_unpack_answer(&rest);
        if (strcmp(old.topic, topic) != 0 || strcmp(old.name, name) != 0)
            continue;
        if (is_next)
            timeline->old_answers = rest;
        reel_bytes_append(answer, old.content.at, unpacker_left(&old.content));
        return old.is_found;
    }
    return false;
}

static bool ask(void *context, const char *topic, const char *name, reel_bytes *answer) {
    reel_timeline *timeline = context;
    if (timeline->voice != TIMELINE_LIVE)
        return answer_again(timeline, topic, name, answer);
    reel_bytes content = {0};
    bool is_found =
        timeline->host.ask && timeline->host.ask(timeline->host.context, topic, name, &content);
    take_pack_answer(&timeline->answers, &(take_answer){topic, name, is_found,
                                                        unpacker_of(content.data, content.size)});
    reel_bytes_append(answer, content.data, content.size);
    reel_bytes_free(&content);
    return is_found;
}

static reel_world_def world_def_of(reel_timeline *timeline, const reel_timeline_def *def) {
    reel_world_def world = def->take ? def->take->world : def->world;
    world.game = def->world.game;
    world.jobs = def->world.jobs;
    world.importer = def->world.importer;
    world.unsafe = def->world.unsafe;
    if (def->world.folder)
        world.folder = def->world.folder;
    world.host = (reel_host){send, ask, timeline};
    return world;
}

static bool create_parts(reel_timeline *timeline, const reel_timeline_def *def, reel_error *error) {
    reel_world_def world = world_def_of(timeline, def);
    timeline->world = reel_world_create(&world, error);
    if (!timeline->world)
        return false;
    timeline->take = def->take ? take_copy(def->take) : take_create(&timeline->world->def);
    timeline->past = history_create(timeline->world, world.unsafe ? 0 : def->history_budget);
    if (!timeline->take || !timeline->past ||
        !take_set_folder(timeline->take, timeline->world->def.folder) ||
        !timeline_adopt_files(timeline))
        return reel_fail(error, "out of memory");
    timeline->take->world.unsafe = world.unsafe;
    return !def->record || recorder_open(timeline, def->record, error);
}

reel_timeline *reel_timeline_create(const reel_timeline_def *def, reel_error *error) {
    reel_timeline *timeline = calloc(1, sizeof *timeline);
    if (!timeline) {
        reel_fail(error, "out of memory");
        return NULL;
    }
    *timeline =
        (reel_timeline){.host = def->world.host, .first_difference = -1, .last_agreement = -1};
    if (create_parts(timeline, def, error))
        return timeline;
    reel_timeline_destroy(timeline);
    return NULL;
}

void reel_timeline_destroy(reel_timeline *timeline) {
    if (!timeline)
        return;
    recorder_close(timeline);
    history_destroy(timeline->past);
    reel_world_destroy(timeline->world);
    reel_take_destroy(timeline->take);
    reel_bytes *buffers[] = {&timeline->answers, &timeline->changed_files, &timeline->packed,
                             &timeline->events,  &timeline->changes,       &timeline->edits,
                             &timeline->commands};
    for (int i = 0; i < REEL_COUNT(buffers); i++)
        reel_bytes_free(buffers[i]);
    free(timeline->record);
    free(timeline);
}

reel_world *reel_timeline_world(const reel_timeline *timeline) {
    return timeline->world;
}

const reel_take *reel_timeline_take(const reel_timeline *timeline) {
    return timeline->take;
}

reel_timeline_status reel_timeline_get_status(const reel_timeline *timeline) {
    const char *changed_files = (const char *)timeline->changed_files.data;
    return (reel_timeline_status){.tick = timeline->world->state->tick,
                                  .last_tick = timeline->take->tick_count - 1,
                                  .first_difference = timeline->first_difference,
                                  .last_agreement = timeline->last_agreement,
                                  .resimulated = timeline->resimulated,
                                  .history_bytes = history_bytes(timeline->past),
                                  .snapshot_count = history_count(timeline->past),
                                  .ends_in_failure =
                                      reel_take_describe(timeline->take).ends_in_failure,
                                  .changed_files = changed_files ? changed_files : ""};
}

static void forget_from(reel_timeline *timeline, int64_t tick) {
    if (tick >= timeline->take->tick_count)
        return;
    take_truncate(timeline->take, tick);
    history_forget_after(timeline->past, tick - 1);
    recorder_rewind(timeline, tick);
    if (timeline->played > tick)
        timeline->played = tick;
}

// Walking the game's own values costs several ticks, so it is done once a second.
static unsigned result_flags(const reel_world *world) {
    if (world->has_failed)
        return TAKE_TICK_FAILED;
    return world->state->tick % world->def.tick_rate == 0 ? TAKE_TICK_DEEP : 0;
}

static uint64_t result_hash(reel_world *world, unsigned flags) {
    return flags & TAKE_TICK_FAILED ? 0 : reel_world_hash(world, flags & TAKE_TICK_DEEP);
}

static void after_first_play(reel_timeline *timeline) {
    reel_world *world = timeline->world;
    timeline->played = world->state->tick + 1;
    recorder_flush(timeline);
    if (timeline->record_failure.message[0]) {
        timeline->voice = TIMELINE_PRINTS_ONLY;
        world_warn(world, "%s", timeline->record_failure.message);
        timeline->record_failure.message[0] = 0;
    }
    if (!world->has_failed && world->state->tick % REEL_SNAPSHOT_INTERVAL == 0)
        history_keep(timeline->past, take_bytes(timeline->take));
}

bool reel_timeline_step(reel_timeline *timeline, const reel_tick_input *input, reel_error *error) {
    reel_world *world = timeline->world;
    reel_tick_input given = input ? *input : (reel_tick_input){0};
    if (world->has_failed)
        return reel_fail(error, "%s", world->failure.message);
    forget_from(timeline, world->state->tick + 1);
    timeline->voice = TIMELINE_LIVE;
    timeline->answers.size = timeline->packed.size = 0;
    bool is_done = reel_world_step(world, &given, error);
    // Where an interrupt lands cannot be repeated, and the tick might never end.
    if (!is_done && reel_world_is_interrupted(world))
        return false;
    unsigned flags = result_flags(world);
    take_pack_tick(&timeline->packed, &given, &timeline->answers, flags, result_hash(world, flags));
    if (timeline->packed.failed || !timeline_note_files(timeline, &given) ||
        !take_add_tick(timeline->take, timeline->packed.data, timeline->packed.size)) {
        reel_world_fail(world, "out of memory for the take");
        return reel_fail(error, "%s", world->failure.message);
    }
    after_first_play(timeline);
    return is_done;
}

static reel_tick_input unpack_input(reel_timeline *timeline, int64_t tick, take_tick recorded) {
    timeline->events.size = timeline->changes.size = timeline->commands.size = 0;
    reel_take_events(timeline->take, tick, &timeline->events);
    while (recorded.changes.at < recorded.changes.end) {
        reel_file_change change = take_unpack_change(timeline->take, &recorded.changes);
        reel_bytes_append(&timeline->changes, &change, sizeof change);
    }
    while (recorded.commands.at < recorded.commands.end) {
        reel_command command = take_unpack_command(&recorded.commands);
        reel_bytes_append(&timeline->commands, &command, sizeof command);
    }
    return (reel_tick_input){(const reel_input_event *)timeline->events.data,
                             (int)(timeline->events.size / sizeof(reel_input_event)),
                             (const reel_file_change *)timeline->changes.data,
                             (int)(timeline->changes.size / sizeof(reel_file_change)),
                             (const reel_command *)timeline->commands.data,
                             (int)(timeline->commands.size / sizeof(reel_command))};
}

static void compare_with_take(reel_timeline *timeline, const take_tick *recorded) {
    reel_world *world = timeline->world;
    reel_take *take = timeline->take;
    int64_t tick = world->state->tick;
    unsigned flags = result_flags(world);
    uint64_t hash = result_hash(world, flags);
    bool is_equal = flags == recorded->flags && hash == recorded->hash;
    if (is_equal && tick == take->tick_count - 1 && take->has_final_hash && !world->has_failed)
        is_equal = reel_world_hash(world, true) == take->final_hash;
    if (timeline->first_difference < 0 && take->simulation_version == REEL_SIMULATION_VERSION) {
        if (!is_equal)
            timeline->first_difference = tick;
        else if (flags & TAKE_TICK_DEEP)
            timeline->last_agreement = tick;
    }
    take_set_result(take, tick, flags, hash);
    if (world->has_failed)
        forget_from(timeline, tick + 1);
}

static bool replay(reel_timeline *timeline, timeline_voice voice, reel_error *error) {
    reel_world *world = timeline->world;
    int64_t tick = world->state->tick + 1;
    if (world->has_failed)
        return reel_fail(error, "%s", world->failure.message);
    if (tick >= timeline->take->tick_count)
        return reel_fail(error, "the take has no tick %" PRId64, tick);
    unpacker packed = take_packed_tick(timeline->take, tick);
    take_tick recorded = take_unpack_tick(&packed);
    reel_tick_input input = unpack_input(timeline, tick, recorded);
    bool is_first_play = tick == timeline->played;
    timeline->voice = is_first_play ? voice : TIMELINE_SILENT;
    timeline->old_answers = recorded.answers;
    bool is_done = reel_world_step(world, &input, error);
    if (is_first_play && (is_done || !reel_world_is_interrupted(world))) {
        compare_with_take(timeline, &recorded);
        timeline_note_files(timeline, &(reel_tick_input){0});
        after_first_play(timeline);
    }
    return is_done;
}

bool reel_timeline_replay(reel_timeline *timeline, reel_error *error) {
    return replay(timeline, TIMELINE_PRINTS_ONLY, error);
}

bool reel_timeline_seek(reel_timeline *timeline, int64_t tick, reel_error *error) {
    reel_world *world = timeline->world;
    if (tick < -1 || tick >= timeline->take->tick_count)
        return reel_fail(error, "there is no tick %" PRId64 ": the last is %" PRId64, tick,
                         timeline->take->tick_count - 1);
    // From a snapshot before the tick, because only running a tick draws its 2D.
    int64_t start = history_find(timeline->past, tick);
    bool must_go_back = world->has_failed || tick < world->state->tick;
    if (must_go_back && world->def.unsafe)
        return reel_fail(error, "a game that runs with --unsafe cannot be rewound");
    if ((must_go_back || start > world->state->tick) &&
        !history_restore(timeline->past, start, error))
        return false;
    for (timeline->resimulated = 0; world->state->tick < tick; timeline->resimulated++)
        if (!replay(timeline, TIMELINE_SILENT, error))
            return false;
    return true;
}
