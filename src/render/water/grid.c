// The textures of a water's grid: its surface between the last two pictures, and its stains.
#include "render/view_job.h"

#include <stdlib.h>

enum {
    UNIT_STAINS = UNIT_METAL_MAP
};

// A normal that is nearly level would make a slope too steep for a half float.
#define LOWEST_NORMAL 0.02f

static grid_textures *find(const water_set *set, uint64_t water) {
    for (int i = 0; i < set->grid_count; i++)
        if (set->grids[i].water == water)
            return &set->grids[i];
    return NULL;
}

const grid_textures *grid_find(const water_set *set, const reel_picture_water *water) {
    return water->grid.columns > 0 ? find(set, water->key) : NULL;
}

static bool is_within(const reel_picture_effects *all, const reel_picture_grid *grid) {
    if (grid->columns < 2 || grid->columns > REEL_MAX_WAVE_VERTICES || grid->rows < 2 ||
        grid->rows > REEL_MAX_WAVE_VERTICES || !(grid->cell > 0))
        return false;
    int count = grid->columns * grid->rows;
    return grid->first_vertex >= 0 && grid->first_vertex <= all->wave_height_count - count &&
           grid->first_vertex <= all->wave_normal_count - count &&
           (grid->first_stain < 0 || grid->first_stain <= all->stain_count - 4 * count) &&
           grid->first_spout >= 0 && grid->spout_count >= 0 &&
           grid->spout_count <= REEL_MAX_SPOUTS &&
           grid->first_spout <= all->spout_count - grid->spout_count;
}

// The same grid in the previous picture, or NULL.
static const reel_picture_grid *grid_before(const reel_frame *frame,
                                            const reel_picture_water *water) {
    const reel_picture_effects *all = frame->previous ? &frame->previous->effects : NULL;
    for (int i = 0; all && i < all->water_count; i++) {
        const reel_picture_grid *grid = &all->waters[i].grid;
        if (all->waters[i].key == water->key && grid->cell == water->grid.cell &&
            is_within(all, grid))
            return grid;
    }
    return NULL;
}

// The height, and the slopes along X and Z.
static reel_vec3 read_vertex(const reel_picture_effects *all, const reel_picture_grid *grid,
                             int column, int row) {
    int at = grid->first_vertex + row * grid->columns + column;
    float x = (float)all->wave_normals[at].x / 32767, z = (float)all->wave_normals[at].z / 32767;
    float scale = -1 / sqrtf(reel_max(1 - x * x - z * z, LOWEST_NORMAL * LOWEST_NORMAL));
    return reel_v3(all->wave_heights[at], x * scale, z * scale);
}

static void fill_texels(const reel_frame *frame, const reel_picture_water *water,
                        reel_vec4 *texels) {
    const reel_picture_grid *grid = &water->grid;
    const reel_picture_grid *before = frame->blend < 1 ? grid_before(frame, water) : NULL;
    const int columns = grid->columns, rows = grid->rows;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            reel_vec3 vertex = read_vertex(&frame->current->effects, grid, column, row);
            int old_column = before ? column + grid->column_shift - before->column_shift : -1;
            int old_row = before ? row + grid->row_shift - before->row_shift : -1;
            // The edge of an open grid stays level, wherever it was before.
            bool is_edge = column == 0 || row == 0 || column == columns - 1 || row == rows - 1;
            if (grid->open && is_edge)
                vertex = (reel_vec3){0};
            else if (before && old_column >= 0 && old_column < before->columns && old_row >= 0 &&
                     old_row < before->rows)
                vertex = reel_vec3_lerp(
                    read_vertex(&frame->previous->effects, before, old_column, old_row), vertex,
                    frame->blend);
            texels[row * columns + column] = vec4_from(vertex, 0);
        }
    }
    // The curvature gathers sunlight on the bed.
    for (int row = 1; row < rows - 1; row++) {
        reel_vec4 *line = texels + (ptrdiff_t)row * columns;
        for (int i = 1; i < columns - 1; i++)
            line[i].w =
                (line[i + 1].y - line[i - 1].y + line[i + columns].z - line[i - columns].z) /
                (2 * grid->cell);
    }
}

static bool upload(gl_device *device, GLuint *texture, const gl_texture_def *def,
                   reel_error *error) {
    gl_bind_texture(UNIT_STAINS, *texture, 0);
    if (*texture)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, def->width, def->height, GL_RGBA,
                        def->format == GL_RGBA8 ? GL_UNSIGNED_BYTE : GL_FLOAT, def->pixels);
    else
        *texture = gl_texture_create(device, def, error);
    return *texture != 0;
}

static void free_textures(gl_device *device, grid_textures *textures) {
    gl_destroy(device, GL_KIND_TEXTURE, &textures->surface);
    gl_destroy(device, GL_KIND_TEXTURE, &textures->stains);
}

bool grid_update(view_job *job, const reel_picture_water *water, reel_error *error) {
    water_set *set = &job->stage->water;
    gl_device *device = job->stage->device;
    const reel_picture_effects *all = &job->frame->current->effects;
    const reel_picture_grid *grid = &water->grid;
    if (grid->columns == 0)
        return true;
    if (!is_within(all, grid))
        return reel_fail(error, "picture: a water's grid reaches past the end of its arrays");
    if (!REEL_RESERVE(NULL, set->grids, set->grid_capacity, set->grid_count + 1) ||
        !REEL_RESERVE(NULL, set->texels, set->texel_capacity, grid->columns * grid->rows))
        return reel_fail(error, "out of memory for a water's grid");
    grid_textures *textures = find(set, water->key);
    if (!textures) {
        textures = &set->grids[set->grid_count++];
        *textures = (grid_textures){water->key};
    }
    if (textures->columns != grid->columns || textures->rows != grid->rows)
        free_textures(device, textures);
    else if (textures->is_used)
        return true;
    textures->columns = grid->columns;
    textures->rows = grid->rows;
    textures->is_used = true;
    fill_texels(job->frame, water, set->texels);
    // Half floats are slow to convert without a GPU.
    GLenum format = device->software && device->float_filter ? GL_RGBA32F : GL_RGBA16F;
    gl_texture_def def = {grid->columns, grid->rows, format, set->texels};
    if (!upload(device, &textures->surface, &def, error))
        return false;
    if (grid->first_stain < 0)
        return true;
    def = (gl_texture_def){grid->columns, grid->rows, GL_RGBA8, all->stains + grid->first_stain};
    return upload(device, &textures->stains, &def, error);
}

void grid_send(const view_job *job, const program *shader) {
    const reel_picture_grid *grid = &job->water->grid;
    reel_vec4 spouts[REEL_MAX_SPOUTS][2] = {0};
    for (int i = 0; i < grid->spout_count; i++) {
        const reel_picture_spout *spout =
            &job->frame->current->effects.spouts[grid->first_spout + i];
        spouts[i][0] = (reel_vec4){spout->place.x, spout->place.y, spout->radius, spout->height};
        spouts[i][1] = (reel_vec4){spout->speed, spout->progress};
    }
    const reel_vec4 values = {(float)grid->spout_count, grid->glow, grid->first_stain >= 0,
                              grid->open};
    effects_send(shader, "u_grid", &values, 1);
    effects_send(shader, "u_spouts", spouts[0], 2 * REEL_MAX_SPOUTS);
    gl_bind_texture(UNIT_STAINS, grid_find(&job->stage->water, job->water)->stains, 0);
}

void grids_end_frame(water_set *set, gl_device *device) {
    int kept = 0;
    for (int i = 0; i < set->grid_count; i++) {
        if (set->grids[i].is_used) {
            set->grids[i].is_used = false;
            set->grids[kept++] = set->grids[i];
        } else {
            free_textures(device, &set->grids[i]);
        }
    }
    set->grid_count = kept;
}

void grids_free(water_set *set, gl_device *device) {
    for (int i = 0; i < set->grid_count; i++)
        free_textures(device, &set->grids[i]);
    free(set->grids);
    free(set->texels);
}
