#include "c_game.h"

#include <dirent.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>

#include "game_library.h"
#include "globals.h"
#include "home.h"
#include "program.h"

struct c_game {
    char folder[REEL_PATH_SIZE];
    // The C files and headers at the top of the folder, by name.
    struct dirent **sources;
    int source_count;
    // Of all the sources together: as last built, and as last seen.
    uint64_t stamp, unsettled_stamp;
    // Every build stays loaded, because a world of the old one outlives the loading of the new.
    void **libraries;
    int library_count, library_capacity;
};

// As the engine's own simulation is compiled, so that takes verify on every machine.
static const char *const compiler_flags[] = {"-std=gnu17",
                                             "-shared",
                                             "-fPIC",
                                             "-O2",
                                             "-g",
                                             "-ffp-contract=off",
                                             "-Wall",
                                             "-Werror=implicit-function-declaration",
                                             "-Wl,-Bsymbolic"};

bool c_game_find_headers(char folder[REEL_PATH_SIZE], reel_error *error) {
    return home_find_data("include", folder, error);
}

static int is_source(const struct dirent *entry) {
    return entry->d_name[0] != '.' && (reel_path_has_extension(entry->d_name, ".c") ||
                                       reel_path_has_extension(entry->d_name, ".h"));
}

static void forget_sources(c_game *compiled) {
    for (int i = 0; i < compiled->source_count; i++)
        free(compiled->sources[i]);
    free(compiled->sources);
    compiled->sources = NULL;
    compiled->source_count = 0;
}

// Lists the sources again, and returns a number that changes with any of them.
static uint64_t survey(c_game *compiled) {
    forget_sources(compiled);
    int count = scandir(compiled->folder, &compiled->sources, is_source, alphasort);
    compiled->source_count = count < 0 ? 0 : count;
    uint64_t stamp = 0;
    for (int i = 0; i < compiled->source_count; i++) {
        char path[REEL_PATH_SIZE];
        if (reel_folder_find(compiled->folder, compiled->sources[i]->d_name, path, NULL))
            stamp = reel_hash_number(stamp, reel_file_stamp(path));
    }
    return stamp;
}

// The words of the command, each ending in a zero. No shell ever sees them.
static bool write_command(const c_game *compiled, const char *library, reel_bytes *words,
                          reel_error *error) {
    char headers[REEL_PATH_SIZE];
    if (!c_game_find_headers(headers, error))
        return false;
    const char *compiler = getenv("CC");
    for (const char *word = compiler && *compiler ? compiler : "cc"; *word;) {
        int length = (int)strcspn(word, " ");
        reel_bytes_print(words, "%.*s%c", length, word, 0);
        word += length + strspn(word + length, " ");
    }
    for (int i = 0; i < REEL_COUNT(compiler_flags); i++)
        reel_bytes_print(words, "%s%c", compiler_flags[i], 0);
    reel_bytes_print(words, "-I%s%c-o%s%c-xc%c", headers, 0, library, 0, 0);
    const char *start = strchr("-@", compiled->folder[0]) ? "./" : "";
    for (int i = 0; i < compiled->source_count; i++)
        if (reel_path_has_extension(compiled->sources[i]->d_name, ".c"))
            reel_bytes_print(words, "%s%s/%s%c", start, compiled->folder,
                             compiled->sources[i]->d_name, 0);
    reel_bytes_print(words, "-lm%c", 0);
    return !words->failed || reel_fail(error, "out of memory");
}

static bool open_library(c_game *compiled, const char *path, reel_game *game, reel_error *error) {
    if (!REEL_RESERVE(NULL, compiled->libraries, compiled->library_capacity,
                      compiled->library_count + 1))
        return reel_fail(error, "out of memory");
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        const char *cause = dlerror();
        bool names_file = strncmp(cause, path, strlen(path)) == 0;
        return reel_fail(error, "%s%s%s", compiled->folder, names_file ? "" : ": ",
                         cause + (names_file ? strlen(path) : 0));
    }
    compiled->libraries[compiled->library_count++] = library;
    if (!game_library_read(library, game))
        return reel_fail(error, "%s/main.c: must define `const reel_game game = {...};`",
                         compiled->folder);
    warn_of_globals(compiled->folder, path);
    return true;
}

static bool compile(const c_game *compiled, const char *library, bool strips, const char *scratch,
                    reel_error *error) {
    reel_bytes words = {0};
    bool is_written = write_command(compiled, library, &words, error);
    if (strips)
        reel_bytes_print(&words, "-s%c", 0);
    bool is_built = is_written && program_run(&words, scratch, NULL, error) == PROGRAM_DONE;
    reel_bytes_free(&words);
    return is_built;
}

static bool build(c_game *compiled, reel_game *game, reel_error *error) {
    char scratch[REEL_PATH_SIZE], library[REEL_PATH_SIZE + 16];
    if (!program_make_scratch(scratch, error))
        return false;
    snprintf(library, sizeof library, "%s/game.so", scratch);
    bool is_built = compile(compiled, library, false, scratch, error) &&
                    open_library(compiled, library, game, error);
    program_remove_scratch(scratch);
    return is_built;
}

static c_game *find_sources(const char *folder, reel_error *error) {
    c_game *compiled = calloc(1, sizeof *compiled);
    if (!compiled) {
        reel_fail(error, "out of memory");
        return NULL;
    }
    snprintf(compiled->folder, sizeof compiled->folder, "%s", folder);
    for (size_t end = strlen(compiled->folder); end > 1 && compiled->folder[end - 1] == '/'; end--)
        compiled->folder[end - 1] = 0;
    compiled->stamp = compiled->unsettled_stamp = survey(compiled);
    return compiled;
}

c_game *c_game_load(const char *folder, reel_game *game, reel_error *error) {
    c_game *compiled = find_sources(folder, error);
    if (compiled && build(compiled, game, error))
        return compiled;
    c_game_unload(compiled);
    return NULL;
}

bool c_game_compile(const char *folder, const char *library, const char *scratch,
                    reel_error *error) {
    c_game *compiled = find_sources(folder, error);
    bool is_built = compiled && compile(compiled, library, true, scratch, error);
    c_game_unload(compiled);
    return is_built;
}

static bool rebuild(void *context, reel_game *game, reel_error *problem) {
    c_game *compiled = context;
    uint64_t stamp = survey(compiled);
    bool is_settled = stamp == compiled->unsettled_stamp;
    compiled->unsettled_stamp = stamp;
    if (!is_settled || stamp == compiled->stamp)
        return false;
    compiled->stamp = stamp;
    return build(compiled, game, problem);
}

static const char *source(void *context, int index) {
    const c_game *compiled = context;
    return index < compiled->source_count ? compiled->sources[index]->d_name : NULL;
}

reel_builder c_game_builder(c_game *compiled) {
    return (reel_builder){rebuild, source, compiled};
}

void c_game_unload(c_game *compiled) {
    if (!compiled)
        return;
    for (int i = 0; i < compiled->library_count; i++)
        dlclose(compiled->libraries[i]);
    free(compiled->libraries);
    forget_sources(compiled);
    free(compiled);
}
