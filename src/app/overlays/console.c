// The console: a log, and a line with history and completion.
#include "overlays.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define HISTORY_FILE "console_history.txt"

enum {
    LONGEST_LOG_LINE = 4000,
    MOST_HISTORY = 16000,
};

static const char *text_of(const reel_bytes *bytes) {
    return bytes->size > 0 && !bytes->failed ? (const char *)bytes->data : "";
}

static void set_text(reel_bytes *bytes, const char *text, size_t length) {
    bytes->size = 0;
    reel_bytes_append(bytes, text, length);
}

static console_line *line_at(overlay_console *console, int index) {
    return &console->lines[(console->oldest + index) % CONSOLE_LINES];
}

void app_log(reel_app *app, app_log_kind kind, const char *text) {
    if (!app->overlays)
        return;
    overlay_console *console = &app->overlays->console;
    console_line *last = console->count > 0 ? line_at(console, console->count - 1) : NULL;
    app->needs_drawing |= app->overlays->is_shown[OVERLAY_CONSOLE];
    if (last && last->kind == kind && strncmp(last->text, text, LONGEST_LOG_LINE) == 0) {
        last->repeats += last->repeats < INT_MAX;
        return;
    }
    reel_bytes kept = {0};
    reel_bytes_print(&kept, "%.*s", LONGEST_LOG_LINE, text);
    char *copy = (char *)kept.data;
    if (!copy)
        return;
    if (console->count == CONSOLE_LINES) {
        free(line_at(console, 0)->text);
        console->oldest = (console->oldest + 1) % CONSOLE_LINES;
        console->count--;
    }
    *line_at(console, console->count++) = (console_line){copy, kind, 1};
}

static void clear_log(overlay_console *console) {
    while (console->count > 0)
        free(line_at(console, --console->count)->text);
}

void console_free(overlay_console *console) {
    clear_log(console);
    reel_bytes_free(&console->history);
    reel_bytes_free(&console->line);
    reel_bytes_free(&console->draft);
}

static bool find_history(const reel_app *app, char path[REEL_PATH_SIZE]) {
    return !app->def.forget_saves && app_find_save(app, HISTORY_FILE, path, NULL);
}

static void load_history(reel_app *app, overlay_console *console) {
    char path[REEL_PATH_SIZE];
    reel_bytes *history = &console->history;
    console->has_history = true;
    if (find_history(app, path) && reel_file_read(path, history, NULL) &&
        reel_text_normalize(history) && history->size > 0 &&
        history->data[history->size - 1] != '\n')
        reel_bytes_append(history, "\n", 1);
}

static void remember(reel_app *app, overlay_console *console, const char *line) {
    reel_bytes *history = &console->history;
    size_t length = strlen(line) + 1;
    const char *end = text_of(history) + history->size;
    bool repeats = history->size >= length && strncmp(end - length, line, length - 1) == 0 &&
                   (history->size == length || end[-(ptrdiff_t)length - 1] == '\n');
    if (!repeats)
        reel_bytes_print(history, "%s\n", line);
    console->recalled = 0;
    char path[REEL_PATH_SIZE];
    const char *kept = text_of(history);
    while (strlen(kept) > MOST_HISTORY && strchr(kept, '\n'))
        kept = strchr(kept, '\n') + 1;
    reel_error problem;
    if (find_history(app, path) && !reel_file_write(path, kept, strlen(kept), &problem))
        app_warn(app, problem.message);
}

// Goes one command back in the history, or for a direction of 1 one on.
static void recall(overlay_console *console, int direction) {
    const char *start = text_of(&console->history), *end = start + strlen(start);
    const char *at = end - console->recalled;
    if (at == (direction < 0 ? start : end))
        return;
    if (at == end)
        set_text(&console->draft, text_of(&console->line), console->line.size);
    at += direction < 0 ? -1 : (ptrdiff_t)strcspn(at, "\n");
    at += direction > 0 && at < end;
    while (at > start && at[-1] != '\n')
        at--;
    console->recalled = (size_t)(end - at);
    const char *shown = at == end ? text_of(&console->draft) : at;
    set_text(&console->line, shown, strcspn(shown, "\n"));
}

// Types what all the candidates start with, and lists them if that is nothing new.
static void complete(reel_app *app, overlay_console *console) {
    reel_bytes names = {0};
    const char *line = text_of(&console->line);
    watchdog_enter(app->dog, app->world);
    reel_world_complete(app->world, line, &names);
    watchdog_leave(app->dog);
    size_t word = strlen(line);
    while (word > 0 && (isalnum((unsigned char)line[word - 1]) || line[word - 1] == '_'))
        word--;
    const char *first = text_of(&names);
    size_t common = strcspn(first, "\n");
    for (const char *name = first; (name = strchr(name, '\n')) && *++name;)
        while (strncmp(first, name, common) != 0)
            common--;
    if (word + common > strlen(line)) {
        console->line.size = word;
        reel_bytes_append(&console->line, first, common);
    } else if (*first) {
        for (size_t i = 0; i < names.size; i++)
            names.data[i] = names.data[i] == '\n' ? ' ' : names.data[i];
        app_log(app, APP_LOG_NOTE, first);
    }
    reel_bytes_free(&names);
}

// Between ticks nothing can be recorded, so the line is run and undone.
static void try_line(reel_app *app, const char *line) {
    reel_bytes printed = {0};
    reel_error error;
    watchdog_enter(app->dog, app->world);
    bool is_done = reel_world_try(app->world, line, &printed, &error);
    watchdog_leave(app->dog);
    if (printed.size > 0)
        app_log(app, APP_LOG_PRINT, text_of(&printed));
    if (!is_done)
        app_log(app, APP_LOG_WARNING, error.message);
    reel_bytes_free(&printed);
}

static void submit(reel_app *app, overlay_console *console) {
    const char *line = text_of(&console->line);
    if (!line[strspn(line, " ")])
        return;
    app_log(app, APP_LOG_COMMAND, line);
    remember(app, console, line);
    if (app->mode == APP_LIVE)
        reel_app_command(app, &(reel_command){.text = line});
    else
        try_line(app, line);
    set_text(&console->line, "", 0);
}

static void show_line(reel_widgets *widgets, const console_line *line) {
    char text[LONGEST_LOG_LINE + 32], repeats[24] = "";
    if (line->repeats > 1)
        snprintf(repeats, sizeof repeats, "  (%d times)", line->repeats);
    snprintf(text, sizeof text, "%s%s%s", line->kind == APP_LOG_COMMAND ? "> " : "", line->text,
             repeats);
    reel_label_def style = {
        .font = REEL_FONT_MONO, .faint = line->kind == APP_LOG_NOTE, .wrap = true};
    if (line->kind == APP_LOG_COMMAND || line->kind == APP_LOG_WARNING)
        style.color = line->kind == APP_LOG_COMMAND ? OVERLAY_ACCENT : OVERLAY_ALARM;
    reel_widgets_label(widgets, text, &style);
    if (reel_widgets_last(widgets).right_clicked)
        reel_widgets_copy(widgets, line->text);
}

static void show_prompt(reel_app *app, overlay_console *console) {
    reel_widgets *widgets = app->overlays->widgets;
    char hint[96] = "Tab completes, and \u2191 recalls";
    if (app->mode != APP_LIVE)
        snprintf(hint, sizeof hint, "Looks at tick %" PRId64 "; changes are undone",
                 reel_ticks(app->world));
    const char *text = reel_widgets_text(widgets, "", text_of(&console->line),
                                         &(reel_text_field_def){hint, .keeps_focus = true});
    reel_widget_state state = reel_widgets_last(widgets);
    if (state.changed)
        set_text(&console->line, text, strlen(text));
    int direction = reel_widgets_key(widgets, "key:down") - reel_widgets_key(widgets, "key:up");
    if (state.submitted)
        submit(app, console);
    else if (state.focused && direction)
        recall(console, direction);
    else if (state.focused && reel_widgets_key(widgets, "key:tab"))
        complete(app, console);
}

void console_show(reel_app *app) {
    reel_widgets *widgets = app->overlays->widgets;
    overlay_console *console = &app->overlays->console;
    if (!console->has_history)
        load_history(app, console);
    if (!overlay_window(app->overlays, OVERLAY_CONSOLE, "Console",
                        (reel_panel_def){{OVERLAY_MARGIN, -OVERLAY_MARGIN}, 720, 320}))
        return;
    reel_widgets_scroll(widgets, "log",
                        &(reel_scroll_def){-REEL_WIDGET_HEIGHT - REEL_WIDGET_GAP, true});
    for (int i = 0; i < console->count; i++)
        show_line(widgets, line_at(console, i));
    reel_widgets_pop(widgets);
    reel_widgets_row(widgets, (float[]){0, 56}, 2);
    show_prompt(app, console);
    if (reel_widgets_button(widgets, "Clear"))
        clear_log(console);
    reel_widgets_pop(widgets);
    reel_widgets_pop(widgets);
}
