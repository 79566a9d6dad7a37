// The net system's place in the tick: who is there, what has happened, and remote calls.
#include "world/net/sharing.h"

#include <stdio.h>
#include <string.h>

#include "reel_fields.h"

enum {
    CALLS_A_SECOND = 200
};

int reel_net_players(reel_world *world) {
    reel_bytes answer = {0};
    reel_world_ask(world, REEL_TOPIC_NET, "players", &answer);
    int players = answer.size == 1 ? answer.data[0] : 0;
    reel_bytes_free(&answer);
    return players;
}

net_state *net_use(reel_world *world) {
    if (world->def.is_view)
        reel_world_fail(world, "only the game uses the network; it can publish to the view");
    if (world->has_failed || net_of(world))
        return world->has_failed ? NULL : net_of(world);
    net_state *net = world->state->systems[WORLD_SYSTEM_NET] = world_alloc(world, sizeof *net);
    if (!net || !world_resolve(world, &reel_net_def_fields, NULL, &net->def, sizeof net->def))
        return NULL;
    reel_bytes answer = {0};
    net->is_online = reel_world_ask(world, REEL_TOPIC_NET, NET_IDENTITY, &answer);
    unpacker from = unpacker_of(answer.data, answer.size);
    net->machine = net->is_online ? (int)unpack_number(&from, NET_MAX_MACHINE) : NET_HOST;
    net->has_server = unpack_number(&from, 1);
    net->is_dedicated = unpack_number(&from, 1);
    reel_bytes_free(&answer);
    return net;
}

int reel_net_machine(reel_world *world) {
    const net_state *net = net_use(world);
    return net ? net->machine : 0;
}

int reel_net_machines(reel_world *world, int *machines, int capacity) {
    const net_state *net = net_use(world);
    for (int i = 0; net && i < net->peer_count && i < capacity; i++)
        machines[i] = net->peers[i].machine;
    return net ? net->peer_count : 0;
}

bool reel_net_is_online(reel_world *world) {
    const net_state *net = net_use(world);
    return net && net->is_online;
}

bool reel_net_is_dedicated(reel_world *world) {
    const net_state *net = net_use(world);
    return net && net->is_dedicated;
}

void reel_net_configure(reel_world *world, const reel_net_def *def) {
    net_state *net = net_use(world);
    reel_net_def resolved;
    if (net && world_resolve(world, &reel_net_def_fields, def, &resolved, sizeof resolved))
        net->def = resolved;
}

int net_send_interval(const reel_world *world) {
    int interval = world->def.tick_rate / net_of(world)->def.rate;
    return interval > 1 ? interval : 1;
}

net_peer *net_find_peer(const net_state *net, int machine) {
    int low = 0, high = net->peer_count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (net->peers[middle].machine < machine)
            low = middle + 1;
        else
            high = middle;
    }
    return low < net->peer_count && net->peers[low].machine == machine ? &net->peers[low] : NULL;
}

void net_notify(reel_world *world, const reel_net_event *event) {
    net_state *net = net_of(world);
    net_notice notice = {event->kind, event->machine, event->entity, event->position};
    if (WORLD_RESERVE(world, net->notices, net->notice_capacity, net->notice_total + 1) &&
        world_set_text(world, &notice.name, event->name) &&
        world_set_text(world, &notice.text, event->text))
        net->notices[net->notice_total++] = notice;
}

int reel_net_events(reel_world *world, reel_net_event *events, int capacity) {
    const net_state *net = net_use(world);
    int count = 0;
    for (int i = 0; net && i < net->notice_count; i++) {
        const net_notice *notice = &net->notices[i];
        bool exists = reel_entity_exists(world, notice->entity);
        if (notice->entity.id && !exists && notice->kind != REEL_NET_EVENT_KIND_CALL)
            continue;
        if (count < capacity)
            events[count] = (reel_net_event){notice->kind,
                                             notice->machine,
                                             exists ? notice->entity : (reel_entity){0},
                                             notice->name ? notice->name : "",
                                             notice->text ? notice->text : "",
                                             notice->position};
        count++;
    }
    return count;
}

static void forget_notices(reel_world *world, net_state *net) {
    for (int i = 0; i < net->notice_count; i++) {
        world_set_text(world, &net->notices[i].name, NULL);
        world_set_text(world, &net->notices[i].text, NULL);
    }
    net->notice_total -= net->notice_count;
    if (net->notice_total > 0)
        memmove(net->notices, net->notices + net->notice_count,
                (size_t)net->notice_total * sizeof *net->notices);
    net->notice_count = 0;
}

static bool check_call_name(reel_world *world, const char *name) {
    return (name && *name && strlen(name) < NET_NAME_SIZE) ||
           reel_world_fail(world, "a call needs a name of 1 to %d bytes", NET_NAME_SIZE - 1);
}

void reel_net_offer(reel_world *world, const char *name) {
    net_state *net = net_use(world);
    if (!net || !check_call_name(world, name))
        return;
    for (int i = 0; i < net->offer_count; i++)
        if (strcmp(net->offers[i], name) == 0)
            return;
    if (net->offer_count == NET_MAX_OFFERS)
        reel_world_fail(world, "a game offers at most %d calls", NET_MAX_OFFERS);
    else
        snprintf(net->offers[net->offer_count++], NET_NAME_SIZE, "%s", name);
}

void reel_net_call(reel_world *world, const char *name, const reel_net_call_def *def) {
    net_state *net = net_use(world);
    reel_net_call_def call = def ? *def : (reel_net_call_def){0};
    const net_object *object = net && call.entity.id ? net_object_of(world, call.entity) : NULL;
    if (call.text && strlen(call.text) > NET_MAX_TEXT)
        reel_world_fail(world, "a call's text holds at most %d bytes", NET_MAX_TEXT);
    if (!net || world->has_failed || !check_call_name(world, name))
        return;
    int machine = call.machine || !object ? call.machine : object->master;
    if (machine == net->machine) {
        net_notify(world, &(reel_net_event){REEL_NET_EVENT_KIND_CALL, machine, call.entity, name,
                                            call.text});
        return;
    }
    for (net_peer *peer = net->peers; peer != net->peers + net->peer_count; peer++) {
        if (machine && peer->machine != machine && !net_is_client(net))
            continue;
        reel_bytes record = {0};
        pack_number(&record, RECORD_CALL);
        net_pack_id(&record, object ? object->id : 0);
        pack_number(&record, (uint64_t)peer->shown);
        pack_text(&record, name);
        pack_text(&record, call.text ? call.text : "");
        net_queue(world, peer, &record);
    }
}

static void welcome(reel_world *world, net_state *net, int machine, unpacker *name) {
    if (!WORLD_RESERVE(world, net->peers, net->peer_capacity, net->peer_count + 1))
        return;
    int place = net->peer_count++;
    for (; place > 0 && net->peers[place - 1].machine > machine; place--)
        net->peers[place] = net->peers[place - 1];
    net->peers[place] = (net_peer){machine, .may_call = CALLS_A_SECOND};
    for (int space = 0; space < net->space_count; space++)
        net_queue_watch(world, &net->peers[place], space);
    net_notify(world,
               &(reel_net_event){REEL_NET_EVENT_KIND_JOINED, machine, .name = unpack_text(name)});
}

static void part_with(reel_world *world, net_state *net, net_peer *peer) {
    int machine = peer->machine;
    reel_arena_free(world->arena, peer->records, (size_t)peer->record_capacity);
    memmove(peer, peer + 1, (size_t)(net->peers + --net->peer_count - peer) * sizeof *peer);
    net_notify(world, &(reel_net_event){REEL_NET_EVENT_KIND_LEFT, machine});
    net_survive(world, machine);
}

static void read_inbox(reel_world *world, net_state *net) {
    reel_bytes inbox = {0};
    reel_world_ask(world, REEL_TOPIC_NET, NET_INBOX, &inbox);
    unpacker from = unpacker_of(inbox.data, inbox.size);
    while (unpacker_left(&from) > 0 && !world->has_failed) {
        uint64_t news = unpack_number(&from, NET_NEWS_DATA);
        int machine = (int)unpack_number(&from, NET_MAX_MACHINE);
        unpacker content = unpack_block(&from);
        net_peer *peer = net_find_peer(net, machine);
        if (news == NET_NEWS_JOINED && !peer && !from.failed)
            welcome(world, net, machine, &content);
        else if (news == NET_NEWS_LEFT && peer)
            part_with(world, net, peer);
        else if (news == NET_NEWS_DATA && peer && !peer->is_expelled)
            net_receive(world, peer, &content);
    }
    reel_bytes_free(&inbox);
}

static void begin_tick(reel_world *world, const reel_tick_input *input) {
    (void)input;
    net_state *net = net_of(world);
    if (!net)
        return;
    forget_notices(world, net);
    for (int i = 0; i < net->peer_count; i++)
        net->peers[i].may_call =
            reel_min(net->peers[i].may_call + CALLS_A_SECOND / (float)world->def.tick_rate,
                     5 * CALLS_A_SECOND);
    if (net->is_online)
        read_inbox(world, net);
    net_show(world);
    net_balance(world);
    net->notice_count = net->notice_total;
}

static void end_tick(reel_world *world) {
    const net_state *net = net_of(world);
    if (!net || world->has_failed)
        return;
    reel_net_restore(world);
    net_note_predictions(world);
    if (net->must_send || world->state->tick % net_send_interval(world) == 0) {
        net_send(world);
        net_free_dead(world);
    }
}

// A copy that the game removes appears again, since only its master can end it.
static void removed(reel_world *world, int index) {
    net_object *object = world->state->entities[index].parts[WORLD_SYSTEM_NET];
    world->state->entities[index].parts[WORLD_SYSTEM_NET] = NULL;
    object->entity = (reel_entity){0};
    object->is_rewound = false;
    object->is_dead |= object->master == net_of(world)->machine;
}

static uint64_t hash(reel_world *world, uint64_t running) {
    const net_state *net = net_of(world);
    for (int i = 0; net && i < net->object_count; i++) {
        const net_object *object = net->objects[i];
        uint64_t facts[] = {object->id, object->entity.id, (uint64_t)object->master, object->epoch};
        running = reel_hash_bytes(running, facts, sizeof facts);
        running = reel_hash_bytes(running, &object->values, sizeof object->values);
    }
    for (int i = 0; net && i < net->peer_count; i++)
        running = reel_hash_number(running, (uint64_t)net->peers[i].machine);
    return running;
}

const world_system world_net_system = {.name = "net",
                                       .begin_tick = begin_tick,
                                       .end_tick = end_tick,
                                       .removed = removed,
                                       .hash = hash};
