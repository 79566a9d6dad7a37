// Runs an app as a command line asks. The `reel` program and packed games share it.
#ifndef REEL_TOOL_LAUNCH_H
#define REEL_TOOL_LAUNCH_H

#include <reel/app.h>

#include "tool.h"

void launch_apply_options(const tool_options *options, reel_app_def *def);

bool launch_folder_holds(const char *folder, const char *name);
// Gives `def` the view and the game in its `folder` that are in Lua. False if the game is not.
bool launch_find_scripts(reel_app_def *def);

// Runs a def that has had the options applied, and returns the exit status.
int launch_app(const tool_options *options, reel_app_def def, bool must_name_picture);

#endif
