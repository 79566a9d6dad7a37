// Makes a triangle mesh: welds its vertices, finds each edge's neighbour and builds its tree.
#include <stdlib.h>

#include <reel/hash.h>

#include "physics/shapes/geometry.h"

enum {
    MAX_MESH_ITEMS = 1 << 26,
    // Where more triangles than this share an edge, the rest are not compared.
    MAX_EDGE_FAN = 16,
};

// Open addressing; a slot holds a number plus one.
typedef struct table {
    uint32_t *slots;
    uint32_t mask;
} table;

static table make_table(int count) {
    uint32_t size = 16;
    while (size < 2 * (uint32_t)count)
        size *= 2;
    return (table){calloc(size, sizeof(uint32_t)), size - 1};
}

// The first vertex that was seen at the same place.
static uint32_t weld(const table *seen, const vec3 *positions, uint32_t vertex) {
    // Adding zero turns -0 into 0.
    vec3 at = add(positions[vertex], splat(0));
    for (uint32_t slot = (uint32_t)reel_hash_bytes(0, &at, sizeof at);; slot++) {
        uint32_t *entry = &seen->slots[slot & seen->mask];
        if (*entry == 0)
            *entry = vertex + 1;
        if (*entry == vertex + 1 || is_zero(sub(positions[*entry - 1], at)))
            return *entry - 1;
    }
}

static bool is_sound(const vec3 *corners) {
    float longest = 0;
    for (int i = 0; i < 3; i++) {
        if (!is_within(corners[i], REEL_PHYSICS_RANGE))
            return false;
        longest = reel_max(longest, length_squared(sub(corners[(i + 1) % 3], corners[i])));
    }
    float doubled_area = length(cross(sub(corners[1], corners[0]), sub(corners[2], corners[0])));
    return doubled_area > 1e-6f * longest + 1e-12f;
}

// Keeps the sound triangles, and counts them.
static int copy_triangles(reel_geometry *mesh, const reel_triangles *given, const table *seen,
                          tree_entry *entries) {
    int count = 0;
    mesh->bounds = REEL_BOUNDS_EMPTY;
    for (int number = 0; number < given->triangle_count; number++) {
        mesh_triangle kept = {.number = number,
                              .surface = given->surfaces ? given->surfaces[number] : 0};
        vec3 corners[3];
        for (int i = 0; i < 3; i++) {
            kept.corners[i] =
                given->indices ? given->indices[3 * number + i] : (uint32_t)(3 * number + i);
            corners[i] = mesh->positions[kept.corners[i]];
        }
        if (!is_sound(corners))
            continue;
        for (int i = 0; i < 3; i++)
            kept.corners[i] = weld(seen, mesh->positions, kept.corners[i]);
        for (int i = 0; i < 3; i++)
            kept.wings[i] = kept.corners[(i + 2) % 3];
        entries[count] = (tree_entry){bounds_of_points(corners, 3), count};
        mesh->bounds = reel_bounds_union(mesh->bounds, entries[count].box);
        mesh->triangles[count++] = kept;
    }
    return count;
}

// Edge e is the one from corner e % 3 of triangle e / 3.
static uint32_t edge_corner(const reel_geometry *mesh, uint32_t edge, int step) {
    return mesh->triangles[edge / 3].corners[(edge + step) % 3];
}

static uint64_t edge_key(const reel_geometry *mesh, uint32_t edge) {
    uint64_t from = edge_corner(mesh, edge, 0);
    uint64_t to = edge_corner(mesh, edge, 1);
    return from < to ? from << 32 | to : to << 32 | from;
}

// -1 if a wing goes straight on from the triangle, up to 1 if it folds back onto it.
static float fold(const reel_geometry *mesh, uint32_t edge, uint32_t wing) {
    vec3 from = mesh->positions[edge_corner(mesh, edge, 0)];
    vec3 along = sub(mesh->positions[edge_corner(mesh, edge, 1)], from);
    vec3 own = cross(along, sub(mesh->positions[edge_corner(mesh, edge, 2)], from));
    return dot(normalize(own), normalize(cross(along, sub(mesh->positions[wing], from))));
}

// Of several neighbours, an edge keeps the flattest.
static void offer_wing(reel_geometry *mesh, uint32_t edge, uint32_t neighbour) {
    uint32_t *wing = &mesh->triangles[edge / 3].wings[edge % 3];
    uint32_t offered = edge_corner(mesh, neighbour, 2);
    if (*wing == edge_corner(mesh, edge, 2) || fold(mesh, edge, offered) < fold(mesh, edge, *wing))
        *wing = offered;
}

static void find_wings(reel_geometry *mesh, int count, const table *edges) {
    for (uint32_t edge = 0; edge < 3 * (uint32_t)count; edge++) {
        uint64_t key = edge_key(mesh, edge);
        int fan = 0;
        for (uint32_t slot = (uint32_t)reel_hash_number(0, key); fan < MAX_EDGE_FAN; slot++) {
            uint32_t *entry = &edges->slots[slot & edges->mask];
            if (*entry == 0) {
                *entry = edge + 1;
                break;
            }
            if (edge_key(mesh, *entry - 1) == key) {
                offer_wing(mesh, edge, *entry - 1);
                offer_wing(mesh, *entry - 1, edge);
                fan++;
            }
        }
    }
}

static bool check_triangles(const reel_triangles *given, reel_error *error) {
    if (!given || !given->positions || given->position_count < 1 || given->triangle_count < 1)
        return reel_fail(error, "the mesh has no triangles");
    if (given->position_count > MAX_MESH_ITEMS || given->triangle_count > MAX_MESH_ITEMS)
        return reel_fail(error, "a mesh has at most %d vertices and triangles", MAX_MESH_ITEMS);
    for (int i = 0; i < 3 * given->triangle_count; i++) {
        uint32_t vertex = given->indices ? given->indices[i] : (uint32_t)i;
        if (vertex >= (uint32_t)given->position_count)
            return reel_fail(error, "triangle %d uses vertex %u, but there are only %d", i / 3,
                             vertex, given->position_count);
    }
    return true;
}

static bool fill_mesh(reel_geometry *mesh, const reel_triangles *given, reel_error *error) {
    table seen = make_table(given->position_count);
    table edges = make_table(3 * given->triangle_count);
    tree_entry *entries = malloc(sizeof *entries * (size_t)given->triangle_count);
    bool built = seen.slots && edges.slots && entries;
    int count = built ? copy_triangles(mesh, given, &seen, entries) : 0;
    find_wings(mesh, count, &edges);
    built = built && phys_tree_build(&mesh->boxes, mesh->arena, entries, count);
    mesh->skipped = given->triangle_count - count;
    free(seen.slots);
    free(edges.slots);
    free(entries);
    if (!built)
        return reel_fail(error, "out of memory");
    return count > 0 || reel_fail(error, "none of the mesh's triangles is finite and has an area");
}

reel_geometry *reel_geometry_mesh(reel_arena *arena, const reel_triangles *triangles,
                                  reel_error *error) {
    if (!check_triangles(triangles, error))
        return NULL;
    size_t position_size = sizeof(vec3) * (size_t)triangles->position_count;
    reel_geometry *mesh = phys_geometry_allocate(
        arena, position_size + sizeof(mesh_triangle) * (size_t)triangles->triangle_count, error);
    if (!mesh)
        return NULL;
    mesh->positions = memcpy(mesh + 1, triangles->positions, position_size);
    mesh->triangles = (mesh_triangle *)(mesh->positions + triangles->position_count);
    if (!fill_mesh(mesh, triangles, error)) {
        reel_geometry_destroy(mesh);
        return NULL;
    }
    return mesh;
}
