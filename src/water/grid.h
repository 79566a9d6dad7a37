// The inside of a grid of waves.
#ifndef REEL_WATER_GRID_H
#define REEL_WATER_GRID_H

#include <reel/waves.h>

#include "base/simd.h"

enum {
    // Rows are padded with zeros to a multiple of the widest vector.
    WAVE_PADDING = 16,
    // A row with room for a vector before it and after it.
    WAVE_LONGEST_ROW = REEL_MAX_WAVE_VERTICES + 2 * WAVE_PADDING,
    // Heights, velocities and viscosities.
    WAVE_PLANES = 3,
    STAIN_PLANES = 4,
    // The cells along each side of an open grid that swallow waves.
    WAVE_BEACH = 8
};

#define NORMAL_SCALE 32767.0f
// What is smaller becomes 0, because subnormal numbers are slow.
#define NEGLIGIBLE 1e-12f

struct reel_waves {
    reel_arena *arena;
    reel_waves_def def;
    int stride;
    // How many cells it has been shifted by.
    int column_shift, row_shift;
    // One block, which starts at `heights`.
    float *heights, *velocities, *viscosities;
    // Red, green and blue times alpha, and alpha; or NULL.
    float *stains;
    // No vertex is further from level, spouts apart.
    float peak;
    bool is_still;
    reel_spout_state spouts[REEL_MAX_SPOUTS];
    int spout_count;
};

// Vertices, both ends included. It is empty if either pair is out of order.
typedef struct wave_patch {
    int left, right, top, bottom;
} wave_patch;

// One stable step. A vertex's pressure is stiffness * height + viscosity * mobility * velocity.
typedef struct wave_step {
    float dt, stiffness, mobility, most_viscosity, kept;
} wave_step;

// How much of a vertex's stain stays, and how much comes from each neighbour.
typedef struct stain_step {
    float own, left, right, above, below;
    // What a neighbour beyond an edge counts as, times the vertex at that edge.
    float left_edge, right_edge, top_edge, bottom_edge;
} stain_step;

static inline size_t waves_plane_size(const reel_waves *waves) {
    return (size_t)waves->stride * (size_t)waves->def.rows;
}

static inline size_t waves_index(const reel_waves *waves, int column, int row) {
    return (size_t)row * (size_t)waves->stride + (size_t)column;
}

// waves.c

// Zeroed planes from the grid's arena or the heap, or NULL.
float *waves_allocate(const reel_waves *waves, int planes);
// A place as a column and a row, which need be neither whole nor on the grid.
reel_vec2 waves_locate(const reel_waves *waves, reel_vec2 place);
// The vertices within a number of cells of such a spot.
wave_patch waves_patch(const reel_waves *waves, reel_vec2 spot, float reach);

// spouts.c

void waves_step_spouts(reel_waves *waves, float seconds);
// Adds the spouts to the heights of some vertices of a row. `heights` starts at column `first`.
void waves_raise_spouts(const reel_waves *waves, int row, int first, int last, float *heights);
reel_vec3 waves_spout_velocity(const reel_waves *waves, reel_vec2 place);

// kernels.simd.c

// Returns the largest height and the largest speed.
SIMD_DECLARE(reel_vec2, waves_advance, reel_waves *waves, const wave_step *step);
// Returns the largest value.
SIMD_DECLARE(float, waves_diffuse, const reel_waves *waves, float *plane, const stain_step *step);
SIMD_DECLARE(void, waves_shade, const reel_waves *waves, float *heights, reel_wave_normal *normals);

#endif
