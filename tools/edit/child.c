// The game runs in a process of its own, so that nothing it does can harm the document.
#define _GNU_SOURCE // For pipe2 and environ.
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../home.h"
#include "editor.h"

#define SECONDS_TO_END 2.0

enum {
    MOST_OUTPUT_AT_ONCE = 1 << 20
};

bool editor_play(editor_session *session, const script_text *arguments, reel_bytes *result,
                 reel_error *error) {
    editor_stop(session, arguments, result, error);
    char program[REEL_PATH_SIZE];
    int ends[2];
    if (!home_find_program(program, error))
        return false;
    if (pipe2(ends, O_CLOEXEC) != 0)
        return reel_fail(error, "cannot start the game: %s", strerror(errno));
    char *words[] = {program, "run", session->folder, NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    int cause = posix_spawn(&session->child, program, &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (cause != 0) {
        close(ends[0]);
        session->child = 0;
        return reel_fail(error, "cannot start the game: %s", strerror(cause));
    }
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    session->child_output = ends[0];
    return true;
}

bool editor_stop(editor_session *session, const script_text *arguments, reel_bytes *result,
                 reel_error *error) {
    (void)arguments;
    (void)result;
    (void)error;
    if (!session->child)
        return true;
    kill(session->child, SIGTERM);
    double deadline = reel_clock_now() + SECONDS_TO_END;
    while (waitpid(session->child, NULL, WNOHANG) == 0) {
        if (reel_clock_now() > deadline)
            kill(session->child, SIGKILL);
        reel_clock_sleep(0.01);
    }
    close(session->child_output);
    session->child = 0;
    return true;
}

bool editor_game_output(editor_session *session, const script_text *arguments, reel_bytes *result,
                        reel_error *error) {
    if (!session->child)
        return reel_fail(error, "no game is running");
    char piece[4096];
    ssize_t size = 0;
    while (result->size < MOST_OUTPUT_AT_ONCE &&
           (size = read(session->child_output, piece, sizeof piece)) > 0)
        reel_bytes_append(result, piece, (size_t)size);
    if (size == 0)
        editor_stop(session, arguments, result, error);
    return true;
}
