#ifndef REEL_TESTS_CROSS_FILES_H
#define REEL_TESTS_CROSS_FILES_H

#include <reel/error.h>

// Tries the file layer in an empty folder.
bool check_files(const char *folder, reel_error *error);

#endif
