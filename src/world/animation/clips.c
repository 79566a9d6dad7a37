// Playing clips on an entity and on its parts.
#include <stdio.h>
#include <string.h>

#include "animator.h"

#define MAX_SPEED 1000

static bool is_given(const char *name) {
    return name && name[0];
}

static void fail_for_clip(reel_world *world, const animated_entity *entity, const char *name) {
    const char *model = reel_entity_model(world, world_entity_handle(world, entity->index));
    if (entity->model->clip_count == 0) {
        reel_world_fail(world, "%s has no clips", model[0] ? model : "a shape");
        return;
    }
    reel_suggestion suggestion = {.wanted = name};
    for (int clip = 0; clip < entity->model->clip_count; clip++)
        reel_suggestion_offer(&suggestion, reel_rig_clip_name(entity->rig, clip));
    reel_bytes known = {0};
    int listed = entity->model->clip_count < 12 ? entity->model->clip_count : 12;
    for (int clip = 0; clip < listed && !suggestion.hint[0]; clip++)
        reel_bytes_print(&known, "%s%s", clip ? ", " : "; it has ",
                         reel_rig_clip_name(entity->rig, clip));
    if (known.size && listed < entity->model->clip_count)
        reel_bytes_print(&known, " and more, which `reel inspect` lists");
    reel_world_fail(world, "%s has no clip '%s'%s", model, name,
                    known.size ? (const char *)known.data : suggestion.hint);
    reel_bytes_free(&known);
}

// The first clip if no name is given. If there is none, fails the world and returns -1.
static int find_clip(reel_world *world, const animated_entity *entity, const char *name) {
    if (!is_given(name) && entity->model->clip_count > 0)
        return 0;
    int clip = is_given(name) ? reel_rig_find_clip(entity->rig, name) : -1;
    if (clip < 0)
        fail_for_clip(world, entity, name);
    return clip;
}

static void play(reel_world *world, const animated_entity *entity, reel_playback *playback,
                 int clip, const reel_play_def *def) {
    reel_error error;
    if (!reel_playback_play(playback, entity->rig, clip, def, &error))
        reel_world_fail(world, "%s", error.message);
}

void reel_entity_play(reel_world *world, reel_entity entity, const char *clip,
                      const reel_play_def *def) {
    animated_entity found;
    int index = animation_edit(world, entity, &found) ? find_clip(world, &found, clip) : -1;
    if (index >= 0)
        play(world, &found, &found.animator->playback, index, def);
}

void reel_entity_stop(reel_world *world, reel_entity entity, const reel_play_def *def) {
    animated_entity found;
    if (animation_has_model(world, entity) && animation_edit(world, entity, &found))
        play(world, &found, &found.animator->playback, REEL_REST_POSE, def);
}

animator_part *animator_part_at(reel_world *world, animator *owner, const reel_model *model,
                                int node) {
    int place = 0;
    while (place < owner->part_count && owner->parts[place].node < node)
        place++;
    if (place < owner->part_count && owner->parts[place].node == node)
        return &owner->parts[place];
    if (!WORLD_RESERVE(world, owner->parts, owner->part_capacity, owner->part_count + 1))
        return NULL;
    float *mask = world_alloc(world, model->node_count * sizeof *mask);
    if (!mask)
        return NULL;
    mask[node] = 1;
    for (int below = node + 1; below < model->node_count; below++)
        mask[below] = model->nodes[below].parent < 0 ? 0 : mask[model->nodes[below].parent];
    animator_part *part = &owner->parts[place];
    memmove(part + 1, part, (owner->part_count++ - place) * sizeof *part);
    *part = (animator_part){node, mask};
    reel_playback_rest(&part->playback);
    return part;
}

static void play_on_part(reel_world *world, const animated_entity *entity, const char *node,
                         int clip, const reel_play_def *def) {
    int root = animation_bone(entity->model, world_entity_node(world, entity->index, node));
    animator_part *part =
        root < 0 ? NULL : animator_part_at(world, entity->animator, entity->model, root);
    if (part)
        play(world, entity, &part->playback, clip, def);
}

void reel_entity_play_part(reel_world *world, reel_entity entity, const char *node,
                           const char *clip, const reel_play_def *def) {
    animated_entity found;
    int index = animation_edit(world, entity, &found) ? find_clip(world, &found, clip) : -1;
    if (index >= 0)
        play_on_part(world, &found, node, index, def);
}

void reel_entity_stop_part(reel_world *world, reel_entity entity, const char *node,
                           const reel_play_def *def) {
    animated_entity found;
    if (animation_edit(world, entity, &found))
        play_on_part(world, &found, node, REEL_REST_POSE, def);
}

// What an entity plays, or its part at `node` if that is given. NULL if it has no clip there.
static reel_playback *find_playback(reel_world *world, reel_entity entity, const char *node,
                                    animated_entity *found) {
    if (!animation_has_model(world, entity) || !animation_read(world, entity, found))
        return NULL;
    int root = is_given(node) ? world_entity_node(world, found->index, node) : WORLD_NONE;
    root = animation_bone(found->model, root);
    animator *owner = found->animator;
    reel_playback *playback = owner && !is_given(node) ? &owner->playback : NULL;
    for (int i = 0; owner && i < owner->part_count; i++)
        if (owner->parts[i].node == root)
            playback = &owner->parts[i].playback;
    return playback && reel_playback_clip(playback) != REEL_REST_POSE ? playback : NULL;
}

const char *reel_entity_clip(reel_world *world, reel_entity entity) {
    animated_entity found;
    const reel_playback *playback = find_playback(world, entity, NULL, &found);
    return playback ? reel_rig_clip_name(found.rig, reel_playback_clip(playback)) : "";
}

int reel_entity_clips(reel_world *world, reel_entity entity, const char **names, int capacity) {
    animated_entity found;
    if (!animation_has_model(world, entity) || !animation_read(world, entity, &found))
        return 0;
    for (int clip = 0; clip < found.model->clip_count && clip < capacity; clip++)
        names[clip] = reel_rig_clip_name(found.rig, clip);
    return found.model->clip_count;
}

bool reel_entity_has_clip(reel_world *world, reel_entity entity, const char *clip) {
    animated_entity found;
    return animation_has_model(world, entity) && animation_read(world, entity, &found) && clip &&
           reel_rig_find_clip(found.rig, clip) >= 0;
}

float reel_entity_clip_length(reel_world *world, reel_entity entity, const char *clip) {
    animated_entity found;
    if (!is_given(clip)) {
        const reel_playback *playback = find_playback(world, entity, NULL, &found);
        return playback ? found.model->clips[reel_playback_clip(playback)].duration : 0;
    }
    int index = animation_read(world, entity, &found) ? find_clip(world, &found, clip) : -1;
    return index < 0 ? 0 : found.model->clips[index].duration;
}

double reel_entity_clip_time(reel_world *world, reel_entity entity) {
    animated_entity found;
    const reel_playback *playback = find_playback(world, entity, NULL, &found);
    return playback ? playback->clips[playback->current].time : 0;
}

void reel_entity_set_clip_time(reel_world *world, reel_entity entity, double time) {
    animated_entity found;
    reel_playback *playback = find_playback(world, entity, NULL, &found);
    if (!isfinite(time)) {
        reel_world_fail(world, "the clip time is not a finite number");
    } else if (playback) {
        reel_playback_seek(playback, found.rig, time);
        animation_forget_pose(world, found.animator->slot);
    }
}

float reel_entity_clip_speed(reel_world *world, reel_entity entity) {
    animated_entity found;
    const reel_playback *playback = find_playback(world, entity, NULL, &found);
    return playback ? playback->clips[playback->current].speed : 0;
}

void reel_entity_set_clip_speed(reel_world *world, reel_entity entity, float speed) {
    animated_entity found;
    reel_playback *playback = find_playback(world, entity, NULL, &found);
    if (!(fabsf(speed) <= MAX_SPEED))
        reel_world_fail(world, "the clip speed must be from %d to %d, not %g", -MAX_SPEED,
                        MAX_SPEED, speed);
    else if (playback)
        playback->clips[playback->current].speed = speed;
}

bool reel_entity_clip_finished(reel_world *world, reel_entity entity, const char *node) {
    animated_entity found;
    const reel_playback *playback = find_playback(world, entity, node, &found);
    return playback && reel_playback_finished(playback, found.rig);
}

bool reel_entity_clip_passed(reel_world *world, reel_entity entity, double time, const char *node) {
    animated_entity found;
    const reel_playback *playback = find_playback(world, entity, node, &found);
    return playback && reel_playback_passed(playback, found.rig, time);
}
