// The player's settings file. It is changed in place, so what this engine cannot read stays in it.
#include "input/settings_private.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/hash.h>

#include "base/file_limits.h"
#include "input/control.h"
#include "input/internal.h"
#include "reel_fields.h"

#define KEY_SIZE (REEL_INPUT_NAME_SIZE + 32)

static const char new_file[] = "// One player's settings. Delete a line to go back to the game's.\n"
                               "version 1\n";

// Goes on past broken entries, and reports the first.
static bool read_player_file(reel_settings *settings, reel_error *error) {
    reel_preferences_def preferences = settings->suggested;
    bool all_read = reel_data_check_version(reel_data_root(settings->player_file), 1, error);
    const reel_data_entry *entry = reel_data_root(settings->player_file)->first;
    for (; entry; entry = entry->next) {
        reel_preferences_def changed = preferences;
        reel_data_target version = {.others = (const char *const[]){"version", NULL}};
        reel_data_target target = {&reel_preferences_def_fields, &changed, settings_other_names,
                                   &version};
        reel_error *first_error = all_read ? error : NULL;
        if (reel_data_read_entry(entry, &target, first_error) &&
            settings_read_other(entry, NULL, REEL_BINDING_LAYER_PLAYER, first_error)) {
            preferences = changed;
        } else {
            all_read = false;
        }
    }
    reel_fields_resolve(&reel_preferences_def_fields, &preferences, NULL);
    settings->preferences = preferences;
    return all_read;
}

// Reads the lines before the first one that breaks the syntax.
static reel_data *salvage(const char *path, const reel_bytes *broken) {
    reel_bytes text = {0};
    reel_bytes_append(&text, broken->data, broken->size);
    size_t size = !text.failed && reel_text_normalize(&text) ? strlen((const char *)text.data) : 0;
    reel_data *data = NULL;
    reel_error error;
    while (size > 0 && !(data = reel_data_parse("", text.data, size, &error))) {
        long line = strtol(error.message + 1, NULL, 10);
        size_t kept = 0;
        while (--line > 0) {
            kept += strcspn((const char *)text.data + kept, "\n") + 1;
        }
        size = kept < size ? kept : 0;
    }
    reel_data_destroy(data);
    data = reel_data_parse(path, text.data, size, NULL);
    reel_bytes_free(&text);
    return data;
}

bool reel_settings_load_player(reel_settings *settings, const char *save_folder,
                               reel_error *warning) {
    char path[REEL_PATH_SIZE];
    settings->player_path[0] = '\0';
    if (snprintf(path, sizeof path, "%s/player.reel", save_folder) >= REEL_PATH_SIZE) {
        return reel_fail(warning, "the path of the save folder is too long");
    }
    reel_bytes text = {0};
    if (!reel_file_exists(path)) {
        reel_bytes_append(&text, new_file, strlen(new_file));
    } else if (!reel_source_read_at_most((reel_source){0}, path, LARGEST_DATA_FILE, &text,
                                         warning)) {
        return false; // With no path to save to, the file is never written over.
    }
    reel_data *file = reel_data_parse(path, text.data, text.size, warning);
    bool is_whole = file != NULL;
    reel_bytes_free(&settings->broken_file);
    if (is_whole) {
        reel_bytes_free(&text);
    } else {
        settings->broken_file = text;
        file = salvage(path, &text);
    }
    if (!file) {
        return false;
    }
    reel_data_destroy(settings->player_file);
    settings->player_file = file;
    settings->unsaved = false;
    memcpy(settings->player_path, path, sizeof path);
    return read_player_file(settings, is_whole ? warning : NULL) && is_whole;
}

static bool set_broken_file_aside(reel_settings *settings, reel_error *error) {
    char path[REEL_PATH_SIZE + 32];
    int number = 0;
    do {
        snprintf(path, sizeof path, "%s.broken-%d", settings->player_path, ++number);
    } while (reel_file_exists(path));
    if (!reel_file_write(path, settings->broken_file.data, settings->broken_file.size, error)) {
        return false;
    }
    reel_bytes_free(&settings->broken_file);
    return true;
}

bool reel_settings_save_player(reel_settings *settings, reel_error *error) {
    if (!settings->unsaved || !settings->player_path[0]) {
        return true;
    }
    if ((settings->broken_file.data && !set_broken_file_aside(settings, error)) ||
        !reel_data_save(settings->player_file, settings->player_path, error)) {
        return false;
    }
    settings->unsaved = false;
    return true;
}

static const reel_field *find_preference(const char *name) {
    return reel_fields_find(&reel_preferences_def_fields, name, NULL);
}

static bool make_key(const char *name, char key[KEY_SIZE], reel_error *error) {
    if (!control_check_action_name(name, NULL)) {
        return reel_fail(error, "'%s' cannot name a setting: use 1 to %d letters, digits and '_'",
                         name, REEL_INPUT_NAME_SIZE - 1);
    }
    snprintf(key, KEY_SIZE, "%s%s", find_preference(name) ? "" : "value ", name);
    return true;
}

// Quotes a value unless it is one word or number.
static void print_value(reel_bytes *text, const char *value) {
    reel_lexer lexer = {.file = "", .text = value};
    reel_token token;
    if (reel_lexer_next(&lexer, &token, NULL) && (size_t)token.length == strlen(value) &&
        (token.kind == REEL_TOKEN_KIND_WORD || token.kind == REEL_TOKEN_KIND_NUMBER)) {
        reel_bytes_print(text, "%s", value);
    } else {
        reel_data_print_text(text, value);
    }
}

bool reel_settings_check(const char *name, const char *value, reel_error *error) {
    char key[KEY_SIZE];
    if (!make_key(name, key, error)) {
        return false;
    }
    if (!value || !find_preference(name)) {
        return !value || strlen(value) <= REEL_MAX_SETTING_SIZE ||
               reel_fail(error, "%s can hold at most %d bytes", name, REEL_MAX_SETTING_SIZE);
    }
    reel_bytes text = {0};
    reel_bytes_print(&text, "%s ", key);
    print_value(&text, value);
    reel_error cause = {": out of memory"};
    reel_data *data = text.failed ? NULL : reel_data_parse("", text.data, text.size, &cause);
    reel_data_target target = {&reel_preferences_def_fields, &(reel_preferences_def){0}};
    bool suits = data && reel_data_read(reel_data_root(data), &target, &cause);
    reel_data_destroy(data);
    reel_bytes_free(&text);
    return suits || reel_fail(error, "%s", strchr(cause.message, ' ') + 1); // Without the place.
}

static bool set_entry(reel_settings *settings, const char *path, const char *values,
                      reel_error *error) {
    uint64_t before = reel_hash_text(0, reel_data_text(settings->player_file));
    bool is_set = !values || reel_data_set(settings->player_file, path, values, error);
    while (is_set && !values && reel_data_find(settings->player_file, path)) {
        is_set = reel_data_set(settings->player_file, path, NULL, error);
    }
    settings->unsaved |= before != reel_hash_text(0, reel_data_text(settings->player_file));
    read_player_file(settings, NULL);
    return is_set;
}

bool reel_settings_change(reel_settings *settings, const char *name, const char *value,
                          reel_error *error) {
    char key[KEY_SIZE];
    if (!reel_settings_check(name, value, error) || !make_key(name, key, error)) {
        return false;
    }
    reel_bytes text = {0};
    if (value) {
        print_value(&text, value);
    }
    bool changed = text.failed ? reel_fail(error, "out of memory")
                               : set_entry(settings, key, (const char *)text.data, error);
    reel_bytes_free(&text);
    return changed;
}

bool reel_settings_lookup(const reel_settings *settings, const char *name, reel_bytes *value) {
    char key[KEY_SIZE];
    if (!make_key(name, key, NULL)) {
        return false;
    }
    if (find_preference(name)) {
        reel_data_print_field(value, find_preference(name), &settings->preferences);
        return true;
    }
    const reel_data_entry *entry = reel_data_find(settings->player_file, key);
    if (!entry || entry->value_count != 2) {
        entry = reel_data_find(settings->game_file, key);
    }
    if (entry) {
        reel_bytes_print(value, "%s", entry->values[1].text);
    }
    return entry != NULL;
}

bool reel_settings_store_binding(reel_settings *settings, const reel_binding *binding,
                                 reel_error *error) {
    reel_binding plain;
    if (!reel_binding_make(binding->action, binding->controls, binding->player, &plain, error)) {
        return false;
    }
    char path[KEY_SIZE];
    if (binding->player == 0) {
        snprintf(path, sizeof path, "action %s", binding->action);
    } else {
        snprintf(path, sizeof path, "player %d > action %s", binding->player + 1, binding->action);
    }
    return set_entry(settings, path, plain.controls, error);
}

bool reel_settings_forget_bindings(reel_settings *settings, reel_error *error) {
    return set_entry(settings, "action", NULL, error) && set_entry(settings, "player", NULL, error);
}
