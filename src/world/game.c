// A game's time, text files and messages.
#include "world/world_private.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include <reel/save.h>

#include "base/file_limits.h"

#define MOST_TIME_SCALE 16

int64_t reel_ticks(reel_world *world) {
    return world->state->tick;
}

double reel_time(reel_world *world) {
    return world->state->clock;
}

float reel_delta_time(reel_world *world) {
    return world->state->dt;
}

float reel_time_scale(reel_world *world) {
    return world->state->time_scale;
}

void reel_set_time_scale(reel_world *world, float scale) {
    if (scale >= 0 && scale <= MOST_TIME_SCALE)
        world->state->time_scale = scale;
    else
        reel_world_fail(world, "the time scale must be from 0 to %d, not %g", MOST_TIME_SCALE,
                        scale);
}

bool reel_paused(reel_world *world) {
    return world->state->paused;
}

void reel_set_paused(reel_world *world, bool paused) {
    world->state->paused = paused;
}

bool reel_is_demo(reel_world *world) {
    return world->def.demo;
}

static const char *finish_text(reel_world *world) {
    reel_bytes_append(&world->text, "", 0);
    if (!world->text.failed && reel_text_normalize(&world->text))
        return world->text.data ? (const char *)world->text.data : "";
    reel_world_fail(world, "out of memory");
    return NULL;
}

const char *reel_read_text(reel_world *world, const char *path) {
    // The path may be the text that was read last.
    reel_bytes text = {0};
    reel_error error;
    if (!reel_source_read_at_most(reel_world_source(world), path ? path : "", LARGEST_TEXT_FILE,
                                  &text, &error)) {
        reel_world_fail(world, "%s", error.message);
        return NULL;
    }
    reel_bytes_free(&world->text);
    world->text = text;
    return finish_text(world);
}

bool world_clean_save_name(reel_world *world, const char *name, char clean[REEL_PATH_SIZE]) {
    reel_error error;
    if (!reel_path_clean(name ? name : "", clean, &error))
        return reel_world_fail(world, "%s", error.message);
    if (clean[0] == '/' || clean[0] == '.' || strchr(clean, ':'))
        return reel_world_fail(world,
                               "'%s' is not a name in the save folder, which cannot start with '/' "
                               "or '.', or hold ':'",
                               name ? name : "");
    return strcasecmp(clean, "player.reel") != 0 ||
           reel_world_fail(world, "'%s' holds the player's settings; use reel.settings", name);
}

void reel_save_write_text(reel_world *world, const char *name, const char *text) {
    char clean[REEL_PATH_SIZE];
    if (world_clean_save_name(world, name, clean))
        reel_world_send(world,
                        &(reel_message){"save", clean, text ? text : "", text ? strlen(text) : 0});
}

const char *reel_save_read_text(reel_world *world, const char *name) {
    char clean[REEL_PATH_SIZE];
    if (!world_clean_save_name(world, name, clean))
        return NULL;
    reel_bytes_free(&world->text);
    return reel_world_ask(world, "save", clean, &world->text) ? finish_text(world) : NULL;
}

void reel_print(reel_world *world, const char *format, ...) {
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, arguments);
    reel_bytes line = {0};
    if (length >= 0 && reel_bytes_extend(&line, (size_t)length + 1)) {
        vsnprintf((char *)line.data, line.size, format, again);
        reel_world_send(world, &(reel_message){"print", "", line.data, (size_t)length});
    }
    va_end(again);
    va_end(arguments);
    reel_bytes_free(&line);
}

void reel_log_event(reel_world *world, const char *name, reel_vec3 position) {
    if (!name || !*name)
        reel_world_fail(world, "an event needs a name");
    else if (world_check_finite(world, "position", &position, sizeof position))
        reel_world_send(world, &(reel_message){"event", name, &position, sizeof position});
}

void reel_quit(reel_world *world) {
    reel_world_send(world, &(reel_message){"quit", "", "", 0});
}
