#include "options.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/fields.h>
#include <reel/image.h>

typedef enum flag_kind {
    FLAG_SWITCH,
    FLAG_TEXT,
    FLAG_PNG,
    FLAG_COUNT,
    FLAG_THREADS,
    FLAG_SECONDS,
    FLAG_SIZE,
    FLAG_SIMD,
    FLAG_QUALITY
} flag_kind;

typedef struct flag {
    const char *name, *value;
    flag_kind kind;
    size_t offset;
    const char *help;
} flag;

#define AT(field) offsetof(tool_options, field)

static const flag flags[] = {
    {"--headless", "", FLAG_SWITCH, AT(headless), "open no window, and run as fast as possible"},
    {"--ticks", "N", FLAG_COUNT, AT(ticks), "stop after N ticks"},
    {"--seed", "N", FLAG_COUNT, AT(seed), "start the random numbers here (default 0 if headless)"},
    {"--seeds", "N", FLAG_COUNT, AT(seeds), "play N seeds (default 10)"},
    {"--keep", "", FLAG_SWITCH, AT(keep), "keep the takes of good runs too"},
    {"--demo", "", FLAG_SWITCH, AT(demo), "let the game play itself"},
    {"--input", "FILE", FLAG_TEXT, AT(input), "press what this script of input says"},
    {"--record", "F.take", FLAG_TEXT, AT(record), "write a take of the run"},
    {"--trace", "F.json", FLAG_TEXT, AT(trace), "write a profile of the run, for Perfetto"},
    {"--verify", "", FLAG_SWITCH, AT(verify), "fail at the first tick that differs from the take"},
    {"--seek", "TICK", FLAG_COUNT, AT(seek), "start at this tick; --ticks counts from it"},
    {"--game", "DIR", FLAG_TEXT, AT(game), "look for the game here, if it has moved"},
    {"--hash", "", FLAG_SWITCH, AT(hash), "print the hash of the last tick's state"},
    {"--screenshot", "F.png", FLAG_PNG, AT(screenshot), "save the last frame"},
    {"--sound", "F.wav", FLAG_TEXT, AT(sound), "save the sound of a headless run"},
    {"--output", "PATH", FLAG_TEXT, AT(output), "where to write"},
    {"--loop", "", FLAG_SWITCH, AT(loop), "let MIDI's last notes ring over its start"},
    {"--size", "WxH", FLAG_SIZE, AT(width), "the size of the window or screenshot"},
    {"--quality", "LEVEL", FLAG_QUALITY, AT(quality), "low, medium or high"},
    {"--threads", "N", FLAG_THREADS, AT(threads), "simulate on N threads (default one a core)"},
    {"--simd", "PATH", FLAG_SIMD, AT(simd), "best, portable, avx2 or avx512"},
    {"--patience", "S", FLAG_SECONDS, AT(patience), "interrupt a tick after S seconds"},
    {"--unsafe", "", FLAG_SWITCH, AT(unsafe), "give Lua io, os and C modules; turns rewind off"},
    {"--shipped", "", FLAG_SWITCH, AT(shipped), "play as players will: no developer keys"},
    {"--json", "", FLAG_SWITCH, AT(json), "print one JSON object"},
    {"--clip", "CLIP", FLAG_TEXT, AT(clip), "the clip, by index from 0 or by name"},
    {"--time", "S", FLAG_SECONDS, AT(time), "the moment of the clip, in seconds"},
    {"--template", "KIND", FLAG_TEXT, AT(template_name), "lua (the default) or c"},
};

static const reel_choice simd_paths[] = {{"best", REEL_SIMD_BEST},
                                         {"portable", REEL_SIMD_PORTABLE},
                                         {"avx2", REEL_SIMD_AVX2},
                                         {"avx512", REEL_SIMD_AVX512},
                                         {NULL}};

static const reel_choice qualities[] = {{"low", REEL_QUALITY_LOW},
                                        {"medium", REEL_QUALITY_MEDIUM},
                                        {"high", REEL_QUALITY_HIGH},
                                        {NULL}};

static bool command_takes(const tool_command *command, const flag *candidate) {
    char spaced[32];
    snprintf(spaced, sizeof spaced, " %s ", candidate->name);
    return strstr(command->flags, spaced) != NULL;
}

static const flag *find_flag(const tool_command *command, const char *name, reel_error *error) {
    reel_suggestion suggestion = {.wanted = name};
    for (int i = 0; i < REEL_COUNT(flags); i++) {
        if (!command_takes(command, &flags[i]))
            continue;
        if (strcmp(flags[i].name, name) == 0)
            return &flags[i];
        reel_suggestion_offer(&suggestion, flags[i].name);
    }
    reel_fail(error, "unknown flag %s%s", name, suggestion.hint);
    return NULL;
}

// Reads digits up to one of the characters in `ends`, or to the end of the text if that is empty.
static bool read_whole(const char **text, const char *ends, int64_t low, int64_t high,
                       int64_t *number) {
    char *end;
    errno = 0;
    *number = strtoll(*text, &end, 10);
    bool has_ended = *ends ? *end && strchr(ends, *end) : !*end;
    bool is_good = end != *text && has_ended && !errno && *number >= low && *number <= high;
    *text = *end ? end + 1 : end;
    return is_good;
}

static bool read_size(const char *text, tool_options *options, reel_error *error) {
    int64_t width, height;
    if (!read_whole(&text, "xX", 1, REEL_MAX_IMAGE_SIZE, &width) ||
        !read_whole(&text, "", 1, REEL_MAX_IMAGE_SIZE, &height))
        return reel_fail(error, "expected a size such as 640x360, with sides from 1 to %d",
                         REEL_MAX_IMAGE_SIZE);
    options->width = (int)width;
    options->height = (int)height;
    return true;
}

static bool read_value(const flag *given, const char *text, tool_options *options,
                       reel_error *error) {
    void *field = (char *)options + given->offset;
    int64_t number;
    char *end;
    switch (given->kind) {
    case FLAG_COUNT:
        return read_whole(&text, "", 0, INT64_MAX, field) ||
               reel_fail(error, "expected a whole number from 0 to %" PRId64, INT64_MAX);
    case FLAG_THREADS:
        if (!read_whole(&text, "", 1, REEL_MAX_THREADS, &number))
            return reel_fail(error, "expected a whole number from 1 to %d", REEL_MAX_THREADS);
        options->threads = (int)number;
        return true;
    case FLAG_SECONDS:
        *(double *)field = strtod(text, &end);
        return (end != text && !*end && isfinite(*(double *)field) && *(double *)field >= 0) ||
               reel_fail(error, "expected seconds, such as 0.5");
    case FLAG_PNG:
        options->screenshot = text;
        return reel_path_has_extension(text, ".png") ||
               reel_fail(error, "expected a name that ends in .png");
    case FLAG_SIZE:
        return read_size(text, options, error);
    case FLAG_SIMD:
        return reel_choice_find(simd_paths, text, field, error);
    case FLAG_QUALITY:
        return reel_choice_find(qualities, text, field, error);
    default:
        *(const char **)field = text;
        return *text || reel_fail(error, "expected %s", given->value);
    }
}

// Reads the flag at `*at`, whose value follows it or an equals sign, and moves past both.
static bool read_flag(const tool_command *command, int count, char **arguments, int *at,
                      tool_options *options, reel_error *error) {
    const char *argument = arguments[(*at)++];
    const char *value = strchr(argument, '=');
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    const flag *given = find_flag(command, name, error);
    if (!given)
        return false;
    if (given->kind == FLAG_SWITCH) {
        *(bool *)((char *)options + given->offset) = true;
        return !value || reel_fail(error, "%s takes no value", name);
    }
    if (value)
        value++;
    else if (*at < count && strncmp(arguments[*at], "--", 2) != 0)
        value = arguments[(*at)++];
    else
        return reel_fail(error, "%s needs a value: %s %s", name, name, given->value);
    return read_value(given, value, options, error) ||
           reel_fail_within(error, "%s %s", name, value);
}

bool options_read(const tool_command *command, int count, char **arguments, tool_options *options,
                  reel_error *error) {
    *options = (tool_options){.time = -1,
                              .patience = -1,
                              .ticks = -1,
                              .seek = -1,
                              .seed = -1,
                              .seeds = -1,
                              .paths = arguments,
                              .threads = -1,
                              .width = -1,
                              .height = -1};
    for (int at = 0; at < count;) {
        if (arguments[at][0] == '-') {
            if (!read_flag(command, count, arguments, &at, options, error))
                return false;
        } else if (options->path && !strstr(command->operand, "...")) {
            return reel_fail(error, "expected one %s, but got '%s' and '%s'", command->operand,
                             options->path, arguments[at]);
        } else {
            // They gather at the front, over what has been read.
            arguments[options->path_count++] = arguments[at++];
            options->path = arguments[0];
        }
    }
    return (options->path && *options->path) || reel_fail(error, "missing %s", command->operand);
}

void options_print_help(const tool_command *command) {
    printf("Usage: reel %s %s [flags]\n\n%s.\n\n", command->name, command->operand,
           command->summary);
    for (int i = 0; i < REEL_COUNT(flags); i++)
        if (command_takes(command, &flags[i]))
            printf("  %s %-*s %s\n", flags[i].name, 19 - (int)strlen(flags[i].name), flags[i].value,
                   flags[i].help);
}
