// Chooses the nodes of a terrain. Whether one splits depends only on its distance from the eyes, so
// neighbours differ by at most a level, and each can work out which way.
#include "terrain.h"
#include "terrain/internal.h"

#include <stdlib.h>

enum {
    FRAMES_KEPT = 90,
    // Baking reads this many cells around a node, or this many of its own if those are larger.
    BAKE_RIM = 12,
    COARSE_RIM = 2
};

ground_box node_box(const terrain_job *job, int level, int x, int z) {
    int64_t side = (int64_t)job->copy->cells << level;
    return (ground_box){{terrain_x(job, x * side), terrain_z(job, z * side)},
                        {terrain_x(job, (x + 1) * side), terrain_z(job, (z + 1) * side)}};
}

float eye_distance(const terrain_job *job, ground_box box) {
    float least = INFINITY;
    for (const terrain_eye *eye = job->eyes; eye < job->eyes + job->eye_count; eye++)
        least = reel_min(least, ground_gap_squared(box, eye->place) + eye->lift * eye->lift);
    return sqrtf(least);
}

float level_end(const terrain_job *job, int level) {
    return job->reach * job->grid->spacing * (float)(1 << level);
}

bool node_splits(const terrain_job *job, int level, int x, int z) {
    return level > job->copy->top_level ||
           (level > 0 && eye_distance(job, node_box(job, level, x, z)) < level_end(job, level - 1));
}

static void free_node(terrain_node **node, gl_device *device) {
    if (!*node)
        return;
    for (int i = 0; i < 4; i++)
        free_node(&(*node)->children[i], device);
    gpu_primitive_free(device, &(*node)->mesh);
    node_free_maps(*node, device);
    node_free_tiles(*node, device);
    free(*node);
    *node = NULL;
}

void nodes_free(terrain_copy *copy, gl_device *device) {
    for (int i = 0; i < copy->root_count; i++)
        free_node(&copy->roots[i], device);
    copy->root_count = 0;
}

static void forget_if_old(const terrain_job *job, terrain_node **node) {
    if (*node && (*node)->last_used + FRAMES_KEPT < job->set->serial)
        free_node(node, job->device);
}

static bool is_in_range(const terrain_job *job, int level, int x, int z) {
    int64_t side = (int64_t)job->copy->cells << level;
    if (x * side >= job->grid->last_column || (x + 1) * side <= job->grid->first_column ||
        z * side >= job->grid->last_row || (z + 1) * side <= job->grid->first_row)
        return false;
    ground_box box = node_box(job, level, x, z);
    for (int i = 0; i < job->eye_count; i++)
        if (ground_gap_squared(box, job->eyes[i].place) < job->range * job->range)
            return true;
    return false;
}

static void update_heights(const terrain_job *job, terrain_node *node) {
    int cells = job->copy->cells, side = cells << node->level;
    if (node->has_heights && node->edit_hash == job->terrain.edit_hash)
        return;
    int rim = BAKE_RIM + (COARSE_RIM << node->level);
    uint64_t stamp = reel_terrain_stamp(
        &job->terrain, (reel_terrain_rect){node->x * side - rim, node->z * side - rim,
                                           side + 2 * rim + 1, side + 2 * rim + 1});
    node->edit_hash = job->terrain.edit_hash;
    if (node->has_heights && node->stamp == stamp)
        return;
    node->has_heights = true;
    node->stamp = stamp;
    reel_terrain_rect rect = {node->x * cells, node->z * cells, cells + 1, cells + 1, node->level};
    reel_terrain_read(&job->terrain, rect, node->heights);
    node->low = node->high = node->heights[0];
    for (int i = 1; i < rect.columns * rect.rows; i++) {
        node->low = reel_min(node->low, node->heights[i]);
        node->high = reel_max(node->high, node->heights[i]);
    }
}

static bool visit(terrain_job *job, terrain_node **slot, int level, int x, int z) {
    terrain_set *set = job->set;
    if (!is_in_range(job, level, x, z)) {
        forget_if_old(job, slot);
        return true;
    }
    if (!*slot)
        *slot = calloc(1, sizeof **slot);
    terrain_node *node = *slot;
    if (!node)
        return false;
    node->level = level;
    node->x = x;
    node->z = z;
    node->last_used = set->serial;
    bool splits = node_splits(job, level, x, z);
    for (int i = 0; i < 4; i++) {
        if (!splits)
            forget_if_old(job, &node->children[i]);
        else if (!visit(job, &node->children[i], level - 1, 2 * x + i % 2, 2 * z + i / 2))
            return false;
    }
    if (splits)
        return true;
    if (!REEL_RESERVE(NULL, set->leaves, set->leaf_capacity, set->leaf_count + 1))
        return false;
    set->leaves[set->leaf_count++] = node;
    node->distance = eye_distance(job, node_box(job, level, x, z));
    update_heights(job, node);
    return true;
}

static bool visit_root(terrain_job *job, int x, int z) {
    terrain_copy *copy = job->copy;
    for (int i = 0; i < copy->root_count; i++)
        if (copy->roots[i]->x == x && copy->roots[i]->z == z)
            return copy->roots[i]->last_used == job->set->serial ||
                   visit(job, &copy->roots[i], copy->top_level, x, z);
    if (!REEL_RESERVE(NULL, copy->roots, copy->root_capacity, copy->root_count + 1))
        return false;
    terrain_node **slot = &copy->roots[copy->root_count];
    *slot = NULL;
    bool is_visited = visit(job, slot, copy->top_level, x, z);
    copy->root_count += *slot != NULL;
    return is_visited;
}

static int root_at(const terrain_job *job, float place, float corner, int first, int last) {
    float cell = reel_clamp((place - corner) / job->grid->spacing, (float)first, (float)last);
    return (int)floorf(cell / (float)(job->copy->cells << job->copy->top_level));
}

bool nodes_choose(terrain_job *job) {
    terrain_copy *copy = job->copy;
    const reel_terrain_grid *grid = job->grid;
    int kept = 0;
    for (int i = 0; i < copy->root_count; i++) {
        // Old roots go here, so that `visit` never leaves a gap in the list.
        if (copy->roots[i]->last_used + FRAMES_KEPT < job->set->serial)
            free_node(&copy->roots[i], job->device);
        else
            copy->roots[kept++] = copy->roots[i];
    }
    copy->root_count = kept;
    job->set->leaf_count = 0;
    for (const terrain_eye *eye = job->eyes; eye < job->eyes + job->eye_count; eye++) {
        int xs[2], zs[2];
        for (int end = 0; end < 2; end++) {
            float shift = end ? job->range : -job->range;
            xs[end] = root_at(job, eye->place.x + shift, grid->corner.x, grid->first_column,
                              grid->last_column);
            zs[end] =
                root_at(job, eye->place.y + shift, grid->corner.y, grid->first_row, grid->last_row);
        }
        for (int z = zs[0]; z <= zs[1]; z++)
            for (int x = xs[0]; x <= xs[1]; x++)
                if (!visit_root(job, x, z))
                    return reel_fail(job->error, "out of memory for the terrain");
    }
    return true;
}
