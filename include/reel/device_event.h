/// Device events: what a keyboard, mouse or gamepad did. A window makes them, and `reel_controls`
/// turns them into the input events that a tick sees.
#ifndef REEL_DEVICE_EVENT_H
#define REEL_DEVICE_EVENT_H

#include <reel/input_event.h>
#include <reel/math.h>

/// What a device did.
typedef enum reel_device_event_kind {
    /// `control` now has `value`: 0 or 1 for a key or button, -1 to 1 for a stick, with up and
    /// right positive. For "mouse:x", "mouse:y" and the wheel, it moved by `value`.
    REEL_DEVICE_EVENT_KIND_CONTROL,
    /// The key `control` repeats because it is held.
    REEL_DEVICE_EVENT_KIND_REPEAT,
    /// The pointer is at `position`.
    REEL_DEVICE_EVENT_KIND_POINTER,
    /// `text` was typed.
    REEL_DEVICE_EVENT_KIND_TEXT,
    /// The gamepad `pad` was plugged in (`value` is 1) or unplugged (0).
    REEL_DEVICE_EVENT_KIND_PAD,
    /// The window gained (`value` is 1) or lost (0) the keyboard focus.
    REEL_DEVICE_EVENT_KIND_FOCUS,
    /// In the current keyboard layout the key `control` has `text` printed on it.
    REEL_DEVICE_EVENT_KIND_LABEL,
} reel_device_event_kind;

/// One thing that a device did.
typedef struct reel_device_event {
    /// What it did.
    reel_device_event_kind kind;
    /// Which gamepad, from 0.
    int pad;
    /// The control, such as "key:f1", "mouse:left" or "pad:left_x". A key is named for its place on
    /// a US keyboard, whatever the layout.
    char control[REEL_INPUT_NAME_SIZE];
    /// Whole UTF-8 characters.
    char text[REEL_INPUT_NAME_SIZE];
    /// The amount.
    float value;
    /// Pixels from the window's top left corner.
    reel_vec2 position;
} reel_device_event;

/// The control for a key's USB usage number, such as "key:w" for 26; NULL if it has none.
const char *reel_key_control(int usage);

#endif
