// Finds the elbows, knees and head, by name or else by shape. The rest follows from the hierarchy.
#include <reel/humanoid.h>

#include <stdlib.h>

#include "asset/model_private.h"
#include "joint_names.h"

typedef struct joint {
    bool is_bone;
    joint_meaning meaning;
} joint;

typedef struct search {
    const reel_model *model;
    joint *joints;
    int *nodes;
} search;

static const struct {
    const char *name;
    reel_body_part parent;
} parts[REEL_BODY_PARTS] = {
    {"hips", REEL_BODY_PART_HIPS},
    {"spine", REEL_BODY_PART_HIPS},
    {"chest", REEL_BODY_PART_SPINE},
    {"neck", REEL_BODY_PART_CHEST},
    {"head", REEL_BODY_PART_NECK},
    {"left_shoulder", REEL_BODY_PART_CHEST},
    {"left_upper_arm", REEL_BODY_PART_LEFT_SHOULDER},
    {"left_lower_arm", REEL_BODY_PART_LEFT_UPPER_ARM},
    {"left_hand", REEL_BODY_PART_LEFT_LOWER_ARM},
    {"left_upper_leg", REEL_BODY_PART_HIPS},
    {"left_lower_leg", REEL_BODY_PART_LEFT_UPPER_LEG},
    {"left_foot", REEL_BODY_PART_LEFT_LOWER_LEG},
    {"left_toes", REEL_BODY_PART_LEFT_FOOT},
    {"right_shoulder", REEL_BODY_PART_CHEST},
    {"right_upper_arm", REEL_BODY_PART_RIGHT_SHOULDER},
    {"right_lower_arm", REEL_BODY_PART_RIGHT_UPPER_ARM},
    {"right_hand", REEL_BODY_PART_RIGHT_LOWER_ARM},
    {"right_upper_leg", REEL_BODY_PART_HIPS},
    {"right_lower_leg", REEL_BODY_PART_RIGHT_UPPER_LEG},
    {"right_foot", REEL_BODY_PART_RIGHT_LOWER_LEG},
    {"right_toes", REEL_BODY_PART_RIGHT_FOOT},
};

const char *reel_body_part_name(reel_body_part part) {
    return (unsigned)part < REEL_BODY_PARTS ? parts[part].name : "";
}

reel_body_part reel_body_part_parent(reel_body_part part) {
    return (unsigned)part < REEL_BODY_PARTS ? parts[part].parent : REEL_BODY_PART_HIPS;
}

static reel_vec3 place_of(const search *state, int node) {
    return model_node_place(state->model, node);
}

static bool is_below(const search *state, int node, int ancestor) {
    return reel_model_is_within(state->model, node, ancestor);
}

static int common_ancestor(const search *state, int first, int second) {
    while (first != second && first >= 0 && second >= 0) {
        if (first > second)
            first = state->model->nodes[first].parent;
        else
            second = state->model->nodes[second].parent;
    }
    return first == second ? first : -1;
}

static int bone_above(const search *state, int node) {
    while (node >= 0) {
        node = state->model->nodes[node].parent;
        if (node >= 0 && state->joints[node].is_bone)
            break;
    }
    return node;
}

// The first such bone, which is below `ancestor` unless that is -1.
static int find_named(const search *state, joint_role role, joint_side side, int ancestor) {
    for (int node = ancestor + 1; node < state->model->node_count; node++) {
        const joint *candidate = &state->joints[node];
        if (candidate->is_bone && candidate->meaning.role == role &&
            candidate->meaning.side == side && (ancestor < 0 || is_below(state, node, ancestor)))
            return node;
    }
    return -1;
}

static int only_child(const search *state, int parent) {
    int child = -1;
    for (int node = parent + 1; parent >= 0 && node < state->model->node_count; node++) {
        if (!state->joints[node].is_bone || bone_above(state, node) != parent)
            continue;
        if (child >= 0)
            return -1;
        child = node;
    }
    return child;
}

static void find_by_names(search *state) {
    state->nodes[REEL_BODY_PART_HEAD] = find_named(state, JOINT_HEAD, JOINT_MIDDLE, -1);
    for (joint_side side = JOINT_LEFT; side <= JOINT_RIGHT; side++) {
        int *nodes = state->nodes + (ptrdiff_t)side * REEL_BODY_SIDE;
        nodes[REEL_BODY_PART_LEFT_LOWER_ARM] = find_named(state, JOINT_LOWER_ARM, side, -1);
        // "Leg" is the thigh in some rigs and the shin in others, so the knee is the lower one.
        int knee = find_named(state, JOINT_LOWER_LEG, side, -1);
        int lower = knee < 0 ? -1 : find_named(state, JOINT_LOWER_LEG, side, knee);
        bool has_thigh = knee >= 0 && bone_above(state, knee) >= 0 &&
                         state->joints[bone_above(state, knee)].meaning.side == side;
        nodes[REEL_BODY_PART_LEFT_LOWER_LEG] = lower >= 0 && !has_thigh ? lower : knee;
    }
}

static int farthest_along(const search *state, reel_vec3 direction) {
    int best = -1;
    float reach = -INFINITY;
    for (int node = 0; node < state->model->node_count; node++) {
        float along = reel_vec3_dot(place_of(state, node), direction);
        if (state->joints[node].is_bone && along >= reach) {
            best = node;
            reach = along;
        }
    }
    return best;
}

// An elbow or a knee is the joint with the longest bones on both sides of it.
static int find_hinge(const search *state, int tip, int trunk) {
    int best = -1;
    float best_score = 0;
    for (int end = tip; end > trunk; end = bone_above(state, end)) {
        int hinge = bone_above(state, end), start = bone_above(state, hinge);
        if (start <= trunk)
            break;
        float score = reel_vec3_distance(place_of(state, end), place_of(state, hinge)) *
                      reel_vec3_distance(place_of(state, hinge), place_of(state, start));
        if (score > best_score) {
            best = hinge;
            best_score = score;
        }
    }
    return best;
}

static void find_pair_by_shape(search *state, reel_body_part left, reel_vec3 outwards) {
    if (state->nodes[left] >= 0 && state->nodes[left + REEL_BODY_SIDE] >= 0)
        return;
    int left_tip = farthest_along(state, outwards);
    int right_tip = farthest_along(state, reel_v3(-outwards.x, outwards.y, -outwards.z));
    int trunk = common_ancestor(state, left_tip, right_tip);
    state->nodes[left] = trunk < 0 ? -1 : find_hinge(state, left_tip, trunk);
    state->nodes[left + REEL_BODY_SIDE] = trunk < 0 ? -1 : find_hinge(state, right_tip, trunk);
}

static float span_along(const search *state, reel_vec3 direction) {
    int first = farthest_along(state, reel_vec3_negate(direction));
    int last = farthest_along(state, direction);
    return first < 0 ? 0
                     : reel_vec3_dot(reel_vec3_sub(place_of(state, last), place_of(state, first)),
                                     direction);
}

// A body is wider than it is deep, and its toes point forwards.
static reel_vec3 guess_left(const search *state) {
    reel_vec3 left = reel_v3(1, 0, 0), other = reel_v3(0, 0, -1);
    left = span_along(state, other) > span_along(state, left) ? other : left;
    int toe = farthest_along(state, reel_v3(0, -1, 0)), ankle = bone_above(state, toe);
    if (ankle < 0)
        return left;
    reel_vec3 foot = reel_vec3_sub(place_of(state, toe), place_of(state, ankle));
    float ahead = reel_vec3_dot(reel_vec3_normalize(foot), reel_vec3_cross(left, reel_v3(0, 1, 0)));
    return ahead < -0.3f ? reel_vec3_negate(left) : left;
}

// Without names, the body is taken to stand upright.
static void find_by_shape(search *state) {
    reel_vec3 left = guess_left(state);
    find_pair_by_shape(state, REEL_BODY_PART_LEFT_LOWER_ARM, reel_v3(left.x, 0.1f, left.z));
    find_pair_by_shape(state, REEL_BODY_PART_LEFT_LOWER_LEG, reel_v3(left.x, -3, left.z));
    if (state->nodes[REEL_BODY_PART_HEAD] < 0)
        state->nodes[REEL_BODY_PART_HEAD] = farthest_along(state, reel_v3(0, 1, 0));
}

static int find_next(const search *state, joint_role role, joint_side side, int parent) {
    int named = parent < 0 ? -1 : find_named(state, role, side, parent);
    return named >= 0 ? named : only_child(state, parent);
}

static void complete_limbs(search *state, joint_side side) {
    int *nodes = state->nodes + (ptrdiff_t)side * REEL_BODY_SIDE;
    int elbow = nodes[REEL_BODY_PART_LEFT_LOWER_ARM], knee = nodes[REEL_BODY_PART_LEFT_LOWER_LEG];
    nodes[REEL_BODY_PART_LEFT_UPPER_ARM] = bone_above(state, elbow);
    nodes[REEL_BODY_PART_LEFT_HAND] = find_next(state, JOINT_HAND, side, elbow);
    nodes[REEL_BODY_PART_LEFT_UPPER_LEG] = bone_above(state, knee);
    int foot = find_next(state, JOINT_FOOT, side, knee);
    foot = foot >= 0 ? foot : find_named(state, JOINT_FOOT, side, -1);
    nodes[REEL_BODY_PART_LEFT_FOOT] = foot;
    nodes[REEL_BODY_PART_LEFT_TOES] = find_next(state, JOINT_TOES, side, foot);
}

// The bone strictly between two others that is nearest to a share of the way down.
static int find_between(const search *state, int top, int bottom, float share) {
    if (top < 0 || !is_below(state, bottom, top))
        return -1;
    reel_vec3 wanted = reel_vec3_lerp(place_of(state, top), place_of(state, bottom), share);
    int best = -1;
    for (int node = bone_above(state, bottom); node > top; node = bone_above(state, node)) {
        if (best < 0 || reel_vec3_distance(place_of(state, node), wanted) <
                            reel_vec3_distance(place_of(state, best), wanted))
            best = node;
    }
    return best;
}

static void complete_trunk(search *state) {
    int *nodes = state->nodes, head = nodes[REEL_BODY_PART_HEAD];
    int chest = common_ancestor(state, nodes[REEL_BODY_PART_LEFT_UPPER_ARM],
                                nodes[REEL_BODY_PART_RIGHT_UPPER_ARM]);
    int hips = common_ancestor(state, nodes[REEL_BODY_PART_LEFT_UPPER_LEG],
                               nodes[REEL_BODY_PART_RIGHT_UPPER_LEG]);
    hips = common_ancestor(state, hips, chest);
    nodes[REEL_BODY_PART_HIPS] = hips;
    nodes[REEL_BODY_PART_CHEST] = chest == hips ? -1 : chest;
    nodes[REEL_BODY_PART_HEAD] = head != chest && is_below(state, head, chest) ? head : -1;
    nodes[REEL_BODY_PART_SPINE] = find_between(state, hips, chest, 0.4f);
    nodes[REEL_BODY_PART_NECK] = find_between(state, chest, head, 0.5f);
    for (int side = 0; side <= REEL_BODY_SIDE; side += REEL_BODY_SIDE)
        nodes[REEL_BODY_PART_LEFT_SHOULDER + side] =
            find_between(state, chest, nodes[REEL_BODY_PART_LEFT_UPPER_ARM + side], 1);
}

static bool check_parts(const search *state, reel_error *error) {
    static const reel_body_part needed[] = {REEL_BODY_PART_LEFT_LOWER_ARM,
                                            REEL_BODY_PART_RIGHT_LOWER_ARM,
                                            REEL_BODY_PART_LEFT_LOWER_LEG,
                                            REEL_BODY_PART_RIGHT_LOWER_LEG,
                                            REEL_BODY_PART_LEFT_UPPER_ARM,
                                            REEL_BODY_PART_RIGHT_UPPER_ARM,
                                            REEL_BODY_PART_LEFT_UPPER_LEG,
                                            REEL_BODY_PART_RIGHT_UPPER_LEG,
                                            REEL_BODY_PART_HIPS,
                                            REEL_BODY_PART_CHEST,
                                            REEL_BODY_PART_HEAD};
    for (int i = 0; i < REEL_COUNT(needed); i++) {
        bool is_found = state->nodes[needed[i]] >= 0;
        for (int j = 0; j < i; j++)
            is_found = is_found && state->nodes[needed[j]] != state->nodes[needed[i]];
        if (!is_found)
            return reel_fail(error, "it is not a humanoid: no joint is its %s",
                             parts[needed[i]].name);
    }
    return true;
}

// The nearest of the six directions along the axes, if one is near.
static reel_vec3 straighten(reel_vec3 direction) {
    reel_vec3 unit = reel_vec3_normalize(direction);
    if (fabsf(unit.x) > 0.85f)
        return reel_v3(copysignf(1, unit.x), 0, 0);
    if (fabsf(unit.y) > 0.85f)
        return reel_v3(0, copysignf(1, unit.y), 0);
    return fabsf(unit.z) > 0.85f ? reel_v3(0, 0, copysignf(1, unit.z)) : unit;
}

// Where the bones that branch from a forearm start, or else as far again as the bone before.
static reel_vec3 estimate_end(const search *state, const reel_humanoid *body, int part) {
    reel_body_part hinge = parts[part].parent;
    reel_vec3 sum = {0, 0, 0};
    int count = 0;
    for (int node = 0; node < state->model->node_count; node++) {
        if (state->joints[node].is_bone && bone_above(state, node) == body->nodes[hinge]) {
            sum = reel_vec3_add(sum, place_of(state, node));
            count++;
        }
    }
    return count > 0 ? reel_vec3_scale(sum, 1.0f / (float)count)
                     : reel_vec3_lerp(body->places[parts[hinge].parent], body->places[hinge], 2);
}

static void estimate_side(const search *state, reel_humanoid *body, int side) {
    const int *nodes = body->nodes + side;
    reel_vec3 *places = body->places + side;
    if (nodes[REEL_BODY_PART_LEFT_SHOULDER] < 0)
        places[REEL_BODY_PART_LEFT_SHOULDER] = reel_vec3_lerp(
            body->places[REEL_BODY_PART_CHEST], places[REEL_BODY_PART_LEFT_UPPER_ARM], 0.5f);
    if (nodes[REEL_BODY_PART_LEFT_HAND] < 0)
        places[REEL_BODY_PART_LEFT_HAND] =
            estimate_end(state, body, REEL_BODY_PART_LEFT_HAND + side);
    if (nodes[REEL_BODY_PART_LEFT_FOOT] < 0)
        places[REEL_BODY_PART_LEFT_FOOT] =
            estimate_end(state, body, REEL_BODY_PART_LEFT_FOOT + side);
    reel_vec3 knee = places[REEL_BODY_PART_LEFT_LOWER_LEG], foot = places[REEL_BODY_PART_LEFT_FOOT];
    float length = reel_vec3_distance(places[REEL_BODY_PART_LEFT_UPPER_LEG], knee) +
                   reel_vec3_distance(knee, foot);
    body->leg_length += length / 2;
    if (nodes[REEL_BODY_PART_LEFT_TOES] < 0)
        places[REEL_BODY_PART_LEFT_TOES] =
            reel_vec3_add(foot, reel_quat_rotate(body->axes, reel_v3(0, 0, 0.15f * length)));
    body->loose_feet |=
        nodes[REEL_BODY_PART_LEFT_FOOT] >= 0 &&
        !is_below(state, nodes[REEL_BODY_PART_LEFT_FOOT], nodes[REEL_BODY_PART_LEFT_LOWER_LEG]);
}

static bool measure(const search *state, reel_humanoid *body, reel_error *error) {
    reel_vec3 *places = body->places;
    for (int part = 0; part < REEL_BODY_PARTS; part++)
        places[part] =
            body->nodes[part] < 0 ? reel_v3(0, 0, 0) : place_of(state, body->nodes[part]);
    reel_vec3 left_hip = places[REEL_BODY_PART_LEFT_UPPER_LEG];
    reel_vec3 right_hip = places[REEL_BODY_PART_RIGHT_UPPER_LEG];
    reel_vec3 up = straighten(
        reel_vec3_sub(places[REEL_BODY_PART_HEAD], reel_vec3_lerp(left_hip, right_hip, 0.5f)));
    reel_vec3 front = straighten(reel_vec3_cross(reel_vec3_sub(left_hip, right_hip), up));
    body->axes = reel_quat_facing(front, up);
    if (body->nodes[REEL_BODY_PART_SPINE] < 0)
        places[REEL_BODY_PART_SPINE] =
            reel_vec3_lerp(places[REEL_BODY_PART_HIPS], places[REEL_BODY_PART_CHEST], 0.4f);
    if (body->nodes[REEL_BODY_PART_NECK] < 0)
        places[REEL_BODY_PART_NECK] =
            reel_vec3_lerp(places[REEL_BODY_PART_CHEST], places[REEL_BODY_PART_HEAD], 0.7f);
    estimate_side(state, body, 0);
    estimate_side(state, body, REEL_BODY_SIDE);
    reel_vec3 spine = reel_vec3_sub(places[REEL_BODY_PART_CHEST], places[REEL_BODY_PART_HIPS]);
    reel_vec3 leg = reel_vec3_sub(left_hip, places[REEL_BODY_PART_LEFT_FOOT]);
    body->is_upright = reel_vec3_dot(reel_vec3_normalize(spine), reel_vec3_normalize(leg)) > 0.7f;
    return (isnormal(body->leg_length) && reel_vec3_length(front) > 0) ||
           reel_fail(error, "it is not a humanoid: its legs have no length, or are in one place");
}

// The joints of the skins; or without skins, every node.
static void mark_bones(search *state) {
    const reel_model *model = state->model;
    for (int skin = 0; skin < model->skin_count; skin++) {
        for (int i = 0; i < model->skins[skin].joint_count; i++)
            state->joints[model->skins[skin].joints[i]].is_bone = true;
    }
    for (int node = 0; node < model->node_count; node++) {
        joint *marked = &state->joints[node];
        marked->meaning = joint_name_meaning(model->nodes[node].name);
        marked->is_bone =
            (marked->is_bone || model->skin_count == 0) && marked->meaning.role != JOINT_HELPER;
    }
}

bool reel_humanoid_find(const reel_model *model, reel_humanoid *humanoid, reel_error *error) {
    *humanoid = (reel_humanoid){.axes = REEL_QUAT_IDENTITY};
    for (int part = 0; part < REEL_BODY_PARTS; part++)
        humanoid->nodes[part] = -1;
    search state = {model, calloc((size_t)model->node_count + 1, sizeof(joint)), humanoid->nodes};
    if (!state.joints)
        return reel_fail(error, "out of memory");
    mark_bones(&state);
    find_by_names(&state);
    find_by_shape(&state);
    complete_limbs(&state, JOINT_LEFT);
    complete_limbs(&state, JOINT_RIGHT);
    complete_trunk(&state);
    bool is_found = check_parts(&state, error) && measure(&state, humanoid, error);
    free(state.joints);
    return is_found;
}
