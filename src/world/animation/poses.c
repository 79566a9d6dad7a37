// Works out poses: one at a time for questions, and all at once for a picture.
#include "anim/internal.h"
#include "animator.h"

static const cached_pose *pose_of(reel_world *world, const animator *owner);

static void apply_overrides(const void *context, reel_pose *pose, reel_pose *spare) {
    (void)spare;
    const pose_job *job = context;
    const animator *owner = job->owner;
    animator_wear_apply(job, pose);
    for (int i = 0; i < owner->twist_count; i++) {
        reel_transform local = reel_pose_local(pose, owner->twists[i].node);
        local.rotation = reel_quat_mul(local.rotation, owner->twists[i].rotation);
        reel_pose_set_local(pose, owner->twists[i].node, &local);
    }
    for (int i = 0; i < owner->morph_count; i++)
        reel_pose_weights(pose)[owner->morphs[i].weight] = owner->morphs[i].value;
}

static void apply_all(const void *context, reel_pose *pose, reel_pose *spare) {
    const pose_job *job = context;
    apply_overrides(job, pose, spare);
    animator_feet_apply(job, pose);
    animator_goals_apply(job, pose);
    animator_jiggles_apply(job, pose);
    if (!job->leaves_out_drive)
        animator_drive_apply(job, pose);
}

reel_transform animation_placement(reel_world *world, int index) {
    reel_transform place = world_entity_transform(world, index);
    place.scale =
        reel_vec3_mul(place.scale, world_entity_model_scale(&world->state->entities[index]));
    return place;
}

// `job` must last as long as the task.
static reel_pose_task task_for(reel_world *world, const animator *owner, pose_job *job) {
    *job = (pose_job){owner, reel_rig_model(owner->rig), owner->mix, NULL, REEL_TRANSFORM_IDENTITY};
    if (owner->drive.count + owner->goal_count + owner->feet.count + owner->jiggle_count > 0)
        job->placement = animation_placement(world, owner->entity);
    const animator *wearer = animator_wearer(world, owner);
    const cached_pose *worn_over = wearer ? pose_of(world, wearer) : NULL;
    job->wearer_matrices = worn_over ? worn_over->matrices : NULL;
    return (reel_pose_task){owner->rig, owner->mix, apply_all, job};
}

// A copy of a mix, some seconds on. NULL if memory runs out.
static reel_mix *later_mix(const animator *owner, float seconds) {
    reel_mix *later = reel_mix_create(owner->rig, owner->mixer, NULL, NULL);
    if (later && reel_mix_adopt(later, owner->mix, NULL)) {
        reel_mix_advance(later, seconds);
        return later;
    }
    reel_mix_destroy(later);
    return NULL;
}

const reel_mat4 *animation_foresee(reel_world *world, const animator *owner, float seconds) {
    animation_scratch *scratch = animation_scratch_of(world);
    pose_job job;
    reel_pose_task task = task_for(world, owner, &job);
    reel_mix *later = seconds > 0 ? later_mix(owner, seconds) : NULL;
    task.mix = job.mix = seconds > 0 ? later : owner->mix;
    job.leaves_out_drive = true;
    bool has_room =
        REEL_RESERVE(NULL, scratch->matrices, scratch->matrix_capacity, job.model->node_count);
    task.matrices = scratch->matrices;
    bool is_good = task.mix && has_room && reel_poser_run(scratch->poser, &task, 1, NULL);
    reel_mix_destroy(later);
    if (!is_good)
        reel_world_fail(world, "out of memory");
    return is_good ? scratch->matrices : NULL;
}

void animation_settle(reel_world *world, animator *owner, float dt) {
    if (owner->feet.count == 0 && owner->jiggle_count == 0)
        return;
    pose_job job;
    reel_pose_task task = task_for(world, owner, &job);
    task.adjust = apply_overrides;
    task.pose = reel_pose_create(owner->rig, world->def.jobs, NULL);
    if (!task.pose || !reel_poser_run(animation_scratch_of(world)->poser, &task, 1, NULL)) {
        reel_world_fail(world, "out of memory");
    } else {
        if (owner->feet.count > 0)
            animator_feet_settle(world, owner, &job, task.pose, dt);
        if (owner->jiggle_count > 0) {
            animator_feet_apply(&job, task.pose);
            animator_goals_apply(&job, task.pose);
            animator_jiggles_settle(world, owner, &job, task.pose, dt);
        }
    }
    reel_pose_destroy(task.pose);
    animation_forget_pose(world, owner->slot);
}

void animation_forget_pose(reel_world *world, int slot) {
    animation_scratch *scratch = animation_scratch_of(world);
    if (slot < scratch->pose_capacity)
        scratch->poses[slot].epoch = 0;
}

// NULL if memory runs out.
static const cached_pose *refresh_pose(animation_scratch *scratch, int slot, reel_pose_task task) {
    const reel_model *model = reel_rig_model(task.rig);
    if (!REEL_RESERVE(NULL, scratch->poses, scratch->pose_capacity, slot + 1))
        return NULL;
    cached_pose *pose = &scratch->poses[slot];
    const pose_job *job = task.context;
    uint64_t placement_hash = reel_hash_bytes(0, &job->placement, sizeof job->placement);
    if (pose->epoch == scratch->epoch && !job->owner->worn_on &&
        pose->placement_hash == placement_hash)
        return pose;
    if (!REEL_RESERVE(NULL, pose->matrices, pose->matrix_capacity, model->node_count) ||
        !REEL_RESERVE(NULL, pose->weights, pose->weight_capacity, model->weight_count))
        return NULL;
    task.matrices = pose->matrices;
    task.weights = pose->weights;
    if (!reel_poser_run(scratch->poser, &task, 1, NULL))
        return NULL;
    pose->epoch = scratch->epoch;
    pose->placement_hash = placement_hash;
    return pose;
}

static const cached_pose *pose_of(reel_world *world, const animator *owner) {
    pose_job job;
    const cached_pose *pose =
        refresh_pose(animation_scratch_of(world), owner->slot, task_for(world, owner, &job));
    if (!pose)
        reel_world_fail(world, "out of memory");
    return pose;
}

bool animation_pose(reel_world *world, const animated_entity *entity, reel_posed_model *posed) {
    *posed = (reel_posed_model){.rig = entity->rig, .weights = entity->model->weights};
    if (!entity->animator)
        return true;
    const cached_pose *pose = pose_of(world, entity->animator);
    if (!pose)
        return false;
    posed->matrices = pose->matrices;
    posed->weights = pose->weights;
    return true;
}

bool animation_node_matrix(reel_world *world, int index, int node, reel_mat4 *matrix) {
    const animator *owner = world->state->entities[index].parts[WORLD_SYSTEM_ANIMATION];
    const cached_pose *pose = owner ? pose_of(world, owner) : NULL;
    if (pose)
        *matrix = pose->matrices[node];
    return pose != NULL;
}

// NULL if the entity is hidden.
static reel_picture_item *item_of(const reel_world *world, const reel_picture *picture,
                                  const animator *owner) {
    return world_picture_item(picture, world_entity_handle(world, owner->entity));
}

// Gives each shown animator its place in the picture's arrays, and grows them.
static bool make_room(reel_world *world, reel_picture *picture, const animator_list *list) {
    int matrix_count = picture->matrix_count;
    int weight_count = picture->weight_count;
    for (int i = 0; i < list->count; i++) {
        reel_picture_item *item = item_of(world, picture, list->items[i]);
        if (!item)
            continue;
        const reel_model *model = reel_rig_model(list->items[i]->rig);
        if (!REEL_RESERVE(NULL, picture->matrices, picture->matrix_capacity,
                          matrix_count + model->node_count) ||
            !REEL_RESERVE(NULL, picture->weights, picture->weight_capacity,
                          weight_count + model->weight_count))
            return false;
        item->first_matrix = matrix_count;
        item->first_weight = model->weight_count > 0 ? weight_count : -1;
        matrix_count += model->node_count;
        weight_count += model->weight_count;
    }
    picture->matrix_count = matrix_count;
    picture->weight_count = weight_count;
    return true;
}

static bool pose_into_picture(reel_world *world, reel_picture *picture, const animator_list *list) {
    animation_scratch *scratch = animation_scratch_of(world);
    if (!make_room(world, picture, list) ||
        !REEL_RESERVE(NULL, scratch->tasks, scratch->task_capacity, list->count) ||
        !REEL_RESERVE(NULL, scratch->jobs, scratch->job_capacity, list->count))
        return false;
    int count = 0;
    for (int i = 0; i < list->count; i++) {
        const reel_picture_item *item = item_of(world, picture, list->items[i]);
        if (!item)
            continue;
        reel_pose_task *task = &scratch->tasks[count++];
        *task = task_for(world, list->items[i], &scratch->jobs[i]);
        task->matrices = picture->matrices + item->first_matrix;
        task->weights = item->first_weight < 0 ? NULL : picture->weights + item->first_weight;
    }
    return reel_poser_run(scratch->poser, scratch->tasks, count, NULL);
}

void animation_picture(reel_world *world, reel_picture *picture) {
    const animator_list *list = animation_list_of(world);
    if (!pose_into_picture(world, picture, list))
        reel_world_fail(world, "out of memory");
}
