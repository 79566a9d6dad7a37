// These take the place of ENet's functions, so that no input can open a socket or look up a name.
#include "no_network.h"

#include <stdio.h>

#include "fuzz.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

int enet_initialize(void) {
    return 0;
}

ENetSocket enet_socket_create(ENetSocketType type) {
    return ENET_SOCKET_NULL;
}

int enet_address_set_host(ENetAddress *address, const char *name) {
    address->host = 0;
    return 0;
}

ENetHost *enet_host_create(const ENetAddress *address, size_t peers, size_t channels,
                           enet_uint32 incoming, enet_uint32 outgoing) {
    ENetHost *host = calloc(1, sizeof *host);
    host->peers = calloc(peers, sizeof *host->peers);
    host->peerCount = peers;
    return host;
}

void enet_host_destroy(ENetHost *host) {
    free(host->peers);
    free(host);
}

ENetPeer *enet_host_connect(ENetHost *host, const ENetAddress *address, size_t channels,
                            enet_uint32 data) {
    for (ENetPeer *peer = host->peers; peer < host->peers + host->peerCount; peer++)
        if (!peer->data)
            return peer;
    return NULL;
}

int enet_host_service(ENetHost *host, ENetEvent *event, enet_uint32 timeout) {
    return 0;
}

int enet_peer_send(ENetPeer *peer, enet_uint8 channel, ENetPacket *packet) {
    return -1;
}

void enet_host_flush(ENetHost *host) {
}

void enet_peer_reset(ENetPeer *peer) {
}

reel_uplink *fuzz_link(link_phase phase, bool is_caller) {
    reel_uplink_def def = {.accepts = true, .connections = FUZZ_CONNECTIONS, .game = "game"};
    reel_uplink *link = reel_uplink_create(&def, NULL);
    fuzz_expect(link, "a link can be made");
    for (int i = 0; i < (is_caller ? 1 : FUZZ_CONNECTIONS); i++) {
        link->connections[i] = (link_connection){.phase = phase,
                                                 .is_caller = is_caller,
                                                 .peer = &link->host->peers[i],
                                                 .may_receive = LINK_PACKETS_A_SECOND};
        link->host->peers[i].data = &link->connections[i];
        if (phase == LINK_OPEN)
            link_report(link, &link->connections[i], REEL_UPLINK_EVENT_KIND_OPENED, "", 0);
    }
    return link;
}

bool fuzz_deliver(reel_uplink *link, unpacker *input) {
    link_connection *connection = &link->connections[unpack_fixed(input, 1) % FUZZ_CONNECTIONS];
    unpacker message = unpack_block(input);
    size_t size = unpacker_left(&message);
    if (input->failed || connection->phase != LINK_OPEN)
        return !input->failed;
    link_report(link, connection,
                size > 0 ? REEL_UPLINK_EVENT_KIND_MESSAGE : REEL_UPLINK_EVENT_KIND_CLOSED,
                message.at, size);
    if (size == 0)
        link_release(connection);
    return true;
}
