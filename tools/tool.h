// What the commands of the `reel` program share.
#ifndef REEL_TOOL_H
#define REEL_TOOL_H

#include <stddef.h>
#include <stdint.h>

#include <reel/error.h>
#include <reel/fields.h>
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
    const char *screenshot, *sound, *output, *record, *trace, *input, *game;
    // An index, or a name.
    const char *clip;
    double time, patience;
    int64_t ticks, seek, seed, seeds;
    int threads, width, height;
    reel_simd simd;
    reel_quality quality;
    bool headless, demo, hash, verify, unsafe, shipped, keep, loop, json;
    // The command's own settings, with its own flags read into them.
    const void *own;
} tool_options;

// Each says what a flag's value is stored as.
typedef enum tool_flag_kind {
    FLAG_SWITCH,  // bool
    FLAG_TEXT,    // const char *
    FLAG_PNG,     // const char *
    FLAG_INTEGER, // int, from `low` to `high`
    FLAG_NUMBER,  // double, from `low` to `high`
    FLAG_COUNT,   // int64_t, from 0
    FLAG_SECONDS, // double, from 0
    FLAG_SIZE,    // two ints, from WxH
    FLAG_CHOICE,  // int, one of `choices`
    FLAG_COLOR,   // reel_color, from #RRGGBB
} tool_flag_kind;

typedef struct tool_flag {
    // Such as "--size" and "WxH", or "" for a switch. A NULL name ends a list of flags.
    const char *name, *value;
    tool_flag_kind kind;
    size_t offset;
    const char *help;
    double low, high;
    const reel_choice *choices;
} tool_flag;

typedef struct tool_command {
    // One word or two. An operand with "..." may be repeated, and an empty one is none.
    const char *name, *operand, *summary;
    // The flags of `tool_options` that it takes, with a space before and after each.
    const char *flags;
    // Returns the program's exit status.
    int (*run)(const tool_options *options);
    // Flags of its own, and the defaults of the struct that their offsets are in.
    const tool_flag *own_flags;
    const void *own_defaults;
    size_t own_size;
} tool_command;

// Every command of the `reel` program, in the order of its help.
extern const tool_command *const tool_commands[];
extern const int tool_command_count;

// What the commands that show a world have in common.
#define TOOL_PLAY_FLAGS                                                                            \
    " --headless --ticks --screenshot --sound --size --quality --threads --simd "

// Prints the error to stderr and returns TOOL_FAILED.
int tool_fail(const reel_error *error);

#endif
