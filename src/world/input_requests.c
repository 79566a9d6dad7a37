// What a game asks of the devices. What lasts is world state, so that a rewind puts it back; what
// happens once goes through the outbox.
#include "input/internal.h"
#include "world/input.h"

#include <stdio.h>
#include <string.h>

#include "reel_fields.h"

void reel_input_rumble(reel_world *world, const reel_rumble_def *def) {
    reel_rumble_def rumble;
    if (world_resolve(world, &reel_rumble_def_fields, def, &rumble, sizeof rumble)) {
        reel_world_send(world, &(reel_message){REEL_TOPIC_RUMBLE, "", &rumble, sizeof rumble});
    }
}

void reel_input_capture_mouse(reel_world *world, bool capture) {
    world_input_of(world)->wants_mouse = capture;
}

bool reel_input_mouse_captured(reel_world *world) {
    return world_input_of(world)->wants_mouse;
}

static bool make_binding(reel_world *world, const char *action, const char *controls, int player,
                         reel_binding *binding) {
    reel_error error;
    return world_input_check_player(world, player) &&
           (reel_binding_make(action ? action : "", controls ? controls : "", player, binding,
                              &error) ||
            reel_world_fail(world, "%s", error.message));
}

static reel_binding *open_binding(reel_world *world, const reel_binding *like) {
    world_input *input = world_input_of(world);
    for (int index = 0; index < input->binding_count; index++) {
        reel_binding *binding = &input->bindings[index];
        if (binding->player == like->player && strcmp(binding->action, like->action) == 0) {
            return binding;
        }
    }
    return WORLD_RESERVE(world, input->bindings, input->binding_capacity, input->binding_count + 1)
               ? &input->bindings[input->binding_count++]
               : NULL;
}

void reel_input_bind(reel_world *world, const char *action, const char *controls, int player) {
    world_input *input = world_input_of(world);
    reel_binding binding;
    reel_error error;
    if (!make_binding(world, action, controls, player, &binding)) {
        return;
    }
    if (!reel_input_state_declare(input->state, action, &error)) {
        reel_world_fail(world, "%s", error.message);
        return;
    }
    reel_binding *kept = open_binding(world, &binding);
    if (kept && memcmp(kept, &binding, sizeof binding) != 0) {
        *kept = binding;
        uint64_t hash = reel_hash_number(input->bindings_hash, (uint64_t)player);
        input->bindings_hash = reel_hash_text(reel_hash_text(hash, action), binding.controls);
    }
}

uint64_t reel_world_bindings(reel_world *world, const reel_binding **bindings, int *count) {
    const world_input *input = world_input_of(world);
    *bindings = input->bindings;
    *count = input->binding_count;
    return input->bindings_hash;
}

void reel_input_rebind(reel_world *world, const char *action, int player) {
    bool has_side = action && (action[0] == '-' || action[0] == '+');
    reel_binding binding;
    if (make_binding(world, has_side ? action + 1 : action, "", player, &binding) &&
        world_input_check(world, binding.action, player)) {
        reel_world_send(world, &(reel_message){REEL_TOPIC_REBIND, action, &player, sizeof player});
    }
}

void reel_input_assign(reel_world *world, const char *action, const char *controls, int player) {
    reel_binding binding;
    if (make_binding(world, action, controls, player, &binding) &&
        world_input_check(world, action, player)) {
        reel_world_send(world, &(reel_message){REEL_TOPIC_ASSIGN, "", &binding, sizeof binding});
    }
}

void reel_input_reset_bindings(reel_world *world) {
    reel_world_send(world, &(reel_message){REEL_TOPIC_RESET_BINDINGS, "", NULL, 0});
}
