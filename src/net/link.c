// A link's port, its connections and its events.
#include "net/link_private.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "reel_fields.h"

// A stall of this machine's own is not the other end's silence.
#define LONGEST_STEP 0.25
// A host that is loading cannot answer, so a short timeout does not count until a connection opens.
#define LEAST_TIME_TO_OPEN 10.0

enum {
    SPARE_SLOTS = 16,
    GREETINGS_A_SECOND = 20,
    REPORTS_A_SECOND = 10,
    SEND_BURST = 64,
    MOST_PACKETS_AN_UPDATE = 8192,
    ENET_PATIENCE_MS = 3600 * 1000
};

static void add_event(reel_uplink *link, reel_uplink_event event, const void *data) {
    uint8_t *at = reel_bytes_extend(&link->events, sizeof event + event.size + 1);
    if (!at)
        return;
    memcpy(at, &event, sizeof event);
    memcpy(at + sizeof event, data, event.size);
    at[sizeof event + event.size] = 0;
}

void link_report(reel_uplink *link, const link_connection *connection, reel_uplink_event_kind kind,
                 const void *data, size_t size) {
    reel_uplink_event event = {kind, (int)(connection - link->connections), .size = size};
    memcpy(event.address, connection->address, sizeof event.address);
    add_event(link, event, data);
}

bool reel_uplink_poll(reel_uplink *link, reel_uplink_event *event) {
    link_lock(link);
    bool has_event = link->next_event < link->events.size;
    if (has_event) {
        const uint8_t *at = link->events.data + link->next_event;
        memcpy(event, at, sizeof *event);
        link->polled.size = 0;
        reel_bytes_append(&link->polled, at + sizeof *event, event->size + 1);
        has_event = !link->polled.failed;
        event->data = link->polled.data;
        link->next_event += sizeof *event + event->size + 1;
    }
    link_unlock(link);
    return has_event;
}

static bool count_refusal(reel_uplink *link) {
    link->totals.refused++;
    if (link->may_report < 1)
        return false;
    link->may_report--;
    return true;
}

void link_refuse(reel_uplink *link, const link_connection *connection, const char *reason) {
    if (count_refusal(link))
        link_report(link, connection, REEL_UPLINK_EVENT_KIND_REFUSED, reason, strlen(reason));
}

static void print_address(const ENetAddress *address, char *text, size_t size) {
    char host[16] = "";
    enet_address_get_host_ip(address, host, sizeof host);
    snprintf(text, size, "%s:%u", host, address->port);
}

void link_refuse_datagram(reel_uplink *link, const ENetAddress *from, const char *reason) {
    if (!count_refusal(link))
        return;
    reel_uplink_event event = {REEL_UPLINK_EVENT_KIND_REFUSED, -1, "a machine",
                               .size = strlen(reason)};
    if (from)
        print_address(from, event.address, sizeof event.address);
    add_event(link, event, reason);
}

void link_release(link_connection *connection) {
    connection->peer->data = NULL;
    // ENet's own farewell would make the other end throw away the reason that came before it.
    enet_peer_reset(connection->peer);
    for (int i = 0; i < connection->held_count; i++)
        reel_bytes_free(&connection->held[i].packet);
    free(connection->held);
    stream_free(&connection->stream);
    cipher_wipe(connection, sizeof *connection);
}

void link_fail(reel_uplink *link, link_connection *connection, const char *reason) {
    if (connection->phase == LINK_OPEN || connection->is_caller)
        link_report(link, connection, REEL_UPLINK_EVENT_KIND_FAILED, reason, strlen(reason));
    else
        link_refuse(link, connection, reason);
    link_say_goodbye(link, connection, reason);
    link_release(connection);
}

static link_connection *connection_at(const reel_uplink *link, int number) {
    bool exists = number >= 0 && number < link->slots && link->connections[number].phase;
    return exists ? &link->connections[number] : NULL;
}

void reel_uplink_close(reel_uplink *link, int connection, const char *reason) {
    link_lock(link);
    link_connection *closed = connection_at(link, connection);
    if (closed) {
        link_say_goodbye(link, closed, reason ? reason : "");
        link_release(closed);
    }
    link_unlock(link);
}

static bool find_address(const char *text, ENetAddress *address, reel_error *error) {
    char name[256], *end = NULL;
    const char *colon = strchr(text, ':');
    long port = colon ? strtol(colon + 1, &end, 10) : REEL_DEFAULT_PORT;
    size_t length = strcspn(text, ":");
    if (length == 0 || length >= sizeof name || port < 1 || port > UINT16_MAX || (end && *end))
        return reel_fail(error, "%s: expected an address such as 127.0.0.1 or 127.0.0.1:%d", text,
                         REEL_DEFAULT_PORT);
    snprintf(name, sizeof name, "%.*s", (int)length, text);
    address->port = (enet_uint16)port;
    return enet_address_set_host(address, name) == 0 ||
           reel_fail(error, "%s: no machine has this name", text);
}

// ENet has as many peers as there are slots, so one is free.
static link_connection *adopt(reel_uplink *link, ENetPeer *peer) {
    link_connection *connection = link->connections;
    while (connection->phase != LINK_FREE)
        connection++;
    print_address(&peer->address, connection->address, sizeof connection->address);
    connection->phase = LINK_GREETING;
    connection->peer = peer;
    connection->may_receive = LINK_PACKETS_A_SECOND;
    connection->may_send = SEND_BURST;
    connection->last_sent = -INFINITY;
    peer->data = connection;
    enet_peer_timeout(peer, ENET_PATIENCE_MS, ENET_PATIENCE_MS, ENET_PATIENCE_MS);
    return connection;
}

static int call(reel_uplink *link, const char *address, reel_error *error) {
    ENetAddress found;
    if (!find_address(address, &found, error))
        return -1;
    ENetPeer *peer = enet_host_connect(link->host, &found, 1, 0);
    if (!peer) {
        reel_fail(error, "%s: there are too many connections", address);
        return -1;
    }
    link_connection *connection = adopt(link, peer);
    connection->phase = LINK_DIALLING;
    connection->is_caller = true;
    if (cipher_begin(&connection->cipher, link->password, NULL))
        return (int)(connection - link->connections);
    link_release(connection);
    reel_fail(error, "cannot make a key");
    return -1;
}

int reel_uplink_connect(reel_uplink *link, const char *address, reel_error *error) {
    link_lock(link);
    int connection = call(link, address, error);
    link_unlock(link);
    return connection;
}

static bool open_port(reel_uplink *link, reel_error *error) {
    const reel_uplink_def *def = &link->def;
    ENetAddress own = {.port = (enet_uint16)def->port}, joined = {0};
    if (def->join && !find_address(def->join, &joined, error))
        return false;
    bool goes_out = def->join && ENET_NET_TO_HOST_32(joined.host) >> 24 != 127;
    const char *listen = def->listen ? def->listen : goes_out ? "0.0.0.0" : "127.0.0.1";
    if (enet_address_set_host_ip(&own, listen) != 0)
        return reel_fail(error, "%s: expected an IPv4 address to listen on", listen);
    link->host = enet_host_create(&own, (size_t)link->slots, 1, 0, 0);
    if (!link->host)
        return reel_fail(error, "cannot listen on %s:%d: %s", listen, def->port, strerror(errno));
    link_start_screening(link);
    link->host->maximumPacketSize = (size_t)4 * LINK_MAX_PACKET;
    link->host->maximumWaitingData = (size_t)LINK_PACKETS_A_SECOND * LINK_MAX_PACKET;
    return !def->join || reel_uplink_connect(link, def->join, error) == 0;
}

static bool start(reel_uplink *link, reel_error *error) {
    reel_uplink_def *def = &link->def;
    if (!reel_fields_resolve(&reel_uplink_def_fields, def, error))
        return false;
    if (def->game && strlen(def->game) > LINK_MAX_TEXT)
        return reel_fail(error, "a game's name and version take at most %d bytes", LINK_MAX_TEXT);
    link->game = strdup(def->game ? def->game : "");
    link->password = strdup(def->password ? def->password : "");
    link->connections = calloc((size_t)def->connections + SPARE_SLOTS, sizeof(link_connection));
    if (!link->game || !link->password || !link->connections || enet_initialize() != 0)
        return reel_fail(error, "out of memory");
    link->slots = def->connections + SPARE_SLOTS;
    return open_port(link, error) && (def->longest_stall == 0 || link_keeper_start(link) ||
                                      reel_fail(error, "cannot start a thread"));
}

reel_uplink *reel_uplink_create(const reel_uplink_def *def, reel_error *error) {
    reel_uplink *link = calloc(1, sizeof *link);
    if (!link) {
        reel_fail(error, "out of memory");
        return NULL;
    }
    *link = (reel_uplink){.def = *def,
                          .rng = {def->seed},
                          .may_greet = GREETINGS_A_SECOND,
                          .may_report = REPORTS_A_SECOND};
    if (start(link, error))
        return link;
    reel_uplink_destroy(link);
    return NULL;
}

void reel_uplink_destroy(reel_uplink *link) {
    if (!link)
        return;
    link_keeper_stop(link);
    for (int i = 0; i < link->slots; i++)
        reel_uplink_close(link, i, "its run has ended");
    if (link->host)
        enet_host_destroy(link->host);
    reel_bytes_free(&link->events);
    reel_bytes_free(&link->polled);
    reel_bytes_free(&link->plain);
    reel_bytes_free(&link->packet);
    free(link->connections);
    free(link->game);
    free(link->password);
    free(link);
}

bool reel_uplink_send(reel_uplink *link, int connection, const void *data, size_t size) {
    link_lock(link);
    link_connection *to = connection_at(link, connection);
    bool is_queued = to && to->phase == LINK_OPEN && size <= REEL_MAX_UPLINK_MESSAGE;
    if (is_queued)
        stream_queue(&to->stream, data, size);
    link_unlock(link);
    return is_queued;
}

static void hear_connect(reel_uplink *link, ENetPeer *peer) {
    // ENet would otherwise drop packets whenever its own pings are slow.
    enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                 ENET_PEER_PACKET_THROTTLE_SCALE, 0);
    link_connection *connection = peer->data ? peer->data : adopt(link, peer);
    connection->phase = LINK_GREETING;
    if (!connection->is_caller && !link->def.accepts)
        link_fail(link, connection, "this machine is not a host");
}

static void receive_all(reel_uplink *link) {
    for (int i = 0; i < MOST_PACKETS_AN_UPDATE; i++) {
        ENetEvent event;
        errno = 0;
        int result = enet_host_service(link->host, &event, 0);
        // That is how ENet says that a datagram did not fit its buffer. Others may wait behind it.
        if (result < 0 && errno == 0) {
            link_refuse_datagram(link, NULL, LINK_TOO_LARGE);
            continue;
        }
        if (result <= 0)
            return;
        link_connection *connection = event.peer->data;
        if (event.type == ENET_EVENT_TYPE_CONNECT)
            hear_connect(link, event.peer);
        else if (event.type == ENET_EVENT_TYPE_DISCONNECT && connection)
            link_fail(link, connection, "the connection was cut");
        else if (event.type == ENET_EVENT_TYPE_RECEIVE && connection)
            link_receive(link, connection, event.packet->data, event.packet->dataLength);
        enet_packet_destroy(event.packet);
    }
}

static void refill(double *allowance, double rate, double seconds, double most) {
    *allowance = fmin(*allowance + rate * seconds, most);
}

static void flush(reel_uplink *link) {
    for (int i = 0; i < link->slots; i++) {
        if (connection_at(link, i))
            link_speak(link, &link->connections[i]);
        if (connection_at(link, i))
            link_transmit_due(link, &link->connections[i]);
    }
    enet_host_flush(link->host);
}

void link_update(reel_uplink *link, double now) {
    double elapsed = link->has_clock ? fmax(now - link->now, 0) : 0;
    link->now = now;
    link->has_clock = true;
    if (link->next_event == link->events.size)
        link->next_event = link->events.size = 0;
    refill(&link->may_greet, GREETINGS_A_SECOND, elapsed, GREETINGS_A_SECOND);
    refill(&link->may_report, REPORTS_A_SECOND, elapsed, REPORTS_A_SECOND);
    for (int i = 0; i < link->slots; i++) {
        link_connection *connection = connection_at(link, i);
        if (!connection)
            continue;
        connection->silence += fmin(elapsed, LONGEST_STEP);
        refill(&connection->may_receive, LINK_PACKETS_A_SECOND, elapsed, LINK_PACKETS_A_SECOND);
        refill(&connection->may_send, LINK_PACKETS_A_SECOND / 2.0, elapsed, SEND_BURST);
    }
    receive_all(link);
    for (int i = 0; i < link->slots; i++) {
        link_connection *connection = connection_at(link, i);
        bool is_open = connection && connection->phase == LINK_OPEN;
        double patience = fmax(link->def.timeout, is_open ? 0 : LEAST_TIME_TO_OPEN);
        if (connection && connection->silence > patience)
            link_fail(link, connection, is_open ? "it has gone silent" : "there is no answer");
    }
    flush(link);
}

void reel_uplink_update(reel_uplink *link, double now) {
    link_lock(link);
    link_keeper_rest(link, now);
    link_update(link, now);
    link_unlock(link);
}

void reel_uplink_flush(reel_uplink *link) {
    link_lock(link);
    flush(link);
    link_unlock(link);
}

int link_count_open(const reel_uplink *link) {
    int count = 0;
    for (int i = 0; i < link->slots; i++)
        count += link->connections[i].phase == LINK_OPEN;
    return count;
}

reel_uplink_status reel_uplink_get_status(const reel_uplink *link) {
    link_lock(link);
    reel_uplink_status status = link->totals;
    status.port = link->host->address.port;
    status.connections = link_count_open(link);
    status.is_settled = true;
    for (int i = 0; i < link->slots; i++) {
        const link_connection *connection = &link->connections[i];
        if (connection->phase != LINK_OPEN)
            continue;
        status.round_trip = fmax(status.round_trip, connection->stream.round_trip);
        status.is_settled &= stream_is_settled(&connection->stream);
    }
    link_unlock(link);
    return status;
}

reel_uplink_conditions *reel_uplink_simulated(reel_uplink *link) {
    return &link->def.simulate;
}
