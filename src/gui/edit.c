// Typing into an editDef.
#include "gui/controls.h"

#include <string.h>

static bool is_inside_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

// The game may have changed the text under the caret.
const char *gui_edit_text(const reel_gui_state *gui, int window, size_t *caret) {
    const gui_window *self = &gui->windows.items[window];
    int variable = self->properties[PROPERTY_TEXT];
    const char *text = variable == GUI_NONE ? NULL : gui->variables.items[variable].text;
    text = text ? text : "";
    *caret = strnlen(text, (size_t)self->position);
    while (*caret > 0 && is_inside_character(text[*caret]))
        (*caret)--;
    return text;
}

static void move_caret(reel_gui_state *gui, int window, size_t caret) {
    gui->windows.items[window].position = (int)caret;
    gui->input.caret_time = gui->time;
}

static void replace(reel_gui_state *gui, int window, size_t start, size_t end, const char *with) {
    if (gui_flag(gui, window, PROPERTY_READ_ONLY) || (start == end && !*with))
        return;
    size_t caret;
    const char *text = gui_edit_text(gui, window, &caret);
    reel_bytes changed = {0};
    reel_bytes_print(&changed, "%.*s%s%s", (int)start, text, with, text + end);
    if (!changed.failed) {
        gui_put_text(gui, window, PROPERTY_TEXT, gui_bytes_text(&changed));
        move_caret(gui, window, start + strlen(with));
        gui_control_changed(gui, window);
    }
    reel_bytes_free(&changed);
}

bool gui_edit_key(reel_gui_state *gui, int window, reel_gui_key key) {
    size_t caret;
    const char *text = gui_edit_text(gui, window, &caret);
    size_t before = caret - (caret > 0), after = caret + (text[caret] != '\0');
    while (before > 0 && is_inside_character(text[before]))
        before--;
    while (is_inside_character(text[after]))
        after++;
    if (key == REEL_GUI_KEY_LEFT || key == REEL_GUI_KEY_RIGHT) {
        size_t wanted = key == REEL_GUI_KEY_LEFT ? before : after;
        move_caret(gui, window, wanted);
        return wanted != caret;
    }
    if (key == REEL_GUI_KEY_HOME || key == REEL_GUI_KEY_END)
        move_caret(gui, window, key == REEL_GUI_KEY_HOME ? 0 : strlen(text));
    else if (key == REEL_GUI_KEY_BACKSPACE)
        replace(gui, window, before, caret, "");
    else if (key == REEL_GUI_KEY_DELETE)
        replace(gui, window, caret, after, "");
    else
        return key == REEL_GUI_KEY_CONFIRM;
    return true;
}

static bool accepts(const reel_gui_state *gui, int window, uint32_t character) {
    if (gui_flag(gui, window, PROPERTY_NUMERIC))
        return (character >= '0' && character <= '9') || character == '.' || character == '-';
    return character >= ' ' && character != 0x7f && character != 0xfffd;
}

void reel_gui_state_type(reel_gui_state *gui, const char *text) {
    gui_settle(gui);
    if (!reel_gui_state_describe(gui).is_typing)
        return;
    int window = gui->input.focus, room = (int)gui_number(gui, window, PROPERTY_MAX_CHARS);
    size_t caret;
    for (const char *old = gui_edit_text(gui, window, &caret); *old; old++)
        room -= !is_inside_character(*old);
    reel_bytes added = {0};
    while (*text && room > 0) {
        uint32_t character = reel_utf8_next(&text);
        if (accepts(gui, window, character)) {
            reel_utf8_append(&added, character);
            room--;
        }
    }
    replace(gui, window, caret, caret, gui_bytes_text(&added));
    reel_bytes_free(&added);
}
