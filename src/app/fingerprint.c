// The version of a game: a hash of its code and settings, the same wherever it is copied to.
#include <stdio.h>

#include <reel/hash.h>

#include "app/app_private.h"
#include "base/system_file.h"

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

typedef struct folder_sum {
    const char *game, *folder;
    int depth;
    uint64_t sum;
} folder_sum;

// A sum, because folders list their files in any order.
static void add_entry(void *context, const char *name) {
    folder_sum *outer = context;
    char inside[REEL_PATH_SIZE], path[REEL_PATH_SIZE];
    // A link counts only if the game may follow it.
    if (name[0] == '.' ||
        snprintf(inside, sizeof inside, "%s/%s", outer->folder, name) >= REEL_PATH_SIZE ||
        !reel_folder_find(outer->game, inside, path, NULL))
        return;
    folder_sum inner = {outer->game, inside, outer->depth + 1};
    if (!reel_folder_exists(path))
        inner.sum = hash_file(path, name);
    else if (inner.depth < DEEPEST_FOLDER)
        system_folder_list(path, add_entry, &inner);
    outer->sum += inner.sum;
}

uint64_t app_fingerprint(const char *folder) {
    folder_sum whole = {folder, "."};
    system_folder_list(folder, add_entry, &whole);
    return whole.sum;
}
