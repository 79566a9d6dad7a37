// A pilot's commands: how its master obeys them, and how its own copy runs ahead and is corrected.
#include "world/net/sharing.h"

#include <string.h>

#include <reel/body.h>
#include <reel/entity_ragdoll.h>

#define VELOCITY_STEP (1.0 / 64)
// A character waits this long for a command.
#define LONGEST_WAIT 0.5

enum {
    MOST_IN_RESERVE = 8
};

static net_steering *steering_of(reel_world *world, net_object *object) {
    if (!object->steering)
        object->steering = world_alloc(world, sizeof(net_steering));
    return object->steering;
}

static void drop_commands(net_steering *steering, int count) {
    steering->queued -= count;
    memmove(steering->queue, steering->queue + count, steering->queued * sizeof(net_command));
}

void net_queue_command(reel_world *world, net_object *object, const net_command *command) {
    net_steering *steering = steering_of(world, object);
    if (!steering)
        return;
    if (steering->queued == NET_MAX_COMMANDS)
        drop_commands(steering, 1);
    steering->queue[steering->queued++] = *command;
}

// Commands that were never needed in a whole second are only delay.
static void watch_crowding(const reel_world *world, net_object *object, int reserve) {
    net_steering *steering = object->steering;
    if (steering->queued < steering->fewest)
        steering->fewest = steering->queued;
    if (world->state->tick % world->def.tick_rate != 0)
        return;
    object->values.at[VALUE_CROWDED] = steering->fewest > reserve;
    steering->fewest = NET_MAX_COMMANDS;
}

// Commands come in bursts, so a few are gathered before the first is obeyed. They are never obeyed
// faster than one a tick, or a pilot could hurry its entity.
void net_take_command(reel_world *world, net_object *object) {
    net_steering *steering = object->steering;
    int reserve = 2 * net_send_interval(world);
    reserve = reserve < MOST_IN_RESERVE ? reserve : MOST_IN_RESERVE;
    int64_t patience = net_ticks(world, LONGEST_WAIT);
    net_peer *pilot = net_find_peer(net_of(world), object->values.at[VALUE_PILOT]);
    steering->current.count = 0;
    watch_crowding(world, object, reserve);
    if (!pilot || steering->queued < (steering->is_flowing ? 1 : reserve)) {
        steering->is_flowing &= pilot && world->state->tick - steering->last_tick <= patience;
        if (steering->is_flowing)
            world_character_hold(world, world_entity_index(object->entity));
        return;
    }
    // So many come only after a stall, and would leave the pilot far behind for long.
    if (steering->queued == NET_MAX_COMMANDS)
        drop_commands(steering, steering->queued - reserve);
    steering->current = steering->queue[0];
    drop_commands(steering, 1);
    steering->is_flowing = true;
    steering->last_tick = world->state->tick;
    object->values.at[VALUE_COMMAND] = steering->current.number;
    pilot->seen = steering->current.seen;
}

void net_measure_motion(reel_world *world, net_object *object) {
    int32_t *values = object->values.at;
    const reel_character *character =
        values[VALUE_PILOT] ? world_character_plain(world, world_entity_index(object->entity))
                            : NULL;
    if (!character)
        return;
    values[VALUE_VELOCITY] = net_round(character->velocity.x, VELOCITY_STEP);
    values[VALUE_VELOCITY + 1] = net_round(character->velocity.y, VELOCITY_STEP);
    values[VALUE_VELOCITY + 2] = net_round(character->velocity.z, VELOCITY_STEP);
    values[VALUE_GROUNDED] = character->grounded;
}

static reel_vec3 velocity_of(const net_object *object) {
    const int32_t *steps = object->values.at + VALUE_VELOCITY;
    return reel_vec3_scale(reel_v3((float)steps[0], (float)steps[1], (float)steps[2]),
                           VELOCITY_STEP);
}

static net_prediction *prediction_at(const net_steering *steering, int32_t command) {
    return &steering->predictions[command % NET_PREDICTIONS];
}

static void take_masters_word(reel_world *world, const net_object *object, reel_vec3 error,
                              reel_character *state) {
    bool is_grounded = object->values.at[VALUE_GROUNDED];
    state->position = reel_vec3_add(state->position, error);
    bool has_new_footing =
        is_grounded != state->grounded || reel_vec3_length(error) > state->def.radius;
    if (has_new_footing)
        reel_character_teleport(state, state->position);
    state->velocity = velocity_of(object);
    // A step that takes no time finds the ground.
    if (has_new_footing && is_grounded)
        reel_character_step(state, reel_world_physics(world), &(reel_character_input){0}, 0);
}

// From what the master found, makes the steps of the commands that it has not yet obeyed.
static void replay(reel_world *world, const net_object *object, reel_vec3 error) {
    const net_steering *steering = object->steering;
    int index = world_entity_index(object->entity);
    const reel_character *present = world_character_plain(world, index);
    reel_character state = prediction_at(steering, steering->corrected)->character;
    state.def = present->def;
    state.self = present->self;
    take_masters_word(world, object, error, &state);
    for (int32_t command = steering->corrected; command <= steering->issued; command++) {
        net_prediction *made = prediction_at(steering, command);
        if (command > steering->corrected && made->move.dt > 0) {
            state.velocity = reel_vec3_add(state.velocity, made->push);
            reel_character_step(&state, reel_world_physics(world), &made->move.input,
                                made->move.dt);
        }
        made->position =
            reel_vec3_add(made->position, reel_vec3_sub(state.position, made->character.position));
        made->character = state;
    }
    world_character_set(world, index, &state);
}

// The engine does not know the rules by which anything else moves, so it keeps the later moves.
static void shift(reel_world *world, const net_object *object, reel_vec3 error) {
    const net_steering *steering = object->steering;
    for (int32_t command = steering->corrected; command <= steering->issued; command++) {
        net_prediction *made = prediction_at(steering, command);
        made->position = reel_vec3_add(made->position, error);
        made->character.position = reel_vec3_add(made->character.position, error);
    }
    int index = world_entity_index(object->entity);
    reel_transform pose = world_entity_transform(world, index);
    world_entity_place(world, index, reel_vec3_add(pose.position, error), pose.rotation);
    world_entity_moved(world, index, false);
}

static bool can_replay(const reel_world *world, const net_object *object) {
    const net_steering *steering = object->steering;
    for (int32_t command = steering->corrected; command <= steering->issued; command++)
        if (!prediction_at(steering, command)->is_character)
            return false;
    return world_character_plain(world, world_entity_index(object->entity)) != NULL;
}

bool net_correct(reel_world *world, net_object *object) {
    net_steering *steering = object->steering;
    int32_t obeyed = object->values.at[VALUE_COMMAND];
    if (!steering || !steering->predictions || !object->entity.id ||
        (obeyed == steering->issued && steering->last_tick < world->state->tick - 1))
        return false;
    // Limbs fall differently on each machine, so they predict nothing.
    if (reel_entity_is_down(world, object->entity)) {
        steering->corrected = steering->issued;
        return false;
    }
    if (obeyed <= steering->corrected || obeyed > steering->issued)
        return true;
    steering->corrected = obeyed;
    if (steering->issued - obeyed >= NET_PREDICTIONS)
        return false;
    const net_kind *kind = &net_of(world)->kinds[object->kind];
    const net_prediction *made = prediction_at(steering, obeyed);
    reel_vec3 error = reel_vec3_sub(net_pose(kind, object->values.at).position, made->position);
    bool is_astray = reel_vec3_length(error) > kind->steps[VALUE_POSITION];
    if (!can_replay(world, object)) {
        if (is_astray)
            shift(world, object, error);
    } else if (is_astray || reel_vec3_distance(velocity_of(object), made->character.velocity) >
                                2 * VELOCITY_STEP) {
        replay(world, object, error);
    }
    return true;
}

static void note_prediction(reel_world *world, const net_object *object) {
    const net_steering *steering = object->steering;
    int index = world_entity_index(object->entity);
    const reel_character *character = world_character_plain(world, index);
    const net_prediction *last = prediction_at(steering, steering->issued - 1);
    net_prediction *made = prediction_at(steering, steering->issued);
    *made = (net_prediction){reel_entity_world_position(world, object->entity), character != NULL};
    if (!character)
        return;
    made->character = *character;
    if (world->state->dt > 0)
        made->move = world_character_last_move(world, index);
    if (last->is_character)
        made->push = reel_vec3_sub(made->move.velocity, last->character.velocity);
}

void net_note_predictions(reel_world *world) {
    const net_state *net = net_of(world);
    for (int i = 0; i < net->object_count; i++) {
        const net_object *object = net->objects[i];
        if (object->steering && object->steering->issued > 0 && object->entity.id &&
            object->steering->last_tick == world->state->tick && net_is_pilot(net, object))
            note_prediction(world, object);
    }
}

int reel_net_pilot(reel_world *world, reel_entity entity) {
    const net_object *object = net_object_of(world, entity);
    return object ? object->values.at[VALUE_PILOT] : 0;
}

void reel_net_set_pilot(reel_world *world, reel_entity entity, int machine) {
    net_object *object = net_mastered(world, entity);
    if (!object || object->values.at[VALUE_PILOT] == machine)
        return;
    object->values.at[VALUE_PILOT] = machine;
    object->values.at[VALUE_COMMAND] = 0;
    if (object->steering) {
        object->steering->queued = object->steering->current.count = 0;
        object->steering->is_flowing = false;
    }
}

void reel_net_steer(reel_world *world, reel_entity entity, const float *numbers, int count) {
    net_object *object = net_object_of(world, entity);
    if (object && !net_is_pilot(net_of(world), object))
        reel_world_fail(world, "this machine is not the entity's pilot");
    if (count < 1 || count > NET_MAX_NUMBERS)
        reel_world_fail(world, "a command has 1 to %d numbers", NET_MAX_NUMBERS);
    if (!object || world->has_failed ||
        !world_check_finite(world, "a command", numbers, (size_t)count * sizeof *numbers))
        return;
    net_steering *steering = steering_of(world, object);
    net_peer *peer = net_find_peer(net_of(world), object->source);
    if (steering && !steering->predictions)
        steering->predictions = world_alloc(world, NET_PREDICTIONS * sizeof(net_prediction));
    if (world->has_failed || !steering || !peer)
        return;
    steering->last_tick = world->state->tick;
    // Blows come from the master, and would otherwise count twice.
    world_character_shield(world, world_entity_index(entity));
    if (object->values.at[VALUE_CROWDED])
        reel_world_send(world, &(reel_message){REEL_TOPIC_NET, NET_AHEAD, "", 0});
    reel_bytes record = {0};
    pack_number(&record, RECORD_COMMAND);
    net_pack_id(&record, object->id);
    pack_number(&record, (uint64_t)++steering->issued);
    pack_number(&record, (uint64_t)peer->shown);
    pack_number(&record, (uint64_t)count);
    for (int i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        pack_fixed(&record, bits, 4);
    }
    net_queue(world, peer, &record);
}

int reel_net_command(reel_world *world, reel_entity entity, float *numbers, int capacity) {
    const net_object *object = net_mastered(world, entity);
    int count = object && object->steering ? object->steering->current.count : 0;
    for (int i = 0; i < count && i < capacity; i++)
        numbers[i] = object->steering->current.numbers[i];
    return count;
}
