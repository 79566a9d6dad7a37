// The game's settings file.
#include "input/settings_private.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/file_limits.h"
#include "input/bindings.h"
#include "input/internal.h"
#include "reel_fields.h"

#define GAME_FILE "game.reel"

const char *const settings_other_names[] = {"action", "player", "value", NULL};

static bool read_action(const reel_data_entry *entry, int player, reel_controls *controls,
                        reel_binding_layer layer, reel_error *error) {
    if (entry->value_count == 0 || entry->block_end) {
        return reel_data_fail(entry, NULL, error,
                              "write an action as: action jump key:space pad:a");
    }
    const char *action = entry->values[0].text;
    reel_error cause;
    if (!control_check_action_name(action, &cause)) {
        return reel_data_fail(entry, &entry->values[0], error, "%s", cause.message);
    }
    bindings_list list = {0};
    for (int index = 1; index < entry->value_count; index++) {
        if (!bindings_parse(entry->values[index].text, &list, &cause)) {
            return reel_data_fail(entry, &entry->values[index], error, "%s", cause.message);
        }
    }
    char text[REEL_BINDINGS_SIZE];
    bindings_print(&list, text);
    return !controls || reel_controls_bind(controls, layer, action, player, text, &cause) ||
           reel_data_fail(entry, NULL, error, "%s", cause.message);
}

static bool read_player(const reel_data_entry *entry, reel_controls *controls,
                        reel_binding_layer layer, reel_error *error) {
    const char *number = entry->value_count == 1 ? entry->values[0].text : "";
    int player = number[0] - '1';
    if (player < 0 || player >= REEL_MAX_PLAYERS || number[1] || !entry->block_end) {
        return reel_data_fail(entry, NULL, error,
                              "player needs a number from 1 to %d and a block of actions",
                              REEL_MAX_PLAYERS);
    }
    reel_data_target only_actions = {.others = (const char *const[]){"action", NULL}};
    bool all_read = true;
    for (const reel_data_entry *inner = entry->first; inner; inner = inner->next) {
        reel_error *first_error = all_read ? error : NULL;
        all_read &= reel_data_read_entry(inner, &only_actions, first_error) &&
                    read_action(inner, player, controls, layer, first_error);
    }
    return all_read;
}

bool settings_read_other(const reel_data_entry *entry, reel_controls *controls,
                         reel_binding_layer layer, reel_error *error) {
    if (reel_data_is(entry, "action")) {
        return read_action(entry, 0, controls, layer, error);
    }
    if (reel_data_is(entry, "player")) {
        return read_player(entry, controls, layer, error);
    }
    if (reel_data_is(entry, "value") && (entry->value_count != 2 || entry->block_end)) {
        return reel_data_fail(entry, NULL, error, "write a value as: value difficulty 2");
    }
    return true;
}

// A second "action jump" would silently hide the first.
static bool check_repeats(const reel_data_entry *block, reel_error *error) {
    int count = 0;
    for (const reel_data_entry *entry = block->first; entry; entry = entry->next) {
        if (++count > 4 * REEL_MAX_ACTIONS) {
            return reel_data_fail(entry, NULL, error, "there are too many entries");
        }
        for (const reel_data_entry *other = block->first; other != entry; other = other->next) {
            if (reel_data_is(other, entry->name.text) &&
                strcmp(other->values[0].text, entry->values[0].text) == 0) {
                return reel_data_fail(entry, NULL, error, "%s %s was already set on line %d",
                                      entry->name.text, entry->values[0].text,
                                      other->name.token.line);
            }
        }
        if (!check_repeats(entry, error)) {
            return false;
        }
    }
    return true;
}

static void find_folder_name(reel_settings *settings, const char *folder) {
    char absolute[REEL_PATH_SIZE];
    const char *path = reel_path_absolute(folder, absolute, NULL) ? absolute : folder;
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    snprintf(settings->folder_name, sizeof settings->folder_name, "%.255s", name);
}

// "My Game: 2" becomes "my-game-2", which is one harmless name in any file system.
static void make_id(reel_settings *settings, const char *name) {
    size_t used = 0;
    bool after_gap = false;
    while (*name && used + 6 < sizeof settings->id) {
        const char *start = name;
        uint32_t character = reel_utf8_next(&name);
        bool is_capital = character >= 'A' && character <= 'Z';
        bool is_kept = is_capital || (character >= 'a' && character <= 'z') ||
                       (character >= '0' && character <= '9') || character == '_' ||
                       name - start > 1;
        if (is_kept && after_gap && used > 0) {
            settings->id[used++] = '-';
        }
        for (; is_kept && start < name; start++) {
            settings->id[used++] = (char)(is_capital ? *start - 'A' + 'a' : *start);
        }
        after_gap = !is_kept;
    }
    settings->game.id = used > 0 ? settings->id : "game";
}

static bool read_game(reel_settings *settings, reel_error *error) {
    const reel_data_entry *root = reel_data_root(settings->game_file);
    reel_data_target suggested = {&reel_preferences_def_fields, &settings->suggested};
    reel_data_target target = {&reel_settings_def_fields, &settings->game, settings_other_names,
                               &suggested};
    if (!reel_data_read(root, &target, error)) {
        return false;
    }
    for (const reel_data_entry *entry = root->first; entry; entry = entry->next) {
        if (!settings_read_other(entry, NULL, REEL_BINDING_LAYER_GAME, error)) {
            return false;
        }
    }
    if (!settings->game.title) {
        settings->game.title = settings->folder_name;
    }
    make_id(settings, settings->game.id ? settings->game.id : settings->game.title);
    settings->preferences = settings->suggested;
    return check_repeats(root, error) &&
           reel_fields_resolve(&reel_settings_def_fields, &settings->game, error) &&
           reel_fields_resolve(&reel_preferences_def_fields, &settings->preferences, error);
}

reel_settings *reel_settings_parse(const char *folder, const reel_bytes *text, reel_error *error) {
    reel_settings *settings = calloc(1, sizeof *settings);
    if (!settings) {
        reel_fail(error, "out of memory");
        return NULL;
    }
    char path[REEL_PATH_SIZE];
    bool ends_in_slash = folder[0] == '\0' || folder[strlen(folder) - 1] == '/';
    snprintf(path, sizeof path, "%s%s" GAME_FILE, folder, ends_in_slash ? "" : "/");
    find_folder_name(settings, folder);
    settings->game_file =
        reel_data_parse(path, text ? text->data : NULL, text ? text->size : 0, error);
    settings->player_file = reel_data_parse("player.reel", "", 0, error);
    if (!settings->game_file || !settings->player_file || !read_game(settings, error)) {
        reel_settings_destroy(settings);
        return NULL;
    }
    return settings;
}

reel_settings *reel_settings_load(const char *folder, reel_error *error) {
    char path[REEL_PATH_SIZE];
    reel_bytes text = {0};
    if (!reel_folder_find(folder, GAME_FILE, path, error) ||
        (reel_file_exists(path) &&
         !reel_source_read_at_most((reel_source){0}, path, LARGEST_DATA_FILE, &text, error))) {
        return NULL;
    }
    reel_settings *settings = reel_settings_parse(folder, &text, error);
    reel_bytes_free(&text);
    return settings;
}

void reel_settings_destroy(reel_settings *settings) {
    if (settings) {
        reel_data_destroy(settings->game_file);
        reel_data_destroy(settings->player_file);
        reel_bytes_free(&settings->broken_file);
        free(settings);
    }
}

const reel_settings_def *reel_settings_game(const reel_settings *settings) {
    return &settings->game;
}

const reel_preferences_def *reel_settings_preferences(const reel_settings *settings) {
    return &settings->preferences;
}

reel_controls_tuning reel_settings_tuning(const reel_settings *settings) {
    const reel_preferences_def *preferences = &settings->preferences;
    return (reel_controls_tuning){.dead_zone = preferences->dead_zone,
                                  .look_sensitivity = preferences->look_sensitivity,
                                  .invert_look = preferences->invert_look,
                                  .first_pad_player = preferences->first_pad_player - 1};
}

bool reel_settings_apply(const reel_settings *settings, reel_controls *controls,
                         reel_error *error) {
    reel_controls_tune(controls, reel_settings_tuning(settings));
    reel_controls_clear(controls, REEL_BINDING_LAYER_GAME);
    reel_controls_clear(controls, REEL_BINDING_LAYER_PLAYER);
    const reel_data_entry *entry = reel_data_root(settings->game_file)->first;
    for (; entry; entry = entry->next) {
        if (!settings_read_other(entry, controls, REEL_BINDING_LAYER_GAME, error)) {
            return false;
        }
    }
    // The player was warned of their broken entries when the file was read.
    for (entry = reel_data_root(settings->player_file)->first; entry; entry = entry->next) {
        settings_read_other(entry, controls, REEL_BINDING_LAYER_PLAYER, NULL);
    }
    return true;
}
