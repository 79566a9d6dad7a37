// A take in memory.
#include "world/replay/take.h"

#include <stdlib.h>
#include <string.h>

enum {
    TAKE_MARK_INTERVAL = 16,
    HASH_SIZE = 8
};

reel_take *take_create(const reel_world_def *world) {
    reel_take *take = calloc(1, sizeof *take);
    if (!take)
        return NULL;
    take->format = REEL_TAKE_FORMAT;
    take->simulation_version = REEL_SIMULATION_VERSION;
    take->world = *world;
    take->world.game = (reel_game){0};
    take->world.host = (reel_host){0};
    take->world.jobs = NULL;
    take->world.folder = NULL;
    if (take_set_folder(take, world->folder))
        return take;
    free(take);
    return NULL;
}

bool take_set_folder(reel_take *take, const char *folder) {
    char *copy = strdup(folder ? folder : ".");
    if (!copy)
        return false;
    free((char *)take->world.folder);
    take->world.folder = copy;
    return true;
}

void reel_take_destroy(reel_take *take) {
    if (!take)
        return;
    world_files_free(&take->files);
    reel_bytes_free(&take->ticks);
    free(take->marks);
    free((char *)take->world.folder);
    free(take);
}

static bool copy_into(reel_take *copy, const reel_take *take) {
    const world_files *files = &take->files;
    for (int i = 0; i < files->file_count; i++)
        if (!take_add_file(copy, files->files[i].path, files->files[i].first))
            return false;
    for (int i = 0; i < files->content_count; i++) {
        const reel_bytes *bytes = &files->contents[i].bytes;
        if (world_content_keep(&copy->files, bytes->data, bytes->size) == WORLD_FILE_MISSING)
            return false;
    }
    for (unpacker ticks = unpacker_of(take->ticks.data, take->ticks.size); ticks.at < ticks.end;) {
        unpacker tick = unpack_block(&ticks);
        if (!take_add_tick(copy, tick.at, unpacker_left(&tick)))
            return false;
    }
    copy->simulation_version = take->simulation_version;
    copy->has_final_hash = take->has_final_hash;
    copy->final_hash = take->final_hash;
    return true;
}

reel_take *take_copy(const reel_take *take) {
    reel_take *copy = take_create(&take->world);
    if (copy && copy_into(copy, take))
        return copy;
    reel_take_destroy(copy);
    return NULL;
}

bool take_add_file(reel_take *take, const char *path, uint64_t hash) {
    world_files *files = &take->files;
    if (!REEL_RESERVE(NULL, files->files, files->file_capacity, files->file_count + 1))
        return false;
    files->files[files->file_count] = (world_file){.path = strdup(path), .first = hash};
    if (!files->files[files->file_count].path)
        return false;
    files->file_count++;
    return true;
}

bool take_add_tick(reel_take *take, const void *packed, size_t size) {
    int mark = (int)(take->tick_count / TAKE_MARK_INTERVAL);
    if (!REEL_RESERVE(NULL, take->marks, take->mark_capacity, mark + 1))
        return false;
    if (take->tick_count % TAKE_MARK_INTERVAL == 0)
        take->marks[mark] = take->ticks.size;
    pack_block(&take->ticks, packed, size);
    take->tick_count += !take->ticks.failed;
    take->has_final_hash = false;
    return !take->ticks.failed;
}

// All the blocks from a tick's own on.
static unpacker ticks_from(const reel_take *take, int64_t tick) {
    size_t start = take->marks[tick / TAKE_MARK_INTERVAL];
    unpacker ticks = unpacker_of(take->ticks.data + start, take->ticks.size - start);
    for (int skipped = 0; skipped < tick % TAKE_MARK_INTERVAL; skipped++)
        unpack_block(&ticks);
    return ticks;
}

void take_truncate(reel_take *take, int64_t tick_count) {
    if (tick_count >= take->tick_count)
        return;
    take->ticks.size = (size_t)(ticks_from(take, tick_count).at - take->ticks.data);
    take->tick_count = tick_count;
    take->has_final_hash = false;
}

unpacker take_packed_tick(const reel_take *take, int64_t tick) {
    unpacker ticks = ticks_from(take, tick);
    return unpack_block(&ticks);
}

void take_set_result(reel_take *take, int64_t tick, unsigned flags, uint64_t hash) {
    uint8_t *start = take->ticks.data + (take_packed_tick(take, tick).at - take->ticks.data);
    put_fixed(start, flags, 1);
    put_fixed(start + 1, hash, HASH_SIZE);
}

size_t take_bytes(const reel_take *take) {
    size_t bytes = take->ticks.size + (size_t)take->mark_capacity * sizeof *take->marks;
    for (int i = 0; i < take->files.content_count; i++)
        bytes += take->files.contents[i].bytes.size;
    return bytes;
}

static void pack_list(reel_bytes *packed, reel_bytes *list) {
    pack_block(packed, list->data, list->size);
    packed->failed |= list->failed;
    reel_bytes_free(list);
}

void take_pack_tick(reel_bytes *packed, const reel_tick_input *input, const reel_bytes *answers,
                    unsigned flags, uint64_t hash) {
    pack_fixed(packed, flags, 1);
    pack_fixed(packed, hash, HASH_SIZE);
    reel_bytes list = {0};
    for (int i = 0; i < input->event_count; i++) {
        const reel_input_event *event = &input->events[i];
        uint32_t value;
        memcpy(&value, &event->value, sizeof value);
        pack_number(&list, (unsigned)event->kind);
        pack_number(&list, (unsigned)event->player);
        pack_block(&list, event->name, strnlen(event->name, sizeof event->name));
        pack_fixed(&list, value, sizeof value);
    }
    pack_list(packed, &list);
    for (int i = 0; i < input->change_count; i++) {
        const reel_file_change *change = &input->changes[i];
        pack_text(&list, change->path);
        pack_fixed(&list, world_content_hash(change->data, change->size), HASH_SIZE);
    }
    pack_list(packed, &list);
    for (int i = 0; i < input->command_count; i++) {
        const reel_command *command = &input->commands[i];
        pack_text(&list, command->panel ? command->panel : "");
        pack_text(&list, command->text ? command->text : "");
    }
    pack_list(packed, &list);
    pack_block(packed, answers->data, answers->size);
    packed->failed |= answers->failed;
}

take_tick take_unpack_tick(unpacker *packed) {
    take_tick tick = {.flags = (unsigned)unpack_fixed(packed, 1)};
    tick.hash = unpack_fixed(packed, HASH_SIZE);
    tick.events = unpack_block(packed);
    tick.changes = unpack_block(packed);
    tick.commands = unpack_block(packed);
    tick.answers = unpack_block(packed);
    return tick;
}

reel_input_event take_unpack_event(unpacker *events) {
    reel_input_event event = {.kind = (reel_input_event_kind)unpack_number(events, UINT32_MAX)};
    event.player = (int)unpack_number(events, UINT32_MAX);
    unpacker name = unpack_block(events);
    if (unpacker_left(&name) <= sizeof event.name)
        memcpy(event.name, name.at, unpacker_left(&name));
    else
        events->failed = true;
    uint32_t value = (uint32_t)unpack_fixed(events, sizeof value);
    memcpy(&event.value, &value, sizeof value);
    return event;
}

reel_file_change take_unpack_change(const reel_take *take, unpacker *changes) {
    reel_file_change change = {.path = unpack_text(changes)};
    const reel_bytes *content = world_content_find(&take->files, unpack_fixed(changes, HASH_SIZE));
    if (content) {
        change.data = content->data ? (const void *)content->data : "";
        change.size = content->size;
    }
    return change;
}

reel_command take_unpack_command(unpacker *commands) {
    reel_command command = {.panel = unpack_text(commands)};
    command.text = unpack_text(commands);
    return command;
}

void take_pack_answer(reel_bytes *answers, const take_answer *answer) {
    pack_text(answers, answer->topic);
    pack_text(answers, answer->name);
    pack_number(answers, answer->is_found);
    pack_block(answers, answer->content.at, unpacker_left(&answer->content));
}

take_answer take_unpack_answer(unpacker *answers) {
    take_answer answer = {.topic = unpack_text(answers)};
    answer.name = unpack_text(answers);
    answer.is_found = unpack_number(answers, 1);
    answer.content = unpack_block(answers);
    return answer;
}

reel_take_facts reel_take_describe(const reel_take *take) {
    reel_take_facts facts = {.format = take->format,
                             .simulation_version = take->simulation_version,
                             .world = take->world,
                             .last_tick = take->tick_count - 1,
                             .file_count = take->files.file_count,
                             .ending = take->ending,
                             .damage = take->damage.message};
    if (take->tick_count > 0)
        facts.ends_in_failure = *take_packed_tick(take, facts.last_tick).at & TAKE_TICK_FAILED;
    return facts;
}

const char *reel_take_file(const reel_take *take, int index, uint64_t *hash) {
    if (index < 0 || index >= take->files.file_count)
        return NULL;
    if (hash)
        *hash = take->files.files[index].first;
    return take->files.files[index].path;
}

void reel_take_events(const reel_take *take, int64_t tick, reel_bytes *events) {
    if (tick < 0 || tick >= take->tick_count)
        return;
    unpacker packed = take_packed_tick(take, tick);
    for (unpacker list = take_unpack_tick(&packed).events; list.at < list.end;) {
        reel_input_event event = take_unpack_event(&list);
        reel_bytes_append(events, &event, sizeof event);
    }
}

void reel_take_commands(const reel_take *take, int64_t tick, reel_bytes *texts) {
    if (tick < 0 || tick >= take->tick_count)
        return;
    unpacker packed = take_packed_tick(take, tick);
    for (unpacker list = take_unpack_tick(&packed).commands; list.at < list.end;) {
        const char *text = unpack_text(&list);
        reel_bytes_append(texts, text, strlen(text) + 1);
    }
}
