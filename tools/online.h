// The flags of the commands that host or join.
#ifndef REEL_TOOL_ONLINE_H
#define REEL_TOOL_ONLINE_H

#include <reel/app.h>

#include "tool.h"

// Both are read into a `reel_online_def` that starts as `online_defaults`.
extern const tool_flag online_run_flags[], online_serve_flags[];
extern const reel_online_def online_defaults;

// Completes what the flags gave from the environment.
bool online_read(const tool_options *options, bool is_server, reel_online_def *def,
                 reel_error *error);

#endif
