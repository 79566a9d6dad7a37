#include <reel/profiler.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <reel/file.h>
#include <reel/hash.h>

#include "base/internal.h"
#include "base/system.h"

enum {
    MAX_DEPTH = 64,
    MAX_NAMES = 2048,
    NAME_SLOTS = 2 * MAX_NAMES,
    // The oldest frames go when all together have more zones than this.
    MAX_KEPT_ZONES = 4000000,
    NOT_KEPT = -1,
};

typedef struct frame_record {
    double start, seconds;
    reel_zone *zones;
    reel_counter *counters;
    int zone_count, zone_capacity, counter_count, counter_capacity;
} frame_record;

struct reel_profiler {
    double origin;
    // A ring, in which the frame after the newest is the one under way.
    frame_record *frames;
    int capacity, oldest, count;
    int64_t kept_zones;
    // The index of each open zone.
    int open[MAX_DEPTH], depth;
    char *names[NAME_SLOTS];
    int name_count;
};

static double now(const reel_profiler *profiler) {
    return system_seconds() - profiler->origin;
}

static frame_record *frame_at(const reel_profiler *profiler, int index) {
    return &profiler->frames[(profiler->oldest + index) % profiler->capacity];
}

reel_profiler *reel_profiler_create(int frames) {
    reel_profiler *profiler = calloc(1, sizeof *profiler);
    if (!profiler)
        return NULL;
    profiler->capacity = (frames > 1 ? frames : 1) + 1;
    profiler->frames = calloc((size_t)profiler->capacity, sizeof *profiler->frames);
    profiler->origin = now(profiler);
    if (profiler->frames)
        return profiler;
    free(profiler);
    return NULL;
}

static void free_frame(frame_record *frame) {
    free(frame->zones);
    free(frame->counters);
    *frame = (frame_record){0};
}

void reel_profiler_destroy(reel_profiler *profiler) {
    if (!profiler)
        return;
    for (int i = 0; i < profiler->capacity; i++)
        free_frame(&profiler->frames[i]);
    for (int i = 0; i < NAME_SLOTS; i++)
        free(profiler->names[i]);
    free(profiler->frames);
    free(profiler);
}

static const char *keep_name(reel_profiler *profiler, const char *name) {
    name = name ? name : "";
    size_t slot = reel_hash_text(0, name) % NAME_SLOTS;
    while (profiler->names[slot] && strcmp(profiler->names[slot], name) != 0)
        slot = (slot + 1) % NAME_SLOTS;
    if (!profiler->names[slot] && profiler->name_count < MAX_NAMES) {
        profiler->names[slot] = strdup(name);
        profiler->name_count++;
    }
    return profiler->names[slot] ? profiler->names[slot] : "(too many names)";
}

int reel_profiler_enter(reel_profiler *profiler, const char *name) {
    if (!profiler)
        return 0;
    frame_record *frame = frame_at(profiler, profiler->count);
    int depth = profiler->depth++, index = frame->zone_count;
    if (depth >= MAX_DEPTH)
        return depth;
    bool has_room =
        index < REEL_MAX_ZONES && REEL_RESERVE(NULL, frame->zones, frame->zone_capacity, index + 1);
    profiler->open[depth] = has_room ? frame->zone_count++ : NOT_KEPT;
    if (has_room) {
        frame->zones[index] = (reel_zone){keep_name(profiler, name), .depth = depth};
        frame->zones[index].start = now(profiler);
    }
    return depth;
}

void reel_profiler_leave(reel_profiler *profiler, int depth) {
    if (!profiler)
        return;
    reel_zone *zones = frame_at(profiler, profiler->count)->zones;
    double end = now(profiler);
    while (profiler->depth > depth && profiler->depth > 0) {
        int index = --profiler->depth < MAX_DEPTH ? profiler->open[profiler->depth] : NOT_KEPT;
        if (index != NOT_KEPT)
            zones[index].seconds = end - zones[index].start;
    }
}

int reel_profiler_depth(const reel_profiler *profiler) {
    return profiler ? profiler->depth : 0;
}

void reel_profiler_count(reel_profiler *profiler, const char *name, double value) {
    if (!profiler || !isfinite(value))
        return;
    frame_record *frame = frame_at(profiler, profiler->count);
    name = keep_name(profiler, name);
    int index = 0;
    while (index < frame->counter_count && frame->counters[index].name != name)
        index++;
    if (!REEL_RESERVE(NULL, frame->counters, frame->counter_capacity, index + 1))
        return;
    frame->counters[index] = (reel_counter){name, value};
    frame->counter_count += index == frame->counter_count;
}

void reel_profiler_next_frame(reel_profiler *profiler, bool kept) {
    if (!profiler)
        return;
    reel_profiler_leave(profiler, 0);
    double end = now(profiler);
    frame_record *frame = frame_at(profiler, profiler->count);
    frame->seconds = end - frame->start;
    profiler->kept_zones += kept ? frame->zone_count : 0;
    profiler->count += kept;
    while (profiler->count == profiler->capacity || profiler->kept_zones > MAX_KEPT_ZONES) {
        profiler->kept_zones -= frame_at(profiler, 0)->zone_count;
        if (profiler->count < profiler->capacity)
            free_frame(frame_at(profiler, 0));
        profiler->oldest = (profiler->oldest + 1) % profiler->capacity;
        profiler->count--;
    }
    frame = frame_at(profiler, profiler->count);
    frame->start = end;
    frame->zone_count = frame->counter_count = 0;
}

int reel_profiler_frame_count(const reel_profiler *profiler) {
    return profiler->count;
}

reel_profile_frame reel_profiler_frame(const reel_profiler *profiler, int index) {
    if (index < 0 || index >= profiler->count)
        return (reel_profile_frame){0};
    const frame_record *frame = frame_at(profiler, index);
    return (reel_profile_frame){frame->start,    frame->seconds,    frame->zones,
                                frame->counters, frame->zone_count, frame->counter_count};
}

static long long nanoseconds(double seconds) {
    return llround(seconds * 1e9);
}

// Times are in microseconds. Both ends are rounded, so that zones still nest.
static void print_event(reel_bytes *json, const char *name, char phase, double start) {
    reel_bytes_print(json, ",\n{\"name\":\"");
    while (*name) {
        uint32_t character = reel_utf8_next(&name);
        if (character < ' ' || character == '"' || character == '\\')
            reel_bytes_print(json, "\\u%04x", (unsigned)character);
        else
            reel_utf8_append(json, character);
    }
    reel_bytes_print(json, "\",\"ph\":\"%c\",\"pid\":1,\"tid\":1,\"ts\":%.3f", phase,
                     (double)nanoseconds(start) / 1000);
}

static void print_span(reel_bytes *json, const char *name, double start, double seconds) {
    print_event(json, name, 'X', start);
    reel_bytes_print(json, ",\"dur\":%.3f}",
                     (double)(nanoseconds(start + seconds) - nanoseconds(start)) / 1000);
}

bool reel_profiler_save(const reel_profiler *profiler, const char *path, reel_error *error) {
    reel_bytes json = {0};
    reel_bytes_print(&json,
                     "{\"displayTimeUnit\":\"ms\",\"traceEvents\":[\n{\"name\":\"thread_name\","
                     "\"ph\":\"M\",\"pid\":1,\"tid\":1,\"args\":{\"name\":\"Reel\"}}");
    for (int index = 0; index < profiler->count; index++) {
        const frame_record *frame = frame_at(profiler, index);
        print_span(&json, "frame", frame->start, frame->seconds);
        for (int i = 0; i < frame->zone_count; i++)
            print_span(&json, frame->zones[i].name, frame->zones[i].start, frame->zones[i].seconds);
        for (int i = 0; i < frame->counter_count; i++) {
            print_event(&json, frame->counters[i].name, 'C', frame->start);
            reel_bytes_print(&json, ",\"args\":{\"value\":%.9g}}", frame->counters[i].value);
        }
    }
    reel_bytes_print(&json, "\n]}\n");
    bool is_saved = json.failed ? reel_fail(error, "%s: out of memory", path)
                                : reel_file_write(path, json.data, json.size, error);
    reel_bytes_free(&json);
    return is_saved;
}
