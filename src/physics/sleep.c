// Bodies that touch or are joined form an island, which sleeps once all of them have rested.
#include "physics/step.h"

#define TIME_TO_SLEEP 0.5f

// Islands are not kept up to date, but found afresh this often, and only if something has rested.
enum {
    STEPS_BETWEEN_SEARCHES = 8
};

static void activate_pairs(simulation *sim, const rigid_body *owner) {
    EACH_PAIR (at, sim, owner)
        bitset_add(&sim->active_pairs, at / 2);
}

void phys_wake(simulation *sim, int body_index) {
    if (body_at(sim, body_index)->type == REEL_BODY_TYPE_STATIC)
        return;
    sim->motions[body_index].rest_time = 0;
    for (int index = body_index; !is_awake(sim, index);) {
        rigid_body *sleeper = body_at(sim, index);
        int next = sleeper->next_sleeper;
        sleeper->next_sleeper = index;
        sim->poses[index].awake = 1;
        sim->motions[index].rest_time = 0;
        sim->wakes++;
        bitset_add(&sim->awake_bodies, index);
        activate_pairs(sim, sleeper);
        index = next;
    }
}

void phys_wake_around(simulation *sim, int body_index) {
    const rigid_body *owner = body_at(sim, body_index);
    phys_wake(sim, body_index);
    activate_pairs(sim, owner);
    EACH_PAIR (at, sim, owner) {
        const pair *near = pair_at(sim, at / 2);
        int other = near->bodies[1 - at % 2];
        bool holds =
            near->first_patch || (near->flags & PAIR_LIQUID && near->flags & PAIR_TOUCHING);
        if (holds && is_dynamic(sim, other))
            phys_wake(sim, other);
    }
    EACH_JOINT (at, sim, owner)
        phys_wake(sim, joint_at(sim, at / 2)->bodies[1 - at % 2]);
}

void phys_put_to_sleep(simulation *sim, int body_index) {
    sim->poses[body_index].awake = 0;
    sim->motions[body_index].velocity = sim->motions[body_index].spin = splat(0);
    bitset_remove(&sim->awake_bodies, body_index);
}

static void sleep_with(simulation *sim, int index, int leader) {
    phys_put_to_sleep(sim, index);
    body_at(sim, index)->next_sleeper = body_at(sim, leader)->next_sleeper;
    body_at(sim, leader)->next_sleeper = index;
}

void reel_physics_sleep(reel_physics *physics, const reel_body *bodies, int count) {
    simulation *sim = physics->state;
    int leader = 0;
    for (int i = 0; i < count && !sim->settings.never_sleeps; i++) {
        int index = find_body(sim, bodies[i]);
        if (!is_awake(sim, index) || !is_dynamic(sim, index))
            continue;
        leader = leader ? leader : index;
        sleep_with(sim, index, leader);
    }
}

static int find_root(int *parents, int index) {
    while (parents[index] != index) {
        parents[index] = parents[parents[index]];
        index = parents[index];
    }
    return index;
}

// The lower number becomes the root, so all that is joined to body 0 has that as its root.
static void unite(int *parents, int first, int second) {
    int a = find_root(parents, first);
    int b = find_root(parents, second);
    parents[a > b ? a : b] = a > b ? b : a;
}

static void unite_constraints(const simulation *sim, int *parents, const constraint_list *list) {
    for (const constraint *item = list->items; item && item < list->items + list->count; item++)
        if (is_awake(sim, item->bodies[0]) && is_awake(sim, item->bodies[1]))
            unite(parents, item->bodies[0], item->bodies[1]);
}

static bool has_rested(const simulation *sim, int index) {
    if (sim->motions[index].rest_time < TIME_TO_SLEEP)
        return false;
    return !body_at(sim, index)->never_sleeps && is_dynamic(sim, index);
}

// A kinematic body is awake only while it moves.
static void stop_kinematic_bodies(step *work) {
    simulation *sim = work->sim;
    for (int i = 0; i < work->awake.count; i++) {
        int index = work->awake.items[i];
        const body_motion *motion = &sim->motions[index];
        if (is_zero(motion->velocity) && is_zero(motion->spin) && !is_dynamic(sim, index) &&
            !body_at(sim, index)->never_sleeps)
            phys_put_to_sleep(sim, index);
    }
}

bool phys_find_sleepers(step *work) {
    simulation *sim = work->sim;
    if (sim->settings.never_sleeps || sim->step_count % STEPS_BETWEEN_SEARCHES != 0)
        return true;
    stop_kinematic_bodies(work);
    if (!REEL_RESERVE(NULL, work->spare.items, work->spare.capacity, pool_end(&sim->bodies)))
        return false;
    // Restless bodies start out joined to body 0.
    int *parents = work->spare.items;
    int rested = 0;
    parents[0] = 0;
    BITSET_EACH (index, &sim->awake_bodies) {
        parents[index] = has_rested(sim, index) ? index : 0;
        rested |= parents[index];
    }
    if (!rested)
        return true;
    unite_constraints(sim, parents, &work->contacts);
    unite_constraints(sim, parents, &work->joints);
    BITSET_EACH (index, &sim->awake_bodies) {
        int root = find_root(parents, index);
        if (root != 0)
            sleep_with(sim, index, root);
    }
    return true;
}
