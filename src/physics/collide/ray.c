// Rays against each shape.
#include "physics/collide/collide.h"

static bool record(impact *hit, float fraction, vec3 origin, vec3 motion, vec3 normal) {
    if (!(fraction >= 0 && fraction <= hit->fraction))
        return false;
    *hit = (impact){fraction, add_scaled(origin, motion, fraction), normal, -1, 0};
    return true;
}

// When a point that moves is first `radius` from the origin; negative if never, or in the past.
static float reach_radius(vec3 from, vec3 motion, float radius) {
    float squared = length_squared(motion);
    if (squared == 0)
        return -1;
    float closest = -dot(from, motion) / squared;
    float inside = radius * radius - length_squared(add_scaled(from, motion, closest));
    return inside < 0 ? -1 : closest - sqrtf(inside / squared);
}

static bool ray_ball(const shape *ball, vec3 origin, vec3 motion, impact *hit) {
    float end = ball->half.y;
    vec3 from_core = {origin.x, origin.y - reel_clamp(origin.y, -end, end), origin.z};
    if (length_squared(from_core) < ball->radius * ball->radius)
        return false;
    float fraction =
        reach_radius((vec3){origin.x, 0, origin.z}, (vec3){motion.x, 0, motion.z}, ball->radius);
    vec3 at = add_scaled(origin, motion, fraction);
    if (fraction >= 0 && fabsf(at.y) <= end)
        return record(hit, fraction, origin, motion, normalize((vec3){at.x, 0, at.z}));
    vec3 from_end = origin;
    from_end.y -= copysignf(end, fraction >= 0 ? at.y : origin.y);
    fraction = reach_radius(from_end, motion, ball->radius);
    return record(hit, fraction, origin, motion, normalize(add_scaled(from_end, motion, fraction)));
}

static bool ray_hull(const hull *form, vec3 origin, vec3 motion, impact *hit) {
    float enter = -1;
    float leave = hit->fraction;
    vec3 normal = {0};
    for (const plane *side = form->planes; side < form->planes + form->face_count; side++) {
        float height = plane_distance(*side, origin);
        float closing = -dot(side->normal, motion);
        if (closing == 0 && height > 0)
            return false;
        if (closing < 0) {
            leave = reel_min(leave, height / closing);
        } else if (closing > 0 && height / closing > enter) {
            enter = height / closing;
            normal = side->normal;
        }
    }
    return enter <= leave && record(hit, enter, origin, motion, normal);
}

typedef struct mesh_ray {
    box_sweep sweep;
    impact *hit;
    bool found;
} mesh_ray;

static void ray_triangle(void *context, const triangle *face) {
    mesh_ray *ray = context;
    vec3 motion = ray->sweep.motion;
    vec3 a = sub(face->corners[0], ray->sweep.center);
    vec3 b = sub(face->corners[1], ray->sweep.center);
    vec3 c = sub(face->corners[2], ray->sweep.center);
    // Two triangles get exactly opposite numbers for the edge that they share, so no ray slips
    // between them.
    vec3 sides = {dot(motion, cross(sub(b, a), add(a, b))),
                  dot(motion, cross(sub(c, b), add(b, c))),
                  dot(motion, cross(sub(a, c), add(c, a)))};
    if (least_component(sides) < 0 && greatest_component(sides) > 0)
        return;
    vec3 normal = normalize(
        cross(sub(face->corners[1], face->corners[0]), sub(face->corners[2], face->corners[0])));
    float rate = dot(normal, motion);
    if (rate == 0 || (rate > 0 && face->is_ground) ||
        !record(ray->hit, dot(normal, a) / rate, ray->sweep.center, motion,
                rate < 0 ? normal : negate(normal)))
        return;
    ray->hit->triangle = face->number;
    ray->hit->surface = face->surface;
    ray->sweep.fraction = ray->hit->fraction;
    ray->found = true;
}

bool phys_ray_shape(const shape *target, vec3 origin, vec3 motion, impact *hit) {
    if (target->kind <= SHAPE_CAPSULE)
        return ray_ball(target, origin, motion, hit);
    if (target->kind != SHAPE_TRIANGLES) {
        placed_hull room;
        return ray_hull(phys_shape_hull(target, NULL, &room), origin, motion, hit);
    }
    mesh_ray ray = {{.center = origin, .motion = motion, .fraction = hit->fraction}, hit};
    phys_triangles_along(target->triangles, &ray.sweep, ray_triangle, &ray);
    return ray.found;
}
