// Making and freeing rigs.
#include "rig.h"

#include <stdlib.h>
#include <string.h>

#include <reel/memory.h>

#include "base/system.h"
#include "mixer/mixer.h"

// Tracks and primitives may share their data in a file, so a small one can ask for a great deal.
#define MAX_RIG_SIZE ((size_t)1 << 30)

void *anim_rig_alloc(reel_rig *rig, size_t count, size_t item_size, reel_error *error) {
    if (rig->size >= MAX_RIG_SIZE || count > (MAX_RIG_SIZE - rig->size) / item_size) {
        reel_fail(error, "the model needs more than 1 GiB to be animated");
        return NULL;
    }
    size_t rows = count ? (count * item_size - 1) / sizeof(anim_row) + 1 : 1;
    size_t size = rows * sizeof(anim_row);
    bool listed =
        REEL_RESERVE(NULL, rig->allocations, rig->allocation_capacity, rig->allocation_count + 1);
    void *memory = listed ? system_alloc_aligned(sizeof(anim_row), size) : NULL;
    if (!memory) {
        reel_fail(error, "out of memory");
        return NULL;
    }
    rig->allocations[rig->allocation_count++] = memory;
    rig->size += size;
    return memset(memory, 0, size);
}

static bool prepare_nodes(reel_rig *rig, reel_error *error) {
    const reel_model *model = rig->model;
    rig->block_count = anim_rows_for(model->node_count);
    rig->row_count = rig->block_count * BLOCK_ROWS + anim_rows_for(model->weight_count);
    rig->parents = anim_rig_alloc(rig, model->node_count, sizeof(int), error);
    rig->rest = anim_rig_alloc(rig, rig->row_count, sizeof(anim_row), error);
    if (!rig->parents || !rig->rest)
        return false;

    reel_pose rest = {.rig = rig, .rows = rig->rest};
    for (int node = 0; node < model->node_count; node++) {
        rig->parents[node] = model->nodes[node].parent;
        reel_pose_set_local(&rest, node, &model->nodes[node].rest);
    }
    for (int unused = model->node_count; unused < rig->block_count * ROW_LANES; unused++)
        reel_pose_set_local(&rest, unused, &REEL_TRANSFORM_IDENTITY);
    if (model->weight_count > 0)
        memcpy(reel_pose_weights(&rest), model->weights, model->weight_count * sizeof(float));
    return true;
}

static bool prepare_clips(reel_rig *rig, reel_error *error) {
    const reel_model *model = rig->model;
    rig->clips = anim_rig_alloc(rig, model->clip_count, sizeof(anim_clip), error);
    if (!rig->clips)
        return false;
    for (int i = 0; i < model->clip_count; i++)
        if (!anim_prepare_clip(rig, &model->clips[i], &rig->clips[i], error))
            return reel_fail_within(error, "clip '%s'", model->clips[i].name);
    return true;
}

static bool prepare_meshes(reel_rig *rig, reel_error *error) {
    const reel_model *model = rig->model;
    rig->meshes = anim_rig_alloc(rig, model->mesh_count, sizeof(anim_primitive *), error);
    if (!rig->meshes)
        return false;
    for (int i = 0; i < model->mesh_count; i++) {
        const reel_mesh *mesh = &model->meshes[i];
        rig->meshes[i] = anim_rig_alloc(rig, mesh->primitive_count, sizeof(anim_primitive), error);
        if (!rig->meshes[i])
            return false;
        for (int part = 0; part < mesh->primitive_count; part++)
            if (!anim_prepare_primitive(rig, &mesh->primitives[part], mesh->target_count,
                                        &rig->meshes[i][part], error))
                return reel_fail_within(error, "mesh '%s'", mesh->name);
    }
    return true;
}

reel_rig *reel_rig_create(const reel_model *model, reel_error *error) {
    reel_rig *rig = calloc(1, sizeof *rig);
    if (!rig) {
        reel_fail(error, "out of memory");
        return NULL;
    }
    rig->model = model;
    rig->is_humanoid = reel_humanoid_find(model, &rig->humanoid, NULL);
    if (prepare_nodes(rig, error) && anim_prepare_names(rig, error) && prepare_clips(rig, error) &&
        anim_study_clips(rig, error) && prepare_meshes(rig, error))
        return rig;
    reel_rig_destroy(rig);
    return NULL;
}

void reel_rig_destroy(reel_rig *rig) {
    if (!rig)
        return;
    for (int i = 0; i < rig->allocation_count; i++)
        system_free_aligned(rig->allocations[i]);
    free(rig->allocations);
    free(rig);
}

const reel_model *reel_rig_model(const reel_rig *rig) {
    return rig->model;
}

const reel_humanoid *reel_rig_humanoid(const reel_rig *rig) {
    return rig->is_humanoid ? &rig->humanoid : NULL;
}

bool reel_rig_is_within(const reel_rig *rig, int node, int top) {
    return reel_model_is_within(rig->model, node, top);
}
