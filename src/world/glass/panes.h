// What the files of the world's glass share.
#ifndef REEL_WORLD_PANES_H
#define REEL_WORLD_PANES_H

#include <reel/body.h>
#include <reel/glass.h>

#include "world/world_private.h"

enum {
    // One more hole than this shatters any pane.
    PANE_MAX_PUNCTURES = 16
};

// An entity's part of WORLD_SYSTEM_GLASS.
typedef struct world_pane {
    // Without its outline, which is `shape`.
    reel_glass_def def;
    reel_pane shape;
    // What its body is made from, apart from the shape.
    reel_body_def body;
    // The model that it was last given.
    int asset;
    float damage;
    reel_puncture punctures[PANE_MAX_PUNCTURES];
    int puncture_count;
    bool is_shattered;
    // Where it was when it shattered, and how many of its shards were left in the last tick.
    reel_transform place;
    int shard_count;
    int64_t thinned_tick;
} world_pane;

// A pane that has shattered in this tick. The burst's tag is its entity.
typedef struct pane_burst {
    reel_burst_def def;
    // How hard it is to see. The budget goes to the lowest first.
    float remoteness;
} pane_burst;

typedef struct world_glass {
    reel_shards *shards;
    int pane_count;
    pane_burst *bursts;
    int burst_count, burst_capacity;
    // The entities that show shards.
    reel_entity *showing;
    int showing_count, showing_capacity;
    // The first `told_count` are those of the last tick.
    reel_glass_event *events;
    int event_count, event_capacity, told_count;
} world_glass;

static inline world_glass *world_glass_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_GLASS];
}

// NULL unless the entity exists and is glass.
static inline world_pane *world_pane_of(reel_world *world, reel_entity entity) {
    return reel_entity_exists(world, entity)
               ? world->state->entities[world_entity_index(entity)].parts[WORLD_SYSTEM_GLASS]
               : NULL;
}

// system.c

// Gives a pane its body and its model.
void pane_make_whole(reel_world *world, reel_entity entity);
// Takes away its shards, and any that it is about to get.
void pane_drop_shards(reel_world *world, reel_entity entity);

// hits.c

// Lets the bodies that met panes in the last step crack and shatter them.
void panes_take_contacts(reel_world *world);

// bursts.c

// Turns the panes that have shattered into shards, and finds those that have none left.
void panes_burst(reel_world *world);
void panes_wear_shards(reel_world *world, float dt);
void panes_picture_shards(reel_world *world, reel_picture *picture);

// looks.c

// Makes the entity show its pane with its holes, the pieces of a fracture of `shape`, or nothing.
void pane_show_whole(reel_world *world, reel_entity entity);
void pane_show_pieces(reel_world *world, reel_entity entity, const reel_pane *shape,
                      const reel_fracture *fracture);
void pane_show_nothing(reel_world *world, reel_entity entity);

// mesh.c. Both return NULL if memory runs out.

typedef struct pane_style {
    const reel_pane *shape;
    float thickness, opacity;
    // Glass with no texture has a tint of its own.
    bool is_tinted;
} pane_style;

// The glass and the cracks that `reel_fracture_puncture` leaves.
reel_model *pane_model_whole(const pane_style *style, const reel_fracture *fracture);
// One skinned mesh, whose node `i` moves piece `i` about its centre.
reel_model *pane_model_pieces(const pane_style *style, const reel_fracture *fracture);

#endif
