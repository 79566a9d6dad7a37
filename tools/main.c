// The `reel` program: finds the command and runs it.
#include <stdio.h>
#include <string.h>

#include <reel/memory.h>

#include "options.h"

#define PLAY_FLAGS " --headless --ticks --screenshot --sound --size --quality --threads --simd "

static const tool_command commands[] = {
    {"run", "DIR", "Plays the game in a folder",
     PLAY_FLAGS "--seed --demo --input --record --trace --shipped --hash --patience --unsafe ",
     command_run},
    {"replay", "F.take", "Plays a recorded run again",
     PLAY_FLAGS "--verify --seek --game --seed --demo --record --trace --hash --patience --unsafe ",
     command_replay},
    {"soak", "DIR", "Plays many seeds with random input, and keeps a take of each error",
     " --seeds --seed --ticks --output --keep --threads --patience ", command_soak},
    {"report", "TAKES...", "Maps where players went, died and got stuck, as a web page",
     " --output --game --threads --patience ", command_report},
    {"new", "DIR", "Makes a working project", " --template ", command_new},
    {"view", "FILE", "Shows a model or an image, or plays a sound",
     PLAY_FLAGS "--clip --time --input ", command_view},
    {"inspect", "FILE", "Prints the facts of a file that Reel reads", " --json --clip --time ",
     command_inspect},
    {"sound", "FILE", "Writes a sound or MIDI file as WAV, FLAC or Ogg", " --output --loop ",
     command_sound},
};

int tool_fail(const reel_error *error) {
    fflush(stdout);
    fprintf(stderr, "%s\n", error->message);
    return TOOL_FAILED;
}

static void print_commands(FILE *out) {
    fputs("Usage: reel COMMAND [flags]\n\n", out);
    for (int i = 0; i < REEL_COUNT(commands); i++)
        fprintf(out, "  %s %-*s %s\n", commands[i].name, 15 - (int)strlen(commands[i].name),
                commands[i].operand, commands[i].summary);
    fputs("\n`reel COMMAND --help` lists a command's flags.\n", out);
}

static bool asks_for_help(const char *argument) {
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

static int run_command(const tool_command *command, int count, char **arguments) {
    for (int i = 0; i < count; i++) {
        if (asks_for_help(arguments[i])) {
            options_print_help(command);
            return TOOL_DONE;
        }
    }
    tool_options options;
    reel_error error;
    if (!options_read(command, count, arguments, &options, &error)) {
        fprintf(stderr, "reel %s: %s\nSee `reel %s --help`.\n", command->name, error.message,
                command->name);
        return TOOL_USAGE;
    }
    return command->run(&options);
}

int main(int count, char **arguments) {
    if (count < 2) {
        print_commands(stderr);
        return TOOL_USAGE;
    }
    const char *name = arguments[1];
    if (strcmp(name, "help") == 0 && count > 2 && strcmp(arguments[2], "help") != 0)
        return main(3, (char *[]){arguments[0], arguments[2], "--help", NULL});
    if (asks_for_help(name) || strcmp(name, "help") == 0) {
        print_commands(stdout);
        return TOOL_DONE;
    }
    if (strcmp(name, "--version") == 0) {
        puts("reel " REEL_VERSION);
        return TOOL_DONE;
    }
    reel_suggestion suggestion = {.wanted = name};
    for (int i = 0; i < REEL_COUNT(commands); i++) {
        if (strcmp(commands[i].name, name) == 0)
            return run_command(&commands[i], count - 2, arguments + 2);
        reel_suggestion_offer(&suggestion, commands[i].name);
    }
    fprintf(stderr, "reel: unknown command '%s'%s\n\n", name, suggestion.hint);
    print_commands(stderr);
    return TOOL_USAGE;
}
