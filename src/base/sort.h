#ifndef REEL_BASE_SORT_H
#define REEL_BASE_SORT_H

#include <stddef.h>

// `qsort`, but equal items keep their order. Each C library orders them in its own way, so the
// simulation sorts with this wherever two different items can compare equal.
void sort_stably(void *items, size_t count, size_t size,
                 int (*compare)(const void *first, const void *second));

#endif
