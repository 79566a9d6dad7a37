#include "batch.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void batch_report(batch_progress *progress, double share) {
    bool is_live = isatty(STDERR_FILENO);
    int step = is_live ? 1 : 25, percent = (int)(share * 100) / step * step;
    if (percent <= progress->shown)
        return;
    progress->shown = percent;
    fprintf(stderr, "%s: %d%%%c", progress->name, percent, is_live && percent < 100 ? '\r' : '\n');
}

static const char *last_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

void batch_stem(const char *path, char stem[REEL_PATH_SIZE]) {
    const char *name = last_name(path), *dot = strrchr(name, '.');
    snprintf(stem, REEL_PATH_SIZE, "%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}

// Where the result of `input` goes: beside it, with `ending` in place of its extension. `--output`
// names the file itself; or a folder, if there are several inputs or it has no extension.
static bool batch_output(const tool_options *options, const char *input, const char *ending,
                         char output[REEL_PATH_SIZE], reel_error *error) {
    const char *given = options->output;
    char stem[REEL_PATH_SIZE];
    batch_stem(input, stem);
    int length;
    if (!given)
        length = snprintf(output, REEL_PATH_SIZE, "%.*s%s%s", (int)(last_name(input) - input),
                          input, stem, ending);
    else if (options->path_count > 1 || reel_folder_exists(given) || !strchr(last_name(given), '.'))
        length = snprintf(output, REEL_PATH_SIZE, "%s%s%s%s", given, *last_name(given) ? "/" : "",
                          stem, ending);
    else
        length = snprintf(output, REEL_PATH_SIZE, "%s", given);
    return length < REEL_PATH_SIZE || reel_fail(error, "%s: its output's name is too long", input);
}

bool batch_spare_input(const char *input, const char *output, reel_error *error) {
    struct stat first, second;
    return stat(input, &first) != 0 || stat(output, &second) != 0 ||
           first.st_dev != second.st_dev || first.st_ino != second.st_ino ||
           reel_fail(error,
                     "%s: this would overwrite an input; choose another --output, or give %s",
                     output, "--overwrite");
}

static bool check_outputs(const tool_options *options, const char *ending, bool may_overwrite,
                          reel_error *error) {
    char output[REEL_PATH_SIZE], other[REEL_PATH_SIZE];
    for (int i = 0; i < options->path_count; i++) {
        if (!batch_output(options, options->paths[i], ending, output, error))
            return false;
        for (int j = 0; j < options->path_count; j++) {
            if (!may_overwrite && !batch_spare_input(options->paths[j], output, error))
                return false;
            if (j < i && batch_output(options, options->paths[j], ending, other, error) &&
                strcmp(output, other) == 0)
                return reel_fail(error, "%s: both %s and %s would be written there", output,
                                 options->paths[j], options->paths[i]);
        }
    }
    return true;
}

int batch_run(const tool_options *options, const char *ending, bool may_overwrite,
              batch_step step) {
    reel_error error;
    if (!check_outputs(options, ending, may_overwrite, &error))
        return tool_fail(&error);
    reel_jobs *jobs =
        reel_jobs_create(options->threads > 0 ? options->threads : 0, REEL_SIMD_BEST, &error);
    if (!jobs)
        return tool_fail(&error);
    int status = TOOL_DONE;
    for (int i = 0; i < options->path_count; i++) {
        char output[REEL_PATH_SIZE];
        if (!batch_output(options, options->paths[i], ending, output, &error) ||
            !step(options, options->paths[i], output, jobs, &error))
            status = tool_fail(&error);
    }
    reel_jobs_destroy(jobs);
    return status;
}
