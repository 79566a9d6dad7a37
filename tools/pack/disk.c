// Copying and removing files, and running the system's programs.
#define _GNU_SOURCE // For nftw.
#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>

#include "../program.h"
#include "pack.h"

enum {
    PIECE_SIZE = 1 << 16,
    OPEN_FOLDERS = 32
};

bool pack_join(const char *folder, const char *name, char path[REEL_PATH_SIZE], reel_error *error) {
    return snprintf(path, REEL_PATH_SIZE, "%s%s%s", folder, *folder ? "/" : "", name) <
               REEL_PATH_SIZE ||
           reel_fail(error, "%.200s...: the path is too long", folder);
}

bool pack_is_within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return length == 1 || (strncmp(path, folder, length) == 0 && strchr("/", path[length]));
}

// Piece by piece, since a megatexture may be larger than memory.
static bool copy_to(FILE *in, const char *from, const char *to, reel_error *error) {
    FILE *out = fopen(to, "wb");
    bool is_written = out != NULL;
    char piece[PIECE_SIZE];
    for (size_t size; is_written && (size = fread(piece, 1, sizeof piece, in)) > 0;)
        is_written = fwrite(piece, 1, size, out) == size;
    if (ferror(in))
        reel_fail(error, "%s: cannot read: %s", from, strerror(errno));
    if (out && fclose(out) != 0)
        is_written = false;
    return !ferror(in) &&
           (is_written || reel_fail(error, "%s: cannot write: %s", to, strerror(errno)));
}

bool pack_copy(const char *from, const char *to, reel_error *error) {
    char folder[REEL_PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s", (int)(strrchr(to, '/') - to), to);
    if (!reel_folder_create(folder, error))
        return false;
    FILE *in = fopen(from, "rb");
    if (!in)
        return reel_fail(error, "%s: cannot read: %s", from, strerror(errno));
    bool is_copied = copy_to(in, from, to, error);
    fclose(in);
    return is_copied;
}

bool pack_add_copy(const pack_job *job, const char *from, const char *name, reel_error *error) {
    char path[REEL_PATH_SIZE];
    return pack_join(job->draft, name, path, error) && pack_copy(from, path, error);
}

bool pack_add_text(const pack_job *job, const char *text, const char *name, reel_error *error) {
    char path[REEL_PATH_SIZE];
    return pack_join(job->draft, name, path, error) &&
           reel_file_write(path, text, strlen(text), error);
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    remove(path);
    return 0;
}

void pack_remove_tree(const char *path) {
    nftw(path, remove_one, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

bool pack_run(const pack_job *job, const char *const *words, reel_bytes *output,
              reel_error *error) {
    reel_bytes joined = {0};
    for (const char *const *word = words; *word; word++)
        reel_bytes_append(&joined, *word, strlen(*word) + 1);
    program_result result = program_run(&joined, job->scratch, output, NULL);
    reel_bytes_free(&joined);
    if (result == PROGRAM_ABSENT)
        return reel_fail(error, "cannot start '%s', which packing needs", words[0]);
    return result == PROGRAM_DONE || reel_fail(error, "'%s' failed", words[0]);
}
