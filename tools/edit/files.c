// The files that the editor reads and writes: the game's, and its own in the save folder.
#include <dirent.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "editor.h"
#include "world/world_private.h"

enum {
    MOST_LISTED_BYTES = 4 << 20,
    MOST_FOLDER_DEPTH = 12
};

static bool locate(const editor_session *session, script_text path, char found[REEL_PATH_SIZE],
                   reel_error *error) {
    if (path.size == 0 || strlen(path.data) != path.size)
        return reel_fail(error, "'%s' is not the name of a file", path.data);
    return reel_folder_find(session->folder, path.data, found, NULL) ||
           reel_fail(error, "%s: is outside the game's folder", path.data);
}

bool editor_read(editor_session *session, const script_text *arguments, reel_bytes *result,
                 reel_error *error) {
    char found[REEL_PATH_SIZE];
    if (!locate(session, arguments[0], found, error))
        return false;
    if (!reel_file_exists(found))
        return reel_fail(error, "%s: no such file", arguments[0].data);
    reel_bytes content;
    if (!reel_file_read(found, &content, error))
        return false;
    *result = content;
    return true;
}

// The world keeps what it has read, and would see the new content only at its next poll.
static void tell_world(reel_world *world, const char *path, script_text content) {
    for (int i = 0; i < world->files.file_count; i++) {
        world_file *file = &world->files.files[i];
        if (strcmp(file->path, path) == 0 &&
            world_file_edit(world, &(reel_file_change){path, content.data, content.size}))
            file->latest = world_file_version(world, file);
    }
}

bool editor_write(editor_session *session, const script_text *arguments, reel_bytes *result,
                  reel_error *error) {
    (void)result;
    char found[REEL_PATH_SIZE], clean[REEL_PATH_SIZE];
    if (!locate(session, arguments[0], found, error) ||
        !reel_path_clean(arguments[0].data, clean, error) ||
        !reel_file_write(found, arguments[1].data, arguments[1].size, error))
        return false;
    tell_world(session->world, clean, arguments[1]);
    return true;
}

bool editor_stamp(editor_session *session, const script_text *arguments, reel_bytes *result,
                  reel_error *error) {
    char found[REEL_PATH_SIZE];
    if (!locate(session, arguments[0], found, error))
        return false;
    uint64_t stamp = reel_file_stamp(found);
    reel_bytes_print(result, "%" PRIu64, stamp);
    return stamp != 0 || reel_fail(error, "%s: no such file", arguments[0].data);
}

// `path` is that of a folder, and is put back. Names that start with a dot are left out.
static void list_folder(reel_bytes *path, size_t skipped, int depth, reel_bytes *result) {
    DIR *folder = path->failed ? NULL : opendir((const char *)path->data);
    size_t size = path->size;
    for (struct dirent *item; folder && (item = readdir(folder));) {
        path->size = size;
        reel_bytes_print(path, "/%s", item->d_name);
        struct stat facts;
        if (item->d_name[0] == '.' || path->failed || result->size > MOST_LISTED_BYTES ||
            lstat((const char *)path->data, &facts) != 0)
            continue;
        if (!S_ISDIR(facts.st_mode))
            reel_bytes_append(result, path->data + skipped, path->size - skipped + 1);
        else if (depth < MOST_FOLDER_DEPTH)
            list_folder(path, skipped, depth + 1, result);
    }
    path->size = size;
    if (folder)
        closedir(folder);
}

bool editor_list(editor_session *session, const script_text *arguments, reel_bytes *result,
                 reel_error *error) {
    (void)arguments;
    (void)error;
    reel_bytes path = {0};
    reel_bytes_print(&path, "%s", session->folder);
    list_folder(&path, path.size + 1, 0, result);
    reel_bytes_free(&path);
    return true;
}

static bool locate_kept(const editor_session *session, const char *key, char path[REEL_PATH_SIZE],
                        reel_error *error) {
    char folder[REEL_PATH_SIZE], name[64];
    snprintf(name, sizeof name, "editor-%016" PRIx64,
             reel_hash_text(reel_hash_text(0, session->folder), key));
    return reel_save_folder("editor", folder, error) && reel_folder_create(folder, error) &&
           reel_folder_find(folder, name, path, error);
}

bool editor_keep(editor_session *session, const script_text *arguments, reel_bytes *result,
                 reel_error *error) {
    (void)result;
    char path[REEL_PATH_SIZE];
    if (!locate_kept(session, arguments[0].data, path, error))
        return false;
    if (arguments[1].size > 0)
        return reel_file_write(path, arguments[1].data, arguments[1].size, error);
    return !reel_file_exists(path) || remove(path) == 0 ||
           reel_fail(error, "%s: cannot be removed", path);
}

bool editor_kept(editor_session *session, const script_text *arguments, reel_bytes *result,
                 reel_error *error) {
    char path[REEL_PATH_SIZE];
    reel_bytes content;
    if (!locate_kept(session, arguments[0].data, path, error) ||
        !reel_file_read(path, &content, error))
        return false;
    *result = content;
    return true;
}
