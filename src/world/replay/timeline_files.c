// The game's files in a timeline: what a take says of them, and edits on disk. The take's list of
// files and the world's are in the same order.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "asset/model_private.h"
#include "world/replay/timeline.h"

// A pack holds `hero.fbx.glb` where the game's folder has `hero.fbx`.
static bool is_made_by_packing(const char *path) {
    char original[REEL_PATH_SIZE];
    int length = (int)strlen(path) - (int)strlen(MODEL_CONVERTED_ENDING);
    snprintf(original, sizeof original, "%.*s", length, path);
    return reel_path_has_extension(path, MODEL_CONVERTED_ENDING) &&
           reel_model_needs_importer(original);
}

static void note_change(reel_timeline *timeline, const world_file *file) {
    reel_bytes_print(&timeline->changed_files, "%s%s%s", timeline->changed_files.size ? ", " : "",
                     file->path, file->first == WORLD_FILE_MISSING ? " (missing)" : "");
}

bool timeline_adopt_files(reel_timeline *timeline) {
    world_files *recorded = &timeline->take->files, *seen = &timeline->world->files;
    for (int i = 0; i < recorded->file_count; i++) {
        world_file *file = world_file_open(timeline->world, recorded->files[i].path);
        if (!file)
            return false;
        uint64_t wanted = recorded->files[i].first;
        const reel_bytes *embedded = world_content_find(recorded, wanted);
        if (embedded)
            file->first = world_content_keep(seen, embedded->data, embedded->size);
        else if (wanted == WORLD_FILE_MISSING)
            file->first = WORLD_FILE_MISSING;
        if (file->first != wanted &&
            !(file->first == WORLD_FILE_MISSING && is_made_by_packing(file->path)))
            note_change(timeline, file);
    }
    for (int i = 0; i < recorded->file_count; i++)
        free(recorded->files[i].path);
    recorded->file_count = 0;
    return timeline_note_files(timeline, &(reel_tick_input){0});
}

static bool embed(reel_timeline *timeline, const void *data, size_t size) {
    return world_content_keep(&timeline->take->files, data, size) != WORLD_FILE_MISSING;
}

// Once a file is edited, the disk no longer has what the run began with.
static bool embed_first(reel_timeline *timeline, const world_file *file) {
    const reel_bytes *first = world_content_find(&timeline->world->files, file->first);
    return !first || world_content_find(&timeline->take->files, file->first) ||
           embed(timeline, first->data, first->size);
}

bool timeline_note_files(reel_timeline *timeline, const reel_tick_input *input) {
    const world_files *seen = &timeline->world->files;
    for (int i = timeline->take->files.file_count; i < seen->file_count; i++)
        if (!take_add_file(timeline->take, seen->files[i].path, seen->files[i].first))
            return false;
    for (int i = 0; i < input->change_count; i++) {
        const reel_file_change *change = &input->changes[i];
        if (!embed(timeline, change->data, change->size))
            return false;
        for (int j = 0; j < seen->file_count; j++)
            if (strcmp(seen->files[j].path, change->path) == 0 &&
                !embed_first(timeline, &seen->files[j]))
                return false;
    }
    return true;
}

bool reel_timeline_watch(reel_timeline *timeline) {
    if (!world_files_poll(timeline->world))
        return false;
    const world_files *seen = &timeline->world->files;
    for (int i = 0; i < seen->file_count; i++)
        if (seen->files[i].latest != seen->files[i].first &&
            !world_file_is_compiled(&seen->files[i]))
            embed_first(timeline, &seen->files[i]);
    recorder_flush(timeline);
    return true;
}

void reel_timeline_edits(reel_timeline *timeline, reel_tick_input *input) {
    world_files_changes(timeline->world, &timeline->edits, input);
}
