// A step of boids: sort them into a grid, let neighbours meet, and fly each.
#include "ai/flocks/boids.h"

#include <stdlib.h>

#include <reel/boids.h>
#include <reel/hash.h>
#include <reel/memory.h>

#include "reel_fields.h"

// No position, velocity or push may be larger.
#define RANGE 1e8f
// How quickly a boid gets back to the speed that it likes, in 1/s.
#define PACE 2.0f
// How many seconds ahead it looks for obstacles.
#define LOOK_AHEAD 0.7f

enum {
    MOST_BOIDS = 1 << 24,
    CELLS_A_BOID = 4,
    PREFETCH_AHEAD = 8,
    ROWS_A_JOB = 16,
    BOIDS_A_JOB = 2048
};

struct reel_flocker {
    float *floats;
    int *numbers, *starts;
    int float_capacity, number_capacity, start_capacity;
};

typedef struct flight {
    reel_boids_def def;
    reel_boids_scene scene;
    reel_boid *boids;
    int count;
    float seconds;
    boids_grid grid;
    // Each boid's cell, and then its place in the grid's arrays.
    int *places;
    // The boid at each place.
    int *order;
    reel_simd simd;
} flight;

reel_flocker *reel_flocker_create(void) {
    return calloc(1, sizeof(reel_flocker));
}

void reel_flocker_destroy(reel_flocker *flocker) {
    if (!flocker)
        return;
    free(flocker->floats);
    free(flocker->numbers);
    free(flocker->starts);
    free(flocker);
}

static bool is_in_range(reel_vec3 v) {
    return fabsf(v.x) + fabsf(v.y) + fabsf(v.z) <= RANGE;
}

static bool measure(const flight *work, reel_bounds *box, reel_error *error) {
    *box = REEL_BOUNDS_EMPTY;
    for (int i = 0; i < work->count; i++) {
        const reel_boid *boid = &work->boids[i];
        if (!is_in_range(boid->position) || !is_in_range(boid->velocity) ||
            !is_in_range(boid->push))
            return reel_fail(error, "boid %d has a number that is out of range", i);
        *box = reel_bounds_add(*box, boid->position);
    }
    const reel_boids_scene *scene = &work->scene;
    bool is_good = is_in_range(scene->goal) && is_in_range(scene->goal_velocity);
    for (int i = 0; i < scene->obstacle_count; i++)
        is_good &= is_in_range(scene->obstacles[i].center) && scene->obstacles[i].radius >= 0 &&
                   scene->obstacles[i].radius <= RANGE;
    return is_good || reel_fail(error, "the goal or an obstacle is out of range");
}

// Enough cells for the box and an empty one where it wraps, unless those would be too many.
static void choose_size(boids_grid *grid, reel_bounds box, int count) {
    reel_vec3 extent = reel_vec3_sub(box.max, box.min);
    double sizes[3] = {extent.x, extent.y, extent.z};
    for (int axis = 0; axis < 3; axis++)
        sizes[axis] = fmax(floor(sizes[axis] / grid->sight) + 2, 3);
    while (sizes[0] * sizes[1] * sizes[2] > (double)CELLS_A_BOID * count + 27) {
        int longest = sizes[1] > sizes[0] ? 1 : 0;
        longest = sizes[2] > sizes[longest] ? 2 : longest;
        sizes[longest] = fmax(floor(sizes[longest] * 0.8), 3);
    }
    for (int axis = 0; axis < 3; axis++)
        grid->size[axis] = (int)sizes[axis];
}

static bool make_room(reel_flocker *flocker, flight *work) {
    boids_grid *grid = &work->grid;
    int stride = work->count + BOIDS_PADDING, cells = grid->size[0] * grid->size[1] * grid->size[2];
    if (!REEL_RESERVE(NULL, flocker->floats, flocker->float_capacity, 9 * stride) ||
        !REEL_RESERVE(NULL, flocker->numbers, flocker->number_capacity, 3 * stride) ||
        !REEL_RESERVE(NULL, flocker->starts, flocker->start_capacity, cells + 1))
        return false;
    for (int axis = 0; axis < 3; axis++) {
        grid->positions[axis] = flocker->floats + axis * stride;
        grid->velocities[axis] = flocker->floats + (3 + axis) * stride;
    }
    grid->accelerations = flocker->floats + 6 * stride;
    grid->columns = flocker->numbers;
    work->places = flocker->numbers + stride;
    work->order = flocker->numbers + 2 * stride;
    grid->starts = memset(flocker->starts, 0, (size_t)(cells + 1) * sizeof(int));
    return true;
}

static int cell_along(float position, float start, double cells_a_metre, int size) {
    int64_t cell = (int64_t)(((double)position - start) * cells_a_metre);
    return (int)(cell < size ? cell : cell % size);
}

static void sort_into_cells(flight *work, reel_vec3 corner) {
    boids_grid *grid = &work->grid;
    double scale = 1.0 / grid->sight;
    for (int i = 0; i < work->count; i++) {
        reel_vec3 position = work->boids[i].position;
        int row = cell_along(position.z, corner.z, scale, grid->size[2]) * grid->size[1] +
                  cell_along(position.y, corner.y, scale, grid->size[1]);
        work->places[i] =
            row * grid->size[0] + cell_along(position.x, corner.x, scale, grid->size[0]);
        grid->starts[work->places[i]]++;
    }
    for (int cell = 1; cell <= grid->size[0] * grid->size[1] * grid->size[2]; cell++)
        grid->starts[cell] += grid->starts[cell - 1];
    for (int i = work->count - 1; i >= 0; i--) {
        work->places[i] = --grid->starts[work->places[i]];
        work->order[work->places[i]] = i;
    }
    // Reading here and there, and writing in order, is kinder to the cache than the other way.
    for (int at = 0; at < work->count; at++) {
        const reel_boid *boid = &work->boids[work->order[at]];
        grid->columns[at] = cell_along(boid->position.x, corner.x, scale, grid->size[0]);
        grid->positions[0][at] = boid->position.x;
        grid->positions[1][at] = boid->position.y;
        grid->positions[2][at] = boid->position.z;
        grid->velocities[0][at] = boid->velocity.x;
        grid->velocities[1][at] = boid->velocity.y;
        grid->velocities[2][at] = boid->velocity.z;
    }
}

static void meet_rows(void *context, int begin, int end, int thread) {
    (void)thread;
    const flight *work = context;
    SIMD_PICK(work->simd, boids_meet)(&work->grid, begin, end);
}

static reel_vec3 stray(uint64_t seed, int boid) {
    uint64_t bits = reel_hash_number(seed, (uint64_t)boid);
    reel_vec3 whole = {(int16_t)bits, (int16_t)(bits >> 16), (int16_t)(bits >> 32)};
    return reel_vec3_scale(whole, 1 / 32768.0f);
}

// Sideways from a ball that it is about to meet, and outwards from one that it is in.
static reel_vec3 dodge(const flight *work, const reel_boid *boid, reel_boid_obstacle ball) {
    reel_vec3 offset = reel_vec3_sub(boid->position, ball.center);
    float clearance = ball.radius + work->def.spacing;
    float squared_speed = reel_max(reel_vec3_dot(boid->velocity, boid->velocity), 1e-9f);
    float horizon = LOOK_AHEAD + clearance / work->def.speed;
    float time = reel_clamp(-reel_vec3_dot(offset, boid->velocity) / squared_speed, 0, horizon);
    reel_vec3 nearest = reel_vec3_add_scaled(offset, boid->velocity, time);
    float depth = 1 - reel_vec3_length(nearest) / clearance;
    if (depth <= 0)
        return reel_v3(0, 0, 0);
    nearest.y += 1e-3f * clearance;
    return reel_vec3_scale(reel_vec3_normalize(nearest),
                           reel_min(6 * depth, 2) * work->def.agility * (1 - time / horizon));
}

static void fly(void *context, int begin, int end, int thread) {
    (void)thread;
    const flight *work = context;
    const reel_boids_def *def = &work->def;
    const reel_boids_scene *scene = &work->scene;
    for (int i = begin; i < end; i++) {
        reel_boid *boid = &work->boids[i];
        const float *social = work->grid.accelerations + 3 * work->places[i];
        if (i + PREFETCH_AHEAD < end)
            __builtin_prefetch(work->grid.accelerations + 3 * work->places[i + PREFETCH_AHEAD]);
        reel_vec3 wish = {social[0], social[1], social[2]};
        wish = reel_vec3_add_scaled(wish, stray(scene->seed, i), def->wander);
        reel_vec3 own = reel_vec3_sub(boid->velocity, scene->goal_velocity);
        float speed = reel_max(reel_vec3_length(own), 1e-6f);
        wish = reel_vec3_add_scaled(wish, own, PACE * (def->speed - speed) / speed);
        if (scene->has_goal) {
            reel_vec3 home = reel_vec3_sub(scene->goal, boid->position);
            float distance = reel_vec3_length(home);
            if (distance > def->spread)
                wish = reel_vec3_add_scaled(wish, home, def->pull * (1 - def->spread / distance));
        }
        float strength = reel_vec3_length(wish);
        if (strength > def->agility)
            wish = reel_vec3_scale(wish, def->agility / strength);
        for (int ball = 0; ball < scene->obstacle_count; ball++)
            wish = reel_vec3_add(wish, dodge(work, boid, scene->obstacles[ball]));
        boid->velocity =
            reel_vec3_add_scaled(boid->velocity, reel_vec3_add(wish, boid->push), work->seconds);
        boid->position = reel_vec3_add_scaled(boid->position, boid->velocity, work->seconds);
    }
}

bool reel_flocker_step(reel_flocker *flocker, const reel_boids_def *def,
                       const reel_boids_scene *scene, reel_boid *boids, int count, float seconds,
                       reel_jobs *jobs, reel_error *error) {
    flight work = {.boids = boids, .count = count, .seconds = seconds};
    work.def = def ? *def : (reel_boids_def){0};
    work.scene = scene ? *scene : (reel_boids_scene){0};
    work.simd = reel_jobs_simd(jobs);
    if (!(seconds >= 0 && seconds <= 1) || count < 0 || count > MOST_BOIDS)
        return reel_fail(error, "a step takes 0 to 1 seconds and at most %d boids", MOST_BOIDS);
    reel_bounds box;
    if (!reel_fields_resolve(&reel_boids_def_fields, &work.def, error) ||
        !measure(&work, &box, error))
        return false;
    if (count == 0)
        return true;
    work.def.spacing = reel_min(work.def.spacing, work.def.sight);
    if (work.def.spread == 0)
        work.def.spread = work.def.spacing * (float)reel_pow(count, 1 / 3.0);
    work.grid = (boids_grid){.sight = work.def.sight,
                             .spacing = work.def.spacing,
                             .separation = work.def.separation,
                             .alignment = work.def.alignment,
                             .cohesion = work.def.cohesion};
    choose_size(&work.grid, box, count);
    if (!make_room(flocker, &work))
        return reel_fail(error, "out of memory");
    sort_into_cells(&work, box.min);
    reel_jobs_run(jobs, work.grid.size[1] * work.grid.size[2], ROWS_A_JOB, meet_rows, &work);
    reel_jobs_run(jobs, count, BOIDS_A_JOB, fly, &work);
    return true;
}
