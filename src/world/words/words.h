// What a world keeps of its dialogue and its phrases.
#ifndef REEL_WORLD_WORDS_H
#define REEL_WORLD_WORDS_H

#include <reel/dialogue.h>
#include <reel/sound.h>

#include "asset/words/screenplay.h"
#include "world/world_private.h"

enum {
    WORDS_KEPT_PHRASES = 32
};

// Hashes of names, or keys of lines.
typedef struct key_list {
    uint64_t *items;
    int count, capacity;
} key_list;

typedef struct cast_member {
    uint64_t character;
    reel_entity entity;
} cast_member;

// In the arena. It names lines by key, so the sheet may change under it.
typedef struct dialogue_state {
    char *sheet;
    reel_subtitle_def subtitles;
    // 0 while nothing is said.
    uint64_t line;
    double elapsed, seconds;
    reel_voice voice;
    reel_entity speaker;
    int selection;
    bool is_bark, is_waiting;
    // Barks, oldest first.
    key_list heard;
    key_list events, coming_events;
    cast_member *cast;
    int cast_count, cast_capacity;
} dialogue_state;

// Outside the arena.
typedef struct words_scratch {
    screenplay play;
    // A hash of the files that `play` was read from, or 0.
    uint64_t version;
    // Where the last line was found.
    int hint;
    reel_bytes phrases[WORDS_KEPT_PHRASES];
    int next_phrase;
} words_scratch;

static inline dialogue_state *dialogue_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_DIALOGUE];
}

static inline words_scratch *words_of(const reel_world *world) {
    return world->scratch[WORLD_SYSTEM_DIALOGUE];
}

// phrases.c

// A copy that lasts as long as a phrase does.
const char *words_keep(reel_world *world, const char *text);

// sheet.c

// The same for a conversation.
const screenplay_conversation *dialogue_conversation(reel_world *world, const char *name);
// What is being said, or NULL.
const screenplay_line *dialogue_current(reel_world *world);
bool dialogue_find_recording(reel_world *world, const screenplay_line *line,
                             char path[REEL_PATH_SIZE]);

// conversation.c

// Plays the line's recording from `elapsed` on, and returns its length; or 0 if it has none.
double dialogue_play_voice(reel_world *world, const screenplay_line *line);
void dialogue_step(reel_world *world, float dt);

// subtitles.c

void dialogue_draw(reel_world *world);

#endif
