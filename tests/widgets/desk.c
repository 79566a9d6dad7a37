#include "desk.h"

#include <stdio.h>
#include <string.h>

#include <reel/file.h>

#include "drawing/drawing.h"

desk desk_open(void (*page)(reel_widgets *widgets, void *values), void *values) {
    desk screen = {reel_widgets_create(NULL), reel_drawing_create(), page, values};
    desk_settle(&screen);
    return screen;
}

void desk_close(desk *screen) {
    reel_widgets_destroy(screen->widgets);
    reel_drawing_destroy(screen->drawing);
}

void desk_settle(desk *screen) {
    for (int frames = 0; frames == 0 || reel_widgets_are_busy(screen->widgets); frames++) {
        assert_in_range(frames, 0, 200);
        reel_error error;
        reel_drawing_clear(screen->drawing);
        screen->time += 0.05;
        reel_widgets_begin(screen->widgets, &(reel_widgets_frame){
                                                screen->drawing, {800, 600}, .time = screen->time});
        screen->page(screen->widgets, screen->values);
        if (!reel_widgets_end(screen->widgets, &error))
            fail_msg("%s", error.message);
        assert_null(reel_drawing_failure(screen->drawing));
        assert_int_equal(screen->drawing->scope, DRAWING_NONE);
    }
    screen->time += 1;
}

static const drawing_command *find_text(const reel_drawing *drawing, const char *text) {
    for (int i = 0; i < drawing->commands.count; i++) {
        const drawing_command *command = &drawing->commands.items[i];
        if (command->kind == DRAWING_TEXT &&
            strncmp(drawing_chars(drawing, drawing->texts.items[command->text].text), text,
                    strlen(text)) == 0)
            return command;
    }
    return NULL;
}

bool desk_shows(const desk *screen, const char *text) {
    return find_text(screen->drawing, text) != NULL;
}

reel_vec2 desk_find(const desk *screen, const char *text) {
    const drawing_command *command = find_text(screen->drawing, text);
    if (!command)
        fail_msg("'%s' is not on show", text);
    return command ? command->position : (reel_vec2){0};
}

bool desk_control(desk *screen, const char *control, float value) {
    reel_device_event event = {.kind = REEL_DEVICE_EVENT_KIND_CONTROL, .value = value};
    snprintf(event.control, sizeof event.control, "%s", control);
    return reel_widgets_feed(screen->widgets, &event);
}

void desk_point(desk *screen, reel_vec2 point) {
    reel_widgets_feed(screen->widgets, &(reel_device_event){.kind = REEL_DEVICE_EVENT_KIND_POINTER,
                                                            .position = point});
}

void desk_drag(desk *screen, reel_vec2 from, reel_vec2 to) {
    desk_point(screen, from);
    desk_control(screen, "mouse:left", 1);
    desk_point(screen, to);
    desk_control(screen, "mouse:left", 0);
    desk_settle(screen);
}

void desk_click(desk *screen, reel_vec2 point) {
    desk_drag(screen, point, point);
}

void desk_type(desk *screen, const char *text) {
    while (*text) {
        reel_device_event event = {.kind = REEL_DEVICE_EVENT_KIND_TEXT};
        const char *start = text;
        reel_utf8_next(&text);
        memcpy(event.text, start, (size_t)(text - start));
        reel_widgets_feed(screen->widgets, &event);
    }
    desk_settle(screen);
}

void desk_press(desk *screen, const char *keys) {
    for (int value = 1; value >= 0; value--) {
        for (const char *key = keys; *key; key += strspn(key, " ")) {
            char control[32];
            int length = (int)strcspn(key, " ");
            snprintf(control, sizeof control, "key:%.*s", length, key);
            desk_control(screen, control, (float)value);
            key += length;
        }
    }
    desk_settle(screen);
}

reel_vec2 along(reel_vec4 rect, float amount) {
    return (reel_vec2){rect.x + rect.z * amount, rect.y + rect.w / 2};
}
