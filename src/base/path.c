// Cleaning, joining and confining paths.
#include <reel/file.h>

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/system_file.h"

static bool fail_too_long(const char *path, reel_error *error) {
    return reel_fail(error, "%.200s...: the path is too long", path);
}

static bool is_absolute(const char *path) {
    return path[0] == '/' || path[0] == '\\' || (path[0] && path[1] == ':');
}

bool reel_path_clean(const char *path, char clean[REEL_PATH_SIZE], reel_error *error) {
    if (strlen(path) >= REEL_PATH_SIZE)
        return fail_too_long(path, error);
    char built[REEL_PATH_SIZE] = "/";
    size_t root = path[0] == '/' || path[0] == '\\', length = root;
    int removable_names = 0;
    for (size_t size; *path; path += size + (path[size] != 0)) {
        size = strcspn(path, "/\\");
        bool is_up = size == 2 && strncmp(path, "..", 2) == 0;
        if (size == 0 || (size == 1 && path[0] == '.') || (is_up && root && !removable_names))
            continue;
        if (is_up && removable_names > 0) {
            while (length > root && built[--length] != '/')
                continue;
            removable_names--;
            continue;
        }
        if (length > root)
            built[length++] = '/';
        memcpy(built + length, path, size);
        length += size;
        removable_names += !is_up;
    }
    if (length == 0)
        built[length++] = '.';
    built[length] = 0;
    memcpy(clean, built, length + 1);
    return true;
}

bool reel_path_beside(const char *file, const char *name, char path[REEL_PATH_SIZE],
                      reel_error *error) {
    int folder_length = is_absolute(name) ? 0 : (int)strlen(file);
    while (folder_length > 0 && !strchr("/\\", file[folder_length - 1]))
        folder_length--;
    char joined[REEL_PATH_SIZE];
    if (snprintf(joined, sizeof joined, "%.*s%s", folder_length, file, name) >= REEL_PATH_SIZE)
        return fail_too_long(name, error);
    return reel_path_clean(joined, path, error);
}

bool reel_path_absolute(const char *path, char absolute[REEL_PATH_SIZE], reel_error *error) {
    char resolved[REEL_PATH_SIZE];
    if (!system_path_resolve(path, resolved))
        return reel_fail(error, "%s: %s", path,
                         errno == ENOENT ? "no such file or folder" : strerror(errno));
    memcpy(absolute, resolved, strlen(resolved) + 1);
    return true;
}

bool reel_path_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), extension_length = strlen(extension);
    return length >= extension_length &&
           strcasecmp(path + length - extension_length, extension) == 0;
}

typedef struct respelling {
    char *name;
    bool is_matched;
} respelling;

// Of several matches the least wins, because the order of a folder's entries differs between
// machines.
static void offer_spelling(void *context, const char *entry) {
    respelling *self = context;
    if (strcasecmp(entry, self->name) == 0 &&
        (!self->is_matched || strcmp(entry, self->name) < 0)) {
        memcpy(self->name, entry, strlen(self->name) + 1);
        self->is_matched = true;
    }
}

// Respells the last name of `path` as its folder does.
static void match_letter_case(char *path) {
    char *name = strrchr(path, '/') + 1;
    name[-1] = 0;
    system_folder_list(path, offer_spelling, &(respelling){name});
    name[-1] = '/';
}

// Windows drops the dots and spaces that end a name, so there ".. " leads up too.
static bool leads_up(const char *clean) {
    for (size_t size; *clean; clean += size + (clean[size] != 0)) {
        size = strcspn(clean, "/");
        if (strncmp(clean, "..", 2) == 0 && strspn(clean, ". ") == size)
            return true;
    }
    return false;
}

static bool link_stays_inside(const char *folder, const char *link) {
    char root[REEL_PATH_SIZE], target[REEL_PATH_SIZE];
    if (!reel_path_absolute(folder, root, NULL) || !reel_path_absolute(link, target, NULL))
        return false;
    size_t length = strlen(root);
    return length == 1 || (strncmp(root, target, length) == 0 && strchr("/", target[length]));
}

bool reel_folder_find(const char *folder, const char *path, char found[REEL_PATH_SIZE],
                      reel_error *error) {
    char clean[REEL_PATH_SIZE];
    if (!reel_path_clean(path, clean, error))
        return false;
    if (is_absolute(clean) || leads_up(clean))
        return reel_fail(error, "%s: is outside the folder %s; copy it there", path, folder);
    size_t length = strlen(folder);
    while (length > 0 && folder[length - 1] == '/')
        length--;
    if (snprintf(found, REEL_PATH_SIZE, "%.*s/%s", (int)length, folder, clean) >= REEL_PATH_SIZE)
        return fail_too_long(path, error);
    while (found[length]) {
        length += 1 + strcspn(found + length + 1, "/");
        char after = found[length];
        found[length] = 0;
        if (!reel_file_exists(found) && !system_path_is_link(found))
            match_letter_case(found);
        if (system_path_is_link(found) && !link_stays_inside(folder, found))
            return reel_fail(error,
                             "%s: is a link that leads outside the folder %s; copy the file there",
                             path, folder);
        found[length] = after;
    }
    return true;
}
