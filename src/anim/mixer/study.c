// What is learnt from a clip by playing it: when its feet step, which bones move, and where it
// goes.
#include "mixer.h"

#define PATH_KEYS_A_SECOND 30
// Hips that stray less than this from a straight line only sway, in lengths of a leg.
#define SWAY 0.15f
// A clip that ends turned by less than this does not turn.
#define LEAST_TURN 0.15f
// Feet that rise less than this take no steps, in lengths of a leg.
#define LEAST_LIFT 0.01f

enum {
    MOST_PATH_KEYS = 8192,
    ACTIVITY_SAMPLES = 24
};

static float ankle_height(const reel_pose *pose, const reel_humanoid *body, int side) {
    int foot = body->nodes[REEL_BODY_PART_LEFT_FOOT + side];
    int node = foot >= 0 ? foot : body->nodes[REEL_BODY_PART_LEFT_LOWER_LEG + side];
    return reel_vec3_dot(reel_pose_global(pose, node).position,
                         reel_quat_rotate(body->axes, reel_v3(0, 1, 0)));
}

// The phase of the first harmonic of how far the left foot is above the right. Unlike the moment of
// a contact, it is the same for a walk, a run and a step to the side.
float anim_find_step(reel_pose *pose, int clip, const float times[STEP_SAMPLES]) {
    const reel_humanoid *body = reel_rig_humanoid(pose->rig);
    if (!body)
        return NO_STEP;
    double cosine = 0, sine = 0, sum = 0, squares = 0;
    for (int i = 0; i < STEP_SAMPLES; i++) {
        reel_pose_sample(pose, clip, times[i]);
        double lift = ankle_height(pose, body, 0) - ankle_height(pose, body, REEL_BODY_SIDE);
        cosine += lift * reel_cos(2 * REEL_PI * i / STEP_SAMPLES) * 2 / STEP_SAMPLES;
        sine += lift * reel_sin(2 * REEL_PI * i / STEP_SAMPLES) * 2 / STEP_SAMPLES;
        sum += lift / STEP_SAMPLES;
        squares += lift * lift / STEP_SAMPLES;
    }
    double strength = cosine * cosine + sine * sine;
    if (!(sqrt(strength) > LEAST_LIFT * body->leg_length && strength > squares - sum * sum))
        return NO_STEP;
    return (float)anim_wrap_time(reel_atan2(sine, cosine) / (2 * REEL_PI), 1, false);
}

// Bones that turn less than a tenth as far as the liveliest take nothing, and from a third, all.
static void measure_activity(reel_pose *pose, reel_pose *first, anim_motion *clip) {
    const reel_clip *source = &pose->rig->model->clips[clip->clip];
    float most = 1e-3f;
    reel_pose_sample(first, clip->clip, 0);
    for (int i = 1; i <= ACTIVITY_SAMPLES; i++) {
        // Uneven times do not fall in step with a movement that repeats.
        float share = (float)i / ACTIVITY_SAMPLES;
        reel_pose_sample(pose, clip->clip, clip->length * share * (1 + share) / 2);
        for (int track = 0; track < source->track_count; track++) {
            int node = source->tracks[track].node;
            if (source->tracks[track].target != REEL_TRACK_TARGET_ROTATION)
                continue;
            reel_quat turn =
                reel_quat_mul(reel_pose_local(pose, node).rotation,
                              reel_quat_inverse(reel_pose_local(first, node).rotation));
            float sine = reel_vec3_length(reel_v3(turn.x, turn.y, turn.z));
            clip->activity[node] = reel_max(clip->activity[node], sine);
            most = reel_max(most, sine);
        }
    }
    for (int node = 0; node < pose->rig->model->node_count; node++)
        clip->activity[node] = reel_clamp((clip->activity[node] / most - 0.1f) / 0.23f, 0, 1);
}

static bool has_moving_position(const reel_track *track) {
    int stride = track->interpolation == REEL_INTERPOLATION_CUBIC ? 9 : 3;
    const float *first = track->values + (stride == 9 ? 3 : 0);
    for (int key = 1; track->target == REEL_TRACK_TARGET_POSITION && key < track->key_count; key++)
        for (int axis = 0; axis < 3; axis++)
            if (fabsf(first[(size_t)key * stride + axis] - first[axis]) > 1e-5f)
                return true;
    return false;
}

// A humanoid's hips, or else the topmost node that the clip carries about; or -1.
static int find_root(const reel_rig *rig, const reel_clip *clip) {
    int root = -1;
    for (int i = 0; !rig->is_humanoid && i < clip->track_count; i++)
        if ((root < 0 || clip->tracks[i].node < root) && has_moving_position(&clip->tracks[i]))
            root = clip->tracks[i].node;
    return rig->is_humanoid ? rig->humanoid.nodes[REEL_BODY_PART_HIPS] : root;
}

// Fills the path with the root's own places and headings, and returns where it starts.
static reel_vec3 trace_root(reel_pose *pose, anim_motion *clip, int root) {
    reel_transform start = {0}, last = {0};
    float yaw = 0;
    for (int key = 0; key < clip->path_count; key++) {
        reel_pose_sample(pose, clip->clip,
                         clip->length * (float)key / (float)(clip->path_count - 1));
        reel_transform now = reel_pose_global(pose, root);
        if (key == 0)
            start = last = now;
        reel_quat turn = reel_quat_mul(now.rotation, reel_quat_inverse(last.rotation));
        yaw += (float)(2 * reel_atan2(turn.w < 0 ? -turn.y : turn.y, fabsf(turn.w)));
        clip->path[key] = (anim_path_key){now.position.x, now.position.z, yaw};
        last = now;
    }
    return start.position;
}

static anim_path_key lerp_keys(anim_path_key from, anim_path_key to, float amount) {
    return (anim_path_key){reel_lerp(from.x, to.x, amount), reel_lerp(from.z, to.z, amount),
                           reel_lerp(from.yaw, to.yaw, amount)};
}

// Sway belongs to the pose: a path that is nearly straight and steady becomes so.
static void straighten(anim_motion *clip, float sway) {
    anim_path_key *path = clip->path, end = path[clip->path_count - 1];
    bool is_straight = true, is_steady = true;
    for (int key = 0; key < clip->path_count; key++) {
        anim_path_key even = lerp_keys(path[0], end, (float)key / (float)(clip->path_count - 1));
        is_straight &=
            reel_vec3_length(reel_v3(path[key].x - even.x, 0, path[key].z - even.z)) < sway;
        is_steady &= fabsf(path[key].yaw - even.yaw) < 2 * LEAST_TURN;
    }
    for (int key = 0; key < clip->path_count; key++) {
        anim_path_key even = lerp_keys(path[0], end, (float)key / (float)(clip->path_count - 1));
        float yaw = fabsf(end.yaw) < LEAST_TURN ? 0 : is_steady ? even.yaw : path[key].yaw;
        path[key] = is_straight ? even : path[key];
        path[key].yaw = yaw;
    }
}

static bool measure_path(reel_rig *rig, reel_pose *pose, anim_motion *clip, reel_error *error) {
    int root = find_root(rig, &rig->model->clips[clip->clip]);
    if (root < 0 || !(clip->length > 0))
        return true;
    clip->path_count = 2 + (int)reel_min(clip->length * PATH_KEYS_A_SECOND, MOST_PATH_KEYS);
    clip->path = anim_rig_alloc(rig, clip->path_count, sizeof *clip->path, error);
    if (!clip->path)
        return false;
    reel_vec3 start = trace_root(pose, clip, root);
    straighten(clip, rig->is_humanoid ? SWAY * rig->humanoid.leg_length : 0);
    // A key is the move of the whole model that takes the root from its start to there.
    for (anim_path_key *key = clip->path; key < clip->path + clip->path_count; key++) {
        reel_vec3 turned =
            key->yaw == 0 ? start : reel_quat_rotate(reel_quat_euler(key->yaw, 0, 0), start);
        key->x -= turned.x;
        key->z -= turned.z;
    }
    return true;
}

anim_path_key anim_path_at(const anim_motion *clip, double time) {
    if (clip->path_count == 0)
        return (anim_path_key){0};
    double place = fmin(fmax(time / clip->length, 0), 1) * (clip->path_count - 1);
    int key = (int)fmin(place, clip->path_count - 2);
    return lerp_keys(clip->path[key], clip->path[key + 1], (float)(place - key));
}

static bool study_clip(reel_rig *rig, reel_pose *pose, reel_pose *spare, int index,
                       reel_error *error) {
    anim_motion *clip = &rig->motions[index];
    *clip = (anim_motion){.name = rig->clip_names[index],
                          .clip = index,
                          .first_clip = index,
                          .source = NO_INDEX,
                          .speed_by = NO_INDEX,
                          .length = rig->model->clips[index].duration,
                          .speed = 1};
    clip->activity = anim_rig_alloc(rig, rig->model->node_count, sizeof(float), error);
    if (!clip->activity)
        return false;
    measure_activity(pose, spare, clip);
    float times[STEP_SAMPLES];
    for (int i = 0; i < STEP_SAMPLES; i++)
        times[i] = clip->length * (float)i / STEP_SAMPLES;
    clip->step = anim_find_step(pose, index, times);
    return measure_path(rig, pose, clip, error);
}

bool anim_study_clips(reel_rig *rig, reel_error *error) {
    rig->motions = anim_rig_alloc(rig, rig->model->clip_count, sizeof *rig->motions, error);
    rig->plain_mixer = anim_rig_alloc(rig, 1, sizeof *rig->plain_mixer, error);
    anim_layer *base = anim_rig_alloc(rig, 1, sizeof *base, error);
    if (!rig->motions || !rig->plain_mixer || !base)
        return false;
    *base = (anim_layer){"", {REEL_REST_POSE}, .weight = 1, .weight_by = NO_INDEX};
    *rig->plain_mixer = (reel_mixer){rig, .layers = base, .layer_count = 1};

    reel_pose *pose = reel_pose_create(rig, NULL, error);
    reel_pose *spare = reel_pose_create(rig, NULL, error);
    bool is_good = pose && spare;
    for (int clip = 0; is_good && clip < rig->model->clip_count; clip++)
        is_good = study_clip(rig, pose, spare, clip, error);
    reel_pose_destroy(pose);
    reel_pose_destroy(spare);
    return is_good;
}
