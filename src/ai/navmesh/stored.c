// A mesh as bytes: its key, its size, and the checks on one that is read back.
#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>

#include "ai/navmesh/builder.h"

enum {
    // So that no sum of sizes overflows.
    MOST_OF_ANYTHING = 1 << 26,
    MOST_COLUMNS = 4096
};

uint64_t reel_navmesh_key(const reel_navmesh_level *level, const reel_navmesh_def *def) {
    def = def ? def : &(reel_navmesh_def){0};
    const reel_character_def *walker = &def->character;
    const float numbers[] = {
        walker->height,      walker->radius,        walker->step_height,      walker->max_slope,
        walker->jump_height, walker->acceleration,  walker->air_acceleration, walker->grace_time,
        walker->jump_buffer, walker->gravity_scale, def->cell_size,           def->jump_speed,
        def->max_drop,       level->gravity,        (float)def->no_jumps};
    uint64_t key = reel_hash_bytes(NAV_VERSION, numbers, sizeof numbers);
    for (const reel_link_def *link = def->links; link && link < def->links + def->link_count;
         link++) {
        const reel_vec3 values[] = {link->from, link->to, {(float)link->move, link->both_ways}};
        key = reel_hash_bytes(key, values, sizeof values);
    }
    size_t triangles = level->triangle_count > 0 ? (size_t)level->triangle_count : 0;
    size_t zones = level->zone_count > 0 ? (size_t)level->zone_count : 0;
    key = reel_hash_bytes(key, level->corners, 3 * triangles * sizeof(reel_vec3));
    key = reel_hash_bytes(key, level->solids, level->solids ? triangles * sizeof(int) : 0);
    key = reel_hash_bytes(key, level->limits, level->limits ? sizeof(reel_bounds) : 0);
    return reel_hash_bytes(key, level->zones, zones * sizeof(reel_transform));
}

void reel_navmesh_destroy(reel_navmesh *mesh) {
    free(mesh);
}

size_t reel_navmesh_size(const reel_navmesh *mesh) {
    size_t numbers = (size_t)mesh->columns * (size_t)mesh->rows + 1 + (size_t)mesh->entry_count;
    return sizeof *mesh + (size_t)mesh->polygon_count * sizeof(nav_polygon) +
           (size_t)mesh->triangle_count * sizeof(nav_triangle) + numbers * sizeof(int) +
           (size_t)mesh->link_count * sizeof(nav_link);
}

uint64_t nav_checksum(const reel_navmesh *mesh) {
    size_t start = offsetof(reel_navmesh, key);
    return reel_hash_bytes(0, (const char *)mesh + start, reel_navmesh_size(mesh) - start);
}

static bool is_between(int value, int low, int high) {
    return value >= low && value <= high;
}

static bool has_sound_counts(const reel_navmesh *mesh) {
    const int counts[] = {mesh->polygon_count, mesh->triangle_count, mesh->link_count,
                          mesh->zone_count, mesh->entry_count};
    for (int i = 0; i < REEL_COUNT(counts); i++)
        if (!is_between(counts[i], 0, MOST_OF_ANYTHING))
            return false;
    return is_between(mesh->columns, 1, MOST_COLUMNS) && is_between(mesh->rows, 1, MOST_COLUMNS);
}

static bool is_span(int first, int count, int total) {
    return is_between(first, 0, total) && is_between(count, 0, total - first);
}

static bool are_in_reach(const reel_vec3 *points, int count) {
    for (int i = 0; i < count; i++)
        if (!(reel_vec3_length(points[i]) < 4 * REEL_PHYSICS_RANGE))
            return false;
    return true;
}

static bool is_sound_polygon(const reel_navmesh *mesh, const nav_polygon *polygon) {
    if (!is_between(polygon->corner_count, 3, RECAST_CORNERS))
        return false;
    for (int edge = 0; edge < polygon->corner_count; edge++)
        if (!is_between(polygon->neighbours[edge], NAV_NONE, mesh->polygon_count - 1))
            return false;
    const reel_vec3 points[] = {polygon->center, polygon->bounds.min, polygon->bounds.max};
    return is_between(polygon->zone, NAV_NONE, mesh->zone_count - 1) &&
           is_span(polygon->first_triangle, polygon->triangle_count, mesh->triangle_count) &&
           is_span(polygon->first_link, polygon->link_count, mesh->link_count) &&
           are_in_reach(polygon->corners, polygon->corner_count) &&
           are_in_reach(points, REEL_COUNT(points)) && isfinite(polygon->area + polygon->realm);
}

static bool is_sound_link(const reel_navmesh *mesh, const nav_link *link) {
    return is_between(link->from.polygon, 0, mesh->polygon_count - 1) &&
           is_between(link->to.polygon, 0, mesh->polygon_count - 1) &&
           is_between((int)link->move, REEL_PATH_MOVE_WALK, REEL_PATH_MOVE_CUSTOM) &&
           is_between(link->zone, NAV_NONE, mesh->zone_count - 1) &&
           are_in_reach(&link->from.position, 1) && are_in_reach(&link->to.position, 1);
}

static bool is_sound_grid(const reel_navmesh *mesh) {
    const int *starts = nav_cell_starts(mesh);
    for (int cell = 0; cell <= mesh->columns * mesh->rows; cell++)
        if (!is_between(starts[cell], cell > 0 ? starts[cell - 1] : 0, mesh->entry_count))
            return false;
    for (int i = 0; i < mesh->entry_count; i++)
        if (!is_between(nav_cell_entries(mesh)[i], 0, mesh->polygon_count - 1))
            return false;
    const reel_vec3 sizes[] = {{mesh->left, mesh->back, mesh->cell_size},
                               {mesh->radius, mesh->height, mesh->step_height}};
    return mesh->cell_size > 0 && are_in_reach(sizes, REEL_COUNT(sizes));
}

// Searches follow its indices unchecked, and anyone can make a checksum right.
static bool has_sound_parts(const reel_navmesh *mesh) {
    bool is_sound = is_sound_grid(mesh);
    for (int i = 0; i < mesh->polygon_count; i++)
        is_sound &= is_sound_polygon(mesh, &nav_polygons(mesh)[i]);
    for (int i = 0; i < mesh->triangle_count; i++)
        is_sound &= are_in_reach(nav_triangles(mesh)[i].corners, 3);
    for (int i = 0; i < mesh->link_count; i++)
        is_sound &= is_sound_link(mesh, &nav_links(mesh)[i]);
    return is_sound;
}

reel_navmesh *reel_navmesh_read(const void *data, size_t size, uint64_t key, reel_error *error) {
    reel_navmesh *mesh = size >= sizeof *mesh ? malloc(size) : NULL;
    if (mesh)
        memcpy(mesh, data, size);
    if (!mesh || memcmp(mesh->magic, "RNAV", 4) != 0)
        reel_fail(error, "it is not a navigation mesh");
    else if (mesh->version != NAV_VERSION)
        reel_fail(error, "it is a navigation mesh of version %u, not %d", mesh->version,
                  NAV_VERSION);
    else if (mesh->polygon_count < 1 || !has_sound_counts(mesh) ||
             reel_navmesh_size(mesh) != size || nav_checksum(mesh) != mesh->checksum ||
             !has_sound_parts(mesh))
        reel_fail(error, "the navigation mesh is damaged");
    else if (mesh->key != key)
        reel_fail(error, "it is the navigation mesh of another level");
    else
        return mesh;
    free(mesh);
    return NULL;
}

reel_navmesh_counts reel_navmesh_count(const reel_navmesh *mesh) {
    reel_navmesh_counts counts = {mesh->polygon_count, mesh->link_count, mesh->zone_count};
    for (int i = 0; i < mesh->polygon_count; i++)
        counts.area += nav_polygons(mesh)[i].area;
    return counts;
}
