// Lines. A line is one ribbon of cross-sections, so a see-through one does not darken at its bends.
#include "shapes.h"

// A bend whose tip would reach farther than this many half widths is cut off.
#define MITER_LIMIT 4.0f

typedef struct ribbon {
    const paint_brush *brush;
    paint_pen pen;
    float half_width, coverage, fade;
    int sections;
} ribbon;

typedef struct segment {
    reel_vec2 direction, left;
    float length;
} segment;

static segment segment_between(reel_vec2 from, reel_vec2 to) {
    float length = v2_length(v2_sub(to, from));
    reel_vec2 direction = v2_scale(v2_sub(to, from), 1 / length);
    return (segment){direction, v2(direction.y, -direction.x), length};
}

static void join_sections(const ribbon *line, int first, int second) {
    for (int i = 0; i < 3; i++) {
        if (i == 1 ? line->half_width > line->brush->fringe : line->brush->fringe > 0)
            batch_quad(line->brush->batch, first * 4 + i, first * 4 + i + 1, second * 4 + i + 1,
                       second * 4 + i);
    }
}

// `left` and `right` lead from the centre to the edges of a line that is 2 wide.
static void add_section(ribbon *line, reel_vec2 center, reel_vec2 left, reel_vec2 right,
                        float coverage) {
    const paint_brush *brush = line->brush;
    float outer = line->half_width + brush->fringe, inner = line->half_width - brush->fringe;
    coverage *= line->coverage;
    brush_add_vertex(brush, v2_add_scaled(center, left, outer), 0, line->fade);
    brush_add_vertex(brush, v2_add_scaled(center, left, inner), coverage, line->fade);
    brush_add_vertex(brush, v2_add_scaled(center, right, inner), coverage, line->fade);
    brush_add_vertex(brush, v2_add_scaled(center, right, outer), 0, line->fade);
    if (line->sections++ > 0)
        join_sections(line, line->sections - 2, line->sections - 1);
}

static void add_cap(ribbon *line, reel_vec2 end, segment along, bool is_start) {
    reel_vec2 out = v2_scale(along.direction, is_start ? -1 : 1);
    int steps = line->pen.is_round ? shape_arc_steps(line->half_width, PLANE_TURN / 4) : 1;
    for (int i = 0; i <= steps; i++) {
        int from_tip = is_start ? i : steps - i;
        if (line->pen.is_round) {
            reel_vec2 part = v2_direction(PLANE_TURN / 4 * from_tip / steps);
            reel_vec2 ahead = v2_scale(out, part.x);
            add_section(line, end, v2_add_scaled(ahead, along.left, part.y),
                        v2_add_scaled(ahead, along.left, -part.y), 1);
        } else {
            float fringe = line->brush->fringe;
            float reach = from_tip ? -reel_min(fringe, along.length / 2) : fringe;
            add_section(line, v2_add_scaled(end, out, reach), along.left, v2_scale(along.left, -1),
                        from_tip);
        }
    }
}

static void add_bend(ribbon *line, reel_vec2 point, segment before, segment after) {
    reel_vec2 mean = v2_lerp(before.left, after.left, 0.5f);
    reel_vec2 miter = v2_scale(mean, 1 / reel_max(v2_dot(mean, mean), 1e-6f));
    float stretch = 1 / reel_max(v2_length(mean), 1e-3f);
    // How far back along the segments the inner edges meet.
    float retreat = line->half_width * sqrtf(reel_max(stretch * stretch - 1, 0));
    bool fits = retreat <= reel_min(before.length, after.length);
    bool is_slight = line->half_width * (stretch - 1) < 0.1f;
    if (is_slight || (!line->pen.is_round && fits && stretch <= MITER_LIMIT)) {
        add_section(line, point, miter, v2_scale(miter, -1), 1);
        return;
    }
    float angle = atan2f(v2_cross(before.left, after.left), v2_dot(before.left, after.left));
    int steps = line->pen.is_round ? shape_arc_steps(line->half_width, fabsf(angle)) : 1;
    for (int i = 0; i <= steps; i++) {
        reel_vec2 left = v2_turn(before.left, v2_direction(angle * i / steps));
        reel_vec2 inner = fits ? miter : left;
        add_section(line, point, angle > 0 ? left : inner, v2_scale(angle > 0 ? inner : left, -1),
                    1);
    }
}

static float path_length(const reel_vec2 *points, int count) {
    float length = 0;
    for (int i = 1; i < count; i++)
        length += v2_length(v2_sub(points[i], points[i - 1]));
    return length;
}

void shape_stroke(const paint_brush *brush, reel_vec2 *points, int count, paint_pen pen) {
    count = shape_drop_repeats(points, count, pen.is_closed);
    ribbon line = {brush, pen, .half_width = reel_max(pen.width, 1) / 2,
                   .coverage = brush->fringe ? reel_min(pen.width, 1) : 1};
    if (count == 1 && pen.is_round) {
        add_cap(&line, points[0], segment_between(v2(0, 0), v2(1, 0)), true);
        add_cap(&line, points[0], segment_between(v2(0, 0), v2(1, 0)), false);
    }
    float total = path_length(points, count), travelled = 0;
    for (int i = 0; count > 1 && i < count; i++) {
        segment before = segment_between(points[(i + count - 1) % count], points[i]);
        segment after = segment_between(points[i], points[(i + 1) % count]);
        line.fade = pen.is_closed ? SHAPE_FADE_DOWN : travelled / total;
        if (pen.is_closed || (i > 0 && i < count - 1))
            add_bend(&line, points[i], before, after);
        else
            add_cap(&line, points[i], i == 0 ? after : before, i == 0);
        travelled += after.length;
    }
    if (pen.is_closed && count > 1)
        join_sections(&line, line.sections - 1, 0);
    batch_end_shape(brush->batch);
}

static reel_vec2 pixel_center(reel_vec2 point) {
    return v2_add_scaled(v2_snap(point), v2(1, 1), 0.5f);
}

void shape_pixel_line(const paint_brush *brush, const reel_vec2 *points, int count,
                      bool is_closed) {
    float total = reel_max(path_length(points, count), 1), travelled = 0;
    for (int i = 0; i < count - !is_closed; i++) {
        reel_vec2 ends[2] = {pixel_center(points[i]), pixel_center(points[(i + 1) % count])};
        reel_vec2 along = v2_sub(ends[1], ends[0]);
        float steps = reel_max(fabsf(along.x), fabsf(along.y));
        reel_vec2 step = steps > 0 ? v2_scale(along, 1 / steps) : v2(1, 0);
        reel_vec2 across = fabsf(step.x) >= fabsf(step.y) ? v2(0, 0.5f) : v2(0.5f, 0);
        // A segment leaves its last pixel to the next one.
        bool is_last = !is_closed && i == count - 2;
        ends[0] = v2_add_scaled(ends[0], step, -0.5f);
        ends[1] = v2_add_scaled(ends[1], step, is_last ? 0.5f : -0.5f);
        for (int end = 0; end < 2; end++) {
            travelled += end * v2_length(along);
            float fade = is_closed ? SHAPE_FADE_DOWN : travelled / total;
            brush_add_vertex(brush, v2_add_scaled(ends[end], across, -1), 1, fade);
            brush_add_vertex(brush, v2_add_scaled(ends[end], across, 1), 1, fade);
        }
        batch_quad(brush->batch, 0, 1, 3, 2);
        batch_end_shape(brush->batch);
    }
}
