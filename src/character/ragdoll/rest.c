// Sees a fall through to its end.
#include "doll.h"

// In a person's metres and seconds.
#define STILL_SPEED 0.06f
#define STILL_TIME 0.35f
#define WAKING_SPEED 0.5f
// After this long without strength, a limb that still moves is only trembling in a tight spot.
#define TREMBLING_TIME 4.0f
// Parts of its size.
#define STUCK_DEPTH 0.006f
#define GREATEST_LIFT 0.3f

enum {
    MOST_TOUCHES = 8,
    MOST_RESCUES = 6,
    LIFT_STEPS = 30
};

// The speed of its fastest limb over what it lies on, in a person's metres and seconds. Velocities
// are averaged over a few steps, so that a tremble does not count.
static float measure_unrest(reel_ragdoll *doll, reel_body ground) {
    float fastest = 0;
    reel_vec3 mean = {0};
    for (doll_limb *limb = doll->limbs; limb < doll->limbs + doll->setup.plan->limb_count; limb++) {
        const reel_body_state *state = &limb->state;
        reel_vec3 carried = reel_body_velocity_at(doll->setup.physics, ground, state->center);
        limb->drift = reel_vec3_lerp(limb->drift, reel_vec3_sub(state->velocity, carried), 0.25f);
        limb->roll = reel_vec3_lerp(limb->roll, state->spin, 0.25f);
        float speed = reel_vec3_length(limb->drift) * PERSON_SIZE / doll->size;
        fastest = reel_max(fastest, speed + 0.05f * reel_vec3_length(limb->roll));
        mean = reel_vec3_add_scaled(mean, limb->drift, state->mass / doll->setup.mass);
    }
    if (doll_slack_time(doll) > TREMBLING_TIME)
        fastest = reel_min(fastest, reel_vec3_length(mean) * PERSON_SIZE / doll->size);
    return fastest / doll->tempo;
}

// Whether a limb would be deep in something that does not give way, if all were lifted.
static bool is_stuck(const reel_ragdoll *doll, float lift) {
    reel_query_filter filter = doll_filter(doll);
    filter.ignore_dynamic = true;
    for (int i = 0; i < doll->setup.plan->limb_count; i++) {
        reel_probe probe = doll_probe(doll, i);
        probe.position.y += lift;
        reel_physics_hit hits[MOST_TOUCHES];
        int count =
            reel_physics_overlap(doll->setup.physics, &probe, 0, &filter, hits, MOST_TOUCHES);
        for (int k = 0; k < count && k < MOST_TOUCHES; k++)
            if (hits[k].distance < -STUCK_DEPTH * doll->size && !hits[k].one_way)
                return true;
    }
    return false;
}

// A limb that is in two things at once, such as a step and the floor under it, is pushed from each
// into the other. Then the whole is lifted clear and dropped again, from higher each time so that
// it lands in another way. Tells whether it was.
static bool free_if_stuck(reel_ragdoll *doll) {
    if (doll->rescues == MOST_RESCUES || !is_stuck(doll, 0))
        return false;
    doll->rescues++;
    for (int step = 1; step <= LIFT_STEPS; step++) {
        float lift = GREATEST_LIFT * doll->size * (float)step / LIFT_STEPS;
        if (!is_stuck(doll, lift)) {
            reel_ragdoll_shift(doll,
                               reel_v3(0, lift + 0.02f * doll->size * (float)doll->rescues, 0));
            return true;
        }
    }
    return false;
}

// Takes a part of the motion out of one that keeps rocking or trembling.
static void calm(reel_ragdoll *doll, reel_body ground, float amount) {
    reel_physics *physics = doll->setup.physics;
    for (const doll_limb *limb = doll->limbs; limb < doll->limbs + doll->setup.plan->limb_count;
         limb++) {
        reel_vec3 carried = reel_body_velocity_at(physics, ground, limb->state.center);
        reel_body_set_velocity(physics, limb->body,
                               reel_vec3_lerp(limb->state.velocity, carried, amount));
        reel_body_set_spin(physics, limb->body, reel_vec3_scale(limb->state.spin, 1 - amount));
    }
}

// Something that its trunk or head touches, or none.
static reel_body find_ground(const reel_ragdoll *doll) {
    for (int i = 0; i < doll->setup.plan->limb_count; i++) {
        reel_physics_hit touches[MOST_TOUCHES];
        if (doll->setup.plan->limbs[i].role > ROLE_HEAD)
            continue;
        int count =
            reel_body_touches(doll->setup.physics, doll->limbs[i].body, touches, MOST_TOUCHES);
        for (int k = 0; k < count && k < MOST_TOUCHES; k++)
            if (doll_find_limb(doll, touches[k].body) < 0 &&
                touches[k].distance < 0.01f * doll->size)
                return touches[k].body;
    }
    return (reel_body){0};
}

// Sleep ends any tremble, unless its ground moves or its muscles still have work to do.
static void settle(reel_ragdoll *doll, reel_body ground) {
    reel_body bodies[REEL_MAX_LIMBS];
    for (int i = 0; i < doll->setup.plan->limb_count; i++)
        bodies[i] = doll->limbs[i].body;
    doll->phase = REEL_RAGDOLL_PHASE_RESTING;
    if (doll_slack_time(doll) > 0 && !reel_body_get_state(doll->setup.physics, ground).awake)
        reel_physics_sleep(doll->setup.physics, bodies, doll->setup.plan->limb_count);
}

void doll_step_fallen(reel_ragdoll *doll, float seconds) {
    reel_body ground = find_ground(doll);
    float unrest = measure_unrest(doll, ground);
    float trunk_speed = reel_vec3_length(doll->limbs[0].state.velocity) * PERSON_SIZE / doll->size;
    doll->age += seconds;
    // It may also have come down on its hands and knees, or be floating.
    bool has_stopped = doll->age * doll->tempo > 1 && trunk_speed < doll->tempo;
    bool is_at_peace = doll->phase == REEL_RAGDOLL_PHASE_RESTING && doll_slack_time(doll) > 0;
    if ((ground.id || has_stopped || doll->time_down > 0) && !is_at_peace)
        doll->time_down += seconds;
    float slack_for = doll_slack_time(doll);
    if (slack_for > 2 && unrest < WAKING_SPEED && doll->phase == REEL_RAGDOLL_PHASE_FALLING)
        calm(doll, ground, reel_min(reel_min(2 * slack_for, 9) * seconds * doll->tempo, 0.5f));
    bool is_adjusting = doll_tighten_limits(doll, seconds);
    doll->time_still = unrest < STILL_SPEED && !is_adjusting ? doll->time_still + seconds : 0;
    // One that came to rest with strength left may have sunk into something since.
    bool has_slept = !doll->limbs[0].state.awake;
    if (doll->phase == REEL_RAGDOLL_PHASE_RESTING &&
        (unrest > WAKING_SPEED || (has_slept && free_if_stuck(doll)))) {
        doll->time_still = 0;
        doll->phase = REEL_RAGDOLL_PHASE_FALLING;
        doll->def.strength = 0;
        doll->time_down = seconds;
    }
    if (doll->phase == REEL_RAGDOLL_PHASE_RESTING)
        return;
    if (doll->time_still * doll->tempo > STILL_TIME && free_if_stuck(doll))
        doll->time_still = 0;
    doll->came_to_rest = doll->time_still * doll->tempo > STILL_TIME;
    if (doll->came_to_rest) {
        settle(doll, ground);
        return;
    }
    // To the simulation, a small one looks as good as still all the time.
    reel_body_wake(doll->setup.physics, doll->limbs[0].body);
}
