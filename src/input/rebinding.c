// Controls: showing a player their bindings, and letting them choose others.
#include "input/controls_private.h"

#include <stdio.h>
#include <string.h>

// A stick or trigger must go this far to be chosen, so that a wobble does not choose it.
#define CHOOSING_TRAVEL 0.6f

static const char *without_sign(const char *action) {
    return action + (action[0] == '-' || action[0] == '+');
}

void controls_stop_listening(reel_controls *controls) {
    if (controls->listening.active) {
        controls->listening.active = false;
        queue_notice(&controls->queue, REEL_INPUT_EVENT_KIND_LISTENING, "",
                     controls->listening.binding.player, 0);
    }
}

bool reel_controls_listen(reel_controls *controls, const char *action, int player,
                          reel_error *error) {
    const controls_action *found =
        controls_require_action(controls, without_sign(action), player, error);
    if (!found) {
        return false;
    }
    controls_stop_listening(controls);
    controls->listening = (controls_listening){
        .active = true, .negative = action[0] == '-', .binding.player = player};
    memcpy(controls->listening.binding.action, found->name, sizeof found->name);
    queue_notice(&controls->queue, REEL_INPUT_EVENT_KIND_LISTENING, "", player, 1);
    return true;
}

static void choose(reel_controls *controls, control_id control) {
    controls_listening *listening = &controls->listening;
    reel_binding *binding = &listening->binding;
    const controls_action *action = controls_find_action(controls, binding->action);
    bindings_list list = bindings_replace(&action->lists[binding->player],
                                          (bindings_item){control, listening->negative});
    bindings_print(&list, binding->controls);
    listening->chosen = reel_controls_bind(controls, REEL_BINDING_LAYER_PLAYER, binding->action,
                                           binding->player, binding->controls, NULL);
}

bool controls_overhear(reel_controls *controls, control_id control, int player, float before,
                       float value) {
    bool goes_down = fabsf(before) < CHOOSING_TRAVEL && fabsf(value) >= CHOOSING_TRAVEL;
    bool is_theirs = !control_is_pad(control) || player == controls->listening.binding.player;
    if (!controls->listening.active || !goes_down || !is_theirs) {
        return false;
    }
    if (control != CONTROL_ESCAPE) {
        choose(controls, control_is_stick(control) ? control_half(control, value > 0) : control);
    }
    controls_stop_listening(controls);
    return true;
}

bool reel_controls_chosen(reel_controls *controls, reel_binding *binding) {
    bool chosen = controls->listening.chosen;
    if (chosen) {
        *binding = controls->listening.binding;
        controls->listening.chosen = false;
    }
    return chosen;
}

// The first control on one kind of device that pushes an action one way. A stick pushes both ways.
static control_id first_control(const bindings_list *list, bool on_pad, bool negative) {
    for (int index = 0; index < list->count; index++) {
        bindings_item item = list->items[index];
        bool two_way = control_is_stick(item.control) || control_is_relative(item.control);
        if (control_is_pad(item.control) == on_pad && (two_way || item.negative == negative)) {
            return item.control;
        }
    }
    return CONTROL_NONE;
}

static void label_control(const reel_controls *controls, control_id control,
                          char label[REEL_INPUT_NAME_SIZE]) {
    if (control == CONTROL_NONE) {
        label[0] = '\0';
    } else if (control < CONTROL_CTRL && controls->key_labels[control][0]) {
        snprintf(label, REEL_INPUT_NAME_SIZE, "%s", controls->key_labels[control]);
    } else {
        control_label(control, label);
    }
}

// Writes the label for one kind of device, or returns false if nothing on it is bound.
static bool label_device(const reel_controls *controls, const bindings_list *list, char sign,
                         bool on_pad, char *label, size_t size) {
    control_id negative = sign == '+' ? CONTROL_NONE : first_control(list, on_pad, true);
    control_id positive = sign == '-' ? CONTROL_NONE : first_control(list, on_pad, false);
    if (negative == positive) {
        negative = CONTROL_NONE;
    }
    char sides[2][REEL_INPUT_NAME_SIZE];
    label_control(controls, negative, sides[0]);
    label_control(controls, positive, sides[1]);
    snprintf(label, size, "%s%s%s", sides[0], negative && positive ? "/" : "", sides[1]);
    return negative || positive;
}

bool reel_controls_label(const reel_controls *controls, const char *action, int player, char *label,
                         size_t size) {
    bindings_list list = {.items = {{control_find(action), false}}, .count = 1};
    if (list.items[0].control == CONTROL_NONE) {
        const controls_action *found = controls_find_action(controls, without_sign(action));
        if (!found || !controls_is_player(player)) {
            return false;
        }
        list = found->lists[player];
    }
    bool on_pad = controls_is_player(player) && controls->used_pad_last[player];
    if (!label_device(controls, &list, action[0], on_pad, label, size) &&
        !label_device(controls, &list, action[0], !on_pad, label, size)) {
        snprintf(label, size, "(none)");
    }
    return true;
}
