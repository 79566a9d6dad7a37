/// Sessions: who is in a match that shares entities, and the way between a link and a world. This
/// header is for programs that run a game; games themselves use `reel/net.h`.
#ifndef REEL_SESSION_H
#define REEL_SESSION_H

#include <reel/uplink.h>
#include <reel/world.h>

/// One machine's part in a match.
typedef struct reel_session reel_session;

/// What makes a session. @c_only
typedef struct reel_session_def {
    /// The link, which must outlive it. Among peers, each one's accepts connections. @c_only
    reel_uplink *link;
    /// Whether the others join this machine.
    bool is_host;
    /// Whether the host is a server, and not one of several equal peers.
    bool has_server;
    /// Whether nobody plays on this machine.
    bool is_dedicated;
    /// What the others call this machine; up to 31 bytes count.
    const char *name;
    /// Gets lines about who comes and goes, under the topic "print". @c_only
    reel_host log;
} reel_session_def;

/// Where a session is. @c_only
typedef struct reel_session_status {
    /// This machine's number; 0 until the host has given it one.
    int machine;
    /// Whether it could not join, or its server is gone.
    bool is_over;
    /// Whether that was not a server's orderly end.
    bool has_failed;
    /// Whether this machine's commands pile up at their master, so that it should tick a little
    /// slower.
    bool is_ahead;
    /// Why it is over.
    const char *reason;
} reel_session_status;

/// Makes a session.
reel_session *reel_session_create(const reel_session_def *def, reel_error *error);

/// Frees it. Accepts NULL.
void reel_session_destroy(reel_session *session);

/// Takes a world's messages and questions under `REEL_TOPIC_NET`. Load the game only once the
/// session has a number.
reel_host reel_session_host(reel_session *session);

/// Updates the link, and keeps what comes for the world's next tick.
void reel_session_update(reel_session *session, double now);

/// Where it is.
reel_session_status reel_session_get_status(const reel_session *session);

#endif
