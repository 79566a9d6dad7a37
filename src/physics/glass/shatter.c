// Shattering: a web is spun round the impact, cut into triangles along random diagonals and trimmed
// to the pane, and then triangles are joined until as many pieces are left as were asked for.
#include <stdlib.h>
#include <string.h>

#include <reel/memory.h>

#include "reel_fields.h"
#include "work.h"

enum {
    MIN_SPOKES = 5,
    RAYS = 20,
    MAX_ATTEMPTS = 12
};

// Joining can about halve the triangles, and the pattern looks best if it nearly does.
#define TRIANGLES_PER_PIECE 1.7
#define FEWEST_TRIANGLES_PER_PIECE 1.35
#define MOST_TRIANGLES_PER_PIECE 2.1
#define MIN_SHARE_INSIDE 0.05
// However little of a web falls in the pane, it is never finer than this.
#define MAX_WEB_TRIANGLES 400000.0

typedef struct cutter {
    glass_work *work;
    const reel_pane *pane;
    glass_side sides[REEL_MAX_PANE_CORNERS];
    glass_point impact;
    reel_rng rng;
} cutter;

glass_work *glass_begin(reel_fracture *fracture) {
    fracture->piece_count = fracture->crack_count = 0;
    if (!fracture->work)
        fracture->work = calloc(1, sizeof *fracture->work);
    return fracture->work;
}

void reel_fracture_free(reel_fracture *fracture) {
    glass_work *work = fracture->work;
    if (work) {
        free(work->web.knots);
        free(work->web.rings);
        free(work->outside);
        free(work->corners);
        free(work->cells);
        free(work->edges);
        free(work->order);
    }
    free(work);
    free(fracture->pieces);
    free(fracture->cracks);
    *fracture = (reel_fracture){0};
}

static double reach_of(const cutter *cut) {
    double reach = 0;
    for (int i = 0; i < cut->pane->corner_count; i++)
        reach =
            fmax(reach, glass_length(glass_sub(glass_widen(cut->pane->corners[i]), cut->impact)));
    return reach;
}

// A web of about this many triangles, with several times as many radial cracks as rings.
static glass_web_def plan_web(const cutter *cut, double triangles, double jaggedness) {
    double rings = fmax(sqrt(triangles / 8), 1.5);
    double reach = reach_of(cut);
    double first_radius = fmin(reach, sqrtf(cut->pane->area)) * 0.45 / rings;
    return (glass_web_def){.spokes = (int)fmax(triangles / rings / 3.2, MIN_SPOKES),
                           .first_radius = first_radius,
                           .growth = reel_pow(reach / first_radius, 1 / rings),
                           .reach = reach,
                           .forking = 0.8 / rings,
                           .jaggedness = jaggedness};
}

static double distance_to_edge(const cutter *cut, glass_point direction) {
    double distance = INFINITY;
    for (int side = 0; side < cut->pane->corner_count; side++) {
        double approach = -glass_dot(cut->sides[side].normal, direction);
        if (approach > 0)
            distance = fmin(distance, glass_depth(&cut->sides[side], cut->impact) / approach);
    }
    return distance;
}

// About what share of a web's triangles lies in the pane, from the rings that some rays cross.
static double share_inside(const cutter *cut, const glass_web_def *plan) {
    // Twenty steps of this turn go once round; the first points between the axes.
    const glass_point step = {0.9510565162951535, 0.3090169943749474};
    glass_point direction = {0.9876883405951378, 0.1564344650402309};
    double rings = 1 + reel_log(plan->reach / plan->first_radius) / reel_log(plan->growth);
    double sum = 0;
    for (int ray = 0; ray < RAYS; ray++) {
        double distance = distance_to_edge(cut, direction);
        double crossed = distance > 0;
        for (double radius = plan->first_radius; radius < distance; crossed++)
            radius *= plan->growth;
        // Forks make the outer rings count for more.
        double part = fmax(crossed - 0.5, 0) / rings;
        sum += part * (0.7 + 0.38 * part);
        direction = (glass_point){direction.x * step.x - direction.y * step.y,
                                  direction.x * step.y + direction.y * step.x};
    }
    return fmax(sum / RAYS, MIN_SHARE_INSIDE);
}

// Moves the knots into the pane's space, and notes which sides each is outside.
static void place_knots(cutter *cut) {
    glass_work *work = cut->work;
    for (int knot = 0; knot < work->web.knot_count; knot++) {
        glass_point *point = &work->web.knots[knot].point;
        *point = glass_add(*point, cut->impact);
        work->outside[knot] = 0;
        for (int side = 0; side < cut->pane->corner_count; side++)
            work->outside[knot] |= (uint32_t)(glass_depth(&cut->sides[side], *point) <= 0) << side;
    }
}

static bool add_triangle(cutter *cut, const int knots[3], const int edges[3]) {
    glass_work *work = cut->work;
    if (work->outside[knots[0]] & work->outside[knots[1]] & work->outside[knots[2]])
        return true;
    glass_polygon polygon;
    polygon.count = 3;
    uint32_t crossed = 0;
    for (int i = 0; i < 3; i++) {
        polygon.corners[i] = (glass_corner){work->web.knots[knots[i]].point, edges[i]};
        crossed |= work->outside[knots[i]];
    }
    for (int side = 0; crossed; side++, crossed >>= 1)
        if (crossed & 1)
            glass_clip(&polygon, &cut->sides[side], GLASS_EDGE_PANE - side);
    if (polygon.count == 0)
        return true;
    if (!REEL_RESERVE(NULL, work->corners, work->corner_capacity,
                      work->corner_count + polygon.count))
        return false;
    int cell = work->cell_count++;
    work->cells[cell] = (glass_cell){work->corner_count, polygon.count, cell};
    for (int i = 0; i < polygon.count; i++)
        work->corners[work->corner_count++] = polygon.corners[i];
    for (int i = 0; i < 3; i++) {
        int *sides = work->edges[edges[i]].cells;
        sides[sides[0] >= 0] = cell;
    }
    return true;
}

static int edge_of(int knot, glass_edge_kind kind) {
    return knot * GLASS_EDGE_KINDS + (int)kind;
}

// The cell below the cross crack from knot `a` to knot `b`.
static bool add_cell(cutter *cut, int a, int b) {
    int below_a = cut->work->web.knots[a].parent;
    int below_b = cut->work->web.knots[b].parent;
    int left = edge_of(a, GLASS_EDGE_RADIAL);
    int right = edge_of(b, GLASS_EDGE_RADIAL);
    int top = edge_of(a, GLASS_EDGE_CROSS);
    int bottom = edge_of(below_a, GLASS_EDGE_CROSS);
    int diagonal = edge_of(a, GLASS_EDGE_DIAGONAL);
    if (below_a == below_b)
        return add_triangle(cut, (int[]){below_a, a, b}, (int[]){left, top, right});
    if (reel_rng_bits(&cut->rng) & 1)
        return add_triangle(cut, (int[]){below_a, a, b}, (int[]){left, top, diagonal}) &&
               add_triangle(cut, (int[]){below_a, b, below_b}, (int[]){diagonal, right, bottom});
    return add_triangle(cut, (int[]){below_a, a, below_b}, (int[]){left, diagonal, bottom}) &&
           add_triangle(cut, (int[]){a, b, below_b}, (int[]){top, right, diagonal});
}

static bool cut_triangles(cutter *cut, const glass_web_def *plan) {
    glass_work *work = cut->work;
    const glass_web *web = &work->web;
    if (!glass_web_spin(&work->web, plan, &cut->rng))
        return false;
    work->corner_count = work->cell_count = 0;
    work->edge_count = web->knot_count * GLASS_EDGE_KINDS;
    if (!REEL_RESERVE(NULL, work->outside, work->outside_capacity, web->knot_count) ||
        !REEL_RESERVE(NULL, work->cells, work->cell_capacity, 2 * web->knot_count) ||
        !REEL_RESERVE(NULL, work->edges, work->edge_capacity, work->edge_count))
        return false;
    memset(work->edges, -1, work->edge_count * sizeof *work->edges);
    place_knots(cut);
    for (int ring = 1; ring < web->ring_count; ring++)
        for (int knot = web->rings[ring]; knot < web->rings[ring + 1]; knot++)
            if (!add_cell(cut, knot, glass_web_next(web, ring, knot)))
                return false;
    return true;
}

// How much of a web falls in the pane is only known for sure once it is spun, so this may retry.
static bool cut_cells(cutter *cut, const reel_fracture_def *def) {
    double triangles = def->pieces * TRIANGLES_PER_PIECE;
    glass_web_def plan = plan_web(cut, triangles, def->jaggedness);
    triangles /= share_inside(cut, &plan);
    for (int attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
        plan = plan_web(cut, triangles, def->jaggedness);
        if (!cut_triangles(cut, &plan))
            return false;
        double plenty = (double)cut->work->cell_count / def->pieces;
        bool is_near = plenty >= FEWEST_TRIANGLES_PER_PIECE && plenty <= MOST_TRIANGLES_PER_PIECE;
        int left = is_near || attempt == MAX_ATTEMPTS
                       ? glass_join_cells(cut->work, def->pieces, &cut->rng)
                       : 0;
        if (left < 0 || left == def->pieces)
            return left > 0;
        double aim = is_near ? FEWEST_TRIANGLES_PER_PIECE * 1.1 : TRIANGLES_PER_PIECE;
        triangles = fmin(triangles * aim / plenty, MAX_WEB_TRIANGLES);
    }
    return true;
}

bool reel_fracture_shatter(reel_fracture *fracture, const reel_pane *pane,
                           const reel_fracture_def *def, reel_error *error) {
    reel_fracture_def options = def ? *def : (reel_fracture_def){0};
    if (!reel_fields_resolve(&reel_fracture_def_fields, &options, error))
        return false;
    if (pane->corner_count < 3)
        return reel_fail(error, "the pane has no outline");
    cutter cut = {.work = glass_begin(fracture),
                  .pane = pane,
                  .impact = glass_widen(reel_pane_clamp(pane, options.impact)),
                  .rng = {options.seed}};
    glass_pane_sides(pane, cut.sides);
    bool is_cut = cut.work && cut_cells(&cut, &options);
    for (int i = 0; is_cut && i < cut.work->cell_count; i++)
        is_cut = glass_add_piece(fracture, cut.work->corners + cut.work->cells[i].first,
                                 cut.work->cells[i].count);
    return is_cut || reel_fail(error, "out of memory");
}
