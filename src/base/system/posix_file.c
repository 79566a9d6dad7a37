// Files on POSIX systems.
#include "base/system_file.h"

#ifndef _WIN32

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static system_file_status describe(const struct stat *status) {
    system_file_kind kind = S_ISREG(status->st_mode)   ? SYSTEM_FILE_REGULAR
                            : S_ISDIR(status->st_mode) ? SYSTEM_FILE_FOLDER
                                                       : SYSTEM_FILE_OTHER;
    // The change time moves even when a tool keeps the modification time.
    uint64_t time = (uint64_t)status->st_ctim.tv_sec * 1000000000 + status->st_ctim.tv_nsec;
    return (system_file_status){kind, (uint64_t)status->st_size, status->st_ino, time};
}

system_file_status system_path_status(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? describe(&status) : (system_file_status){0};
}

bool system_path_is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

bool system_path_resolve(const char *path, char resolved[REEL_PATH_SIZE]) {
    return realpath(path, resolved) != NULL;
}

bool system_path_replace(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool system_path_remove(const char *path) {
    return unlink(path) == 0;
}

bool system_folder_make(const char *path) {
    return mkdir(path, 0777) == 0;
}

void system_folder_list(const char *path, void (*visit)(void *context, const char *name),
                        void *context) {
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            visit(context, entry->d_name);
    closedir(folder);
}

int system_file_open(const char *path, system_file_use use) {
    static const int flags[] = {[SYSTEM_FILE_READ] = O_RDONLY,
                                [SYSTEM_FILE_CREATE] = O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW,
                                [SYSTEM_FILE_UPDATE] = O_WRONLY};
    return open(path, flags[use] | O_CLOEXEC | O_NONBLOCK, 0666);
}

system_file_status system_file_status_of(int file) {
    struct stat status;
    return fstat(file, &status) == 0 ? describe(&status) : (system_file_status){0};
}

int64_t system_file_read(int file, uint64_t offset, void *data, size_t size) {
    return pread(file, data, size, (off_t)offset);
}

int64_t system_file_write(int file, uint64_t offset, const void *data, size_t size) {
    return pwrite(file, data, size, (off_t)offset);
}

bool system_file_sync(int file) {
    return fsync(file) == 0;
}

bool system_file_close(int file) {
    return close(file) == 0;
}

int64_t system_process_id(void) {
    return getpid();
}

bool system_variable(const char *name, char value[REEL_PATH_SIZE]) {
    const char *found = getenv(name);
    return found && found[0] && snprintf(value, REEL_PATH_SIZE, "%s", found) < REEL_PATH_SIZE;
}

// By the XDG Base Directory Specification.
bool system_data_folder(char folder[REEL_PATH_SIZE]) {
    char home[REEL_PATH_SIZE];
    return (system_variable("XDG_DATA_HOME", folder) && folder[0] == '/') ||
           (system_variable("HOME", home) &&
            snprintf(folder, REEL_PATH_SIZE, "%s/.local/share", home) < REEL_PATH_SIZE);
}

#endif
