// Dives and kicks. A dive runs along a straight rail in a frame that moves with its target.
#include "ai/shots.h"
#include "reel_fields.h"
#include "world/flocks/flocks.h"

// How many seconds it takes to get up to speed, and how quickly it settles on to its rail, in Hz.
#define RUN_UP 0.5f
#define SETTLING 2.0f

static world_member *member_get(reel_world *world, reel_entity entity, world_flock **flock) {
    const world_entity *found = world_entity_get(world, entity);
    const world_flocking *part = found ? found->parts[WORLD_SYSTEM_FLOCKS] : NULL;
    if (!part || part->leader == WORLD_NONE) {
        reel_world_fail(world, "the entity is in no flock; call join_flock on it first");
        return NULL;
    }
    *flock = world_flocking_at(world, part->leader)->led;
    return &(*flock)->members[part->member];
}

void reel_entity_kick(reel_world *world, reel_entity entity, reel_vec3 velocity) {
    world_flock *flock;
    world_member *member = member_get(world, entity, &flock);
    if (!member || !world_check_finite(world, "velocity", &velocity, sizeof velocity))
        return;
    world_flock_end_dive(world, flock, member);
    member->velocity = reel_vec3_add(member->velocity, velocity);
    member->state = REEL_MEMBER_STATE_RETURNING;
    member->is_placed = 0;
}

void reel_entity_dive(reel_world *world, reel_entity entity, reel_entity target,
                      const reel_dive_def *def) {
    world_flock *flock;
    world_member *member = member_get(world, entity, &flock);
    reel_dive_def resolved;
    if (!member || !world_entity_get(world, target) ||
        !world_resolve(world, &reel_dive_def_fields, def, &resolved, sizeof resolved))
        return;
    world_flock_end_dive(world, flock, member);
    world_dive *dive = world_alloc(world, sizeof *dive);
    if (!dive)
        return;
    *dive = (world_dive){resolved, target};
    world_flocking_at(world, member->entity)->dive = dive;
    *member = (world_member){member->entity, REEL_MEMBER_STATE_DIVING, member->velocity};
    flock->needs_slots = true;
}

int reel_flock_dives(reel_world *world, reel_dive_result *results, int capacity) {
    const world_flocks *flocks = world_flocks_of(world);
    for (int i = 0; i < flocks->result_count && i < capacity; i++)
        results[i] = flocks->results[i];
    return flocks->result_count;
}

static void decide(reel_world *world, const world_member *member, world_dive *dive, bool is_hit,
                   world_track met) {
    world_flocks *flocks = world_flocks_of(world);
    dive->is_decided = true;
    if (WORLD_RESERVE(world, flocks->results, flocks->result_capacity, flocks->result_count + 1))
        flocks->results[flocks->result_count++] =
            (reel_dive_result){world_entity_handle(world, member->entity), dive->target, is_hit,
                               met.position, met.velocity};
}

// The rail is laid in the first step, so that the second sees how the target moves in a whole one.
static void lay_rail(reel_world *world, const world_member *member, world_dive *dive,
                     reel_vec3 target) {
    reel_vec3 position = world_entity_transform(world, member->entity).position;
    dive->frame.position = dive->last_target = target;
    dive->start = reel_vec3_sub(position, target);
    dive->way = ai_scatter(&world->state->rng, reel_vec3_negate(dive->start), dive->def.radius,
                           dive->def.accuracy);
}

// Whether it came within the radius in this step, as the target saw it.
static void judge(reel_world *world, const world_member *member, world_dive *dive, reel_vec3 before,
                  reel_vec3 after, float dt) {
    reel_vec3 motion = reel_vec3_sub(after, before);
    float share = -reel_vec3_dot(before, motion) / reel_max(reel_vec3_dot(motion, motion), 1e-12f);
    reel_vec3 nearest = reel_vec3_add_scaled(before, motion, reel_clamp(share, 0, 1));
    bool is_hit = reel_vec3_length(nearest) <= dive->def.radius;
    bool is_past = dive->travelled >= -reel_vec3_dot(dive->start, dive->way) +
                                          reel_min(2 * dive->def.radius, dive->def.overshoot);
    if (is_hit || is_past)
        decide(world, member, dive, is_hit,
               (world_track){reel_vec3_add(dive->last_target, nearest),
                             reel_vec3_scale(motion, 1 / dt)});
}

void world_dive_step(reel_world *world, world_flock *flock, world_member *member, float dt) {
    world_dive *dive = world_flocking_at(world, member->entity)->dive;
    reel_vec3 position = world_entity_transform(world, member->entity).position;
    if (!reel_entity_exists(world, dive->target)) {
        world_flock_end_dive(world, flock, member);
        return;
    }
    reel_vec3 target = reel_entity_world_position(world, dive->target);
    if (reel_vec3_dot(dive->way, dive->way) == 0) {
        position = reel_vec3_add_scaled(position, member->velocity, dt);
        world_member_move(world, flock, member, (world_track){position, member->velocity}, dt);
        lay_rail(world, member, dive, target);
        return;
    }
    float length = -reel_vec3_dot(dive->start, dive->way);
    bool is_first = dive->speed == 0;
    if ((is_first || length - dive->travelled > dive->def.commit * dive->def.speed) &&
        !world_entity_is_cut(world, world_entity_index(dive->target)))
        dive->frame.velocity = reel_vec3_scale(reel_vec3_sub(target, dive->last_target), 1 / dt);
    dive->frame.position = reel_vec3_add_scaled(dive->frame.position, dive->frame.velocity, dt);
    if (is_first)
        dive->drift.velocity = reel_vec3_sub(member->velocity, dive->frame.velocity);
    world_track_spring(&dive->drift, (world_track){0}, SETTLING, INFINITY, dt);
    dive->speed = reel_min(dive->speed + dive->def.speed * dt / RUN_UP, dive->def.speed);
    dive->travelled += dive->speed * dt;

    reel_vec3 on_rail = reel_vec3_add_scaled(dive->start, dive->way, dive->travelled);
    reel_vec3 next =
        reel_vec3_add(dive->frame.position, reel_vec3_add(on_rail, dive->drift.position));
    reel_vec3 before = reel_vec3_sub(position, dive->last_target);
    dive->last_target = target;
    if (!dive->is_decided)
        judge(world, member, dive, before, reel_vec3_sub(next, target), dt);
    world_member_move(world, flock, member,
                      (world_track){next, reel_vec3_scale(reel_vec3_sub(next, position), 1 / dt)},
                      dt);
    if (dive->is_decided && dive->travelled >= length + dive->def.overshoot)
        world_flock_end_dive(world, flock, member);
}
