// `reel view` for a GUI script.
#ifndef REEL_VIEW_GUI_H
#define REEL_VIEW_GUI_H

#include <reel/app.h>

// Checks the script at `path`, and gives `def` the callbacks that show it. `name`, which must
// outlive the app, is its path in the app's folder.
bool view_gui_prepare(const char *path, const char *name, reel_app_def *def, reel_error *error);

#endif
