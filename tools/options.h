// Reads the command line.
#ifndef REEL_TOOL_OPTIONS_H
#define REEL_TOOL_OPTIONS_H

#include "tool.h"

typedef struct tool_command {
    const char *name, *operand, *summary;
    // The flags that it takes, with a space before and after each.
    const char *flags;
    int (*run)(const tool_options *options);
} tool_command;

// `arguments` are those after the command's name.
bool options_read(const tool_command *command, int count, char **arguments, tool_options *options,
                  reel_error *error);
void options_print_help(const tool_command *command);

#endif
