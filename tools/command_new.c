// `reel new`: makes a project that runs.
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include <reel/script.h>

#include "c_game.h"
#include "embedded/templates_game_reel.h"
#include "embedded/templates_gba_cartridge_reel.h"
#include "embedded/templates_gba_font_png.h"
#include "embedded/templates_gba_game_reel.h"
#include "embedded/templates_gba_gem_png.h"
#include "embedded/templates_gba_hero_png.h"
#include "embedded/templates_gba_hills_map.h"
#include "embedded/templates_gba_main_c.h"
#include "embedded/templates_gba_shadow_png.h"
#include "embedded/templates_luarc_json.h"
#include "embedded/templates_main_c.h"
#include "embedded/templates_main_lua.h"
#include "tool.h"

typedef struct project_file {
    const char *name, *text;
    // 0 for text that ends in a zero.
    size_t size;
} project_file;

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

static bool write_lua_project(const char *folder, reel_error *error) {
    const project_file files[] = {{"main.lua", templates_main_lua},
                                  {"game.reel", templates_game_reel},
                                  {".luarc.json", templates_luarc_json},
                                  {".reel/reel.d.lua", reel_script_stubs()}};
    return write_project(folder, files, REEL_COUNT(files), error);
}

static bool write_c_project(const char *folder, bool is_gba, reel_error *error) {
    char headers[REEL_PATH_SIZE], flags[REEL_PATH_SIZE + 32];
    if (!c_game_find_headers(headers, error))
        return false;
    snprintf(flags, sizeof flags, "-std=gnu17\n-I%s\n", headers);
    const project_file files[] = {{"main.c", templates_main_c},
                                  {"game.reel", templates_game_reel},
                                  {"compile_flags.txt", flags}};
    const project_file gba_files[] = {
        {"main.c", templates_gba_main_c},
        {"game.reel", templates_gba_game_reel},
        {"compile_flags.txt", flags},
        {"cartridge.reel", templates_gba_cartridge_reel},
        {"hills.map", templates_gba_hills_map},
        {"font.png", templates_gba_font_png, templates_gba_font_png_size},
        {"gem.png", templates_gba_gem_png, templates_gba_gem_png_size},
        {"hero.png", templates_gba_hero_png, templates_gba_hero_png_size},
        {"shadow.png", templates_gba_shadow_png, templates_gba_shadow_png_size}};
    return is_gba ? write_project(folder, gba_files, REEL_COUNT(gba_files), error)
                  : write_project(folder, files, REEL_COUNT(files), error);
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
    const char *kind = options->template_name ? options->template_name : "lua";
    bool is_gba = strcasecmp(kind, "gba") == 0, is_c = is_gba || strcasecmp(kind, "c") == 0;
    if (!is_c && strcasecmp(kind, "lua") != 0) {
        fprintf(stderr, "reel new: --template %s: expected lua, c or gba\n", kind);
        return TOOL_USAGE;
    }
    reel_error error;
    if (!(is_c ? write_c_project(options->path, is_gba, &error)
               : write_lua_project(options->path, &error)))
        return tool_fail(&error);
    printf("Made a game in %s. Its code is in %s. Play it with:\n  reel run ", is_c ? "C" : "Lua",
           is_c ? "main.c" : "main.lua");
    print_word(options->path);
    if (is_gba) {
        printf("\nMake its cartridge file with:\n  reel gba ");
        print_word(options->path);
        printf(" -o game.gba");
    }
    putchar('\n');
    return TOOL_DONE;
}

const tool_command command_new = {
    .name = "new",
    .operand = "DIR",
    .summary = "Makes a working project",
    .flags = " --template ",
    .run = run_new,
};
