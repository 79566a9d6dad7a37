/// Uplinks, or links: encrypted connections between machines, over UDP. Every message arrives once
/// and in order, or its connection ends with a reason. This header is for programs that run a game;
/// games themselves use `reel/net.h`.
#ifndef REEL_UPLINK_H
#define REEL_UPLINK_H

#include <stddef.h>
#include <stdint.h>

#include <reel/error.h>

/// Changes whenever two releases could no longer understand each other.
#define REEL_PROTOCOL_VERSION 1

/// The port of an address that names none.
#define REEL_DEFAULT_PORT 27450

/// The most bytes in one message.
#define REEL_MAX_UPLINK_MESSAGE 65535

/// One UDP port and its connections.
typedef struct reel_uplink reel_uplink;

/// A bad network, simulated for what one machine sends. @c_only
typedef struct reel_uplink_conditions {
    /// How long each packet is held back. @range 0..5000 @unit ms
    double delay;
    /// The most that is added to that at random. @range 0..5000 @unit ms
    double jitter;
    /// The percentage of packets that are lost. @range 0..100
    double loss;
    /// The percentage that are held 50 ms more, so that later ones overtake them. @range 0..100
    double reorder;
} reel_uplink_conditions;

/// What makes a link. @c_only
typedef struct reel_uplink_def {
    /// The IPv4 address to listen on, such as "0.0.0.0" for all of the machine's. Without one it is
    /// loopback, unless `join` is elsewhere.
    const char *listen;
    /// The port to listen on; 0 for any free one. @range 0..65535
    int port;
    /// A link to connect to at once, as HOST or HOST:PORT. It becomes connection 0.
    const char *join;
    /// The most connections. @default 16 @range 1..256
    int connections;
    /// Whether others may connect to it.
    bool accepts;
    /// The game and its version, which must be the same at both ends; at most 200 bytes.
    const char *game;
    /// What both ends must know. It is never sent.
    const char *password;
    /// In how many packets in a row data is sent, so that a loss costs no round trip. @default 2
    /// @range 1..8
    int copies;
    /// The silence that ends a connection. @default 10 @range 0.1..3600 @unit s
    double timeout;
    /// While no update comes, as when shaders compile, a thread keeps the connections alive for up
    /// to this long. @range 0..3600 @unit s
    double longest_stall;
    /// The bad network to simulate.
    reel_uplink_conditions simulate;
    /// Starts the simulator's random numbers.
    uint64_t seed;
} reel_uplink_def;

/// What has happened to a connection.
typedef enum reel_uplink_event_kind {
    /// It is open, and both ends have proved the password.
    REEL_UPLINK_EVENT_KIND_OPENED,
    /// A message has come.
    REEL_UPLINK_EVENT_KIND_MESSAGE,
    /// The other end has closed it.
    REEL_UPLINK_EVENT_KIND_CLOSED,
    /// It has gone silent or broken a limit, or one that this link began could not be opened.
    REEL_UPLINK_EVENT_KIND_FAILED,
    /// A packet or a newcomer was turned away. Open connections go on.
    REEL_UPLINK_EVENT_KIND_REFUSED,
} reel_uplink_event_kind;

/// Something that has happened. @c_only
typedef struct reel_uplink_event {
    /// What it is.
    reel_uplink_event_kind kind;
    /// The connection, from 0. The number of one that has ended is used again. A refusal
    /// may have -1.
    int connection;
    /// The other end, as HOST:PORT.
    char address[24];
    /// The message, or else the reason as text; valid until the next poll. @c_only
    const void *data;
    /// The size of `data`. @c_only
    size_t size;
} reel_uplink_event;

/// A link's totals. @c_only
typedef struct reel_uplink_status {
    /// The port that it listens on.
    int port;
    /// How many connections are open.
    int connections;
    /// The longest round trip among them. @unit s
    double round_trip;
    /// Bytes, with the headers of IP, UDP and ENet.
    uint64_t bytes_sent, bytes_received;
    /// How often data was sent again for want of an answer, and how much was turned away.
    uint64_t resent, refused;
    /// Whether all that was sent has been acknowledged.
    bool is_settled;
} reel_uplink_status;

/// Opens the port.
reel_uplink *reel_uplink_create(const reel_uplink_def *def, reel_error *error);

/// Closes every connection and frees the link. Accepts NULL.
void reel_uplink_destroy(reel_uplink *link);

/// Begins a connection to HOST or HOST:PORT, and returns its number, or -1.
int reel_uplink_connect(reel_uplink *link, const char *address, reel_error *error);

/// Ends a connection at once, and tells the other end why. This end gets no event.
void reel_uplink_close(reel_uplink *link, int connection, const char *reason);

/// Queues a message. False if the connection is not open or the message is too large.
bool reel_uplink_send(reel_uplink *link, int connection, const void *data, size_t size);

/// Receives and sends. `now` is seconds on any steady clock.
void reel_uplink_update(reel_uplink *link, double now);

/// Sends what has been queued since the update, without waiting for the next.
void reel_uplink_flush(reel_uplink *link);

/// Takes the next event. False if there is none.
bool reel_uplink_poll(reel_uplink *link, reel_uplink_event *event);

/// Its totals.
reel_uplink_status reel_uplink_get_status(const reel_uplink *link);

/// The conditions that it simulates, which may be changed at any time.
reel_uplink_conditions *reel_uplink_simulated(reel_uplink *link);

#endif
