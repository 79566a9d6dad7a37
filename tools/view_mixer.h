// The window in which `reel view` tunes a mixer file.
#ifndef REEL_VIEW_MIXER_H
#define REEL_VIEW_MIXER_H

#include <reel/reel.h>

enum {
    MIXER_TEXT_SIZE = 1 << 16,
    MIXER_MOST_SLIDERS = 64
};

// It lies outside the world.
typedef struct mixer_subject {
    // The file as the command line and as the world name it, and its model as the world does.
    const char *path, *file;
    char model[REEL_PATH_SIZE];
    // The ticks in which it was saved last, so that rewinding through one does not save it again.
    int64_t saved_ticks[16];
    int save_count;
} mixer_subject;

typedef struct mixer_panel {
    // The file with the edits that have been made to it.
    char text[MIXER_TEXT_SIZE];
    char problem[512], last_event[64];
    bool is_edited;
    // What each parameter's slider is at, if it has been moved.
    float values[MIXER_MOST_SLIDERS];
    bool is_moved[MIXER_MOST_SLIDERS];
} mixer_panel;

// Checks the mixer file at `path` against its model, and fills in `model`.
bool view_mixer_prepare(mixer_subject *shown, reel_error *error);

// Reads the file, and gives the model its mixer.
void view_mixer_load(reel_world *world, mixer_panel *panel, const mixer_subject *shown,
                     reel_entity model);

void view_mixer_draw(reel_world *world, mixer_panel *panel, mixer_subject *shown,
                     reel_entity model);

#endif
