// What a machine tells each other one. Everything arrives in order, so a change is counted from
// what was sent last.
#include "world/net/sharing.h"

#include <stdlib.h>
#include <string.h>

#define SPARE_INTERVAL 0.5

enum {
    // Well inside what a link takes as one message.
    MOST_DATA = 16000
};

typedef struct candidate {
    net_object *object;
    float urgency;
    bool is_spare;
} candidate;

typedef struct sending {
    reel_world *world;
    net_peer *peer;
    reel_bytes data;
    candidate *candidates;
    int count, capacity;
    // Where its view is among those of the object at hand, or -1.
    int view;
} sending;

static void pack_signed(reel_bytes *bytes, uint32_t number) {
    pack_number(bytes, number << 1 ^ (0 - (number >> 31)));
}

void net_pack_id(reel_bytes *bytes, uint64_t id) {
    pack_number(bytes, id >> 32);
    pack_number(bytes, (uint32_t)id);
}

void net_pack_cells(reel_bytes *bytes, const net_cells *cells) {
    pack_number(bytes, (uint64_t)cells->count);
    for (int i = 0; i < cells->count; i++)
        pack_signed(bytes, (uint32_t)cells->at[i]);
}

static void pack_changes(reel_bytes *bytes, const net_values *from, const net_values *to) {
    uint64_t changed = 0;
    for (int i = 0; i < NET_VALUES; i++)
        changed |= (uint64_t)(from->at[i] != to->at[i]) << i;
    pack_number(bytes, changed);
    for (int i = 0; i < NET_VALUES && changed >> i; i++)
        if (changed >> i & 1)
            pack_signed(bytes, (uint32_t)to->at[i] - (uint32_t)from->at[i]);
}

void net_pack_whole(const net_object *object, net_record record, const net_values *values,
                    reel_bytes *bytes) {
    pack_number(bytes, record);
    net_pack_id(bytes, object->id);
    pack_number(bytes, (uint64_t)object->kind);
    pack_number(bytes, (uint64_t)object->master);
    pack_number(bytes, object->epoch);
    pack_text(bytes, object->name);
    pack_changes(bytes, &(net_values){0}, values);
}

static void begin_data(const reel_world *world, const net_peer *peer, reel_bytes *data) {
    data->size = 0;
    pack_number(data, (uint64_t)peer->machine);
    pack_number(data, (uint64_t)world->state->tick);
}

static void post(reel_world *world, const net_peer *peer, reel_bytes *data) {
    if (data->failed)
        reel_world_fail(world, "out of memory");
    else
        reel_world_send(world, &(reel_message){REEL_TOPIC_NET, NET_DATA, data->data, data->size});
    begin_data(world, peer, data);
}

static void take_records(net_peer *peer, reel_bytes *data) {
    reel_bytes_append(data, peer->records, (size_t)peer->record_size);
    peer->record_size = 0;
}

void net_queue(reel_world *world, net_peer *peer, reel_bytes *records) {
    if (peer->record_size > MOST_DATA) {
        reel_bytes data = {0};
        begin_data(world, peer, &data);
        take_records(peer, &data);
        post(world, peer, &data);
        reel_bytes_free(&data);
    }
    int size = peer->record_size + (int)records->size;
    if (!records->failed && WORLD_RESERVE(world, peer->records, peer->record_capacity, size)) {
        memcpy(peer->records + peer->record_size, records->data, records->size);
        peer->record_size = size;
    }
    reel_bytes_free(records);
}

static net_values values_for(const net_peer *peer, const net_object *object) {
    net_values values = object->values;
    if (values.at[VALUE_PILOT] != peer->machine)
        memset(&values.at[VALUE_COMMAND], 0, (NET_VALUES - VALUE_COMMAND) * sizeof(int32_t));
    return values;
}

static bool speaks_for(const net_state *net, const net_object *object) {
    return object->master == net->machine || net_is_server(net);
}

static void post_if_full(sending *work) {
    if (work->data.size > MOST_DATA)
        post(work->world, work->peer, &work->data);
}

static void withdraw(sending *work, const net_object *object, const net_view *told) {
    if (!told->master)
        return;
    bool has_successor = !speaks_for(net_of(work->world), object) && !object->is_dead;
    pack_number(&work->data, RECORD_FORGET);
    net_pack_id(&work->data, object->id);
    pack_number(&work->data, has_successor ? (uint64_t)object->master : 0);
    post_if_full(work);
}

// Until it has been sent whole, a view has no master.
static bool needs_whole(const net_view *told, const net_object *object, bool is_spare) {
    return told->master != object->master || told->epoch != object->epoch ||
           told->is_spare != is_spare;
}

static bool is_spare_due(const reel_world *world, const net_object *object) {
    int interval = net_send_interval(world);
    uint64_t sends = (uint64_t)(net_ticks(world, SPARE_INTERVAL) / interval);
    return sends == 0 || ((uint64_t)(world->state->tick / interval) + object->id) % sends == 0;
}

static void consider(sending *work, net_object *object, bool is_spare) {
    const net_state *net = net_of(work->world);
    net_view *told = work->view >= 0
                         ? &object->told.items[work->view]
                         : net_add_view(work->world, &object->told, work->peer->machine);
    if (!told)
        return;
    if (!needs_whole(told, object, is_spare)) {
        net_values values = values_for(work->peer, object);
        if ((is_spare && told->urgency == 0 && !is_spare_due(work->world, object)) ||
            memcmp(&told->values, &values, sizeof values) == 0)
            return;
    }
    told->urgency += net->kinds[object->kind].priority;
    // Others are waiting to hear from a new master, whatever the budget.
    bool has_moved = object->epoch > 0 && told->master != object->master && !net->has_server;
    if (REEL_RESERVE(NULL, work->candidates, work->capacity, work->count + 1))
        work->candidates[work->count++] =
            (candidate){object, has_moved ? INFINITY : told->urgency, is_spare};
    else
        reel_world_fail(work->world, "out of memory");
}

// `works` and `interests` have one item for each peer.
static void offer(reel_world *world, net_object *object, sending *works, net_interest *interests) {
    const net_state *net = net_of(world);
    bool is_offered = speaks_for(net, object) && !object->is_dead, is_wanted = false;
    if (is_offered)
        net_find_interests(net, object, interests);
    for (int i = 0; i < net->peer_count && is_offered; i++)
        is_wanted |= interests[i] != INTEREST_NONE;
    for (int i = 0; i < net->peer_count && is_wanted; i++)
        works[i].view = -1;
    int kept = 0;
    for (int i = 0; i < object->told.count; i++) {
        const net_view *told = &object->told.items[i];
        ptrdiff_t place = net_find_peer(net, told->machine) - net->peers;
        if (!is_wanted || interests[place] == INTEREST_NONE) {
            withdraw(&works[place], object, told);
            continue;
        }
        if (kept != i)
            object->told.items[kept] = *told;
        works[place].view = kept++;
    }
    object->told.count = kept;
    if (!is_wanted) {
        object->sent.count = 0;
        return;
    }
    net_trail_add(&object->sent, world->state->tick, &object->values);
    for (int i = 0; i < net->peer_count; i++)
        if (interests[i] != INTEREST_NONE)
            consider(&works[i], object, interests[i] == INTEREST_SPARE);
}

static int compare_candidates(const void *first, const void *second) {
    const candidate *a = first, *b = second;
    if (a->urgency != b->urgency)
        return a->urgency > b->urgency ? -1 : 1;
    return (a->object->id > b->object->id) - (a->object->id < b->object->id);
}

static void tell(sending *work, const candidate *chosen) {
    const net_object *object = chosen->object;
    net_view *told = net_find_view(&object->told, work->peer->machine);
    net_values values = values_for(work->peer, object);
    size_t before = work->data.size;
    if (needs_whole(told, object, chosen->is_spare)) {
        net_pack_whole(object, chosen->is_spare ? RECORD_SPARE : RECORD_WHOLE, &values,
                       &work->data);
    } else {
        pack_number(&work->data, RECORD_CHANGE);
        net_pack_id(&work->data, object->id);
        pack_changes(&work->data, &told->values, &values);
    }
    *told = (net_view){
        told->machine, object->master, object->epoch, 0, values, .is_spare = chosen->is_spare};
    work->peer->may_send -= (float)(work->data.size - before);
}

static void tell_within_budget(sending *work) {
    reel_world *world = work->world;
    net_peer *peer = work->peer;
    if (work->count > 1)
        qsort(work->candidates, (size_t)work->count, sizeof(candidate), compare_candidates);
    float share = net_of(world)->def.budget * 1000 * (float)net_send_interval(world) /
                  (float)world->def.tick_rate;
    if (world->state->tick % net_send_interval(world) == 0)
        peer->may_send = reel_min(peer->may_send + share, share);
    for (int i = 0; i < work->count; i++) {
        if (peer->may_send <= 0 && isfinite(work->candidates[i].urgency))
            break;
        tell(work, &work->candidates[i]);
        post_if_full(work);
    }
    post(world, peer, &work->data);
}

static void send_to_peers(reel_world *world, sending *works, net_interest *interests) {
    const net_state *net = net_of(world);
    net_queue_loads(world);
    for (int i = 0; i < net->peer_count; i++) {
        works[i] = (sending){world, &net->peers[i]};
        net_queue_texts(world, works[i].peer);
        begin_data(world, works[i].peer, &works[i].data);
        // Whatever was queued is older than what is said now.
        take_records(works[i].peer, &works[i].data);
    }
    for (int i = 0; i < net->object_count; i++)
        offer(world, net->objects[i], works, interests);
    for (int i = 0; i < net->peer_count; i++) {
        if (!world->has_failed)
            tell_within_budget(&works[i]);
        reel_bytes_free(&works[i].data);
        free(works[i].candidates);
    }
}

void net_send(reel_world *world) {
    net_state *net = net_of(world);
    net->must_send = false;
    for (int i = 0; i < net->object_count; i++)
        if (net->objects[i]->master == net->machine && net->objects[i]->entity.id)
            net_measure(world, net->objects[i]);
    if (net->peer_count == 0)
        return;
    sending *works = calloc((size_t)net->peer_count, sizeof *works);
    net_interest *interests = calloc((size_t)net->peer_count, sizeof *interests);
    if (works && interests)
        send_to_peers(world, works, interests);
    else
        reel_world_fail(world, "out of memory");
    free(works);
    free(interests);
}
