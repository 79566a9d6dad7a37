// What the engine's other modules need of this one, and games do not.
#ifndef REEL_INPUT_INTERNAL_H
#define REEL_INPUT_INTERNAL_H

#include <reel/controls.h>
#include <reel/input_state.h>
#include <reel/settings.h>

// Starts, or starts again, a second stream of the same events, for a view that has heard nothing.
void reel_controls_start_view(reel_controls *controls);

// Takes the events for one frame of the view, which are valid until the next call.
const reel_input_event *reel_controls_take_for_view(reel_controls *controls, int *count);

// Drops the presses, turns and text that wait for the game, and lets go of all that it believes to
// be held. The view's events stay.
void reel_controls_withhold(reel_controls *controls);

// Makes an action's name known.
bool reel_input_state_declare(reel_input_state *state, const char *action, reel_error *error);

// Sets where a player looks.
void reel_input_state_set_look(reel_input_state *state, int player, reel_look look);

// Checks that `value` suits `name`, which is a field of `reel_preferences_def` or else one of the
// game's own values.
bool reel_settings_check(const char *name, const char *value, reel_error *error);

// The preferences that `reel_controls_tune` takes.
reel_controls_tuning reel_settings_tuning(const reel_settings *settings);

#endif
