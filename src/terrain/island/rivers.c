// Where rain runs: it wears valleys into the mountains, and gathers into rivers.
#include "island.h"

#include <string.h>

enum {
    EROSION_ROUNDS = 6
};

// The least that land falls for each metre towards the sea.
#define LEAST_FALL 0.004f
// At the default amount of rivers, a river drains at least this share of the island.
#define RIVER_SHARE 0.012f

static void push(uint64_t *heap, int *count, float height, int cell) {
    // The bits of floats that are not negative sort as the floats do.
    uint32_t bits;
    memcpy(&bits, &height, sizeof bits);
    uint64_t key = (uint64_t)bits << 32 | (uint32_t)cell;
    int at = (*count)++;
    for (; at > 0 && heap[(at - 1) / 2] > key; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = key;
}

static int pop(uint64_t *heap, int *count) {
    uint64_t top = heap[0], last = heap[--*count];
    int at = 0;
    for (int child = 1; child < *count; at = child, child = 2 * at + 1) {
        child += child + 1 < *count && heap[child + 1] < heap[child];
        if (heap[child] >= last)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return (int)(top & UINT32_MAX);
}

// Lets the sea rise, and lifts each cell that it reaches above the one that it came from. Uneven
// lifts keep the rivers of a filled hollow from running straight.
static void fill_hollows(island_maker *maker) {
    float *is_reached = maker->scratch[0], *heights = maker->heights;
    int waiting = 0;
    for (int cell = 0; cell < maker->count; cell++) {
        is_reached[cell] = maker->inland[cell] < 1.5f * maker->spacing;
        if (is_reached[cell] > 0 && maker->inland[cell] > 0)
            push(maker->heap, &waiting, reel_max(heights[cell], 0), cell);
    }
    maker->land_count = 0;
    while (waiting > 0) {
        int cell = maker->order[maker->land_count++] = pop(maker->heap, &waiting);
        for (int way = 0; way < 8; way++) {
            int other = island_neighbour(maker, cell, way);
            if (is_reached[other] > 0)
                continue;
            float fall = LEAST_FALL * (2 + lattice_noise(maker->seed, (uint32_t)other, 0));
            heights[other] =
                reel_max(heights[other], heights[cell] + fall * island_step(maker, way));
            is_reached[other] = 1;
            push(maker->heap, &waiting, heights[other], other);
        }
    }
}

// The steepest way down, give or take a little, so that rivers do not keep to the grid's lines.
static uint8_t way_down(const island_maker *maker, int cell) {
    uint8_t best = NO_WAY;
    float steepest = 0;
    for (int way = 0; way < 8; way++) {
        float drop = maker->heights[cell] - maker->heights[island_neighbour(maker, cell, way)];
        float whim = 1 + 0.35f * lattice_noise(maker->seed, (uint32_t)cell, (uint32_t)way + 1);
        float slope = drop * whim / island_step(maker, way);
        best = slope > steepest ? (uint8_t)way : best;
        steepest = reel_max(steepest, slope);
    }
    return best;
}

// Fills hollows, and finds the way and the flow of water.
static void island_drain(island_maker *maker) {
    fill_hollows(maker);
    island_cell *cells = maker->cells;
    for (int cell = 0; cell < maker->count; cell++) {
        bool is_land = maker->inland[cell] > 0;
        cells[cell].downstream = is_land ? way_down(maker, cell) : NO_WAY;
        cells[cell].flow = is_land ? cells[cell].rain * maker->spacing * maker->spacing : 0;
    }
    for (int i = maker->land_count - 1; i >= 0; i--) {
        int cell = maker->order[i], below = island_neighbour(maker, cell, cells[cell].downstream);
        cells[below].flow += maker->inland[below] > 0 ? cells[cell].flow : 0;
    }
}

// Each cell sinks towards the one below it, by the root of its flow. Going upstream makes that
// stable for any step.
void island_erode(island_maker *maker) {
    float *heights = maker->heights;
    for (int round = 0; round < EROSION_ROUNDS; round++) {
        island_drain(maker);
        for (int i = 0; i < maker->land_count; i++) {
            int cell = maker->order[i], way = maker->cells[cell].downstream;
            float step = island_step(maker, way);
            float base = reel_max(heights[island_neighbour(maker, cell, way)], 0) + 0.03f * step;
            float pull = 0.03f * maker->def->erosion * sqrtf(maker->cells[cell].flow) / step;
            heights[cell] = reel_min(heights[cell], (heights[cell] + pull * base) / (1 + pull));
        }
        // Banks slump, which widens what one cell has cut.
        float *slumped = maker->scratch[0];
        memcpy(slumped, heights, sizeof(float) * maker->count);
        island_blur(maker, slumped, maker->spacing);
        for (int i = 0; i < maker->land_count; i++) {
            int cell = maker->order[i];
            heights[cell] = reel_max(reel_lerp(heights[cell], slumped[cell], 0.16f), 0.02f);
        }
    }
    island_drain(maker);
}

static float least_river_flow(const island_maker *maker) {
    float total = 0, most = 0;
    for (int i = 0; i < maker->land_count; i++) {
        const island_cell *cell = &maker->cells[maker->order[i]];
        total += cell->rain * maker->spacing * maker->spacing;
        most = reel_max(most, cell->flow);
    }
    return reel_min(total * RIVER_SHARE / maker->def->rivers, most / 3);
}

// A wide river takes in its banks, which then drain into it.
static void widen(island_maker *maker, int cell, float least) {
    static const uint8_t opposites[4] = {1, 0, 3, 2};
    for (int way = 0; way < 4; way++) {
        int other = island_neighbour(maker, cell, way);
        island_cell *bank = &maker->cells[other];
        bool is_wide = maker->cells[cell].flow > 3 * least || way % 2 == 0;
        if (!is_wide || maker->inland[other] < 0 || bank->biome == REEL_BIOME_RIVER)
            continue;
        bank->biome = REEL_BIOME_RIVER;
        bank->downstream = opposites[way];
        maker->heights[other] = maker->heights[cell] + 0.05f * maker->spacing;
    }
}

void island_cut_rivers(island_maker *maker) {
    if (maker->def->rivers == 0 || maker->def->rain == 0)
        return;
    float least = least_river_flow(maker);
    for (int i = 0; i < maker->land_count; i++) {
        int cell = maker->order[i];
        if (maker->cells[cell].flow < least)
            continue;
        // The bed deepens downstream, so it still falls all the way.
        maker->cells[cell].biome = REEL_BIOME_RIVER;
        maker->heights[cell] -= 0.9f - 0.6f * least / maker->cells[cell].flow;
    }
    for (int i = 0; i < maker->land_count; i++)
        if (maker->cells[maker->order[i]].flow >= least)
            widen(maker, maker->order[i], least);
}
