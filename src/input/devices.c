// Controls: from what the devices report to the values of controls and actions.
#include "input/controls_private.h"

#include <string.h>

#define RADIANS_A_MOUSE_COUNT 0.0022f
#define TRIGGER_DEAD_ZONE 0.05f
#define LET_GO_TRAVEL 0.2f

static int player_of_pad(const reel_controls *controls, int pad) {
    return (pad + controls->tuning.first_pad_player) % REEL_MAX_PLAYERS;
}

int reel_controls_pad(const reel_controls *controls, int player) {
    for (int pad = 0; pad < REEL_MAX_PLAYERS; pad++) {
        if (controls->pads[pad].plugged && player_of_pad(controls, pad) == player) {
            return pad;
        }
    }
    return -1;
}

static void set_control(reel_controls *controls, int player, control_id control, float value) {
    if (controls->values[player][control] != value) {
        controls->values[player][control] = value;
        queue_hold(&controls->queue, control_name(control), player, value);
    }
}

static void refresh_desk(reel_controls *controls) {
    for (int pair = 0; pair <= CONTROL_ALT - CONTROL_CTRL; pair++) {
        controls->desk[CONTROL_CTRL + pair] = reel_max(controls->desk[CONTROL_LEFT_CTRL + pair],
                                                       controls->desk[CONTROL_RIGHT_CTRL + pair]);
    }
    for (int control = 1; control < CONTROL_FIRST_PAD; control++) {
        set_control(controls, 0, control, controls->desk[control]);
    }
}

// 0 at the edge of the dead zone and 1 at full travel, so that slow movement is still possible.
static float past_dead_zone(float travel, float dead_zone) {
    return reel_clamp((travel - dead_zone) / (1 - dead_zone), 0, 1);
}

// The dead zone is round, so that it does not pull a stick towards the axes.
static float stick_value(const float *raw, control_id axis, float dead_zone) {
    const float *stick = raw + (axis < CONTROL_RIGHT_X ? CONTROL_LEFT_X : CONTROL_RIGHT_X);
    float travel = sqrtf(stick[0] * stick[0] + stick[1] * stick[1]);
    return travel > dead_zone ? raw[axis] / travel * past_dead_zone(travel, dead_zone) : 0;
}

static void refresh_pad(reel_controls *controls, int pad) {
    const float *raw = controls->pads[pad].raw;
    int player = player_of_pad(controls, pad);
    for (int button = CONTROL_FIRST_PAD; button <= CONTROL_RIGHT_TRIGGER; button++) {
        set_control(controls, player, button, past_dead_zone(raw[button], TRIGGER_DEAD_ZONE));
    }
    for (int axis = CONTROL_LEFT_X; axis <= CONTROL_RIGHT_Y; axis++) {
        float value = stick_value(raw, axis, controls->tuning.dead_zone);
        set_control(controls, player, axis, value);
        set_control(controls, player, control_half(axis, false), reel_max(-value, 0));
        set_control(controls, player, control_half(axis, true), reel_max(value, 0));
    }
}

// The strongest push each way counts, so two keys for "left" do not outvote one for "right".
static float action_value(const reel_controls *controls, const controls_action *action,
                          int player) {
    float highest = reel_max(action->driven[player], 0);
    float lowest = reel_min(action->driven[player], 0);
    for (int index = 0; index < action->lists[player].count; index++) {
        bindings_item item = action->lists[player].items[index];
        float value = controls->values[control_is_pad(item.control) ? player : 0][item.control];
        highest = reel_max(highest, item.negative ? -value : value);
        lowest = reel_min(lowest, item.negative ? -value : value);
    }
    return highest + lowest;
}

void controls_refresh(reel_controls *controls) {
    refresh_desk(controls);
    for (int pad = 0; pad < REEL_MAX_PLAYERS; pad++) {
        refresh_pad(controls, pad);
    }
    for (int index = 0; index < controls->action_count; index++) {
        controls_action *action = &controls->actions[index];
        for (int player = 0; player < REEL_MAX_PLAYERS; player++) {
            float value = action_value(controls, action, player);
            if (value != action->values[player] && !controls_is_look(action->name)) {
                queue_hold(&controls->queue, action->name, player, value);
            }
            action->values[player] = value;
        }
    }
}

static void turn_view(reel_controls *controls, const char *action, int player, float angle) {
    bool inverted = controls->tuning.invert_look && strcmp(action, "look_y") == 0;
    angle *= controls->tuning.look_sensitivity;
    queue_add(&controls->queue, action, player, inverted ? -angle : angle);
}

void reel_controls_advance(reel_controls *controls, float seconds) {
    static const char *const axes[] = {"look_x", "look_y"};
    for (int axis = 0; axis < REEL_COUNT(axes) && seconds > 0; axis++) {
        for (int player = 0; player < REEL_MAX_PLAYERS; player++) {
            float value = reel_controls_value(controls, axes[axis], player);
            turn_view(controls, axes[axis], player, value * REEL_LOOK_SPEED * seconds);
        }
    }
}

static void move_action(reel_controls *controls, const controls_action *action, int player,
                        control_id control, float amount) {
    for (int index = 0; index < action->lists[player].count; index++) {
        bindings_item item = action->lists[player].items[index];
        if (item.control != control) {
            continue;
        }
        float signed_amount = item.negative ? -amount : amount;
        if (controls_is_look(action->name)) {
            turn_view(controls, action->name, player, signed_amount * RADIANS_A_MOUSE_COUNT);
        } else {
            queue_add(&controls->queue, action->name, player, signed_amount);
        }
    }
}

static void set_desk(reel_controls *controls, control_id control, float value) {
    if (!controls_overhear(controls, control, 0, controls->desk[control], value)) {
        controls->desk[control] = value;
        controls_refresh(controls);
    }
}

// Each whole notch taps "mouse:wheel_up" or "mouse:wheel_down".
static void roll_wheel(reel_controls *controls, float notches) {
    float *remainder = &controls->wheel_remainder;
    float same_way = *remainder * notches > 0 ? *remainder : 0;
    *remainder = reel_clamp(same_way + notches, -QUEUE_DEPTH, QUEUE_DEPTH);
    control_id control = notches > 0 ? CONTROL_WHEEL_UP : CONTROL_WHEEL_DOWN;
    while (fabsf(*remainder) >= 1) {
        *remainder -= notches > 0 ? 1 : -1;
        set_desk(controls, control, 1);
        set_desk(controls, control, 0);
    }
}

static void move_relative(reel_controls *controls, control_id control, float amount) {
    if (!controls->listening.active) {
        queue_add(&controls->queue, control_name(control), 0, amount);
        for (int index = 0; index < controls->action_count; index++) {
            for (int player = 0; player < REEL_MAX_PLAYERS; player++) {
                move_action(controls, &controls->actions[index], player, control, amount);
            }
        }
    }
    if (control == CONTROL_WHEEL) {
        roll_wheel(controls, amount);
    }
}

static void plug_pad(reel_controls *controls, int pad, bool plugged) {
    int player = player_of_pad(controls, pad);
    controls->pads[pad] = (controls_pad){.plugged = plugged};
    controls->used_pad_last[player] &= plugged;
    queue_notice(&controls->queue, REEL_INPUT_EVENT_KIND_PAD, "", player, plugged);
    controls_refresh(controls);
}

static void set_pad(reel_controls *controls, int pad, control_id control, float value) {
    if (!controls->pads[pad].plugged) {
        plug_pad(controls, pad, true);
    }
    if (control >= CONTROL_FIRST_HALF) {
        int half = (int)control - CONTROL_FIRST_HALF;
        value = half % 2 ? value : -value;
        control = CONTROL_LEFT_X + half / 2;
    }
    int player = player_of_pad(controls, pad);
    controls_pad *device = &controls->pads[pad];
    bool is_choosing = controls->listening.active && controls->listening.binding.player == player;
    controls->used_pad_last[player] |= fabsf(value) > 0.5f;
    controls_overhear(controls, control, player, device->reported[control], value);
    device->reported[control] = value;
    device->muted[control] =
        (device->muted[control] || is_choosing) && fabsf(value) > LET_GO_TRAVEL;
    device->raw[control] = device->muted[control] ? 0 : value;
    controls_refresh(controls);
}

static void feed_control(reel_controls *controls, const reel_device_event *event) {
    control_id control = control_find(event->control);
    if (control_is_relative(control)) {
        move_relative(controls, control, event->value);
    } else if (control_is_pad(control)) {
        set_pad(controls, event->pad, control, reel_clamp(event->value, -1, 1));
    } else if (control != CONTROL_NONE) {
        if (control >= CONTROL_CTRL && control <= CONTROL_ALT) {
            control = CONTROL_LEFT_CTRL + (control - CONTROL_CTRL);
        }
        controls->used_pad_last[0] &= event->value == 0;
        set_desk(controls, control, event->value != 0);
    }
}

static void release_all(reel_controls *controls) {
    memset(controls->desk, 0, sizeof controls->desk);
    for (int pad = 0; pad < REEL_MAX_PLAYERS; pad++) {
        controls->pads[pad] = (controls_pad){.plugged = controls->pads[pad].plugged};
    }
    controls_stop_listening(controls);
    controls_refresh(controls);
}

static void store_label(reel_controls *controls, const reel_device_event *event) {
    control_id key = control_find(event->control);
    if (key < CONTROL_CTRL && strlen(event->text) < sizeof controls->key_labels[key]) {
        memcpy(controls->key_labels[key], event->text, strlen(event->text) + 1);
    }
}

void controls_send_pointer(reel_controls *controls) {
    if (controls->pointer_seen) {
        queue_notice(&controls->queue, REEL_INPUT_EVENT_KIND_POINTER, "x", 0,
                     controls->pointer.x * controls->pointer_scale.x + controls->pointer_offset.x);
        queue_notice(&controls->queue, REEL_INPUT_EVENT_KIND_POINTER, "y", 0,
                     controls->pointer.y * controls->pointer_scale.y + controls->pointer_offset.y);
    }
}

void reel_controls_map_pointer(reel_controls *controls, reel_vec2 scale, reel_vec2 offset) {
    if (scale.x != controls->pointer_scale.x || scale.y != controls->pointer_scale.y ||
        offset.x != controls->pointer_offset.x || offset.y != controls->pointer_offset.y) {
        controls->pointer_scale = scale;
        controls->pointer_offset = offset;
        controls_send_pointer(controls);
    }
}

void reel_controls_feed(reel_controls *controls, const reel_device_event *event) {
    if (!controls_is_player(event->pad) || !isfinite(event->value)) {
        return;
    }
    switch (event->kind) {
    case REEL_DEVICE_EVENT_KIND_CONTROL:
        feed_control(controls, event);
        break;
    case REEL_DEVICE_EVENT_KIND_POINTER:
        controls->pointer = event->position;
        controls->pointer_seen = true;
        controls_send_pointer(controls);
        break;
    case REEL_DEVICE_EVENT_KIND_TEXT:
        if (!controls->listening.active) {
            queue_type(&controls->queue, 0, event->text);
        }
        break;
    case REEL_DEVICE_EVENT_KIND_PAD:
        plug_pad(controls, event->pad, event->value != 0);
        break;
    case REEL_DEVICE_EVENT_KIND_FOCUS:
        if (event->value == 0) {
            release_all(controls);
        }
        break;
    case REEL_DEVICE_EVENT_KIND_LABEL:
        store_label(controls, event);
        break;
    case REEL_DEVICE_EVENT_KIND_REPEAT:
        break;
    }
}

void reel_controls_tune(reel_controls *controls, reel_controls_tuning tuning) {
    tuning.dead_zone = reel_clamp(tuning.dead_zone, 0, 0.95f);
    tuning.look_sensitivity = reel_clamp(tuning.look_sensitivity, 0, 1000);
    if (!controls_is_player(tuning.first_pad_player)) {
        tuning.first_pad_player = 0;
    }
    bool pads_move = tuning.first_pad_player != controls->tuning.first_pad_player;
    controls->tuning = tuning;
    for (int player = 0; pads_move && player < REEL_MAX_PLAYERS; player++) {
        queue_notice(&controls->queue, REEL_INPUT_EVENT_KIND_PAD, "", player,
                     reel_controls_pad(controls, player) >= 0);
    }
    controls_refresh(controls);
}
