// The player's settings, which the host keeps, as the game sees them.
#include <reel/preferences.h>

#include <stdio.h>
#include <string.h>

#include <reel/data.h>
#include <reel/settings.h>

#include "input/internal.h"
#include "world/input.h"

void world_settings_forget(reel_world *world) {
    world_input *input = world_input_of(world);
    for (int index = 0; index < input->setting_count; index++) {
        world_set_text(world, &input->settings[index].value, "");
    }
    input->setting_count = 0;
}

static world_setting *find_setting(reel_world *world, const char *name) {
    world_input *input = world_input_of(world);
    for (int index = 0; index < input->setting_count; index++) {
        if (strcmp(input->settings[index].name, name) == 0) {
            return &input->settings[index];
        }
    }
    return NULL;
}

// `value` is NULL for a setting that has none.
static const world_setting *remember(reel_world *world, const char *name, const char *value) {
    world_input *input = world_input_of(world);
    world_setting *setting = find_setting(world, name);
    if (!setting) {
        if (!WORLD_RESERVE(world, input->settings, input->setting_capacity,
                           input->setting_count + 1)) {
            return NULL;
        }
        setting = &input->settings[input->setting_count++];
        snprintf(setting->name, sizeof setting->name, "%s", name);
    }
    setting->has_value = value != NULL;
    return world_set_text(world, &setting->value, value ? value : "") ? setting : NULL;
}

static bool check(reel_world *world, const char *name, const char *value) {
    reel_error error;
    return reel_settings_check(name ? name : "", value, &error) ||
           reel_world_fail(world, "%s", error.message);
}

static const world_setting *ask_host(reel_world *world, const char *name) {
    reel_bytes answer = {0};
    bool has_value = reel_world_ask(world, REEL_TOPIC_SETTING, name, &answer);
    const char *text = answer.data ? (const char *)answer.data : "";
    const world_setting *setting = remember(world, name, has_value ? text : NULL);
    reel_bytes_free(&answer);
    return setting;
}

const char *reel_settings_text(reel_world *world, const char *name, const char *fallback) {
    const world_setting *setting = name ? find_setting(world, name) : NULL;
    if (!setting && check(world, name, NULL)) {
        setting = ask_host(world, name);
    }
    if (!setting || !setting->has_value) {
        return fallback;
    }
    return setting->value ? setting->value : "";
}

// False unless the setting is one token.
static bool read_value(reel_world *world, const char *name, reel_data_value *value) {
    value->text = reel_settings_text(world, name, "");
    reel_lexer lexer = {.file = "", .text = value->text};
    return reel_lexer_next(&lexer, &value->token, NULL) &&
           (size_t)value->token.length == strlen(value->text);
}

double reel_settings_number(reel_world *world, const char *name, double fallback) {
    reel_data_value value;
    bool is_number = read_value(world, name, &value) && value.token.kind == REEL_TOKEN_KIND_NUMBER;
    return is_number ? value.token.number : fallback;
}

bool reel_settings_flag(reel_world *world, const char *name, bool fallback) {
    reel_data_value value;
    bool flag = false;
    return read_value(world, name, &value) && reel_data_flag(&value, &flag) ? flag : fallback;
}

void reel_settings_set_text(reel_world *world, const char *name, const char *value) {
    const char *text = value ? value : "";
    if (check(world, name, text)) {
        reel_world_send(world, &(reel_message){REEL_TOPIC_SETTING, name, text, strlen(text) + 1});
        remember(world, name, text);
    }
}

void reel_settings_set_number(reel_world *world, const char *name, double value) {
    if (!isfinite(value)) {
        reel_world_fail(world, "a setting's value is not a finite number");
        return;
    }
    reel_bytes text = {0};
    reel_data_print_number(&text, value, false);
    if (text.failed) {
        reel_world_fail(world, "out of memory");
    } else {
        reel_settings_set_text(world, name, (const char *)text.data);
    }
    reel_bytes_free(&text);
}

void reel_settings_set_flag(reel_world *world, const char *name, bool value) {
    reel_settings_set_text(world, name, value ? "on" : "off");
}

void reel_settings_reset(reel_world *world, const char *name) {
    if (check(world, name, NULL)) {
        reel_world_send(world, &(reel_message){REEL_TOPIC_SETTING, name, NULL, 0});
        ask_host(world, name);
    }
}
