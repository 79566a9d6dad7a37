#include "physics/shapes/shape.h"

#define LEAST_SIZE 1e-4f
// How far under its lowest point a height field still pushes bodies out.
#define GROUND_DEPTH 4.0f

static bool check_size(vec3 size, reel_error *error) {
    if (least_component(size) >= LEAST_SIZE && is_within(size, REEL_PHYSICS_RANGE))
        return true;
    return reel_fail(error, "size: each side must be from %g to %g m, not {%g, %g, %g}", LEAST_SIZE,
                     REEL_PHYSICS_RANGE, size.x, size.y, size.z);
}

static bool own_hull(shape *made, stored_hull *stored) {
    *made = (shape){.kind = SHAPE_HULL, .hull = stored, .owns_hull = true};
    return stored != NULL;
}

static bool share_geometry(shape *made, const reel_collider_def *def, reel_error *error) {
    const reel_geometry *geometry = def->geometry;
    if (!geometry)
        return reel_fail(error, "a mesh collider needs geometry");
    if (def->shape == REEL_COLLIDER_SHAPE_HULL && !geometry->hull)
        return reel_fail(error, "the geometry of a hull collider must be a hull");
    if (geometry->hull)
        *made = (shape){.kind = SHAPE_HULL, .hull = geometry->hull};
    else
        *made = (shape){.kind = SHAPE_TRIANGLES, .triangles = geometry};
    return true;
}

static bool make_from_points(shape *made, reel_arena *arena, const reel_collider_def *def,
                             float thickness, reel_error *error) {
    if (def->shape != REEL_COLLIDER_SHAPE_PRISM)
        return own_hull(made, phys_hull_wrap(arena, def->points, def->point_count, error));
    for (int i = 0; def->points && i < def->point_count; i++)
        if (!is_within(def->points[i], REEL_PHYSICS_RANGE))
            return reel_fail(error, "point %d of the prism is not finite or is too far away", i);
    return check_size(splat(thickness), error) &&
           own_hull(made, phys_hull_prism(arena, def->points, def->point_count, thickness, error));
}

static bool make_round(shape *made, float diameter, float height, reel_error *error) {
    float half_length = reel_max(height - diameter, 0) / 2;
    *made = (shape){.kind = half_length > 0 ? SHAPE_CAPSULE : SHAPE_SPHERE,
                    .half = {0, half_length, 0},
                    .radius = diameter / 2};
    return check_size((vec3){diameter, height, diameter}, error);
}

bool phys_shape_make(shape *made, reel_arena *arena, const reel_collider_def *def,
                     reel_error *error) {
    vec3 size = is_zero(def->size) ? splat(1) : def->size;
    vec3 half = scale(size, 0.5f);
    reel_collider_shape kind = def->shape;
    if (kind == REEL_COLLIDER_SHAPE_AUTO && !def->geometry && def->point_count == 0)
        kind = REEL_COLLIDER_SHAPE_BOX;
    switch (kind) {
    case REEL_COLLIDER_SHAPE_BOX:
        *made = (shape){.kind = SHAPE_BOX, .half = half};
        return check_size(size, error);
    case REEL_COLLIDER_SHAPE_SPHERE:
        return make_round(made, size.x, size.x, error);
    case REEL_COLLIDER_SHAPE_CAPSULE:
        return make_round(made, size.x, size.y, error);
    case REEL_COLLIDER_SHAPE_CYLINDER:
        return check_size(size, error) && own_hull(made, phys_hull_cylinder(arena, half, error));
    case REEL_COLLIDER_SHAPE_CONE:
        return check_size(size, error) && own_hull(made, phys_hull_cone(arena, half, error));
    case REEL_COLLIDER_SHAPE_PRISM:
        return make_from_points(made, arena, def, size.z, error);
    case REEL_COLLIDER_SHAPE_MESH:
        return share_geometry(made, def, error);
    default:
        return def->geometry ? share_geometry(made, def, error)
                             : make_from_points(made, arena, def, 0, error);
    }
}

void phys_shape_free(shape *form, reel_arena *arena) {
    if (form->owns_hull)
        phys_hull_free(arena, form->hull);
    *form = (shape){0};
}

static solid round_mass(float radius, float half_length) {
    float squared = radius * radius;
    float ends = 4.0f / 3 * (float)REEL_PI * squared * radius;
    float tube = 2 * (float)REEL_PI * squared * half_length;
    float along = (0.4f * ends + 0.5f * tube) * squared;
    float across = ends * (0.4f * squared + half_length * (half_length + 0.75f * radius)) +
                   tube * (squared / 4 + half_length * half_length / 3);
    return (solid){.volume = ends + tube, .inertia = mat3_diagonal((vec3){across, along, across})};
}

solid phys_shape_mass(const shape *form) {
    if (form->kind == SHAPE_TRIANGLES)
        return (solid){0};
    if (form->kind == SHAPE_HULL)
        return form->hull->mass;
    if (form->kind != SHAPE_BOX)
        return round_mass(form->radius, form->half.y);
    float volume = 8 * form->half.x * form->half.y * form->half.z;
    vec3 spread = scale(reel_vec3_mul(form->half, form->half), volume / 3);
    vec3 inertia = {spread.y + spread.z, spread.x + spread.z, spread.x + spread.y};
    return (solid){.volume = volume, .inertia = mat3_diagonal(inertia)};
}

reel_bounds phys_shape_bounds(const shape *form, const frame *place) {
    mat3 spread = mat3_absolute(&place->axes);
    if (form->kind < SHAPE_HULL)
        return bounds_around(place->origin,
                             add(mat3_apply(&spread, form->half), splat(form->radius)));
    reel_bounds own = form->kind == SHAPE_HULL ? form->hull->bounds : form->triangles->bounds;
    if (form->kind == SHAPE_TRIANGLES && form->triangles->grid.spacing > 0)
        own.min.y -= GROUND_DEPTH;
    return bounds_around(frame_point(place, bounds_center(own)),
                         mat3_apply(&spread, bounds_half(own)));
}

float phys_shape_inner_radius(const shape *form) {
    if (form->kind != SHAPE_HULL)
        return form->radius + least_component(form->half);
    const hull *solid_hull = &form->hull->form;
    float least = INFINITY;
    for (int i = 0; i < solid_hull->face_count; i++)
        least = reel_min(least, -plane_distance(solid_hull->planes[i], form->hull->mass.center));
    return reel_max(least, 0);
}

float phys_shape_reach(const shape *form, vec3 from) {
    if (form->kind < SHAPE_HULL)
        return length(add(absolute(from), form->half));
    reel_bounds own = form->kind == SHAPE_HULL ? form->hull->bounds : form->triangles->bounds;
    return length(add(absolute(sub(from, bounds_center(own))), bounds_half(own)));
}

int phys_shape_core(const shape *form, const frame *place, vec3 *points) {
    if (form->kind == SHAPE_HULL) {
        for (int i = 0; i < form->hull->form.corner_count; i++)
            points[i] = frame_point(place, form->hull->form.corners[i]);
        return form->hull->form.corner_count;
    }
    int count = 1;
    points[0] = place->origin;
    for (int axis = 0; axis < 3; axis++) {
        if (component(form->half, axis) == 0)
            continue;
        vec3 arm = scale(mat3_column(&place->axes, axis), component(form->half, axis));
        for (int i = 0; i < count; i++) {
            points[count + i] = add(points[i], arm);
            points[i] = sub(points[i], arm);
        }
        count *= 2;
    }
    return count;
}

const hull *phys_shape_hull(const shape *form, const frame *place, placed_hull *room) {
    if (form->kind == SHAPE_BOX)
        phys_hull_of_box(room, form->half, place);
    else if (place)
        phys_hull_place(room, &form->hull->form, place);
    else
        return &form->hull->form;
    return &room->form;
}
