// What the game's and the player's settings share.
#ifndef REEL_SETTINGS_PRIVATE_H
#define REEL_SETTINGS_PRIVATE_H

#include <reel/data.h>
#include <reel/settings.h>

struct reel_settings {
    reel_data *game_file, *player_file;
    reel_settings_def game;
    reel_preferences_def suggested; // The game's, unresolved.
    reel_preferences_def preferences;
    char folder_name[256], id[96];

    char player_path[REEL_PATH_SIZE]; // Empty while there is nowhere to save.
    reel_bytes broken_file;           // To be set aside before the first save.
    bool unsaved;
};

// The entries that both files may have besides fields.
extern const char *const settings_other_names[];

// Checks an "action", "player" or "value" entry, and passes any other. With `controls`, it also
// binds the actions.
bool settings_read_other(const reel_data_entry *entry, reel_controls *controls,
                         reel_binding_layer layer, reel_error *error);

#endif
