// The way out for packets, with the delay and loss of a simulated network.
#include "net/link_private.h"

#define OVERTAKEN_BY 50

void link_transmit_now(link_connection *connection, const reel_bytes *packet) {
    if (packet->failed)
        return;
    ENetPacket *copy = enet_packet_create(packet->data, packet->size, ENET_PACKET_FLAG_UNSEQUENCED);
    if (copy && enet_peer_send(connection->peer, 0, copy) != 0)
        enet_packet_destroy(copy);
}

static bool happens(reel_uplink *link, double percentage) {
    return reel_rng_unit(&link->rng) * 100 < percentage;
}

void link_transmit(reel_uplink *link, link_connection *connection, const reel_bytes *packet) {
    const reel_uplink_conditions *conditions = &link->def.simulate;
    link->totals.bytes_sent += packet->size + LINK_HEADER_BYTES;
    connection->last_sent = link->now;
    connection->may_send--;
    if (happens(link, conditions->loss))
        return;
    double delay = conditions->delay + conditions->jitter * reel_rng_unit(&link->rng);
    if (happens(link, conditions->reorder))
        delay += OVERTAKEN_BY;
    if (delay <= 0) {
        link_transmit_now(connection, packet);
    } else if (REEL_RESERVE(NULL, connection->held, connection->held_capacity,
                            connection->held_count + 1)) {
        link_held *held = &connection->held[connection->held_count++];
        *held = (link_held){link->now + delay / 1000};
        reel_bytes_append(&held->packet, packet->data, packet->size);
    }
}

void link_transmit_due(reel_uplink *link, link_connection *connection) {
    int kept = 0;
    for (int i = 0; i < connection->held_count; i++) {
        link_held *held = &connection->held[i];
        if (held->due > link->now) {
            connection->held[kept++] = *held;
            continue;
        }
        link_transmit_now(connection, &held->packet);
        reel_bytes_free(&held->packet);
    }
    connection->held_count = kept;
}
