#include "stage.h"

#include <stdio.h>
#include <string.h>

reel_world *stage_open(reel_world_def def) {
    reel_error error;
    reel_world *world = reel_world_create(&def, &error);
    if (!world)
        fail_msg("%s", error.message);
    stage_run(world, 1);
    return world;
}

void stage_run(reel_world *world, int ticks) {
    reel_error error;
    for (int i = 0; i < ticks; i++)
        if (!reel_world_step(world, NULL, &error))
            fail_msg("%s", error.message);
}

void stage_write_image(const char *folder, const char *name, int side, int grey) {
    char path[REEL_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    reel_image *image = reel_image_create(side, side, NULL);
    memset(image->pixels, grey, (size_t)side * side * 4);
    assert_true(reel_image_save(image, path, NULL));
    reel_image_destroy(image);
}

void stage_write_model(const char *folder, const char *name) {
    test_write(
        folder, name,
        "{\"asset\": {\"version\": \"2.0\"},"
        " \"buffers\": [{\"byteLength\": 36, \"uri\":"
        " \"data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}],"
        " \"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"
        " \"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"type\": \"VEC3\","
        " \"count\": 3}],"
        " \"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
        " \"nodes\": [{\"name\": \"Arm\", \"mesh\": 0, \"translation\": [2, 0, 0],"
        " \"children\": [1]}, {\"name\": \"Hand\", \"mesh\": 0, \"translation\": [0, 1, 0]}]}");
}

const reel_picture_item *stage_item(reel_world *world, reel_entity entity) {
    const reel_picture *picture = reel_world_picture(world);
    for (int i = 0; i < picture->item_count; i++)
        if (picture->items[i].key == entity.id)
            return &picture->items[i];
    return NULL;
}
