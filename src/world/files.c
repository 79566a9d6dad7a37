#include "world/world_private.h"

#include <stdlib.h>
#include <string.h>

uint64_t world_content_hash(const void *data, size_t size) {
    uint64_t hash = reel_hash_bytes(0, data, size);
    return hash == WORLD_FILE_MISSING ? 1 : hash;
}

const reel_bytes *world_content_find(const world_files *files, uint64_t hash) {
    int found = hash_index_get(&files->by_content, hash);
    return found >= 0 ? &files->contents[found].bytes : NULL;
}

// Takes the bytes over.
static uint64_t keep(world_files *files, reel_bytes *bytes) {
    world_content content = {world_content_hash(bytes->data, bytes->size), *bytes};
    bool is_new = !world_content_find(files, content.hash);
    bool is_kept = !bytes->failed;
    if (is_kept && is_new)
        is_kept = REEL_RESERVE(NULL, files->contents, files->content_capacity,
                               files->content_count + 1) &&
                  hash_index_put(&files->by_content, content.hash, files->content_count);
    if (is_kept && is_new)
        files->contents[files->content_count++] = content;
    else
        reel_bytes_free(bytes);
    return is_kept ? content.hash : WORLD_FILE_MISSING;
}

uint64_t world_content_keep(world_files *files, const void *data, size_t size) {
    uint64_t hash = world_content_hash(data, size);
    if (world_content_find(files, hash))
        return hash;
    reel_bytes copy = {0};
    reel_bytes_append(&copy, data, size);
    return keep(files, &copy);
}

// A game can catch and keep an error, so its text must not depend on where the folder is.
static bool locate(const reel_world *world, const char *path, char found[REEL_PATH_SIZE],
                   reel_error *error) {
    if (reel_folder_find(world->def.folder, path, found, NULL))
        return true;
    if (!world->def.unsafe)
        return reel_fail(error, "%s: is outside the game's folder; copy it there", path);
    reel_bytes inside = {0};
    reel_bytes_print(&inside, "%s/.", world->def.folder);
    bool is_found = !inside.failed && reel_path_beside((char *)inside.data, path, found, error);
    reel_bytes_free(&inside);
    return is_found;
}

static uint64_t stamp_on_disk(const reel_world *world, const char *path) {
    char found[REEL_PATH_SIZE];
    return locate(world, path, found, NULL) ? reel_file_stamp(found) : 0;
}

static uint64_t read_from_disk(reel_world *world, const world_file *file, reel_error *error) {
    const char *path = file->path;
    char found[REEL_PATH_SIZE];
    reel_bytes bytes = {0};
    reel_error cause;
    if (!locate(world, path, found, error))
        return WORLD_FILE_MISSING;
    if (!reel_source_read_at_most((reel_source){0}, found, file->most, &bytes, &cause)) {
        size_t named = strncmp(cause.message, found, strlen(found)) == 0 ? strlen(found) : 0;
        reel_fail(error, "%s%s%s", path, named ? "" : ": ", cause.message + named);
        return WORLD_FILE_MISSING;
    }
    uint64_t hash = keep(&world->files, &bytes);
    if (hash == WORLD_FILE_MISSING)
        reel_fail(error, "%s: out of memory", path);
    return hash;
}

world_file *world_file_open_at_most(reel_world *world, const char *path, size_t most) {
    world_files *files = &world->files;
    uint64_t hash = reel_hash_text(0, path);
    int known = hash_index_get(&files->by_path, hash);
    if (known >= 0)
        return &files->files[known];
    if (!REEL_RESERVE(NULL, files->files, files->file_capacity, files->file_count + 1))
        return NULL;
    world_file file = {.path = strdup(path), .most = most, .stamp = stamp_on_disk(world, path)};
    if (!file.path || !hash_index_put(&files->by_path, hash, files->file_count)) {
        free(file.path);
        return NULL;
    }
    reel_error error;
    file.first = file.latest = read_from_disk(world, &file, &error);
    file.unsettled_stamp = file.stamp;
    if (file.first == WORLD_FILE_MISSING)
        file.problem = strdup(error.message);
    files->files[files->file_count] = file;
    return &files->files[files->file_count++];
}

world_file *world_file_open(reel_world *world, const char *path) {
    return world_file_open_at_most(world, path, REEL_MAX_FILE_SIZE);
}

static world_edit *find_edit(const world_state *state, uint64_t path_hash) {
    for (int i = 0; i < state->edit_count; i++)
        if (state->edits[i].path_hash == path_hash)
            return &state->edits[i];
    return NULL;
}

uint64_t world_file_version(const reel_world *world, const world_file *file) {
    const world_edit *edit = find_edit(world->state, reel_hash_text(0, file->path));
    return edit ? edit->content : file->first;
}

bool world_file_edit(reel_world *world, const reel_file_change *change) {
    world_state *state = world->state;
    world_edit edit = {reel_hash_text(0, change->path),
                       world_content_keep(&world->files, change->data, change->size)};
    if (edit.content == WORLD_FILE_MISSING)
        return reel_world_fail(world, "%s: out of memory", change->path);
    if (!WORLD_RESERVE(world, state->edits, state->edit_capacity, state->edit_count + 1))
        return false;
    world_edit *earlier = find_edit(state, edit.path_hash);
    *(earlier ? earlier : &state->edits[state->edit_count++]) = edit;
    return true;
}

bool world_files_poll(reel_world *world) {
    bool has_changed = false;
    for (int i = 0; i < world->files.file_count; i++) {
        world_file *file = &world->files.files[i];
        uint64_t stamp = stamp_on_disk(world, file->path);
        bool is_settled = stamp == file->unsettled_stamp;
        file->unsettled_stamp = stamp;
        if (!is_settled || stamp == file->stamp)
            continue;
        file->stamp = stamp;
        // Some editors remove a file before they write it again.
        uint64_t content = read_from_disk(world, file, NULL);
        if (content != WORLD_FILE_MISSING && content != file->latest) {
            file->latest = content;
            has_changed = true;
        }
    }
    return has_changed;
}

bool world_file_is_compiled(const world_file *file) {
    return reel_path_has_extension(file->path, ".c") || reel_path_has_extension(file->path, ".h");
}

void world_files_changes(const reel_world *world, reel_bytes *room, reel_tick_input *input) {
    const world_files *seen = &world->files;
    room->size = 0;
    for (int i = 0; i < seen->file_count; i++) {
        const world_file *file = &seen->files[i];
        bool is_unedited = file->latest == file->first && world->state->edit_count == 0;
        if (is_unedited || file->latest == world_file_version(world, file) ||
            file->latest == WORLD_FILE_MISSING || world_file_is_compiled(file))
            continue;
        const reel_bytes *content = world_content_find(seen, file->latest);
        reel_file_change change = {file->path, content->data, content->size};
        reel_bytes_append(room, &change, sizeof change);
    }
    input->changes = (const reel_file_change *)room->data;
    input->change_count = (int)(room->size / sizeof(reel_file_change));
}

void world_files_free(world_files *files) {
    for (int i = 0; i < files->file_count; i++) {
        free(files->files[i].path);
        free(files->files[i].problem);
    }
    for (int i = 0; i < files->content_count; i++)
        reel_bytes_free(&files->contents[i].bytes);
    free(files->files);
    free(files->contents);
    hash_index_free(&files->by_path);
    hash_index_free(&files->by_content);
    *files = (world_files){0};
}

static bool read_as_seen(void *context, const char *path, size_t most, reel_bytes *bytes,
                         reel_error *error) {
    reel_world *world = context;
    char clean[REEL_PATH_SIZE];
    if (!reel_path_clean(path, clean, error))
        return false;
    const world_file *file = world_file_open_at_most(world, clean, most);
    if (!file)
        return reel_fail(error, "%s: out of memory", clean);
    const reel_bytes *content = world_content_find(&world->files, world_file_version(world, file));
    if (!content)
        return file->problem ? reel_fail(error, "%s", file->problem)
                             : reel_fail(error, "%s: no such file", clean);
    *bytes = (reel_bytes){0};
    reel_bytes_append(bytes, content->data, content->size);
    return !bytes->failed || reel_fail(error, "%s: out of memory", clean);
}

reel_source reel_world_source(reel_world *world) {
    return (reel_source){read_as_seen, world};
}
