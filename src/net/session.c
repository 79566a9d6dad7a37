// Who is in a match. A newcomer gives the host its name and gets a number. Among peers it is also
// told of the others, and calls each of them.
#include <reel/session.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/net.h>

#include "world/net/wire.h"
#include "world/replay/packing.h"

enum {
    // A link's most connections, and its spare ones.
    MOST_MEMBERS = 512,
    NAME_SIZE = 32,
    MOST_WAITING = 4 << 20
};

typedef enum message_kind {
    MESSAGE_NAME,
    MESSAGE_WELCOME,
    MESSAGE_WORLD,
} message_kind;

typedef struct member {
    // 0 until it is known.
    int machine;
    bool is_called, has_joined;
    char name[NAME_SIZE], address[24];
    // Its bytes in the inbox.
    size_t waiting;
} member;

struct reel_session {
    reel_session_def def;
    reel_session_status status;
    reel_error reason;
    char name[NAME_SIZE];
    // By connection.
    member members[MOST_MEMBERS];
    int last_machine;
    reel_bytes inbox, message;
};

// A name is shown and logged, so it keeps whole characters and none that control a terminal.
static void copy_name(char name[NAME_SIZE], const char *text) {
    size_t size = 0;
    while (*text) {
        const char *start = text;
        uint32_t character = reel_utf8_next(&text);
        size_t length = (size_t)(text - start);
        if (size + length >= NAME_SIZE)
            break;
        if (character < ' ' || (character >= 0x7f && character < 0xa0) || character == 0xfffd)
            continue;
        memcpy(name + size, start, length);
        size += length;
    }
    name[size] = 0;
}

reel_session *reel_session_create(const reel_session_def *def, reel_error *error) {
    reel_session *session = def->link ? calloc(1, sizeof *session) : NULL;
    if (!session) {
        reel_fail(error, def->link ? "out of memory" : "a session needs a link");
        return NULL;
    }
    session->def = *def;
    session->status.reason = session->reason.message;
    session->last_machine = session->status.machine = def->is_host ? NET_HOST : 0;
    copy_name(session->name, def->name ? def->name : "");
    if (!def->is_host)
        session->members[0] = (member){NET_HOST, .is_called = true};
    return session;
}

void reel_session_destroy(reel_session *session) {
    if (!session)
        return;
    reel_bytes_free(&session->inbox);
    reel_bytes_free(&session->message);
    free(session);
}

static void REEL_PRINTF(2) log_line(const reel_session *session, const char *format, ...) {
    char line[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    const reel_host *log = &session->def.log;
    if (log->send)
        log->send(log->context, &(reel_message){"print", "", line, strlen(line)});
}

static void add_news(reel_session *session, net_news news, int machine, const void *data,
                     size_t size) {
    pack_number(&session->inbox, news);
    pack_number(&session->inbox, (uint64_t)machine);
    pack_block(&session->inbox, data, size);
}

static int connection_of(const reel_session *session, int machine) {
    for (int i = 0; machine && i < MOST_MEMBERS; i++)
        if (session->members[i].machine == machine)
            return i;
    return -1;
}

static reel_bytes *begin(reel_session *session, message_kind kind) {
    session->message.size = 0;
    pack_number(&session->message, kind);
    return &session->message;
}

static void send_message(const reel_session *session, int connection) {
    reel_uplink_send(session->def.link, connection, session->message.data, session->message.size);
}

static void join(reel_session *session, member *other) {
    other->has_joined = true;
    add_news(session, NET_NEWS_JOINED, other->machine, other->name, strlen(other->name) + 1);
    log_line(session, "machine %d%s%s joined from %s", other->machine, *other->name ? " " : "",
             other->name, other->address);
}

static void part(reel_session *session, int connection, const char *reason, bool has_failed) {
    member *other = &session->members[connection];
    if (other->has_joined) {
        add_news(session, NET_NEWS_LEFT, other->machine, "", 0);
        log_line(session, "machine %d left: %s", other->machine, reason);
    }
    if (other->machine == NET_HOST && (session->def.has_server || !other->has_joined)) {
        session->status.is_over = true;
        session->status.has_failed = has_failed || !other->has_joined;
        reel_fail(&session->reason, "%s %s: %s", other->has_joined ? "lost" : "cannot join",
                  other->address, reason);
    } else if (other->is_called && !other->has_joined) {
        log_line(session, "cannot reach machine %d: %s", other->machine, reason);
    }
    *other = (member){0};
}

static void expel(reel_session *session, int connection, const char *reason) {
    reel_uplink_close(session->def.link, connection, reason);
    part(session, connection, reason, true);
}

static void welcome(reel_session *session, int connection) {
    reel_bytes *message = begin(session, MESSAGE_WELCOME);
    pack_number(message, (uint64_t)session->members[connection].machine);
    pack_text(message, session->name);
    for (int i = 0; i < MOST_MEMBERS && !session->def.has_server; i++) {
        const member *other = &session->members[i];
        if (!other->has_joined)
            continue;
        pack_number(message, (uint64_t)other->machine);
        pack_text(message, other->name);
        pack_text(message, other->address);
    }
    send_message(session, connection);
}

static bool hear_name(reel_session *session, int connection, unpacker *from) {
    member *other = &session->members[connection];
    int machine = (int)unpack_number(from, NET_MAX_MACHINE);
    copy_name(other->name, unpack_text(from));
    if (from->failed || other->machine || session->def.is_host != (machine == 0) ||
        machine == session->status.machine || connection_of(session, machine) >= 0)
        return false;
    other->machine = machine ? machine : ++session->last_machine;
    if (session->def.is_host)
        welcome(session, connection);
    join(session, other);
    return true;
}

static bool hear_welcome(reel_session *session, member *host, unpacker *from) {
    int machine = (int)unpack_number(from, NET_MAX_MACHINE);
    if (host->machine != NET_HOST || session->status.machine || machine <= NET_HOST)
        return false;
    session->status.machine = machine;
    copy_name(host->name, unpack_text(from));
    join(session, host);
    while (unpacker_left(from) > 0 && !session->def.has_server) {
        member other = {(int)unpack_number(from, (uint64_t)machine - 1), .is_called = true};
        copy_name(other.name, unpack_text(from));
        const char *address = unpack_text(from);
        if (from->failed || other.machine <= NET_HOST || address[strspn(address, "0123456789.:")])
            return false;
        int connection = reel_uplink_connect(session->def.link, address, NULL);
        if (connection >= 0)
            session->members[connection] = other;
    }
    return !from->failed;
}

static void hear_message(reel_session *session, const reel_uplink_event *event) {
    member *other = &session->members[event->connection];
    unpacker from = unpacker_of(event->data, event->size);
    uint64_t kind = unpack_number(&from, MESSAGE_WORLD);
    if (kind == MESSAGE_WORLD && other->has_joined) {
        add_news(session, NET_NEWS_DATA, other->machine, from.at, unpacker_left(&from));
        if ((other->waiting += event->size) > MOST_WAITING)
            expel(session, event->connection, "it sends more than 4 MB between two ticks");
    } else if (kind == MESSAGE_NAME
                   ? !hear_name(session, event->connection, &from)
                   : kind != MESSAGE_WELCOME || !hear_welcome(session, other, &from)) {
        expel(session, event->connection, "its greeting makes no sense");
    }
}

static void hear_opened(reel_session *session, int connection) {
    member *other = &session->members[connection];
    if (!other->is_called)
        return;
    pack_number(begin(session, MESSAGE_NAME), (uint64_t)session->status.machine);
    pack_text(&session->message, session->name);
    send_message(session, connection);
    if (other->machine != NET_HOST)
        join(session, other);
}

void reel_session_update(reel_session *session, double now) {
    reel_uplink_update(session->def.link, now);
    for (reel_uplink_event event; reel_uplink_poll(session->def.link, &event);) {
        if (event.kind == REEL_UPLINK_EVENT_KIND_REFUSED) {
            log_line(session, "refused %s: %s", event.address, (const char *)event.data);
            continue;
        }
        member *other = &session->members[event.connection];
        memcpy(other->address, event.address, sizeof other->address);
        if (event.kind == REEL_UPLINK_EVENT_KIND_OPENED)
            hear_opened(session, event.connection);
        else if (event.kind == REEL_UPLINK_EVENT_KIND_MESSAGE)
            hear_message(session, &event);
        else
            part(session, event.connection, event.data,
                 event.kind == REEL_UPLINK_EVENT_KIND_FAILED);
    }
}

static void send_for_world(void *context, const reel_message *message) {
    reel_session *session = context;
    if (strcmp(message->topic, REEL_TOPIC_NET) != 0)
        return;
    if (strcmp(message->name, NET_AHEAD) == 0) {
        session->status.is_ahead = true;
        return;
    }
    unpacker from = unpacker_of(message->data, message->size);
    int connection = connection_of(session, (int)unpack_number(&from, NET_MAX_MACHINE));
    if (connection >= 0 && strcmp(message->name, NET_EXPEL) == 0) {
        expel(session, connection, unpack_text(&from));
    } else if (connection >= 0) {
        reel_bytes_append(begin(session, MESSAGE_WORLD), from.at, unpacker_left(&from));
        send_message(session, connection);
    }
}

static bool answer_world(void *context, const char *topic, const char *name, reel_bytes *answer) {
    reel_session *session = context;
    if (strcmp(topic, REEL_TOPIC_NET) != 0)
        return false;
    if (strcmp(name, NET_IDENTITY) == 0) {
        pack_number(answer, (uint64_t)session->status.machine);
        pack_number(answer, session->def.has_server);
        pack_number(answer, session->def.is_dedicated);
        return true;
    }
    if (strcmp(name, NET_INBOX) != 0)
        return false;
    reel_bytes_append(answer, session->inbox.data, session->inbox.size);
    session->inbox.size = 0;
    session->status.is_ahead = false;
    for (int i = 0; i < MOST_MEMBERS; i++)
        session->members[i].waiting = 0;
    return true;
}

reel_host reel_session_host(reel_session *session) {
    return (reel_host){send_for_world, answer_world, session};
}

reel_session_status reel_session_get_status(const reel_session *session) {
    return session->status;
}
