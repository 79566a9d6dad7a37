// Dialogue as a system of the world, and in saved games.
#include <stdlib.h>

#include "world/saves/archive.h"
#include "world/words/words.h"

enum {
    MOST_SAVED_ITEMS = 1 << 20
};

static void create(reel_world *world) {
    world->scratch[WORLD_SYSTEM_DIALOGUE] = calloc(1, sizeof(words_scratch));
    world->state->systems[WORLD_SYSTEM_DIALOGUE] = world_alloc(world, sizeof(dialogue_state));
    if (!words_of(world))
        reel_world_fail(world, "out of memory");
    else if (dialogue_of(world))
        reel_dialogue_set_subtitles(world, NULL);
}

static void destroy(reel_world *world) {
    words_scratch *words = words_of(world);
    if (!words)
        return;
    screenplay_free(&words->play);
    for (int i = 0; i < WORDS_KEPT_PHRASES; i++)
        reel_bytes_free(&words->phrases[i]);
    free(words);
}

// Events wait out a pause, in which the rules do not run.
static void begin_tick(reel_world *world, const reel_tick_input *input) {
    (void)input;
    dialogue_state *state = dialogue_of(world);
    state->events.count = 0;
    if (world->state->dt <= 0)
        return;
    key_list spent = state->events;
    state->events = state->coming_events;
    state->coming_events = spent;
}

static uint64_t hash_keys(uint64_t running, const key_list *list) {
    for (int i = 0; i < list->count; i++)
        running = reel_hash_number(running, list->items[i]);
    return reel_hash_number(running, (uint64_t)list->count);
}

// A game with no dialogue keeps the hashes that it has always had.
static uint64_t hash(reel_world *world, uint64_t running) {
    const dialogue_state *state = dialogue_of(world);
    if (!state->sheet)
        return running;
    double values[] = {state->elapsed, state->seconds, state->selection, state->is_bark,
                       state->is_waiting};
    running = reel_hash_bytes(reel_hash_number(running, state->line), values, sizeof values);
    return hash_keys(hash_keys(running, &state->heard), &state->coming_events);
}

static void pass_keys(reel_world *world, reel_archive *archive, const char *name, key_list *list) {
    int count = archive->is_loading ? 0 : list->count;
    reel_archive_enter(archive, name, 0);
    reel_archive_count(archive, "count", &count, MOST_SAVED_ITEMS);
    list->count = WORLD_RESERVE(world, list->items, list->capacity, count) ? count : 0;
    if (list->count > 0)
        REEL_ARCHIVE_ARRAY(archive, "keys", list->items, list->count);
    reel_archive_leave(archive);
}

// The cast is the game's to give in each run, as its entities need not be saved ones.
static void pass_dialogue(reel_world *world, reel_archive *archive) {
    dialogue_state *state = dialogue_of(world);
    const char *sheet = archive->is_loading ? NULL : state->sheet;
    if (archive->is_loading)
        reel_dialogue_stop(world);
    else if (!sheet)
        return;
    archive_text_pointer(archive, "sheet", &sheet);
    pass_keys(world, archive, "heard", &state->heard);
    pass_keys(world, archive, "events", &state->coming_events);
    REEL_ARCHIVE(archive, "line", state->line);
    REEL_ARCHIVE(archive, "elapsed", state->elapsed);
    REEL_ARCHIVE(archive, "seconds", state->seconds);
    REEL_ARCHIVE(archive, "selection", state->selection);
    REEL_ARCHIVE(archive, "bark", state->is_bark);
    REEL_ARCHIVE(archive, "waiting", state->is_waiting);
    if (!archive->is_loading || !sheet)
        return;
    if (state->selection < 0 || state->selection >= SCREENPLAY_MOST_CHOICES)
        state->selection = 0;
    reel_dialogue_load(world, sheet);
    const screenplay_line *line = dialogue_current(world);
    if (line && !state->is_waiting)
        dialogue_play_voice(world, line);
}

const world_system world_dialogue_system = {.name = "dialogue",
                                            .create = create,
                                            .destroy = destroy,
                                            .begin_tick = begin_tick,
                                            .step = dialogue_step,
                                            .end_tick = dialogue_draw,
                                            .level_ended = reel_dialogue_stop,
                                            .hash = hash,
                                            .archive = pass_dialogue};
