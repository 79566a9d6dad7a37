// A world's past snapshots, compressed, and thinned with age to fit a budget.
#ifndef REEL_WORLD_HISTORY_H
#define REEL_WORLD_HISTORY_H

#include "world/world_private.h"

typedef struct history history;

// Keeps the world as it is now for good, whatever the budget. NULL if memory runs out.
history *history_create(reel_world *world, size_t budget);
void history_destroy(history *past);

// Keeps the world as it is now, unless a later snapshot is there or the budget is too small.
// `other_bytes` is what else counts against the budget.
void history_keep(history *past, size_t other_bytes);
void history_forget_after(history *past, int64_t tick);

// The tick of the last snapshot before `tick`, or of the first.
int64_t history_find(history *past, int64_t tick);
bool history_restore(history *past, int64_t tick, reel_error *error);

size_t history_bytes(const history *past);
int history_count(const history *past);

#endif
