// Debug drawing.
#include "physics/state.h"

enum {
    CIRCLE_LINES = 24,
    STATIC_COLOR = 0x9aa5b1,
    KINEMATIC_COLOR = 0x4aa3ff,
    AWAKE_COLOR = 0x5be37d,
    ASLEEP_COLOR = 0x3f7d55,
    SENSOR_COLOR = 0xffd84a,
    CONTACT_COLOR = 0xff5a4a,
    JOINT_COLOR = 0xe07bff,
};

typedef struct pen {
    const simulation *sim;
    reel_bounds region;
    reel_line_sink sink;
    void *context;
    frame place;
    reel_color color;
} pen;

static void draw_line(const pen *ink, vec3 from, vec3 to) {
    ink->sink(ink->context, frame_point(&ink->place, from), frame_point(&ink->place, to),
              ink->color);
}

// From the end of `x` toward the end of `y`.
static void draw_arc(const pen *ink, vec3 center, vec3 x, vec3 y, int lines) {
    vec3 from = add(center, x);
    for (int i = 1; i <= lines; i++) {
        double angle = 2 * REEL_PI * i / CIRCLE_LINES;
        vec3 to =
            add_scaled(add_scaled(center, x, (float)reel_cos(angle)), y, (float)reel_sin(angle));
        draw_line(ink, from, to);
        from = to;
    }
}

static void draw_ball(const pen *ink, const shape *ball) {
    const vec3 across[2] = {{ball->radius, 0, 0}, {0, 0, ball->radius}};
    for (int sign = -1; sign <= 1; sign += 2) {
        vec3 end = scale(ball->half, (float)sign);
        if (sign > 0 || ball->kind == SHAPE_CAPSULE)
            draw_arc(ink, end, across[0], across[1], CIRCLE_LINES);
        for (int i = 0; i < 2; i++) {
            draw_arc(ink, end, across[i], (vec3){0, ball->radius * (float)sign, 0},
                     CIRCLE_LINES / 2);
            vec3 side = scale(across[i], (float)sign);
            if (ball->kind == SHAPE_CAPSULE)
                draw_line(ink, sub(side, end), add(side, end));
        }
    }
}

static void draw_triangle(void *context, const triangle *face) {
    for (int i = 0; i < 3; i++)
        draw_line(context, face->corners[i], face->corners[(i + 1) % 3]);
}

static void draw_shape(pen *ink, const shape *form) {
    if (form->kind <= SHAPE_CAPSULE) {
        draw_ball(ink, form);
    } else if (form->kind == SHAPE_TRIANGLES) {
        mat3 spread = mat3_absolute(&ink->place.axes);
        reel_bounds region = bounds_around(frame_unpoint(&ink->place, bounds_center(ink->region)),
                                           mat3_unapply(&spread, bounds_half(ink->region)));
        phys_triangles_in(form->triangles, region, draw_triangle, ink);
    } else {
        placed_hull room;
        const hull *solid_hull = phys_shape_hull(form, NULL, &room);
        for (int edge = 0; edge < solid_hull->edge_count; edge++) {
            vec3 ends[2];
            hull_edge_ends(solid_hull, edge, ends);
            draw_line(ink, ends[0], ends[1]);
        }
    }
}

static uint32_t color_of(const simulation *sim, const collider *part) {
    if (part->sensor)
        return SENSOR_COLOR;
    if (is_dynamic(sim, part->body))
        return is_awake(sim, part->body) ? AWAKE_COLOR : ASLEEP_COLOR;
    return body_at(sim, part->body)->type == REEL_BODY_TYPE_STATIC ? STATIC_COLOR : KINEMATIC_COLOR;
}

static bool draw_collider(void *context, int item) {
    pen ink = *(const pen *)context;
    const collider *part = collider_at(ink.sim, item);
    ink.place = collider_frame(ink.sim, part);
    ink.color = reel_rgb(color_of(ink.sim, part));
    draw_shape(&ink, &part->form);
    return true;
}

static bool in_region(const pen *ink, vec3 point) {
    return bounds_contain(&ink->region, &(reel_bounds){point, point});
}

static void draw_contacts(const pen *ink, const pair *near) {
    const body_pose *second = &ink->sim->poses[near->bodies[1]];
    for (int at = near->first_patch; at; at = patch_at(ink->sim, at)->next) {
        const patch *contact = patch_at(ink->sim, at);
        vec3 normal = rotate(ink->sim->poses[near->bodies[0]].rotation, contact->normal);
        for (int i = 0; i < contact->count; i++) {
            vec3 core = add(second->center, rotate(second->rotation, contact->points[i].anchor));
            vec3 point = add_scaled(core, normal, -contact->radius);
            if (in_region(ink, point))
                draw_line(ink, point, add_scaled(point, normal, 0.15f));
        }
    }
}

static void draw_joint(const pen *ink, const joint_state *tie) {
    reel_joint_status status = phys_joint_status(ink->sim, tie);
    if (!in_region(ink, status.anchor) && !in_region(ink, status.other_anchor))
        return;
    const body_pose *pose = &ink->sim->poses[tie->bodies[1]];
    vec3 axis = scale(mat3_of(reel_quat_mul(pose->rotation, tie->frames[1].rotation)).x, 0.2f);
    draw_line(ink, pose->center, status.anchor);
    draw_line(ink, status.anchor, status.other_anchor);
    draw_line(ink, sub(status.anchor, axis), add(status.anchor, axis));
    if (tie->bodies[0])
        draw_line(ink, status.other_anchor, ink->sim->poses[tie->bodies[0]].center);
}

void reel_physics_draw(const reel_physics *physics, reel_bounds region, reel_line_sink sink,
                       void *context) {
    const simulation *sim = physics->state;
    if (!(least_component(sub(region.max, region.min)) >= 0))
        return;
    region.min = reel_vec3_max(region.min, splat(-4 * REEL_PHYSICS_RANGE));
    region.max = reel_vec3_min(region.max, splat(4 * REEL_PHYSICS_RANGE));
    pen ink = {sim, region, sink, context, {.axes = mat3_diagonal(splat(1))}};
    for (int home = 0; home < 2; home++)
        phys_tree_overlap(&sim->trees[home], region, draw_collider, &ink);
    ink.color = reel_rgb(CONTACT_COLOR);
    BITSET_EACH (index, &sim->pairs.used)
        if (pair_at(sim, index)->flags & PAIR_TOUCHING)
            draw_contacts(&ink, pair_at(sim, index));
    ink.color = reel_rgb(JOINT_COLOR);
    BITSET_EACH (index, &sim->joints.used)
        draw_joint(&ink, joint_at(sim, index));
}
