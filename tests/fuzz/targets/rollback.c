// What a match on rollback hears. The input is its role, and then messages for `fuzz_deliver`.
#include "fuzz.h"

#include <reel/rollback.h>

#include "no_network.h"

static reel_timeline *begin(reel_rollback *match) {
    reel_world_def world = {
        .folder = fuzz_folder(), .memory = 64, .host = reel_rollback_host(match)};
    reel_timeline *timeline = reel_timeline_create(&(reel_timeline_def){world}, NULL);
    reel_rollback_begin(match, timeline);
    return timeline;
}

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    unpacker input = unpacker_of(data, size);
    uint64_t role = unpack_fixed(&input, 1);
    reel_uplink *link = fuzz_link(LINK_OPEN, role & 1);
    reel_rollback_def def = {link, !(role & 1), role & 2 ? 3 : 2};
    reel_rollback *match = reel_rollback_create(&def, NULL);
    reel_timeline *timeline = NULL;
    while (fuzz_deliver(link, &input)) {
        reel_rollback_update(match, 0);
        if (!timeline && reel_rollback_get_status(match).phase == REEL_ROLLBACK_PHASE_PLAYING)
            timeline = begin(match);
        if (timeline && reel_rollback_is_ready(match))
            reel_rollback_step(match, NULL, 0);
    }
    bool has_played = reel_rollback_get_status(match).confirmed >= 0;
    reel_rollback_destroy(match);
    reel_timeline_destroy(timeline);
    reel_uplink_destroy(link);
    return has_played || reel_fail(error, "no tick was confirmed");
}

// A guest is told to start, and gets the host's input for some ticks.
static void write_example(reel_bytes *input) {
    const uint8_t start[] = {0, 1, 2, 7, 0};
    const uint8_t events[] = {1, 0, 0, REEL_INPUT_EVENT_KIND_ACTION, 'a', 0, 0, 0, 0x80, 0x3f};
    pack_fixed(input, 1, 2);
    pack_block(input, start, sizeof start);
    for (int tick = 0; tick < 4; tick++) {
        pack_fixed(input, 0, 1);
        pack_block(input, events, sizeof events);
    }
}

const fuzz_target fuzz_rollback = {read_input, write_example};
