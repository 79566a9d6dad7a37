#include "physics/shapes/geometry.h"
#include "base/internal.h"

#include <stdlib.h>

reel_geometry *phys_geometry_allocate(reel_arena *arena, size_t extra_size, reel_error *error) {
    size_t size = sizeof(reel_geometry) + extra_size;
    reel_geometry *geometry = arena ? reel_arena_alloc(arena, size) : calloc(1, size);
    if (!geometry) {
        reel_arena_fail(arena, error);
        return NULL;
    }
    geometry->arena = arena;
    geometry->size = size;
    return geometry;
}

reel_geometry *reel_geometry_hull(reel_arena *arena, const reel_vec3 *points, int count,
                                  reel_error *error) {
    stored_hull *stored = phys_hull_wrap(arena, points, count, error);
    reel_geometry *geometry = stored ? phys_geometry_allocate(arena, 0, error) : NULL;
    if (!geometry) {
        phys_hull_free(arena, stored);
        return NULL;
    }
    geometry->hull = stored;
    geometry->bounds = stored->bounds;
    return geometry;
}

void reel_geometry_destroy(reel_geometry *geometry) {
    if (!geometry)
        return;
    reel_arena *arena = geometry->arena;
    phys_hull_free(arena, geometry->hull);
    if (arena) {
        reel_arena_free(arena, geometry->boxes.nodes,
                        sizeof(tree_node) * (size_t)geometry->boxes.node_capacity);
        reel_arena_free(arena, geometry, geometry->size);
    } else {
        free(geometry->boxes.nodes);
        free(geometry);
    }
}

int reel_geometry_skipped(const reel_geometry *geometry) {
    return geometry->skipped;
}

reel_bounds reel_geometry_bounds(const reel_geometry *geometry) {
    return geometry->bounds;
}

typedef struct mesh_visit {
    const reel_geometry *mesh;
    triangle_visitor visit;
    void *context;
} mesh_visit;

static bool visit_mesh_triangle(void *context, int item) {
    const mesh_visit *search = context;
    const mesh_triangle *stored = &search->mesh->triangles[item];
    triangle found = {.number = stored->number, .surface = stored->surface};
    for (int i = 0; i < 3; i++) {
        found.corners[i] = search->mesh->positions[stored->corners[i]];
        found.wings[i] = search->mesh->positions[stored->wings[i]];
    }
    search->visit(search->context, &found);
    return true;
}

void phys_triangles_in(const reel_geometry *geometry, reel_bounds box, triangle_visitor visit,
                       void *context) {
    if (geometry->grid.spacing > 0)
        phys_heights_in(geometry, box, visit, context);
    else
        phys_tree_overlap(&geometry->boxes, box, visit_mesh_triangle,
                          &(mesh_visit){geometry, visit, context});
}

void phys_triangles_along(const reel_geometry *geometry, const box_sweep *sweep,
                          triangle_visitor visit, void *context) {
    if (geometry->grid.spacing > 0)
        phys_heights_along(geometry, sweep, visit, context);
    else
        phys_tree_sweep(&geometry->boxes, sweep, visit_mesh_triangle,
                        &(mesh_visit){geometry, visit, context});
}
