// Writes a timeline's take: tick by tick, so that a crash loses nothing, and whole at the end.
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "world/replay/timeline.h"

// A slip on the command line must not cost a script.
static bool may_replace(const char *path, reel_error *error) {
    struct stat status;
    char start[sizeof TAKE_MAGIC] = "";
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    size_t size = file ? fread(start, 1, sizeof start - 1, file) : 0;
    if (file)
        fclose(file);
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
    timeline->stream = timeline->record ? fopen(path, "abe") : NULL;
    return timeline->stream || reel_fail(error, "%s: %s", path, strerror(errno));
}

void recorder_close(reel_timeline *timeline) {
    if (timeline->stream)
        fclose(timeline->stream);
    timeline->stream = NULL;
}

static void append(reel_timeline *timeline, reel_bytes *out) {
    errno = ENOMEM;
    if (out->failed || (out->size && fwrite(out->data, out->size, 1, timeline->stream) != 1) ||
        fflush(timeline->stream) != 0) {
        reel_fail(&timeline->record_failure,
                  "%s: %s; the take is kept in memory until the run ends", timeline->record,
                  strerror(errno));
        recorder_close(timeline);
    }
    reel_bytes_free(out);
}

void recorder_flush(reel_timeline *timeline) {
    if (!timeline->stream)
        return;
    reel_bytes out = {0};
    take_write_news(timeline->take, timeline->played, &timeline->progress, &out);
    append(timeline, &out);
}

void recorder_rewind(reel_timeline *timeline, int64_t tick_count) {
    if (!timeline->stream || timeline->progress.ticks <= tick_count)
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
