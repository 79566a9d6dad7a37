// Makes, keeps and removes grids of costs.
#include "grids.h"

#include <string.h>

#include <reel/entity_terrain.h>
#include <reel/terrain.h>

#include "reel_fields.h"

static world_path_grids *grids_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_GRIDS];
}

static world_path_grid *find(reel_world *world, reel_path_grid grid) {
    const world_path_grids *all = grids_of(world);
    for (int i = 0; i < all->count; i++)
        if (all->items[i].id == grid.id)
            return &all->items[i];
    return NULL;
}

world_path_grid *world_path_grid_get(reel_world *world, reel_path_grid grid) {
    world_path_grid *found = find(world, grid);
    if (!found)
        reel_world_fail(world, "the grid has been removed");
    return found;
}

reel_vec3 world_path_grid_point(reel_world *world, const world_path_grid *grid, int cell) {
    int column = cell % grid->costs.columns, row = cell / grid->costs.columns;
    reel_vec3 point = reel_vec3_add_scaled(
        grid->corner, reel_v3((float)column + 0.5f, 0, (float)row + 0.5f), grid->cell_size);
    if (reel_entity_exists(world, grid->terrain))
        point.y = reel_entity_height_at(world, grid->terrain, point.x, point.z);
    return point;
}

static bool check_layers(reel_world *world, const reel_path_grid_def *def,
                         const reel_terrain *terrain) {
    const reel_terrain_def *ground = reel_landscape_settings(terrain->landscape);
    for (int i = 0; i < def->layer_count; i++) {
        reel_suggestion nearest = {.wanted = def->layers[i].layer ? def->layers[i].layer : ""};
        bool is_known = false;
        for (int layer = 0; layer < ground->layer_count; layer++) {
            is_known |=
                def->layers[i].layer && strcmp(ground->layers[layer].name, nearest.wanted) == 0;
            reel_suggestion_offer(&nearest, ground->layers[layer].name);
        }
        if (!is_known)
            return reel_world_fail(world, "the terrain has no layer '%s'%s", nearest.wanted,
                                   nearest.hint);
    }
    return true;
}

// Fills in what the def leaves to its terrain.
static bool follow_terrain(reel_world *world, reel_path_grid_def *def) {
    const reel_terrain *terrain = reel_entity_terrain(world, def->terrain);
    if (!terrain)
        return reel_world_fail(world, "terrain: the entity is not terrain");
    const reel_terrain_grid *heights = reel_landscape_grid(terrain->landscape);
    if (def->size.x == 0 && def->size.y == 0)
        def->size = (reel_vec2){-2 * heights->corner.x, -2 * heights->corner.y};
    def->cell_size = def->cell_size > 0 ? def->cell_size : heights->spacing;
    def->position = reel_vec3_add(
        def->position, world_entity_transform(world, world_entity_index(def->terrain)).position);
    return check_layers(world, def, terrain);
}

static int cost_of(reel_world *world, const reel_path_grid_def *def, const world_path_grid *grid,
                   int cell) {
    int cost = def->cost_count > 0 ? def->costs[cell] : def->cost;
    if (!def->terrain.id || cost == 0)
        return cost;
    reel_vec3 point = world_path_grid_point(world, grid, cell);
    reel_ground ground = reel_entity_ground_at(world, def->terrain, point.x, point.z);
    if (ground.slope > def->max_slope || ground.height < def->min_height)
        return 0;
    for (int i = 0; i < def->layer_count; i++)
        if (strcmp(def->layers[i].layer, ground.layer) == 0)
            cost = def->layers[i].cost;
    return cost;
}

static bool measure(reel_world *world, const reel_path_grid_def *def, world_path_grid *grid) {
    float side = def->cell_size > 0 ? def->cell_size : 1;
    double columns = floor(def->size.x / side + 0.5), rows = floor(def->size.y / side + 0.5);
    if (columns < 1 || rows < 1)
        return reel_world_fail(world, "a grid needs a size of at least one cell each way");
    if (columns * rows > REEL_MAX_GRID_CELLS)
        return reel_world_fail(world, "a grid may have %d cells, not %.0f by %.0f; raise cell_size",
                               REEL_MAX_GRID_CELLS, columns, rows);
    if (def->cost_count > 0 && def->cost_count != columns * rows)
        return reel_world_fail(world, "costs: has %d items, but the grid has %.0f by %.0f cells",
                               def->cost_count, columns, rows);
    reel_vec3 half = {(float)columns * side / 2, 0, (float)rows * side / 2};
    *grid = (world_path_grid){
        0, {(int)columns, (int)rows}, reel_vec3_sub(def->position, half), side, def->terrain};
    return true;
}

reel_path_grid reel_make_path_grid(reel_world *world, const reel_path_grid_def *def) {
    world_path_grids *all = grids_of(world);
    reel_path_grid_def resolved;
    world_path_grid grid = {0};
    if (!world_resolve(world, &reel_path_grid_def_fields, def, &resolved, sizeof resolved) ||
        (resolved.terrain.id && !follow_terrain(world, &resolved)) ||
        !measure(world, &resolved, &grid) ||
        !WORLD_RESERVE(world, all->items, all->capacity, all->count + 1))
        return (reel_path_grid){0};
    int count = grid.costs.columns * grid.costs.rows;
    grid.costs.costs = world_alloc(world, (size_t)count);
    if (!grid.costs.costs)
        return (reel_path_grid){0};
    for (int cell = 0; cell < count; cell++)
        reel_cost_grid_set(&grid.costs, cell, cost_of(world, &resolved, &grid, cell));
    grid.id = ++all->last_id;
    all->items[all->count++] = grid;
    return (reel_path_grid){grid.id};
}

bool reel_path_grid_exists(reel_world *world, reel_path_grid grid) {
    return find(world, grid) != NULL;
}

void reel_path_grid_remove(reel_world *world, reel_path_grid grid) {
    world_path_grids *all = grids_of(world);
    world_path_grid *found = world_path_grid_get(world, grid);
    if (!found)
        return;
    reel_arena_free(world->arena, found->costs.costs,
                    (size_t)found->costs.columns * found->costs.rows);
    *found = all->items[--all->count];
}

static void create(reel_world *world) {
    world->state->systems[WORLD_SYSTEM_GRIDS] = world_alloc(world, sizeof(world_path_grids));
}

static void destroy(reel_world *world) {
    reel_grid_finder_destroy(world->scratch[WORLD_SYSTEM_GRIDS]);
}

static void level_ended(reel_world *world) {
    while (grids_of(world)->count > 0)
        reel_path_grid_remove(world, (reel_path_grid){grids_of(world)->items[0].id});
}

static uint64_t hash(reel_world *world, uint64_t running) {
    const world_path_grids *all = grids_of(world);
    for (const world_path_grid *grid = all->items; all->count > 0 && grid < all->items + all->count;
         grid++) {
        running = reel_hash_number(reel_hash_number(running, grid->id), grid->costs.hash);
        running = reel_hash_bytes(running, &grid->corner, sizeof grid->corner);
    }
    return running;
}

const world_system world_grid_system = {.name = "grids",
                                        .create = create,
                                        .destroy = destroy,
                                        .level_ended = level_ended,
                                        .hash = hash};
