// Shared objects, their entities and their values.
#include "world/net/sharing.h"

#include <stdio.h>
#include <string.h>

#define ROTATION_STEP (1.0 / 1024)

static int place_of(const net_state *net, uint64_t id) {
    int low = 0, high = net->object_count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (net->objects[middle]->id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

net_object *net_find_object(const net_state *net, uint64_t id) {
    int place = place_of(net, id);
    return place < net->object_count && net->objects[place]->id == id ? net->objects[place] : NULL;
}

net_object *net_object_of(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    if (found && !found->parts[WORLD_SYSTEM_NET])
        reel_world_fail(world, "the entity is not shared");
    return found ? found->parts[WORLD_SYSTEM_NET] : NULL;
}

net_object *net_add_object(reel_world *world, uint64_t id, int kind) {
    net_state *net = net_of(world);
    if (!WORLD_RESERVE(world, net->objects, net->object_capacity, net->object_count + 1))
        return NULL;
    net_object *object = world_alloc(world, sizeof *object);
    if (!object)
        return NULL;
    object->id = id;
    object->kind = kind;
    int place = net->object_count++;
    for (; place > 0 && net->objects[place - 1]->id > id; place--)
        net->objects[place] = net->objects[place - 1];
    net->objects[place] = object;
    return object;
}

void net_bind(reel_world *world, net_object *object, reel_entity entity) {
    if (object->entity.id)
        world->state->entities[world_entity_index(object->entity)].parts[WORLD_SYSTEM_NET] = NULL;
    object->entity = entity;
    object->dressed = 0;
    if (entity.id)
        world->state->entities[world_entity_index(entity)].parts[WORLD_SYSTEM_NET] = object;
}

void net_vanish(reel_world *world, net_object *object) {
    if (!object->entity.id)
        return;
    net_notify(world,
               &(reel_net_event){REEL_NET_EVENT_KIND_VANISHED,
                                 .name = net_of(world)->kinds[object->kind].name,
                                 .position = reel_entity_world_position(world, object->entity)});
    reel_entity_remove(world, object->entity);
}

void net_kill(reel_world *world, net_object *object) {
    object->is_dead = true;
    net_vanish(world, object);
}

void net_free_dead(reel_world *world) {
    net_state *net = net_of(world);
    int kept = 0;
    for (int i = 0; i < net->object_count; i++) {
        net_object *object = net->objects[i];
        if (!object->is_dead) {
            net->objects[kept++] = object;
            continue;
        }
        for (int view = 0; view < object->heard.count; view++)
            net_find_peer(net, object->heard.items[view].machine)->object_count--;
        reel_arena *arena = world->arena;
        reel_arena_free(arena, object->told.items, object->told.capacity * sizeof(net_view));
        reel_arena_free(arena, object->heard.items, object->heard.capacity * sizeof(net_view));
        reel_arena_free(arena, object->cells, NET_MAX_SPACES * sizeof(net_cells));
        if (object->steering)
            reel_arena_free(arena, object->steering->predictions,
                            NET_PREDICTIONS * sizeof(net_prediction));
        reel_arena_free(arena, object->steering, sizeof(net_steering));
        reel_arena_free(arena, object, sizeof *object);
    }
    net->object_count = kept;
}

net_view *net_find_view(const net_views *views, int machine) {
    for (int i = 0; i < views->count; i++)
        if (views->items[i].machine == machine)
            return &views->items[i];
    return NULL;
}

net_view *net_add_view(reel_world *world, net_views *views, int machine) {
    if (!WORLD_RESERVE(world, views->items, views->capacity, views->count + 1))
        return NULL;
    views->items[views->count] = (net_view){machine};
    return &views->items[views->count++];
}

bool net_drop_view(net_views *views, int machine) {
    net_view *view = net_find_view(views, machine);
    if (view)
        *view = views->items[--views->count];
    return view != NULL;
}

int32_t net_round(double value, double step) {
    double steps = floor(value / step + 0.5);
    return steps < INT32_MAX ? steps > -INT32_MAX ? (int32_t)steps : -INT32_MAX : INT32_MAX;
}

void net_measure(reel_world *world, net_object *object) {
    reel_transform pose = world_entity_transform(world, world_entity_index(object->entity));
    double step = net_of(world)->kinds[object->kind].steps[VALUE_POSITION];
    double turn_step = pose.rotation.w < 0 ? -ROTATION_STEP : ROTATION_STEP;
    int32_t values[POSE_VALUES] = {
        net_round(pose.position.x, step),      net_round(pose.position.y, step),
        net_round(pose.position.z, step),      net_round(pose.rotation.x, turn_step),
        net_round(pose.rotation.y, turn_step), net_round(pose.rotation.z, turn_step),
        net_round(pose.rotation.w, turn_step)};
    memcpy(object->values.at, values, sizeof values);
    net_measure_look(world, object);
    net_measure_motion(world, object);
}

reel_transform net_pose(const net_kind *kind, const int32_t *values) {
    double step = kind->steps[VALUE_POSITION];
    const int32_t *turn = values + VALUE_ROTATION;
    reel_quat rotation = {(float)turn[0], (float)turn[1], (float)turn[2], (float)turn[3]};
    if (!(turn[0] | turn[1] | turn[2] | turn[3]))
        rotation.w = 1;
    // Farther out, another machine could end this one's game by where it puts a body.
    const reel_vec3 edge = {REEL_PHYSICS_RANGE / 2, REEL_PHYSICS_RANGE / 2, REEL_PHYSICS_RANGE / 2};
    reel_vec3 position = {(float)(values[0] * step), (float)(values[1] * step),
                          (float)(values[2] * step)};
    position = reel_vec3_max(reel_vec3_min(position, edge), reel_vec3_negate(edge));
    return (reel_transform){.position = position, .rotation = reel_quat_normalize(rotation)};
}

static bool check_unshared(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    return found && (!found->parts[WORLD_SYSTEM_NET] ||
                     reel_world_fail(world, "the entity is shared already"));
}

void reel_net_share(reel_world *world, reel_entity entity, const char *kind) {
    net_state *net = net_use(world);
    int index = net && check_unshared(world, entity) ? net_kind_named(world, kind) : -1;
    if (index < 0)
        return;
    if (net_is_client(net) && !net->kinds[index].from_clients) {
        reel_world_fail(world, "a client may share only kinds that have from_clients");
        return;
    }
    net_object *object =
        net_add_object(world, (uint64_t)net->machine << 32 | ++net->shared_count, index);
    if (!object)
        return;
    object->master = net->machine;
    snprintf(object->name, sizeof object->name, "%s", reel_entity_name(world, entity));
    net_bind(world, object, entity);
    net_measure_look(world, object);
}

void reel_net_replace(reel_world *world, reel_entity copy, reel_entity entity) {
    net_object *object = net_object_of(world, copy);
    if (!object || !check_unshared(world, entity))
        return;
    net_bind(world, object, entity);
    reel_entity_teleport(world, entity, reel_entity_world_position(world, copy));
    reel_entity_set_rotation(world, entity, reel_entity_world_rotation(world, copy));
    reel_entity_remove(world, copy);
    net_dress(world, object);
    net_state *net = net_of(world);
    for (int i = 0; i < net->notice_total; i++)
        if (net->notices[i].entity.id == copy.id)
            net->notices[i].entity = entity;
}

int reel_net_master(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    const net_object *object = found ? found->parts[WORLD_SYSTEM_NET] : NULL;
    return object ? object->master : 0;
}

static int field_named(reel_world *world, const net_object *object, const char *name) {
    const net_kind *kind = &net_of(world)->kinds[object->kind];
    for (int i = VALUE_FIELDS; name && i < kind->value_count; i++)
        if (strcmp(kind->fields[i], name) == 0)
            return i;
    reel_suggestion suggestion = {.wanted = name ? name : ""};
    for (int i = VALUE_FIELDS; i < kind->value_count; i++)
        reel_suggestion_offer(&suggestion, kind->fields[i]);
    reel_world_fail(world, "the kind '%s' has no field '%s'%s", kind->name, suggestion.wanted,
                    suggestion.hint);
    return -1;
}

double reel_net_get(reel_world *world, reel_entity entity, const char *field) {
    const net_object *object = net_object_of(world, entity);
    int index = object ? field_named(world, object, field) : -1;
    return index < 0 ? 0
                     : object->values.at[index] * net_of(world)->kinds[object->kind].steps[index];
}

void reel_net_set(reel_world *world, reel_entity entity, const char *field, double value) {
    net_object *object = net_mastered(world, entity);
    int index = object ? field_named(world, object, field) : -1;
    if (index >= 0 && !isfinite(value))
        reel_world_fail(world, "a field's value is not a finite number");
    else if (index >= 0)
        object->values.at[index] =
            net_round(value, net_of(world)->kinds[object->kind].steps[index]);
}

net_object *net_mastered(reel_world *world, reel_entity entity) {
    net_object *object = net_object_of(world, entity);
    if (!object || object->master == net_of(world)->machine)
        return object;
    reel_world_fail(world, "the entity is a copy: only its master, machine %d, may do this",
                    object->master);
    return NULL;
}
