// What a machine tells each other one. Everything arrives in order, so a change is counted from
// what was sent last.
#include "world/net/sharing.h"

#include <stdlib.h>
#include <string.h>

enum {
    // Well inside what a link takes as one message.
    MOST_DATA = 16000
};

typedef struct candidate {
    net_object *object;
    float urgency;
} candidate;

typedef struct sending {
    reel_world *world;
    net_peer *peer;
    reel_bytes data;
    candidate *candidates;
    int count, capacity;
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
    uint32_t changed = 0;
    for (int i = 0; i < NET_VALUES; i++)
        changed |= (uint32_t)(from->at[i] != to->at[i]) << i;
    pack_number(bytes, changed);
    for (int i = 0; i < NET_VALUES; i++)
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
        values.at[VALUE_COMMAND] = 0;
    return values;
}

static bool speaks_for(const net_state *net, const net_object *object) {
    return object->master == net->machine || net_is_server(net);
}

static void withdraw(sending *work, net_object *object, int successor) {
    const net_view *told = net_find_view(&object->told, work->peer->machine);
    if (told && told->master) {
        pack_number(&work->data, RECORD_FORGET);
        net_pack_id(&work->data, object->id);
        pack_number(&work->data, (uint64_t)successor);
    }
    net_drop_view(&object->told, work->peer->machine);
}

static void consider(sending *work, net_object *object) {
    const net_state *net = net_of(work->world);
    if (!speaks_for(net, object) || !net_is_wanted(net, work->peer, object)) {
        withdraw(work, object, speaks_for(net, object) || object->is_dead ? 0 : object->master);
        return;
    }
    // Until it has been sent whole, a view has no master.
    net_view *told = net_find_view(&object->told, work->peer->machine);
    told = told ? told : net_add_view(work->world, &object->told, work->peer->machine);
    net_values values = values_for(work->peer, object);
    if (!told || (told->master == object->master && told->epoch == object->epoch &&
                  memcmp(&told->values, &values, sizeof values) == 0))
        return;
    told->urgency += net->kinds[object->kind].priority;
    // Others are waiting to hear from a new master, whatever the budget.
    bool has_moved = object->epoch > 0 && told->master != object->master && !net->has_server;
    if (REEL_RESERVE(NULL, work->candidates, work->capacity, work->count + 1))
        work->candidates[work->count++] = (candidate){object, has_moved ? INFINITY : told->urgency};
    else
        reel_world_fail(work->world, "out of memory");
}

static int compare_candidates(const void *first, const void *second) {
    const candidate *a = first, *b = second;
    if (a->urgency != b->urgency)
        return a->urgency > b->urgency ? -1 : 1;
    return (a->object->id > b->object->id) - (a->object->id < b->object->id);
}

static void tell(sending *work, const net_object *object) {
    net_view *told = net_find_view(&object->told, work->peer->machine);
    net_values values = values_for(work->peer, object);
    size_t before = work->data.size;
    if (told->master != object->master || told->epoch != object->epoch) {
        net_pack_whole(object, RECORD_WHOLE, &values, &work->data);
    } else {
        pack_number(&work->data, RECORD_CHANGE);
        net_pack_id(&work->data, object->id);
        pack_changes(&work->data, &told->values, &values);
    }
    *told = (net_view){told->machine, object->master, object->epoch, 0, values};
    work->peer->may_send -= (float)(work->data.size - before);
}

static void post_if_full(sending *work) {
    if (work->data.size > MOST_DATA)
        post(work->world, work->peer, &work->data);
}

static void send_to_peer(sending *work) {
    reel_world *world = work->world;
    const net_state *net = net_of(world);
    net_peer *peer = work->peer;
    begin_data(world, peer, &work->data);
    work->count = 0;
    // Whatever was queued is older than what is said now.
    take_records(peer, &work->data);
    for (int i = 0; i < net->object_count; i++) {
        consider(work, net->objects[i]);
        post_if_full(work);
    }
    if (work->count > 1)
        qsort(work->candidates, (size_t)work->count, sizeof(candidate), compare_candidates);
    float share =
        net->def.budget * 1000 * (float)net_send_interval(world) / (float)world->def.tick_rate;
    if (world->state->tick % net_send_interval(world) == 0)
        peer->may_send = reel_min(peer->may_send + share, share);
    for (int i = 0; i < work->count; i++) {
        if (peer->may_send <= 0 && isfinite(work->candidates[i].urgency))
            break;
        tell(work, work->candidates[i].object);
        post_if_full(work);
    }
    post(world, peer, &work->data);
}

void net_send(reel_world *world) {
    net_state *net = net_of(world);
    net->must_send = false;
    for (int i = 0; i < net->object_count; i++) {
        net_object *object = net->objects[i];
        if (object->master == net->machine && object->entity.id)
            net_measure(world, object);
        if (speaks_for(net, object))
            net_trail_add(&object->sent, world->state->tick, &object->values);
    }
    sending work = {world};
    for (int i = 0; i < net->peer_count && !world->has_failed; i++) {
        work.peer = &net->peers[i];
        send_to_peer(&work);
    }
    reel_bytes_free(&work.data);
    free(work.candidates);
}
