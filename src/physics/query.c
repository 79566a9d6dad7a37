#include <reel/physics_query.h>

#include "physics/state.h"

typedef struct query {
    const simulation *sim;
    reel_query_filter filter;
    int ignored;
    // NULL for a ray.
    const shape *form;
    frame place;
    box_sweep sweep;
    float margin;
    reel_physics_hit *hits;
    int count, capacity;
} query;

static query begin_query(const reel_physics *physics, const reel_query_filter *filter,
                         reel_physics_hit *hits, int capacity) {
    query ask = {.sim = physics->state, .hits = hits, .capacity = hits ? capacity : 0};
    if (filter)
        ask.filter = *filter;
    ask.ignored = find_body(ask.sim, ask.filter.ignore);
    return ask;
}

static bool sees(const query *ask, const collider *part) {
    const reel_query_filter *filter = &ask->filter;
    const rigid_body *owner = body_at(ask->sim, part->body);
    return part->body != ask->ignored && (!part->sensor || filter->sensors) &&
           (!filter->mask || filter->mask & part->layers) &&
           (!filter->layers || filter->layers & part->mask) &&
           (!filter->ignore_group || filter->ignore_group != owner->group) &&
           (!filter->ignore_dynamic || owner->type != REEL_BODY_TYPE_DYNAMIC);
}

// `found` is in the world's space, and its fraction is the distance.
static void add_hit(query *ask, const collider *part, impact found) {
    if (ask->count++ >= ask->capacity)
        return;
    int surface = found.surface ? found.surface : part->surface;
    ask->hits[ask->count - 1] = (reel_physics_hit){
        .body = body_handle(ask->sim, part->body),
        .user = body_at(ask->sim, part->body)->user,
        .collider = part->number,
        .triangle = found.triangle,
        .surface = surface,
        .point = found.point,
        .normal = found.normal,
        .distance = found.fraction,
        .friction = phys_surface_of(ask->sim, part, surface).friction,
        .one_way = part->one_way,
    };
}

static impact to_world(const frame *place, impact found) {
    found.point = frame_point(place, found.point);
    found.normal = mat3_apply(&place->axes, found.normal);
    return found;
}

// Whether a one-way collider stops this: it must land on the top, not start well inside.
static bool lands_on(const query *ask, const collider *part, const frame *start, impact found) {
    if (found.normal.y <= ONE_WAY_TOP)
        return false;
    if (!ask->form || found.fraction > 0)
        return true;
    collision overlap;
    phys_collide_any(&part->form, ask->form, start, 0, &overlap);
    return overlap.count == 0 || deepest_point(overlap.manifolds)->separation > -CONTACT_MARGIN;
}

static bool visit_along(void *context, int item) {
    query *ask = context;
    const collider *part = collider_at(ask->sim, item);
    if (!sees(ask, part))
        return true;
    frame target = collider_frame(ask->sim, part);
    frame start = frame_relative(&target, &ask->place);
    vec3 motion = mat3_unapply(&target.axes, ask->sweep.motion);
    impact found = {.fraction = ask->sweep.fraction};
    bool met = ask->form ? phys_cast_shape(&part->form, ask->form, &start, motion, &found)
                         : phys_ray_shape(&part->form, start.origin, motion, &found);
    if (!met ||
        (part->one_way && ask->filter.respect_one_way && !lands_on(ask, part, &start, found)))
        return true;
    ask->sweep.fraction = found.fraction;
    found.fraction *= length(ask->sweep.motion);
    ask->count = 0;
    add_hit(ask, part, to_world(&target, found));
    return true;
}

static bool sweep_trees(query *ask, reel_bounds box, vec3 motion) {
    if (!is_within(motion, 4 * REEL_PHYSICS_RANGE) || length_squared(motion) < 1e-20f)
        return false;
    ask->sweep = (box_sweep){bounds_center(box), bounds_half(box), motion, 1};
    for (int home = 0; home < 2; home++)
        phys_tree_sweep(&ask->sim->trees[home], &ask->sweep, visit_along, ask);
    return ask->count > 0;
}

bool reel_physics_ray(const reel_physics *physics, reel_vec3 origin, reel_vec3 motion,
                      const reel_query_filter *filter, reel_physics_hit *hit) {
    query ask = begin_query(physics, filter, hit, 1);
    ask.place.origin = origin;
    return is_within(origin, 4 * REEL_PHYSICS_RANGE) &&
           sweep_trees(&ask, (reel_bounds){origin, origin}, motion);
}

static bool set_probe(query *ask, const reel_probe *probe, shape *form) {
    if (!probe || !is_within(probe->position, 4 * REEL_PHYSICS_RANGE) ||
        !is_rotation(probe->rotation) || !reel_vec3_is_finite(probe->size))
        return false;
    // Other shapes would have to be built.
    bool ready = probe->shape <= REEL_COLLIDER_SHAPE_CAPSULE ||
                 (probe->shape == REEL_COLLIDER_SHAPE_HULL && probe->geometry);
    reel_collider_def def = {
        .shape = probe->shape, .size = probe->size, .geometry = probe->geometry};
    if (!ready || !phys_shape_make(form, NULL, &def, NULL) || form->kind == SHAPE_TRIANGLES)
        return false;
    ask->form = form;
    ask->place = (frame){mat3_of(reel_quat_normalize(probe->rotation)), probe->position};
    return true;
}

bool reel_physics_cast(const reel_physics *physics, const reel_probe *probe, reel_vec3 motion,
                       const reel_query_filter *filter, reel_physics_hit *hit) {
    query ask = begin_query(physics, filter, hit, 1);
    shape form;
    return set_probe(&ask, probe, &form) &&
           sweep_trees(&ask, phys_shape_bounds(&form, &ask.place), motion);
}

static bool visit_near(void *context, int item) {
    query *ask = context;
    const collider *part = collider_at(ask->sim, item);
    if (!sees(ask, part))
        return true;
    frame target = collider_frame(ask->sim, part);
    frame place = frame_relative(&target, &ask->place);
    collision found;
    phys_measure(&part->form, ask->form, &place, ask->margin, &found);
    for (const manifold *slope = found.manifolds; slope < found.manifolds + found.count; slope++) {
        contact_point point = *deepest_point(slope);
        vec3 surface = add_scaled(point.position, slope->normal, -point.separation);
        impact hit = {point.separation, surface, slope->normal, slope->triangle, slope->surface};
        add_hit(ask, part, to_world(&target, hit));
    }
    return true;
}

int reel_physics_overlap(const reel_physics *physics, const reel_probe *probe, float margin,
                         const reel_query_filter *filter, reel_physics_hit *hits, int capacity) {
    query ask = begin_query(physics, filter, hits, capacity);
    shape form;
    if (!(fabsf(margin) <= REEL_PHYSICS_RANGE) || !set_probe(&ask, probe, &form))
        return 0;
    ask.margin = margin;
    reel_bounds box = bounds_grow(phys_shape_bounds(&form, &ask.place), reel_max(margin, 0));
    for (int home = 0; home < 2; home++)
        phys_tree_overlap(&ask.sim->trees[home], box, visit_near, &ask);
    return ask.count;
}

int reel_body_touches(const reel_physics *physics, reel_body body, reel_physics_hit *hits,
                      int capacity) {
    query ask = begin_query(physics, NULL, hits, capacity);
    const simulation *sim = ask.sim;
    EACH_PAIR (at, sim, body_at(sim, find_body(sim, body))) {
        const pair *near = pair_at(sim, at / 2);
        int other_side = 1 - at % 2;
        const collider *other = collider_at(sim, near->colliders[other_side]);
        if (!(near->flags & PAIR_TOUCHING) || other->sensor)
            continue;
        if (near->flags & PAIR_SENSOR)
            add_hit(&ask, other, (impact){.point = sim->poses[other->body].center, .triangle = -1});
        for (int index = near->first_patch; index; index = patch_at(sim, index)->next) {
            const patch *contact = patch_at(sim, index);
            vec3 normal;
            contact_point point = phys_patch_point(sim, near, contact, &normal);
            impact found = {point.separation, point.position, negate(normal), -1, 0};
            if (other_side == 0)
                found = (impact){point.separation, point.position, normal, contact->triangle,
                                 contact->surface};
            add_hit(&ask, other, found);
        }
    }
    return ask.count;
}
