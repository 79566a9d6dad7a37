// Ragdolls on entities.
#include <stdlib.h>

#include <reel/entity_ragdoll.h>

#include "world/animation/animator.h"
#include "world/physics/bodies.h"

// From the end of getting up into what the entity plays, in seconds.
#define FINAL_FADE 0.25f

typedef struct world_ragdoll {
    reel_ragdoll *doll;
    reel_ragdoll_status status;
    bool gets_up;
    // Where it last put the entity, while it is down.
    reel_vec3 position;
    reel_quat rotation;
} world_ragdoll;

typedef struct world_ragdolls {
    int count;
} world_ragdolls;

typedef struct ragdoll_scratch {
    reel_node_motion *nodes;
    reel_driven_node *driven;
    int node_capacity, driven_capacity;
} ragdoll_scratch;

static world_ragdolls *ragdolls_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_RAGDOLLS];
}

static world_ragdoll *ragdoll_at(const reel_world *world, int index) {
    const world_entity *entity = &world->state->entities[index];
    return entity->alive ? entity->parts[WORLD_SYSTEM_RAGDOLLS] : NULL;
}

static world_ragdoll *ragdoll_of(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    return found ? found->parts[WORLD_SYSTEM_RAGDOLLS] : NULL;
}

static bool is_down(const world_ragdoll *ragdoll) {
    return ragdoll && ragdoll->status.phase >= REEL_RAGDOLL_PHASE_FALLING;
}

static void destroy_plan(void *plan) {
    reel_ragdoll_plan_destroy(plan);
}

static const reel_ragdoll_plan *prepare_plan(reel_world *world, reel_entity entity,
                                             reel_error *error) {
    const world_state *state = world->state;
    reel_asset_id id = state->assets[state->entities[world_entity_index(entity)].model].id;
    const reel_ragdoll_plan *stored = reel_assets_find(world->assets, id, REEL_ASSET_KIND_RAGDOLL);
    if (stored)
        return stored;
    reel_ragdoll_plan *plan = reel_ragdoll_plan_create(reel_entity_rig(world, entity), error);
    return plan ? reel_assets_add(world->assets, id, REEL_ASSET_KIND_RAGDOLL, plan, destroy_plan)
                : NULL;
}

// Where the animation has the nodes, until the next call. NULL if that fails the world.
static reel_node_motion *read_nodes(reel_world *world, reel_entity entity) {
    ragdoll_scratch *scratch = world->scratch[WORLD_SYSTEM_RAGDOLLS];
    const reel_rig *rig = reel_entity_rig(world, entity);
    if (!rig)
        return NULL;
    if (!REEL_RESERVE(NULL, scratch->nodes, scratch->node_capacity,
                      reel_rig_model(rig)->node_count)) {
        reel_world_fail(world, "out of memory");
        return NULL;
    }
    return reel_entity_read_pose(world, entity, scratch->nodes) ? scratch->nodes : NULL;
}

// An entity that the game has already moved on in this tick starts from where it was, since its
// limbs make that move themselves. A character has the velocity of its controller, which is free
// of the jolts of steps.
static reel_node_motion *read_start(reel_world *world, reel_entity entity) {
    reel_node_motion *nodes = read_nodes(world, entity);
    if (!nodes)
        return NULL;
    int index = world_entity_index(entity);
    const animator *owner = world->state->entities[index].parts[WORLD_SYSTEM_ANIMATION];
    const world_body *body = world_body_at(world, index);
    reel_vec3 lead = {0}, lacking = {0};
    if (body && body->character) {
        const reel_character *controller = reel_entity_controller(world, entity);
        lacking = reel_vec3_sub(reel_vec3_add(controller->velocity, controller->carried),
                                owner->velocity);
    } else if (body && body->type == REEL_BODY_TYPE_DYNAMIC) {
        lacking = reel_vec3_sub(reel_entity_velocity(world, entity), owner->velocity);
    } else {
        reel_vec3 stride = reel_vec3_scale(owner->velocity, world->state->dt);
        reel_vec3 moved =
            reel_vec3_sub(world_entity_transform(world, index).position, owner->place.position);
        if (reel_vec3_distance(moved, stride) < 0.5f * reel_vec3_length(stride))
            lead = moved;
    }
    for (int node = 0; node < world_entity_model(world, index)->node_count; node++) {
        nodes[node].place.position = reel_vec3_sub(nodes[node].place.position, lead);
        nodes[node].velocity = reel_vec3_add(nodes[node].velocity, lacking);
    }
    return nodes;
}

static world_ragdoll *add_ragdoll(reel_world *world, reel_entity entity,
                                  const reel_node_motion *nodes, reel_error *error) {
    int index = world_entity_index(entity);
    reel_vec3 scale = animation_placement(world, index).scale;
    const world_body *body = world_body_at(world, index);
    reel_ragdoll_setup setup = {
        .arena = world->arena,
        .physics = reel_world_physics(world),
        .plan = prepare_plan(world, entity, error),
        .scale = (fabsf(scale.x) + fabsf(scale.y) + fabsf(scale.z)) / 3,
        .mass = body && body->type == REEL_BODY_TYPE_DYNAMIC ? reel_entity_mass(world, entity) : 0,
        .filter = world_body_share_group(world, index),
        .user = entity.id,
    };
    reel_ragdoll *doll = setup.plan ? reel_ragdoll_create(&setup, nodes, error) : NULL;
    world_ragdoll *ragdoll = doll ? world_alloc(world, sizeof *ragdoll) : NULL;
    if (!ragdoll) {
        reel_ragdoll_destroy(doll);
        return NULL;
    }
    ragdoll->doll = doll;
    world->state->entities[index].parts[WORLD_SYSTEM_RAGDOLLS] = ragdoll;
    ragdolls_of(world)->count++;
    return ragdoll;
}

static void removed(reel_world *world, int index) {
    world_ragdoll *ragdoll = world->state->entities[index].parts[WORLD_SYSTEM_RAGDOLLS];
    reel_ragdoll_destroy(ragdoll->doll);
    reel_arena_free(world->arena, ragdoll, sizeof *ragdoll);
    world->state->entities[index].parts[WORLD_SYSTEM_RAGDOLLS] = NULL;
    ragdolls_of(world)->count--;
}

static void end_ragdoll(reel_world *world, int index, float fade) {
    removed(world, index);
    world_body_suspend(world, index, false);
    if (world_entity_model(world, index))
        reel_entity_end_drive(world, world_entity_handle(world, index), fade, -1);
}

// Brings the entity, its body and its pose in line with the ragdoll.
static void show(reel_world *world, int index, world_ragdoll *ragdoll) {
    ragdoll_scratch *scratch = world->scratch[WORLD_SYSTEM_RAGDOLLS];
    if (!is_down(ragdoll))
        ragdoll->rotation = world_entity_transform(world, index).rotation;
    ragdoll->status = reel_ragdoll_get_status(ragdoll->doll);
    if (is_down(ragdoll)) {
        ragdoll->position = reel_ragdoll_base(ragdoll->doll);
        world_entity_place(world, index, ragdoll->position, ragdoll->rotation);
        world_body_suspend(world, index, true);
    }
    if (!REEL_RESERVE(NULL, scratch->driven, scratch->driven_capacity,
                      world_entity_model(world, index)->node_count)) {
        reel_world_fail(world, "out of memory");
        return;
    }
    reel_entity_drive(world, world_entity_handle(world, index), scratch->driven,
                      reel_ragdoll_pose(ragdoll->doll, scratch->driven));
}

// What a call to a ragdoll works with.
typedef struct ragdoll_call {
    int index;
    world_ragdoll *ragdoll;
    const reel_node_motion *nodes;
    bool is_new;
    reel_error error;
} ragdoll_call;

static bool begin_call(reel_world *world, reel_entity entity, ragdoll_call *call) {
    *call = (ragdoll_call){world_entity_index(entity), .error = {"out of memory"}};
    call->nodes = read_start(world, entity);
    if (!call->nodes)
        return false;
    call->ragdoll = ragdoll_at(world, call->index);
    call->is_new = !call->ragdoll;
    if (call->is_new)
        call->ragdoll = add_ragdoll(world, entity, call->nodes, &call->error);
    return call->ragdoll || reel_world_fail(world, "%s", call->error.message);
}

static void end_call(reel_world *world, ragdoll_call *call, bool is_done) {
    if (is_done) {
        show(world, call->index, call->ragdoll);
        return;
    }
    if (call->is_new)
        removed(world, call->index);
    reel_world_fail(world, "%s", call->error.message);
}

void reel_entity_ragdoll(reel_world *world, reel_entity entity, const reel_ragdoll_def *def) {
    ragdoll_call call;
    if (!begin_call(world, entity, &call))
        return;
    bool is_done = reel_ragdoll_fall(call.ragdoll->doll, def, call.nodes, &call.error);
    if (is_done)
        call.ragdoll->gets_up = def && def->get_up;
    end_call(world, &call, is_done);
}

void reel_entity_flinch(reel_world *world, reel_entity entity, const reel_flinch_def *def) {
    ragdoll_call call;
    if (begin_call(world, entity, &call))
        end_call(world, &call,
                 reel_ragdoll_flinch(call.ragdoll->doll, def, call.nodes, &call.error));
}

void reel_entity_limp(reel_world *world, reel_entity entity, const char *node, bool limp) {
    ragdoll_call call;
    if (begin_call(world, entity, &call))
        end_call(world, &call,
                 reel_ragdoll_set_limp(call.ragdoll->doll, node, limp, call.nodes, &call.error));
}

void reel_entity_get_up(reel_world *world, reel_entity entity, const reel_get_up_def *def) {
    world_ragdoll *ragdoll = ragdoll_of(world, entity);
    if (!is_down(ragdoll) || ragdoll->status.phase == REEL_RAGDOLL_PHASE_RISING)
        return;
    int index = world_entity_index(entity);
    reel_transform placement = animation_placement(world, index);
    reel_error error;
    if (!reel_ragdoll_get_up(ragdoll->doll, def, &placement, &error)) {
        reel_world_fail(world, "%s", error.message);
        return;
    }
    ragdoll->rotation = placement.rotation;
    // The entity turns and its pose turns back: a frame between the two would show neither.
    world->state->entities[index].cut_tick = world->state->tick;
    show(world, index, ragdoll);
}

void reel_entity_end_ragdoll(reel_world *world, reel_entity entity) {
    if (ragdoll_of(world, entity))
        end_ragdoll(world, world_entity_index(entity), 0);
}

bool reel_entity_is_down(reel_world *world, reel_entity entity) {
    return is_down(ragdoll_of(world, entity));
}

reel_ragdoll_status reel_entity_ragdoll_status(reel_world *world, reel_entity entity) {
    const world_ragdoll *ragdoll = ragdoll_of(world, entity);
    return ragdoll ? ragdoll->status : (reel_ragdoll_status){0};
}

int reel_entity_limbs(reel_world *world, reel_entity entity, reel_limb *limbs, int capacity) {
    const world_ragdoll *ragdoll = ragdoll_of(world, entity);
    return ragdoll ? reel_ragdoll_limbs(ragdoll->doll, limbs, capacity) : 0;
}

static void step_ragdoll(reel_world *world, int index, world_ragdoll *ragdoll, float dt) {
    reel_entity entity = world_entity_handle(world, index);
    bool follows = reel_ragdoll_follows(ragdoll->doll);
    const reel_node_motion *nodes = follows ? read_nodes(world, entity) : NULL;
    reel_error error;
    if (follows && !nodes)
        return;
    if (!reel_ragdoll_step(ragdoll->doll, nodes, dt, &error)) {
        reel_world_fail(world, "ragdoll: %s", error.message);
        return;
    }
    if (reel_ragdoll_get_status(ragdoll->doll).phase == REEL_RAGDOLL_PHASE_NONE) {
        end_ragdoll(world, index, is_down(ragdoll) ? FINAL_FADE : 0);
        return;
    }
    show(world, index, ragdoll);
    if (ragdoll->gets_up && ragdoll->status.came_to_rest)
        reel_entity_get_up(world, entity, NULL);
}

static void step(reel_world *world, float dt) {
    for (int i = 0; ragdolls_of(world)->count > 0 && i < world->state->entity_slots; i++)
        if (ragdoll_at(world, i))
            step_ragdoll(world, i, ragdoll_at(world, i), reel_min(dt, 1));
}

// Only a teleport moves one that is down: a game may go on steering the entity.
static void moved(reel_world *world, int index, bool is_teleport) {
    world_ragdoll *ragdoll = ragdoll_at(world, index);
    if (!is_down(ragdoll) || !is_teleport)
        return;
    reel_vec3 position = world_entity_transform(world, index).position;
    reel_ragdoll_shift(ragdoll->doll, reel_vec3_sub(position, ragdoll->position));
    show(world, index, ragdoll);
}

static void model_changed(reel_world *world, int index, const reel_model *old) {
    (void)old;
    if (ragdoll_at(world, index))
        end_ragdoll(world, index, 0);
}

static void create(reel_world *world) {
    world->state->systems[WORLD_SYSTEM_RAGDOLLS] = world_alloc(world, sizeof(world_ragdolls));
    world->scratch[WORLD_SYSTEM_RAGDOLLS] = calloc(1, sizeof(ragdoll_scratch));
    if (!world->scratch[WORLD_SYSTEM_RAGDOLLS])
        reel_world_fail(world, "out of memory");
}

static void destroy(reel_world *world) {
    ragdoll_scratch *scratch = world->scratch[WORLD_SYSTEM_RAGDOLLS];
    if (scratch) {
        free(scratch->nodes);
        free(scratch->driven);
    }
    free(scratch);
}

static uint64_t hash(reel_world *world, uint64_t running) {
    for (int i = 0; ragdolls_of(world)->count > 0 && i < world->state->entity_slots; i++)
        if (ragdoll_at(world, i))
            running = reel_ragdoll_hash(ragdoll_at(world, i)->doll, running);
    return running;
}

const world_system world_ragdoll_system = {
    .create = create,
    .destroy = destroy,
    .step = step,
    .moved = moved,
    .model_changed = model_changed,
    .removed = removed,
    .hash = hash,
};
