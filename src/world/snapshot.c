// Snapshots, and the assets that they keep alive.
#include "drawing/internal.h"
#include "world/world_private.h"

#include <stdlib.h>
#include <string.h>

struct reel_snapshot {
    world_pins *pins;
    size_t size;
    uint8_t image[];
};

typedef struct pin_list {
    world_pin *items;
    int count, capacity;
} pin_list;

world_pins *world_pins_take(reel_world *world) {
    const world_state *state = world->state;
    world_pins *pins = malloc(sizeof *pins + (size_t)state->asset_slots * sizeof(world_pin));
    if (!pins)
        return NULL;
    *pins = (world_pins){.world = world, .next = world->pins};
    for (int i = 0; i < state->asset_slots; i++)
        if (state->assets[i].name)
            pins->items[pins->count++] = (world_pin){state->assets[i].id, state->assets[i].bytes};
    if (pins->next)
        pins->next->previous = pins;
    world->pins = pins;
    return pins;
}

void world_pins_release(world_pins *pins) {
    if (!pins)
        return;
    *(pins->previous ? &pins->previous->next : &pins->world->pins) = pins->next;
    if (pins->next)
        pins->next->previous = pins->previous;
    pins->world->wants_sweep |= pins->world->pinned_bytes > 0;
    free(pins);
}

static int compare_pins(const void *first, const void *second) {
    const world_pin *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

static bool is_pinned(void *context, reel_asset_id id) {
    const pin_list *list = context;
    return list->count > 0 && bsearch(&(world_pin){.id = id}, list->items, (size_t)list->count,
                                      sizeof(world_pin), compare_pins);
}

static bool gather_pins(const world_pins *pins, pin_list *list) {
    for (; pins; pins = pins->next) {
        if (!REEL_RESERVE(NULL, list->items, list->capacity, list->count + pins->count))
            return false;
        for (int i = 0; i < pins->count; i++)
            list->items[list->count++] = pins->items[i];
    }
    if (list->count > 0)
        qsort(list->items, (size_t)list->count, sizeof(world_pin), compare_pins);
    return true;
}

void world_assets_sweep(reel_world *world) {
    world_pins *present = world_pins_take(world);
    pin_list all = {0};
    if (present && gather_pins(world->pins, &all)) {
        reel_assets_sweep(world->assets, is_pinned, &all);
        pin_list in_use = {present->items, present->count};
        qsort(in_use.items, (size_t)in_use.count, sizeof(world_pin), compare_pins);
        world->pinned_bytes = 0;
        for (int i = 0; i < all.count; i++)
            if ((i == 0 || all.items[i].id != all.items[i - 1].id) &&
                !is_pinned(&in_use, all.items[i].id))
                world->pinned_bytes += all.items[i].bytes;
    }
    world_pins_release(present);
    world->wants_sweep = false;
    free(all.items);
}

reel_snapshot *reel_world_snapshot(reel_world *world, reel_error *error) {
    if (world->has_failed) {
        reel_fail(error, "a world that has failed has no snapshot");
        return NULL;
    }
    size_t size = reel_arena_extent(world->arena);
    reel_snapshot *snapshot = malloc(sizeof *snapshot + size);
    world_pins *pins = snapshot ? world_pins_take(world) : NULL;
    if (!pins) {
        free(snapshot);
        reel_fail(error, "out of memory");
        return NULL;
    }
    *snapshot = (reel_snapshot){pins, size};
    reel_arena_save(world->arena, snapshot->image);
    return snapshot;
}

bool world_restore(reel_world *world, const void *image, size_t size, reel_error *error) {
    if (!reel_arena_restore(world->arena, image, size, error))
        return false;
    world->has_failed = world->is_removing = false;
    world->wants_sweep = true;
    atomic_store(&world->is_interrupted, false);
    world->is_picture_finished[0] = world->is_picture_finished[1] = false;
    reel_picture_clear(world->pictures[0]);
    WORLD_NOTIFY(restored, world);
    return true;
}

bool reel_world_restore(reel_world *world, const reel_snapshot *snapshot, reel_error *error) {
    return world_restore(world, snapshot->image, snapshot->size, error);
}

void reel_snapshot_destroy(reel_snapshot *snapshot) {
    if (!snapshot)
        return;
    world_pins_release(snapshot->pins);
    free(snapshot);
}
