// From texels to the surface, and the padding between charts.
#include "layout.h"

#include <stdlib.h>

// A texel whose middle is this near a triangle shows on it, once it is filtered.
#define TOUCH 0.75f
// How far a place keeps from the edges of its triangle, in texels. An edge may lie in a wall.
#define INSET 0.05f

static void corners_in_texels(const layout *sheet, int triangle, reel_vec2 corners[3]) {
    for (int i = 0; i < 3; i++) {
        reel_vec2 uv = sheet->triangles[triangle].uvs[i];
        corners[i] = (reel_vec2){uv.x * (float)sheet->width, uv.y * (float)sheet->height};
    }
}

// Finds the triangle's nearest point, and returns the square of its distance.
static float find_nearest(const reel_vec2 corners[3], reel_vec2 point, float weights[3]) {
    float area = layout_cross(corners[0], corners[1], corners[2]), least = INFINITY;
    for (int i = 0; i < 3 && area != 0; i++)
        weights[i] = layout_cross(corners[(i + 1) % 3], corners[(i + 2) % 3], point) / area;
    if (area != 0 && weights[0] >= 0 && weights[1] >= 0 && weights[2] >= 0)
        return 0;
    for (int i = 0; i < 3; i++) {
        reel_vec2 from = corners[i], to = corners[(i + 1) % 3];
        reel_vec3 edge = {to.x - from.x, to.y - from.y};
        reel_vec3 offset = {point.x - from.x, point.y - from.y};
        float along = reel_clamp(
            reel_vec3_dot(offset, edge) / reel_max(reel_vec3_dot(edge, edge), 1e-12f), 0, 1);
        reel_vec3 miss = reel_vec3_add_scaled(offset, edge, -along);
        if (reel_vec3_dot(miss, miss) < least) {
            least = reel_vec3_dot(miss, miss);
            weights[i] = 1 - along;
            weights[(i + 1) % 3] = along;
            weights[(i + 2) % 3] = 0;
        }
    }
    return least;
}

static void raster_triangle(const layout *sheet, int triangle, int *owners, float *distances) {
    reel_vec2 corners[3];
    corners_in_texels(sheet, triangle, corners);
    reel_bounds box = REEL_BOUNDS_EMPTY;
    for (int i = 0; i < 3; i++)
        box = reel_bounds_add(box, reel_v3(corners[i].x, corners[i].y, 0));
    int left = (int)reel_max(box.min.x - 1, 0), top = (int)reel_max(box.min.y - 1, 0);
    for (int y = top; y < sheet->height && (float)y <= box.max.y + 1; y++) {
        for (int x = left; x < sheet->width && (float)x <= box.max.x + 1; x++) {
            size_t texel = (size_t)y * sheet->width + x;
            float weights[3];
            float distance = find_nearest(corners, (reel_vec2){x + 0.5f, y + 0.5f}, weights);
            if (distance < (owners[texel] < 0 ? TOUCH * TOUCH : distances[texel])) {
                owners[texel] = triangle;
                distances[texel] = distance;
            }
        }
    }
}

int *layout_raster(const layout *sheet) {
    size_t count = (size_t)sheet->width * sheet->height;
    float *distances = calloc(count, sizeof *distances);
    int *owners = distances ? calloc(count, sizeof *owners) : NULL;
    for (size_t i = 0; owners && i < count; i++)
        owners[i] = -1;
    for (int i = 0; owners && i < sheet->count; i++) {
        if (reel_vec3_length(posed_face(sheet->triangles[i].piece, sheet->triangles[i].index)) > 0)
            raster_triangle(sheet, i, owners, distances);
    }
    free(distances);
    return owners;
}

posed_place layout_place(const layout *sheet, int triangle, int x, int y) {
    posed_place place = {sheet->triangles[triangle].piece, sheet->triangles[triangle].index};
    reel_vec2 corners[3];
    corners_in_texels(sheet, triangle, corners);
    find_nearest(corners, (reel_vec2){x + 0.5f, y + 0.5f}, place.weights);
    float area = reel_max(fabsf(layout_cross(corners[0], corners[1], corners[2])), 1e-12f), sum = 0;
    for (int i = 0; i < 3; i++) {
        reel_vec2 from = corners[(i + 1) % 3], to = corners[(i + 2) % 3];
        float height = area / reel_vec3_length(reel_v3(to.x - from.x, to.y - from.y, 1e-6f));
        place.weights[i] = reel_max(place.weights[i], reel_min(INSET / height, 0.2f));
        sum += place.weights[i];
    }
    for (int i = 0; i < 3; i++)
        place.weights[i] /= sum;
    return place;
}

// The texels beside one, and then those at its corners; -1 beyond the edge.
static int neighbour(const layout *sheet, int texel, int which) {
    static const int steps[8][2] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                    {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    int x = texel % sheet->width + steps[which][0], y = texel / sheet->width + steps[which][1];
    return x < 0 || y < 0 || x >= sheet->width || y >= sheet->height ? -1 : y * sheet->width + x;
}

static void take_mean(const layout *sheet, float *values, int channels, const bool *is_known,
                      int texel) {
    float *own = values + (size_t)texel * channels;
    for (int which = 0, count = 0; which < 8 && (which != 4 || count == 0); which++) {
        int other = neighbour(sheet, texel, which);
        if (other < 0 || !is_known[other])
            continue;
        count++;
        for (int i = 0; i < channels; i++)
            own[i] = reel_lerp(own[i], values[(size_t)other * channels + i], 1.0f / (float)count);
    }
}

// It goes on to the edges of the image, so that no mipmap takes in an empty texel.
bool layout_spread(const layout *sheet, float *values, int channels, bool *is_known) {
    int total = sheet->width * sheet->height, count = 0;
    int *queue = calloc((size_t)total, sizeof *queue);
    bool *is_queued = calloc((size_t)total, sizeof *is_queued);
    bool has_room = queue && is_queued;
    for (int i = 0; has_room && i < total; i++) {
        is_queued[i] = is_known[i];
        if (is_known[i])
            queue[count++] = i;
    }
    for (int start = 0; start < count;) {
        int end = count;
        for (; start < end; start++) {
            for (int which = 0; which < 8; which++) {
                int other = neighbour(sheet, queue[start], which);
                if (other >= 0 && !is_queued[other]) {
                    is_queued[other] = true;
                    queue[count++] = other;
                    take_mean(sheet, values, channels, is_known, other);
                }
            }
        }
        for (int i = end; i < count; i++)
            is_known[queue[i]] = true;
    }
    free(queue);
    free(is_queued);
    return has_room;
}
