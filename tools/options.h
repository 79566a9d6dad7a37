// Reads the command line.
#ifndef REEL_TOOL_OPTIONS_H
#define REEL_TOOL_OPTIONS_H

#include "tool.h"

// `arguments` are those after the command's name. `own` has room for the command's own settings.
bool options_read(const tool_command *command, int count, char **arguments, void *own,
                  tool_options *options, reel_error *error);
void options_print_help(const tool_command *command);

#endif
