// Running, jumping, strafing and swinging.
#include <reel/hash.h>

#include "character/ledges.h"
#include "reel_fields.h"

// After letting go, in seconds.
#define GRAB_PAUSE 0.45f
// It grabs a ledge only once it rises more slowly than this, so a jump that clears one is left be.
#define GRABBING_RISE 1.5f
// What is left of a jump's speed when it is cut short, and what a leap from a rope adds.
#define CUT_JUMP 0.45f
#define ROPE_LEAP 0.6f
#define ROPE_SLIDE_SPEED 2.5f
#define SWING_DAMPING 0.12f

bool reel_mover_init(reel_mover *mover, const reel_mover_def *def, reel_error *error) {
    *mover = (reel_mover){.def = def ? *def : (reel_mover_def){0}};
    return reel_fields_resolve(&reel_mover_def_fields, &mover->def, error);
}

reel_vec3 reel_mover_hands(const reel_mover *mover, const reel_character *character) {
    return reel_vec3_add(character->position,
                         reel_v3(0, mover->def.reach * character->def.height, 0));
}

bool reel_mover_grab_rope(reel_mover *mover, const reel_character *character, reel_vec3 pivot,
                          float length) {
    if (mover->mode != REEL_MOVE_MODE_AIR || mover->pause > 0 || !reel_vec3_is_finite(pivot) ||
        !(length > 0))
        return false;
    mover_enter(mover, REEL_MOVE_MODE_SWING);
    mover->pivot = pivot;
    mover->rope_length = reel_vec3_distance(pivot, reel_mover_hands(mover, character));
    mover->rope_end = length;
    return true;
}

void reel_mover_let_go(reel_mover *mover) {
    if (mover->mode <= REEL_MOVE_MODE_AIR)
        return;
    mover->is_coasting = mover->mode == REEL_MOVE_MODE_SWING;
    mover->is_jumping = false;
    mover->pause = GRAB_PAUSE;
    mover_enter(mover, REEL_MOVE_MODE_AIR);
}

static float gravity_on(const reel_character *character, const reel_physics *physics) {
    return -reel_physics_settings(physics).gravity.y * character->def.gravity_scale;
}

// Steps along a tangent would spiral out from the target, so they follow the chord instead.
static reel_vec3 circle(const reel_mover *mover, const reel_character *character, reel_vec3 walk,
                        float seconds) {
    reel_vec3 inward = level(reel_vec3_sub(mover->target, character->position));
    float distance = reel_vec3_length(inward);
    if (distance < character->def.radius)
        return walk;
    reel_vec3 across = reel_vec3_cross(walk, inward);
    float bend = reel_vec3_dot(across, across) * seconds / (2 * distance * distance * distance);
    return reel_vec3_add_scaled(walk, inward, bend / distance);
}

static bool roam(reel_mover *mover, reel_character *character, const reel_physics *physics,
                 const reel_steer_def *steer, float seconds) {
    float speed = steer->run ? mover->def.run_speed : mover->def.speed;
    reel_character_input input = {reel_vec3_scale(steer->move, speed), steer->jump};
    if (mover->is_locked)
        input.walk = circle(mover, character, reel_vec3_scale(steer->move, mover->def.strafe_speed),
                            seconds);
    reel_vec3 flight = level(character->velocity);
    if (mover->is_coasting && reel_vec3_dot(steer->move, flight) >= 0 &&
        reel_vec3_length(flight) > reel_vec3_length(input.walk))
        input.walk = flight;
    if (steer->cut_jump && mover->is_jumping && character->velocity.y > 0) {
        character->velocity.y *= CUT_JUMP;
        mover->is_jumping = false;
    }
    float height = character->position.y;
    if (!reel_character_step(character, physics, &input, seconds))
        return false;
    mover->yaw += character->turned;
    mover->is_jumping = character->jumped || (mover->is_jumping && !character->grounded);
    mover->is_coasting &= !character->grounded;
    mover_enter(mover, character->grounded ? REEL_MOVE_MODE_GROUND : REEL_MOVE_MODE_AIR);
    if (!character->grounded && character->velocity.y < GRABBING_RISE && mover->pause == 0 &&
        !mover->def.no_ledges)
        mover_grab_ledge(mover, character, physics, steer->move,
                         reel_max(height - character->position.y, 0));
    return true;
}

// The rope pulls along itself just hard enough for this step to end at its length, which neither
// gains nor loses energy. The controller makes the move, so walls stop a swing.
static bool swing(reel_mover *mover, reel_character *character, const reel_physics *physics,
                  const reel_steer_def *steer, float seconds) {
    float gravity = gravity_on(character, physics), slide = ROPE_SLIDE_SPEED * seconds;
    reel_vec3 velocity = reel_vec3_add(character->velocity, character->carried);
    velocity = reel_vec3_add_scaled(reel_vec3_scale(velocity, 1 - SWING_DAMPING * seconds),
                                    steer->move, mover->def.swing_power * seconds);
    mover->rope_length += reel_clamp(mover->rope_end - mover->rope_length, -slide, slide);
    reel_vec3 span = reel_vec3_sub(reel_mover_hands(mover, character), mover->pivot);
    reel_vec3 outward = reel_vec3_normalize(span);
    reel_vec3 free = reel_vec3_add_scaled(span, velocity, seconds);
    free.y -= gravity * seconds * seconds / 2;
    float along = reel_vec3_dot(free, outward);
    float square =
        along * along - reel_vec3_dot(free, free) + mover->rope_length * mover->rope_length;
    float pull = reel_max(along - sqrtf(reel_max(square, 0)), 0);
    // A pivot that jumps away, or a wall in between, tears the rope from its hands.
    if (pull > character->def.height / 2) {
        reel_mover_let_go(mover);
        return true;
    }
    character->velocity = reel_vec3_add_scaled(velocity, outward, -pull / seconds);
    character->carried = reel_v3(0, 0, 0);
    character->buffer_left = character->grace_left = 0;
    reel_character_input input = {level(character->velocity)};
    if (!reel_character_step(character, physics, &input, seconds))
        return false;
    if (steer->jump)
        character->velocity.y =
            reel_max(character->velocity.y, 0) +
            ROPE_LEAP * sqrtf(2 * reel_max(gravity, 0) * character->def.jump_height);
    if (steer->jump || steer->drop || character->grounded)
        reel_mover_let_go(mover);
    return true;
}

static void turn_towards(reel_mover *mover, reel_vec3 way, float seconds) {
    const float whole = 2 * (float)REEL_PI;
    float most = mover->def.turn_speed * seconds;
    if (reel_vec3_length(level(way)) > 1e-3f)
        mover->yaw += reel_clamp(remainderf((float)reel_atan2(way.x, way.z) - mover->yaw, whole),
                                 -most, most);
    mover->yaw = remainderf(mover->yaw, whole);
}

bool reel_mover_step(reel_mover *mover, reel_character *character, const reel_physics *physics,
                     const reel_steer_def *steer, float seconds) {
    reel_steer_def given = steer ? *steer : (reel_steer_def){0};
    if (!(seconds >= 0 && seconds <= 1) || !reel_vec3_is_finite(given.move) ||
        !reel_vec3_is_finite(given.face) || !reel_vec3_is_finite(mover->target))
        return false;
    if (seconds == 0)
        return true;
    given.move = level(given.move);
    if (reel_vec3_length(given.move) > 1)
        given.move = reel_vec3_normalize(given.move);
    mover->time += seconds;
    mover->pause = reel_max(mover->pause - seconds, 0);
    reel_vec3 way = reel_vec3_length(given.face) > 0 ? given.face : given.move;
    if (mover->mode == REEL_MOVE_MODE_SWING) {
        if (!swing(mover, character, physics, &given, seconds))
            return false;
    } else if (mover->mode > REEL_MOVE_MODE_AIR) {
        way = mover_step_on_ledge(mover, character, physics, &given, seconds);
    } else if (!roam(mover, character, physics, &given, seconds)) {
        return false;
    } else if (mover->is_locked) {
        way = reel_vec3_sub(mover->target, character->position);
    }
    turn_towards(mover, way, seconds);
    return true;
}

uint64_t reel_mover_hash(const reel_mover *mover, uint64_t hash) {
    const reel_vec3 values[] = {mover->edge,
                                mover->pivot,
                                {mover->time, mover->yaw, mover->pause},
                                {mover->rope_length, mover->is_jumping, mover->is_coasting}};
    return reel_hash_bytes(reel_hash_number(hash, mover->mode), values, sizeof values);
}
