// Completion for shells: the commands as tables, and then the script that reads them.
#include <stdio.h>
#include <string.h>

#include "embedded/completion_bash.h"
#include "embedded/completion_zsh.h"
#include "manual.h"

// For the inside of single quotes. The characters of `special` get a backslash.
static void print_quoted(const char *text, const char *special) {
    for (; *text; text++) {
        if (*text == '\'')
            fputs("'\\''", stdout);
        else
            printf(strchr(special, *text) ? "\\%c" : "%c", *text);
    }
}

static void print_choices(const tool_flag *flag) {
    for (const reel_choice *choice = flag->choices; choice->name; choice++)
        printf("%s%s", choice == flag->choices ? "" : " ", choice->name);
}

static void print_bash_flags(const tool_command *command) {
    printf("    '%s') echo '", command->name);
    const tool_flag *flag;
    for (int i = 0; (flag = options_flag(command, i)); i++)
        printf(" %s", flag->name);
    puts("' ;;");
}

static void print_bash_choices(const tool_command *command) {
    const tool_flag *flag;
    for (int i = 0; (flag = options_flag(command, i)); i++) {
        if (!flag->choices)
            continue;
        printf("    '%s %s') echo '", command->name, flag->name);
        print_choices(flag);
        puts("' ;;");
    }
}

static void print_case(const char *function, void (*print)(const tool_command *command),
                       const char *otherwise) {
    printf("%s() {\n    case $1 in\n", function);
    for (int i = 0; i < tool_command_count; i++)
        print(tool_commands[i]);
    printf("    *) %s ;;\n    esac\n}\n\n", otherwise);
}

void manual_print_bash(void) {
    puts("# Written by `reel manual bash`.\n_reel_commands=(");
    for (int i = 0; i < tool_command_count; i++)
        printf("    '%s'\n", tool_commands[i]->name);
    puts(")\n");
    print_case("_reel_flags", print_bash_flags, ":");
    print_case("_reel_choices", print_bash_choices, ":");
    fputs(completion_bash, stdout);
}

static void print_zsh_flag(const tool_flag *flag) {
    printf("        '%s%s[", flag->name, flag->kind == FLAG_SWITCH ? "" : "=");
    print_quoted(flag->help, "[]:\\");
    putchar(']');
    if (flag->kind != FLAG_SWITCH) {
        putchar(':');
        print_quoted(flag->value, ":\\");
        putchar(':');
    }
    if (flag->choices) {
        putchar('(');
        print_choices(flag);
        putchar(')');
    } else if (flag->kind == FLAG_TEXT || flag->kind == FLAG_PNG) {
        fputs("_files", stdout);
    }
    puts("'");
}

static void print_zsh_flags(const tool_command *command) {
    printf("    '%s') flags=(\n", command->name);
    const tool_flag *flag;
    for (int i = 0; (flag = options_flag(command, i)); i++)
        print_zsh_flag(flag);
    puts("    ) ;;");
}

void manual_print_zsh(void) {
    puts("#compdef reel\n# Written by `reel manual zsh`.\nlocal -a commands_of_reel=(");
    for (int i = 0; i < tool_command_count; i++) {
        printf("    '%s:", tool_commands[i]->name);
        print_quoted(tool_commands[i]->summary, "");
        puts("'");
    }
    puts(")\n");
    print_case("_reel_flags", print_zsh_flags, "return 1");
    fputs(completion_zsh, stdout);
}
