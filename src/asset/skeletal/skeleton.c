// The nodes, skin and clip that MD5 and BVH models have in common.
#include "skeletal.h"

bool skeleton_start(scanner *in, int node_capacity) {
    in->model->nodes = scanner_alloc(in, in->model, (size_t)node_capacity + 1, sizeof(reel_node));
    if (!in->failed)
        model_add_node(in->model, "", -1);
    return !in->failed;
}

void skeleton_bind(scanner *in, int *joints, int joint_count) {
    reel_model *model = in->model;
    reel_skin *skin = scanner_alloc(in, model, 1, sizeof *skin);
    int *nodes = joints ? joints : scanner_alloc(in, model, (size_t)joint_count, sizeof *nodes);
    reel_mat4 *binds = scanner_alloc(in, model, (size_t)joint_count, sizeof *binds);
    if (in->failed)
        return;
    model_place_nodes(model);
    for (int i = 0; i < joint_count; i++) {
        nodes[i] = joints ? joints[i] : i + 1;
        binds[i] = model_invert(&model->nodes[nodes[i]].rest_matrix);
    }
    *skin = (reel_skin){joint_count, nodes, binds};
    model->skins = skin;
    model->skin_count = 1;
}

reel_clip *skeleton_add_clip(scanner *in, int frame_count, double frame_time, float **times) {
    reel_model *model = in->model;
    if ((int64_t)frame_count * (model->node_count - 1) > SKELETAL_MOST_POSES) {
        *times = NULL;
        scanner_fail(in, "its frames times its joints are more than %d", SKELETAL_MOST_POSES);
        return NULL;
    }
    reel_clip *clip = scanner_alloc(in, model, 1, sizeof *clip);
    reel_track *tracks = scanner_alloc(in, model, 2 * (size_t)model->node_count, sizeof *tracks);
    *times = scanner_alloc(in, model, (size_t)frame_count, sizeof(float));
    const char *name = model_copy_stem(model, in->path);
    if (in->failed || !(name || scanner_fail(in, "out of memory")))
        return NULL;
    for (int frame = 0; frame < frame_count; frame++)
        (*times)[frame] = (float)(frame * frame_time);
    *clip = (reel_clip){name, (*times)[frame_count - 1], 0, tracks};
    model->clips = clip;
    model->clip_count = 1;
    return clip;
}

reel_track *skeleton_add_track(scanner *in, int node, reel_track_target target, int key_count,
                               float *times) {
    int width = target == REEL_TRACK_TARGET_ROTATION ? 4 : 3;
    float *values = scanner_alloc(in, in->model, (size_t)key_count * width, sizeof *values);
    if (!values)
        return NULL;
    reel_track *track = &in->model->clips->tracks[in->model->clips->track_count++];
    *track = (reel_track){node, target, REEL_INTERPOLATION_LINEAR, key_count, width, times, values};
    return track;
}
