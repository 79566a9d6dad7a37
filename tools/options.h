// Reads the command line.
#ifndef REEL_TOOL_OPTIONS_H
#define REEL_TOOL_OPTIONS_H

#include "tool.h"

// Runs a command, or prints its help or what is wrong, and returns the exit status. `arguments` are
// those after the command's name.
int options_run(const char *program, const tool_command *command, int count, char **arguments);
bool options_ask_for_help(const char *argument);
// The flags that a command takes, in the order of its help; NULL after the last.
const tool_flag *options_flag(const tool_command *command, int index);

#endif
