/// Input. A name is an action, such as "jump", or a control, such as "key:w", "mouse:left" or
/// "pad:a". Prefer actions: players can rebind them, and they work on every device. Every game has
/// move_x, move_y, look_x, look_y, jump, fire, use, run, pause, restart, confirm and cancel.
/// @namespace input
#ifndef REEL_INPUT_H
#define REEL_INPUT_H

#include <reel/controls.h>
#include <reel/game.h>

/// The topic of a message that holds a `reel_rumble_def`.
#define REEL_TOPIC_RUMBLE "rumble"

/// The topic of a message that names an action to rebind, and holds the player as an `int`.
#define REEL_TOPIC_REBIND "rebind"

/// The topic of a message that holds a `reel_binding` to save as the player's.
#define REEL_TOPIC_ASSIGN "assign"

/// The topic of a message that asks to forget the players' bindings.
#define REEL_TOPIC_RESET_BINDINGS "reset_bindings"

/// A shake of a gamepad.
typedef struct reel_rumble_def {
    /// How hard the slow, heavy motor runs. @default 0.5 @range 0..1
    float low;
    /// How hard the fast, light motor runs. @default 0.5 @range 0..1
    float high;
    /// How long it lasts. @default 0.2 @range 0..60 @unit s
    float seconds;
    /// Whose gamepad it is. @range 0..3 @index
    int player;
} reel_rumble_def;

/// Whether it is held. A tap between two ticks counts for one tick. @optional player @index player
bool reel_input_down(reel_world *world, const char *name, int player);

/// Whether it went down since the last tick. @optional player @index player
bool reel_input_pressed(reel_world *world, const char *name, int player);

/// Whether it came up since the last tick. @optional player @index player
bool reel_input_released(reel_world *world, const char *name, int player);

/// How far it is pushed, from -1 to 1; or how far the wheel or the captured mouse has moved in this
/// tick. @optional player @index player
float reel_input_axis(reel_world *world, const char *name, int player);

/// Two axes as a vector no longer than 1, so that a diagonal is no faster. @optional player
/// @index player
reel_vec2 reel_input_vector(reel_world *world, const char *x, const char *y, int player);

/// The vector of "move_x" and "move_y": x is to the right and y is forward. @optional player
/// @index player
reel_vec2 reel_input_move(reel_world *world, int player);

/// `move` for a game in 2D, where y runs down the screen. @optional player @index player
reel_vec2 reel_input_move_2d(reel_world *world, int player);

/// Where a player looks, as turned by "look_x" and "look_y". @optional player @index player
reel_look reel_input_look(reel_world *world, int player);

/// Sets where a player looks. @optional player @index player
void reel_input_set_look(reel_world *world, float yaw, float pitch, int player);

/// Where the pointer is in the 2D drawing area. @optional player @index player
reel_vec2 reel_input_pointer(reel_world *world, int player);

/// What was typed since the last tick, in the player's own layout; often empty. @optional player
/// @index player
const char *reel_input_text(reel_world *world, int player);

/// Whether a player has a gamepad. @optional player @index player
bool reel_input_has_pad(reel_world *world, int player);

/// Shakes a player's gamepad, if they have one. @optional def
void reel_input_rumble(reel_world *world, const reel_rumble_def *def);

/// Hides the pointer so that the mouse turns the view, or frees it. The mouse is free in a pause.
/// @default capture=true
void reel_input_capture_mouse(reel_world *world, bool capture);

/// Whether the game has asked for the mouse.
bool reel_input_mouse_captured(reel_world *world);

/// Declares an action and the controls that it starts with, as in "key:q pad:b", or
/// "-key:q key:e" for an axis. `game.reel` and the player's own choice come before these.
/// @optional player @index player
void reel_input_bind(reel_world *world, const char *action, const char *controls, int player);

/// Makes the next control that the player presses their own choice for an action, and saves it.
/// "-move_x" names the negative side of an axis. Escape cancels. @optional player @index player
void reel_input_rebind(reel_world *world, const char *action, int player);

/// Whether `rebind` still waits for the player. @optional player @index player
bool reel_input_is_rebinding(reel_world *world, int player);

/// Saves these controls as the player's own choice for an action. @optional player @index player
void reel_input_assign(reel_world *world, const char *action, const char *controls, int player);

/// Forgets every control that the players have chosen.
void reel_input_reset_bindings(reel_world *world);

/// Holds an action or a control for a player, as a demo or a bot does, until it is let go. From the
/// `demo` callback it counts in the same tick; from elsewhere, in the next. @default value=1
/// @optional player @index player
void reel_input_hold(reel_world *world, const char *name, float value, int player);

/// Lets go of what `hold` holds. @optional player @index player
void reel_input_let_go(reel_world *world, const char *name, int player);

/// Holds and lets go at once. @optional player @index player
void reel_input_tap(reel_world *world, const char *name, int player);

/// Moves a player's pointer, as `hold` holds. @optional player @index player
void reel_input_point(reel_world *world, reel_vec2 position, int player);

/// Types for a player, as `hold` holds. @optional player @index player
void reel_input_type(reel_world *world, const char *text, int player);

/// Writes the bindings that the game's code has declared, and returns a hash that changes with
/// them. @c_only
uint64_t reel_world_bindings(reel_world *world, const reel_binding **bindings, int *count);

/// The world's input state, for `reel_controls_resync`. @c_only
const reel_input_state *reel_world_input_state(reel_world *world);

#endif
