#include "polygon.h"

#include <string.h>

#include <reel/memory.h>

glass_side glass_side_of(glass_point from, glass_point to, double slack) {
    glass_point along = glass_sub(to, from);
    glass_point normal = glass_scale((glass_point){-along.y, along.x}, 1 / glass_length(along));
    return (glass_side){normal, glass_dot(normal, from), slack};
}

double glass_pane_slack(const reel_pane *pane) {
    return 1e-6 *
           reel_max(reel_max(-pane->low.x, pane->high.x), reel_max(-pane->low.y, pane->high.y));
}

void glass_pane_sides(const reel_pane *pane, glass_side *sides) {
    double slack = glass_pane_slack(pane);
    for (int i = 0; i < pane->corner_count; i++)
        sides[i] = glass_side_of(glass_widen(pane->corners[i]),
                                 glass_widen(pane->corners[(i + 1) % pane->corner_count]), slack);
}

// Going from the inner end gives the same bits whichever way the edge runs.
static glass_point crossing(glass_point inner, double inner_depth, glass_point outer,
                            double outer_depth) {
    return glass_lerp(inner, outer, inner_depth / (inner_depth - outer_depth));
}

void glass_clip(glass_polygon *polygon, const glass_side *side, int edge) {
    if (polygon->count == 0)
        return;
    glass_corner kept[2 * GLASS_POLYGON_CORNERS];
    int count = 0;
    double depth = glass_depth(side, polygon->corners[0].point);
    for (int i = 0; i < polygon->count; i++) {
        glass_corner corner = polygon->corners[i];
        glass_point next = polygon->corners[i + 1 < polygon->count ? i + 1 : 0].point;
        double next_depth = glass_depth(side, next);
        if (depth > 0 || (depth == 0 && next_depth > 0))
            kept[count++] = corner;
        else if (depth == 0)
            kept[count++] = (glass_corner){corner.point, edge};
        if (depth > 0 && next_depth < 0)
            kept[count++] = (glass_corner){crossing(corner.point, depth, next, next_depth), edge};
        if (depth < 0 && next_depth > 0)
            kept[count++] =
                (glass_corner){crossing(next, next_depth, corner.point, depth), corner.edge};
        depth = next_depth;
    }
    polygon->count = count < 3 || count > GLASS_POLYGON_CORNERS ? 0 : count;
    memcpy(polygon->corners, kept, polygon->count * sizeof *kept);
}

static bool is_same(reel_vec2 a, reel_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

static void measure(reel_piece *piece) {
    glass_point first = glass_widen(piece->corners[0]);
    glass_point moment = {0};
    double twice_area = 0;
    for (int i = 2; i < piece->corner_count; i++) {
        glass_point a = glass_sub(glass_widen(piece->corners[i - 1]), first);
        glass_point b = glass_sub(glass_widen(piece->corners[i]), first);
        moment = glass_add(moment, glass_scale(glass_add(a, b), glass_cross(a, b)));
        twice_area += glass_cross(a, b);
    }
    piece->area = (float)(twice_area / 2);
    if (twice_area > 0)
        piece->center = glass_narrow(glass_add(first, glass_scale(moment, 1 / (3 * twice_area))));
}

bool glass_add_piece(reel_fracture *fracture, const glass_corner *corners, int count) {
    // Each round takes a fan from the first corner.
    for (int next = 1; next < count - 1; next--) {
        if (!REEL_RESERVE(NULL, fracture->pieces, fracture->piece_capacity,
                          fracture->piece_count + 1))
            return false;
        reel_piece *piece = &fracture->pieces[fracture->piece_count];
        piece->corner_count = 1;
        piece->corners[0] = glass_narrow(corners[0].point);
        for (; next < count && piece->corner_count < REEL_MAX_PIECE_CORNERS; next++) {
            reel_vec2 corner = glass_narrow(corners[next].point);
            if (!is_same(corner, piece->corners[piece->corner_count - 1]) &&
                !is_same(corner, piece->corners[0]))
                piece->corners[piece->corner_count++] = corner;
        }
        measure(piece);
        fracture->piece_count += piece->area > 0;
    }
    return true;
}
