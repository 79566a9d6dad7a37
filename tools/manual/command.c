// `reel manual`: describes the commands for man, for shells and for scripts.
#include <stdio.h>
#include <string.h>

#include <reel/memory.h>

#include "manual.h"

static void print_list(void) {
    for (int i = 0; i < tool_command_count; i++) {
        const tool_command *command = tool_commands[i];
        printf("reel %s %s\n", command->name, command->operand);
        const tool_flag *flag;
        for (int at = 0; (flag = options_flag(command, at)); at++) {
            if (!flag->choices)
                printf("reel %s %s%s%s\n", command->name, flag->name, *flag->value ? " " : "",
                       flag->value);
            for (const reel_choice *choice = flag->choices; choice && choice->name; choice++)
                printf("reel %s %s %s\n", command->name, flag->name, choice->name);
        }
    }
}

static int run_manual(const tool_options *options) {
    static const struct {
        const char *name;
        void (*print)(void);
    } kinds[] = {{"man", manual_print_page},
                 {"bash", manual_print_bash},
                 {"zsh", manual_print_zsh},
                 {"list", print_list}};
    for (int i = 0; i < REEL_COUNT(kinds); i++) {
        if (strcmp(kinds[i].name, options->path) != 0)
            continue;
        kinds[i].print();
        if (fflush(stdout) == 0 && !ferror(stdout))
            return TOOL_DONE;
        perror("reel manual: cannot write");
        return TOOL_FAILED;
    }
    fprintf(stderr, "reel manual: %s: expected man, bash, zsh or list\n", options->path);
    return TOOL_USAGE;
}

const tool_command command_manual = {
    .name = "manual",
    .operand = "KIND",
    .summary = "Prints the man page, completion for bash or zsh, or a list of all flags",
    .run = run_manual,
};
