// Clips, whose times Assimp gives in ticks.
#include "scene.h"

#include <string.h>

#define USUAL_TICK_RATE 25.0

typedef struct clip_maker {
    importer *in;
    reel_clip *clip;
    double tick_rate;
} clip_maker;

// NULL if there are no keys, or the clip has such a track already.
static reel_track *add_track(const clip_maker *maker, int node, reel_track_target target, int width,
                             unsigned key_count) {
    reel_clip *clip = maker->clip;
    for (int i = 0; i < clip->track_count; i++) {
        if (clip->tracks[i].node == node && clip->tracks[i].target == target)
            return NULL;
    }
    reel_track track = {node, target, REEL_INTERPOLATION_LINEAR, (int)key_count, width};
    track.times = import_alloc(maker->in, key_count, sizeof(float));
    track.values = import_alloc(maker->in, (size_t)key_count * width, sizeof(float));
    if (key_count == 0 || maker->in->problem)
        return NULL;
    clip->tracks[clip->track_count] = track;
    return &clip->tracks[clip->track_count++];
}

static void set_time(const clip_maker *maker, reel_track *track, int key, double ticks) {
    float earliest = key > 0 ? track->times[key - 1] : 0;
    track->times[key] = (float)fmin(fmax(ticks / maker->tick_rate, earliest), 1e6);
    maker->clip->duration = reel_max(maker->clip->duration, track->times[key]);
}

static void add_vectors(const clip_maker *maker, int node, reel_track_target target,
                        const struct aiVectorKey *keys, unsigned count) {
    reel_track *track = add_track(maker, node, target, 3, count);
    for (int key = 0; track && key < track->key_count; key++) {
        set_time(maker, track, key, keys[key].mTime);
        ((reel_vec3 *)track->values)[key] = import_vector(maker->in, keys[key].mValue);
    }
}

static void add_motion(const clip_maker *maker, const struct aiNodeAnim *channel) {
    int node = reel_model_find_node(maker->in->model, channel->mNodeName.data);
    if (node < 0)
        return;
    add_vectors(maker, node, REEL_TRACK_TARGET_POSITION, channel->mPositionKeys,
                channel->mNumPositionKeys);
    add_vectors(maker, node, REEL_TRACK_TARGET_SCALE, channel->mScalingKeys,
                channel->mNumScalingKeys);
    reel_track *track =
        add_track(maker, node, REEL_TRACK_TARGET_ROTATION, 4, channel->mNumRotationKeys);
    for (int key = 0; track && key < track->key_count; key++) {
        struct aiQuaternion turn = channel->mRotationKeys[key].mValue;
        set_time(maker, track, key, channel->mRotationKeys[key].mTime);
        ((reel_quat *)track->values)[key] =
            reel_quat_normalize((reel_quat){turn.x, turn.y, turn.z, turn.w});
    }
}

// The channel is named after its node, then `*` and a number.
static void add_morphs(const clip_maker *maker, const struct aiMeshMorphAnim *channel) {
    const reel_model *model = maker->in->model;
    struct aiString name = channel->mName;
    name.data[strcspn(name.data, "*")] = '\0';
    int node = reel_model_find_node(model, name.data);
    int mesh = node < 0 ? -1 : model->nodes[node].mesh;
    int width = mesh < 0 ? 0 : model->meshes[mesh].target_count;
    reel_track *track =
        width ? add_track(maker, node, REEL_TRACK_TARGET_WEIGHTS, width, channel->mNumKeys) : NULL;
    for (int key = 0; track && key < track->key_count; key++) {
        const struct aiMeshMorphKey *from = &channel->mKeys[key];
        float *weights = track->values + (size_t)key * width;
        set_time(maker, track, key, from->mTime);
        if (key > 0)
            memcpy(weights, weights - width, width * sizeof *weights);
        for (unsigned i = 0; i < from->mNumValuesAndWeights; i++) {
            if (from->mValues[i] < (unsigned)width)
                weights[from->mValues[i]] = (float)fmin(fmax(from->mWeights[i], -1e3), 1e3);
        }
    }
}

void import_clips(importer *in) {
    reel_model *model = in->model;
    model->clips = import_alloc(in, in->scene->mNumAnimations, sizeof(reel_clip));
    for (unsigned i = 0; i < in->scene->mNumAnimations && !in->problem; i++) {
        const struct aiAnimation *from = in->scene->mAnimations[i];
        clip_maker maker = {in, &model->clips[model->clip_count++],
                            from->mTicksPerSecond > 0 ? from->mTicksPerSecond : USUAL_TICK_RATE};
        // Blender writes "Armature|Run".
        const char *bar = strrchr(from->mName.data, '|');
        maker.clip->name = import_name(in, bar ? bar + 1 : from->mName.data);
        maker.clip->tracks = import_alloc(
            in, 3 * (size_t)from->mNumChannels + from->mNumMorphMeshChannels, sizeof(reel_track));
        for (unsigned channel = 0; channel < from->mNumChannels && !in->problem; channel++)
            add_motion(&maker, from->mChannels[channel]);
        for (unsigned channel = 0; channel < from->mNumMorphMeshChannels && !in->problem; channel++)
            add_morphs(&maker, from->mMorphMeshChannels[channel]);
    }
}
