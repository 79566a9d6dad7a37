// The lives of animators, and their part in a tick.
#include <stdlib.h>
#include <string.h>

#include "animator.h"

static animator_list *list_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_ANIMATION];
}

static reel_asset_id model_id(const reel_world *world, int index) {
    return world->state->assets[world->state->entities[index].model].id;
}

static void destroy_rig(void *rig) {
    reel_rig_destroy(rig);
}

static const reel_rig *prepare_rig(reel_world *world, int index) {
    reel_asset_id id = model_id(world, index);
    const reel_rig *stored = reel_assets_find(world->assets, id, REEL_ASSET_KIND_RIG);
    if (stored)
        return stored;
    reel_error error = {"out of memory"};
    reel_rig *rig = reel_rig_create(world_entity_model(world, index), &error);
    stored = rig ? reel_assets_add(world->assets, id, REEL_ASSET_KIND_RIG, rig, destroy_rig) : NULL;
    if (!stored)
        reel_world_fail(world, "%s: %s",
                        reel_entity_model(world, world_entity_handle(world, index)), error.message);
    return stored;
}

const reel_rig *animator_rig(const reel_world *world, const animator *owner) {
    return reel_assets_find(world->assets, owner->model, REEL_ASSET_KIND_RIG);
}

int animation_bone(const reel_model *model, int node) {
    for (int other = node; node != WORLD_NONE && other < model->node_count; other++)
        if (model->nodes[other].mesh < 0 &&
            strcmp(model->nodes[other].name, model->nodes[node].name) == 0)
            return other;
    return node;
}

bool animation_has_model(reel_world *world, reel_entity entity) {
    return world_entity_get(world, entity) && world_entity_model(world, world_entity_index(entity));
}

bool animation_read(reel_world *world, reel_entity entity, animated_entity *found) {
    if (!animation_has_model(world, entity)) {
        reel_world_fail(world, "the entity has no model");
        return false;
    }
    int index = world_entity_index(entity);
    *found = (animated_entity){index, world_entity_model(world, index), prepare_rig(world, index),
                               world->state->entities[index].parts[WORLD_SYSTEM_ANIMATION]};
    return found->rig != NULL;
}

static animator *add_animator(reel_world *world, int index) {
    animator_list *list = list_of(world);
    if (!WORLD_RESERVE(world, list->items, list->capacity, list->count + 1))
        return NULL;
    animator *added = world_alloc(world, sizeof *added);
    if (!added)
        return NULL;
    added->entity = index;
    added->slot = list->count++;
    added->model = model_id(world, index);
    added->place = animation_placement(world, index);
    list->items[added->slot] = added;
    world->state->entities[index].parts[WORLD_SYSTEM_ANIMATION] = added;
    return added;
}

bool animation_edit(reel_world *world, reel_entity entity, animated_entity *found) {
    if (!animation_read(world, entity, found))
        return false;
    if (!found->animator)
        found->animator = add_animator(world, found->index);
    if (found->animator)
        animation_forget_pose(world, found->animator->slot);
    return found->animator != NULL;
}

static void free_layers(reel_world *world, animator *owner, int node_count) {
    for (int i = 0; i < owner->part_count; i++)
        reel_arena_free(world->arena, owner->parts[i].mask, node_count * sizeof(float));
    animator_drive_free(world, &owner->drive);
    reel_arena_free(world->arena, owner->parts, owner->part_capacity * sizeof *owner->parts);
    reel_arena_free(world->arena, owner->twists, owner->twist_capacity * sizeof *owner->twists);
    reel_arena_free(world->arena, owner->morphs, owner->morph_capacity * sizeof *owner->morphs);
}

static void removed(reel_world *world, int index) {
    animator_list *list = list_of(world);
    animator *gone = world->state->entities[index].parts[WORLD_SYSTEM_ANIMATION];
    animator *last = list->items[--list->count];
    last->slot = gone->slot;
    list->items[last->slot] = last;
    animation_forget_pose(world, last->slot);
    free_layers(world, gone, reel_rig_model(animator_rig(world, gone))->node_count);
    reel_arena_free(world->arena, gone, sizeof *gone);
    world->state->entities[index].parts[WORLD_SYSTEM_ANIMATION] = NULL;
}

static void transfer_layers(reel_world *world, const animator *old, animator *owner) {
    const reel_rig *from = animator_rig(world, old);
    const reel_rig *to = animator_rig(world, owner);
    const reel_node *old_nodes = reel_rig_model(from)->nodes;
    const reel_model *model = reel_rig_model(to);
    for (int i = 0; i < old->part_count; i++) {
        int node =
            animation_bone(model, reel_model_find_node(model, old_nodes[old->parts[i].node].name));
        animator_part *part = node < 0 ? NULL : animator_part_at(world, owner, model, node);
        if (!part)
            continue;
        part->playback = old->parts[i].playback;
        reel_playback_transfer(&part->playback, from, to);
    }
    for (int i = 0; i < old->twist_count; i++) {
        int node =
            animation_bone(model, reel_model_find_node(model, old_nodes[old->twists[i].node].name));
        if (node >= 0)
            animator_twist_node(world, owner, node, old->twists[i].rotation);
    }
    for (int i = 0; i < old->morph_count; i++)
        animator_hold_morph(world, owner, to, reel_rig_weight_name(from, old->morphs[i].weight),
                            old->morphs[i].value);
}

// Whatever the new model has under the same name goes on as it was.
static void model_changed(reel_world *world, int index, const reel_model *old_model) {
    animator *owner = world->state->entities[index].parts[WORLD_SYSTEM_ANIMATION];
    if (!owner)
        return;
    const reel_rig *rig = world_entity_model(world, index) ? prepare_rig(world, index) : NULL;
    if (!rig) {
        removed(world, index);
        return;
    }
    animator old = *owner;
    *owner = (animator){index, old.slot, model_id(world, index), old.playback, .place = old.place};
    reel_playback_transfer(&owner->playback, animator_rig(world, &old), rig);
    transfer_layers(world, &old, owner);
    free_layers(world, &old, old_model->node_count);
    animation_forget_pose(world, owner->slot);
}

static void create(reel_world *world) {
    world->state->systems[WORLD_SYSTEM_ANIMATION] = world_alloc(world, sizeof(animator_list));
    animation_scratch *scratch = calloc(1, sizeof *scratch);
    world->scratch[WORLD_SYSTEM_ANIMATION] = scratch;
    if (scratch)
        *scratch = (animation_scratch){reel_poser_create(world->def.jobs, NULL), .epoch = 1};
    if (!scratch || !scratch->poser)
        reel_world_fail(world, "out of memory");
}

static void destroy(reel_world *world) {
    animation_scratch *scratch = animation_scratch_of(world);
    if (!scratch)
        return;
    for (int i = 0; i < scratch->pose_capacity; i++) {
        free(scratch->poses[i].matrices);
        free(scratch->poses[i].weights);
    }
    reel_poser_destroy(scratch->poser);
    free(scratch->poses);
    free(scratch->tasks);
    free(scratch->jobs);
    free(scratch->matrices);
    free(scratch->vertices);
    free(scratch);
}

static void forget_poses(reel_world *world) {
    animation_scratch_of(world)->epoch++;
}

static void track_place(reel_world *world, animator *owner, float dt) {
    reel_transform now = animation_placement(world, owner->entity);
    reel_transform before = world_entity_is_cut(world, owner->entity) ? now : owner->place;
    owner->velocity = reel_vec3_scale(reel_vec3_sub(now.position, before.position), 1 / dt);
    owner->spin = animation_spin(before.rotation, now.rotation, dt);
    owner->place = now;
}

static void step(reel_world *world, float dt) {
    const animator_list *list = list_of(world);
    for (int i = 0; i < list->count; i++) {
        animator *each = list->items[i];
        const reel_rig *rig = animator_rig(world, each);
        reel_playback_advance(&each->playback, rig, dt);
        for (int part = 0; part < each->part_count; part++)
            reel_playback_advance(&each->parts[part].playback, rig, dt);
        animator_drive_step(&each->drive, dt);
    }
    forget_poses(world);
    for (int i = 0; i < list->count; i++)
        track_place(world, list->items[i], dt);
}

static uint64_t hash_animators(reel_world *world, uint64_t hash) {
    const animator_list *list = list_of(world);
    for (int i = 0; i < list->count; i++) {
        const animator *each = list->items[i];
        hash = reel_playback_hash(reel_hash_number(hash, each->entity), &each->playback);
        for (int part = 0; part < each->part_count; part++)
            hash = reel_playback_hash(reel_hash_number(hash, each->parts[part].node),
                                      &each->parts[part].playback);
        hash = animator_drive_hash(hash, &each->drive);
        if (each->twist_count > 0)
            hash = reel_hash_bytes(hash, each->twists, each->twist_count * sizeof *each->twists);
        if (each->morph_count > 0)
            hash = reel_hash_bytes(hash, each->morphs, each->morph_count * sizeof *each->morphs);
    }
    return hash;
}

const world_system world_animation_system = {
    .name = "animation",
    .create = create,
    .destroy = destroy,
    .step = step,
    .model_changed = model_changed,
    .removed = removed,
    .restored = forget_poses,
    .hash = hash_animators,
    .picture = animation_picture,
    .node_matrix = animation_node_matrix,
};
