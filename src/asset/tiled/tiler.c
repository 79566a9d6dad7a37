// Chooses tiles by the ground at their corners.
#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>
#include <reel/tile_map.h>

// One tile, turned one way.
typedef struct candidate {
    // Its four grounds, a byte each.
    uint32_t corners, cell;
    float weight;
} candidate;

struct reel_tiler {
    // Sorted by their corners.
    candidate *candidates;
    int count, rounds;
    // For each ground, the next on the shortest way to the first, and how long that way is.
    uint8_t parents[256], depths[256];
};

static uint32_t pack(const uint8_t corners[4]) {
    return corners[0] | corners[1] << 8 | corners[2] << 16 | (uint32_t)corners[3] << 24;
}

static int compare_candidates(const void *first, const void *second) {
    const candidate *a = first, *b = second;
    if (a->corners != b->corners)
        return a->corners < b->corners ? -1 : 1;
    return (a->cell > b->cell) - (a->cell < b->cell);
}

static bool is_allowed(const reel_tile_set *set, uint32_t flips) {
    bool x = flips & REEL_TILE_FLIP_X, y = flips & REEL_TILE_FLIP_Y, swap = flips & REEL_TILE_SWAP;
    bool is_mirror = (x + y + swap) % 2;
    if (set->may_turn)
        return !is_mirror || set->may_flip_x || set->may_flip_y;
    return !swap && (!x || set->may_flip_x) && (!y || set->may_flip_y);
}

static void add_tile(reel_tiler *tiler, const reel_tile_set *set, int index) {
    const reel_tile *tile = &set->tiles[index];
    for (uint32_t way = 0; way < 8 && !memchr(tile->corners, 0, 4); way++) {
        uint32_t flips = way * REEL_TILE_SWAP;
        uint8_t shown[4];
        for (int corner = 0; corner < 4; corner++) {
            int x = corner % 2 != !!(flips & REEL_TILE_FLIP_X);
            int y = corner / 2 != !!(flips & REEL_TILE_FLIP_Y);
            shown[corner] = tile->corners[flips & REEL_TILE_SWAP ? y + 2 * x : x + 2 * y];
        }
        if (is_allowed(set, flips))
            tiler->candidates[tiler->count++] =
                (candidate){pack(shown), (uint32_t)(set->first_id + index) | flips, tile->weight};
    }
}

// The first candidate with these corners, or NULL.
static const candidate *find(const reel_tiler *tiler, uint32_t corners) {
    int low = 0, high = tiler->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (tiler->candidates[middle].corners < corners)
            low = middle + 1;
        else
            high = middle;
    }
    return low < tiler->count && tiler->candidates[low].corners == corners ? &tiler->candidates[low]
                                                                           : NULL;
}

// Grounds that no tiles lead to from the first start a tree of their own.
static void grow_trees(reel_tiler *tiler, int ground_count) {
    uint8_t queue[256];
    for (int root = 1, count = 0, at = 0; root <= ground_count; root++) {
        if (tiler->parents[root])
            continue;
        queue[count++] = tiler->parents[root] = (uint8_t)root;
        for (; at < count; at++) {
            for (int next = 1; next <= ground_count; next++) {
                uint8_t from = queue[at], to = (uint8_t)next;
                if (tiler->parents[to] || !find(tiler, pack((uint8_t[]){from, from, to, to})))
                    continue;
                tiler->parents[to] = from;
                tiler->depths[to] = tiler->depths[from] + 1;
                tiler->rounds = (int)fmax(tiler->rounds, 2 * tiler->depths[to] + 2);
                queue[count++] = to;
            }
        }
    }
}

reel_tiler *reel_tiler_create(const reel_tile_set *set, reel_error *error) {
    reel_tiler *tiler = calloc(1, sizeof *tiler);
    if (tiler)
        tiler->candidates = calloc(8 * (size_t)set->tile_count + 1, sizeof(candidate));
    bool is_good = (tiler && tiler->candidates) || reel_fail(error, "out of memory");
    if (is_good && set->ground_count == 0)
        is_good = reel_fail(error, "the tile set has no terrain set with corners");
    for (int i = 0; is_good && i < set->tile_count; i++)
        add_tile(tiler, set, i);
    if (is_good)
        qsort(tiler->candidates, (size_t)tiler->count, sizeof(candidate), compare_candidates);
    for (int ground = 1; is_good && ground <= set->ground_count; ground++) {
        is_good = find(tiler, 0x01010101U * (uint32_t)ground) ||
                  reel_fail(error, "no tile is all '%s'", set->grounds[ground - 1]);
    }
    if (!is_good) {
        reel_tiler_destroy(tiler);
        return NULL;
    }
    grow_trees(tiler, set->ground_count);
    return tiler;
}

void reel_tiler_destroy(reel_tiler *tiler) {
    if (tiler)
        free(tiler->candidates);
    free(tiler);
}

int reel_tiler_reach(const reel_tiler *tiler) {
    return tiler->rounds;
}

// Where no tile fits, the corners that are farthest from the first ground take a step towards it.
static bool settle_cell(const reel_tiler *tiler, const uint8_t *before, uint8_t *after,
                        int columns) {
    const int places[4] = {0, 1, columns, columns + 1};
    const uint8_t corners[4] = {before[0], before[1], before[columns], before[columns + 1]};
    if (pack(corners) == 0x01010101U * corners[0] || find(tiler, pack(corners)))
        return false;
    int deepest = 0;
    for (int i = 0; i < 4; i++)
        deepest = (int)fmax(deepest, tiler->depths[corners[i]]);
    for (int i = 0; deepest > 0 && i < 4; i++) {
        if (tiler->depths[corners[i]] == deepest)
            after[places[i]] = tiler->parents[corners[i]];
    }
    return deepest > 0;
}

bool reel_tiler_settle(const reel_tiler *tiler, uint8_t *corners, int columns, int rows) {
    size_t size = (size_t)columns * rows;
    uint8_t *before = malloc(size + 1);
    bool has_room = before != NULL, has_changed = true;
    for (int round = 0; has_room && has_changed && round < tiler->rounds; round++) {
        memcpy(before, corners, size);
        has_changed = false;
        for (size_t at = 0; at + columns + 1 < size; at++) {
            if ((at + 1) % columns)
                has_changed |= settle_cell(tiler, before + at, corners + at, columns);
        }
    }
    free(before);
    return has_room;
}

static const candidate *find_nearest(const reel_tiler *tiler, const uint8_t corners[4]) {
    const candidate *best = tiler->candidates;
    for (int i = 0, most = 0; i < tiler->count; i++) {
        int same = 0;
        for (int corner = 0; corner < 4; corner++)
            same += (tiler->candidates[i].corners >> 8 * corner & 255) == corners[corner];
        if (same > most) {
            most = same;
            best = &tiler->candidates[i];
        }
    }
    return best;
}

uint32_t reel_tiler_choose(const reel_tiler *tiler, const uint8_t corners[4], uint64_t dice) {
    const candidate *first = find(tiler, pack(corners));
    first = first ? first : find_nearest(tiler, corners);
    const candidate *end = first;
    double total = 0;
    for (; end < tiler->candidates + tiler->count && end->corners == first->corners; end++)
        total += end->weight;
    double left = total * (double)(reel_hash_number(0, dice) >> 11) * 0x1p-53;
    for (const candidate *it = first; it < end; it++) {
        left -= it->weight;
        if (left < 0)
            return it->cell;
    }
    return first->cell;
}
