#include "plain_waves.h"

#include <stdlib.h>

bool plain_waves_copy(plain_waves *plain, const reel_waves *waves) {
    const reel_waves_def *def = reel_waves_settings(waves);
    size_t count = (size_t)def->columns * (size_t)def->rows;
    float *block = calloc(4 * count, sizeof *block);
    *plain = (plain_waves){*def, block};
    if (!block)
        return false;
    plain->velocities = block + count;
    plain->viscosities = block + 2 * count;
    plain->pressures = block + 3 * count;
    for (int row = 0; row < def->rows; row++) {
        for (int column = 0; column < def->columns; column++) {
            reel_vec2 place = {((float)column - (float)(def->columns - 1) / 2) * def->cell,
                               ((float)row - (float)(def->rows - 1) / 2) * def->cell};
            reel_wave_sample sample = reel_waves_sample(waves, place);
            plain->heights[row * def->columns + column] = sample.height;
            plain->viscosities[row * def->columns + column] = sample.viscosity;
        }
    }
    return true;
}

void plain_waves_free(plain_waves *plain) {
    free(plain->heights);
    plain->heights = NULL;
}

// Beyond an edge, the neighbour is the vertex itself.
typedef struct neighbours {
    float left, right, above, below;
} neighbours;

static inline neighbours around(const float *values, int column, int row, int columns, int rows) {
    int at = row * columns + column;
    return (neighbours){
        values[column > 0 ? at - 1 : at], values[column < columns - 1 ? at + 1 : at],
        values[row > 0 ? at - columns : at], values[row < rows - 1 ? at + columns : at]};
}

void plain_waves_step(plain_waves *plain, float dt) {
    const reel_waves_def def = plain->def;
    const float mobility = dt / (def.cell * def.cell), kept = 1 / (1 + def.damping * dt);
    for (int i = 0; i < def.columns * def.rows; i++)
        plain->pressures[i] = def.speed * def.speed * plain->heights[i] +
                              plain->viscosities[i] * plain->velocities[i];
    for (int row = 0; row < def.rows; row++) {
        for (int column = 0; column < def.columns; column++) {
            int at = row * def.columns + column;
            neighbours near = around(plain->pressures, column, row, def.columns, def.rows);
            float push =
                near.left + near.right + near.above + near.below - 4 * plain->pressures[at];
            float velocity = (plain->velocities[at] + push * mobility) * kept;
            // Subnormal numbers would slow it down.
            plain->velocities[at] = fabsf(velocity) > 1e-12f ? velocity : 0;
            plain->heights[at] += plain->velocities[at] * dt;
        }
    }
}

void plain_waves_write_surface(const plain_waves *plain, float *heights,
                               reel_wave_normal *normals) {
    const reel_waves_def def = plain->def;
    for (int row = 0; row < def.rows; row++) {
        for (int column = 0; column < def.columns; column++) {
            int at = row * def.columns + column;
            neighbours near = around(plain->heights, column, row, def.columns, def.rows);
            reel_vec3 normal = {near.left - near.right, 2 * def.cell, near.above - near.below};
            float scale = 32767 / reel_vec3_length(normal);
            heights[at] = plain->heights[at];
            normals[at] =
                (reel_wave_normal){(int16_t)(normal.x * scale), (int16_t)(normal.z * scale)};
        }
    }
}
