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
