/// The pieces of broken panes as bodies, under a budget. A shard wears out, and sooner while nobody
/// sees it; when the budget is full, the most worn make room. All state is in an arena.
#ifndef REEL_SHARDS_H
#define REEL_SHARDS_H

#include <reel/fracture.h>
#include <reel/physics.h>

/// The mass of a cubic metre of glass, in kilograms.
#define REEL_GLASS_DENSITY 2500.0f

/// All the shards of one simulation.
typedef struct reel_shards reel_shards;

/// The limits on shards, and what they meet.
typedef struct reel_shards_def {
    /// The most shards that there are at once. @default 1000 @range 0..100000
    int budget;
    /// How long one lasts in plain view. Out of sight it lasts a quarter as long.
    /// @default 20 @range 0.001..1000000000 @unit s
    float lifetime;
    /// The layers that new ones are in. @default 0x80000000
    uint64_t layers;
    /// The layers that they meet; by default all but their own. @default 0x7fffffff
    uint64_t mask;
} reel_shards_def;

/// A piece that has become a body. The body's origin is the piece's `center`, and its axes were the
/// pane's.
typedef struct reel_shard {
    /// The body.
    reel_body body;
    /// The `tag` of its burst.
    uint64_t tag;
    /// Which piece of the fracture it is.
    int piece;
    /// Its area.
    float area;
    /// From 0 when it is new to 1 when it goes.
    float wear;
} reel_shard;

/// Where a pane was when it broke, and what broke it. @c_only
typedef struct reel_burst_def {
    /// The origin of the pane. @unit m
    reel_vec3 position;
    /// How it was turned from the XY plane. @default {0, 0, 0, 1}
    reel_quat rotation;
    /// How thick it was. @default 0.01 @range 0.001..10 @unit m
    float thickness;
    /// How fast it moved. @unit m/s
    reel_vec3 velocity;
    /// Where in its plane it was hit. @unit m
    reel_vec2 impact;
    /// The velocity that the hit adds to the pieces there. @unit m/s
    reel_vec3 push;
    /// How far from there the push has halved. @default 0.25 @range 0.001..10000 @unit m
    float radius;
    /// Picks how the pieces scatter and tumble.
    uint64_t seed;
    /// Anything; each shard keeps it.
    uint64_t tag;
} reel_burst_def;

/// Someone who may see shards.
typedef struct reel_viewer {
    /// Where they are, and the unit vector that they look along.
    reel_vec3 position, forward;
} reel_viewer;

/// Makes an empty set in `arena`, which is the simulation's. `def` may be NULL.
reel_shards *reel_shards_create(reel_arena *arena, const reel_shards_def *def, reel_error *error);

/// Replaces the settings, and retires what no longer fits the budget.
bool reel_shards_configure(reel_shards *shards, reel_physics *physics, const reel_shards_def *def,
                           reel_error *error);

/// The settings, with defaults filled in.
reel_shards_def reel_shards_settings(const reel_shards *shards);

/// Makes a body of each piece, after retiring as many shards as that takes. Splinters about a
/// millimetre wide are dust and get none; nor do the innermost, if the pieces alone exceed the
/// budget.
bool reel_shards_add(reel_shards *shards, reel_physics *physics, const reel_fracture *fracture,
                     const reel_burst_def *def, reel_error *error);

/// Lets `seconds` wear the shards, and retires those that are worn out.
void reel_shards_wear(reel_shards *shards, reel_physics *physics, float seconds,
                      const reel_viewer *viewers, int viewer_count);

/// Retires those that have this tag.
void reel_shards_remove(reel_shards *shards, reel_physics *physics, uint64_t tag);

/// The shards, oldest first, until they next change. Those of a burst are together.
const reel_shard *reel_shards_list(const reel_shards *shards, int *count);

/// Folds the state, apart from the bodies, into a running hash.
uint64_t reel_shards_hash(const reel_shards *shards, uint64_t hash);

#endif
