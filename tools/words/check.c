// Finds the mistakes in a dialogue sheet and its recordings.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "words.h"

typedef struct sheet_check {
    const screenplay *play;
    char folder[REEL_PATH_SIZE];
    path_list files;
    // The line that uses each file, or NULL.
    const screenplay_line **users;
    reel_error problem;
    int problem_count;
} sheet_check;

// Prints the problem, unless all is well.
static void expect(sheet_check *check, bool is_well) {
    if (!is_well)
        puts(check->problem.message);
    check->problem_count += !is_well;
}

static void check_id(sheet_check *check, const screenplay_line *line) {
    const screenplay *play = check->play;
    const screenplay_line *first = &play->lines[play->conversations[line->conversation].first];
    const char *id = line->cells[COLUMN_ID], *name = line->cells[COLUMN_CONVERSATION];
    for (const screenplay_line *other = first; *id && other < line; other++) {
        if (line->number >= 0 ? other->number != line->number
                              : strcasecmp(other->cells[COLUMN_ID], id) != 0)
            continue;
        expect(check, screenplay_fail(line, &check->problem, "id %s of '%s' is also in row %d", id,
                                      name, other->row + 1));
        return;
    }
    if (line > first && line->number > line[-1].number + 1)
        expect(check, screenplay_fail(line, &check->problem, "'%s' has a gap between ids %d and %d",
                                      name, line[-1].number, line->number));
}

static int find_recording(const sheet_check *check, const screenplay_line *line) {
    char path[REEL_PATH_SIZE];
    for (int attempt = 0; screenplay_recording("sheet", line, attempt, path); attempt++)
        for (int i = 0; i < check->files.count; i++)
            if (strncmp(path, SCREENPLAY_VOICES "/", sizeof SCREENPLAY_VOICES) == 0 &&
                strcasecmp(path + sizeof SCREENPLAY_VOICES, check->files.paths[i]) == 0)
                return i;
    return -1;
}

// Lines that say the same may share a recording.
static void check_recording(sheet_check *check, const screenplay_line *line) {
    const char *file = line->cells[COLUMN_FILE];
    for (const screenplay_line *other = check->play->lines; other < line; other++) {
        if (strcasecmp(other->cells[COLUMN_FILE], file) != 0 ||
            strcmp(other->cells[COLUMN_LINE], line->cells[COLUMN_LINE]) == 0)
            continue;
        expect(check, screenplay_fail(line, &check->problem,
                                      "the file name '%s' is also that of another line, in row %d",
                                      file, other->row + 1));
        break;
    }
    int found = find_recording(check, line);
    if (found >= 0)
        check->users[found] = line;
    else
        expect(check,
               screenplay_fail(line, &check->problem, "the recording '%s' is missing from %s", file,
                               check->folder));
}

static void check_line(sheet_check *check, const screenplay_line *line) {
    const screenplay_line *next[SCREENPLAY_MOST_CHOICES];
    check_id(check, line);
    expect(check, screenplay_next(check->play, line, next, &check->problem) >= 0);
    expect(check, *screenplay_label(line) || *line->cells[COLUMN_EVENT] ||
                      *line->cells[COLUMN_NEXT] ||
                      screenplay_fail(line, &check->problem, "this row has no line"));
    if (*line->cells[COLUMN_FILE])
        check_recording(check, line);
}

int words_check_sheet(const screenplay *play, const char *path, reel_error *error) {
    sheet_check check = {play};
    bool is_good = reel_path_beside(path, SCREENPLAY_VOICES, check.folder, error) &&
                   words_list_files(&check.files, check.folder, error) &&
                   ((check.users = calloc((size_t)check.files.count + 1, sizeof(void *))) ||
                    reel_fail(error, "out of memory"));
    for (int i = 0; is_good && i < play->line_count; i++)
        check_line(&check, &play->lines[i]);
    for (int i = 0; is_good && check.users && i < check.files.count; i++)
        expect(&check, check.users[i] || !screenplay_is_recording(check.files.paths[i]) ||
                           reel_fail(&check.problem, "%s/%s: no line uses this recording",
                                     check.folder, check.files.paths[i]));
    words_free_paths(&check.files);
    free(check.users);
    return is_good ? check.problem_count : -1;
}
