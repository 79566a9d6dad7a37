/// Input state: what the players hold during one tick. It is fed input events and lives in an
/// arena. A world has one, which games read through `reel/input.h`.
#ifndef REEL_INPUT_STATE_H
#define REEL_INPUT_STATE_H

#include <reel/input_event.h>
#include <reel/math.h>
#include <reel/memory.h>

/// How fast "look_x" or "look_y" turns the view while it is held at 1, in radians a second.
#define REEL_LOOK_SPEED 3.0f

/// The most actions that a game can have.
#define REEL_MAX_ACTIONS 256

/// The most bytes of typed text that one tick holds.
#define REEL_MAX_TYPED_SIZE 127

/// The input of all players.
typedef struct reel_input_state reel_input_state;

/// One action or control during one tick.
typedef struct reel_input_reading {
    /// What is held, from -1 to 1, plus this tick's deltas.
    float value;
    /// Whether it is at least half way in, or was at some moment since the last tick.
    bool down;
    /// Whether it went down since the last tick.
    bool pressed;
    /// Whether it came up since the last tick.
    bool released;
} reel_input_reading;

/// Where a player looks. `reel_quat_euler(yaw, pitch, 0)` is the rotation of their camera.
typedef struct reel_look {
    /// The turn to the left from -Z, from -pi to pi.
    float yaw;
    /// The angle above the horizon, just short of a quarter turn either way.
    float pitch;
} reel_look;

/// What one player has apart from actions and controls.
typedef struct reel_input_player {
    /// Where they look.
    reel_look look;
    /// Where their pointer is, in 2D design units.
    reel_vec2 pointer;
    /// Whether they have a gamepad.
    bool has_pad;
    /// Whether they are being asked for a new control.
    bool listening;
    /// What they typed since the last tick, as UTF-8.
    char text[128];
} reel_input_player;

/// The angles after a turn to the right by `turn.x` and upwards by `turn.y` radians.
reel_look reel_look_turn(reel_look look, reel_vec2 turn);

/// Makes a state that knows the default actions. NULL if the arena is full.
reel_input_state *reel_input_state_create(reel_arena *arena);

/// Starts a tick of `seconds`: forgets the last tick's presses, deltas and text, and applies
/// `events`. Events that make no sense are skipped. False if the arena is full.
bool reel_input_state_tick(reel_input_state *state, const reel_input_event *events, int count,
                           float seconds);

/// Gives the next tick an event from the game itself, such as a bot's. What it holds is kept apart
/// from what the devices hold, and the two are added. False if the arena is full.
bool reel_input_state_inject(reel_input_state *state, const reel_input_event *event);

/// Checks that `name` is a control or a known action. The error names the nearest one.
bool reel_input_state_check(const reel_input_state *state, const char *name, reel_error *error);

/// Reads an action or a control. An unknown name or player reads as zero.
reel_input_reading reel_input_state_read(const reel_input_state *state, const char *name,
                                         int player);

/// Two axes as a vector no longer than 1, so that a diagonal is no faster.
reel_vec2 reel_input_state_vector(const reel_input_state *state, const char *x, const char *y,
                                  int player);

/// The rest of a player's input; NULL if there is no such player.
const reel_input_player *reel_input_state_player(const reel_input_state *state, int player);

/// Folds the state into a running hash.
uint64_t reel_input_state_hash(const reel_input_state *state, uint64_t hash);

#endif
