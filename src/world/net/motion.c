// Where copies are: between two samples, ahead on a prediction, or back where a shooter saw them.
#include "world/net/sharing.h"

#include <string.h>

#define LONGEST_REWIND 1.0
// A copy whose new master has not spoken by then is outside this machine's cells.
#define LONGEST_ORPHANHOOD 5.0
// Farther than this between two samples, an entity has jumped rather than moved.
#define LONGEST_GLIDE 10.0f

void net_trail_add(net_trail *trail, int64_t tick, const net_values *values) {
    if (trail->count > 0 && trail->samples[trail->count - 1].tick == tick)
        trail->count--;
    if (trail->count == NET_SAMPLES)
        memmove(trail->samples, trail->samples + 1, --trail->count * sizeof(net_sample));
    net_sample *sample = &trail->samples[trail->count++];
    sample->tick = tick;
    memcpy(sample->pose, values->at, sizeof sample->pose);
}

// A copy and a rewind both use this on the same samples, and so agree exactly.
static reel_transform trail_at(const net_kind *kind, const net_trail *trail, int64_t tick) {
    int index = trail->count - 1;
    while (index > 0 && trail->samples[index].tick > tick)
        index--;
    const net_sample *before = &trail->samples[index], *after = before + 1;
    reel_transform pose = net_pose(kind, before->pose);
    if (index == trail->count - 1 || tick <= before->tick)
        return pose;
    reel_transform next = net_pose(kind, after->pose);
    float share = (float)(tick - before->tick) / (float)(after->tick - before->tick);
    if (reel_vec3_distance(pose.position, next.position) <= LONGEST_GLIDE)
        pose.position = reel_vec3_lerp(pose.position, next.position, share);
    pose.rotation = reel_quat_slerp(pose.rotation, next.rotation, share);
    return pose;
}

static void put(reel_world *world, reel_entity entity, reel_transform pose) {
    int index = world_entity_index(entity);
    reel_vec3 before = world_entity_transform(world, index).position;
    world_entity_place(world, index, pose.position, pose.rotation);
    world_entity_moved(world, index, reel_vec3_distance(before, pose.position) > LONGEST_GLIDE);
}

void net_place_entity(reel_world *world, net_object *object, reel_transform pose) {
    if (object->entity.id) {
        put(world, object->entity, pose);
        return;
    }
    reel_entity_def def = {
        .name = object->name, .position = pose.position, .rotation = pose.rotation};
    net_bind(world, object, reel_spawn(world, &def));
    net_notify(world, &(reel_net_event){REEL_NET_EVENT_KIND_APPEARED, object->master,
                                        object->entity, net_of(world)->kinds[object->kind].name});
}

// The clock of a peer's copies runs with this machine's, and drifts towards where it should be.
static void advance_clock(const reel_world *world, net_peer *peer) {
    int64_t lag = net_ticks(world, net_of(world)->def.smoothing);
    int64_t behind = peer->latest - lag - peer->shown, slack = net_send_interval(world);
    if (behind > net_ticks(world, 0.5) + slack)
        peer->shown += behind;
    else if (behind > slack)
        peer->shown += 2;
    else if (behind >= -slack || world->state->tick % 2 == 0)
        peer->shown++;
    if (peer->shown > peer->latest)
        peer->shown = peer->latest;
}

net_steering *net_steering_of(reel_world *world, net_object *object) {
    if (!object->steering)
        object->steering = world_alloc(world, sizeof(net_steering));
    return object->steering;
}

// What the master found after a command is compared with what this machine did, and the difference
// moves the entity and all later predictions. False if there is no prediction to compare with.
static bool correct(reel_world *world, net_object *object) {
    net_steering *steering = object->steering;
    int32_t obeyed = object->values.at[VALUE_COMMAND];
    if (!steering || !object->entity.id)
        return false;
    if (obeyed <= steering->corrected || obeyed > steering->issued)
        return true;
    steering->corrected = obeyed;
    if (steering->issued - obeyed >= NET_PREDICTIONS)
        return false;
    const net_kind *kind = &net_of(world)->kinds[object->kind];
    reel_vec3 error = reel_vec3_sub(net_pose(kind, object->values.at).position,
                                    steering->predicted[obeyed % NET_PREDICTIONS]);
    if (reel_vec3_length(error) <= kind->steps[VALUE_POSITION])
        return true;
    for (int i = 0; i < NET_PREDICTIONS; i++)
        steering->predicted[i] = reel_vec3_add(steering->predicted[i], error);
    reel_transform pose = world_entity_transform(world, world_entity_index(object->entity));
    pose.position = reel_vec3_add(pose.position, error);
    put(world, object->entity, pose);
    return true;
}

// Commands come in bursts, so a few are gathered before the first is obeyed. They are never obeyed
// faster than one a tick, or a pilot could hurry its entity.
static void take_command(reel_world *world, net_object *object) {
    net_steering *steering = object->steering;
    int reserve = net_send_interval(world) < 4 ? 2 * net_send_interval(world) : 8;
    steering->current.count = 0;
    steering->is_flowing = steering->queued >= (steering->is_flowing ? 1 : reserve);
    if (!steering->is_flowing)
        return;
    int taken = steering->queued > 3 * reserve ? steering->queued - 2 * reserve : 1;
    steering->current = steering->queue[taken - 1];
    steering->queued -= taken;
    memmove(steering->queue, steering->queue + taken, steering->queued * sizeof(net_command));
    object->values.at[VALUE_COMMAND] = steering->current.number;
    net_peer *pilot = net_find_peer(net_of(world), object->values.at[VALUE_PILOT]);
    if (pilot)
        pilot->seen = steering->current.seen;
}

static void show_copy(reel_world *world, net_object *object) {
    const net_state *net = net_of(world);
    const net_kind *kind = &net->kinds[object->kind];
    if (!object->source) {
        if (!net->has_server &&
            world->state->tick - object->orphaned > net_ticks(world, LONGEST_ORPHANHOOD))
            net_kill(world, object);
    } else if (!net_is_pilot(net, object)) {
        int64_t tick = net_find_peer(net, object->source)->shown;
        net_place_entity(world, object, trail_at(kind, &object->shown, tick));
    } else if (!correct(world, object)) {
        net_place_entity(world, object, net_pose(kind, object->values.at));
    }
}

void net_show(reel_world *world) {
    net_state *net = net_of(world);
    for (int i = 0; i < net->peer_count; i++)
        advance_clock(world, &net->peers[i]);
    for (int i = 0; i < net->object_count && !world->has_failed; i++) {
        net_object *object = net->objects[i];
        if (object->is_dead)
            continue;
        if (object->master != net->machine)
            show_copy(world, object);
        else if (object->steering)
            take_command(world, object);
    }
}

void net_note_predictions(reel_world *world) {
    const net_state *net = net_of(world);
    for (int i = 0; i < net->object_count; i++) {
        const net_object *object = net->objects[i];
        if (object->steering && object->entity.id && net_is_pilot(net, object))
            object->steering->predicted[object->steering->issued % NET_PREDICTIONS] =
                reel_entity_world_position(world, object->entity);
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
    if (object->steering)
        object->steering->queued = object->steering->current.count = 0;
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
    net_steering *steering = net_steering_of(world, object);
    net_peer *peer = net_find_peer(net_of(world), object->source);
    if (!steering || !peer)
        return;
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

void reel_net_rewind(reel_world *world, int machine) {
    reel_net_restore(world);
    const net_state *net = net_use(world);
    const net_peer *peer = net ? net_find_peer(net, machine) : NULL;
    if (!peer)
        return;
    int64_t earliest = world->state->tick - net_ticks(world, LONGEST_REWIND);
    int64_t tick = peer->seen > earliest ? peer->seen : earliest;
    for (int i = 0; i < net->object_count; i++) {
        net_object *object = net->objects[i];
        if (!object->entity.id || object->sent.count == 0 ||
            object->values.at[VALUE_PILOT] == machine || !net_find_view(&object->told, machine))
            continue;
        object->present = world_entity_transform(world, world_entity_index(object->entity));
        object->is_rewound = true;
        put(world, object->entity, trail_at(&net->kinds[object->kind], &object->sent, tick));
    }
}

void reel_net_restore(reel_world *world) {
    const net_state *net = net_of(world);
    for (int i = 0; net && i < net->object_count; i++) {
        net_object *object = net->objects[i];
        if (object->is_rewound)
            put(world, object->entity, object->present);
        object->is_rewound = false;
    }
}
