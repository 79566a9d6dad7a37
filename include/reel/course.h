/// The shape of a race track: a closed spline with banking, jumps, fences and shortcuts. A place on
/// it is a distance along the lap, and an offset to the right.
#ifndef REEL_COURSE_H
#define REEL_COURSE_H

#include <reel/ground.h>

/// The most shortcuts of a course.
#define REEL_MAX_SHORTCUTS 15
/// The longest lap, in metres.
#define REEL_MAX_LAP_LENGTH 30000

/// Which sides of a road have a fence.
typedef enum reel_fence {
    /// For a point, as its course has it; for a course, both.
    REEL_FENCE_AUTO,
    /// Both.
    REEL_FENCE_BOTH,
    /// The left.
    REEL_FENCE_LEFT,
    /// The right.
    REEL_FENCE_RIGHT,
    /// Neither.
    REEL_FENCE_NONE,
} reel_fence;

/// A point that the middle of a road passes through.
typedef struct reel_course_point_def {
    /// Where it is. @range -100000..100000 @unit m
    reel_vec3 position;
    /// The road's width here, if not its usual one. @range 0..200 @unit m
    float width;
    /// How far the road leans to the right, as it does in a right-hand bend. @range -1..1 @unit rad
    float bank;
    /// The height of a ramp that ends here. @range 0..20 @unit m
    float jump;
    /// How much road is missing after this point. @range 0..200 @unit m
    float gap;
    /// The surface from here to the next point, if not the usual one.
    const char *surface;
    /// The fences from here to the next point.
    reel_fence fence;
} reel_course_point_def;

/// A road that leaves the lap and joins it again.
typedef struct reel_shortcut_def {
    /// The point of the lap at which it leaves, and the later one at which it joins. @index
    int from, to;
    /// The points between. @count point_count
    const reel_course_point_def *point;
    /// How many there are.
    int point_count;
    /// Its usual width. @default 7 @range 2..200 @unit m
    float width;
    /// Its usual surface. @default "dirt"
    const char *surface;
} reel_shortcut_def;

/// A course.
typedef struct reel_course_def {
    /// Three or more points, in the order of the lap. The first is the start line.
    /// @count point_count
    const reel_course_point_def *point;
    /// Its shortcuts. @count shortcut_count
    const reel_shortcut_def *shortcut;
    /// How many it has of each.
    int point_count, shortcut_count;
    /// The road's usual width. @default 14 @range 2..200 @unit m
    float width;
    /// Its usual surface. @default "tarmac"
    const char *surface;
    /// The width of the strip between the road and each fence. @default 3 @range 0..50 @unit m
    float verge;
    /// That strip's surface. @default "grass"
    const char *verge_surface;
    /// How far the ground slopes away outside the fences. @default 6 @range 0..100 @unit m
    float skirt;
    /// Its usual fences.
    reel_fence fence;
    /// How tall they look. They stop what is up to 4 m higher. @default 0.8 @range 0..20 @unit m
    float fence_height;
    /// The colour of the fences, kerbs and ramps. @default {0.95, 0.94, 0.9, 1}
    reel_color paint;
    /// The colour of their stripes. @default {0.85, 0.2, 0.17, 1}
    reel_color stripes;
} reel_course_def;

/// A place on a course, or beside it.
typedef struct reel_course_place {
    /// How far it is along the lap. On a shortcut, the part of the lap that is left out is spread
    /// over it. @unit m
    float distance;
    /// How far it is to the right of the road's middle, and above the road. @unit m
    float offset, height;
    /// How far it is outside the fences; negative inside them. @unit m
    float outside;
    /// 0 for the lap, or the number of a shortcut, from 1.
    int route;
    /// The middle of the road there, and the directions along it and to its right.
    reel_vec3 center, forward, right;
    /// The road's width, and the offset of the racing line. @unit m
    float width, line;
    /// How the racing line bends: 1 / its radius, to the right.
    float curvature;
    /// The metres of the lap that each metre of this road counts for.
    float stretch;
    /// The number of the road's surface.
    int surface;
    /// Whether it is on a ramp or over a gap.
    bool jump;
} reel_course_place;

/// What a piece of a course is for. @c_only
typedef enum reel_course_part {
    /// Ground, to see and to drive on.
    REEL_COURSE_PART_GROUND,
    /// A fence or a marking, only to see.
    REEL_COURSE_PART_TRIM,
    /// The unseen wall that a fence stands for.
    REEL_COURSE_PART_WALL,
} reel_course_part;

/// Four corners of a course, anticlockwise from their front. @c_only
typedef struct reel_course_quad {
    /// The corners.
    reel_vec3 corners[4];
    /// Its colour.
    reel_color color;
    /// What it is for.
    reel_course_part part;
    /// The number of the surface of ground.
    int surface;
} reel_course_quad;

/// Takes one piece of a course.
typedef void (*reel_quad_sink)(void *context, const reel_course_quad *quad);

/// A course. It never changes.
typedef struct reel_course reel_course;

/// Makes a course in `arena`, and finds its racing line.
reel_course *reel_course_create(reel_arena *arena, const reel_course_def *def,
                                const reel_grounds *grounds, reel_error *error);

/// Frees a course. Accepts NULL.
void reel_course_destroy(reel_course *course);

/// The length of a lap.
float reel_course_length(const reel_course *course);

/// How many routes it has: the lap, and each shortcut.
int reel_course_route_count(const reel_course *course);

/// The distances along the lap at which a route starts and ends.
reel_vec2 reel_course_span(const reel_course *course, int route);

/// How far `to` is ahead of `from` the shorter way round; negative if it is behind.
float reel_course_gap(const reel_course *course, float from, float to);

/// The middle of a route at a distance, which wraps around. Where a shortcut is not, it is the lap.
reel_course_place reel_course_at(const reel_course *course, int route, float distance);

/// The place of a point on one route, found by walking along it from a distance.
reel_course_place reel_course_project(const reel_course *course, int route, reel_vec3 point,
                                      float distance);

/// The place of a point. With `before`, where it last was, it costs little and keeps to the right
/// road at a crossing; with NULL it searches the whole course.
reel_course_place reel_course_locate(const reel_course *course, reel_vec3 point,
                                     const reel_course_place *before);

/// Gives out its road, verges, fences and markings.
void reel_course_draw(const reel_course *course, const reel_grounds *grounds, reel_quad_sink sink,
                      void *context);

#endif
