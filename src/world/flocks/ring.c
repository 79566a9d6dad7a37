// Rings. Each member has an angle, which a spring takes to its share of the circle, and a second
// spring takes the member to the place at that angle.
#include <stdlib.h>

#include "world/flocks/flocks.h"

#define TURN (2 * (float)REEL_PI)
// A member is back when it is this share of the radius from its place, or half a metre.
#define NEAR_ENOUGH 0.1f

static reel_quat plane_of(reel_world *world, int index) {
    const world_flock *flock = world_flocking_at(world, index)->led;
    return reel_quat_mul(world_entity_transform(world, index).rotation,
                         reel_quat_between(reel_v3(0, 0, 1), flock->ring.axis));
}

static reel_vec3 place_at(const world_flock *flock, reel_quat plane, float angle) {
    reel_vec3 spoke = {(float)reel_cos(angle + flock->turn), (float)reel_sin(angle + flock->turn),
                       0};
    return reel_vec3_add_scaled(flock->leader.position, reel_quat_rotate(plane, spoke),
                                flock->ring.radius);
}

static int compare_seats(const void *first, const void *second) {
    const world_seat *a = first, *b = second;
    return a->angle != b->angle ? (a->angle > b->angle) - (a->angle < b->angle)
                                : a->member - b->member;
}

// Spaces the slots evenly, in the order that the members are in, and so that they move least.
static void share_out(reel_world *world, world_flock *flock) {
    world_flock_scratch *scratch = world->scratch[WORLD_SYSTEM_FLOCKS];
    if (!REEL_RESERVE(NULL, scratch->seats, scratch->seat_capacity, flock->member_count + 1)) {
        reel_world_fail(world, "out of memory");
        return;
    }
    int count = 0;
    for (int i = 0; i < flock->member_count; i++) {
        world_member *member = &flock->members[i];
        member->angle -= TURN * floorf(member->angle / TURN);
        if (member->is_seated)
            scratch->seats[count++] = (world_seat){member->angle, i};
    }
    qsort(scratch->seats, (size_t)count, sizeof(world_seat), compare_seats);
    float first = 0;
    for (int i = 0; i < count; i++)
        first += (scratch->seats[i].angle - TURN * (float)i / (float)count) / (float)count;
    for (int i = 0; i < count; i++)
        flock->members[scratch->seats[i].member].slot = first + TURN * (float)i / (float)count;
    flock->needs_slots = false;
}

// One that comes to the ring takes the angle that it is nearest to.
static void seat_newcomers(reel_world *world, world_flock *flock, reel_quat plane) {
    for (int i = 0; i < flock->member_count; i++) {
        world_member *member = &flock->members[i];
        if (member->is_seated || member->state == REEL_MEMBER_STATE_DIVING)
            continue;
        reel_vec3 position = world_entity_transform(world, member->entity).position;
        reel_vec3 seen = reel_quat_rotate(reel_quat_inverse(plane),
                                          reel_vec3_sub(position, flock->leader.position));
        member->angle = (float)reel_atan2(seen.y, seen.x) - flock->turn;
        member->angle_speed = 0;
        member->is_seated = 1;
        member->is_placed = 0;
        flock->needs_slots = true;
    }
}

void world_ring_step(reel_world *world, int index, float dt) {
    world_flock *flock = world_flocking_at(world, index)->led;
    const reel_ring_def *def = &flock->ring;
    reel_quat plane = plane_of(world, index);
    seat_newcomers(world, flock, plane);
    if (flock->needs_slots)
        share_out(world, flock);
    flock->turn = fmodf(flock->turn + def->spin * dt, TURN);
    reel_spring_step spring = reel_spring_over(def->frequency, 1, dt);
    for (int i = 0; i < flock->member_count; i++) {
        world_member *member = &flock->members[i];
        if (!member->is_seated)
            continue;
        if (!member->is_placed)
            member->place =
                reel_vec3_add_scaled(place_at(flock, plane, member->angle - def->spin * dt),
                                     flock->leader.velocity, -dt);
        reel_spring_number(spring, &member->angle, &member->angle_speed, member->slot);
        reel_vec3 place = place_at(flock, plane, member->angle);
        world_track goal = {place, reel_vec3_scale(reel_vec3_sub(place, member->place), 1 / dt)};
        world_track next = {world_entity_transform(world, member->entity).position,
                            member->velocity};
        // It shares its place's changes of velocity, or it would never catch a ring that swerves.
        if (member->is_placed || member->state == REEL_MEMBER_STATE_FLOCKING)
            next.velocity = reel_vec3_add(goal.velocity, member->push);
        member->place = place;
        member->is_placed = 1;
        world_track_spring(&next, goal, def->frequency, def->speed, dt);
        member->push = reel_vec3_sub(next.velocity, goal.velocity);
        float near = reel_max(NEAR_ENOUGH * def->radius, 0.5f);
        if (reel_vec3_distance(next.position, place) < near &&
            reel_vec3_length(member->push) < 4 * near)
            member->state = REEL_MEMBER_STATE_FLOCKING;
        world_member_move(world, flock, member, next, dt);
    }
}

void world_ring_line_up(reel_world *world, int index) {
    world_flock *flock = world_flocking_at(world, index)->led;
    reel_quat plane = plane_of(world, index);
    flock->leader.position = world_entity_transform(world, index).position;
    for (int i = 0; i < flock->member_count; i++) {
        world_member *member = &flock->members[i];
        if (member->entity == WORLD_NONE || member->state == REEL_MEMBER_STATE_DIVING)
            continue;
        float angle = TURN * (float)i / (float)flock->member_count;
        *member = (world_member){member->entity, REEL_MEMBER_STATE_FLOCKING, .angle = angle,
                                 .slot = angle, .is_seated = 1};
        world_entity_place(world, member->entity, place_at(flock, plane, angle),
                           world_entity_transform(world, member->entity).rotation);
        world_entity_moved(world, member->entity, true);
    }
}
