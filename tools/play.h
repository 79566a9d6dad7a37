// What the commands that play something share.
#ifndef REEL_TOOL_PLAY_H
#define REEL_TOOL_PLAY_H

#include <reel/app.h>

#include "tool.h"

// Runs the app that `def` begins and the command line completes, and returns the exit status.
int tool_play(const tool_options *options, reel_app_def def);

// The start of a def for one of many runs, with no window, no saves and no prints.
reel_app_def tool_batch_def(const tool_options *options);

#endif
