// Controls: their actions, and what goes to the world.
#include "input/controls_private.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "input/internal.h"
#include "input/state.h"

reel_controls *reel_controls_create(reel_error *error) {
    reel_controls *controls = calloc(1, sizeof *controls);
    if (!controls) {
        reel_fail(error, "out of memory");
        return NULL;
    }
    controls->tuning = (reel_controls_tuning){.dead_zone = 0.2f, .look_sensitivity = 1};
    controls->pointer_scale = (reel_vec2){1, 1};
    for (const control_default *entry = control_defaults; entry->action; entry++) {
        if (!reel_controls_bind(controls, REEL_BINDING_LAYER_ENGINE, entry->action, 0,
                                entry->bindings, error)) {
            reel_controls_destroy(controls);
            return NULL;
        }
    }
    return controls;
}

void reel_controls_destroy(reel_controls *controls) {
    if (controls) {
        queue_free(&controls->queue);
        queue_free(&controls->view_queue);
        free(controls->table.entries);
        free(controls->actions);
        free(controls);
    }
}

controls_action *controls_find_action(const reel_controls *controls, const char *name) {
    for (int index = 0; index < controls->action_count; index++) {
        if (strcmp(controls->actions[index].name, name) == 0) {
            return &controls->actions[index];
        }
    }
    return NULL;
}

static bool check_player(int player, reel_error *error) {
    return controls_is_player(player) ||
           reel_fail(error, "there are only %d players", REEL_MAX_PLAYERS);
}

controls_action *controls_require_action(const reel_controls *controls, const char *name,
                                         int player, reel_error *error) {
    controls_action *action = controls_find_action(controls, name);
    if (action) {
        return check_player(player, error) ? action : NULL;
    }
    reel_suggestion suggestion = {.wanted = name};
    for (int index = 0; index < controls->action_count; index++) {
        reel_suggestion_offer(&suggestion, controls->actions[index].name);
    }
    reel_fail(error, "there is no action '%s'%s", name, suggestion.hint);
    return NULL;
}

bool controls_is_look(const char *action) {
    return strcmp(action, "look_x") == 0 || strcmp(action, "look_y") == 0;
}

static controls_action *open_action(reel_controls *controls, const char *name, reel_error *error) {
    controls_action *action = controls_find_action(controls, name);
    if (action) {
        return action;
    }
    if (controls->action_count == REEL_MAX_ACTIONS) {
        reel_fail(error, "a game can have at most %d actions", REEL_MAX_ACTIONS);
        return NULL;
    }
    if (!REEL_RESERVE(NULL, controls->actions, controls->action_capacity,
                      controls->action_count + 1)) {
        reel_fail(error, "out of memory");
        return NULL;
    }
    action = &controls->actions[controls->action_count++];
    snprintf(action->name, sizeof action->name, "%s", name);
    queue_notice(&controls->view_queue, REEL_INPUT_EVENT_KIND_ACTION, name, 0, 0);
    return action;
}

static void resolve_bindings(reel_controls *controls) {
    for (int index = 0; index < controls->action_count; index++) {
        controls_action *action = &controls->actions[index];
        for (int player = 0; player < REEL_MAX_PLAYERS; player++) {
            action->lists[player] = bindings_in_force(&controls->table, action->name, player);
        }
    }
    controls_refresh(controls);
}

static bool put_binding(reel_controls *controls, reel_binding_layer layer, const char *action,
                        int player, const char *bindings, reel_error *error) {
    bindings_entry entry = {.layer = layer, .player = player};
    if (!check_player(player, error) || !control_check_action_name(action, error) ||
        !bindings_parse(bindings, &entry.list, error)) {
        return false;
    }
    // A player's file may name an action that the game no longer has, or has not declared yet.
    if (layer != REEL_BINDING_LAYER_PLAYER) {
        controls_action *opened = open_action(controls, action, error);
        if (!opened) {
            return false;
        }
        if (layer == REEL_BINDING_LAYER_GAME && !opened->in_game_file) {
            opened->in_game_file = true;
            queue_notice(&controls->queue, REEL_INPUT_EVENT_KIND_ACTION, action, 0, 0);
        }
    }
    snprintf(entry.action, sizeof entry.action, "%s", action);
    return bindings_put(&controls->table, &entry) || reel_fail(error, "out of memory");
}

bool reel_controls_bind(reel_controls *controls, reel_binding_layer layer, const char *action,
                        int player, const char *bindings, reel_error *error) {
    bool is_bound = put_binding(controls, layer, action, player, bindings, error);
    resolve_bindings(controls);
    return is_bound;
}

bool reel_controls_replace(reel_controls *controls, reel_binding_layer layer,
                           const reel_binding *bindings, int count, reel_error *error) {
    bool all_bound = true;
    bindings_remove_layer(&controls->table, layer);
    for (int index = 0; index < count; index++) {
        const reel_binding *binding = &bindings[index];
        all_bound &= put_binding(controls, layer, binding->action, binding->player,
                                 binding->controls, error);
    }
    resolve_bindings(controls);
    return all_bound;
}

void reel_controls_clear(reel_controls *controls, reel_binding_layer layer) {
    reel_controls_replace(controls, layer, NULL, 0, NULL);
}

bool reel_controls_binding(const reel_controls *controls, const char *action, int player,
                           reel_binding *binding) {
    const controls_action *found = controls_require_action(controls, action, player, NULL);
    if (found) {
        *binding = (reel_binding){.player = player};
        memcpy(binding->action, found->name, sizeof binding->action);
        bindings_print(&found->lists[player], binding->controls);
    }
    return found != NULL;
}

static bool drive_named(reel_controls *controls, const reel_input_event *event, reel_error *error) {
    if (control_find(event->name) != CONTROL_NONE) {
        int pad = event->player + REEL_MAX_PLAYERS - controls->tuning.first_pad_player;
        reel_device_event change = {.pad = pad % REEL_MAX_PLAYERS, .value = event->value};
        memcpy(change.control, event->name, sizeof change.control);
        reel_controls_feed(controls, &change);
        return true;
    }
    controls_action *action = controls_require_action(controls, event->name, event->player, error);
    if (action && event->kind == REEL_INPUT_EVENT_KIND_DELTA) {
        queue_add(&controls->queue, event->name, event->player, event->value);
    } else if (action) {
        action->driven[event->player] = reel_clamp(event->value, -1, 1);
        controls_refresh(controls);
    }
    return action != NULL;
}

bool reel_controls_drive(reel_controls *controls, const reel_input_event *event,
                         reel_error *error) {
    if (!check_player(event->player, error)) {
        return false;
    }
    if (!isfinite(event->value)) {
        return reel_fail(error, "the value for '%s' is not a finite number", event->name);
    }
    if (event->kind == REEL_INPUT_EVENT_KIND_TEXT) {
        queue_type(&controls->queue, event->player, event->name);
    } else if (event->kind == REEL_INPUT_EVENT_KIND_POINTER ||
               event->kind == REEL_INPUT_EVENT_KIND_SETTINGS) {
        queue_notice(&controls->queue, event->kind, event->name, event->player, event->value);
    } else {
        return drive_named(controls, event, error);
    }
    return true;
}

reel_vec2 reel_controls_pending_look(const reel_controls *controls, int player) {
    return (reel_vec2){queue_delta(&controls->queue, "look_x", player),
                       queue_delta(&controls->queue, "look_y", player)};
}

float reel_controls_value(const reel_controls *controls, const char *name, int player) {
    if (!controls_is_player(player)) {
        return 0;
    }
    const controls_action *action = controls_find_action(controls, name);
    return action ? action->values[player] : controls->values[player][control_find(name)];
}

const reel_input_event *reel_controls_take(reel_controls *controls, int *count) {
    return queue_take(&controls->queue, count);
}

void reel_controls_start_view(reel_controls *controls) {
    input_queue *queue = controls->queue.mirror = &controls->view_queue;
    queue_clear(queue);
    for (int index = 0; index < controls->action_count; index++) {
        queue_notice(queue, REEL_INPUT_EVENT_KIND_ACTION, controls->actions[index].name, 0, 0);
    }
    for (int player = 0; player < REEL_MAX_PLAYERS; player++) {
        queue_notice(queue, REEL_INPUT_EVENT_KIND_PAD, "", player,
                     reel_controls_pad(controls, player) >= 0);
    }
    controls_send_pointer(controls);
}

const reel_input_event *reel_controls_take_for_view(reel_controls *controls, int *count) {
    return queue_take(&controls->view_queue, count);
}

void reel_controls_withhold(reel_controls *controls) {
    queue_withhold(&controls->queue);
}

static void resync_player(reel_controls *controls, const reel_input_state *state, int player) {
    input_queue *queue = &controls->queue;
    for (int index = 0; index < state->channel_count; index++) {
        const state_channel *channel = &state->channels[index];
        float held = channel->slots[player].held;
        if (held != 0) {
            const char *name = channel->name;
            queue_assume(queue, name, player, (queue_level){held, control_side(0, held)});
            queue_hold(queue, name, player,
                       controls_is_look(name) ? 0 : reel_controls_value(controls, name, player));
        }
    }
    for (int control = 1; control < CONTROL_COUNT; control++) {
        if (controls->values[player][control] != 0) {
            queue_hold(queue, control_name(control), player, controls->values[player][control]);
        }
    }
    for (int index = 0; index < controls->action_count; index++) {
        const controls_action *action = &controls->actions[index];
        if (action->values[player] != 0 && !controls_is_look(action->name)) {
            queue_hold(queue, action->name, player, action->values[player]);
        }
    }
    bool has_pad = reel_controls_pad(controls, player) >= 0;
    if (state->players[player].has_pad != has_pad) {
        queue_notice(queue, REEL_INPUT_EVENT_KIND_PAD, "", player, has_pad);
    }
    if (state->players[player].listening) {
        queue_notice(queue, REEL_INPUT_EVENT_KIND_LISTENING, "", player, 0);
    }
}

void reel_controls_resync(reel_controls *controls, const reel_input_state *state) {
    queue_clear(&controls->queue);
    controls->listening.active = false;
    for (int index = 0; index < controls->action_count; index++) {
        const controls_action *action = &controls->actions[index];
        if (action->in_game_file && !reel_input_state_check(state, action->name, NULL)) {
            queue_notice(&controls->queue, REEL_INPUT_EVENT_KIND_ACTION, action->name, 0, 0);
        }
    }
    for (int player = 0; player < REEL_MAX_PLAYERS; player++) {
        resync_player(controls, state, player);
    }
    controls_send_pointer(controls);
    queue_notice(&controls->queue, REEL_INPUT_EVENT_KIND_SETTINGS, "", 0, 0);
}

const char *reel_controls_action(const reel_controls *controls, int index) {
    return index >= 0 && index < controls->action_count ? controls->actions[index].name : NULL;
}
