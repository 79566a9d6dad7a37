/// Glass. An entity that is spawned with `glass` is a pane in its XY plane. Bodies, blasts and the
/// game crack it and shatter it; it then shows its shards, and has no body until it is mended.
#ifndef REEL_GLASS_H
#define REEL_GLASS_H

#include <reel/game.h>
#include <reel/shards.h>

/// A pane of glass.
typedef struct reel_glass_def {
    /// Its convex outline. Without one it is a rectangle, as wide and high as the entity's `size`.
    /// @count outline_count @unit m
    const reel_vec2 *outline;
    /// How many corners the outline has.
    int outline_count;
    /// How thick it is. @default 0.01 @range 0.002..1 @unit m
    float thickness;
    /// The energy that shatters it, in one hit or several. A hit with a twentieth of this leaves a
    /// hole and cracks. @default 20 @range 0.001..1e12 @unit J
    float strength;
    /// How many pieces it shatters into, if the budget allows. @default 120 @range 4..4000
    int pieces;
    /// How far its cracks stray from straight lines and circles. @default 0.6 @range 0..1
    float jaggedness;
    /// How much it hides of what is behind it. @default 0.3 @range 0..1
    float opacity;
} reel_glass_def;

/// A hit that a pane has taken.
typedef struct reel_glass_event {
    /// The pane, which may since have been removed.
    reel_entity entity;
    /// Where in the world it was hit.
    reel_vec3 point;
    /// Whether it shattered, or only cracked.
    bool shattered;
} reel_glass_event;

/// Whether it is a pane, whole or not.
bool reel_entity_is_glass(reel_world *world, reel_entity entity);

/// Whether it is a pane that has shattered.
bool reel_entity_is_shattered(reel_world *world, reel_entity entity);

/// Hits a pane at a point of the world, as a bullet does, with `energy` joules or else a quarter of
/// its strength. Returns whether that shattered it. @optional direction energy
bool reel_entity_crack(reel_world *world, reel_entity entity, reel_vec3 point, reel_vec3 direction,
                       float energy);

/// Shatters a pane from a point of the world, or from its middle, and throws the pieces there at
/// `velocity`. The shards appear at the end of the tick. @optional point velocity
void reel_entity_shatter(reel_world *world, reel_entity entity, reel_vec3 point,
                         reel_vec3 velocity);

/// Makes a pane whole again, and takes its shards away.
void reel_entity_mend(reel_world *world, reel_entity entity);

/// The hits that panes took in the last tick, in order. @list @namespace glass
int reel_glass_events(reel_world *world, reel_glass_event *events, int capacity);

/// Replaces the budget and the other settings of all shards. @optional def @namespace glass
void reel_glass_configure(reel_world *world, const reel_shards_def *def);

/// How many shards there are. @namespace glass
int reel_glass_shard_count(reel_world *world);

#endif
