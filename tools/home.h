// Finds the files that come with the `reel` program, whether it is installed or in a build folder.
#ifndef REEL_TOOL_HOME_H
#define REEL_TOOL_HOME_H

#include <reel/file.h>

bool home_find_program(char path[REEL_PATH_SIZE], reel_error *error);
// `name` is as in the checkout, such as "include".
bool home_find_data(const char *name, char path[REEL_PATH_SIZE], reel_error *error);
// A file that is built for packed games.
bool home_find_runtime(const char *name, char path[REEL_PATH_SIZE], reel_error *error);

#endif
