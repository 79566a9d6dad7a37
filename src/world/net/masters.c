// How masters move: by hand, and when a machine dies.
#include "world/net/sharing.h"

#define DISPUTE_TIME 5.0

// The entity takes the newest pose that is known, which is ahead of the one that a copy shows.
static void net_gain(reel_world *world, net_object *object, uint32_t epoch) {
    net_state *net = net_of(world);
    object->master = net->machine;
    object->epoch = epoch;
    object->source = object->shown.count = 0;
    object->is_spare = false;
    net->must_send = true;
    net_place_entity(world, object, net_pose(&net->kinds[object->kind], object->values.at));
    net_notify(world, &(reel_net_event){REEL_NET_EVENT_KIND_GAINED, net->machine, object->entity});
}

void net_orphan(reel_world *world, net_object *object, int master) {
    if (object->master == net_of(world)->machine)
        net_notify(world, &(reel_net_event){REEL_NET_EVENT_KIND_LOST, master, object->entity});
    object->master = master;
    object->source = object->shown.count = 0;
    object->orphaned = world->state->tick;
}

void net_choose_source(reel_world *world, net_object *object) {
    const net_state *net = net_of(world);
    if (object->source || object->master == net->machine)
        return;
    const net_view *best = NULL;
    for (int i = 0; i < object->heard.count; i++) {
        const net_view *view = &object->heard.items[i];
        if (!best || view->epoch > best->epoch ||
            (view->epoch == best->epoch && view->machine < best->machine))
            best = view;
    }
    if (!best)
        return;
    object->values = best->values;
    if (best->is_gift) {
        net_view gift = *best;
        net_drop_view(&object->heard, gift.machine);
        net_find_peer(net, gift.machine)->object_count--;
        net_gain(world, object, gift.epoch);
        return;
    }
    object->source = best->machine;
    object->master = best->master;
    object->epoch = best->epoch;
    object->is_spare = best->is_spare;
    net_trail_add(&object->shown, net_find_peer(net, best->machine)->latest, &best->values);
}

uint64_t net_claim(const net_object *object, int machine) {
    return reel_hash_number(object->id, (uint64_t)machine);
}

// Every survivor works out the same one, and the objects spread evenly over them.
static int heir_of(const net_state *net, const net_object *object) {
    int heir = net->machine;
    for (int i = 0; i < net->peer_count && !net->has_server; i++)
        if (net_claim(object, net->peers[i].machine) > net_claim(object, heir))
            heir = net->peers[i].machine;
    return heir;
}

void net_survive(reel_world *world, int machine) {
    net_state *net = net_of(world);
    net->last_parting = world->state->tick;
    for (int i = 0; i < net->object_count; i++) {
        net_object *object = net->objects[i];
        net_drop_view(&object->told, machine);
        net_drop_view(&object->heard, machine);
        if (object->master == net->machine && object->values.at[VALUE_PILOT] == machine)
            object->values.at[VALUE_PILOT] = 0;
        if (object->source != machine && object->master != machine)
            continue;
        net_orphan(world, object, 0);
        net_choose_source(world, object);
        if (object->source || object->is_dead)
            continue;
        if (!net->kinds[object->kind].movable || net_is_client(net)) {
            net_kill(world, object);
        } else if (heir_of(net, object) != net->machine) {
            object->master = heir_of(net, object);
        } else {
            net_gain(world, object, object->epoch + 1);
            object->disputed_until =
                net->has_server ? 0 : world->state->tick + net_ticks(world, DISPUTE_TIME);
        }
    }
}

void net_give(reel_world *world, net_object *object, net_peer *peer) {
    net_measure(world, object);
    net_orphan(world, object, peer->machine);
    object->epoch++;
    net_drop_view(&object->told, peer->machine);
    peer->given++;
    net_queue_texts(world, peer);
    reel_bytes record = {0};
    net_pack_whole(object, RECORD_GIVE, &object->values, &record);
    net_queue(world, peer, &record);
    net_of(world)->must_send = true;
}

void reel_net_hand_over(reel_world *world, reel_entity entity, int machine) {
    net_object *object = net_mastered(world, entity);
    if (!object || machine == object->master)
        return;
    net_peer *peer = net_find_peer(net_of(world), machine);
    if (peer)
        net_give(world, object, peer);
    else
        reel_world_fail(world, "this machine is not connected to a machine %d", machine);
}
