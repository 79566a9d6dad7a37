/// Agents: characters that find their own way. These are their settings and their reports;
/// `reel/navigation.h` has the functions.
#ifndef REEL_AGENT_H
#define REEL_AGENT_H

#include <reel/math.h>

/// How an agent moves.
typedef struct reel_agent_def {
    /// Its usual speed. @default 4 @range 0.001..1000 @unit m/s
    float speed;
    /// How fast it turns to face the way that it goes. At 0 the game turns it. @default 10
    /// @range 0..1000 @unit rad/s
    float turn_speed;
    /// The room that it likes between itself and other characters. @default 0.1 @range 0..100
    /// @unit m
    float spacing;
    /// It takes no jumps and no drops.
    bool no_jumps;
    /// It leaves its character to the game, which reads `velocity` and `jump` from its trip.
    bool manual;
} reel_agent_def;

/// One trip of an agent.
typedef struct reel_trip_def {
    /// How near to the goal is near enough. @default 0.3 @range 0.05..100000 @unit m
    float within;
    /// Its speed; without one, its usual speed. @range 0..1000 @unit m/s
    float speed;
} reel_trip_def;

/// How a trip stands.
typedef enum reel_trip_state {
    /// It has no goal.
    REEL_TRIP_STATE_IDLE,
    /// It is on its way.
    REEL_TRIP_STATE_WALKING,
    /// It is in a jump or a drop.
    REEL_TRIP_STATE_JUMPING,
    /// It stands at a custom link, until the game has moved it to `corner`.
    REEL_TRIP_STATE_AT_LINK,
    /// It is there.
    REEL_TRIP_STATE_ARRIVED,
    /// No path leads there. It goes as near as it can, and goes on if a door opens.
    REEL_TRIP_STATE_BLOCKED,
} reel_trip_state;

/// An agent's trip.
typedef struct reel_trip {
    /// How it stands.
    reel_trip_state state;
    /// Where it is to end, and the next corner of its path.
    reel_vec3 goal, corner;
    /// The length of what is left of its path.
    float distance;
    /// The seconds for which it has tried to go on and has not got a metre.
    float stuck_time;
    /// The level velocity that it chose in the last tick.
    reel_vec3 velocity;
    /// Whether it asked for a jump then.
    bool jump;
} reel_trip;

#endif
