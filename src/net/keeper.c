// A thread that updates a link while its owner is stalled. What comes waits among the events.
#include "net/link_private.h"

#include <stdlib.h>

#include "base/system.h"

#define SHORTEST_STALL 0.2
#define LOOK_INTERVAL 0.05

enum {
    MOST_EVENT_BYTES = 16 << 20
};

struct link_keeper {
    system_thread thread;
    system_lock lock;
    system_condition wake;
    // When the owner last updated the link: on the system's clock, and on the owner's.
    double last_update, last_now;
    bool is_stopping;
};

static void keep(void *context) {
    reel_uplink *link = context;
    link_keeper *keeper = link->keeper;
    link_lock(link);
    while (!keeper->is_stopping) {
        double stall = system_seconds() - keeper->last_update;
        if (link->has_clock && stall > SHORTEST_STALL && stall < link->def.longest_stall &&
            link->events.size < MOST_EVENT_BYTES)
            link_update(link, keeper->last_now + stall);
        system_condition_wait_for(&keeper->wake, &keeper->lock, LOOK_INTERVAL);
    }
    link_unlock(link);
}

static void release(reel_uplink *link) {
    system_condition_end(&link->keeper->wake);
    system_lock_end(&link->keeper->lock);
    free(link->keeper);
    link->keeper = NULL;
}

bool link_keeper_start(reel_uplink *link) {
    link_keeper *keeper = link->keeper = calloc(1, sizeof *keeper);
    if (!keeper)
        return false;
    system_lock_start(&keeper->lock);
    system_condition_start(&keeper->wake);
    if (!system_thread_start(&keeper->thread, keep, link))
        release(link);
    return link->keeper != NULL;
}

void link_keeper_stop(reel_uplink *link) {
    link_keeper *keeper = link->keeper;
    if (!keeper)
        return;
    link_lock(link);
    keeper->is_stopping = true;
    system_condition_wake(&keeper->wake);
    link_unlock(link);
    system_thread_join(&keeper->thread);
    release(link);
}

void link_lock(const reel_uplink *link) {
    if (link->keeper)
        system_lock_take(&link->keeper->lock);
}

void link_unlock(const reel_uplink *link) {
    if (link->keeper)
        system_lock_give(&link->keeper->lock);
}

void link_keeper_rest(const reel_uplink *link, double now) {
    if (!link->keeper)
        return;
    link->keeper->last_update = system_seconds();
    link->keeper->last_now = now;
}
