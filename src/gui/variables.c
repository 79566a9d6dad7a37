// Finding, reading and writing variables.
#include "gui/gui.h"

#include <stdio.h>
#include <string.h>

enum {
    NAME_SIZE = 256
};

int gui_find_window(const reel_gui_state *gui, const char *name) {
    int found = GUI_NONE;
    // The newest come first, and the oldest of one name counts.
    for (int at = gui->window_buckets[gui_bucket_of(name, 0)]; at != GUI_NONE;
         at = gui->windows.items[at].next_in_bucket)
        found = gui_same_name(gui->windows.items[at].name, name) ? at : found;
    return found == GUI_NONE && gui_same_name(name, "desktop") ? 0 : found;
}

int gui_require_window(const reel_gui_state *gui, const char *name, reel_error *error) {
    int window = gui_find_window(gui, name);
    if (window == GUI_NONE && error) {
        reel_suggestion nearest = {.wanted = name};
        for (int i = 0; i < gui->windows.count; i++)
            reel_suggestion_offer(&nearest, gui->windows.items[i].name);
        reel_fail(error, "there is no window '%s'%s", name, nearest.hint);
    }
    return window;
}

int gui_find_variable(const reel_gui_state *gui, int window, const char *name) {
    int at = gui->variable_buckets[gui_bucket_of(name, window)];
    while (at != GUI_NONE && (gui->variables.items[at].window != window ||
                              !gui_same_name(gui->variables.items[at].name, name)))
        at = gui->variables.items[at].next_in_bucket;
    return at;
}

static int add_variable(reel_gui_state *gui, int window, const char *name, int width) {
    int index = GUI_ADD(gui, variables);
    if (index != GUI_NONE)
        gui->variables.items[index] =
            (gui_variable){.name = name,
                           .window = window,
                           .next_in_bucket = GUI_NONE,
                           .width = width,
                           .formulas = {GUI_NONE, GUI_NONE, GUI_NONE, GUI_NONE},
                           .link = GUI_NONE};
    return index;
}

int gui_open_variable(reel_gui_state *gui, int window, const char *name, int width) {
    int index = gui_find_variable(gui, window, name);
    if (index != GUI_NONE)
        return index;
    index = add_variable(gui, window, gui_keep(gui, name), width);
    if (index == GUI_NONE)
        return GUI_NONE;
    int *bucket = &gui->variable_buckets[gui_bucket_of(name, window)];
    gui->variables.items[index].next_in_bucket = *bucket;
    *bucket = index;
    int entry = window == GUI_NONE ? GUI_ADD(gui, globals) : GUI_NONE;
    if (entry != GUI_NONE)
        gui->globals.items[entry] = index;
    return index;
}

int gui_open_property(reel_gui_state *gui, int window, gui_property property) {
    int *index = &gui->windows.items[window].properties[property];
    const gui_property_info *info = &gui_properties[property];
    if (*index == GUI_NONE) {
        *index = add_variable(gui, window, info->name, info->width);
        if (*index != GUI_NONE)
            memcpy(gui->variables.items[*index].numbers, info->defaults, sizeof info->defaults);
    }
    return *index;
}

static int find_member(reel_gui_state *gui, int window, const char *name) {
    int own = gui_find_variable(gui, window, name);
    gui_property property = own == GUI_NONE ? gui_find_property(name) : GUI_PROPERTY_COUNT;
    return property == GUI_PROPERTY_COUNT ? own : gui_open_property(gui, window, property);
}

// Quake 4 names one number of a vector as in "rect_x" or "matcolor_w".
static gui_target find_component(reel_gui_state *gui, int window, const char *name) {
    char stem[NAME_SIZE];
    size_t length = strlen(name);
    if (length < 3 || length >= sizeof stem || name[length - 2] != '_')
        return gui_whole(GUI_NONE);
    snprintf(stem, sizeof stem, "%.*s", (int)length - 2, name);
    const char *letters = gui_same_name(stem, "rect") ? "xywh" : "xyzwrgba";
    const char *letter = strchr(letters, name[length - 1] | ' ');
    int variable = letter ? find_member(gui, window, stem) : GUI_NONE;
    if (variable == GUI_NONE || gui->variables.items[variable].width != 4)
        return gui_whole(GUI_NONE);
    return (gui_target){variable, (int)(letter - letters) % 4};
}

static bool fail_member(const reel_gui_state *gui, int window, const char *name,
                        reel_error *error) {
    reel_suggestion nearest = {.wanted = name};
    for (int i = 0; error && i < GUI_PROPERTY_COUNT; i++)
        reel_suggestion_offer(&nearest, gui_properties[i].name);
    for (int i = 0; error && i < gui->variables.count; i++)
        if (gui->variables.items[i].window == window)
            reel_suggestion_offer(&nearest, gui->variables.items[i].name);
    return reel_fail(error, "the window '%s' has no variable '%s'%s",
                     gui->windows.items[window].name, name, nearest.hint);
}

bool gui_find_target(reel_gui_state *gui, int window, const char *name, gui_target *target,
                     reel_error *error) {
    const char *global = gui_after_prefix(name, "gui::"), *divider = strstr(name, "::");
    if (global || (!divider && window == GUI_NONE)) {
        *target = gui_whole(gui_open_variable(gui, GUI_NONE, global ? global : name, 0));
        return target->variable != GUI_NONE || reel_fail(error, "out of memory");
    }
    if (divider) {
        char owner[NAME_SIZE];
        snprintf(owner, sizeof owner, "%.*s", (int)(divider - name), name);
        window = gui_require_window(gui, owner, error);
        if (window == GUI_NONE)
            return false;
        name = divider + 2;
    }
    *target = gui_whole(find_member(gui, window, name));
    if (target->variable == GUI_NONE)
        *target = find_component(gui, window, name);
    return target->variable != GUI_NONE || fail_member(gui, window, name, error);
}

const char *gui_read_text(const reel_gui_state *gui, gui_target target,
                          char buffer[GUI_NUMBERS_SIZE]) {
    const gui_variable *variable = &gui->variables.items[target.variable];
    if (target.component != GUI_NONE)
        gui_format_numbers(&variable->numbers[target.component], 1, buffer);
    else if (variable->width > 0)
        gui_format_numbers(variable->numbers, variable->width, buffer);
    else
        return variable->text ? variable->text : "";
    return buffer;
}

static void gui_store_numbers(reel_gui_state *gui, gui_target target, const double *numbers,
                              int count) {
    gui_variable *variable = &gui->variables.items[target.variable];
    gui->is_settled = false;
    if (target.component != GUI_NONE) {
        variable->numbers[target.component] = numbers[0];
    } else if (variable->width > 0) {
        int used = count < variable->width ? count : variable->width;
        memmove(variable->numbers, numbers, (size_t)used * sizeof *numbers);
    } else {
        char text[GUI_NUMBERS_SIZE];
        gui_format_numbers(numbers, count, text);
        if (!variable->text || strcmp(variable->text, text) != 0)
            gui_replace_text(gui, &variable->text, text);
        for (int i = 0; i < 4; i++)
            variable->numbers[i] = i < count ? numbers[i] : 0;
    }
}

void gui_store_text(reel_gui_state *gui, gui_target target, const char *text) {
    gui_variable *variable = &gui->variables.items[target.variable];
    bool is_text = variable->width == 0 && target.component == GUI_NONE;
    if (is_text && strcmp(variable->text ? variable->text : "", text) == 0)
        return;
    double numbers[4] = {0};
    int count = gui_parse_numbers(text, numbers, 4, NULL);
    if (is_text) {
        memcpy(variable->numbers, numbers, sizeof numbers);
        gui_replace_text(gui, &variable->text, text);
        gui->is_settled = false;
    } else {
        gui_store_numbers(gui, target, numbers, count > 0 ? count : 1);
    }
}

// What the variable shares its text with must change too, or it would change it back.
static void finish_writing(reel_gui_state *gui, gui_target target) {
    gui_variable *variable = &gui->variables.items[target.variable];
    for (int i = 0; i < 4; i++)
        if (target.component == GUI_NONE || target.component == i)
            variable->formulas[i] = GUI_NONE;
    variable->is_declared = true;
    const gui_node *link = variable->link == GUI_NONE ? NULL : &gui->nodes.items[variable->link];
    if (link && link->operation == GUI_VARIABLE)
        gui_store_text(gui, link->target, variable->text ? variable->text : "");
    else
        variable->link = GUI_NONE;
}

void gui_write_text(reel_gui_state *gui, gui_target target, const char *text) {
    if (target.variable == GUI_NONE)
        return;
    gui_store_text(gui, target, text);
    finish_writing(gui, target);
}

void gui_write_numbers(reel_gui_state *gui, gui_target target, const double *numbers, int count) {
    if (target.variable == GUI_NONE)
        return;
    gui_store_numbers(gui, target, numbers, count);
    finish_writing(gui, target);
}
