// Cuts a frame into hardware sprites: the cheapest way that straight cuts right across can give.
#include "art.h"

#include <stdlib.h>

enum {
    SIDE = 16,
    // One more hardware sprite is worth this many characters of memory.
    PIECE_COST = 6,
    IMPOSSIBLE = 30000,
};

static const rom_piece shapes[] = {
    {0, 0, 8, 8, 0, 0},   {0, 0, 16, 8, 1, 0},  {0, 0, 8, 16, 2, 0},  {0, 0, 16, 16, 0, 1},
    {0, 0, 32, 8, 1, 1},  {0, 0, 8, 32, 2, 1},  {0, 0, 32, 16, 1, 2}, {0, 0, 16, 32, 2, 2},
    {0, 0, 32, 32, 0, 2}, {0, 0, 64, 32, 1, 3}, {0, 0, 32, 64, 2, 3}, {0, 0, 64, 64, 0, 3}};

typedef struct cutting {
    const bool *is_used;
    // For each box of cells, its least cost; 0 until that is known.
    int16_t costs[SIDE][SIDE][SIDE + 1][SIDE + 1];
} cutting;

static retro_box trim(const cutting *cuts, retro_box box) {
    retro_box used = {SIDE, SIDE, 0, 0};
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            if (cuts->is_used[y * SIDE + x])
                used = (retro_box){x < used.left ? x : used.left, y < used.top ? y : used.top,
                                   x >= used.right ? x + 1 : used.right, y + 1};
    return used;
}

// The smallest that covers the box, or NULL.
static const rom_piece *shape_for(retro_box box) {
    for (int i = 0; i < REEL_COUNT(shapes); i++)
        if (shapes[i].width >= 8 * (box.right - box.left) &&
            shapes[i].height >= 8 * (box.bottom - box.top))
            return &shapes[i];
    return NULL;
}

static int uncut_cost(retro_box box) {
    const rom_piece *shape = shape_for(box);
    return shape ? PIECE_COST + shape->width * shape->height / ROM_CHARACTER_SIZE : IMPOSSIBLE;
}

// The cuts of a box are numbered from 1: first those between its columns, then between its rows.
static int last_cut(retro_box box) {
    return box.right - box.left + box.bottom - box.top - 2;
}

static void split(retro_box box, int cut, retro_box *halves) {
    int columns = box.right - box.left;
    halves[0] = halves[1] = box;
    if (cut < columns)
        halves[0].right = halves[1].left = box.left + cut;
    else
        halves[0].bottom = halves[1].top = box.top + cut - columns + 1;
}

static int least_cost(cutting *cuts, retro_box box) {
    int16_t *cost = &cuts->costs[box.left][box.top][box.right][box.bottom];
    if (*cost == 0) {
        box = trim(cuts, box);
        int least = box.right == 0 ? 0 : uncut_cost(box);
        // Two pieces never cost less than this.
        for (int cut = 1; least > 2 * (PIECE_COST + 1) && cut <= last_cut(box); cut++) {
            retro_box halves[2];
            split(box, cut, halves);
            int both = least_cost(cuts, halves[0]) + least_cost(cuts, halves[1]);
            least = both < least ? both : least;
        }
        *cost = (int16_t)(least + 1);
    }
    return *cost - 1;
}

static int gather(cutting *cuts, retro_box box, bool is_whole, rom_piece *pieces) {
    box = trim(cuts, box);
    if (box.right == 0)
        return 0;
    if (is_whole || least_cost(cuts, box) == uncut_cost(box)) {
        *pieces = *shape_for(box);
        pieces->x = (int16_t)(8 * box.left);
        pieces->y = (int16_t)(8 * box.top);
        return 1;
    }
    retro_box halves[2];
    int cut = 1;
    do
        split(box, cut++, halves);
    while (least_cost(cuts, halves[0]) + least_cost(cuts, halves[1]) != least_cost(cuts, box));
    int count = gather(cuts, halves[0], false, pieces);
    return count + gather(cuts, halves[1], false, pieces + count);
}

int art_cut_pieces(const bool *is_used, int columns, int rows, bool is_whole, rom_piece *pieces) {
    cutting *cuts = calloc(1, sizeof *cuts);
    if (!cuts)
        return -1;
    cuts->is_used = is_used;
    int count = gather(cuts, (retro_box){0, 0, columns, rows}, is_whole, pieces);
    free(cuts);
    return count;
}
