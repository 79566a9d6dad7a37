// What the world keeps for an entity with a third-person rig.
#ifndef REEL_WORLD_THIRD_PERSON_H
#define REEL_WORLD_THIRD_PERSON_H

#include <reel/entity_third_person.h>

#include "world/physics/bodies.h"

typedef enum player_clip {
    PLAYER_CLIP_IDLE,
    PLAYER_CLIP_WALK,
    PLAYER_CLIP_RUN,
    PLAYER_CLIP_JUMP,
    PLAYER_CLIP_HANG,
    PLAYER_CLIP_CLIMB,
    PLAYER_CLIP_COUNT,
} player_clip;

typedef struct player_rig {
    // Without the names of its clips.
    reel_third_person_def def;
    // NULL where the model has none.
    char *clips[PLAYER_CLIP_COUNT];
    reel_mover mover;
    reel_steer_def steer;
    bool is_steered, is_first_person;
    reel_entity target, rope;
    // From its hands to the end of its rope, which closes in on them.
    reel_vec3 rope_slack;
    // How far its legs are turned from its chest, and whether they step backwards.
    float leg_turn;
    bool is_backing;
    // How high above its feet the camera looks.
    float focus_height;
} player_rig;

// rig_clips.c

bool player_rig_find_clips(reel_world *world, reel_entity entity, player_rig *rig,
                           const reel_rig_clips_def *given);
void player_rig_animate(reel_world *world, reel_entity entity, player_rig *rig, float dt);
void player_rig_straighten(reel_world *world, reel_entity entity, player_rig *rig);

// rig_camera.c

void player_rig_aim_camera(reel_world *world, reel_entity entity, player_rig *rig, float dt);

#endif
