// Runs the cross compiler over a game, the retro machine and the cartridge's own start-up code.
#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../home.h"
#include "../program.h"
#include "cartridge_file.h"

static const char *const compiler_flags[] = {
    "-std=gnu17", "-mcpu=arm7tdmi", "-mthumb", "-O2", "-ffreestanding", "-nostdlib",
    // As on the desktop.
    "-fsigned-char", "-fno-short-enums",
    // Or the loops of memcpy and memset would become calls to themselves.
    "-fno-tree-loop-distribute-patterns", "-Wall", "-Werror=implicit-function-declaration",
    "-DREEL_GBA", "-Wl,--no-enum-size-warning,--no-warn-rwx-segments"};

typedef struct toolchain {
    const char *prefix;
    char root[REEL_PATH_SIZE], scratch[REEL_PATH_SIZE];
} toolchain;

static int is_c_file(const struct dirent *entry) {
    return entry->d_name[0] != '.' && reel_path_has_extension(entry->d_name, ".c") &&
           strcmp(entry->d_name, "display.c") != 0;
}

static int is_game_file(const struct dirent *entry) {
    return entry->d_name[0] != '.' && reel_path_has_extension(entry->d_name, ".c");
}

static bool add_sources(reel_bytes *words, const char *folder, const char *within,
                        int (*filter)(const struct dirent *), reel_error *error) {
    char path[2 * REEL_PATH_SIZE];
    snprintf(path, sizeof path, "%s%s%s", strchr("-@", folder[0]) ? "./" : "", folder, within);
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, filter, alphasort);
    for (int i = 0; i < count; i++) {
        reel_bytes_print(words, "%s/%s%c", path, entries[i]->d_name, 0);
        free(entries[i]);
    }
    free(entries);
    return count > 0 || reel_fail(error, "%s: holds no C files", path);
}

static bool run(const toolchain *tools, reel_bytes *words, reel_bytes *output, reel_error *error) {
    program_result result = program_run(words, tools->scratch, output, error);
    if (result == PROGRAM_ABSENT)
        reel_fail(error,
                  "cannot start the cross compiler's '%s': install it with `sudo apt install "
                  "gcc-arm-none-eabi`, or set REEL_GBA_TOOLS to what the names of its programs "
                  "start with",
                  (char *)words->data);
    reel_bytes_free(words);
    return result == PROGRAM_DONE;
}

// The ARM build of the compiler's library divides several times faster than the Thumb one.
static bool find_library(const toolchain *tools, reel_bytes *path, reel_error *error) {
    reel_bytes words = {0};
    reel_bytes_print(&words, "%sgcc%c-mcpu=arm7tdmi%c-marm%c-print-libgcc-file-name%c",
                     tools->prefix, 0, 0, 0, 0);
    if (!run(tools, &words, path, error))
        return false;
    if (path->size > 0)
        path->data[strcspn((char *)path->data, "\r\n")] = 0;
    return path->size > 0 || reel_fail(error, "%sgcc does not name its library", tools->prefix);
}

static bool link_program(const toolchain *tools, const char *folder, bool is_demo,
                         const char *library, reel_error *error) {
    const char *root = tools->root;
    reel_bytes words = {0};
    reel_bytes_print(&words, "%sgcc%c", tools->prefix, 0);
    for (int i = 0; i < REEL_COUNT(compiler_flags); i++)
        reel_bytes_print(&words, "%s%c", compiler_flags[i], 0);
    if (is_demo)
        reel_bytes_print(&words, "-DREEL_DEMO%c", 0);
    reel_bytes_print(&words, "-I%s/include%c-idirafter%s/src%c-T%s/tools/cartridge/cartridge.ld%c",
                     root, 0, root, 0, root, 0);
    reel_bytes_print(&words, "-o%s/game.elf%c%s/tools/cartridge/start.s%c-xc%c", tools->scratch, 0,
                     root, 0, 0);
    bool is_listed = add_sources(&words, folder, "", is_game_file, error) &&
                     add_sources(&words, root, "/tools/cartridge", is_c_file, error) &&
                     add_sources(&words, root, "/src/retro", is_c_file, error);
    reel_bytes_print(&words, "-xnone%c%s%c", 0, library, 0);
    bool is_linked = is_listed && run(tools, &words, NULL, error);
    reel_bytes_free(&words);
    return is_linked;
}

static bool extract_code(const toolchain *tools, reel_bytes *code, reel_error *error) {
    reel_bytes words = {0};
    char path[REEL_PATH_SIZE + 16];
    snprintf(path, sizeof path, "%s/game.bin", tools->scratch);
    reel_bytes_print(&words, "%sobjcopy%c-Obinary%c%s/game.elf%c%s%c", tools->prefix, 0, 0,
                     tools->scratch, 0, path, 0);
    return run(tools, &words, NULL, error) && reel_file_read(path, code, error);
}

bool cartridge_compile(const char *folder, bool is_demo, reel_bytes *code, reel_error *error) {
    const char *prefix = getenv("REEL_GBA_TOOLS");
    toolchain tools = {.prefix = prefix && *prefix ? prefix : "arm-none-eabi-"};
    if (!home_find_data(".", tools.root, error) || !program_make_scratch(tools.scratch, error))
        return false;
    reel_bytes library = {0};
    bool is_made = find_library(&tools, &library, error) &&
                   link_program(&tools, folder, is_demo, (char *)library.data, error) &&
                   extract_code(&tools, code, error);
    reel_bytes_free(&library);
    program_remove_scratch(tools.scratch);
    return is_made;
}
