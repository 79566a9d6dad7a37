// `reel report`: finds the takes, and writes the page.
#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "inspect.h"
#include "report/report.h"

static bool add_take(report *all, const char *folder, const char *name, reel_error *error) {
    reel_bytes path = {0};
    reel_bytes_print(&path, "%s%s%s", folder,
                     *folder && folder[strlen(folder) - 1] != '/' ? "/" : "", name);
    if (path.failed || !REEL_RESERVE(NULL, all->takes, all->take_capacity, all->take_count + 1)) {
        reel_bytes_free(&path);
        return reel_fail(error, "out of memory");
    }
    all->takes[all->take_count++].path = (char *)path.data;
    return true;
}

static int is_take(const struct dirent *entry) {
    return entry->d_name[0] != '.' && reel_path_has_extension(entry->d_name, ".take");
}

static bool add_takes(report *all, const char *path, reel_error *error) {
    if (!inspect_expect(path, "|take|folder|",
                        "`reel report` takes the .take files that `reel run --record` writes",
                        error))
        return false;
    if (!reel_folder_exists(path))
        return reel_file_exists(path) ? add_take(all, "", path, error)
                                      : reel_fail(error, "%s: no such file or folder", path);
    struct dirent **entries;
    int count = scandir(path, &entries, is_take, alphasort);
    if (count < 0)
        return reel_fail(error, "%s: %s", path, strerror(errno));
    bool is_added = count > 0 || reel_fail(error, "%s: holds no .take file", path);
    for (int i = 0; i < count; i++) {
        is_added = is_added && add_take(all, path, entries[i]->d_name, error);
        free(entries[i]);
    }
    free(entries);
    return is_added;
}

static void free_names(report_names *names) {
    for (int i = 0; i < names->count; i++)
        free(names->items[i]);
    free(names->items);
}

static void free_report(report *all) {
    for (int i = 0; i < all->take_count; i++) {
        free(all->takes[i].path);
        free(all->takes[i].problem);
    }
    free(all->takes);
    free(all->spots);
    free_names(&all->levels);
    free_names(&all->events);
}

static bool make_report(report *all, const char *output, reel_error *error) {
    for (int i = 0; i < all->options->path_count; i++)
        if (!add_takes(all, all->options->paths[i], error))
            return false;
    bool has_whole_take = false;
    for (int i = 0; i < all->take_count; i++) {
        report_gather(all, i);
        if (all->is_out_of_memory || reel_app_was_told_to_end())
            return reel_fail(error, all->is_out_of_memory ? "out of memory" : "interrupted");
        if (all->takes[i].problem)
            fprintf(stderr, "warning: %s counts only up to: %s\n", all->takes[i].path,
                    all->takes[i].problem);
        else
            has_whole_take = true;
    }
    if (all->spot_count == 0 && all->take_count > 0 && !has_whole_take)
        return reel_fail(error, "there is nothing to map: no take replays to its end");
    if (all->spot_count == 0)
        return reel_fail(error, "there is nothing to map: tag the players' entities \"player\", or "
                                "call reel.log_event");
    reel_bytes page = {0};
    report_write_page(all, &page);
    bool is_written = page.failed ? reel_fail(error, "out of memory")
                                  : reel_file_write(output, page.data, page.size, error);
    reel_bytes_free(&page);
    return is_written;
}

static int run_report(const tool_options *options) {
    const char *output = options->output ? options->output : "report.html";
    if (!reel_path_has_extension(output, ".html")) {
        fprintf(stderr, "reel report: --output %s: expected a name that ends in .html\n", output);
        return TOOL_USAGE;
    }
    report all = {.options = options};
    reel_error error;
    bool is_done = make_report(&all, output, &error);
    if (is_done)
        printf("Wrote %s from %d take%s\n", output, all.take_count, all.take_count == 1 ? "" : "s");
    free_report(&all);
    return is_done ? TOOL_DONE : tool_fail(&error);
}

const tool_command command_report = {
    .name = "report",
    .operand = "TAKES...",
    .summary = "Maps where players went, died and got stuck, as a web page",
    .flags = " --output --game --threads --patience ",
    .run = run_report,
};
