// Convex polygons in double precision, so that rounding to a piece's floats comes last.
#ifndef REEL_GLASS_POLYGON_H
#define REEL_GLASS_POLYGON_H

#include <reel/fracture.h>

typedef struct glass_point {
    double x, y;
} glass_point;

enum {
    // Each cut adds at most one corner.
    GLASS_POLYGON_CORNERS = REEL_MAX_PANE_CORNERS + 4,
    // An edge that no crack made. Those of the pane count down from the second.
    GLASS_EDGE_NONE = -1,
    GLASS_EDGE_PANE = -2,
};

// A corner, and the edge that leaves it.
typedef struct glass_corner {
    glass_point point;
    int edge;
} glass_corner;

typedef struct glass_polygon {
    int count;
    glass_corner corners[GLASS_POLYGON_CORNERS];
} glass_polygon;

// What is to the left of a line.
typedef struct glass_side {
    glass_point normal;
    double offset;
    // Points this near the line are on it, so that no cut leaves a piece too thin for floats.
    double slack;
} glass_side;

static inline glass_point glass_widen(reel_vec2 point) {
    return (glass_point){point.x, point.y};
}

static inline reel_vec2 glass_narrow(glass_point point) {
    return (reel_vec2){(float)point.x, (float)point.y};
}

static inline glass_point glass_add(glass_point a, glass_point b) {
    return (glass_point){a.x + b.x, a.y + b.y};
}

static inline glass_point glass_sub(glass_point a, glass_point b) {
    return (glass_point){a.x - b.x, a.y - b.y};
}

static inline glass_point glass_scale(glass_point a, double factor) {
    return (glass_point){a.x * factor, a.y * factor};
}

static inline glass_point glass_lerp(glass_point from, glass_point to, double amount) {
    return glass_add(from, glass_scale(glass_sub(to, from), amount));
}

static inline double glass_dot(glass_point a, glass_point b) {
    return a.x * b.x + a.y * b.y;
}

static inline double glass_cross(glass_point a, glass_point b) {
    return a.x * b.y - a.y * b.x;
}

static inline double glass_length(glass_point a) {
    return sqrt(glass_dot(a, a));
}

// Whether a path bends left at `at`, by enough that rounding cannot undo it.
static inline bool glass_turns_left(glass_point before, glass_point at, glass_point after) {
    glass_point in = glass_sub(at, before);
    glass_point out = glass_sub(after, at);
    double turn = glass_cross(in, out);
    return turn * fabs(turn) > 1e-5 * glass_dot(in, in) * glass_dot(out, out);
}

// How far a point is inside a side; below 0 it is outside.
static inline double glass_depth(const glass_side *side, glass_point point) {
    double depth = glass_dot(side->normal, point) - side->offset;
    return fabs(depth) <= side->slack ? 0 : depth;
}

glass_side glass_side_of(glass_point from, glass_point to, double slack);

// The slack for cuts in a pane, and the sides of its edges.
double glass_pane_slack(const reel_pane *pane);
void glass_pane_sides(const reel_pane *pane, glass_side *sides);

// Keeps what is inside a side; the cut becomes `edge`. Polygons that share an edge cut it alike.
void glass_clip(glass_polygon *polygon, const glass_side *side, int edge);

// Appends a polygon to the pieces: as none if it is too thin for floats, and as several if it has
// too many corners. False if memory runs out.
bool glass_add_piece(reel_fracture *fracture, const glass_corner *corners, int count);

#endif
