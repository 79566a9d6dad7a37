// Shards in a world: sharing the budget among the panes that shatter together, wearing out, and
// being drawn.
#include <stdlib.h>

#include "base/sort.h"
#include "panes.h"

enum {
    // With less of the budget than this, a pane goes without shards.
    FEWEST_PIECES = 12
};

// A shard shrinks away in its last moments.
#define SHRINK_SECONDS 1.0f
// What is behind a viewer counts as this many times farther away.
#define REMOTENESS_BEHIND 10

static int find_viewers(reel_world *world, reel_viewer *viewers) {
    int count = 0;
    for (int player = 0; player < REEL_MAX_PLAYERS; player++) {
        if (player > 0 && !world->state->cameras[player].is_set)
            continue;
        reel_picture_camera camera = world_camera_picture(world, player);
        viewers[count++] =
            (reel_viewer){camera.position, reel_quat_rotate(camera.rotation, reel_v3(0, 0, -1))};
    }
    return count;
}

void panes_wear_shards(reel_world *world, float dt) {
    reel_viewer viewers[REEL_MAX_PLAYERS];
    reel_shards_wear(world_glass_of(world)->shards, reel_world_physics(world), dt, viewers,
                     find_viewers(world, viewers));
}

static int compare_bursts(const void *left, const void *right) {
    const pane_burst *a = left;
    const pane_burst *b = right;
    if (a->remoteness != b->remoteness)
        return a->remoteness < b->remoteness ? -1 : 1;
    return (a->def.tag > b->def.tag) - (a->def.tag < b->def.tag);
}

static void sort_bursts(reel_world *world, world_glass *glass) {
    reel_viewer viewers[REEL_MAX_PLAYERS];
    int viewer_count = find_viewers(world, viewers);
    for (int i = 0; i < glass->burst_count; i++) {
        pane_burst *burst = &glass->bursts[i];
        burst->remoteness = INFINITY;
        for (int viewer = 0; viewer < viewer_count; viewer++) {
            reel_vec3 offset = reel_vec3_sub(burst->def.position, viewers[viewer].position);
            float weight =
                reel_vec3_dot(offset, viewers[viewer].forward) < 0 ? REMOTENESS_BEHIND : 1;
            burst->remoteness = reel_min(weight * reel_vec3_length(offset), burst->remoteness);
        }
    }
    sort_stably(glass->bursts, glass->burst_count, sizeof *glass->bursts, compare_bursts);
}

// Bodies cannot be scaled, so it is the pane at its size in the world that breaks.
static bool scale_pane(const world_pane *pane, reel_pane *scaled) {
    reel_vec2 corners[REEL_MAX_PANE_CORNERS];
    for (int i = 0; i < pane->shape.corner_count; i++)
        corners[i] = (reel_vec2){pane->shape.corners[i].x * pane->place.scale.x,
                                 pane->shape.corners[i].y * pane->place.scale.y};
    return reel_pane_init(scaled, corners, pane->shape.corner_count, NULL);
}

// Returns how much of the budget it took. A pane that has shrunk to nothing leaves no shards.
static int burst_pane(reel_world *world, const reel_burst_def *burst, int pieces) {
    world_glass *glass = world_glass_of(world);
    reel_fracture *fracture = world->scratch[WORLD_SYSTEM_GLASS];
    reel_entity entity = {burst->tag};
    const world_pane *pane = world_pane_of(world, entity);
    reel_pane shape;
    if (!scale_pane(pane, &shape)) {
        pane_show_nothing(world, entity);
        return 0;
    }
    float jaggedness = pane->def.jaggedness > 0 ? pane->def.jaggedness : REEL_ZERO;
    reel_fracture_def def = {burst->impact, pieces, jaggedness, burst->seed};
    reel_error error;
    if (!reel_fracture_shatter(fracture, &shape, &def, &error) ||
        !reel_shards_add(glass->shards, reel_world_physics(world), fracture, burst, &error)) {
        reel_world_fail(world, "glass: %s", error.message);
        return 0;
    }
    pane_show_pieces(world, entity, &shape, fracture);
    if (WORLD_RESERVE(world, glass->showing, glass->showing_capacity, glass->showing_count + 1))
        glass->showing[glass->showing_count++] = entity;
    return fracture->piece_count;
}

// Panes that together want more than the budget get fewer and larger pieces, so no body is made
// only to be retired.
static void share_budget(reel_world *world, world_glass *glass) {
    int budget = reel_shards_settings(glass->shards).budget;
    int64_t wanted = 0;
    for (int i = 0; i < glass->burst_count; i++)
        wanted += world_pane_of(world, (reel_entity){glass->bursts[i].def.tag})->def.pieces;
    int left = budget;
    for (int i = 0; i < glass->burst_count && !world->has_failed; i++) {
        reel_entity entity = {glass->bursts[i].def.tag};
        int pieces = world_pane_of(world, entity)->def.pieces;
        int64_t share = (int64_t)pieces * budget / wanted;
        share = share > FEWEST_PIECES ? share : FEWEST_PIECES;
        pieces = share < pieces ? (int)share : pieces;
        if (pieces <= left || left >= FEWEST_PIECES)
            left -= burst_pane(world, &glass->bursts[i].def, pieces < left ? pieces : left);
        else
            pane_show_nothing(world, entity);
    }
    glass->burst_count = 0;
}

// The shards of each pane are together, and in the order of `showing`.
static void count_shards(reel_world *world, world_glass *glass) {
    int count;
    const reel_shard *shards = reel_shards_list(glass->shards, &count);
    int kept = 0;
    for (int i = 0, next = 0; i < glass->showing_count; i++) {
        reel_entity entity = glass->showing[i];
        world_pane *pane = world_pane_of(world, entity);
        int first = next;
        while (next < count && shards[next].tag == entity.id)
            next++;
        if (pane->shard_count != next - first)
            pane->thinned_tick = world->state->tick;
        pane->shard_count = next - first;
        if (pane->shard_count > 0)
            glass->showing[kept++] = entity;
        else
            pane_show_nothing(world, entity);
    }
    glass->showing_count = kept;
}

void panes_burst(reel_world *world) {
    world_glass *glass = world_glass_of(world);
    if (glass->burst_count > 0) {
        sort_bursts(world, glass);
        share_budget(world, glass);
    }
    count_shards(world, glass);
}

// Points a pane's item at matrices that hide all its pieces. NULL if it is not in the picture.
static reel_mat4 *begin_item(reel_world *world, reel_picture *picture, reel_entity entity) {
    reel_picture_item *item = world_picture_item(picture, entity);
    int count = item ? world_entity_model(world, world_entity_index(entity))->node_count : 0;
    if (!item || !REEL_RESERVE(NULL, picture->matrices, picture->matrix_capacity,
                               picture->matrix_count + count))
        return NULL;
    const world_pane *pane = world_pane_of(world, entity);
    item->transform = (reel_transform){pane->place.position, REEL_QUAT_IDENTITY, {1, 1, 1}};
    item->first_matrix = picture->matrix_count;
    // A piece that has gone has no place to be seen on its way to.
    if (pane->thinned_tick == world->state->tick)
        item->flags |= REEL_ITEM_FLAG_CUT;
    for (int i = 0; i < count; i++)
        picture->matrices[picture->matrix_count++] = (reel_mat4){.m[15] = 1};
    return picture->matrices + item->first_matrix;
}

void panes_picture_shards(reel_world *world, reel_picture *picture) {
    const reel_shards *all = world_glass_of(world)->shards;
    float shrink_rate = reel_max(reel_shards_settings(all).lifetime / SHRINK_SECONDS, 2);
    int count;
    const reel_shard *shards = reel_shards_list(all, &count);
    reel_mat4 *matrices = NULL;
    for (int i = 0; i < count; i++) {
        reel_entity entity = {shards[i].tag};
        if (i == 0 || shards[i - 1].tag != entity.id)
            matrices = begin_item(world, picture, entity);
        if (!matrices)
            continue;
        reel_body_state body = reel_body_get_state(reel_world_physics(world), shards[i].body);
        float size = reel_min((1 - shards[i].wear) * shrink_rate, 1);
        reel_vec3 origin = world_pane_of(world, entity)->place.position;
        reel_transform place = {
            reel_vec3_sub(body.position, origin), body.rotation, {size, size, size}};
        matrices[shards[i].piece] = reel_transform_matrix(&place);
    }
}
