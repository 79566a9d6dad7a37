// Fills polygons, convex or not, by cutting off ears.
#include "shapes.h"

// At a sharp tip the fading strip reaches no farther than this many times its width.
#define TIP_LIMIT 4.0f

static reel_vec2 outward(reel_vec2 from, reel_vec2 to) {
    reel_vec2 along = v2_sub(to, from);
    return v2_scale(v2(along.y, -along.x), 1 / v2_length(along));
}

static void make_clockwise(reel_vec2 *points, int count) {
    float area = 0;
    for (int i = 2; i < count; i++)
        area += v2_cross(v2_sub(points[i - 1], points[0]), v2_sub(points[i], points[0]));
    for (int low = 1, high = count - 1; area < 0 && low < high; low++, high--) {
        reel_vec2 swapped = points[low];
        points[low] = points[high];
        points[high] = swapped;
    }
}

static reel_vec2 moved_out(const reel_vec2 *points, int count, int i, float offset) {
    reel_vec2 mean = v2_lerp(outward(points[(i + count - 1) % count], points[i]),
                             outward(points[i], points[(i + 1) % count]), 0.5f);
    float stretch = 1 / reel_max(v2_dot(mean, mean), 1 / (TIP_LIMIT * TIP_LIMIT));
    return v2_add_scaled(points[i], mean, offset * stretch);
}

static float turn_at(reel_vec2 a, reel_vec2 b, reel_vec2 c) {
    return v2_cross(v2_sub(b, a), v2_sub(c, b));
}

static bool is_convex(const reel_vec2 *points, int count) {
    for (int i = 0; i < count; i++) {
        if (turn_at(points[i], points[(i + 1) % count], points[(i + 2) % count]) < 0)
            return false;
    }
    return true;
}

static bool is_at(reel_vec2 a, reel_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

// Whether the corner after `first` can be cut off.
static bool is_ear(const reel_vec2 *points, const uint16_t *next, int first) {
    int last = next[next[first]];
    reel_vec2 a = points[first], b = points[next[first]], c = points[last];
    if (turn_at(a, b, c) < 0)
        return false;
    for (int i = next[last]; i != first; i = next[i]) {
        reel_vec2 point = points[i];
        if (turn_at(c, a, point) >= 0 && turn_at(a, b, point) >= 0 && turn_at(b, c, point) >= 0 &&
            !is_at(point, a) && !is_at(point, b) && !is_at(point, c))
            return false;
    }
    return true;
}

// The triangles are drawn between the `inset` points, where a sliver could turn over and cover its
// neighbour twice. Parts that are thinner than a pixel have no ear there, so the true points have
// the last word; and if edges cross, the rest is cut as it comes.
static void cut_ears(paint_batch *batch, const reel_vec2 *points, const reel_vec2 *inset, int count,
                     int base) {
    uint16_t next[DRAWING_MAX_POLYGON], previous[DRAWING_MAX_POLYGON];
    for (int i = 0; i < count; i++) {
        next[i] = (i + 1) % count;
        previous[i] = (i + count - 1) % count;
    }
    const reel_vec2 *judges[] = {points, inset};
    int judge_count = REEL_COUNT(judges);
    for (int first = 0, misses = 0; count >= 3;) {
        bool is_good = true;
        for (int i = 0; is_good && i < judge_count; i++)
            is_good = is_ear(judges[i], next, first);
        if (!is_good) {
            misses = (misses + 1) % count;
            judge_count -= misses == 0;
            first = next[first];
            continue;
        }
        int last = next[next[first]];
        batch_triangle(batch, base + first, base + next[first], base + last);
        next[first] = last;
        previous[last] = first;
        misses = 0;
        count--;
        // Only the two corners beside a cut can have become ears.
        first = previous[first];
    }
}

void shape_polygon(const paint_brush *brush, reel_vec2 *points, int count, bool is_fan) {
    count = shape_drop_repeats(points, count, true);
    if (count < 3)
        return;
    make_clockwise(points, count);
    int base = brush->fringe ? count : 0;
    if (brush->fringe) {
        for (int i = 0; i < count; i++)
            brush_add_vertex(brush, moved_out(points, count, i, brush->fringe), 0, SHAPE_FADE_DOWN);
        shape_join_rings(brush->batch, 0, count);
    }
    reel_vec2 inset[DRAWING_MAX_POLYGON];
    for (int i = 0; i < count; i++) {
        inset[i] = moved_out(points, count, i, -brush->fringe);
        brush_add_vertex(brush, inset[i], 1, SHAPE_FADE_DOWN);
    }
    if (is_fan || is_convex(points, count)) {
        for (int i = 2; i < count; i++)
            batch_triangle(brush->batch, base, base + i - 1, base + i);
    } else {
        cut_ears(brush->batch, points, inset, count, base);
    }
    batch_end_shape(brush->batch);
}
