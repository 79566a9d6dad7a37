// Where entities are, and which moves with which.
#include "world/world_private.h"

#define UP reel_v3(0, 1, 0)

reel_mat4 world_entity_node_matrix(reel_world *world, int index, int node) {
    reel_mat4 matrix = world_entity_model(world, index)->nodes[node].rest_matrix;
    for (int id = WORLD_SYSTEM_COUNT - 1; id >= 0; id--) {
        const world_system *system = world_system_at(id);
        if (system->node_matrix && system->node_matrix(world, index, node, &matrix))
            break;
    }
    return matrix;
}

static reel_transform node_transform(reel_world *world, int index, int node) {
    reel_mat4 matrix = world_entity_node_matrix(world, index, node);
    return reel_mat4_decompose(&matrix);
}

// Takes a transform from the space that an entity's own is given in to the world.
static reel_transform lift(reel_world *world, int index, reel_transform transform) {
    const world_entity *entities = world->state->entities;
    for (; entities[index].parent != WORLD_NONE; index = entities[index].parent) {
        const world_entity *entity = &entities[index];
        if (entity->parent_node != WORLD_NONE) {
            reel_transform node = node_transform(world, entity->parent, entity->parent_node);
            transform = reel_transform_combine(&node, &transform);
        }
        transform = reel_transform_combine(&entities[entity->parent].local, &transform);
    }
    return transform;
}

reel_transform world_entity_transform(reel_world *world, int index) {
    return lift(world, index, world->state->entities[index].local);
}

static reel_transform lower(reel_world *world, int index, reel_transform placed) {
    if (world->state->entities[index].parent == WORLD_NONE)
        return placed;
    reel_transform space = lift(world, index, REEL_TRANSFORM_IDENTITY);
    return reel_transform_relative(&space, &placed);
}

void world_entity_place(reel_world *world, int index, reel_vec3 position, reel_quat rotation) {
    reel_transform local = lower(world, index, (reel_transform){position, rotation, {1, 1, 1}});
    world->state->entities[index].local.position = local.position;
    world->state->entities[index].local.rotation = local.rotation;
}

bool world_entity_is_cut(const reel_world *world, int index) {
    for (; index != WORLD_NONE; index = world->state->entities[index].parent)
        if (world->state->entities[index].cut_tick == world->state->tick)
            return true;
    return false;
}

// The entity after `index` in a walk over `root` and all below it, or WORLD_NONE.
static int next_below(const world_entity *entities, int root, int index) {
    if (entities[index].first_child != WORLD_NONE)
        return entities[index].first_child;
    while (index != root && entities[index].next_sibling == WORLD_NONE)
        index = entities[index].parent;
    return index == root ? WORLD_NONE : entities[index].next_sibling;
}

void world_entity_moved(reel_world *world, int index, bool is_teleport) {
    world_state *state = world->state;
    if (is_teleport)
        state->entities[index].cut_tick = state->tick;
    for (int at = index; at != WORLD_NONE; at = next_below(state->entities, index, at))
        for (int i = 0; i < world->follower_count; i++)
            if (state->entities[at].parts[world->followers[i]])
                world_system_at(world->followers[i])->moved(world, at, is_teleport);
}

void world_entity_unlink(reel_world *world, int index) {
    world_entity *entities = world->state->entities, *entity = &entities[index];
    if (entity->parent == WORLD_NONE)
        return;
    world_entity *parent = &entities[entity->parent];
    int before = entity->previous_sibling, after = entity->next_sibling;
    *(before == WORLD_NONE ? &parent->first_child : &entities[before].next_sibling) = after;
    *(after == WORLD_NONE ? &parent->last_child : &entities[after].previous_sibling) = before;
    entity->parent = entity->parent_node = WORLD_NONE;
    entity->previous_sibling = entity->next_sibling = WORLD_NONE;
    world_set_text(world, &entity->parent_node_name, NULL);
}

bool world_entity_link(reel_world *world, int index, reel_entity parent, const char *node) {
    world_entity *above = world_entity_get(world, parent);
    if (!above)
        return false;
    world_entity *entities = world->state->entities, *entity = &entities[index];
    int parent_index = world_entity_index(parent), parent_node = WORLD_NONE;
    bool has_children = entity->first_child != WORLD_NONE;
    for (int at = parent_index; at != WORLD_NONE; at = has_children ? entities[at].parent : -1)
        if (at == index)
            return reel_world_fail(world, "an entity cannot be attached to itself or its child");
    if (node && *node) {
        parent_node = world_entity_node(world, parent_index, node);
        if (parent_node == WORLD_NONE)
            return false;
    }
    world_entity_unlink(world, index);
    entity->parent = parent_index;
    entity->parent_node = parent_node;
    entity->previous_sibling = above->last_child;
    *(above->last_child == WORLD_NONE ? &above->first_child
                                      : &entities[above->last_child].next_sibling) = index;
    above->last_child = index;
    return world_set_text(world, &entity->parent_node_name, node);
}

static bool may_relink(reel_world *world, reel_entity entity) {
    if (world->is_removing)
        return reel_world_fail(world, "parents cannot change while an entity is being removed");
    return world_entity_get(world, entity) != NULL;
}

void reel_entity_attach(reel_world *world, reel_entity entity, reel_entity parent,
                        const char *node) {
    int index = world_entity_index(entity);
    if (may_relink(world, entity) && world_entity_link(world, index, parent, node))
        world_entity_moved(world, index, true);
}

void reel_entity_detach(reel_world *world, reel_entity entity) {
    int index = world_entity_index(entity);
    if (!may_relink(world, entity) || world->state->entities[index].parent == WORLD_NONE)
        return;
    world->state->entities[index].local = world_entity_transform(world, index);
    world_entity_unlink(world, index);
    world_entity_moved(world, index, false);
}

reel_entity reel_entity_parent(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    return world_entity_handle(world, found ? found->parent : WORLD_NONE);
}

int reel_entity_children(reel_world *world, reel_entity entity, reel_entity *children,
                         int capacity) {
    const world_entity *found = world_entity_get(world, entity);
    int count = 0;
    for (int child = found ? found->first_child : WORLD_NONE; child != WORLD_NONE; count++) {
        if (count < capacity)
            children[count] = world_entity_handle(world, child);
        child = world->state->entities[child].next_sibling;
    }
    return count;
}

static reel_transform local_of(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    return found ? found->local : REEL_TRANSFORM_IDENTITY;
}

static reel_transform placed_of(reel_world *world, reel_entity entity) {
    return world_entity_get(world, entity)
               ? world_entity_transform(world, world_entity_index(entity))
               : REEL_TRANSFORM_IDENTITY;
}

static void put(reel_world *world, reel_entity entity, reel_vec3 position, bool is_teleport) {
    world_entity *found = world_entity_get(world, entity);
    if (!found || !world_check_finite(world, "position", &position, sizeof position))
        return;
    found->local.position = position;
    world_entity_moved(world, world_entity_index(entity), is_teleport);
}

reel_vec3 reel_entity_position(reel_world *world, reel_entity entity) {
    return local_of(world, entity).position;
}

void reel_entity_set_position(reel_world *world, reel_entity entity, reel_vec3 position) {
    put(world, entity, position, false);
}

void reel_entity_move(reel_world *world, reel_entity entity, reel_vec3 offset) {
    put(world, entity, reel_vec3_add(local_of(world, entity).position, offset), false);
}

void reel_entity_teleport(reel_world *world, reel_entity entity, reel_vec3 position) {
    put(world, entity, position, true);
}

reel_quat reel_entity_rotation(reel_world *world, reel_entity entity) {
    return local_of(world, entity).rotation;
}

void reel_entity_set_rotation(reel_world *world, reel_entity entity, reel_quat rotation) {
    world_entity *found = world_entity_get(world, entity);
    if (!found || !world_check_finite(world, "rotation", &rotation, sizeof rotation))
        return;
    found->local.rotation = reel_quat_normalize(rotation);
    world_entity_moved(world, world_entity_index(entity), false);
}

reel_vec3 reel_entity_scale(reel_world *world, reel_entity entity) {
    return local_of(world, entity).scale;
}

void reel_entity_set_scale(reel_world *world, reel_entity entity, reel_vec3 scale) {
    world_entity *found = world_entity_get(world, entity);
    if (!found || !world_check_finite(world, "scale", &scale, sizeof scale))
        return;
    found->local.scale = scale;
    world_entity_moved(world, world_entity_index(entity), false);
}

void reel_entity_turn(reel_world *world, reel_entity entity, float angle, reel_vec3 axis) {
    reel_quat turn = reel_quat_axis_angle(reel_vec3_dot(axis, axis) == 0 ? UP : axis, angle);
    reel_entity_set_rotation(world, entity, reel_quat_mul(turn, local_of(world, entity).rotation));
}

void reel_entity_face(reel_world *world, reel_entity entity, reel_vec3 direction, float max_angle) {
    if (!world_entity_get(world, entity) ||
        !world_check_finite(world, "direction", &direction, sizeof direction) ||
        reel_vec3_dot(direction, direction) == 0)
        return;
    reel_transform facing = {.rotation = reel_quat_facing(direction, UP), .scale = {1, 1, 1}};
    reel_quat from = local_of(world, entity).rotation;
    reel_quat to = lower(world, world_entity_index(entity), facing).rotation;
    float angle = reel_quat_angle(from, to);
    if (max_angle > 0 && angle > max_angle)
        to = reel_quat_slerp(from, to, max_angle / angle);
    reel_entity_set_rotation(world, entity, to);
}

void reel_entity_look_at(reel_world *world, reel_entity entity, reel_vec3 point) {
    reel_entity_face(world, entity, reel_vec3_sub(point, placed_of(world, entity).position), 0);
}

reel_vec3 reel_entity_world_position(reel_world *world, reel_entity entity) {
    return placed_of(world, entity).position;
}

reel_quat reel_entity_world_rotation(reel_world *world, reel_entity entity) {
    return placed_of(world, entity).rotation;
}

reel_vec3 reel_entity_forward(reel_world *world, reel_entity entity) {
    return reel_quat_rotate(placed_of(world, entity).rotation, reel_v3(0, 0, 1));
}

reel_vec3 reel_entity_to_world(reel_world *world, reel_entity entity, reel_vec3 point) {
    const world_entity *found = world_entity_get(world, entity);
    if (!found)
        return point;
    reel_transform at = found->local;
    at.position = reel_transform_point(&found->local, point);
    return lift(world, world_entity_index(entity), at).position;
}
