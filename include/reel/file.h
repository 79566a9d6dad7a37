/// Files. Paths are UTF-8. Writes are atomic: a reader sees the old file or the new one, whole.
#ifndef REEL_FILE_H
#define REEL_FILE_H

#include <reel/memory.h>

/// Room for a path and its ending zero.
#define REEL_PATH_SIZE 4096

/// The largest file that is read, in bytes.
#define REEL_MAX_FILE_SIZE ((size_t)1 << 30)

/// Reads a whole regular file into `bytes`, which the caller frees if it succeeds.
bool reel_file_read(const char *path, reel_bytes *bytes, reel_error *error);

/// Writes a whole file atomically, and makes the folders above it.
bool reel_file_write(const char *path, const void *data, size_t size, reel_error *error);

/// Removes a file. One that is not there is no failure.
bool reel_file_remove(const char *path, reel_error *error);

/// Whether a file or folder is at `path`.
bool reel_file_exists(const char *path);

/// A number that changes when the file is written or replaced; 0 if there is no file.
uint64_t reel_file_stamp(const char *path);

/// Whether a folder is at `path`.
bool reel_folder_exists(const char *path);

/// Makes a folder and those above it.
bool reel_folder_create(const char *path, reel_error *error);

/// Writes the folder for the saves of the game called `id`: `$REEL_SAVE_DIR` if that is set, or
/// else `reel/ID` in the user's data folder. It does not make the folder.
bool reel_save_folder(const char *id, char folder[REEL_PATH_SIZE], reel_error *error);

/// Finds `path` inside `folder` and writes where it is to `found`. If no name matches exactly, one
/// that differs only in letter case does. Fails if the path or a link on it leads outside the
/// folder. The file need not exist.
bool reel_folder_find(const char *folder, const char *path, char found[REEL_PATH_SIZE],
                      reel_error *error);

/// Writes `path` with `/` between names and without `.` and `name/..` parts.
bool reel_path_clean(const char *path, char clean[REEL_PATH_SIZE], reel_error *error);

/// Writes the clean path of `name`, which is relative to the folder that holds `file`.
bool reel_path_beside(const char *file, const char *name, char path[REEL_PATH_SIZE],
                      reel_error *error);

/// Writes the absolute path, without links, of a file or folder that exists.
bool reel_path_absolute(const char *path, char absolute[REEL_PATH_SIZE], reel_error *error);

/// Whether `path` ends in `extension`, such as ".png", in any letter case.
bool reel_path_has_extension(const char *path, const char *extension);

/// Where a loader gets files from. A zeroed source reads any path from disk.
typedef struct reel_source {
    /// Reads a whole file, as `reel_file_read` does. It may refuse, unread, one of more than `most`
    /// bytes.
    bool (*read)(void *context, const char *path, size_t most, reel_bytes *bytes,
                 reel_error *error);
    /// Passed to `read`.
    void *context;
} reel_source;

/// A source that reads only inside `folder`, which must outlive it.
reel_source reel_source_folder(const char *folder);

/// Reads a whole file from a source.
bool reel_source_read(reel_source source, const char *path, reel_bytes *bytes, reel_error *error);

/// The same, but a file of more than `most` bytes is an error.
bool reel_source_read_at_most(reel_source source, const char *path, size_t most, reel_bytes *bytes,
                              reel_error *error);

/// Turns a text file's bytes into UTF-8 with `\n` line ends: drops a byte order mark, converts
/// UTF-16, and reads bytes that are not UTF-8 as Windows-1252. False if memory runs out.
bool reel_text_normalize(reel_bytes *text);

/// Reads one character from UTF-8 text that ends in a zero, and moves `*text` past it. A broken
/// sequence gives U+FFFD and moves one byte.
uint32_t reel_utf8_next(const char **text);

/// Appends one character as UTF-8.
void reel_utf8_append(reel_bytes *bytes, uint32_t character);

#endif
