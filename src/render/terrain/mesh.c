// The mesh of a node. Towards the end of its level's reach it melts into its parent's shape, so
// nothing pops. Along a coarser neighbour it has only that one's vertices, so nothing cracks.
#include "terrain.h"

#include <stdio.h>

#include <reel/hash.h>

enum {
    EDGE_LEFT = 1,
    EDGE_RIGHT = 2,
    EDGE_TOP = 4,
    EDGE_BOTTOM = 8
};

// The distances over which a node melts.
typedef struct melting {
    float start, end;
} melting;

static int coarser_edges(const terrain_job *job, const terrain_node *node) {
    static const int steps[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    int edges = 0;
    for (int i = 0; i < 4; i++)
        if (!node_splits(job, node->level + 1, (node->x + steps[i][0]) >> 1,
                         (node->z + steps[i][1]) >> 1))
            edges |= 1 << i;
    return edges;
}

// It starts beyond the farthest that a finer neighbour can be.
static melting melting_of(const terrain_job *job, int level) {
    if (level == job->copy->top_level)
        return (melting){INFINITY, INFINITY};
    float end = level_end(job, level);
    float diagonal = 1.42f * job->grid->spacing * (float)(job->copy->cells << level);
    return (melting){reel_max(end / 2 + diagonal, 0.7f * end), end};
}

static float melted_height(const terrain_job *job, const terrain_node *node, melting melts, int x,
                           int z) {
    int cells = job->copy->cells, stride = cells + 1;
    const float *at = node->heights + z * stride + x;
    // The way to the ends of the parent's edge that it lies on.
    int step = z % 2 * stride - x % 2;
    if (step == 0 || !isfinite(melts.start))
        return *at;
    reel_vec2 place = {terrain_x(job, (int64_t)(node->x * cells + x) * (1 << node->level)),
                       terrain_z(job, (int64_t)(node->z * cells + z) * (1 << node->level))};
    float distance = eye_distance(job, (ground_box){place, place});
    float share = reel_clamp((distance - melts.start) / (melts.end - melts.start), 0, 1);
    return reel_lerp(*at, (at[-step] + at[step]) / 2, share);
}

// Vertices past the terrain's edge gather on it.
static float from_anchor(int64_t index, int first, int last, int anchor, float spacing) {
    return (float)((index < first ? first : index > last ? last : index) - anchor) * spacing;
}

static void place_vertices(const terrain_job *job, const terrain_node *node, melting melts,
                           int edges, reel_vec3 *vertices) {
    const reel_terrain_grid *grid = job->grid;
    int cells = job->copy->cells;
    int64_t step = (int64_t)1 << node->level;
    for (int row = 0; row <= cells; row++) {
        for (int column = 0; column <= cells; column++) {
            bool on_row = (row == 0 && edges & EDGE_TOP) || (row == cells && edges & EDGE_BOTTOM);
            bool on_column =
                (column == 0 && edges & EDGE_LEFT) || (column == cells && edges & EDGE_RIGHT);
            int x = on_row ? column & ~1 : column, z = on_column ? row & ~1 : row;
            *vertices++ = reel_v3(from_anchor((node->x * cells + x) * step, grid->first_column,
                                              grid->last_column, job->anchor_x, grid->spacing),
                                  melted_height(job, node, melts, x, z),
                                  from_anchor((node->z * cells + z) * step, grid->first_row,
                                              grid->last_row, job->anchor_z, grid->spacing));
        }
    }
}

static bool create_mesh(const terrain_job *job, terrain_node *node, reel_vec3 *vertices) {
    uint32_t indices[6 * MOST_NODE_CELLS * MOST_NODE_CELLS], *next = indices;
    int cells = job->copy->cells;
    uint32_t stride = (uint32_t)cells + 1;
    for (int cell = 0; cell < cells * cells; cell++) {
        uint32_t near = (uint32_t)(cell / cells) * stride + (uint32_t)(cell % cells);
        const uint32_t corners[] = {near,     near + stride, near + 1, near + stride + 1,
                                    near + 1, near + stride};
        for (int i = 0; i < REEL_COUNT(corners); i++)
            *next++ = corners[i];
    }
    reel_primitive source = {.vertex_count = (int)(stride * stride),
                             .index_count = (int)(next - indices),
                             .indices = indices,
                             .positions = vertices};
    bool is_made = gpu_primitive_init(job->device, &node->mesh, &source, 0, job->error);
    snprintf(node->mesh.name, sizeof node->mesh.name, "terrain, level %d", node->level);
    return is_made;
}

static float farthest_corner(const terrain_job *job, const terrain_node *node) {
    ground_box box = node_box(job, node->level, node->x, node->z);
    return node->distance + 1.42f * (box.high.x - box.low.x);
}

bool node_update_mesh(terrain_job *job, terrain_node *node) {
    int edges = coarser_edges(job, node), cells = job->copy->cells;
    melting melts = melting_of(job, node->level);
    uint64_t key = reel_hash_number(node->stamp, (uint64_t)edges);
    key = reel_hash_number(reel_hash_number(key, (uint64_t)job->anchor_x), (uint64_t)job->anchor_z);
    if (node->distance >= melts.end) {
        key++;
    } else if (farthest_corner(job, node) > melts.start) {
        key = reel_hash_bytes(key, &melts, sizeof melts);
        for (const terrain_eye *eye = job->eyes; eye < job->eyes + job->eye_count; eye++)
            key = reel_hash_bytes(key, &(reel_vec3){eye->place.x, eye->lift, eye->place.y},
                                  sizeof(reel_vec3));
    }
    if (node->mesh.vertex_array && node->mesh_key == key)
        return true;
    node->mesh_key = key;
    reel_vec3 vertices[MOST_NODE_HEIGHTS];
    int count = (cells + 1) * (cells + 1);
    place_vertices(job, node, melts, edges, vertices);
    if (node->mesh.vertex_array) {
        glBindBuffer(GL_ARRAY_BUFFER, node->mesh.vertices);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof *vertices), vertices,
                     GL_DYNAMIC_DRAW);
    } else if (!create_mesh(job, node, vertices)) {
        return false;
    }
    node->mesh.box =
        box_from_bounds((reel_bounds){{vertices[0].x, node->low, vertices[0].z},
                                      {vertices[count - 1].x, node->high, vertices[count - 1].z}});
    return true;
}
