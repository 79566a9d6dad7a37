// The clock.
#include <reel/window.h>

#include <math.h>

#include "base/system.h"

#define LONGEST_SLEEP 86400.0

double reel_clock_now(void) {
    return system_seconds();
}

void reel_clock_sleep(double seconds) {
    if (seconds > 0)
        system_sleep(fmin(seconds, LONGEST_SLEEP));
}
