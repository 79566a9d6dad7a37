// Files that are read or written a part at a time.
#ifndef REEL_BASE_FILE_PRIVATE_H
#define REEL_BASE_FILE_PRIVATE_H

#include "base/system_file.h"

// Opens a regular file for reading, or gives a negative number. Errors do not name the file.
int file_open(const char *path, uint64_t *size, reel_error *error);

// How many bytes it read, which is fewer than `size` only at the end of the file; or -1.
int64_t file_read_at(int file, uint64_t offset, void *data, size_t size);

bool file_write_at(int file, uint64_t offset, const void *data, size_t size);

// Fails with "PATH: is larger than ..." if it is.
bool file_check_size(const char *path, uint64_t size, size_t most, reel_error *error);

// A file that takes the place of another only once it is whole.
typedef struct file_draft {
    char path[REEL_PATH_SIZE], draft_path[REEL_PATH_SIZE];
    int file;
    bool is_open;
} file_draft;

// Also makes the folders above `path`.
bool file_draft_open(file_draft *draft, const char *path, reel_error *error);
bool file_draft_write(file_draft *draft, uint64_t offset, const void *data, size_t size,
                      reel_error *error);
// If this fails, the old file stays and the draft is gone.
bool file_draft_commit(file_draft *draft, reel_error *error);
// Does nothing to a draft that is not open.
void file_draft_discard(file_draft *draft);

#endif
