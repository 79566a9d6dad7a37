/// Drivers, who race a vehicle round a course with the same pedals that a player has. They follow
/// the racing line, brake for bends, overtake, fetch pick-ups, take shortcuts and back out of
/// trouble.
#ifndef REEL_DRIVER_H
#define REEL_DRIVER_H

#include <reel/race.h>
#include <reel/random.h>
#include <reel/vehicle.h>

/// A driver.
typedef struct reel_driver_def {
    /// The share of its vehicle's limit at which it takes bends. @default 0.9 @range 0.1..1.5
    float skill;
    /// The share of its vehicle's top speed that it keeps to; above 1 it never lifts off.
    /// @default 2 @range 0..2
    float pace;
    /// The chance that it takes a shortcut. @default 0.5 @range 0..1
    float daring;
    /// How far out of its way it goes for a pick-up. @default 0.6 @range 0..1
    float greed;
    /// Whether it only says what it would do, and leaves the pedals to the game.
    bool advises;
} reel_driver_def;

/// What a driver has in mind. Set `def`, with its defaults filled in, and `rng`, and leave the rest
/// zero. @c_only
typedef struct reel_driver {
    /// Its settings, which may change at any time.
    reel_driver_def def;
    /// Its own random numbers.
    reel_rng rng;
    /// The shortcut that it means to take, and the last that it has made up its mind about.
    int route, considered;
    /// How far from the racing line it is aiming.
    float swerve;
    /// How long it has been standing, and how much longer it will reverse.
    float standing, reversing;
    /// The progress that it last made, and how long ago that was.
    float milestone, stalled;
} reel_driver;

/// What it does for the next `seconds`, as a member of a race. Until that starts it waits.
/// `grounds` may be NULL.
reel_pedals reel_driver_think(reel_driver *driver, const reel_vehicle *vehicle,
                              const reel_physics *physics, const reel_race *race, int member,
                              const reel_grounds *grounds, float seconds);

/// Whether it has given up on freeing itself, and should be put back on the road.
bool reel_driver_is_helpless(const reel_driver *driver);

/// Forgets its troubles, as after a rescue.
void reel_driver_reset(reel_driver *driver);

/// Folds the state into a running hash.
uint64_t reel_driver_hash(const reel_driver *driver, uint64_t hash);

#endif
