// Finds triangles that lie over each other in a texture, by sweeping from left to right.
#include "layout.h"

#include <stdlib.h>

// Neighbours share edges, so triangles are shrunk by this share before they are compared.
#define SLACK 0.01f

typedef struct swept {
    reel_vec2 corners[3], low, high;
    int member;
    bool is_dropped;
} swept;

static swept shrink(const layout_triangle *triangle, int member) {
    const reel_vec2 *uvs = triangle->uvs;
    reel_vec2 middle = {(uvs[0].x + uvs[1].x + uvs[2].x) / 3, (uvs[0].y + uvs[1].y + uvs[2].y) / 3};
    bool is_clockwise = layout_cross(uvs[0], uvs[1], uvs[2]) < 0;
    swept made = {.low = middle, .high = middle, .member = member};
    for (int i = 0; i < 3; i++) {
        reel_vec2 corner = {reel_lerp(uvs[i].x, middle.x, SLACK),
                            reel_lerp(uvs[i].y, middle.y, SLACK)};
        made.corners[is_clockwise ? 2 - i : i] = corner;
        made.low = (reel_vec2){reel_min(made.low.x, corner.x), reel_min(made.low.y, corner.y)};
        made.high = (reel_vec2){reel_max(made.high.x, corner.x), reel_max(made.high.y, corner.y)};
    }
    return made;
}

static int compare_swept(const void *first, const void *second) {
    const swept *a = first, *b = second;
    if (a->low.x != b->low.x)
        return a->low.x < b->low.x ? -1 : 1;
    return a->member - b->member;
}

static bool has_parting_edge(const swept *triangle, const swept *other) {
    for (int edge = 0; edge < 3; edge++) {
        int outside = 0;
        for (int i = 0; i < 3; i++)
            outside += layout_cross(triangle->corners[edge], triangle->corners[(edge + 1) % 3],
                                    other->corners[i]) <= 0;
        if (outside == 3)
            return true;
    }
    return false;
}

static bool overlap(const swept *a, const swept *b) {
    return a->low.y < b->high.y && b->low.y < a->high.y && !has_parting_edge(a, b) &&
           !has_parting_edge(b, a);
}

int layout_drop_overlaps(const layout *sheet, int *members, int count, bool stops_early) {
    swept *all = calloc((size_t)count + 1, sizeof *all);
    if (!all)
        return -1;
    for (int i = 0; i < count; i++)
        all[i] = shrink(&sheet->triangles[members[i]], members[i]);
    qsort(all, (size_t)count, sizeof *all, compare_swept);
    int kept = 0, dropped = 0;
    for (int i = 0; i < count && !(stops_early && dropped); i++) {
        if (all[i].is_dropped)
            continue;
        members[kept++] = all[i].member;
        for (int j = i + 1; j < count && all[j].low.x < all[i].high.x; j++) {
            if (!all[j].is_dropped && overlap(&all[i], &all[j])) {
                all[j].is_dropped = true;
                members[count - ++dropped] = all[j].member;
            }
        }
    }
    free(all);
    return stops_early && dropped ? 0 : kept;
}

// A palette gives whole faces one point, or a speck, of its texture.
static bool uses_enough(const layout *sheet) {
    double all = 0, squashed = 0, covered = 0;
    for (const layout_triangle *it = sheet->triangles; it < sheet->triangles + sheet->count; it++) {
        double area = reel_vec3_length(posed_face(it->piece, it->index));
        double share = fabsf(layout_cross(it->uvs[0], it->uvs[1], it->uvs[2])) / 2;
        all += area;
        squashed += share < 1e-12 ? area : 0;
        covered += share;
    }
    return squashed <= 0.001 * all && covered > 0.1 && covered < 1.001;
}

bool layout_is_unique(const layout *sheet) {
    for (int i = 0; i < sheet->count; i++) {
        for (int corner = 0; corner < 3; corner++) {
            reel_vec2 uv = sheet->triangles[i].uvs[corner];
            if (!(fabsf(uv.x - 0.5f) <= 0.5001f && fabsf(uv.y - 0.5f) <= 0.5001f))
                return false;
        }
    }
    int *members = uses_enough(sheet) ? calloc((size_t)sheet->count + 1, sizeof(int)) : NULL;
    for (int i = 0; members && i < sheet->count; i++)
        members[i] = i;
    bool is_unique = members && layout_drop_overlaps(sheet, members, sheet->count, true) > 0;
    free(members);
    return is_unique;
}
