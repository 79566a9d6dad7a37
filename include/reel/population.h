/// Populations: thousands of people who are no entities, with traits, needs, opinions, families,
/// homes and jobs. People and places are numbers from 1 that are never used again. The dead can be
/// read, and not changed.
#ifndef REEL_POPULATION_H
#define REEL_POPULATION_H

#include <reel/game.h>
#include <reel/population_def.h>

/// A population. It outlasts levels, and its people and places go into saved games.
typedef struct reel_population {
    /// 0 is no population.
    uint64_t id;
} reel_population;

/// Makes a population, or gives the one of this name a new def. Its people then keep the values
/// whose names stay. Make it before loading a game that holds it. @lua population @optional def
reel_population reel_make_population(reel_world *world, const char *name,
                                     const reel_population_def *def);

/// Starts it again in year 0, with no people and no places. Without a seed, its random numbers go
/// on. @optional seed
void reel_population_clear(reel_world *world, reel_population population, uint64_t seed);

/// Lets up to 1,000 years pass: needs run down, opinions fade, and people marry, are born and die.
void reel_population_advance(reel_world *world, reel_population population, double years);

/// What happened when time last passed, in order. @list
int reel_population_events(reel_world *world, reel_population population, reel_life_event *events,
                           int capacity);

/// The years that have passed.
double reel_population_years(reel_world *world, reel_population population);

/// Adds somebody, with traits from chance and from their parents. @optional def
int reel_population_add(reel_world *world, reel_population population, const reel_person_def *def);

/// Ends a life, or a stay. Their bed and job are free, and their spouse is single.
void reel_population_remove(reel_world *world, reel_population population, int person);

/// How many are alive.
int reel_population_count(reel_world *world, reel_population population);

/// How many there have ever been, which is the highest number.
int reel_population_total(reel_world *world, reel_population population);

/// The living, by rising number. @list
int reel_population_living(reel_world *world, reel_population population, int *people,
                           int capacity);

/// The facts of a person.
reel_person reel_population_person(reel_world *world, reel_population population, int person);

/// Their age in years, now or at the end.
double reel_population_age(reel_world *world, reel_population population, int person);

/// One of their traits, needs or opinions.
float reel_population_get(reel_world *world, reel_population population, int person,
                          const char *name);

/// Sets one, within its limits.
void reel_population_set(reel_world *world, reel_population population, int person,
                         const char *name, float value);

/// Adds to one, within its limits, and gives the result.
float reel_population_change(reel_world *world, reel_population population, int person,
                             const char *name, float amount);

/// Its mean over the living, or 0 if there are none.
float reel_population_mean(reel_world *world, reel_population population, const char *name);

/// The mean of their needs, by the weights that they give them; 1 if none has weight.
float reel_population_contentment(reel_world *world, reel_population population, int person);

/// Adds to somebody's opinion, and by closeness to that of their living kin. They may be dead.
void reel_population_stir(reel_world *world, reel_population population, int person,
                          const char *opinion, float amount);

/// Marries two who are single.
void reel_population_marry(reel_world *world, reel_population population, int person, int other);

/// Ends their marriage, if they have one.
void reel_population_divorce(reel_world *world, reel_population population, int person);

/// Their kin as far as cousins, the dead too, closest first. @list
int reel_population_kin(reel_world *world, reel_population population, int person,
                        reel_relative *relatives, int capacity);

/// How close two are, or 0 if they are no kin.
float reel_population_closeness(reel_world *world, reel_population population, int person,
                                int other);

/// Those who belong under one roof with them, by rising number: a couple or a single adult, and
/// the children under age. A child goes with its mother, or else its father. @list
int reel_population_household(reel_world *world, reel_population population, int person,
                              int *people, int capacity);

/// Adds a place. @optional def
int reel_population_add_place(reel_world *world, reel_population population,
                              const reel_place_def *def);

/// Changes the room in a place. The highest numbers leave if it is too full, so an empty def closes
/// it. @optional def
void reel_population_resize_place(reel_world *world, reel_population population, int place,
                                  const reel_place_def *def);

/// How full a place is.
reel_occupancy reel_population_occupancy(reel_world *world, reel_population population, int place);

/// Moves them into a place, or without one out of theirs. False if no bed is free; but a baby
/// always joins its mother. @optional place
bool reel_population_house(reel_world *world, reel_population population, int person, int place);

/// Gives them a job in a place, or without one takes theirs away. False if no job is free.
/// @optional place
bool reel_population_employ(reel_world *world, reel_population population, int person, int place);

/// Those who live in a place, by rising number. @list
int reel_population_residents(reel_world *world, reel_population population, int place, int *people,
                              int capacity);

/// Those who work in a place, by rising number. @list
int reel_population_workers(reel_world *world, reel_population population, int place, int *people,
                            int capacity);

#endif
