// Reading and writing whole files.
#include <reel/file.h>

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <reel/hash.h>

static bool read_open_file(int file, const char *path, reel_bytes *bytes, reel_error *error) {
    struct stat status;
    if (fstat(file, &status) != 0)
        return reel_fail(error, "%s: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode))
        return reel_fail(error, "%s: is %s", path,
                         S_ISDIR(status.st_mode) ? "a folder, not a file" : "not a regular file");
    size_t size = (size_t)status.st_size;
    if (size > REEL_MAX_FILE_SIZE)
        return reel_fail(error, "%s: is larger than %zu MiB", path, REEL_MAX_FILE_SIZE >> 20);
    if (!reel_bytes_extend(bytes, size))
        return reel_fail(error, "%s: out of memory", path);
    bytes->size = 0;
    while (bytes->size < size) {
        ssize_t count = read(file, bytes->data + bytes->size, size - bytes->size);
        if (count == 0)
            break;
        if (count < 0 && errno != EINTR)
            return reel_fail(error, "%s: %s", path, strerror(errno));
        bytes->size += count > 0 ? (size_t)count : 0;
    }
    bytes->data[bytes->size] = 0;
    return true;
}

bool reel_file_read(const char *path, reel_bytes *bytes, reel_error *error) {
    *bytes = (reel_bytes){0};
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK); // Opening a pipe must not hang.
    if (file < 0)
        return reel_fail(error, "%s: %s", path, errno == ENOENT ? "no such file" : strerror(errno));
    bool is_read = read_open_file(file, path, bytes, error);
    close(file);
    if (!is_read)
        reel_bytes_free(bytes);
    return is_read;
}

static bool write_all(int file, const uint8_t *data, size_t size) {
    while (size > 0) {
        ssize_t count = write(file, data, size);
        if (count < 0 && errno != EINTR)
            return false;
        if (count > 0) {
            data += count;
            size -= (size_t)count;
        }
    }
    return true;
}

static bool create_folder_above(const char *path, reel_error *error) {
    const char *slash = strrchr(path, '/');
    if (!slash || slash == path)
        return true;
    char folder[REEL_PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
    return reel_folder_create(folder, error);
}

bool reel_file_write(const char *path, const void *data, size_t size, reel_error *error) {
    char temporary[REEL_PATH_SIZE];
    if (snprintf(temporary, sizeof temporary, "%s.%ld.tmp", path, (long)getpid()) >= REEL_PATH_SIZE)
        return reel_fail(error, "%.200s...: the path is too long", path);
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return reel_fail(error, "%s: cannot write: it is not a regular file", path);
    if (!create_folder_above(path, error))
        return false;
    int file = open(temporary, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (file < 0)
        return reel_fail(error, "%s: cannot write: %s", path, strerror(errno));
    bool is_written = write_all(file, data, size) && fsync(file) == 0;
    is_written = close(file) == 0 && is_written && rename(temporary, path) == 0;
    if (!is_written) {
        reel_fail(error, "%s: cannot write: %s", path, strerror(errno));
        unlink(temporary);
    }
    return is_written;
}

bool reel_file_remove(const char *path, reel_error *error) {
    return unlink(path) == 0 || errno == ENOENT ||
           reel_fail(error, "%s: cannot remove: %s", path, strerror(errno));
}

bool reel_file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

uint64_t reel_file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    // The change time moves even when a tool keeps the modification time.
    int64_t facts[] = {(int64_t)status.st_ino, status.st_size, status.st_ctim.tv_sec,
                       status.st_ctim.tv_nsec};
    return reel_hash_bytes(0, facts, sizeof facts) | 1;
}

bool reel_folder_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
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
        int cause = mkdir(partial, 0777) == 0 ? 0 : errno;
        if (cause && !reel_folder_exists(partial))
            return reel_fail(error, "%s: cannot make this folder: %s", partial, strerror(cause));
    } while (path[length]);
    return true;
}

static bool read_inside_folder(void *folder, const char *path, reel_bytes *bytes,
                               reel_error *error) {
    char found[REEL_PATH_SIZE];
    *bytes = (reel_bytes){0};
    return reel_folder_find(folder, path, found, error) && reel_file_read(found, bytes, error);
}

reel_source reel_source_folder(const char *folder) {
    return (reel_source){.read = read_inside_folder, .context = (void *)folder};
}

bool reel_source_read(reel_source source, const char *path, reel_bytes *bytes, reel_error *error) {
    return source.read ? source.read(source.context, path, bytes, error)
                       : reel_file_read(path, bytes, error);
}
