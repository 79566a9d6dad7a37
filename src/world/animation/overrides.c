// What a game sets on top of the clips: twisted nodes and held morph targets.
#include <string.h>

#include "animator.h"

void animator_twist_node(reel_world *world, animator *owner, int node, reel_quat rotation) {
    int place = 0;
    while (place < owner->twist_count && owner->twists[place].node != node)
        place++;
    if (!WORLD_RESERVE(world, owner->twists, owner->twist_capacity, place + 1))
        return;
    owner->twists[place] = (animator_twist){node, rotation};
    owner->twist_count += place == owner->twist_count;
}

void reel_entity_twist_node(reel_world *world, reel_entity entity, const char *node,
                            reel_quat rotation) {
    animated_entity found;
    if (!world_check_finite(world, "the rotation", &rotation, sizeof rotation) ||
        !animation_edit(world, entity, &found))
        return;
    int index = animation_node(world, &found, node);
    if (index >= 0)
        animator_twist_node(world, found.animator, index, reel_quat_normalize(rotation));
}

// The next weight of this name from `first` on, or -1.
static int find_weight(const reel_rig *rig, const char *name, int first) {
    for (int weight = first; name[0] && weight < reel_rig_model(rig)->weight_count; weight++)
        if (strcmp(reel_rig_weight_name(rig, weight), name) == 0)
            return weight;
    return -1;
}

// The first weight of this name. If there is none, fails the world and returns -1.
static int require_weight(reel_world *world, const animated_entity *entity, const char *name) {
    reel_suggestion suggestion = {.wanted = name ? name : ""};
    int found = find_weight(entity->rig, suggestion.wanted, 0);
    if (found >= 0)
        return found;
    for (int weight = 0; weight < entity->model->weight_count; weight++)
        reel_suggestion_offer(&suggestion, reel_rig_weight_name(entity->rig, weight));
    reel_world_fail(world, "the model has no morph target '%s'%s", suggestion.wanted,
                    suggestion.hint);
    return -1;
}

static void release_morph(animator *owner, const reel_rig *rig, const char *name) {
    int kept = 0;
    for (int i = 0; i < owner->morph_count; i++)
        if (strcmp(reel_rig_weight_name(rig, owner->morphs[i].weight), name) != 0)
            owner->morphs[kept++] = owner->morphs[i];
    owner->morph_count = kept;
}

void animator_hold_morph(reel_world *world, animator *owner, const reel_rig *rig, const char *name,
                         float value) {
    release_morph(owner, rig, name);
    for (int weight = find_weight(rig, name, 0); weight >= 0;
         weight = find_weight(rig, name, weight + 1)) {
        if (!WORLD_RESERVE(world, owner->morphs, owner->morph_capacity, owner->morph_count + 1))
            return;
        owner->morphs[owner->morph_count++] = (animator_morph){weight, value};
    }
}

int reel_entity_morphs(reel_world *world, reel_entity entity, const char **names, int capacity) {
    animated_entity found;
    if (!animation_has_model(world, entity) || !animation_read(world, entity, &found))
        return 0;
    int count = 0;
    for (int weight = 0; weight < found.model->weight_count; weight++) {
        const char *name = reel_rig_weight_name(found.rig, weight);
        if (find_weight(found.rig, name, 0) != weight)
            continue;
        if (count < capacity)
            names[count] = name;
        count++;
    }
    return count;
}

float reel_entity_morph(reel_world *world, reel_entity entity, const char *target) {
    animated_entity found;
    reel_posed_model posed;
    int weight = animation_read(world, entity, &found) ? require_weight(world, &found, target) : -1;
    return weight >= 0 && animation_pose(world, &found, &posed) ? posed.weights[weight] : 0;
}

void reel_entity_set_morph(reel_world *world, reel_entity entity, const char *target,
                           float weight) {
    animated_entity found;
    if (world_check_finite(world, "the weight", &weight, sizeof weight) &&
        animation_edit(world, entity, &found) && require_weight(world, &found, target) >= 0)
        animator_hold_morph(world, found.animator, found.rig, target, weight);
}

void reel_entity_release_morph(reel_world *world, reel_entity entity, const char *target) {
    animated_entity found;
    if (animation_edit(world, entity, &found) && require_weight(world, &found, target) >= 0)
        release_morph(found.animator, found.rig, target);
}
