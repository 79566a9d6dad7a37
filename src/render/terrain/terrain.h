// Terrain on the GPU. Each is a quadtree of square nodes with the same number of cells, which split
// as a camera comes near. A node has a mesh and maps that are baked on the CPU, and joins the scene
// as a part, so shadows, lamps and mirrors need to know nothing of it.
#ifndef REEL_RENDER_TERRAIN_H
#define REEL_RENDER_TERRAIN_H

#include <reel/terrain.h>

#include "render/scene.h"
#include "render/terrain/look.h"

enum {
    MOST_NODE_CELLS = 16,
    MOST_NODE_HEIGHTS = (MOST_NODE_CELLS + 1) * (MOST_NODE_CELLS + 1),
    MOST_TERRAIN_EYES = REEL_MAX_PLAYERS + REEL_MAX_FEEDS
};

// The tiles that lie on a node.
typedef struct node_tiles {
    uint32_t *cells;
    GLuint texture;
    // As in a node; and the `tile_moment` that the texture shows.
    uint64_t edit_hash, stamp, moment;
    bool is_stale, is_animated;
} node_tiles;

typedef struct terrain_node {
    // It covers `cells` of its level from (x, z) times that.
    int level, x, z;
    struct terrain_node *children[4];
    uint64_t last_used;
    // The terrain's `edit_hash` when `stamp`, of the changes that touch the node, was found.
    uint64_t edit_hash, stamp;
    bool has_heights;
    float heights[MOST_NODE_HEIGHTS], low, high;
    // Hashes of what its mesh and its maps were made from.
    uint64_t mesh_key, maps_key;
    gpu_primitive mesh;
    // Its maps have one more texel than this each way; 0 without maps.
    int texels;
    GLuint colors, normals, shares;
    node_tiles tiles;
    terrain_look look;
    // How far the nearest eye is in this frame.
    float distance;
} terrain_node;

// The things of one kind that stand in a square.
typedef struct scatter_block {
    int kind, x, z;
    uint64_t last_used, edit_hash, stamp;
    reel_scattered *items;
    int count, capacity;
} scatter_block;

// What is kept of one terrain from frame to frame.
typedef struct terrain_copy {
    uint64_t key, last_used;
    reel_asset_id landscape;
    int cells, top_level;
    terrain_node **roots;
    scatter_block *blocks;
    int root_count, root_capacity, block_count, block_capacity;
    // The mean colour of each image, and a hash of their ids.
    reel_vec3 texture_colors[REEL_MAX_TERRAIN_LAYERS], detail_color;
    uint64_t images_key;
    // The light that the shadows in its maps are for.
    reel_vec3 to_sun;
    struct clipmap *clipmap;
    GLuint tile_sheet;
} terrain_copy;

// Starts zeroed.
typedef struct terrain_set {
    uint64_t serial;
    terrain_copy *copies;
    terrain_node **leaves;
    int count, capacity, leaf_count, leaf_capacity;
    GLuint grain;
    reel_vec3 grain_color;
} terrain_set;

// A camera, in a terrain's space.
typedef struct terrain_eye {
    camera_view view;
    // What distances are measured from: a place, and how far above the ground it is.
    reel_vec2 place;
    float lift;
    // The pixels that a metre covers at a distance of one.
    float sharpness;
} terrain_eye;

// One terrain in one frame.
typedef struct terrain_job {
    struct view_job *view;
    gl_device *device;
    terrain_set *set;
    terrain_copy *copy;
    const reel_picture_terrain *shown;
    reel_terrain terrain;
    const reel_terrain_def *def;
    const reel_terrain_grid *grid;
    terrain_eye eyes[MOST_TERRAIN_EYES];
    int eye_count, item;
    // A node splits when an eye is within this many of its children's cells of it.
    float reach;
    // How far from an eye anything is drawn.
    float range;
    // The column and row that vertices count from.
    int anchor_x, anchor_z;
    // Whether the frame may take as long as it needs.
    bool waits;
    // What all its nodes share.
    terrain_look look;
    uint32_t features;
    // A hash of the frame that each tile of its set shows.
    uint64_t tile_moment;
    reel_error *error;
} terrain_job;

// A rectangle of X and Z.
typedef struct ground_box {
    reel_vec2 low, high;
} ground_box;

static inline float terrain_x(const terrain_job *job, int64_t column) {
    return (float)(job->grid->corner.x + (double)column * job->grid->spacing);
}

static inline float terrain_z(const terrain_job *job, int64_t row) {
    return (float)(job->grid->corner.y + (double)row * job->grid->spacing);
}

// The square of the level distance from a place to a box.
static inline float ground_gap_squared(ground_box box, reel_vec2 place) {
    float x = reel_max(reel_max(box.low.x - place.x, place.x - box.high.x), 0);
    float z = reel_max(reel_max(box.low.y - place.y, place.y - box.high.y), 0);
    return x * x + z * z;
}

// terrain.c

// Adds the picture's terrains, and what stands on them, to the scene.
bool terrains_add(struct view_job *view, reel_error *error);
void terrains_free(terrain_set *set, gl_device *device);

// nodes.c

// Lists the nodes to draw in the set's `leaves`, each with its heights.
bool nodes_choose(terrain_job *job);
void nodes_free(terrain_copy *copy, gl_device *device);
ground_box node_box(const terrain_job *job, int level, int x, int z);
// How far the nearest eye is from a box.
float eye_distance(const terrain_job *job, ground_box box);
// The distance at which nodes of a level give way to their parents.
float level_end(const terrain_job *job, int level);
bool node_splits(const terrain_job *job, int level, int x, int z);

// look.c

// Sets the job's `look` and `features`, and streams its megatexture.
bool terrain_dress(terrain_job *job);
// Sets a node's look, and returns its features.
uint32_t node_dress(const terrain_job *job, terrain_node *node);

// tiles.c. The first two follow `terrain_dress` and `node_dress`, and do nothing without tiles.

bool terrain_dress_tiles(terrain_job *job);
bool node_dress_tiles(const terrain_job *job, terrain_node *node, uint32_t *features);
void node_free_tiles(terrain_node *node, gl_device *device);

// mesh.c

bool node_update_mesh(terrain_job *job, terrain_node *node);

// maps.c

// Bakes the maps that the leaves lack, the most needed first, for as long as the frame has time.
bool leaves_update_maps(terrain_job *job);
void node_free_maps(terrain_node *node, gl_device *device);

// scatter.c

bool scatter_add(terrain_job *job);
void scatter_free(terrain_copy *copy);

#endif
