#include "play.h"

#include <stdio.h>

#include <reel/window.h>

#include "import/import.h"
#include "launch.h"
#include "midi.h"

reel_app_def tool_batch_def(const tool_options *options) {
    reel_app_def def = {.forget_saves = true, .quiet = true};
    launch_apply_options(options, &def);
    def.headless = true;
    return def;
}

// Returns whether the picture is the tool's own idea, so that the user must be told where it is.
static bool do_without_display(const tool_options *options, reel_app_def *def,
                               char picture[REEL_PATH_SIZE]) {
    reel_error reason;
    if (def->headless || reel_display_available(&reason))
        return false;
    fprintf(stderr, "Running without a window: %s\n", reason.message);
    def->headless = true;
    char folder[REEL_PATH_SIZE];
    if (def->screenshot || def->sound || def->trace || def->record || def->verify ||
        options->hash || !reel_save_folder("screenshots", folder, NULL) ||
        !reel_folder_find(folder, "no-display.png", picture, NULL))
        return false;
    def->screenshot = picture;
    def->demo |= !def->input;
    return true;
}

int tool_play(const tool_options *options, reel_app_def def) {
    char picture[REEL_PATH_SIZE];
    launch_apply_options(options, &def);
    bool must_name_picture = do_without_display(options, &def, picture);
    midi_rack rack = {0};
    def.importer.load = import_model;
    def.midi = midi_rack_synth(&rack);
    int status = launch_app(options, def, must_name_picture);
    midi_rack_free(&rack);
    return status;
}
