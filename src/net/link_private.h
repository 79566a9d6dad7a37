// The inside of a link. ENet carries packets and nothing more: order and repair are done inside the
// encryption, where nobody else can meddle with them, and above the simulator.
#ifndef REEL_NET_LINK_PRIVATE_H
#define REEL_NET_LINK_PRIVATE_H

#include <enet/enet.h>

#include <reel/random.h>
#include <reel/uplink.h>

#include "net/cipher.h"
#include "net/stream.h"

#define LINK_TOO_LARGE "a packet is larger than 1200 bytes"

enum {
    LINK_MAX_PACKET = 1200,
    LINK_RECENT_DATAGRAMS = 1024,
    LINK_MAX_TEXT = 200,
    LINK_PACKETS_A_SECOND = 1000,
    // Those of IP, UDP and ENet.
    LINK_HEADER_BYTES = 20 + 8 + 10
};

// A packet's first byte. The first and the last keep their form in every version.
typedef enum packet_kind {
    PACKET_HELLO,
    PACKET_SHARE,
    PACKET_SEALED,
    PACKET_REFUSAL,
} packet_kind;

// The first byte inside a sealed packet.
typedef enum sealed_kind {
    SEALED_JOIN,
    SEALED_DATA,
    SEALED_GOODBYE,
} sealed_kind;

typedef enum link_phase {
    LINK_FREE,
    // ENet is still reaching the other end.
    LINK_DIALLING,
    LINK_GREETING,
    // There are keys, but no proof that they agree.
    LINK_PROVING,
    LINK_OPEN,
} link_phase;

typedef struct link_held {
    double due;
    reel_bytes packet;
} link_held;

typedef struct link_connection {
    link_phase phase;
    bool is_caller;
    ENetPeer *peer;
    char address[24];
    net_cipher cipher;
    net_stream stream;
    double silence, last_sent;
    // How many more packets may come, and go.
    double may_receive, may_send;
    // What the simulator holds back.
    link_held *held;
    int held_count, held_capacity;
} link_connection;

typedef struct link_keeper link_keeper;

struct reel_uplink {
    reel_uplink_def def;
    char *game, *password;
    ENetHost *host;
    // There are more than `def.connections`, so that newcomers can be told that it is full.
    link_connection *connections;
    int slots;
    double now, may_greet, may_report;
    bool has_clock;
    reel_rng rng;
    reel_uplink_status totals;
    // The hashes of datagrams that have come.
    uint64_t recent[LINK_RECENT_DATAGRAMS];
    // Each event, followed by its data and a zero.
    reel_bytes events;
    size_t next_event;
    // The data of the event that was last taken.
    reel_bytes polled;
    reel_bytes plain, packet;
    // NULL without a `longest_stall`.
    link_keeper *keeper;
};

// link.c

void link_report(reel_uplink *link, const link_connection *connection, reel_uplink_event_kind kind,
                 const void *data, size_t size);
void link_refuse(reel_uplink *link, const link_connection *connection, const char *reason);
// `from` may be NULL.
void link_refuse_datagram(reel_uplink *link, const ENetAddress *from, const char *reason);
// Tells the other end why, reports it, and frees the connection.
void link_fail(reel_uplink *link, link_connection *connection, const char *reason);
void link_release(link_connection *connection);
int link_count_open(const reel_uplink *link);
void link_update(reel_uplink *link, double now);

// keeper.c. All but `start` also work for a link that has no keeper.

bool link_keeper_start(reel_uplink *link);
void link_keeper_stop(reel_uplink *link);
// Around the work of each public function, which therefore calls no other.
void link_lock(const reel_uplink *link);
void link_unlock(const reel_uplink *link);
// Tells it that the owner is at work.
void link_keeper_rest(const reel_uplink *link, double now);

// protocol.c

void link_receive(reel_uplink *link, link_connection *connection, const uint8_t *data, size_t size);
// Sends what is due.
void link_speak(reel_uplink *link, link_connection *connection);
void link_say_goodbye(reel_uplink *link, link_connection *connection, const char *reason);

// screening.c

void link_start_screening(reel_uplink *link);

// simulator.c

// Sends a packet through the simulator.
void link_transmit(reel_uplink *link, link_connection *connection, const reel_bytes *packet);
void link_transmit_now(link_connection *connection, const reel_bytes *packet);
void link_transmit_due(reel_uplink *link, link_connection *connection);

#endif
