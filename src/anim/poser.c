// Spreads posing and skinning over threads.
#include <stdlib.h>

#include <reel/memory.h>

#include "base/system.h"
#include "kernels.h"
#include "mixer/mixer.h"

// Slices that take some tens of microseconds, so that handing them out costs little.
enum {
    POSES_PER_SLICE = 64,
    PACKETS_PER_SLICE = 1024,
    POSES_PER_THREAD = POSE_LEVELS + 1
};

struct reel_poser {
    reel_jobs *jobs;
    reel_simd simd;
    // For each thread, the poses of a mix and then a mask, each with room for `row_capacity` rows.
    anim_row *rows;
    int row_capacity;
    reel_mat4 *palette;
    int palette_capacity;
};

typedef struct pose_batch {
    const reel_poser *poser;
    const reel_pose_task *tasks;
} pose_batch;

typedef struct skin_batch {
    reel_simd simd;
    anim_skinning skinning;
    // One for each thread, or NULL if the vertices are wanted.
    reel_bounds *boxes;
} skin_batch;

reel_poser *reel_poser_create(reel_jobs *jobs, reel_error *error) {
    reel_poser *poser = calloc(1, sizeof *poser);
    if (!poser) {
        reel_fail(error, "out of memory");
        return NULL;
    }
    poser->jobs = jobs;
    poser->simd = reel_jobs_simd(jobs);
    return poser;
}

void reel_poser_destroy(reel_poser *poser) {
    if (!poser)
        return;
    system_free_aligned(poser->rows);
    free(poser->palette);
    free(poser);
}

static bool reserve_rows(reel_poser *poser, int count) {
    if (count <= poser->row_capacity)
        return true;
    size_t poses = POSES_PER_THREAD * (size_t)reel_jobs_threads(poser->jobs);
    anim_row *rows = system_alloc_aligned(sizeof *rows, poses * count * sizeof *rows);
    if (!rows)
        return false;
    system_free_aligned(poser->rows);
    poser->rows = rows;
    poser->row_capacity = count;
    return true;
}

static void pose_one(const reel_pose_task *task, reel_pose *poses, float *mask) {
    const reel_rig *rig = task->rig;
    // The results are rarely in the cache, and can come in while the clips are sampled.
    for (int node = 0; task->matrices && node < rig->model->node_count; node++)
        __builtin_prefetch(&task->matrices[node], 1);
    if (task->mix)
        mix_evaluate(task->mix, poses, mask);
    else
        reel_pose_sample(poses, REEL_REST_POSE, 0);
    if (task->adjust)
        task->adjust(task->context, poses, poses + 1);
    if (task->matrices)
        reel_pose_matrices(poses, task->matrices);
    if (task->weights && rig->model->weight_count > 0)
        memcpy(task->weights, reel_pose_weights(poses), rig->model->weight_count * sizeof(float));
    if (task->pose)
        reel_pose_blend(task->pose, poses, 1, NULL);
}

// A mix is seldom in the cache. It is fetched two tasks ahead, and its layers one.
static void fetch_mixes(const reel_pose_task *next, const reel_pose_task *end) {
    if (next + 1 < end)
        __builtin_prefetch(next[1].mix);
    for (int i = 0; next < end && next->mix && i < next->mix->layer_count; i++) {
        const mix_layer *layer = &next->mix->layers[i];
        __builtin_prefetch(layer);
        __builtin_prefetch(&layer->playback.entries[0].weight);
    }
}

static void pose_slice(void *context, int begin, int end, int thread) {
    const pose_batch *batch = context;
    const reel_poser *poser = batch->poser;
    size_t stride = poser->row_capacity;
    anim_row *rows = poser->rows + (size_t)thread * POSES_PER_THREAD * stride;
    reel_pose poses[POSE_LEVELS] = {0};
    for (int i = begin; i < end; i++) {
        const reel_pose_task *task = &batch->tasks[i];
        for (int level = 0; level < POSE_LEVELS && poses[level].rig != task->rig; level++)
            poses[level] = (reel_pose){task->rig, poser->simd, rows + level * stride};
        fetch_mixes(task + 1, batch->tasks + end);
        pose_one(task, poses, (float *)(rows + POSE_LEVELS * stride));
    }
}

bool reel_poser_run(reel_poser *poser, const reel_pose_task *tasks, int count, reel_error *error) {
    int most_rows = 1;
    for (int i = 0; i < count; i++) {
        if (tasks[i].mix && tasks[i].mix->mixer->rig != tasks[i].rig)
            return reel_fail(error, "task %d has the mix of another rig", i);
        if (tasks[i].rig->row_count > most_rows)
            most_rows = tasks[i].rig->row_count;
    }
    if (!reserve_rows(poser, most_rows))
        return reel_fail(error, "out of memory");
    reel_jobs_run(poser->jobs, count, POSES_PER_SLICE, pose_slice, &(pose_batch){poser, tasks});
    return true;
}

static reel_mat4 placed_node(const reel_posed_model *posed, int node) {
    const reel_mat4 *matrix =
        posed->matrices ? &posed->matrices[node] : &posed->rig->model->nodes[node].rest_matrix;
    return posed->placement ? reel_mat4_mul(posed->placement, matrix) : *matrix;
}

// Fills the palette with the node's own matrix, followed by those of its skin's joints.
static bool fill_palette(reel_poser *poser, const reel_posed_model *posed, int node,
                         reel_error *error) {
    const reel_model *model = posed->rig->model;
    int skin_index = model->nodes[node].skin;
    reel_skin skin = skin_index < 0 ? (reel_skin){0} : model->skins[skin_index];
    if (!REEL_RESERVE(NULL, poser->palette, poser->palette_capacity, 1 + skin.joint_count))
        return reel_fail(error, "out of memory");
    poser->palette[0] = placed_node(posed, node);
    for (int joint = 0; joint < skin.joint_count; joint++) {
        reel_mat4 placed = placed_node(posed, skin.joints[joint]);
        poser->palette[1 + joint] = reel_mat4_mul(&placed, &skin.inverse_binds[joint]);
    }
    return true;
}

static skin_batch begin_skinning(const reel_poser *poser, const reel_posed_model *posed, int index,
                                 int part) {
    const reel_model *model = posed->rig->model;
    const reel_node *node = &model->nodes[index];
    anim_skinning skinning = {.primitive = &posed->rig->meshes[node->mesh][part]};
    skinning.rigid = node->skin < 0 || !skinning.primitive->influences;
    skinning.palette = skinning.rigid ? poser->palette : poser->palette + 1;
    if (model->meshes[node->mesh].target_count > 0)
        skinning.weights = (posed->weights ? posed->weights : model->weights) + node->first_weight;
    return (skin_batch){poser->simd, skinning};
}

static void skin_slice(void *context, int begin, int end, int thread) {
    const skin_batch *batch = context;
    if (!batch->boxes) {
        SIMD_PICK(batch->simd, anim_skin)(&batch->skinning, begin, end);
        return;
    }
    reel_bounds box = SIMD_PICK(batch->simd, anim_skin_bounds)(&batch->skinning, begin, end);
    batch->boxes[thread] = reel_bounds_union(batch->boxes[thread], box);
}

static void run_skinning(const reel_poser *poser, skin_batch *batch) {
    reel_jobs_run(poser->jobs, batch->skinning.primitive->packet_count, PACKETS_PER_SLICE,
                  skin_slice, batch);
}

static int primitive_count(const reel_model *model, int node) {
    int mesh = model->nodes[node].mesh;
    return mesh < 0 ? 0 : model->meshes[mesh].primitive_count;
}

static bool check_node(const reel_model *model, int node, reel_error *error) {
    return (node >= 0 && node < model->node_count) ||
           reel_fail(error, "there is no node %d: the model has %d", node, model->node_count);
}

bool reel_poser_skin(reel_poser *poser, const reel_posed_model *posed, int node, int primitive,
                     reel_vec3 *positions, reel_vec3 *normals, reel_error *error) {
    const reel_model *model = posed->rig->model;
    if (!check_node(model, node, error))
        return false;
    if (primitive < 0 || primitive >= primitive_count(model, node))
        return reel_fail(error, "there is no primitive %d: node '%s' has %d", primitive,
                         model->nodes[node].name, primitive_count(model, node));
    if (!fill_palette(poser, posed, node, error))
        return false;
    skin_batch batch = begin_skinning(poser, posed, node, primitive);
    batch.skinning.positions = positions;
    batch.skinning.normals = batch.skinning.primitive->normals ? normals : NULL;
    run_skinning(poser, &batch);
    return true;
}

bool reel_poser_bounds(reel_poser *poser, const reel_posed_model *posed, int node,
                       reel_bounds *bounds, reel_error *error) {
    const reel_model *model = posed->rig->model;
    if (node != -1 && !check_node(model, node, error))
        return false;
    int threads = reel_jobs_threads(poser->jobs);
    reel_bounds boxes[REEL_MAX_THREADS];
    for (int thread = 0; thread < threads; thread++)
        boxes[thread] = REEL_BOUNDS_EMPTY;

    int end = node < 0 ? model->node_count : node + 1;
    for (int each = node < 0 ? 0 : node; each < end; each++) {
        int count = primitive_count(model, each);
        if (count > 0 && !fill_palette(poser, posed, each, error))
            return false;
        for (int part = 0; part < count; part++) {
            skin_batch batch = begin_skinning(poser, posed, each, part);
            batch.boxes = boxes;
            run_skinning(poser, &batch);
        }
    }
    *bounds = REEL_BOUNDS_EMPTY;
    for (int thread = 0; thread < threads; thread++)
        *bounds = reel_bounds_union(*bounds, boxes[thread]);
    return true;
}
