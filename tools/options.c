#include "options.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/fields.h>
#include <reel/image.h>
#include <reel/math.h>

#include "base/color_text.h"

static const reel_choice simd_paths[] = {{"best", REEL_SIMD_BEST},
                                         {"portable", REEL_SIMD_PORTABLE},
                                         {"avx2", REEL_SIMD_AVX2},
                                         {"avx512", REEL_SIMD_AVX512},
                                         {NULL}};

static const reel_choice qualities[] = {{"low", REEL_QUALITY_LOW},
                                        {"medium", REEL_QUALITY_MEDIUM},
                                        {"high", REEL_QUALITY_HIGH},
                                        {NULL}};

#define AT(field) offsetof(tool_options, field)

static const tool_flag shared_flags[] = {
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
    {"--output", "PATH", FLAG_TEXT, AT(output), "where to write; -o for short"},
    {"--loop", "", FLAG_SWITCH, AT(loop), "let MIDI's last notes ring over its start"},
    {"--size", "WxH", FLAG_SIZE, AT(width), "the size of the window or screenshot"},
    {"--quality", "LEVEL", FLAG_CHOICE, AT(quality), "low, medium or high", .choices = qualities},
    {"--threads", "N", FLAG_INTEGER, AT(threads), "work on N threads (default one a core)", 1,
     REEL_MAX_THREADS},
    {"--simd", "PATH", FLAG_CHOICE, AT(simd), "best, portable, avx2 or avx512",
     .choices = simd_paths},
    {"--patience", "S", FLAG_SECONDS, AT(patience), "interrupt a tick after S seconds"},
    {"--unsafe", "", FLAG_SWITCH, AT(unsafe), "give Lua io, os and C modules; turns rewind off"},
    {"--shipped", "", FLAG_SWITCH, AT(shipped), "play as players will: no developer keys"},
    {"--json", "", FLAG_SWITCH, AT(json), "print one JSON object"},
    {"--clip", "CLIP", FLAG_TEXT, AT(clip), "the clip, by index from 0 or by name"},
    {"--time", "S", FLAG_SECONDS, AT(time), "the moment of the clip, in seconds"},
    {NULL},
};

static bool command_takes(const tool_command *command, const tool_flag *shared) {
    char spaced[32];
    snprintf(spaced, sizeof spaced, " %s ", shared->name);
    return command->flags && strstr(command->flags, spaced);
}

// Finds a flag, and whether it is the command's own.
static const tool_flag *find_flag(const tool_command *command, const char *name, bool *is_own,
                                  reel_error *error) {
    reel_suggestion suggestion = {.wanted = name};
    *is_own = true;
    for (const tool_flag *own = command->own_flags; own && own->name; own++) {
        if (strcmp(own->name, name) == 0)
            return own;
        reel_suggestion_offer(&suggestion, own->name);
    }
    *is_own = false;
    for (const tool_flag *shared = shared_flags; shared->name; shared++) {
        if (!command_takes(command, shared))
            continue;
        if (strcmp(shared->name, name) == 0)
            return shared;
        reel_suggestion_offer(&suggestion, shared->name);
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

static bool read_size(const char *text, int size[2], reel_error *error) {
    int64_t width, height;
    if (!read_whole(&text, "xX", 1, REEL_MAX_IMAGE_SIZE, &width) ||
        !read_whole(&text, "", 1, REEL_MAX_IMAGE_SIZE, &height))
        return reel_fail(error, "expected a size such as 640x360, with sides from 1 to %d",
                         REEL_MAX_IMAGE_SIZE);
    size[0] = (int)width;
    size[1] = (int)height;
    return true;
}

static bool read_number(const char *text, double low, double high, double *number) {
    char *end;
    *number = strtod(text, &end);
    return end != text && !*end && isfinite(*number) && *number >= low && *number <= high;
}

// A shell takes a bare # for a comment, so it may be left out.
static bool read_color(const char *text, reel_color *color, reel_error *error) {
    char hex[8];
    snprintf(hex, sizeof hex, "#%s", text);
    double read[4];
    if (!(strlen(text) == 6 && color_text_read(hex, read, NULL)) &&
        !color_text_read(text, read, NULL))
        return reel_fail(error, "expected a colour such as ff8800 or orange");
    *color = (reel_color){(float)read[0], (float)read[1], (float)read[2], 1};
    return true;
}

static bool read_value(const tool_flag *given, const char *text, void *field, reel_error *error) {
    int64_t number;
    switch (given->kind) {
    case FLAG_COUNT:
        return read_whole(&text, "", 0, INT64_MAX, field) ||
               reel_fail(error, "expected a whole number from 0 to %" PRId64, INT64_MAX);
    case FLAG_INTEGER:
        if (!read_whole(&text, "", (int64_t)given->low, (int64_t)given->high, &number))
            return reel_fail(error, "expected a whole number from %.0f to %.0f", given->low,
                             given->high);
        *(int *)field = (int)number;
        return true;
    case FLAG_NUMBER:
        return read_number(text, given->low, given->high, field) ||
               reel_fail(error, "expected a number from %g to %g", given->low, given->high);
    case FLAG_SECONDS:
        return read_number(text, 0, INFINITY, field) ||
               reel_fail(error, "expected seconds, such as 0.5");
    case FLAG_PNG:
        *(const char **)field = text;
        return reel_path_has_extension(text, ".png") ||
               reel_fail(error, "expected a name that ends in .png");
    case FLAG_COLOR:
        return read_color(text, field, error);
    case FLAG_SIZE:
        return read_size(text, field, error);
    case FLAG_CHOICE:
        return reel_choice_find(given->choices, text, field, error);
    default:
        *(const char **)field = text;
        return *text || reel_fail(error, "expected %s", given->value);
    }
}

// Reads the flag at `*at`, whose value follows it or an equals sign, and moves past both.
static bool read_flag(const tool_command *command, int count, char **arguments, int *at, void *own,
                      tool_options *options, reel_error *error) {
    const char *argument = arguments[(*at)++];
    const char *value = strchr(argument, '=');
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    bool is_own;
    const tool_flag *given =
        find_flag(command, strcmp(name, "-o") == 0 ? "--output" : name, &is_own, error);
    if (!given)
        return false;
    void *field = (char *)(is_own ? own : options) + given->offset;
    if (given->kind == FLAG_SWITCH) {
        *(bool *)field = true;
        return !value || reel_fail(error, "%s takes no value", name);
    }
    if (value)
        value++;
    else if (*at < count && strncmp(arguments[*at], "--", 2) != 0)
        value = arguments[(*at)++];
    else
        return reel_fail(error, "%s needs a value: %s %s", name, name, given->value);
    return read_value(given, value, field, error) || reel_fail_within(error, "%s %s", name, value);
}

// `own` has room for the command's own settings.
static bool read_options(const tool_command *command, int count, char **arguments, void *own,
                         tool_options *options, reel_error *error) {
    if (command->own_defaults)
        memcpy(own, command->own_defaults, command->own_size);
    *options = (tool_options){.time = -1,
                              .patience = -1,
                              .ticks = -1,
                              .seek = -1,
                              .seed = -1,
                              .seeds = -1,
                              .paths = arguments,
                              .own = own,
                              .threads = -1,
                              .width = -1,
                              .height = -1};
    for (int at = 0; at < count;) {
        if (arguments[at][0] == '-') {
            if (!read_flag(command, count, arguments, &at, own, options, error))
                return false;
        } else if (!*command->operand) {
            return reel_fail(error, "expected a flag, but got '%s'", arguments[at]);
        } else if (options->path && !strstr(command->operand, "...")) {
            return reel_fail(error, "expected one %s, but got '%s' and '%s'", command->operand,
                             options->path, arguments[at]);
        } else {
            // They gather at the front, over what has been read.
            arguments[options->path_count++] = arguments[at++];
            options->path = arguments[0];
        }
    }
    return !*command->operand || (options->path && *options->path) ||
           reel_fail(error, "missing %s", command->operand);
}

const tool_flag *options_flag(const tool_command *command, int index) {
    for (const tool_flag *own = command->own_flags; own && own->name; own++)
        if (index-- == 0)
            return own;
    for (const tool_flag *shared = shared_flags; shared->name; shared++)
        if (command_takes(command, shared) && index-- == 0)
            return shared;
    return NULL;
}

static void print_help(const char *called, const tool_command *command) {
    printf("Usage: %s %s%s[flags]\n\n%s.\n\n", called, command->operand,
           *command->operand ? " " : "", command->summary);
    const tool_flag *flag;
    for (int i = 0; (flag = options_flag(command, i)); i++)
        printf("  %s %-*s %s\n", flag->name, 21 - (int)strlen(flag->name), flag->value, flag->help);
}

bool options_ask_for_help(const char *argument) {
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

int options_run(const char *program, const tool_command *command, int count, char **arguments) {
    char called[64];
    snprintf(called, sizeof called, "%s%s%s", program, *command->name ? " " : "", command->name);
    for (int i = 0; i < count; i++) {
        if (options_ask_for_help(arguments[i])) {
            print_help(called, command);
            return TOOL_DONE;
        }
    }
    tool_options options;
    reel_error error;
    void *own = calloc(1, command->own_size + 1);
    int status = TOOL_USAGE;
    if (own && read_options(command, count, arguments, own, &options, &error))
        status = command->run(&options);
    else
        fprintf(stderr, "%s: %s\nSee `%s --help`.\n", called, own ? error.message : "out of memory",
                called);
    free(own);
    return status;
}

int tool_fail(const reel_error *error) {
    fflush(stdout);
    fprintf(stderr, "%s\n", error->message);
    return TOOL_FAILED;
}
