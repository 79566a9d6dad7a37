// Looks at each datagram before ENet does, which would drop a bad one without a word.
#include "net/link_private.h"

#include <string.h>

#include <reel/hash.h>

#define CUT_OFF "a packet is cut off"

static const char *check_commands(const uint8_t *at, const uint8_t *end, bool *has_data) {
    while (at < end) {
        int command = *at & ENET_PROTOCOL_COMMAND_MASK;
        if (command == ENET_PROTOCOL_COMMAND_SEND_FRAGMENT)
            return LINK_TOO_LARGE;
        if (command == ENET_PROTOCOL_COMMAND_NONE || command >= ENET_PROTOCOL_COMMAND_COUNT ||
            command == ENET_PROTOCOL_COMMAND_SEND_RELIABLE ||
            command == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE ||
            command == ENET_PROTOCOL_COMMAND_SEND_UNRELIABLE_FRAGMENT)
            return "a packet is of no known kind";
        size_t size = enet_protocol_command_size(*at), left = (size_t)(end - at);
        if (command == ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED && size <= left) {
            ENetProtocolSendUnsequenced send;
            memcpy(&send, at, sizeof send);
            *has_data = true;
            size += ENET_NET_TO_HOST_16(send.dataLength);
        }
        if (size > left)
            return CUT_OFF;
        at += size;
    }
    return NULL;
}

// The cipher would catch any repeat, but sees none that ENet has already dropped.
static bool is_repeat(reel_uplink *link, const ENetHost *host) {
    uint64_t sender = (uint64_t)host->receivedAddress.host << 16 | host->receivedAddress.port;
    uint64_t hash = reel_hash_bytes(sender, host->receivedData, host->receivedDataLength);
    uint64_t *seen = &link->recent[hash % LINK_RECENT_DATAGRAMS];
    bool is_seen = *seen == hash;
    *seen = hash;
    return is_seen;
}

static const char *find_problem(reel_uplink *link, const ENetHost *host) {
    const uint8_t *data = host->receivedData;
    size_t size = host->receivedDataLength;
    if (size > ENET_HOST_DEFAULT_MTU)
        return LINK_TOO_LARGE;
    bool has_time = size > 0 && data[0] << 8 & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME;
    size_t header = has_time ? sizeof(ENetProtocolHeader) : offsetof(ENetProtocolHeader, sentTime);
    if (size <= header)
        return CUT_OFF;
    bool has_data = false;
    const char *problem = check_commands(data + header, data + size, &has_data);
    // ENet's own words may well come twice.
    return !problem && has_data && is_repeat(link, host) ? "a packet is repeated" : problem;
}

static int ENET_CALLBACK screen(ENetHost *host, ENetEvent *event) {
    (void)event;
    reel_uplink *link = host->compressor.context;
    const char *problem = find_problem(link, host);
    if (problem)
        link_refuse_datagram(link, &host->receivedAddress, problem);
    return problem != NULL;
}

void link_start_screening(reel_uplink *link) {
    // A host has no other pointer for its owner. With no functions, nothing is compressed.
    enet_host_compress(link->host, &(ENetCompressor){.context = link});
    link->host->intercept = screen;
}
