// Playback. What is being shown is world state; the pictures belong to this machine, and are those
// that it happened to draw.
#include <reel/playback.h>

#include <stdlib.h>

#include <reel/body.h>
#include <reel/third_person.h>

#include "drawing/internal.h"
#include "reel_fields.h"
#include "world/internal.h"
#include "world/world_private.h"

#define UP reel_v3(0, 1, 0)
#define CAMERA_RADIUS 0.2f
// Rounding may put a playback this far past what is kept.
#define SLACK 1e-3f

typedef struct world_playback {
    float kept;
    bool is_playing;
    // With its `length` filled in.
    reel_playback_def def;
    // The world's time when it was started.
    double began;
} world_playback;

typedef struct stored_picture {
    int64_t tick;
    reel_picture picture;
    world_pins *pins;
} stored_picture;

// Oldest first.
typedef struct picture_store {
    stored_picture **items;
    int count, capacity;
} picture_store;

static world_playback *playback_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_PLAYBACK];
}

static void create(reel_world *world) {
    world->state->systems[WORLD_SYSTEM_PLAYBACK] = world_alloc(world, sizeof(world_playback));
    world->scratch[WORLD_SYSTEM_PLAYBACK] = calloc(1, sizeof(picture_store));
    if (!world->scratch[WORLD_SYSTEM_PLAYBACK])
        reel_world_fail(world, "out of memory");
}

static void drop(picture_store *store, int index) {
    stored_picture *stored = store->items[index];
    reel_picture_free(&stored->picture);
    world_pins_release(stored->pins);
    free(stored);
    store->count--;
    for (int i = index; i < store->count; i++)
        store->items[i] = store->items[i + 1];
}

static void drop_after(reel_world *world, int64_t tick) {
    picture_store *store = world->scratch[WORLD_SYSTEM_PLAYBACK];
    while (store && store->count > 0 && store->items[store->count - 1]->tick > tick)
        drop(store, store->count - 1);
}

static void destroy(reel_world *world) {
    picture_store *store = world->scratch[WORLD_SYSTEM_PLAYBACK];
    drop_after(world, INT64_MIN);
    if (store)
        free((void *)store->items);
    free(store);
}

static void restored(reel_world *world) {
    drop_after(world, world->state->tick);
}

static void level_ended(reel_world *world) {
    reel_playback_stop(world);
    drop_after(world, INT64_MIN);
}

// A picture of the same time as the last, as in a pause, adds nothing.
static void store_picture(reel_world *world, reel_picture *picture) {
    picture_store *store = world->scratch[WORLD_SYSTEM_PLAYBACK];
    float kept = playback_of(world)->kept;
    if (kept == 0) {
        drop_after(world, INT64_MIN);
        return;
    }
    while (store->count > 1 && store->items[1]->picture.time < picture->time - kept)
        drop(store, 0);
    if (store->count > 0 && store->items[store->count - 1]->picture.time >= picture->time)
        return;
    stored_picture *stored = calloc(1, sizeof *stored);
    if (!stored || !REEL_RESERVE(NULL, store->items, store->capacity, store->count + 1)) {
        free(stored);
        return;
    }
    store->items[store->count++] = stored;
    stored->tick = world->state->tick;
    stored->pins = world_pins_take(world);
    if (!stored->pins || !reel_picture_copy_scene(&stored->picture, picture))
        drop(store, store->count - 1);
}

// How much game time has been shown at this time of the world's.
static double shown_by(const world_playback *playback, double time) {
    return (time - playback->began) * playback->def.speed;
}

static void step(reel_world *world, float dt) {
    (void)dt;
    world_playback *playback = playback_of(world);
    if (playback->is_playing && shown_by(playback, world->state->time) >= playback->def.length)
        playback->is_playing = false;
}

static uint64_t hash_playback(reel_world *world, uint64_t hash) {
    const world_playback *playback = playback_of(world);
    const double values[] = {playback->began, playback->def.length, playback->def.speed};
    return playback->is_playing ? reel_hash_bytes(hash, values, sizeof values) : hash;
}

void reel_playback_keep(reel_world *world, float seconds) {
    if (seconds >= 0 && seconds <= REEL_MAX_PLAYBACK)
        playback_of(world)->kept = seconds;
    else
        reel_world_fail(world, "seconds must be from 0 to %d, not %g", REEL_MAX_PLAYBACK, seconds);
}

float reel_playback_kept(reel_world *world) {
    return playback_of(world)->kept;
}

void reel_playback_play(reel_world *world, const reel_playback_def *def) {
    world_playback *playback = playback_of(world);
    reel_playback_def given;
    if (!world_resolve(world, &reel_playback_def_fields, def, &given, sizeof given))
        return;
    given.length = given.length > 0 ? given.length : given.ago;
    // Slow motion falls further and further behind.
    float needed = given.ago + given.length / given.speed - given.length;
    if (needed > playback->kept + SLACK)
        reel_world_fail(world, "this needs %g seconds of pictures, and `keep` has asked for %g",
                        needed, playback->kept);
    else
        *playback = (world_playback){playback->kept, true, given, world->state->time};
}

bool reel_playback_is_playing(reel_world *world) {
    return playback_of(world)->is_playing;
}

void reel_playback_stop(reel_world *world) {
    playback_of(world)->is_playing = false;
}

// Leaves the cameras as they were if the picture lacks the entity to follow.
static void aim_cameras(reel_world *world, const reel_playback_def *def, reel_picture *picture) {
    const reel_picture_item *followed = world_picture_item(picture, def->follow);
    const reel_picture_item *watched = world_picture_item(picture, def->watch);
    for (int i = 0; i < picture->item_count && followed; i++)
        picture->items[i].hidden_from = picture->items[i].head_hidden_from = 0;
    if (!followed)
        return;
    reel_vec3 place = followed->transform.position;
    reel_vec3 ahead = reel_quat_rotate(followed->transform.rotation, reel_v3(0, 0, 8));
    reel_vec3 goal =
        watched && watched != followed ? watched->transform.position : reel_vec3_add(place, ahead);
    reel_vec3 level = reel_v3(goal.x - place.x, 0, goal.z - place.z);
    reel_vec3 eye =
        reel_vec3_add(place, reel_quat_rotate(reel_quat_facing(level, UP), def->position));
    reel_vec3 pivot = reel_v3(place.x, eye.y, place.z);
    eye = reel_boom_reach(reel_world_physics(world), &(reel_query_filter){.ignore_dynamic = true},
                          pivot, eye, CAMERA_RADIUS);
    reel_vec3 target = reel_vec3_add(watched ? watched->transform.position : goal, def->target);
    reel_picture_camera camera = {.position = eye,
                                  .rotation = reel_quat_facing(reel_vec3_sub(eye, target), UP),
                                  .fov = def->fov,
                                  .near_clip = picture->cameras[0].near_clip,
                                  .far_clip = picture->cameras[0].far_clip,
                                  .distance = reel_vec3_distance(eye, target),
                                  .cut = (followed->flags | (watched ? watched->flags : 0)) &
                                         REEL_ITEM_FLAG_CUT};
    for (int player = 0; player < REEL_MAX_PLAYERS; player++)
        picture->cameras[player] = camera;
}

bool reel_playback_show(reel_world *world, float blend, reel_playback_moment *moment) {
    const world_playback *playback = playback_of(world);
    const picture_store *store = world->scratch[WORLD_SYSTEM_PLAYBACK];
    const reel_picture *live = reel_world_picture(world);
    if (!playback->is_playing || store->count == 0)
        return false;
    double now = world->state->time - (1 - blend) * world->state->dt;
    double time = playback->began - playback->def.ago + shown_by(playback, now);
    int later = 0;
    while (later < store->count - 1 && store->items[later]->picture.time < time)
        later++;
    moment->previous = store->items[later > 0 ? later - 1 : 0]->picture;
    moment->current = store->items[later]->picture;
    double gap = moment->current.time - moment->previous.time;
    moment->blend = gap > 0 ? reel_clamp((float)((time - moment->previous.time) / gap), 0, 1) : 1;
    aim_cameras(world, &playback->def, &moment->previous);
    aim_cameras(world, &playback->def, &moment->current);
    moment->previous.drawing = moment->current.drawing = live->drawing;
    return true;
}

const world_system world_playback_system = {.name = "playback",
                                            .create = create,
                                            .destroy = destroy,
                                            .step = step,
                                            .level_ended = level_ended,
                                            .restored = restored,
                                            .hash = hash_playback,
                                            .picture = store_picture};
