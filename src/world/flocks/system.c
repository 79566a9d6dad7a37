// Flocks and rings: their lives, their members and the system's hooks.
#include <stdlib.h>

#include "reel_fields.h"
#include "world/flocks/flocks.h"
#include "world/physics/bodies.h"

// The entity's part, made if need be; or NULL, and the world has failed.
static world_flocking *world_flocking_get(reel_world *world, reel_entity entity) {
    world_entity *found = world_entity_get(world, entity);
    if (found && !found->parts[WORLD_SYSTEM_FLOCKS]) {
        world_flocking *part = world_alloc(world, sizeof *part);
        if (part)
            part->leader = WORLD_NONE;
        found->parts[WORLD_SYSTEM_FLOCKS] = part;
    }
    return found ? found->parts[WORLD_SYSTEM_FLOCKS] : NULL;
}

static world_flock *flock_get(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    const world_flocking *part = found ? found->parts[WORLD_SYSTEM_FLOCKS] : NULL;
    if (found && !(part && part->led))
        reel_world_fail(world, "the entity leads no flock; make one with reel.flock.create");
    return part ? part->led : NULL;
}

// Makes the entity a leader if it is none, and gives it what flocks and rings have in common.
static world_flock *lead(reel_world *world, reel_entity entity, const reel_leader_def *course,
                         reel_member_facing facing, bool is_ring) {
    world_flocks *flocks = world_flocks_of(world);
    world_flocking *part = world_flocking_get(world, entity);
    if (!part || (course->target.id && !world_entity_get(world, course->target)) ||
        !WORLD_RESERVE(world, flocks->leaders, flocks->capacity, flocks->count + 1))
        return NULL;
    bool is_new = !part->led;
    if (is_new) {
        part->led = world_alloc(world, sizeof *part->led);
        if (!part->led)
            return NULL;
        part->led->made_tick = world->state->tick;
        flocks->leaders[flocks->count++] = world_entity_index(entity);
    }
    world_flock *flock = part->led;
    for (int i = 0; flock->is_ring != is_ring && i < flock->member_count; i++)
        flock->members[i].is_seated = 0;
    flock->is_ring = is_ring;
    flock->facing = facing;
    world_course_set(world, world_entity_index(entity), course, is_new);
    return flock;
}

void reel_entity_configure_flock(reel_world *world, reel_entity entity, const reel_flock_def *def) {
    reel_flock_def resolved;
    if (!world_resolve(world, &reel_flock_def_fields, def, &resolved, sizeof resolved))
        return;
    world_flock *flock = lead(world, entity, &resolved.course, resolved.facing, false);
    if (!flock)
        return;
    flock->boids = def ? def->boids : (reel_boids_def){0};
    flock->mask = resolved.mask;
    flock->fear_radius = resolved.fear_radius;
    world_set_text(world, &flock->fears, resolved.fears);
}

void reel_entity_configure_ring(reel_world *world, reel_entity entity, const reel_ring_def *def) {
    reel_ring_def resolved;
    if (!world_resolve(world, &reel_ring_def_fields, def, &resolved, sizeof resolved))
        return;
    if (!(reel_vec3_length(resolved.axis) > 1e-6f)) {
        reel_world_fail(world, "axis: it has no direction");
        return;
    }
    world_flock *flock = lead(world, entity, &resolved.course, resolved.facing, true);
    if (!flock)
        return;
    flock->ring = resolved;
    flock->ring.course = (reel_leader_def){0};
    // Their places may have jumped, which is no velocity to keep up with.
    for (int i = 0; i < flock->member_count; i++)
        flock->members[i].is_placed = 0;
}

static reel_entity keep_if_good(reel_world *world, reel_entity leader) {
    if (!world->has_failed)
        return leader;
    if (reel_entity_exists(world, leader))
        reel_entity_remove(world, leader);
    return (reel_entity){0};
}

reel_entity reel_flock_create(reel_world *world, const reel_flock_def *def) {
    reel_entity_def spawned = {.position = def ? def->course.position : reel_v3(0, 0, 0)};
    reel_entity leader = reel_spawn(world, &spawned);
    reel_entity_configure_flock(world, leader, def);
    return keep_if_good(world, leader);
}

reel_entity reel_flock_create_ring(reel_world *world, const reel_ring_def *def) {
    reel_entity_def spawned = {.position = def ? def->course.position : reel_v3(0, 0, 0)};
    reel_entity leader = reel_spawn(world, &spawned);
    reel_entity_configure_ring(world, leader, def);
    return keep_if_good(world, leader);
}

int reel_entity_members(reel_world *world, reel_entity entity, reel_entity *members, int capacity) {
    const world_flock *flock = flock_get(world, entity);
    int count = 0;
    for (int i = 0; flock && i < flock->member_count; i++) {
        if (flock->members[i].entity == WORLD_NONE)
            continue;
        if (count < capacity)
            members[count] = world_entity_handle(world, flock->members[i].entity);
        count++;
    }
    return count;
}

void world_flock_end_dive(reel_world *world, world_flock *flock, world_member *member) {
    world_flocking *part = world_flocking_at(world, member->entity);
    if (!part->dive)
        return;
    reel_arena_free(world->arena, part->dive, sizeof *part->dive);
    part->dive = NULL;
    member->state = REEL_MEMBER_STATE_RETURNING;
    flock->needs_slots = true;
}

static void world_flock_leave(reel_world *world, int index) {
    world_flocking *part = world_flocking_at(world, index);
    if (!part || part->leader == WORLD_NONE)
        return;
    world_flock *flock = world_flocking_at(world, part->leader)->led;
    world_flock_end_dive(world, flock, &flock->members[part->member]);
    flock->members[part->member] = (world_member){WORLD_NONE};
    flock->needs_slots = true;
    part->leader = WORLD_NONE;
}

void reel_entity_leave_flock(reel_world *world, reel_entity entity) {
    if (world_entity_get(world, entity))
        world_flock_leave(world, world_entity_index(entity));
}

void reel_entity_join_flock(reel_world *world, reel_entity entity, reel_entity flock) {
    world_flock *joined = flock_get(world, flock);
    world_flocking *part = joined ? world_flocking_get(world, entity) : NULL;
    if (!part || part->leader == world_entity_index(flock))
        return;
    int index = world_entity_index(entity);
    const world_body *body = world_body_at(world, index);
    if (entity.id == flock.id)
        reel_world_fail(world, "a leader cannot join its own flock");
    else if (body && body->type != REEL_BODY_TYPE_KINEMATIC)
        reel_world_fail(world, "a member needs a kinematic body, or none");
    if (world->has_failed ||
        !WORLD_RESERVE(world, joined->members, joined->member_capacity, joined->member_count + 1))
        return;
    reel_vec3 velocity = part->leader == WORLD_NONE
                             ? joined->leader.velocity
                             : reel_entity_membership(world, entity).velocity;
    world_flock_leave(world, index);
    part->leader = world_entity_index(flock);
    part->member = joined->member_count++;
    joined->members[part->member] = (world_member){index, REEL_MEMBER_STATE_RETURNING, velocity};
    if (joined->is_ring && joined->made_tick == world->state->tick)
        world_ring_line_up(world, part->leader);
}

reel_membership reel_entity_membership(reel_world *world, reel_entity entity) {
    const world_entity *found = world_entity_get(world, entity);
    const world_flocking *part = found ? found->parts[WORLD_SYSTEM_FLOCKS] : NULL;
    if (!part || part->leader == WORLD_NONE)
        return (reel_membership){0};
    const world_member *member =
        &world_flocking_at(world, part->leader)->led->members[part->member];
    return (reel_membership){member->state, world_entity_handle(world, part->leader),
                             member->velocity};
}

static void create(reel_world *world) {
    world->state->systems[WORLD_SYSTEM_FLOCKS] = world_alloc(world, sizeof(world_flocks));
    world_flock_scratch *scratch = world->scratch[WORLD_SYSTEM_FLOCKS] = calloc(1, sizeof *scratch);
    if (scratch)
        scratch->flocker = reel_flocker_create();
    if (!scratch || !scratch->flocker)
        reel_world_fail(world, "out of memory");
}

static void destroy(reel_world *world) {
    world_flock_scratch *scratch = world->scratch[WORLD_SYSTEM_FLOCKS];
    if (!scratch)
        return;
    reel_flocker_destroy(scratch->flocker);
    free(scratch->boids);
    free(scratch->obstacles);
    free(scratch->seats);
    free(scratch);
}

static void close_ranks(const reel_world *world, world_flock *flock) {
    int kept = 0;
    for (int i = 0; i < flock->member_count; i++) {
        if (flock->members[i].entity == WORLD_NONE)
            continue;
        world_flocking_at(world, flock->members[i].entity)->member = kept;
        flock->members[kept++] = flock->members[i];
    }
    flock->member_count = kept;
}

static void step(reel_world *world, float dt) {
    world_flocks *flocks = world_flocks_of(world);
    flocks->result_count = 0;
    dt = reel_min(dt, 1);
    for (int i = 0; i < flocks->count && !world->has_failed; i++) {
        world_flock *flock = world_flocking_at(world, flocks->leaders[i])->led;
        close_ranks(world, flock);
        world_course_step(world, flocks->leaders[i], dt);
        if (flock->is_ring)
            world_ring_step(world, flocks->leaders[i], dt);
        else
            world_boids_step(world, flock, dt);
        for (int at = 0; at < flock->member_count; at++)
            if (flock->members[at].state == REEL_MEMBER_STATE_DIVING)
                world_dive_step(world, flock, &flock->members[at], dt);
    }
}

static void disband(reel_world *world, int index, world_flock *flock) {
    world_flocks *flocks = world_flocks_of(world);
    for (int i = 0; i < flock->member_count; i++)
        if (flock->members[i].entity != WORLD_NONE)
            world_flock_leave(world, flock->members[i].entity);
    int kept = 0;
    for (int i = 0; i < flocks->count; i++)
        if (flocks->leaders[i] != index)
            flocks->leaders[kept++] = flocks->leaders[i];
    flocks->count = kept;
    world_set_text(world, &flock->fears, NULL);
    reel_arena_free(world->arena, (void *)flock->course.path,
                    (size_t)flock->course.path_count * sizeof(reel_vec3));
    reel_arena_free(world->arena, flock->members,
                    (size_t)flock->member_capacity * sizeof(world_member));
    reel_arena_free(world->arena, flock, sizeof *flock);
}

static void removed(reel_world *world, int index) {
    world_flocking *part = world_flocking_at(world, index);
    world_flock_leave(world, index);
    if (part->led)
        disband(world, index, part->led);
    reel_arena_free(world->arena, part, sizeof *part);
    world->state->entities[index].parts[WORLD_SYSTEM_FLOCKS] = NULL;
}

static void level_ended(reel_world *world) {
    world_flocks_of(world)->result_count = 0;
}

static uint64_t hash(reel_world *world, uint64_t running) {
    const world_flocks *flocks = world_flocks_of(world);
    for (int i = 0; i < flocks->count; i++) {
        const world_flock *flock = world_flocking_at(world, flocks->leaders[i])->led;
        const world_track tracks[] = {flock->leader, flock->base, {{flock->turn, flock->along}}};
        running = reel_hash_bytes(running, tracks, sizeof tracks);
        running = reel_hash_bytes(running, flock->members,
                                  (size_t)flock->member_count * sizeof(world_member));
    }
    return running;
}

const world_system world_flock_system = {
    .name = "flocks",
    .create = create,
    .destroy = destroy,
    .step = step,
    .removed = removed,
    .level_ended = level_ended,
    .hash = hash,
};
