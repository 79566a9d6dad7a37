// Messages in order, over packets that may be lost, late or out of order.
#ifndef REEL_NET_STREAM_H
#define REEL_NET_STREAM_H

#include "world/replay/packing.h"

enum {
    // How many pieces may be on their way: one for each bit of an acknowledgement.
    STREAM_WINDOW = 64,
    STREAM_PIECE_SIZE = 1024,
    STREAM_PACKET_SIZE = 1100
};

typedef struct stream_piece {
    // Empty once it is acknowledged, or until it has come.
    reel_bytes bytes;
    double first_sent, last_sent;
    // Since it was last overdue.
    int times_sent;
    // The flush that last sent it.
    uint64_t flush;
} stream_piece;

typedef struct net_stream {
    // Messages, each after its size: those not yet in pieces, and those not yet read.
    reel_bytes unsent, unread;
    size_t read_at;
    stream_piece outgoing[STREAM_WINDOW], incoming[STREAM_WINDOW];
    uint64_t oldest_outgoing, next_outgoing, next_incoming, flush, resent;
    double round_trip;
    bool owes_answer;
} net_stream;

void stream_queue(net_stream *stream, const void *data, size_t size);
// Begins a flush, and returns whether it has pieces that are new or overdue.
bool stream_begin_flush(net_stream *stream, double now);
// Appends the acknowledgements and the pieces that fit. True if more wait for another packet.
bool stream_write(net_stream *stream, double now, int copies, reel_bytes *packet);
// False for a packet that no stream would write.
bool stream_read(net_stream *stream, double now, unpacker *packet);
// Takes the next whole message, which lasts until the next call of any of these.
bool stream_next(net_stream *stream, unpacker *message);
bool stream_is_settled(const net_stream *stream);
void stream_free(net_stream *stream);

#endif
