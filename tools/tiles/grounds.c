// From the picture of a ground to its tiles. They all have the same rim, which looks the same after
// any turn or mirroring, so that any two of them match.
#include "tiles.h"

#include <stdlib.h>

#include <reel/hash.h>

enum {
    // How many places are tried for the rim.
    RIM_TRIES = 64,
    LARGEST_CLOTH = 2048
};

// Blurs along X, and swaps the axes.
static void blur_rows(const film *in, film *out, int radius) {
    for (int y = 0; y < in->side; y++) {
        reel_vec3 sum = {0};
        for (int x = -radius, count = 0; x < in->side; x++) {
            if (x + radius < in->side) {
                sum = reel_vec3_add(sum, *film_at(in, 0, x + radius, y));
                count++;
            }
            if (x - radius > 0) {
                sum = reel_vec3_sub(sum, *film_at(in, 0, x - radius - 1, y));
                count--;
            }
            if (x >= 0)
                *film_at(out, 0, y, x) = reel_vec3_scale(sum, 1 / (float)count);
        }
    }
}

// Takes out the light and shade that are larger than a tile, which would show as a grid.
static bool flatten(film *cloth, int radius, float amount) {
    film half = film_create(cloth->side, 1), blurred = film_create(cloth->side, 1);
    bool has_room = half.pixels && blurred.pixels;
    for (int pass = 0; has_room && pass < 2; pass++) {
        blur_rows(pass ? &blurred : cloth, &half, radius);
        blur_rows(&half, &blurred, radius);
    }
    reel_vec3 mean = film_mean(cloth);
    size_t count = (size_t)cloth->side * cloth->side;
    for (size_t i = 0; has_room && i < count * cloth->frames; i++)
        cloth->pixels[i] = reel_vec3_add_scaled(
            cloth->pixels[i], reel_vec3_sub(mean, blurred.pixels[i % count]), amount);
    free(half.pixels);
    free(blurred.pixels);
    return has_room;
}

// The square in the middle of each picture.
static bool cut_cloth(const tiles_ground *ground, film *cloth, reel_error *error) {
    for (int frame = 0; frame < cloth->frames; frame++) {
        const reel_image *picture = ground->pictures[frame * ground->picture_count / cloth->frames];
        double scale = cloth->side / fmin(picture->width, picture->height);
        reel_image *sized = texel_resize(picture, (int)round(picture->width * scale),
                                         (int)round(picture->height * scale), error);
        if (!sized)
            return false;
        for (int i = 0; i < cloth->side * cloth->side; i++) {
            int x = i % cloth->side, y = i / cloth->side;
            const uint8_t *texel = texel_at(sized, x + (sized->width - cloth->side) / 2,
                                            y + (sized->height - cloth->side) / 2);
            *film_at(cloth, frame, x, y) =
                reel_v3(texel[0] / 255.0f, texel[1] / 255.0f, texel[2] / 255.0f);
        }
        reel_image_destroy(sized);
    }
    return true;
}

static reel_vec3 filtered(const film *it, int frame, float x, float y) {
    int left = (int)floorf(x), top = (int)floorf(y);
    reel_vec3 rows[2];
    for (int i = 0; i < 2; i++)
        rows[i] = reel_vec3_lerp(*film_at(it, frame, left, top + i),
                                 *film_at(it, frame, left + 1, top + i), x - (float)left);
    return reel_vec3_lerp(rows[0], rows[1], y - (float)top);
}

// Each pixel goes round a small circle, and its light swells, at a phase that varies over the
// cloth.
static bool animate(const tiles_recipe *recipe, tiles_ground *ground) {
    film still = ground->cloth, moving = film_create(still.side, recipe->frames);
    double waves = 2 * REEL_PI * round((double)still.side / recipe->size) / still.side;
    double reach = ground->ripple * recipe->size;
    for (int frame = 0; moving.pixels && frame < moving.frames; frame++) {
        double time = 2 * REEL_PI * frame / moving.frames;
        for (int i = 0; i < still.side * still.side; i++) {
            int x = i % still.side, y = i / still.side;
            double across = reel_sin(time + waves * (x + 2 * y));
            double along = reel_cos(time + waves * (2 * x - y));
            reel_vec3 color =
                filtered(&still, frame, (float)(x + reach * across), (float)(y + reach * along));
            *film_at(&moving, frame, x, y) =
                reel_vec3_scale(color, (float)(1 + ground->pulse * reel_sin(time + across)));
        }
    }
    free(still.pixels);
    ground->cloth = moving;
    return moving.pixels != NULL;
}

static uint64_t dice_for(const tiles_recipe *recipe, const tiles_ground *ground, int number) {
    return reel_hash_number(reel_hash_text(recipe->seed, ground->name), (uint64_t)number);
}

// The rim is seen at every edge, so it is cut from where the picture is most like its mean.
static uint64_t find_bland_place(const tiles_recipe *recipe, const tiles_ground *ground) {
    reel_vec3 mean = film_mean(&ground->cloth);
    int length = recipe->size / 2, depth = recipe->size / 8;
    uint64_t best = 0;
    float least = INFINITY;
    for (int attempt = 0; attempt < RIM_TRIES; attempt++) {
        uint64_t dice = dice_for(recipe, ground, -1 - attempt);
        reel_vec3 sum = {0};
        float spread = 0;
        for (int i = 0; i < length * depth; i++) {
            reel_vec3 gap =
                reel_vec3_sub(*film_at(&ground->cloth, 0, (int)(dice & 0xffff) + i % length,
                                       (int)(dice >> 48) + i / length),
                              mean);
            sum = reel_vec3_add(sum, gap);
            spread += reel_vec3_length(gap);
        }
        float cost = 4 * reel_vec3_length(sum) + spread;
        best = cost < least ? dice : best;
        least = reel_min(cost, least);
    }
    return best;
}

static bool make_rim(const tiles_recipe *recipe, tiles_ground *ground) {
    int size = recipe->size;
    uint64_t place = find_bland_place(recipe, ground);
    ground->rim = film_create(size, ground->cloth.frames);
    for (int frame = 0; ground->rim.pixels && frame < ground->rim.frames; frame++) {
        for (int i = 0; i < size * size; i++) {
            int x = i % size, y = i / size;
            double across = fmin(x, size - 1 - x), down = fmin(y, size - 1 - y);
            *film_at(&ground->rim, frame, x, y) =
                *film_at(&ground->cloth, frame, (int)(place & 0xffff) + (int)fmax(across, down),
                         (int)(place >> 48) + (int)fmin(across, down));
        }
    }
    return ground->rim.pixels != NULL;
}

bool tiles_prepare_ground(const tiles_recipe *recipe, tiles_ground *ground, reel_error *error) {
    const reel_image *first = ground->pictures[0];
    double own = fmin(first->width, first->height) / recipe->size;
    double covers = ground->covers > 0 ? ground->covers : fmin(fmax(own, 1), 4);
    int side = (int)fmin(round(covers * recipe->size), LARGEST_CLOTH);
    ground->cloth = film_create(side, ground->picture_count > 1 ? recipe->frames : 1);
    if (ground->cloth.pixels && !cut_cloth(ground, &ground->cloth, error))
        return false;
    bool moves = ground->ripple > 0 || ground->pulse > 0;
    return (ground->cloth.pixels &&
            flatten(&ground->cloth, recipe->size / 4, (float)ground->flatten) &&
            film_make_wrap(&ground->cloth) && (!moves || animate(recipe, ground)) &&
            make_rim(recipe, ground)) ||
           reel_fail(error, "out of memory");
}

static film keep_if(film it, bool is_whole) {
    if (!is_whole)
        free(it.pixels);
    return is_whole ? it : (film){0};
}

film tiles_make_fill(const tiles_recipe *recipe, int ground, int variant) {
    const tiles_ground *it = &recipe->grounds[ground];
    uint64_t dice = dice_for(recipe, it, variant);
    film tile = film_window(&it->cloth, recipe->size, (int)(dice & 0xffff), (int)(dice >> 48));
    return keep_if(tile, film_sew(&tile, &it->rim, 15, recipe->size / 7));
}

film tiles_make_wrapping(const tiles_recipe *recipe, int ground) {
    const film *cloth = &recipe->grounds[ground].cloth;
    int margin = (cloth->side - recipe->size) / 2;
    film tile = film_window(cloth, recipe->size, margin, margin);
    return keep_if(tile, tile.pixels && (cloth->side == recipe->size || film_make_wrap(&tile)));
}

// An opaque picture fades out towards its edge.
bool tiles_add_rare(film *tile, const reel_image *picture, reel_error *error) {
    double scale = fmin((tile->side - 4) / fmax(picture->width, picture->height), 1);
    reel_image *sized = texel_resize(picture, (int)fmax(picture->width * scale, 1),
                                     (int)fmax(picture->height * scale, 1), error);
    if (!sized)
        return false;
    bool is_opaque = true;
    for (int i = 0; i < sized->width * sized->height; i++)
        is_opaque &= sized->pixels[4 * i + 3] == 255;
    for (int i = 0; i < sized->width * sized->height; i++) {
        int x = i % sized->width, y = i / sized->width;
        const uint8_t *texel = texel_at(sized, x, y);
        reel_vec3 off = {(2 * x + 1.0f) / sized->width - 1, (2 * y + 1.0f) / sized->height - 1, 0};
        float alpha =
            is_opaque ? reel_clamp(3 - 3 * reel_vec3_length(off), 0, 1) : texel[3] / 255.0f;
        for (int frame = 0; frame < tile->frames; frame++) {
            reel_vec3 *own = film_at(tile, frame, x + (tile->side - sized->width) / 2,
                                     y + (tile->side - sized->height) / 2);
            *own = reel_vec3_lerp(
                *own, reel_v3(texel[0] / 255.0f, texel[1] / 255.0f, texel[2] / 255.0f), alpha);
        }
    }
    reel_image_destroy(sized);
    return true;
}
