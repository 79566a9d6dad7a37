// The lives of animators, and their part in a tick.
#include <stdlib.h>

#include "anim/internal.h"
#include "animator.h"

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

animator *animation_animator(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    return found ? found->parts[WORLD_SYSTEM_ANIMATION] : NULL;
}

int animation_node(reel_world *world, const animated_entity *entity, const char *name) {
    reel_error error;
    int node = reel_rig_require_node(entity->rig, name, &error);
    if (node < 0)
        reel_world_fail(world, "%s: %s",
                        reel_entity_model(world, world_entity_handle(world, entity->index)),
                        error.message);
    return node;
}

bool animation_has_model(reel_world *world, reel_entity entity) {
    return world_entity_get(world, entity) && world_entity_model(world, world_entity_index(entity));
}

bool animation_read(reel_world *world, reel_entity entity, animated_entity *found) {
    if (!animation_has_model(world, entity)) {
        bool is_sprite = reel_entity_exists(world, entity) &&
                         world_entity_get(world, entity)->parts[WORLD_SYSTEM_SPRITES];
        reel_world_fail(world, is_sprite ? "the entity is a sprite, whose clips go through "
                                           "play_sprite, sprite_clip and sprite_clips"
                                         : "the entity has no model");
        return false;
    }
    int index = world_entity_index(entity);
    *found = (animated_entity){index, world_entity_model(world, index), prepare_rig(world, index),
                               world->state->entities[index].parts[WORLD_SYSTEM_ANIMATION]};
    return found->rig != NULL;
}

static animator *add_animator(reel_world *world, int index, const reel_rig *rig) {
    animator_list *list = animation_list_of(world);
    if (!WORLD_RESERVE(world, list->items, list->capacity, list->count + 1))
        return NULL;
    animator *added = world_alloc(world, sizeof *added);
    if (!added)
        return NULL;
    *added = (animator){index, list->count, rig, reel_mix_create(rig, NULL, world->arena, NULL),
                        .mixer_file = WORLD_NONE};
    if (!added->mix) {
        reel_arena_free(world->arena, added, sizeof *added);
        reel_world_fail_full(world);
        return NULL;
    }
    list->count++;
    added->place = animation_placement(world, index);
    list->items[added->slot] = added;
    world->state->entities[index].parts[WORLD_SYSTEM_ANIMATION] = added;
    return added;
}

bool animation_edit(reel_world *world, reel_entity entity, animated_entity *found) {
    if (!animation_read(world, entity, found))
        return false;
    if (!found->animator)
        found->animator = add_animator(world, found->index, found->rig);
    if (found->animator)
        animation_forget_pose(world, found->animator->slot);
    return found->animator != NULL;
}

void animator_free_lists(reel_world *world, animator *owner) {
    animator_drive_free(world, &owner->drive);
    reel_arena_free(world->arena, owner->goals, owner->goal_capacity * sizeof *owner->goals);
    reel_arena_free(world->arena, owner->jiggles, owner->jiggle_capacity * sizeof *owner->jiggles);
    reel_arena_free(world->arena, owner->fit, owner->fit_capacity * sizeof *owner->fit);
    reel_arena_free(world->arena, owner->twists, owner->twist_capacity * sizeof *owner->twists);
    reel_arena_free(world->arena, owner->morphs, owner->morph_capacity * sizeof *owner->morphs);
}

static void removed(reel_world *world, int index) {
    animator_list *list = animation_list_of(world);
    animator *gone = world->state->entities[index].parts[WORLD_SYSTEM_ANIMATION];
    animator *last = list->items[--list->count];
    last->slot = gone->slot;
    list->items[last->slot] = last;
    animation_forget_pose(world, last->slot);
    animator_free_lists(world, gone);
    reel_mix_destroy(gone->mix);
    animation_release_mixer(world, gone->mixer);
    world_asset_release(world, gone->mixer_file);
    reel_arena_free(world->arena, gone, sizeof *gone);
    world->state->entities[index].parts[WORLD_SYSTEM_ANIMATION] = NULL;
}

static void model_changed(reel_world *world, int index, const reel_model *old_model) {
    (void)old_model;
    animator *owner = world->state->entities[index].parts[WORLD_SYSTEM_ANIMATION];
    if (!owner)
        return;
    const reel_rig *rig = world_entity_model(world, index) ? prepare_rig(world, index) : NULL;
    if (!rig || !animator_transfer(world, owner, rig))
        removed(world, index);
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
    const animator_list *list = animation_list_of(world);
    for (int i = 0; i < list->count; i++) {
        animator *each = list->items[i];
        reel_mix_advance(each->mix, dt);
        animator_drive_step(&each->drive, dt);
    }
    forget_poses(world);
    for (int i = 0; i < list->count; i++)
        animator_travel(world, list->items[i], dt);
    for (int i = 0; i < list->count; i++) {
        track_place(world, list->items[i], dt);
        animator_goals_step(list->items[i], dt);
        animation_forget_pose(world, i);
        animation_settle(world, list->items[i], dt);
    }
}

static uint64_t hash_items(uint64_t hash, const void *items, int count, size_t size) {
    return count > 0 ? reel_hash_bytes(hash, items, count * size) : hash;
}

static uint64_t hash_animators(reel_world *world, uint64_t hash) {
    const animator_list *list = animation_list_of(world);
    for (int i = 0; i < list->count; i++) {
        const animator *each = list->items[i];
        hash = reel_mix_hash(each->mix, reel_hash_number(hash, each->entity));
        hash = animator_drive_hash(hash, &each->drive);
        hash = hash_items(hash, each->twists, each->twist_count, sizeof *each->twists);
        hash = hash_items(hash, each->morphs, each->morph_count, sizeof *each->morphs);
        hash = hash_items(hash, each->goals, each->goal_count, sizeof *each->goals);
        hash = hash_items(hash, each->jiggles, each->jiggle_count, sizeof *each->jiggles);
        hash = hash_items(hash, &each->feet, each->feet.count > 0, sizeof each->feet);
    }
    return hash;
}

const world_system world_animation_system = {
    .name = "animation",
    .create = create,
    .destroy = destroy,
    .begin_tick = animation_reload_mixers,
    .step = step,
    .model_changed = model_changed,
    .removed = removed,
    .restored = forget_poses,
    .hash = hash_animators,
    .picture = animation_picture,
    .node_matrix = animation_node_matrix,
};
