/// The profiler: nested zones of time on one thread, kept frame by frame, and written as a trace
/// that Perfetto opens. Games add theirs through `reel/zone.h`. What records accepts a NULL
/// profiler.
#ifndef REEL_PROFILER_H
#define REEL_PROFILER_H

#include <reel/memory.h>

/// The most zones that a frame keeps.
#define REEL_MAX_ZONES 20000

/// The recent frames of a program.
typedef struct reel_profiler reel_profiler;

/// A span of time with a name. @c_only
typedef struct reel_zone {
    /// Its name. Equal names have one address, which lasts as long as the profiler.
    const char *name;
    /// When it began, from the making of the profiler, and how long it took. @unit s
    double start, seconds;
    /// How many zones it is inside.
    int depth;
} reel_zone;

/// A number that was noted in a frame. @c_only
typedef struct reel_counter {
    /// Its name.
    const char *name;
    /// Its last value in the frame.
    double value;
} reel_counter;

/// What happened in one frame. @c_only
typedef struct reel_profile_frame {
    /// When it began, and how long it took. @unit s
    double start, seconds;
    /// Its zones, in the order in which they began. @count zone_count
    const reel_zone *zones;
    /// Its numbers. @count counter_count
    const reel_counter *counters;
    /// How many it has of each.
    int zone_count, counter_count;
} reel_profile_frame;

/// Makes a profiler that keeps the last `frames` frames, or returns NULL if memory runs out.
reel_profiler *reel_profiler_create(int frames);

/// Frees a profiler. Accepts NULL.
void reel_profiler_destroy(reel_profiler *profiler);

/// Begins a zone. Returns how many were open before it, for `reel_profiler_leave`.
int reel_profiler_enter(reel_profiler *profiler, const char *name);

/// Ends zones until only `depth` are open.
void reel_profiler_leave(reel_profiler *profiler, int depth);

/// Notes a number for this frame.
void reel_profiler_count(reel_profiler *profiler, const char *name, double value);

/// Ends the frame and its zones, and begins the next. Unless it is `kept`, it is forgotten.
void reel_profiler_next_frame(reel_profiler *profiler, bool kept);

/// How many whole frames it holds.
int reel_profiler_frame_count(const reel_profiler *profiler);

/// One of those frames, from 0 for the oldest; valid until the next frame ends.
reel_profile_frame reel_profiler_frame(const reel_profiler *profiler, int index);

/// Writes those frames atomically, as JSON in the Trace Event Format.
bool reel_profiler_save(const reel_profiler *profiler, const char *path, reel_error *error);

#endif
