// Blend spaces. The points are joined into triangles, and a value takes its weights from the one
// that it is in, or else from the nearest edge. The weighted points then average to the value.
#include "mixer.h"

// Twice the area of a triangle, above 0 if it runs anticlockwise.
static double area_of(reel_vec2 a, reel_vec2 b, reel_vec2 c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static void corner_weights(const anim_point *points, const int *corners, reel_vec2 at,
                           double *weights) {
    reel_vec2 a = points[corners[0]].at, b = points[corners[1]].at, c = points[corners[2]].at;
    double whole = area_of(a, b, c);
    weights[0] = area_of(at, b, c) / whole;
    weights[1] = area_of(a, at, c) / whole;
    weights[2] = area_of(a, b, at) / whole;
}

// Delaunay's triangles are the underside of the points when each is lifted by its squared length.
static bool is_underside(const anim_motion *motion, const double *lifts, const int *corners) {
    for (int i = 0; i < motion->point_count; i++) {
        double weights[3];
        corner_weights(motion->points, corners, motion->points[i].at, weights);
        double plane = weights[0] * lifts[corners[0]] + weights[1] * lifts[corners[1]] +
                       weights[2] * lifts[corners[2]];
        if (i != corners[0] && i != corners[1] && i != corners[2] && lifts[i] < plane)
            return false;
    }
    return true;
}

// Returns the greatest lift. A little is added to each, to break the ties of squares and circles.
static double lift_points(const anim_motion *motion, double *lifts) {
    double most = 0;
    for (int i = 0; i < motion->point_count; i++) {
        double x = (double)motion->points[i].at.x - motion->points[0].at.x;
        double y = (double)motion->points[i].at.y - motion->points[0].at.y;
        lifts[i] = x * x + y * y;
        most = fmax(most, lifts[i]);
    }
    for (int i = 0; i < motion->point_count; i++)
        lifts[i] += most * 1e-7 * fmod(sqrt(i + 2.5) * 97, 1);
    return most;
}

bool mixer_triangulate(reel_mixer *mixer, anim_motion *motion, reel_error *error) {
    int count = motion->point_count, room = 2 * count;
    motion->triangles = mixer_alloc(mixer, 3 * room, sizeof(int), error);
    if (!motion->triangles)
        return false;
    double lifts[MOST_POINTS];
    double least_area = lift_points(motion, lifts) * 1e-9;
    const anim_point *points = motion->points;
    for (int each = 0; each < count * count * count && motion->triangle_count < room; each++) {
        int *corners = motion->triangles + (size_t)3 * motion->triangle_count;
        int a = corners[0] = each / count / count;
        int b = corners[1] = each / count % count;
        int c = corners[2] = each % count;
        motion->triangle_count +=
            a < b && b < c &&
            fabs(area_of(points[a].at, points[b].at, points[c].at)) > least_area &&
            is_underside(motion, lifts, corners);
    }
    return true;
}

static void add_share(anim_shares *shares, int point, double weight) {
    if (weight > 0) {
        shares->points[shares->count] = point;
        shares->weights[shares->count++] = (float)weight;
    }
}

// The place on an edge that is nearest to a value.
typedef struct edge_place {
    int from, to;
    double along, squared_distance, squared_length;
} edge_place;

static edge_place place_on_edge(const anim_point *points, int from, int to, reel_vec2 at) {
    reel_vec2 a = points[from].at, b = points[to].at;
    double x = (double)b.x - a.x, y = (double)b.y - a.y, length = x * x + y * y;
    double along = (((double)at.x - a.x) * x + ((double)at.y - a.y) * y) / length;
    along = fmin(fmax(along, 0), 1);
    double off_x = a.x + x * along - at.x, off_y = a.y + y * along - at.y;
    return (edge_place){from, to, along, off_x * off_x + off_y * off_y, length};
}

static anim_shares shares_on_the_rim(const anim_motion *motion, reel_vec2 at) {
    const anim_point *points = motion->points;
    edge_place best = {.squared_distance = INFINITY};
    for (int to = 1; to < motion->point_count; to++) {
        for (int from = 0; from < to; from++) {
            edge_place place = place_on_edge(points, from, to, at);
            best = place.squared_distance < best.squared_distance ? place : best;
        }
    }
    // A point that lies on the edge cuts it short.
    for (int i = 0; best.from != best.to && i < motion->point_count; i++) {
        edge_place cut = place_on_edge(points, best.from, best.to, points[i].at);
        if (cut.along > 0 && cut.along < 1 && cut.squared_distance < 1e-8 * cut.squared_length)
            best = place_on_edge(points, best.along < cut.along ? best.from : best.to, i, at);
    }
    anim_shares shares = {0};
    add_share(&shares, best.from, 1 - best.along);
    add_share(&shares, best.to, best.along);
    return shares;
}

static anim_shares shares_on_a_line(const anim_motion *motion, float x) {
    const anim_point *points = motion->points;
    int below = NO_INDEX, above = NO_INDEX;
    for (int i = 0; i < motion->point_count; i++) {
        if (points[i].at.x <= x && (below < 0 || points[i].at.x > points[below].at.x))
            below = i;
        if (points[i].at.x > x && (above < 0 || points[i].at.x < points[above].at.x))
            above = i;
    }
    if (below < 0 || above < 0)
        return (anim_shares){1, {below < 0 ? above : below}, {1}};
    int first = below < above ? below : above, second = below + above - first;
    double along =
        ((double)x - points[first].at.x) / ((double)points[second].at.x - points[first].at.x);
    anim_shares shares = {0};
    add_share(&shares, first, 1 - along);
    add_share(&shares, second, along);
    return shares;
}

anim_shares anim_space_shares(const anim_motion *motion, const float *values) {
    if (motion->y_by < 0)
        return shares_on_a_line(motion, values[motion->x_by]);
    reel_vec2 at = {values[motion->x_by], values[motion->y_by]};
    for (int i = 0; i < motion->triangle_count; i++) {
        const int *corners = motion->triangles + (size_t)3 * i;
        double weights[3];
        corner_weights(motion->points, corners, at, weights);
        if (weights[0] < 0 || weights[1] < 0 || weights[2] < 0)
            continue;
        anim_shares shares = {0};
        for (int corner = 0; corner < 3; corner++)
            add_share(&shares, corners[corner], weights[corner]);
        return shares;
    }
    return shares_on_the_rim(motion, at);
}
