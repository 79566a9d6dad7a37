#include "online.h"

#include <stdlib.h>

#define AT(field) offsetof(reel_online_def, field)

enum {
    NOT_GIVEN = -1
};

// clang-format off
#define COMMON_FLAGS \
    {"--listen", "IP", FLAG_TEXT, AT(listen), "listen here, such as 0.0.0.0 (default loopback)"}, \
    {"--port", "N", FLAG_INTEGER, AT(port), "host on this port (default 27450; 0 for any)", 0, 65535}, \
    {"--players", "N", FLAG_INTEGER, AT(players), "how many play on rollback, or may join", 1, 256}, \
    {"--password", "TEXT", FLAG_TEXT, AT(password), "what all must know; or set REEL_PASSWORD"}, \
    {"--timeout", "S", FLAG_NUMBER, AT(timeout), "drop a machine after this silence", 0.1, 3600}, \
    {"--delay", "MS", FLAG_NUMBER, AT(simulate.delay), "hold back what is sent", 0, 5000}, \
    {"--jitter", "MS", FLAG_NUMBER, AT(simulate.jitter), "and up to this much more", 0, 5000}, \
    {"--loss", "PERCENT", FLAG_NUMBER, AT(simulate.loss), "lose some of what is sent", 0, 100}, \
    {"--reorder", "PERCENT", FLAG_NUMBER, AT(simulate.reorder), "let some be overtaken", 0, 100}
// clang-format on

const tool_flag online_run_flags[] = {
    {"--host", "", FLAG_SWITCH, AT(host), "let others join"},
    {"--join", "ADDRESS", FLAG_TEXT, AT(join), "join the host at HOST or HOST:PORT"},
    {"--name", "NAME", FLAG_TEXT, AT(name), "what the others call this machine"},
    COMMON_FLAGS,
    {NULL},
};

const tool_flag online_serve_flags[] = {COMMON_FLAGS, {NULL}};

const reel_online_def online_defaults = {.port = NOT_GIVEN};

static const char *from_environment(const char *given, const char *variable) {
    const char *text = given ? given : getenv(variable);
    return text && *text ? text : NULL;
}

static bool read_number(const char *variable, int low, int high, int *number, reel_error *error) {
    const char *text = from_environment(NULL, variable);
    if (!text)
        return true;
    char *end;
    long value = strtol(text, &end, 10);
    *number = (int)value;
    return (!*end && value >= low && value <= high) ||
           reel_fail(error, "%s=%s: expected a whole number from %d to %d", variable, text, low,
                     high);
}

bool online_read(const tool_options *options, bool is_server, reel_online_def *def,
                 reel_error *error) {
    *def = *(const reel_online_def *)options->own;
    const reel_uplink_conditions *bad = &def->simulate;
    if (!is_server && !def->host && !def->join &&
        (def->listen || def->port != NOT_GIVEN || def->players || def->password || def->name ||
         def->timeout > 0 || bad->delay + bad->jitter + bad->loss + bad->reorder > 0))
        return reel_fail(error, "the flags of network play need --host or --join");
    def->password = from_environment(def->password, "REEL_PASSWORD");
    if (is_server) {
        def->host = def->dedicated = true;
        def->listen = from_environment(def->listen, "REEL_LISTEN");
        if ((def->port == NOT_GIVEN && !read_number("REEL_PORT", 0, 65535, &def->port, error)) ||
            (def->players == 0 && !read_number("REEL_PLAYERS", 1, 256, &def->players, error)))
            return false;
    }
    // In a def, 0 is the default port.
    def->port = def->port == NOT_GIVEN ? 0 : def->port == 0 ? -1 : def->port;
    return true;
}
