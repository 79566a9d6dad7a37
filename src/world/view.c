// Both ends of the link between a game and its view.
#include <reel/view.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <reel/drawing.h>
#include <reel/gui.h>

#include "world/input.h"
#include "world/internal.h"

enum {
    // A view that sends in every frame to a game that does not tick must not grow for ever.
    MOST_WAITING_BYTES = 1 << 20
};

typedef struct published_value {
    char *name, *text;
    double number;
    bool is_text;
} published_value;

// The game's end, which is rewound. The game cannot read it back, so it is not hashed.
typedef struct view_link {
    published_value *values;
    int value_count, value_capacity;
    bool is_paused_by_view;
} view_link;

// The view's end.
typedef struct view_side {
    reel_view_frame frame;
    reel_bytes events;
    bool pauses_game, keeps_input;
} view_side;

static view_link *link_of(const reel_world *world) {
    return world->state->systems[WORLD_SYSTEM_VIEW];
}

static view_side *side_of(const reel_world *world) {
    return world->scratch[WORLD_SYSTEM_VIEW];
}

static published_value *find_value(const reel_world *game, const char *name) {
    view_link *link = link_of(game);
    for (int i = 0; name && i < link->value_count; i++)
        if (strcmp(link->values[i].name, name) == 0)
            return &link->values[i];
    return NULL;
}

static void publish(reel_world *world, const char *name, const char *text, double number) {
    view_link *link = link_of(world);
    if (world->def.is_view || !name || !*name) {
        reel_world_fail(world, world->def.is_view ? "only the game publishes; the view sends"
                                                  : "a published value needs a name");
        return;
    }
    published_value *value = find_value(world, name);
    if (!value && WORLD_RESERVE(world, link->values, link->value_capacity, link->value_count + 1) &&
        world_set_text(world, &link->values[link->value_count].name, name))
        value = &link->values[link->value_count++];
    if (value && world_set_text(world, &value->text, text)) {
        value->number = number;
        value->is_text = text != NULL;
    }
}

void reel_view_publish_text(reel_world *world, const char *name, const char *text) {
    publish(world, name, text ? text : "", 0);
}

void reel_view_publish_number(reel_world *world, const char *name, double number) {
    publish(world, name, NULL, number);
}

void reel_view_publish_flag(reel_world *world, const char *name, bool flag) {
    publish(world, name, NULL, flag);
}

// NULL, after failing the world, if it is a game's.
static view_side *require_view(reel_world *world) {
    if (world->def.is_view)
        return side_of(world);
    reel_world_fail(world, "only the view can do this: move it to view.lua");
    return NULL;
}

static const published_value *read_value(reel_world *world, const char *name) {
    const view_side *side = require_view(world);
    return side && side->frame.game ? find_value(side->frame.game, name) : NULL;
}

const char *reel_view_text(reel_world *world, const char *name, const char *fallback) {
    const published_value *value = read_value(world, name);
    if (!value || !value->is_text)
        return fallback;
    return value->text ? value->text : "";
}

double reel_view_number(reel_world *world, const char *name, double fallback) {
    const published_value *value = read_value(world, name);
    return value && !value->is_text ? value->number : fallback;
}

bool reel_view_flag(reel_world *world, const char *name, bool fallback) {
    return reel_view_number(world, name, fallback) != 0;
}

static void add_event(reel_bytes *events, reel_input_event event, const char *name, size_t length) {
    memcpy(event.name, name, length);
    reel_bytes_append(events, &event, sizeof event);
}

static bool has_room(const view_side *side) {
    return side->frame.is_live && side->events.size < MOST_WAITING_BYTES;
}

void reel_view_send(reel_world *world, const char *name, const char *text) {
    const size_t longest = REEL_INPUT_NAME_SIZE - 1;
    view_side *side = require_view(world);
    size_t left = text ? strlen(text) : 0;
    if (!name || !*name || strlen(name) > longest)
        reel_world_fail(world, "a message needs a name of 1 to %zu bytes", longest);
    else if (left > REEL_MAX_MESSAGE_SIZE)
        reel_world_fail(world, "a message holds at most %d bytes", REEL_MAX_MESSAGE_SIZE);
    if (!side || !name || world->has_failed || !has_room(side))
        return;
    add_event(&side->events, (reel_input_event){REEL_INPUT_EVENT_KIND_MESSAGE}, name, strlen(name));
    while (left > 0) {
        size_t length = left < longest ? left : longest;
        add_event(&side->events, (reel_input_event){REEL_INPUT_EVENT_KIND_MESSAGE_TEXT}, text,
                  length);
        text += length;
        left -= length;
    }
}

void reel_view_hold(reel_world *world, const char *action, float value, int player) {
    view_side *side = require_view(world);
    if (side && world_input_check(world, action, player) &&
        world_check_finite(world, "an input's value", &value, sizeof value) && has_room(side))
        add_event(&side->events,
                  (reel_input_event){REEL_INPUT_EVENT_KIND_HELD, player, .value = value}, action,
                  strlen(action));
}

void reel_view_pause_game(reel_world *world, bool paused) {
    view_side *side = require_view(world);
    if (side)
        side->pauses_game = paused;
}

void reel_view_keep_input(reel_world *world, bool keep) {
    view_side *side = require_view(world);
    if (side)
        side->keeps_input = keep;
}

bool reel_view_is_live(reel_world *world) {
    const view_side *side = require_view(world);
    return side && side->frame.is_live;
}

int64_t reel_view_game_ticks(reel_world *world) {
    const view_side *side = require_view(world);
    return side && side->frame.game ? reel_ticks(side->frame.game) : 0;
}

reel_vec4 world_visible_area(const reel_world *world) {
    const reel_view_frame *frame = &side_of(world)->frame;
    if (frame->width < 1 || frame->height < 1 || world->def.pixel_art)
        return (reel_vec4){0, 0, (float)world->def.design_width, (float)world->def.design_height};
    reel_drawing_fit fit =
        reel_drawing_fit_window(world->pictures[0]->drawing, frame->width, frame->height);
    return (reel_vec4){-fit.offset.x / fit.scale, -fit.offset.y / fit.scale,
                       (float)frame->width / fit.scale, (float)frame->height / fit.scale};
}

reel_vec4 reel_view_area(reel_world *world) {
    require_view(world);
    return world_visible_area(world);
}

double world_tick_seconds(const reel_world *world, double scale) {
    return world->def.is_view ? scale * fmax(side_of(world)->frame.seconds, 0)
                              : scale / world->def.tick_rate;
}

void reel_view_begin_frame(reel_world *view, const reel_view_frame *frame) {
    view_side *side = require_view(view);
    if (!side)
        return;
    side->frame = *frame;
    if (!frame->is_live)
        side->events.size = 0;
}

bool reel_view_keeps_input(reel_world *view) {
    return !view->has_failed && (side_of(view)->keeps_input || reel_in_menu(view));
}

// The pause is compared with the game's each time, because a rewind may have changed that.
void reel_view_take_events(reel_world *view, reel_world *game, reel_bytes *events) {
    view_side *side = side_of(view);
    if (side->pauses_game != link_of(game)->is_paused_by_view)
        add_event(events,
                  (reel_input_event){REEL_INPUT_EVENT_KIND_PAUSE, .value = side->pauses_game}, "",
                  0);
    if (reel_ticks(game) >= 0 && side->events.size > 0 && !side->events.failed)
        reel_bytes_append(events, side->events.data, side->events.size);
    side->events.size = 0;
}

static void create(reel_world *world) {
    world->state->systems[WORLD_SYSTEM_VIEW] = world_alloc(world, sizeof(view_link));
    world->scratch[WORLD_SYSTEM_VIEW] = calloc(1, sizeof(view_side));
    if (!side_of(world))
        reel_world_fail(world, "out of memory");
}

static void destroy(reel_world *world) {
    if (side_of(world))
        reel_bytes_free(&side_of(world)->events);
    free(side_of(world));
}

static void deliver(reel_world *world, const reel_input_event *message,
                    const reel_input_event *end) {
    char name[REEL_INPUT_NAME_SIZE], text[REEL_MAX_MESSAGE_SIZE + 1] = "";
    snprintf(name, sizeof name, "%.*s", REEL_INPUT_NAME_SIZE - 1, message->name);
    for (const reel_input_event *piece = message + 1;
         piece < end && piece->kind == REEL_INPUT_EVENT_KIND_MESSAGE_TEXT; piece++) {
        size_t used = strlen(text);
        snprintf(text + used, sizeof text - used, "%.*s", REEL_INPUT_NAME_SIZE - 1, piece->name);
    }
    world->def.game.receive(world, world->state->game, name, text);
}

static void begin_tick(reel_world *world, const reel_tick_input *input) {
    for (int i = 0; i < input->event_count && !world->has_failed; i++) {
        const reel_input_event *event = &input->events[i];
        if (event->kind == REEL_INPUT_EVENT_KIND_PAUSE)
            world->state->paused = link_of(world)->is_paused_by_view = event->value != 0;
        else if (event->kind == REEL_INPUT_EVENT_KIND_MESSAGE && world->def.game.receive &&
                 world->state->tick > 0)
            deliver(world, event, input->events + input->event_count);
    }
}

const world_system world_view_system = {
    .create = create, .destroy = destroy, .begin_tick = begin_tick};
