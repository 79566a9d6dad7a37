// A blast pushes each collider at its nearest point, by the area that it shows to the centre.
#include <stdlib.h>

#include "physics/step.h"
#include "reel_fields.h"

typedef struct blast {
    simulation *sim;
    reel_explosion_def def;
    int_list *bodies;
    bool out_of_memory;
} blast;

static bool note_body(void *context, int item) {
    blast *burst = context;
    int index = collider_at(burst->sim, item)->body;
    if (is_dynamic(burst->sim, index) && !int_list_add(burst->bodies, index))
        burst->out_of_memory = true;
    return !burst->out_of_memory;
}

// The area of a convex shape's shadow along a direction in its own space.
static float shadow_area(const shape *form, vec3 direction) {
    if (form->kind <= SHAPE_CAPSULE)
        return form->radius * ((float)REEL_PI * form->radius +
                               4 * form->half.y * length(cross(direction, unit_axis(1))));
    placed_hull room;
    const hull *faces = phys_shape_hull(form, NULL, &room);
    float area = 0;
    for (int face = 0; face < faces->face_count; face++) {
        vec3 corners[HULL_MAX_CORNERS];
        int count = hull_face_corners(faces, face, corners);
        for (int i = 2; i < count; i++)
            area += fabsf(dot(direction,
                              cross(sub(corners[i - 1], corners[0]), sub(corners[i], corners[0]))));
    }
    return area / 4;
}

static void push_body(const blast *burst, int index) {
    simulation *sim = burst->sim;
    const rigid_body *owner = body_at(sim, index);
    vec3 impulse = {0};
    vec3 spin_impulse = {0};
    EACH_COLLIDER (at, sim, owner) {
        const collider *part = collider_at(sim, at);
        if (part->sensor || !(part->layers & burst->def.mask))
            continue;
        frame place = collider_frame(sim, part);
        vec3 points[HULL_MAX_CORNERS];
        convex core = {points, phys_shape_core(&part->form, &place, points)};
        nearest found = phys_nearest(&(convex){&burst->def.position, 1}, &core, splat(0));
        float strength = 1 - reel_max(found.distance - part->form.radius, 0) / burst->def.radius;
        if (strength <= 0)
            continue;
        vec3 center = frame_point(&place, shape_center(&part->form));
        vec3 direction = normalize(sub(center, burst->def.position));
        direction = is_zero(direction) ? unit_axis(1) : direction;
        float area = shadow_area(&part->form, mat3_unapply(&place.axes, direction));
        vec3 push = scale(direction, burst->def.impulse * strength * area);
        // Most of the pressure is on the near side, which sets the body tumbling.
        vec3 point = found.distance > 0 ? reel_vec3_lerp(center, found.on_second, 0.5f) : center;
        impulse = add(impulse, push);
        spin_impulse = add(spin_impulse, cross(sub(point, sim->poses[index].center), push));
    }
    float speed = length(scale(impulse, owner->dynamics.inverse_mass));
    float share = speed > burst->def.max_speed ? burst->def.max_speed / speed : 1;
    if (speed > 0)
        phys_apply_impulse(sim, index, scale(impulse, share), scale(spin_impulse, share));
}

static int compare_numbers(const void *first, const void *second) {
    return *(const int *)first - *(const int *)second;
}

bool reel_physics_explode(reel_physics *physics, const reel_explosion_def *def, reel_error *error) {
    blast burst = {.sim = physics->state, .bodies = &physics->step->spare};
    if (def)
        burst.def = *def;
    if (!reel_fields_resolve(&reel_explosion_def_fields, &burst.def, error))
        return false;
    if (!is_within(burst.def.position, REEL_PHYSICS_RANGE))
        return reel_fail(error, "position: must be within %g m of the origin", REEL_PHYSICS_RANGE);
    int_list *bodies = burst.bodies;
    bodies->count = 0;
    phys_tree_overlap(&burst.sim->trees[MOVING_TREE],
                      bounds_around(burst.def.position, splat(burst.def.radius)), note_body,
                      &burst);
    if (burst.out_of_memory)
        return reel_fail(error, "out of memory");
    if (bodies->count > 1)
        qsort(bodies->items, (size_t)bodies->count, sizeof(int), compare_numbers);
    for (int i = 0; i < bodies->count; i++)
        if (i == 0 || bodies->items[i] != bodies->items[i - 1])
            push_body(&burst, bodies->items[i]);
    return true;
}
