// What a session hears. The input is its role, and then messages for `fuzz_deliver`.
#include "fuzz.h"

#include <reel/session.h>

#include "no_network.h"
#include "world/net/wire.h"

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    unpacker input = unpacker_of(data, size);
    uint64_t role = unpack_fixed(&input, 1);
    reel_uplink *link = fuzz_link(LINK_OPEN, role & 1);
    reel_session *session =
        reel_session_create(&(reel_session_def){link, !(role & 1), role & 2, .name = "me"}, NULL);
    while (fuzz_deliver(link, &input))
        reel_session_update(session, 0);
    reel_bytes inbox = {0};
    reel_host host = reel_session_host(session);
    host.ask(host.context, REEL_TOPIC_NET, NET_INBOX, &inbox);
    bool has_news = inbox.size > 0;
    reel_bytes_free(&inbox);
    reel_session_destroy(session);
    reel_uplink_destroy(link);
    return has_news || reel_fail(error, "nobody joined");
}

// A newcomer among peers is welcomed and told of another, and then gets data.
static void write_example(reel_bytes *input) {
    static const char welcome[] = "\1\3host\0\2peer\0"
                                  "1:2";
    pack_fixed(input, 1, 2);
    pack_block(input, welcome, sizeof welcome);
    pack_fixed(input, 0, 1);
    pack_block(input, "\2data", 5);
}

const fuzz_target fuzz_session = {read_input, write_example};
