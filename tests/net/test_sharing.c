// Worlds that share entities over loopback, with a round trip of 150 ms and 5% loss. The clock is
// the test's own.
#include <stdio.h>
#include <string.h>

#include <reel/reel.h>
#include <reel/session.h>

#include "net/link_private.h"
#include "testing.h"
#include "world/world_private.h"

typedef struct machine {
    reel_uplink *link;
    reel_session *session;
    reel_world *world;
    reel_bytes log, calls, vanished;
    bool is_dead;
} machine;

static machine machines[6];
static int machine_count;
static double now;
static bool has_server;
static float push;
static reel_net_def settings;
static void (*play)(reel_world *world, int number);

static void load(reel_world *world, void *state) {
    (void)state;
    const reel_net_field_def fields[] = {{"health", 0.5}};
    reel_net_configure(world, &settings);
    reel_net_space(world, "near", 10);
    reel_net_space(world, "rooms", 0);
    reel_net_define(world, "plain", &(reel_net_kind_def){fields, 1});
    reel_net_define(world, "urgent", &(reel_net_kind_def){.priority = 1000});
    reel_net_define(world, "local", &(reel_net_kind_def){.spaces = "near rooms"});
    reel_net_define(world, "light", &(reel_net_kind_def){.movable = true});
    reel_net_define(world, "heavy", &(reel_net_kind_def){.movable = true, .weight = 9});
    reel_net_define(world, "roaming", &(reel_net_kind_def){.movable = true, .spaces = "near"});
    reel_net_define(world, "dressed",
                    &(reel_net_kind_def){fields, 1, "shape size color hidden tags model scale"});
    reel_net_offer(world, "say");
}

static void tick(reel_world *world, void *state, float dt) {
    (void)state;
    (void)dt;
    int number = reel_net_machine(world);
    reel_net_event events[64];
    int count = reel_net_events(world, events, REEL_COUNT(events));
    for (int i = 0; i < count && i < REEL_COUNT(events); i++)
        if (events[i].kind == REEL_NET_EVENT_KIND_CALL)
            reel_bytes_print(&machines[number - 1].calls, "%d:%s ", events[i].machine,
                             events[i].text);
        else if (events[i].kind == REEL_NET_EVENT_KIND_VANISHED)
            reel_bytes_print(&machines[number - 1].vanished, "%s@%.1f ", events[i].name,
                             events[i].position.x);
    if (play)
        play(world, number);
}

static void keep_line(void *context, const reel_message *message) {
    reel_bytes_print(context, "%.*s\n", (int)message->size, (const char *)message->data);
}

static void run(int ticks) {
    for (int i = 0; i < ticks; i++, now += 1.0 / 60) {
        for (machine *one = machines; one < machines + machine_count; one++) {
            reel_error error;
            if (!one->is_dead)
                reel_session_update(one->session, now);
            if (!one->is_dead && one->world && !reel_world_step(one->world, NULL, &error))
                fail_msg("%s", error.message);
            if (!one->is_dead)
                reel_uplink_flush(one->link);
        }
    }
}

static reel_world *add(void) {
    machine *one = &machines[machine_count++];
    bool is_host = one == machines;
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%d",
             is_host ? 0 : reel_uplink_get_status(machines[0].link).port);
    one->link = reel_uplink_create(&(reel_uplink_def){.join = is_host ? NULL : address,
                                                      .accepts = is_host || !has_server,
                                                      .timeout = 2,
                                                      .simulate = {.delay = 75, .loss = 5},
                                                      .seed = (uint64_t)machine_count},
                                   NULL);
    one->session = reel_session_create(
        &(reel_session_def){one->link, is_host, has_server, .log = {keep_line, NULL, &one->log}},
        NULL);
    for (int i = 0; i < 300 && !reel_session_get_status(one->session).machine; i++)
        run(1);
    assert_int_equal(reel_session_get_status(one->session).machine, machine_count);
    one->world = reel_world_create(&(reel_world_def){.game = {.load = load, .tick = tick},
                                                     .host = reel_session_host(one->session)},
                                   NULL);
    run(2);
    return one->world;
}

static int clear(void **state) {
    (void)state;
    for (machine *one = machines; one < machines + machine_count; one++) {
        reel_world_destroy(one->world);
        reel_session_destroy(one->session);
        reel_uplink_destroy(one->link);
        reel_bytes_free(&one->log);
        reel_bytes_free(&one->calls);
        reel_bytes_free(&one->vanished);
        *one = (machine){0};
    }
    machine_count = 0;
    play = NULL;
    push = 0;
    has_server = true;
    settings = (reel_net_def){0};
    return 0;
}

static reel_entity share(reel_world *world, const char *kind, const char *name, float x) {
    reel_entity entity = reel_spawn(world, &(reel_entity_def){.name = name, .position = {x}});
    reel_net_share(world, entity, kind);
    return entity;
}

static float x_of(reel_world *world, const char *name) {
    assert_true(reel_find(world, name).id != 0);
    return reel_entity_position(world, reel_find(world, name)).x;
}

static void move_all(reel_world *world, int number) {
    reel_entity entities[256];
    int count = number == 1 ? reel_find_all(world, NULL, entities, REEL_COUNT(entities)) : 0;
    for (int i = 0; i < count; i++)
        reel_entity_move(world, entities[i], reel_v3(0.1f, 0, 0));
}

static void copies_glide_converge_and_go_for_early_and_late_clients(void **state) {
    (void)state;
    reel_world *server = add(), *early = add();
    reel_entity ball = share(server, "plain", "ball", 0);
    reel_net_set(server, ball, "health", 41.7);
    play = move_all;
    run(90);
    int even_steps = 0;
    for (int i = 0; i < 120; i++) {
        float before = x_of(early, "ball");
        run(1);
        even_steps += fabsf(x_of(early, "ball") - before - 0.1f) < 0.011f;
    }
    assert_true(even_steps >= 110);
    play = NULL;
    reel_world *clients[] = {early, add()};
    run(60);
    for (int i = 0; i < 2; i++) {
        reel_entity copy = reel_find(clients[i], "ball");
        assert_near(x_of(clients[i], "ball"), x_of(server, "ball"), 0.0051);
        assert_near(reel_net_get(clients[i], copy, "health"), 41.5, 0);
        assert_int_equal(reel_net_master(clients[i], copy), 1);
    }
    reel_net_set(early, reel_find(early, "ball"), "health", 1);
    assert_contains(reel_world_failure(early), "only its master");
    reel_world_forgive(early);
    char last_seen[32];
    snprintf(last_seen, sizeof last_seen, "plain@%.1f ", x_of(early, "ball"));
    reel_entity_remove(server, ball);
    run(40);
    assert_int_equal(reel_count(early, NULL), 0);
    assert_string_equal(machines[1].vanished.data, last_seen);
    assert_null(machines[0].vanished.data);
}

static void a_machine_gets_only_what_is_in_its_cells(void **state) {
    (void)state;
    reel_world *server = add(), *client = add();
    for (int i = 0; i < 100; i++)
        share(server, "local", NULL, (float)i + 0.5f);
    reel_net_place(server, share(server, "local", "door", -500), "rooms", (int[]){3, 4}, 2);
    run(40);
    assert_int_equal(reel_count(client, NULL), 0);
    reel_net_watch(client, "near", &(reel_net_watch_def){.center = {25}, .reach = 6});
    run(60);
    assert_int_equal(reel_count(client, NULL), 30);
    reel_net_watch(server, "near", &(reel_net_watch_def){2, .center = {95}});
    reel_net_watch(client, "near", &(reel_net_watch_def){.reach = 1000});
    reel_net_watch(client, "rooms", &(reel_net_watch_def){.cells = (int[]){4}, .cell_count = 1});
    run(60);
    assert_int_equal(reel_count(client, NULL), 11);
    assert_near(x_of(client, "door"), -500, 0.01);
    assert_int_equal(machines[1].vanished.size, 30 * strlen("local@10.5 "));
}

static void copies_take_the_marked_fields_of_a_def(void **state) {
    (void)state;
    reel_world *server = add(), *client = add();
    reel_entity lamp = reel_spawn(server, &(reel_entity_def){.name = "lamp",
                                                             .shape = REEL_SHAPE_CAPSULE,
                                                             .size = {1, 2.5f, 1},
                                                             .color = {1, 0.5f, 0, 1},
                                                             .glow = {1, 1, 1, 1},
                                                             .tags = "hot bright"});
    reel_net_share(server, lamp, "dressed");
    reel_net_set(server, lamp, "health", 3);
    run(40);
    reel_entity copy = reel_find(client, "lamp");
    assert_int_equal(world_entity_get(client, copy)->shape, REEL_SHAPE_CAPSULE);
    assert_near(world_entity_get(client, copy)->size.y, 2.5, 1e-6);
    assert_near(reel_entity_color(client, copy).g, 0.5, 1e-6);
    assert_near(reel_entity_glow(client, copy).r, 0, 0);
    assert_near(reel_net_get(client, copy, "health"), 3, 0);
    assert_true(reel_entity_has_tag(client, copy, "hot") && reel_entity_visible(client, copy));

    reel_entity_remove_tag(server, lamp, "hot");
    reel_entity_set_visible(server, lamp, false);
    reel_entity_set_scale(server, lamp, reel_v3(2, 2, 2));
    reel_world *clients[] = {client, add()};
    run(40);
    for (int i = 0; i < 2; i++) {
        copy = reel_find(clients[i], "lamp");
        assert_int_equal(reel_count(clients[i], "hot"), 0);
        assert_int_equal(reel_count(clients[i], "bright"), 1);
        assert_false(reel_entity_visible(clients[i], copy));
        assert_near(reel_entity_scale(clients[i], copy).x, 2, 1e-6);
    }

    // Only one of the clients has this model, and the other plays on.
    const reel_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const reel_mesh_def sail = {.positions = corners, .position_count = 3};
    reel_define_mesh(server, "sail", &sail);
    reel_define_mesh(client, "sail", &sail);
    reel_entity_set_model(server, lamp, "sail");
    run(40);
    assert_string_equal(reel_entity_model(client, reel_find(client, "lamp")), "sail");
    assert_string_equal(reel_entity_model(clients[1], copy), "");

    reel_net_define(server, "typo", &(reel_net_kind_def){.def_fields = "size colour"});
    assert_contains(reel_world_failure(server), "'color'");
    reel_world_forgive(server);
    reel_net_define(server, "solid", &(reel_net_kind_def){.def_fields = "mass"});
    assert_contains(reel_world_failure(server), "'mass' is not one of model shape");
}

static void under_a_budget_the_important_go_first(void **state) {
    (void)state;
    settings.budget = 1;
    reel_world *server = add(), *client = add();
    for (int i = 0; i < 200; i++)
        share(server, "plain", NULL, 0);
    share(server, "urgent", "boss", 0);
    play = move_all;
    uint64_t before = reel_uplink_get_status(machines[0].link).bytes_sent;
    run(600);
    assert_near(x_of(client, "boss"), x_of(server, "boss") - 1.2, 0.6);
    assert_int_equal(reel_count(client, NULL), 201);
    // Ten seconds of two copies, and the headers of 40 packets a second. With no budget: 400 kB.
    assert_in_range(reel_uplink_get_status(machines[0].link).bytes_sent - before, 20000, 55000);
}

static void only_offered_calls_arrive(void **state) {
    (void)state;
    reel_world *server = add(), *good = add(), *bad = add();
    reel_net_call(bad, "cheat", NULL);
    run(40);
    assert_contains((const char *)machines[0].log.data, "3 left: it makes a call that is not");
    assert_contains(reel_session_get_status(machines[2].session).reason, "not offered");
    reel_net_call(good, "say", &(reel_net_call_def){"a"});
    reel_net_call(good, "say", &(reel_net_call_def){"b"});
    reel_net_call(server, "say", &(reel_net_call_def){"c"});
    run(40);
    assert_string_equal(machines[0].calls.data, "2:a 2:b ");
    assert_string_equal(machines[1].calls.data, "1:c ");
}

static void a_server_lends_an_entity_and_takes_it_back_from_the_dead(void **state) {
    (void)state;
    reel_world *server = add(), *owner = add(), *other = add();
    reel_entity cart = share(server, "light", "cart", 0);
    run(40);
    reel_net_hand_over(server, cart, 2);
    run(40);
    reel_entity_set_position(owner, reel_find(owner, "cart"), reel_v3(3, 0, 0));
    run(80);
    assert_near(x_of(other, "cart"), 3, 0.01);
    assert_int_equal(reel_net_master(other, reel_find(other, "cart")), 2);
    machines[1].is_dead = true;
    run(170);
    assert_int_equal(reel_net_master(other, reel_find(other, "cart")), 1);
    assert_near(x_of(server, "cart"), 3, 0.01);
}

static void a_body_flies_on_when_it_is_handed_over_and_cannot_be_put_out_of_range(void **state) {
    (void)state;
    reel_world *server = add(), *client = add();
    reel_entity_def def = {.name = "ball",
                           .shape = REEL_SHAPE_SPHERE,
                           .physics = &(reel_body_def){.gravity_scale = REEL_ZERO}};
    reel_entity ball = reel_spawn(server, &def);
    reel_net_share(server, ball, "plain");
    run(40);
    reel_entity copy = reel_find(client, "ball"), body = reel_spawn(client, &def);
    reel_net_replace(client, copy, body);
    reel_entity_set_velocity(server, ball, reel_v3(3, 0, 0));
    reel_entity_set_spin(server, ball, reel_v3(0, 2, 0));
    run(60);
    reel_net_hand_over(server, ball, 2);
    run(30);
    assert_int_equal(reel_net_master(client, body), 2);
    assert_near(reel_entity_velocity(client, body).x, 3, 0.5);
    assert_near(reel_entity_spin(client, body).y, 2, 0.5);

    reel_entity_set_body(client, body, REEL_BODY_TYPE_NONE);
    reel_entity_teleport(client, body, reel_v3(1e7f, 0, 0));
    run(40);
    assert_near(x_of(server, "ball"), REEL_PHYSICS_RANGE / 2, 1);
}

// Each object's x is its number, and the first 100 may be heavy.
static void assert_one_master_each_and_even_loads(int heavy_weight) {
    static reel_entity entities[1000];
    int masters[1000] = {0}, alive = 0;
    for (int i = 0; i < machine_count; i++)
        alive += !machines[i].is_dead;
    double mean = (900.0 + 100 * heavy_weight) / alive;
    for (int i = 0; i < machine_count; i++) {
        reel_world *world = machines[i].world;
        if (machines[i].is_dead)
            continue;
        assert_int_equal(reel_find_all(world, NULL, entities, 1000), 1000);
        int load = 0;
        for (int j = 0; j < 1000; j++) {
            int number = (int)(reel_entity_position(world, entities[j]).x + 0.5f);
            bool is_own = reel_net_master(world, entities[j]) == i + 1;
            masters[number] += is_own;
            load += is_own * (number < 100 ? heavy_weight : 1);
        }
        assert_near(load, mean, mean / 10);
    }
    for (int j = 0; j < 1000; j++)
        assert_int_equal(masters[j], 1);
}

static void peers_share_the_load_and_survive_a_death(void **state) {
    for (int round = 0; round < test_seeds(8); round++, clear(state)) {
        bool has_weights = round % 2;
        has_server = false;
        settings.balance = has_weights ? REEL_NET_BALANCE_WEIGHTS : REEL_NET_BALANCE_COUNTS;
        reel_world *first = add();
        for (int i = 0; i < 1000; i++)
            share(first, has_weights && i < 100 ? "heavy" : "light", NULL, (float)i);
        while (machine_count < 4)
            add();
        run(300);
        assert_one_master_each_and_even_loads(has_weights ? 9 : 1);
        machines[(round + round / 4) % 4].is_dead = true;
        for (int i = 0; i < 2; i++) {
            run(180);
            assert_one_master_each_and_even_loads(has_weights ? 9 : 1);
        }
    }
}

// Each object's x is its number, and each peer watches the first ten.
static void assert_own_and_watched(int total) {
    static reel_entity entities[300];
    int masters[300] = {0};
    for (int i = 0; i < machine_count; i++) {
        reel_world *world = machines[i].world;
        int count = machines[i].is_dead ? 0 : reel_find_all(world, NULL, entities, 300), near = 0;
        for (int j = 0; j < count; j++) {
            int number = (int)reel_entity_position(world, entities[j]).x;
            bool is_own = reel_net_master(world, entities[j]) == i + 1;
            assert_true(is_own || number < 10);
            masters[number] += is_own;
            near += number < 10;
        }
        assert_true(machines[i].is_dead || near == 10);
    }
    for (int j = 0; j < total; j++)
        assert_int_equal(masters[j], 1);
}

static void peers_see_only_their_cells_and_lose_nothing_when_two_die(void **state) {
    (void)state;
    has_server = false;
    settings.balance = REEL_NET_BALANCE_COUNTS;
    reel_world *first = add();
    for (int i = 0; i < 300; i++)
        share(first, "roaming", NULL, (float)i + 0.5f);
    while (machine_count < 6)
        add();
    for (int i = 0; i < machine_count; i++)
        reel_net_watch(machines[i].world, "near", &(reel_net_watch_def){.center = {5}});
    run(600);
    assert_own_and_watched(300);
    for (int i = 0; i < machine_count; i++)
        assert_in_range(reel_count(machines[i].world, NULL), 49, 61);
    machines[0].is_dead = machines[3].is_dead = true;
    run(540);
    assert_own_and_watched(300);
}

static void pass_on(reel_world *world, int number) {
    reel_entity parcel = reel_find(world, "parcel");
    if (number == 2 && reel_net_master(world, parcel) == 2)
        reel_net_hand_over(world, parcel, 3);
}

static void a_gift_waits_until_the_old_master_has_let_go(void **state) {
    (void)state;
    has_server = false;
    reel_world *first = add(), *second = add(), *third = add();
    reel_entity parcel = share(first, "light", "parcel", 1);
    run(120);
    for (int i = 0; i < machine_count; i++)
        *reel_uplink_simulated(machines[i].link) = (reel_uplink_conditions){0};
    run(30);
    reel_net_hand_over(first, parcel, 2);
    play = pass_on;
    // Only the first peer's word to the third is held up, so the second's gift overtakes it.
    link_connection *to_third = &machines[0].link->connections[1];
    to_third->may_send = -250;
    run(10);
    assert_int_equal(reel_net_master(second, reel_find(second, "parcel")), 3);
    assert_int_equal(reel_net_master(third, reel_find(third, "parcel")), 1);
    run(400);
    for (int i = 0; i < machine_count; i++)
        assert_int_equal(reel_net_master(machines[i].world, reel_find(machines[i].world, "parcel")),
                         3);
    assert_near(x_of(third, "parcel"), 1, 0.01);
}

static float target_seen[4096];
static int rewinds;

// A command is a push and its own number. The server has a wall at 5 that the client does not know.
static void steer_and_shoot(reel_world *world, int number) {
    reel_entity hero = reel_find(world, "hero");
    float command[] = {push, (float)reel_ticks(world)};
    if (number == 2) {
        reel_net_steer(world, hero, command, 2);
        reel_entity_move(world, hero, reel_v3(push, 0, 0));
        target_seen[reel_ticks(world)] = x_of(world, "target");
        return;
    }
    reel_entity target = reel_find(world, "target");
    float present = 4 * reel_sin((float)reel_ticks(world) / 20);
    reel_entity_set_position(world, target, reel_v3(present, 0, 0));
    if (reel_net_command(world, hero, command, 2) < 2)
        return;
    bool was_grounded = reel_entity_is_grounded(world, target);
    reel_entity_set_position(world, hero,
                             reel_v3(reel_min(x_of(world, "hero") + command[0], 5), 0, 0));
    reel_net_rewind(world, 2);
    assert_near(x_of(world, "target"), target_seen[(int)command[1]], 1e-5);
    float seen = target_seen[(int)command[1]];
    reel_hit hit;
    assert_true(reel_raycast(world, reel_v3(seen, 1, 9), reel_v3(seen, 1, -9), NULL, &hit));
    assert_true(hit.entity.id == target.id);
    assert_near(hit.normal.z, 1, 1e-3);
    reel_net_restore(world);
    assert_near(x_of(world, "target"), present, 0);
    assert_true(was_grounded && reel_entity_is_grounded(world, target));
    rewinds++;
}

static void a_pilot_moves_at_once_is_corrected_and_hits_what_it_saw(void **state) {
    (void)state;
    reel_world *server = add(), *client = add();
    reel_net_set_pilot(server, share(server, "plain", "hero", 0), 2);
    reel_entity_def walker = {.name = "target", .character = &(reel_character_def){0}};
    reel_net_share(server, reel_spawn(server, &walker), "plain");
    reel_spawn(server, &(reel_entity_def){.shape = REEL_SHAPE_BOX,
                                          .size = {20, 1, 20},
                                          .position = {0, -0.5f},
                                          .body = REEL_BODY_TYPE_STATIC});
    run(90);
    play = steer_and_shoot;
    run(60);
    push = 0.05f;
    for (int i = 1; i <= 90; i++) {
        run(1);
        assert_near(x_of(client, "hero"), 0.05 * i, 1e-4);
    }
    run(60);
    push = 0;
    run(60);
    assert_near(x_of(client, "hero"), 5, 0.011);
    assert_true(rewinds > 230);
}

static reel_entity add_box(reel_world *world, reel_vec3 position, reel_vec3 size) {
    return reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX,
                                                .size = size,
                                                .position = position,
                                                .body = REEL_BODY_TYPE_STATIC});
}

// A server and a client that steers its character, with a floor and a wall from x = 3 on.
static reel_world *add_hero_and_pilot(void) {
    reel_entity_def hero = {.name = "hero", .character = &(reel_character_def){0}};
    reel_world *server = add(), *client = add();
    reel_net_share(server, reel_spawn(server, &hero), "plain");
    reel_net_set_pilot(server, reel_find(server, "hero"), 2);
    for (int i = 0; i < 2; i++) {
        add_box(machines[i].world, reel_v3(0, -0.5f, 0), reel_v3(200, 1, 200));
        add_box(machines[i].world, reel_v3(8, 2, 0), reel_v3(10, 4, 200));
    }
    run(40);
    reel_entity copy = reel_find(client, "hero");
    reel_net_replace(client, copy, reel_spawn(client, &hero));
    return client;
}

// Where each command left the hero, on the server and on the client.
static reel_vec3 walked[2][1024];

static void walk_and_jump(reel_world *world, int number) {
    static int last[2];
    reel_entity hero = reel_find(world, "hero");
    float command[] = {push, (float)reel_ticks(world)};
    if (last[number - 1])
        walked[number - 1][last[number - 1]] = reel_entity_position(world, hero);
    last[number - 1] = 0;
    if (number == 2)
        reel_net_steer(world, hero, command, 2);
    else if (reel_net_command(world, hero, command, 2) < 2)
        return;
    last[number - 1] = (int)command[1];
    reel_entity_walk(world, hero, reel_v3(command[0], 0, 3 * reel_sin(command[1] / 25)));
    if ((int)command[1] % 70 == 0)
        reel_entity_jump(world, hero);
}

static void assert_predicted(int64_t first, int64_t last) {
    for (int64_t command = first; command < last; command++)
        assert_near(reel_vec3_distance(walked[0][command], walked[1][command]), 0, 0.03);
}

static void a_correction_makes_the_later_moves_again(void **state) {
    (void)state;
    reel_world *client = add_hero_and_pilot(), *server = machines[0].world;
    reel_entity hero = reel_find(server, "hero");
    play = walk_and_jump;
    run(60);
    // The client walks on in the open, while on the server it is thrown up beside the wall.
    push = 4;
    run(10);
    reel_entity_teleport(server, hero, reel_v3(2.2f, 0, 0));
    reel_entity_set_velocity(server, hero, reel_v3(0, 9, 0));
    int64_t heard = 0;
    for (int i = 0; i < 120; i++) {
        run(1);
        assert_true(x_of(client, "hero") < 2.66);
        if (!heard && x_of(client, "hero") > 2.2)
            heard = reel_ticks(client);
    }
    assert_true(walked[0][heard].y > 1);
    assert_predicted(heard, heard + 70);
}

static void late_commands_cost_the_pilot_no_correction(void **state) {
    (void)state;
    reel_world *client = add_hero_and_pilot();
    play = walk_and_jump;
    push = -4;
    run(60);
    int64_t first = reel_ticks(client);
    reel_uplink_simulated(machines[1].link)->loss = 100;
    run(9);
    reel_uplink_simulated(machines[1].link)->loss = 0;
    run(200);
    assert_predicted(first, first + 150);
    // They have piled up, so the pilot is asked to go slower until they are used.
    assert_true(reel_session_get_status(machines[1].session).is_ahead);
    machines[1].is_dead = true;
    run(20);
    machines[1].is_dead = false;
    run(130);
    assert_false(reel_session_get_status(machines[1].session).is_ahead);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(copies_glide_converge_and_go_for_early_and_late_clients, clear),
        cmocka_unit_test_setup(a_machine_gets_only_what_is_in_its_cells, clear),
        cmocka_unit_test_setup(copies_take_the_marked_fields_of_a_def, clear),
        cmocka_unit_test_setup(peers_see_only_their_cells_and_lose_nothing_when_two_die, clear),
        cmocka_unit_test_setup(a_correction_makes_the_later_moves_again, clear),
        cmocka_unit_test_setup(late_commands_cost_the_pilot_no_correction, clear),
        cmocka_unit_test_setup(under_a_budget_the_important_go_first, clear),
        cmocka_unit_test_setup(only_offered_calls_arrive, clear),
        cmocka_unit_test_setup(a_server_lends_an_entity_and_takes_it_back_from_the_dead, clear),
        cmocka_unit_test_setup(
            a_body_flies_on_when_it_is_handed_over_and_cannot_be_put_out_of_range, clear),
        cmocka_unit_test_setup(peers_share_the_load_and_survive_a_death, clear),
        cmocka_unit_test_setup(a_gift_waits_until_the_old_master_has_let_go, clear),
        cmocka_unit_test_setup(a_pilot_moves_at_once_is_corrected_and_hits_what_it_saw, clear),
    };
    return cmocka_run_group_tests(tests, NULL, clear);
}
