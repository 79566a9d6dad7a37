// Buoyancy and drag, from the volume of a body that is under a plane.
#include "physics/state.h"

enum {
    CAPSULE_SIDES = 8,
    // The rings of each end, from its pole to where it meets the tube.
    END_RINGS = 4,
};

// A volume, and that times its centre.
typedef struct displacement {
    float volume;
    vec3 moment;
} displacement;

// Adds the cone from a point of the surface to the part of a face that is under it.
static void add_face(displacement *sum, const vec3 *corners, int count, plane surface) {
    vec3 under[MAX_CLIPPED];
    count = phys_clip_polygon(corners, count, surface, under);
    vec3 apex = scale(surface.normal, surface.offset);
    for (int i = 2; i < count; i++) {
        vec3 a = sub(under[0], apex);
        vec3 b = sub(under[i - 1], apex);
        vec3 c = sub(under[i], apex);
        float part = dot(a, cross(sub(b, a), sub(c, a))) / 6;
        sum->volume += part;
        sum->moment = add_scaled(sum->moment, add_scaled(apex, add(add(a, b), c), 0.25f), part);
    }
}

static displacement sphere_under(float radius, plane surface) {
    float depth = reel_clamp(surface.offset + radius, 0, 2 * radius);
    float volume = (float)REEL_PI * depth * depth * (radius - depth / 3);
    float drop = 0.75f * (2 * radius - depth) * (2 * radius - depth) / (3 * radius - depth);
    return (displacement){volume, scale(surface.normal, -drop * volume)};
}

static vec3 capsule_corner(const shape *capsule, int ring, int side, vec3 across) {
    static const float sines[END_RINGS] = {0, 0.5f, 0.8660254f, 1};
    static const float waves[CAPSULE_SIDES] = {0, 0.7071068f,  1,  0.7071068f,
                                               0, -0.7071068f, -1, -0.7071068f};
    int level = ring < END_RINGS ? ring : 2 * END_RINGS - 1 - ring;
    float height = capsule->half.y + capsule->radius * sines[END_RINGS - 1 - level];
    vec3 outward = add_scaled(scale(across, waves[side % CAPSULE_SIDES]),
                              cross(across, unit_axis(1)), waves[(side + 2) % CAPSULE_SIDES]);
    return add_scaled((vec3){0, ring < END_RINGS ? -height : height, 0}, outward,
                      capsule->radius * sines[level]);
}

// Its facets are laid out from the direction of the surface, so that they do not make it roll.
static displacement capsule_under(const shape *capsule, plane surface) {
    vec3 across = normalize((vec3){surface.normal.x, 0, surface.normal.z});
    across = is_zero(across) ? unit_axis(0) : across;
    displacement sum = {0};
    displacement whole = {0};
    plane above = {unit_axis(1), 2 * (capsule->half.y + capsule->radius)};
    for (int ring = 0; ring < 2 * END_RINGS - 1; ring++) {
        for (int side = 0; side < CAPSULE_SIDES; side++) {
            const vec3 corners[] = {capsule_corner(capsule, ring, side, across),
                                    capsule_corner(capsule, ring, side + 1, across),
                                    capsule_corner(capsule, ring + 1, side + 1, across),
                                    capsule_corner(capsule, ring + 1, side, across)};
            add_face(&sum, corners, 4, surface);
            add_face(&whole, corners, 4, above);
        }
    }
    float correction = phys_shape_mass(capsule).volume / whole.volume;
    return (displacement){sum.volume * correction, scale(sum.moment, correction)};
}

// In the shape's space.
static displacement shape_under(const shape *form, plane surface) {
    float reach = phys_shape_reach(form, splat(0)) + form->radius;
    displacement sum = {0};
    if (surface.offset <= -reach)
        return sum;
    if (surface.offset >= reach) {
        solid whole = phys_shape_mass(form);
        return (displacement){whole.volume, scale(whole.center, whole.volume)};
    }
    if (form->kind == SHAPE_SPHERE)
        return sphere_under(form->radius, surface);
    if (form->kind == SHAPE_CAPSULE)
        return capsule_under(form, surface);
    placed_hull room;
    const hull *faces = phys_shape_hull(form, NULL, &room);
    for (int face = 0; face < faces->face_count; face++) {
        vec3 corners[HULL_MAX_CORNERS];
        add_face(&sum, corners, hull_face_corners(faces, face, corners), surface);
    }
    return sum;
}

// Returns the volume that is under the surface.
static float immerse(simulation *sim, const collider *part, const reel_liquid *liquid) {
    if (part->sensor || part->form.kind == SHAPE_TRIANGLES)
        return 0;
    frame place = collider_frame(sim, part);
    plane surface = {mat3_unapply(&place.axes, liquid->normal),
                     dot(liquid->normal, sub(liquid->point, place.origin))};
    displacement under = shape_under(&part->form, surface);
    if (!(under.volume > 1e-15f))
        return 0;
    if (!is_dynamic(sim, part->body))
        return under.volume;
    body_dynamics *dynamics = &body_at(sim, part->body)->dynamics;
    vec3 arm = add_scaled(sub(place.origin, sim->poses[part->body].center),
                          mat3_apply(&place.axes, under.moment), 1 / under.volume);
    float displaced = liquid->density * under.volume;
    vec3 lift = scale(sim->settings.gravity, -displaced);
    // The solver damps the body's own velocity, which cannot overshoot; the current pulls it along.
    dynamics->drag += liquid->drag * displaced * dynamics->inverse_mass;
    dynamics->force =
        add_scaled(add(dynamics->force, lift), liquid->flow, liquid->drag * displaced);
    dynamics->torque = add(dynamics->torque, cross(arm, lift));
    return under.volume;
}

void phys_float_pair(simulation *sim, const pair *near) {
    int side = collider_at(sim, near->colliders[1])->sensor;
    const collider *basin = collider_at(sim, near->colliders[side]);
    const collider *part = collider_at(sim, near->colliders[1 - side]);
    if (!is_awake(sim, part->body))
        return;
    frame place = collider_frame(sim, basin);
    frame upright = {.axes = mat3_diagonal(splat(1))};
    float top = phys_shape_bounds(&basin->form, &upright).max.y;
    reel_liquid liquid = {add_scaled(place.origin, place.axes.y, top), place.axes.y,
                          basin->liquid_flow, basin->liquid_density, basin->liquid_drag};
    immerse(sim, part, &liquid);
}

float reel_body_immerse(reel_physics *physics, reel_body body, const reel_liquid *liquid) {
    simulation *sim = physics->state;
    int index = find_body(sim, body);
    if (!liquid || !is_within(liquid->point, 4 * REEL_PHYSICS_RANGE) ||
        !is_within(liquid->normal, REEL_PHYSICS_RANGE) || !is_within(liquid->flow, MAX_SPEED) ||
        !(liquid->density >= 0 && liquid->density <= 1e6f) ||
        !(liquid->drag >= 0 && liquid->drag <= 1e3f))
        return 0;
    reel_liquid given = *liquid;
    given.normal = length(given.normal) > 1e-9f ? normalize(given.normal) : unit_axis(1);
    float volume = 0;
    EACH_COLLIDER (at, sim, body_at(sim, index))
        volume += immerse(sim, collider_at(sim, at), &given);
    if (volume > 0 && is_dynamic(sim, index))
        phys_wake(sim, index);
    return volume;
}
