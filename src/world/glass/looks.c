// Gives panes their models. A model is named by what it is made from, so equal panes share one.
#include <stdio.h>

#include "panes.h"

typedef reel_model *(*model_maker)(const pane_style *style, const reel_fracture *fracture);

static void wear_asset(reel_world *world, reel_entity entity, int asset) {
    int index = world_entity_index(entity);
    const reel_model *old = world_entity_model(world, index);
    world_entity *wearer = &world->state->entities[index];
    world_asset_hold(world, asset);
    world_asset_release(world, wearer->model);
    wearer->model = world_pane_of(world, entity)->asset = asset;
    world_entity_model_changed(world, index, old);
}

static void show(reel_world *world, reel_entity entity, const reel_pane *shape,
                 const reel_fracture *fracture, model_maker make) {
    const world_pane *pane = world_pane_of(world, entity);
    bool is_tinted = world->state->entities[world_entity_index(entity)].texture == WORLD_NONE;
    pane_style style = {shape, pane->def.thickness, pane->def.opacity, is_tinted};
    const float numbers[] = {style.thickness, style.opacity, is_tinted, pane->is_shattered};
    uint64_t id =
        reel_hash_bytes(reel_hash_bytes(0, shape, sizeof *shape), numbers, sizeof numbers);
    for (int i = 0; i < fracture->piece_count; i++)
        id = reel_hash_bytes(id, &fracture->pieces[i].center, sizeof(reel_vec2));
    for (int i = 0; i < fracture->crack_count; i++)
        id = reel_hash_bytes(id, &fracture->cracks[i], sizeof(reel_crack));
    char name[32];
    snprintf(name, sizeof name, "glass:%016llx", (unsigned long long)id);

    int asset = world_asset_find(world, name);
    if (asset == WORLD_NONE) {
        reel_model *model = make(&style, fracture);
        if (model)
            asset = world_asset_define(world, REEL_ASSET_KIND_MODEL, name, id, model);
        else
            reel_world_fail(world, "out of memory");
    }
    if (asset == WORLD_NONE)
        return;
    wear_asset(world, entity, asset);
    world_asset_unload(world, asset);
}

void pane_show_whole(reel_world *world, reel_entity entity) {
    const world_pane *pane = world_pane_of(world, entity);
    reel_fracture *fracture = world->scratch[WORLD_SYSTEM_GLASS];
    reel_error error;
    if (reel_fracture_puncture(fracture, &pane->shape, pane->punctures, pane->puncture_count,
                               &error))
        show(world, entity, &pane->shape, fracture, pane_model_whole);
    else
        reel_world_fail(world, "glass: %s", error.message);
}

void pane_show_pieces(reel_world *world, reel_entity entity, const reel_pane *shape,
                      const reel_fracture *fracture) {
    show(world, entity, shape, fracture, pane_model_pieces);
}

void pane_show_nothing(reel_world *world, reel_entity entity) {
    wear_asset(world, entity, WORLD_NONE);
}
