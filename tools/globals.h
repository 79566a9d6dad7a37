// Finds what would keep a compiled game from rewinding or replaying.
#ifndef REEL_TOOL_GLOBALS_H
#define REEL_TOOL_GLOBALS_H

// Prints a warning for each variable outside the game's state, and for each call to the C library
// whose result varies between runs or machines. `library` is an ELF file that has been loaded.
void warn_of_globals(const char *folder, const char *library);

#endif
