// `game.reel`, and the same text as a player's `player.reel`. Seeds: *game.reel
#include "fuzz.h"

#include <reel/settings.h>

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    reel_bytes text = {0};
    reel_bytes_append(&text, data, size);
    reel_settings *settings = reel_settings_parse(".", &text, error);
    bool is_read = settings != NULL;
    reel_bytes_free(&text);
    if (!settings)
        settings = reel_settings_parse(".", &text, NULL);
    fuzz_write("player.reel", data, size);
    reel_settings_load_player(settings, fuzz_folder(), NULL);
    reel_controls *controls = reel_controls_create(NULL);
    reel_settings_apply(settings, controls, NULL);
    reel_controls_advance(controls, 0.1f);
    const char *action;
    for (int i = 0; (action = reel_controls_action(controls, i)); i++) {
        char label[40];
        reel_controls_label(controls, action, 0, label, sizeof label);
    }
    reel_settings_change(settings, "hints", "off", NULL);
    reel_settings_forget_bindings(settings, NULL);
    reel_controls_destroy(controls);
    reel_settings_destroy(settings);
    return is_read;
}

const fuzz_target fuzz_settings = {
    read_input, .fields = {&reel_settings_def_fields, &reel_preferences_def_fields}};
