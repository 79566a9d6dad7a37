// Interrupts a tick that does not end, and turns SIGINT and SIGTERM into an orderly end.
#ifndef REEL_APP_WATCHDOG_H
#define REEL_APP_WATCHDOG_H

#include <reel/world.h>

typedef struct watchdog watchdog;

// Watches the calling thread. NULL if it cannot start.
watchdog *watchdog_start(double patience);
void watchdog_stop(watchdog *dog);

// Around each tick. `watchdog_leave` returns whether the tick outlasted the patience.
void watchdog_enter(watchdog *dog, reel_world *world);
bool watchdog_leave(watchdog *dog);

double watchdog_patience(const watchdog *dog);
void watchdog_set_patience(watchdog *dog, double patience);

// Whether a signal has asked for the end. One that was needed to interrupt a tick does not count.
bool watchdog_wants_end(void);

#endif
