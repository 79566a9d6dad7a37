// How masters move: by hand, by balance, and when a machine dies.
#include "world/net/sharing.h"

#include <stdlib.h>

#define DISPUTE_TIME 5.0
#define BALANCE_INTERVAL 0.5

// The entity takes the newest pose that is known, which is ahead of the one that a copy shows.
void net_gain(reel_world *world, net_object *object, uint32_t epoch) {
    net_state *net = net_of(world);
    object->master = net->machine;
    object->epoch = epoch;
    object->source = object->shown.count = 0;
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
    net_trail_add(&object->shown, net_find_peer(net, best->machine)->latest, &best->values);
}

// Every survivor works out the same one, and the objects spread evenly over them.
static int heir_of(const net_state *net, const net_object *object) {
    int heir = net->machine;
    for (int i = 0; i < net->peer_count && !net->has_server; i++)
        if (reel_hash_number(object->id, (uint64_t)net->peers[i].machine) >
            reel_hash_number(object->id, (uint64_t)heir))
            heir = net->peers[i].machine;
    return heir;
}

void net_survive(reel_world *world, int machine) {
    net_state *net = net_of(world);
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

static void give(reel_world *world, net_object *object, net_peer *peer) {
    net_measure(world, object);
    net_orphan(world, object, peer->machine);
    object->epoch++;
    net_drop_view(&object->told, peer->machine);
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
        give(world, object, peer);
    else
        reel_world_fail(world, "this machine is not connected to a machine %d", machine);
}

static double load_of(const net_state *net, const net_object *object) {
    const net_kind *kind = &net->kinds[object->kind];
    if (!kind->movable || object->is_dead)
        return 0;
    return net->def.balance == REEL_NET_BALANCE_WEIGHTS ? kind->weight : 1;
}

// Writes how far each peer is over the mean, and returns the same for this machine.
static double find_surpluses(const net_state *net, double *surpluses) {
    double own = 0, total = 0;
    for (int i = 0; i < net->object_count; i++) {
        const net_object *object = net->objects[i];
        const net_peer *peer = net_find_peer(net, object->master);
        if (peer)
            surpluses[peer - net->peers] += load_of(net, object);
        else if (object->master == net->machine)
            own += load_of(net, object);
        else
            continue;
        total += load_of(net, object);
    }
    double mean = total / (net->peer_count + 1);
    for (int i = 0; i < net->peer_count; i++)
        surpluses[i] -= mean;
    return own - mean;
}

// All the surpluses in a row are laid against all the shortages in a row, so that peers who act at
// the same time do not all fill the same one.
static net_peer *peer_short_at(const net_state *net, const double *surpluses, double place) {
    for (int i = 0; i < net->peer_count; i++)
        if (surpluses[i] < 0 && (place += surpluses[i]) < 0)
            return &net->peers[i];
    return NULL;
}

void net_balance(reel_world *world) {
    const net_state *net = net_of(world);
    if (net->has_server || net->def.balance == REEL_NET_BALANCE_MANUAL || net->peer_count == 0 ||
        world->state->tick % (net_ticks(world, BALANCE_INTERVAL) + 1) != 0)
        return;
    double *surpluses = calloc((size_t)net->peer_count, sizeof *surpluses);
    if (!surpluses) {
        reel_world_fail(world, "out of memory");
        return;
    }
    double left = find_surpluses(net, surpluses), place = 0;
    for (int i = 0; i < net->peer_count && net->peers[i].machine < net->machine; i++)
        place += fmax(surpluses[i], 0);
    for (int i = 0; i < net->object_count; i++) {
        net_object *object = net->objects[i];
        double load = object->master == net->machine ? load_of(net, object) : 0;
        net_peer *peer = load > 0 && load <= left && object->entity.id
                             ? peer_short_at(net, surpluses, place + load / 2)
                             : NULL;
        if (!peer)
            continue;
        give(world, object, peer);
        place += load;
        left -= load;
    }
    free(surpluses);
}
