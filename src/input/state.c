#include "input/state.h"

#include <string.h>

#include <reel/file.h>
#include <reel/hash.h>

#include "input/control.h"
#include "input/internal.h"

// Short of a quarter turn, so that "up" is never in doubt.
#define MAX_PITCH 1.55f
// Keeps sums of deltas, and pointers, finite.
#define MAX_AMOUNT 1e9f

static bool is_player(int player) {
    return player >= 0 && player < REEL_MAX_PLAYERS;
}

reel_look reel_look_turn(reel_look look, reel_vec2 turn) {
    double yaw = (double)look.yaw - turn.x;
    if (fabs(yaw) > (float)REEL_PI) {
        yaw = fmod(yaw, 2 * REEL_PI);
        yaw -= 2 * REEL_PI * floor(yaw / (2 * REEL_PI) + 0.5);
    }
    return (reel_look){(float)yaw, reel_clamp(look.pitch + turn.y, -MAX_PITCH, MAX_PITCH)};
}

// Where the channel is, or where it would go.
static int locate(const reel_input_state *state, const char *name, bool *found) {
    int low = 0;
    int high = state->channel_count;
    while (low < high) {
        int middle = (low + high) / 2;
        int order = strcmp(state->channels[middle].name, name);
        if (order == 0) {
            *found = true;
            return middle;
        }
        if (order < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *found = false;
    return low;
}

static state_channel *find_channel(const reel_input_state *state, const char *name) {
    bool found = false;
    int index = locate(state, name, &found);
    return found ? &state->channels[index] : NULL;
}

static state_channel *add_channel(reel_input_state *state, const char *name) {
    bool found = false;
    int index = locate(state, name, &found);
    if (!REEL_RESERVE(state->arena, state->channels, state->channel_capacity,
                      state->channel_count + 1)) {
        return NULL;
    }
    state_channel *channel = &state->channels[index];
    memmove(channel + 1, channel, (size_t)(state->channel_count - index) * sizeof *channel);
    memset(channel, 0, sizeof *channel);
    memcpy(channel->name, name, strlen(name) + 1);
    state->channel_count++;
    state->action_count += strchr(name, ':') == NULL;
    return channel;
}

static bool check_new_action(const reel_input_state *state, const char *name, reel_error *error) {
    if (state->action_count >= REEL_MAX_ACTIONS) {
        return reel_fail(error, "a game can have at most %d actions", REEL_MAX_ACTIONS);
    }
    return control_check_action_name(name, error);
}

bool reel_input_state_declare(reel_input_state *state, const char *action, reel_error *error) {
    if (!strchr(action, ':') && find_channel(state, action)) {
        return true;
    }
    return check_new_action(state, action, error) &&
           (add_channel(state, action) || reel_fail(error, "the world's memory is full"));
}

reel_input_state *reel_input_state_create(reel_arena *arena) {
    reel_input_state *state = reel_arena_alloc(arena, sizeof *state);
    if (!state) {
        return NULL;
    }
    state->arena = arena;
    for (const control_default *entry = control_defaults; entry->action; entry++) {
        if (!add_channel(state, entry->action)) {
            return NULL;
        }
    }
    return state;
}

static float slot_level(const state_slot *slot) {
    return reel_clamp(slot->held + slot->injected, -1, 1);
}

static void hold(state_slot *slot, float value, bool injected) {
    *(injected ? &slot->injected : &slot->held) = reel_clamp(value, -1, 1);
    int side = control_side(slot->side, slot_level(slot));
    if (side == slot->side) {
        return;
    }
    slot->released |= slot->side != 0;
    if (side != 0) {
        slot->pressed = true;
        slot->tap = slot_level(slot);
    }
    slot->side = (int8_t)side;
}

static bool apply_named(reel_input_state *state, const reel_input_event *event, bool injected) {
    state_channel *channel = find_channel(state, event->name);
    if (!channel) {
        if (!control_find(event->name) && !check_new_action(state, event->name, NULL)) {
            return true;
        }
        channel = add_channel(state, event->name);
        if (!channel) {
            return false;
        }
    }
    state_slot *slot = &channel->slots[event->player];
    if (event->kind == REEL_INPUT_EVENT_KIND_HELD) {
        hold(slot, event->value, injected);
    } else if (event->kind == REEL_INPUT_EVENT_KIND_DELTA) {
        slot->delta = reel_clamp(slot->delta + event->value, -MAX_AMOUNT, MAX_AMOUNT);
    }
    return true;
}

static void append_text(reel_input_player *player, const char *text) {
    size_t used = strlen(player->text);
    while (*text) {
        const char *start = text;
        bool broken = reel_utf8_next(&text) == 0xfffd && text - start == 1;
        size_t size = (size_t)(text - start);
        if (used + size >= sizeof player->text) {
            break;
        }
        if (!broken) {
            memcpy(player->text + used, start, size);
            used += size;
        }
    }
    player->text[used] = '\0';
}

static bool makes_sense(const reel_input_event *event) {
    return is_player(event->player) && isfinite(event->value) &&
           memchr(event->name, '\0', sizeof event->name);
}

static bool apply(reel_input_state *state, const reel_input_event *event, bool injected) {
    if (!makes_sense(event)) {
        return true;
    }
    reel_input_player *player = &state->players[event->player];
    switch (event->kind) {
    case REEL_INPUT_EVENT_KIND_HELD:
    case REEL_INPUT_EVENT_KIND_DELTA:
    case REEL_INPUT_EVENT_KIND_ACTION:
        return apply_named(state, event, injected);
    case REEL_INPUT_EVENT_KIND_TEXT:
        append_text(player, event->name);
        break;
    case REEL_INPUT_EVENT_KIND_POINTER:
        *(event->name[0] == 'x' ? &player->pointer.x : &player->pointer.y) =
            reel_clamp(event->value, -MAX_AMOUNT, MAX_AMOUNT);
        break;
    case REEL_INPUT_EVENT_KIND_PAD:
        player->has_pad = event->value != 0;
        break;
    case REEL_INPUT_EVENT_KIND_LISTENING:
        player->listening = event->value != 0;
        break;
    default:
        break;
    }
    return true;
}

static void forget_last_tick(reel_input_state *state) {
    for (int player = 0; player < REEL_MAX_PLAYERS; player++) {
        state->players[player].text[0] = '\0';
        for (int index = 0; index < state->channel_count; index++) {
            state_slot *slot = &state->channels[index].slots[player];
            *slot =
                (state_slot){.held = slot->held, .injected = slot->injected, .side = slot->side};
        }
    }
}

static float turn_of(const state_slot *slot, float seconds) {
    return slot->delta + slot_level(slot) * REEL_LOOK_SPEED * seconds;
}

static void turn_views(reel_input_state *state, float seconds) {
    const state_channel *across = find_channel(state, "look_x");
    const state_channel *upwards = find_channel(state, "look_y");
    for (int player = 0; player < REEL_MAX_PLAYERS; player++) {
        reel_vec2 turn = {turn_of(&across->slots[player], seconds),
                          turn_of(&upwards->slots[player], seconds)};
        state->players[player].look = reel_look_turn(state->players[player].look, turn);
    }
}

bool reel_input_state_tick(reel_input_state *state, const reel_input_event *events, int count,
                           float seconds) {
    forget_last_tick(state);
    bool fitted = true;
    for (int index = 0; index < count; index++) {
        fitted &= apply(state, &events[index], false);
    }
    for (int index = 0; index < state->injected_count; index++) {
        fitted &= apply(state, &state->injected[index], true);
    }
    state->injected_count = 0;
    turn_views(state, seconds);
    return fitted;
}

bool reel_input_state_inject(reel_input_state *state, const reel_input_event *event) {
    if (!makes_sense(event)) {
        return true;
    }
    if (!REEL_RESERVE(state->arena, state->injected, state->injected_capacity,
                      state->injected_count + 1)) {
        return false;
    }
    state->injected[state->injected_count++] = *event;
    return true;
}

bool reel_input_state_check(const reel_input_state *state, const char *name, reel_error *error) {
    if (find_channel(state, name)) {
        return true;
    }
    if (strchr(name, ':')) {
        return control_require(name, error) != CONTROL_NONE;
    }
    reel_suggestion suggestion = {.wanted = name};
    for (int index = 0; index < state->channel_count; index++) {
        if (!strchr(state->channels[index].name, ':')) {
            reel_suggestion_offer(&suggestion, state->channels[index].name);
        }
    }
    control_id key = control_find_key(name);
    if (key != CONTROL_NONE) {
        return reel_fail(error, "there is no action '%s' (did you mean '%s'?)", name,
                         control_name(key));
    }
    return reel_fail(error, "there is no action '%s'%s", name, suggestion.hint);
}

reel_input_reading reel_input_state_read(const reel_input_state *state, const char *name,
                                         int player) {
    const state_channel *channel = is_player(player) ? find_channel(state, name) : NULL;
    if (!channel) {
        return (reel_input_reading){0};
    }
    const state_slot *slot = &channel->slots[player];
    bool tapped = slot->pressed && slot->side == 0;
    return (reel_input_reading){.value = (tapped ? slot->tap : slot_level(slot)) + slot->delta,
                                .down = slot->side != 0 || slot->pressed,
                                .pressed = slot->pressed,
                                .released = slot->released};
}

reel_vec2 reel_input_state_vector(const reel_input_state *state, const char *x, const char *y,
                                  int player) {
    reel_vec2 vector = {reel_input_state_read(state, x, player).value,
                        reel_input_state_read(state, y, player).value};
    float length = sqrtf(vector.x * vector.x + vector.y * vector.y);
    return length > 1 ? (reel_vec2){vector.x / length, vector.y / length} : vector;
}

const reel_input_player *reel_input_state_player(const reel_input_state *state, int player) {
    return is_player(player) ? &state->players[player] : NULL;
}

void reel_input_state_set_look(reel_input_state *state, int player, reel_look look) {
    if (is_player(player) && isfinite(look.yaw) && isfinite(look.pitch)) {
        state->players[player].look = reel_look_turn(look, (reel_vec2){0, 0});
    }
}

static uint64_t hash_channel(uint64_t hash, const state_channel *channel) {
    for (int player = 0; player < REEL_MAX_PLAYERS; player++) {
        const state_slot *slot = &channel->slots[player];
        if (slot->held != 0 || slot->injected != 0 || slot->delta != 0 || slot->pressed ||
            slot->released) {
            float values[] = {(float)player, slot->held, slot->injected, slot->delta,
                              slot->tap,     slot->side, slot->pressed,  slot->released};
            hash = reel_hash_bytes(reel_hash_text(hash, channel->name), values, sizeof values);
        }
    }
    return hash;
}

uint64_t reel_input_state_hash(const reel_input_state *state, uint64_t hash) {
    for (int index = 0; index < state->channel_count; index++) {
        hash = hash_channel(hash, &state->channels[index]);
    }
    for (int index = 0; index < state->injected_count; index++) {
        const reel_input_event *event = &state->injected[index];
        float values[] = {(float)event->kind, (float)event->player, event->value};
        hash = reel_hash_bytes(reel_hash_text(hash, event->name), values, sizeof values);
    }
    for (int index = 0; index < REEL_MAX_PLAYERS; index++) {
        const reel_input_player *player = &state->players[index];
        float values[] = {player->look.yaw,  player->look.pitch, player->pointer.x,
                          player->pointer.y, player->has_pad,    player->listening};
        hash = reel_hash_bytes(reel_hash_text(hash, player->text), values, sizeof values);
    }
    return hash;
}
