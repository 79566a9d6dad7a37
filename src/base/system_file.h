// What the engine needs of a file system. Paths are UTF-8, and a failure sets `errno`. `system/`
// has a POSIX side and a Windows side.
#ifndef REEL_BASE_SYSTEM_FILE_H
#define REEL_BASE_SYSTEM_FILE_H

#include <reel/file.h>

typedef enum system_file_kind {
    SYSTEM_FILE_MISSING,
    SYSTEM_FILE_REGULAR,
    SYSTEM_FILE_FOLDER,
    // Such as a pipe or a device.
    SYSTEM_FILE_OTHER,
} system_file_kind;

typedef struct system_file_status {
    system_file_kind kind;
    uint64_t size;
    // They change when the file is written or replaced.
    uint64_t identity, change_time;
} system_file_status;

typedef enum system_file_use {
    SYSTEM_FILE_READ,
    // Makes the file, or empties it.
    SYSTEM_FILE_CREATE,
    // Writes into a file that is there.
    SYSTEM_FILE_UPDATE,
} system_file_use;

// Of what any links lead to.
system_file_status system_path_status(const char *path);
bool system_path_is_link(const char *path);
// Absolute, without links, and with `/` between names.
bool system_path_resolve(const char *path, char resolved[REEL_PATH_SIZE]);
bool system_path_replace(const char *from, const char *to);
bool system_path_remove(const char *path);
bool system_folder_make(const char *path);
// Calls `visit` for each name but "." and "..", in any order.
void system_folder_list(const char *path, void (*visit)(void *context, const char *name),
                        void *context);

// Negative if it fails. It does not wait for the other end of a pipe.
int system_file_open(const char *path, system_file_use use);
system_file_status system_file_status_of(int file);
// How many bytes were moved, or -1. Several threads may read one file at once.
int64_t system_file_read(int file, uint64_t offset, void *data, size_t size);
int64_t system_file_write(int file, uint64_t offset, const void *data, size_t size);
bool system_file_sync(int file);
bool system_file_close(int file);

int64_t system_process_id(void);
// The value of an environment variable. False if it is unset, empty or too long.
bool system_variable(const char *name, char value[REEL_PATH_SIZE]);
// Where programs keep this user's data. False if there is no such place.
bool system_data_folder(char folder[REEL_PATH_SIZE]);

#endif
