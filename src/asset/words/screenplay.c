// How a screenplay's lines lead to each other, and to their recordings.
#include "asset/words/screenplay.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "asset/csv/csv.h"

static const char *const extensions[] = {".ogg", ".wav", ".flac", ".opus", ".mp3"};

long screenplay_number(const char *id) {
    size_t digits = strspn(id, "0123456789");
    bool is_whole = !id[digits] || strcmp(id + digits, ".0") == 0;
    return digits > 0 && digits < 10 && is_whole ? strtol(id, NULL, 10) : -1;
}

const screenplay_conversation *screenplay_find(const screenplay *self, const char *name) {
    for (int i = self->conversation_count - 1; i >= 0; i--)
        if (strcasecmp(self->conversations[i].name, name) == 0)
            return &self->conversations[i];
    return NULL;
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
    const screenplay_conversation *own = &self->conversations[from->conversation];
    long number = screenplay_number(name);
    for (int i = own->first; i < own->first + own->count; i++)
        if (own->is_numbered ? self->lines[i].number == number
                             : strcasecmp(self->lines[i].cells[COLUMN_ID], name) == 0)
            return &self->lines[i];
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
