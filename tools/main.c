// The `reel` program: finds the command and runs it.
#include <stdio.h>
#include <string.h>

#include <reel/memory.h>

#include "options.h"

extern const tool_command command_bake_megatexture;
extern const tool_command command_bake_ao;
extern const tool_command command_dialogue;
extern const tool_command command_edit;
extern const tool_command command_gba;
extern const tool_command command_gba_export;
extern const tool_command command_cars_export;
extern const tool_command command_cars_import;
extern const tool_command command_inspect;
extern const tool_command command_manual;
extern const tool_command command_new;
extern const tool_command command_pack;
extern const tool_command command_replay;
extern const tool_command command_report;
extern const tool_command command_run;
extern const tool_command command_serve;
extern const tool_command command_soak;
extern const tool_command command_sound;
extern const tool_command command_sprites;
extern const tool_command command_strings;
extern const tool_command command_tiles;
extern const tool_command command_view;

// clang-format off
const tool_command *const tool_commands[] = {
    &command_run,
    &command_serve,
    &command_replay,
    &command_soak,
    &command_report,
    &command_new,
    &command_pack,
    &command_edit,
    &command_view,
    &command_inspect,
    &command_sound,
    &command_dialogue,
    &command_strings,
    &command_gba_export,
    &command_gba,
    &command_cars_export,
    &command_cars_import,
    &command_bake_megatexture,
    &command_bake_ao,
    &command_tiles,
    &command_sprites,
    &command_manual,
};
// clang-format on
const int tool_command_count = REEL_COUNT(tool_commands);

static void print_commands(FILE *out) {
    fputs("Usage: reel COMMAND [flags]\n\n", out);
    for (int i = 0; i < tool_command_count; i++)
        fprintf(out, "  %s %-*s %s\n", tool_commands[i]->name,
                25 - (int)strlen(tool_commands[i]->name), tool_commands[i]->operand,
                tool_commands[i]->summary);
    fputs("\n`reel COMMAND --help` lists a command's flags.\n", out);
}

// Whether a command's name is this word and another.
static bool is_in_group(const tool_command *command, const char *word) {
    size_t length = strlen(word);
    return strncmp(command->name, word, length) == 0 && command->name[length] == ' ';
}

// Lists the commands that start with a word such as "bake".
static bool print_group(FILE *out, const char *word) {
    bool found = false;
    for (int i = 0; i < tool_command_count; i++) {
        if (is_in_group(tool_commands[i], word)) {
            fprintf(out, "Usage: reel %s %s [flags]\n  %s.\n", tool_commands[i]->name,
                    tool_commands[i]->operand, tool_commands[i]->summary);
            found = true;
        }
    }
    return found;
}

static int find_and_run(const char *name, int count, char **arguments) {
    reel_suggestion suggestion = {.wanted = name};
    for (int i = 0; i < tool_command_count; i++) {
        const tool_command *command = tool_commands[i];
        if (strcmp(command->name, name) == 0)
            return options_run("reel", command, count, arguments);
        if (count > 0 && is_in_group(command, name) &&
            strcmp(command->name + strlen(name) + 1, arguments[0]) == 0)
            return options_run("reel", command, count - 1, arguments + 1);
        reel_suggestion_offer(&suggestion, command->name);
    }
    bool is_help = count > 0 && options_ask_for_help(arguments[0]);
    if (print_group(is_help ? stdout : stderr, name))
        return is_help ? TOOL_DONE : TOOL_USAGE;
    fprintf(stderr, "reel: unknown command '%s'%s\n\n", name, suggestion.hint);
    print_commands(stderr);
    return TOOL_USAGE;
}

static int run_command(int count, char **arguments) {
    if (count < 2) {
        print_commands(stderr);
        return TOOL_USAGE;
    }
    const char *name = arguments[1];
    if (strcmp(name, "help") == 0 && count > 2 && strcmp(arguments[2], "help") != 0) {
        memmove(arguments + 1, arguments + 2, (count - 2) * sizeof *arguments);
        arguments[count - 1] = "--help";
        return find_and_run(arguments[1], count - 2, arguments + 2);
    }
    if (options_ask_for_help(name) || strcmp(name, "help") == 0) {
        print_commands(stdout);
        return TOOL_DONE;
    }
    if (strcmp(name, "--version") == 0) {
        puts("reel " REEL_VERSION);
        return TOOL_DONE;
    }
    return find_and_run(name, count - 2, arguments + 2);
}

int main(int count, char **arguments) {
    int status = run_command(count, arguments);
    if (status != TOOL_DONE || (fflush(stdout) == 0 && !ferror(stdout)))
        return status;
    reel_error error = {"standard output: cannot write all of it"};
    return tool_fail(&error);
}
