// The inside of a translation.
#ifndef REEL_ASSET_TRANSLATION_H
#define REEL_ASSET_TRANSLATION_H

#include <reel/translation.h>

#include "asset/words/catalog.h"

enum {
    TRANSLATION_LAYERS = 4
};

struct reel_translation {
    // In the order in which they count. The pseudo-language has only the template.
    catalog layers[TRANSLATION_LAYERS];
    const char *rules[TRANSLATION_LAYERS];
    bool is_pseudo;
};

// NULL if it is not translated. `self`, `context` and `count` may be NULL.
const char *translation_find(const reel_translation *self, const char *context, const char *text,
                             const uint64_t *count);

#endif
