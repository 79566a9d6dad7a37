// Puts shapes and sprites into pixels, and decides which edges are smooth and which are snapped.
#include "paint.h"

#include <string.h>

// Snapping a thinner rectangle would change its weight.
#define SMALLEST_SNAPPED 4.0f

paint_brush paint_brush_for(const paint_pass *pass, const paint_item *item, reel_color color) {
    paint_brush brush = {.batch = &pass->painter->batch,
                         .opacity = item->opacity,
                         .fringe = pass->is_hard ? 0 : 0.5f};
    paint_pack_color(color, brush.colors[0]);
    memcpy(brush.colors[1], brush.colors[0], sizeof brush.colors[0]);
    return brush;
}

// A negative size mirrors about the origin.
static paint_box item_box(const paint_item *item) {
    const drawing_command *command = &item->command;
    placement place =
        placement_combine(item->place, placement_make(command->position, command->rotation, 1));
    reel_vec2 size = command->size;
    reel_vec2 corner = v2(reel_min(size.x, 0) - size.x * command->origin.x,
                          reel_min(size.y, 0) - size.y * command->origin.y);
    return (paint_box){{placement_point(place, corner), v2_scale(place.axis, 1 / item->scale)},
                       v2_scale(v2(fabsf(size.x), fabsf(size.y)), item->scale)};
}

// Both corners are snapped, so that boxes which touch still do.
static paint_box snapped(paint_box box) {
    reel_vec2 first = v2_snap(box.place.origin);
    reel_vec2 last = v2_snap(v2_add_scaled(box.place.origin, box.size, 1));
    return (paint_box){{first, v2(1, 0)}, v2_sub(last, first)};
}

static bool is_in_view(const paint_pass *pass, paint_box box, float margin) {
    reel_vec2 half = v2_scale(box.size, 0.5f), axis = box.place.axis;
    reel_vec2 middle = placement_point(box.place, half);
    reel_vec2 view = v2(pass->target->def.width * 0.5f, pass->target->def.height * 0.5f);
    float reach_x = fabsf(axis.x) * half.x + fabsf(axis.y) * half.y + margin;
    float reach_y = fabsf(axis.y) * half.x + fabsf(axis.x) * half.y + margin;
    return isfinite(reach_x + reach_y) && fabsf(middle.x - view.x) <= view.x + reach_x &&
           fabsf(middle.y - view.y) <= view.y + reach_y;
}

static void draw_rect(const paint_pass *pass, const paint_item *item, paint_brush *brush) {
    const drawing_figure *figure = &item->command.figure;
    bool is_plain = figure->radius == 0 && figure->thickness == 0;
    // Smooth edges would let the background show between tiles.
    bool is_tile = is_plain && !item->command.key &&
                   reel_min(brush->box.size.x, brush->box.size.y) >= SMALLEST_SNAPPED;
    if (placement_is_upright(brush->box.place) && (pass->is_hard || is_tile)) {
        brush->box = snapped(brush->box);
        brush->fringe = 0;
    }
    if (is_plain && !brush->fringe)
        shape_quad(brush);
    else
        shape_rounded_box(brush, figure->radius * item->scale, figure->thickness * item->scale);
}

static void draw_arc(const paint_pass *pass, const paint_item *item, const paint_brush *brush) {
    painter *self = pass->painter;
    const drawing_figure *figure = &item->command.figure;
    float radius = brush->box.size.x / 2, sweep = figure->to - figure->from;
    float thickness = reel_min(figure->thickness * item->scale, radius);
    if (item->command.kind == DRAWING_CIRCLE || !(sweep < PLANE_TURN - 1e-4f)) {
        shape_rounded_box(brush, radius, thickness);
        return;
    }
    int steps = shape_arc_steps(radius, sweep);
    if (sweep <= 0 || !PAINT_ROOM(&self->batch, self->points, steps + 2))
        return;
    reel_vec2 center = v2(radius, radius), *points = self->points.items;
    int count = 0;
    if (thickness == 0)
        points[count++] = placement_point(brush->box.place, center);
    for (int i = 0; i <= steps; i++) {
        reel_vec2 direction = v2_direction(figure->from + sweep * i / steps);
        points[count++] = placement_point(brush->box.place,
                                          v2_add_scaled(center, direction, radius - thickness / 2));
    }
    if (thickness == 0)
        shape_polygon(brush, points, count, true);
    else
        shape_stroke(brush, points, count, (paint_pen){thickness, figure->radius > 0});
}

// Puts the points into pixels, and returns the box around them, which turns with their scope.
static paint_box place_points(const paint_pass *pass, const paint_item *item, reel_vec2 *placed) {
    const drawing_figure *figure = &item->command.figure;
    const reel_vec2 *points = pass->drawing->points.items + figure->first_point, *before = NULL;
    if (item->before && item->before->figure.point_count == figure->point_count)
        before = pass->previous->points.items + item->before->figure.first_point;
    reel_vec2 low = v2(INFINITY, INFINITY), high = v2(-INFINITY, -INFINITY);
    for (int i = 0; i < figure->point_count; i++) {
        reel_vec2 point = before ? v2_lerp(before[i], points[i], pass->frame->blend) : points[i];
        low = v2(reel_min(low.x, point.x), reel_min(low.y, point.y));
        high = v2(reel_max(high.x, point.x), reel_max(high.y, point.y));
        placed[i] = placement_point(item->place, point);
    }
    placement place = {placement_point(item->place, low),
                       v2_scale(item->place.axis, 1 / item->scale)};
    return (paint_box){place, v2_scale(v2_sub(high, low), item->scale)};
}

static void draw_points(const paint_pass *pass, const paint_item *item, paint_brush *brush) {
    painter *self = pass->painter;
    const drawing_figure *figure = &item->command.figure;
    if (!PAINT_ROOM(&self->batch, self->points, figure->point_count))
        return;
    reel_vec2 *points = self->points.items;
    paint_pen pen = {.width = (figure->thickness > 0 ? figure->thickness : 1) * item->scale,
                     .is_round = figure->radius > 0,
                     .is_closed = item->command.kind == DRAWING_POLYGON};
    brush->box = place_points(pass, item, points);
    if (!is_in_view(pass, brush->box, 2 * pen.width + 2))
        return;
    if (pen.is_closed && figure->thickness == 0)
        shape_polygon(brush, points, figure->point_count, false);
    else if (pass->is_hard && pen.width < 1.5f)
        shape_pixel_line(brush, points, figure->point_count, pen.is_closed);
    else
        shape_stroke(brush, points, figure->point_count, pen);
}

void paint_figure(const paint_pass *pass, const paint_item *item) {
    drawing_kind kind = item->command.kind;
    paint_brush brush = paint_brush_for(pass, item, item->command.color);
    paint_pack_color(item->command.figure.gradient, brush.colors[1]);
    if (kind == DRAWING_FILL) {
        brush.box = (paint_box){.place.axis = v2(1, 0),
                                .size = v2(pass->target->def.width, pass->target->def.height)};
        shape_quad(&brush);
        return;
    }
    if (kind == DRAWING_PATH || kind == DRAWING_POLYGON) {
        draw_points(pass, item, &brush);
        return;
    }
    brush.box = item_box(item);
    if (brush.box.size.x == 0 || brush.box.size.y == 0 || !is_in_view(pass, brush.box, 1))
        return;
    if (kind == DRAWING_RECT) {
        draw_rect(pass, item, &brush);
        return;
    }
    if (pass->is_hard && placement_is_upright(brush.box.place))
        brush.box =
            (paint_box){{v2_snap(brush.box.place.origin), v2(1, 0)}, v2_snap(brush.box.size)};
    draw_arc(pass, item, &brush);
}

static uint16_t texel_at(uint16_t unit, float density, int limit) {
    return (uint16_t)reel_min(unit * density + 0.5f, limit);
}

// Most sprites are clear along their edges, and their own pixels give them a smooth outline.
static bool has_solid_edges(const paint_image *image, drawing_source source) {
    if (!image->pixels)
        return true;
    int columns[3] = {source.left, (source.left + source.right) / 2, source.right - 1};
    int rows[3] = {source.top, (source.top + source.bottom) / 2, source.bottom - 1};
    for (int i = 1; i < 9; i += 2) {
        size_t texel = (size_t)rows[i / 3] * image->width + columns[i % 3];
        if (image->pixels->pixels[texel * 4 + 3] == 255)
            return true;
    }
    return false;
}

void paint_sprite(const paint_pass *pass, const paint_item *item) {
    painter *self = pass->painter;
    const drawing_sprite *sprite = &item->command.sprite;
    const paint_image *image = &self->images.items[sprite->resource];
    paint_brush brush = paint_brush_for(pass, item, item->command.color);
    brush.box = item_box(item);
    if (!image->texture || !is_in_view(pass, brush.box, 1))
        return;
    brush.source =
        (drawing_source){texel_at(sprite->source.left, image->density.x, image->width),
                         texel_at(sprite->source.top, image->density.y, image->height),
                         texel_at(sprite->source.right, image->density.x, image->width),
                         texel_at(sprite->source.bottom, image->density.y, image->height)};
    if (brush.source.left == brush.source.right || brush.source.top == brush.source.bottom)
        return;
    brush.flip_x = sprite->flip_x != (item->command.size.x < 0);
    brush.flip_y = sprite->flip_y != (item->command.size.y < 0);
    bool is_hard = pass->is_hard || sprite->nearest || image->is_hard;
    bool is_upright = placement_is_upright(brush.box.place);
    if (is_upright && (is_hard || !image->pixels))
        brush.box = snapped(brush.box);
    bool is_shrunk = 1.5f * brush.box.size.x < brush.source.right - brush.source.left ||
                     1.5f * brush.box.size.y < brush.source.bottom - brush.source.top;
    batch_use_texture(&self->batch, paint_image_texture(image, is_hard, is_shrunk));
    if (!is_upright && !pass->is_hard && has_solid_edges(image, brush.source))
        shape_rounded_box(&brush, 0, 0);
    else
        shape_quad(&brush);
}
