// Water: the ripples on it, its reflections, the murk in it, and its surface.
#ifndef REEL_RENDER_WATER_H
#define REEL_RENDER_WATER_H

#include <reel/render.h>

#include "render/programs.h"

enum {
    // The nearest that a view sees.
    MOST_WATERS_IN_VIEW = 16
};

// The cells that a wave equation runs on. They cover a water, or the part of a large one that a
// player looks at.
typedef struct ripple_grid {
    reel_vec2 corner; // in the water's own axes
    float cell;
    int columns, rows;
    int steps_a_second;
    float speed;
    int is_partial;
} ripple_grid;

typedef struct ripple_field {
    uint64_t water;
    int player; // whose view a partial grid follows
    ripple_grid grid;
    // Each holds heights, and how much they changed in the last step. The first is the newer.
    gl_target states[2];
    int64_t step;
    uint64_t history; // a hash of the grid and of the ripples that have gone into it
    bool is_used;
} ripple_field;

// A water's moving surface, at the frame's moment.
typedef struct grid_textures {
    uint64_t water;
    // Heights and slopes; and stains, which are kept while the grid has none.
    GLuint surface, stains;
    int columns, rows;
    bool is_used;
} grid_textures;

// Starts zeroed.
typedef struct water_set {
    grid_textures *grids;
    int grid_count, grid_capacity;
    reel_vec4 *texels;
    int texel_capacity;
    ripple_field *fields;
    int field_count, field_capacity;
    // The water whose reflection is being drawn, and which side of it that is for.
    const reel_picture_water *mirroring;
    float mirrored_side;
} water_set;

// A water as one view sees it.
typedef struct seen_water {
    reel_picture_water water; // at the frame's moment
    float distance;
    const gl_target *reflection;
} seen_water;

struct view_job;

// ripples.c

// Brings the ripples of a water to the frame's moment.
bool ripples_update(struct view_job *job, const reel_picture_water *water, reel_error *error);
// NULL if the water is still.
const ripple_field *ripples_find(const struct view_job *job, const reel_picture_water *water);
// The part of a step that has passed since the field's last.
float ripples_lead(const ripple_field *field, const reel_frame *frame);
// Frees the fields that were not updated since the last call.
void ripples_end_frame(water_set *set, gl_device *device);
void ripples_free(water_set *set, gl_device *device);

// grid.c

// Uploads a water's grid, once in a frame.
bool grid_update(struct view_job *job, const reel_picture_water *water, reel_error *error);
// NULL if the water has no grid.
const grid_textures *grid_find(const water_set *set, const reel_picture_water *water);
// Gives water_surface.glsl the stains and the spouts of `job->water`.
void grid_send(const struct view_job *job, const program *shader);
// Frees the grids that were not updated since the last call.
void grids_end_frame(water_set *set, gl_device *device);
void grids_free(water_set *set, gl_device *device);

// water.c

// The pass that finds the waters in view, and draws their ripples and reflections.
bool water_prepare(struct view_job *job, reel_error *error);
// The pass that draws them. It leaves the nearest as `job->water`.
bool water_draw(struct view_job *job, reel_error *error);
// 1 if the view is from above the surface, and -1 if from below.
float water_side(const struct view_job *job, const reel_picture_water *water);
// Gives a program that includes water.glsl `job->water`.
void water_send(const struct view_job *job, const program *shader);

#endif
