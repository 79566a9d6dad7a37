/// A game's own zones and numbers for the profiler. They change nothing in the world.
#ifndef REEL_ZONE_H
#define REEL_ZONE_H

#include <reel/game.h>

/// Starts timing a zone. It ends at `zone_end`, or with the callback that began it.
void reel_zone_begin(reel_world *world, const char *name);

/// Ends the game's innermost zone, if one is open.
void reel_zone_end(reel_world *world);

/// Notes a number, which the dashboard graphs and a trace keeps.
void reel_plot(reel_world *world, const char *name, double value);

#endif
