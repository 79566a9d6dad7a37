// One agent by itself: its goal, its path and its way along that.
#include <string.h>

#include <reel/hash.h>

#include "ai/agents/agent.h"

// The least time between searches that are not for a new goal.
#define PLAN_INTERVAL 0.3f

void nav_agent_lose_place(nav_agent *agent) {
    agent->place.polygon = NAV_NONE;
    agent->corner_count = agent->next = 0;
    agent->is_leaping = agent->is_packed = false;
    agent->input = (reel_character_input){0};
    agent->since_plan = PLAN_INTERVAL;
    agent->stuck_time = agent->held_time = agent->aside_time = agent->urgent_time = 0;
    if (agent->has_goal)
        agent->state = REEL_TRIP_STATE_WALKING;
}

void nav_agent_free(nav_agent *agent, reel_arena *arena) {
    reel_arena_free(arena, agent->corners, (size_t)agent->corner_capacity * sizeof(nav_corner));
}

void nav_agent_halt(nav_agent *agent) {
    agent->has_goal = agent->is_packed = false;
    agent->corner_count = agent->next = 0;
    agent->state = agent->is_leaping ? REEL_TRIP_STATE_JUMPING : REEL_TRIP_STATE_IDLE;
}

static void locate(nav_agent *agent, const nav_map *map, reel_vec3 feet) {
    if (agent->is_leaping)
        return;
    agent->place = nav_locate(map, feet, agent->place.polygon);
    if (agent->place.polygon == NAV_NONE)
        agent->place = nav_nearest(map, feet, 10 * map->mesh->height);
}

float nav_agent_distance(const nav_agent *agent, reel_vec3 feet) {
    float distance = 0;
    for (int i = agent->next; i < agent->corner_count; i++) {
        distance += reel_vec3_distance(feet, agent->corners[i].place.position);
        feet = agent->corners[i].place.position;
    }
    return distance;
}

static void plan(nav_agent *agent, nav_setting *setting) {
    nav_map map = nav_agent_map(agent, setting);
    nav_route route =
        nav_find(setting->finder, &map, agent->place, nav_locate_goal(&map, agent->goal), INFINITY);
    if (!REEL_RESERVE(setting->arena, agent->corners, agent->corner_capacity, route.count)) {
        setting->is_out_of_memory = true;
        route = (nav_route){0};
    }
    if (route.count > 0)
        memcpy(agent->corners, route.corners, (size_t)route.count * sizeof(nav_corner));
    agent->corner_count = route.count;
    agent->next = route.count > 0;
    agent->is_whole = route.is_whole;
    agent->planned_goal = agent->goal;
    agent->doors_version = setting->doors_version;
    agent->since_plan = 0;
    agent->is_plan_due = false;
}

// Moves the end of the path to a goal that has drifted, if its last leg stays clear.
static bool stretch(nav_agent *agent, const nav_map *map) {
    int last = agent->corner_count - 1;
    nav_place before = agent->next < last ? agent->corners[last - 1].place : agent->place;
    nav_place end = nav_locate_goal(map, agent->goal);
    if (!agent->is_whole || end.polygon == NAV_NONE ||
        !nav_is_straight(map, before, end, nav_cost(map, end.polygon)))
        return false;
    agent->corners[last].place = end;
    return true;
}

static void update_state(nav_agent *agent) {
    if (agent->is_leaping)
        agent->state = REEL_TRIP_STATE_JUMPING;
    else if (!agent->is_whole)
        agent->state = REEL_TRIP_STATE_BLOCKED;
    else if (agent->is_packed ||
             nav_agent_distance(agent, agent->place.position) <= agent->trip.within)
        agent->state = REEL_TRIP_STATE_ARRIVED;
    else
        agent->state = REEL_TRIP_STATE_WALKING;
}

void nav_agent_aim(nav_agent *agent, nav_setting *setting, reel_vec3 feet, reel_vec3 goal,
                   reel_trip_def trip) {
    nav_map map = nav_agent_map(agent, setting);
    bool has_moved = reel_vec3_distance(goal, agent->goal) > 0;
    agent->goal = goal;
    agent->trip = trip;
    agent->has_goal = true;
    agent->is_packed &= reel_vec3_distance(goal, agent->packed_goal) < map.mesh->radius;
    if (agent->state == REEL_TRIP_STATE_AT_LINK) {
        agent->is_plan_due |= has_moved;
        return;
    }
    locate(agent, &map, feet);
    float drift = reel_vec3_distance(goal, agent->planned_goal);
    bool is_stale = agent->corner_count == 0 || agent->doors_version != setting->doors_version;
    bool is_lost =
        agent->state == REEL_TRIP_STATE_ARRIVED && !is_stale &&
        !nav_is_straight(&map, agent->place, agent->corners[agent->next].place, INFINITY);
    if (is_stale || is_lost || drift > map.mesh->height)
        plan(agent, setting);
    else if (has_moved && !stretch(agent, &map))
        agent->is_plan_due = true;
    if (agent->is_plan_due && agent->since_plan >= PLAN_INTERVAL)
        plan(agent, setting);
    update_state(agent);
}

static bool go_on_leaping(nav_walker *walker, const nav_setting *setting, float seconds) {
    nav_agent *agent = walker->agent;
    agent->is_leaping = nav_leap_step(&agent->leap, walker->character, setting->gravity,
                                      setting->map.mesh->jump_speed, seconds, &walker->input);
    walker->is_driven = agent->is_leaping;
    if (!agent->is_leaping &&
        reel_vec3_distance(walker->position, agent->leap.to) > walker->height / 2) {
        agent->trouble = agent->leap_start;
        agent->trouble_time = NAV_TROUBLE_TIME;
    }
    if (!agent->is_leaping) {
        agent->since_plan = PLAN_INTERVAL;
        agent->state = agent->has_goal ? REEL_TRIP_STATE_WALKING : REEL_TRIP_STATE_IDLE;
    }
    return agent->is_leaping;
}

static void start_link(nav_walker *walker, const nav_setting *setting, float seconds) {
    nav_agent *agent = walker->agent;
    agent->leap_start = agent->corners[agent->next].place.position;
    reel_path_move move = agent->corners[agent->next++].move;
    if (move == REEL_PATH_MOVE_CUSTOM) {
        agent->state = REEL_TRIP_STATE_AT_LINK;
        return;
    }
    // A drop that has just failed, and is still the best way, is tried with a jump.
    if (agent->trouble_time > 0 &&
        reel_vec3_distance(agent->trouble, agent->leap_start) < walker->height / 2)
        move = REEL_PATH_MOVE_JUMP;
    agent->place = agent->corners[agent->next].place;
    agent->leap = (nav_leap){agent->place.position, move};
    agent->state = REEL_TRIP_STATE_JUMPING;
    agent->next++;
    go_on_leaping(walker, setting, seconds);
}

static bool waits_at_link(nav_agent *agent, reel_vec3 feet, float reach) {
    const nav_corner *end = &agent->corners[agent->next];
    reach = reel_min(reach, reel_vec3_distance(end[-1].place.position, end->place.position) / 2);
    if (reel_vec3_distance(feet, end->place.position) > reach)
        return true;
    agent->next++;
    agent->state = REEL_TRIP_STATE_WALKING;
    return false;
}

// It heads for a later corner as soon as it sees it, which rounds its turns.
static void pass_corners(nav_agent *agent, const nav_map *map) {
    for (; agent->next < agent->corner_count - 1; agent->next++) {
        const nav_corner *corner = &agent->corners[agent->next];
        float dearest =
            reel_max(nav_cost(map, agent->place.polygon), nav_cost(map, corner->place.polygon));
        bool is_there = reel_vec3_distance(agent->place.position, corner->place.position) <
                        map->mesh->radius / 4;
        if (corner->move != REEL_PATH_MOVE_WALK ||
            !(is_there || nav_is_straight(map, agent->place, corner[1].place, dearest)))
            return;
    }
}

static void check_plan(nav_agent *agent, nav_setting *setting, bool is_grounded) {
    nav_map map = nav_agent_map(agent, setting);
    bool is_due =
        agent->since_plan >= PLAN_INTERVAL && is_grounded &&
        (agent->is_plan_due || agent->corner_count == 0 ||
         !nav_is_straight(&map, agent->place, agent->corners[agent->next].place, INFINITY));
    if (is_due || agent->doors_version != setting->doors_version)
        plan(agent, setting);
}

static void head_for_corner(nav_walker *walker, nav_setting *setting, float seconds) {
    nav_agent *agent = walker->agent;
    const nav_corner *corner = &agent->corners[agent->next];
    reel_vec3 ahead = nav_towards(walker->position, corner->place.position);
    float distance = reel_vec3_length(ahead);
    float speed = agent->trip.speed > 0 ? agent->trip.speed : agent->def.speed;
    bool is_link = corner->move != REEL_PATH_MOVE_WALK;
    bool is_last = agent->next == agent->corner_count - 1;
    if (is_link && walker->character->grounded &&
        distance < reel_max(walker->radius * 0.6f, speed * seconds) &&
        fabsf(corner->place.position.y - walker->position.y) < walker->height / 2) {
        start_link(walker, setting, seconds);
        return;
    }
    if (is_last && !agent->is_whole && distance <= reel_max(agent->trip.within, walker->radius))
        return;
    if (is_last || is_link)
        speed = reel_min(speed, sqrtf(walker->character->def.acceleration * distance));
    walker->wish = nav_limit(reel_vec3_scale(ahead, 1 / seconds), speed);
    walker->straight = is_last || is_link ? distance : INFINITY;
}

void nav_agent_follow_path(nav_walker *walker, nav_setting *setting, float seconds) {
    nav_agent *agent = walker->agent;
    nav_map map = nav_agent_map(agent, setting);
    agent->since_plan += seconds;
    walker->straight = INFINITY;
    if ((agent->is_leaping && go_on_leaping(walker, setting, seconds)) ||
        (agent->state == REEL_TRIP_STATE_AT_LINK &&
         waits_at_link(agent, walker->position, walker->height / 2)))
        return;
    locate(agent, &map, walker->position);
    if (!agent->has_goal || agent->state == REEL_TRIP_STATE_ARRIVED)
        return;
    check_plan(agent, setting, walker->character->grounded);
    if (agent->corner_count == 0 || agent->place.polygon == NAV_NONE)
        return;
    pass_corners(agent, &map);
    update_state(agent);
    if (agent->state != REEL_TRIP_STATE_ARRIVED)
        head_for_corner(walker, setting, seconds);
}

uint64_t nav_agent_hash(const nav_agent *agent, uint64_t hash) {
    const reel_vec3 values[] = {
        agent->goal,
        agent->aside,
        agent->leap.to,
        {agent->stuck_time, agent->held_time, agent->aside_time},
        {agent->cornered_time, agent->urgent_time, agent->trouble_time},
        {agent->def.speed, agent->trip.speed, agent->trip.within},
        {(float)agent->state, (float)agent->next, (float)agent->place.polygon},
    };
    hash = reel_hash_bytes(hash, values, sizeof values);
    return reel_hash_bytes(hash, agent->corners, (size_t)agent->corner_count * sizeof(nav_corner));
}
