// What a game does with an open GUI.
#include "guis.h"

#include <string.h>

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static reel_gui_state *state_of(reel_world *world, reel_gui gui) {
    const world_gui *found = guis_get(world, gui);
    if (!found)
        return NULL;
    guis_of(world)->acting_player = found->player;
    return found->state;
}

static void fail_with(reel_world *world, const reel_error *error) {
    reel_world_fail(world, "%s", error->message);
}

bool reel_gui_visible(reel_world *world, reel_gui gui) {
    const world_gui *found = guis_get(world, gui);
    return found && !found->is_hidden;
}

void reel_gui_set_visible(reel_world *world, reel_gui gui, bool visible) {
    world_gui *found = guis_get(world, gui);
    if (!found)
        return;
    found->is_hidden = !visible;
    if (!visible)
        reel_gui_state_activate(found->state, false);
}

reel_vec2 reel_gui_size(reel_world *world, reel_gui gui) {
    const reel_gui_state *state = state_of(world, gui);
    return state ? reel_gui_state_describe(state).size : (reel_vec2){0, 0};
}

void reel_gui_set_text(reel_world *world, reel_gui gui, const char *name, const char *text) {
    reel_gui_state *state = state_of(world, gui);
    reel_error error;
    if (state && !reel_gui_state_set_text(state, or_empty(name), or_empty(text), &error))
        fail_with(world, &error);
}

static void set_numbers(reel_world *world, reel_gui gui, const char *name, const double *numbers,
                        int count) {
    reel_gui_state *state = state_of(world, gui);
    reel_error error;
    if (state && !reel_gui_state_set_numbers(state, or_empty(name), numbers, count, &error))
        fail_with(world, &error);
}

void reel_gui_set_number(reel_world *world, reel_gui gui, const char *name, double number) {
    set_numbers(world, gui, name, &number, 1);
}

void reel_gui_set_vector(reel_world *world, reel_gui gui, const char *name, reel_vec4 vector) {
    set_numbers(world, gui, name, (double[]){vector.x, vector.y, vector.z, vector.w}, 4);
}

void reel_gui_set_list(reel_world *world, reel_gui gui, const char *name, const char *const *rows,
                       int count) {
    reel_gui_state *state = state_of(world, gui);
    if (state)
        reel_gui_state_set_list(state, or_empty(name), rows, rows ? count : 0);
}

const char *reel_gui_text(reel_world *world, reel_gui gui, const char *name) {
    reel_gui_state *state = state_of(world, gui);
    reel_error error;
    const char *text = state ? reel_gui_state_text(state, or_empty(name), &error) : "";
    if (!text)
        fail_with(world, &error);
    return or_empty(text);
}

static void read_numbers(reel_world *world, reel_gui gui, const char *name, double numbers[4]) {
    reel_gui_state *state = state_of(world, gui);
    reel_error error;
    if (state && !reel_gui_state_numbers(state, or_empty(name), numbers, &error))
        fail_with(world, &error);
}

double reel_gui_number(reel_world *world, reel_gui gui, const char *name) {
    double numbers[4] = {0};
    read_numbers(world, gui, name, numbers);
    return numbers[0];
}

reel_vec4 reel_gui_vector(reel_world *world, reel_gui gui, const char *name) {
    double numbers[4] = {0};
    read_numbers(world, gui, name, numbers);
    return (reel_vec4){(float)numbers[0], (float)numbers[1], (float)numbers[2], (float)numbers[3]};
}

int reel_gui_variables(reel_world *world, reel_gui gui, const char **names, int capacity) {
    const reel_gui_state *state = state_of(world, gui);
    int count = state ? reel_gui_state_describe(state).variable_count : 0;
    for (int i = 0; i < count && i < capacity; i++)
        names[i] = reel_gui_state_variable_name(state, i);
    return count;
}

void reel_gui_event(reel_world *world, reel_gui gui, const char *name) {
    reel_gui_state *state = state_of(world, gui);
    reel_error error;
    if (state && !reel_gui_state_event(state, or_empty(name), &error))
        fail_with(world, &error);
}

const char *reel_gui_sent(reel_world *world, reel_gui gui, const char *command) {
    const world_gui *found = guis_get(world, gui);
    size_t length = strlen(or_empty(command));
    for (int i = 0; found && length > 0 && i < found->commands.count; i++) {
        const char *sent = or_empty(found->commands.items[i]);
        if (strncmp(sent, command, length) == 0 && (!sent[length] || sent[length] == ' '))
            return sent + length + (sent[length] == ' ');
    }
    return NULL;
}

int reel_gui_commands(reel_world *world, reel_gui gui, const char **commands, int capacity) {
    const world_gui *found = guis_get(world, gui);
    for (int i = 0; found && i < found->commands.count && i < capacity; i++)
        commands[i] = or_empty(found->commands.items[i]);
    return found ? found->commands.count : 0;
}

const char *reel_gui_focus(reel_world *world, reel_gui gui) {
    const reel_gui_state *state = state_of(world, gui);
    return state ? reel_gui_state_focus(state) : "";
}

void reel_gui_set_focus(reel_world *world, reel_gui gui, const char *window) {
    reel_gui_state *state = state_of(world, gui);
    reel_error error;
    if (state && !reel_gui_state_set_focus(state, or_empty(window), &error))
        fail_with(world, &error);
}

bool reel_gui_is_pointed_at(reel_world *world, reel_gui gui) {
    const world_gui *found = guis_get(world, gui);
    if (!found || !guis_is_shown(world, found))
        return false;
    return found->entity.id ? found->is_aimed_at : reel_gui_state_is_pointed_at(found->state);
}

bool reel_gui_is_typing(reel_world *world, reel_gui gui) {
    const reel_gui_state *state = state_of(world, gui);
    return state && reel_gui_state_describe(state).is_typing;
}

bool reel_gui_aim(reel_world *world, reel_gui gui, reel_vec3 origin, reel_vec3 direction) {
    world_gui *found = guis_get(world, gui);
    if (!found)
        return false;
    if (!found->entity.id)
        return reel_world_fail(world, "the GUI is on no entity, so it cannot be aimed at");
    reel_vec2 point;
    found->is_aimed_at =
        guis_is_shown(world, found) &&
        reel_entity_canvas_point(world, found->entity, found->canvas, origin, direction, &point);
    reel_gui_state_point(found->state, found->is_aimed_at ? &point : NULL);
    return found->is_aimed_at;
}

void reel_gui_point(reel_world *world, reel_gui gui, reel_vec2 point) {
    reel_gui_state *state = state_of(world, gui);
    if (state)
        reel_gui_state_point(state, &point);
}

void reel_gui_hold(reel_world *world, reel_gui gui, reel_gui_key key, bool down) {
    reel_gui_state *state = state_of(world, gui);
    if (state)
        reel_gui_state_key(state, key, down);
}

void reel_gui_tap(reel_world *world, reel_gui gui, reel_gui_key key) {
    reel_gui_hold(world, gui, key, true);
    reel_gui_hold(world, gui, key, false);
}

void reel_gui_type(reel_world *world, reel_gui gui, const char *text) {
    reel_gui_state *state = state_of(world, gui);
    if (state)
        reel_gui_state_type(state, or_empty(text));
}
