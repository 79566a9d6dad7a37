// What `reel strings` and `reel dialogue` share.
#ifndef REEL_TOOL_WORDS_H
#define REEL_TOOL_WORDS_H

#include "asset/words/catalog.h"
#include "asset/words/screenplay.h"

// files.c

typedef struct path_list {
    char **paths;
    int count, capacity;
} path_list;

// Adds the files in a folder and below it, in order, by their paths inside it. A folder that is not
// there has none. Hidden names and linked folders are left out.
bool words_list_files(path_list *list, const char *folder, reel_error *error);
void words_free_paths(path_list *list);
bool words_join_path(char path[REEL_PATH_SIZE], const char *folder, const char *name,
                     reel_error *error);
// Reads a sheet from disk, with its columns file if it has one.
bool words_load_sheet(screenplay *play, const char *path, reel_error *error);

// extract.c

// Adds the messages of a game's files to an empty catalog.
bool words_extract(catalog *found, const char *folder, reel_error *error);

// merge.c

typedef struct catalog_counts {
    int messages, translated, fuzzy, plural, obsolete;
} catalog_counts;

catalog_counts words_count_messages(const catalog *self);
// Fills empty `merged` with what was found, translated as in `old`, which it takes apart.
// `language` is empty for the template.
bool words_merge(catalog *merged, catalog *old, const catalog *found, const char *language);

// check.c

// Prints each problem, and returns how many there are, or -1.
int words_check_sheet(const screenplay *play, const char *path, reel_error *error);

// script_page.c

// Who records a line: its actor, or else its character.
const char *words_actor(const screenplay_line *line);
// Gives each line with no actor that of its character's other lines.
void words_cast_actors(screenplay *play);
int words_count_words(const char *text);
// `level` is NULL for all of them.
void words_write_script(reel_bytes *page, const screenplay *play, const char *actor,
                        const char *level, int context);

#endif
