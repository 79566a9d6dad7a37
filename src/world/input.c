// The input system: reading what the players do, and doing it for them.
#include "world/input.h"
#include "input/internal.h"
#include "world/internal.h"

#include <stdio.h>
#include <string.h>

static void create(reel_world *world) {
    world_input *input = world_alloc(world, sizeof *input);
    world->state->systems[WORLD_SYSTEM_INPUT] = input;
    if (input && !(input->state = reel_input_state_create(world->arena))) {
        reel_world_fail_full(world);
    }
}

static void begin_tick(reel_world *world, const reel_tick_input *tick) {
    const reel_input_event *events = tick ? tick->events : NULL;
    int count = tick ? tick->event_count : 0;
    for (int index = 0; index < count; index++) {
        if (events[index].kind == REEL_INPUT_EVENT_KIND_SETTINGS) {
            world_settings_forget(world);
        }
    }
    float seconds = 1 / (float)world->def.tick_rate;
    if (!reel_input_state_tick(world_input_of(world)->state, events, count, seconds)) {
        reel_world_fail_full(world);
    }
}

static uint64_t hash_input(reel_world *world, uint64_t hash) {
    const world_input *input = world_input_of(world);
    hash = reel_hash_number(reel_hash_number(hash, input->bindings_hash), input->wants_mouse);
    return reel_input_state_hash(input->state, hash);
}

const world_system world_input_system = {
    .create = create, .begin_tick = begin_tick, .hash = hash_input};

const reel_input_state *reel_world_input_state(reel_world *world) {
    return world_input_of(world)->state;
}

bool world_input_check_player(reel_world *world, int player) {
    return (player >= 0 && player < REEL_MAX_PLAYERS) ||
           reel_world_fail(world, "there is no such player: a game has %d", REEL_MAX_PLAYERS);
}

bool world_input_check(reel_world *world, const char *name, int player) {
    reel_error error;
    return world_input_check_player(world, player) &&
           (reel_input_state_check(world_input_of(world)->state, name ? name : "", &error) ||
            reel_world_fail(world, "%s", error.message));
}

static reel_input_reading read_input(reel_world *world, const char *name, int player) {
    return world_input_check(world, name, player)
               ? reel_input_state_read(world_input_of(world)->state, name, player)
               : (reel_input_reading){0};
}

bool reel_input_down(reel_world *world, const char *name, int player) {
    return read_input(world, name, player).down;
}

bool reel_input_pressed(reel_world *world, const char *name, int player) {
    return read_input(world, name, player).pressed;
}

bool reel_input_released(reel_world *world, const char *name, int player) {
    return read_input(world, name, player).released;
}

float reel_input_axis(reel_world *world, const char *name, int player) {
    return read_input(world, name, player).value;
}

reel_vec2 reel_input_vector(reel_world *world, const char *x, const char *y, int player) {
    return world_input_check(world, x, player) && world_input_check(world, y, player)
               ? reel_input_state_vector(world_input_of(world)->state, x, y, player)
               : (reel_vec2){0, 0};
}

reel_vec2 reel_input_move(reel_world *world, int player) {
    return reel_input_vector(world, "move_x", "move_y", player);
}

reel_vec2 reel_input_move_2d(reel_world *world, int player) {
    reel_vec2 push = reel_input_move(world, player);
    return (reel_vec2){push.x, 0 - push.y};
}

static const reel_input_player *read_player(reel_world *world, int player) {
    static const reel_input_player nobody = {0};
    return world_input_check_player(world, player)
               ? reel_input_state_player(world_input_of(world)->state, player)
               : &nobody;
}

reel_look reel_input_look(reel_world *world, int player) {
    return read_player(world, player)->look;
}

void reel_input_set_look(reel_world *world, float yaw, float pitch, int player) {
    reel_look look = {yaw, pitch};
    if (world_input_check_player(world, player) &&
        world_check_finite(world, "a look angle", &look, sizeof look)) {
        reel_input_state_set_look(world_input_of(world)->state, player, look);
    }
}

reel_vec2 reel_input_pointer(reel_world *world, int player) {
    return read_player(world, player)->pointer;
}

const char *reel_input_text(reel_world *world, int player) {
    return read_player(world, player)->text;
}

bool reel_input_has_pad(reel_world *world, int player) {
    return read_player(world, player)->has_pad;
}

bool reel_input_is_rebinding(reel_world *world, int player) {
    return read_player(world, player)->listening;
}

static void inject(reel_world *world, reel_input_event_kind kind, const char *name, float value,
                   int player) {
    reel_input_event event = {.kind = kind, .player = player, .value = value};
    snprintf(event.name, sizeof event.name, "%s", name);
    if (world_check_finite(world, "an input's value", &value, sizeof value) &&
        !reel_input_state_inject(world_input_of(world)->state, &event)) {
        reel_world_fail_full(world);
    }
}

void reel_input_hold(reel_world *world, const char *name, float value, int player) {
    if (world_input_check(world, name, player)) {
        inject(world, REEL_INPUT_EVENT_KIND_HELD, name, value, player);
    }
}

void reel_input_let_go(reel_world *world, const char *name, int player) {
    reel_input_hold(world, name, 0, player);
}

void reel_input_tap(reel_world *world, const char *name, int player) {
    reel_input_hold(world, name, 1, player);
    reel_input_hold(world, name, 0, player);
}

void reel_input_point(reel_world *world, reel_vec2 position, int player) {
    if (world_input_check_player(world, player)) {
        inject(world, REEL_INPUT_EVENT_KIND_POINTER, "x", position.x, player);
        inject(world, REEL_INPUT_EVENT_KIND_POINTER, "y", position.y, player);
    }
}

void reel_input_type(reel_world *world, const char *text, int player) {
    if (!world_input_check_player(world, player) || !text) {
        return;
    }
    if (strlen(text) > REEL_MAX_TYPED_SIZE) {
        reel_world_fail(world, "type at most %d bytes in a tick", REEL_MAX_TYPED_SIZE);
        return;
    }
    while (*text) {
        char character[5] = {0};
        const char *start = text;
        reel_utf8_next(&text);
        memcpy(character, start, (size_t)(text - start));
        inject(world, REEL_INPUT_EVENT_KIND_TEXT, character, 0, player);
    }
}
