// Velocity obstacles, by sampling: of a fan of velocities, an agent takes the one that is nearest
// to its wish and runs into no one soon.
#include "ai/agents/agent.h"

// How many seconds ahead it looks for others, and for walls.
#define HORIZON 2.0f
#define WALL_HORIZON 0.3f
// What these weigh against giving up its whole wish, which is 1.
#define COLLISION_WEIGHT 2.2f
#define WALL_WEIGHT 1.5f
#define CHANGE_WEIGHT 0.25f
// A crowd whose members would rather stop than swerve jams.
#define SLOWING_WEIGHT 0.8f
// All prefer the same side, so two that meet head on do not mirror each other.
#define LEFT_WEIGHT 0.15f

// The cosine and sine of each turn that it tries, to either side: from 10 to 130 degrees.
static const reel_vec2 turns[] = {{0.985f, 0.174f}, {0.927f, 0.375f}, {0.799f, 0.602f},
                                  {0.574f, 0.819f}, {0.259f, 0.966f}, {-0.174f, 0.985f},
                                  {-0.643f, 0.766f}};

typedef struct choice {
    const nav_walker *walker;
    const nav_map *map;
    const nav_walker *const *others;
    int count;
    float speed, horizon;
    reel_vec3 best;
    float least;
} choice;

// From 0 for no collision within the horizon, to about 1 for one that is now.
static float danger_from(const choice *work, const nav_walker *other, reel_vec3 velocity) {
    const nav_walker *walker = work->walker;
    reel_vec3 offset = nav_towards(walker->position, other->position);
    reel_vec3 closing = nav_towards(other->velocity, velocity);
    float reach = walker->radius + other->radius + walker->agent->def.spacing;
    float approach = reel_vec3_dot(offset, closing);
    float gap = reel_vec3_dot(offset, offset) - reach * reach;
    if (approach <= 0)
        return 0;
    if (gap <= 0)
        return reel_min(3 * approach / (reach * work->speed), 1.5f);
    float root = approach * approach - reel_vec3_dot(closing, closing) * gap;
    if (root <= 0)
        return 0;
    float nearness = 1 - gap / (approach + sqrtf(root)) / work->horizon;
    return nearness > 0 ? nearness * nearness : 0;
}

static float danger_of(const choice *work, reel_vec3 velocity) {
    float worst = 0;
    for (int i = 0; i < work->count; i++)
        worst = reel_max(worst, danger_from(work, work->others[i], velocity));
    return worst;
}

static void consider(choice *work, reel_vec3 velocity, float cost, bool checks_walls) {
    const nav_walker *walker = work->walker;
    cost += (nav_apart(velocity, walker->wish) +
             CHANGE_WEIGHT * nav_apart(velocity, walker->velocity)) /
            work->speed;
    cost += SLOWING_WEIGHT * (1 - reel_vec3_length(velocity) / work->speed);
    if (cost < work->least)
        cost += COLLISION_WEIGHT * danger_of(work, velocity);
    if (cost < work->least && checks_walls) {
        nav_place place = walker->agent->place;
        reel_vec3 ahead = reel_vec3_add_scaled(place.position, velocity, WALL_HORIZON);
        cost += WALL_WEIGHT * (1 - nav_walk(work->map, place, ahead).fraction);
    }
    if (cost < work->least) {
        work->least = cost;
        work->best = velocity;
    }
}

reel_vec3 nav_avoid(const nav_walker *walker, const nav_map *map, const nav_walker *const *others,
                    int count) {
    reel_vec3 wish = walker->wish, left = {wish.z, 0, -wish.x};
    choice work = {walker, map, others, count, reel_vec3_length(wish), .least = INFINITY};
    if (work.speed < 1e-3f)
        return wish;
    // What is beyond the place where it stops is not in its way.
    work.horizon = reel_clamp(walker->straight / work.speed, 0.1f, HORIZON);
    if (danger_of(&work, wish) == 0)
        return wish;
    consider(&work, reel_v3(0, 0, 0), 0, false);
    for (int thirds = 3; thirds >= 1; thirds--) {
        float share = (float)thirds / 3;
        consider(&work, reel_vec3_scale(wish, share), 0, false);
        for (const reel_vec2 *turn = turns; turn < turns + REEL_COUNT(turns); turn++) {
            reel_vec3 onward = reel_vec3_scale(wish, share * turn->x);
            consider(&work, reel_vec3_add_scaled(onward, left, -share * turn->y), 0, true);
            consider(&work, reel_vec3_add_scaled(onward, left, share * turn->y), LEFT_WEIGHT, true);
        }
    }
    return work.best;
}

reel_vec3 nav_keep_on_mesh(const nav_map *map, nav_place place, const reel_character *character,
                           reel_vec3 velocity) {
    float stopping = reel_vec3_length(velocity) / reel_max(2 * character->def.acceleration, 1);
    float seconds = reel_clamp(stopping, 0.05f, 1);
    // The second try is for a corner, where sliding along one edge leads to another.
    for (int tries = 0; tries < 2; tries++) {
        nav_trace trace =
            nav_walk(map, place, reel_vec3_add_scaled(place.position, velocity, seconds));
        if (trace.fraction == 1)
            break;
        float outward = -reel_vec3_dot(velocity, trace.normal);
        velocity = tries == 0 ? reel_vec3_add_scaled(velocity, trace.normal,
                                                     outward * (1.02f - trace.fraction))
                              : reel_vec3_scale(velocity, trace.fraction);
    }
    return velocity;
}
