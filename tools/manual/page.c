// The manual page, in roff.
#include <stdio.h>

#include "embedded/manual_ending.h"
#include "manual.h"

static void print_escaped(const char *text) {
    fputs("\\&", stdout);
    for (; *text; text++) {
        if (*text == '-')
            fputs("\\-", stdout);
        else if (*text == '\\')
            fputs("\\e", stdout);
        else
            putchar(*text);
    }
}

// A name in bold, and what follows it in italics.
static void print_use(const char *name, const char *value) {
    fputs("\\fB", stdout);
    print_escaped(name);
    fputs("\\fR \\fI", stdout);
    print_escaped(value);
    fputs("\\fR\n", stdout);
}

static void print_command(const tool_command *command) {
    fputs(".SS\nreel ", stdout);
    print_use(command->name, command->operand);
    print_escaped(command->summary);
    puts(".");
    const tool_flag *flag;
    for (int i = 0; (flag = options_flag(command, i)); i++) {
        puts(".TP");
        print_use(flag->name, flag->value);
        print_escaped(flag->help);
        putchar('\n');
    }
}

void manual_print_page(void) {
    puts(".TH REEL 1 \"\" \"Reel " REEL_VERSION "\"\n"
         ".nh\n"
         ".ad l\n"
         ".SH NAME\n"
         "reel \\- play, edit, replay and pack games in Lua and C\n"
         ".SH SYNOPSIS\n"
         "\\fBreel\\fR \\fICOMMAND\\fR [\\fIflags\\fR]\n"
         ".br\n"
         "\\fBreel \\-\\-help\\fR | \\fB\\-\\-version\\fR\n"
         ".SH DESCRIPTION\n"
         "Reel is a game engine in which everything is built in and any moment can be replayed.\n"
         "A game is a folder with a \\fImain.lua\\fR or a \\fImain.c\\fR.\n"
         ".SH COMMANDS");
    for (int i = 0; i < tool_command_count; i++)
        print_command(tool_commands[i]);
    fputs(manual_ending, stdout);
}
