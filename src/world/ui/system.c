// The widgets' place in a tick. They are made on first use, and hear the first player.
#include "ui.h"
#include "world/internal.h"

#include <stdio.h>
#include <string.h>

#include <reel/input.h>

// Above the layers that a game is likely to use.
#define LAYER 100000.0f
#define USUAL_DESIGN_HEIGHT 720.0f
#define REPEAT_DELAY 0.4
#define REPEAT_INTERVAL 0.035

typedef struct ui_state {
    reel_widgets *widgets;
    reel_vec2 pointer;
    bool is_open, is_borrowed;
    double borrowed_time;
    // A bit for each control that the widgets know to be down.
    uint32_t held;
    // The control that was pressed last, and when it next repeats.
    int repeating;
    double repeat_time;
} ui_state;

// Those before the mouse's change what the others mean, and those after it repeat.
static const char *const controls[] = {
    "key:shift",  "key:ctrl",  "mouse:left",      "mouse:right", "key:left", "key:right",
    "key:up",     "key:down",  "key:backspace",   "key:delete",  "key:home", "key:end",
    "key:a",      "key:c",     "key:v",           "key:x",       "key:z",    "key:tab",
    "key:escape", "key:enter", "key:keypad_enter"};

enum {
    FIRST_KEY = 4
};

static ui_state *ui_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_UI];
}

static void feed_control(reel_widgets *widgets, const char *control, float value) {
    reel_device_event event = {.kind = REEL_DEVICE_EVENT_KIND_CONTROL, .value = value};
    snprintf(event.control, sizeof event.control, "%s", control);
    reel_widgets_feed(widgets, &event);
}

static void feed_text(reel_widgets *widgets, const char *text) {
    while (*text) {
        reel_device_event event = {.kind = REEL_DEVICE_EVENT_KIND_TEXT};
        const char *start = text;
        reel_utf8_next(&text);
        memcpy(event.text, start, (size_t)(text - start));
        reel_widgets_feed(widgets, &event);
    }
}

static void feed_change(ui_state *ui, int index, reel_input_reading reading, double now) {
    uint32_t bit = 1U << index;
    if ((ui->held & bit) && (reading.pressed || reading.released || !reading.down)) {
        feed_control(ui->widgets, controls[index], 0);
        ui->held &= ~bit;
    }
    bool repeats =
        (ui->held & bit) && index >= FIRST_KEY && index == ui->repeating && now >= ui->repeat_time;
    if (reading.pressed || repeats) {
        feed_control(ui->widgets, controls[index], 1);
        ui->held |= bit;
        ui->repeating = index;
        ui->repeat_time = now + (reading.pressed ? REPEAT_DELAY : REPEAT_INTERVAL);
    }
}

static void feed(reel_world *world, ui_state *ui, double now) {
    const reel_input_state *input = reel_world_input_state(world);
    const reel_input_player *player = reel_input_state_player(input, 0);
    if (player->pointer.x != ui->pointer.x || player->pointer.y != ui->pointer.y)
        reel_widgets_feed(ui->widgets, &(reel_device_event){.kind = REEL_DEVICE_EVENT_KIND_POINTER,
                                                            .position = player->pointer});
    ui->pointer = player->pointer;
    float wheel = reel_input_state_read(input, "mouse:wheel", 0).value;
    if (wheel != 0)
        feed_control(ui->widgets, "mouse:wheel", wheel);
    for (int i = 0; i < REEL_COUNT(controls); i++) {
        if (i == FIRST_KEY)
            feed_text(ui->widgets, player->text);
        feed_change(ui, i, reel_input_state_read(input, controls[i], 0), now);
    }
}

static ui_state *create_state(reel_world *world) {
    ui_state *ui = world_alloc(world, sizeof *ui);
    if (!ui)
        return NULL;
    ui->widgets = reel_widgets_create(&(reel_widgets_def){.arena = world->arena});
    if (!ui->widgets) {
        reel_world_fail_full(world);
        return NULL;
    }
    return world->state->systems[WORLD_SYSTEM_UI] = ui;
}

reel_widgets *ui_open(reel_world *world) {
    ui_state *ui = ui_of(world) ? ui_of(world) : create_state(world);
    if (!ui || ui->is_open)
        return ui ? ui->widgets : NULL;
    const reel_world_def *def = &world->def;
    reel_widgets_frame frame = {
        .drawing = world->pictures[0]->drawing,
        .size = {(float)def->design_width, (float)def->design_height},
        .scale = def->pixel_art ? 1 : (float)def->design_height / USUAL_DESIGN_HEIGHT,
        .layer = LAYER,
        .time = (double)world->state->tick / def->tick_rate};
    if (ui->is_borrowed) {
        frame.scale = 1;
        frame.time = ui->borrowed_time;
    } else {
        feed(world, ui, frame.time);
    }
    reel_widgets_begin(ui->widgets, &frame);
    ui->is_open = true;
    return ui->widgets;
}

void ui_borrow(reel_world *world, reel_widgets *widgets, double time) {
    ui_state *ui = ui_of(world) ? ui_of(world) : world_alloc(world, sizeof *ui);
    if (ui)
        *ui = (ui_state){.widgets = widgets, .is_borrowed = true, .borrowed_time = time};
    world->state->systems[WORLD_SYSTEM_UI] = ui;
}

void ui_check(reel_world *world) {
    reel_error error;
    if (!reel_widgets_check(ui_of(world)->widgets, &error))
        reel_world_fail(world, "%s", error.message);
}

bool reel_ui_wants_pointer(reel_world *world) {
    return ui_of(world) && reel_widgets_want_pointer(ui_open(world));
}

bool reel_ui_wants_keys(reel_world *world) {
    return ui_of(world) && reel_widgets_want_keys(ui_of(world)->widgets);
}

static void end_tick(reel_world *world) {
    reel_error error;
    if (!ui_of(world))
        return;
    if (!reel_widgets_end(ui_open(world), &error))
        reel_world_fail(world, "%s", error.message);
    ui_of(world)->is_open = false;
}

static uint64_t hash_state(reel_world *world, uint64_t hash) {
    return ui_of(world) ? reel_widgets_hash(ui_of(world)->widgets, hash) : hash;
}

const world_system world_ui_system = {.end_tick = end_tick, .hash = hash_state};
