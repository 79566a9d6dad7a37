// Switching levels.
#include "world/world_private.h"

// A level may hand over to another at once, but not for ever.
enum {
    MOST_SWITCHES_A_TICK = 32
};

void reel_switch_level(reel_world *world, const char *name) {
    if (name && *name)
        world_set_text(world, &world->state->next_level, name);
    else
        reel_world_fail(world, "a level needs a name");
}

const char *reel_level(reel_world *world) {
    return world->state->level ? world->state->level : "";
}

static bool is_in_persistent_group(const world_state *state, int index) {
    for (; index != WORLD_NONE; index = state->entities[index].parent)
        if (state->entities[index].persistent)
            return true;
    return false;
}

static void remove_level_entities(reel_world *world) {
    const world_state *state = world->state;
    for (int i = 0; i < state->entity_slots; i++) {
        const world_entity *entity = &state->entities[i];
        if (entity->alive && entity->persistent && !is_in_persistent_group(state, entity->parent))
            reel_entity_detach(world, world_entity_handle(world, i));
    }
    // Backwards, so that the next level is given the slots in order.
    for (int i = state->entity_slots - 1; i >= 0; i--) {
        const world_entity *entity = &state->entities[i];
        if (entity->alive && entity->parent == WORLD_NONE && !entity->persistent)
            reel_entity_remove(world, world_entity_handle(world, i));
    }
}

void world_level_switch(reel_world *world) {
    world_state *state = world->state;
    for (int count = 0; state->next_level && !world->has_failed; count++) {
        if (count == MOST_SWITCHES_A_TICK) {
            reel_world_fail(world, "level '%s' switches level for ever", state->level);
            return;
        }
        world_set_text(world, &state->level, state->next_level);
        world_set_text(world, &state->next_level, NULL);
        remove_level_entities(world);
        WORLD_NOTIFY(level_ended, world);
        world_cameras_reset(world);
        // What `load` asked for is meant for the first level.
        if (state->tick > 0)
            world_assets_end_level(world);
        if (world->def.game.enter_level && !world->has_failed)
            world->def.game.enter_level(world, state->game, state->level);
        world_assets_drop_unwanted(world);
    }
}
