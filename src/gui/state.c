// A GUI's life, and its variables as the game sees them.
#include "base/internal.h"
#include "gui/controls.h"

#include <string.h>

#include <reel/hash.h>

#define DEFAULT_SIZE ((reel_vec2){640, 480})
#define LARGEST_SIDE 16384
#define LONG_AGO (-1e9)

static reel_vec2 design_size(const reel_gui_state *gui) {
    reel_vec4 rect = gui_vector(gui, 0, PROPERTY_RECT);
    bool is_whole = rect.x == 0 && rect.y == 0 && rect.z >= 1 && rect.w >= 1;
    reel_vec2 size = is_whole ? (reel_vec2){rect.z, rect.w} : DEFAULT_SIZE;
    if (gui_is_declared(gui, 0, PROPERTY_FORCE_ASPECT_WIDTH))
        size.x = gui_number(gui, 0, PROPERTY_FORCE_ASPECT_WIDTH);
    if (gui_is_declared(gui, 0, PROPERTY_FORCE_ASPECT_HEIGHT))
        size.y = gui_number(gui, 0, PROPERTY_FORCE_ASPECT_HEIGHT);
    return (reel_vec2){reel_clamp(size.x, 1, LARGEST_SIDE), reel_clamp(size.y, 1, LARGEST_SIDE)};
}

static bool read_script(reel_gui_state *gui, const char *path, reel_error *error) {
    gui->input = (gui_input){.hover = GUI_NONE,
                             .focus = GUI_NONE,
                             .pressed = GUI_NONE,
                             .rebinding = GUI_NONE,
                             .repeating = GUI_NONE,
                             .click_time = LONG_AGO};
    for (int i = 0; i < GUI_BUCKETS; i++)
        gui->window_buckets[i] = gui->variable_buckets[i] = GUI_NONE;
    char clean[REEL_PATH_SIZE];
    if (!reel_path_clean(path, clean, error) || !gui_parse(gui, clean, error)) {
        gui_free_parts(gui);
        return false;
    }
    gui->size = design_size(gui);
    for (int i = 0; i < gui->windows.count; i++)
        gui->is_interactive |= gui_is_pressable(gui, i) || gui_handles(gui, i, GUI_ON_ESCAPE) ||
                               gui_handles(gui, i, GUI_ON_MOUSE_ENTER);
    return true;
}

static void start(reel_gui_state *gui) {
    gui_settle(gui);
    gui_read_controls(gui);
    gui_fire(gui, GUI_NONE, GUI_ON_INIT);
}

reel_gui_state *reel_gui_state_load(reel_arena *arena, const char *path, const reel_gui_host *host,
                                    reel_error *error) {
    reel_gui_state *gui = reel_arena_alloc(arena, sizeof *gui);
    if (!gui) {
        reel_arena_fail(arena, error);
        reel_fail_within(error, "%s", path);
        return NULL;
    }
    gui->arena = arena;
    gui->host = host ? *host : (reel_gui_host){0};
    if (!read_script(gui, path, error)) {
        reel_arena_free(arena, gui, sizeof *gui);
        return NULL;
    }
    start(gui);
    return gui;
}

void reel_gui_state_destroy(reel_gui_state *gui) {
    if (!gui)
        return;
    gui_free_parts(gui);
    reel_arena_free(gui->arena, gui, sizeof *gui);
}

static void hand_over(const reel_gui_state *old, reel_gui_state *gui) {
    for (int i = 0; i < old->globals.count; i++) {
        const gui_variable *from = &old->variables.items[old->globals.items[i]];
        int to = from->is_declared ? gui_open_variable(gui, GUI_NONE, from->name, 0) : GUI_NONE;
        gui_write_text(gui, gui_whole(to), from->text ? from->text : "");
        if (to != GUI_NONE)
            memcpy(gui->variables.items[to].numbers, from->numbers, sizeof from->numbers);
    }
    gui->input.pointer = old->input.pointer;
    gui->input.has_pointer = old->input.has_pointer;
    gui->input.is_pointing = old->input.is_pointing;
}

bool reel_gui_state_reload(reel_gui_state *gui, const char *path, reel_error *error) {
    for (int i = 0; i < gui->files.count; i++)
        gui->files.items[i].is_sought = gui->files.items[i].path != NULL;
    // What mends a broken edit may be a file that the old script did not include.
    bool is_used = gui->has_broken_edit;
    for (int i = 0; i < gui->scripts.count; i++)
        is_used |= gui_same_name(gui->scripts.items[i], path);
    if (!is_used)
        return true;
    reel_gui_state fresh = {.arena = gui->arena, .host = gui->host, .layout = gui->layout};
    gui->has_broken_edit = !read_script(&fresh, gui->scripts.items[0], error);
    if (gui->has_broken_edit)
        return false;
    bool was_active = gui->is_active;
    hand_over(gui, &fresh);
    gui_free_parts(gui);
    *gui = fresh;
    start(gui);
    reel_gui_state_activate(gui, was_active);
    return true;
}

reel_gui_facts reel_gui_state_describe(const reel_gui_state *gui) {
    int focus = gui->input.focus;
    return (reel_gui_facts){.size = gui->size,
                            .window_count = gui->windows.count,
                            .variable_count = gui->globals.count,
                            .is_interactive = gui->is_interactive,
                            .is_menu = gui_flag(gui, 0, PROPERTY_MENU_GUI),
                            .is_typing = focus != GUI_NONE &&
                                         gui->windows.items[focus].kind == GUI_EDIT &&
                                         gui->windows.items[focus].is_reachable,
                            .is_rebinding = gui->input.rebinding != GUI_NONE,
                            .is_full = gui->is_full};
}

const char *reel_gui_state_variable_name(const reel_gui_state *gui, int index) {
    bool exists = index >= 0 && index < gui->globals.count;
    return exists ? gui->variables.items[gui->globals.items[index]].name : NULL;
}

void reel_gui_state_set_layout(reel_gui_state *gui, reel_gui_layout layout) {
    reel_vec4 was = gui->layout.area, now = layout.area;
    gui->is_settled &= was.x == now.x && was.y == now.y && was.z == now.z && was.w == now.w;
    gui->layout = layout;
}

void reel_gui_state_activate(reel_gui_state *gui, bool is_active) {
    if (gui->is_active == is_active)
        return;
    if (is_active)
        gui_read_controls(gui);
    else
        gui_drop_input(gui);
    gui->is_active = is_active;
    gui_settle(gui);
    gui_fire(gui, GUI_NONE, is_active ? GUI_ON_ACTIVATE : GUI_ON_DEACTIVATE);
    // So that `onTime 0` has run before it is first drawn.
    if (is_active)
        reel_gui_state_update(gui, 0);
}

bool reel_gui_state_event(reel_gui_state *gui, const char *name, reel_error *error) {
    gui_settle(gui);
    if (gui_fire_named(gui, GUI_NONE, name))
        return true;
    reel_suggestion nearest = {.wanted = name};
    for (int i = 0; i < gui->handlers.count; i++)
        if (gui->handlers.items[i].name)
            reel_suggestion_offer(&nearest, gui->handlers.items[i].name);
    return reel_fail(error, "%s: there is no event '%s'%s", gui->scripts.items[0], name,
                     nearest.hint);
}

static bool find(reel_gui_state *gui, const char *name, gui_target *target, reel_error *error) {
    return gui_find_target(gui, GUI_NONE, name, target, error) ||
           reel_fail_within(error, "%s", gui->scripts.items[0]);
}

bool reel_gui_state_set_text(reel_gui_state *gui, const char *name, const char *text,
                             reel_error *error) {
    gui_target target;
    if (!find(gui, name, &target, error))
        return false;
    gui_stop_transition(gui, target);
    gui_write_text(gui, target, text);
    return true;
}

bool reel_gui_state_set_numbers(reel_gui_state *gui, const char *name, const double *numbers,
                                int count, reel_error *error) {
    bool is_sound = count >= 1 && count <= 4;
    for (int i = 0; is_sound && i < count; i++)
        is_sound = isfinite(numbers[i]);
    if (!is_sound)
        return reel_fail(error, "%s: expected 1 to 4 finite numbers", name);
    gui_target target;
    if (!find(gui, name, &target, error))
        return false;
    gui_stop_transition(gui, target);
    gui_write_numbers(gui, target, numbers, count);
    return true;
}

const char *reel_gui_state_text(reel_gui_state *gui, const char *name, reel_error *error) {
    gui_target target;
    if (!find(gui, name, &target, error))
        return NULL;
    gui_settle(gui);
    return gui_read_text(gui, target, gui->answer);
}

bool reel_gui_state_numbers(reel_gui_state *gui, const char *name, double numbers[4],
                            reel_error *error) {
    gui_target target;
    memset(numbers, 0, 4 * sizeof *numbers);
    if (!find(gui, name, &target, error))
        return false;
    gui_settle(gui);
    const gui_variable *variable = &gui->variables.items[target.variable];
    if (target.component == GUI_NONE)
        memcpy(numbers, variable->numbers, sizeof variable->numbers);
    else
        numbers[0] = variable->numbers[target.component];
    return true;
}

uint64_t reel_gui_state_hash(const reel_gui_state *gui, uint64_t hash) {
    const gui_input *input = &gui->input;
    int counts[] = {input->hover,           input->focus,        input->pressed, input->rebinding,
                    gui->transitions.count, gui->commands.count, gui->is_active, gui->is_deaf};
    hash = reel_hash_bytes(hash, counts, sizeof counts);
    hash = reel_hash_bytes(hash, &gui->time, sizeof gui->time);
    hash = reel_hash_bytes(hash, &input->pointer, sizeof input->pointer);
    for (int i = 0; i < gui->variables.count; i++) {
        const gui_variable *variable = &gui->variables.items[i];
        hash = variable->width ? reel_hash_bytes(hash, variable->numbers, sizeof variable->numbers)
                               : reel_hash_text(hash, variable->text);
    }
    for (int i = 0; i < gui->windows.count; i++) {
        const gui_window *window = &gui->windows.items[i];
        if (window->kind != GUI_WINDOW || gui_handles(gui, i, GUI_ON_TIME))
            hash = reel_hash_bytes(reel_hash_number(hash, (uint64_t)window->position),
                                   &window->clock, sizeof window->clock);
    }
    return hash;
}
