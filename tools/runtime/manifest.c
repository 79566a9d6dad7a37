#include "manifest.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/data.h>
#include <reel/world.h>

bool manifest_write(const pack_manifest *manifest, const char *pack, reel_error *error) {
    reel_bytes text = {0};
    reel_bytes_print(&text, "// Written by `reel pack`.\nversion %d\nsimulation %d\ngame ",
                     PACK_FORMAT, REEL_SIMULATION_VERSION);
    reel_data_print_text(&text, manifest->game);
    reel_bytes_print(&text, "\nfingerprint \"%016" PRIx64 "\"\nunsafe %s\n", manifest->fingerprint,
                     manifest->unsafe ? "true" : "false");
    char path[REEL_PATH_SIZE];
    bool is_written = text.failed ? reel_fail(error, "out of memory")
                                  : reel_folder_find(pack, PACK_MANIFEST, path, error) &&
                                        reel_file_write(path, text.data, text.size, error);
    reel_bytes_free(&text);
    return is_written;
}

static const reel_data_entry *find(const reel_data *data, const char *name, reel_error *error) {
    const reel_data_entry *entry = reel_data_find(data, name);
    if (entry && entry->value_count == 1)
        return entry;
    reel_data_fail(entry ? entry : reel_data_root(data), NULL, error,
                   "expected '%s' with one value; the pack is damaged", name);
    return NULL;
}

static bool read_entries(const reel_data *data, pack_manifest *manifest, reel_error *error) {
    const reel_data_entry *format = find(data, "version", error);
    if (!format)
        return false;
    if (format->values->token.kind != REEL_TOKEN_KIND_NUMBER ||
        format->values->token.number != PACK_FORMAT)
        return reel_data_fail(format, format->values, error,
                              "the pack has format version %s, and this program plays version %d",
                              format->values->text, PACK_FORMAT);
    const reel_data_entry *game = find(data, "game", error);
    const reel_data_entry *fingerprint = game ? find(data, "fingerprint", error) : NULL;
    const reel_data_entry *unsafe = fingerprint ? find(data, "unsafe", error) : NULL;
    if (!unsafe)
        return false;
    const char *name = game->values->text;
    if (!*name || strchr(name, '/') || strcmp(name, "..") == 0 ||
        strlen(name) >= sizeof manifest->game)
        return reel_data_fail(game, game->values, error, "expected the name of a folder");
    snprintf(manifest->game, sizeof manifest->game, "%s", name);
    char *end;
    manifest->fingerprint = strtoull(fingerprint->values->text, &end, 16);
    if (*end)
        return reel_data_fail(fingerprint, fingerprint->values, error, "expected hex digits");
    return reel_data_flag(unsafe->values, &manifest->unsafe) ||
           reel_data_fail(unsafe, unsafe->values, error, "expected true or false");
}

bool manifest_read(const char *pack, pack_manifest *manifest, reel_error *error) {
    char path[REEL_PATH_SIZE];
    if (!reel_folder_find(pack, PACK_MANIFEST, path, error))
        return false;
    reel_data *data = reel_data_load((reel_source){0}, path, error);
    bool is_read = data && read_entries(data, manifest, error);
    reel_data_destroy(data);
    return is_read;
}
