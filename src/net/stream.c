#include "net/stream.h"

#include <string.h>

#define FIRST_WAIT 0.3
#define WAIT_MARGIN 0.03

static void drop_front(reel_bytes *bytes, size_t size) {
    if (size > 0)
        memmove(bytes->data, bytes->data + size, bytes->size - size);
    bytes->size -= size;
}

void stream_queue(net_stream *stream, const void *data, size_t size) {
    pack_fixed(&stream->unsent, size, 2);
    reel_bytes_append(&stream->unsent, data, size);
}

static bool is_due(const net_stream *stream, const stream_piece *piece, double now) {
    double wait = stream->round_trip > 0 ? 1.25 * stream->round_trip + WAIT_MARGIN : FIRST_WAIT;
    return piece->bytes.size > 0 && (piece->times_sent == 0 || now - piece->last_sent > wait);
}

bool stream_begin_flush(net_stream *stream, double now) {
    size_t cut = 0;
    while (cut < stream->unsent.size &&
           stream->next_outgoing - stream->oldest_outgoing < STREAM_WINDOW) {
        size_t left = stream->unsent.size - cut;
        size_t size = left < STREAM_PIECE_SIZE ? left : STREAM_PIECE_SIZE;
        stream_piece *piece = &stream->outgoing[stream->next_outgoing++ % STREAM_WINDOW];
        *piece = (stream_piece){.bytes = piece->bytes, .first_sent = now};
        reel_bytes_append(&piece->bytes, stream->unsent.data + cut, size);
        cut += size;
    }
    drop_front(&stream->unsent, cut);
    stream->flush++;
    for (int i = 0; i < STREAM_WINDOW; i++)
        if (is_due(stream, &stream->outgoing[i], now))
            return true;
    return false;
}

bool stream_write(net_stream *stream, double now, int copies, reel_bytes *packet) {
    uint64_t held = 0;
    for (uint64_t i = 0; i < STREAM_WINDOW; i++)
        if (stream->incoming[(stream->next_incoming + i) % STREAM_WINDOW].bytes.size > 0)
            held |= (uint64_t)1 << i;
    pack_number(packet, stream->next_incoming);
    pack_number(packet, held);
    stream->owes_answer = false;
    for (uint64_t number = stream->oldest_outgoing; number < stream->next_outgoing; number++) {
        stream_piece *piece = &stream->outgoing[number % STREAM_WINDOW];
        bool is_overdue = piece->times_sent >= copies && is_due(stream, piece, now);
        bool is_wanted = piece->times_sent < copies || is_overdue;
        if (piece->bytes.size == 0 || piece->flush == stream->flush || !is_wanted)
            continue;
        if (packet->size + piece->bytes.size > STREAM_PACKET_SIZE)
            return true;
        pack_number(packet, number);
        pack_block(packet, piece->bytes.data, piece->bytes.size);
        // It gets its copies again, since all that follows waits for it.
        stream->resent += is_overdue;
        piece->times_sent = is_overdue ? 1 : piece->times_sent + 1;
        piece->last_sent = now;
        piece->flush = stream->flush;
    }
    return false;
}

// The answer may be to any copy, so the round trip is found at once if it is shorter than was
// thought, and slowly if it is longer.
static void acknowledge(net_stream *stream, stream_piece *piece, double now) {
    if (piece->bytes.size == 0)
        return;
    double sample = now - piece->first_sent;
    double weight = stream->round_trip == 0 ? 1 : sample < stream->round_trip ? 0.25 : 0.03;
    stream->round_trip += (sample - stream->round_trip) * weight;
    piece->bytes.size = 0;
}

static void read_answer(net_stream *stream, double now, unpacker *packet) {
    uint64_t next = unpack_number(packet, stream->next_outgoing);
    uint64_t held = unpack_number(packet, UINT64_MAX);
    for (uint64_t number = stream->oldest_outgoing; number < stream->next_outgoing; number++)
        if (number < next || (number - next < STREAM_WINDOW && (held >> (number - next) & 1)))
            acknowledge(stream, &stream->outgoing[number % STREAM_WINDOW], now);
    if (next > stream->oldest_outgoing)
        stream->oldest_outgoing = next;
}

bool stream_read(net_stream *stream, double now, unpacker *packet) {
    read_answer(stream, now, packet);
    while (unpacker_left(packet) > 0) {
        uint64_t number = unpack_number(packet, stream->next_incoming + STREAM_WINDOW - 1);
        unpacker content = unpack_block(packet);
        reel_bytes *bytes = &stream->incoming[number % STREAM_WINDOW].bytes;
        if (!packet->failed && number >= stream->next_incoming && bytes->size == 0)
            reel_bytes_append(bytes, content.at, unpacker_left(&content));
        stream->owes_answer = true;
    }
    drop_front(&stream->unread, stream->read_at);
    stream->read_at = 0;
    for (;; stream->next_incoming++) {
        reel_bytes *bytes = &stream->incoming[stream->next_incoming % STREAM_WINDOW].bytes;
        if (bytes->size == 0)
            return !packet->failed && !stream->unread.failed;
        reel_bytes_append(&stream->unread, bytes->data, bytes->size);
        bytes->size = 0;
    }
}

bool stream_next(net_stream *stream, unpacker *message) {
    unpacker rest = unpacker_of(stream->unread.data, stream->unread.size);
    rest.at += stream->read_at;
    size_t size = unpack_fixed(&rest, 2);
    if (rest.failed || size > unpacker_left(&rest))
        return false;
    *message = unpacker_of(rest.at, size);
    stream->read_at += 2 + size;
    return true;
}

bool stream_is_settled(const net_stream *stream) {
    return stream->unsent.size == 0 && stream->oldest_outgoing == stream->next_outgoing;
}

void stream_free(net_stream *stream) {
    reel_bytes_free(&stream->unsent);
    reel_bytes_free(&stream->unread);
    for (int i = 0; i < STREAM_WINDOW; i++) {
        reel_bytes_free(&stream->outgoing[i].bytes);
        reel_bytes_free(&stream->incoming[i].bytes);
    }
}
