// Plays the clips that suit what a rig is doing.
#include <string.h>

#include <reel/animation.h>
#include <reel/entity_ragdoll.h>

#include "world/character/third_person.h"

// A shorter time in the air, as on a bump, does not start the jump's clip.
#define LEAST_AIR_TIME 0.1f
#define LEG_TURN_RATE 12.0f
// Going further than this from straight ahead, it steps backwards.
#define BACKING_ANGLE 1.9f

static bool starts_with(const char *name, const char *word) {
    for (; *word; name++, word++)
        if ((*name | 32) != *word)
            return false;
    return true;
}

// Exporters put the armature's name and a bar before a clip's.
static const char *guess_clip(const reel_rig *animated, const char *word) {
    const char *best = NULL;
    for (int clip = 0; animated && clip < reel_rig_model(animated)->clip_count; clip++) {
        const char *name = reel_rig_clip_name(animated, clip), *bar = strrchr(name, '|');
        if (starts_with(bar ? bar + 1 : name, word) && (!best || strlen(name) < strlen(best)))
            best = name;
    }
    return best;
}

bool player_rig_find_clips(reel_world *world, reel_entity entity, player_rig *rig,
                           const reel_rig_clips_def *given) {
    static const char *const words[] = {"idle", "walk", "run", "jump", "hang", "climb"};
    const char *names[] = {given->idle, given->walk, given->run,
                           given->jump, given->hang, given->climb};
    bool has_model = world_entity_model(world, world_entity_index(entity)) != NULL;
    const reel_rig *animated = has_model ? reel_entity_rig(world, entity) : NULL;
    for (int i = 0; i < PLAYER_CLIP_COUNT && !reel_world_failure(world); i++) {
        bool is_given = names[i] && names[i][0];
        // This fails for a clip that the model lacks, and names the nearest.
        if (is_given)
            reel_entity_clip_length(world, entity, names[i]);
        world_set_text(world, &rig->clips[i], is_given ? names[i] : guess_clip(animated, words[i]));
    }
    return !reel_world_failure(world);
}

// Falls back on the clips before it: a model without `hang` jumps, and one without `run` walks.
static void play(reel_world *world, reel_entity entity, const player_rig *rig, player_clip wanted,
                 float speed) {
    int clip = (int)wanted;
    while (clip >= 0 && !reel_entity_has_clip(world, entity, rig->clips[clip]))
        clip = clip == PLAYER_CLIP_JUMP ? PLAYER_CLIP_IDLE : clip - 1;
    reel_play_def def = {.fade = 0.15f,
                         .once = clip == PLAYER_CLIP_JUMP || clip == PLAYER_CLIP_CLIMB};
    float scale = fabsf(world_entity_transform(world, world_entity_index(entity)).scale.y);
    if (clip == PLAYER_CLIP_WALK || clip == PLAYER_CLIP_RUN) {
        float natural =
            clip == PLAYER_CLIP_RUN ? rig->def.clips.run_speed : rig->def.clips.walk_speed;
        def.speed = reel_clamp(speed / reel_max(natural * scale, 1e-6f), -4, 4);
    } else if (clip == PLAYER_CLIP_CLIMB) {
        float length = reel_entity_clip_length(world, entity, rig->clips[clip]);
        def.speed = reel_min(length / rig->mover.def.climb_time, 1000);
    }
    if (clip >= 0)
        reel_entity_play(world, entity, rig->clips[clip], &def);
}

static void twist_about_up(reel_world *world, reel_entity entity, const reel_node *node,
                           float angle) {
    reel_quat rest = reel_mat4_decompose(&node->rest_matrix).rotation;
    reel_vec3 axis = reel_quat_rotate(reel_quat_inverse(rest), reel_v3(0, 1, 0));
    reel_entity_twist_node(world, entity, node->name, reel_quat_axis_angle(axis, angle));
}

// Strafing needs no clips of its own: the whole skeleton turns, and the spine turns back.
static void turn_legs(reel_world *world, reel_entity entity, player_rig *rig, float angle) {
    bool has_model = world_entity_model(world, world_entity_index(entity)) != NULL;
    const reel_rig *animated =
        has_model && angle != rig->leg_turn ? reel_entity_rig(world, entity) : NULL;
    const reel_humanoid *body = animated ? reel_rig_humanoid(animated) : NULL;
    if (!body)
        return;
    const reel_node *nodes = reel_rig_model(animated)->nodes;
    int root = body->nodes[REEL_BODY_PART_HIPS], waist = body->nodes[REEL_BODY_PART_SPINE];
    while (body->loose_feet && nodes[root].parent >= 0)
        root = nodes[root].parent;
    twist_about_up(world, entity, &nodes[root], angle);
    if (waist >= 0)
        twist_about_up(world, entity, &nodes[waist], -angle / 2);
    twist_about_up(world, entity, &nodes[body->nodes[REEL_BODY_PART_CHEST]],
                   waist >= 0 ? -angle / 2 : -angle);
    rig->leg_turn = angle;
}

void player_rig_straighten(reel_world *world, reel_entity entity, player_rig *rig) {
    turn_legs(world, entity, rig, 0);
}

// Returns how far its legs should be turned.
static float stride(reel_world *world, reel_entity entity, player_rig *rig, reel_vec3 velocity) {
    const reel_rig_clips_def *clips = &rig->def.clips;
    float speed = reel_vec3_length(reel_v3(velocity.x, 0, velocity.z));
    if (speed < 0.1f * clips->walk_speed) {
        play(world, entity, rig, PLAYER_CLIP_IDLE, 0);
        return 0;
    }
    reel_vec3 own = reel_quat_rotate(reel_quat_euler(-rig->mover.yaw, 0, 0), velocity);
    bool strafes =
        rig->mover.is_locked || rig->is_first_person || reel_vec3_length(rig->steer.face) > 0;
    float angle = strafes ? (float)reel_atan2(own.x, own.z) : 0;
    rig->is_backing = fabsf(angle) > BACKING_ANGLE - (rig->is_backing ? 0.15f : 0);
    bool runs = speed * speed > clips->walk_speed * clips->run_speed;
    play(world, entity, rig, runs ? PLAYER_CLIP_RUN : PLAYER_CLIP_WALK,
         rig->is_backing ? -speed : speed);
    return reel_clamp(rig->is_backing ? angle - copysignf((float)REEL_PI, angle) : angle, -1.25f,
                      1.25f);
}

void player_rig_animate(reel_world *world, reel_entity entity, player_rig *rig, float dt) {
    const reel_character *character = reel_entity_controller(world, entity);
    reel_move_mode mode = rig->mover.mode;
    float turn = 0;
    if (reel_entity_is_down(world, entity))
        play(world, entity, rig, PLAYER_CLIP_IDLE, 0);
    else if (mode == REEL_MOVE_MODE_GROUND)
        turn = stride(world, entity, rig, character->velocity);
    else if (mode != REEL_MOVE_MODE_AIR)
        play(world, entity, rig,
             mode == REEL_MOVE_MODE_CLIMB ? PLAYER_CLIP_CLIMB : PLAYER_CLIP_HANG, 0);
    else if (rig->mover.is_jumping || rig->mover.time > LEAST_AIR_TIME)
        play(world, entity, rig, PLAYER_CLIP_JUMP, 0);
    float eased = reel_lerp(turn, rig->leg_turn, (float)reel_exp(-LEG_TURN_RATE * dt));
    turn_legs(world, entity, rig, fabsf(eased - turn) < 1e-3f ? turn : eased);
}
