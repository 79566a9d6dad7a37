// The version of a game: a hash of its code and settings, the same wherever it is copied to.
#include <dirent.h>
#include <stdio.h>

#include <reel/hash.h>

#include "app/app_private.h"

enum {
    DEEPEST_FOLDER = 8
};

static uint64_t hash_file(const char *path, const char *name) {
    static const char *const extensions[] = {".lua", ".c", ".h", ".reel"};
    uint64_t hash = 0;
    for (int i = 0; i < REEL_COUNT(extensions); i++) {
        reel_bytes text = {0};
        if (reel_path_has_extension(name, extensions[i]) && reel_file_read(path, &text, NULL) &&
            reel_text_normalize(&text))
            hash = reel_hash_bytes(reel_hash_text(0, name), text.data, text.size);
        reel_bytes_free(&text);
    }
    return hash;
}

// A sum, because folders list their files in any order.
static uint64_t hash_folder(const char *folder, int depth) {
    DIR *listing = depth < DEEPEST_FOLDER ? opendir(folder) : NULL;
    uint64_t sum = 0;
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        char path[REEL_PATH_SIZE];
        if (entry->d_name[0] != '.' &&
            snprintf(path, sizeof path, "%s/%s", folder, entry->d_name) < REEL_PATH_SIZE)
            sum += reel_folder_exists(path) ? hash_folder(path, depth + 1)
                                            : hash_file(path, entry->d_name);
    }
    if (listing)
        closedir(listing);
    return sum;
}

uint64_t app_fingerprint(const char *folder) {
    return hash_folder(folder, 0);
}
