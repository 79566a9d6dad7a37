// The convex hull of a cloud of points. Points are snapped to a fine grid, on which every test of
// sides is exact, and added farthest first; then triangles that lie in one plane become one face.
#include <stdlib.h>
#include <string.h>

#include "physics/shapes/hull.h"

enum {
    // Half the grid's width. A product of three differences must fit in 63 bits.
    GRID = 1 << 18,
    // Points that stick out by fewer grid steps than this add nothing but slivers.
    LEAST_HEIGHT = 32,
    ROOM = 2 * HULL_MAX_FACES,
};

typedef struct grid_point {
    int64_t x, y, z;
} grid_point;

typedef struct candidate {
    grid_point at;
    // The facet that it is above, or -1, and how far.
    int facet;
    double height;
} candidate;

typedef struct facet {
    int corners[3];
    grid_point normal;
    double inverse_length;
    bool alive;
    int face;
} facet;

typedef struct wrapping {
    const vec3 *points;
    candidate *candidates;
    int count;
    // The point that each corner is.
    int corners[HULL_MAX_CORNERS];
    int corner_count;
    facet facets[ROOM];
    // The facet that has the edge from one corner to another.
    uint8_t owners[HULL_MAX_CORNERS][HULL_MAX_CORNERS];
} wrapping;

static grid_point grid_sub(grid_point a, grid_point b) {
    return (grid_point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static grid_point grid_cross(grid_point a, grid_point b) {
    return (grid_point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static int64_t grid_dot(grid_point a, grid_point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static double grid_length(grid_point v) {
    return sqrt((double)v.x * (double)v.x + (double)v.y * (double)v.y + (double)v.z * (double)v.z);
}

static grid_point corner_at(const wrapping *wrap, int corner) {
    return wrap->candidates[wrap->corners[corner]].at;
}

static double height_above(const wrapping *wrap, const facet *side, grid_point point) {
    grid_point offset = grid_sub(point, corner_at(wrap, side->corners[0]));
    return (double)grid_dot(side->normal, offset) * side->inverse_length;
}

static void add_facet(wrapping *wrap, int index, int a, int b, int c) {
    grid_point origin = corner_at(wrap, a);
    grid_point normal =
        grid_cross(grid_sub(corner_at(wrap, b), origin), grid_sub(corner_at(wrap, c), origin));
    wrap->facets[index] = (facet){{a, b, c}, normal, 1 / grid_length(normal), true, -1};
    wrap->owners[a][b] = wrap->owners[b][c] = wrap->owners[c][a] = (uint8_t)index;
}

// Gives each point whose facet has gone the new one that it is highest above.
static void assign_points(wrapping *wrap, const int *fresh, int fresh_count) {
    for (int i = 0; i < wrap->count; i++) {
        candidate *point = &wrap->candidates[i];
        if (point->facet < 0 || wrap->facets[point->facet].alive)
            continue;
        point->facet = -1;
        point->height = LEAST_HEIGHT;
        for (int k = 0; k < fresh_count; k++) {
            double height = height_above(wrap, &wrap->facets[fresh[k]], point->at);
            if (height > point->height) {
                point->height = height;
                point->facet = fresh[k];
            }
        }
    }
}

// How far a point is from the point, line or plane of the corners so far.
static double distance_from_start(const wrapping *wrap, grid_point point) {
    if (wrap->corner_count == 0)
        return grid_length(point);
    grid_point origin = corner_at(wrap, 0);
    grid_point offset = grid_sub(point, origin);
    if (wrap->corner_count == 1)
        return grid_length(offset);
    grid_point line = grid_sub(corner_at(wrap, 1), origin);
    if (wrap->corner_count == 2)
        return grid_length(grid_cross(line, offset)) / grid_length(line);
    grid_point normal = grid_cross(line, grid_sub(corner_at(wrap, 2), origin));
    return fabs((double)grid_dot(normal, offset)) / grid_length(normal);
}

static bool start_tetrahedron(wrapping *wrap) {
    while (wrap->corner_count < 4) {
        int best = -1;
        double most = LEAST_HEIGHT;
        for (int i = 0; i < wrap->count; i++) {
            double distance = distance_from_start(wrap, wrap->candidates[i].at);
            if (distance > most) {
                most = distance;
                best = i;
            }
        }
        if (best < 0)
            return false;
        wrap->corners[wrap->corner_count++] = best;
    }
    add_facet(wrap, 0, 0, 1, 2);
    int b = height_above(wrap, &wrap->facets[0], corner_at(wrap, 3)) > 0 ? 2 : 1;
    int c = 3 - b;
    add_facet(wrap, 0, 0, b, c);
    add_facet(wrap, 1, b, 0, 3);
    add_facet(wrap, 2, c, b, 3);
    add_facet(wrap, 3, 0, c, 3);
    assign_points(wrap, (const int[]){0, 1, 2, 3}, 4);
    return true;
}

static void add_corner(wrapping *wrap, int point) {
    int corner = wrap->corner_count++;
    wrap->corners[corner] = point;
    bool seen[ROOM];
    for (int i = 0; i < ROOM; i++) {
        const facet *side = &wrap->facets[i];
        seen[i] = side->alive && height_above(wrap, side, corner_at(wrap, corner)) > 0;
    }
    int horizon[HULL_MAX_CORNERS][2];
    int count = 0;
    for (int i = 0; i < ROOM; i++) {
        for (int k = 0; seen[i] && k < 3; k++) {
            int from = wrap->facets[i].corners[k];
            int to = wrap->facets[i].corners[(k + 1) % 3];
            if (!seen[wrap->owners[to][from]]) {
                horizon[count][0] = from;
                horizon[count++][1] = to;
            }
        }
    }
    int fresh[HULL_MAX_CORNERS];
    for (int i = 0, slot = 0; i < count; i++) {
        while (wrap->facets[slot].alive)
            slot++;
        add_facet(wrap, slot, horizon[i][0], horizon[i][1], corner);
        fresh[i] = slot;
    }
    for (int i = 0; i < ROOM; i++)
        wrap->facets[i].alive &= !seen[i];
    assign_points(wrap, fresh, count);
}

static void grow(wrapping *wrap) {
    while (wrap->corner_count < HULL_MAX_CORNERS) {
        const candidate *best = NULL;
        for (const candidate *point = wrap->candidates; point < wrap->candidates + wrap->count;
             point++)
            if (point->facet >= 0 && (!best || point->height > best->height))
                best = point;
        if (!best)
            return;
        add_corner(wrap, (int)(best - wrap->candidates));
    }
}

// A face as it grows: for each corner on its rim, the next one; otherwise -1.
typedef struct rim {
    int next[HULL_MAX_CORNERS];
} rim;

// Takes in the facet across the rim's edge from `from`, if the face stays flat and a simple loop.
static bool absorb(wrapping *wrap, rim *outline, const facet *seed, int from) {
    int to = outline->next[from];
    if (to < 0)
        return false;
    facet *other = &wrap->facets[wrap->owners[to][from]];
    int tip = other->corners[0] + other->corners[1] + other->corners[2] - from - to;
    double facing = (double)seed->normal.x * (double)other->normal.x +
                    (double)seed->normal.y * (double)other->normal.y +
                    (double)seed->normal.z * (double)other->normal.z;
    if (other->face >= 0 || facing * seed->inverse_length * other->inverse_length < 0.99 ||
        height_above(wrap, seed, corner_at(wrap, tip)) < -LEAST_HEIGHT)
        return false;
    if (outline->next[tip] < 0)
        outline->next[tip] = to;
    else if (outline->next[to] == tip && outline->next[tip] != from)
        outline->next[to] = -1;
    else
        return false;
    outline->next[from] = tip;
    other->face = seed->face;
    return true;
}

static facet *largest_unmerged(wrapping *wrap) {
    facet *best = NULL;
    for (facet *side = wrap->facets; side < wrap->facets + ROOM; side++)
        if (side->alive && side->face < 0 && (!best || side->inverse_length < best->inverse_length))
            best = side;
    return best;
}

// The faces, by the wrapping's corner numbers.
typedef struct face_list {
    uint8_t loops[2 * HULL_MAX_EDGES];
    uint16_t starts[HULL_MAX_FACES + 1];
    int count;
} face_list;

static void merge_facets(wrapping *wrap, face_list *faces) {
    for (facet *seed = largest_unmerged(wrap); seed; seed = largest_unmerged(wrap)) {
        rim outline;
        memset(&outline, -1, sizeof outline);
        for (int k = 0; k < 3; k++)
            outline.next[seed->corners[k]] = seed->corners[(k + 1) % 3];
        seed->face = faces->count;
        for (bool grew = true; grew;) {
            grew = false;
            for (int corner = 0; corner < wrap->corner_count; corner++)
                grew |= absorb(wrap, &outline, seed, corner);
        }
        int first = 0;
        while (outline.next[first] < 0)
            first++;
        int end = faces->starts[faces->count];
        int corner = first;
        do {
            faces->loops[end++] = (uint8_t)corner;
            corner = outline.next[corner];
        } while (corner != first);
        faces->starts[++faces->count] = (uint16_t)end;
    }
}

// The grid's normals are exact, which those of slivers in floats are not.
static vec3 face_normal(const wrapping *wrap, int face, vec3 half) {
    grid_point sum = {0};
    for (const facet *side = wrap->facets; side < wrap->facets + ROOM; side++)
        if (side->alive && side->face == face)
            sum = (grid_point){sum.x + side->normal.x, sum.y + side->normal.y,
                               sum.z + side->normal.z};
    float size = (float)grid_length(sum);
    return normalize((vec3){(float)sum.x / size / half.x, (float)sum.y / size / half.y,
                            (float)sum.z / size / half.z});
}

static stored_hull *store(wrapping *wrap, vec3 half, reel_arena *arena, reel_error *error) {
    face_list faces = {0};
    merge_facets(wrap, &faces);
    int loop_length = faces.starts[faces.count];
    int numbers[HULL_MAX_CORNERS];
    memset(numbers, -1, sizeof numbers);
    int corner_count = 0;
    for (int i = 0; i < loop_length; i++)
        if (numbers[faces.loops[i]] < 0)
            numbers[faces.loops[i]] = corner_count++;
    stored_hull *stored =
        phys_hull_allocate(arena, corner_count, faces.count, loop_length / 2, error);
    if (!stored)
        return NULL;
    hull *form = &stored->form;
    for (int i = 0; i < loop_length; i++) {
        form->loops[i] = (uint8_t)numbers[faces.loops[i]];
        form->corners[form->loops[i]] = wrap->points[wrap->corners[faces.loops[i]]];
    }
    memcpy(form->loop_starts, faces.starts, sizeof(uint16_t) * (faces.count + 1));
    for (int face = 0, edge = 0; face < faces.count; face++) {
        vec3 normal = face_normal(wrap, face, half);
        form->planes[face] =
            (plane){normal, -least_along(form->corners, corner_count, negate(normal))};
        for (int i = faces.starts[face]; i < faces.starts[face + 1]; i++) {
            int from = faces.loops[i];
            int to = faces.loops[i + 1 < faces.starts[face + 1] ? i + 1 : faces.starts[face]];
            if (from < to)
                form->edges[edge++] =
                    (hull_edge){{numbers[from], numbers[to]},
                                {face, wrap->facets[wrap->owners[to][from]].face}};
        }
    }
    phys_hull_measure(stored);
    return stored;
}

static stored_hull *wrap_points(wrapping *wrap, reel_arena *arena, reel_error *error) {
    reel_bounds box = bounds_of_points(wrap->points, wrap->count);
    vec3 half = bounds_half(box);
    bool thick = least_component(half) > 1e-5f * reel_max(greatest_component(half), 1);
    for (int i = 0; thick && i < wrap->count; i++) {
        vec3 offset = sub(wrap->points[i], box.min);
        grid_point at = {(int64_t)((double)offset.x / half.x * GRID) - GRID,
                         (int64_t)((double)offset.y / half.y * GRID) - GRID,
                         (int64_t)((double)offset.z / half.z * GRID) - GRID};
        wrap->candidates[i] = (candidate){at, ROOM - 1};
    }
    if (!thick || !start_tetrahedron(wrap)) {
        reel_fail(error, "the hull's points lie in one plane");
        return NULL;
    }
    grow(wrap);
    return store(wrap, half, arena, error);
}

stored_hull *phys_hull_wrap(reel_arena *arena, const vec3 *points, int count, reel_error *error) {
    if (!points || count < 4) {
        reel_fail(error, "a hull needs at least 4 points, not %d", points ? count : 0);
        return NULL;
    }
    for (int i = 0; i < count; i++) {
        if (!is_within(points[i], REEL_PHYSICS_RANGE)) {
            reel_fail(error, "point %d of the hull is not finite or is too far away", i);
            return NULL;
        }
    }
    wrapping wrap = {.points = points, .count = count};
    wrap.candidates = malloc(sizeof(candidate) * (size_t)count);
    if (!wrap.candidates) {
        reel_fail(error, "out of memory");
        return NULL;
    }
    stored_hull *stored = wrap_points(&wrap, arena, error);
    free(wrap.candidates);
    return stored;
}
