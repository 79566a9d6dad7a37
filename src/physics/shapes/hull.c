// Storage and mass of hulls, and those whose faces are known in advance.
#include "physics/shapes/hull.h"
#include "base/internal.h"

#include <stdlib.h>
#include <string.h>

#include <reel/physics.h>

stored_hull *phys_hull_allocate(reel_arena *arena, int corners, int faces, int edges,
                                reel_error *error) {
    size_t size = sizeof(stored_hull) + sizeof(vec3) * corners + sizeof(plane) * faces +
                  sizeof(hull_edge) * edges + sizeof(uint16_t) * (faces + 1) + 2 * (size_t)edges;
    stored_hull *stored = arena ? reel_arena_alloc(arena, size) : calloc(1, size);
    if (!stored) {
        reel_arena_fail(arena, error);
        return NULL;
    }
    stored->size = (int)size;
    hull *form = &stored->form;
    *form = (hull){.corner_count = corners, .face_count = faces, .edge_count = edges};
    form->corners = (vec3 *)(stored + 1);
    form->planes = (plane *)(form->corners + corners);
    form->edges = (hull_edge *)(form->planes + faces);
    form->loop_starts = (uint16_t *)(form->edges + edges);
    form->loops = (uint8_t *)(form->loop_starts + faces + 1);
    return stored;
}

void phys_hull_free(reel_arena *arena, stored_hull *stored) {
    if (!arena)
        free(stored);
    else if (stored)
        reel_arena_free(arena, stored, (size_t)stored->size);
}

void phys_hull_measure(stored_hull *stored) {
    const hull *form = &stored->form;
    stored->bounds = bounds_of_points(form->corners, form->corner_count);
    vec3 apex = bounds_center(stored->bounds);
    float volume = 0;
    vec3 moment = {0};
    mat3 inertia = {0};
    for (int face = 0; face < form->face_count; face++) {
        vec3 corners[HULL_MAX_CORNERS];
        int count = hull_face_corners(form, face, corners);
        for (int i = 2; i < count; i++) {
            vec3 a = sub(corners[0], apex);
            vec3 b = sub(corners[i - 1], apex);
            vec3 c = sub(corners[i], apex);
            vec3 sum = add(add(a, b), c);
            float part = dot(a, cross(b, c)) / 6;
            volume += part;
            moment = add_scaled(moment, sum, part / 4);
            // A tetrahedron has the second moments of these four points, each with 1/20 of it.
            const vec3 points[] = {a, b, c, sum};
            for (int k = 0; k < 4; k++)
                inertia = mat3_add_scaled(inertia, point_inertia(points[k]), part / 20);
        }
    }
    vec3 center = scale(moment, 1 / volume);
    stored->mass = (solid){volume, add(center, apex),
                           mat3_add_scaled(inertia, point_inertia(center), -volume)};
}

static solid prism_mass(const vec3 *outline, int count, float thickness) {
    float area = 0;
    vec3 moment = {0};
    float xx = 0;
    float xy = 0;
    float yy = 0;
    for (int i = 2; i < count; i++) {
        vec3 a = sub(outline[i - 1], outline[0]);
        vec3 b = sub(outline[i], outline[0]);
        vec3 sum = add(a, b);
        float part = (a.x * b.y - a.y * b.x) / 2;
        area += part;
        moment = add_scaled(moment, sum, part);
        xx += part * (a.x * a.x + b.x * b.x + sum.x * sum.x);
        xy += part * (a.x * a.y + b.x * b.y + sum.x * sum.y);
        yy += part * (a.y * a.y + b.y * b.y + sum.y * sum.y);
    }
    vec3 center = scale(moment, 1 / (3 * area));
    xx = (xx / 12 - area * center.x * center.x) * thickness;
    xy = (xy / 12 - area * center.x * center.y) * thickness;
    yy = (yy / 12 - area * center.y * center.y) * thickness;
    float zz = area * thickness * thickness * thickness / 12;
    return (solid){area * thickness,
                   {center.x + outline[0].x, center.y + outline[0].y, 0},
                   {{yy + zz, -xy, 0}, {-xy, xx + zz, 0}, {0, 0, xx + yy}}};
}

// The sides come first, then the +Z face and the -Z face; so do the +Z corners.
static stored_hull *extrude(reel_arena *arena, const vec3 *outline, int count, float thickness,
                            reel_error *error) {
    stored_hull *stored = phys_hull_allocate(arena, 2 * count, count + 2, 3 * count, error);
    if (!stored)
        return NULL;
    hull form = stored->form;
    for (int i = 0; i < count; i++) {
        int next = i + 1 < count ? i + 1 : 0;
        vec3 along = sub(outline[next], outline[i]);
        vec3 normal = normalize((vec3){along.y, -along.x, 0});
        form.corners[i] = (vec3){outline[i].x, outline[i].y, thickness / 2};
        form.corners[count + i] = (vec3){outline[i].x, outline[i].y, -thickness / 2};
        form.planes[i] = (plane){normal, dot(normal, form.corners[i])};
        form.edges[3 * i] = (hull_edge){{i, next}, {i, count}};
        form.edges[3 * i + 1] = (hull_edge){{count + i, count + next}, {i, count + 1}};
        form.edges[3 * i + 2] = (hull_edge){{next, count + next}, {i, next}};
        form.loop_starts[i] = 4 * i;
        memcpy(&form.loops[4 * i], (uint8_t[]){i, count + i, count + next, next}, 4);
        form.loops[4 * count + i] = i;
        form.loops[5 * count + i] = 2 * count - 1 - i;
    }
    form.planes[count] = (plane){{0, 0, 1}, thickness / 2};
    form.planes[count + 1] = (plane){{0, 0, -1}, thickness / 2};
    for (int cap = 0; cap < 3; cap++)
        form.loop_starts[count + cap] = (4 + cap) * count;
    return stored;
}

// Copies the outline without its repeated and straight corners. Returns -1 if it is not convex.
static int clean_outline(const vec3 *outline, int count, vec3 *kept) {
    int kept_count = 0;
    int turns_upward = 0;
    vec3 previous = outline[count - 1];
    for (int i = 0; i < count; i++) {
        vec3 in = sub(outline[i], previous);
        vec3 out = sub(outline[i + 1 < count ? i + 1 : 0], outline[i]);
        float turn = in.x * out.y - in.y * out.x;
        float span = fabsf(in.x) + fabsf(in.y) + fabsf(out.x) + fabsf(out.y);
        if (turn < -1e-3f * span * span)
            return -1;
        if (turn <= 1e-7f * span * span)
            continue;
        turns_upward += in.y <= 0 && out.y > 0;
        previous = kept[kept_count++] = (vec3){outline[i].x, outline[i].y, 0};
    }
    return turns_upward > 1 ? -1 : kept_count;
}

stored_hull *phys_hull_prism(reel_arena *arena, const vec3 *outline, int count, float thickness,
                             reel_error *error) {
    if (!outline || count < 3 || count > REEL_MAX_PRISM_CORNERS) {
        reel_fail(error, "a prism has 3 to %d points, not %d", REEL_MAX_PRISM_CORNERS,
                  outline ? count : 0);
        return NULL;
    }
    vec3 kept[REEL_MAX_PRISM_CORNERS];
    count = clean_outline(outline, count, kept);
    solid mass = count >= 3 ? prism_mass(kept, count, thickness) : (solid){0};
    if (!(mass.volume > 1e-15f)) {
        reel_fail(error, count < 0 ? "a prism's outline must be convex and run anticlockwise"
                                   : "the prism's outline has no area");
        return NULL;
    }
    stored_hull *stored = extrude(arena, kept, count, thickness, error);
    if (stored) {
        stored->mass = mass;
        stored->bounds = bounds_of_points(kept, count);
        stored->bounds.min.z = -thickness / 2;
        stored->bounds.max.z = thickness / 2;
    }
    return stored;
}

static vec3 round_corner(int index, float half_x, float half_y) {
    double angle = 2 * REEL_PI * index / ROUND_SIDES;
    return (vec3){half_x * (float)reel_cos(angle), half_y * (float)reel_sin(angle), 0};
}

static vec3 z_to_y(vec3 v) {
    return (vec3){v.x, v.z, -v.y};
}

stored_hull *phys_hull_cylinder(reel_arena *arena, vec3 half, reel_error *error) {
    vec3 outline[ROUND_SIDES];
    for (int i = 0; i < ROUND_SIDES; i++)
        outline[i] = round_corner(i, half.x, half.z);
    stored_hull *stored = extrude(arena, outline, ROUND_SIDES, 2 * half.y, error);
    if (!stored)
        return NULL;
    for (int i = 0; i < stored->form.corner_count; i++)
        stored->form.corners[i] = z_to_y(stored->form.corners[i]);
    for (int i = 0; i < stored->form.face_count; i++)
        stored->form.planes[i].normal = z_to_y(stored->form.planes[i].normal);
    phys_hull_measure(stored);
    return stored;
}

stored_hull *phys_hull_cone(reel_arena *arena, vec3 half, reel_error *error) {
    vec3 points[ROUND_SIDES + 1] = {{0, half.y, 0}};
    for (int i = 0; i < ROUND_SIDES; i++) {
        points[i + 1] = z_to_y(round_corner(i, half.x, half.z));
        points[i + 1].y = -half.y;
    }
    return phys_hull_wrap(arena, points, REEL_COUNT(points), error);
}

void phys_hull_of_box(placed_hull *placed, vec3 half, const frame *place) {
    // Corner i is on the positive side of axis k if it has bit k. Faces go -X, +X, -Y and so on.
    static const uint8_t loops[] = {0, 4, 6, 2, 1, 3, 7, 5, 0, 1, 5, 4,
                                    2, 6, 7, 3, 0, 2, 3, 1, 4, 5, 7, 6};
    static const uint16_t loop_starts[] = {0, 4, 8, 12, 16, 20, 24};
    static const hull_edge edges[] = {
        {{0, 1}, {2, 4}}, {{2, 3}, {3, 4}}, {{4, 5}, {2, 5}}, {{6, 7}, {3, 5}},
        {{0, 2}, {0, 4}}, {{1, 3}, {1, 4}}, {{4, 6}, {0, 5}}, {{5, 7}, {1, 5}},
        {{0, 4}, {0, 2}}, {{1, 5}, {1, 2}}, {{2, 6}, {0, 3}}, {{3, 7}, {1, 3}},
    };
    frame at = place ? *place : (frame){.axes = mat3_diagonal(splat(1))};
    placed->form = (hull){placed->corners,
                          placed->planes,
                          (hull_edge *)edges,
                          (uint16_t *)loop_starts,
                          (uint8_t *)loops,
                          8,
                          6,
                          12};
    placed->corners[0] = at.origin;
    for (int axis = 0; axis < 3; axis++) {
        vec3 normal = mat3_column(&at.axes, axis);
        float extent = component(half, axis);
        float middle = dot(normal, at.origin);
        placed->planes[2 * axis] = (plane){negate(normal), extent - middle};
        placed->planes[2 * axis + 1] = (plane){normal, extent + middle};
        vec3 arm = scale(normal, extent);
        for (int i = 0; i < 1 << axis; i++) {
            placed->corners[i + (1 << axis)] = add(placed->corners[i], arm);
            placed->corners[i] = sub(placed->corners[i], arm);
        }
    }
}

void phys_hull_place(placed_hull *placed, const hull *form, const frame *place) {
    placed->form = *form;
    placed->form.corners = placed->corners;
    placed->form.planes = placed->planes;
    for (int i = 0; i < form->corner_count; i++)
        placed->corners[i] = frame_point(place, form->corners[i]);
    for (int i = 0; i < form->face_count; i++) {
        vec3 normal = mat3_apply(&place->axes, form->planes[i].normal);
        placed->planes[i] = (plane){normal, form->planes[i].offset + dot(normal, place->origin)};
    }
}
