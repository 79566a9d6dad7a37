// What an app does with a world's messages and questions, and how it tells its user things.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include <reel/save.h>
#include <reel/translation.h>

#include "app/app_private.h"
#include "asset/words/phrase.h"
#include "base/system.h"

enum {
    NOTICE_SECONDS = 4,
    WARNING_SECONDS = 10
};

static void show(reel_app *app, const char *message, bool is_warning) {
    fflush(stdout);
    fprintf(stderr, "%s%s\n", is_warning ? "warning: " : "", message);
    app_log(app, is_warning ? APP_LOG_WARNING : APP_LOG_NOTE, message);
    app->warning_count += is_warning;
    snprintf(app->notice.text, sizeof app->notice.text, "%.*s", (int)strcspn(message, "\n"),
             message);
    app->notice.until = reel_clock_now() + (is_warning ? WARNING_SECONDS : NOTICE_SECONDS);
    app->notice.is_warning = is_warning;
}

void app_tell(reel_app *app, const char *format, ...) {
    char message[REEL_PATH_SIZE + 100];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    show(app, message, false);
}

void app_warn(reel_app *app, const char *message) {
    show(app, message, true);
}

bool app_new_file(const reel_app *app, const char *folder, const char *extension,
                  char path[REEL_PATH_SIZE], reel_error *error) {
    char moment[32], name[128];
    struct tm local = system_local_time();
    strftime(moment, sizeof moment, "%Y-%m-%d_%H-%M-%S", &local);
    snprintf(name, sizeof name, "%s/%s%s", folder, moment, extension);
    for (int number = 2; app_find_save(app, name, path, error); number++) {
        if (!reel_file_exists(path))
            return true;
        snprintf(name, sizeof name, "%s/%s_%d%s", folder, moment, number, extension);
    }
    return false;
}

static void print_line(reel_app *app, const reel_message *message) {
    if (app->is_muted || app->def.quiet)
        return;
    reel_bytes raw = {0}, words = {0};
    const char *text = message->data;
    size_t size = message->size;
    if (size && memchr(text, *PHRASE_START, size) && !memchr(text, 0, size)) {
        reel_bytes_append(&raw, text, size);
        reel_translation_apply(NULL, raw.failed ? "" : (const char *)raw.data, true, &words);
        text = words.size ? (const char *)words.data : "";
        size = words.size;
    }
    fwrite(text, 1, size, stdout);
    fputc('\n', stdout);
    reel_error line;
    reel_fail(&line, "%.*s", (int)size, text);
    reel_bytes_free(&raw);
    reel_bytes_free(&words);
    app_log(app, APP_LOG_PRINT, line.message);
    fflush(stdout);
}

static void receive(void *context, const reel_message *message) {
    reel_app *app = context;
    reel_error problem;
    if (app->def.observer.send)
        app->def.observer.send(app->def.observer.context, message);
    if (strcmp(message->topic, "print") == 0) {
        print_line(app, message);
    } else if (strcmp(message->topic, "warning") == 0) {
        reel_fail(&problem, "%.*s", (int)message->size, (const char *)message->data);
        if (!app->is_muted)
            app_warn(app, problem.message);
    } else if (strcmp(message->topic, "save") == 0) {
        app_write_save(app, message);
    } else if (strcmp(message->topic, REEL_TOPIC_SAVED_GAME) == 0) {
        app_store_saved_game(app, message);
    } else if (strcmp(message->topic, "quit") == 0) {
        app->is_over = true;
    } else {
        app_input_receive(&app->input, app->world, message);
    }
}

static bool answer(void *context, const char *topic, const char *name, reel_bytes *content) {
    reel_app *app = context;
    if (strncmp(topic, REEL_TOPIC_SAVED_GAME, strlen(REEL_TOPIC_SAVED_GAME)) == 0)
        return app_answer_saved_game(app, topic, name, content);
    return strcmp(topic, "save") == 0 ? app_read_save(app, name, content)
                                      : app_input_answer(&app->input, topic, name, content);
}

reel_host app_host(reel_app *app) {
    return (reel_host){receive, answer, app};
}
