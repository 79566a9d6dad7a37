// Agents together. Each follows its path and steers around the others. Where there is no room for
// that, one of two gives way, and makes those behind it give way in turn.
#include <reel/hash.h>

#include "ai/agents/agent.h"

enum {
    MOST_NEIGHBOURS = 6
};

// In seconds: how long one is held up before it asks for way, and before it pushes loose things.
#define PATIENCE 0.25f
#define PUSH_AFTER 0.6f
// How long one gives way after it was last asked to.
#define YIELD_TIME 0.3f
// How often one that is stuck tries another way, and for how long.
#define STUCK_INTERVAL 1.2f
#define DETOUR_TIME 0.45f
// One that cannot give way for this long gets the right of way, for this long.
#define CORNERED_AFTER 0.35f
#define URGENT_TIME 2.0f

typedef struct company {
    const nav_walker *walkers, *walker;
} company;

static bool is_in_company(void *context, const ai_point *point, float distance) {
    (void)distance;
    const company *party = context;
    const nav_walker *self = party->walker, *other = &party->walkers[point->item];
    float above = other->position.y - self->position.y;
    bool is_pushed = !other->character && (self->agent->held_time > PUSH_AFTER ||
                                           self->agent->stuck_time > STUCK_INTERVAL);
    return other != self && !is_pushed && above < self->height &&
           above + other->height > self->character->def.step_height;
}

static bool is_free_to_move(const nav_agent *agent) {
    return !agent->is_leaping && agent->state != REEL_TRIP_STATE_AT_LINK &&
           agent->place.polygon != NAV_NONE;
}

static void try_another_way(nav_walker *walker) {
    nav_agent *agent = walker->agent;
    reel_rng dice = {reel_hash_bytes((uint64_t)(agent->stuck_time * 10), &walker->position,
                                     sizeof walker->position)};
    float turn = reel_rng_range(&dice, 1, 2.4f) * (reel_rng_bits(&dice) & 1 ? 1.0f : -1.0f);
    agent->aside = reel_quat_rotate(reel_quat_euler(turn, 0, 0), reel_vec3_normalize(walker->wish));
    agent->aside_time = DETOUR_TIME;
    agent->aside_rank = walker->rank;
}

static void watch_progress(nav_walker *walker, float seconds) {
    nav_agent *agent = walker->agent;
    float speed = reel_vec3_length(walker->wish);
    bool is_trying = speed > 0 || (agent->is_leaping && agent->has_goal);
    float stride = reel_min(1, agent->trip.speed > 0 ? agent->trip.speed : agent->def.speed);
    if (!is_trying || nav_apart(walker->position, agent->anchor) >= stride) {
        agent->anchor = walker->position;
        agent->stuck_time = 0;
    } else {
        int tries = (int)(agent->stuck_time / STUCK_INTERVAL);
        agent->stuck_time += seconds;
        if ((int)(agent->stuck_time / STUCK_INTERVAL) > tries && speed > 0) {
            // A queue is no reason for a long way round, so it waits a while first.
            agent->trouble = reel_vec3_add_scaled(agent->place.position, walker->wish,
                                                  2 * walker->radius / speed);
            agent->trouble_time = tries > 0 ? NAV_TROUBLE_TIME : 0;
            agent->is_plan_due = true;
            if (agent->aside_time <= 0 && agent->urgent_time <= 0)
                try_another_way(walker);
        }
    }
    bool is_held = reel_vec3_dot(walker->velocity, walker->wish) < 0.3f * speed * speed;
    agent->held_time =
        is_held ? agent->held_time + seconds : reel_max(reel_min(agent->held_time, 1) - seconds, 0);
}

// One that is pushed into a dead end has to get out before the other can get in.
static void watch_corner(nav_walker *walker, float seconds) {
    nav_agent *agent = walker->agent;
    bool is_cornered = agent->aside_time > 0 && agent->aside_rank > walker->rank &&
                       walker->rank > 0 &&
                       reel_vec3_length(walker->velocity) < 0.1f * agent->def.speed;
    agent->cornered_time = is_cornered ? agent->cornered_time + seconds : 0;
    agent->urgent_time = reel_max(agent->urgent_time - seconds, 0);
    if (agent->cornered_time > CORNERED_AFTER && agent->stuck_time > STUCK_INTERVAL) {
        agent->urgent_time = URGENT_TIME;
        agent->aside_time = 0;
    }
    if (agent->urgent_time > 0 && walker->rank > 0)
        walker->rank += NAV_URGENT;
}

static void make_wish(nav_walker *walker, nav_setting *setting, float seconds) {
    nav_agent *agent = walker->agent;
    nav_agent_follow_path(walker, setting, seconds);
    watch_progress(walker, seconds);
    walker->wish = reel_vec3_add(walker->wish, agent->strafe);
    agent->strafe = reel_v3(0, 0, 0);
    if (reel_vec3_length(walker->wish) == 0)
        walker->rank = 0;
    watch_corner(walker, seconds);
    agent->trouble_time = reel_max(agent->trouble_time - seconds, 0);
    agent->aside_time = reel_max(agent->aside_time - seconds, 0);
    if (agent->aside_time > 0) {
        walker->wish = reel_vec3_scale(agent->aside, agent->def.speed * 0.8f);
        walker->rank = agent->aside_rank;
        walker->straight = 2 * walker->radius;
    }
}

// Aside where there is room, and else back the way that the asker is going.
static reel_vec3 way_out(const nav_walker *asker, const nav_walker *other, const nav_map *map) {
    reel_vec3 onward = reel_vec3_normalize(asker->wish), left = {onward.z, 0, -onward.x};
    reel_vec3 offset = nav_towards(asker->position, other->position);
    float across = reel_vec3_dot(offset, left), needed = 1.2f * (asker->radius + other->radius);
    nav_place place = other->agent->place;
    for (int tries = 0; tries < 2; tries++) {
        float sign = (across > 0) == (tries == 0) ? 1 : -1;
        reel_vec3 spot = reel_vec3_add_scaled(place.position, left, sign * needed - across);
        if (nav_walk(map, place, spot).fraction == 1)
            return reel_vec3_normalize(reel_vec3_add_scaled(onward, left, 2 * sign));
    }
    return reel_vec3_normalize(reel_vec3_add(onward, reel_vec3_normalize(offset)));
}

static void ask_for_way(const nav_walker *asker, const nav_walker *other, const nav_map *map) {
    nav_agent *agent = other->agent;
    reel_vec3 offset = nav_towards(asker->position, other->position);
    float distance = reel_vec3_length(offset), touching = asker->radius + other->radius;
    bool is_in_way = distance < 2.2f * touching + asker->agent->def.spacing &&
                     reel_vec3_dot(offset, reel_vec3_normalize(asker->wish)) > 0.5f * distance;
    if (!agent || !is_in_way || !is_free_to_move(agent))
        return;
    bool is_renewal = agent->aside_time > 0 && asker->rank == agent->aside_rank;
    bool outranks =
        asker->rank > other->rank && (agent->aside_time <= 0 || asker->rank > agent->aside_rank);
    bool is_pressing = asker->agent->held_time > PATIENCE || asker->agent->aside_time > 0;
    bool is_queue = agent->aside_time <= 0 && reel_vec3_dot(asker->wish, other->wish) > 0 &&
                    reel_vec3_dot(offset, other->wish) > 0;
    if (is_queue || !((outranks && is_pressing) || (is_renewal && asker->agent->aside_time <= 0)))
        return;
    agent->aside = way_out(asker, other, map);
    agent->aside_time = YIELD_TIME;
    agent->aside_rank = asker->rank;
}

// A crowd that is sent to one point has arrived when it stands packed around it.
static bool joins(const nav_walker *walker, const nav_walker *other) {
    const nav_agent *agent = walker->agent;
    return agent->held_time > PATIENCE / 2 && agent->state == REEL_TRIP_STATE_WALKING &&
           agent->next == agent->corner_count - 1 && other->agent &&
           other->agent->state == REEL_TRIP_STATE_ARRIVED &&
           reel_vec3_distance(agent->goal, other->agent->goal) < walker->radius &&
           nav_apart(walker->position, other->position) <
               1.6f * (walker->radius + other->radius) + agent->def.spacing;
}

// The mesh is not exact, and may lead over an edge that is too high to step on to, or into a
// crate that cannot be pushed.
static bool should_hop(const nav_walker *walker, const nav_map *map) {
    const nav_agent *agent = walker->agent;
    reel_vec3 ahead = reel_vec3_add_scaled(agent->place.position, reel_vec3_normalize(walker->wish),
                                           walker->radius);
    return agent->held_time > PUSH_AFTER && !agent->def.no_jumps && walker->character->grounded &&
           walker->character->bump_count > 0 && nav_walk(map, agent->place, ahead).fraction == 1;
}

static void steer(nav_walker *walkers, int index, const nav_setting *setting,
                  const ai_neighbours *grid) {
    nav_walker *walker = &walkers[index];
    nav_agent *agent = walker->agent;
    nav_map map = nav_agent_map(agent, setting);
    ai_neighbour near[MOST_NEIGHBOURS];
    const nav_walker *others[MOST_NEIGHBOURS];
    float reach = 4 * walker->radius + agent->def.spacing + 1.5f * reel_vec3_length(walker->wish);
    int count = ai_neighbours_find(grid, walker->position, reach, is_in_company,
                                   &(company){walkers, walker}, near, MOST_NEIGHBOURS);
    for (int i = 0; i < count; i++) {
        others[i] = &walkers[near[i].item];
        if (joins(walker, others[i])) {
            agent->state = REEL_TRIP_STATE_ARRIVED;
            agent->is_packed = true;
            agent->packed_goal = agent->goal;
            return;
        }
    }
    for (int i = 0; i < count; i++)
        ask_for_way(walker, others[i], &map);
    reel_vec3 velocity = nav_avoid(walker, &map, others, count);
    velocity = nav_keep_on_mesh(&map, agent->place, walker->character, velocity);
    // One that has been pushed off the mesh makes its way back.
    reel_vec3 back = reel_vec3_scale(nav_towards(walker->position, agent->place.position), 6);
    walker->input.walk = nav_limit(reel_vec3_add(velocity, back), reel_vec3_length(walker->wish));
    bool is_alone = count == 0 || near[0].distance > 2.2f * walker->radius;
    walker->input.jump =
        is_alone && agent->stuck_time > STUCK_INTERVAL / 2 && should_hop(walker, &map);
    walker->is_driven = true;
}

void nav_crowd_step(nav_walker *walkers, int count, nav_setting *setting, ai_neighbours *grid,
                    float seconds) {
    grid->count = 0;
    for (int i = 0; i < count; i++) {
        if (walkers[i].agent)
            make_wish(&walkers[i], setting, seconds);
        setting->is_out_of_memory |= !ai_neighbours_add(grid, walkers[i].position, i);
    }
    setting->is_out_of_memory |= !ai_neighbours_sort(grid);
    for (int i = 0; i < count && !setting->is_out_of_memory; i++)
        if (walkers[i].agent && is_free_to_move(walkers[i].agent) &&
            reel_vec3_length(walkers[i].wish) > 0)
            steer(walkers, i, setting, grid);
}
