// Sets the camera of a rig: behind it, past it at its target, or in its eyes.
#include <reel/animation.h>
#include <reel/entity_ragdoll.h>
#include <reel/input.h>

#include "world/character/third_person.h"

// Parts of its height that the camera looks at: standing, and down.
#define FOCUS 0.8f
#define FALLEN_FOCUS 0.3f
#define FOCUS_RATE 4.0f
#define LOCK_RATE 16.0f
// Locked on, the camera looks from a little above and aside, so that it does not hide its target.
#define LOCK_PITCH (-0.25f)
#define LOCK_ASIDE 0.5f

static reel_look look_at_target(reel_world *world, const player_rig *rig, reel_vec3 from,
                                float dt) {
    reel_look look = reel_input_look(world, rig->def.player);
    reel_vec3 away = reel_vec3_sub(from, reel_entity_world_position(world, rig->target));
    float distance = reel_vec3_length(reel_v3(away.x, 0, away.z));
    float yaw = (float)reel_atan2(away.x, away.z) + (rig->is_first_person ? 0 : LOCK_ASIDE);
    float pitch =
        (float)reel_atan2(-away.y, distance + 2) + (rig->is_first_person ? 0 : LOCK_PITCH);
    float amount = 1 - (float)reel_exp(-LOCK_RATE * dt);
    reel_input_set_look(world, look.yaw + amount * remainderf(yaw - look.yaw, 2 * (float)REEL_PI),
                        reel_lerp(look.pitch, pitch, amount), rig->def.player);
    return reel_input_look(world, rig->def.player);
}

// From the entity's origin.
static reel_vec3 find_eyes(reel_world *world, reel_entity entity, const player_rig *rig,
                           reel_vec3 feet, float height) {
    const char *head = reel_entity_bone(world, entity, REEL_BODY_PART_HEAD);
    if (!head[0])
        return reel_vec3_add(feet, reel_v3(0, 0.92f * height, 0));
    reel_vec3 joint = reel_vec3_sub(reel_entity_node_position(world, entity, head),
                                    reel_entity_world_position(world, entity));
    reel_quat turn =
        reel_quat_euler(reel_input_look(world, rig->def.player).yaw + (float)REEL_PI, 0, 0);
    return reel_vec3_add(joint, reel_quat_rotate(turn, rig->def.eyes));
}

void player_rig_aim_camera(reel_world *world, reel_entity entity, player_rig *rig, float dt) {
    const reel_character *character = reel_entity_controller(world, entity);
    const reel_third_person_def *def = &rig->def;
    float height = character->def.height;
    float focus = height * (reel_entity_is_down(world, entity) ? FALLEN_FOCUS : FOCUS);
    rig->focus_height =
        dt > 0 ? reel_lerp(focus, rig->focus_height, (float)reel_exp(-FOCUS_RATE * dt)) : focus;
    bool is_locked = reel_entity_exists(world, rig->target);
    reel_look look = is_locked ? look_at_target(world, rig, character->position, dt)
                               : reel_input_look(world, def->player);
    reel_quat turn = reel_quat_euler(look.yaw, look.pitch, 0);
    reel_vec3 feet = reel_vec3_sub(character->position, reel_entity_world_position(world, entity));
    reel_camera_def camera = {
        .follow = entity,
        .target = reel_vec3_add(reel_quat_rotate(turn, reel_v3(def->shoulder, 0, 0)),
                                reel_v3(0, feet.y + rig->focus_height, 0)),
        .smoothing = def->smoothing,
        .look = !is_locked,
        .distance = def->distance,
        .radius = 0.7f * character->def.radius,
        .fov = def->fov,
        .player = def->player,
    };
    if (rig->is_first_person) {
        camera.target = find_eyes(world, entity, rig, feet, height);
        camera.smoothing = camera.distance = 0;
        camera.radius /= 2;
        camera.look = true;
        camera.hide_head = entity;
    }
    camera.near_clip = 0.4f * camera.radius;
    camera.position =
        reel_vec3_add(camera.target, reel_quat_rotate(turn, reel_v3(0, 0, camera.distance)));
    reel_camera_set(world, &camera);
}
