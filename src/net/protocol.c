// What the two ends say. The caller repeats HELLO until it gets a SHARE, and then a sealed JOIN
// until it gets sealed DATA.
#include "net/link_private.h"

#include <stdio.h>
#include <string.h>

#define LONGEST_QUIET 0.1
#define LONGEST_ANSWER_DELAY 0.02

enum {
    GOODBYE_COPIES = 3,
    MOST_UNSENT = 4 << 20
};

static reel_bytes *begin(reel_bytes *bytes, int kind) {
    bytes->size = 0;
    pack_fixed(bytes, (uint64_t)kind, 1);
    return bytes;
}

static const reel_bytes *seal(reel_uplink *link, link_connection *connection) {
    cipher_seal(&connection->cipher, &link->plain, begin(&link->packet, PACKET_SEALED));
    return &link->packet;
}

// The other end's words go to a terminal, so they keep only what is printable.
static void read_text(unpacker *from, char text[LINK_MAX_TEXT + 1]) {
    int length = 0;
    for (; length < LINK_MAX_TEXT && from->at < from->end; from->at++)
        text[length++] = (char)(*from->at >= ' ' && *from->at <= '~' ? *from->at : '?');
    text[length] = 0;
}

void link_say_goodbye(reel_uplink *link, link_connection *connection, const char *reason) {
    bool is_open = connection->phase == LINK_OPEN;
    for (int i = 0; i < GOODBYE_COPIES && connection->phase != LINK_DIALLING; i++) {
        reel_bytes *words =
            is_open ? begin(&link->plain, SEALED_GOODBYE) : begin(&link->packet, PACKET_REFUSAL);
        reel_bytes_print(words, "%.*s", LINK_MAX_TEXT, reason);
        link_transmit_now(connection, is_open ? seal(link, connection) : words);
        enet_host_flush(link->host);
    }
}

static void hear_goodbye(reel_uplink *link, link_connection *connection, unpacker *from) {
    char reason[LINK_MAX_TEXT + 1];
    read_text(from, reason);
    if (connection->phase == LINK_OPEN)
        link_report(link, connection, REEL_UPLINK_EVENT_KIND_CLOSED, reason, strlen(reason));
    else if (connection->is_caller)
        link_report(link, connection, REEL_UPLINK_EVENT_KIND_FAILED, reason, strlen(reason));
    link_release(connection);
}

static void hear_hello(reel_uplink *link, link_connection *connection, unpacker *from) {
    uint64_t version = unpack_fixed(from, 2);
    char reason[LINK_MAX_TEXT];
    if (!from->failed && version != REEL_PROTOCOL_VERSION) {
        snprintf(reason, sizeof reason, "the host has protocol version %d and the newcomer %d",
                 REEL_PROTOCOL_VERSION, (int)version);
        link_fail(link, connection, reason);
        return;
    }
    if (connection->phase == LINK_GREETING) {
        if (link->may_greet < 1)
            return;
        link->may_greet--;
        if (unpacker_left(from) != CIPHER_SALT_SIZE + CIPHER_KEY_SIZE ||
            !cipher_begin(&connection->cipher, link->password, from->at) ||
            !cipher_agree(&connection->cipher, from->at + CIPHER_SALT_SIZE, false)) {
            link_fail(link, connection, "the greeting is cut off or damaged");
            return;
        }
        connection->phase = LINK_PROVING;
    }
    reel_bytes_append(begin(&link->packet, PACKET_SHARE), connection->cipher.share,
                      CIPHER_KEY_SIZE);
    link_transmit(link, connection, &link->packet);
}

static void hear_share(reel_uplink *link, link_connection *connection, const unpacker *from) {
    if (unpacker_left(from) != CIPHER_KEY_SIZE ||
        !cipher_agree(&connection->cipher, from->at, true)) {
        link_fail(link, connection, "the answer is cut off or damaged");
        return;
    }
    connection->phase = LINK_PROVING;
    connection->last_sent = link->now - LONGEST_QUIET;
}

static void open_connection(reel_uplink *link, link_connection *connection) {
    connection->phase = LINK_OPEN;
    connection->silence = 0;
    link_report(link, connection, REEL_UPLINK_EVENT_KIND_OPENED, "", 0);
}

static void hear_join(reel_uplink *link, link_connection *connection, unpacker *from) {
    size_t size = strlen(link->game);
    char game[LINK_MAX_TEXT + 1], reason[LINK_MAX_TEXT];
    if (unpacker_left(from) != size || memcmp(from->at, link->game, size) != 0) {
        read_text(from, game);
        snprintf(reason, sizeof reason,
                 "the host has the game '%.50s' and the newcomer '%.50s'; "
                 "both need the same code and settings",
                 link->game, game);
        link_fail(link, connection, reason);
    } else if (link_count_open(link) >= link->def.connections) {
        link_fail(link, connection, "the match is full");
    } else {
        open_connection(link, connection);
    }
}

static void hear_data(reel_uplink *link, link_connection *connection, unpacker *from) {
    if (connection->phase == LINK_PROVING)
        open_connection(link, connection);
    connection->silence = 0;
    if (!stream_read(&connection->stream, link->now, from)) {
        link_fail(link, connection, "a packet makes no sense");
        return;
    }
    for (unpacker message; stream_next(&connection->stream, &message);)
        link_report(link, connection, REEL_UPLINK_EVENT_KIND_MESSAGE, message.at,
                    unpacker_left(&message));
}

static void hear_sealed(reel_uplink *link, link_connection *connection, const unpacker *from) {
    uint8_t plain[LINK_MAX_PACKET];
    bool is_newcomer = connection->phase == LINK_PROVING && !connection->is_caller;
    const char *problem = cipher_open(&connection->cipher, from->at, unpacker_left(from), plain);
    if (problem) {
        if (is_newcomer)
            link_fail(link, connection, "the password is wrong");
        else
            link_refuse(link, connection, problem);
        return;
    }
    unpacker inside = unpacker_of(plain, unpacker_left(from) - CIPHER_OVERHEAD);
    uint64_t kind = unpack_fixed(&inside, 1);
    if (kind == SEALED_GOODBYE)
        hear_goodbye(link, connection, &inside);
    else if (kind == SEALED_JOIN && is_newcomer)
        hear_join(link, connection, &inside);
    else if (kind == SEALED_DATA && !is_newcomer)
        hear_data(link, connection, &inside);
}

void link_receive(reel_uplink *link, link_connection *connection, const uint8_t *data,
                  size_t size) {
    link->totals.bytes_received += size + LINK_HEADER_BYTES;
    if (connection->may_receive < 1) {
        link_refuse(link, connection, "packets come faster than 1000 a second");
        return;
    }
    connection->may_receive--;
    unpacker from = unpacker_of(data, size);
    uint64_t kind = unpack_fixed(&from, 1);
    bool is_open = connection->phase == LINK_OPEN;
    if (size > LINK_MAX_PACKET)
        link_refuse(link, connection, LINK_TOO_LARGE);
    else if (from.failed || kind > PACKET_REFUSAL)
        link_refuse(link, connection, "a packet is of no known kind");
    else if (kind == PACKET_SEALED && connection->phase >= LINK_PROVING)
        hear_sealed(link, connection, &from);
    else if (kind == PACKET_REFUSAL && !is_open)
        hear_goodbye(link, connection, &from);
    else if (kind == PACKET_HELLO && !is_open && !connection->is_caller)
        hear_hello(link, connection, &from);
    else if (kind == PACKET_SHARE && connection->phase == LINK_GREETING && connection->is_caller)
        hear_share(link, connection, &from);
}

static void greet(reel_uplink *link, link_connection *connection) {
    if (connection->phase == LINK_GREETING) {
        pack_fixed(begin(&link->packet, PACKET_HELLO), REEL_PROTOCOL_VERSION, 2);
        reel_bytes_append(&link->packet, connection->cipher.salt, CIPHER_SALT_SIZE);
        reel_bytes_append(&link->packet, connection->cipher.share, CIPHER_KEY_SIZE);
        link_transmit(link, connection, &link->packet);
    } else if (connection->phase == LINK_PROVING) {
        reel_bytes_print(begin(&link->plain, SEALED_JOIN), "%s", link->game);
        link_transmit(link, connection, seal(link, connection));
    }
}

void link_speak(reel_uplink *link, link_connection *connection) {
    net_stream *stream = &connection->stream;
    double quiet = link->now - connection->last_sent;
    if (connection->phase != LINK_OPEN) {
        if (connection->is_caller && quiet >= LONGEST_QUIET)
            greet(link, connection);
        return;
    }
    if (stream->unsent.size > MOST_UNSENT || stream->unsent.failed) {
        link_fail(link, connection, "more than 4 MB are waiting to be sent");
        return;
    }
    uint64_t resent = stream->resent;
    bool has_more = stream_begin_flush(stream, link->now) ||
                    quiet >= (stream->owes_answer ? LONGEST_ANSWER_DELAY : LONGEST_QUIET);
    while (has_more && connection->may_send >= 1) {
        has_more =
            stream_write(stream, link->now, link->def.copies, begin(&link->plain, SEALED_DATA));
        link_transmit(link, connection, seal(link, connection));
    }
    link->totals.resent += stream->resent - resent;
}
