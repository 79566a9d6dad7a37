// Replays takes, and notes the players' places and the events.
#include <stdlib.h>
#include <string.h>

#include <reel/reel.h>
#include <reel/take.h>

#include "../game_folder.h"
#include "report.h"

#define SECONDS_A_SAMPLE 0.1
// A player who pushes for this long and stays within this distance is stuck.
#define STUCK_SECONDS 3.0
#define STUCK_DISTANCE 0.5f

enum {
    MOST_PLAYERS = 256
};

typedef struct struggle {
    reel_vec3 place;
    double since;
    bool is_noted;
} struggle;

typedef struct gathering {
    report *all;
    int take;
    // The spots that the running tick has added start here. Its level is known only after it.
    int first_of_tick;
    // The level before that tick, or -1.
    int level;
    double next_sample;
    struggle struggles[REEL_MAX_PLAYERS];
} gathering;

bool report_replay(const report *all, const char *path, reel_host observer,
                   bool (*frame)(void *context, reel_world *world), reel_error *error) {
    reel_take *take = reel_take_load(path, error);
    if (!take)
        return false;
    reel_app_def def = tool_batch_def(all->options);
    def.folder = all->options->game ? all->options->game : reel_take_describe(take).world.folder;
    def.replay = path;
    def.observer = observer;
    // What follows a difference never happened to anyone.
    def.verify = true;
    c_game *compiled;
    reel_app *app = game_folder_open(&def, &compiled, error) ? reel_app_create(&def, error) : NULL;
    for (bool goes_on = app != NULL; goes_on;) {
        goes_on = reel_app_frame(app);
        goes_on &= frame(observer.context, reel_app_world(app));
    }
    bool is_done = app && reel_app_finish(app, error);
    reel_app_destroy(app);
    c_game_unload(compiled);
    reel_take_destroy(take);
    return is_done;
}

static int index_of(report *all, report_names *names, const char *name) {
    for (int i = 0; i < names->count; i++)
        if (strcmp(names->items[i], name) == 0)
            return i;
    if (!REEL_RESERVE(NULL, names->items, names->capacity, names->count + 1) ||
        !(names->items[names->count] = strdup(name))) {
        all->is_out_of_memory = true;
        return -1;
    }
    return names->count++;
}

static void add_spot(gathering *run, const char *name, reel_vec3 position) {
    report *all = run->all;
    report_spot spot = {.position = position, .take = run->take, .name = -1};
    if (name)
        spot.name = index_of(all, &all->events, name);
    else
        spot.seconds = SECONDS_A_SAMPLE;
    if (REEL_RESERVE(NULL, all->spots, all->spot_capacity, all->spot_count + 1))
        all->spots[all->spot_count++] = spot;
    else
        all->is_out_of_memory = true;
}

static void hear(void *context, const reel_message *message) {
    reel_vec3 position;
    if (strcmp(message->topic, "event") != 0 || message->size != sizeof position)
        return;
    memcpy(&position, message->data, sizeof position);
    add_spot(context, message->name, position);
}

static void watch_struggle(gathering *run, reel_world *world, int player, reel_vec3 place) {
    struggle *trying = &run->struggles[player];
    reel_vec2 push = reel_input_move(world, player);
    if (hypotf(push.x, push.y) < 0.5f ||
        reel_vec3_distance(place, trying->place) > STUCK_DISTANCE) {
        *trying = (struggle){place, reel_time(world)};
    } else if (!trying->is_noted && reel_time(world) - trying->since >= STUCK_SECONDS) {
        trying->is_noted = true;
        add_spot(run, REPORT_STUCK, place);
    }
}

static void stamp_spots(gathering *run, int level, int64_t tick) {
    for (; run->first_of_tick < run->all->spot_count; run->first_of_tick++) {
        run->all->spots[run->first_of_tick].level = level;
        run->all->spots[run->first_of_tick].tick = tick;
    }
}

static bool after_tick(void *context, reel_world *world) {
    gathering *run = context;
    report *all = run->all;
    int level = index_of(all, &all->levels, reel_level(world));
    // A death that ends a level belongs to that level.
    stamp_spots(run, run->level < 0 ? level : run->level, reel_ticks(world));
    run->level = level;
    if (reel_world_failure(world))
        return false;
    reel_entity players[MOST_PLAYERS];
    int count = reel_find_all(world, "player", players, MOST_PLAYERS);
    bool is_due = reel_time(world) >= run->next_sample;
    for (int i = 0; i < count && i < MOST_PLAYERS; i++) {
        reel_vec3 place = reel_entity_world_position(world, players[i]);
        if (is_due)
            add_spot(run, NULL, place);
        if (i < REEL_MAX_PLAYERS)
            watch_struggle(run, world, i, place);
    }
    run->next_sample += is_due ? SECONDS_A_SAMPLE : 0;
    stamp_spots(run, level, reel_ticks(world));
    all->takes[run->take].seconds = reel_time(world);
    return !all->is_out_of_memory;
}

void report_gather(report *all, int take) {
    gathering run = {.all = all, .take = take, .first_of_tick = all->spot_count, .level = -1};
    reel_error error;
    if (!report_replay(all, all->takes[take].path, (reel_host){hear, NULL, &run}, after_tick,
                       &error))
        all->takes[take].problem = strndup(error.message, strcspn(error.message, "\n"));
}
