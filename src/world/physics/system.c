// Keeps entities and their bodies in step.
#include "world/physics/bodies.h"
#include "world/physics/remote.h"

reel_physics *reel_world_physics(reel_world *world) {
    return world->scratch[WORLD_SYSTEM_PHYSICS];
}

world_body *world_body_get(reel_world *world, reel_entity entity) {
    world_entity *found = world_entity_get(world, entity);
    if (found && !found->parts[WORLD_SYSTEM_PHYSICS])
        reel_world_fail(world, "the entity has no body; spawn it with body = \"dynamic\"");
    return found ? found->parts[WORLD_SYSTEM_PHYSICS] : NULL;
}

static void release(reel_world *world, world_body *body) {
    reel_body_destroy(reel_world_physics(world), body->handle);
    reel_geometry_destroy(body->height_field);
    reel_arena_free(world->arena, body->recipe, sizeof *body->recipe);
    world_character_free(world, body);
}

static world_body *add_part(reel_world *world, int index) {
    world_bodies *bodies = world_bodies_of(world);
    if (!WORLD_RESERVE(world, bodies->owners, bodies->owner_capacity, bodies->owner_count + 1))
        return NULL;
    world_body *body = world_alloc(world, sizeof *body);
    if (body) {
        body->slot = bodies->owner_count;
        bodies->owners[bodies->owner_count++] = index;
        world->state->entities[index].parts[WORLD_SYSTEM_PHYSICS] = body;
    }
    return body;
}

world_body *world_body_make(reel_world *world, int index, reel_body_def def) {
    reel_physics *physics = reel_world_physics(world);
    reel_transform place = world_entity_transform(world, index);
    def.position = place.position;
    def.rotation = place.rotation;
    def.user = world_entity_handle(world, index).id;
    reel_error error;
    reel_body handle = reel_body_create(physics, &def, &error);
    if (!handle.id) {
        reel_world_fail(world, "body: %s", error.message);
        return NULL;
    }
    world_body *body = world_body_at(world, index);
    if (body)
        release(world, body);
    else
        body = add_part(world, index);
    if (!body) {
        reel_body_destroy(physics, handle);
        return NULL;
    }
    *body = (world_body){.handle = handle,
                         .type = reel_body_get_state(physics, handle).type,
                         .slot = body->slot,
                         .made_tick = world->state->tick,
                         .was_awake = true};
    return body;
}

void world_body_remove(reel_world *world, int index) {
    world_bodies *bodies = world_bodies_of(world);
    world_body *body = world_body_at(world, index);
    release(world, body);
    int last = bodies->owners[--bodies->owner_count];
    bodies->owners[body->slot] = last;
    world_body_at(world, last)->slot = body->slot;
    reel_arena_free(world->arena, body, sizeof *body);
    world->state->entities[index].parts[WORLD_SYSTEM_PHYSICS] = NULL;
}

static void create(reel_world *world) {
    reel_error error;
    world->state->systems[WORLD_SYSTEM_PHYSICS] = world_alloc(world, sizeof(world_bodies));
    world->scratch[WORLD_SYSTEM_PHYSICS] = reel_physics_create(world->arena, NULL, &error);
    if (!reel_world_physics(world))
        reel_world_fail(world, "%s", error.message);
}

static void destroy(reel_world *world) {
    reel_physics_destroy(reel_world_physics(world));
}

static void spawned(reel_world *world, int index, const reel_entity_def *def) {
    bool moves = def->physics || def->mass > 0 || reel_vec3_length(def->velocity) > 0;
    if (def->character) {
        reel_entity entity = world_entity_handle(world, index);
        if (def->body || def->collider || def->physics || def->mass > 0)
            reel_world_fail(world, "a character makes its own body: leave out body, collider, "
                                   "physics and mass");
        else
            reel_entity_add_character(world, entity, def->character);
        if (world_body_at(world, index))
            reel_entity_set_velocity(world, entity, def->velocity);
    } else if (!def->terrain && (def->body || def->collider || moves)) {
        reel_body_def body = def->physics ? *def->physics : (reel_body_def){0};
        if (def->body)
            body.type = def->body;
        else if (!moves)
            body.type = REEL_BODY_TYPE_STATIC;
        if (def->collider)
            body.collider = *def->collider;
        if (def->mass > 0)
            body.mass = def->mass;
        if (reel_vec3_length(def->velocity) > 0)
            body.velocity = def->velocity;
        world_body_fit(world, index, &body);
    }
    if (!reel_world_failure(world))
        world_vehicle_spawn(world, index, def);
}

static void fail_out_of_range(reel_world *world) {
    reel_world_fail(world, "a body must stay within %g km of the origin", REEL_PHYSICS_RANGE / 1e3);
}

static void teleport(reel_world *world, int index, const world_body *body) {
    reel_transform place = world_entity_transform(world, index);
    if (!reel_body_teleport(reel_world_physics(world), body->handle, place.position,
                            place.rotation))
        fail_out_of_range(world);
}

static void moved(reel_world *world, int index, bool is_teleport) {
    world_body *body = world_body_at(world, index);
    if (body->character)
        world_character_moved(world, index);
    else if (body->type == REEL_BODY_TYPE_KINEMATIC && !is_teleport &&
             body->made_tick != world->state->tick)
        body->is_led = true;
    else
        teleport(world, index, body);
}

void world_bodies_show_at_entity(reel_world *world, int index) {
    const world_body *body = world_body_at(world, index);
    if (body && body->character)
        world_character_show_at_entity(world, index);
    else if (body)
        teleport(world, index, body);
    const world_entity *entities = world->state->entities;
    for (int at = entities[index].first_child; at != WORLD_NONE; at = entities[at].next_sibling)
        world_bodies_show_at_entity(world, at);
}

static void model_changed(reel_world *world, int index, const reel_model *old) {
    (void)old;
    world_body *body = world_body_at(world, index);
    if (!body || !body->recipe)
        return;
    reel_body_def recipe = *body->recipe;
    if (world_entity_model(world, index))
        world_body_fit(world, index, &recipe);
    // The old triangles go with the old model, so the body cannot stay if there are no new ones.
    if (!world_entity_model(world, index) || reel_world_failure(world))
        world_body_remove(world, index);
}

// Takes a body that the game or a parent moves to where its entity is.
static void follow_entity(reel_world *world, int index, world_body *body, float dt) {
    reel_physics *physics = reel_world_physics(world);
    bool has_parent = world->state->entities[index].parent != WORLD_NONE;
    bool is_led = body->is_led || has_parent;
    if (is_led) {
        reel_transform place = world_entity_transform(world, index);
        reel_body_state now = reel_body_get_state(physics, body->handle);
        is_led = reel_vec3_distance(place.position, now.position) > 1e-5f ||
                 reel_quat_angle(place.rotation, now.rotation) > 1e-5f;
        bool jumps = body->type == REEL_BODY_TYPE_STATIC ||
                     (!body->is_led && world_entity_is_cut(world, index));
        if (is_led && jumps)
            teleport(world, index, body);
        is_led &= !jumps;
        if (is_led && !reel_body_move_to(physics, body->handle, place.position, place.rotation, dt))
            fail_out_of_range(world);
    }
    if (body->was_led && !is_led) {
        reel_body_set_velocity(physics, body->handle, reel_v3(0, 0, 0));
        reel_body_set_spin(physics, body->handle, reel_v3(0, 0, 0));
    }
    body->was_led = is_led;
    body->is_led = false;
}

static void follow_body(reel_world *world, int index, world_body *body) {
    if (body->type == REEL_BODY_TYPE_STATIC || body->character || body->was_led ||
        body->is_suspended)
        return;
    int parent = world->state->entities[index].parent;
    reel_body_state now = reel_body_get_state(reel_world_physics(world), body->handle);
    if (parent == WORLD_NONE ? now.awake || body->was_awake : now.type == REEL_BODY_TYPE_DYNAMIC)
        world_entity_place(world, index, now.position, now.rotation);
    body->was_awake = now.awake;
}

// A child's place counts from its parent's, so those above it go first.
static void follow_bodies_from_the_top(reel_world *world, int index) {
    int parent = world->state->entities[index].parent;
    if (parent != WORLD_NONE)
        follow_bodies_from_the_top(world, parent);
    if (world_body_at(world, index))
        follow_body(world, index, world_body_at(world, index));
}

static void begin_tick(reel_world *world, const reel_tick_input *input) {
    (void)input;
    world_bodies *bodies = world_bodies_of(world);
    if (bodies->are_contacts_seen)
        bodies->contact_count = 0;
    bodies->are_contacts_seen = !world->state->paused;
}

static void step(reel_world *world, float dt) {
    world_bodies *bodies = world_bodies_of(world);
    for (int i = 0; i < bodies->owner_count; i++) {
        world_body *body = world_body_at(world, bodies->owners[i]);
        if (body->type != REEL_BODY_TYPE_DYNAMIC && !body->is_suspended)
            follow_entity(world, bodies->owners[i], body, reel_min(dt, 1));
    }
    world_characters_before_step(world);
    reel_error error;
    if (!reel_physics_step(reel_world_physics(world), reel_min(dt, 1), world->def.jobs, &error)) {
        reel_world_fail(world, "physics: %s", error.message);
        return;
    }
    for (int i = 0; i < bodies->owner_count; i++)
        follow_bodies_from_the_top(world, bodies->owners[i]);
    world_characters_after_step(world, reel_min(dt, 1));
    world_contacts_report(world);
}

static void level_ended(reel_world *world) {
    world_bodies_of(world)->contact_count = 0;
}

static uint64_t hash(reel_world *world, uint64_t running) {
    const world_bodies *bodies = world_bodies_of(world);
    for (int i = 0; bodies->character_count > 0 && i < bodies->owner_count; i++) {
        const world_body *body = world_body_at(world, bodies->owners[i]);
        if (body->character)
            running = world_character_hash(body->character, running);
    }
    running = reel_hash_number(running, (uint64_t)bodies->contact_count);
    return reel_physics_hash(reel_world_physics(world), running);
}

static void add_line(void *context, reel_vec3 from, reel_vec3 to, reel_color color) {
    reel_picture *shown = context;
    if (REEL_RESERVE(NULL, shown->lines, shown->line_capacity, shown->line_count + 1))
        shown->lines[shown->line_count++] = (reel_picture_line){from, to, color};
}

static void picture(reel_world *world, reel_picture *shown) {
    const reel_vec3 reach = {200, 200, 200};
    if (!world_bodies_of(world)->is_shown)
        return;
    reel_vec3 eye = shown->cameras[0].position;
    reel_bounds region = {reel_vec3_sub(eye, reach), reel_vec3_add(eye, reach)};
    reel_physics_draw(reel_world_physics(world), region, add_line, shown);
}

const world_system world_physics_system = {
    .name = "physics",
    .create = create,
    .destroy = destroy,
    .begin_tick = begin_tick,
    .step = step,
    .spawned = spawned,
    .moved = moved,
    .model_changed = model_changed,
    .removed = world_body_remove,
    .level_ended = level_ended,
    .hash = hash,
    .picture = picture,
};
