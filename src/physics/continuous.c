// Continuous collision. After the solver, each fast body is swept along the way that it came and is
// set back to the first thing that it met; it keeps its speed, and the next step's contact stops
// it.
#include "physics/step.h"

// A swept shape is shrunk by this much, so that what it slides along does not stop it.
#define SKIN 0.008f
// How many of its inner radii a body must travel before it is swept against static bodies, and
// before it is swept against those that move.
#define FAST 0.5f
#define VERY_FAST 2.0f

enum {
    BODIES_PER_SLICE = 256
};

typedef struct sweep {
    const step *work;
    const collider *part;
    frame end;
    float inner_radius;
    vec3 travel;
    // The earliest hit so far, and how far back that is.
    float fraction;
    vec3 setback;
} sweep;

static vec3 travel_of(const step *work, int index) {
    return is_awake(work->sim, index) ? work->solver.shifts[index].position : splat(0);
}

static bool exceeds(vec3 travel, float distance) {
    return length_squared(travel) > distance * distance;
}

static convex shrunk_core(const shape *form, const frame *place, vec3 *points) {
    vec3 half = form->kind == SHAPE_HULL ? bounds_half(form->hull->bounds) : form->half;
    if (form->kind <= SHAPE_CAPSULE)
        return (convex){points, phys_shape_core(form, place, points),
                        reel_max(form->radius - SKIN, form->radius / 2)};
    vec3 factors = {reel_max(1 - SKIN / half.x, 0.5f), reel_max(1 - SKIN / half.y, 0.5f),
                    reel_max(1 - SKIN / half.z, 0.5f)};
    frame shrunk = {{scale(place->axes.x, factors.x), scale(place->axes.y, factors.y),
                     scale(place->axes.z, factors.z)}};
    shrunk.origin =
        sub(frame_point(place, shape_center(form)), mat3_apply(&shrunk.axes, shape_center(form)));
    return (convex){points, phys_shape_core(form, &shrunk, points), 0};
}

// How much farther than its shrunk core a shape reaches against a normal. It is set back by that
// too, because a contact that has yet to close is rigid and stops it dead.
static float sunk_depth(const shape *form, const frame *place, const convex *core, vec3 normal) {
    vec3 points[HULL_MAX_CORNERS];
    int count = phys_shape_core(form, place, points);
    return (least_along(core->points, core->count, normal) - core->radius) -
           (least_along(points, count, normal) - form->radius);
}

static void sweep_against(sweep *move, const collider *other, vec3 travel) {
    const shape *form = &move->part->form;
    frame target = collider_frame(move->work->sim, other);
    frame start = {move->end.axes, sub(move->end.origin, travel)};
    start = frame_relative(&target, &start);
    vec3 motion = mat3_unapply(&target.axes, travel);
    vec3 points[HULL_MAX_CORNERS];
    convex core = shrunk_core(form, &start, points);
    impact hit = {.fraction = move->fraction};
    bool stuck;
    bool found = phys_cast_core(&other->form, &core, motion, &hit, &stuck);
    float fraction = hit.fraction;
    if (found && hit.fraction > 0) {
        fraction += sunk_depth(form, &start, &core, hit.normal) / dot(hit.normal, motion);
    } else if (found) {
        stuck = true;
        found = false;
        hit.fraction = move->fraction;
    }
    // What it already touches pushes it out, as long as its middle stays on this side.
    vec3 center = frame_point(&start, shape_center(form));
    impact middle = {.fraction = hit.fraction};
    if (stuck &&
        phys_cast_core(&other->form, &(convex){&center, 1, phys_shape_inner_radius(form) / 4},
                       motion, &middle, &stuck) &&
        middle.fraction > 0) {
        hit = middle;
        fraction = middle.fraction;
        found = true;
    }
    if (!found || (other->one_way && hit.normal.y <= ONE_WAY_TOP))
        return;
    move->fraction = hit.fraction;
    move->setback = scale(travel, (fraction > 0 ? fraction : hit.fraction) - 1);
}

static bool sweep_against_static(void *context, int item) {
    sweep *move = context;
    const collider *other = collider_at(move->work->sim, item);
    if (!other->sensor && phys_may_meet(move->work->sim, move->part, other))
        sweep_against(move, other, move->travel);
    return true;
}

// Of two bodies that move, only the one that has come farther is swept against the other.
static bool leads(const sweep *move, const collider *other, vec3 other_travel) {
    float lead = length_squared(move->travel) - length_squared(other_travel);
    return lead > 0 || (lead == 0 && move->part->body > other->body);
}

static reel_bounds swept_bounds(const sweep *move) {
    return bounds_sweep(phys_shape_bounds(&move->part->form, &move->end), negate(move->travel));
}

static bool sweep_against_moving(void *context, int item) {
    sweep *move = context;
    const simulation *sim = move->work->sim;
    const collider *other = collider_at(sim, item);
    if (other->sensor || other->body == move->part->body)
        return true;
    vec3 other_travel = travel_of(move->work, other->body);
    vec3 travel = sub(move->travel, other_travel);
    bool yields = !is_dynamic(sim, other->body) || leads(move, other, other_travel);
    if (yields && exceeds(travel, VERY_FAST * move->inner_radius) &&
        phys_may_meet(sim, move->part, other))
        sweep_against(move, other, travel);
    return true;
}

static vec3 sweep_body(const step *work, const rigid_body *owner, vec3 travel, int home) {
    const simulation *sim = work->sim;
    sweep move = {work, .inner_radius = owner->inner_radius, .travel = travel, .fraction = 1};
    EACH_COLLIDER (at, sim, owner) {
        move.part = collider_at(sim, at);
        if (move.part->sensor || move.part->one_way)
            continue;
        move.end = collider_frame(sim, move.part);
        phys_tree_overlap(&sim->trees[home], swept_bounds(&move),
                          home == STATIC_TREE ? sweep_against_static : sweep_against_moving, &move);
    }
    return move.setback;
}

static void sweep_bodies(void *context, int begin, int end, int thread) {
    step *work = context;
    const simulation *sim = work->sim;
    slice_output *slice = begin_slice(work, begin / BODIES_PER_SLICE, thread);
    for (int i = begin; i < end; i++) {
        const rigid_body *owner = body_at(sim, work->awake.items[i]);
        vec3 travel = travel_of(work, work->awake.items[i]);
        if (!exceeds(travel, reel_max(FAST * owner->inner_radius, CONTACT_MARGIN / 4)) ||
            owner->type != REEL_BODY_TYPE_DYNAMIC)
            continue;
        vec3 setback = sweep_body(work, owner, travel, STATIC_TREE);
        if (exceeds(travel, reel_max(VERY_FAST * owner->inner_radius, CONTACT_MARGIN))) {
            vec3 other = sweep_body(work, owner, travel, MOVING_TREE);
            setback = length_squared(other) > length_squared(setback) ? other : setback;
        }
        work->setbacks[i] = setback;
        if (!is_zero(setback))
            slice_add(work, slice, i);
    }
}

static bool overlaps_at(const collider *other, const collider *part, const frame *place) {
    collision found;
    phys_collide_any(&other->form, &part->form, place, 0, &found);
    return found.count > 0;
}

// Pairs see only where a step ends, so a sensor that was crossed within one is reported here.
static bool report_crossing(void *context, int item) {
    const sweep *move = context;
    simulation *sim = move->work->sim;
    const collider *other = collider_at(sim, item);
    if (other->sensor == move->part->sensor || !phys_may_meet(sim, move->part, other))
        return true;
    vec3 other_travel = travel_of(move->work, other->body);
    if (!leads(move, other, other_travel))
        return true;
    frame target = collider_frame(sim, other);
    frame end = frame_relative(&target, &move->end);
    vec3 motion = mat3_unapply(&target.axes, sub(move->travel, other_travel));
    frame start = {end.axes, sub(end.origin, motion)};
    impact hit = {.fraction = 1};
    if (!phys_cast_shape(&other->form, &move->part->form, &start, motion, &hit) ||
        hit.fraction == 0 || overlaps_at(other, move->part, &start) ||
        overlaps_at(other, move->part, &end))
        return true;
    // A cast also stops for what it only comes within a hair of.
    float further = hit.fraction - 0.002f / dot(hit.normal, motion);
    frame inside = {end.axes, add_scaled(start.origin, motion, further)};
    if (further > 1 || !overlaps_at(other, move->part, &inside))
        return true;
    reel_physics_event event =
        phys_event_between(sim, other, move->part, REEL_PHYSICS_EVENT_KIND_BEGIN);
    event.point = frame_point(&target, hit.point);
    event.normal = scale(mat3_apply(&target.axes, hit.normal), other->sensor ? 1 : -1);
    event.speed = -dot(hit.normal, motion) / move->work->seconds;
    phys_add_event(sim, &event);
    event = phys_event_between(sim, other, move->part, REEL_PHYSICS_EVENT_KIND_END);
    phys_add_event(sim, &event);
    return true;
}

static void report_crossings(const step *work, int index) {
    const simulation *sim = work->sim;
    const rigid_body *owner = body_at(sim, index);
    sweep move = {work, .travel = travel_of(work, index)};
    if (!exceeds(move.travel, reel_max(VERY_FAST * owner->inner_radius, CONTACT_MARGIN)))
        return;
    EACH_COLLIDER (at, sim, owner) {
        move.part = collider_at(sim, at);
        move.end = collider_frame(sim, move.part);
        for (int home = 0; home < 2 && move.part->form.kind != SHAPE_TRIANGLES; home++)
            phys_tree_overlap(&sim->trees[home], swept_bounds(&move), report_crossing, &move);
    }
}

// A body that is set back up its fall returns the speed that the fall gave it, or it would gain
// energy.
static void undo_fall(simulation *sim, int index, vec3 setback) {
    vec3 gravity = scale(sim->settings.gravity, body_at(sim, index)->dynamics.gravity_scale);
    vec3 down = reel_vec3_normalize(gravity), *velocity = &sim->motions[index].velocity;
    float falling = dot(*velocity, down), gained = -dot(gravity, setback);
    if (gained > 0 && falling > 0)
        *velocity = add_scaled(*velocity, down,
                               sqrtf(reel_max(falling * falling - 2 * gained, 0)) - falling);
}

bool phys_stop_fast_bodies(step *work) {
    if (!REEL_RESERVE(NULL, work->setbacks, work->setback_capacity, work->awake.count) ||
        !phys_run_slices(work, work->awake.count, BODIES_PER_SLICE, sweep_bodies))
        return false;
    for (int i = 0; i < slice_count(work->awake.count, BODIES_PER_SLICE); i++) {
        for (int k = 0; k < work->slices[i].number_count; k++) {
            int place = slice_number(work, &work->slices[i], k);
            int index = work->awake.items[place];
            work->sim->poses[index].center =
                add(work->sim->poses[index].center, work->setbacks[place]);
            undo_fall(work->sim, index, work->setbacks[place]);
            work->solver.shifts[index].position =
                add(travel_of(work, index), work->setbacks[place]);
        }
    }
    for (int i = 0; work->sim->sensor_count > 0 && i < work->awake.count; i++)
        report_crossings(work, work->awake.items[i]);
    return true;
}
