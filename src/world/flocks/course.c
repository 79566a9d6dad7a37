// What moves a flock's leader: a target, a path, both or the game.
#include <string.h>

#include "world/flocks/flocks.h"

void world_track_spring(world_track *moving, world_track goal, float frequency, float top_speed,
                        float dt) {
    reel_vec3 before = reel_vec3_add_scaled(goal.position, goal.velocity, -dt);
    reel_vec3 start = reel_vec3_sub(moving->position, before), offset = start;
    reel_vec3 closing = reel_vec3_sub(moving->velocity, goal.velocity);
    // What it is thrown with is not limited, only what the spring gives it.
    top_speed = reel_max(top_speed, reel_vec3_length(closing));
    reel_spring_vec3(reel_spring_over(frequency, 1, dt), &offset, &closing, reel_v3(0, 0, 0));
    float speed = reel_vec3_length(closing);
    if (speed > top_speed) {
        closing = reel_vec3_scale(closing, top_speed / speed);
        offset = reel_vec3_add_scaled(start, closing, dt);
    }
    *moving =
        (world_track){reel_vec3_add(goal.position, offset), reel_vec3_add(goal.velocity, closing)};
}

static reel_vec3 path_point(const reel_leader_def *course, int number) {
    int last = course->path_count - 1;
    if (course->once)
        return course->path[number < 0 ? 0 : number > last ? last : number];
    return course->path[(number + course->path_count) % course->path_count];
}

// A Catmull-Rom curve.
static reel_vec3 path_at(const reel_leader_def *course, float along) {
    if (course->path_count == 0)
        return reel_v3(0, 0, 0);
    int number = (int)along;
    float t = along - (float)number;
    const float weights[4] = {t * (t * (2 - t) - 1), 2 + t * t * (3 * t - 5),
                              t * (1 + t * (4 - 3 * t)), t * t * (t - 1)};
    reel_vec3 sum = {0, 0, 0};
    for (int i = 0; i < 4; i++)
        sum = reel_vec3_add_scaled(sum, path_point(course, number + i - 1), weights[i] / 2);
    return sum;
}

// Goes a distance along the path, in strides that are short enough to be taken as straight.
static float advance(const reel_leader_def *course, float along, float distance) {
    const float stride = 1 / 64.0f;
    float end = (float)(course->path_count - course->once);
    for (int strides = 0; strides < 256 && distance > 0; strides++) {
        float length = reel_vec3_distance(path_at(course, along), path_at(course, along + stride));
        along += length > distance ? stride * distance / length : stride;
        distance -= length;
    }
    return course->once ? reel_min(along, end) : fmodf(along, end);
}

static reel_vec3 place_by_target(reel_world *world, const reel_leader_def *course) {
    return reel_vec3_add(reel_entity_world_position(world, course->target), course->offset);
}

static void move_leader(reel_world *world, int index, reel_vec3 position, bool is_teleport) {
    world_entity_place(world, index, position, world_entity_transform(world, index).rotation);
    world_entity_moved(world, index, is_teleport);
}

void world_course_set(reel_world *world, int index, const reel_leader_def *course, bool is_new) {
    world_flock *flock = world_flocking_at(world, index)->led;
    size_t size = course->path ? (size_t)course->path_count * sizeof(reel_vec3) : 0;
    reel_vec3 *path = size > 0 ? world_alloc(world, size) : NULL;
    if (path)
        memcpy(path, course->path, size);
    reel_leader_def old = flock->course;
    flock->course = *course;
    flock->course.path = path;
    flock->course.path_count = path ? course->path_count : 0;
    if (old.path_count != flock->course.path_count || (path && memcmp(path, old.path, size) != 0))
        flock->along = 0;
    reel_arena_free(world->arena, (void *)old.path, (size_t)old.path_count * sizeof(reel_vec3));

    reel_vec3 on_path = path_at(&flock->course, flock->along);
    flock->anchor.position = course->target.id ? place_by_target(world, course) : reel_v3(0, 0, 0);
    if (old.target.id != course->target.id)
        flock->anchor.velocity = reel_v3(0, 0, 0);
    if (is_new && (course->target.id || path))
        move_leader(world, index, reel_vec3_add(flock->anchor.position, on_path), true);
    flock->leader.position = world_entity_transform(world, index).position;
    flock->base.position = reel_vec3_sub(flock->leader.position, on_path);
}

static void follow_target(reel_world *world, world_flock *flock, float dt) {
    const reel_leader_def *course = &flock->course;
    world_track *anchor = &flock->anchor;
    reel_vec3 place = place_by_target(world, course);
    // A teleport is no velocity, and in its first tick the target may not have moved yet.
    if (!world_entity_is_cut(world, world_entity_index(course->target)))
        anchor->velocity = reel_vec3_scale(reel_vec3_sub(place, anchor->position), 1 / dt);
    anchor->position = place;
    if (world->state->tick <= flock->made_tick + 1) {
        reel_vec3 gained = reel_vec3_sub(anchor->velocity, flock->base.velocity);
        for (int i = 0; i < flock->member_count; i++)
            flock->members[i].velocity = reel_vec3_add(flock->members[i].velocity, gained);
        flock->base.velocity = anchor->velocity;
    }
}

void world_course_step(reel_world *world, int index, float dt) {
    world_flock *flock = world_flocking_at(world, index)->led;
    const reel_leader_def *course = &flock->course;
    if (reel_entity_exists(world, course->target))
        follow_target(world, flock, dt);
    else
        flock->anchor.velocity = reel_v3(0, 0, 0);
    if (course->target.id || course->path) {
        world_track_spring(&flock->base, flock->anchor, course->frequency, INFINITY, dt);
        if (course->path)
            flock->along = advance(course, flock->along, course->speed * dt);
        move_leader(world, index,
                    reel_vec3_add(flock->base.position, path_at(course, flock->along)), false);
    }
    reel_vec3 position = world_entity_transform(world, index).position;
    bool has_jumped = world_entity_is_cut(world, index) && world->state->tick > flock->made_tick;
    if (!has_jumped)
        flock->leader.velocity =
            reel_vec3_scale(reel_vec3_sub(position, flock->leader.position), 1 / dt);
    flock->leader.position = position;
    for (int i = 0; has_jumped && i < flock->member_count; i++)
        flock->members[i].is_placed = 0;
}
