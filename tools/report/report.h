// What `reel report` gathers from takes, and the parts that gather, draw and write it.
#ifndef REEL_TOOL_REPORT_H
#define REEL_TOOL_REPORT_H

#include "../play.h"

// The name of the event that the report finds by itself.
#define REPORT_STUCK "stuck"

// Where a player was, or an event happened.
typedef struct report_spot {
    reel_vec3 position;
    // Indices. `name` is -1 for a player's place.
    int take, level, name;
    int64_t tick;
    // The time that a player's place stands for.
    float seconds;
} report_spot;

typedef struct report_take {
    char *path, *problem;
    double seconds;
} report_take;

typedef struct report_names {
    char **items;
    int count, capacity;
} report_names;

typedef struct report {
    const tool_options *options;
    report_take *takes;
    report_spot *spots;
    int take_count, take_capacity, spot_count, spot_capacity;
    report_names levels, events;
    bool is_out_of_memory;
} report;

// The part of a level that is shown, from above, with +X to the right and +Z down.
typedef struct report_map {
    float left, top, width, depth, ceiling;
    // The spot at whose moment the level is drawn.
    const report_spot *first;
} report_map;

enum {
    REPORT_MAP_PIXELS = 900
};

// gather.c

// Replays a take. `frame` is called after each tick, and ends the replay by returning false.
bool report_replay(const report *all, const char *path, reel_host observer,
                   bool (*frame)(void *context, reel_world *world), reel_error *error);
void report_gather(report *all, int take);

// map.c

// `first` is NULL if nothing happened in the level.
report_map report_map_of(const report *all, int level);
bool report_draw_map(const report *all, const report_map *map, reel_bytes *png, reel_error *error);

// page.c

void report_write_page(const report *all, reel_bytes *page);

#endif
