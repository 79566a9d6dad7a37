// Square pictures, and the seams between them. A seam follows the path on which two pictures
// differ least, so stones and leaves stay whole where a cross-fade would show both.
#include "tiles.h"

#include <stdlib.h>

film film_create(int side, int frames) {
    return (film){side, frames, calloc((size_t)side * side * frames, sizeof(reel_vec3))};
}

reel_vec3 film_mean(const film *it) {
    double sum[3] = {0}, count = (double)it->side * it->side;
    for (int i = 0; i < it->side * it->side; i++) {
        sum[0] += it->pixels[i].x;
        sum[1] += it->pixels[i].y;
        sum[2] += it->pixels[i].z;
    }
    return reel_v3((float)(sum[0] / count), (float)(sum[1] / count), (float)(sum[2] / count));
}

film film_window(const film *source, int side, int left, int top) {
    film window = film_create(side, source->frames);
    for (int frame = 0; window.pixels && frame < window.frames; frame++) {
        for (int i = 0; i < side * side; i++)
            *film_at(&window, frame, i % side, i / side) =
                *film_at(source, frame, left + i % side, top + i / side);
    }
    return window;
}

// The pixel that is `along` one side and `depth` in from it.
static reel_vec3 *from_side(const film *it, int frame, int side, int along, int depth) {
    depth = side % 2 ? it->side - 1 - depth : depth;
    return side < 2 ? film_at(it, frame, depth, along) : film_at(it, frame, along, depth);
}

// The cheapest of the three steps around `depth` in a row of costs.
static int cheapest(const float *row, int depth, int count) {
    int best = depth;
    for (int next = depth - 1; next <= depth + 1; next += 2)
        best = next >= 1 && next < count && row[next] < row[best] ? next : best;
    return best;
}

// The outermost pixels are never on the path, so they are always the outer picture's.
static void find_path(const film *inner, const film *outer, int side, int count, float *costs,
                      int *path) {
    int length = inner->side;
    for (int along = 0; along < length; along++) {
        float *row = costs + (size_t)along * count;
        for (int depth = 1; depth < count; depth++) {
            float gap = reel_vec3_distance(*from_side(inner, 0, side, along, depth),
                                           *from_side(outer, 0, side, along, depth));
            // The less of the outer picture shows, the less it is seen to repeat.
            row[depth] = gap * (1 + (float)depth / (float)count) + 1e-4f * (float)depth;
            row[depth] += along ? (row - count)[cheapest(row - count, depth, count)] : 0;
        }
    }
    const float *last = costs + (size_t)(length - 1) * count;
    path[length - 1] = 1;
    for (int depth = 2; depth < count; depth++)
        path[length - 1] = last[depth] < last[path[length - 1]] ? depth : path[length - 1];
    for (int along = length - 2; along >= 0; along--)
        path[along] = cheapest(costs + (size_t)along * count, path[along + 1], count);
}

static void cover(film *inner, const film *outer, int side, const int *path) {
    for (int frame = 0; frame < inner->frames; frame++) {
        for (int along = 0; along < inner->side; along++) {
            for (int depth = 0; depth <= path[along]; depth++) {
                reel_vec3 *own = from_side(inner, frame, side, along, depth);
                reel_vec3 other = *from_side(outer, frame, side, along, depth);
                *own = depth < path[along] ? other : reel_vec3_lerp(other, *own, 0.5f);
            }
        }
    }
}

bool film_sew(film *inner, const film *outer, int sides, int depth) {
    int count = depth < 2 ? 2 : depth;
    float *costs = calloc((size_t)inner->side * count, sizeof *costs);
    int *path = calloc((size_t)inner->side, sizeof *path);
    bool has_room = costs && path && inner->pixels && outer->pixels;
    for (int side = 0; has_room && side < 4; side++) {
        if (sides >> side & 1) {
            find_path(inner, outer, side, count, costs, path);
            cover(inner, outer, side, path);
        }
    }
    free(costs);
    free(path);
    return has_room;
}

// A copy that is shifted by half runs on across the edges, and has its own seam in the middle.
bool film_make_wrap(film *it) {
    bool has_room = it->pixels != NULL;
    for (int axis = 0; has_room && axis < 2; axis++) {
        int half = it->side / 2;
        film shifted = film_window(it, it->side, axis ? 0 : half, axis ? half : 0);
        has_room = film_sew(it, &shifted, axis ? 12 : 3, it->side / 4);
        free(shifted.pixels);
    }
    return has_room;
}
