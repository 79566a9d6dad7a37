// The inside of a timeline.
#ifndef REEL_WORLD_TIMELINE_H
#define REEL_WORLD_TIMELINE_H

#include <stdio.h>

#include <reel/timeline.h>

#include "world/replay/history.h"
#include "world/replay/take.h"

typedef enum timeline_voice {
    TIMELINE_SILENT,
    TIMELINE_PRINTS_ONLY,
    TIMELINE_LIVE
} timeline_voice;

struct reel_timeline {
    reel_world *world;
    reel_take *take;
    history *past;
    reel_host host;
    // What the running tick may let out. A live one collects `answers`; others read `old_answers`.
    timeline_voice voice;
    reel_bytes answers;
    unpacker old_answers;
    // How many of the take's ticks this timeline has simulated, and so vouches for.
    int64_t played;
    int64_t first_difference, last_agreement, resimulated;
    reel_bytes changed_files;
    // Room for one tick, packed and unpacked.
    reel_bytes packed, events, changes, commands, edits;
    // The file that is being recorded.
    char *record;
    bool is_streaming;
    int stream;
    uint64_t streamed_size;
    take_progress progress;
    reel_error record_failure;
};

// timeline_files.c

// Makes the world see the take's files as they were, as far as it can, and notes those it cannot.
bool timeline_adopt_files(reel_timeline *timeline);
// Adds to the take the files that the world has opened, and what it needs to make these changes.
bool timeline_note_files(reel_timeline *timeline, const reel_tick_input *input);

// recorder.c

bool recorder_open(reel_timeline *timeline, const char *path, reel_error *error);
// These leave a failure in `record_failure`: a full disk does not stop the game.
void recorder_flush(reel_timeline *timeline);
void recorder_rewind(reel_timeline *timeline, int64_t tick_count);
void recorder_close(reel_timeline *timeline);

#endif
