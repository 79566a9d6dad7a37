// Cuts a model into charts. Each grows from the largest free triangle over neighbours that face
// nearly the same way, and is projected along that way.
#include "layout.h"

#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>

#include "tracer.h"

// The cosine of the widest angle in a chart: no triangle is squashed to less than this.
#define FLATNESS 0.66f

enum {
    // How many triangles' edges are tried as the direction of a chart's box.
    TRIED_TRIANGLES = 16
};

typedef struct keyed {
    uint64_t key;
    int index;
} keyed;

typedef struct unwrapper {
    layout *sheet;
    // Three for each triangle, or -1.
    int *neighbours;
    reel_vec3 *normals;
    bool *is_taken;
    // The triangles, chart after chart.
    int *members, member_count;
    layout_chart *charts;
    int chart_count;
} unwrapper;

static int compare_keyed(const void *first, const void *second) {
    const keyed *a = first, *b = second;
    return a->key != b->key ? (a->key < b->key ? -1 : 1) : a->index - b->index;
}

static uint64_t corner_key(const layout_triangle *triangle, int corner, bool keeps_creases) {
    const posed_piece *piece = triangle->piece;
    uint32_t vertex = posed_corners(piece, triangle->index)[corner];
    // Adding zero makes both zeros the same.
    reel_vec3 position = reel_vec3_add(piece->positions[vertex], reel_v3(0, 0, 0));
    uint64_t key = reel_hash_bytes((uint64_t)piece->first_triangle, &position, sizeof position);
    if (!keeps_creases)
        return key;
    posed_place place = {piece, triangle->index};
    place.weights[corner] = 1;
    reel_vec3 normal = reel_vec3_scale(posed_point_at(&place).normal, 64);
    const long rounded[] = {lroundf(normal.x), lroundf(normal.y), lroundf(normal.z)};
    return reel_hash_bytes(key, rounded, sizeof rounded);
}

static void link_neighbours(unwrapper *work, keyed *edges, bool keeps_creases) {
    int count = 3 * work->sheet->count;
    for (int i = 0; i < count; i++) {
        const layout_triangle *triangle = &work->sheet->triangles[i / 3];
        edges[i] = (keyed){corner_key(triangle, i % 3, keeps_creases) +
                               corner_key(triangle, (i + 1) % 3, keeps_creases),
                           i};
        work->neighbours[i] = -1;
    }
    qsort(edges, (size_t)count, sizeof *edges, compare_keyed);
    for (int i = 0; i + 1 < count; i++) {
        if (edges[i].key == edges[i + 1].key) {
            work->neighbours[edges[i].index] = edges[i + 1].index / 3;
            work->neighbours[edges[i + 1].index] = edges[i].index / 3;
            i++;
        }
    }
}

static int grow(unwrapper *work, int seed) {
    int *members = work->members + work->member_count, count = 1;
    members[0] = seed;
    work->is_taken[seed] = true;
    for (int at = 0; at < count; at++) {
        for (int side = 0; side < 3; side++) {
            int next = work->neighbours[3 * members[at] + side];
            if (next < 0 || work->is_taken[next])
                continue;
            reel_vec3 normal = work->normals[next];
            if (reel_vec3_dot(normal, work->normals[seed]) >= FLATNESS ||
                reel_vec3_dot(normal, normal) == 0) {
                work->is_taken[next] = true;
                members[count++] = next;
            }
        }
    }
    return count;
}

static void project(unwrapper *work, const int *members, int count) {
    const layout_triangle *seed = &work->sheet->triangles[members[0]];
    reel_vec3 origin = seed->piece->positions[posed_corners(seed->piece, seed->index)[0]];
    reel_vec3 across, along;
    tracer_basis(work->normals[members[0]], &across, &along);
    for (int i = 0; i < count; i++) {
        layout_triangle *triangle = &work->sheet->triangles[members[i]];
        for (int corner = 0; corner < 3; corner++) {
            uint32_t vertex = posed_corners(triangle->piece, triangle->index)[corner];
            reel_vec3 offset = reel_vec3_sub(triangle->piece->positions[vertex], origin);
            triangle->uvs[corner] =
                (reel_vec2){reel_vec3_dot(offset, across), -reel_vec3_dot(offset, along)};
        }
    }
}

static reel_vec2 turned(reel_vec2 point, reel_vec2 axis) {
    return (reel_vec2){point.x * axis.x + point.y * axis.y, point.y * axis.x - point.x * axis.y};
}

// The size of the box along `axis` that holds a chart.
static reel_vec2 measure(const unwrapper *work, const layout_chart *chart, reel_vec2 axis,
                         reel_vec2 *low) {
    reel_vec2 high = {-INFINITY, -INFINITY};
    *low = (reel_vec2){INFINITY, INFINITY};
    for (int i = 0; i < 3 * chart->count; i++) {
        const layout_triangle *triangle =
            &work->sheet->triangles[work->members[chart->first + i / 3]];
        reel_vec2 point = turned(triangle->uvs[i % 3], axis);
        *low = (reel_vec2){reel_min(low->x, point.x), reel_min(low->y, point.y)};
        high = (reel_vec2){reel_max(high.x, point.x), reel_max(high.y, point.y)};
    }
    return (reel_vec2){high.x - low->x, high.y - low->y};
}

// Lays a chart on its long side in its smallest box, with corners from 0 to 1.
static void fit_box(unwrapper *work, layout_chart *chart) {
    const int *members = work->members + chart->first;
    reel_vec2 best = {1, 0}, low, size = measure(work, chart, best, &low);
    for (int i = 0; i < 3 * chart->count && i < 3 * TRIED_TRIANGLES; i++) {
        const reel_vec2 *uvs = work->sheet->triangles[members[i / 3]].uvs;
        reel_vec3 edge = reel_vec3_normalize(
            reel_v3(uvs[(i + 1) % 3].x - uvs[i % 3].x, uvs[(i + 1) % 3].y - uvs[i % 3].y, 0));
        reel_vec2 axis = {edge.x, edge.y}, tried = measure(work, chart, axis, &low);
        if (reel_vec3_length(edge) > 0 && tried.x * tried.y < 0.98f * size.x * size.y) {
            best = axis;
            size = tried;
        }
    }
    best = size.y > size.x ? (reel_vec2){-best.y, best.x} : best;
    chart->size = measure(work, chart, best, &low);
    for (int i = 0; i < 3 * chart->count; i++) {
        reel_vec2 *uv = &work->sheet->triangles[members[i / 3]].uvs[i % 3];
        reel_vec2 point = turned(*uv, best);
        *uv = (reel_vec2){(point.x - low.x) / reel_max(chart->size.x, 1e-20f),
                          (point.y - low.y) / reel_max(chart->size.y, 1e-20f)};
    }
}

// A ramp that winds over itself loses triangles to later charts.
static bool add_chart(unwrapper *work, int seed) {
    int *members = work->members + work->member_count, count = grow(work, seed);
    project(work, members, count);
    int kept = count > 1 ? layout_drop_overlaps(work->sheet, members, count, false) : 1;
    if (kept < 0)
        return false;
    for (int i = kept; i < count; i++)
        work->is_taken[members[i]] = false;
    layout_chart *chart = &work->charts[work->chart_count++];
    *chart = (layout_chart){work->member_count, kept};
    work->member_count += kept;
    fit_box(work, chart);
    return true;
}

static bool make_charts(unwrapper *work, keyed *seeds) {
    const layout *sheet = work->sheet;
    for (int i = 0; i < sheet->count; i++) {
        reel_vec3 face = posed_face(sheet->triangles[i].piece, sheet->triangles[i].index);
        float area = reel_vec3_length(face);
        uint32_t bits;
        memcpy(&bits, &area, sizeof bits);
        seeds[i] = (keyed){~bits, i};
        work->normals[i] = reel_vec3_normalize(face);
    }
    qsort(seeds, (size_t)sheet->count, sizeof *seeds, compare_keyed);
    for (int i = 0; i < sheet->count; i++) {
        while (!work->is_taken[seeds[i].index]) {
            if (!add_chart(work, seeds[i].index))
                return false;
        }
    }
    return true;
}

// A chart's edges run through the middles of texels, so that they show exactly what was baked.
static void move_into_place(const unwrapper *work, const layout_chart *chart) {
    const layout *sheet = work->sheet;
    for (int i = 0; i < 3 * chart->count; i++) {
        reel_vec2 *uv = &sheet->triangles[work->members[chart->first + i / 3]].uvs[i % 3];
        *uv = (reel_vec2){(chart->x + 0.5f + uv->x * (chart->width - 1)) / sheet->width,
                          (chart->y + 0.5f + uv->y * (chart->height - 1)) / sheet->height};
    }
}

bool layout_unwrap(layout *sheet, int padding, bool keeps_creases, reel_error *error) {
    size_t room = (size_t)sheet->count + 1;
    keyed *sorted = calloc(3 * room, sizeof *sorted);
    unwrapper work = {.sheet = sheet,
                      .neighbours = calloc(3 * room, sizeof(int)),
                      .normals = calloc(room, sizeof(reel_vec3)),
                      .is_taken = calloc(room, sizeof(bool)),
                      .members = calloc(room, sizeof(int)),
                      .charts = calloc(room, sizeof(layout_chart))};
    bool is_done =
        sorted && work.neighbours && work.normals && work.is_taken && work.members && work.charts;
    if (is_done)
        link_neighbours(&work, sorted, keeps_creases);
    if (!is_done || !make_charts(&work, sorted))
        is_done = reel_fail(error, "out of memory");
    else if (!layout_pack(work.charts, work.chart_count, sheet->width, sheet->height, padding))
        is_done = reel_fail(error,
                            "its %d separate patches do not fit in %d x %d texels: raise --size, "
                            "lower --padding, or bake --into vertices",
                            work.chart_count, sheet->width, sheet->height);
    for (int i = 0; is_done && i < work.chart_count; i++)
        move_into_place(&work, &work.charts[i]);
    free(sorted);
    free(work.neighbours);
    free(work.normals);
    free(work.is_taken);
    free(work.members);
    free(work.charts);
    return is_done;
}
