// Turns pieces into bodies, and retires them.
#include <string.h>

#include <reel/hash.h>
#include <reel/memory.h>
#include <reel/random.h>
#include <reel/shards.h>

#include "base/internal.h"
#include "physics/state.h"
#include "reel_fields.h"

#define GLASS_FRICTION 0.5f
#define GLASS_RESTITUTION 0.15f
#define MIN_WIDTH 0.002f
#define UNSEEN_WEAR 4
// A world knows no window, so a view is a cone wider than any: 70 degrees to each side.
#define VIEW_COSINE 0.34f
// A shard this many times its own size away is a pixel or two.
#define FARTHEST_SIZES 500.0f
// Every piece gets some speed, so that a pane never falls as one sheet.
#define LOOSE_SPEED 0.25f
#define MAX_TUMBLE 25.0f

struct reel_shards {
    reel_arena *arena;
    reel_shards_def def;
    reel_shard *items;
    int count, capacity;
};

_Static_assert(REEL_MAX_PIECE_CORNERS <= REEL_MAX_PRISM_CORNERS, "a piece fits a prism");

static bool resolve(const reel_shards_def *def, reel_shards_def *resolved, reel_error *error) {
    reel_shards_def options = def ? *def : (reel_shards_def){0};
    if (!reel_fields_resolve(&reel_shards_def_fields, &options, error))
        return false;
    *resolved = options;
    return true;
}

reel_shards *reel_shards_create(reel_arena *arena, const reel_shards_def *def, reel_error *error) {
    reel_shards made = {arena};
    if (!resolve(def, &made.def, error))
        return NULL;
    reel_shards *shards = reel_arena_alloc(arena, sizeof *shards);
    if (!shards) {
        reel_arena_fail(arena, error);
        return NULL;
    }
    *shards = made;
    return shards;
}

reel_shards_def reel_shards_settings(const reel_shards *shards) {
    return shards->def;
}

const reel_shard *reel_shards_list(const reel_shards *shards, int *count) {
    *count = shards->count;
    return shards->items;
}

// Greater for a shard that should go sooner: by wear, and then the smaller. Numbers that are not
// negative have bits in the same order as their values.
static uint64_t rank_of(const reel_shard *shard) {
    uint32_t wear;
    uint32_t area;
    memcpy(&wear, &shard->wear, sizeof wear);
    memcpy(&area, &shard->area, sizeof area);
    return (uint64_t)wear << 32 | ~area;
}

// The highest rank that at least `count` shards reach, found a byte at a time. `ties` is how many
// of that very rank it takes to make up the count.
static uint64_t find_cut(const reel_shards *shards, int count, int *ties) {
    uint64_t cut = 0;
    for (int shift = 56; shift >= 0; shift -= 8) {
        int tally[256] = {0};
        for (int i = 0; i < shards->count; i++) {
            uint64_t digits = (rank_of(&shards->items[i]) ^ cut) >> shift;
            if (digits < 256)
                tally[digits]++;
        }
        uint64_t digit = 255;
        for (; tally[digit] < count; digit--)
            count -= tally[digit];
        cut |= digit << shift;
    }
    *ties = count;
    return cut;
}

static void keep_at_most(reel_shards *shards, reel_physics *physics, int most) {
    if (shards->count <= most)
        return;
    int ties;
    uint64_t cut = find_cut(shards, shards->count - most, &ties);
    int kept = 0;
    for (int i = 0; i < shards->count; i++) {
        uint64_t rank = rank_of(&shards->items[i]);
        if (rank > cut || (rank == cut && ties-- > 0))
            reel_body_destroy(physics, shards->items[i].body);
        else
            shards->items[kept++] = shards->items[i];
    }
    shards->count = kept;
}

bool reel_shards_configure(reel_shards *shards, reel_physics *physics, const reel_shards_def *def,
                           reel_error *error) {
    if (!resolve(def, &shards->def, error))
        return false;
    keep_at_most(shards, physics, shards->def.budget);
    return true;
}

void reel_shards_remove(reel_shards *shards, reel_physics *physics, uint64_t tag) {
    int kept = 0;
    for (int i = 0; i < shards->count; i++) {
        if (shards->items[i].tag == tag)
            reel_body_destroy(physics, shards->items[i].body);
        else
            shards->items[kept++] = shards->items[i];
    }
    shards->count = kept;
}

// A long piece's area, over the distance to its farthest corner, is one or two times its width.
static bool is_dust(const reel_piece *piece) {
    float farthest = 0;
    for (int i = 0; i < piece->corner_count; i++) {
        float x = piece->corners[i].x - piece->center.x;
        float y = piece->corners[i].y - piece->center.y;
        farthest = reel_max(farthest, x * x + y * y);
    }
    return !(piece->area * piece->area > MIN_WIDTH * MIN_WIDTH * farthest);
}

static reel_vec3 random_vector(reel_rng *rng) {
    uint64_t bits = reel_rng_bits(rng);
    return reel_v3((float)(bits & 0xffff) / 0x8000 - 1, (float)(bits >> 16 & 0xffff) / 0x8000 - 1,
                   (float)(bits >> 32 & 0xffff) / 0x8000 - 1);
}

// Pieces near the impact fly on with the hit and fan out. Each tips over as if it had been pushed
// at its inner end.
static void launch(reel_body_def *body, const reel_piece *piece, const reel_burst_def *burst,
                   reel_rng *rng) {
    reel_vec3 offset = {piece->center.x - burst->impact.x, piece->center.y - burst->impact.y, 0};
    reel_vec3 outward = reel_quat_rotate(burst->rotation, reel_vec3_normalize(offset));
    float share = 1 / (1 + reel_vec3_dot(offset, offset) / (burst->radius * burst->radius));
    reel_vec3 push = reel_vec3_scale(burst->push, share * reel_rng_range(rng, 0.6f, 1.4f));
    float speed = reel_vec3_length(push) + LOOSE_SPEED;
    reel_vec3 scatter = reel_vec3_scale(reel_vec3_add(random_vector(rng), outward), 0.2f * speed);
    body->velocity = reel_vec3_add(burst->velocity, reel_vec3_add(push, scatter));

    reel_vec3 tip = reel_vec3_add_scaled(reel_vec3_cross(push, outward), random_vector(rng), speed);
    float rate = reel_min(0.5f / sqrtf(piece->area), MAX_TUMBLE / speed);
    body->spin = reel_vec3_scale(tip, rate);
}

// All that the bodies of a burst have in common.
static bool describe_bodies(const reel_shards *shards, const reel_burst_def *burst,
                            reel_body_def *def, reel_error *error) {
    *def = (reel_body_def){.type = REEL_BODY_TYPE_DYNAMIC,
                           .rotation = burst->rotation,
                           .collider = {.shape = REEL_COLLIDER_SHAPE_PRISM,
                                        .size = {1, 1, burst->thickness},
                                        .density = REEL_GLASS_DENSITY,
                                        .friction = GLASS_FRICTION,
                                        .restitution = GLASS_RESTITUTION,
                                        .layers = shards->def.layers,
                                        .mask = shards->def.mask},
                           .damping = 0.2f,
                           .spin_damping = 0.5f};
    return reel_fields_resolve(&reel_body_def_fields, def, error);
}

static bool add_shards(reel_shards *shards, reel_physics *physics, const reel_fracture *fracture,
                       int first, const reel_burst_def *burst, reel_error *error) {
    reel_body_def def;
    if (!describe_bodies(shards, burst, &def, error))
        return false;
    reel_vec3 points[REEL_MAX_PIECE_CORNERS];
    def.collider.points = points;
    reel_rng rng = {burst->seed};
    for (int index = first; index < fracture->piece_count; index++) {
        const reel_piece *piece = &fracture->pieces[index];
        if (is_dust(piece))
            continue;
        reel_vec3 center = {piece->center.x, piece->center.y, 0};
        for (int i = 0; i < piece->corner_count; i++)
            points[i] = reel_v3(piece->corners[i].x - center.x, piece->corners[i].y - center.y, 0);
        def.collider.point_count = piece->corner_count;
        def.position = reel_vec3_add(burst->position, reel_quat_rotate(burst->rotation, center));
        launch(&def, piece, burst, &rng);
        reel_body made = phys_body_create_resolved(physics, &def, error);
        if (!made.id)
            return reel_fail_within(error, "piece %d", index);
        shards->items[shards->count++] = (reel_shard){made, burst->tag, index, piece->area};
    }
    return true;
}

bool reel_shards_add(reel_shards *shards, reel_physics *physics, const reel_fracture *fracture,
                     const reel_burst_def *def, reel_error *error) {
    reel_burst_def burst = def ? *def : (reel_burst_def){0};
    if (!reel_fields_resolve(&reel_burst_def_fields, &burst, error))
        return false;
    burst.rotation = reel_quat_normalize(burst.rotation);
    int first = fracture->piece_count;
    int count = 0;
    while (first > 0 && count < shards->def.budget)
        count += !is_dust(&fracture->pieces[--first]);
    keep_at_most(shards, physics, shards->def.budget - count);
    if (!REEL_RESERVE(shards->arena, shards->items, shards->capacity, shards->count + count))
        return reel_arena_fail(shards->arena, error);
    return add_shards(shards, physics, fracture, first, &burst, error);
}

static bool is_seen(reel_vec3 position, float area, const reel_viewer *viewers, int count) {
    for (int i = 0; i < count; i++) {
        reel_vec3 offset = reel_vec3_sub(position, viewers[i].position);
        float square = reel_vec3_dot(offset, offset);
        if (square <= area * FARTHEST_SIZES * FARTHEST_SIZES &&
            reel_vec3_dot(offset, viewers[i].forward) >= VIEW_COSINE * sqrtf(square))
            return true;
    }
    return false;
}

void reel_shards_wear(reel_shards *shards, reel_physics *physics, float seconds,
                      const reel_viewer *viewers, int viewer_count) {
    if (!(seconds > 0))
        return;
    float wear = seconds / shards->def.lifetime;
    int kept = 0;
    for (int i = 0; i < shards->count; i++) {
        reel_shard shard = shards->items[i];
        reel_body_state body = reel_body_get_state(physics, shard.body);
        shard.wear +=
            is_seen(body.position, shard.area, viewers, viewer_count) ? wear : wear * UNSEEN_WEAR;
        if (shard.wear < 1 && body.type != REEL_BODY_TYPE_NONE)
            shards->items[kept++] = shard;
        else
            reel_body_destroy(physics, shard.body);
    }
    shards->count = kept;
}

uint64_t reel_shards_hash(const reel_shards *shards, uint64_t hash) {
    hash = reel_hash_bytes(hash, &shards->def, sizeof shards->def);
    for (int i = 0; i < shards->count; i++)
        hash = reel_hash_number(hash, rank_of(&shards->items[i]) ^ shards->items[i].body.id);
    return hash;
}
