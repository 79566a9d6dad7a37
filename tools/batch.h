// What the artist's tools share: the names of their outputs, and their progress.
#ifndef REEL_TOOL_BATCH_H
#define REEL_TOOL_BATCH_H

#include <reel/file.h>

#include "tool.h"

// A line of progress on stderr. A terminal sees it grow, and a log gets a line for each quarter.
typedef struct batch_progress {
    const char *name;
    int shown;
} batch_progress;

void batch_report(batch_progress *progress, double share);

// The name of a file without its folder and extension.
void batch_stem(const char *path, char stem[REEL_PATH_SIZE]);

// Fails if `output` is the same file as `input`.
bool batch_spare_input(const char *input, const char *output, reel_error *error);

typedef bool (*batch_step)(const tool_options *options, const char *input, const char *output,
                           reel_jobs *jobs, reel_error *error);

// Runs `step` on each operand, and goes on after one fails. It writes nothing if two outputs have
// one name, or if one is an input and `may_overwrite` is not set. Returns the exit status.
int batch_run(const tool_options *options, const char *ending, bool may_overwrite, batch_step step);

#endif
