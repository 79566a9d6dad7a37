#include "console.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void warn(void *context, const char *message) {
    reel_bytes_print(&((console *)context)->warnings, "%s\n", message);
}

static const char *setting(void *context, const char *name) {
    const console *self = context;
    return strcmp(name, "known") == 0 && self->setting[0] ? self->setting : NULL;
}

static bool set_setting(void *context, const char *name, const char *value, reel_error *error) {
    console *self = context;
    if (strcmp(name, "known") != 0)
        return reel_fail(error, "no setting '%s'", name);
    snprintf(self->setting, sizeof self->setting, "%s", value);
    return true;
}

static bool rebind(void *context, const char *action, reel_error *error) {
    (void)error;
    console *self = context;
    snprintf(self->rebound, sizeof self->rebound, "%s", action);
    return true;
}

int console_set_up(void **state) {
    console *self = *state = calloc(1, sizeof *self);
    snprintf(self->folder, sizeof self->folder, "%s", test_folder());
    self->arena = reel_arena_create(256 << 20, NULL);
    return self->arena == NULL;
}

int console_tear_down(void **state) {
    console *self = *state;
    reel_gui_state_destroy(self->gui);
    size_t leaked = reel_arena_used(self->arena);
    reel_arena_destroy(self->arena);
    reel_bytes_free(&self->warnings);
    reel_bytes_free(&self->commands);
    free(self);
    return leaked != 0;
}

bool console_try(console *self, const char *script) {
    reel_gui_state_destroy(self->gui);
    self->warnings.size = 0;
    test_write(self->folder, "a.gui", script);
    reel_gui_host host = {.source = reel_source_folder(self->folder),
                          .warn = warn,
                          .setting = setting,
                          .set_setting = set_setting,
                          .rebind = rebind,
                          .context = self};
    self->gui = reel_gui_state_load(self->arena, "a.gui", &host, &self->error);
    return self->gui != NULL;
}

console *console_open(void **state, const char *members) {
    console *self = *state;
    reel_bytes script = {0};
    reel_bytes_print(&script, "windowDef Desktop { rect 0, 0, 640, 480\n%s\n}", members);
    bool is_loaded = console_try(self, (const char *)script.data);
    reel_bytes_free(&script);
    if (!is_loaded)
        fail_msg("%s", self->error.message);
    reel_gui_state_activate(self->gui, true);
    return self;
}

void console_run(console *self, int ticks) {
    for (int i = 0; i < ticks; i++)
        reel_gui_state_update(self->gui, 1.0 / 60);
}

void console_tap(console *self, reel_gui_key key) {
    reel_gui_state_key(self->gui, key, true);
    reel_gui_state_key(self->gui, key, false);
}

void console_point(console *self, float x, float y) {
    reel_gui_state_point(self->gui, &(reel_vec2){x, y});
}

void console_click(console *self, float x, float y) {
    console_point(self, x, y);
    console_tap(self, REEL_GUI_KEY_CLICK);
}

void console_set(console *self, const char *name, const char *text) {
    if (!reel_gui_state_set_text(self->gui, name, text, &self->error))
        fail_msg("%s", self->error.message);
}

const char *console_text(console *self, const char *name) {
    const char *text = reel_gui_state_text(self->gui, name, &self->error);
    if (!text)
        fail_msg("%s", self->error.message);
    return text;
}

double console_number(console *self, const char *name) {
    double numbers[4];
    if (!reel_gui_state_numbers(self->gui, name, numbers, &self->error))
        fail_msg("%s", self->error.message);
    return numbers[0];
}

const char *console_commands(console *self) {
    self->commands.size = 0;
    for (const char *command; (command = reel_gui_state_take_command(self->gui));)
        reel_bytes_print(&self->commands, "%s|", command);
    return self->commands.size ? (const char *)self->commands.data : "";
}

const char *console_warnings(const console *self) {
    return self->warnings.size ? (const char *)self->warnings.data : "";
}
