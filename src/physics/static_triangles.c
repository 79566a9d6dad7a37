// The static colliders as triangles, for those who bake something from a level.
#include <reel/physics_query.h>

#include "physics/state.h"

enum {
    BALL_SIDES = 12,
    BALL_BANDS = 3
};

typedef struct listing {
    reel_triangle_sink sink;
    void *context;
    frame place;
    reel_physics_triangle told;
} listing;

static void tell(listing *list, vec3 a, vec3 b, vec3 c) {
    list->told.corners[0] = frame_point(&list->place, a);
    list->told.corners[1] = frame_point(&list->place, b);
    list->told.corners[2] = frame_point(&list->place, c);
    list->sink(list->context, &list->told);
}

static void tell_triangle(void *context, const triangle *face) {
    tell(context, face->corners[0], face->corners[1], face->corners[2]);
}

// Rings run from the lower pole, 0, to the upper, 2 * BALL_BANDS + 1; each end has an equator.
static vec3 ball_point(const shape *ball, int ring, int side) {
    bool is_upper = ring > BALL_BANDS;
    double latitude = REEL_PI / 2 * (ring - BALL_BANDS - is_upper) / BALL_BANDS;
    double longitude = 2 * REEL_PI * (side % BALL_SIDES) / BALL_SIDES;
    bool is_pole = ring == 0 || ring == 2 * BALL_BANDS + 1;
    double across = is_pole ? 0 : reel_cos(latitude);
    vec3 out = {(float)(across * reel_cos(longitude)), (float)reel_sin(latitude),
                (float)(across * reel_sin(longitude))};
    return add_scaled(scale(ball->half, is_upper ? 1 : -1), out, ball->radius);
}

static void tell_ball(listing *list, const shape *ball) {
    for (int ring = 0; ring <= 2 * BALL_BANDS; ring++) {
        for (int side = 0; side < BALL_SIDES; side++) {
            vec3 low = ball_point(ball, ring, side), high = ball_point(ball, ring + 1, side + 1);
            tell(list, low, ball_point(ball, ring + 1, side), high);
            tell(list, low, high, ball_point(ball, ring, side + 1));
        }
    }
}

static void tell_hull(listing *list, const shape *form) {
    placed_hull room;
    const hull *solid_hull = phys_shape_hull(form, NULL, &room);
    for (int face = 0; face < solid_hull->face_count; face++) {
        vec3 corners[HULL_MAX_CORNERS];
        int count = hull_face_corners(solid_hull, face, corners);
        for (int i = 2; i < count; i++)
            tell(list, corners[0], corners[i - 1], corners[i]);
    }
}

void reel_physics_static_triangles(const reel_physics *physics, reel_bounds region, uint64_t mask,
                                   reel_triangle_sink sink, void *context) {
    const simulation *sim = physics->state;
    region.min = reel_vec3_max(region.min, splat(-4 * REEL_PHYSICS_RANGE));
    region.max = reel_vec3_min(region.max, splat(4 * REEL_PHYSICS_RANGE));
    int solids = 0;
    BITSET_EACH (index, &sim->colliders.used) {
        const collider *part = collider_at(sim, index);
        const rigid_body *owner = body_at(sim, part->body);
        if (!part->body || owner->type != REEL_BODY_TYPE_STATIC || part->sensor ||
            !(part->layers & mask))
            continue;
        reel_bounds box = collider_bounds(sim, part);
        box = (reel_bounds){reel_vec3_max(box.min, region.min), reel_vec3_min(box.max, region.max)};
        if (!(least_component(sub(box.max, box.min)) >= 0))
            continue;
        listing list = {sink, context, collider_frame(sim, part), {.user = owner->user}};
        if (part->form.kind == SHAPE_TRIANGLES) {
            mat3 spread = mat3_absolute(&list.place.axes);
            vec3 half = add(mat3_unapply(&spread, bounds_half(box)), splat(0.01f));
            phys_triangles_in(part->form.triangles,
                              bounds_around(frame_unpoint(&list.place, bounds_center(box)), half),
                              tell_triangle, &list);
            continue;
        }
        list.told.solid = ++solids;
        if (part->form.kind <= SHAPE_CAPSULE)
            tell_ball(&list, &part->form);
        else
            tell_hull(&list, &part->form);
    }
}
