#include "fractal.h"

#include <string.h>

enum {
    // New points lie on a cubic through four neighbours, which avoids the creases of a plain mean.
    // A square step reads diamonds 3 away, and those read corners 3 further.
    REACH = 6,
    STRIDE = FRACTAL_CHUNK + 2 * REACH + 4,
    MOST_LEVELS = 32
};

typedef struct displacer {
    uint32_t seed, mask;
    int x, z; // of the first point of the work area
    float amplitude;
    bool has_smooth_lows;
} displacer;

static uint32_t period_mask(const fractal *def, int level) {
    if (def->period_level == 0)
        return UINT32_MAX;
    return def->period_level > level ? (1U << (def->period_level - level)) - 1 : 0;
}

static uint32_t level_seed(const fractal *def, int level) {
    return lattice_hash(def->seed, (uint32_t)level, 0);
}

static void read_top(const fractal *def, reel_terrain_rect rect, float *out, int stride) {
    if (def->top) {
        float packed[FRACTAL_CHUNK * FRACTAL_CHUNK];
        reel_terrain_read(def->top, rect, packed);
        for (int z = 0; z < rect.rows; z++)
            memcpy(out + z * stride, packed + z * rect.columns, sizeof(float) * rect.columns);
        return;
    }
    uint32_t seed = level_seed(def, def->top_level), mask = period_mask(def, def->top_level);
    int shift = rect.level - def->top_level;
    for (int z = 0; z < rect.rows; z++)
        for (int x = 0; x < rect.columns; x++)
            out[z * stride + x] = lattice_noise(seed, (uint32_t)(rect.x + x) << shift & mask,
                                                (uint32_t)(rect.z + z) << shift & mask);
}

// Sets a point from its neighbours along two lines, whose steps are `a` and `b`.
static inline void displace(const displacer *by, float *work, int x, int z, int a, int b) {
    float *at = work + z * STRIDE + x;
    float near = (at[-a] + at[a]) + (at[-b] + at[b]);
    float far = (at[-3 * a] + at[3 * a]) + (at[-3 * b] + at[3 * b]);
    float mean = (9 * near - far) / 32;
    float strength = by->has_smooth_lows ? reel_clamp(0.85f + 0.5f * mean, 0.45f, 1.2f) : 1;
    float noise =
        lattice_noise(by->seed, (uint32_t)(by->x + x) & by->mask, (uint32_t)(by->z + z) & by->mask);
    *at = mean + noise * by->amplitude * strength;
}

// Doubles a rectangle. All but the outer REACH points of the result are set.
static void subdivide(const displacer *by, const float *coarse, int columns, int rows,
                      float *work) {
    int width = 2 * columns - 1, height = 2 * rows - 1;
    for (int z = 0; z < rows; z++)
        for (int x = 0; x < columns; x++)
            work[2 * (z * STRIDE + x)] = coarse[z * STRIDE + x];
    for (int z = 3; z < height - 3; z += 2)
        for (int x = 3; x < width - 3; x += 2)
            displace(by, work, x, z, STRIDE + 1, STRIDE - 1);
    for (int z = REACH; z < height - REACH; z++)
        for (int x = REACH + 1 - z % 2; x < width - REACH; x += 2)
            displace(by, work, x, z, 1, STRIDE);
}

static reel_terrain_rect source_of(reel_terrain_rect rect) {
    int x = (rect.x - REACH) >> 1, z = (rect.z - REACH) >> 1;
    return (reel_terrain_rect){x, z, ((rect.x + rect.columns + REACH) >> 1) - x + 1,
                               ((rect.z + rect.rows + REACH) >> 1) - z + 1, rect.level + 1};
}

void fractal_read(const fractal *def, reel_terrain_rect rect, float *out, int stride) {
    reel_terrain_rect chain[MOST_LEVELS] = {rect};
    int depth = 0;
    for (; chain[depth].level < def->top_level; depth++)
        chain[depth + 1] = source_of(chain[depth]);
    float areas[2][STRIDE * STRIDE];
    const float *made = areas[depth % 2];
    read_top(def, chain[depth], areas[depth % 2], STRIDE);
    float amplitude = def->amplitude;
    for (; depth > 0; depth--) {
        reel_terrain_rect coarse = chain[depth], fine = chain[depth - 1];
        displacer by = {level_seed(def, fine.level),
                        period_mask(def, fine.level),
                        2 * coarse.x,
                        2 * coarse.z,
                        amplitude,
                        def->has_smooth_lows};
        float *work = areas[(depth - 1) % 2];
        subdivide(&by, made, coarse.columns, coarse.rows, work);
        made = work + (fine.z - by.z) * STRIDE + (fine.x - by.x);
        amplitude *= def->roughness;
    }
    for (int z = 0; z < rect.rows; z++)
        memcpy(out + z * stride, made + z * STRIDE, sizeof(float) * rect.columns);
}
