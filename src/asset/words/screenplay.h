// Screenplays: the lines of a dialogue sheet, in conversations.
#ifndef REEL_ASSET_SCREENPLAY_H
#define REEL_ASSET_SCREENPLAY_H

#include "asset/words/workbook.h"
#include "base/hash_index.h"

// The folder of recordings, beside the sheet.
#define SCREENPLAY_VOICES "voice"
// The context in which characters' names are translated. That of a line is its character.
#define SCREENPLAY_NAME_CONTEXT "character"

typedef enum screenplay_column {
    COLUMN_LINE,
    COLUMN_CHARACTER,
    COLUMN_ACTOR,
    COLUMN_LEVEL,
    COLUMN_FILE,
    COLUMN_CONVERSATION,
    COLUMN_ID,
    COLUMN_DIRECTION,
    COLUMN_NEXT,
    COLUMN_CHOICE,
    COLUMN_EVENT,
    COLUMN_SECONDS,
    COLUMN_COUNT
} screenplay_column;

enum {
    SCREENPLAY_MOST_CHOICES = 16
};

typedef struct screenplay_line {
    // Empty where the sheet has nothing.
    const char *cells[COLUMN_COUNT];
    // For each byte of what is said, or NULL.
    const uint8_t *emphasis;
    const reel_csv *sheet;
    int row, conversation, order;
    // Its id if that is a whole number, or else -1.
    int number;
    double seconds;
    // What names it, however the sheet is reordered. Never 0.
    uint64_t key;
} screenplay_line;

typedef struct screenplay_conversation {
    const char *name;
    int first, count;
    // Whether all its ids are whole numbers, which then give the order.
    bool is_numbered;
} screenplay_conversation;

typedef struct screenplay {
    workbook book;
    // By conversation.
    screenplay_line *lines;
    screenplay_conversation *conversations;
    int line_count, line_capacity, conversation_count, conversation_capacity;
    // Conversations by name, and lines by `screenplay_target`.
    hash_index by_name, by_id;
    // The headings that are no column of dialogue, as many as fit, each after ", ".
    char unread[200];
    // After a failure: whether that is because it is some other kind of sheet.
    bool has_no_header;
} screenplay;

// screenplay_read.c

const char *screenplay_column_name(screenplay_column column);
// Writes the path of the file that may name a sheet's columns.
void screenplay_columns_path(const char *sheet, char path[REEL_PATH_SIZE]);
// Fills a zeroed screenplay, which the caller frees whatever happens.
bool screenplay_load(screenplay *self, reel_source source, const char *path, bool has_columns_file,
                     reel_error *error);
void screenplay_free(screenplay *self);

// screenplay.c

// The whole number that an id is, as in 7, 007 or 7.0; or else -1.
int screenplay_number(const char *id);
// The hash under which a conversation has the line with this id.
uint64_t screenplay_target(const screenplay *self, int conversation, const char *id);
// NULL if there is none. Letter case does not count.
const screenplay_conversation *screenplay_find(const screenplay *self, const char *name);
// Writes the lines that may follow one, of which several are a choice. Returns how many, or -1.
int screenplay_next(const screenplay *self, const screenplay_line *line,
                    const screenplay_line *next[SCREENPLAY_MOST_CHOICES], reel_error *error);
// What a choice shows.
const char *screenplay_label(const screenplay_line *line);
// Copies the next of the words that commas or semicolons divide, and moves past it.
bool screenplay_next_item(const char **list, char *item, size_t size);
// Writes one of the paths that a line's recording may have; false when `attempt` is past the last.
bool screenplay_recording(const char *sheet, const screenplay_line *line, int attempt,
                          char path[REEL_PATH_SIZE]);
bool screenplay_is_recording(const char *path);
// Fails with the file and the row before the message.
bool screenplay_fail(const screenplay_line *line, reel_error *error, const char *format, ...)
    REEL_PRINTF(3);

#endif
