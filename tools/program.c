#include "program.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

bool program_make_scratch(char folder[REEL_PATH_SIZE], reel_error *error) {
    const char *temporary = getenv("TMPDIR");
    snprintf(folder, REEL_PATH_SIZE, "%s/reel-XXXXXX",
             temporary && *temporary ? temporary : "/tmp");
    return mkdtemp(folder) || reel_fail(error, "%s: %s", folder, strerror(errno));
}

void program_remove_scratch(const char *folder) {
    DIR *files = opendir(folder);
    for (const struct dirent *entry; files && (entry = readdir(files));)
        if (entry->d_name[0] != '.')
            unlinkat(dirfd(files), entry->d_name, 0);
    if (files)
        closedir(files);
    rmdir(folder);
}

static void pass_on_messages(const char *log, bool has_failed, reel_error *error) {
    reel_bytes messages = {0};
    const char *text = reel_file_read(log, &messages, NULL) ? (const char *)messages.data : NULL;
    fputs(text ? text : "", stderr);
    const char *line = text ? strstr(text, "error: ") : NULL;
    while (line && line > text && line[-1] != '\n')
        line--;
    if (has_failed && line)
        reel_fail(error, "%.*s", (int)strcspn(line, "\n"), line);
    else if (has_failed)
        reel_fail(error, "the game does not build");
    reel_bytes_free(&messages);
}

program_result program_run(const reel_bytes *words, const char *scratch, reel_bytes *output,
                           reel_error *error) {
    char **arguments = words->failed ? NULL : calloc(words->size + 1, sizeof *arguments);
    if (!arguments) {
        reel_fail(error, "out of memory");
        return PROGRAM_FAILED;
    }
    for (size_t at = 0, count = 0; at < words->size; at += strlen((char *)words->data + at) + 1)
        arguments[count++] = (char *)words->data + at;
    char log[REEL_PATH_SIZE + 16], printed[REEL_PATH_SIZE + 16];
    snprintf(log, sizeof log, "%s/" PROGRAM_LOG, scratch);
    snprintf(printed, sizeof printed, "%s/output", scratch);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int flags = O_WRONLY | O_CREAT | O_TRUNC, status = 1;
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log, flags, 0600);
    if (output)
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, printed, flags, 0600);
    pid_t child;
    int problem = posix_spawnp(&child, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    free(arguments);
    if (problem) {
        reel_fail(error, "cannot start the C compiler '%s': %s", (char *)words->data,
                  strerror(problem));
        return PROGRAM_ABSENT;
    }
    waitpid(child, &status, 0);
    pass_on_messages(log, status != 0, error);
    return status == 0 && (!output || reel_file_read(printed, output, error)) ? PROGRAM_DONE
                                                                              : PROGRAM_FAILED;
}
