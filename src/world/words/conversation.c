// Says lines one after another, waits for choices, and picks barks.
#include <string.h>

#include "world/words/words.h"

// After a recording; and for a line that has none, to begin reading and for each letter.
#define PAUSE_SECONDS 0.35
#define GLANCE_SECONDS 1.2
#define LETTER_SECONDS 0.06
#define CUT_OFF_SECONDS 0.05f

static bool key_list_add(reel_world *world, key_list *list, uint64_t key) {
    if (!WORLD_RESERVE(world, list->items, list->capacity, list->count + 1))
        return false;
    list->items[list->count++] = key;
    return true;
}

static int key_list_find(const key_list *list, uint64_t key) {
    int at = list->count - 1;
    while (at >= 0 && list->items[at] != key)
        at--;
    return at;
}

static cast_member *find_cast(const dialogue_state *state, const char *character) {
    for (int i = 0; i < state->cast_count; i++)
        if (state->cast[i].character == reel_hash_text(0, character))
            return &state->cast[i];
    return NULL;
}

void reel_dialogue_cast(reel_world *world, const char *character, reel_entity entity) {
    dialogue_state *state = dialogue_of(world);
    cast_member *member = find_cast(state, character);
    if (!member && WORLD_RESERVE(world, state->cast, state->cast_capacity, state->cast_count + 1))
        member = &state->cast[state->cast_count++];
    if (member)
        *member = (cast_member){reel_hash_text(0, character), entity};
}

double dialogue_play_voice(reel_world *world, const screenplay_line *line) {
    dialogue_state *state = dialogue_of(world);
    char path[REEL_PATH_SIZE];
    if (!dialogue_find_recording(world, line, path))
        return 0;
    const cast_member *member = find_cast(state, line->cells[COLUMN_CHARACTER]);
    reel_entity speaker = state->speaker.id || !member ? state->speaker : member->entity;
    reel_voice_def def = {.bus = REEL_BUS_SPEECH, .start = state->elapsed, .priority = 100};
    state->voice = reel_entity_exists(world, speaker)
                       ? reel_entity_play_sound(world, speaker, path, &def)
                       : reel_sound_play(world, path, &def);
    return reel_sound_length(world, path);
}

static double reading_time(const char *text) {
    double seconds = *text ? GLANCE_SECONDS : 0;
    while (reel_utf8_next(&text))
        seconds += LETTER_SECONDS;
    return seconds;
}

void reel_dialogue_stop(reel_world *world) {
    dialogue_state *state = dialogue_of(world);
    reel_voice_stop(world, state->voice, CUT_OFF_SECONDS);
    state->voice = (reel_voice){0};
    state->speaker = (reel_entity){0};
    state->line = 0;
    state->elapsed = state->seconds = 0;
    state->selection = 0;
    state->is_bark = state->is_waiting = false;
}

static void say(reel_world *world, const screenplay_line *line, reel_entity speaker) {
    dialogue_state *state = dialogue_of(world);
    reel_dialogue_stop(world);
    state->line = line->key;
    state->speaker = speaker;
    double spoken = dialogue_play_voice(world, line);
    state->seconds = line->seconds > 0 ? line->seconds
                     : spoken > 0      ? spoken + PAUSE_SECONDS
                                       : reading_time(line->cells[COLUMN_LINE]);
    const char *events = line->cells[COLUMN_EVENT];
    for (char event[256]; screenplay_next_item(&events, event, sizeof event);)
        key_list_add(world, &state->coming_events, reel_hash_text(0, event));
}

static int find_next(reel_world *world, const screenplay_line *next[SCREENPLAY_MOST_CHOICES]) {
    const screenplay_line *line = dialogue_of(world)->is_bark ? NULL : dialogue_current(world);
    reel_error error;
    int count = line ? screenplay_next(&words_of(world)->play, line, next, &error) : 0;
    if (count < 0)
        reel_world_fail(world, "%s", error.message);
    return count < 0 ? 0 : count;
}

static void finish_line(reel_world *world) {
    dialogue_state *state = dialogue_of(world);
    const screenplay_line *next[SCREENPLAY_MOST_CHOICES];
    int count = find_next(world, next);
    if (count == 0) {
        reel_dialogue_stop(world);
    } else if (count == 1) {
        say(world, next[0], (reel_entity){0});
    } else {
        reel_voice_stop(world, state->voice, CUT_OFF_SECONDS);
        state->is_waiting = true;
        state->selection %= count;
    }
}

void dialogue_step(reel_world *world, float dt) {
    dialogue_state *state = dialogue_of(world);
    if (!state->line)
        return;
    state->elapsed += dt;
    if (state->is_waiting || state->elapsed >= state->seconds || !dialogue_current(world))
        finish_line(world);
}

void reel_dialogue_start(reel_world *world, const char *conversation) {
    const screenplay_conversation *found = dialogue_conversation(world, conversation);
    if (found)
        say(world, &words_of(world)->play.lines[found->first], (reel_entity){0});
}

bool reel_dialogue_is_running(reel_world *world) {
    return dialogue_of(world)->line && !dialogue_of(world)->is_bark;
}

bool reel_dialogue_line(reel_world *world, reel_spoken_line *line) {
    const screenplay_line *current = dialogue_current(world);
    if (!current)
        return false;
    const char *character = current->cells[COLUMN_CHARACTER];
    line->conversation = words_keep(world, current->cells[COLUMN_CONVERSATION]);
    line->id = words_keep(world, current->cells[COLUMN_ID]);
    line->character = words_keep(world, character);
    line->name = *character ? reel_trc(world, SCREENPLAY_NAME_CONTEXT, character) : "";
    line->text =
        *current->cells[COLUMN_LINE] ? reel_trc(world, character, current->cells[COLUMN_LINE]) : "";
    line->is_waiting = dialogue_of(world)->is_waiting;
    return true;
}

void reel_dialogue_advance(reel_world *world) {
    if (reel_dialogue_choice_count(world) > 0)
        reel_dialogue_choose(world, reel_dialogue_selection(world));
    else
        finish_line(world);
}

int reel_dialogue_choice_count(reel_world *world) {
    const screenplay_line *next[SCREENPLAY_MOST_CHOICES];
    return dialogue_of(world)->is_waiting ? find_next(world, next) : 0;
}

static const screenplay_line *find_choice(reel_world *world, int choice) {
    const screenplay_line *next[SCREENPLAY_MOST_CHOICES];
    int count = dialogue_of(world)->is_waiting ? find_next(world, next) : 0;
    if (choice >= 0 && choice < count)
        return next[choice];
    reel_world_fail(world, "there is no such choice: %d are on offer", count);
    return NULL;
}

const char *reel_dialogue_choice(reel_world *world, int choice) {
    const screenplay_line *line = find_choice(world, choice);
    return line ? reel_trc(world, line->cells[COLUMN_CHARACTER], screenplay_label(line)) : "";
}

int reel_dialogue_selection(reel_world *world) {
    int count = reel_dialogue_choice_count(world);
    return count ? dialogue_of(world)->selection % count : 0;
}

void reel_dialogue_move_selection(reel_world *world, int steps) {
    int count = reel_dialogue_choice_count(world);
    if (count > 0)
        dialogue_of(world)->selection =
            (dialogue_of(world)->selection + steps % count + count) % count;
}

void reel_dialogue_choose(reel_world *world, int choice) {
    const screenplay_line *line = find_choice(world, choice);
    if (line)
        say(world, line, (reel_entity){0});
}

bool reel_dialogue_happened(reel_world *world, const char *event) {
    return key_list_find(&dialogue_of(world)->events, reel_hash_text(0, event)) >= 0;
}

// Once all have been heard they are forgotten. Returns the key of the last, or else 0.
static uint64_t begin_round(key_list *heard, const screenplay_line *lines, int count) {
    int latest = -1;
    for (int i = 0; i < count; i++) {
        int at = key_list_find(heard, lines[i].key);
        if (at < 0)
            return 0;
        latest = at > latest ? at : latest;
    }
    uint64_t last = heard->items[latest];
    for (int i = 0; i < count; i++) {
        int at = key_list_find(heard, lines[i].key);
        if (at >= 0)
            memmove(heard->items + at, heard->items + at + 1,
                    (size_t)(--heard->count - at) * sizeof *heard->items);
    }
    return count > 1 ? last : 0;
}

bool reel_dialogue_bark(reel_world *world, const char *conversation, reel_entity speaker) {
    dialogue_state *state = dialogue_of(world);
    const screenplay_conversation *pool = dialogue_conversation(world, conversation);
    if (!pool || state->line)
        return false;
    const screenplay_line *lines = &words_of(world)->play.lines[pool->first], *picked = lines;
    uint64_t last = begin_round(&state->heard, lines, pool->count);
    for (int i = 0, candidates = 0; i < pool->count; i++)
        if (lines[i].key != last && key_list_find(&state->heard, lines[i].key) < 0 &&
            reel_random_int_from(world, "dialogue", 0, candidates++) == 0)
            picked = &lines[i];
    key_list_add(world, &state->heard, picked->key);
    say(world, picked, speaker);
    state->is_bark = true;
    return true;
}
