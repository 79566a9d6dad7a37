// Adds clips from another model: by the names of the joints, or else between humanoids.
#include "anim/retarget.h"

#include <string.h>

#include "reel_fields.h"

// Resampled clips have about as many keys a second as their source, within these limits.
#define LEAST_RATE 30.0f
#define MOST_RATE 120.0f
#define MOST_KEYS 1e6f
// Limbs that differ by less than this share are the same.
#define SAME_LENGTH 0.02f

reel_track *retarget_add_track(const retarget_job *job, reel_clip *clip, int node,
                               reel_track_target target, int width) {
    reel_track *track = &clip->tracks[clip->track_count++];
    *track = (reel_track){node,
                          target,
                          REEL_INTERPOLATION_LINEAR,
                          job->key_count,
                          width,
                          job->times,
                          model_alloc(job->target, (size_t)job->key_count * width, sizeof(float))};
    return track->values ? track : NULL;
}

static bool is_joint(const reel_model *model, int node) {
    for (int i = 0; i < model->skin_count; i++) {
        for (int joint = 0; joint < model->skins[i].joint_count; joint++) {
            if (model->skins[i].joints[joint] == node)
                return true;
        }
    }
    return model->skin_count == 0;
}

// The node of the target that a track of the source can move, or -1.
static int find_twin(const retarget_job *job, const reel_track *track) {
    const char *name = job->source->nodes[track->node].name;
    if (track->target != REEL_TRACK_TARGET_WEIGHTS) {
        bool is_usable = name[0] && model_find_joint(job->source, name) == track->node &&
                         is_joint(job->source, track->node);
        return is_usable ? model_find_joint(job->target, name) : -1;
    }
    for (int node = 0; node < job->target->node_count; node++) {
        const reel_node *twin = &job->target->nodes[node];
        if (twin->mesh >= 0 && job->target->meshes[twin->mesh].target_count == track->width &&
            strcmp(twin->name, name) == 0)
            return node;
    }
    return -1;
}

// The first joint that the clip moves and the target lacks, or NULL.
static const char *find_stranger(const retarget_job *job) {
    const reel_clip *clip = &job->source->clips[job->clip];
    for (const reel_track *track = clip->tracks; track < clip->tracks + clip->track_count;
         track++) {
        if (track->target != REEL_TRACK_TARGET_WEIGHTS && is_joint(job->source, track->node) &&
            find_twin(job, track) < 0)
            return job->source->nodes[track->node].name;
    }
    return NULL;
}

static bool have_same_limbs(const reel_humanoid *first, const reel_humanoid *second) {
    static const reel_body_part uppers[] = {REEL_BODY_PART_LEFT_UPPER_ARM,
                                            REEL_BODY_PART_LEFT_UPPER_LEG,
                                            REEL_BODY_PART_LEFT_LOWER_LEG};
    for (int i = 0; i < REEL_COUNT(uppers); i++) {
        float one = reel_vec3_distance(first->places[uppers[i]], first->places[uppers[i] + 1]);
        float other = reel_vec3_distance(second->places[uppers[i]], second->places[uppers[i] + 1]);
        if (fabsf(one - other) > SAME_LENGTH * one)
            return false;
    }
    return true;
}

static bool choose_match(retarget_job *job, reel_joint_match *match, reel_error *error) {
    reel_error why;
    bool is_source_body = reel_humanoid_find(job->source, &job->source_body, &why);
    bool are_bodies = is_source_body && reel_humanoid_find(job->target, &job->target_body, &why);
    if (*match == REEL_JOINT_MATCH_HUMANOID && !are_bodies)
        return reel_fail(error, "%s: %s", is_source_body ? "the model" : "the clip's skeleton",
                         why.message);
    if (*match != REEL_JOINT_MATCH_AUTO)
        return true;
    const char *stranger = find_stranger(job);
    if (stranger && (!are_bodies || job->source_body.is_upright != job->target_body.is_upright))
        return reel_fail(error,
                         "the clip '%s' is for another skeleton: the model has no joint '%s', and "
                         "they are not both humanoids",
                         job->source->clips[job->clip].name, stranger);
    bool is_same =
        !stranger && (!are_bodies || have_same_limbs(&job->source_body, &job->target_body));
    *match = is_same ? REEL_JOINT_MATCH_NAMES : REEL_JOINT_MATCH_HUMANOID;
    return true;
}

static bool choose_times(retarget_job *job, float duration) {
    const reel_clip *clip = &job->source->clips[job->clip];
    int most = 1;
    for (int i = 0; i < clip->track_count; i++)
        most = clip->tracks[i].key_count > most ? clip->tracks[i].key_count : most;
    float rate = clip->duration > 0 ? (float)(most - 1) / clip->duration : 0;
    // A whole multiple keeps the source's keys.
    rate *= rate > 1 ? ceilf(LEAST_RATE / rate - 0.01f) : 1;
    float steps = ceilf(duration * reel_clamp(rate, LEAST_RATE, MOST_RATE) - 0.01f);
    job->key_count = 1 + (int)reel_clamp(steps, 1, MOST_KEYS);
    job->times = model_alloc(job->target, (size_t)job->key_count, sizeof(float));
    for (int key = 0; job->times && key < job->key_count; key++)
        job->times[key] = (float)((double)duration * key / (job->key_count - 1));
    return job->times != NULL;
}

static reel_mat4 parent_matrix(const reel_model *model, int node) {
    int parent = model->nodes[node].parent;
    return parent < 0 ? REEL_MAT4_IDENTITY : model->nodes[parent].rest_matrix;
}

// Exporters put different units and axes above the first joint of the same skeleton.
static void rebase(const retarget_job *job, int source_node, const reel_track *track) {
    int parent = job->source->nodes[source_node].parent;
    if (job->source->skin_count == 0 || (parent >= 0 && is_joint(job->source, parent)))
        return;
    reel_mat4 above = parent_matrix(job->target, track->node), into = model_invert(&above);
    reel_mat4 out_of = parent_matrix(job->source, source_node);
    reel_mat4 change = reel_mat4_mul(&into, &out_of);
    reel_transform parts = reel_mat4_decompose(&change);
    int stride = track->interpolation == REEL_INTERPOLATION_CUBIC ? 3 : 1;
    for (int i = 0; i < track->key_count * stride; i++) {
        reel_vec3 *vector = (reel_vec3 *)(track->values + (size_t)i * track->width);
        reel_quat *rotation = (reel_quat *)vector;
        if (track->target == REEL_TRACK_TARGET_ROTATION)
            *rotation = reel_quat_mul(parts.rotation, *rotation);
        else if (track->target == REEL_TRACK_TARGET_SCALE)
            *vector = reel_vec3_scale(*vector, parts.scale.y);
        else if (track->target == REEL_TRACK_TARGET_POSITION)
            *vector = i % stride == stride / 2 ? reel_mat4_point(&change, *vector)
                                               : reel_mat4_direction(&change, *vector);
    }
}

static bool copy_track(const retarget_job *job, reel_clip *clip, const reel_track *old, int node) {
    reel_track *track = &clip->tracks[clip->track_count++];
    int stride = old->interpolation == REEL_INTERPOLATION_CUBIC ? 3 : 1;
    *track = *old;
    track->node = node;
    track->times = MODEL_COPY(job->target, old->times, old->key_count, 0);
    track->values = MODEL_COPY(job->target, old->values, old->key_count * old->width * stride, 0);
    return track->times && track->values;
}

static void sample_key(const retarget_job *job, const reel_track *old, const reel_track *track,
                       int key) {
    reel_transform local = reel_pose_local(job->pose, old->node);
    const void *value = old->target == REEL_TRACK_TARGET_POSITION   ? (void *)&local.position
                        : old->target == REEL_TRACK_TARGET_ROTATION ? (void *)&local.rotation
                                                                    : (void *)&local.scale;
    if (old->target == REEL_TRACK_TARGET_WEIGHTS)
        value = reel_pose_weights(job->pose) + job->source->nodes[old->node].first_weight;
    memcpy(track->values + (size_t)key * track->width, value, track->width * sizeof(float));
}

// A whole clip keeps its keys; a part of one is resampled.
static bool retarget_by_names(const retarget_job *job, reel_clip *clip) {
    const reel_clip *whole = &job->source->clips[job->clip];
    bool is_whole = clip->duration == whole->duration;
    clip->tracks = model_alloc(job->target, (size_t)whole->track_count, sizeof *clip->tracks);
    int *origins = model_alloc(job->scratch, (size_t)whole->track_count, sizeof *origins);
    if (!clip->tracks || !origins)
        return false;
    for (int i = 0; i < whole->track_count; i++) {
        const reel_track *old = &whole->tracks[i];
        int node = find_twin(job, old);
        if (node < 0)
            continue;
        origins[clip->track_count] = i;
        if (is_whole ? !copy_track(job, clip, old, node)
                     : !retarget_add_track(job, clip, node, old->target, old->width))
            return false;
    }
    for (int key = 0; key < job->key_count && !is_whole; key++) {
        reel_pose_sample(job->pose, job->clip, job->from + job->times[key]);
        for (int i = 0; i < clip->track_count; i++)
            sample_key(job, &whole->tracks[origins[i]], &clip->tracks[i], key);
    }
    for (int i = 0; i < clip->track_count; i++)
        rebase(job, whole->tracks[origins[i]].node, &clip->tracks[i]);
    return true;
}

static bool add_clip(retarget_job *job, const reel_added_clip_def *def, const char *name,
                     reel_error *error) {
    const reel_clip *whole = &job->source->clips[job->clip];
    float end = def->to > 0 ? reel_min(def->to, whole->duration) : whole->duration;
    reel_joint_match match = def->match;
    if (def->from > end)
        return reel_fail(error, "from: the clip '%s' ends at %g s, before %g", whole->name, end,
                         def->from);
    if (!choose_match(job, &match, error))
        return false;
    reel_clip clip = {model_print(job->target, "%s", name), end - def->from};
    job->from = def->from;
    if (!clip.name || !choose_times(job, clip.duration) ||
        !(match == REEL_JOINT_MATCH_NAMES ? retarget_by_names(job, &clip)
                                          : retarget_humanoid(job, &clip)))
        return reel_fail(error, "out of memory");
    if (clip.track_count == 0 && whole->track_count > 0)
        return reel_fail(error,
                         "the clip '%s' is for another skeleton: the model has no joint '%s'",
                         whole->name, job->source->nodes[whole->tracks[0].node].name);
    int known = reel_model_find_clip(job->target, name);
    job->target->clips[known >= 0 ? known : job->target->clip_count++] = clip;
    return true;
}

static bool add_clips(retarget_job *job, const reel_rig *rig, const reel_added_clip_def *def,
                      reel_error *error) {
    bool is_named = def->name && def->name[0], is_chosen = def->clip && def->clip[0];
    int count = job->source->clip_count;
    if (count == 0)
        return reel_fail(error, "it has no clips");
    if (is_named && !is_chosen && count > 1)
        return reel_fail(error, "it has %d clips, so a name needs a clip to go with it", count);
    reel_suggestion nearest = {.wanted = def->clip};
    for (job->clip = 0; job->clip < count; job->clip++) {
        const char *name = reel_rig_clip_name(rig, job->clip);
        if (is_chosen && strcmp(name, def->clip) != 0)
            reel_suggestion_offer(&nearest, name);
        else if (!add_clip(job, def, is_named ? def->name : name, error))
            return false;
        else if (is_chosen)
            return true;
    }
    return !is_chosen || reel_fail(error, "it has no clip '%s'%s", def->clip, nearest.hint);
}

reel_model *reel_model_with_clips(const reel_model *model, const reel_model *source,
                                  const reel_added_clip_def *def, reel_error *error) {
    reel_added_clip_def wanted = def ? *def : (reel_added_clip_def){0};
    if (!reel_fields_resolve(&reel_added_clip_def_fields, &wanted, error))
        return NULL;
    retarget_job job = {source, model_derive(model, NULL), model_create()};
    if (job.target)
        job.target->clips =
            MODEL_COPY(job.target, model->clips, model->clip_count, source->clip_count);
    bool has_room =
        (job.target && job.target->clips && job.scratch) || reel_fail(error, "out of memory");
    reel_rig *rig = has_room ? reel_rig_create(source, error) : NULL;
    job.pose = rig ? reel_pose_create(rig, NULL, error) : NULL;
    bool is_done = job.pose && add_clips(&job, rig, &wanted, error);
    reel_pose_destroy(job.pose);
    reel_rig_destroy(rig);
    reel_model_destroy(job.scratch);
    return model_keep_if(job.target, is_done);
}
