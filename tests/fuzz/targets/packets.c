// What a link hears. The input is a connection's phase and role, and then packets as blocks. Those
// that say they are sealed get sealed here, as by an end that knows the password.
#include "fuzz.h"

#include "no_network.h"

static void hear(reel_uplink *link, net_cipher *cipher, unpacker packet) {
    reel_bytes sealed = {0};
    if (unpacker_left(&packet) > 0 && *packet.at == PACKET_SEALED) {
        memcpy(cipher->send_key, link->connections->cipher.receive_key, CIPHER_KEY_SIZE);
        pack_fixed(&sealed, *packet.at++, 1);
        cipher_seal(cipher, &(reel_bytes){(uint8_t *)packet.at, unpacker_left(&packet)}, &sealed);
        packet = unpacker_of(sealed.data, sealed.size);
    }
    link_receive(link, link->connections, packet.at, unpacker_left(&packet));
    reel_bytes_free(&sealed);
}

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    unpacker input = unpacker_of(data, size);
    link_phase phase = LINK_GREETING + unpack_fixed(&input, 1) % 3;
    reel_uplink *link = fuzz_link(phase, unpack_fixed(&input, 1) % 2);
    net_cipher cipher = {0};
    int messages = 0;
    for (int step = 0; unpacker_left(&input) > 0 && link->connections->phase != LINK_FREE; step++) {
        hear(link, &cipher, unpack_block(&input));
        for (reel_uplink_event event; reel_uplink_poll(link, &event);) {
            fuzz_touch(event.data, event.size + 1);
            messages += event.kind == REEL_UPLINK_EVENT_KIND_MESSAGE;
        }
        reel_uplink_send(link, 0, data, size);
        reel_uplink_update(link, step * 0.1);
    }
    reel_uplink_destroy(link);
    return messages > 0 || reel_fail(error, "no message came");
}

static void write_example(reel_bytes *input) {
    const uint8_t join[] = {PACKET_SEALED, SEALED_JOIN, 'g', 'a', 'm', 'e'};
    const uint8_t message[] = {PACKET_SEALED, SEALED_DATA, 0, 0, 0, 4, 2, 0, 'h', 'i'};
    net_cipher cipher = {0};
    reel_bytes hello = {0};
    cipher_begin(&cipher, "", NULL);
    pack_fixed(&hello, PACKET_HELLO, 1);
    pack_fixed(&hello, REEL_PROTOCOL_VERSION, 2);
    reel_bytes_append(&hello, cipher.salt, sizeof cipher.salt);
    reel_bytes_append(&hello, cipher.share, sizeof cipher.share);
    pack_fixed(input, 0, 2);
    pack_block(input, hello.data, hello.size);
    pack_block(input, join, sizeof join);
    pack_block(input, message, sizeof message);
    reel_bytes_free(&hello);
}

const fuzz_target fuzz_packets = {read_input, write_example};
