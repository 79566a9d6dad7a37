// How equal peers even out their loads.
#include "world/net/sharing.h"

#define BALANCE_INTERVAL 0.5
// The others notice a death at their own times, and tell their old loads until then.
#define TAKEOVER_TIME 1.5
#define LOAD_STEP 0.001

static bool balances(const net_state *net) {
    return !net->has_server && net->def.balance != REEL_NET_BALANCE_MANUAL && net->peer_count > 0;
}

static double load_of(const net_state *net, const net_object *object) {
    const net_kind *kind = &net->kinds[object->kind];
    if (!kind->movable || object->is_dead || object->master != net->machine)
        return 0;
    return net->def.balance == REEL_NET_BALANCE_WEIGHTS ? kind->weight : 1;
}

static double own_load(const net_state *net) {
    double load = 0;
    for (int i = 0; i < net->object_count; i++)
        load += load_of(net, net->objects[i]);
    return load;
}

static bool is_giving(const net_state *net) {
    for (int i = 0; i < net->peer_count; i++)
        if (net->peers[i].load.received < net->peers[i].awaited)
            return true;
    return false;
}

void net_queue_loads(reel_world *world) {
    const net_state *net = net_of(world);
    if (!balances(net))
        return;
    net_load load = {(uint64_t)(own_load(net) / LOAD_STEP + 0.5), 0, is_giving(net), true};
    for (net_peer *peer = net->peers; peer != net->peers + net->peer_count; peer++) {
        const net_load *told = &peer->load_told;
        load.received = peer->received;
        if (told->is_known && told->carried == load.carried && told->received == load.received &&
            told->is_giving == load.is_giving)
            continue;
        peer->load_told = load;
        reel_bytes record = {0};
        pack_number(&record, RECORD_LOAD);
        pack_number(&record, load.carried);
        pack_number(&record, load.received);
        pack_number(&record, load.is_giving);
        net_queue(world, peer, &record);
    }
}

// An object on its way is in nobody's load.
static bool are_loads_known(const net_state *net) {
    for (int i = 0; i < net->peer_count; i++)
        if (!net->peers[i].load.is_known || net->peers[i].load.is_giving)
            return false;
    return !is_giving(net);
}

static double surplus_of(const net_peer *peer, double mean) {
    return (double)peer->load.carried * LOAD_STEP - mean;
}

// All the surpluses in a row are laid against all the shortages in a row, so that peers who act at
// the same time do not all fill the same one.
static net_peer *peer_short_at(const net_state *net, double mean, double place) {
    for (net_peer *peer = net->peers; peer != net->peers + net->peer_count; peer++)
        if (surplus_of(peer, mean) < 0 && (place += surplus_of(peer, mean)) < 0)
            return peer;
    return NULL;
}

void net_balance(reel_world *world) {
    const net_state *net = net_of(world);
    if (!balances(net) || world->state->tick % (net_ticks(world, BALANCE_INTERVAL) + 1) != 0 ||
        !are_loads_known(net))
        return;
    if (net->last_parting &&
        world->state->tick < net->last_parting + net_ticks(world, TAKEOVER_TIME))
        return;
    double own = own_load(net), total = own, place = 0;
    for (int i = 0; i < net->peer_count; i++)
        total += surplus_of(&net->peers[i], 0);
    double mean = total / (net->peer_count + 1), left = own - mean;
    for (int i = 0; i < net->peer_count && net->peers[i].machine < net->machine; i++)
        place += fmax(surplus_of(&net->peers[i], mean), 0);
    for (int i = 0; i < net->object_count; i++) {
        net_object *object = net->objects[i];
        double load = load_of(net, object);
        net_peer *peer = load > 0 && load <= left && object->entity.id
                             ? peer_short_at(net, mean, place + load / 2)
                             : NULL;
        if (!peer)
            continue;
        net_give(world, object, peer);
        peer->awaited = peer->given;
        place += load;
        left -= load;
    }
}
