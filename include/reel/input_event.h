/// Input events: all that the players' devices tell a tick, and what a take records of them. They
/// hold no binding, window size or keyboard layout, so they mean the same on every machine.
#ifndef REEL_INPUT_EVENT_H
#define REEL_INPUT_EVENT_H

/// The most players on one machine.
#define REEL_MAX_PLAYERS 4

/// Room for the name of an action or control, and its ending zero.
#define REEL_INPUT_NAME_SIZE 32

/// What an event says. Takes store these numbers, so new kinds go at the end.
typedef enum reel_input_event_kind {
    /// The action or control `name` has `value`, from -1 to 1, until another event changes it.
    REEL_INPUT_EVENT_KIND_HELD,
    /// `value` is added to `name` for this tick only: a turn of the wheel or of the view.
    REEL_INPUT_EVENT_KIND_DELTA,
    /// `name` holds typed text, as whole UTF-8 characters.
    REEL_INPUT_EVENT_KIND_TEXT,
    /// The pointer's "x" or "y" is now `value`, in the game's 2D design units.
    REEL_INPUT_EVENT_KIND_POINTER,
    /// The player's gamepad was plugged in (1) or unplugged (0).
    REEL_INPUT_EVENT_KIND_PAD,
    /// An action called `name` exists, though the game's code has not declared it.
    REEL_INPUT_EVENT_KIND_ACTION,
    /// The wait for the player to choose a new control has begun (1) or ended (0).
    REEL_INPUT_EVENT_KIND_LISTENING,
    /// The player's settings may have changed, so the world must ask for them again.
    REEL_INPUT_EVENT_KIND_SETTINGS,
    /// The view has sent the message `name`.
    REEL_INPUT_EVENT_KIND_MESSAGE,
    /// `name` holds the next bytes of the text of the message before it.
    REEL_INPUT_EVENT_KIND_MESSAGE_TEXT,
    /// The view has paused the game (1), or lets it go on (0).
    REEL_INPUT_EVENT_KIND_PAUSE,
} reel_input_event_kind;

/// One change of input.
typedef struct reel_input_event {
    /// What it says.
    reel_input_event_kind kind;
    /// Whose input it is, from 0.
    int player;
    /// An action such as "jump", or a control such as "key:w", "mouse:left" or "pad:a".
    char name[32];
    /// The amount.
    float value;
} reel_input_event;

#endif
