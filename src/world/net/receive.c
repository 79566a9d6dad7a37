// What other machines say. Each may speak only of its own view of an object, and a copy follows one
// speaker until that one withdraws or leaves, so nobody can change what another masters.
#include "world/net/sharing.h"

#include <stdio.h>
#include <string.h>

#define NONSENSE "its data makes no sense"
#define LAST_TICK ((uint64_t)1 << 48)

enum {
    MOST_FROM_A_CLIENT = 256,
    MOST_FROM_A_PEER = 16384,
    // Gifts are no longer counted as their givers', so they have a limit of their own.
    MOST_OBJECTS = 65536
};

typedef struct hearing {
    reel_world *world;
    net_state *net;
    net_peer *peer;
    unpacker *data;
} hearing;

typedef struct whole_object {
    uint64_t id;
    int kind;
    const char *name;
    net_view view;
} whole_object;

static uint32_t unpack_signed(unpacker *from) {
    uint32_t number = (uint32_t)unpack_number(from, UINT32_MAX);
    return number >> 1 ^ (0 - (number & 1));
}

static uint64_t unpack_id(unpacker *from) {
    uint64_t machine = unpack_number(from, NET_MAX_MACHINE);
    return machine << 32 | unpack_number(from, UINT32_MAX);
}

static net_object *unpack_object(const hearing *work) {
    return net_find_object(work->net, unpack_id(work->data));
}

static void unpack_changes(unpacker *from, net_values *values) {
    uint64_t changed = unpack_number(from, UINT64_MAX);
    for (int i = 0; i < NET_VALUES && changed >> i; i++)
        if (changed >> i & 1)
            values->at[i] = (int32_t)((uint32_t)values->at[i] + unpack_signed(from));
}

static bool unpack_whole(const hearing *work, whole_object *whole) {
    unpacker *from = work->data;
    *whole = (whole_object){unpack_id(from), .view.machine = work->peer->machine};
    whole->kind = (int)unpack_number(from, NET_MAX_KINDS);
    whole->view.master = (int)unpack_number(from, NET_MAX_MACHINE);
    whole->view.epoch = (uint32_t)unpack_number(from, UINT32_MAX);
    whole->name = unpack_text(from);
    unpack_changes(from, &whole->view.values);
    const net_object *known = net_find_object(work->net, whole->id);
    return !from->failed && whole->kind < work->net->kind_count &&
           (!known || known->kind == whole->kind);
}

static void follow(const hearing *work, net_object *object, const net_view *view) {
    net_trail *trail = &object->shown;
    if (object->is_spare)
        trail->count = 0;
    object->is_spare = view->is_spare;
    // It has stood still since it last changed.
    if (trail->count > 0 && trail->samples[trail->count - 1].tick < work->peer->previous)
        net_trail_add(trail, work->peer->previous, &object->values);
    object->values = view->values;
    object->master = view->master;
    object->epoch = view->epoch;
    net_trail_add(trail, work->peer->latest, &view->values);
}

static const char *hear_change(const hearing *work) {
    net_object *object = unpack_object(work);
    net_view *view = object ? net_find_view(&object->heard, work->peer->machine) : NULL;
    net_values values = view ? view->values : (net_values){0};
    unpack_changes(work->data, &values);
    if (!view || work->data->failed)
        return NULL;
    view->values = values;
    if (object->source == view->machine)
        follow(work, object, view);
    return NULL;
}

static net_object *find_or_add(const hearing *work, const whole_object *whole) {
    net_object *object = net_find_object(work->net, whole->id);
    if (!object && (object = net_add_object(work->world, whole->id, whole->kind)))
        snprintf(object->name, sizeof object->name, "%s", whole->name);
    if (object && object->is_dead && object->master != work->net->machine) {
        object->is_dead = false;
        object->source = object->master = 0;
    }
    return object;
}

static net_view *sender_view(const hearing *work, net_object *object) {
    net_view *view = net_find_view(&object->heard, work->peer->machine);
    if (!view && (view = net_add_view(work->world, &object->heard, work->peer->machine)))
        work->peer->object_count++;
    return view;
}

// Two peers that saw different deaths may both have taken an object over.
static bool must_yield(const hearing *work, const net_object *object, const net_view *view) {
    return work->world->state->tick < object->disputed_until && !object->is_dead &&
           (view->epoch > object->epoch ||
            (view->epoch == object->epoch && view->machine < work->net->machine));
}

static const char *check_claim(const hearing *work, const whole_object *whole) {
    const net_state *net = work->net;
    int sender = work->peer->machine, creator = (int)(whole->id >> 32);
    if (net_is_client(net))
        return whole->view.master == net->machine ? NONSENSE : NULL;
    if (whole->view.master != sender)
        return "it speaks for another machine";
    if (work->peer->object_count >= (net->has_server ? MOST_FROM_A_CLIENT : MOST_FROM_A_PEER))
        return "it shares too many entities";
    if (creator == net->machine && (uint32_t)whole->id > net->shared_count)
        return NONSENSE;
    const net_object *known = net_find_object(net, whole->id);
    if (net->has_server && (known ? known->master != sender
                                  : creator != sender || !net->kinds[whole->kind].from_clients))
        return "it changes what it does not master";
    return NULL;
}

static const char *hear_object(const hearing *work, bool is_spare) {
    whole_object whole;
    const char *problem = unpack_whole(work, &whole) ? check_claim(work, &whole) : NONSENSE;
    net_object *object = problem ? NULL : find_or_add(work, &whole);
    if (!object)
        return problem;
    net_view *view = sender_view(work, object);
    if (!view)
        return NULL;
    *view = whole.view;
    view->is_spare = is_spare;
    if (object->master == work->net->machine && must_yield(work, object, view))
        net_orphan(work->world, object, view->machine);
    if (object->source == view->machine)
        follow(work, object, view);
    else
        net_choose_source(work->world, object);
    return NULL;
}

static const char *hear_whole(const hearing *work) {
    return hear_object(work, false);
}

static const char *hear_spare(const hearing *work) {
    return work->net->has_server ? NONSENSE : hear_object(work, true);
}

static const char *hear_forget(const hearing *work) {
    net_object *object = unpack_object(work);
    int successor = (int)unpack_number(work->data, NET_MAX_MACHINE);
    if (!object || work->data->failed || !net_drop_view(&object->heard, work->peer->machine))
        return NULL;
    work->peer->object_count--;
    if (object->source != work->peer->machine)
        return NULL;
    if (successor == work->net->machine)
        return NONSENSE;
    net_orphan(work->world, object, successor);
    net_choose_source(work->world, object);
    if (!object->source && !successor)
        net_kill(work->world, object);
    return NULL;
}

static const char *hear_give(const hearing *work) {
    whole_object whole;
    if (!unpack_whole(work, &whole))
        return NONSENSE;
    work->peer->received++;
    int sender = work->peer->machine;
    const net_object *known = net_find_object(work->net, whole.id);
    if (net_is_server(work->net) && (!known || known->master != sender))
        return "it gives away what it does not master";
    if (!net_is_client(work->net) && work->net->object_count >= MOST_OBJECTS)
        return "it shares too many entities";
    net_object *object = find_or_add(work, &whole);
    net_view *view =
        object && object->master != work->net->machine ? sender_view(work, object) : NULL;
    if (!view)
        return NULL;
    *view = whole.view;
    view->is_gift = true;
    if (object->source == sender)
        object->source = 0;
    net_choose_source(work->world, object);
    return NULL;
}

static const char *hear_call(const hearing *work) {
    const net_object *object = unpack_object(work);
    int64_t seen = (int64_t)unpack_number(work->data, LAST_TICK);
    const char *name = unpack_text(work->data);
    const char *text = unpack_text(work->data);
    if (work->data->failed || strlen(text) > NET_MAX_TEXT)
        return NONSENSE;
    if (!net_is_client(work->net) && (work->peer->may_call -= 1) < 0)
        return "it makes more than 200 calls a second";
    for (int i = 0; i < work->net->offer_count; i++) {
        if (strcmp(work->net->offers[i], name) != 0)
            continue;
        work->peer->seen = seen;
        net_notify(work->world,
                   &(reel_net_event){REEL_NET_EVENT_KIND_CALL, work->peer->machine,
                                     object ? object->entity : (reel_entity){0}, name, text});
        return NULL;
    }
    return "it makes a call that is not offered";
}

static const char *hear_watch(const hearing *work) {
    int space = (int)unpack_number(work->data, NET_MAX_SPACES - 1);
    net_cells cells = {.count = (int)unpack_number(work->data, NET_MAX_CELLS)};
    for (int i = 0; i < cells.count; i++)
        cells.at[i] = (int32_t)unpack_signed(work->data);
    if (!(work->peer->dictated >> space & 1))
        work->peer->watches[space] = cells;
    return NULL;
}

static const char *hear_command(const hearing *work) {
    net_object *object = unpack_object(work);
    net_command command = {(int32_t)unpack_number(work->data, INT32_MAX)};
    command.seen = (int64_t)unpack_number(work->data, LAST_TICK);
    command.count = (int)unpack_number(work->data, NET_MAX_NUMBERS);
    for (int i = 0; i < command.count; i++) {
        uint32_t bits = (uint32_t)unpack_fixed(work->data, 4);
        memcpy(&command.numbers[i], &bits, sizeof bits);
        if (!isfinite(command.numbers[i]))
            return NONSENSE;
    }
    // One that was on its way when the pilot changed is no offence.
    if (!object || work->data->failed || object->master != work->net->machine ||
        object->values.at[VALUE_PILOT] != work->peer->machine)
        return NULL;
    net_queue_command(work->world, object, &command);
    return NULL;
}

static const char *hear_text(const hearing *work) {
    return net_hear_text(work->world, work->peer, unpack_text(work->data));
}

static const char *hear_load(const hearing *work) {
    net_load *load = &work->peer->load;
    load->carried = unpack_number(work->data, UINT64_MAX);
    load->received = (uint32_t)unpack_number(work->data, UINT32_MAX);
    load->is_giving = unpack_number(work->data, 1);
    load->is_known = true;
    return NULL;
}

static void expel(reel_world *world, net_peer *peer, const char *reason) {
    reel_bytes message = {0};
    pack_number(&message, (uint64_t)peer->machine);
    pack_text(&message, reason);
    reel_world_send(world, &(reel_message){REEL_TOPIC_NET, NET_EXPEL, message.data, message.size});
    reel_bytes_free(&message);
    peer->is_expelled = true;
}

void net_receive(reel_world *world, net_peer *peer, unpacker *data) {
    static const char *(*const hearers[])(const hearing *) = {
        [RECORD_CHANGE] = hear_change,   [RECORD_WHOLE] = hear_whole, [RECORD_FORGET] = hear_forget,
        [RECORD_GIVE] = hear_give,       [RECORD_CALL] = hear_call,   [RECORD_WATCH] = hear_watch,
        [RECORD_COMMAND] = hear_command, [RECORD_SPARE] = hear_spare, [RECORD_TEXT] = hear_text,
        [RECORD_LOAD] = hear_load};
    hearing work = {world, net_of(world), peer, data};
    int64_t tick = (int64_t)unpack_number(data, LAST_TICK);
    if (tick > peer->latest) {
        peer->previous = peer->latest;
        peer->latest = tick;
    }
    const char *problem = NULL;
    while (unpacker_left(data) > 0 && !problem && !world->has_failed)
        problem = hearers[unpack_number(data, REEL_COUNT(hearers) - 1)](&work);
    if (problem || data->failed)
        expel(world, peer, problem ? problem : NONSENSE);
}
