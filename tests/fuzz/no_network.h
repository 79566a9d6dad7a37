// Links for the targets that read packets. ENet is replaced, so nothing leaves the process.
#ifndef REEL_FUZZ_NO_NETWORK_H
#define REEL_FUZZ_NO_NETWORK_H

#include "net/link_private.h"

enum {
    FUZZ_CONNECTIONS = 3
};

// A link whose first connections are in this phase, with keys of all zeros.
reel_uplink *fuzz_link(link_phase phase, bool is_caller);

// Reads a connection's number and a block, and makes that a message that has come over it. An
// empty one closes the connection. False at the end of the input.
bool fuzz_deliver(reel_uplink *link, unpacker *input);

#endif
