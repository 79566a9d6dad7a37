// Boxes, with square or round corners, and what all shapes share.
#include "shapes.h"

#include <string.h>

enum {
    MAX_CIRCLE_STEPS = 512
};

// How far, in pixels, a straight piece may stray from its arc.
#define ARC_TOLERANCE 0.08f

static float part_of(float length, float whole) {
    return whole > 0 ? length / whole : 0.5f;
}

static reel_vec2 brush_uv(const paint_brush *brush, reel_vec2 position) {
    reel_vec2 from_corner = v2_sub(position, brush->box.place.origin);
    return v2(part_of(v2_dot(brush->box.place.axis, from_corner), brush->box.size.x),
              part_of(v2_cross(brush->box.place.axis, from_corner), brush->box.size.y));
}

static reel_vec2 flipped(const paint_brush *brush, reel_vec2 uv) {
    return v2(brush->flip_x ? 1 - uv.x : uv.x, brush->flip_y ? 1 - uv.y : uv.y);
}

void brush_add_vertex(const paint_brush *brush, reel_vec2 position, float coverage, float fade) {
    paint_vertex *vertex = batch_vertices(brush->batch, 1);
    if (!vertex)
        return;
    reel_vec2 uv = brush_uv(brush, position);
    *vertex = (paint_vertex){position, flipped(brush, uv), brush->source,
                             .coverage = coverage * brush->opacity};
    memcpy(vertex->color, brush->colors[0], 4);
    if (memcmp(brush->colors[0], brush->colors[1], 4) == 0)
        return;
    float amount = reel_clamp(fade == SHAPE_FADE_DOWN ? uv.y : fade, 0, 1);
    paint_mix_colors(brush->colors[0], brush->colors[1], amount, vertex->color);
}

int shape_arc_steps(float radius, float angle) {
    float in_circle = PLANE_TURN / 2 * sqrtf(reel_max(radius, 1) / (2 * ARC_TOLERANCE));
    float steps = ceilf(reel_min(in_circle, MAX_CIRCLE_STEPS) * angle / PLANE_TURN);
    return (int)reel_clamp(steps, 1, MAX_CIRCLE_STEPS);
}

void shape_quad(const paint_brush *brush) {
    static const reel_vec2 corners[4] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    paint_vertex *vertices = batch_vertices(brush->batch, 4);
    for (int i = 0; vertices && i < 4; i++) {
        reel_vec2 local = v2(corners[i].x * brush->box.size.x, corners[i].y * brush->box.size.y);
        vertices[i].position = placement_point(brush->box.place, local);
        vertices[i].uv = flipped(brush, corners[i]);
        vertices[i].source = brush->source;
        vertices[i].coverage = brush->opacity;
        memcpy(vertices[i].color, brush->colors[i / 2], 4);
    }
    batch_quad(brush->batch, 0, 1, 2, 3);
    batch_end_shape(brush->batch);
}

// A rounded box about the middle of the brush's, whose outline has `steps + 1` points a corner.
typedef struct rounded_box {
    const paint_brush *brush;
    reel_vec2 half;
    float radius;
    int steps;
    reel_vec2 quarter[MAX_CIRCLE_STEPS / 4 + 1];
} rounded_box;

static void add_ring(const rounded_box *box, float inset, float coverage) {
    static const reel_vec2 sides[4] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    static const reel_vec2 starts[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    float radius = box->steps ? reel_max(box->radius - inset, 0) : 0;
    reel_vec2 reach =
        v2(reel_max(box->half.x - inset - radius, 0), reel_max(box->half.y - inset - radius, 0));
    reel_vec2 middle = v2_scale(box->brush->box.size, 0.5f);
    for (int corner = 0; corner < 4; corner++) {
        reel_vec2 center =
            v2(middle.x + reach.x * sides[corner].x, middle.y + reach.y * sides[corner].y);
        for (int i = 0; i <= box->steps; i++) {
            reel_vec2 local =
                v2_add_scaled(center, v2_turn(box->quarter[i], starts[corner]), radius);
            brush_add_vertex(box->brush, placement_point(box->brush->box.place, local), coverage,
                             SHAPE_FADE_DOWN);
        }
    }
}

void shape_join_rings(paint_batch *batch, int first, int count) {
    for (int i = 0, before = count - 1; i < count; before = i++)
        batch_quad(batch, first + before, first + i, first + count + i, first + count + before);
}

void shape_rounded_box(const paint_brush *brush, float radius, float thickness) {
    // What is thinner than a pixel is drawn a pixel wide and fainter.
    reel_vec2 size = brush->box.size;
    float coverage = brush->fringe ? reel_min(size.x, 1) * reel_min(size.y, 1) : 1;
    rounded_box box;
    box.brush = brush;
    box.half = v2(reel_max(size.x, 1) / 2, reel_max(size.y, 1) / 2);
    float narrowest = reel_min(box.half.x, box.half.y);
    box.radius = reel_min(radius, narrowest);
    box.steps = radius > 0 ? shape_arc_steps(box.radius, PLANE_TURN / 4) : 0;
    reel_vec2 step = v2_direction(box.steps ? PLANE_TURN / 4 / box.steps : 0);
    box.quarter[0] = v2(1, 0);
    for (int i = 1; i <= box.steps; i++)
        box.quarter[i] = i < box.steps ? v2_turn(box.quarter[i - 1], step) : v2(0, 1);

    bool is_rim = thickness > 0 && thickness < narrowest;
    coverage *= is_rim && brush->fringe ? reel_min(thickness, 1) : 1;
    thickness = reel_max(thickness, 1);
    float insets[4] = {-brush->fringe, brush->fringe, thickness - brush->fringe,
                       thickness + brush->fringe};
    int count = 4 * (box.steps + 1), rings = 0;
    for (int i = 0; i < (is_rim ? 4 : 2); i++) {
        bool is_edge = i == 0 || i == 3;
        if (is_edge && !brush->fringe)
            continue;
        add_ring(&box, insets[i], is_edge ? 0 : coverage);
        if (rings++ > 0)
            shape_join_rings(brush->batch, (rings - 2) * count, count);
    }
    // A strip from side to side makes fewer long, thin triangles than a fan.
    int first = (rings - 1) * count;
    for (int low = 0, high = count - 1; !is_rim && low + 2 < high; low++, high--)
        batch_quad(brush->batch, first + low, first + low + 1, first + high - 1, first + high);
    batch_end_shape(brush->batch);
}

static bool is_repeat(reel_vec2 a, reel_vec2 b) {
    return v2_dot(v2_sub(a, b), v2_sub(a, b)) < 1e-6f;
}

int shape_drop_repeats(reel_vec2 *points, int count, bool is_closed) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (kept == 0 || !is_repeat(points[i], points[kept - 1]))
            points[kept++] = points[i];
    }
    while (is_closed && kept > 1 && is_repeat(points[0], points[kept - 1]))
        kept--;
    return kept;
}
