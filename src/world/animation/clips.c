// Playing clips and motions on an entity and on its parts.
#include <string.h>

#include "anim/internal.h"
#include "animator.h"

#define MAX_SPEED 1000

// The first clip if no name is given. If there is none, fails the world and returns NULL.
static const char *require_motion(reel_world *world, const animated_entity *entity,
                                  const char *name) {
    const char *model = reel_entity_model(world, world_entity_handle(world, entity->index));
    reel_error error;
    if (entity->model->clip_count == 0)
        reel_world_fail(world, "%s has no clips", model[0] ? model : "a shape");
    else if (!animation_is_given(name))
        return reel_rig_clip_name(entity->rig, 0);
    else if (reel_mix_length(entity->animator->mix, name, &error) >= 0)
        return name;
    else
        reel_world_fail(world, "%s: %s", model, error.message);
    return NULL;
}

static void play(reel_world *world, const animated_entity *entity, const char *part,
                 const char *motion, const reel_play_def *def) {
    reel_error error;
    int layer = reel_mix_require_layer(entity->animator->mix, part, &error);
    if (layer < 0 || !reel_mix_play(entity->animator->mix, layer, motion, def, &error))
        reel_world_fail(world, "%s", error.message);
}

void reel_entity_play_part(reel_world *world, reel_entity entity, const char *part,
                           const char *clip, const reel_play_def *def) {
    animated_entity found;
    const char *motion =
        animation_edit(world, entity, &found) ? require_motion(world, &found, clip) : NULL;
    if (motion)
        play(world, &found, part, motion, def);
}

void reel_entity_stop_part(reel_world *world, reel_entity entity, const char *part,
                           const reel_play_def *def) {
    animated_entity found;
    if (animation_edit(world, entity, &found))
        play(world, &found, part, NULL, def);
}

void reel_entity_play(reel_world *world, reel_entity entity, const char *clip,
                      const reel_play_def *def) {
    reel_entity_play_part(world, entity, NULL, clip, def);
}

void reel_entity_stop(reel_world *world, reel_entity entity, const reel_play_def *def) {
    if (animation_has_model(world, entity))
        reel_entity_stop_part(world, entity, NULL, def);
}

// The index of a part's layer, or -1 if nothing has played there. A name that is neither a layer
// nor a node fails the world.
static int find_layer(reel_world *world, reel_entity entity, const char *part,
                      const animator **owner) {
    *owner = animation_animator(world, entity);
    int layer = *owner ? reel_mix_find_layer((*owner)->mix, part) : -1;
    animated_entity found;
    if (layer < 0 && animation_is_given(part) && animation_has_model(world, entity) &&
        animation_read(world, entity, &found))
        animation_node(world, &found, part);
    return layer;
}

static reel_layer_status status_of(reel_world *world, reel_entity entity, const char *part) {
    const animator *owner;
    int layer = find_layer(world, entity, part, &owner);
    return layer < 0 ? (reel_layer_status){""} : reel_mix_status(owner->mix, layer);
}

const char *reel_entity_clip(reel_world *world, reel_entity entity) {
    return status_of(world, entity, NULL).motion;
}

reel_layer_status reel_entity_clip_status(reel_world *world, reel_entity entity, const char *part) {
    return status_of(world, entity, part);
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
    if (!animation_has_model(world, entity) || !animation_read(world, entity, &found) || !clip)
        return false;
    return found.animator ? reel_mix_length(found.animator->mix, clip, NULL) >= 0
                          : reel_rig_find_clip(found.rig, clip) >= 0;
}

float reel_entity_clip_length(reel_world *world, reel_entity entity, const char *clip) {
    animated_entity found;
    const char *motion = animation_is_given(clip) ? clip : reel_entity_clip(world, entity);
    if (!motion[0] || !animation_edit(world, entity, &found) ||
        !require_motion(world, &found, motion))
        return 0;
    return reel_mix_length(found.animator->mix, motion, NULL);
}

double reel_entity_clip_time(reel_world *world, reel_entity entity) {
    return status_of(world, entity, NULL).time;
}

void reel_entity_set_clip_time(reel_world *world, reel_entity entity, double time) {
    const animator *owner = animation_animator(world, entity);
    if (!isfinite(time)) {
        reel_world_fail(world, "the clip time is not a finite number");
    } else if (owner) {
        reel_mix_seek(owner->mix, REEL_BASE_LAYER, time);
        animation_forget_pose(world, owner->slot);
    }
}

float reel_entity_clip_speed(reel_world *world, reel_entity entity) {
    return status_of(world, entity, NULL).speed;
}

void reel_entity_set_clip_speed(reel_world *world, reel_entity entity, float speed) {
    const animator *owner = animation_animator(world, entity);
    if (!(fabsf(speed) <= MAX_SPEED))
        reel_world_fail(world, "the clip speed must be from %d to %d, not %g", -MAX_SPEED,
                        MAX_SPEED, speed);
    else if (owner)
        reel_mix_set_speed(owner->mix, REEL_BASE_LAYER, speed);
}

bool reel_entity_clip_finished(reel_world *world, reel_entity entity, const char *part) {
    return status_of(world, entity, part).finished;
}

bool reel_entity_clip_passed(reel_world *world, reel_entity entity, double time, const char *part) {
    const animator *owner;
    int layer = find_layer(world, entity, part, &owner);
    return layer >= 0 && reel_mix_passed(owner->mix, layer, time);
}

int reel_entity_clip_events(reel_world *world, reel_entity entity, const char **names,
                            int capacity) {
    const animator *owner = animation_animator(world, entity);
    const char *const *events = NULL;
    int count = owner ? reel_mix_events(owner->mix, &events) : 0;
    for (int i = 0; i < count && i < capacity; i++)
        names[i] = events[i];
    return count;
}

bool reel_entity_clip_event(reel_world *world, reel_entity entity, const char *name) {
    const char *names[REEL_MAX_CLIP_EVENTS];
    int count = reel_entity_clip_events(world, entity, names, REEL_MAX_CLIP_EVENTS);
    for (int i = 0; name && i < count; i++)
        if (strcmp(names[i], name) == 0)
            return true;
    return false;
}
