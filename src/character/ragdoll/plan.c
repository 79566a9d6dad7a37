// Chooses the limbs of a skeleton, and shares out its mass.
#include <stdlib.h>

#include "doll.h"

// A bone whose flesh is smaller than this part of the model stays with its parent.
#define SMALLEST_LIMB 0.07f

static float longest_side(reel_bounds box) {
    reel_vec3 size = reel_vec3_sub(box.max, box.min);
    return reel_max(reel_max(size.x, size.y), reel_max(size.z, 0));
}

// Leaves a box on each node that is big enough to be a limb, and returns how many are.
static int merge_small_bones(const reel_model *model, const flesh *found, float least,
                             reel_bounds *boxes) {
    for (int node = 0; node < model->node_count; node++)
        boxes[node] = REEL_BOUNDS_EMPTY;
    for (const flesh_point *point = found->points; point < found->points + found->count; point++)
        if (!point->is_prop)
            boxes[point->node] = reel_bounds_add(boxes[point->node], point->position);
    int count = 0;
    for (int node = model->node_count - 1; node >= 0; node--) {
        int parent = model->nodes[node].parent;
        if (longest_side(boxes[node]) >= least) {
            count++;
            continue;
        }
        if (parent >= 0)
            boxes[parent] = reel_bounds_union(boxes[parent], boxes[node]);
        boxes[node] = REEL_BOUNDS_EMPTY;
    }
    return count;
}

// The limb above a node; or, where a skeleton has several roots, the nearest one so far.
static int choose_parent(const reel_ragdoll_plan *plan, int node, const reel_bounds *boxes) {
    const reel_node *nodes = reel_rig_model(plan->rig)->nodes;
    reel_vec3 origin = reel_mat4_point(&nodes[node].rest_matrix, reel_v3(0, 0, 0));
    int nearest = -1;
    float least = INFINITY;
    for (int i = plan->limb_count - 1; i >= 0; i--) {
        reel_bounds box = boxes[plan->limbs[i].node];
        if (reel_rig_is_within(plan->rig, node, plan->limbs[i].node))
            return i;
        float gap =
            reel_vec3_distance(origin, reel_vec3_min(reel_vec3_max(origin, box.min), box.max));
        if (gap < least) {
            least = gap;
            nearest = i;
        }
    }
    return nearest;
}

static bool plan_creature(reel_ragdoll_plan *plan, const flesh *found) {
    const reel_model *model = reel_rig_model(plan->rig);
    reel_bounds *boxes = malloc(model->node_count * sizeof *boxes);
    if (!boxes)
        return false;
    float least = SMALLEST_LIMB * plan->size;
    while (merge_small_bones(model, found, least, boxes) > REEL_MAX_LIMBS)
        least *= 1.1f;
    for (int node = 0; node < model->node_count; node++) {
        if (longest_side(boxes[node]) == 0)
            continue;
        limb_plan limb = {.node = node,
                          .parent = choose_parent(plan, node, boxes),
                          .neutral = REEL_QUAT_IDENTITY,
                          .cone = 0.75f,
                          .lower = -0.35f,
                          .upper = 0.35f};
        plan->limbs[plan->limb_count++] = limb;
    }
    free(boxes);
    return true;
}

static void assign_nodes(reel_ragdoll_plan *plan) {
    const reel_model *model = reel_rig_model(plan->rig);
    for (int node = 0; node < model->node_count; node++) {
        int parent = model->nodes[node].parent;
        plan->node_limbs[node] = parent < 0 ? -1 : plan->node_limbs[parent];
        for (int i = 0; i < plan->limb_count; i++)
            if (plan->limbs[i].node == node)
                plan->node_limbs[node] = i;
    }
    for (limb_plan *limb = plan->limbs; limb < plan->limbs + plan->limb_count; limb++) {
        reel_transform rest = reel_mat4_decompose(&model->nodes[limb->node].rest_matrix);
        limb->origin = rest.position;
        limb->node_rotation = rest.rotation;
        limb->is_loose = limb->parent >= 0 &&
                         !reel_rig_is_within(plan->rig, limb->node, plan->limbs[limb->parent].node);
    }
}

static void share_mass(reel_ragdoll_plan *plan) {
    float total = 0;
    for (limb_plan *limb = plan->limbs; limb < plan->limbs + plan->limb_count; limb++) {
        reel_vec3 size = reel_vec3_scale(limb->size, 1 / plan->size);
        float volume = size.x * size.y * size.z * 0.6f;
        plan->volume += volume;
        // The root evens the masses out, which keeps the joints firm.
        if (!plan->is_humanoid)
            limb->share = sqrtf(volume);
        total += limb->share;
    }
    for (limb_plan *limb = plan->limbs; limb < plan->limbs + plan->limb_count; limb++)
        limb->share /= total;
}

// A muscle is stronger the more it has to hold up, but not in proportion: an arm lifts more than
// itself.
static void size_muscles(reel_ragdoll_plan *plan) {
    for (const limb_plan *load = plan->limbs; load < plan->limbs + plan->limb_count; load++) {
        reel_vec3 middle = reel_vec3_add(load->origin, load->middle);
        for (int i = (int)(load - plan->limbs); i >= 0; i = plan->limbs[i].parent)
            plan->limbs[i].brawn +=
                load->share *
                reel_max(reel_vec3_distance(middle, plan->limbs[i].origin) / plan->size, 0.02f);
    }
    for (int i = 0; i < plan->limb_count; i++)
        plan->limbs[i].brawn = sqrtf(0.2f * plan->limbs[i].brawn);
}

static bool lay_out(reel_ragdoll_plan *plan, flesh *found, reel_error *error) {
    if (!flesh_gather(reel_rig_model(plan->rig), found))
        return reel_fail(error, "out of memory");
    reel_bounds whole = REEL_BOUNDS_EMPTY;
    for (int i = 0; i < found->count; i++)
        if (!found->points[i].is_prop)
            whole = reel_bounds_add(whole, found->points[i].position);
    plan->size = longest_side(whole);
    if (!(plan->size > 1e-9f && plan->size < 1e9f))
        return reel_fail(error, "it has nothing to make limbs of");
    plan->is_humanoid = plan_humanoid(plan);
    if (!plan->is_humanoid && !plan_creature(plan, found))
        return reel_fail(error, "out of memory");
    if (plan->limb_count == 0)
        return reel_fail(error, "it has nothing to make limbs of");
    assign_nodes(plan);
    for (int i = 0; i < plan->limb_count; i++)
        flesh_fit_limb(found, plan, i);
    share_mass(plan);
    size_muscles(plan);
    return true;
}

reel_ragdoll_plan *reel_ragdoll_plan_create(const reel_rig *rig, reel_error *error) {
    size_t node_count = reel_rig_model(rig)->node_count;
    reel_ragdoll_plan *plan = calloc(1, sizeof *plan + node_count * sizeof *plan->node_limbs);
    if (!plan) {
        reel_fail(error, "out of memory");
        return NULL;
    }
    plan->rig = rig;
    plan->axes = REEL_QUAT_IDENTITY;
    flesh found = {0};
    bool is_done = lay_out(plan, &found, error);
    free(found.points);
    if (is_done)
        return plan;
    free(plan);
    return NULL;
}

void reel_ragdoll_plan_destroy(reel_ragdoll_plan *plan) {
    free(plan);
}
