/// Settings. A game's are in the file `game.reel` in its folder. A player's are in `player.reel` in
/// the game's save folder, and hold only what that player has changed.
#ifndef REEL_SETTINGS_H
#define REEL_SETTINGS_H

#include <reel/controls.h>
#include <reel/file.h>
#include <reel/quality.h>

/// The most bytes in one of a game's own values.
#define REEL_MAX_SETTING_SIZE 1000

/// Whether frames wait for the display.
typedef enum reel_vsync {
    /// They wait, so the picture never tears.
    REEL_VSYNC_ON,
    /// They are shown at once.
    REEL_VSYNC_OFF,
} reel_vsync;

/// How a game is played online.
typedef enum reel_network {
    /// Two to four machines run the same world, and exchange input.
    REEL_NETWORK_ROLLBACK,
    /// Entities are shared through one server.
    REEL_NETWORK_SERVER,
    /// Entities are shared between equal peers.
    REEL_NETWORK_PEERS,
} reel_network;

/// What only the game decides.
typedef struct reel_settings_def {
    /// The window's title. Without one it is the name of the game's folder.
    const char *title;
    /// The name of the save folder. Without one it comes from the title.
    const char *id;
    /// The window's icon: a PNG or JPEG file in the game's folder.
    const char *icon;
    /// The width of the 2D drawing area, in design units. @default 1280 @range 1..16384
    int design_width;
    /// The height of the 2D drawing area, in design units. @default 720 @range 1..16384
    int design_height;
    /// Whether a design unit is one hard-edged pixel, enlarged by a whole number.
    bool pixel_art;
    /// Ticks a second. @default 60 @range 1..1000 @unit Hz
    int tick_rate;
    /// The most memory that the world may use. @default 1024 @range 1..65536 @unit MB
    int world_memory;
    /// The most memory that the rewind history may use. @default 256 @range 0..65536 @unit MB
    int history_memory;
    /// How it is played under `--host` and `--join`.
    reel_network network;
} reel_settings_def;

/// What the game suggests and the player may change.
typedef struct reel_preferences_def {
    /// The window's width. @default 1280 @range 1..16384
    int width;
    /// The window's height. @default 720 @range 1..16384
    int height;
    /// Whether the window covers the screen.
    bool fullscreen;
    /// Whether frames wait for the display.
    reel_vsync vsync;
    /// The most frames a second; 0 for no limit. @range 0..1000 @unit Hz
    int frame_cap;
    /// How good the picture is.
    reel_quality quality;
    /// Multiplies how fast the view turns. @default 1 @range 0.01..100
    float look_sensitivity;
    /// Whether pushing up looks down.
    bool invert_look;
    /// The part of a stick's travel that is ignored. @default 0.2 @range 0..0.9
    float dead_zone;
    /// The player, counted from 1, who gets the first gamepad. @default 1 @range 1..4
    int first_pad_player;
    /// How loud everything is. @default 1 @range 0..1
    float volume;
    /// How loud each bus is. @default 1 @range 0..1
    float effects_volume, ambience_volume, speech_volume, music_volume, interface_volume;
} reel_preferences_def;

/// A game's settings, and the player's on top of them.
typedef struct reel_settings reel_settings;

/// Reads the text of the `game.reel` of the game in `folder`; NULL if the game has none.
reel_settings *reel_settings_parse(const char *folder, const reel_bytes *text, reel_error *error);

/// Reads `game.reel` from a game's folder. Without that file, every setting has its default.
reel_settings *reel_settings_load(const char *folder, reel_error *error);

/// Frees the settings. Accepts NULL.
void reel_settings_destroy(reel_settings *settings);

/// What the game decided. Its title and id are never NULL.
const reel_settings_def *reel_settings_game(const reel_settings *settings);

/// The preferences that are in force.
const reel_preferences_def *reel_settings_preferences(const reel_settings *settings);

/// Reads `player.reel` from a save folder, if it is there, and saves to it from now on. False is
/// only a warning: what can be used of a broken file is used, and the file is never lost.
bool reel_settings_load_player(reel_settings *settings, const char *save_folder,
                               reel_error *warning);

/// Writes `player.reel` atomically, if anything has changed and a save folder is known.
bool reel_settings_save_player(reel_settings *settings, reel_error *error);

/// Changes one of the player's settings, given as plain text. NULL puts it back to the game's.
bool reel_settings_change(reel_settings *settings, const char *name, const char *value,
                          reel_error *error);

/// Appends the value of a preference or of one of the game's own values, as plain text. False if
/// there is none.
bool reel_settings_lookup(const reel_settings *settings, const char *name, reel_bytes *value);

/// Stores a binding as the player's.
bool reel_settings_store_binding(reel_settings *settings, const reel_binding *binding,
                                 reel_error *error);

/// Forgets all of the player's bindings.
bool reel_settings_forget_bindings(reel_settings *settings, reel_error *error);

/// Gives `controls` the game's and the player's bindings and tuning.
bool reel_settings_apply(const reel_settings *settings, reel_controls *controls, reel_error *error);

#endif
