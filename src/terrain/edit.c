// Changes to a terrain. A square is copied from the landscape the first time that it changes.
#include "landscape.h"

#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>

#include "base/internal.h"
#include "reel_fields.h"

enum {
    MOST_BRUSH_CELLS = 512
};

#define MOST_HEIGHT 1e5f

// Changes one height and its paint.
typedef void (*point_change)(const void *context, int column, int row, float *height,
                             uint8_t *paint);

void reel_terrain_reset(reel_terrain *terrain) {
    if (terrain->arena) {
        reel_arena_free(terrain->arena, terrain->patches,
                        sizeof *terrain->patches * terrain->patch_capacity);
        reel_arena_free(terrain->arena, terrain->order, sizeof(int) * terrain->order_capacity);
    } else {
        free(terrain->patches);
        free(terrain->order);
    }
    *terrain = (reel_terrain){terrain->landscape, terrain->arena};
}

void terrain_patch_start(const reel_landscape *land, reel_terrain_patch *patch) {
    reel_terrain_rect rect = {patch->x * PATCH, patch->z * PATCH, PATCH, PATCH};
    landscape_read(land, rect, patch->heights, PATCH);
    memset(patch->paint, 0, sizeof patch->paint);
    for (int i = 0; land->paint && i < PATCH * PATCH; i++) {
        int column = rect.x + i % PATCH, row = rect.z + i / PATCH;
        bool is_inside = column < land->columns && row < land->rows;
        int layer = is_inside ? land->paint[row * land->columns + column] : 0;
        if (layer > 0)
            patch->paint[i * LAYERS + layer - 1] = 255;
    }
}

reel_terrain_patch *terrain_patch_open(reel_terrain *terrain, int x, int z) {
    reel_terrain_patch *patch = terrain_find_patch(terrain, x, z);
    int count = terrain->patch_count;
    if (patch ||
        !REEL_RESERVE(terrain->arena, terrain->order, terrain->order_capacity, count + 1) ||
        !REEL_RESERVE(terrain->arena, terrain->patches, terrain->patch_capacity, count + 1))
        return patch;
    int place = terrain_patch_place(terrain, x, z);
    memmove(terrain->order + place + 1, terrain->order + place, sizeof(int) * (count - place));
    terrain->order[place] = terrain->patch_count++;
    patch = &terrain->patches[count];
    patch->hash = 0;
    patch->x = x;
    patch->z = z;
    terrain_patch_start(terrain->landscape, patch);
    return patch;
}

void terrain_patch_seal(reel_terrain *terrain, reel_terrain_patch *patch) {
    terrain->edit_hash -= patch->hash;
    patch->hash = reel_hash_bytes(0, &patch->x, sizeof *patch - offsetof(reel_terrain_patch, x));
    terrain->edit_hash += patch->hash;
    for (int i = 0; i < PATCH * PATCH; i++) {
        terrain->low = reel_min(terrain->low, patch->heights[i]);
        terrain->high = reel_max(terrain->high, patch->heights[i]);
    }
}

// The part of a rectangle that is within these columns and rows.
static reel_terrain_rect overlap(reel_terrain_rect rect, int left, int top, int right, int bottom) {
    int x = rect.x > left ? rect.x : left, z = rect.z > top ? rect.z : top;
    return (reel_terrain_rect){x, z, clamp_int(rect.x + rect.columns, x, right + 1) - x,
                               clamp_int(rect.z + rect.rows, z, bottom + 1) - z};
}

static bool change_rect(reel_terrain *terrain, reel_terrain_rect rect, point_change change,
                        const void *context, reel_error *error) {
    const reel_terrain_grid *grid = &terrain->landscape->grid;
    if (rect.x > grid->last_column || rect.z > grid->last_row)
        return true;
    rect = overlap(rect, grid->first_column, grid->first_row, grid->last_column, grid->last_row);
    if (rect.columns <= 0 || rect.rows <= 0)
        return true;
    for (int top = rect.z & -PATCH; top < rect.z + rect.rows; top += PATCH) {
        for (int left = rect.x & -PATCH; left < rect.x + rect.columns; left += PATCH) {
            reel_terrain_patch *patch = terrain_patch_open(terrain, left / PATCH, top / PATCH);
            if (!patch)
                return reel_arena_fail(terrain->arena, error);
            reel_terrain_rect part = overlap(rect, left, top, left + PATCH - 1, top + PATCH - 1);
            for (int i = 0; i < part.columns * part.rows; i++) {
                int column = part.x + i % part.columns, row = part.z + i / part.columns;
                int at = (row - top) * PATCH + column - left;
                change(context, column, row, &patch->heights[at], &patch->paint[at * LAYERS]);
            }
            terrain_patch_seal(terrain, patch);
        }
    }
    return true;
}

typedef struct dab {
    reel_brush_def def;
    const reel_terrain_grid *grid;
    int layer;
    // For smoothing: the heights as they were, in a rectangle with a rim.
    reel_terrain_rect around;
    float *before;
} dab;

static float strength_at(const dab *brush, int column, int row) {
    const reel_terrain_grid *grid = brush->grid;
    float x = grid->corner.x + (float)column * grid->spacing - brush->def.position.x;
    float z = grid->corner.y + (float)row * grid->spacing - brush->def.position.z;
    float inside = 1 - sqrtf(x * x + z * z) / brush->def.radius;
    return smooth_step(inside / reel_max(1 - brush->def.hardness, 1e-6f));
}

static float mean_around(const dab *brush, int column, int row) {
    int stride = brush->around.columns;
    const float *at = brush->before + (row - brush->around.z) * stride + column - brush->around.x;
    float sum = 0;
    for (int i = 0; i < 9; i++)
        sum += at[(i / 3 - 1) * stride + i % 3 - 1];
    return sum / 9;
}

// Others round down and the layer rounds up, so that faint dabs add up and shares never pass 255.
static void shift_paint(uint8_t *paint, int layer, float share) {
    int others = 0;
    for (int i = 0; i < LAYERS; i++) {
        if (i != layer) {
            paint[i] = (uint8_t)((float)paint[i] * (1 - share));
            others += paint[i];
        }
    }
    if (layer >= 0)
        paint[layer] =
            (uint8_t)clamp_int((int)ceilf(reel_lerp(paint[layer], 255, share)), 0, 255 - others);
}

static void apply_dab(const void *context, int column, int row, float *height, uint8_t *paint) {
    const dab *brush = context;
    float amount = brush->def.amount * strength_at(brush, column, row);
    float share = reel_clamp(amount, 0, 1);
    if (amount == 0)
        return;
    if (brush->def.mode == REEL_BRUSH_MODE_RAISE)
        *height += amount;
    else if (brush->def.mode == REEL_BRUSH_MODE_FLATTEN)
        *height = *height * (1 - share) + brush->def.position.y * share;
    else if (brush->def.mode == REEL_BRUSH_MODE_SMOOTH)
        *height = reel_lerp(*height, mean_around(brush, column, row), share);
    else
        shift_paint(paint, brush->layer, share);
    *height = reel_clamp(*height, -MOST_HEIGHT, MOST_HEIGHT);
}

bool reel_terrain_brush(reel_terrain *terrain, const reel_brush_def *def, reel_error *error) {
    const reel_terrain_grid *grid = &terrain->landscape->grid;
    dab brush = {def ? *def : (reel_brush_def){0}, grid, -1};
    if (!reel_fields_resolve(&reel_brush_def_fields, &brush.def, error))
        return false;
    if (brush.def.radius > MOST_BRUSH_CELLS * grid->spacing)
        return reel_fail(error, "radius: must be at most %g m on this terrain, not %g",
                         MOST_BRUSH_CELLS * grid->spacing, brush.def.radius);
    if ((brush.def.mode == REEL_BRUSH_MODE_PAINT) != (brush.def.layer && brush.def.layer[0]))
        return reel_fail(error, "mode \"paint\" needs a layer, and no other mode takes one");
    if (brush.def.mode == REEL_BRUSH_MODE_PAINT &&
        !landscape_find_layer(terrain->landscape, brush.def.layer, &brush.layer, error))
        return false;
    float reach = brush.def.radius / grid->spacing;
    int x = (int)ceilf((brush.def.position.x - grid->corner.x) / grid->spacing - reach);
    int z = (int)ceilf((brush.def.position.z - grid->corner.y) / grid->spacing - reach);
    int side = (int)(2 * reach) + 1;
    if (brush.def.mode == REEL_BRUSH_MODE_SMOOTH) {
        brush.around = (reel_terrain_rect){x - 1, z - 1, side + 2, side + 2};
        brush.before = malloc(sizeof(float) * (side + 2) * (side + 2));
        if (!brush.before)
            return reel_fail(error, "out of memory");
        reel_terrain_read(terrain, brush.around, brush.before);
    }
    bool is_done =
        change_rect(terrain, (reel_terrain_rect){x, z, side, side}, apply_dab, &brush, error);
    free(brush.before);
    return is_done;
}

static void apply_area(const void *context, int column, int row, float *height, uint8_t *paint) {
    const reel_terrain_area_def *area = context;
    int at = (row - area->row) * area->columns + column - area->column;
    if (area->height_count > 0)
        *height = area->heights[at];
    for (int i = 0; area->paint_count > 0 && i < LAYERS; i++)
        paint[i] = area->paint[at] == i + 1 ? 255 : 0;
}

static bool check_area(const reel_terrain_area_def *area, int layer_count, reel_error *error) {
    if (area->height_count > 0 && area->paint_count > 0 && area->height_count != area->paint_count)
        return reel_fail(error, "paint: has %d items, but there are %d heights", area->paint_count,
                         area->height_count);
    for (int i = 0; i < area->height_count; i++)
        if (!(fabsf(area->heights[i]) <= MOST_HEIGHT))
            return reel_fail(error, "heights: item %d is not within %g m", i + 1, MOST_HEIGHT);
    for (int i = 0; i < area->paint_count; i++)
        if (area->paint[i] > layer_count)
            return reel_fail(error, "paint: item %d is %d, but there are %d layers", i + 1,
                             area->paint[i], layer_count);
    return true;
}

bool reel_terrain_write(reel_terrain *terrain, const reel_terrain_area_def *def,
                        reel_error *error) {
    reel_terrain_area_def area = def ? *def : (reel_terrain_area_def){0};
    if (!reel_fields_resolve(&reel_terrain_area_def_fields, &area, error) ||
        !check_area(&area, terrain->landscape->def.layer_count, error))
        return false;
    int count = area.height_count > 0 ? area.height_count : area.paint_count;
    if (count == 0)
        return reel_fail(error, "give heights or paint");
    bool is_square = area.columns == 0;
    area.columns = is_square ? (int)sqrt(count) : area.columns;
    int rows = is_square ? area.columns : count / area.columns;
    if (rows * area.columns != count)
        return reel_fail(error, "%d values do not fill %s", count,
                         is_square ? "a square; give columns" : "whole rows");
    return change_rect(terrain, (reel_terrain_rect){area.column, area.row, area.columns, rows},
                       apply_area, &area, error);
}
