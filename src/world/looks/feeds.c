// Entities that are cameras with a texture. The world knows the texture as a black image of the
// same size, so that its name works wherever an image's does; the renderer draws in its place.
#include "reel_fields.h"
#include "world/world_private.h"

typedef struct world_feed {
    reel_feed_def def; // without its texture
    int image;
} world_feed;

static world_feed *feed_at(const reel_world *world, int index) {
    return world->state->entities[index].parts[WORLD_SYSTEM_FEEDS];
}

static int *count_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_FEEDS];
}

static void create(reel_world *world) {
    world->state->systems[WORLD_SYSTEM_FEEDS] = world_alloc(world, sizeof(int));
}

static int define_image(reel_world *world, const reel_feed_def *def) {
    const int size[2] = {(int)def->size.x, (int)def->size.y};
    reel_image *image = reel_image_create(size[0], size[1], NULL);
    for (int i = 0; image && i < size[0] * size[1]; i++)
        image->pixels[(size_t)i * 4 + 3] = 255;
    reel_asset_id id =
        reel_hash_bytes(reel_hash_text(WORLD_SYSTEM_FEEDS, def->texture), size, sizeof size);
    return world_asset_define(world, REEL_ASSET_KIND_IMAGE, def->texture, id, image);
}

static bool check_def(reel_world *world, const reel_feed_def *def) {
    if (!def->texture || !*def->texture)
        return reel_world_fail(world, "camera: it needs a name for its `texture`");
    if (def->far_clip <= def->near_clip)
        return reel_world_fail(world, "camera: far_clip must be more than near_clip");
    return *count_of(world) < REEL_MAX_FEEDS ||
           reel_world_fail(world, "a world has up to %d cameras with a texture", REEL_MAX_FEEDS);
}

static void spawned(reel_world *world, int index, const reel_entity_def *def) {
    world_feed made;
    if (!def->camera ||
        !world_resolve(world, &reel_feed_def_fields, def->camera, &made.def, sizeof made.def) ||
        !check_def(world, &made.def))
        return;
    made.image = define_image(world, &made.def);
    made.def.texture = NULL;
    world_feed *feed = made.image == WORLD_NONE ? NULL : world_alloc(world, sizeof *feed);
    if (!feed)
        return;
    *feed = made;
    world_asset_hold(world, feed->image);
    world->state->entities[index].parts[WORLD_SYSTEM_FEEDS] = feed;
    ++*count_of(world);
}

static void removed(reel_world *world, int index) {
    world_asset_release(world, feed_at(world, index)->image);
    reel_arena_free(world->arena, feed_at(world, index), sizeof(world_feed));
    world->state->entities[index].parts[WORLD_SYSTEM_FEEDS] = NULL;
    --*count_of(world);
}

static reel_picture_feed describe(reel_world *world, int index) {
    const reel_quat about_turn = {0, 1, 0, 0}; // a camera looks along -Z, and an entity along +Z
    const reel_feed_def *def = &feed_at(world, index)->def;
    const world_asset *image = &world->state->assets[feed_at(world, index)->image];
    reel_transform place = world_entity_transform(world, index);
    return (reel_picture_feed){.key = world_entity_handle(world, index).id,
                               .image = image->id,
                               .name_hash = image->name_hash,
                               .rate = def->rate,
                               .camera = {.position = place.position,
                                          .rotation = reel_quat_mul(place.rotation, about_turn),
                                          .fov = def->fov,
                                          .height = def->height,
                                          .near_clip = def->near_clip,
                                          .far_clip = def->far_clip,
                                          .cut = world_entity_is_cut(world, index)}};
}

static void picture(reel_world *world, reel_picture *shown) {
    for (int index = 0; *count_of(world) > 0 && index < world->state->entity_slots; index++)
        if (feed_at(world, index) && world_entity_is_shown(world, index))
            shown->feeds[shown->feed_count++] = describe(world, index);
}

const world_system world_feed_system = {
    .create = create,
    .spawned = spawned,
    .removed = removed,
    .picture = picture,
};
