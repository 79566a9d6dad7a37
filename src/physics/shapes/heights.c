// Height fields. Each cell is two triangles, cut from its +X corner to its +Z corner.
#include "physics/shapes/geometry.h"

enum {
    MAX_SIDE = 16385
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
    field->columns = heights->columns;
    field->rows = heights->rows;
    field->spacing = heights->spacing;
    float half_x = (float)(field->columns - 1) * field->spacing / 2;
    float half_z = (float)(field->rows - 1) * field->spacing / 2;
    field->bounds = (reel_bounds){{-half_x, INFINITY, -half_z}, {half_x, -INFINITY, half_z}};
    for (size_t i = 0; i < count; i++) {
        field->bounds.min.y = reel_min(field->bounds.min.y, field->heights[i]);
        field->bounds.max.y = reel_max(field->bounds.max.y, field->heights[i]);
    }
    return field;
}

static vec3 grid_corner(const reel_geometry *field, int column, int row) {
    return (vec3){field->bounds.min.x + (float)column * field->spacing,
                  field->heights[row * field->columns + column],
                  field->bounds.min.z + (float)row * field->spacing};
}

static vec3 wing_or(const reel_geometry *field, int column, int row, vec3 folded) {
    bool inside = column >= 0 && row >= 0 && column < field->columns && row < field->rows;
    return inside ? grid_corner(field, column, row) : folded;
}

static void visit_cell(const reel_geometry *field, int x, int z, triangle_visitor visit,
                       void *context) {
    vec3 near = grid_corner(field, x, z);
    vec3 right = grid_corner(field, x + 1, z);
    vec3 front = grid_corner(field, x, z + 1);
    vec3 far = grid_corner(field, x + 1, z + 1);
    int cell = z * (field->columns - 1) + x;
    int surface = field->surfaces ? field->surfaces[cell] : 0;
    visit(context, &(triangle){{near, front, right},
                               {wing_or(field, x - 1, z + 1, right), far,
                                wing_or(field, x + 1, z - 1, front)},
                               2 * cell,
                               surface,
                               true});
    visit(context,
          &(triangle){{far, right, front},
                      {wing_or(field, x + 2, z, front), near, wing_or(field, x, z + 2, right)},
                      2 * cell + 1,
                      surface,
                      true});
}

static int cell_at(float offset, float spacing, int corner_count) {
    return (int)reel_clamp(offset / spacing, 0, (float)(corner_count - 2));
}

void phys_heights_in(const reel_geometry *field, reel_bounds box, triangle_visitor visit,
                     void *context) {
    reel_bounds whole = field->bounds;
    whole.min.y = -INFINITY;
    if (!bounds_overlap(&box, &whole))
        return;
    int first_x = cell_at(box.min.x - whole.min.x, field->spacing, field->columns);
    int last_x = cell_at(box.max.x - whole.min.x, field->spacing, field->columns);
    int last_z = cell_at(box.max.z - whole.min.z, field->spacing, field->rows);
    for (int z = cell_at(box.min.z - whole.min.z, field->spacing, field->rows); z <= last_z; z++) {
        const float *row = &field->heights[z * field->columns];
        const float *next = row + field->columns;
        for (int x = first_x; x <= last_x; x++)
            if (box.min.y <= reel_max(reel_max(row[x], row[x + 1]), reel_max(next[x], next[x + 1])))
                visit_cell(field, x, z, visit, context);
    }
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
    float stride = reel_max(field->spacing, 2 * reel_max(half.x, half.z));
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
