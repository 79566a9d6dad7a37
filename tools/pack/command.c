// `reel pack`: makes a folder and an archive that play without Reel.
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <reel/settings.h>

#include "../launch.h"
#include "app/app_private.h"
#include "pack.h"

#define ARCHIVE_ENDING ".tar.gz"

static const char *last_name(const char *absolute) {
    return strrchr(absolute, '/') + 1;
}

static bool find_game(pack_job *job, const char *folder, reel_error *error) {
    if (!reel_folder_exists(folder))
        return reel_fail(error, "%s: %s", folder,
                         reel_file_exists(folder) ? "is a file; a game is a folder"
                                                  : "no such folder");
    if (!launch_folder_holds(folder, "main.lua") && !launch_folder_holds(folder, "main.c"))
        return reel_fail(error, "%s: holds no main.lua and no main.c", folder);
    if (!reel_path_absolute(folder, job->source, error))
        return false;
    snprintf(job->manifest.game, sizeof job->manifest.game, "%s", last_name(job->source));
    job->manifest.fingerprint = app_fingerprint(job->source);
    return true;
}

// In the current folder, or beside the game if that is the game's.
static bool name_output(const pack_job *job, char path[REEL_PATH_SIZE], reel_error *error) {
    char here[REEL_PATH_SIZE], name[REEL_PATH_SIZE];
    reel_settings *settings = reel_settings_load(job->source, error);
    if (!settings)
        return false;
    snprintf(name, sizeof name, "%s-linux", reel_settings_game(settings)->id);
    reel_settings_destroy(settings);
    if (!reel_path_absolute(".", here, error))
        return false;
    return pack_is_within(here, job->source) ? reel_path_beside(job->source, name, path, error)
                                             : pack_join("", name, path, error);
}

// Like `reel_path_absolute`, for a clean path whose last names may not be there yet.
static bool resolve(const char *path, char absolute[REEL_PATH_SIZE], reel_error *error) {
    if (reel_file_exists(path) || strcmp(path, ".") == 0)
        return reel_path_absolute(path, absolute, error);
    char folder[REEL_PATH_SIZE], above[REEL_PATH_SIZE], joined[REEL_PATH_SIZE];
    const char *slash = strrchr(path, '/');
    return reel_path_beside(path, ".", folder, error) && resolve(folder, above, error) &&
           pack_join(above, slash ? slash + 1 : path, joined, error) &&
           reel_path_clean(joined, absolute, error);
}

static bool is_pack(const char *folder) {
    return launch_folder_holds(folder, PACK_MANIFEST) && launch_folder_holds(folder, PACK_RUNTIME);
}

static bool choose_output(pack_job *job, const char *given, reel_error *error) {
    char path[REEL_PATH_SIZE], name[REEL_PATH_SIZE], here[REEL_PATH_SIZE];
    if (!(given ? reel_path_clean(given, path, error) : name_output(job, path, error)))
        return false;
    if (reel_path_has_extension(path, ARCHIVE_ENDING))
        path[strlen(path) - strlen(ARCHIVE_ENDING)] = 0;
    if (!resolve(path, job->output, error))
        return false;
    if (pack_is_within(job->output, job->source) || pack_is_within(job->source, job->output))
        return reel_fail(error, "%s: a game and its pack cannot lie one inside the other", path);
    if (reel_path_absolute(".", here, NULL) && pack_is_within(here, job->output))
        return reel_fail(error, "%s: a pack cannot replace the current folder", path);
    snprintf(job->archive, sizeof job->archive, "%s" ARCHIVE_ENDING, job->output);
    if (reel_file_exists(job->archive) && !is_pack(job->output))
        return reel_fail(
            error,
            "%s" ARCHIVE_ENDING
            ": is there already, with no pack beside it; remove it, or give another name with -o",
            path);
    // An empty folder makes way.
    if (reel_file_exists(job->output) && !is_pack(job->output) && rmdir(job->output) != 0)
        return reel_fail(error, "%s: is there already, and is not a pack that may be replaced",
                         path);
    snprintf(name, sizeof name, ".%.255s.partial", last_name(job->output));
    return reel_path_beside(job->output, name, job->scratch, error) &&
           pack_join(job->scratch, "new", path, error) &&
           pack_join(path, last_name(job->output), job->draft, error);
}

static bool make_archive(pack_job *job, reel_error *error) {
    char folder[REEL_PATH_SIZE], archive[REEL_PATH_SIZE];
    if (!pack_join(job->scratch, "new", folder, error) ||
        !pack_join(job->scratch, "archive", archive, error))
        return false;
    unsetenv("TAR_OPTIONS");
    // clang-format off
    const char *words[] = {"tar", "--create", "--gzip", "--force-local", "--file", archive,
                           "--sort=name", "--owner=0", "--group=0", "--numeric-owner",
                           "--mode=u=rwX,go=rX", "--no-unquote", "--directory", folder,
                           "--", last_name(job->output), NULL};
    // clang-format on
    return pack_run(job, words, NULL, error);
}

static bool move(const char *from, const char *to, reel_error *error) {
    return rename(from, to) == 0 || reel_fail(error, "%s: cannot write: %s", to, strerror(errno));
}

// An earlier pack stays until the new one is whole.
static bool put_in_place(pack_job *job, reel_error *error) {
    char old[REEL_PATH_SIZE], made[REEL_PATH_SIZE];
    return pack_join(job->scratch, "old", old, error) &&
           pack_join(job->scratch, "archive", made, error) && move(made, job->archive, error) &&
           (!is_pack(job->output) || move(job->output, old, error)) &&
           move(job->draft, job->output, error);
}

static bool make_pack(pack_job *job, reel_error *error) {
    static bool (*const steps[])(pack_job *, reel_error *) = {
        pack_add_files, pack_add_runtime, pack_add_libraries, pack_add_notices,
        pack_check,     make_archive,     put_in_place};
    // What an interrupted run left.
    pack_remove_tree(job->scratch);
    bool is_made = true;
    for (int i = 0; is_made && i < REEL_COUNT(steps); i++)
        is_made = steps[i](job, error);
    pack_remove_tree(job->scratch);
    free(job->libraries);
    return is_made;
}

static int run_pack(const tool_options *options) {
    pack_job job = {*(const pack_settings *)options->own, {.unsafe = options->unsafe}};
    reel_error error;
    if (!find_game(&job, options->path, &error) || !choose_output(&job, options->output, &error) ||
        !make_pack(&job, &error))
        return tool_fail(&error);
    printf("Files: %d. Models converted: %d. Songs recorded: %d. Libraries: %d.\n", job.file_count,
           job.model_count, job.song_count, job.library_count);
    printf("Players run %s/" PACK_LAUNCHER "\nThe archive is %s\n", job.output, job.archive);
    return TOOL_DONE;
}

static const pack_settings defaults = {.checked_ticks = 120};

static const tool_flag flags[] = {
    {"--check", "N", FLAG_INTEGER, offsetof(pack_settings, checked_ticks),
     "compare N ticks of the game and its pack (default 120)", 0, INT_MAX},
    {"--allow", "LIB,...", FLAG_TEXT, offsetof(pack_settings, allowed),
     "ship these libraries, whose licences you have read"},
    {NULL},
};

const tool_command command_pack = {
    .name = "pack",
    .operand = "DIR",
    .summary = "Makes a folder and an archive that play without Reel",
    .flags = " --output --unsafe ",
    .run = run_pack,
    .own_flags = flags,
    .own_defaults = &defaults,
    .own_size = sizeof defaults,
};
