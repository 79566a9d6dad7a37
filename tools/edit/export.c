// Makes one glTF model of the entities that have a tag, and of those below them.
#include <stdlib.h>

#include <reel/model_write.h>

#include "editor.h"
#include "world/world_private.h"

static reel_model_part part_of(reel_world *world, int index) {
    const world_entity *entity = &world->state->entities[index];
    reel_model_part part = reel_model_part_of(world_entity_model(world, index));
    part.name = entity->name ? entity->name : "";
    part.place = world_entity_transform(world, index);
    part.place.scale = reel_vec3_mul(part.place.scale, world_entity_model_scale(entity));
    part.tint = entity->linear_color;
    part.glow = entity->linear_glow;
    part.metallic = entity->metallic;
    part.roughness = entity->roughness;
    part.texture_repeat = entity->texture_repeat;
    part.nearest = entity->flags & REEL_ITEM_FLAG_NEAREST;
    part.unlit = entity->flags & REEL_ITEM_FLAG_UNLIT;
    if (entity->texture != WORLD_NONE)
        part.texture = reel_assets_find(world->assets, world->state->assets[entity->texture].id,
                                        REEL_ASSET_KIND_IMAGE);
    return part;
}

// In the order of the tree, which unlike that of the slots does not depend on past edits.
static void gather(reel_world *world, int index, reel_bytes *parts) {
    if (world_entity_model(world, index) && world_entity_is_shown(world, index)) {
        reel_model_part part = part_of(world, index);
        reel_bytes_append(parts, &part, sizeof part);
    }
    for (int child = world->state->entities[index].first_child; child != WORLD_NONE;
         child = world->state->entities[child].next_sibling)
        gather(world, child, parts);
}

bool editor_export(editor_session *session, const script_text *arguments, reel_bytes *result,
                   reel_error *error) {
    reel_world *world = session->world;
    reel_bytes parts = {0};
    for (int index = 0; index < world->state->entity_slots; index++)
        if (world->state->entities[index].alive &&
            reel_entity_has_tag(world, world_entity_handle(world, index), arguments[0].data))
            gather(world, index, &parts);
    int count = (int)(parts.size / sizeof(reel_model_part));
    reel_model *model = NULL;
    if (parts.failed || count == 0)
        reel_fail(error, parts.failed ? "out of memory" : "there is no model or shape to export");
    else
        model = reel_model_from_parts((const reel_model_part *)parts.data, count, error);
    bool is_done = model && reel_model_encode(model, result, error);
    reel_model_destroy(model);
    reel_bytes_free(&parts);
    return is_done;
}
