// Saved games on disk. Each step of a write is atomic and leaves a good save under one of two
// names.
#include <stdio.h>
#include <string.h>

#include <reel/save.h>

#include "app/app_private.h"

static const char *name_fallback(const char *name, char fallback[REEL_PATH_SIZE]) {
    snprintf(fallback, REEL_PATH_SIZE, "%s.old", name);
    return fallback;
}

// The size of its header, or 0 if it is not there or not good.
static size_t read_good(reel_app *app, const char *name, reel_bytes *file, reel_error *error) {
    reel_bytes_free(file);
    if (!app_read_save(app, name, file))
        return reel_fail(error, "%s: there is no such saved game", name);
    size_t header_size = reel_save_check(file->data, file->size, NULL, error);
    return header_size > 0 ? header_size : reel_fail_within(error, "%s", name);
}

// A damaged save must not push out a good fallback.
static bool write_with_fallback(reel_app *app, const reel_message *message, reel_error *error) {
    char fallback[REEL_PATH_SIZE];
    reel_bytes before = {0};
    bool is_kept = read_good(app, message->name, &before, NULL) == 0 ||
                   app_store_save(app,
                                  &(reel_message){"save", name_fallback(message->name, fallback),
                                                  before.data, before.size},
                                  error);
    reel_bytes_free(&before);
    return is_kept && app_store_save(app, message, error);
}

void app_store_saved_game(reel_app *app, const reel_message *message) {
    char fallback[REEL_PATH_SIZE];
    reel_error *problem = &app->saved_game_problem;
    problem->message[0] = 0;
    bool is_done = message->size > 0
                       ? write_with_fallback(app, message, problem)
                       : app_remove_save(app, name_fallback(message->name, fallback), problem) &&
                             app_remove_save(app, message->name, problem);
    if (!is_done)
        app_warn(app, problem->message);
}

bool app_answer_saved_game(reel_app *app, const char *topic, const char *name, reel_bytes *answer) {
    reel_error *problem = &app->saved_game_problem, cause;
    if (strcmp(topic, REEL_TOPIC_SAVED_GAME_PROBLEM) == 0) {
        reel_bytes_print(answer, "%s", problem->message);
        return true;
    }
    char fallback[REEL_PATH_SIZE];
    reel_bytes file = {0};
    bool is_whole = strcmp(topic, REEL_TOPIC_SAVED_GAME) == 0;
    size_t header_size = read_good(app, name, &file, problem);
    if (header_size == 0) {
        header_size = read_good(app, name_fallback(name, fallback), &file, NULL);
        reel_fail(&cause, "%s; loading the one before it", problem->message);
        if (header_size > 0 && is_whole)
            app_warn(app, cause.message);
    }
    if (header_size > 0)
        reel_bytes_append(answer, file.data, is_whole ? file.size : header_size);
    reel_bytes_free(&file);
    return header_size > 0;
}
