/// Boids: many fliers that keep apart, fly alike and stay together. A step finds neighbours on a
/// grid, so its cost for each does not grow with their number. `reel/flock.h` flies entities so.
#ifndef REEL_BOIDS_H
#define REEL_BOIDS_H

#include <reel/jobs.h>
#include <reel/math.h>

/// How boids fly.
typedef struct reel_boids_def {
    /// The speed that they like. @default 8 @range 0.001..10000 @unit m/s
    float speed;
    /// The most that they accelerate. @default 25 @range 0..1000000 @unit m/s2
    float agility;
    /// How far they see each other. @default 3 @range 0.001..100000 @unit m
    float sight;
    /// Nearer than this, or than `sight`, they push each other away. @default 1.5
    /// @range 0.001..100000 @unit m
    float spacing;
    /// How hard they do. @default 12 @range 0..1000000 @unit m/s2
    float separation;
    /// How quickly each takes on its neighbours' velocity. @default 2 @range 0..60 @unit 1/s
    float alignment;
    /// The pull to the middle of its neighbours, for each metre. @default 1 @range 0..1000
    /// @unit 1/s2
    float cohesion;
    /// How much each strays by itself. @default 2 @range 0..1000000 @unit m/s2
    float wander;
    /// The spring that draws them to their goal, for each metre. @default 1 @range 0..1000
    /// @unit 1/s2
    float pull;
    /// How far from the goal that spring is slack. Without a number, it grows with the flock.
    /// @range 0..1000000 @unit m
    float spread;
} reel_boids_def;

/// One boid. @c_only
typedef struct reel_boid {
    /// Where it is, and how it moves.
    reel_vec3 position, velocity;
    /// An acceleration that is added to its own, such as one away from a wall.
    reel_vec3 push;
} reel_boid;

/// A ball that boids steer around. @c_only
typedef struct reel_boid_obstacle {
    /// Its centre.
    reel_vec3 center;
    /// Its radius.
    float radius;
} reel_boid_obstacle;

/// What boids meet in one step. @c_only
typedef struct reel_boids_scene {
    /// Whether they have a goal.
    bool has_goal;
    /// Where it is, and how it moves. They fly at their speed relative to it.
    reel_vec3 goal, goal_velocity;
    /// A few obstacles.
    const reel_boid_obstacle *obstacles;
    /// How many there are.
    int obstacle_count;
    /// Picks how each strays. Change it now and then.
    uint64_t seed;
} reel_boids_scene;

/// Working memory for steps. It keeps nothing from one to the next.
typedef struct reel_flocker reel_flocker;

/// Makes one, or returns NULL if memory runs out.
reel_flocker *reel_flocker_create(void);

/// Frees it. Accepts NULL.
void reel_flocker_destroy(reel_flocker *flocker);

/// Advances boids by `seconds`, at most 1. `def`, `scene` and `jobs` may be NULL. It fails, with
/// nothing changed, for a number that is out of range or if memory runs out.
bool reel_flocker_step(reel_flocker *flocker, const reel_boids_def *def,
                       const reel_boids_scene *scene, reel_boid *boids, int count, float seconds,
                       reel_jobs *jobs, reel_error *error);

#endif
