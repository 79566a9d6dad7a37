#include "app/watchdog.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/system.h"

enum {
    LOOKS_A_SECOND = 10,
    // How long a tick may go on after a signal.
    LOOKS_OF_GRACE = 3,
    SECONDS_OF_ECHO = 1
};

// A signal belongs to the process, so this cannot be part of an app.
static atomic_int pending_signal;

struct watchdog {
    system_thread thread;
    system_lock lock;
    system_condition wake;
    // Of the watched thread, so that being stopped or starved does not count against a tick.
    system_work_clock clock;
    // The rest is under the lock. `world` is NULL between ticks.
    reel_world *world;
    double patience, first_seen;
    int looks;
    bool is_stopping, has_bitten;
};

// A second signal ends the process, even in a loop that nothing can interrupt. But `timeout` and
// its like send SIGTERM to the process and again to its group, which is one request.
static void note_signal(int number) {
    static _Atomic double first_came;
    double now = system_seconds();
    if (atomic_exchange(&pending_signal, number) == 0) {
        first_came = now;
        return;
    }
    if (number == SIGTERM && now - first_came < SECONDS_OF_ECHO)
        return;
    signal(number, SIG_DFL);
    raise(number);
}

static void look(watchdog *dog) {
    if (dog->looks++ == 0)
        dog->first_seen = system_work_clock_seconds(dog->clock);
    dog->has_bitten = system_work_clock_seconds(dog->clock) - dog->first_seen >= dog->patience;
    if (dog->has_bitten || (atomic_load(&pending_signal) && dog->looks > LOOKS_OF_GRACE))
        reel_world_interrupt(dog->world);
}

static void watch(void *context) {
    watchdog *dog = context;
    system_lock_take(&dog->lock);
    while (!dog->is_stopping) {
        system_condition_wait_for(&dog->wake, &dog->lock, 1.0 / LOOKS_A_SECOND);
        if (dog->world)
            look(dog);
    }
    system_lock_give(&dog->lock);
}

static void free_watchdog(watchdog *dog) {
    system_work_clock_close(dog->clock);
    system_condition_end(&dog->wake);
    system_lock_end(&dog->lock);
    free(dog);
}

watchdog *watchdog_start(double patience) {
    watchdog *dog = calloc(1, sizeof *dog);
    if (!dog || !system_work_clock_open(&dog->clock)) {
        free(dog);
        return NULL;
    }
    dog->patience = patience;
    system_lock_start(&dog->lock);
    system_condition_start(&dog->wake);
    if (!system_thread_start(&dog->thread, watch, dog)) {
        free_watchdog(dog);
        return NULL;
    }
    atomic_store(&pending_signal, 0);
    system_catch_stop_signals(note_signal);
    return dog;
}

void watchdog_stop(watchdog *dog) {
    if (!dog)
        return;
    system_catch_stop_signals(NULL);
    system_lock_take(&dog->lock);
    dog->is_stopping = true;
    system_condition_wake(&dog->wake);
    system_lock_give(&dog->lock);
    system_thread_join(&dog->thread);
    free_watchdog(dog);
}

void watchdog_enter(watchdog *dog, reel_world *world) {
    system_lock_take(&dog->lock);
    dog->world = world;
    dog->looks = 0;
    dog->has_bitten = false;
    system_lock_give(&dog->lock);
}

bool watchdog_leave(watchdog *dog) {
    system_lock_take(&dog->lock);
    int interrupt = SIGINT;
    if (reel_world_is_interrupted(dog->world))
        atomic_compare_exchange_strong(&pending_signal, &interrupt, 0);
    bool has_bitten = dog->has_bitten;
    dog->world = NULL;
    system_lock_give(&dog->lock);
    return has_bitten;
}

double watchdog_patience(const watchdog *dog) {
    return dog->patience;
}

void watchdog_set_patience(watchdog *dog, double patience) {
    system_lock_take(&dog->lock);
    dog->patience = patience;
    system_lock_give(&dog->lock);
}

bool watchdog_wants_end(void) {
    return atomic_load(&pending_signal) != 0;
}
