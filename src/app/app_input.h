// Joins a world to the player's devices, window and settings.
#ifndef REEL_APP_INPUT_H
#define REEL_APP_INPUT_H

#include <reel/input_script.h>
#include <reel/settings.h>
#include <reel/window.h>
#include <reel/world.h>

typedef struct app_input {
    // Set by the caller, who owns it.
    reel_settings *settings;
    // NULL until app_input_open_window.
    reel_window *window;
    reel_controls *controls;
    reel_input_script *script;
    // The hash of the bindings that the controls have from the game's code.
    uint64_t bindings_hash;
    // The preferences that the window has been given, and how it was in the last frame.
    reel_preferences_def applied;
    reel_window_status seen;
    // The seconds until changed settings are written; 0 if none wait.
    float save_delay;
    // Escape has freed the mouse, until the next click.
    bool is_mouse_lent;
    // The view keeps the players' input from the game.
    bool is_withheld;
    // What the player should be told, or empty. The caller shows it and clears it.
    reel_error warning;
} app_input;

// `script` is the path of scripted input, or NULL. With a NULL `save_folder`, the player's
// settings are neither read nor saved. Call app_input_stop even if it fails.
bool app_input_start(app_input *input, reel_settings *settings, const char *save_folder,
                     const char *script, reel_error *error);

// Opens the window that the settings describe. A width and height of 0 take the player's.
bool app_input_open_window(app_input *input, const char *folder, int width, int height,
                           reel_error *error);

// Saves the player's settings and closes the window. `warning` stays.
void app_input_stop(app_input *input);

// Takes an event of the window that the developer's keys have not used.
void app_input_feed(app_input *input, const reel_device_event *event);

// Once a frame, after the events. `is_live` says that the player is playing: the world is neither
// frozen nor replayed.
void app_input_frame(app_input *input, reel_world *world, float seconds, bool is_live);

// Sets the events of `tick`, which is the world's next. They are valid until the next call.
bool app_input_take(app_input *input, reel_world *world, reel_tick_input *tick, reel_error *error);

// Before each step of the view, which knows the game's actions.
void app_input_prepare_view(app_input *input, reel_world *world);

// Call it when the player takes over after a freeze, a rewind or a replay.
void app_input_resume(app_input *input, reel_world *world);

// For a `reel_host`. The first returns whether the topic is one of input's or the settings'.
bool app_input_receive(app_input *input, reel_world *world, const reel_message *message);
bool app_input_answer(app_input *input, const char *topic, const char *name, reel_bytes *answer);

#endif
