// Draws crosshairs and lock-on boxes: shapes in the world, projected to sharp lines on the screen.
#include <reel/draw.h>

#include "reel_fields.h"
#include "world/aim/aim.h"

enum {
    RING_LINES = 28
};

// In design units.
#define BAR_HEIGHT 5.0f
#define NARROWEST_BARS 48.0f
#define SMALLEST_MARK 7.0f
#define LARGEST_MARK 26.0f
// The share of each edge of a box that a corner takes, and the seconds in which it closes in.
#define CORNER_SHARE 0.28f
#define CLOSING_TIME 0.15f

// What is drawn between `begin` and `reel_draw_pop` glides from tick to tick with its origin.
typedef struct pen {
    reel_world *world;
    int player;
    reel_vec2 origin;
    reel_figure_def line;
} pen;

static void begin(pen *ink, reel_vec2 origin, uint64_t key, float opacity) {
    ink->origin = origin;
    reel_draw_push(ink->world, &(reel_scope_def){.position = origin,
                                                 .opacity = opacity > 0 ? opacity : REEL_ZERO,
                                                 .anchor = REEL_ANCHOR_SCREEN,
                                                 .key = (int64_t)(reel_hash_number(0, key) >> 1)});
}

// False also for a point that is so far off the screen that a line to it would be a streak.
static bool project(const pen *ink, reel_vec3 point, reel_vec2 *result) {
    float reach = 4 * (float)(ink->world->def.design_width + ink->world->def.design_height);
    if (!reel_camera_project(ink->world, point, ink->player, result))
        return false;
    *result = (reel_vec2){result->x - ink->origin.x, result->y - ink->origin.y};
    return fabsf(result->x) < reach && fabsf(result->y) < reach;
}

// A dark edge keeps it readable on any background.
static void stroke(const pen *ink, const reel_vec2 *points, int count) {
    reel_figure_def edge = ink->line;
    edge.color = (reel_color){0, 0, 0, 0.3f * edge.color.a};
    edge.thickness += 2;
    if (edge.color.a <= 0)
        return;
    reel_draw_path(ink->world, points, count, &edge);
    reel_draw_path(ink->world, points, count, &ink->line);
}

static void draw_ring(pen *ink, reel_vec3 center, reel_vec3 axis, float radius, uint64_t key) {
    reel_quat plane = reel_quat_between(reel_v3(0, 0, 1), axis);
    reel_vec2 points[RING_LINES + 1], middle;
    ink->origin = (reel_vec2){0, 0};
    if (!project(ink, center, &middle))
        return;
    ink->origin = middle;
    for (int i = 0; i <= RING_LINES; i++) {
        double angle = 2 * REEL_PI * (i % RING_LINES) / RING_LINES;
        reel_vec3 spoke = {(float)reel_cos(angle), (float)reel_sin(angle), 0};
        if (!project(ink, reel_vec3_add_scaled(center, reel_quat_rotate(plane, spoke), radius),
                     &points[i]))
            return;
    }
    begin(ink, middle, key, 1);
    stroke(ink, points, REEL_COUNT(points));
    reel_draw_pop(ink->world);
}

// Four ticks around the cursor, as far from it as a ring at that distance would be.
static void draw_mark(pen *ink, const world_crosshair *crosshair, float radius, uint64_t key) {
    static const reel_vec2 ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    reel_ray ray = reel_camera_ray(ink->world, crosshair->position, ink->player);
    reel_vec3 side = reel_quat_rotate(world_camera_picture(ink->world, ink->player).rotation,
                                      reel_v3(radius, 0, 0));
    reel_vec3 point = reel_vec3_add_scaled(ray.origin, ray.direction, crosshair->shown_distance);
    reel_vec2 rim = {0, 0};
    begin(ink, crosshair->position, key, 1);
    project(ink, reel_vec3_add(point, side), &rim);
    float gap = reel_clamp(fabsf(rim.x), SMALLEST_MARK, LARGEST_MARK), end = 1.5f * gap + 5;
    for (const reel_vec2 *way = ways; way < ways + REEL_COUNT(ways); way++)
        stroke(ink, (reel_vec2[]){{gap * way->x, gap * way->y}, {end * way->x, end * way->y}}, 2);
    reel_draw_circle(ink->world, (reel_vec2){0, 0}, ink->line.thickness,
                     &(reel_figure_def){.color = ink->line.color, .layer = ink->line.layer});
    reel_draw_pop(ink->world);
}

void reel_aim_draw_crosshair(reel_world *world, const reel_crosshair_look_def *def) {
    reel_crosshair_look_def look;
    if (!world_resolve(world, &reel_crosshair_look_def_fields, def, &look, sizeof look))
        return;
    const world_crosshair *crosshair = world_crosshair_get(world, look.player);
    if (!crosshair)
        return;
    reel_pick pick = reel_aim_crosshair(world, look.player).pick;
    reel_color color = pick.is_target ? look.target_color : look.color;
    pen ink = {
        world, look.player,
        .line = {.color = color, .thickness = look.thickness, .radius = 1, .layer = look.layer}};
    uint64_t key = (uint64_t)look.player * 32;
    reel_draw_push_player(world, look.player);
    draw_mark(&ink, crosshair, look.radius, key);
    if (pick.found && !pick.is_target)
        draw_ring(&ink, pick.point, pick.normal, look.radius, key + 1);

    reel_vec3 eye = reel_camera_position(world, look.player);
    reel_vec3 end =
        reel_vec3_lerp(eye, pick.point, crosshair->shown_distance / reel_max(pick.distance, 1e-6f));
    reel_vec3 start = reel_entity_exists(world, crosshair->def.gun)
                          ? reel_entity_world_position(world, crosshair->def.gun)
                          : eye;
    ink.line.thickness *= 0.75f;
    for (int i = 1; i <= look.rings; i++) {
        // Perspective crowds the far ones together, so most are near the gun.
        float share = (float)i / (float)(look.rings + 1);
        ink.line.color.a = color.a * reel_lerp(0.6f, 1, share);
        draw_ring(&ink, reel_vec3_lerp(start, end, share * (0.4f + 0.6f * share)),
                  reel_vec3_sub(end, start), look.radius, key + 1 + (uint64_t)i);
    }
    reel_draw_pop(world);
}

// Corner `i` has the far X, Y and Z of the box for bits 1, 2 and 4.
static bool project_box(const pen *ink, int index, float growth, reel_vec2 corners[8],
                        reel_vec4 *rectangle) {
    reel_bounds box = world_entity_box(ink->world, index), seen = REEL_BOUNDS_EMPTY;
    reel_transform place = world_entity_transform(ink->world, index);
    reel_vec3 center = reel_vec3_lerp(box.min, box.max, 0.5f);
    for (int i = 0; i < 8; i++) {
        reel_vec3 corner = {i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                            i & 4 ? box.max.z : box.min.z};
        if (!project(ink, reel_transform_point(&place, reel_vec3_lerp(center, corner, growth)),
                     &corners[i]))
            return false;
        seen = reel_bounds_add(seen, reel_v3(corners[i].x, corners[i].y, 0));
    }
    *rectangle =
        (reel_vec4){seen.min.x, seen.min.y, seen.max.x - seen.min.x, seen.max.y - seen.min.y};
    return true;
}

bool reel_aim_box(reel_world *world, reel_entity entity, int player, reel_vec4 *result) {
    reel_vec2 corners[8];
    return world_entity_get(world, entity) &&
           project_box(&(pen){world, player}, world_entity_index(entity), 1, corners, result);
}

static reel_vec2 part_way(reel_vec2 from, reel_vec2 to, reel_vec2 origin) {
    return (reel_vec2){reel_lerp(from.x, to.x, CORNER_SHARE) - origin.x,
                       reel_lerp(from.y, to.y, CORNER_SHARE) - origin.y};
}

static void draw_bars(reel_world *world, const reel_lock_box_def *look, reel_vec4 rectangle) {
    float width = reel_clamp(rectangle.z, NARROWEST_BARS, 3 * NARROWEST_BARS);
    for (int i = 0; i < look->bar_count; i++) {
        reel_lock_bar_def bar;
        if (!world_resolve(world, &reel_lock_bar_def_fields, &look->bars[i], &bar, sizeof bar))
            return;
        reel_vec2 corner = {-width / 2,
                            -rectangle.w / 2 - 4 - (BAR_HEIGHT + 3) * (float)(look->bar_count - i)};
        reel_draw_rect(
            world, (reel_vec2){corner.x - 1, corner.y - 1}, (reel_vec2){width + 2, BAR_HEIGHT + 2},
            &(reel_figure_def){.color = {0, 0, 0, 0.55f}, .radius = 2, .layer = look->layer});
        if (bar.amount > 0)
            reel_draw_rect(
                world, corner, (reel_vec2){width * reel_min(bar.amount, 1), BAR_HEIGHT},
                &(reel_figure_def){.color = bar.color, .radius = 1, .layer = look->layer});
    }
}

void reel_aim_draw_box(reel_world *world, reel_entity entity, const reel_lock_box_def *def) {
    reel_lock_box_def look;
    if (!world_entity_get(world, entity) ||
        !world_resolve(world, &reel_lock_box_def_fields, def, &look, sizeof look))
        return;
    const world_crosshair *crosshair = world_crosshair_at(world, look.player);
    bool is_lock = crosshair && crosshair->locked.id == entity.id;
    float open = is_lock ? reel_max(1 - crosshair->lock_time / CLOSING_TIME, 0) : 0;
    pen ink = {
        world, look.player,
        .line = {
            .color = look.color, .thickness = look.thickness, .radius = 1, .layer = look.layer}};
    reel_vec2 corners[8];
    reel_vec4 rectangle;
    if (!project_box(&ink, world_entity_index(entity), 1.15f + open * open, corners, &rectangle))
        return;
    reel_vec2 middle = {rectangle.x + rectangle.z / 2, rectangle.y + rectangle.w / 2};
    reel_draw_push_player(world, look.player);
    begin(&ink, middle, entity.id, is_lock ? world_crosshair_lock_strength(crosshair) : 1);
    for (int i = 0; i < 8; i++) {
        reel_vec2 tip = part_way(corners[i], corners[i], middle);
        for (int bit = 1; bit < 8; bit *= 2)
            stroke(&ink, (reel_vec2[]){tip, part_way(corners[i], corners[i ^ bit], middle)}, 2);
    }
    draw_bars(world, &look, rectangle);
    reel_draw_pop(world);
    reel_draw_pop(world);
}
