// Checking a pane's outline, and finding places in it.
#include <string.h>

#include "polygon.h"

#define MAX_COORDINATE 1000.0f
// Area over perimeter, which is half the width of a long strip. Thinner panes drown in rounding.
#define MIN_THINNESS 0.0004
#define MIN_THINNESS_IN_SLACKS 200

static double signed_area(const reel_vec2 *corners, int count) {
    double twice = 0;
    for (int i = 0; i < count; i++)
        twice += glass_cross(glass_widen(corners[i]), glass_widen(corners[(i + 1) % count]));
    return twice / 2;
}

static bool is_straight(const reel_pane *pane, int index, double slack) {
    int count = pane->corner_count;
    glass_point at = glass_widen(pane->corners[index]);
    glass_point in = glass_sub(at, glass_widen(pane->corners[(index + count - 1) % count]));
    glass_point out = glass_sub(glass_widen(pane->corners[(index + 1) % count]), at);
    return glass_length(in) <= slack ||
           (glass_dot(in, out) > 0 &&
            fabs(glass_cross(in, out)) <= slack * glass_length(glass_add(in, out)));
}

static void drop_straight_corners(reel_pane *pane) {
    double slack = 4 * glass_pane_slack(pane);
    for (int i = 0; i < pane->corner_count && pane->corner_count >= 3; i++) {
        if (!is_straight(pane, i, slack))
            continue;
        pane->corner_count--;
        memmove(&pane->corners[i], &pane->corners[i + 1],
                (pane->corner_count - i) * sizeof(reel_vec2));
        pane->corners[pane->corner_count] = (reel_vec2){0};
        i = -1;
    }
}

static bool check_shape(const reel_pane *pane, reel_error *error) {
    double perimeter = 0;
    for (int i = 0; i < pane->corner_count; i++)
        perimeter +=
            glass_length(glass_sub(glass_widen(pane->corners[(i + 1) % pane->corner_count]),
                                   glass_widen(pane->corners[i])));
    if (pane->corner_count < 3 || !(pane->area > MIN_THINNESS * perimeter))
        return reel_fail(error, "the pane's outline has no area, or is under a millimetre wide");
    if (pane->area < MIN_THINNESS_IN_SLACKS * glass_pane_slack(pane) * perimeter)
        return reel_fail(error, "the pane is too narrow for how far it reaches from its origin");
    glass_side sides[REEL_MAX_PANE_CORNERS];
    glass_pane_sides(pane, sides);
    for (int side = 0; side < pane->corner_count; side++)
        for (int i = 0; i < pane->corner_count; i++)
            if (glass_depth(&sides[side], glass_widen(pane->corners[i])) < 0)
                return reel_fail(error,
                                 "the pane's outline is not convex, at the edge from (%g, %g)",
                                 pane->corners[side].x, pane->corners[side].y);
    // An outline that goes round twice passes the test above.
    int lowest_turns = 0;
    for (int i = 0; i < pane->corner_count; i++)
        lowest_turns += sides[i].normal.x < 0 && sides[(i + 1) % pane->corner_count].normal.x >= 0;
    return lowest_turns == 1 || reel_fail(error, "the pane's outline goes round more than once");
}

bool reel_pane_init(reel_pane *pane, const reel_vec2 *corners, int count, reel_error *error) {
    if (count < 3 || count > REEL_MAX_PANE_CORNERS)
        return reel_fail(error, "a pane needs 3 to %d corners, not %d", REEL_MAX_PANE_CORNERS,
                         count);
    reel_pane made = {count, .low = corners[0], .high = corners[0]};
    bool is_clockwise = signed_area(corners, count) < 0;
    for (int i = 0; i < count; i++) {
        reel_vec2 corner = corners[i];
        if (!(fabsf(corner.x) <= MAX_COORDINATE && fabsf(corner.y) <= MAX_COORDINATE))
            return reel_fail(error,
                             "a pane's corners must be within %g m of its origin, not (%g, %g)",
                             MAX_COORDINATE, corner.x, corner.y);
        made.corners[is_clockwise ? count - 1 - i : i] = corner;
        made.low = (reel_vec2){reel_min(made.low.x, corner.x), reel_min(made.low.y, corner.y)};
        made.high = (reel_vec2){reel_max(made.high.x, corner.x), reel_max(made.high.y, corner.y)};
    }
    drop_straight_corners(&made);
    made.area = (float)signed_area(made.corners, made.corner_count);
    if (!check_shape(&made, error))
        return false;
    *pane = made;
    return true;
}

bool reel_pane_init_rectangle(reel_pane *pane, reel_vec2 size, reel_error *error) {
    float x = size.x / 2;
    float y = size.y / 2;
    return reel_pane_init(pane, (const reel_vec2[]){{-x, -y}, {x, -y}, {x, y}, {-x, y}}, 4, error);
}

reel_vec2 reel_pane_clamp(const reel_pane *pane, reel_vec2 point) {
    glass_point wanted = glass_widen(point);
    glass_point nearest = glass_widen(pane->corners[0]);
    double least = INFINITY;
    bool is_inside = true;
    for (int i = 0; i < pane->corner_count; i++) {
        glass_point from = glass_widen(pane->corners[i]);
        glass_point along =
            glass_sub(glass_widen(pane->corners[(i + 1) % pane->corner_count]), from);
        glass_point offset = glass_sub(wanted, from);
        is_inside &= glass_cross(along, offset) >= 0;
        double amount = fmin(fmax(glass_dot(offset, along) / glass_dot(along, along), 0), 1);
        glass_point on_edge = glass_add(from, glass_scale(along, amount));
        double distance = glass_length(glass_sub(wanted, on_edge));
        if (distance < least) {
            least = distance;
            nearest = on_edge;
        }
    }
    return is_inside ? point : glass_narrow(nearest);
}

reel_vec2 reel_pane_uv(const reel_pane *pane, reel_vec2 point) {
    return (reel_vec2){(point.x - pane->low.x) / (pane->high.x - pane->low.x),
                       (pane->high.y - point.y) / (pane->high.y - pane->low.y)};
}
