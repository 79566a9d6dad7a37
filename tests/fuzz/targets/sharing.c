// What a world hears of shared entities. The input is its machine's role, and then each tick's
// inbox as a block.
#include "fuzz.h"

#include "world/net/sharing.h"

typedef struct machine {
    int number;
    bool has_server;
    unpacker inboxes;
    // Where what it sends goes, as inboxes; or NULL.
    reel_bytes *sent;
} machine;

static bool answer(void *context, const char *topic, const char *name, reel_bytes *bytes) {
    machine *self = context;
    if (strcmp(topic, REEL_TOPIC_NET) != 0)
        return false;
    if (strcmp(name, NET_INBOX) == 0) {
        unpacker inbox = unpack_block(&self->inboxes);
        reel_bytes_append(bytes, inbox.at, unpacker_left(&inbox));
    } else {
        const uint8_t identity[] = {(uint8_t)self->number, self->has_server, false};
        reel_bytes_append(bytes, identity, sizeof identity);
    }
    return true;
}

static void record(void *context, const reel_message *message) {
    const machine *self = context;
    if (!self->sent || strcmp(message->name, NET_DATA) != 0)
        return;
    reel_bytes inbox = {0};
    pack_number(&inbox, NET_NEWS_DATA);
    pack_number(&inbox, (uint64_t)self->number);
    pack_block(&inbox, (const uint8_t *)message->data + 1, message->size - 1);
    pack_block(self->sent, inbox.data, inbox.size);
    reel_bytes_free(&inbox);
}

static void load(reel_world *world, void *state) {
    (void)state;
    const reel_net_field_def fields[] = {{"health", 0.5}};
    reel_net_configure(world, &(reel_net_def){.rate = 60, .balance = REEL_NET_BALANCE_WEIGHTS});
    reel_net_space(world, "near", 10);
    reel_net_define(world, "crate",
                    &(reel_net_kind_def){fields, 1, .movable = true, .from_clients = true});
    reel_net_define(world, "spark",
                    &(reel_net_kind_def){.def_fields = "shape size scale model tags roughness",
                                         .spaces = "near",
                                         .from_clients = true});
    reel_net_offer(world, "say");
    reel_net_watch(world, "near", &(reel_net_watch_def){.reach = 10});
    for (int i = 0; i < 3; i++) {
        reel_entity entity = reel_spawn(
            world, &(reel_entity_def){.shape = REEL_SHAPE_BOX, .name = "thing", .tags = "hot"});
        reel_net_share(world, entity, i < 2 ? "crate" : "spark");
        if (i == 0 && reel_net_machine(world) == 1)
            reel_net_set_pilot(world, entity, 2);
    }
}

static void tick(reel_world *world, void *state, float dt) {
    (void)state;
    reel_entity entities[8];
    int count = reel_find_all(world, NULL, entities, REEL_COUNT(entities));
    for (int i = 0; i < count && i < REEL_COUNT(entities); i++) {
        float numbers[2] = {1, 2};
        if (reel_net_master(world, entities[i]) == reel_net_machine(world)) {
            reel_net_command(world, entities[i], numbers, REEL_COUNT(numbers));
            reel_entity_move(world, entities[i], reel_v3(dt, 0, 0));
        } else if (reel_net_pilot(world, entities[i]) == reel_net_machine(world)) {
            reel_net_steer(world, entities[i], numbers, REEL_COUNT(numbers));
        }
    }
    reel_net_call(world, "say", &(reel_net_call_def){"hello"});
    reel_net_event events[8];
    reel_net_events(world, events, REEL_COUNT(events));
}

static bool run(machine *self, int ticks, reel_error *error) {
    reel_world_def def = {.game = {.load = load, .tick = tick}, .host = {record, answer, self}};
    return fuzz_finish(fuzz_world(def, NULL, NULL, 0), ticks, error);
}

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    unpacker input = unpacker_of(data, size);
    uint64_t role = unpack_fixed(&input, 1);
    machine self = {1 + (int)(role & 1), role & 2, input};
    // Nothing that another machine says may fail the game.
    fuzz_expect(run(&self, 12, error), error->message);
    return true;
}

// What machine 1 says to its peer.
static void write_example(reel_bytes *input) {
    const uint8_t second_joins[] = {4, NET_NEWS_JOINED, 2, 1, 0};
    const uint8_t first_joins[] = {NET_NEWS_JOINED, 1, 1, 0},
                  first_leaves[] = {NET_NEWS_LEFT, 1, 0};
    pack_fixed(input, 1, 1);
    pack_block(input, first_joins, sizeof first_joins);
    run(&(machine){1, false, unpacker_of(second_joins, sizeof second_joins), input}, 4, NULL);
    pack_block(input, first_leaves, sizeof first_leaves);
}

const fuzz_target fuzz_sharing = {read_input, write_example};
