// The net system: shared objects and their copies. What comes from other machines is the answer to
// a question, so a take holds it, and what goes to them leaves through the outbox.
#ifndef REEL_WORLD_NET_SHARING_H
#define REEL_WORLD_NET_SHARING_H

#include <reel/net.h>

#include "world/net/wire.h"
#include "world/physics/remote.h"
#include "world/replay/packing.h"
#include "world/world_private.h"

// An object's values, each a whole number of steps.
enum {
    VALUE_POSITION = 0,
    VALUE_ROTATION = 3,
    POSE_VALUES = 7,
    // The game's own, and then those of `def_fields`.
    VALUE_FIELDS = POSE_VALUES,
    MOST_FIELD_VALUES = 50,
    VALUE_PILOT = VALUE_FIELDS + MOST_FIELD_VALUES,
    // The rest go only to the pilot. The first is the number of the last command that was obeyed.
    VALUE_COMMAND,
    VALUE_VELOCITY,
    VALUE_GROUNDED = VALUE_VELOCITY + 3,
    VALUE_CROWDED,
    NET_VALUES
};

enum {
    NET_NAME_SIZE = 32,
    NET_MAX_KINDS = 64,
    NET_MAX_SPACES = 8,
    NET_MAX_OFFERS = 64,
    NET_MAX_CELLS = 16,
    NET_MAX_TEXT = 1000,
    NET_MAX_NUMBERS = 16,
    NET_SAMPLES = 32,
    NET_PREDICTIONS = 128,
    NET_MAX_COMMANDS = 64,
    NET_MAX_DEF_FIELDS = 16
};

// Data is the sender's tick and then records, each of which starts with one of these.
typedef enum net_record {
    RECORD_CHANGE,
    RECORD_WHOLE,
    // The sender stops sending an object. It names the new master, or 0.
    RECORD_FORGET,
    RECORD_GIVE,
    RECORD_CALL,
    RECORD_WATCH,
    RECORD_COMMAND,
    // A whole object, for a peer that does not see it but may have to take it over.
    RECORD_SPARE,
    RECORD_TEXT,
    RECORD_LOAD,
} net_record;

typedef struct net_values {
    int32_t at[NET_VALUES];
} net_values;

typedef struct net_kind {
    char name[NET_NAME_SIZE], fields[NET_VALUES][NET_NAME_SIZE];
    double steps[NET_VALUES];
    // Where the game's own fields end.
    int value_count;
    // Places in the description of an entity's def.
    int def_fields[NET_MAX_DEF_FIELDS], def_field_count;
    float priority, weight;
    // A bit for each.
    unsigned spaces;
    bool movable, from_clients;
} net_kind;

typedef struct net_space {
    char name[NET_NAME_SIZE];
    float cell_size;
} net_space;

// On a grid, the lowest cell and the highest: six numbers.
typedef struct net_cells {
    int32_t at[NET_MAX_CELLS];
    int count;
} net_cells;

// What one machine was last told of an object, or last said of it.
typedef struct net_view {
    int machine, master;
    uint32_t epoch;
    // The priority that it has gathered while it waited.
    float urgency;
    net_values values;
    // The speaker has handed the object to this machine, ahead of word that it was the speaker's.
    bool is_gift, is_spare;
} net_view;

typedef struct net_views {
    net_view *items;
    int count, capacity;
} net_views;

typedef struct net_sample {
    int64_t tick;
    int32_t pose[POSE_VALUES];
} net_sample;

typedef struct net_command {
    int32_t number;
    int64_t seen;
    int count;
    float numbers[NET_MAX_NUMBERS];
} net_command;

// What a pilot's command did.
typedef struct net_prediction {
    reel_vec3 position;
    // For a plain character: its step, what the game added to its velocity first, and the outcome.
    bool is_character;
    world_character_move move;
    reel_vec3 push;
    reel_character character;
} net_prediction;

typedef struct net_steering {
    // On the master: those that wait, and this tick's.
    net_command queue[NET_MAX_COMMANDS], current;
    // `fewest` waited at some moment of this second.
    int queued, fewest;
    bool is_flowing;
    // The tick in which the last command was obeyed, or on the pilot given.
    int64_t last_tick;
    // On the pilot. There are NET_PREDICTIONS, by the commands' numbers.
    int32_t issued, corrected;
    net_prediction *predictions;
} net_steering;

// The newest is last.
typedef struct net_trail {
    net_sample samples[NET_SAMPLES];
    int count;
} net_trail;

typedef struct net_object {
    // The machine that first shared it, in the high half, and that machine's count.
    uint64_t id;
    int kind, master;
    // How often its master has changed.
    uint32_t epoch;
    // The machine whose word the copy shows, or 0 while there is none.
    int source;
    // When it was last left without a source, and until when a takeover may be disputed.
    int64_t orphaned, disputed_until;
    // A spare has no entity.
    bool is_dead, is_rewound, is_spare;
    reel_entity entity;
    char name[NET_NAME_SIZE];
    net_values values;
    net_views told, heard;
    // The hash of the def fields that its entity was last given.
    uint64_t dressed;
    // One for each space, or NULL.
    net_cells *cells;
    net_steering *steering;
    // While it is rewound, its entity's own transform.
    reel_transform present;
    // The poses that came from the source, and those that this machine had when it sent.
    net_trail shown, sent;
} net_object;

// What equal peers tell each other, since none knows all the objects.
typedef struct net_load {
    // In thousandths.
    uint64_t carried;
    // How many gifts it has had from the machine that it tells.
    uint32_t received;
    // Whether some that it has made to even the loads are still on their way.
    bool is_giving, is_known;
} net_load;

typedef struct net_peer {
    int machine;
    // On its clock: its last two words, and the moment that its copies show.
    int64_t latest, previous, shown;
    // On this machine's clock: what it was shown when it last acted.
    int64_t seen;
    net_cells watches[NET_MAX_SPACES];
    unsigned dictated;
    // The objects that it speaks of, and the calls that it may still make.
    int object_count;
    float may_call, may_send;
    bool is_expelled;
    // The texts that it has been told, and those that it has brought.
    int texts_told, texts_brought;
    net_load load, load_told;
    // Gifts from it, gifts to it, and how many of those there were after the last for balance.
    uint32_t received, given, awaited;
    // Records that wait for the next send.
    uint8_t *records;
    int record_size, record_capacity;
} net_peer;

// The value of a def field that holds text is its hash.
typedef struct net_text {
    uint64_t hash;
    char *text;
    // The machine that it came from.
    int machine;
} net_text;

typedef enum net_interest {
    INTEREST_NONE,
    INTEREST_SPARE,
    INTEREST_COPY,
} net_interest;

typedef struct net_notice {
    reel_net_event_kind kind;
    int machine;
    reel_entity entity;
    reel_vec3 position;
    char *name, *text;
} net_notice;

typedef struct net_state {
    reel_net_def def;
    int machine;
    bool is_online, has_server, is_dedicated, must_send;
    uint32_t shared_count;
    // The tick in which a machine last went, or 0.
    int64_t last_parting;
    // The machine whose view the world is rewound to, or 0.
    int rewound_for;
    net_text *texts;
    int text_count, text_capacity;
    net_kind *kinds;
    int kind_count, kind_capacity;
    net_space spaces[NET_MAX_SPACES];
    net_cells watches[NET_MAX_SPACES];
    int space_count;
    char offers[NET_MAX_OFFERS][NET_NAME_SIZE];
    int offer_count;
    // Both are in the order of their numbers.
    net_object **objects;
    int object_count, object_capacity;
    net_peer *peers;
    int peer_count, peer_capacity;
    // Those from `notice_count` on are for the next tick.
    net_notice *notices;
    int notice_count, notice_total, notice_capacity;
} net_state;

// NULL until the game first uses the network.
static inline net_state *net_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_NET];
}

static inline bool net_is_server(const net_state *net) {
    return net->has_server && net->machine == NET_HOST;
}

static inline bool net_is_client(const net_state *net) {
    return net->has_server && net->machine != NET_HOST;
}

static inline int64_t net_ticks(const reel_world *world, double seconds) {
    return (int64_t)(seconds * world->def.tick_rate + 0.5);
}

static inline bool net_is_pilot(const net_state *net, const net_object *object) {
    return object->values.at[VALUE_PILOT] == net->machine && object->master != net->machine;
}

static inline int net_rewound_for(const reel_world *world) {
    return net_of(world) ? net_of(world)->rewound_for : 0;
}

// system.c

// Starts the system if need be. NULL if the world has failed.
net_state *net_use(reel_world *world);
net_peer *net_find_peer(const net_state *net, int machine);
// The game sees it in this tick if that has not reached the game yet, and else in the next.
void net_notify(reel_world *world, const reel_net_event *event);
int net_send_interval(const reel_world *world);

// objects.c

net_object *net_find_object(const net_state *net, uint64_t id);
// Fails the world unless the entity is shared.
net_object *net_object_of(reel_world *world, reel_entity entity);
// Fails the world unless this machine is its master.
net_object *net_mastered(reel_world *world, reel_entity entity);
net_object *net_add_object(reel_world *world, uint64_t id, int kind);
void net_bind(reel_world *world, net_object *object, reel_entity entity);
// Removes a copy's entity, if it has one, and tells the game.
void net_vanish(reel_world *world, net_object *object);
// Removes its entity at once, and the rest when the others have been told.
void net_kill(reel_world *world, net_object *object);
void net_free_dead(reel_world *world);
net_view *net_find_view(const net_views *views, int machine);
net_view *net_add_view(reel_world *world, net_views *views, int machine);
// Whether there was one.
bool net_drop_view(net_views *views, int machine);
int32_t net_round(double value, double step);
// Reads a master's pose from its entity.
void net_measure(reel_world *world, net_object *object);
reel_transform net_pose(const net_kind *kind, const int32_t *values);

// definitions.c

// Fails the world and returns -1 for an unknown name.
int net_kind_named(reel_world *world, const char *name);
// Writes one for each peer.
void net_find_interests(const net_state *net, const net_object *object, net_interest *interests);
void net_queue_watch(reel_world *world, net_peer *peer, int space);

// looks.c

// Reads the names of def fields into a kind, or fails the world.
bool net_mark_def_fields(reel_world *world, const char *names, net_kind *kind);
// Reads them from a master's entity.
void net_measure_look(reel_world *world, net_object *object);
// Gives them to its entity, if they have changed.
void net_dress(reel_world *world, net_object *object);
// Returns why the peer must go, or NULL.
const char *net_hear_text(reel_world *world, net_peer *peer, const char *text);
void net_queue_texts(reel_world *world, net_peer *peer);

// send.c

void net_pack_id(reel_bytes *bytes, uint64_t id);
void net_pack_cells(reel_bytes *bytes, const net_cells *cells);
void net_pack_whole(const net_object *object, net_record record, const net_values *values,
                    reel_bytes *bytes);
// Moves records to those that wait for a peer, and frees them.
void net_queue(reel_world *world, net_peer *peer, reel_bytes *records);
void net_send(reel_world *world);

// receive.c

void net_receive(reel_world *world, net_peer *peer, unpacker *data);

// masters.c

// Lets an object that has no source follow the best of those who speak of it.
void net_choose_source(reel_world *world, net_object *object);
void net_orphan(reel_world *world, net_object *object, int master);
// Deals with the objects of a machine that has gone.
void net_survive(reel_world *world, int machine);
// The machine with the highest claim on an object inherits it.
uint64_t net_claim(const net_object *object, int machine);
void net_give(reel_world *world, net_object *object, net_peer *peer);

// balance.c

void net_queue_loads(reel_world *world);
void net_balance(reel_world *world);

// motion.c

void net_trail_add(net_trail *trail, int64_t tick, const net_values *values);
// Spawns, moves and corrects copies, and takes the next commands.
void net_show(reel_world *world);
// Spawns the entity if there is none.
void net_place_entity(reel_world *world, net_object *object, reel_transform pose);

// prediction.c

void net_queue_command(reel_world *world, net_object *object, const net_command *command);
void net_take_command(reel_world *world, net_object *object);
void net_measure_motion(reel_world *world, net_object *object);
// On the pilot. False if it has no prediction, so that the copy must show the master's newest word.
bool net_correct(reel_world *world, net_object *object);
void net_note_predictions(reel_world *world);

#endif
