#include "app/app_input.h"
#include "input/internal.h"
#include "world/internal.h"

#include <stdio.h>
#include <string.h>

#include <reel/gui.h>
#include <reel/input.h>
#include <reel/preferences.h>

// A slider or a window's corner changes a setting in every frame while it is dragged.
#define SAVE_DELAY 0.5f

bool app_input_start(app_input *input, reel_settings *settings, const char *save_folder,
                     const char *script, reel_error *error) {
    *input = (app_input){.settings = settings, .controls = reel_controls_create(error)};
    if (!input->controls || (script && !(input->script = reel_input_script_load(script, error)))) {
        return false;
    }
    if (save_folder) {
        reel_settings_load_player(settings, save_folder, &input->warning);
    }
    return reel_settings_apply(settings, input->controls, error);
}

static void set_icon(app_input *input, const char *folder, const char *path) {
    reel_image *icon = reel_image_load(reel_source_folder(folder), path, &input->warning);
    if (!icon || !reel_window_set_icon(input->window, icon, &input->warning)) {
        reel_fail_within(&input->warning, "the icon of game.reel");
    }
    reel_image_destroy(icon);
}

bool app_input_open_window(app_input *input, const char *folder, int width, int height,
                           reel_error *error) {
    const reel_settings_def *game = reel_settings_game(input->settings);
    input->applied = *reel_settings_preferences(input->settings);
    reel_window_def def = {.title = game->title,
                           .width = width ? width : input->applied.width,
                           .height = height ? height : input->applied.height,
                           .fullscreen = input->applied.fullscreen && !width,
                           .no_vsync = input->applied.vsync == REEL_VSYNC_OFF};
    input->window = reel_window_open(&def, error);
    if (!input->window) {
        return false;
    }
    input->seen = reel_window_get_status(input->window);
    if (game->icon) {
        set_icon(input, folder, game->icon);
    }
    return true;
}

void app_input_stop(app_input *input) {
    if (input->settings) {
        reel_settings_save_player(input->settings, &input->warning);
    }
    reel_window_close(input->window);
    reel_input_script_destroy(input->script);
    reel_controls_destroy(input->controls);
    *input = (app_input){.warning = input->warning};
}

static void apply_to_window(app_input *input, const reel_preferences_def *wanted) {
    if (wanted->fullscreen != input->applied.fullscreen) {
        reel_window_set_fullscreen(input->window, wanted->fullscreen);
    }
    if (wanted->width != input->applied.width || wanted->height != input->applied.height) {
        reel_window_set_size(input->window, wanted->width, wanted->height);
    }
    if (wanted->vsync != input->applied.vsync) {
        reel_window_set_vsync(input->window, wanted->vsync == REEL_VSYNC_ON);
    }
    input->applied = *wanted;
}

static void schedule_save(app_input *input) {
    if (input->save_delay == 0) {
        input->save_delay = SAVE_DELAY;
    }
}

static void change_setting(app_input *input, const char *name, const char *value) {
    reel_settings_change(input->settings, name, value, &input->warning);
    reel_controls_tune(input->controls, reel_settings_tuning(input->settings));
    schedule_save(input);
}

// For a change that the game did not make itself.
static void change_setting_outside(app_input *input, const char *name, const char *value) {
    change_setting(input, name, value);
    reel_controls_drive(input->controls,
                        &(reel_input_event){.kind = REEL_INPUT_EVENT_KIND_SETTINGS}, NULL);
}

static bool is_press(const reel_device_event *event, const char *control) {
    return event->kind == REEL_DEVICE_EVENT_KIND_CONTROL && event->value != 0 &&
           strcmp(event->control, control) == 0;
}

void app_input_feed(app_input *input, const reel_device_event *event) {
    if (is_press(event, "key:enter") && reel_controls_value(input->controls, "key:alt", 0) != 0) {
        input->applied.fullscreen = input->seen.fullscreen;
        change_setting_outside(input, "fullscreen", input->seen.fullscreen ? "off" : "on");
        return;
    }
    if (is_press(event, "key:escape")) {
        input->is_mouse_lent = input->seen.mouse_captured;
    } else if (is_press(event, "mouse:left") && input->is_mouse_lent) {
        input->is_mouse_lent = false;
        return;
    }
    reel_controls_feed(input->controls, event);
}

static void remember_length(app_input *input, const char *name, int *applied, int pixels) {
    char text[16];
    *applied = (int)lroundf((float)pixels / input->seen.pixel_ratio);
    snprintf(text, sizeof text, "%d", *applied);
    change_setting_outside(input, name, text);
}

// Keeps the size that the player drags the window to, unless it is too small to find again.
static void follow_window(app_input *input) {
    const int least_kept = 160;
    reel_window_status before = input->seen;
    reel_window_status now = input->seen = reel_window_get_status(input->window);
    bool is_resized = now.width != before.width || now.height != before.height;
    bool is_plain = !now.fullscreen && !before.fullscreen && !now.maximized && !now.minimized;
    if (is_resized && is_plain && now.width >= least_kept && now.height >= least_kept) {
        remember_length(input, "width", &input->applied.width, now.width);
        remember_length(input, "height", &input->applied.height, now.height);
    }
}

static void follow_game_bindings(app_input *input, reel_world *world) {
    const reel_binding *bindings = NULL;
    int count = 0;
    uint64_t hash = reel_world_bindings(world, &bindings, &count);
    if (hash != input->bindings_hash) {
        input->bindings_hash = hash;
        reel_controls_replace(input->controls, REEL_BINDING_LAYER_CODE, bindings, count,
                              &input->warning);
    }
}

static void store_binding(app_input *input, const reel_binding *binding) {
    reel_settings_store_binding(input->settings, binding, &input->warning);
    schedule_save(input);
}

static void store_chosen_binding(app_input *input) {
    reel_binding chosen;
    if (reel_controls_chosen(input->controls, &chosen)) {
        store_binding(input, &chosen);
    }
}

void app_input_frame(app_input *input, reel_world *world, float seconds, bool is_live) {
    bool is_playing = is_live && !reel_paused(world) && !input->is_withheld && !reel_in_menu(world);
    follow_game_bindings(input, world);
    store_chosen_binding(input);
    reel_controls_advance(input->controls, is_playing ? seconds : 0);
    if (input->window) {
        follow_window(input);
        apply_to_window(input, reel_settings_preferences(input->settings));
    }
    if (input->window && is_live) {
        bool wants_mouse = is_playing && reel_input_mouse_captured(world);
        input->is_mouse_lent &= wants_mouse;
        reel_window_capture_mouse(input->window, wants_mouse && !input->is_mouse_lent);
    } else if (input->window) {
        reel_window_capture_mouse(input->window, false);
    }
    if (input->save_delay > 0 && (input->save_delay -= seconds) <= 0) {
        input->save_delay = 0;
        reel_settings_save_player(input->settings, &input->warning);
    }
}

// The game loads in tick 0 and has not declared its actions yet, so that tick's steps come late.
static bool play_script(app_input *input, int64_t tick, reel_error *error) {
    if (!input->script || tick == 0) {
        return true;
    }
    return (tick > 1 || reel_input_script_play(input->script, 0, input->controls, error)) &&
           reel_input_script_play(input->script, tick, input->controls, error);
}

static void withhold(app_input *input) {
    if (input->is_withheld) {
        reel_controls_withhold(input->controls);
    }
}

// The press that closes a menu must not wait for the game's next tick.
void app_input_prepare_view(app_input *input, reel_world *world) {
    follow_game_bindings(input, world);
    withhold(input);
}

bool app_input_take(app_input *input, reel_world *world, reel_tick_input *tick, reel_error *error) {
    follow_game_bindings(input, world);
    if (!play_script(input, reel_ticks(world) + 1, error)) {
        return false;
    }
    store_chosen_binding(input);
    withhold(input);
    tick->events = reel_controls_take(input->controls, &tick->event_count);
    return true;
}

void app_input_resume(app_input *input, reel_world *world) {
    follow_game_bindings(input, world);
    reel_controls_resync(input->controls, reel_world_input_state(world));
}

static void rumble(app_input *input, const reel_rumble_def *def) {
    if (input->window) {
        reel_window_rumble(input->window, reel_controls_pad(input->controls, def->player), def->low,
                           def->high, def->seconds);
    }
}

static void assign(app_input *input, const reel_binding *binding) {
    reel_controls_bind(input->controls, REEL_BINDING_LAYER_PLAYER, binding->action, binding->player,
                       binding->controls, &input->warning);
    store_binding(input, binding);
}

static void reset_bindings(app_input *input) {
    reel_settings_forget_bindings(input->settings, &input->warning);
    reel_controls_clear(input->controls, REEL_BINDING_LAYER_PLAYER);
    schedule_save(input);
}

// Copies the content of a message that has this topic and size.
static bool unpack(const reel_message *message, const char *topic, void *content, size_t size) {
    bool matches = strcmp(message->topic, topic) == 0 && message->size == size;
    if (matches) {
        memcpy(content, message->data, size);
    }
    return matches;
}

bool app_input_receive(app_input *input, reel_world *world, const reel_message *message) {
    reel_rumble_def shake;
    reel_binding binding;
    int player = 0;
    if (unpack(message, REEL_TOPIC_RUMBLE, &shake, sizeof shake)) {
        rumble(input, &shake);
    } else if (unpack(message, REEL_TOPIC_REBIND, &player, sizeof player)) {
        follow_game_bindings(input, world);
        reel_controls_listen(input->controls, message->name, player, &input->warning);
    } else if (unpack(message, REEL_TOPIC_ASSIGN, &binding, sizeof binding)) {
        assign(input, &binding);
    } else if (strcmp(message->topic, REEL_TOPIC_RESET_BINDINGS) == 0) {
        reset_bindings(input);
    } else if (strcmp(message->topic, REEL_TOPIC_SETTING) == 0) {
        change_setting(input, message->name, message->size ? message->data : NULL);
    } else {
        return false;
    }
    return true;
}

bool app_input_answer(app_input *input, const char *topic, const char *name, reel_bytes *answer) {
    return strcmp(topic, REEL_TOPIC_SETTING) == 0 &&
           reel_settings_lookup(input->settings, name, answer);
}
