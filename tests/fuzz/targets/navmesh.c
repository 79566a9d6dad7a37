// Stored navigation meshes, with the checksum made right. Paths are found over them.
#include "fuzz.h"

#include "ai/navmesh/builder.h"

static void ignore_line(void *context, reel_vec3 from, reel_vec3 to, reel_color color) {
    (void)context, (void)from, (void)to, (void)color;
}

static void walk(const reel_navmesh *mesh) {
    reel_pathfinder *finder = reel_pathfinder_create();
    reel_vec3 nearest;
    reel_navmesh_nearest(mesh, reel_v3(9, 0, 9), 20, &nearest);
    reel_pathfinder_find(finder, mesh, NULL, reel_v3(-2, 1, -2), reel_v3(5, 0, 2));
    reel_pathfinder_find(finder, mesh, NULL, reel_v3(5, 0, 2), reel_v3(-2, 1, 2));
    reel_navmesh_draw(mesh, NULL, ignore_line, NULL);
    reel_pathfinder_destroy(finder);
}

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    reel_bytes file = {0};
    reel_bytes_append(&file, data, size);
    reel_navmesh *stored = (reel_navmesh *)file.data;
    uint64_t key = 0;
    if (size >= sizeof *stored) {
        size_t start = offsetof(reel_navmesh, key);
        stored->checksum = reel_hash_bytes(0, data + start, size - start);
        key = stored->key;
    }
    reel_navmesh *mesh = reel_navmesh_read(file.data, size, key, error);
    if (mesh)
        walk(mesh);
    reel_navmesh_destroy(mesh);
    reel_bytes_free(&file);
    return mesh != NULL;
}

// A floor, and a ledge to drop from.
static void write_example(reel_bytes *input) {
    const reel_vec3 corners[] = {{-3, 1, -3}, {-3, 1, 3}, {0, 1, 3},  {-3, 1, -3},
                                 {0, 1, 3},   {0, 1, -3}, {0, 0, -3}, {0, 0, 3},
                                 {7, 0, 4},   {0, 0, -3}, {7, 0, 4},  {6, 0, -3}};
    reel_navmesh_level level = {corners, .triangle_count = REEL_COUNT(corners) / 3};
    reel_navmesh *mesh = reel_navmesh_build(&level, NULL, NULL);
    reel_bytes_append(input, mesh, reel_navmesh_size(mesh));
    reel_navmesh_destroy(mesh);
}

const fuzz_target fuzz_navmesh = {read_input, write_example};
