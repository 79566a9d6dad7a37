// A game's random numbers: the world's own stream, and those with names.
#include <inttypes.h>
#include <string.h>

#include "world/saves/archive.h"

typedef struct named_stream {
    char *name;
    reel_rng rng;
} named_stream;

typedef struct stream_list {
    named_stream *items;
    int count, capacity;
    // What a new stream starts from, with its name.
    uint64_t seed;
} stream_list;

static stream_list *streams_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_RANDOM];
}

// After a failure it gives the world's own, so that callers need no check.
static reel_rng *find_or_add(reel_world *world, const char *name) {
    stream_list *streams = streams_of(world);
    if (!name || !*name) {
        reel_world_fail(world, "a stream of random numbers needs a name");
        return &world->state->rng;
    }
    for (int i = 0; i < streams->count; i++)
        if (strcmp(streams->items[i].name, name) == 0)
            return &streams->items[i].rng;
    named_stream added = {.rng = {reel_hash_text(streams->seed, name)}};
    if (!WORLD_RESERVE(world, streams->items, streams->capacity, streams->count + 1) ||
        !world_set_text(world, &added.name, name))
        return &world->state->rng;
    streams->items[streams->count] = added;
    return &streams->items[streams->count++].rng;
}

static double draw(reel_world *world, reel_rng *rng, double low, double high) {
    if (!isfinite(high - low))
        return reel_world_fail(world, "a random number needs finite limits");
    return low + (high - low) * reel_rng_unit(rng);
}

static int64_t draw_whole(reel_world *world, reel_rng *rng, int64_t low, int64_t high) {
    if (low > high)
        return reel_world_fail(world, "there is no whole number from %" PRId64 " to %" PRId64, low,
                               high);
    return reel_rng_int(rng, low, high);
}

double reel_random(reel_world *world, double low, double high) {
    return draw(world, &world->state->rng, low, high);
}

int64_t reel_random_int(reel_world *world, int64_t low, int64_t high) {
    return draw_whole(world, &world->state->rng, low, high);
}

void reel_random_seed(reel_world *world, int64_t seed) {
    world->state->rng = (reel_rng){(uint64_t)seed};
}

double reel_random_from(reel_world *world, const char *stream, double low, double high) {
    return draw(world, find_or_add(world, stream), low, high);
}

int64_t reel_random_int_from(reel_world *world, const char *stream, int64_t low, int64_t high) {
    return draw_whole(world, find_or_add(world, stream), low, high);
}

void reel_random_seed_stream(reel_world *world, const char *stream, int64_t seed) {
    *find_or_add(world, stream) = (reel_rng){(uint64_t)seed};
}

static void pass_streams(reel_world *world, reel_archive *archive) {
    stream_list *streams = streams_of(world);
    int count = streams->count;
    while (archive->is_loading && streams->count > 0)
        world_set_text(world, &streams->items[--streams->count].name, NULL);
    REEL_ARCHIVE(archive, "seed", streams->seed);
    reel_archive_count(archive, "count", &count, INT_MAX);
    for (int i = 0; i < count && !world->has_failed; i++) {
        const char *name = archive->is_loading ? NULL : streams->items[i].name;
        reel_archive_enter(archive, "stream", i);
        archive_text_pointer(archive, "name", &name);
        REEL_ARCHIVE(archive, "state", find_or_add(world, name)->state);
        reel_archive_leave(archive);
    }
}

static void create(reel_world *world) {
    stream_list *streams = world_alloc(world, sizeof *streams);
    world->state->systems[WORLD_SYSTEM_RANDOM] = streams;
    if (streams)
        streams->seed = world->def.seed;
}

static uint64_t hash(reel_world *world, uint64_t running) {
    const stream_list *streams = streams_of(world);
    for (int i = 0; i < streams->count; i++)
        running = reel_hash_number(running, streams->items[i].rng.state);
    return running;
}

const world_system world_random_system = {
    .name = "random", .create = create, .hash = hash, .archive = pass_streams};
