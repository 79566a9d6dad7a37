// The clock.
#include <reel/window.h>

#include <math.h>
#include <time.h>

#define LONGEST_SLEEP 86400.0

double reel_clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void reel_clock_sleep(double seconds) {
    if (seconds > 0) {
        double whole = 0;
        double fraction = modf(fmin(seconds, LONGEST_SLEEP), &whole);
        nanosleep(&(struct timespec){(time_t)whole, (long)(fraction * 1e9)}, NULL);
    }
}
