// Copies a game's files, and converts those that only the `reel` program can read.
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "../import/import.h"
#include "../sound_convert.h"
#include "asset/model_private.h"
#include "asset/sound/sound.h"
#include "pack.h"
#include "script/tool.h"

enum {
    DEEPEST_FOLDER = 64,
    // Enough to tell MIDI by.
    START_SIZE = 64
};

typedef struct walk {
    pack_job *job;
    reel_bytes ignored;
    // The folders that are open, to which a link must not lead back.
    struct stat above[DEEPEST_FOLDER];
    int depth;
} walk;

// One file or folder: in the game, on the disk and in the pack.
typedef struct item {
    char name[REEL_PATH_SIZE], from[REEL_PATH_SIZE], to[REEL_PATH_SIZE];
} item;

// Sounds go by their content, whatever their names.
static bool is_midi(const char *path) {
    uint8_t start[START_SIZE];
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(start, 1, sizeof start, file) : 0;
    if (file)
        fclose(file);
    return midi_is_file(&(reel_bytes){start, size});
}

static bool has_twin(const item *file, const char *ending) {
    char twin[REEL_PATH_SIZE + 16];
    snprintf(twin, sizeof twin, "%s%s", file->from, ending);
    return reel_file_exists(twin);
}

static bool say_how_to_skip(reel_error *error) {
    reel_error cause = *error;
    return reel_fail(error, "%s\nIf the game does not need it, name it in .packignore",
                     cause.message);
}

static bool convert_model(pack_job *job, const item *file, reel_error *error) {
    if (has_twin(file, MODEL_CONVERTED_ENDING))
        return reel_fail(error, "%s" MODEL_CONVERTED_ENDING ": a pack needs this name for %s",
                         file->name, file->name);
    char converted[REEL_PATH_SIZE + 16];
    snprintf(converted, sizeof converted, "%s" MODEL_CONVERTED_ENDING, file->to);
    reel_bytes glb = {0};
    if (!import_as_glb(reel_source_folder(job->source), file->name, &glb, error))
        return say_how_to_skip(error);
    bool is_saved = reel_file_write(converted, glb.data, glb.size, error);
    reel_bytes_free(&glb);
    job->model_count++;
    return is_saved;
}

// A recording that the game brings itself is copied like any other file.
static bool record_song(pack_job *job, const item *file, reel_error *error) {
    if (has_twin(file, MIDI_RECORDING_ENDING))
        return true;
    char recording[REEL_PATH_SIZE + 16];
    snprintf(recording, sizeof recording, "%s" MIDI_RECORDING_ENDING, file->to);
    reel_sound *song = reel_sound_load(reel_source_folder(job->source), file->name, error);
    if (!song)
        return say_how_to_skip(error);
    bool is_recorded = sound_convert(song, recording, false, error);
    reel_sound_destroy(song);
    job->song_count++;
    return is_recorded;
}

// A script that is first required late in the game would otherwise fail only for players.
static bool check_script(const item *file, reel_error *error) {
    reel_bytes text = {0};
    bool is_good = reel_file_read(file->from, &text, error) &&
                   (script_check_syntax(file->name, &text, error) || say_how_to_skip(error));
    reel_bytes_free(&text);
    return is_good;
}

static bool add_file(pack_job *job, const item *file, reel_error *error) {
    job->file_count++;
    if (reel_model_needs_importer(file->name))
        return convert_model(job, file, error);
    if (reel_path_has_extension(file->name, ".lua") && !check_script(file, error))
        return false;
    return pack_copy(file->from, file->to, error) &&
           (!is_midi(file->from) || record_song(job, file, error));
}

// NULL if it can be packed.
static const char *find_obstacle(const walk *files, const item *entry, struct stat *status) {
    char target[REEL_PATH_SIZE];
    if (stat(entry->from, status) != 0 || !reel_path_absolute(entry->from, target, NULL))
        return "is a link that leads nowhere";
    if (!pack_is_within(target, files->job->source))
        return "is a link that leads outside the game's folder";
    for (int i = 0; i < files->depth; i++)
        if (files->above[i].st_ino == status->st_ino && files->above[i].st_dev == status->st_dev)
            return "is a link that leads in a circle";
    return S_ISREG(status->st_mode) || S_ISDIR(status->st_mode) ? NULL : "is not a regular file";
}

static bool add_folder(walk *files, const item *folder, const struct stat *status,
                       reel_error *error);

static bool add_entry(walk *files, const item *folder, const char *name, reel_error *error) {
    item entry;
    if (!pack_join(folder->name, name, entry.name, error) ||
        !pack_join(folder->from, name, entry.from, error) ||
        !pack_join(folder->to, name, entry.to, error))
        return false;
    if (pack_is_ignored(&files->ignored, entry.name, reel_folder_exists(entry.from)))
        return true;
    struct stat status;
    const char *obstacle = find_obstacle(files, &entry, &status);
    if (obstacle) {
        fprintf(stderr, "warning: %s: %s, and is left out\n", entry.name, obstacle);
        return true;
    }
    return S_ISDIR(status.st_mode) ? add_folder(files, &entry, &status, error)
                                   : add_file(files->job, &entry, error);
}

static int is_named(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static bool add_folder(walk *files, const item *folder, const struct stat *status,
                       reel_error *error) {
    if (files->depth == DEEPEST_FOLDER)
        return reel_fail(error, "%s: lies more than %d folders deep", folder->name, DEEPEST_FOLDER);
    struct dirent **entries;
    int count = scandir(folder->from, &entries, is_named, alphasort);
    if (count < 0)
        return reel_fail(error, "%s: cannot read: %s", folder->from, strerror(errno));
    files->above[files->depth++] = *status;
    bool is_added = true;
    for (int i = 0; i < count; i++) {
        is_added = is_added && add_entry(files, folder, entries[i]->d_name, error);
        free(entries[i]);
    }
    free((void *)entries);
    files->depth--;
    return is_added;
}

bool pack_add_files(pack_job *job, reel_error *error) {
    walk files = {job};
    item top = {""};
    memcpy(top.from, job->source, sizeof top.from);
    struct stat status = {0};
    stat(top.from, &status);
    char data[REEL_PATH_SIZE];
    bool is_added = pack_join(job->draft, PACK_DATA, data, error) &&
                    pack_join(data, job->manifest.game, top.to, error) &&
                    reel_folder_create(top.to, error) &&
                    pack_read_ignored(job->source, &files.ignored, error) &&
                    add_folder(&files, &top, &status, error);
    reel_bytes_free(&files.ignored);
    return is_added;
}
