// The bodies and clips of saved entities.
#include <reel/animation.h>

#include "reel_fields.h"
#include "world/physics/bodies.h"
#include "world/saves/saves.h"

static void pass_body_type(reel_archive *archive, reel_entity entity) {
    const reel_choice *types = reel_fields_find(&reel_entity_def_fields, "body", NULL)->choices;
    int now = reel_entity_body(archive->world, entity), saved = now;
    const char *name = reel_choice_name(types, now);
    archive_text_pointer(archive, "body type", &name);
    if (name && reel_choice_find(types, name, &saved, NULL) && saved != now)
        reel_entity_set_body(archive->world, entity, saved);
}

// Only a value that differs is set, since setting one gives it to all the colliders.
static void pass_number(reel_archive *archive, reel_entity entity, const char *name,
                        float (*get)(reel_world *, reel_entity),
                        void (*set)(reel_world *, reel_entity, float)) {
    float now = get(archive->world, entity), saved = now;
    if (REEL_ARCHIVE(archive, name, saved) && saved != now)
        set(archive->world, entity, saved);
}

static void pass_body(reel_archive *archive, reel_entity entity) {
    reel_world *world = archive->world;
    const world_body *body = world_body_at(world, world_entity_index(entity));
    if (!body || !body->character)
        pass_body_type(archive, entity);
    body = world_body_at(world, world_entity_index(entity));
    if (!body)
        return;
    pass_number(archive, entity, "body mass", reel_entity_mass, reel_entity_set_mass);
    pass_number(archive, entity, "body friction", reel_entity_friction, reel_entity_set_friction);
    pass_number(archive, entity, "body restitution", reel_entity_restitution,
                reel_entity_set_restitution);
    if (body->type == REEL_BODY_TYPE_STATIC)
        return;
    reel_vec3 velocity = reel_entity_velocity(world, entity);
    if (REEL_ARCHIVE(archive, "body velocity", velocity) && archive->is_loading)
        reel_entity_set_velocity(world, entity, velocity);
    if (body->character)
        return;
    reel_vec3 spin = reel_entity_spin(world, entity);
    if (REEL_ARCHIVE(archive, "body spin", spin) && archive->is_loading)
        reel_entity_set_spin(world, entity, spin);
}

// A clip that the model no longer has is left out, so that new art does not spoil old saves.
static void pass_clip(reel_archive *archive, reel_entity entity) {
    reel_world *world = archive->world;
    bool is_animated = world_entity_get(world, entity)->parts[WORLD_SYSTEM_ANIMATION] != NULL;
    reel_layer_status clip = {0};
    if (is_animated && !archive->is_loading)
        clip = reel_entity_clip_status(world, entity, NULL);
    if (!archive_text_pointer(archive, "clip", &clip.motion))
        return;
    REEL_ARCHIVE(archive, "clip time", clip.time);
    REEL_ARCHIVE(archive, "clip speed", clip.speed);
    REEL_ARCHIVE(archive, "clip once", clip.once);
    if (!archive->is_loading || !world_entity_model(world, world_entity_index(entity)) ||
        !reel_entity_has_clip(world, entity, clip.motion))
        return;
    reel_entity_play(world, entity, clip.motion,
                     &(reel_play_def){.fade = REEL_ZERO, .once = clip.once});
    reel_entity_set_clip_speed(world, entity, clip.speed);
    reel_entity_set_clip_time(world, entity, clip.time);
}

void saved_motion_pass(reel_archive *archive, reel_entity entity) {
    pass_body(archive, entity);
    pass_clip(archive, entity);
}
