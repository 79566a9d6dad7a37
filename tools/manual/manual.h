// What `reel manual` writes. All of it comes from the tables that read the command line.
#ifndef REEL_TOOL_MANUAL_H
#define REEL_TOOL_MANUAL_H

#include "../options.h"

void manual_print_page(void);
void manual_print_bash(void);
void manual_print_zsh(void);

#endif
