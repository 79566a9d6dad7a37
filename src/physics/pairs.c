// The life of a pair of colliders, its patches and its events.
#include "physics/state.h"

static bool joined_apart(const simulation *sim, int first, int second) {
    if (!body_at(sim, second)->first_joint)
        return false;
    EACH_JOINT (at, sim, body_at(sim, first)) {
        const joint_state *tie = joint_at(sim, at / 2);
        if (tie->bodies[1 - at % 2] == second && !tie->collide)
            return true;
    }
    return false;
}

bool phys_may_meet(const simulation *sim, const collider *first, const collider *second) {
    if (first->body == second->body || (first->sensor && second->sensor) ||
        (first->form.kind == SHAPE_TRIANGLES && second->form.kind == SHAPE_TRIANGLES))
        return false;
    const rigid_body *a = body_at(sim, first->body);
    const rigid_body *b = body_at(sim, second->body);
    bool is_wanted = a->group != 0 && a->group == b->group
                         ? a->group_layers & b->group_mask && b->group_layers & a->group_mask
                         : first->layers & second->mask && second->layers & first->mask;
    reel_body_type liveliest = a->type > b->type ? a->type : b->type;
    bool senses = first->sensor || second->sensor;
    if (liveliest < (senses ? REEL_BODY_TYPE_KINEMATIC : REEL_BODY_TYPE_DYNAMIC) || !is_wanted)
        return false;
    // A static body may have any number of joints.
    return a->type == REEL_BODY_TYPE_DYNAMIC ? !joined_apart(sim, first->body, second->body)
                                             : !joined_apart(sim, second->body, first->body);
}

static list_link *link_at(const simulation *sim, int at) {
    return &pair_at(sim, at / 2)->links[at % 2];
}

void phys_refresh_pair(simulation *sim, int index) {
    pair *near = pair_at(sim, index);
    near->flags &= ~(PAIR_FIRST_DYNAMIC | PAIR_SECOND_DYNAMIC);
    near->flags |= (is_dynamic(sim, near->bodies[0]) ? PAIR_FIRST_DYNAMIC : 0) |
                   (is_dynamic(sim, near->bodies[1]) ? PAIR_SECOND_DYNAMIC : 0);
    near->slack = -1;
    bitset_add(&sim->active_pairs, index);
}

// The rounder or smaller shape goes second, for its points are the ones that a patch follows.
static bool goes_first(const simulation *sim, const collider *part, const collider *other) {
    if (part->form.kind != other->form.kind)
        return part->form.kind > other->form.kind;
    return sim->motions[part->body].reach >= sim->motions[other->body].reach;
}

bool phys_create_pair(simulation *sim, int first, int second) {
    if (!bitset_reserve(&sim->active_pairs, sim->arena, pool_end(&sim->pairs) + POOL_PAGE_ITEMS))
        return false;
    int index = phys_pool_take(&sim->pairs, sim->arena, sizeof(pair));
    if (!index)
        return false;
    bool in_order = goes_first(sim, collider_at(sim, first), collider_at(sim, second));
    pair *near = pair_at(sim, index);
    *near = (pair){.colliders = {in_order ? first : second, in_order ? second : first}};
    for (int side = 0; side < 2; side++) {
        const collider *part = collider_at(sim, near->colliders[side]);
        rigid_body *owner = body_at(sim, part->body);
        near->bodies[side] = part->body;
        near->flags |=
            (part->sensor ? PAIR_SENSOR : 0) | (part->liquid_density > 0 ? PAIR_LIQUID : 0);
        near->links[side].next = owner->first_pair;
        if (owner->first_pair)
            link_at(sim, owner->first_pair)->previous = index * 2 + side;
        owner->first_pair = index * 2 + side;
        owner->pair_count++;
    }
    const collider *follower = collider_at(sim, near->colliders[1]);
    near->reach = length(follower->position) + phys_shape_reach(&follower->form, splat(0));
    phys_refresh_pair(sim, index);
    return true;
}

void phys_destroy_pair(simulation *sim, int index) {
    pair *near = pair_at(sim, index);
    phys_end_touch(sim, near);
    phys_store_patches(sim, near, NULL, 0);
    for (int side = 0; side < 2; side++) {
        rigid_body *owner = body_at(sim, near->bodies[side]);
        list_link own = near->links[side];
        *(own.previous ? &link_at(sim, own.previous)->next : &owner->first_pair) = own.next;
        if (own.next)
            link_at(sim, own.next)->previous = own.previous;
        owner->pair_count--;
    }
    bitset_remove(&sim->active_pairs, index);
    phys_pool_give_back(&sim->pairs, index);
}

bool phys_store_patches(simulation *sim, pair *near, const patch *patches, int count) {
    int *end = &near->first_patch;
    int stored = 0;
    for (; stored < count; stored++) {
        int next = *end ? patch_at(sim, *end)->next : 0;
        if (!*end)
            *end = phys_pool_take(&sim->patches, sim->arena, sizeof(patch));
        if (!*end)
            break;
        patch *kept = patch_at(sim, *end);
        *kept = patches[stored];
        kept->next = next;
        end = &kept->next;
    }
    for (int at = *end; at; at = patch_at(sim, at)->next)
        phys_pool_give_back(&sim->patches, at);
    *end = 0;
    near->point_count = stored ? patches[0].count : 0;
    near->flags = (near->flags & ~PAIR_MANY_PATCHES) | (stored > 1 ? PAIR_MANY_PATCHES : 0);
    return stored == count;
}

reel_surface_def phys_surface_of(const simulation *sim, const collider *part, int number) {
    if (number && sim->surfaces && sim->surfaces[number].friction >= 0)
        return sim->surfaces[number];
    return (reel_surface_def){part->friction, part->restitution};
}

contact_point phys_patch_point(const simulation *sim, const pair *near, const patch *contact,
                               vec3 *normal) {
    const body_pose *first = &sim->poses[near->bodies[0]];
    const body_pose *second = &sim->poses[near->bodies[1]];
    *normal = rotate(first->rotation, contact->normal);
    contact_point sum = {.separation = INFINITY};
    float whole = 0;
    for (int i = 0; i < contact->count; i++) {
        vec3 arm = add_scaled(rotate(second->rotation, contact->points[i].anchor), *normal,
                              -contact->radius);
        float along = dot(*normal, add(sub(second->center, first->center), arm));
        float weight = contact->forces[i] + 1e-12f;
        sum.separation = reel_min(sum.separation, along - contact->points[i].offset);
        sum.position = add_scaled(sum.position, arm, weight);
        whole += weight;
    }
    sum.position = add_scaled(second->center, sum.position, 1 / whole);
    return sum;
}

float phys_approach_speed(const simulation *sim, const pair *near, const patch *contact) {
    const body_pose *first = &sim->poses[near->bodies[0]];
    const body_pose *second = &sim->poses[near->bodies[1]];
    const body_motion *a = &sim->motions[near->bodies[0]];
    const body_motion *b = &sim->motions[near->bodies[1]];
    vec3 normal = rotate(first->rotation, contact->normal);
    vec3 closing =
        add(sub(a->velocity, b->velocity), cross(a->spin, sub(second->center, first->center)));
    vec3 turning = unrotate(second->rotation, cross(normal, sub(a->spin, b->spin)));
    float speed = 0;
    for (int i = 0; i < contact->count; i++)
        speed = reel_max(speed, dot(normal, closing) + dot(turning, contact->points[i].anchor));
    return speed;
}

void phys_add_event(simulation *sim, const reel_physics_event *event) {
    event_list *list = &sim->coming_events;
    if (REEL_RESERVE(sim->arena, list->items, list->capacity, list->count + 1))
        list->items[list->count++] = *event;
    else
        sim->out_of_memory = true;
}

reel_physics_event phys_event_between(const simulation *sim, const collider *first,
                                      const collider *second, reel_physics_event_kind kind) {
    const collider *parts[2] = {second->sensor ? second : first, second->sensor ? first : second};
    reel_physics_event event = {.kind = kind, .sensor = parts[0]->sensor};
    for (int side = 0; side < 2; side++) {
        event.bodies[side] = body_handle(sim, parts[side]->body);
        event.users[side] = body_at(sim, parts[side]->body)->user;
        event.colliders[side] = parts[side]->number;
    }
    return event;
}

static reel_physics_event describe(const simulation *sim, const pair *near,
                                   reel_physics_event_kind kind) {
    return phys_event_between(sim, collider_at(sim, near->colliders[0]),
                              collider_at(sim, near->colliders[1]), kind);
}

static void describe_entry(const simulation *sim, const pair *near, reel_physics_event *event) {
    const collider *first = collider_at(sim, near->colliders[0]);
    const collider *second = collider_at(sim, near->colliders[1]);
    frame viewer = collider_frame(sim, first);
    frame placed = collider_frame(sim, second);
    placed = frame_relative(&viewer, &placed);
    collision found;
    phys_collide(&first->form, &second->form, &placed, CONTACT_MARGIN, &found);
    if (found.count == 0)
        return;
    vec3 normal = mat3_apply(&viewer.axes, found.manifolds[0].normal);
    vec3 closing = sub(sim->motions[first->body].velocity, sim->motions[second->body].velocity);
    event->point = frame_point(&viewer, deepest_point(&found.manifolds[0])->position);
    event->normal = second->sensor ? negate(normal) : normal;
    event->speed = reel_max(dot(closing, normal), 0);
    event->surface = second->sensor ? second->surface : first->surface;
}

void phys_begin_touch(simulation *sim, pair *near) {
    reel_physics_event event = describe(sim, near, REEL_PHYSICS_EVENT_KIND_BEGIN);
    const patch *hardest = NULL;
    for (int at = near->first_patch; at; at = patch_at(sim, at)->next) {
        const patch *contact = patch_at(sim, at);
        hardest = !hardest || contact->push > hardest->push ? contact : hardest;
        event.impulse += contact->push;
    }
    if (hardest) {
        event.point = phys_patch_point(sim, near, hardest, &event.normal).position;
        event.speed = hardest->speed;
        event.surface =
            hardest->surface ? hardest->surface : collider_at(sim, near->colliders[1])->surface;
    } else {
        describe_entry(sim, near, &event);
    }
    near->flags |= PAIR_TOUCHING;
    phys_add_event(sim, &event);
}

void phys_end_touch(simulation *sim, pair *near) {
    if (!(near->flags & PAIR_TOUCHING))
        return;
    near->flags &= ~PAIR_TOUCHING;
    reel_physics_event event = describe(sim, near, REEL_PHYSICS_EVENT_KIND_END);
    phys_add_event(sim, &event);
}
