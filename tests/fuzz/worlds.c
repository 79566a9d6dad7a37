// Worlds whose files are a target's input.
#include "fuzz.h"

#include <ctype.h>
#include <stdio.h>

#include "world/world_private.h"

enum {
    MEMORY_MB = 64
};

static bool is_in_path(uint8_t byte) {
    return isalnum(byte) || byte == '_' || byte == '/' || byte == '.';
}

static void add_stand_ins(reel_world *world, const uint8_t *data, size_t size) {
    for (size_t start = 0, end = 0; start < size; start = ++end) {
        while (end < size && is_in_path(data[end]))
            end++;
        if (end - start <= strlen(".png") || data[end - strlen(".png")] != '.')
            continue;
        char path[64];
        snprintf(path, sizeof path, "%.*s", (int)(end - start), (const char *)data + start);
        const reel_bytes *content = fuzz_stand_in(path);
        if (content)
            world_file_edit(world, &(reel_file_change){path, content->data, content->size});
    }
}

reel_world *fuzz_world(reel_world_def def, const char *name, const uint8_t *data, size_t size) {
    def.folder = def.folder ? def.folder : fuzz_folder();
    def.memory = MEMORY_MB;
    reel_world *world = reel_world_create(&def, NULL);
    fuzz_expect(world && reel_world_step(world, NULL, NULL), "a world can be started");
    if (!name)
        return world;
    add_stand_ins(world, data, size);
    fuzz_source(name, data, size);
    const fuzz_file *file;
    for (int i = 0; (file = fuzz_file_at(i)); i++)
        world_file_edit(world, &(reel_file_change){file->name, file->data, file->size});
    return world;
}

bool fuzz_finish(reel_world *world, int ticks, reel_error *error) {
    bool is_well = !reel_world_failure(world) || reel_fail(error, "%s", reel_world_failure(world));
    for (int i = 0; is_well && i < ticks; i++)
        is_well = reel_world_step(world, NULL, error);
    if (is_well) {
        reel_world_picture(world);
        reel_world_hash(world, true);
    }
    reel_world_destroy(world);
    return is_well;
}
