// Builds a mesh: polygons, a grid to find them by, links, and what leads where.
#include <stdlib.h>
#include <string.h>

#include "ai/navmesh/builder.h"
#include "reel_fields.h"

enum {
    TRIAL_MEMORY = 16 << 20,
    WIDEST_GRID = 512
};

static bool is_in_range(reel_vec3 v) {
    return reel_vec3_length(v) <= REEL_PHYSICS_RANGE;
}

static bool check_level(const reel_navmesh_level *level, reel_error *error) {
    if (level->triangle_count <= 0 || level->triangle_count > INT_MAX / 9)
        return reel_fail(error, "the level has no triangles to walk on");
    for (int i = 0; i < 3 * level->triangle_count; i++)
        if (!is_in_range(level->corners[i]))
            return reel_fail(error, "triangle %d has a corner that is out of range", i / 3);
    for (int i = 0; i < level->zone_count; i++)
        if (!is_in_range(level->zones[i].position) || !is_in_range(level->zones[i].scale))
            return reel_fail(error, "zone %d is out of range", i);
    return (level->zone_count >= 0 && level->gravity >= 0 && level->gravity < 1e6f) ||
           reel_fail(error, "the level's gravity or its count of zones is out of range");
}

static bool make_physics(nav_builder *builder) {
    const reel_navmesh_level *level = builder->level;
    reel_triangles triangles = {.positions = level->corners,
                                .position_count = 3 * level->triangle_count,
                                .triangle_count = level->triangle_count};
    builder->geometry = reel_geometry_mesh(NULL, &triangles, builder->error);
    builder->arena = builder->geometry ? reel_arena_create(TRIAL_MEMORY, builder->error) : NULL;
    if (!builder->arena)
        return false;
    reel_physics_def settings = {.gravity = {0, -builder->gravity, 0}};
    builder->physics = reel_physics_create(builder->arena, &settings, builder->error);
    reel_body_def body = {REEL_BODY_TYPE_STATIC, .collider = {.geometry = builder->geometry}};
    return builder->physics && reel_body_create(builder->physics, &body, builder->error).id != 0;
}

// Counts the entries of the grid. With `starts`, it counts those of each cell there, and with
// `entries` too it writes them, backwards from those counts.
static int visit_cells(const nav_builder *builder, const reel_navmesh *mesh, int *starts,
                       int *entries) {
    int count = 0;
    for (int index = 0; index < builder->polygon_count; index++) {
        nav_cells cells = nav_cells_under(mesh, builder->polygons[index].bounds);
        for (int row = cells.first_row; row <= cells.last_row; row++) {
            for (int column = cells.first_column; column <= cells.last_column; column++, count++) {
                if (entries)
                    entries[--starts[row * mesh->columns + column]] = index;
                else if (starts)
                    starts[row * mesh->columns + column]++;
            }
        }
    }
    return count;
}

static bool pack_polygons(nav_builder *builder, uint64_t key) {
    const reel_character_def *character = &builder->def.character;
    const recast_grid *grid = &builder->grid;
    if (builder->polygon_count == 0)
        return reel_fail(builder->error, "the level has no ground on which the character fits");
    float width = grid->max[0] - grid->min[0], depth = grid->max[2] - grid->min[2];
    float cell = reel_max(12 * grid->cell_size, reel_max(width, depth) / WIDEST_GRID);
    reel_navmesh head = {.magic = {'R', 'N', 'A', 'V'},
                         .version = NAV_VERSION,
                         .key = key,
                         .polygon_count = builder->polygon_count,
                         .triangle_count = builder->triangle_count,
                         .zone_count = builder->level->zone_count,
                         .columns = (int)(width / cell) + 1,
                         .rows = (int)(depth / cell) + 1,
                         .left = grid->min[0],
                         .back = grid->min[2],
                         .cell_size = cell,
                         .radius = character->radius,
                         .height = character->height,
                         .step_height = character->step_height,
                         .jump_speed = builder->def.jump_speed};
    head.entry_count = visit_cells(builder, &head, NULL, NULL);
    reel_navmesh *mesh = builder->mesh = calloc(1, reel_navmesh_size(&head));
    if (!mesh)
        return reel_fail(builder->error, "out of memory");
    *mesh = head;
    memcpy(nav_polygons(mesh), builder->polygons, (size_t)head.polygon_count * sizeof(nav_polygon));
    for (int i = 0; i < head.triangle_count; i++)
        nav_triangles(mesh)[i] = builder->triangles[i];
    int *starts = nav_cell_starts(mesh);
    visit_cells(builder, mesh, starts, NULL);
    for (int i = 1; i <= head.columns * head.rows; i++)
        starts[i] += starts[i - 1];
    visit_cells(builder, mesh, starts, nav_cell_entries(mesh));
    return true;
}

static bool pack_links(nav_builder *builder) {
    size_t added = (size_t)builder->link_count * sizeof(nav_link);
    reel_navmesh *mesh = realloc(builder->mesh, reel_navmesh_size(builder->mesh) + added);
    if (!mesh)
        return reel_fail(builder->error, "out of memory");
    builder->mesh = mesh;
    nav_polygon *polygons = nav_polygons(mesh);
    for (int i = 0; i < builder->link_count; i++)
        polygons[builder->links[i].from.polygon].link_count++;
    for (int i = 0; i < mesh->polygon_count; i++) {
        polygons[i].first_link = mesh->link_count;
        mesh->link_count += polygons[i].link_count;
        polygons[i].link_count = 0;
    }
    for (int i = 0; i < builder->link_count; i++) {
        nav_polygon *start = &polygons[builder->links[i].from.polygon];
        nav_links(mesh)[start->first_link + start->link_count++] = builder->links[i];
    }
    return true;
}

static bool build(nav_builder *builder, uint64_t key) {
    builder->finder = reel_pathfinder_create();
    if (!builder->finder)
        return reel_fail(builder->error, "out of memory");
    if (!make_physics(builder) || !nav_build_polygons(builder) || !pack_polygons(builder, key) ||
        !nav_build_links(builder) || !pack_links(builder))
        return false;
    if (!nav_measure_realms(builder->mesh))
        return reel_fail(builder->error, "out of memory");
    builder->mesh->checksum = nav_checksum(builder->mesh);
    return true;
}

reel_navmesh *reel_navmesh_build(const reel_navmesh_level *level, const reel_navmesh_def *def,
                                 reel_error *error) {
    nav_builder builder = {
        .level = level, .gravity = level->gravity > 0 ? level->gravity : 9.81f, .error = error};
    if (def)
        builder.def = *def;
    if (!reel_fields_resolve(&reel_navmesh_def_fields, &builder.def, error) ||
        !check_level(level, error))
        return NULL;
    reel_character_def *character = &builder.def.character;
    character->radius = reel_min(character->radius, character->height / 2);
    if (!build(&builder, reel_navmesh_key(level, def))) {
        free(builder.mesh);
        builder.mesh = NULL;
    }
    reel_pathfinder_destroy(builder.finder);
    reel_physics_destroy(builder.physics);
    reel_arena_destroy(builder.arena);
    reel_geometry_destroy(builder.geometry);
    free(builder.zones);
    free(builder.polygons);
    free(builder.triangles);
    free(builder.links);
    return builder.mesh;
}
