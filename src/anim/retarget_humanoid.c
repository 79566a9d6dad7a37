// Each part of the target turns as far from its rest as the source's does, once its limbs have been
// laid along the source's. The work is done in body space: Y is up and Z is the front.
#include "anim/retarget.h"

#include <stdlib.h>
#include <string.h>

// A capture that starts farther off than this, in radians and leg lengths, is brought to the front.
#define ASKEW 0.8f
#define AWAY 0.5f
// The share of its frames in which a capture's lower ankle is taken to be below the floor.
#define NOISY_FRAMES 0.05f

// The source at one key.
typedef struct moment {
    // How far each part has turned from its rest.
    reel_quat turns[REEL_BODY_PARTS];
    // Half way between the hip joints, and the height of the lower ankle.
    reel_vec3 pelvis;
    float ankle;
} moment;

typedef struct transfer {
    const retarget_job *job;
    moment *moments;
    // What lays each part of the target along the source's.
    reel_quat alignments[REEL_BODY_PARTS];
    // The part of each node of the target, or -1; and where each is, in model space.
    int *parts;
    reel_transform *placed;
} transfer;

static reel_vec3 to_body(const reel_humanoid *body, reel_vec3 point) {
    return reel_quat_rotate(reel_quat_inverse(body->axes), point);
}

static reel_vec3 rest_of(const reel_humanoid *body, int part) {
    return to_body(body, body->places[part]);
}

static reel_vec3 rest_pelvis(const reel_humanoid *body) {
    return reel_vec3_lerp(rest_of(body, REEL_BODY_PART_LEFT_UPPER_LEG),
                          rest_of(body, REEL_BODY_PART_RIGHT_UPPER_LEG), 0.5f);
}

static float rest_ankle(const reel_humanoid *body) {
    return reel_min(rest_of(body, REEL_BODY_PART_LEFT_FOOT).y,
                    rest_of(body, REEL_BODY_PART_RIGHT_FOOT).y);
}

static reel_quat rest_rotation(const reel_model *model, int node) {
    return reel_mat4_decompose(&model->nodes[node].rest_matrix).rotation;
}

// The same turn, as it is in a space into which `into` leads.
static reel_quat seen_from(reel_quat into, reel_quat turn) {
    return reel_quat_mul(reel_quat_mul(into, turn), reel_quat_inverse(into));
}

static reel_vec3 direction_of(const reel_humanoid *body, int from, int to) {
    return reel_vec3_normalize(reel_vec3_sub(rest_of(body, to), rest_of(body, from)));
}

static void align_limb(transfer *state, int upper) {
    const retarget_job *job = state->job;
    reel_quat turn = REEL_QUAT_IDENTITY;
    for (int part = upper; part < upper + 2; part++) {
        reel_vec3 own = reel_quat_rotate(turn, direction_of(&job->target_body, part, part + 1));
        reel_quat more = reel_quat_between(own, direction_of(&job->source_body, part, part + 1));
        turn = state->alignments[part] = reel_quat_mul(more, turn);
    }
    state->alignments[upper + 2] = turn;
}

// A foot rests flat however its knee is bent, but rolls with a leg that is spread.
static void align_foot(transfer *state, int upper) {
    reel_vec3 own = direction_of(&state->job->target_body, upper, upper + 2);
    reel_vec3 wanted = direction_of(&state->job->source_body, upper, upper + 2);
    own.z = wanted.z = 0;
    state->alignments[upper + 2] = state->alignments[upper + 3] =
        reel_quat_between(reel_vec3_normalize(own), reel_vec3_normalize(wanted));
}

static void align(transfer *state) {
    for (int part = 0; part < REEL_BODY_PARTS; part++)
        state->alignments[part] = REEL_QUAT_IDENTITY;
    for (int side = 0; side <= REEL_BODY_SIDE; side += REEL_BODY_SIDE) {
        align_limb(state, REEL_BODY_PART_LEFT_UPPER_ARM + side);
        align_limb(state, REEL_BODY_PART_LEFT_UPPER_LEG + side);
        align_foot(state, REEL_BODY_PART_LEFT_UPPER_LEG + side);
    }
}

// A missing part is carried by the nearest one above it.
static moment observe(const retarget_job *job, const reel_mat4 *matrices) {
    const reel_humanoid *body = &job->source_body;
    moment seen;
    reel_vec3 places[REEL_BODY_PARTS];
    for (int part = 0; part < REEL_BODY_PARTS; part++) {
        int node = body->nodes[part], parent = reel_body_part_parent(part);
        if (node < 0) {
            reel_vec3 reach = reel_vec3_sub(rest_of(body, part), rest_of(body, parent));
            seen.turns[part] = seen.turns[parent];
            places[part] = reel_vec3_add(places[parent], reel_quat_rotate(seen.turns[part], reach));
            continue;
        }
        reel_transform now = reel_mat4_decompose(&matrices[node]);
        reel_quat turn =
            reel_quat_mul(now.rotation, reel_quat_inverse(rest_rotation(job->source, node)));
        seen.turns[part] = seen_from(reel_quat_inverse(body->axes), turn);
        places[part] = to_body(body, now.position);
    }
    for (int part = REEL_BODY_PART_SPINE; part <= REEL_BODY_PART_NECK; part += 2) {
        if (body->nodes[part] < 0)
            seen.turns[part] = reel_quat_slerp(seen.turns[part - 1], seen.turns[part + 1], 0.5f);
    }
    seen.pelvis = reel_vec3_lerp(places[REEL_BODY_PART_LEFT_UPPER_LEG],
                                 places[REEL_BODY_PART_RIGHT_UPPER_LEG], 0.5f);
    seen.ankle = reel_min(places[REEL_BODY_PART_LEFT_FOOT].y, places[REEL_BODY_PART_RIGHT_FOOT].y);
    return seen;
}

static int compare_heights(const void *left, const void *right) {
    float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

// The height of an ankle that stands on the floor. A capture rests with its hips at the origin.
static float find_floor(const transfer *state, float *heights) {
    const retarget_job *job = state->job;
    if (rest_ankle(&job->source_body) > -0.1f * job->source_body.leg_length)
        return rest_ankle(&job->source_body);
    for (int key = 0; key < job->key_count; key++)
        heights[key] = state->moments[key].ankle;
    qsort(heights, (size_t)job->key_count, sizeof *heights, compare_heights);
    return heights[(int)((float)job->key_count * NOISY_FRAMES)];
}

// Scales the path of the pelvis by the length of the legs, so that steps keep their stride.
static void move_to_target(const transfer *state, float floor_height) {
    const retarget_job *job = state->job;
    const moment *first = &state->moments[0];
    reel_vec3 left = reel_quat_rotate(first->turns[REEL_BODY_PART_HIPS], reel_v3(1, 0, 0));
    float yaw = (float)reel_atan2(-left.z, left.x);
    reel_quat unturn = reel_quat_axis_angle(reel_v3(0, 1, 0), fabsf(yaw) > ASKEW ? -yaw : 0);
    reel_vec3 from = rest_pelvis(&job->source_body), to = rest_pelvis(&job->target_body);
    reel_vec3 start = reel_v3(first->pelvis.x, from.y, first->pelvis.z);
    if (reel_vec3_distance(start, from) > AWAY * job->source_body.leg_length)
        from = start;
    from.y = floor_height;
    to.y = rest_ankle(&job->target_body);
    float scale = job->target_body.leg_length / job->source_body.leg_length;
    for (moment *seen = state->moments; seen < state->moments + job->key_count; seen++) {
        reel_vec3 travel = reel_quat_rotate(unturn, reel_vec3_sub(seen->pelvis, from));
        seen->pelvis = reel_vec3_add_scaled(to, travel, scale);
        for (int part = 0; part < REEL_BODY_PARTS; part++)
            seen->turns[part] = reel_quat_mul(unturn, seen->turns[part]);
    }
}

static bool is_loose(const reel_humanoid *body, int part) {
    return body->loose_feet &&
           (part == REEL_BODY_PART_LEFT_FOOT || part == REEL_BODY_PART_RIGHT_FOOT);
}

// In the target's model space.
static reel_quat turn_of(const transfer *state, const moment *seen, int part) {
    return seen_from(state->job->target_body.axes,
                     reel_quat_mul(seen->turns[part], state->alignments[part]));
}

static reel_transform place_node(const transfer *state, const moment *seen, int node) {
    const reel_model *model = state->job->target;
    const reel_humanoid *body = &state->job->target_body;
    int part = state->parts[node], parent = model->nodes[node].parent;
    reel_transform placed = model->nodes[node].rest;
    if (parent >= 0)
        placed = reel_transform_combine(&state->placed[parent], &placed);
    if (part < 0)
        return placed;
    placed.rotation =
        reel_quat_normalize(reel_quat_mul(turn_of(state, seen, part), rest_rotation(model, node)));
    if (part == REEL_BODY_PART_HIPS) {
        reel_vec3 reach = reel_vec3_sub(rest_of(body, part), rest_pelvis(body));
        placed.position = reel_quat_rotate(
            body->axes, reel_vec3_add(seen->pelvis, reel_quat_rotate(seen->turns[part], reach)));
    } else if (is_loose(body, part)) {
        reel_vec3 shin = reel_vec3_sub(body->places[part], body->places[part - 1]);
        placed.position = reel_vec3_add(state->placed[body->nodes[part - 1]].position,
                                        reel_quat_rotate(turn_of(state, seen, part - 1), shin));
    }
    return placed;
}

static void write_keys(const transfer *state, const reel_clip *clip, int key) {
    const reel_model *model = state->job->target;
    // A loose foot may come before its knee, so it needs a second round.
    for (int round = 0; round <= state->job->target_body.loose_feet; round++) {
        for (int node = 0; node < model->node_count; node++)
            state->placed[node] = place_node(state, &state->moments[key], node);
    }
    for (const reel_track *track = clip->tracks; track < clip->tracks + clip->track_count;
         track++) {
        int parent = model->nodes[track->node].parent;
        reel_transform local = state->placed[track->node];
        if (parent >= 0)
            local = reel_transform_relative(&state->placed[parent], &local);
        local.rotation = reel_quat_normalize(local.rotation);
        memcpy(track->values + (size_t)key * track->width,
               track->width == 4 ? (void *)&local.rotation : (void *)&local.position,
               track->width * sizeof(float));
    }
}

static bool add_tracks(const transfer *state, reel_clip *clip) {
    const retarget_job *job = state->job;
    clip->tracks = model_alloc(job->target, (size_t)2 * REEL_BODY_PARTS, sizeof *clip->tracks);
    for (int node = 0; node < job->target->node_count; node++)
        state->parts[node] = -1;
    for (int part = 0; clip->tracks && part < REEL_BODY_PARTS; part++) {
        int node = job->target_body.nodes[part];
        if (node < 0 || state->parts[node] >= 0)
            continue;
        state->parts[node] = part;
        bool moves = part == REEL_BODY_PART_HIPS || is_loose(&job->target_body, part);
        if (!retarget_add_track(job, clip, node, REEL_TRACK_TARGET_ROTATION, 4) ||
            (moves && !retarget_add_track(job, clip, node, REEL_TRACK_TARGET_POSITION, 3)))
            return false;
    }
    return clip->tracks != NULL;
}

bool retarget_humanoid(const retarget_job *job, reel_clip *clip) {
    size_t keys = (size_t)job->key_count, nodes = (size_t)job->target->node_count;
    transfer state = {job, model_alloc(job->scratch, keys, sizeof(moment)),
                      .parts = model_alloc(job->scratch, nodes, sizeof(int)),
                      .placed = model_alloc(job->scratch, nodes, sizeof(reel_transform))};
    reel_mat4 *matrices =
        model_alloc(job->scratch, (size_t)job->source->node_count, sizeof *matrices);
    float *heights = model_alloc(job->scratch, keys, sizeof *heights);
    if (!state.moments || !state.parts || !state.placed || !matrices || !heights ||
        !add_tracks(&state, clip))
        return false;
    align(&state);
    for (int key = 0; key < job->key_count; key++) {
        reel_pose_sample(job->pose, job->clip, job->from + job->times[key]);
        reel_pose_matrices(job->pose, matrices);
        state.moments[key] = observe(job, matrices);
    }
    move_to_target(&state, find_floor(&state, heights));
    for (int key = 0; key < job->key_count; key++)
        write_keys(&state, clip, key);
    return true;
}
