// Recast's steps, in order. Its own test of slopes is not used, as that calls the system's cosine.
#include "ai/navmesh/recast.h"

#include <Recast.h>

#include <memory>
#include <new>

struct recast_voxels {
    recast_grid grid;
    rcContext context{false};
    rcHeightfield solid;
};

namespace {

// In cells.
const float OUTLINE_ERROR = 1.1f, HEIGHT_SPACING = 6;
const int LONGEST_EDGE = 48, SMALLEST_ISLAND = 16, SMALLEST_REGION = 400;

bool find_regions(recast_voxels &voxels, const recast_mark *marks, int mark_count,
                  rcCompactHeightfield &open) {
    rcContext *context = &voxels.context;
    const recast_grid &grid = voxels.grid;
    rcFilterLowHangingWalkableObstacles(context, grid.climb, voxels.solid);
    rcFilterWalkableLowHeightSpans(context, grid.height, voxels.solid);
    if (rcGetHeightFieldSpanCount(context, voxels.solid) >= 1 << 24 ||
        !rcBuildCompactHeightfield(context, grid.height, grid.climb, voxels.solid, open) ||
        !rcErodeWalkableArea(context, grid.radius, open))
        return false;
    for (const recast_mark *mark = marks; mark < marks + mark_count; mark++)
        rcMarkConvexPolyArea(context, mark->corners[0], 4, mark->bottom, mark->top,
                             static_cast<unsigned char>(mark->area), open);
    return rcBuildDistanceField(context, open) &&
           rcBuildRegions(context, open, 0, SMALLEST_ISLAND, SMALLEST_REGION);
}

recast_polygon polygon_at(const rcPolyMesh &mesh, int index) {
    const unsigned short *corners = &mesh.polys[2 * RECAST_CORNERS * index];
    const float steps[3] = {mesh.cs, mesh.ch, mesh.cs};
    recast_polygon polygon{};
    polygon.area = mesh.areas[index] == RC_WALKABLE_AREA ? 0 : mesh.areas[index];
    for (int i = 0; i < RECAST_CORNERS && corners[i] != RC_MESH_NULL_IDX; i++) {
        for (int axis = 0; axis < 3; axis++)
            polygon.corners[i][axis] =
                mesh.bmin[axis] + steps[axis] * mesh.verts[3 * corners[i] + axis];
        unsigned short neighbour = corners[RECAST_CORNERS + i];
        polygon.neighbours[i] = neighbour == RC_MESH_NULL_IDX ? -1 : neighbour;
        polygon.corner_count++;
    }
    return polygon;
}

bool report(const rcPolyMesh &mesh, const rcPolyMeshDetail &detail, const recast_sink &sink) {
    for (int index = 0; index < mesh.npolys; index++) {
        recast_polygon polygon = polygon_at(mesh, index);
        if (!sink.polygon(sink.context, &polygon))
            return false;
        const unsigned *part = &detail.meshes[4 * index];
        const float *points = &detail.verts[3 * part[0]];
        for (unsigned i = 0; i < part[3]; i++) {
            const unsigned char *ends = &detail.tris[4 * (part[2] + i)];
            if (!sink.triangle(sink.context, &points[3 * ends[0]], &points[3 * ends[1]],
                               &points[3 * ends[2]]))
                return false;
        }
    }
    return true;
}

} // namespace

recast_voxels *recast_create(const recast_grid *grid) {
    std::unique_ptr<recast_voxels> voxels(new (std::nothrow) recast_voxels);
    if (!voxels || !rcCreateHeightfield(&voxels->context, voxels->solid, grid->columns, grid->rows,
                                        grid->min, grid->max, grid->cell_size, grid->cell_height))
        return nullptr;
    voxels->grid = *grid;
    return voxels.release();
}

void recast_destroy(recast_voxels *voxels) {
    delete voxels;
}

bool recast_fill(recast_voxels *voxels, int column, int row, float bottom, float top) {
    const recast_grid &grid = voxels->grid;
    auto level = [&](float y) {
        float cells = (y - grid.min[1]) / grid.cell_height;
        return static_cast<unsigned short>(rcClamp<float>(cells, 0, RC_SPAN_MAX_HEIGHT));
    };
    return level(bottom) >= level(top) || rcAddSpan(&voxels->context, voxels->solid, column, row,
                                                    level(bottom), level(top), RC_NULL_AREA, 1);
}

bool recast_add(recast_voxels *voxels, const float corners[9], bool is_walkable) {
    return rcRasterizeTriangle(&voxels->context, corners, corners + 3, corners + 6,
                               is_walkable ? RC_WALKABLE_AREA : RC_NULL_AREA, voxels->solid, 2);
}

bool recast_finish(recast_voxels *voxels, const recast_mark *marks, int mark_count,
                   const recast_sink *sink) {
    rcContext *context = &voxels->context;
    const recast_grid &grid = voxels->grid;
    rcCompactHeightfield open;
    rcContourSet outlines;
    rcPolyMesh mesh;
    std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)> detail(
        rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    return detail && find_regions(*voxels, marks, mark_count, open) &&
           rcBuildContours(context, open, OUTLINE_ERROR, LONGEST_EDGE, outlines) &&
           rcBuildPolyMesh(context, outlines, RECAST_CORNERS, mesh) &&
           rcBuildPolyMeshDetail(context, mesh, open, HEIGHT_SPACING * grid.cell_size,
                                 4 * grid.cell_height, *detail) &&
           report(mesh, *detail, *sink);
}
