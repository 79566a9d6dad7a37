// The rules of a character's step: riding, walking, jumping and falling.
#include <reel/hash.h>
#include <reel_fields.h>

#include "physics/motion/character_sweep.h"

#define MAX_SPEED 1000.0f

static bool is_in_range(reel_vec3 v) {
    return reel_vec3_length(v) < 2 * REEL_PHYSICS_RANGE;
}

static reel_vec3 limit(reel_vec3 v, float most) {
    float length = reel_vec3_length(v);
    return length > most ? reel_vec3_scale(v, most / length) : v;
}

bool reel_character_init(reel_character *character, const reel_character_def *def,
                         reel_vec3 position, reel_error *error) {
    reel_character_def settings = def ? *def : (reel_character_def){0};
    if (!reel_fields_resolve(&reel_character_def_fields, &settings, error))
        return false;
    if (!is_in_range(position))
        return reel_fail(error, "a character's position is out of range");
    settings.radius = reel_min(settings.radius, settings.height / 2);
    *character = (reel_character){.def = settings, .position = position};
    return true;
}

static void leave_ground(reel_character *character) {
    character->grounded = false;
    character->ground = (reel_character_touch){0};
    character->velocity.y += reel_max(character->carried.y, 0);
    character->carried.y = 0;
}

// Follows the ground from where it was at the end of the last step to where it is now.
static void ride(character_sweep *sweep) {
    reel_character *character = &sweep->character;
    reel_body_state ground = reel_body_get_state(sweep->physics, character->ground.body);
    if (ground.type == REEL_BODY_TYPE_NONE || ground.type == REEL_BODY_TYPE_STATIC)
        return;
    reel_quat turn = reel_quat_mul(ground.rotation, reel_quat_inverse(character->ground_rotation));
    reel_vec3 arm = reel_vec3_sub(character->ground.point, character->ground_position);
    reel_vec3 motion = reel_vec3_add(reel_vec3_sub(ground.position, character->ground_position),
                                     reel_vec3_sub(reel_quat_rotate(turn, arm), arm));
    character->ground.point = reel_vec3_add(character->ground.point, motion);
    character->turned = (float)(2 * reel_atan2(turn.w < 0 ? -turn.y : turn.y, fabsf(turn.w)));
    // The ground has moved already, so it is left out; the stand-in body is dynamic.
    character_sweep carried = *sweep;
    carried.ignores_dynamic = true;
    carried.character.self = character->ground.body;
    character_slide(&carried, motion);
    character->position = carried.character.position;
}

static void steer(reel_character *character, float seconds) {
    const reel_character_def *def = &character->def;
    float most = (character->grounded ? def->acceleration : def->air_acceleration) * seconds;
    reel_vec3 change = reel_vec3_sub(character->walk, character_level(character->velocity));
    character->velocity = limit(reel_vec3_add(character->velocity, limit(change, most)), MAX_SPEED);
}

static void jump_if_able(reel_character *character, bool is_asked, float gravity, float seconds) {
    bool wants = is_asked || character->buffer_left > 0;
    character->jumped = wants && (character->grounded || character->grace_left > 0);
    float buffer = is_asked ? character->def.jump_buffer : character->buffer_left - seconds;
    character->buffer_left = character->jumped ? 0 : reel_max(buffer, 0);
    character->grace_left = reel_max(character->grace_left - seconds, 0);
    if (character->jumped)
        character->velocity.y = sqrtf(2 * reel_max(gravity, 0) * character->def.jump_height);
    if (character->velocity.y > 0) {
        character->grace_left = 0;
        if (character->grounded)
            leave_ground(character);
    }
}

// Goes up, across and down again. Fails if that ends on no ground, or more than a step higher.
static bool step_over(character_sweep *sweep, reel_vec3 motion, reel_vec3 wall) {
    reel_character *character = &sweep->character;
    float start = character->position.y, step_height = character->def.step_height;
    float highest = reel_max(start, character->ground.point.y) + step_height + 0.005f;
    // Against an upright face, a slow move would not get the foot past its skin and onto the edge.
    float lacking = 2 * CHARACTER_SKIN + reel_vec3_dot(motion, wall);
    if (wall.y < 0.25f && lacking > 0)
        motion = reel_vec3_add_scaled(motion, character_level(wall), -lacking);
    sweep->is_stepping = true;
    reel_physics_hit ceiling;
    character_advance(sweep, reel_v3(0, highest - start, 0), &ceiling);
    character_slide(sweep, motion);
    return character_settle(sweep, character->position.y - start + CHARACTER_SKIN) &&
           character->ground.point.y <= highest;
}

static bool walk(character_sweep *sweep, float seconds) {
    const character_sweep before = *sweep;
    const reel_character *start = &before.character;
    reel_vec3 motion = reel_vec3_scale(character_level(start->velocity), seconds);
    if (character_slide(sweep, character_along_slope(motion, start->ground.normal))) {
        character_sweep stepped = before;
        float needed = 0.05f * reel_vec3_dot(motion, motion);
        if (step_over(&stepped, motion, sweep->character.bumps[0].normal) &&
            reel_vec3_dot(reel_vec3_sub(stepped.character.position, sweep->character.position),
                          motion) > needed) {
            *sweep = stepped;
            return true;
        }
    }
    // Far enough for a step down, and for the crest of the steepest hill at this speed.
    float reach = start->def.step_height + 2 * CHARACTER_SKIN;
    return character_settle(sweep, reel_max(reach, 2 * reel_vec3_length(motion)));
}

static bool fly(character_sweep *sweep, float gravity, float seconds) {
    reel_character *character = &sweep->character;
    reel_vec3 motion =
        reel_vec3_scale(reel_vec3_add(character->velocity, character->carried), seconds);
    motion.y -= gravity * seconds * seconds / 2;
    character->velocity.y -= gravity * seconds;
    float fall_speed = -character->velocity.y;
    character_slide(sweep, motion);
    if (character->velocity.y > 0 || !character_settle(sweep, CHARACTER_SKIN))
        return false;
    const reel_character_touch *ground = &character->ground;
    reel_vec3 moving = reel_body_velocity_at(sweep->physics, ground->body, ground->point);
    character->landing_speed = reel_max(fall_speed + moving.y, 0);
    // It keeps its speed through the world, but one that lands on a moving deck does not skid.
    if (reel_vec3_dot(moving, moving) == 0)
        character->velocity = reel_vec3_add(character->velocity, character->carried);
    return true;
}

static void stand(reel_character *character, const reel_physics *physics) {
    reel_body_state ground = reel_body_get_state(physics, character->ground.body);
    character->grounded = true;
    character->velocity.y = 0;
    character->grace_left = character->def.grace_time;
    character->ground_position = ground.position;
    character->ground_rotation = ground.rotation;
    character->carried =
        reel_body_velocity_at(physics, character->ground.body, character->ground.point);
}

bool reel_character_step(reel_character *character, const reel_physics *physics,
                         const reel_character_input *input, float seconds) {
    if (!(seconds >= 0 && seconds <= 1) || !is_in_range(input->walk) ||
        !is_in_range(character->position) || !is_in_range(character->velocity))
        return false;
    character_sweep sweep = character_sweep_begin(character, physics);
    reel_character *next = &sweep.character;
    next->bump_count = 0;
    next->landing_speed = next->turned = 0;
    next->walk = character_level(input->walk);
    if (next->grounded)
        ride(&sweep);
    character_escape(&sweep);

    float gravity = -reel_physics_settings(physics).gravity.y * next->def.gravity_scale;
    steer(next, seconds);
    jump_if_able(next, input->jump, gravity, seconds);
    sweep.is_walking = next->grounded;
    if (next->grounded ? walk(&sweep, seconds) : fly(&sweep, gravity, seconds))
        stand(next, physics);
    else if (next->grounded)
        leave_ground(next);
    // One that falls for ever stops at the edge of the world.
    reel_vec3 edge = {REEL_PHYSICS_RANGE / 2, REEL_PHYSICS_RANGE / 2, REEL_PHYSICS_RANGE / 2};
    next->position = reel_vec3_max(reel_vec3_min(next->position, edge), reel_vec3_negate(edge));
    *character = *next;
    return true;
}

static void push_wall(const reel_character *character, reel_physics *physics,
                      const reel_character_touch *bump, float seconds) {
    reel_vec3 way = reel_vec3_normalize(character_level(reel_vec3_negate(bump->normal)));
    reel_body_state body = reel_body_get_state(physics, bump->body);
    if (body.type != REEL_BODY_TYPE_DYNAMIC || bump->body.id == character->ground.body.id)
        return;
    // No higher than its centre of mass, so that a crate slides rather than topples.
    reel_vec3 point = {bump->point.x, reel_min(bump->point.y, body.center.y), bump->point.z};
    reel_vec3 wanted = reel_vec3_add(character->walk, character->carried);
    float lag = reel_vec3_dot(
        reel_vec3_sub(wanted, reel_body_velocity_at(physics, bump->body, point)), way);
    float response = reel_body_inverse_mass_at(physics, bump->body, point, way);
    if (lag <= 0 || response <= 0)
        return;
    float impulse = reel_min(lag / response, character->def.push_force * seconds);
    reel_body_add_impulse(physics, bump->body, reel_vec3_scale(way, impulse), point);
}

static void weigh_on_ground(const reel_character *character, reel_physics *physics) {
    const reel_character_touch *ground = &character->ground;
    reel_body_state body = reel_body_get_state(physics, ground->body);
    if (body.type != REEL_BODY_TYPE_DYNAMIC)
        return;
    // A pebble would shoot out from under the whole weight.
    float mass = reel_min(character->def.mass, 10 * body.mass);
    reel_vec3 weight = reel_vec3_scale(reel_physics_settings(physics).gravity, mass);
    reel_body_add_force(physics, ground->body, weight, ground->point);
    float response =
        reel_body_inverse_mass_at(physics, ground->body, ground->point, reel_v3(0, -1, 0));
    float blow = character->landing_speed / (1 / mass + response);
    if (blow > 0)
        reel_body_add_impulse(physics, ground->body, reel_v3(0, -blow, 0), ground->point);
}

void reel_character_push(const reel_character *character, reel_physics *physics, float seconds) {
    for (int i = 0; i < character->bump_count; i++)
        push_wall(character, physics, &character->bumps[i], seconds);
    if (character->grounded)
        weigh_on_ground(character, physics);
}

void reel_character_teleport(reel_character *character, reel_vec3 position) {
    character->position = position;
    character->carried = reel_v3(0, 0, 0);
    character->grace_left = 0;
    leave_ground(character);
}

bool reel_character_resize(reel_character *character, const reel_physics *physics, float height) {
    if (!(height >= 2 * character->def.radius && height <= 1000))
        return false;
    character_sweep sweep = character_sweep_begin(character, physics);
    sweep.character.def.height = height;
    if (height > character->def.height && !character_has_headroom(&sweep))
        return false;
    character->def.height = height;
    return true;
}

uint64_t reel_character_hash(const reel_character *character, uint64_t hash) {
    const reel_vec3 values[] = {
        character->position,
        character->velocity,
        character->carried,
        character->ground.point,
        character->ground.normal,
        {character->grace_left, character->buffer_left, character->def.height},
    };
    hash = reel_hash_number(hash, character->ground.body.id);
    return reel_hash_bytes(hash, values, sizeof values);
}
