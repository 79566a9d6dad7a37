/// A race on a course: laps and positions, and a ring of cells along the lap that finds what is
/// near. All its state is in an arena.
#ifndef REEL_RACE_H
#define REEL_RACE_H

#include <reel/course.h>

/// What something on a course is to a driver.
typedef enum reel_role {
    /// It races, and is overtaken.
    REEL_ROLE_RACER,
    /// It is worth fetching.
    REEL_ROLE_PICKUP,
    /// It is worth avoiding.
    REEL_ROLE_OBSTACLE,
    /// It is driven through, and does not collide with other debris.
    REEL_ROLE_DEBRIS,
} reel_role;

/// How a racer is doing.
typedef struct reel_standing {
    /// Its position, from 1.
    int place;
    /// The lap that it is on, from 1.
    int lap;
    /// How far it has come from the start line. @unit m
    float progress;
    /// The time of its race, which stops when it finishes, and of this lap so far. @unit s
    double time, lap_time;
    /// The times of its last lap and its best; 0 before it has one. @unit s
    double last_lap, best_lap;
    /// How long it has been off the course, where it makes no progress. @unit s
    float lost;
    /// How long it has been going the wrong way. @unit s
    float wrong_way;
    /// Whether it has done all the laps.
    bool finished;
} reel_standing;

/// Something on a course. @c_only
typedef struct reel_race_member {
    /// As it was given; 0 in a free slot.
    uint64_t user;
    /// What it is.
    reel_role role;
    /// Half its width.
    float radius;
    /// Where it is, and how fast it moves.
    reel_vec3 position, velocity;
    /// Its place. For a racer that is lost, the last that was on the course.
    reel_course_place place;
    /// How a racer is doing.
    reel_standing standing;
    /// The next member in its cell, or -1.
    int next;
} reel_race_member;

/// A race.
typedef struct reel_race reel_race;

/// Makes a race that has not started. The course must outlive it.
reel_race *reel_race_create(reel_arena *arena, const reel_course *course, reel_error *error);

/// Frees a race. Accepts NULL.
void reel_race_destroy(reel_race *race);

/// Its course.
const reel_course *reel_race_course(const reel_race *race);

/// Adds a member and returns its number; -1 if memory runs out. `user` may not be 0.
int reel_race_add(reel_race *race, reel_role role, uint64_t user, reel_vec3 position, float radius);

/// Removes a member.
void reel_race_remove(reel_race *race, int member);

/// Tells where a member is now. One that `has_jumped` is looked for on the whole course.
void reel_race_move(reel_race *race, int member, reel_vec3 position, reel_vec3 velocity,
                    bool has_jumped);

/// Starts the clock, and counts laps afresh from the start line nearest to each racer. With 0 laps
/// it has no end.
void reel_race_start(reel_race *race, int laps);

/// Whether it has started.
bool reel_race_is_started(const reel_race *race);

/// Counts laps and positions, after the members have moved for `seconds`.
void reel_race_step(reel_race *race, float seconds);

/// One more than the highest number of a member.
int reel_race_size(const reel_race *race);

/// A member, until the next is added; NULL if there is none of this number.
const reel_race_member *reel_race_get_member(const reel_race *race, int member);

/// Lists the members on a stretch of the lap, on any route, and returns the full count.
int reel_race_near(const reel_race *race, float distance, float behind, float ahead, int *members,
                   int capacity);

/// Where a racer that is lost or stuck can go on from: on the road, past any jump, clear of others.
reel_course_place reel_race_haven(const reel_race *race, int member);

/// Folds the state into a running hash.
uint64_t reel_race_hash(const reel_race *race, uint64_t hash);

#endif
