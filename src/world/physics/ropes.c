// Ropes on entities. The rope itself follows its ends; a distance joint bears the load of a body.
#include <reel/entity_rope.h>

#include "world/physics/bodies.h"

// A rope that would bounce its load faster than this counts as rigid, in hertz.
#define STIFFEST_BOUNCE 8.0f

typedef struct world_rope {
    reel_rope *rope;
    reel_rope_input input;
    // The end is at `tie_point` of this entity, or of the world if there is none.
    reel_entity tied;
    reel_vec3 tie_point;
    int64_t made_tick;
    // Whether it was given no length, so takes it from a tie in its first tick.
    bool fits_its_tie;
    reel_joint joint;
    // Whether the joint stretches as the rope does, so that both feel the whole load.
    bool is_springy;
    // What the joint joins, and where in each it holds.
    reel_body joined[2];
    reel_vec3 grips[2];
    // A kinematic body for the joint to hold, at an end that is on no dynamic one.
    reel_body peg;
} world_rope;

typedef struct world_ropes {
    int count;
} world_ropes;

static world_ropes *ropes_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_ROPES];
}

static world_rope *rope_at(const reel_world *world, int index) {
    const world_entity *entity = &world->state->entities[index];
    return entity->alive ? entity->parts[WORLD_SYSTEM_ROPES] : NULL;
}

// How many slots there are to look for ropes in.
static int slots_to_search(const reel_world *world) {
    return ropes_of(world)->count > 0 ? world->state->entity_slots : 0;
}

static world_rope *rope_get(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    if (found && !found->parts[WORLD_SYSTEM_ROPES])
        reel_world_fail(world, "the entity is not a rope; spawn it with rope = { length = 2 }");
    return found ? found->parts[WORLD_SYSTEM_ROPES] : NULL;
}

// The dynamic body that an entity moves with, if there is one.
static reel_body carrier_of(const reel_world *world, int index) {
    for (; index != WORLD_NONE; index = world->state->entities[index].parent) {
        const world_body *body = world_body_at(world, index);
        if (body && body->type == REEL_BODY_TYPE_DYNAMIC)
            return body->character ? (reel_body){0} : body->handle;
    }
    return (reel_body){0};
}

static void unload(reel_world *world, world_rope *rope) {
    reel_physics_unjoin(reel_world_physics(world), rope->joint);
    reel_body_destroy(reel_world_physics(world), rope->peg);
    rope->joint = (reel_joint){0};
    rope->peg = (reel_body){0};
}

static reel_vec3 grip_on(const reel_physics *physics, reel_body body, reel_vec3 point) {
    reel_body_state state = reel_body_get_state(physics, body);
    reel_vec3 arm = reel_vec3_sub(point, state.position);
    return body.id ? reel_quat_rotate(reel_quat_inverse(state.rotation), arm) : reel_v3(0, 0, 0);
}

static void load(reel_world *world, world_rope *rope) {
    reel_physics *physics = reel_world_physics(world);
    const reel_rope_def *def = reel_rope_settings(rope->rope);
    reel_body bodies[2] = {rope->joined[0], rope->joined[1]};
    const reel_vec3 ends[2] = {rope->input.start, rope->input.end};
    reel_error error;
    float inverse_mass = 0;
    for (int i = 0; i < 2; i++) {
        if (bodies[i].id) {
            inverse_mass += 1 / reel_body_get_state(physics, bodies[i]).mass;
            continue;
        }
        reel_body_def peg = {.type = REEL_BODY_TYPE_KINEMATIC,
                             .position = ends[i],
                             .collider = {REEL_COLLIDER_SHAPE_SPHERE, {0.02f, 0.02f, 0.02f}}};
        bodies[i] = rope->peg = reel_body_create(physics, &peg, NULL);
        reel_body_set_layers(physics, rope->peg, 0, 0);
    }
    float bounce = sqrtf(def->stiffness / def->length * inverse_mass) / (2 * (float)REEL_PI);
    rope->is_springy = bounce < STIFFEST_BOUNCE;
    reel_joint_def joint = {.kind = REEL_JOINT_KIND_DISTANCE,
                            .anchor = ends[1],
                            .other_anchor = ends[0],
                            .upper = def->length,
                            .limit_spring = rope->is_springy ? bounce : 0,
                            .collide = true};
    rope->joint = reel_physics_join(physics, bodies[1], bodies[0], &joint, &error);
    if (!rope->joint.id)
        reel_world_fail(world, "rope: %s", error.message);
}

// Makes the joint match what the ends are on now.
static void bear_load(reel_world *world, int index, world_rope *rope, float dt) {
    reel_physics *physics = reel_world_physics(world);
    reel_body carriers[2] = {0};
    if (rope->input.holds_start && rope->input.holds_end) {
        carriers[0] = carrier_of(world, index);
        carriers[1] =
            carrier_of(world, rope->tied.id ? world_entity_index(rope->tied) : WORLD_NONE);
    }
    const reel_vec3 ends[2] = {rope->input.start, rope->input.end};
    bool is_as_before = reel_physics_has_joint(physics, rope->joint);
    for (int i = 0; i < 2; i++)
        is_as_before &=
            carriers[i].id == rope->joined[i].id &&
            reel_vec3_distance(grip_on(physics, carriers[i], ends[i]), rope->grips[i]) < 0.01f;
    if (is_as_before) {
        if (rope->peg.id && dt > 0)
            reel_body_move_to(physics, rope->peg, ends[carriers[0].id != 0], REEL_QUAT_IDENTITY,
                              dt);
        return;
    }
    unload(world, rope);
    for (int i = 0; i < 2; i++) {
        rope->joined[i] = carriers[i];
        rope->grips[i] = grip_on(physics, carriers[i], ends[i]);
    }
    if (carriers[0].id != carriers[1].id)
        load(world, rope);
}

static void find_ends(reel_world *world, int index, world_rope *rope) {
    reel_transform place = world_entity_transform(world, index);
    rope->input.start = place.position;
    rope->input.rotation = place.rotation;
    rope->input.end = rope->tie_point;
    if (reel_entity_exists(world, rope->tied)) {
        rope->input.end = reel_entity_to_world(world, rope->tied, rope->tie_point);
    } else if (rope->tied.id) {
        rope->tied = (reel_entity){0};
        rope->input.holds_end = false;
    }
}

// After a jump it starts afresh, where being dragged there in one tick would whip it about.
static void lay_out(world_rope *rope) {
    const reel_rope_def *def = reel_rope_settings(rope->rope);
    reel_vec3 span = reel_quat_rotate(rope->input.rotation, def->to);
    if (reel_vec3_length(span) > def->length)
        span = reel_vec3_scale(reel_vec3_normalize(span), def->length);
    reel_rope_lay(rope->rope, rope->input.start,
                  rope->input.holds_end ? rope->input.end : reel_vec3_add(rope->input.start, span));
}

static void step_rope(reel_world *world, int index, world_rope *rope, float dt) {
    int count = 0;
    const reel_vec3 *points = reel_rope_points(rope->rope, &count);
    find_ends(world, index, rope);
    bool has_jumped =
        reel_vec3_distance(points[0], rope->input.start) > reel_rope_settings(rope->rope)->length;
    if (rope->input.holds_start && (world_entity_is_cut(world, index) || has_jumped))
        lay_out(rope);
    bear_load(world, index, rope, dt);
    rope->input.gravity = reel_gravity(world);
    if (!reel_rope_step(rope->rope, reel_world_physics(world), &rope->input, dt))
        reel_world_fail(world, "a rope's ends, curl or wind are out of range");
    if (!rope->input.holds_start)
        world_entity_place(world, index, points[0], rope->input.rotation);
}

static void create(reel_world *world) {
    world->state->systems[WORLD_SYSTEM_ROPES] = world_alloc(world, sizeof(world_ropes));
}

static void spawned(reel_world *world, int index, const reel_entity_def *def) {
    if (!def->rope)
        return;
    if (world_entity_model(world, index) || world_body_at(world, index)) {
        reel_world_fail(world, "a rope has no model, shape or body; make it the child of one");
        return;
    }
    world_rope *rope = world_alloc(world, sizeof *rope);
    if (!rope)
        return;
    world->state->entities[index].parts[WORLD_SYSTEM_ROPES] = rope;
    ropes_of(world)->count++;
    rope->input.holds_start = true;
    rope->made_tick = world->state->tick;
    rope->fits_its_tie = def->rope->length == 0;
    find_ends(world, index, rope);
    reel_error error;
    rope->rope =
        reel_rope_create(world->arena, def->rope, rope->input.start, rope->input.rotation, &error);
    if (rope->rope)
        world_rope_dress(world, index, reel_rope_settings(rope->rope)->segments);
    else
        reel_world_fail(world, "rope: %s", error.message);
}

static void removed(reel_world *world, int index) {
    world_rope *rope = world->state->entities[index].parts[WORLD_SYSTEM_ROPES];
    unload(world, rope);
    reel_rope_destroy(rope->rope);
    reel_arena_free(world->arena, rope, sizeof *rope);
    world->state->entities[index].parts[WORLD_SYSTEM_ROPES] = NULL;
    ropes_of(world)->count--;
}

static void step(reel_world *world, float dt) {
    for (int index = 0; index < slots_to_search(world); index++)
        if (rope_at(world, index))
            step_rope(world, index, rope_at(world, index), reel_min(dt, 1));
}

static uint64_t hash(reel_world *world, uint64_t running) {
    for (int index = 0; index < slots_to_search(world); index++)
        if (rope_at(world, index))
            running = reel_rope_hash(rope_at(world, index)->rope, running);
    return running;
}

static void picture(reel_world *world, reel_picture *shown) {
    for (int i = 0; ropes_of(world)->count > 0 && i < shown->item_count; i++) {
        reel_picture_item *item = &shown->items[i];
        reel_entity entity = {item->key};
        int index = world_entity_index(entity), count = 0;
        const world_rope *rope = reel_entity_exists(world, entity) ? rope_at(world, index) : NULL;
        if (!rope)
            continue;
        const reel_vec3 *points = reel_rope_points(rope->rope, &count);
        if (world_entity_model(world, index)->node_count != count ||
            !REEL_RESERVE(NULL, shown->matrices, shown->matrix_capacity,
                          shown->matrix_count + count))
            continue;
        item->transform = REEL_TRANSFORM_IDENTITY;
        item->transform.position = points[0];
        item->first_matrix = shown->matrix_count;
        world_rope_pose(rope->rope, rope->input.rotation, shown->matrices + shown->matrix_count);
        shown->matrix_count += count;
    }
}

const world_system world_rope_system = {
    .name = "ropes",
    .create = create,
    .step = step,
    .spawned = spawned,
    .removed = removed,
    .hash = hash,
    .picture = picture,
};

void reel_entity_tie(reel_world *world, reel_entity entity, reel_entity other, reel_vec3 point) {
    world_rope *rope = rope_get(world, entity);
    if (!rope || (other.id && !world_entity_get(world, other)) ||
        !world_check_finite(world, "point", &point, sizeof point))
        return;
    rope->tied = other;
    rope->tie_point = point;
    rope->input.holds_end = true;
    find_ends(world, world_entity_index(entity), rope);
    if (rope->made_tick == world->state->tick) {
        float span = reel_vec3_distance(rope->input.start, rope->input.end);
        if (rope->fits_its_tie)
            reel_rope_set_length(rope->rope, span);
        lay_out(rope);
    }
    unload(world, rope);
    bear_load(world, world_entity_index(entity), rope, 0);
}

void reel_entity_untie(reel_world *world, reel_entity entity) {
    world_rope *rope = rope_get(world, entity);
    if (!rope)
        return;
    rope->tied = (reel_entity){0};
    rope->input.holds_end = false;
    unload(world, rope);
}

void reel_entity_drop_rope(reel_world *world, reel_entity entity) {
    world_rope *rope = rope_get(world, entity);
    if (!rope)
        return;
    reel_entity_detach(world, entity);
    rope->input.holds_start = false;
    unload(world, rope);
}

float reel_entity_rope_length(reel_world *world, reel_entity entity) {
    const world_rope *rope = rope_get(world, entity);
    return rope ? reel_rope_settings(rope->rope)->length : 0;
}

void reel_entity_set_rope_length(reel_world *world, reel_entity entity, float length) {
    world_rope *rope = rope_get(world, entity);
    if (rope && !reel_rope_set_length(rope->rope, length))
        reel_world_fail(world, "a rope's length must be from 0.001 to 10000, not %g", length);
    else if (rope && rope->joint.id)
        reel_physics_limit_joint(reel_world_physics(world), rope->joint, 0, length, NULL);
}

reel_vec3 reel_entity_curl(reel_world *world, reel_entity entity) {
    const world_rope *rope = rope_get(world, entity);
    return rope ? rope->input.curl : reel_v3(0, 0, 0);
}

void reel_entity_set_curl(reel_world *world, reel_entity entity, reel_vec3 curl) {
    world_rope *rope = rope_get(world, entity);
    if (rope && world_check_finite(world, "curl", &curl, sizeof curl))
        rope->input.curl = curl;
}

reel_vec3 reel_entity_rope_wind(reel_world *world, reel_entity entity) {
    const world_rope *rope = rope_get(world, entity);
    return rope ? rope->input.wind : reel_v3(0, 0, 0);
}

void reel_entity_set_rope_wind(reel_world *world, reel_entity entity, reel_vec3 wind) {
    world_rope *rope = rope_get(world, entity);
    if (rope && world_check_finite(world, "wind", &wind, sizeof wind))
        rope->input.wind = wind;
}

int reel_entity_rope_points(reel_world *world, reel_entity entity, reel_vec3 *points,
                            int capacity) {
    const world_rope *rope = rope_get(world, entity);
    int count = 0;
    const reel_vec3 *own = rope ? reel_rope_points(rope->rope, &count) : NULL;
    for (int i = 0; i < count && i < capacity; i++)
        points[i] = own[i];
    return count;
}

float reel_entity_rope_tension(reel_world *world, reel_entity entity) {
    const world_rope *rope = rope_get(world, entity);
    if (!rope)
        return 0;
    reel_vec3 borne = reel_physics_joint_status(reel_world_physics(world), rope->joint).force;
    float own = reel_max(reel_rope_tension(rope->rope, 0), 0), load = reel_vec3_length(borne);
    return rope->is_springy ? reel_max(own, load) : own + load;
}
