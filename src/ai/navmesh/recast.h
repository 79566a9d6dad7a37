// The one door to Recast, which is C++: triangles go in, and convex polygons come out.
#ifndef REEL_AI_RECAST_H
#define REEL_AI_RECAST_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    RECAST_CORNERS = 6,
    // Areas from 1 to this keep polygons apart. Plain ground has area 0.
    RECAST_AREAS = 62
};

// Ground within an upright prism of four corners gets an area.
typedef struct recast_mark {
    float corners[4][3];
    float bottom, top;
    int area;
} recast_mark;

typedef struct recast_polygon {
    float corners[RECAST_CORNERS][3];
    // Across the edge from each corner to the next, or -1.
    int neighbours[RECAST_CORNERS];
    int corner_count, area;
} recast_polygon;

typedef struct recast_grid {
    float min[3], max[3];
    float cell_size, cell_height;
    int columns, rows;
    // In cells.
    int height, climb, radius;
} recast_grid;

// After each polygon come the triangles that give its heights. Both return false to give up.
typedef struct recast_sink {
    bool (*polygon)(void *context, const recast_polygon *polygon);
    bool (*triangle)(void *context, const float *a, const float *b, const float *c);
    void *context;
} recast_sink;

typedef struct recast_voxels recast_voxels;

// All of these fail only if memory runs out, or if the level is more than Recast can count.
recast_voxels *recast_create(const recast_grid *grid);
void recast_destroy(recast_voxels *voxels);
bool recast_fill(recast_voxels *voxels, int column, int row, float bottom, float top);
bool recast_add(recast_voxels *voxels, const float corners[9], bool is_walkable);
bool recast_finish(recast_voxels *voxels, const recast_mark *marks, int mark_count,
                   const recast_sink *sink);

#ifdef __cplusplus
}
#endif

#endif
