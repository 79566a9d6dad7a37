/// Network play. A game shares entities, and copies of them appear on the other machines. Each has
/// one master, whose word counts. Machines are numbered from 1, the host. Offline, all of this
/// works for a match of one machine. A game on rollback needs only `players`.
/// @namespace net
#ifndef REEL_NET_H
#define REEL_NET_H

#include <reel/game.h>

/// The topic of what a world asks the network, and sends to it.
#define REEL_TOPIC_NET "net"

/// How masters move between equal peers by themselves.
typedef enum reel_net_balance {
    /// They do not: the game uses `hand_over`.
    REEL_NET_BALANCE_MANUAL,
    /// Each peer gets as many of the movable entities.
    REEL_NET_BALANCE_COUNTS,
    /// Each peer gets as much of their weight.
    REEL_NET_BALANCE_WEIGHTS,
} reel_net_balance;

/// How this machine sends and shows.
typedef struct reel_net_def {
    /// How often it sends. @default 20 @range 1..1000 @unit Hz
    int rate;
    /// The most kilobytes of changes that it sends one machine in a second. @default 32
    /// @range 0.1..400
    float budget;
    /// How far behind the newest news copies are shown. @default 0.1 @range 0..1 @unit s
    float smoothing;
    /// How masters move.
    reel_net_balance balance;
} reel_net_def;

/// A number that goes with a shared entity.
typedef struct reel_net_field_def {
    /// Its name.
    const char *name;
    /// It is rounded to a multiple of this. @default 1 @range 0.000001..1000000
    double step;
} reel_net_field_def;

/// A kind of shared entity. Its position, rotation and name are always shared.
typedef struct reel_net_kind_def {
    /// Numbers of the game's own. With `def_fields`, a kind has room for 50. @count field_count
    const reel_net_field_def *fields;
    /// How many fields there are.
    int field_count;
    /// The fields of `reel_entity_def` that copies take from their master's entity, now and when
    /// they change, with blanks between them: any of model, shape, size, scale, color, glow,
    /// texture, texture_repeat, nearest, metallic, roughness, unlit, no_shadow, hidden, tags and
    /// material.
    const char *def_fields;
    /// Positions are rounded to a multiple of this. @default 0.01 @range 0.00001..1000 @unit m
    double step;
    /// How much of a tight budget it gets. @default 1 @range 0.001..1000
    float priority;
    /// What it costs its master. @default 1 @range 0.001..1000000
    float weight;
    /// The spaces that it is in, with blanks between them. With none, every machine has a copy.
    const char *spaces;
    /// Whether it outlives its master, and is balanced.
    bool movable;
    /// Whether a server's clients may share it.
    bool from_clients;
} reel_net_kind_def;

/// The cells of one space that a machine gets copies from.
typedef struct reel_net_watch_def {
    /// The machine; 0 for this one. What a server sets comes before a client's own wish.
    int machine;
    /// On a grid, the middle of a cube. Every cell that it touches counts. @unit m
    reel_vec3 center;
    /// Half of the cube's side. @range 0..1000000 @unit m
    float reach;
    /// In another space, up to 16 cells. @count cell_count
    const int *cells;
    /// How many cells there are.
    int cell_count;
} reel_net_watch_def;

/// What has happened.
typedef enum reel_net_event_kind {
    /// `machine` has joined, under `name`.
    REEL_NET_EVENT_KIND_JOINED,
    /// `machine` has left or died.
    REEL_NET_EVENT_KIND_LEFT,
    /// `entity` is a new copy of the kind `name`. It has only the look that `def_fields` gives it.
    REEL_NET_EVENT_KIND_APPEARED,
    /// This machine is now the master of `entity`.
    REEL_NET_EVENT_KIND_GAINED,
    /// It no longer is.
    REEL_NET_EVENT_KIND_LOST,
    /// `machine` has called `name`, with `text` and perhaps `entity`.
    REEL_NET_EVENT_KIND_CALL,
    /// A copy of the kind `name` has gone from `position`: its master removed it or left, or it is
    /// no longer in a watched cell.
    REEL_NET_EVENT_KIND_VANISHED,
} reel_net_event_kind;

/// Something that the network has brought in this tick.
typedef struct reel_net_event {
    /// What it is.
    reel_net_event_kind kind;
    /// The machine that it is about, if any.
    int machine;
    /// The entity that it is about, if any.
    reel_entity entity;
    /// The name of the machine, the kind or the call.
    const char *name;
    /// A call's text. It is another machine's: check it, and never run it.
    const char *text;
    /// Where a copy was when it vanished. @unit m
    reel_vec3 position;
} reel_net_event;

/// A remote call.
typedef struct reel_net_call_def {
    /// Up to 1000 bytes.
    const char *text;
    /// A shared entity that it is about.
    reel_entity entity;
    /// Where it goes. Without one, to the entity's master, or else to all that this machine knows.
    int machine;
} reel_net_call_def;

/// How many players share a match on rollback, each on a machine of their own; 0 in any other run.
int reel_net_players(reel_world *world);

/// This machine's number. The host's is 1.
int reel_net_machine(reel_world *world);

/// The other machines that it is connected to. A client knows only its server. @list
int reel_net_machines(reel_world *world, int *machines, int capacity);

/// Whether this run hosts or has joined a match that shares entities.
bool reel_net_is_online(reel_world *world);

/// Whether this is `reel serve`, where nobody plays.
bool reel_net_is_dedicated(reel_world *world);

/// Sets how this machine sends and shows.
void reel_net_configure(reel_world *world, const reel_net_def *def);

/// Declares a duplication space: a grid of cubes of `cell_size`, or without one, cells that the
/// game numbers, such as rooms. Every machine declares the same, in the same order.
/// @optional cell_size
void reel_net_space(reel_world *world, const char *name, float cell_size);

/// Declares a kind. Every machine declares the same, in the same order. @optional def
void reel_net_define(reel_world *world, const char *kind, const reel_net_kind_def *def);

/// Shares an entity, with this machine as its master, until it is removed.
void reel_net_share(reel_world *world, reel_entity entity, const char *kind);

/// Puts an entity of the game's making in the place of a copy, which is removed.
void reel_net_replace(reel_world *world, reel_entity copy, reel_entity entity);

/// The machine that is its master; 0 if it is not shared.
int reel_net_master(reel_world *world, reel_entity entity);

/// Makes another machine its master.
void reel_net_hand_over(reel_world *world, reel_entity entity, int machine);

/// One of its fields.
double reel_net_get(reel_world *world, reel_entity entity, const char *field);

/// Sets one of its fields. Only its master may.
void reel_net_set(reel_world *world, reel_entity entity, const char *field, double value);

/// Puts it in up to 16 cells of a space that is not a grid.
void reel_net_place(reel_world *world, reel_entity entity, const char *space, const int *cells,
                    int count);

/// Sets which cells of a space a machine gets copies from. Until then it gets none.
void reel_net_watch(reel_world *world, const char *space, const reel_net_watch_def *def);

/// What the network has brought in this tick. @list
int reel_net_events(reel_world *world, reel_net_event *events, int capacity);

/// Lets other machines make a call of this name to this one.
void reel_net_offer(reel_world *world, const char *name);

/// Makes a remote call, which arrives once and in order, as an event. @optional def
void reel_net_call(reel_world *world, const char *name, const reel_net_call_def *def);

/// The machine that steers it, or 0.
int reel_net_pilot(reel_world *world, reel_entity entity);

/// Lets a machine steer an entity that this one masters; 0 for none. The pilot moves its own copy
/// at once, by the same rules. Where the master finds otherwise, the engine takes the copy back and
/// makes its later moves again.
void reel_net_set_pilot(reel_world *world, reel_entity entity, int machine);

/// Sends the master this tick's command, of up to 16 numbers. The pilot does so in every tick.
void reel_net_steer(reel_world *world, reel_entity entity, const float *numbers, int count);

/// On the master, the pilot's command for this tick; empty if it is late, and a character then
/// waits for it. Check its numbers. @list
int reel_net_command(reel_world *world, reel_entity entity, float *numbers, int capacity);

/// Moves the shared entities back, by at most a second, to where a machine saw them when it gave
/// its latest command or call. Those that it steers stay. Fire its shot, then call `restore`.
/// A projectile that is fired in between goes on meeting things where that machine sees them.
void reel_net_rewind(reel_world *world, int machine);

/// Undoes `rewind`.
void reel_net_restore(reel_world *world);

#endif
