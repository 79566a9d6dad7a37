// Light hits. The first ring of a small web falls out as the hole, and some of the rest cracks.
#include <reel/memory.h>

#include "work.h"

enum {
    SPOKES = 9
};

#define GROWTH 1.5
#define MIN_HOLE_RADIUS 0.0005f
#define MAX_RADIUS 1000.0f

typedef struct punch {
    reel_fracture *fracture;
    const reel_pane *pane;
    glass_side sides[REEL_MAX_PANE_CORNERS];
    glass_point center;
    reel_rng rng;
} punch;

static glass_point knot_at(const punch *hit, int knot) {
    return glass_add(hit->center, hit->fracture->work->web.knots[knot].point);
}

// Adds the part of a crack that is in the pane.
static bool add_crack(punch *hit, int from_knot, int to_knot) {
    glass_point from = knot_at(hit, from_knot);
    glass_point to = knot_at(hit, to_knot);
    for (int side = 0; side < hit->pane->corner_count; side++) {
        double from_depth = glass_depth(&hit->sides[side], from);
        double to_depth = glass_depth(&hit->sides[side], to);
        if (from_depth <= 0 && to_depth <= 0)
            return true;
        if (from_depth < 0 || to_depth < 0)
            *(from_depth < 0 ? &from : &to) =
                glass_lerp(from, to, from_depth / (from_depth - to_depth));
    }
    reel_fracture *fracture = hit->fracture;
    if (!REEL_RESERVE(NULL, fracture->cracks, fracture->crack_capacity, fracture->crack_count + 1))
        return false;
    fracture->cracks[fracture->crack_count++] = (reel_crack){glass_narrow(from), glass_narrow(to)};
    return true;
}

// Radial cracks die out as they go, and cross cracks are ever rarer between those that are left.
static bool add_cracks(punch *hit, double reach) {
    glass_work *work = hit->fracture->work;
    const glass_web *web = &work->web;
    if (!REEL_RESERVE(NULL, work->order, work->order_capacity, web->knot_count))
        return false;
    int *is_reached = work->order;
    for (int ring = 1; ring < web->ring_count; ring++) {
        for (int knot = web->rings[ring]; knot < web->rings[ring + 1]; knot++) {
            double part = glass_length(web->knots[knot].point) / reach;
            int parent = web->knots[knot].parent;
            is_reached[knot] =
                ring == 1 || (is_reached[parent] && reel_rng_unit(&hit->rng) > part * part);
            if (ring > 1 && is_reached[knot] && !add_crack(hit, parent, knot))
                return false;
        }
        for (int knot = web->rings[ring]; knot < web->rings[ring + 1]; knot++) {
            int next = glass_web_next(web, ring, knot);
            bool is_open = reel_rng_unit(&hit->rng) * ring * ring < 3;
            if (is_open && is_reached[knot] && is_reached[next] && !add_crack(hit, knot, next))
                return false;
        }
    }
    return true;
}

static glass_polygon polygon_of(const reel_vec2 *corners, int count) {
    glass_polygon polygon = {count};
    for (int i = 0; i < count; i++)
        polygon.corners[i] = (glass_corner){glass_widen(corners[i]), GLASS_EDGE_NONE};
    return polygon;
}

// What is left of a piece beyond the edge of the hole from knot `a` to knot `b`, in their wedge.
static bool add_wedge(punch *hit, glass_polygon polygon, int a, int b) {
    double slack = glass_pane_slack(hit->pane);
    glass_point path[] = {hit->center, knot_at(hit, a), knot_at(hit, b)};
    glass_side sides[] = {glass_side_of(path[0], path[1], slack),
                          glass_side_of(path[2], path[0], slack),
                          glass_side_of(path[2], path[1], slack)};
    for (int i = 0; i < REEL_COUNT(sides); i++)
        glass_clip(&polygon, &sides[i], GLASS_EDGE_NONE);
    return glass_add_piece(hit->fracture, polygon.corners, polygon.count);
}

static bool may_touch_hole(const punch *hit, const glass_polygon *polygon) {
    const glass_web *web = &hit->fracture->work->web;
    for (int i = 0; i < polygon->count; i++) {
        glass_side side = glass_side_of(polygon->corners[i].point,
                                        polygon->corners[(i + 1) % polygon->count].point, 0);
        int knot = web->rings[1];
        while (knot < web->rings[2] && glass_depth(&side, knot_at(hit, knot)) < 0)
            knot++;
        if (knot == web->rings[2])
            return false;
    }
    return true;
}

static bool cut_hole(punch *hit) {
    reel_fracture *fracture = hit->fracture;
    const glass_web *web = &fracture->work->web;
    for (int i = fracture->piece_count - 1; i >= 0; i--) {
        glass_polygon polygon =
            polygon_of(fracture->pieces[i].corners, fracture->pieces[i].corner_count);
        if (!may_touch_hole(hit, &polygon))
            continue;
        fracture->pieces[i] = fracture->pieces[--fracture->piece_count];
        for (int knot = web->rings[1]; knot < web->rings[2]; knot++)
            if (!add_wedge(hit, polygon, knot, glass_web_next(web, 1, knot)))
                return false;
    }
    return true;
}

static bool add_puncture(punch *hit, const reel_puncture *puncture) {
    hit->center = glass_widen(reel_pane_clamp(hit->pane, puncture->point));
    hit->rng = (reel_rng){puncture->seed};
    glass_web_def plan = {.spokes = SPOKES,
                          .first_radius = puncture->hole_radius,
                          .growth = GROWTH,
                          .reach = puncture->crack_radius,
                          .forking = 0.12,
                          .jaggedness = 0.7};
    return glass_web_spin(&hit->fracture->work->web, &plan, &hit->rng) && cut_hole(hit) &&
           add_cracks(hit, puncture->crack_radius);
}

static bool check_puncture(const reel_puncture *puncture, reel_error *error) {
    if (!isfinite(puncture->point.x) || !isfinite(puncture->point.y))
        return reel_fail(error, "a puncture's point is not finite");
    if (!(puncture->hole_radius >= MIN_HOLE_RADIUS && puncture->crack_radius <= MAX_RADIUS &&
          puncture->hole_radius <= puncture->crack_radius))
        return reel_fail(error, "a puncture needs %g <= hole_radius <= crack_radius <= %g",
                         MIN_HOLE_RADIUS, MAX_RADIUS);
    return true;
}

bool reel_fracture_puncture(reel_fracture *fracture, const reel_pane *pane,
                            const reel_puncture *punctures, int count, reel_error *error) {
    if (pane->corner_count < 3)
        return reel_fail(error, "the pane has no outline");
    for (int i = 0; i < count; i++)
        if (!check_puncture(&punctures[i], error))
            return false;
    punch hit = {fracture, pane};
    glass_pane_sides(pane, hit.sides);
    glass_polygon whole = polygon_of(pane->corners, pane->corner_count);
    bool is_cut = glass_begin(fracture) && glass_add_piece(fracture, whole.corners, whole.count);
    for (int i = 0; is_cut && i < count; i++)
        is_cut = add_puncture(&hit, &punctures[i]);
    return is_cut || reel_fail(error, "out of memory");
}
