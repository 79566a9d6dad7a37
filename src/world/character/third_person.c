// Third-person rigs: their lives, their input and their ropes.
#include "world/character/third_person.h"

#include <reel/animation.h>
#include <reel/entity_ragdoll.h>
#include <reel/entity_rope.h>
#include <reel/input.h>

#include "reel_fields.h"

// Parts of its height: how near its hands a rope must be, and how far from the rope's end.
#define ROPE_REACH 0.35f
#define ROPE_TAIL 1.1f
// An arm that hangs from a ledge is a little bent and spread, so this part of its length counts.
#define HANGING_ARM 0.93f

typedef struct player_rigs {
    int count;
} player_rigs;

static player_rigs *rigs_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_THIRD_PERSON];
}

static player_rig *rig_at(const reel_world *world, int index) {
    const world_entity *entity = &world->state->entities[index];
    return entity->alive ? entity->parts[WORLD_SYSTEM_THIRD_PERSON] : NULL;
}

static player_rig *rig_get(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    if (found && !found->parts[WORLD_SYSTEM_THIRD_PERSON])
        reel_world_fail(world, "the entity has no rig; call third_person on it first");
    return found ? found->parts[WORLD_SYSTEM_THIRD_PERSON] : NULL;
}

static bool is_character(const reel_world *world, int index) {
    return world_body_at(world, index) && world_body_at(world, index)->character;
}

static void release_rope(reel_world *world, player_rig *rig) {
    if (reel_entity_exists(world, rig->rope))
        reel_entity_untie(world, rig->rope);
    rig->rope = (reel_entity){0};
}

static void removed(reel_world *world, int index) {
    player_rig *rig = world->state->entities[index].parts[WORLD_SYSTEM_THIRD_PERSON];
    if (reel_entity_exists(world, rig->rope) &&
        world->state->entities[world_entity_index(rig->rope)].parts[WORLD_SYSTEM_ROPES])
        release_rope(world, rig);
    for (int i = 0; i < PLAYER_CLIP_COUNT; i++)
        world_set_text(world, &rig->clips[i], NULL);
    reel_arena_free(world->arena, rig, sizeof *rig);
    world->state->entities[index].parts[WORLD_SYSTEM_THIRD_PERSON] = NULL;
    rigs_of(world)->count--;
}

void reel_entity_end_third_person(reel_world *world, reel_entity entity) {
    int index = world_entity_index(entity);
    if (!world_entity_get(world, entity) || !rig_at(world, index))
        return;
    player_rig_straighten(world, entity, rig_at(world, index));
    removed(world, index);
}

static float yaw_of(reel_vec3 direction) {
    return (float)reel_atan2(direction.x, direction.z);
}

// How high its wrists are when it hangs, as a part of its height; or `otherwise`.
static float measure_reach(reel_world *world, reel_entity entity, float otherwise) {
    int index = world_entity_index(entity);
    const reel_rig *rig = world_entity_model(world, index) ? reel_entity_rig(world, entity) : NULL;
    const reel_humanoid *body = rig ? reel_rig_humanoid(rig) : NULL;
    if (!body || !body->is_upright)
        return otherwise;
    const reel_vec3 *arm = &body->places[REEL_BODY_PART_LEFT_UPPER_ARM];
    float length = reel_vec3_distance(arm[0], arm[1]) + reel_vec3_distance(arm[1], arm[2]);
    float wrist = arm[0].y - reel_rig_model(rig)->bounds.min.y + HANGING_ARM * length;
    float scale = world_entity_transform(world, index).scale.y;
    return reel_clamp(wrist * scale / reel_entity_controller(world, entity)->def.height, 0.1f, 10);
}

void reel_entity_third_person(reel_world *world, reel_entity entity,
                              const reel_third_person_def *def) {
    int index = world_entity_index(entity);
    reel_third_person_def resolved;
    if (!world_entity_get(world, entity) ||
        !world_resolve(world, &reel_third_person_def_fields, def, &resolved, sizeof resolved))
        return;
    bool is_new = !rig_at(world, index);
    reel_entity_end_third_person(world, entity);
    if (!is_character(world, index))
        reel_entity_add_character(world, entity, NULL);
    player_rig *rig = is_character(world, index) ? world_alloc(world, sizeof *rig) : NULL;
    if (!rig)
        return;
    world->state->entities[index].parts[WORLD_SYSTEM_THIRD_PERSON] = rig;
    rigs_of(world)->count++;
    if (!def || def->movement.reach == 0)
        resolved.movement.reach = measure_reach(world, entity, resolved.movement.reach);
    rig->def = resolved;
    rig->def.clips = (reel_rig_clips_def){.walk_speed = resolved.clips.walk_speed,
                                          .run_speed = resolved.clips.run_speed};
    rig->mover = (reel_mover){.def = resolved.movement};
    if (!player_rig_find_clips(world, entity, rig, &resolved.clips)) {
        removed(world, index);
        return;
    }
    if (resolved.no_camera)
        return;
    if (is_new)
        reel_input_set_look(world, yaw_of(reel_vec3_negate(reel_entity_forward(world, entity))),
                            -0.25f, resolved.player);
    player_rig_aim_camera(world, entity, rig, 0);
}

void reel_entity_steer(reel_world *world, reel_entity entity, const reel_steer_def *def) {
    player_rig *rig = rig_get(world, entity);
    if (rig)
        rig->is_steered =
            world_resolve(world, &reel_steer_def_fields, def, &rig->steer, sizeof rig->steer);
}

void reel_entity_lock_on(reel_world *world, reel_entity entity, reel_entity target) {
    player_rig *rig = rig_get(world, entity);
    if (rig && target.id == entity.id)
        reel_world_fail(world, "an entity cannot lock on to itself");
    else if (rig && (!target.id || world_entity_get(world, target)))
        rig->target = target;
}

bool reel_entity_first_person(reel_world *world, reel_entity entity) {
    const player_rig *rig = rig_get(world, entity);
    return rig && rig->is_first_person;
}

void reel_entity_set_first_person(reel_world *world, reel_entity entity, bool first_person) {
    player_rig *rig = rig_get(world, entity);
    if (!rig || rig->is_first_person == first_person)
        return;
    rig->is_first_person = first_person;
    if (!rig->def.no_camera)
        world->state->cameras[rig->def.player].cut_tick = world->state->tick;
}

reel_movement reel_entity_movement(reel_world *world, reel_entity entity) {
    const player_rig *rig = rig_get(world, entity);
    const reel_character *character = rig ? reel_entity_controller(world, entity) : NULL;
    if (!character)
        return (reel_movement){0};
    reel_movement movement = {
        rig->mover.mode, rig->mover.time,
        reel_vec3_length(reel_v3(character->velocity.x, 0, character->velocity.z)), rig->rope,
        reel_entity_exists(world, rig->target) ? rig->target : (reel_entity){0}};
    if (movement.mode == REEL_MOVE_MODE_HANG || movement.mode == REEL_MOVE_MODE_CLIMB)
        movement.held.id = reel_body_get_state(reel_world_physics(world), rig->mover.ledge).user;
    return movement;
}

// While it is locked on, a push counts from the line to its target, so sideways makes a circle.
static reel_steer_def read_actions(reel_world *world, const player_rig *rig,
                                   const reel_character *character) {
    int player = rig->def.player;
    if (rig->def.no_input || reel_camera_is_flying(world, player))
        return (reel_steer_def){0};
    reel_vec2 push = reel_input_move(world, player);
    reel_steer_def steer = {.move = reel_camera_steer(world, push, player),
                            .run = reel_input_down(world, "run", player),
                            .jump = reel_input_pressed(world, "jump", player),
                            .cut_jump = reel_input_released(world, "jump", player),
                            .drop = reel_input_pressed(world, "use", player)};
    if (rig->mover.is_locked && rig->mover.mode <= REEL_MOVE_MODE_AIR) {
        reel_vec3 ahead = reel_vec3_sub(rig->mover.target, character->position);
        steer.move =
            reel_quat_rotate(reel_quat_euler(yaw_of(ahead), 0, 0), reel_v3(-push.x, 0, push.y));
    }
    if (rig->is_first_person)
        steer.face = reel_camera_steer(world, (reel_vec2){0, 1}, player);
    return steer;
}

static bool is_held(const reel_world *world, reel_entity rope) {
    for (int index = 0; index < world->state->entity_slots; index++)
        if (rig_at(world, index) && rig_at(world, index)->rope.id == rope.id)
            return true;
    return false;
}

static void try_rope(reel_world *world, player_rig *rig, const reel_character *character,
                     reel_entity rope) {
    reel_vec3 points[REEL_MAX_ROPE_SEGMENTS + 1], hands = reel_mover_hands(&rig->mover, character);
    int last = reel_entity_rope_points(world, rope, points, REEL_COUNT(points)) - 1;
    float height = character->def.height;
    for (int i = last; i >= 0 && reel_vec3_distance(points[i], points[last]) < ROPE_TAIL * height;
         i--) {
        if (reel_vec3_distance(points[i], hands) > ROPE_REACH * height || is_held(world, rope))
            continue;
        if (reel_mover_grab_rope(&rig->mover, character, points[0],
                                 reel_entity_rope_length(world, rope))) {
            rig->rope = rope;
            rig->rope_slack = reel_vec3_sub(points[last], hands);
        }
        return;
    }
}

static void handle_ropes(reel_world *world, player_rig *rig, const reel_character *character,
                         float dt) {
    if (rig->mover.mode != REEL_MOVE_MODE_SWING)
        release_rope(world, rig);
    for (int i = 0; rig->mover.mode == REEL_MOVE_MODE_AIR && i < world->state->entity_slots; i++) {
        const world_entity *other = &world->state->entities[i];
        if (other->alive && other->parts[WORLD_SYSTEM_ROPES] &&
            reel_entity_has_tag(world, world_entity_handle(world, i), "swing"))
            try_rope(world, rig, character, world_entity_handle(world, i));
    }
    if (!rig->rope.id)
        return;
    rig->rope_slack = reel_vec3_scale(rig->rope_slack, (float)reel_exp(-6 * dt));
    reel_entity_tie(world, rig->rope, (reel_entity){0},
                    reel_vec3_add(reel_mover_hands(&rig->mover, character), rig->rope_slack));
}

bool world_third_person_move(reel_world *world, int index, reel_character *character,
                             const reel_character_input *input, float dt, reel_quat *facing) {
    player_rig *rig = rig_at(world, index);
    reel_mover *mover = &rig->mover;
    mover->is_locked = reel_entity_exists(world, rig->target);
    if (mover->is_locked)
        mover->target = reel_entity_world_position(world, rig->target);
    if (reel_entity_exists(world, rig->rope)) {
        mover->pivot = reel_entity_world_position(world, rig->rope);
        mover->rope_end = reel_entity_rope_length(world, rig->rope);
    } else if (mover->mode == REEL_MOVE_MODE_SWING) {
        reel_mover_let_go(mover);
    }
    reel_steer_def steer = rig->is_steered ? rig->steer : read_actions(world, rig, character);
    steer.jump |= input->jump;
    mover->yaw = yaw_of(reel_quat_rotate(*facing, reel_v3(0, 0, 1)));
    if (!reel_mover_step(mover, character, reel_world_physics(world), &steer, dt))
        return false;
    handle_ropes(world, rig, character, dt);
    *facing = reel_quat_euler(mover->yaw, 0, 0);
    return true;
}

static void let_go(reel_world *world, player_rig *rig) {
    reel_mover_let_go(&rig->mover);
    release_rope(world, rig);
}

static void step(reel_world *world, float dt) {
    for (int index = 0; rigs_of(world)->count > 0 && index < world->state->entity_slots; index++) {
        player_rig *rig = rig_at(world, index);
        if (!rig)
            continue;
        reel_entity entity = world_entity_handle(world, index);
        if (!is_character(world, index)) {
            reel_entity_end_third_person(world, entity);
            continue;
        }
        rig->is_steered = false;
        if (reel_entity_is_down(world, entity))
            let_go(world, rig);
        if (!rig->def.no_clips)
            player_rig_animate(world, entity, rig, dt);
        if (!rig->def.no_camera)
            player_rig_aim_camera(world, entity, rig, dt);
    }
}

static void moved(reel_world *world, int index, bool is_teleport) {
    if (is_teleport)
        let_go(world, rig_at(world, index));
}

static void create(reel_world *world) {
    world->state->systems[WORLD_SYSTEM_THIRD_PERSON] = world_alloc(world, sizeof(player_rigs));
}

static uint64_t hash(reel_world *world, uint64_t running) {
    for (int index = 0; rigs_of(world)->count > 0 && index < world->state->entity_slots; index++) {
        const player_rig *rig = rig_at(world, index);
        if (rig)
            running = reel_mover_hash(
                &rig->mover, reel_hash_number(running + rig->is_first_person, rig->target.id));
    }
    return running;
}

const world_system world_third_person_system = {
    .create = create,
    .step = step,
    .moved = moved,
    .removed = removed,
    .hash = hash,
};
