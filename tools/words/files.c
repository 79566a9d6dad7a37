// Finds a game's files.
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "words.h"

bool words_join_path(char path[REEL_PATH_SIZE], const char *folder, const char *name,
                     reel_error *error) {
    int length = snprintf(path, REEL_PATH_SIZE, "%s%s%s", folder, *folder ? "/" : "", name);
    return length < REEL_PATH_SIZE || reel_fail(error, "%s: the path is too long", name);
}

static int is_shown(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static bool add_path(path_list *list, const char *path, reel_error *error) {
    return (REEL_RESERVE(NULL, list->paths, list->capacity, list->count + 1) &&
            (list->paths[list->count++] = strdup(path))) ||
           reel_fail(error, "out of memory");
}

static bool list_folder(path_list *list, const char *root, const char *folder, reel_error *error) {
    char path[REEL_PATH_SIZE], name[REEL_PATH_SIZE];
    if (!words_join_path(path, root, folder, error))
        return false;
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, is_shown, alphasort);
    bool is_good = count >= 0 || reel_fail(error, "%s: the folder cannot be read", path);
    for (int i = 0; i < count; i++) {
        struct stat status;
        is_good = is_good && words_join_path(name, folder, entries[i]->d_name, error) &&
                  words_join_path(path, root, name, error);
        if (is_good && lstat(path, &status) == 0 && S_ISDIR(status.st_mode))
            is_good = list_folder(list, root, name, error);
        else if (is_good && stat(path, &status) == 0 && S_ISREG(status.st_mode))
            is_good = add_path(list, name, error);
        free(entries[i]);
    }
    free(entries);
    return is_good;
}

bool words_list_files(path_list *list, const char *folder, reel_error *error) {
    return !reel_folder_exists(folder) || list_folder(list, folder, "", error);
}

void words_free_paths(path_list *list) {
    for (int i = 0; i < list->count; i++)
        free(list->paths[i]);
    free(list->paths);
    *list = (path_list){0};
}

bool words_load_sheet(screenplay *play, const char *path, reel_error *error) {
    char columns[REEL_PATH_SIZE];
    screenplay_columns_path(path, columns);
    return screenplay_load(play, (reel_source){0}, path, reel_file_exists(columns), error);
}
