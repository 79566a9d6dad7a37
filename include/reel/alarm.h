/// Alarms: timers with names. They call nothing, so they go into saved games. They run on game
/// time, and outlast levels.
/// @namespace alarm
#ifndef REEL_ALARM_H
#define REEL_ALARM_H

#include <reel/game.h>

/// Makes an alarm ring after some seconds, and then after each `interval` if that is above 0. It
/// replaces any alarm of that name. @optional interval
void reel_alarm_set(reel_world *world, const char *name, double seconds, double interval);

/// Whether it rings in this tick.
bool reel_alarm_rings(reel_world *world, const char *name);

/// The seconds until it rings next, or 0 if it will not.
double reel_alarm_left(reel_world *world, const char *name);

/// Stops it, if it is set.
void reel_alarm_cancel(reel_world *world, const char *name);

#endif
