// Writes a timeline's take: tick by tick, so that a crash loses nothing, and whole at the end.
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/file_private.h"
#include "world/replay/timeline.h"

// A slip on the command line must not cost a script.
static bool may_replace(const char *path, reel_error *error) {
    char start[sizeof TAKE_MAGIC] = "";
    uint64_t size = 0;
    int file = file_open(path, &size, NULL);
    if (file < 0)
        return true;
    file_read_at(file, 0, start, sizeof start - 1);
    system_file_close(file);
    return size == 0 || strcmp(start, TAKE_MAGIC) == 0 || reel_path_has_extension(path, ".take") ||
           reel_fail(error, "%s: is there already and is not a take, so it is left alone", path);
}

// The header holds the way from the take's folder to the game, so that folder is made first.
static bool start_file(const reel_take *take, const char *path, reel_bytes *out,
                       reel_error *error) {
    char folder[REEL_PATH_SIZE];
    if (!may_replace(path, error) || !reel_path_beside(path, ".", folder, error) ||
        !reel_folder_create(folder, error))
        return false;
    take_write_start(take, path, out);
    return true;
}

static bool write_file(const char *path, reel_bytes *out, reel_error *error) {
    bool is_written = out->failed ? reel_fail(error, "%s: out of memory", path)
                                  : reel_file_write(path, out->data, out->size, error);
    reel_bytes_free(out);
    return is_written;
}

bool recorder_open(reel_timeline *timeline, const char *path, reel_error *error) {
    reel_bytes out = {0};
    if (!start_file(timeline->take, path, &out, error) || !write_file(path, &out, error))
        return false;
    timeline->record = strdup(path);
    timeline->stream = timeline->record ? system_file_open(path, SYSTEM_FILE_UPDATE) : -1;
    timeline->is_streaming = timeline->stream >= 0;
    if (timeline->is_streaming)
        timeline->streamed_size = system_file_status_of(timeline->stream).size;
    return timeline->is_streaming || reel_fail(error, "%s: %s", path, strerror(errno));
}

void recorder_close(reel_timeline *timeline) {
    if (timeline->is_streaming)
        system_file_close(timeline->stream);
    timeline->is_streaming = false;
}

static void append(reel_timeline *timeline, reel_bytes *out) {
    errno = ENOMEM;
    if (out->failed ||
        !file_write_at(timeline->stream, timeline->streamed_size, out->data, out->size)) {
        reel_fail(&timeline->record_failure,
                  "%s: %s; the take is kept in memory until the run ends", timeline->record,
                  strerror(errno));
        recorder_close(timeline);
    }
    timeline->streamed_size += out->size;
    reel_bytes_free(out);
}

void recorder_flush(reel_timeline *timeline) {
    if (!timeline->is_streaming)
        return;
    reel_bytes out = {0};
    take_write_news(timeline->take, timeline->played, &timeline->progress, &out);
    append(timeline, &out);
}

void recorder_rewind(reel_timeline *timeline, int64_t tick_count) {
    if (!timeline->is_streaming || timeline->progress.ticks <= tick_count)
        return;
    reel_bytes out = {0};
    take_write_rewind(tick_count, &out);
    timeline->progress.ticks = tick_count;
    append(timeline, &out);
}

bool reel_timeline_save(reel_timeline *timeline, const char *path, reel_error *error) {
    reel_world *world = timeline->world;
    reel_bytes out = {0};
    if (!start_file(timeline->take, path, &out, error))
        return false;
    take_write_news(timeline->take, timeline->played, &(take_progress){0}, &out);
    bool is_at_end = !world->has_failed && world->state->tick == timeline->played - 1;
    uint64_t hash = is_at_end ? reel_world_hash(world, true) : 0;
    take_write_end(timeline->played, is_at_end ? &hash : NULL, &out);
    return write_file(path, &out, error);
}

bool reel_timeline_finish(reel_timeline *timeline, reel_error *error) {
    recorder_close(timeline);
    return !timeline->record || reel_timeline_save(timeline, timeline->record, error);
}
