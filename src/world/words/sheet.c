// The dialogue sheet as a world sees it, through edits and rewinds.
#include "world/words/words.h"

static uint64_t version_of(reel_world *world, const char *path) {
    const world_file *file = world_file_open_at_most(world, path, REEL_MAX_CSV_SIZE);
    return file ? world_file_version(world, file) : WORLD_FILE_MISSING;
}

// The sheet as the world sees it now; or fails the world and gives NULL.
static const screenplay *dialogue_sheet(reel_world *world) {
    words_scratch *words = words_of(world);
    const char *sheet = dialogue_of(world)->sheet;
    if (!sheet) {
        reel_world_fail(world, "no dialogue sheet has been loaded");
        return NULL;
    }
    char columns[REEL_PATH_SIZE];
    screenplay_columns_path(sheet, columns);
    uint64_t mapping = version_of(world, columns);
    uint64_t version = reel_hash_text(reel_hash_number(mapping, version_of(world, sheet)), sheet);
    if (version == words->version)
        return &words->play;
    screenplay_free(&words->play);
    words->version = 0;
    reel_error error;
    if (!screenplay_load(&words->play, reel_world_source(world), sheet,
                         mapping != WORLD_FILE_MISSING, &error)) {
        reel_world_fail(world, "%s", error.message);
        return NULL;
    }
    words->version = version;
    return &words->play;
}

void reel_dialogue_load(reel_world *world, const char *sheet) {
    char clean[REEL_PATH_SIZE];
    reel_error error;
    if (!reel_path_clean(sheet ? sheet : "", clean, &error))
        reel_world_fail(world, "%s", error.message);
    else if (world_set_text(world, &dialogue_of(world)->sheet, clean))
        dialogue_sheet(world);
}

const screenplay_conversation *dialogue_conversation(reel_world *world, const char *name) {
    const screenplay *play = dialogue_sheet(world);
    reel_suggestion suggestion = {.wanted = name ? name : ""};
    const screenplay_conversation *found = play ? screenplay_find(play, suggestion.wanted) : NULL;
    if (found || !play)
        return found;
    for (int i = 0; i < play->conversation_count; i++)
        reel_suggestion_offer(&suggestion, play->conversations[i].name);
    reel_world_fail(world, "%s has no conversation '%s'%s", dialogue_of(world)->sheet,
                    suggestion.wanted, suggestion.hint);
    return NULL;
}

const screenplay_line *dialogue_current(reel_world *world) {
    uint64_t key = dialogue_of(world)->line;
    const screenplay *play = key ? dialogue_sheet(world) : NULL;
    words_scratch *words = words_of(world);
    for (int i = 0; play && i < play->line_count; i++) {
        int index = (words->hint + i) % play->line_count;
        if (play->lines[index].key == key) {
            words->hint = index;
            return &play->lines[index];
        }
    }
    return NULL;
}

bool dialogue_find_recording(reel_world *world, const screenplay_line *line,
                             char path[REEL_PATH_SIZE]) {
    for (int i = 0; screenplay_recording(dialogue_of(world)->sheet, line, i, path); i++)
        if (version_of(world, path) != WORLD_FILE_MISSING)
            return true;
    return false;
}
