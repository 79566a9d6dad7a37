// The game that `reel view` runs for an effect.
#ifndef REEL_VIEW_EFFECT_H
#define REEL_VIEW_EFFECT_H

#include <reel/app.h>

typedef struct effect_subject {
    const char *file;
    // The moment to start at, or -1 for one at which it shows well.
    double time;
} effect_subject;

// Checks the effect at `path`, and sets the def's game. `shown` must outlast it.
bool view_effect_prepare(const char *path, effect_subject *shown, reel_app_def *def,
                         reel_error *error);

#endif
