// Getting up: finds a clip, stands it where the ragdoll lies, and fades into it.
#include <string.h>

#include "doll.h"
#include "reel_fields.h"

// How much longer the fade takes if it has to roll over, or has no clip to fade into.
#define ROLLING_FADE 1.8f
#define UNAIDED_FADE 2.4f
// A fall that is played backwards would be too brisk at its own speed.
#define REVERSED_SPEED 0.7f

typedef struct rise_choice {
    int clip;
    // In the clip's seconds.
    float start, end;
    float speed, fade;
} rise_choice;

// Whether a name holds a word, whatever its case and punctuation.
static bool name_holds(const char *name, const char *word) {
    char letters[128];
    size_t length = 0;
    for (; *name && length + 1 < sizeof letters; name++)
        if ((*name | 32) >= 'a' && (*name | 32) <= 'z')
            letters[length++] = (char)(*name | 32);
    letters[length] = 0;
    return strstr(letters, word) != NULL;
}

// Samples a clip and returns where a limb's body is in the model.
static reel_transform limb_at(const reel_ragdoll *doll, reel_pose *pose, int limb, int clip,
                              float time) {
    const limb_plan *plan = &doll->setup.plan->limbs[limb];
    reel_pose_sample(pose, clip, time);
    reel_transform place = reel_pose_global(pose, plan->node);
    place.rotation = reel_quat_mul(place.rotation, reel_quat_inverse(plan->node_rotation));
    return place;
}

// How well a moment of a clip suits the way that it lies: below 0 if the clip is not lying down.
static float suitability(const reel_ragdoll *doll, reel_pose *pose, int clip, float time) {
    const reel_ragdoll_plan *plan = doll->setup.plan;
    reel_quat turn = limb_at(doll, pose, plan->chest, clip, time).rotation;
    if (reel_quat_rotate(turn, plan_up(plan)).y > 0.6f)
        return -1;
    bool is_face_down = reel_quat_rotate(turn, plan_front(plan)).y < 0;
    return is_face_down == reel_ragdoll_get_status(doll).face_down ? 2 : 1;
}

// A clip that gets up is best, then a fall played backwards, then the first pose of standing idle.
static rise_choice find_clip(const reel_ragdoll *doll, reel_pose *pose) {
    static const char *const rises[] = {"getup", "gettingup", "standup", "standingup", "rise"};
    static const char *const falls[] = {"knockdown", "death", "die", "dying", "fall", "liedown"};
    const reel_model *model = reel_rig_model(doll->setup.plan->rig);
    rise_choice best = {REEL_REST_POSE, .speed = 1, .fade = UNAIDED_FADE};
    float best_score = 0;
    for (int clip = 0; clip < model->clip_count; clip++) {
        const char *name = model->clips[clip].name;
        float length = model->clips[clip].duration, score = 0;
        rise_choice choice = {clip, .speed = 1, .fade = UNAIDED_FADE};
        bool is_rise = false, is_fall = false;
        for (int i = 0; i < REEL_COUNT(rises); i++)
            is_rise |= name_holds(name, rises[i]);
        for (int i = 0; i < REEL_COUNT(falls); i++)
            is_fall |= name_holds(name, falls[i]) && !name_holds(name, "pose");
        if (is_rise || is_fall) {
            choice = is_rise ? (rise_choice){clip, 0, length, 1}
                             : (rise_choice){clip, length, 0, -REVERSED_SPEED};
            float fit = suitability(doll, pose, clip, choice.start);
            choice.fade = fit == 2 ? 1 : ROLLING_FADE;
            score = fit > 0 ? fit + (is_rise ? 3.0f : 1.0f) : 0;
        } else if (name_holds(name, "idle") && suitability(doll, pose, clip, 0) < 0) {
            score = 1 / (float)strlen(name);
        }
        if (score > best_score) {
            best_score = score;
            best = choice;
        }
    }
    return best;
}

static bool choose_clip(const reel_ragdoll *doll, const reel_get_up_def *def, reel_pose *pose,
                        rise_choice *choice, reel_error *error) {
    const reel_rig *rig = doll->setup.plan->rig;
    const char *names[] = {def->back, def->front};
    *choice = find_clip(doll, pose);
    for (int side = 0; side < 2; side++) {
        if (!names[side] || !names[side][0])
            continue;
        int clip = reel_rig_find_clip(rig, names[side]);
        if (clip < 0) {
            reel_suggestion suggestion = {.wanted = names[side]};
            for (int other = 0; other < reel_rig_model(rig)->clip_count; other++)
                reel_suggestion_offer(&suggestion, reel_rig_clip_name(rig, other));
            return reel_fail(error, "the model has no clip '%s'%s", names[side], suggestion.hint);
        }
        if (side == reel_ragdoll_get_status(doll).face_down)
            *choice = (rise_choice){clip, 0, reel_rig_model(rig)->clips[clip].duration, 1, 1};
    }
    return true;
}

// The turn about Y that brings one rotation nearest to another.
static reel_quat yaw_between(reel_quat from, reel_quat to) {
    reel_quat change = reel_quat_mul(to, reel_quat_inverse(from));
    return reel_quat_normalize((reel_quat){0, change.y, 0, change.w});
}

// Where the model must stand for its hips to be over the ragdoll's, and its spine to lie that way.
static void place_model(const reel_ragdoll *doll, reel_transform hips, reel_transform *placement) {
    const reel_body_state *lying = &doll->limbs[0].state;
    reel_vec3 up = plan_up(doll->setup.plan);
    reel_vec3 from = reel_quat_rotate(hips.rotation, up),
              to = reel_quat_rotate(lying->rotation, up);
    placement->rotation = yaw_between(hips.rotation, lying->rotation);
    if (fabsf(from.y) < 0.7f && fabsf(to.y) < 0.7f)
        placement->rotation =
            reel_quat_axis_angle(UP, (float)(reel_atan2(to.x, to.z) - reel_atan2(from.x, from.z)));
    reel_vec3 offset =
        reel_quat_rotate(placement->rotation, reel_vec3_mul(hips.position, placement->scale));
    placement->position = reel_vec3_sub(lying->position, offset);
    placement->position.y = reel_ragdoll_base(doll).y;

    // It stands on what is under its hips, and stays on this side of walls.
    reel_query_filter filter = doll_filter(doll);
    reel_physics_hit hit;
    if (reel_physics_ray(doll->setup.physics, lying->center, reel_v3(0, -0.5f * doll->size, 0),
                         &filter, &hit))
        placement->position.y = hit.point.y;
    reel_vec3 shift = reel_vec3_sub(placement->position, lying->center);
    shift.y = 0;
    if (reel_physics_ray(doll->setup.physics, lying->center, shift, &filter, &hit))
        placement->position = reel_v3(lying->center.x, placement->position.y, lying->center.z);
}

static void place_nodes(reel_ragdoll *doll, const reel_pose *pose) {
    const reel_node *nodes = reel_rig_model(doll->setup.plan->rig)->nodes;
    for (int node = 0; node < doll->node_count; node++) {
        int parent = nodes[node].parent;
        reel_transform local = reel_pose_local(pose, node);
        doll->risen[node] = reel_transform_combine(
            parent < 0 ? &doll->rise.placement : &doll->risen[parent], &local);
    }
}

// The node whose space a node fades in: its parent, or for a loose limb the limb that it hangs
// from.
static int fades_within(const reel_ragdoll_plan *plan, int node) {
    int index = plan->node_limbs[node];
    if (index >= 0 && plan->limbs[index].node == node && plan->limbs[index].is_loose)
        return plan->limbs[plan->limbs[index].parent].node;
    return reel_rig_model(plan->rig)->nodes[node].parent;
}

// Keeps how it lies, node by node. Nodes that are on no limb are where the clip has them.
static void freeze(reel_ragdoll *doll, const reel_pose *pose) {
    const reel_ragdoll_plan *plan = doll->setup.plan;
    place_nodes(doll, pose);
    for (int node = 0; node < doll->node_count; node++)
        if (plan->node_limbs[node] >= 0)
            doll->risen[node] = doll_node_place(doll, node);
    for (int node = 0; node < doll->node_count; node++) {
        int within = fades_within(plan, node);
        doll->held[node] = reel_transform_relative(
            within < 0 ? &doll->rise.placement : &doll->risen[within], &doll->risen[node]);
    }
}

static void fade_from_frozen(reel_ragdoll *doll, reel_pose *pose, float amount) {
    const reel_ragdoll_plan *plan = doll->setup.plan;
    const reel_node *nodes = reel_rig_model(plan->rig)->nodes;
    place_nodes(doll, pose);
    for (int node = 0; node < doll->node_count; node++)
        if (fades_within(plan, node) == nodes[node].parent)
            reel_pose_blend_local(pose, node, &doll->held[node], amount);
    for (const limb_plan *limb = plan->limbs; limb < plan->limbs + plan->limb_count; limb++) {
        if (!limb->is_loose)
            continue;
        int within = fades_within(plan, limb->node);
        const reel_transform *held = &doll->held[limb->node];
        reel_transform local =
            reel_transform_relative(&doll->risen[within], &doll->risen[limb->node]);
        local.position = reel_vec3_lerp(local.position, held->position, amount);
        local.rotation = reel_quat_slerp(local.rotation, held->rotation, amount);
        reel_transform carrier = reel_pose_global(pose, within);
        reel_transform global = reel_transform_combine(&carrier, &local);
        reel_pose_set_global(pose, limb->node, &global);
    }
}

// How far above the model's origin the lowest of its limbs' middles is.
static float clearance(const reel_ragdoll *doll) {
    float lowest = INFINITY;
    for (int i = 0; i < doll->setup.plan->limb_count; i++) {
        const limb_plan *limb = &doll->setup.plan->limbs[i];
        const reel_transform *place = &doll->risen[limb->node];
        reel_vec3 middle =
            reel_quat_rotate(place->rotation, unrotate(limb->node_rotation, limb->middle));
        lowest = reel_min(lowest, place->position.y + middle.y * doll->setup.scale);
    }
    return lowest - doll->rise.placement.position.y;
}

bool doll_step_rise(reel_ragdoll *doll, float seconds, reel_error *error) {
    doll_rise *rise = &doll->rise;
    reel_pose *pose = reel_pose_create(doll->setup.plan->rig, NULL, error);
    if (!pose)
        return false;
    rise->elapsed += seconds;
    float faded = rise->fade > 0 ? ease_between(rise->elapsed, 0, rise->fade) : 1;
    rise->time += rise->speed * seconds * faded;
    bool is_over = (rise->time - rise->end) * rise->speed >= 0;
    reel_pose_sample(pose, rise->clip, is_over ? rise->end : rise->time);
    place_nodes(doll, pose);
    if (faded < 1) {
        // Poses that both clear the ground may not do so half way between.
        float wanted = reel_lerp(rise->clearance, clearance(doll), faded);
        fade_from_frozen(doll, pose, 1 - faded);
        place_nodes(doll, pose);
        float lift = wanted - clearance(doll);
        for (int node = 0; node < doll->node_count; node++)
            doll->risen[node].position.y += lift;
    } else if (is_over) {
        doll->phase = REEL_RAGDOLL_PHASE_NONE;
    }
    reel_pose_destroy(pose);
    return true;
}

bool reel_ragdoll_get_up(reel_ragdoll *doll, const reel_get_up_def *def, reel_transform *placement,
                         reel_error *error) {
    reel_get_up_def given = def ? *def : (reel_get_up_def){0};
    if (!reel_fields_resolve(&reel_get_up_def_fields, &given, error))
        return false;
    if (!doll_is_down(doll))
        return reel_fail(error, "it is not down");
    reel_pose *pose = reel_pose_create(doll->setup.plan->rig, NULL, error);
    rise_choice choice;
    bool is_chosen = pose && choose_clip(doll, &given, pose, &choice, error);
    if (is_chosen) {
        place_model(doll, limb_at(doll, pose, 0, choice.clip, choice.start), placement);
        doll->rise = (doll_rise){.clip = choice.clip,
                                 .time = choice.start,
                                 .speed = choice.speed * given.speed,
                                 .end = choice.end,
                                 .fade = choice.fade * given.fade,
                                 .placement = *placement};
        freeze(doll, pose);
        doll->rise.clearance = clearance(doll);
        doll_remove_bodies(doll);
        doll->phase = REEL_RAGDOLL_PHASE_RISING;
    }
    reel_pose_destroy(pose);
    return is_chosen;
}
