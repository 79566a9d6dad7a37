// Models that take their pose from the entity that wears them: heads, clothes and armour.
#include "animator.h"

static const animator *wearer_of(const reel_world *world, const animator *part) {
    int parent = world->state->entities[part->entity].parent;
    return parent == WORLD_NONE ? NULL
                                : world->state->entities[parent].parts[WORLD_SYSTEM_ANIMATION];
}

int animator_fit(reel_world *world, animator *part) {
    const animator *wearer = wearer_of(world, part);
    const reel_model *model = reel_rig_model(part->rig);
    part->worn_on = NULL;
    if (!wearer || !WORLD_RESERVE(world, part->fit, part->fit_capacity, model->node_count))
        return 0;
    part->worn_on = wearer->rig;
    int count = 0;
    for (int node = 0; node < model->node_count; node++) {
        const reel_node *own = &model->nodes[node];
        part->fit[node] =
            own->mesh < 0 && own->name[0] ? reel_rig_find_node(wearer->rig, own->name) : -1;
        count += part->fit[node] >= 0;
    }
    return count;
}

const animator *animator_wearer(const reel_world *world, const animator *part) {
    const animator *wearer = part->worn_on ? wearer_of(world, part) : NULL;
    return wearer && wearer->rig == part->worn_on ? wearer : NULL;
}

reel_entity reel_entity_wear(reel_world *world, reel_entity entity, const char *model,
                             const char *replaces) {
    animated_entity wearer, part;
    if (!animation_edit(world, entity, &wearer))
        return (reel_entity){0};
    reel_entity worn = reel_spawn(world, &(reel_entity_def){.model = model, .parent = entity});
    if (worn.id && animation_edit(world, worn, &part) && animator_fit(world, part.animator) == 0)
        reel_world_fail(
            world, "%s has no bone of the model that wears it; spawn it with a parent_node instead",
            model);
    if (!world->has_failed && animation_is_given(replaces))
        reel_entity_hide_node(world, entity, replaces);
    if (!world->has_failed)
        return worn;
    if (worn.id)
        reel_entity_remove(world, worn);
    return (reel_entity){0};
}

void animator_wear_apply(const pose_job *job, reel_pose *pose) {
    for (int node = 0; job->wearer_matrices && node < job->model->node_count; node++) {
        if (job->owner->fit[node] < 0)
            continue;
        reel_transform global = reel_mat4_decompose(&job->wearer_matrices[job->owner->fit[node]]);
        reel_pose_set_global(pose, node, &global);
    }
}
