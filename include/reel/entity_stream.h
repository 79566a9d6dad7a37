/// Entities that spray a stream of droplets along their front. Droplets keep the entity's motion,
/// push the bodies that they hit, and ripple and stain water.
#ifndef REEL_ENTITY_STREAM_H
#define REEL_ENTITY_STREAM_H

#include <reel/game.h>
#include <reel/stream.h>

/// A droplet that hit something.
typedef struct reel_stream_hit {
    /// What it hit, which may since have been removed; none for a body of no entity.
    reel_entity entity;
    /// The point, and the direction out of the surface there.
    reel_vec3 point, normal;
    /// The droplet's velocity.
    reel_vec3 velocity;
    /// Its colour.
    reel_color color;
    /// Its volume, in litres.
    float amount;
    /// Whether it hit the surface of a water.
    bool water;
} reel_stream_hit;

/// Makes it a nozzle with a full tank; or gives its stream a whole new def. @optional def
void reel_entity_add_stream(reel_world *world, reel_entity entity, const reel_stream_def *def);

/// Whether its valve is open.
bool reel_entity_spraying(reel_world *world, reel_entity entity);
/// Opens or shuts its valve.
void reel_entity_set_spraying(reel_world *world, reel_entity entity, bool spraying);

/// Its tank.
reel_stream_status reel_entity_tank(reel_world *world, reel_entity entity);

/// Pours litres into its tank, or out of it if below 0. A colour mixes with what is there by
/// volume, and a full tank spills the mixture. @optional color
void reel_entity_fill_tank(reel_world *world, reel_entity entity, float amount, reel_color color);

/// What its droplets hit in the last tick. They pass through the entity and those above it. @list
int reel_entity_stream_hits(reel_world *world, reel_entity entity, reel_stream_hit *hits,
                            int capacity);

#endif
