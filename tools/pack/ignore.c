// Which of a game's files stay out of its pack.
#define _GNU_SOURCE // For FNM_CASEFOLD.
#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

#include "pack.h"

#define IGNORE_FILE ".packignore"

// Hidden files, backups, what the tools write, and what code and art are made from.
static const char usual[] = ".*\n*~\n*.take\n*.gba\ncompile_flags.txt\n*.c\n*.h\n*.py\n*.pyc\n"
                            "*.mtl\n*.blend\n*.blend1\n*.kra\n*.psd\n*.xcf\n";

bool pack_read_ignored(const char *source, reel_bytes *patterns, reel_error *error) {
    char path[REEL_PATH_SIZE];
    reel_bytes own = {0};
    if (!reel_folder_find(source, IGNORE_FILE, path, error) ||
        (reel_file_exists(path) && !reel_file_read(path, &own, error)))
        return false;
    bool is_text = reel_text_normalize(&own);
    reel_bytes_print(patterns, "%s%s\n", usual, own.data ? (const char *)own.data : "");
    reel_bytes_free(&own);
    return (is_text && !patterns->failed) || reel_fail(error, "out of memory");
}

static const char *after_name(const char *path) {
    const char *slash = strchr(path, '/');
    return slash ? slash + 1 : NULL;
}

static bool first_names_match(const char *pattern, const char *path) {
    char wanted[REEL_PATH_SIZE], name[REEL_PATH_SIZE];
    snprintf(wanted, sizeof wanted, "%.*s", (int)strcspn(pattern, "/"), pattern);
    snprintf(name, sizeof name, "%.*s", (int)strcspn(path, "/"), path);
    return fnmatch(wanted, name, FNM_CASEFOLD) == 0;
}

// Name by name. `**/` stands for any number of folders, and only the last one ever takes more.
static bool paths_match(const char *pattern, const char *path) {
    const char *after_stars = NULL, *untaken = NULL;
    while (path) {
        if (pattern && strncmp(pattern, "**/", 3) == 0) {
            pattern = after_stars = pattern + 3;
            untaken = path;
        } else if (pattern && first_names_match(pattern, path)) {
            pattern = after_name(pattern);
            path = after_name(path);
        } else if (after_stars) {
            pattern = after_stars;
            path = untaken = after_name(untaken);
        } else {
            return false;
        }
    }
    return !pattern;
}

// `pattern` is changed.
static bool matches(char *pattern, const char *path, bool is_folder) {
    size_t length = strlen(pattern);
    while (length > 0 && strchr(" \t", pattern[length - 1]))
        pattern[--length] = 0;
    for (char *slash = pattern; (slash = strchr(slash, '\\'));)
        *slash = '/';
    if (length > 0 && pattern[length - 1] == '/') {
        pattern[length - 1] = 0;
        if (!is_folder)
            return false;
    }
    const char *last_slash = strrchr(path, '/');
    const char *subject = strchr(pattern, '/') || !last_slash ? path : last_slash + 1;
    pattern += strncmp(pattern, "./", 2) == 0 ? 2 : *pattern == '/';
    return paths_match(pattern, subject);
}

bool pack_is_ignored(const reel_bytes *patterns, const char *path, bool is_folder) {
    bool is_ignored = false;
    for (const char *line = (const char *)patterns->data; *line; line = strchr(line, '\n') + 1) {
        line += strspn(line, " \t");
        bool keeps = *line == '!';
        char pattern[REEL_PATH_SIZE];
        snprintf(pattern, sizeof pattern, "%.*s", (int)strcspn(line + keeps, "\n"), line + keeps);
        if (*line != '#' && matches(pattern, path, is_folder))
            is_ignored = !keeps;
    }
    return is_ignored;
}
