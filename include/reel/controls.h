/// Controls turn device events into input events, through bindings. They belong to one machine and
/// are outside the world. Bindings are text: controls with spaces between them, and a minus before
/// those that push the other way, as in "-key:a key:d pad:left_x".
#ifndef REEL_CONTROLS_H
#define REEL_CONTROLS_H

#include <reel/device_event.h>
#include <reel/input_state.h>

/// The most controls that one action is bound to.
#define REEL_MAX_BINDINGS 12

/// Room for an action's bindings as text.
#define REEL_BINDINGS_SIZE 400

/// Bindings, what the devices hold, and the input that waits for the next tick.
typedef struct reel_controls reel_controls;

/// Who chose a binding. A later layer hides an earlier one.
typedef enum reel_binding_layer {
    /// The engine: "move_x", "jump" and the other default actions.
    REEL_BINDING_LAYER_ENGINE,
    /// The game's code.
    REEL_BINDING_LAYER_CODE,
    /// The game's settings file.
    REEL_BINDING_LAYER_GAME,
    /// The player.
    REEL_BINDING_LAYER_PLAYER,
} reel_binding_layer;

/// The bindings of one action for one player.
typedef struct reel_binding {
    /// The action.
    char action[REEL_INPUT_NAME_SIZE];
    /// The player, from 0.
    int player;
    /// The controls.
    char controls[REEL_BINDINGS_SIZE];
} reel_binding;

/// How the devices feel.
typedef struct reel_controls_tuning {
    /// The part of a stick's travel that is ignored.
    float dead_zone;
    /// Multiplies how fast the view turns.
    float look_sensitivity;
    /// Whether pushing up looks down.
    bool invert_look;
    /// The player who gets the first gamepad. Later pads go to the players after.
    int first_pad_player;
} reel_controls_tuning;

/// Checks an action's name and its controls, and writes them in their plain form. The error names
/// the nearest control.
bool reel_binding_make(const char *action, const char *controls, int player, reel_binding *binding,
                       reel_error *error);

/// Makes controls with the default actions.
reel_controls *reel_controls_create(reel_error *error);

/// Frees the controls. Accepts NULL.
void reel_controls_destroy(reel_controls *controls);

/// Changes how the devices feel.
void reel_controls_tune(reel_controls *controls, reel_controls_tuning tuning);

/// Says how window pixels become 2D design units: `pixels * scale + offset`.
void reel_controls_map_pointer(reel_controls *controls, reel_vec2 scale, reel_vec2 offset);

/// Binds an action for a player. Except in the player's layer, the gamepad controls of player 0
/// also serve those who have no bindings of their own. A key that another player is given stops
/// working for player 0, unless player 0 has it in the same layer or a later one.
bool reel_controls_bind(reel_controls *controls, reel_binding_layer layer, const char *action,
                        int player, const char *bindings, reel_error *error);

/// Makes these the only bindings of a layer. What is held through both the old and the new ones
/// stays held. It goes on past a bad binding, and reports the last.
bool reel_controls_replace(reel_controls *controls, reel_binding_layer layer,
                           const reel_binding *bindings, int count, reel_error *error);

/// The name of an action, counted from 0; NULL after the last.
const char *reel_controls_action(const reel_controls *controls, int index);

/// Removes all bindings of one layer.
void reel_controls_clear(reel_controls *controls, reel_binding_layer layer);

/// Writes the bindings that are in force for an action. False if there is no such action.
bool reel_controls_binding(const reel_controls *controls, const char *action, int player,
                           reel_binding *binding);

/// Writes what to show a player for an action, such as "Space" or "A/D", for their keyboard layout
/// and the device that they used last. "-move_x" and "+move_x" name one side of an axis. False if
/// there is no such action.
bool reel_controls_label(const reel_controls *controls, const char *action, int player, char *label,
                         size_t size);

/// Waits for the player to press a control, which replaces the action's controls on that kind of
/// device. "-move_x" names the negative side of an axis. Escape cancels.
bool reel_controls_listen(reel_controls *controls, const char *action, int player,
                          reel_error *error);

/// After the player has chosen a control, writes the new bindings and returns true, once.
bool reel_controls_chosen(reel_controls *controls, reel_binding *binding);

/// Takes one event from a device.
void reel_controls_feed(reel_controls *controls, const reel_device_event *event);

/// Acts as if a player's devices had caused an event that holds, moves, points, types or tells of
/// new settings. A control goes through its bindings.
bool reel_controls_drive(reel_controls *controls, const reel_input_event *event, reel_error *error);

/// Lets a frame's time pass, in which held sticks and keys turn the view.
void reel_controls_advance(reel_controls *controls, float seconds);

/// The turn that no tick has taken yet, for `reel_look_turn`.
reel_vec2 reel_controls_pending_look(const reel_controls *controls, int player);

/// What an action or a control is held at right now, whether or not a tick has seen it.
float reel_controls_value(const reel_controls *controls, const char *name, int player);

/// The gamepad that a player has, or -1.
int reel_controls_pad(const reel_controls *controls, int player);

/// Takes the events for one tick, which are valid until the next call. A second tap of the same
/// control waits for the tick after.
const reel_input_event *reel_controls_take(reel_controls *controls, int *count);

/// Drops the input that waits, and makes the next events bring `state` to what is really held. Call
/// it when a world goes on after a freeze, a rewind or a restart.
void reel_controls_resync(reel_controls *controls, const reel_input_state *state);

#endif
