// Scene documents, which are parsed once however often they are spawned.
#include "world/scenes/scenes.h"

#include <stdlib.h>
#include <string.h>

#include "base/file_limits.h"
#include "base/hash_index.h"

typedef struct kept_scene {
    uint64_t content;
    reel_data *data;
} kept_scene;

typedef struct kept_scenes {
    kept_scene *items;
    int count, capacity;
    hash_index by_path;
} kept_scenes;

reel_data *world_scene_parse(const char *path, const void *text, size_t size, reel_error *error) {
    static const char *const names[] = {"entity", "sun", "sky", "fog", "bloom", "camera", NULL};
    reel_data *data = reel_data_parse(path, text, size, error);
    if (data &&
        reel_data_read(reel_data_root(data),
                       &(reel_data_target){.others = names, .version = REEL_SCENE_VERSION}, error))
        return data;
    reel_data_destroy(data);
    return NULL;
}

static kept_scene *slot_for(kept_scenes *kept, const char *path) {
    uint64_t hash = reel_hash_text(0, path);
    int known = hash_index_get(&kept->by_path, hash);
    if (known >= 0)
        return &kept->items[known];
    if (!REEL_RESERVE(NULL, kept->items, kept->capacity, kept->count + 1) ||
        !hash_index_put(&kept->by_path, hash, kept->count))
        return NULL;
    return &kept->items[kept->count++];
}

const reel_data *world_scene_open(reel_world *world, const char *path, reel_error *error) {
    char clean[REEL_PATH_SIZE];
    if (!reel_path_clean(path, clean, error))
        return NULL;
    const world_file *file = world_file_open_at_most(world, clean, LARGEST_DATA_FILE);
    kept_scene *slot = slot_for(world->scratch[WORLD_SYSTEM_SCENES], clean);
    if (!file || !slot) {
        reel_fail(error, "%s: out of memory", clean);
        return NULL;
    }
    uint64_t content = world_file_version(world, file);
    if (slot->data && slot->content == content)
        return slot->data;
    reel_bytes bytes;
    if (!reel_source_read_at_most(reel_world_source(world), clean, LARGEST_DATA_FILE, &bytes,
                                  error))
        return NULL;
    reel_data_destroy(slot->data);
    *slot = (kept_scene){content, world_scene_parse(clean, bytes.data, bytes.size, error)};
    reel_bytes_free(&bytes);
    return slot->data;
}

static void create(reel_world *world) {
    world->scratch[WORLD_SYSTEM_SCENES] = calloc(1, sizeof(kept_scenes));
    if (!world->scratch[WORLD_SYSTEM_SCENES])
        reel_world_fail(world, "out of memory");
    world->state->systems[WORLD_SYSTEM_SCENES] = world_alloc(world, sizeof(uint64_t));
}

static void destroy(reel_world *world) {
    kept_scenes *kept = world->scratch[WORLD_SYSTEM_SCENES];
    if (!kept)
        return;
    for (int i = 0; i < kept->count; i++)
        reel_data_destroy(kept->items[i].data);
    free(kept->items);
    hash_index_free(&kept->by_path);
    free(kept);
}

const world_system world_scene_system = {
    .create = create,
    .destroy = destroy,
    .removed = world_properties_free,
    .hash = world_properties_hash,
};
