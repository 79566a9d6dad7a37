// Links on loopback. The clock is the test's own, so no result depends on the machine's speed.
#include <stdio.h>
#include <string.h>

#include "base/system.h"
#include "net/link_private.h"
#include "testing.h"

#define STEP 0.01

typedef struct end {
    reel_uplink *link;
    int counts[REEL_UPLINK_EVENT_KIND_REFUSED + 1];
    reel_bytes received;
    char reason[256];
} end;

// The host is the first.
static end ends[4];
static int end_count;
static double now;

static end *add(reel_uplink_def def) {
    char address[32];
    if (end_count > 0) {
        snprintf(address, sizeof address, "127.0.0.1:%d",
                 reel_uplink_get_status(ends[0].link).port);
        def.join = address;
    }
    def.accepts = end_count == 0;
    reel_error error;
    ends[end_count] = (end){reel_uplink_create(&def, &error)};
    assert_non_null(ends[end_count].link);
    return &ends[end_count++];
}

static void run(double seconds) {
    for (double until = now + seconds; now < until; now += STEP) {
        for (end *one = ends; one < ends + end_count; one++) {
            reel_uplink_update(one->link, now);
            for (reel_uplink_event event; reel_uplink_poll(one->link, &event);) {
                one->counts[event.kind]++;
                if (event.kind == REEL_UPLINK_EVENT_KIND_MESSAGE)
                    reel_bytes_append(&one->received, event.data, event.size);
                else
                    snprintf(one->reason, sizeof one->reason, "%s", (const char *)event.data);
            }
        }
    }
}

static int clear(void **state) {
    (void)state;
    for (; end_count > 0; end_count--) {
        reel_uplink_destroy(ends[end_count - 1].link);
        reel_bytes_free(&ends[end_count - 1].received);
    }
    return 0;
}

static void assert_plays_on(end *host, const end *guest) {
    host->received.size = 0;
    assert_true(reel_uplink_send(guest->link, 0, "on", 3));
    run(0.2);
    assert_int_equal(host->received.size, 3);
}

static void messages_arrive_once_and_in_order_on_a_bad_network(void **state) {
    (void)state;
    reel_uplink_def def = {.simulate = {.delay = 75, .jitter = 40, .loss = 25, .reorder = 20}};
    end *host = add(def), *guest = add(def);
    run(4);
    reel_bytes sent = {0};
    reel_rng rng = {1};
    for (int i = 0; i < 300; i++) {
        size_t size = i == 100 ? REEL_MAX_UPLINK_MESSAGE : (size_t)reel_rng_int(&rng, 0, 1500);
        uint8_t *message = reel_bytes_extend(&sent, size);
        for (size_t at = 0; at < size; at++)
            message[at] = (uint8_t)reel_rng_bits(&rng);
        assert_true(reel_uplink_send(guest->link, 0, message, size));
        run(STEP);
    }
    assert_false(reel_uplink_send(guest->link, 0, sent.data, REEL_MAX_UPLINK_MESSAGE + 1));
    run(15);
    assert_int_equal(host->counts[REEL_UPLINK_EVENT_KIND_MESSAGE], 300);
    assert_int_equal(host->received.size, sent.size);
    assert_memory_equal(host->received.data, sent.data, sent.size);
    assert_true(reel_uplink_get_status(guest->link).is_settled);
    assert_true(reel_uplink_get_status(guest->link).resent > 0);
    assert_int_equal(reel_uplink_get_status(host->link).refused, 0);
    reel_bytes_free(&sent);
}

static void the_simulator_delays_and_nothing_is_sent_in_the_clear(void **state) {
    (void)state;
    end *host = add((reel_uplink_def){0}), *guest = add((reel_uplink_def){.simulate.delay = 200});
    run(2);
    reel_uplink_send(guest->link, 0, "secret secret", 13);
    run(0.19);
    const link_connection *connection = guest->link->connections;
    assert_true(connection->held_count > 0);
    for (int i = 0; i < connection->held_count; i++)
        for (size_t at = 0; at + 6 <= connection->held[i].packet.size; at++)
            assert_memory_not_equal(connection->held[i].packet.data + at, "secret", 6);
    assert_int_equal(host->received.size, 0);
    run(0.1);
    assert_int_equal(host->received.size, 13);
    assert_near(reel_uplink_get_status(guest->link).round_trip, 0.22, 0.025);
}

static void newcomers_are_refused_with_a_reason(void **state) {
    (void)state;
    end *host = add((reel_uplink_def){.game = "a", .password = "pw", .connections = 1});
    assert_int_equal(ENET_NET_TO_HOST_32(host->link->host->address.host), 0x7f000001);
    end *guest = add((reel_uplink_def){.game = "a", .password = "pw"});
    run(1);
    const struct {
        const char *game, *password, *reason;
    } cases[] = {{"a", "Pw", "the password is wrong"},
                 {"a", NULL, "the password is wrong"},
                 {"b", "pw",
                  "the host has the game 'a' and the newcomer 'b'; "
                  "both need the same code and settings"},
                 {"a", "pw", "the match is full"}};
    for (int i = 0; i < REEL_COUNT(cases); i++) {
        end *late = add((reel_uplink_def){.game = cases[i].game, .password = cases[i].password});
        run(1);
        assert_int_equal(late->counts[REEL_UPLINK_EVENT_KIND_FAILED], 1);
        assert_string_equal(late->reason, cases[i].reason);
        assert_string_equal(host->reason, cases[i].reason);
        assert_plays_on(host, guest);
        reel_uplink_destroy(ends[--end_count].link);
    }
    assert_int_equal(host->counts[REEL_UPLINK_EVENT_KIND_OPENED], 1);
}

static void another_protocol_is_refused(void **state) {
    (void)state;
    end *host = add((reel_uplink_def){0}), *guest = add((reel_uplink_def){.simulate.loss = 100});
    run(0.5);
    uint8_t hello[] = {PACKET_HELLO, REEL_PROTOCOL_VERSION + 1, 0};
    link_transmit_now(guest->link->connections, &(reel_bytes){hello, sizeof hello});
    run(0.5);
    assert_contains(host->reason, "protocol version 1 and the newcomer 2");
    assert_string_equal(guest->reason, host->reason);
}

static void bad_packets_are_refused_and_the_connection_goes_on(void **state) {
    (void)state;
    end *host = add((reel_uplink_def){0}), *guest = add((reel_uplink_def){0});
    run(1);
    link_connection *connection = guest->link->connections;
    reel_bytes packet = {0};
    reel_uplink_send(guest->link, 0, "once", 4);
    reel_uplink_flush(guest->link);
    reel_bytes_append(&packet, guest->link->packet.data, guest->link->packet.size);
    size_t whole = packet.size;
    memset(reel_bytes_extend(&packet, 2000), 0, 2000);
    const struct {
        size_t size;
        const char *reason;
    } cases[] = {{whole, "a packet is repeated"},
                 {whole - 1, "a packet is cut off, damaged or forged"},
                 {5, "a packet is cut off"},
                 {1201, "a packet is larger than 1200 bytes"}};
    for (int i = 0; i < REEL_COUNT(cases); i++) {
        link_transmit_now(connection, &(reel_bytes){packet.data, cases[i].size});
        run(0.1);
        assert_int_equal(host->counts[REEL_UPLINK_EVENT_KIND_REFUSED], i + 1);
        assert_string_equal(host->reason, cases[i].reason);
    }
    assert_int_equal(host->counts[REEL_UPLINK_EVENT_KIND_MESSAGE], 1);
    assert_plays_on(host, guest);
    reel_bytes_free(&packet);
}

static void a_connection_ends_by_goodbye_or_by_silence(void **state) {
    (void)state;
    end *host = add((reel_uplink_def){.timeout = 2});
    end *polite = add((reel_uplink_def){0}), *mute = add((reel_uplink_def){0});
    run(5);
    reel_uplink_close(polite->link, 0, "bye\n");
    reel_uplink_simulated(mute->link)->loss = 100;
    run(1.8);
    assert_string_equal(host->reason, "bye?");
    assert_int_equal(host->counts[REEL_UPLINK_EVENT_KIND_CLOSED], 1);
    run(0.3);
    assert_string_equal(host->reason, "it has gone silent");
}

// Nobody updates the host, so only its keeper can answer the guest.
static void a_stalled_machine_keeps_its_connections_and_loses_nothing(void **state) {
    (void)state;
    end *host = add((reel_uplink_def){.longest_stall = 600}), *guest = add((reel_uplink_def){0});
    run(1);
    assert_true(reel_uplink_send(guest->link, 0, "kept", 5));
    for (int i = 0; !reel_uplink_get_status(guest->link).is_settled; i++) {
        assert_true(i < 6000);
        reel_uplink_update(guest->link, now);
        system_sleep(STEP);
    }
    assert_int_equal(host->received.size, 0);
    run(0.1);
    assert_string_equal(host->received.data, "kept");
    assert_plays_on(host, guest);
}

static void bad_addresses_are_errors(void **state) {
    (void)state;
    const char *addresses[] = {"", ":1", "127.0.0.1:", "127.0.0.1:70000", "127.0.0.1:1x"};
    reel_error error;
    for (int i = 0; i < REEL_COUNT(addresses); i++) {
        assert_null(reel_uplink_create(&(reel_uplink_def){.join = addresses[i]}, &error));
        assert_contains(error.message, "expected an address such as");
    }
    int taken = reel_uplink_get_status(add((reel_uplink_def){0})->link).port;
    assert_null(reel_uplink_create(&(reel_uplink_def){.port = taken}, &error));
    assert_contains(error.message, "cannot listen on 127.0.0.1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(messages_arrive_once_and_in_order_on_a_bad_network, clear),
        cmocka_unit_test_teardown(the_simulator_delays_and_nothing_is_sent_in_the_clear, clear),
        cmocka_unit_test_teardown(newcomers_are_refused_with_a_reason, clear),
        cmocka_unit_test_teardown(another_protocol_is_refused, clear),
        cmocka_unit_test_teardown(bad_packets_are_refused_and_the_connection_goes_on, clear),
        cmocka_unit_test_teardown(a_connection_ends_by_goodbye_or_by_silence, clear),
        cmocka_unit_test_teardown(a_stalled_machine_keeps_its_connections_and_loses_nothing, clear),
        cmocka_unit_test_teardown(bad_addresses_are_errors, clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
