// Colours written as text, as Lua, data files and flags take them.
#ifndef REEL_COLOR_TEXT_H
#define REEL_COLOR_TEXT_H

#include <reel/error.h>

// Reads a name such as "orange", or "#" and 3, 4, 6 or 8 hex digits.
bool color_text_read(const char *text, double channels[4], reel_error *error);

#endif
