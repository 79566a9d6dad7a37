// A water's grid: it is fitted to the box, follows an entity, and goes into pictures.
#include "world/water/waters.h"

#include "reel_fields.h"

#define USUAL_VERTICES 128
#define FINEST_CELL 0.01f
#define FARTHEST_SHIFT 1e8f

reel_vec2 world_grid_place(const world_water *water, const reel_picture_water *shape,
                           reel_vec3 point) {
    reel_vec3 local = reel_picture_water_local(shape, point);
    return (reel_vec2){local.x + water->origin.x, local.z + water->origin.y};
}

reel_vec3 world_grid_point(const world_water *water, const reel_picture_water *shape,
                           reel_vec2 place, float height) {
    reel_vec3 local = {place.x - water->origin.x, height, place.y - water->origin.y};
    return reel_vec3_add(shape->position, world_water_turn(shape, local));
}

static float or_zero(float value) {
    return value > 0 ? value : REEL_ZERO;
}

// Each vertex is in the middle of a cell, so waves turn back at the very sides of the box.
static bool plan(reel_world *world, const world_water *water, const reel_picture_water *shape,
                 reel_waves_def *def) {
    const reel_water_grid_def *grid = &water->grid;
    float width = grid->size.x > 0 ? reel_min(grid->size.x, shape->size.x) : shape->size.x;
    float length = grid->size.y > 0 ? reel_min(grid->size.y, shape->size.z) : shape->size.z;
    float cell = grid->cell > 0 ? grid->cell : reel_max(width, length) / USUAL_VERTICES;
    cell = reel_max(cell, FINEST_CELL);
    float columns = reel_max(ceilf(width / cell - 0.01f), 2);
    float rows = reel_max(ceilf(length / cell - 0.01f), 2);
    if (!(columns <= REEL_MAX_WAVE_VERTICES && rows <= REEL_MAX_WAVE_VERTICES))
        return reel_world_fail(world,
                               "grid: %.0f x %.0f vertices are more than %d a side; give it a "
                               "larger cell or a smaller size",
                               columns, rows, REEL_MAX_WAVE_VERTICES);
    reel_vec3 flow =
        reel_picture_water_local(&(reel_picture_water){.heading = shape->heading}, water->def.flow);
    *def =
        (reel_waves_def){.columns = (int)columns,
                         .rows = (int)rows,
                         .cell = cell,
                         .speed = water->def.ripple_speed,
                         .viscosity = grid->viscosity,
                         .damping = or_zero(grid->damping),
                         .spread = or_zero(grid->spread),
                         .fade = or_zero(grid->fade),
                         .flow = {reel_clamp(flow.x, -100, 100), reel_clamp(flow.z, -100, 100)},
                         .open = width < shape->size.x || length < shape->size.z || grid->endless};
    return true;
}

static void drop(world_water *water) {
    reel_waves_destroy(water->waves);
    water->waves = NULL;
    water->origin = (reel_vec2){0};
}

static bool fit(reel_world *world, world_water *water, const reel_picture_water *shape) {
    reel_waves_def def = {0};
    if (!plan(world, water, shape, &def))
        return false;
    water->fitted = (reel_vec2){shape->size.x, shape->size.z};
    water->ripple_count = 0;
    reel_error error;
    const reel_waves_def *old = water->waves ? reel_waves_settings(water->waves) : NULL;
    if (old && old->columns == def.columns && old->rows == def.rows && old->cell == def.cell)
        return reel_waves_configure(water->waves, &def, &error) ||
               reel_world_fail(world, "grid: %s", error.message);
    drop(water);
    water->waves = reel_waves_create(world->arena, &def, &error);
    return water->waves || reel_world_fail(world, "grid: %s", error.message);
}

// How many cells to move along one axis towards a goal, and at most `room` from the box's middle.
static int cells_towards(float center, float goal, float room, float cell) {
    float most = floorf(reel_max(room, 0) / cell + 0.01f), now = roundf(center / cell);
    float wanted = fabsf(goal - center) > cell ? roundf(goal / cell) : now;
    return (int)reel_clamp(reel_clamp(wanted, -most, most) - now, -FARTHEST_SHIFT, FARTHEST_SHIFT);
}

static void follow(reel_world *world, int index, const reel_picture_water *shape) {
    world_water *water = world_water_at(world, index);
    const reel_waves_def *def = reel_waves_settings(water->waves);
    reel_vec2 center = reel_waves_center(water->waves), goal = center;
    if (reel_entity_exists(world, water->grid.follow))
        goal =
            world_grid_place(water, shape, reel_entity_world_position(world, water->grid.follow));
    reel_vec2 room = {(shape->size.x - (float)def->columns * def->cell) / 2,
                      (shape->size.z - (float)def->rows * def->cell) / 2};
    if (water->grid.endless)
        room = (reel_vec2){INFINITY, INFINITY};
    int columns =
        cells_towards(center.x - water->origin.x, goal.x - water->origin.x, room.x, def->cell);
    int rows =
        cells_towards(center.y - water->origin.y, goal.y - water->origin.y, room.y, def->cell);
    if (columns == 0 && rows == 0)
        return;
    reel_waves_shift(water->waves, columns, rows);
    if (!water->grid.endless)
        return;
    center = reel_waves_center(water->waves);
    reel_vec3 moved = {center.x - water->origin.x, 0, center.y - water->origin.y};
    reel_transform place = world_entity_transform(world, index);
    water->origin = center;
    world_entity_place(world, index, reel_vec3_add(place.position, world_water_turn(shape, moved)),
                       place.rotation);
    world_entity_moved(world, index, true);
}

bool world_grid_configure(reel_world *world, int index, const reel_water_grid_def *def) {
    world_water *water = world_water_at(world, index);
    if (!def) {
        drop(water);
        return true;
    }
    reel_water_grid_def grid;
    if (!world_resolve(world, &reel_water_grid_def_fields, def, &grid, sizeof grid) ||
        (grid.follow.id && !world_entity_get(world, grid.follow)))
        return false;
    if (grid.endless && !grid.follow.id)
        return reel_world_fail(world, "grid: endless water needs an entity to `follow`");
    water->grid = grid;
    reel_picture_water shape = world_water_describe(world, index);
    if (!fit(world, water, &shape))
        return false;
    follow(world, index, &shape);
    return true;
}

void world_grid_step(reel_world *world, int index, float dt) {
    world_water *water = world_water_at(world, index);
    reel_picture_water shape = world_water_describe(world, index);
    if ((shape.size.x != water->fitted.x || shape.size.z != water->fitted.y) &&
        !fit(world, water, &shape))
        return;
    reel_waves_step(water->waves, dt, world->def.jobs);
    world_floating_step(world, index);
    follow(world, index, &shape);
}

void world_grid_picture(reel_world *world, int index, reel_picture_effects *all,
                        reel_picture_grid *shown) {
    const world_water *water = world_water_at(world, index);
    const reel_waves_def *def = reel_waves_settings(water->waves);
    int count = def->columns * def->rows, end = all->wave_height_count + count, spout_count;
    const reel_spout_state *spouts = reel_waves_spouts(water->waves, &spout_count);
    if (!REEL_RESERVE(NULL, all->wave_heights, all->wave_height_capacity, end) ||
        !REEL_RESERVE(NULL, all->wave_normals, all->wave_normal_capacity, end) ||
        !REEL_RESERVE(NULL, all->stains, all->stain_capacity, all->stain_count + 4 * count) ||
        !REEL_RESERVE(NULL, all->spouts, all->spout_capacity, all->spout_count + spout_count))
        return;
    reel_vec2 center = reel_waves_center(water->waves);
    *shown = (reel_picture_grid){.columns = def->columns,
                                 .rows = def->rows,
                                 .column_shift = (int)roundf(center.x / def->cell),
                                 .row_shift = (int)roundf(center.y / def->cell),
                                 .center = {center.x - water->origin.x, center.y - water->origin.y},
                                 .cell = def->cell,
                                 .peak = reel_waves_peak(water->waves),
                                 .glow = water->grid.glow,
                                 .open = def->open,
                                 .first_vertex = all->wave_height_count,
                                 .first_stain = -1,
                                 .first_spout = all->spout_count,
                                 .spout_count = spout_count};
    reel_waves_write_surface(water->waves, all->wave_heights + all->wave_height_count,
                             all->wave_normals + all->wave_height_count, world->def.jobs);
    all->wave_height_count = all->wave_normal_count = end;
    if (reel_waves_write_stains(water->waves, all->stains + all->stain_count)) {
        shown->first_stain = all->stain_count;
        all->stain_count += 4 * count;
    }
    for (const reel_spout_state *spout = spouts; spout < spouts + spout_count; spout++)
        all->spouts[all->spout_count++] = (reel_picture_spout){
            {spout->def.place.x - water->origin.x, spout->def.place.y - water->origin.y},
            spout->def.radius,
            spout->height,
            spout->def.speed,
            spout->progress};
}
