// The life of a ragdoll: blows, falls and rest.
#include <reel/hash.h>

#include "anim/internal.h"
#include "base/internal.h"
#include "doll.h"
#include "reel_fields.h"

#define PERSON_MASS 70.0f
#define FLESH_DENSITY 1000.0f
// A smaller one would cross its own length in a step or two, so it feels less gravity.
#define SMALLEST_AT_FULL_GRAVITY 0.9f
#define FLINCH_FADE 0.25f

static bool check_setup(const reel_ragdoll_setup *setup, reel_error *error) {
    float size = setup->scale * setup->plan->size;
    if (!(size >= 0.005f && size <= 500))
        return reel_fail(error, "a ragdoll must be from 0.005 to 500 m long, not %g", size);
    if (!(setup->mass >= 0 && setup->mass <= 1e12f))
        return reel_fail(error, "mass: must be from 0 to 1e12, not %g", setup->mass);
    return setup->filter.group != 0 || reel_fail(error, "a ragdoll needs a group");
}

static void size_up(reel_ragdoll *doll) {
    const reel_ragdoll_plan *plan = doll->setup.plan;
    doll->size = doll->setup.scale * plan->size;
    doll->gravity_scale = reel_min(doll->size / SMALLEST_AT_FULL_GRAVITY, 1);
    doll->tempo = sqrtf(doll->gravity_scale * PERSON_SIZE / doll->size);
    float density = plan->is_humanoid ? PERSON_MASS / (PERSON_SIZE * PERSON_SIZE * PERSON_SIZE)
                                      : FLESH_DENSITY * plan->volume;
    if (doll->setup.mass == 0)
        doll->setup.mass = density * doll->size * doll->size * doll->size;
}

reel_ragdoll *reel_ragdoll_create(const reel_ragdoll_setup *setup, const reel_node_motion *nodes,
                                  reel_error *error) {
    if (!check_setup(setup, error))
        return NULL;
    int count = reel_rig_model(setup->plan->rig)->node_count;
    reel_ragdoll *doll =
        reel_arena_alloc(setup->arena, sizeof *doll + 2 * sizeof(reel_transform) * count);
    if (!doll) {
        reel_arena_fail(setup->arena, error);
        return NULL;
    }
    doll->setup = *setup;
    doll->phase = REEL_RAGDOLL_PHASE_STANDING;
    doll->node_count = count;
    doll->held = (reel_transform *)(doll + 1);
    doll->risen = doll->held + count;
    size_up(doll);
    if (reel_fields_resolve(&reel_ragdoll_def_fields, &doll->def, error) &&
        doll_make_bodies(doll, nodes, error))
        return doll;
    reel_ragdoll_destroy(doll);
    return NULL;
}

void reel_ragdoll_destroy(reel_ragdoll *doll) {
    if (!doll)
        return;
    doll_remove_bodies(doll);
    reel_arena_free(doll->setup.arena, doll,
                    sizeof *doll + 2 * sizeof(reel_transform) * doll->node_count);
}

// The limb that carries a node, or -1.
static int require_limb(const reel_ragdoll *doll, const char *name, reel_error *error) {
    int node = reel_rig_require_node(doll->setup.plan->rig, name ? name : "", error);
    if (node >= 0 && doll->setup.plan->node_limbs[node] < 0)
        reel_fail(error, "the node '%s' is on no limb", name);
    return node < 0 ? -1 : doll->setup.plan->node_limbs[node];
}

static int find_struck(const reel_ragdoll *doll, const char *node, reel_vec3 point,
                       reel_error *error) {
    if (node && node[0])
        return require_limb(doll, node, error);
    int nearest = doll->setup.plan->chest;
    for (int i = 0; i < doll->setup.plan->limb_count && reel_vec3_length(point) > 0; i++)
        if (reel_vec3_distance(point, doll->limbs[i].state.center) <
            reel_vec3_distance(point, doll->limbs[nearest].state.center))
            nearest = i;
    return nearest;
}

// The blow is shared out by nearness. On one light limb alone it would tear at the joints.
static void strike(reel_ragdoll *doll, int struck, reel_vec3 impulse) {
    float shares[REEL_MAX_LIMBS], total = 0;
    int count = doll->setup.plan->limb_count;
    for (int i = 0; i < count; i++) {
        const doll_limb *limb = &doll->limbs[i];
        float distance = reel_vec3_distance(limb->state.center, doll->limbs[struck].state.center) /
                         (0.3f * doll->size);
        shares[i] = limb->is_simulated ? limb->state.mass / (1 + distance * distance) : 0;
        total += shares[i];
    }
    for (int i = 0; i < count && total > 0; i++)
        reel_body_add_impulse(doll->setup.physics, doll->limbs[i].body,
                              reel_vec3_scale(impulse, shares[i] / total),
                              doll->limbs[i].state.center);
    doll_read_bodies(doll);
}

// Notes where each node is in its limb, so that clips no longer move necks and fingers.
static void hold_nodes(reel_ragdoll *doll, const reel_node_motion *nodes) {
    const reel_ragdoll_plan *plan = doll->setup.plan;
    for (int node = 0; node < doll->node_count; node++) {
        int limb = plan->node_limbs[node];
        if (limb < 0)
            continue;
        reel_transform body = {nodes[plan->limbs[limb].node].place.position,
                               doll_animated_turn(doll, limb, nodes),
                               {1, 1, 1}};
        doll->held[node] = reel_transform_relative(&body, &nodes[node].place);
    }
}

// Makes the bodies anew where the nodes show, which is the only way to change their mass.
static bool rebuild(reel_ragdoll *doll, const reel_node_motion *nodes, reel_error *error) {
    reel_body_state states[REEL_MAX_LIMBS];
    uint32_t simulated = 0;
    int count = doll->setup.plan->limb_count;
    for (int i = 0; i < count; i++) {
        states[i] = doll->limbs[i].state;
        simulated |= (uint32_t)(doll->limbs[i].is_simulated && doll->limbs[i].body.id) << i;
    }
    doll_remove_bodies(doll);
    if (!doll_make_bodies(doll, nodes, error))
        return false;
    for (int i = 0; i < count; i++) {
        if (!(simulated >> i & 1))
            continue;
        reel_physics *physics = doll->setup.physics;
        reel_body_teleport(physics, doll->limbs[i].body, states[i].position, states[i].rotation);
        reel_body_set_velocity(physics, doll->limbs[i].body, states[i].velocity);
        reel_body_set_spin(physics, doll->limbs[i].body, states[i].spin);
    }
    doll_read_bodies(doll);
    return true;
}

// Hands over from the pose that shows, which may be that of a flinch or of getting up.
static bool collapse(reel_ragdoll *doll, const reel_node_motion *nodes, reel_error *error) {
    if (doll->def.mass > 0)
        doll->setup.mass = doll->def.mass;
    if (!rebuild(doll, nodes, error))
        return false;
    hold_nodes(doll, nodes);
    return doll_simulate(doll, UINT32_MAX, error);
}

static bool collapse_from_rise(reel_ragdoll *doll, reel_error *error) {
    size_t size = doll->node_count * sizeof(reel_node_motion);
    reel_node_motion *nodes = reel_arena_alloc(doll->setup.arena, size);
    if (!nodes)
        return reel_arena_fail(doll->setup.arena, error);
    for (int node = 0; node < doll->node_count; node++)
        nodes[node].place = doll->risen[node];
    bool is_done = collapse(doll, nodes, error);
    reel_arena_free(doll->setup.arena, nodes, size);
    return is_done;
}

bool reel_ragdoll_fall(reel_ragdoll *doll, const reel_ragdoll_def *def,
                       const reel_node_motion *nodes, reel_error *error) {
    reel_ragdoll_def given = def ? *def : (reel_ragdoll_def){0};
    if (!reel_fields_resolve(&reel_ragdoll_def_fields, &given, error) ||
        find_struck(doll, given.node, given.point, error) < 0)
        return false;
    doll->def = given;
    doll->def.node = NULL;
    if (doll->phase == REEL_RAGDOLL_PHASE_RISING
            ? !collapse_from_rise(doll, error)
            : !doll_is_down(doll) && !collapse(doll, nodes, error))
        return false;
    doll->phase = REEL_RAGDOLL_PHASE_FALLING;
    doll->age = doll->time_down = doll->time_still = 0;
    doll->rescues = 0;
    strike(doll, find_struck(doll, given.node, given.point, error), given.impulse);
    return true;
}

// A limb and all that hang from it, a bit each.
static uint32_t branch_of(const reel_ragdoll_plan *plan, int top) {
    uint32_t branch = 1u << top;
    for (int i = top + 1; i < plan->limb_count; i++)
        branch |= (branch >> plan->limbs[i].parent & 1) << i;
    return branch;
}

static bool loosen(reel_ragdoll *doll, uint32_t branch, const reel_node_motion *nodes,
                   reel_error *error) {
    if (doll->phase != REEL_RAGDOLL_PHASE_STANDING)
        return true;
    doll_match_animation(doll, nodes);
    return doll_simulate(doll, branch & ~1u, error);
}

bool reel_ragdoll_flinch(reel_ragdoll *doll, const reel_flinch_def *def,
                         const reel_node_motion *nodes, reel_error *error) {
    const reel_ragdoll_plan *plan = doll->setup.plan;
    reel_flinch_def given = def ? *def : (reel_flinch_def){0};
    if (!reel_fields_resolve(&reel_flinch_def_fields, &given, error))
        return false;
    int struck = find_struck(doll, given.node, given.point, error);
    if (struck < 0 || !doll->limbs[0].body.id)
        return struck >= 0;
    int top = struck > 0 ? struck : plan->chest;
    while (plan->limbs[top].parent > 0)
        top = plan->limbs[top].parent;
    uint32_t branch = branch_of(plan, top);
    if (!loosen(doll, branch, nodes, error))
        return false;
    for (int i = 0; i < plan->limb_count; i++)
        if (branch >> i & 1)
            doll->limbs[i].flinch_left = given.time;
    strike(doll, struck, given.impulse);
    return true;
}

bool reel_ragdoll_set_limp(reel_ragdoll *doll, const char *node, bool is_limp,
                           const reel_node_motion *nodes, reel_error *error) {
    int top = require_limb(doll, node, error);
    if (top < 0)
        return false;
    uint32_t branch = branch_of(doll->setup.plan, top);
    for (int i = 0; i < doll->setup.plan->limb_count; i++) {
        doll_limb *limb = &doll->limbs[i];
        if (!(branch >> i & 1) || limb->is_limp == is_limp)
            continue;
        limb->is_limp = is_limp;
        limb->flinch_left = 2 * FLINCH_FADE;
    }
    return !is_limp || loosen(doll, branch, nodes, error);
}

bool reel_ragdoll_follows(const reel_ragdoll *doll) {
    return doll->phase == REEL_RAGDOLL_PHASE_STANDING ||
           (doll_is_down(doll) && doll->def.follow_clip);
}

static void step_standing(reel_ragdoll *doll, const reel_node_motion *nodes, float seconds) {
    bool is_needed = false;
    for (int i = 0; i < doll->setup.plan->limb_count; i++) {
        doll_limb *limb = &doll->limbs[i];
        limb->flinch_left = reel_max(limb->flinch_left - seconds, 0);
        if (limb->is_simulated && !limb->is_limp && limb->flinch_left == 0)
            doll_animate(doll, i, nodes);
        is_needed |= limb->is_simulated;
    }
    doll_lead(doll, nodes, seconds);
    doll_tighten_limits(doll, seconds);
    if (!is_needed)
        doll->phase = REEL_RAGDOLL_PHASE_NONE;
}

bool reel_ragdoll_step(reel_ragdoll *doll, const reel_node_motion *nodes, float seconds,
                       reel_error *error) {
    if (!(seconds > 0 && seconds <= 1))
        return reel_fail(error, "a step must be above 0 and at most 1 second, not %g", seconds);
    doll->came_to_rest = false;
    if (doll->phase == REEL_RAGDOLL_PHASE_RISING)
        return doll_step_rise(doll, seconds, error);
    bool was_asleep = !doll->limbs[0].state.awake && doll->phase == REEL_RAGDOLL_PHASE_RESTING;
    if (doll->phase == REEL_RAGDOLL_PHASE_NONE ||
        (was_asleep && !reel_body_get_state(doll->setup.physics, doll->limbs[0].body).awake))
        return true;
    doll_read_bodies(doll);
    if (doll_is_down(doll))
        doll_step_fallen(doll, seconds);
    else
        step_standing(doll, nodes, seconds);
    if (!doll->came_to_rest &&
        (doll->phase != REEL_RAGDOLL_PHASE_RESTING || doll->limbs[0].state.awake))
        doll_work_muscles(doll, nodes, seconds);
    return true;
}

static int pose_standing(const reel_ragdoll *doll, reel_driven_node *driven) {
    int count = 0;
    for (int node = 0; node < doll->node_count; node++) {
        int index = doll->setup.plan->node_limbs[node];
        if (index < 0 || !doll->limbs[index].is_simulated ||
            doll->setup.plan->limbs[index].node != node)
            continue;
        const limb_plan *plan = &doll->setup.plan->limbs[index];
        const doll_limb *limb = &doll->limbs[index];
        driven[count++] = (reel_driven_node){
            .node = node,
            .weight = limb->is_limp ? 1 : ease_between(limb->flinch_left, 0, FLINCH_FADE),
            .position = limb->state.position,
            .rotation = reel_quat_mul(limb->state.rotation, plan->node_rotation),
            .turns_only = !plan->is_loose};
    }
    return count;
}

reel_transform doll_node_place(const reel_ragdoll *doll, int node) {
    const reel_body_state *state = &doll->limbs[doll->setup.plan->node_limbs[node]].state;
    reel_transform body = {state->position, state->rotation, {1, 1, 1}};
    return reel_transform_combine(&body, &doll->held[node]);
}

int reel_ragdoll_pose(const reel_ragdoll *doll, reel_driven_node *driven) {
    if (doll->phase <= REEL_RAGDOLL_PHASE_STANDING)
        return pose_standing(doll, driven);
    int count = 0;
    for (int node = 0; node < doll->node_count; node++) {
        if (doll_is_down(doll) && doll->setup.plan->node_limbs[node] < 0)
            continue;
        reel_transform place = doll_is_down(doll) ? doll_node_place(doll, node) : doll->risen[node];
        driven[count++] = (reel_driven_node){node, 1, place.position, place.rotation};
    }
    return count;
}

reel_ragdoll_status reel_ragdoll_get_status(const reel_ragdoll *doll) {
    const reel_ragdoll_plan *plan = doll->setup.plan;
    reel_vec3 front = reel_quat_rotate(doll->limbs[0].state.rotation, plan_front(plan));
    front = reel_vec3_add(
        front, reel_quat_rotate(doll->limbs[plan->chest].state.rotation, plan_front(plan)));
    reel_ragdoll_status status = {doll->phase, doll->came_to_rest, front.y < 0,
                                  .mass = doll->setup.mass};
    for (int i = 0; i < plan->limb_count; i++) {
        const limb_plan *limb = &plan->limbs[i];
        const reel_body_state *state = &doll->limbs[i].state;
        bool has_body = doll->limbs[i].body.id;
        status.center = reel_vec3_add_scaled(
            status.center, has_body ? state->center : doll->risen[limb->node].position,
            limb->share);
        status.velocity =
            reel_vec3_add_scaled(status.velocity, state->velocity, has_body ? limb->share : 0);
    }
    return status;
}

uint64_t reel_ragdoll_hash(const reel_ragdoll *doll, uint64_t hash) {
    const float values[] = {doll->age,       doll->time_down,    doll->time_still,  doll->bracing,
                            doll->rise.time, doll->rise.elapsed, doll->def.strength};
    hash = reel_hash_bytes(reel_hash_number(hash, doll->phase), values, sizeof values);
    for (int i = 0; i < doll->setup.plan->limb_count; i++)
        hash = reel_hash_bytes(hash + doll->limbs[i].is_limp, &doll->limbs[i].flinch_left,
                               sizeof(float));
    return hash;
}
