// How a screenplay's lines lead to each other, and to their recordings.
#include "asset/words/screenplay.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <reel/hash.h>

#include "asset/csv/csv.h"

static const char *const extensions[] = {".ogg", ".wav", ".flac", ".opus", ".mp3"};

int screenplay_number(const char *id) {
    size_t digits = strspn(id, "0123456789");
    bool is_whole = !id[digits] || strcmp(id + digits, ".0") == 0;
    return digits > 0 && digits < 10 && is_whole ? (int)strtol(id, NULL, 10) : -1;
}

const screenplay_conversation *screenplay_find(const screenplay *self, const char *name) {
    int found = hash_index_get(&self->by_name, hash_any_case(0, name));
    return found >= 0 ? &self->conversations[found] : NULL;
}

uint64_t screenplay_target(const screenplay *self, int conversation, const char *id) {
    uint64_t hash = reel_hash_number(1, (uint64_t)conversation);
    return self->conversations[conversation].is_numbered
               ? reel_hash_number(hash, (uint64_t)screenplay_number(id))
               : hash_any_case(hash, id);
}

bool screenplay_fail(const screenplay_line *line, reel_error *error, const char *format, ...) {
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return reel_fail(error, "%s:%d: %s", line->sheet->file, line->row + 1, cause);
}

bool screenplay_next_item(const char **list, char *item, size_t size) {
    const char *start = *list + strspn(*list, ",; \n");
    int length = (int)strcspn(start, ",;\n");
    *list = start + length;
    while (length > 0 && start[length - 1] == ' ')
        length--;
    snprintf(item, size, "%.*s", length, start);
    return length > 0;
}

static const screenplay_line *find_target(const screenplay *self, const screenplay_line *from,
                                          const char *name) {
    int own = hash_index_get(&self->by_id, screenplay_target(self, from->conversation, name));
    if (own >= 0)
        return &self->lines[own];
    const screenplay_conversation *other = screenplay_find(self, name);
    return other ? &self->lines[other->first] : NULL;
}

int screenplay_next(const screenplay *self, const screenplay_line *line,
                    const screenplay_line *next[SCREENPLAY_MOST_CHOICES], reel_error *error) {
    const char *list = line->cells[COLUMN_NEXT];
    if (!*list) {
        next[0] = line + 1;
        return line + 1 < self->lines + self->line_count &&
               line[1].conversation == line->conversation;
    }
    int count = 0;
    for (char name[256]; screenplay_next_item(&list, name, sizeof name); count++) {
        if (count == SCREENPLAY_MOST_CHOICES) {
            screenplay_fail(line, error, "a line has up to %d choices", SCREENPLAY_MOST_CHOICES);
            return -1;
        }
        if ((next[count] = find_target(self, line, name)))
            continue;
        if (strcasecmp(line->cells[COLUMN_NEXT], "end") == 0)
            return 0;
        screenplay_fail(line, error, "'%s' is next, but is no id here and no conversation", name);
        return -1;
    }
    return count;
}

const char *screenplay_label(const screenplay_line *line) {
    return line->cells[*line->cells[COLUMN_CHOICE] ? COLUMN_CHOICE : COLUMN_LINE];
}

bool screenplay_is_recording(const char *path) {
    for (int i = 0; i < REEL_COUNT(extensions); i++)
        if (reel_path_has_extension(path, extensions[i]))
            return true;
    return false;
}

bool screenplay_recording(const char *sheet, const screenplay_line *line, int attempt,
                          char path[REEL_PATH_SIZE]) {
    const char *file = line->cells[COLUMN_FILE];
    bool is_whole = screenplay_is_recording(file);
    if (!*file || attempt >= (is_whole ? 1 : REEL_COUNT(extensions)))
        return false;
    char name[REEL_PATH_SIZE];
    snprintf(name, sizeof name, SCREENPLAY_VOICES "/%s%s", file,
             is_whole ? "" : extensions[attempt]);
    return reel_path_beside(sheet, name, path, NULL);
}
