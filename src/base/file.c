// Reading and writing files.
#include "base/file_private.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include <reel/hash.h>

int file_open(const char *path, uint64_t *size, reel_error *error) {
    int file = system_file_open(path, SYSTEM_FILE_READ);
    if (file < 0) {
        reel_fail(error, "%s", errno == ENOENT ? "no such file" : strerror(errno));
        return -1;
    }
    system_file_status status = system_file_status_of(file);
    *size = status.size;
    if (status.kind == SYSTEM_FILE_REGULAR)
        return file;
    reel_fail(error, "is %s",
              status.kind == SYSTEM_FILE_FOLDER ? "a folder, not a file" : "not a regular file");
    system_file_close(file);
    return -1;
}

int64_t file_read_at(int file, uint64_t offset, void *data, size_t size) {
    size_t done = 0;
    while (done < size) {
        int64_t count = system_file_read(file, offset + done, (char *)data + done, size - done);
        if (count == 0)
            break;
        if (count < 0 && errno != EINTR)
            return -1;
        done += count > 0 ? (size_t)count : 0;
    }
    return (int64_t)done;
}

bool file_write_at(int file, uint64_t offset, const void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        int64_t count =
            system_file_write(file, offset + done, (const char *)data + done, size - done);
        if (count < 0 && errno != EINTR)
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

bool file_check_size(const char *path, uint64_t size, size_t most, reel_error *error) {
    bool is_round = most % (1 << 20) == 0;
    return size <= most || reel_fail(error, "%s: is larger than %zu %s", path,
                                     is_round ? most >> 20 : most, is_round ? "MiB" : "bytes");
}

static bool read_open_file(int file, size_t size, const char *path, reel_bytes *bytes,
                           reel_error *error) {
    if (!reel_bytes_extend(bytes, size))
        return reel_fail(error, "%s: out of memory", path);
    int64_t count = file_read_at(file, 0, bytes->data, size);
    if (count < 0)
        return reel_fail(error, "%s: %s", path, strerror(errno));
    bytes->size = (size_t)count;
    bytes->data[bytes->size] = 0;
    return true;
}

static bool read_from_disk(const char *path, size_t most, reel_bytes *bytes, reel_error *error) {
    *bytes = (reel_bytes){0};
    uint64_t size = 0;
    int file = file_open(path, &size, error);
    if (file < 0)
        return reel_fail_within(error, "%s", path);
    bool is_read = file_check_size(path, size, most, error) &&
                   read_open_file(file, (size_t)size, path, bytes, error);
    system_file_close(file);
    if (!is_read)
        reel_bytes_free(bytes);
    return is_read;
}

bool reel_file_read(const char *path, reel_bytes *bytes, reel_error *error) {
    return read_from_disk(path, REEL_MAX_FILE_SIZE, bytes, error);
}

static bool create_folder_above(const char *path, reel_error *error) {
    const char *slash = strrchr(path, '/');
    if (!slash || slash == path)
        return true;
    char folder[REEL_PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
    return reel_folder_create(folder, error);
}

static bool fail_to_write(const file_draft *draft, reel_error *error) {
    return reel_fail(error, "%s: cannot write: %s", draft->path, strerror(errno));
}

bool file_draft_open(file_draft *draft, const char *path, reel_error *error) {
    draft->is_open = false;
    if (snprintf(draft->draft_path, REEL_PATH_SIZE, "%s.%" PRId64 ".tmp", path,
                 system_process_id()) >= REEL_PATH_SIZE)
        return reel_fail(error, "%.200s...: the path is too long", path);
    snprintf(draft->path, sizeof draft->path, "%s", path);
    system_file_kind kind = system_path_status(path).kind;
    if (kind != SYSTEM_FILE_MISSING && kind != SYSTEM_FILE_REGULAR)
        return reel_fail(error, "%s: cannot write: it is not a regular file", path);
    if (!create_folder_above(path, error))
        return false;
    draft->file = system_file_open(draft->draft_path, SYSTEM_FILE_CREATE);
    draft->is_open = draft->file >= 0;
    return draft->is_open || fail_to_write(draft, error);
}

bool file_draft_write(file_draft *draft, uint64_t offset, const void *data, size_t size,
                      reel_error *error) {
    return file_write_at(draft->file, offset, data, size) || fail_to_write(draft, error);
}

bool file_draft_commit(file_draft *draft, reel_error *error) {
    if (!system_file_sync(draft->file)) {
        fail_to_write(draft, error);
        file_draft_discard(draft);
        return false;
    }
    draft->is_open = false;
    if (system_file_close(draft->file) && system_path_replace(draft->draft_path, draft->path))
        return true;
    fail_to_write(draft, error);
    system_path_remove(draft->draft_path);
    return false;
}

void file_draft_discard(file_draft *draft) {
    if (!draft->is_open)
        return;
    draft->is_open = false;
    system_file_close(draft->file);
    system_path_remove(draft->draft_path);
}

bool reel_file_write(const char *path, const void *data, size_t size, reel_error *error) {
    file_draft draft;
    bool is_written = file_draft_open(&draft, path, error) &&
                      file_draft_write(&draft, 0, data, size, error) &&
                      file_draft_commit(&draft, error);
    file_draft_discard(&draft);
    return is_written;
}

bool reel_file_remove(const char *path, reel_error *error) {
    return system_path_remove(path) || errno == ENOENT ||
           reel_fail(error, "%s: cannot remove: %s", path, strerror(errno));
}

bool reel_file_exists(const char *path) {
    return system_path_status(path).kind != SYSTEM_FILE_MISSING;
}

uint64_t reel_file_stamp(const char *path) {
    system_file_status status = system_path_status(path);
    uint64_t facts[] = {status.identity, status.size, status.change_time};
    return status.kind == SYSTEM_FILE_MISSING ? 0 : reel_hash_bytes(0, facts, sizeof facts) | 1;
}

bool reel_folder_exists(const char *path) {
    return system_path_status(path).kind == SYSTEM_FILE_FOLDER;
}

bool reel_folder_create(const char *path, reel_error *error) {
    if (reel_folder_exists(path))
        return true;
    if (strlen(path) >= REEL_PATH_SIZE)
        return reel_fail(error, "%.200s...: the path is too long", path);
    char partial[REEL_PATH_SIZE];
    size_t length = 0;
    do {
        length += strspn(path + length, "/");
        length += strcspn(path + length, "/");
        snprintf(partial, sizeof partial, "%.*s", (int)length, path);
        int cause = system_folder_make(partial) ? 0 : errno;
        if (cause && !reel_folder_exists(partial))
            return reel_fail(error, "%s: cannot make this folder: %s", partial, strerror(cause));
    } while (path[length]);
    return true;
}

static bool read_inside_folder(void *folder, const char *path, size_t most, reel_bytes *bytes,
                               reel_error *error) {
    char found[REEL_PATH_SIZE];
    *bytes = (reel_bytes){0};
    return reel_folder_find(folder, path, found, error) &&
           read_from_disk(found, most, bytes, error);
}

reel_source reel_source_folder(const char *folder) {
    return (reel_source){.read = read_inside_folder, .context = (void *)folder};
}

bool reel_source_read_at_most(reel_source source, const char *path, size_t most, reel_bytes *bytes,
                              reel_error *error) {
    if (!source.read)
        return read_from_disk(path, most, bytes, error);
    if (!source.read(source.context, path, most, bytes, error))
        return false;
    if (file_check_size(path, bytes->size, most, error))
        return true;
    reel_bytes_free(bytes);
    return false;
}

bool reel_source_read(reel_source source, const char *path, reel_bytes *bytes, reel_error *error) {
    return reel_source_read_at_most(source, path, REEL_MAX_FILE_SIZE, bytes, error);
}
