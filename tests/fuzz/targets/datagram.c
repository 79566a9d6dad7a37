// The look that a link takes at each datagram before ENet does.
#include "fuzz.h"

#include "no_network.h"

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    reel_uplink *link = fuzz_link(LINK_OPEN, false);
    link->host->receivedData = (uint8_t *)data;
    link->host->receivedDataLength = size;
    bool is_dropped = link->host->intercept(link->host, NULL);
    for (reel_uplink_event event; reel_uplink_poll(link, &event);)
        if (event.kind == REEL_UPLINK_EVENT_KIND_REFUSED)
            reel_fail(error, "%s", (const char *)event.data);
    reel_uplink_destroy(link);
    return !is_dropped;
}

static void write_example(reel_bytes *input) {
    const uint8_t header[] = {0, 0}, ping[] = {ENET_PROTOCOL_COMMAND_PING, 0, 0, 1};
    const uint8_t send[] = {ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED, 0, 0, 0, 0, 1, 0, 2, 'h', 'i'};
    reel_bytes_append(input, header, sizeof header);
    reel_bytes_append(input, ping, sizeof ping);
    reel_bytes_append(input, send, sizeof send);
}

const fuzz_target fuzz_datagram = {read_input, write_example};
