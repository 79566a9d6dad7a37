// `reel new`: makes a project that runs.
#include <stdio.h>
#include <string.h>

#include <reel/script.h>

#include "c_game.h"
#include "embedded/templates_game_reel.h"
#include "embedded/templates_luarc_json.h"
#include "templates/templates.h"
#include "tool.h"

enum {
    MOST_FILES = 32
};

typedef struct project_file {
    const char *name, *text;
    // 0 for text that ends in a zero.
    size_t size;
} project_file;

typedef struct project {
    project_file files[MOST_FILES];
    int count;
    char compile_flags[REEL_PATH_SIZE + 32];
} project;

static bool check_absent(const char *folder, const char *name, reel_error *error) {
    char path[REEL_PATH_SIZE];
    return reel_folder_find(folder, name, path, error) &&
           (!reel_file_exists(path) ||
            reel_fail(error, "%s: is there already, and `reel new` overwrites nothing", path));
}

static bool write_project(const char *folder, const project_file *files, int count,
                          reel_error *error) {
    if (!check_absent(folder, "main.lua", error) || !check_absent(folder, "main.c", error))
        return false;
    for (int i = 0; i < count; i++)
        if (!check_absent(folder, files[i].name, error))
            return false;
    char path[REEL_PATH_SIZE];
    for (int i = 0; i < count; i++)
        if (!reel_folder_create(folder, error) ||
            !reel_folder_find(folder, files[i].name, path, error) ||
            !reel_file_write(path, files[i].text,
                             files[i].size ? files[i].size : strlen(files[i].text), error))
            return false;
    return true;
}

static bool has_file(const project *made, const char *name) {
    for (int i = 0; i < made->count; i++)
        if (strcmp(made->files[i].name, name) == 0)
            return true;
    return false;
}

static bool add_file(project *made, project_file file, reel_error *error) {
    if (made->count == MOST_FILES)
        return reel_fail(error, "a template has at most %d files", MOST_FILES);
    made->files[made->count++] = file;
    return true;
}

// The settings, and what an editor needs for completion.
static bool add_shared_files(project *made, reel_error *error) {
    if (!has_file(made, "game.reel") &&
        !add_file(made, (project_file){"game.reel", templates_game_reel}, error))
        return false;
    if (has_file(made, "main.lua"))
        return add_file(made, (project_file){".luarc.json", templates_luarc_json}, error) &&
               add_file(made, (project_file){".reel/reel.d.lua", reel_script_stubs()}, error);
    char headers[REEL_PATH_SIZE];
    if (!c_game_find_headers(headers, error))
        return false;
    snprintf(made->compile_flags, sizeof made->compile_flags, "-std=gnu17\n-I%s\n", headers);
    return add_file(made, (project_file){"compile_flags.txt", made->compile_flags}, error);
}

// Quoted where a shell would make more of it than text.
static void print_word(const char *word) {
    const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-";
    const char *quote = word[strspn(word, plain)] ? "'" : "";
    fputs(quote, stdout);
    for (; *word; word++)
        printf(*word == '\'' ? "%c\\''" : "%c", *word);
    fputs(quote, stdout);
}

static int run_new(const tool_options *options) {
    int chosen = *(const int *)options->own;
    const char *kind = chosen ? reel_choice_name(template_choices, chosen) : "lua";
    project made = {0};
    reel_error error;
    for (const template_file *file = template_files; file->name; file++)
        if (strcmp(file->template_name, kind) == 0 &&
            !add_file(&made, (project_file){file->name, file->data, *file->size}, &error))
            return tool_fail(&error);
    if (!add_shared_files(&made, &error) ||
        !write_project(options->path, made.files, made.count, &error))
        return tool_fail(&error);
    bool is_c = has_file(&made, "main.c");
    printf("Made a game in %s. Its code is in %s. Play it with:\n  reel run ", is_c ? "C" : "Lua",
           is_c ? "main.c" : "main.lua");
    print_word(options->path);
    if (has_file(&made, "cartridge.reel")) {
        printf("\nMake its cartridge file with:\n  reel gba ");
        print_word(options->path);
        printf(" -o game.gba");
    }
    putchar('\n');
    return TOOL_DONE;
}

static const tool_flag flags[] = {
    {"--template", "KIND", FLAG_CHOICE, 0, "lua (the default), c, gba, platformer, puzzle or racer",
     .choices = template_choices},
    {NULL},
};

static const int no_choice = 0;

const tool_command command_new = {
    .name = "new",
    .operand = "DIR",
    .summary = "Makes a working project",
    .flags = " ",
    .run = run_new,
    .own_flags = flags,
    .own_defaults = &no_choice,
    .own_size = sizeof no_choice,
};
