// Runs compilers, and gives them a folder to work in.
#ifndef REEL_TOOL_PROGRAM_H
#define REEL_TOOL_PROGRAM_H

#include <reel/file.h>

// The file in `scratch` that holds the last program's messages.
#define PROGRAM_LOG "log"

typedef enum program_result {
    PROGRAM_DONE,
    // The error is the first that it printed.
    PROGRAM_FAILED,
    // The error says why it did not start.
    PROGRAM_ABSENT,
} program_result;

bool program_make_scratch(char folder[REEL_PATH_SIZE], reel_error *error);
// Removes the folder with the files in it.
void program_remove_scratch(const char *folder);

// Each of the words ends in a zero, and no shell ever sees them. Its messages go to stderr, and
// what it prints is read into `output` unless that is NULL.
program_result program_run(const reel_bytes *words, const char *scratch, reel_bytes *output,
                           reel_error *error);

#endif
