// Not every crack of the web opens: this picks those that do not.
#include <reel/memory.h>

#include "work.h"

// For each round of joining, how likely each kind of edge is to be tried. Radial cracks go last,
// which leaves the long daggers that glass breaks into.
static const double chances[][GLASS_EDGE_KINDS] = {{0.55, 0.7, 0.05}, {1, 1, 0.2}, {1, 1, 1}};

static int owner_of(const glass_work *work, int cell) {
    while (work->cells[cell].owner != cell)
        cell = work->cells[cell].owner;
    return cell;
}

// A cell's outline, opened at one of its edges.
typedef struct outline {
    const glass_corner *corners;
    int count;
    // The corner at the end of that edge.
    int start;
} outline;

// False if the cell does not have the edge.
static bool open_cell(const glass_work *work, int cell, int edge, outline *opened) {
    *opened = (outline){work->corners + work->cells[cell].first, work->cells[cell].count};
    for (int i = 0; i < opened->count; i++)
        opened->start = opened->corners[i].edge == edge ? i + 1 : opened->start;
    return opened->start > 0;
}

static const glass_corner *corner_of(const outline *opened, int index) {
    index += opened->start;
    return &opened->corners[index < opened->count ? index : index - opened->count];
}

typedef enum seam {
    SEAM_HOLLOW,
    SEAM_CORNER,
    // On an edge of the pane, where the corner can go.
    SEAM_STRAIGHT
} seam;

// Where one outline ends and goes on as the other.
static inline seam judge_seam(const outline *ending, const outline *next) {
    const glass_corner *before = corner_of(ending, ending->count - 2);
    const glass_corner *at = corner_of(next, 0);
    if (before->edge <= GLASS_EDGE_PANE && before->edge == at->edge)
        return SEAM_STRAIGHT;
    return glass_turns_left(before->point, at->point, corner_of(next, 1)->point) ? SEAM_CORNER
                                                                                 : SEAM_HOLLOW;
}

// The work has room for the corners of one more piece.
static bool try_join(glass_work *work, int edge) {
    int cells[2];
    outline outlines[2];
    for (int i = 0; i < 2; i++) {
        cells[i] = owner_of(work, work->edges[edge].cells[i]);
        if (!open_cell(work, cells[i], edge, &outlines[i]))
            return false;
    }
    seam seams[2] = {judge_seam(&outlines[1], &outlines[0]),
                     judge_seam(&outlines[0], &outlines[1])};
    if (seams[0] == SEAM_HOLLOW || seams[1] == SEAM_HOLLOW ||
        outlines[0].count + outlines[1].count - 2 > REEL_MAX_PIECE_CORNERS)
        return false;
    int first = work->corner_count;
    for (int i = 0; i < 2; i++)
        for (int corner = seams[i] == SEAM_STRAIGHT; corner < outlines[i].count - 1; corner++)
            work->corners[work->corner_count++] = *corner_of(&outlines[i], corner);
    work->cells[cells[0]] = (glass_cell){first, work->corner_count - first, cells[0]};
    work->cells[cells[1]] = (glass_cell){.owner = cells[0]};
    return true;
}

static int shuffle_inner_edges(glass_work *work, reel_rng *rng) {
    int count = 0;
    for (int edge = 0; edge < work->edge_count; edge++) {
        if (work->edges[edge].cells[1] < 0)
            continue;
        int place = (int)(reel_rng_unit(rng) * (count + 1));
        work->order[count++] = work->order[place];
        work->order[place] = edge;
    }
    return count;
}

int glass_join_cells(glass_work *work, int wanted, reel_rng *rng) {
    int left = work->cell_count;
    if (left <= wanted)
        return left;
    if (!REEL_RESERVE(NULL, work->order, work->order_capacity, work->edge_count) ||
        !REEL_RESERVE(NULL, work->corners, work->corner_capacity,
                      work->corner_count + (left - wanted) * REEL_MAX_PIECE_CORNERS))
        return -1;
    int waiting = shuffle_inner_edges(work, rng);
    for (int round = 0; round < REEL_COUNT(chances); round++) {
        int count = waiting;
        waiting = 0;
        for (int i = 0; i < count && left > wanted; i++) {
            int edge = work->order[i];
            if (reel_rng_unit(rng) >= chances[round][edge % GLASS_EDGE_KINDS])
                work->order[waiting++] = edge;
            else
                left -= try_join(work, edge);
        }
    }
    return left;
}
