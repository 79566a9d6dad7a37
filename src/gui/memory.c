// A GUI's memory, and its warnings.
#include "gui/gui.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

int gui_run_out(reel_gui_state *gui) {
    gui->is_full = true;
    return GUI_NONE;
}

void gui_replace_text(reel_gui_state *gui, char **text, const char *value) {
    char *copy = NULL;
    if (value && *value) {
        size_t size = strlen(value) + 1;
        copy = reel_arena_alloc(gui->arena, size);
        if (!copy) {
            gui_run_out(gui);
            return;
        }
        memcpy(copy, value, size);
    }
    if (*text)
        reel_arena_free(gui->arena, *text, strlen(*text) + 1);
    *text = copy;
}

const char *gui_keep(reel_gui_state *gui, const char *text) {
    int index = *text ? GUI_ADD(gui, kept) : GUI_NONE;
    if (index == GUI_NONE)
        return "";
    gui_replace_text(gui, &gui->kept.items[index], text);
    return gui->kept.items[index] ? gui->kept.items[index] : "";
}

#define FREE_LIST(gui, list)                                                                       \
    reel_arena_free((gui)->arena, (void *)(gui)->list.items,                                       \
                    (size_t)(gui)->list.capacity * sizeof *(gui)->list.items)

void gui_free_parts(reel_gui_state *gui) {
    for (int i = 0; i < gui->kept.count; i++)
        gui_replace_text(gui, &gui->kept.items[i], NULL);
    for (int i = 0; i < gui->variables.count; i++)
        gui_replace_text(gui, &gui->variables.items[i].text, NULL);
    for (int i = 0; i < gui->commands.count; i++)
        gui_replace_text(gui, &gui->commands.items[i], NULL);
    gui_replace_text(gui, &gui->taken_command, NULL);
    FREE_LIST(gui, kept);
    FREE_LIST(gui, scripts);
    FREE_LIST(gui, windows);
    FREE_LIST(gui, variables);
    FREE_LIST(gui, nodes);
    FREE_LIST(gui, statements);
    FREE_LIST(gui, handlers);
    FREE_LIST(gui, tables);
    FREE_LIST(gui, table_values);
    FREE_LIST(gui, transitions);
    FREE_LIST(gui, files);
    FREE_LIST(gui, commands);
    FREE_LIST(gui, followers);
    FREE_LIST(gui, globals);
}

void gui_warn(const reel_gui_state *gui, gui_place place, const char *format, ...) {
    reel_error warning;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    reel_fail_within(&warning, "%s:%d:%d", place.file, place.line, place.column);
    if (gui->host.warn)
        gui->host.warn(gui->host.context, warning.message);
}
