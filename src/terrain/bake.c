// Bakes the look of the ground: the layers' colours, darker in hollows, and the normals of the
// finer fractal. A sample depends only on where it is, so rectangles meet exactly.
#include "landscape.h"

#include <stdlib.h>

enum {
    // Hollows are measured on a grid of at least this level.
    HOLLOW_LEVEL = 2,
    SRGB_STEPS = 1024
};

// A grid of a coarser level, with `width` values at each sample, that covers a rectangle.
typedef struct coarse_grid {
    reel_terrain_rect rect;
    int shift, width;
    float *values;
} coarse_grid;

typedef struct baker {
    const reel_terrain *terrain;
    const reel_landscape *land;
    const reel_terrain_bake_job *job;
    reel_terrain_rect rect;
    // With a rim of one sample.
    float *heights;
    // The rise of the real ground along X and Z; how hollow it is; and the paint and the sunshine,
    // if it has them.
    coarse_grid rises, hollows, paint, sunshine;
    reel_vec3 to_sun;
    float linear[256];
    // By the root of the light.
    uint8_t srgb[SRGB_STEPS + 1];
} baker;

static reel_terrain_rect with_rim(reel_terrain_rect rect) {
    return (reel_terrain_rect){rect.x - 1, rect.z - 1, rect.columns + 2, rect.rows + 2, rect.level};
}

static float *read_with_rim(const reel_terrain *terrain, reel_terrain_rect rect) {
    rect = with_rim(rect);
    float *heights = malloc(sizeof(float) * rect.columns * rect.rows);
    if (heights)
        reel_terrain_read(terrain, rect, heights);
    return heights;
}

static float step_of(const reel_landscape *land, int level) {
    return ldexpf(land->grid.spacing, level);
}

static bool start_grid(coarse_grid *grid, reel_terrain_rect rect, int least_level, int width) {
    int shift = rect.level < least_level ? least_level - rect.level : 0;
    int x = rect.x >> shift, z = rect.z >> shift;
    *grid = (coarse_grid){{x, z, ((rect.x + rect.columns - 1) >> shift) - x + 2,
                           ((rect.z + rect.rows - 1) >> shift) - z + 2, rect.level + shift},
                          shift,
                          width};
    grid->values = calloc((size_t)grid->rect.columns * grid->rect.rows * width, sizeof(float));
    return grid->values != NULL;
}

static inline void sample_grid(const coarse_grid *grid, int x, int z, int width, float *values) {
    int mask = (1 << grid->shift) - 1, stride = grid->rect.columns * width;
    float scale = 1.0f / (float)(mask + 1);
    float across = (float)(x & mask) * scale, along = (float)(z & mask) * scale;
    const float *at = grid->values + (size_t)((z >> grid->shift) - grid->rect.z) * stride +
                      (size_t)((x >> grid->shift) - grid->rect.x) * width;
    for (int i = 0; i < width; i++)
        values[i] = reel_lerp(reel_lerp(at[i], at[i + width], across),
                              reel_lerp(at[i + stride], at[i + stride + width], across), along);
}

// How far a sample lies below its neighbours, in steps.
static inline float hollowness(const float *at, int stride, float step) {
    return ((at[-1] + at[1]) + (at[-stride] + at[stride]) - 4 * at[0]) / (4 * step);
}

// Fills a grid with rises if it is two wide, or else with hollowness.
static bool measure_shape(const baker *bake, coarse_grid *grid) {
    float *heights = read_with_rim(bake->terrain, grid->rect);
    float step = step_of(bake->land, grid->rect.level), *value = grid->values;
    int stride = grid->rect.columns + 2;
    for (int z = 0; heights && z < grid->rect.rows; z++) {
        for (int x = 0; x < grid->rect.columns; x++, value += grid->width) {
            const float *at = heights + (size_t)(z + 1) * stride + x + 1;
            if (grid->width == 2) {
                value[0] = (at[1] - at[-1]) / (2 * step);
                value[1] = (at[stride] - at[-stride]) / (2 * step);
            } else {
                value[0] = hollowness(at, stride, step);
            }
        }
    }
    bool is_measured = heights != NULL;
    free(heights);
    return is_measured;
}

static bool gather_paint(baker *bake) {
    if (!bake->land->paint && bake->terrain->patch_count == 0)
        return true;
    coarse_grid *grid = &bake->paint;
    if (!start_grid(grid, bake->rect, 0, LAYERS))
        return false;
    int64_t step = (int64_t)1 << grid->rect.level;
    bool has_paint = false;
    float *value = grid->values;
    for (int z = 0; z < grid->rect.rows; z++)
        for (int x = 0; x < grid->rect.columns; x++, value += LAYERS)
            has_paint |= layers_paint_at(
                bake->terrain, clamp_int((grid->rect.x + x) * step, INT32_MIN, INT32_MAX),
                clamp_int((grid->rect.z + z) * step, INT32_MIN, INT32_MAX), value);
    if (!has_paint) {
        free(grid->values);
        grid->values = NULL;
    }
    return true;
}

// Three roots stand in for the power of sRGB, within a third of a step.
static void fill_tables(baker *bake) {
    for (int i = 0; i <= SRGB_STEPS; i++) {
        float root = (float)i / SRGB_STEPS, fourth = sqrtf(root), light = root * root;
        float curve =
            0.662003f * root + 0.684122f * fourth - 0.323584f * sqrtf(fourth) - 0.022541f * light;
        bake->srgb[i] = (uint8_t)(255 * (light < 0.0031f ? 12.92f * light : curve) + 0.5f);
    }
    for (int i = 0; bake->job->textures && i < 256; i++)
        bake->linear[i] = reel_color_to_linear((reel_color){(float)i / 255}).x;
}

static uint8_t encode(const baker *bake, float light) {
    return bake->srgb[(int)(sqrtf(reel_clamp(light, 0, 1)) * SRGB_STEPS + 0.5f)];
}

static reel_vec3 texture_color(const baker *bake, int layer, float x, float z) {
    const reel_image *image = bake->job->textures ? bake->job->textures[layer] : NULL;
    if (!image)
        return bake->job->texture_colors ? bake->job->texture_colors[layer] : reel_v3(1, 1, 1);
    const reel_terrain_grid *grid = &bake->land->grid;
    float size = bake->land->def.layers[layer].texture_size;
    float u = (grid->corner.x + x * grid->spacing) / size;
    float v = (grid->corner.y + z * grid->spacing) / size;
    int column = clamp_int((int)((u - floorf(u)) * (float)image->width), 0, image->width - 1);
    int row = clamp_int((int)((v - floorf(v)) * (float)image->height), 0, image->height - 1);
    const uint8_t *texel = image->pixels + 4 * ((size_t)row * image->width + column);
    return reel_v3(bake->linear[texel[0]], bake->linear[texel[1]], bake->linear[texel[2]]);
}

// As the default sun and sky light it.
static reel_vec3 light_on(reel_vec3 normal, float facing) {
    reel_vec3 sky = reel_vec3_scale(reel_v3(0.3f, 0.35f, 0.44f), 0.8f + 0.2f * normal.y);
    return reel_vec3_add_scaled(sky, reel_v3(1.1f, 0.98f, 0.78f), facing);
}

static void store(uint8_t *out, size_t index, float x, float y, float z, float w) {
    const float values[] = {x, y, z, w};
    for (int i = 0; out && i < 4; i++)
        out[4 * index + i] = (uint8_t)(values[i] * 255 + 0.5f);
}

// Within a tile, so that all tiles round alike.
static float cells_from_origin(const baker *bake, int sample, float scale) {
    int period = bake->land->tile_level - bake->rect.level;
    if (bake->land->tile_level > 0)
        sample = period > 0 ? sample & ((1 << period) - 1) : 0;
    return reel_clamp((float)sample * scale, -1e8f, 1e8f);
}

static void bake_sample(const baker *bake, int x, int z, float scale) {
    const reel_landscape *land = bake->land;
    int stride = bake->rect.columns + 2, column = bake->rect.x + x, row = bake->rect.z + z;
    const float *at = bake->heights + (size_t)(z + 1) * stride + x + 1;
    float step = land->grid.spacing * scale, rise[2], hollow, paint[LAYERS], shares[LAYERS];
    sample_grid(&bake->rises, column, row, 2, rise);
    sample_grid(&bake->hollows, column, row, 1, &hollow);
    if (bake->paint.values)
        sample_grid(&bake->paint, column, row, LAYERS, paint);
    reel_vec2 bump = {(at[1] - at[-1]) / (2 * step) - rise[0],
                      (at[stride] - at[-stride]) / (2 * step) - rise[1]};
    reel_vec2 felt = {rise[0] + 0.6f * bump.x, rise[1] + 0.6f * bump.y};
    ground_sample sample = {
        cells_from_origin(bake, column, scale), cells_from_origin(bake, row, scale), at[0],
        sqrtf(felt.x * felt.x + felt.y * felt.y), bake->paint.values ? paint : NULL};
    float mottle = reel_clamp(0.5f + 0.9f * layers_weigh(land, &sample, shares), 0, 1);

    reel_vec3 color = {0};
    float bumps = 0, textured[REEL_MAX_TERRAIN_TEXTURES] = {0};
    for (int i = 0, texture = 0; i < land->def.layer_count; i++) {
        if (land->def.layers[i].texture)
            textured[texture++] = reel_min(shares[i], 1);
        if (shares[i] == 0)
            continue;
        reel_vec3 own = reel_vec3_lerp(land->colors[i], land->mottles[i], mottle);
        if (land->def.layers[i].texture)
            own = reel_vec3_mul(own, texture_color(bake, i, sample.x, sample.z));
        color = reel_vec3_add_scaled(color, own, shares[i]);
        bumps += shares[i] * land->def.layers[i].bumps;
    }
    reel_vec3 normal =
        reel_vec3_normalize(reel_v3(-rise[0] - bump.x * bumps, 1, -rise[1] - bump.y * bumps));
    float depth = 1.3f * hollow + 1.2f * bumps * hollowness(at, stride, step);
    color = reel_vec3_scale(color, reel_clamp(1 - depth, 0.5f, 1.2f));
    const reel_terrain_bake_job *job = bake->job;
    float sunshine = 1;
    if (job->has_shadows)
        sample_grid(&bake->sunshine, column, row, 1, &sunshine);
    float facing = sunshine * reel_clamp(reel_vec3_dot(normal, bake->to_sun), 0, 1);
    if (job->is_lit)
        color = reel_vec3_mul(color, light_on(normal, facing));

    size_t index = (size_t)z * bake->rect.columns + x;
    if (job->colors) {
        uint8_t *out = job->colors + 4 * index;
        out[0] = encode(bake, color.x);
        out[1] = encode(bake, color.y);
        out[2] = encode(bake, color.z);
        out[3] = (uint8_t)(255 * facing + 0.5f);
    }
    store(job->normals, index, 0.5f + normal.x / 2, 0.5f + normal.y / 2, 0.5f + normal.z / 2,
          sunshine);
    store(job->shares, index, textured[0], textured[1], textured[2], textured[3]);
}

bool reel_terrain_bake(const reel_terrain *terrain, reel_terrain_rect rect,
                       const reel_terrain_bake_job *job, reel_error *error) {
    baker bake = {terrain, terrain->landscape, job, rect, read_with_rim(terrain, rect)};
    bool is_ready = bake.heights && start_grid(&bake.rises, rect, 0, 2) &&
                    start_grid(&bake.hollows, rect, HOLLOW_LEVEL, 1) &&
                    measure_shape(&bake, &bake.rises) && measure_shape(&bake, &bake.hollows) &&
                    gather_paint(&bake);
    if (is_ready && job->has_shadows)
        is_ready = start_grid(&bake.sunshine, rect, job->shadow_level, 1) &&
                   shadows_trace(terrain, bake.sunshine.rect, job->sun, bake.sunshine.values);
    bake.to_sun = reel_vec3_negate(reel_vec3_normalize(job->sun));
    fill_tables(&bake);
    float scale = ldexpf(1, rect.level);
    for (int z = 0; is_ready && z < rect.rows; z++)
        for (int x = 0; x < rect.columns; x++)
            bake_sample(&bake, x, z, scale);
    free(bake.heights);
    free(bake.rises.values);
    free(bake.hollows.values);
    free(bake.paint.values);
    free(bake.sunshine.values);
    return is_ready || reel_fail(error, "out of memory for a terrain's texture");
}
