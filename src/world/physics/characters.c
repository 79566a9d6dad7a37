// Characters on entities. Each has a weightless dynamic capsule that stands in for it among the
// bodies: things bounce off that, and whatever speed they give it is passed to the character.
#include "world/physics/bodies.h"
#include "world/physics/remote.h"

// Less than this is the solver's noise, in metres a second.
#define LEAST_KNOCK 0.02f

struct world_character {
    reel_character controller;
    reel_character_input input;
    // From its feet up to the entity's origin.
    float origin_height;
    // What the stand-in's velocity is unless something hits it.
    reel_vec3 resting_velocity;
    world_character_move last_move;
    bool is_held, is_shielded;
};

static world_character *character_get(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    const world_body *body = found ? found->parts[WORLD_SYSTEM_PHYSICS] : NULL;
    if (found && !(body && body->character))
        reel_world_fail(world, "the entity is not a character; spawn it with character = {}");
    return body ? body->character : NULL;
}

static void place_stand_in(reel_world *world, const world_character *character) {
    const reel_character *controller = &character->controller;
    if (!reel_body_teleport(reel_world_physics(world), controller->self, controller->position,
                            REEL_QUAT_IDENTITY))
        reel_world_fail(world, "a character's position is out of range");
}

// Gives the entity a copy of `character`, with a new stand-in of the right size.
static void install(reel_world *world, int index, world_character character) {
    const reel_character_def *def = &character.controller.def;
    reel_body_def stand_in = {
        .type = REEL_BODY_TYPE_DYNAMIC,
        .collider = {.shape = REEL_COLLIDER_SHAPE_CAPSULE,
                     .size = {2 * def->radius, def->height, 2 * def->radius},
                     .position = {0, def->height / 2, 0},
                     .friction = REEL_ZERO,
                     .layers = def->layers,
                     .mask = def->mask},
        .mass = def->mass,
        .gravity_scale = REEL_ZERO,
        .lock_position = def->lock_position,
        .lock_rotation = REEL_AXES_XYZ,
        .group = world_entity_group(index),
        .never_sleeps = true,
    };
    world_character *copy = world_alloc(world, sizeof *copy);
    world_body *body = copy ? world_body_make(world, index, stand_in) : NULL;
    if (!body) {
        reel_arena_free(world->arena, copy, sizeof *copy);
        return;
    }
    *copy = character;
    copy->controller.self = body->handle;
    copy->controller.group = stand_in.group;
    copy->resting_velocity = reel_v3(0, 0, 0);
    body->character = copy;
    world_bodies_of(world)->character_count++;
    place_stand_in(world, copy);
}

void world_character_free(reel_world *world, world_body *body) {
    world_bodies_of(world)->character_count -= body->character != NULL;
    reel_arena_free(world->arena, body->character, sizeof *body->character);
}

void reel_entity_add_character(reel_world *world, reel_entity entity,
                               const reel_character_def *def) {
    const world_entity *found = world_entity_get(world, entity);
    if (!found)
        return;
    reel_transform place = world_entity_transform(world, world_entity_index(entity));
    reel_character_def sized = def ? *def : (reel_character_def){0};
    world_character character = {0};
    if (found->shape) {
        reel_vec3 size = reel_vec3_mul(found->size, place.scale);
        character.origin_height = fabsf(size.y) / 2;
        if (sized.height == 0)
            sized.height = fabsf(size.y);
        if (sized.radius == 0)
            sized.radius = reel_max(fabsf(size.x), fabsf(size.z)) / 2;
    }
    place.position.y -= character.origin_height;
    reel_error error;
    if (reel_character_init(&character.controller, &sized, place.position, &error))
        install(world, world_entity_index(entity), character);
    else
        reel_world_fail(world, "character: %s", error.message);
}

void world_character_moved(reel_world *world, int index) {
    world_character *character = world_body_at(world, index)->character;
    reel_vec3 feet = world_entity_transform(world, index).position;
    reel_vec3 origin = character->controller.position;
    origin.y += character->origin_height;
    // Turning it changes nothing, and a nudge leaves it on its ground.
    float distance = reel_vec3_distance(feet, origin);
    feet.y -= character->origin_height;
    if (distance < 1e-4f)
        return;
    if (distance < character->controller.def.radius)
        character->controller.position = feet;
    else
        reel_character_teleport(&character->controller, feet);
    place_stand_in(world, character);
}

void world_character_halt(reel_world *world, int index) {
    world_character *character = world_body_at(world, index)->character;
    reel_vec3 feet = world_entity_transform(world, index).position;
    feet.y -= character->origin_height;
    reel_character_teleport(&character->controller, feet);
    character->controller.velocity = character->resting_velocity = reel_v3(0, 0, 0);
    character->input = (reel_character_input){0};
    character->last_move.dt = 0;
    place_stand_in(world, character);
}

static world_character *character_at(const reel_world *world, int index) {
    const world_body *body = world_body_at(world, index);
    return body && !body->is_suspended ? body->character : NULL;
}

const reel_character *world_character_plain(const reel_world *world, int index) {
    const world_character *character = character_at(world, index);
    bool has_rig = world->state->entities[index].parts[WORLD_SYSTEM_THIRD_PERSON] != NULL;
    return character && !has_rig ? &character->controller : NULL;
}

void world_character_hold(reel_world *world, int index) {
    if (character_at(world, index))
        character_at(world, index)->is_held = true;
}

void world_character_shield(reel_world *world, int index) {
    if (character_at(world, index))
        character_at(world, index)->is_shielded = true;
}

world_character_move world_character_last_move(const reel_world *world, int index) {
    return character_at(world, index)->last_move;
}

void world_character_set(reel_world *world, int index, const reel_character *state) {
    world_character *character = character_at(world, index);
    character->controller = *state;
    place_stand_in(world, character);
    reel_vec3 origin = reel_vec3_add(state->position, reel_v3(0, character->origin_height, 0));
    world_entity_place(world, index, origin, world_entity_transform(world, index).rotation);
}

void world_character_show_at_entity(reel_world *world, int index) {
    world_character shown = *world_body_at(world, index)->character;
    shown.controller.position = world_entity_transform(world, index).position;
    shown.controller.position.y -= shown.origin_height;
    place_stand_in(world, &shown);
}

static reel_vec3 take_knock(reel_world *world, const world_character *character) {
    reel_physics *physics = reel_world_physics(world);
    reel_body self = character->controller.self;
    reel_vec3 knock =
        reel_vec3_sub(reel_body_get_state(physics, self).velocity, character->resting_velocity);
    reel_body_set_velocity(physics, self, character->resting_velocity);
    return reel_vec3_length(knock) > LEAST_KNOCK && !character->is_shielded ? knock
                                                                            : reel_v3(0, 0, 0);
}

// The character of the next owner from `*slot` on, or NULL after the last.
static world_character *next_character(const reel_world *world, int *slot) {
    const world_bodies *bodies = world_bodies_of(world);
    for (; bodies->character_count > 0 && *slot < bodies->owner_count; ++*slot) {
        const world_body *body = world_body_at(world, bodies->owners[*slot]);
        if (body->character && !body->is_suspended)
            return body->character;
    }
    return NULL;
}

void world_characters_before_step(reel_world *world) {
    world_character *character;
    for (int slot = 0; (character = next_character(world, &slot)); slot++) {
        reel_character *controller = &character->controller;
        controller->velocity = reel_vec3_add(controller->velocity, take_knock(world, character));
    }
}

static void step_character(reel_world *world, int index, world_character *character, float dt) {
    reel_physics *physics = reel_world_physics(world);
    reel_character *controller = &character->controller;
    // The ground and liquids also lift the stand-in, so only a blow from the side counts here.
    reel_vec3 knock = take_knock(world, character);
    controller->velocity = reel_vec3_add(controller->velocity, reel_v3(knock.x, 0, knock.z));
    bool is_held = character->is_held;
    character->is_held = character->is_shielded = false;
    character->last_move = (world_character_move){character->input, controller->velocity, dt};
    if (is_held) {
        character->input = (reel_character_input){0};
        place_stand_in(world, character);
        return;
    }
    reel_quat facing = world_entity_transform(world, index).rotation;
    bool has_rig = world->state->entities[index].parts[WORLD_SYSTEM_THIRD_PERSON] != NULL;
    if (has_rig ? !world_third_person_move(world, index, controller, &character->input, dt, &facing)
                : !reel_character_step(controller, physics, &character->input, dt))
        reel_world_fail(world, "a character's position or velocity is out of range");
    character->input = (reel_character_input){0};

    place_stand_in(world, character);
    reel_body_set_velocity(physics, controller->self, controller->carried);
    character->resting_velocity = reel_body_get_state(physics, controller->self).velocity;
    if (controller->turned != 0 && !has_rig)
        facing =
            reel_quat_normalize(reel_quat_mul(reel_quat_euler(controller->turned, 0, 0), facing));
    reel_vec3 origin = reel_vec3_add(controller->position, reel_v3(0, character->origin_height, 0));
    world_entity_place(world, index, origin, facing);
}

void world_characters_after_step(reel_world *world, float dt) {
    world_character *character;
    for (int slot = 0; (character = next_character(world, &slot)); slot++)
        step_character(world, world_bodies_of(world)->owners[slot], character, dt);
    for (int slot = 0; (character = next_character(world, &slot)); slot++)
        reel_character_push(&character->controller, reel_world_physics(world), dt);
}

uint64_t world_character_hash(const world_character *character, uint64_t hash) {
    hash = reel_hash_bytes(hash, &character->input.walk, sizeof character->input.walk);
    return reel_character_hash(&character->controller, hash + character->input.jump);
}

void reel_entity_walk(reel_world *world, reel_entity entity, reel_vec3 velocity) {
    world_character *character = character_get(world, entity);
    if (character && world_check_finite(world, "velocity", &velocity, sizeof velocity))
        character->input.walk = velocity;
}

void reel_entity_jump(reel_world *world, reel_entity entity) {
    world_character *character = character_get(world, entity);
    if (character)
        character->input.jump = true;
}

bool reel_entity_is_grounded(reel_world *world, reel_entity entity) {
    const world_character *character = character_get(world, entity);
    return character && character->controller.grounded;
}

reel_footing reel_entity_footing(reel_world *world, reel_entity entity) {
    const reel_physics *physics = reel_world_physics(world);
    const reel_character *controller = reel_entity_controller(world, entity);
    if (!controller)
        return (reel_footing){0};
    reel_character_touch wall =
        controller->bump_count ? controller->bumps[0] : (reel_character_touch){0};
    return (reel_footing){
        .grounded = controller->grounded,
        .jumped = controller->jumped,
        .landing_speed = controller->landing_speed,
        .ground = {reel_body_get_state(physics, controller->ground.body).user},
        .wall = {reel_body_get_state(physics, wall.body).user},
        .ground_normal = controller->ground.normal,
        .wall_normal = wall.normal,
        .surface = controller->ground.surface,
    };
}

bool reel_entity_try_height(reel_world *world, reel_entity entity, float height) {
    const world_character *character = character_get(world, entity);
    if (!character)
        return false;
    world_character resized = *character;
    float width = 2 * resized.controller.def.radius;
    if (!(height >= width && height <= 1000))
        return reel_world_fail(world, "height must be from %g to 1000, not %g", width, height);
    if (!reel_character_resize(&resized.controller, reel_world_physics(world), height))
        return false;
    if (height != character->controller.def.height)
        install(world, world_entity_index(entity), resized);
    return true;
}

reel_character *reel_entity_controller(reel_world *world, reel_entity entity) {
    world_character *character = character_get(world, entity);
    return character ? &character->controller : NULL;
}
