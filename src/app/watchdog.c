#include "app/watchdog.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

enum {
    LOOKS_A_SECOND = 10,
    // How long a tick may go on after a signal.
    LOOKS_OF_GRACE = 3,
    NANOSECONDS = 1000000000
};

static const int watched_signals[] = {SIGINT, SIGTERM};

// A signal belongs to the process, so this cannot be part of an app.
static atomic_int pending_signal;

struct watchdog {
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    // Of the watched thread, so that being stopped or starved does not count against a tick.
    clockid_t clock;
    struct sigaction earlier[REEL_COUNT(watched_signals)];
    // The rest is under the lock. `world` is NULL between ticks.
    reel_world *world;
    double patience, first_seen;
    int looks;
    bool is_stopping, has_bitten;
};

// A second signal ends the process, even in a loop that nothing can interrupt.
static void note_signal(int number) {
    if (atomic_exchange(&pending_signal, number) == 0)
        return;
    signal(number, SIG_DFL);
    raise(number);
}

static double seconds_on(clockid_t clock) {
    struct timespec now = {0};
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / NANOSECONDS;
}

static void look(watchdog *dog) {
    if (dog->looks++ == 0)
        dog->first_seen = seconds_on(dog->clock);
    dog->has_bitten = seconds_on(dog->clock) - dog->first_seen >= dog->patience;
    if (dog->has_bitten || (atomic_load(&pending_signal) && dog->looks > LOOKS_OF_GRACE))
        reel_world_interrupt(dog->world);
}

static void *watch(void *context) {
    watchdog *dog = context;
    pthread_mutex_lock(&dog->lock);
    while (!dog->is_stopping) {
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_nsec += NANOSECONDS / LOOKS_A_SECOND;
        until.tv_sec += until.tv_nsec / NANOSECONDS;
        until.tv_nsec %= NANOSECONDS;
        pthread_cond_timedwait(&dog->wake, &dog->lock, &until);
        if (dog->world)
            look(dog);
    }
    pthread_mutex_unlock(&dog->lock);
    return NULL;
}

watchdog *watchdog_start(double patience) {
    watchdog *dog = malloc(sizeof *dog);
    if (!dog)
        return NULL;
    *dog = (watchdog){
        .lock = PTHREAD_MUTEX_INITIALIZER, .wake = PTHREAD_COND_INITIALIZER, .patience = patience};
    if (pthread_getcpuclockid(pthread_self(), &dog->clock) != 0 ||
        pthread_create(&dog->thread, NULL, watch, dog) != 0) {
        free(dog);
        return NULL;
    }
    atomic_store(&pending_signal, 0);
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    for (int i = 0; i < REEL_COUNT(watched_signals); i++)
        sigaction(watched_signals[i], &action, &dog->earlier[i]);
    return dog;
}

void watchdog_stop(watchdog *dog) {
    if (!dog)
        return;
    for (int i = 0; i < REEL_COUNT(watched_signals); i++)
        sigaction(watched_signals[i], &dog->earlier[i], NULL);
    pthread_mutex_lock(&dog->lock);
    dog->is_stopping = true;
    pthread_cond_signal(&dog->wake);
    pthread_mutex_unlock(&dog->lock);
    pthread_join(dog->thread, NULL);
    free(dog);
}

void watchdog_enter(watchdog *dog, reel_world *world) {
    pthread_mutex_lock(&dog->lock);
    dog->world = world;
    dog->looks = 0;
    dog->has_bitten = false;
    pthread_mutex_unlock(&dog->lock);
}

bool watchdog_leave(watchdog *dog) {
    pthread_mutex_lock(&dog->lock);
    int interrupt = SIGINT;
    if (reel_world_interrupted(dog->world))
        atomic_compare_exchange_strong(&pending_signal, &interrupt, 0);
    bool has_bitten = dog->has_bitten;
    dog->world = NULL;
    pthread_mutex_unlock(&dog->lock);
    return has_bitten;
}

double watchdog_patience(const watchdog *dog) {
    return dog->patience;
}

void watchdog_set_patience(watchdog *dog, double patience) {
    pthread_mutex_lock(&dog->lock);
    dog->patience = patience;
    pthread_mutex_unlock(&dog->lock);
}

bool watchdog_wants_end(void) {
    return atomic_load(&pending_signal) != 0;
}
