// What the commands of the `reel` program share.
#ifndef REEL_TOOL_H
#define REEL_TOOL_H

#include <stdint.h>

#include <reel/error.h>
#include <reel/jobs.h>
#include <reel/quality.h>

enum {
    TOOL_DONE = 0,
    TOOL_FAILED = 1,
    TOOL_USAGE = 2
};

// The command line. A number that was not given is -1, and text is NULL.
typedef struct tool_options {
    // The folder or file that the command is about.
    const char *path;
    // All of them, for a command that takes several.
    char **paths;
    int path_count;
    const char *screenshot, *sound, *output, *record, *trace, *input, *template_name, *game;
    // An index, or a name.
    const char *clip;
    double time, patience;
    int64_t ticks, seek, seed, seeds;
    int threads, width, height;
    reel_simd simd;
    reel_quality quality;
    bool headless, demo, hash, verify, unsafe, shipped, keep, loop, json;
} tool_options;

// Prints the error to stderr and returns TOOL_FAILED.
int tool_fail(const reel_error *error);

// Each returns the program's exit status.
int command_run(const tool_options *options);
int command_replay(const tool_options *options);
int command_inspect(const tool_options *options);
int command_view(const tool_options *options);
int command_sound(const tool_options *options);
int command_soak(const tool_options *options);
int command_report(const tool_options *options);
int command_new(const tool_options *options);

#endif
