// Agents: what a character is told in each step so that it follows a path and keeps clear of
// others. They know nothing of entities.
#ifndef REEL_AI_AGENT_H
#define REEL_AI_AGENT_H

#include <reel/agent.h>

#include "ai/navmesh/mesh.h"
#include "ai/neighbours.h"

enum {
    NAV_URGENT = 1 << 30
};

// For how many seconds an agent keeps from a place where it was stuck.
#define NAV_TROUBLE_TIME 6.0f

// What agents share.
typedef struct nav_setting {
    nav_map map;
    reel_pathfinder *finder;
    // Where paths are kept.
    reel_arena *arena;
    // It changes whenever a door opens or shuts.
    uint32_t doors_version;
    float gravity;
    bool is_out_of_memory;
} nav_setting;

// Start it zeroed, with a resolved `def`, and call `nav_agent_lose_place`.
typedef struct nav_agent {
    reel_agent_def def;
    reel_trip_def trip;
    reel_trip_state state;
    // Where it is on the mesh; in a leap, where it will land.
    nav_place place;
    reel_vec3 goal, planned_goal;
    nav_corner *corners;
    int corner_count, corner_capacity, next;
    bool has_goal, is_whole, is_plan_due, is_leaping;
    // It has arrived at the edge of a crowd around this goal.
    bool is_packed;
    reel_vec3 packed_goal;
    uint32_t doors_version;
    float since_plan;
    nav_leap leap;
    reel_vec3 leap_start;
    // For the next step only.
    reel_vec3 strafe;
    // What it chose in the last.
    reel_character_input input;
    // Where it last got to, and for how long it has not got away from there.
    reel_vec3 anchor;
    float stuck_time;
    // For how long it has been held up just now.
    float held_time;
    // It is giving way to one of this rank, or is trying another way, for so many more seconds.
    reel_vec3 aside;
    float aside_time;
    int aside_rank;
    // For how long it has had no room to give way, and for how long it now has the right of way.
    float cornered_time, urgent_time;
    // Where it was last stuck, and for how long it still minds that.
    reel_vec3 trouble;
    float trouble_time;
} nav_agent;

// Something that agents keep clear of, or an agent, for one step.
typedef struct nav_walker {
    // Its feet.
    reel_vec3 position, velocity;
    float radius, height;
    // NULL unless it is an agent; and NULL for a thing that can be pushed out of the way.
    nav_agent *agent;
    const reel_character *character;
    // Of two, the higher has the right of way. It is from 1 to below NAV_URGENT.
    int rank;
    // What it would do if it were alone, and how far that goes straight on.
    reel_vec3 wish;
    float straight;
    // The result, if `is_driven`.
    reel_character_input input;
    bool is_driven;
} nav_walker;

// trip.c

// After a teleport, or with another mesh.
void nav_agent_lose_place(nav_agent *agent);
void nav_agent_free(nav_agent *agent, reel_arena *arena);
// Gives it a goal or moves its goal. `trip` has been resolved.
void nav_agent_aim(nav_agent *agent, nav_setting *setting, reel_vec3 feet, reel_vec3 goal,
                   reel_trip_def trip);
void nav_agent_halt(nav_agent *agent);
// What is left of its path.
float nav_agent_distance(const nav_agent *agent, reel_vec3 feet);
// Sets `wish`; or in a leap, `input`.
void nav_agent_follow_path(nav_walker *walker, nav_setting *setting, float seconds);
uint64_t nav_agent_hash(const nav_agent *agent, uint64_t hash);

static inline nav_map nav_agent_map(const nav_agent *agent, const nav_setting *setting) {
    return (nav_map){setting->map.mesh, setting->map.zone_costs, agent->def.no_jumps,
                     agent->trouble_time > 0 ? &agent->trouble : NULL};
}

// crowd.c

// Sets the `input` of each agent. `grid` is working memory.
void nav_crowd_step(nav_walker *walkers, int count, nav_setting *setting, ai_neighbours *grid,
                    float seconds);

// avoid.c

// The velocity nearest to its wish that runs into no one soon.
reel_vec3 nav_avoid(const nav_walker *walker, const nav_map *map, const nav_walker *const *others,
                    int count);
// The part of a velocity that does not take it off the mesh before it can stop.
reel_vec3 nav_keep_on_mesh(const nav_map *map, nav_place place, const reel_character *character,
                           reel_vec3 velocity);

#endif
