// The world's side of the profiler.
#include <reel/zone.h>

#include "base/internal.h"
#include "world/world_private.h"

void reel_world_set_profiler(reel_world *world, reel_profiler *profiler) {
    world->profiler = profiler;
}

void world_stage(reel_world *world, const char *name) {
    reel_profiler_leave(world->profiler, world->stage_depth);
    if (name)
        reel_profiler_enter(world->profiler, name);
}

void reel_zone_begin(reel_world *world, const char *name) {
    reel_profiler_enter(world->profiler, name);
}

void reel_zone_end(reel_world *world) {
    int depth = reel_profiler_depth(world->profiler) - 1;
    if (depth > world->stage_depth)
        reel_profiler_leave(world->profiler, depth);
}

void reel_plot(reel_world *world, const char *name, double value) {
    reel_profiler_count(world->profiler, name, value);
}
