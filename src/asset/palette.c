// Colours are split where that lessens the error most, and then refined by k-means. All sums are of
// whole numbers, so the result is the same everywhere.
#include <reel/palette.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    REFINEMENTS = 6,
    // With more different colours than this, near ones are counted as one.
    MOST_SHADES = 1 << 16,
    TABLE_SIZE = 4 * MOST_SHADES
};

// The eye minds green most, and the edge of a sprite as much.
static const int weights[4] = {3, 4, 2, 4};

// Pixels that are counted together. `sums` are of their premultiplied channels.
typedef struct shade {
    uint32_t key;
    int64_t count, sums[4];
    int at[4], order;
} shade;

typedef struct cluster {
    int first, count;
    // Where a split along `axis` does the most good, and how much.
    int axis, split;
    double gain;
} cluster;

static void premultiply(const uint8_t *pixel, int at[4]) {
    for (int i = 0; i < 3; i++)
        at[i] = (pixel[i] * pixel[3] + 127) / 255;
    at[3] = pixel[3];
}

static int distance(const int a[4], const int b[4]) {
    int sum = 0;
    for (int i = 0; i < 4; i++)
        sum += weights[i] * (a[i] - b[i]) * (a[i] - b[i]);
    return sum;
}

static bool count_image(shade *table, int *count, const reel_image *image, uint32_t mask) {
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        const uint8_t *pixel = image->pixels + 4 * i;
        if (pixel[3] == 0)
            continue;
        uint32_t key =
            (pixel[0] | pixel[1] << 8 | pixel[2] << 16 | (uint32_t)pixel[3] << 24) & mask;
        shade *slot = table + (key * 2654435761U >> 8) % TABLE_SIZE;
        while (slot->count && slot->key != key)
            slot = slot + 1 < table + TABLE_SIZE ? slot + 1 : table;
        if (slot->count++ == 0 && ++*count > MOST_SHADES)
            return false;
        slot->key = key;
        int at[4];
        premultiply(pixel, at);
        for (int channel = 0; channel < 4; channel++)
            slot->sums[channel] += at[channel];
    }
    return true;
}

// Moves the shades to the front of the table, and returns how many there are.
static int count_shades(shade *table, const reel_image *const *images, int image_count) {
    int count = 0;
    for (int lost = 0, done = 0; done < image_count; lost++) {
        memset(table, 0, TABLE_SIZE * sizeof *table);
        uint32_t mask = 0x01010101U * (0xff << lost & 0xff);
        for (count = done = 0;
             done < image_count && count_image(table, &count, images[done], mask);)
            done++;
    }
    count = 0;
    for (shade *it = table; it < table + TABLE_SIZE; it++) {
        for (int i = 0; it->count && i < 4; i++)
            it->at[i] = (int)((it->sums[i] + it->count / 2) / it->count);
        if (it->count)
            table[count++] = *it;
    }
    return count;
}

// Tries each value of each channel as the place to cut.
static cluster plan_split(const shade *shades, int first, int count) {
    cluster made = {first, count};
    for (int axis = 0; axis < 4; axis++) {
        double bins[256][5] = {{0}}, whole[5] = {0}, below[5] = {0};
        for (const shade *it = shades + first; it < shades + first + count; it++) {
            for (int i = 0; i < 5; i++) {
                double amount = (double)(i < 4 ? it->sums[i] : it->count);
                bins[it->at[axis]][i] += amount;
                whole[i] += amount;
            }
        }
        for (int value = 0; value < 255; value++) {
            for (int i = 0; i < 5; i++)
                below[i] += bins[value][i];
            double above = whole[4] - below[4], gain = 0;
            for (int i = 0; i < 4 && below[4] > 0 && above > 0; i++) {
                double gap = below[i] / below[4] - (whole[i] - below[i]) / above;
                gain += weights[i] * gap * gap * below[4] * above / whole[4];
            }
            if (gain > made.gain)
                made = (cluster){first, count, axis, value, gain};
        }
    }
    return made;
}

static int split_all(shade *shades, int count, cluster *clusters, int wanted) {
    int made = 1;
    clusters[0] = plan_split(shades, 0, count);
    for (; made < wanted; made++) {
        cluster *best = clusters;
        for (int i = 1; i < made; i++)
            best = clusters[i].gain > best->gain ? &clusters[i] : best;
        if (best->gain == 0)
            break;
        int low = best->first, end = best->first + best->count;
        for (int i = best->first; i < end; i++) {
            shade it = shades[i];
            if (it.at[best->axis] <= best->split) {
                shades[i] = shades[low];
                shades[low++] = it;
            }
        }
        clusters[made] = plan_split(shades, low, end - low);
        *best = plan_split(shades, best->first, low - best->first);
    }
    for (int i = 0; i < made; i++) {
        for (int member = 0; member < clusters[i].count; member++)
            shades[clusters[i].first + member].order = i;
    }
    return made;
}

// Moves each centre to the mean of the shades whose `order` names it.
static void find_centres(const shade *shades, int count, shade *centres, int centre_count) {
    for (shade *centre = centres; centre < centres + centre_count; centre++)
        centre->count = centre->sums[0] = centre->sums[1] = centre->sums[2] = centre->sums[3] = 0;
    for (const shade *it = shades; it < shades + count; it++) {
        centres[it->order].count += it->count;
        for (int i = 0; i < 4; i++)
            centres[it->order].sums[i] += it->sums[i];
    }
    for (shade *centre = centres; centre < centres + centre_count; centre++) {
        for (int i = 0; centre->count && i < 4; i++)
            centre->at[i] = (int)((centre->sums[i] + centre->count / 2) / centre->count);
    }
}

static void refine(shade *shades, int count, shade *centres, int centre_count) {
    find_centres(shades, count, centres, centre_count);
    for (int round = 0; round < REFINEMENTS; round++) {
        for (shade *it = shades; it < shades + count; it++) {
            for (int i = 0, least = distance(it->at, centres[it->order].at); i < centre_count;
                 i++) {
                int own = distance(it->at, centres[i].at);
                it->order = own < least ? i : it->order;
                least = own < least ? own : least;
            }
        }
        find_centres(shades, count, centres, centre_count);
    }
}

static int compare_colors(const void *first, const void *second) {
    const uint8_t *a = first, *b = second;
    int gap = 3 * (a[0] - b[0]) + 6 * (a[1] - b[1]) + (a[2] - b[2]);
    return a[3] != b[3] ? a[3] - b[3] : gap ? gap : memcmp(a, b, 4);
}

bool reel_palette_reduce(const reel_image *const *images, int image_count, int colors,
                         reel_palette *palette, reel_error *error) {
    if (colors < 2 || colors > REEL_MAX_PALETTE)
        return reel_fail(error, "a palette has 2 to %d colours, not %d", REEL_MAX_PALETTE, colors);
    shade *shades = calloc(TABLE_SIZE, sizeof *shades), centres[REEL_MAX_PALETTE] = {0};
    if (!shades)
        return reel_fail(error, "out of memory");
    int count = count_shades(shades, images, image_count), made = count;
    cluster clusters[REEL_MAX_PALETTE];
    if (count >= colors) {
        made = split_all(shades, count, clusters, colors - 1);
        refine(shades, count, centres, made);
    }
    *palette = (reel_palette){made + 1};
    for (int i = 0; i < 4 * made; i++) {
        const int *at = centres[i / 4].at, channel = i % 4;
        if (count < colors)
            palette->colors[4 + i] = (uint8_t)(shades[i / 4].key >> 8 * channel);
        else
            palette->colors[4 + i] =
                (uint8_t)(channel == 3 ? at[3] : fmin(at[channel] * 255.0 / at[3] + 0.5, 255));
    }
    qsort(palette->colors + 4, (size_t)made, 4, compare_colors);
    free(shades);
    return true;
}

int reel_palette_nearest(const reel_palette *palette, const uint8_t *pixel) {
    int wanted[4], best = 0, least = INT32_MAX;
    premultiply(pixel, wanted);
    for (int i = 1; i < palette->count && pixel[3] > 0; i++) {
        int own[4];
        if (memcmp(palette->colors + 4 * i, pixel, 4) == 0)
            return i;
        premultiply(palette->colors + 4 * i, own);
        int gap = distance(wanted, own);
        best = gap < least ? i : best;
        least = gap < least ? gap : least;
    }
    return best;
}

// Of the nearest colour and the one beyond the pixel from it, each gets its share of the pattern.
static int dither_pixel(const reel_palette *palette, const uint8_t *pixel, int nearest,
                        int threshold) {
    const uint8_t *first = palette->colors + 4 * nearest;
    uint8_t beyond[4] = {0, 0, 0, pixel[3]};
    for (int reach = 2; reach <= 16; reach *= 2) {
        for (int i = 0; i < 3; i++)
            beyond[i] = (uint8_t)fmin(fmax(first[i] + reach * (pixel[i] - first[i]), 0), 255);
        int other = reel_palette_nearest(palette, beyond), along = 0, whole = 0;
        for (int i = 0; i < 3; i++) {
            int gap = palette->colors[4 * other + i] - first[i];
            along += weights[i] * gap * (pixel[i] - first[i]);
            whole += weights[i] * gap * gap;
        }
        if (other != nearest)
            return 32 * along > (2 * threshold + 1) * whole ? other : nearest;
    }
    return nearest;
}

void reel_palette_apply(const reel_palette *palette, reel_image *image, bool dither, int left,
                        int top) {
    static const uint8_t bayer[4][4] = {
        {0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            uint8_t *pixel = image->pixels + 4 * ((size_t)y * image->width + x);
            int index = reel_palette_nearest(palette, pixel);
            if (dither && index > 0)
                index = dither_pixel(palette, pixel, index, bayer[(y + top) & 3][(x + left) & 3]);
            memcpy(pixel, palette->colors + 4 * index, 4);
        }
    }
}
