// The tiles where two grounds meet. On an edge, everything here depends only on the two rims and
// on the distance from the edge's corners, so neighbours agree to the last bit.
#include "tiles.h"

#include <stdlib.h>

#include <reel/hash.h>

// How much of the top ground there is, from 0 to 1, before the border is roughened.
static float share_at(int corners, int x, int y, int last) {
    float from_first = sqrtf((float)(x * x + y * y));
    float from_last = sqrtf((float)((last - x) * (last - x) + (last - y) * (last - y)));
    float pixels = corners == 1    ? (float)last - from_first
                   : corners == 3  ? (float)(last - y)
                   : corners == 14 ? from_first
                                   : (float)last - reel_min(from_first, from_last);
    return reel_clamp(pixels / (float)last, 0, 1);
}

static float smooth(float amount) {
    amount = reel_clamp(amount, 0, 1);
    return amount * amount * (3 - 2 * amount);
}

typedef struct blending {
    const tiles_touch *touch;
    film under, over;
    // The mean brightness of the top ground, less that of the other.
    float contrast;
    int corners;
    uint64_t seed;
} blending;

// Above a half the top ground shows. It wanders inside the tile, and gives way in its own hollows.
static float level_at(const blending *it, int x, int y) {
    int last = it->under.side - 1;
    float share = share_at(it->corners, x, y, last), size = (float)last;
    float inside = smooth(5 * (float)fmin(fmin(x, last - x), fmin(y, last - y)) / size);
    float noise = texel_noise(reel_v3(2.5f * (float)x / size, 2.5f * (float)y / size, 0), it->seed);
    float relief = film_brightness(*film_at(&it->over, 0, x, y)) -
                   film_brightness(*film_at(&it->under, 0, x, y)) - it->contrast;
    float rough = reel_clamp(1.5f * inside * (noise - 0.5f) + 1.2f * relief, -0.45f, 0.45f);
    return share + (float)it->touch->rough * rough * 4 * share * (1 - share);
}

static reel_vec3 blend_at(const blending *it, int frame, int x, int y, float level) {
    const tiles_touch *touch = it->touch;
    reel_vec3 under = *film_at(&it->under, frame, x, y), over = *film_at(&it->over, frame, x, y);
    float cover = smooth(0.5f + (level - 0.5f) / reel_max((float)touch->blend, 1e-4f));
    float near = smooth(1 - (0.5f - level) / (float)touch->edge_width);
    under = reel_vec3_lerp(under, reel_v3(touch->edge.r, touch->edge.g, touch->edge.b),
                           near * touch->edge.a);
    return cover < 1 ? reel_vec3_lerp(under, over, cover) : over;
}

film tiles_make_blend(const tiles_recipe *recipe, const tiles_touch *touch, int corners,
                      int variant) {
    int number = 1000 + 16 * variant + corners;
    blending it = {touch,
                   tiles_make_fill(recipe, touch->under, number),
                   tiles_make_fill(recipe, touch->over, number),
                   film_brightness(film_mean(&recipe->grounds[touch->over].rim)) -
                       film_brightness(film_mean(&recipe->grounds[touch->under].rim)),
                   corners,
                   reel_hash_number(recipe->seed + (uint64_t)(touch - recipe->touches), number)};
    film tile = {0};
    if (it.under.pixels && it.over.pixels)
        tile = film_create(recipe->size, (int)fmax(it.under.frames, it.over.frames));
    for (int i = 0; tile.pixels && i < tile.side * tile.side; i++) {
        int x = i % tile.side, y = i / tile.side;
        float level = level_at(&it, x, y);
        for (int frame = 0; frame < tile.frames; frame++)
            *film_at(&tile, frame, x, y) = blend_at(&it, frame, x, y, level);
    }
    free(it.under.pixels);
    free(it.over.pixels);
    return tile;
}

// What one edge of a junction shows: the left side of a tile, read from its top or its bottom.
typedef struct junction_side {
    film tile;
    bool is_reversed;
} junction_side;

static reel_vec3 junction_at(const junction_side sides[4], int frame, int x, int y) {
    int last = sides->tile.side - 1;
    const int depths[4] = {y, last - y, x, last - x};
    reel_vec3 sum = {0};
    float total = 0;
    for (int i = 0; i < 4; i++) {
        int along = i < 2 ? x : y;
        reel_vec3 color =
            *film_at(&sides[i].tile, frame, depths[i], sides[i].is_reversed ? last - along : along);
        if (depths[i] == 0)
            return color;
        float weight = (float)reel_pow((double)last / depths[i], 6);
        sum = reel_vec3_add_scaled(sum, color, weight);
        total += weight;
    }
    return reel_vec3_scale(sum, 1 / total);
}

film tiles_make_junction(const tiles_recipe *recipe, const uint8_t corners[4]) {
    static const int ends[4][2] = {{0, 1}, {2, 3}, {0, 2}, {1, 3}};
    junction_side sides[4];
    int frames = 1;
    bool has_all = true;
    for (int i = 0; i < 4; i++) {
        int from = corners[ends[i][0]] - 1, to = corners[ends[i][1]] - 1;
        const tiles_touch *touch = tiles_find_touch(recipe, from, to);
        sides[i].tile =
            touch ? tiles_make_blend(recipe, touch, 3, i) : tiles_make_fill(recipe, from, i);
        sides[i].is_reversed = touch && touch->over != from;
        frames = (int)fmax(frames, sides[i].tile.frames);
        has_all &= sides[i].tile.pixels != NULL;
    }
    film tile = has_all ? film_create(recipe->size, frames) : (film){0};
    for (int frame = 0; tile.pixels && frame < frames; frame++) {
        for (int i = 0; i < tile.side * tile.side; i++)
            *film_at(&tile, frame, i % tile.side, i / tile.side) =
                junction_at(sides, frame, i % tile.side, i / tile.side);
    }
    for (int i = 0; i < 4; i++)
        free(sides[i].tile.pixels);
    return tile;
}
