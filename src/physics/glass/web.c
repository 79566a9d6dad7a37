// Each ring starts as an enlarged copy of the one before, whose cells are sure to be convex. Its
// knots then move one by one, each only if its two cells stay so.
#include "web.h"

#include <reel/memory.h>

// The widest angle between neighbours has this cosine, so that rings stay round.
#define WIDEST_GAP_COSINE 0.05

static double signed_unit(reel_rng *rng) {
    return 2 * reel_rng_unit(rng) - 1;
}

static bool begin_ring(glass_web *web, int most_knots) {
    return REEL_RESERVE(NULL, web->knots, web->knot_capacity, web->knot_count + most_knots) &&
           REEL_RESERVE(NULL, web->rings, web->ring_capacity, web->ring_count + 2);
}

static void end_ring(glass_web *web) {
    web->rings[++web->ring_count] = web->knot_count;
}

static void add_knot(glass_web *web, glass_point point, int parent) {
    web->knots[web->knot_count++] = (glass_knot){point, parent};
}

static bool add_first_rings(glass_web *web, const glass_web_def *def, reel_rng *rng) {
    web->knot_count = web->ring_count = 0;
    if (!begin_ring(web, 1 + def->spokes))
        return false;
    web->rings[0] = 0;
    add_knot(web, (glass_point){0}, 0);
    end_ring(web);
    if (!begin_ring(web, def->spokes))
        return false;
    double start = reel_rng_unit(rng);
    for (int spoke = 0; spoke < def->spokes; spoke++) {
        double angle = 2 * REEL_PI * (start + spoke) / def->spokes;
        add_knot(web,
                 glass_scale((glass_point){reel_cos(angle), reel_sin(angle)}, def->first_radius),
                 0);
    }
    end_ring(web);
    return true;
}

// Wide gaps fork more often, which keeps the cracks about evenly spread.
static void copy_ring(glass_web *web, const glass_web_def *def, double radius, reel_rng *rng) {
    int ring = web->ring_count - 1;
    double even_gap = 2 * REEL_PI * radius / (web->rings[ring + 1] - web->rings[ring]);
    for (int knot = web->rings[ring]; knot < web->rings[ring + 1]; knot++) {
        int next = glass_web_next(web, ring, knot);
        glass_point from = web->knots[knot].point;
        glass_point to = web->knots[next].point;
        add_knot(web, glass_scale(from, def->growth), knot);
        double width = glass_cross(from, to) / (radius * even_gap);
        if (reel_rng_unit(rng) >= def->forking * width * width)
            continue;
        double amount = 0.35 + 0.3 * reel_rng_unit(rng);
        add_knot(web, glass_scale(glass_lerp(from, to, amount), def->growth),
                 amount < 0.5 ? knot : next);
    }
    end_ring(web);
}

// Most cells are sound, and which test fails is random: doing them all is quicker than branching.
static inline bool is_sound_cell(const glass_web *web, glass_knot first, glass_knot second) {
    glass_point a = first.point;
    glass_point b = second.point;
    glass_point below_a = web->knots[first.parent].point;
    glass_point below_b = web->knots[second.parent].point;
    double sine = glass_cross(a, b);
    bool is_sound = sine > 0;
    is_sound &= glass_dot(a, b) > WIDEST_GAP_COSINE * sine;
    is_sound &= glass_turns_left(below_a, a, b);
    is_sound &= glass_turns_left(a, b, below_b);
    if (first.parent == second.parent)
        return is_sound;
    is_sound &= glass_turns_left(b, below_b, below_a);
    return is_sound && glass_turns_left(below_b, below_a, a);
}

static void roughen_ring(glass_web *web, const glass_web_def *def, double radius, reel_rng *rng) {
    int ring = web->ring_count - 1;
    double spread = def->jaggedness * 0.7 * (def->growth - 1) / (def->growth + 1);
    int before = web->rings[ring + 1] - 1;
    for (int knot = web->rings[ring]; knot < web->rings[ring + 1]; before = knot++) {
        int next = glass_web_next(web, ring, knot);
        glass_knot moved = web->knots[knot];
        double aside = def->jaggedness * 0.45 * signed_unit(rng);
        const int neighbours[] = {next, before};
        moved.point = glass_lerp(moved.point, web->knots[neighbours[aside < 0]].point, fabs(aside));
        double wanted = radius * (1 + spread * signed_unit(rng));
        moved.point = glass_scale(moved.point, wanted / glass_length(moved.point));
        if (is_sound_cell(web, web->knots[before], moved) &&
            is_sound_cell(web, moved, web->knots[next]))
            web->knots[knot] = moved;
    }
}

static bool holds_circle(const glass_web *web, double radius) {
    int ring = web->ring_count - 1;
    for (int knot = web->rings[ring]; knot < web->rings[ring + 1]; knot++) {
        glass_point from = web->knots[knot].point;
        glass_point along = glass_sub(web->knots[glass_web_next(web, ring, knot)].point, from);
        double amount = fmin(fmax(-glass_dot(from, along) / glass_dot(along, along), 0), 1);
        if (glass_length(glass_add(from, glass_scale(along, amount))) < radius)
            return false;
    }
    return true;
}

bool glass_web_spin(glass_web *web, const glass_web_def *def, reel_rng *rng) {
    if (!add_first_rings(web, def, rng))
        return false;
    double radius = def->first_radius;
    roughen_ring(web, def, radius, rng);
    while (!holds_circle(web, def->reach)) {
        int ring = web->ring_count - 1;
        if (!begin_ring(web, 2 * (web->rings[ring + 1] - web->rings[ring])))
            return false;
        copy_ring(web, def, radius, rng);
        radius *= def->growth;
        roughen_ring(web, def, radius, rng);
    }
    return true;
}
