/// Navigation meshes: the ground on which a character fits, as convex polygons, and the jumps and
/// drops between them. A mesh never changes and is one block without pointers, so it may be copied.
/// `reel/navigation.h` puts one in a world.
#ifndef REEL_NAVMESH_H
#define REEL_NAVMESH_H

#include <reel/character.h>

/// A navigation mesh.
typedef struct reel_navmesh reel_navmesh;

/// How a path gets from one corner to the next.
typedef enum reel_path_move {
    /// It walks.
    REEL_PATH_MOVE_WALK,
    /// It jumps.
    REEL_PATH_MOVE_JUMP,
    /// It walks off an edge.
    REEL_PATH_MOVE_DROP,
    /// The game moves it, as on a ladder or through a teleporter.
    REEL_PATH_MOVE_CUSTOM,
} reel_path_move;

/// A way between two places that is not a walk.
typedef struct reel_link_def {
    /// Its ends, which must be within a metre of walkable ground. @unit m
    reel_vec3 from, to;
    /// How it is crossed; by a jump unless it is a drop or custom.
    reel_path_move move;
    /// Whether it leads back too.
    bool both_ways;
} reel_link_def;

/// Whom a mesh is for, and how fine it is.
typedef struct reel_navmesh_def {
    /// The character that walks it. Its size, steps, slopes, jumps and `mask` count.
    reel_character_def character;
    /// The width of the smallest detail. Without one it is half the character's radius.
    /// @range 0..1000 @unit m
    float cell_size;
    /// The level speed of a jump. @default 5 @range 0.1..100 @unit m/s
    float jump_speed;
    /// The deepest drop that a path may take. @default 4 @range 0..1000 @unit m
    float max_drop;
    /// It looks for no jumps or drops of its own.
    bool no_jumps;
    /// More links. @count link_count
    const reel_link_def *links;
    /// How many there are.
    int link_count;
} reel_navmesh_def;

/// What a mesh is made from. @c_only
typedef struct reel_navmesh_level {
    /// Three corners for each triangle. Either side of one may be its top.
    const reel_vec3 *corners;
    /// For each triangle, the number of the convex solid that it is a face of, or 0. The faces of
    /// one solid follow each other, and nothing walks inside it. It may be NULL.
    const int *solids;
    /// How many triangles there are.
    int triangle_count;
    /// Zones, such as doorways, which a search may shut or make dear: each is a cube of size 1,
    /// placed by a transform. Of two that overlap, the later counts.
    const reel_transform *zones;
    /// How many there are.
    int zone_count;
    /// A box to which the mesh keeps, or NULL.
    const reel_bounds *limits;
    /// The strength of gravity; 0 for 9.81.
    float gravity;
} reel_navmesh_level;

/// How much a mesh holds.
typedef struct reel_navmesh_counts {
    /// Its polygons, its links and its zones.
    int polygons, links, zones;
    /// Its area as seen from above, in square metres.
    float area;
} reel_navmesh_counts;

/// A point of a path.
typedef struct reel_path_corner {
    /// Where it is.
    reel_vec3 position;
    /// How the path goes on from there.
    reel_path_move move;
} reel_path_corner;

/// Working memory for the searches of one thread. What it was used for does not affect a result.
typedef struct reel_pathfinder reel_pathfinder;

/// A path, which lasts until its pathfinder's next search. @c_only
typedef struct reel_path {
    /// Its corners, from start to end; none if there is no ground near the start.
    const reel_path_corner *corners;
    /// How many there are.
    int count;
    /// Its length.
    float length;
    /// Whether it gets to the goal. If not, it ends as near as it can.
    bool is_whole;
} reel_path;

/// Builds a mesh on the C heap; the same input gives the same bytes. `def` may be NULL.
reel_navmesh *reel_navmesh_build(const reel_navmesh_level *level, const reel_navmesh_def *def,
                                 reel_error *error);

/// A hash of all that a mesh is built from, to find it by in a cache.
uint64_t reel_navmesh_key(const reel_navmesh_level *level, const reel_navmesh_def *def);

/// Frees a mesh that was built or read. Accepts NULL.
void reel_navmesh_destroy(reel_navmesh *mesh);

/// The bytes that it takes. They are also its stored form.
size_t reel_navmesh_size(const reel_navmesh *mesh);

/// Makes a mesh from stored bytes. It fails if they are damaged, or of another version or key.
reel_navmesh *reel_navmesh_read(const void *data, size_t size, uint64_t key, reel_error *error);

/// How much it holds.
reel_navmesh_counts reel_navmesh_count(const reel_navmesh *mesh);

/// Finds the nearest point of the mesh that is within `reach`.
bool reel_navmesh_nearest(const reel_navmesh *mesh, reel_vec3 point, float reach,
                          reel_vec3 *nearest);

/// Draws its edges, zones and links as lines. `zone_costs` is as for `reel_pathfinder_find`.
void reel_navmesh_draw(const reel_navmesh *mesh, const float *zone_costs, reel_line_sink sink,
                       void *context);

/// Makes a pathfinder, or returns NULL if memory runs out.
reel_pathfinder *reel_pathfinder_create(void);

/// Frees it. Accepts NULL.
void reel_pathfinder_destroy(reel_pathfinder *finder);

/// Finds a short path and pulls it taut. `zone_costs` has what a metre in each zone counts as, from
/// 1 up, or 0 where it is shut; NULL is 1 for all.
reel_path reel_pathfinder_find(reel_pathfinder *finder, const reel_navmesh *mesh,
                               const float *zone_costs, reel_vec3 from, reel_vec3 to);

#endif
