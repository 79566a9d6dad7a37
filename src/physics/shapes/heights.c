// Height fields. Each cell is two triangles, cut from its +X corner to its +Z corner.
#include "physics/shapes/geometry.h"

enum {
    MAX_SIDE = 16385,
    SOURCE_BLOCK = 16,
    MOST_SOURCE_CELLS = 2048
};

static bool check_heights(const reel_heights *given, reel_error *error) {
    if (!given || !given->heights)
        return reel_fail(error, "the height field has no heights");
    if (given->columns < 2 || given->rows < 2 || given->columns > MAX_SIDE ||
        given->rows > MAX_SIDE)
        return reel_fail(error, "a height field has 2 to %d heights each way, not %d by %d",
                         MAX_SIDE, given->columns, given->rows);
    float side = given->spacing * reel_max((float)given->columns, (float)given->rows);
    if (!(given->spacing >= 1e-3f && side <= REEL_PHYSICS_RANGE))
        return reel_fail(error, "a height field cannot have a spacing of %g m", given->spacing);
    for (int i = 0; i < given->columns * given->rows; i++)
        if (!(fabsf(given->heights[i]) <= REEL_PHYSICS_RANGE))
            return reel_fail(error, "the height at column %d, row %d is not finite or is too great",
                             i % given->columns, i / given->columns);
    return true;
}

reel_geometry *reel_geometry_heights(reel_arena *arena, const reel_heights *heights,
                                     reel_error *error) {
    if (!check_heights(heights, error))
        return NULL;
    size_t count = (size_t)heights->columns * (size_t)heights->rows;
    size_t cells = heights->surfaces ? (size_t)(heights->columns - 1) * (heights->rows - 1) : 0;
    reel_geometry *field = phys_geometry_allocate(arena, sizeof(float) * count + cells, error);
    if (!field)
        return NULL;
    field->heights = memcpy(field + 1, heights->heights, sizeof(float) * count);
    if (heights->surfaces)
        field->surfaces = memcpy(field->heights + count, heights->surfaces, cells);
    float half_x = (float)(heights->columns - 1) * heights->spacing / 2;
    float half_z = (float)(heights->rows - 1) * heights->spacing / 2;
    field->grid = (reel_height_source){.last_column = heights->columns - 1,
                                       .last_row = heights->rows - 1,
                                       .corner = {-half_x, -half_z},
                                       .spacing = heights->spacing};
    field->bounds = (reel_bounds){{-half_x, INFINITY, -half_z}, {half_x, -INFINITY, half_z}};
    for (size_t i = 0; i < count; i++) {
        field->bounds.min.y = reel_min(field->bounds.min.y, field->heights[i]);
        field->bounds.max.y = reel_max(field->bounds.max.y, field->heights[i]);
    }
    return field;
}

static vec3 grid_point(const reel_height_source *grid, int column, float height, int row) {
    return (vec3){grid->corner.x + (float)column * grid->spacing, height,
                  grid->corner.y + (float)row * grid->spacing};
}

reel_geometry *reel_geometry_height_source(reel_arena *arena, const reel_height_source *source,
                                           reel_error *error) {
    reel_bounds bounds = {grid_point(source, source->first_column, source->low, source->first_row),
                          grid_point(source, source->last_column, source->high, source->last_row)};
    if (!source->read || !(source->spacing >= 1e-3f) || !(bounds.min.x < bounds.max.x) ||
        !(bounds.min.y <= bounds.max.y) || !(bounds.min.z < bounds.max.z) ||
        !is_within(bounds.min, REEL_PHYSICS_RANGE) || !is_within(bounds.max, REEL_PHYSICS_RANGE)) {
        reel_fail(error, "a source of heights needs `read`, a spacing, and a grid within %g m",
                  REEL_PHYSICS_RANGE);
        return NULL;
    }
    reel_geometry *field = phys_geometry_allocate(arena, 0, error);
    if (field) {
        field->grid = *source;
        field->bounds = bounds;
    }
    return field;
}

// Some of a field's heights, from a column and a row on.
typedef struct height_window {
    const reel_geometry *field;
    const float *heights;
    int column, row, stride;
} height_window;

// The first and the last of some cells.
typedef struct cell_range {
    int left, top, right, bottom;
} cell_range;

static const float *height_at(const height_window *window, int column, int row) {
    return &window->heights[(row - window->row) * window->stride + column - window->column];
}

static vec3 grid_corner(const height_window *window, int column, int row) {
    return grid_point(&window->field->grid, column, *height_at(window, column, row), row);
}

static vec3 wing_or(const height_window *window, int column, int row, vec3 folded) {
    const reel_height_source *grid = &window->field->grid;
    bool inside = column >= grid->first_column && row >= grid->first_row &&
                  column <= grid->last_column && row <= grid->last_row;
    return inside ? grid_corner(window, column, row) : folded;
}

static void visit_cell(const height_window *window, int x, int z, triangle_visitor visit,
                       void *context) {
    const reel_geometry *field = window->field;
    vec3 near = grid_corner(window, x, z);
    vec3 right = grid_corner(window, x + 1, z);
    vec3 front = grid_corner(window, x, z + 1);
    vec3 far = grid_corner(window, x + 1, z + 1);
    // The numbers of a source's cells repeat, far apart.
    int cell = field->heights ? z * field->grid.last_column + x : (z & 0x7fff) << 15 | (x & 0x7fff);
    int surfaces[2] = {0};
    for (int i = 0; i < 2; i++) {
        float inset = field->grid.spacing * (float)(i + 1) / 3;
        if (field->surfaces)
            surfaces[i] = field->surfaces[cell];
        else if (field->grid.surface)
            surfaces[i] =
                field->grid.surface(field->grid.context, near.x + inset, near.z + inset) & 255;
    }
    visit(context, &(triangle){{near, front, right},
                               {wing_or(window, x - 1, z + 1, right), far,
                                wing_or(window, x + 1, z - 1, front)},
                               2 * cell,
                               surfaces[0],
                               true});
    visit(context,
          &(triangle){{far, right, front},
                      {wing_or(window, x + 2, z, front), near, wing_or(window, x, z + 2, right)},
                      2 * cell + 1,
                      surfaces[1],
                      true});
}

static void visit_above(const height_window *window, cell_range cells, float low,
                        triangle_visitor visit, void *context) {
    for (int z = cells.top; z <= cells.bottom; z++) {
        for (int x = cells.left; x <= cells.right; x++) {
            const float *row = height_at(window, x, z), *next = row + window->stride;
            if (low <= reel_max(reel_max(row[0], row[1]), reel_max(next[0], next[1])))
                visit_cell(window, x, z, visit, context);
        }
    }
}

static int least(int a, int b) {
    return a < b ? a : b;
}

// Reads block by block, with the rim that the wings of triangles need.
static void visit_source(const reel_geometry *field, cell_range cells, float low,
                         triangle_visitor visit, void *context) {
    const reel_height_source *grid = &field->grid;
    float heights[(SOURCE_BLOCK + 3) * (SOURCE_BLOCK + 3)];
    for (int top = cells.top; top <= cells.bottom; top += SOURCE_BLOCK) {
        for (int left = cells.left; left <= cells.right; left += SOURCE_BLOCK) {
            cell_range block = {left, top, least(left + SOURCE_BLOCK - 1, cells.right),
                                least(top + SOURCE_BLOCK - 1, cells.bottom)};
            height_window window = {field, heights, left - (left > grid->first_column),
                                    top - (top > grid->first_row)};
            window.stride = least(block.right + 2, grid->last_column) - window.column + 1;
            grid->read(grid->context, window.column, window.row, window.stride,
                       least(block.bottom + 2, grid->last_row) - window.row + 1, heights);
            visit_above(&window, block, low, visit, context);
        }
    }
}

static int cell_at(float offset, float spacing, int first, int last) {
    return (int)floorf(reel_clamp(offset / spacing, (float)first, (float)(last - 1)));
}

void phys_heights_in(const reel_geometry *field, reel_bounds box, triangle_visitor visit,
                     void *context) {
    const reel_height_source *grid = &field->grid;
    reel_bounds whole = field->bounds;
    whole.min.y = -INFINITY;
    if (!bounds_overlap(&box, &whole))
        return;
    float spacing = grid->spacing;
    cell_range cells = {
        cell_at(box.min.x - grid->corner.x, spacing, grid->first_column, grid->last_column),
        cell_at(box.min.z - grid->corner.y, spacing, grid->first_row, grid->last_row),
        cell_at(box.max.x - grid->corner.x, spacing, grid->first_column, grid->last_column),
        cell_at(box.max.z - grid->corner.y, spacing, grid->first_row, grid->last_row)};
    if (field->heights) {
        visit_above(&(height_window){field, field->heights, 0, 0, grid->last_column + 1}, cells,
                    box.min.y, visit, context);
        return;
    }
    // A box that covers much of an endless grid would never be done.
    cells.right = least(cells.right, cells.left + MOST_SOURCE_CELLS);
    cells.bottom = least(cells.bottom, cells.top + MOST_SOURCE_CELLS);
    visit_source(field, cells, box.min.y, visit, context);
}

void phys_heights_along(const reel_geometry *field, const box_sweep *sweep, triangle_visitor visit,
                        void *context) {
    vec3 half = add(sweep->half, splat(1e-3f));
    vec3 low = sub(sub(field->bounds.min, half), sweep->center);
    vec3 high = sub(add(field->bounds.max, half), sweep->center);
    float enter = 0;
    float leave = sweep->fraction;
    for (int axis = 0; axis < 3; axis++) {
        float motion = component(sweep->motion, axis);
        float rate = fabsf(motion) > 1e-20f ? 1 / motion : 1e20f;
        float near = component(low, axis) * rate;
        float far = component(high, axis) * rate;
        enter = reel_max(enter, reel_min(near, far));
        leave = reel_min(leave, reel_max(near, far));
    }
    if (enter > leave)
        return;
    // It goes in strides of about a cell, or of the moving box if that is larger.
    float stride = reel_max(field->grid.spacing, 2 * reel_max(half.x, half.z));
    float across = reel_max(fabsf(sweep->motion.x), fabsf(sweep->motion.z));
    int strides = 1 + (int)reel_min((leave - enter) * across / stride, 2 * MAX_SIDE);
    float part = (leave - enter) / (float)strides;
    for (int i = 0; i < strides && enter + part * (float)i <= sweep->fraction; i++) {
        vec3 center = add_scaled(sweep->center, sweep->motion, enter + part * (float)i);
        phys_heights_in(field,
                        bounds_sweep(bounds_around(center, half), scale(sweep->motion, part)),
                        visit, context);
    }
}
