// Preloaded into a process, it replaces the steady clock by that of shared_clock.py. To sleep, the
// process writes when it wants to wake, and reads what time it then is.
#define _GNU_SOURCE
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum {
    NANOSECONDS = 1000000000
};

static _Atomic int64_t now = NANOSECONDS;
static int line;

static void wait_for_turn(void) {
    int64_t time;
    if (read(line, &time, sizeof time) != sizeof time)
        _exit(3);
    now = time;
}

__attribute__((constructor)) static void begin(void) {
    const char *number = getenv("SHARED_CLOCK");
    line = number ? (int)strtol(number, NULL, 10) : -1;
    wait_for_turn();
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
int clock_gettime(clockid_t clock, struct timespec *time) {
    if (clock != CLOCK_MONOTONIC)
        return (int)syscall(SYS_clock_gettime, clock, time);
    int64_t moment = now;
    *time = (struct timespec){moment / NANOSECONDS, moment % NANOSECONDS};
    return 0;
}

int nanosleep(const struct timespec *length, struct timespec *left) {
    if (gettid() != getpid())
        return (int)syscall(SYS_nanosleep, length, left);
    int64_t wake = now + length->tv_sec * NANOSECONDS + length->tv_nsec;
    if (write(line, &wake, sizeof wake) != sizeof wake)
        _exit(3);
    wait_for_turn();
    return 0;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
