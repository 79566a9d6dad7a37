// Which GUI gets a player's pointer and keys.
#include "guis.h"
#include "world/internal.h"

#include <reel/collision.h>
#include <reel/input.h>

// A body that is this close to a screen is its own housing, in metres.
#define HOUSING_DEPTH 0.02f

// Directions are controls, not "move_x" and "move_y", because those are letters too.
static const struct key_binding {
    reel_gui_key key;
    const char *controls[3];
} key_bindings[] = {
    {REEL_GUI_KEY_CANCEL, {"cancel"}},
    {REEL_GUI_KEY_UP, {"key:up", "pad:up", "pad:left_stick_up"}},
    {REEL_GUI_KEY_DOWN, {"key:down", "pad:down", "pad:left_stick_down"}},
    {REEL_GUI_KEY_LEFT, {"key:left", "pad:left", "pad:left_stick_left"}},
    {REEL_GUI_KEY_RIGHT, {"key:right", "pad:right", "pad:left_stick_right"}},
    {REEL_GUI_KEY_NEXT, {"pad:right_bumper"}},
    {REEL_GUI_KEY_PREVIOUS, {"pad:left_bumper"}},
    {REEL_GUI_KEY_HOME, {"key:home"}},
    {REEL_GUI_KEY_END, {"key:end"}},
    {REEL_GUI_KEY_BACKSPACE, {"key:backspace"}},
    {REEL_GUI_KEY_DELETE, {"key:delete"}},
};

static reel_input_reading read_control(reel_world *world, const world_gui *gui, const char *name) {
    return reel_input_state_read(reel_world_input_state(world), name, gui->player);
}

// Only a new press counts, so the key that opened a menu presses nothing in it.
static void feed_key(reel_world *world, const world_gui *gui, const struct key_binding *binding,
                     bool may_press) {
    bool is_pressed = false, is_down = false;
    for (int i = 0; i < REEL_COUNT(binding->controls) && binding->controls[i]; i++) {
        reel_input_reading reading = read_control(world, gui, binding->controls[i]);
        is_pressed |= reading.pressed;
        is_down |= reading.down;
    }
    if (is_pressed || !is_down)
        reel_gui_state_key(gui->state, binding->key, false);
    if (is_pressed && may_press)
        reel_gui_state_key(gui->state, binding->key, true);
}

static void tap(const world_gui *gui, reel_gui_key key) {
    reel_gui_state_key(gui->state, key, true);
    reel_gui_state_key(gui->state, key, false);
}

static void feed_keys(reel_world *world, const world_gui *gui, bool has_keys) {
    // "confirm" has the space bar.
    static const struct key_binding confirm = {REEL_GUI_KEY_CONFIRM, {"confirm"}};
    static const struct key_binding enter = {REEL_GUI_KEY_CONFIRM,
                                             {"key:enter", "key:keypad_enter", "pad:a"}};
    if (has_keys)
        reel_gui_state_type(gui->state, reel_input_text(world, gui->player));
    feed_key(world, gui, reel_gui_state_describe(gui->state).is_typing ? &enter : &confirm,
             has_keys);
    for (int i = 0; i < REEL_COUNT(key_bindings); i++)
        feed_key(world, gui, &key_bindings[i], has_keys);
    if (has_keys && read_control(world, gui, "key:tab").pressed)
        tap(gui,
            read_control(world, gui, "key:shift").down ? REEL_GUI_KEY_PREVIOUS : REEL_GUI_KEY_NEXT);
}

static void feed_buttons(reel_world *world, const world_gui *gui, const char *click,
                         bool has_pointer) {
    feed_key(world, gui, &(struct key_binding){REEL_GUI_KEY_CLICK, {click}}, has_pointer);
    if (has_pointer && read_control(world, gui, "mouse:wheel_up").pressed)
        tap(gui, REEL_GUI_KEY_SCROLL_UP);
    if (has_pointer && read_control(world, gui, "mouse:wheel_down").pressed)
        tap(gui, REEL_GUI_KEY_SCROLL_DOWN);
}

// What the GUIs further up have left of one player's input.
typedef struct claims {
    int player;
    bool has_pointer, has_keys;
} claims;

static bool listens(reel_world *world, const world_gui *gui, int player) {
    return gui->player == player && !gui->is_manual && guis_is_shown(world, gui) &&
           (reel_gui_state_describe(gui->state).is_interactive || guis_is_menu(world, gui));
}

static void feed_screen(reel_world *world, world_gui *gui, claims *left) {
    bool is_menu = guis_is_menu(world, gui);
    bool has_pointer =
        left->has_pointer && (is_menu || reel_paused(world) || !reel_input_mouse_captured(world));
    reel_vec2 pointer = reel_input_pointer(world, gui->player);
    bool is_used = pointer.x != gui->pointer.x || pointer.y != gui->pointer.y ||
                   read_control(world, gui, "mouse:left").pressed ||
                   read_control(world, gui, "mouse:wheel").value != 0;
    gui->pointer = pointer;
    if (is_used || !has_pointer)
        reel_gui_state_point(gui->state, has_pointer ? &pointer : NULL);
    feed_buttons(world, gui, "mouse:left", has_pointer);
    bool wants_keys = is_menu || reel_gui_state_describe(gui->state).is_typing;
    feed_keys(world, gui, left->has_keys && wants_keys);
    left->has_keys &= !wants_keys;
    left->has_pointer &= !is_menu && !reel_gui_state_is_pointed_at(gui->state);
}

// With a camera that the player turns, they aim with the middle of the screen.
static reel_ray aim_of(reel_world *world, int player) {
    if (world->state->cameras[player].def.look || reel_input_mouse_captured(world))
        return (reel_ray){reel_camera_position(world, player), reel_camera_forward(world, player)};
    return reel_camera_ray(world, reel_input_pointer(world, player), player);
}

static bool is_blocked(reel_world *world, const world_gui *gui, reel_ray ray, float distance) {
    reel_filter_def filter = {.ignore = world->state->cameras[gui->player].def.follow};
    if (!reel_entity_exists(world, filter.ignore))
        filter.ignore.id = 0;
    reel_vec3 end = reel_vec3_add_scaled(ray.origin, ray.direction, distance - HOUSING_DEPTH);
    reel_hit hit;
    if (distance <= HOUSING_DEPTH || !reel_raycast(world, ray.origin, end, &filter, &hit))
        return false;
    for (reel_entity own = gui->entity; own.id; own = reel_entity_parent(world, own))
        if (own.id == hit.entity.id)
            return false;
    return true;
}

static world_gui *find_aimed_at(reel_world *world, int player, screen_hit *nearest) {
    world_guis *guis = guis_of(world);
    world_gui *found = NULL;
    reel_ray ray = {0};
    for (int i = 0; i < guis->open.count; i++) {
        world_gui *gui = &guis->open.items[i];
        if (!gui->entity.id || !listens(world, gui, player))
            continue;
        ray = aim_of(world, player);
        screen_hit hit;
        if (screens_trace(world, gui->entity, gui->canvas, ray, &hit) &&
            (gui->reach == 0 || hit.distance <= gui->reach) &&
            (!found || hit.distance < nearest->distance)) {
            found = gui;
            *nearest = hit;
        }
    }
    return found && !is_blocked(world, found, ray, nearest->distance) ? found : NULL;
}

static void feed_surfaces(reel_world *world, claims left) {
    world_guis *guis = guis_of(world);
    screen_hit hit = {0};
    bool can_aim = left.has_pointer && !reel_paused(world);
    const world_gui *aimed_at = can_aim ? find_aimed_at(world, left.player, &hit) : NULL;
    for (int i = 0; i < guis->open.count; i++) {
        world_gui *gui = &guis->open.items[i];
        if (!gui->entity.id || !listens(world, gui, left.player))
            continue;
        gui->is_aimed_at = gui == aimed_at;
        reel_gui_state_point(gui->state, gui->is_aimed_at ? &hit.point : NULL);
        // Looking away is how a player stops typing.
        if (!gui->is_aimed_at && reel_gui_state_describe(gui->state).is_typing)
            reel_gui_state_set_focus(gui->state, "", NULL);
        feed_buttons(world, gui, gui->click, gui->is_aimed_at);
        feed_keys(world, gui, left.has_keys && reel_gui_state_describe(gui->state).is_typing);
    }
}

void guis_read_input(reel_world *world) {
    world_guis *guis = guis_of(world);
    for (int i = 0; i < guis->open.count; i++)
        if (!reel_input_is_rebinding(world, guis->open.items[i].player))
            reel_gui_state_end_rebinding(guis->open.items[i].state);
    for (int player = 0; player < REEL_MAX_PLAYERS && guis->open.count > 0; player++) {
        claims left = {player, true, true};
        guis->acting_player = player;
        for (int i = guis->open.count - 1; i >= 0; i--)
            if (!guis->open.items[i].canvas && listens(world, &guis->open.items[i], player))
                feed_screen(world, &guis->open.items[i], &left);
        feed_surfaces(world, left);
    }
}
