/// The player's settings, as a game reads and changes them. They survive a restart. A name is a
/// field of `reel_preferences_def`, such as "fullscreen", or one that the game makes up, such as
/// "difficulty". A take keeps the values that were read.
/// @namespace settings
#ifndef REEL_PREFERENCES_H
#define REEL_PREFERENCES_H

#include <reel/game.h>

/// The topic of a question for a setting, and of a message that changes one. The message holds the
/// value with its ending zero, or nothing to reset it.
#define REEL_TOPIC_SETTING "setting"

/// A setting as text, or `fallback` if it has no value. The text is valid until a setting changes.
/// @optional fallback
const char *reel_settings_text(reel_world *world, const char *name, const char *fallback);

/// A setting as a number, or `fallback` if it is not one. @optional fallback
double reel_settings_number(reel_world *world, const char *name, double fallback);

/// A setting as on or off, or `fallback` if it is neither. @optional fallback
bool reel_settings_flag(reel_world *world, const char *name, bool fallback);

/// Changes a setting to some text.
void reel_settings_set_text(reel_world *world, const char *name, const char *value);

/// Changes a setting to a number.
void reel_settings_set_number(reel_world *world, const char *name, double value);

/// Turns a setting on or off.
void reel_settings_set_flag(reel_world *world, const char *name, bool value);

/// Puts a setting back to what the game suggests.
void reel_settings_reset(reel_world *world, const char *name);

#endif
