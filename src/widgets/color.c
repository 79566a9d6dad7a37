// The colour field and its picker.
#include "widgets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PICKER_WIDTH 220.0f
#define SQUARE_HEIGHT 130.0f
#define STRIP_HEIGHT 14.0f
#define SWATCH_WIDTH 40.0f

// Hue, saturation and value each run from 0 to 1.
static reel_color from_hsv(reel_vec3 hsv, float alpha) {
    float channels[3];
    for (int i = 0; i < 3; i++) {
        float sector = fmodf((float)(5 - 2 * i) + hsv.x * 6, 6);
        channels[i] = hsv.z * (1 - hsv.y * reel_clamp(reel_min(sector, 4 - sector), 0, 1));
    }
    return (reel_color){channels[0], channels[1], channels[2], alpha};
}

static reel_vec3 to_hsv(reel_color color) {
    float most = reel_max(color.r, reel_max(color.g, color.b));
    float spread = most - reel_min(color.r, reel_min(color.g, color.b));
    if (!(spread > 0 && most > 0))
        return reel_v3(0, 0, reel_clamp(most, 0, 1));
    float sector = most == color.r   ? (color.g - color.b) / spread + 6
                   : most == color.g ? (color.b - color.r) / spread + 2
                                     : (color.r - color.g) / spread + 4;
    return reel_v3(fmodf(sector, 6) / 6, reel_min(spread / most, 1), reel_min(most, 1));
}

static unsigned to_byte(float channel) {
    return channel > 0 ? (unsigned)(reel_min(channel, 1) * 255 + 0.5f) : 0;
}

static uint32_t pack(reel_color color) {
    return to_byte(color.r) << 24 | to_byte(color.g) << 16 | to_byte(color.b) << 8 |
           to_byte(color.a);
}

static reel_color unpack(uint32_t bytes) {
    reel_color color = reel_rgb(bytes >> 8);
    color.a = (float)(bytes & 255) / 255;
    return color;
}

static reel_color parse(const char *text, reel_color otherwise) {
    text += strspn(text, " #");
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if ((digits != 6 && digits != 8) || text[digits + strspn(text + digits, " ")])
        return otherwise;
    uint32_t bytes = (uint32_t)strtoul(text, NULL, 16);
    bytes = digits == 6 ? bytes << 8 | 255 : bytes;
    return bytes == pack(otherwise) ? otherwise : unpack(bytes);
}

static void fade_across(reel_widgets *widgets, widget_rect rect, reel_color from, reel_color to) {
    widgets_figure(
        widgets, rect,
        &(reel_figure_def){.color = from, .gradient = to, .rotation = -(float)REEL_PI / 2});
}

// Lets the pointer set a place in a rectangle, from 0 to 1 each way, and marks that place.
static reel_vec2 pick(reel_widgets *widgets, const char *name, widget_rect rect, reel_vec2 place,
                      reel_widget_state *all) {
    widget_id id = widgets_id(widgets, name);
    reel_widget_state state = widgets_touch(widgets, id, rect);
    if (widgets->held == id) {
        place = (reel_vec2){reel_clamp(state.pointer.x / rect.width, 0, 1),
                            reel_clamp(state.pointer.y / rect.height, 0, 1)};
        all->held = true;
        all->finished = widgets->input.went_up;
    }
    float y = rect.height > STRIP_HEIGHT ? place.y : 0.5f;
    widget_rect ring = {rect.x + place.x * rect.width - 6, rect.y + y * rect.height - 6, 12, 12};
    widgets_figure(widgets, ring, &(reel_figure_def){.color = RAISED, .radius = 6, .thickness = 4});
    widgets_figure(widgets, rect_inset(ring, 1, 1),
                   &(reel_figure_def){.color = INK, .radius = 5, .thickness = 2});
    return place;
}

static reel_color run_picker(reel_widgets *widgets, reel_color color, reel_widget_state *state) {
    reel_vec3 *hsv = &widgets->picked;
    if (pack(from_hsv(*hsv, color.a)) != pack(color))
        *hsv = to_hsv(color);
    widget_rect square = widgets_place(widgets, SQUARE_HEIGHT);
    fade_across(widgets, square, (reel_color){1, 1, 1, 1}, from_hsv(reel_v3(hsv->x, 1, 1), 1));
    widgets_figure(widgets, square,
                   &(reel_figure_def){.color = {0, 0, 0, REEL_ZERO}, .gradient = {0, 0, 0, 1}});
    reel_vec2 shade = pick(widgets, "shade", square, (reel_vec2){hsv->y, 1 - hsv->z}, state);
    widget_rect hues = widgets_place(widgets, STRIP_HEIGHT), rest = hues;
    for (int i = 0; i < 6; i++)
        fade_across(widgets, rect_cut(&rest, roundf(rest.width / (float)(6 - i))),
                    from_hsv(reel_v3((float)i / 6, 1, 1), 1),
                    from_hsv(reel_v3((float)(i + 1) / 6, 1, 1), 1));
    float hue = pick(widgets, "hue", hues, (reel_vec2){hsv->x, 0}, state).x;
    widget_rect alphas = widgets_place(widgets, STRIP_HEIGHT);
    fade_across(widgets, alphas, from_hsv(*hsv, 0.05f), from_hsv(*hsv, 1));
    float alpha =
        pick(widgets, "alpha", alphas, (reel_vec2){reel_clamp(color.a, 0, 1), 0}, state).x;
    if (!state->held)
        return color;
    *hsv = reel_v3(hue, shade.x, 1 - shade.y);
    return unpack(pack(from_hsv(*hsv, alpha)));
}

reel_color reel_widgets_color(reel_widgets *widgets, const char *label, reel_color value) {
    widget_id id = widgets_id(widgets, label);
    widget_rect whole, rect = widgets_place_labelled(widgets, label, &whole);
    widget_rect swatch = rect_cut(&rect, SWATCH_WIDTH);
    rect_cut(&rect, GAP);
    reel_color color = unpack(pack(value));
    char hex[12];
    snprintf(hex, sizeof hex, "#%08x", (unsigned)pack(value));
    hex[color.a == 1 ? 7 : 9] = 0;
    reel_widget_state state, picker = {0};
    const char *text = widgets_text_in(widgets, widget_part(id, "hex"), rect, hex,
                                       &(reel_text_field_def){0}, &state);
    color = state.finished ? parse(text, color) : color;
    if (widgets_drop_down(widgets, id, widgets_touch(widgets, id, swatch).clicked, swatch,
                          PICKER_WIDTH)) {
        color = run_picker(widgets, color, &picker);
        reel_widgets_pop(widgets);
    }
    widgets_fill(widgets, swatch, (reel_color){color.r, color.g, color.b, 1});
    widgets_figure(widgets, swatch,
                   &(reel_figure_def){.color = EDGE, .radius = CORNER, .thickness = 1});
    state.held |= picker.held;
    state.finished |= picker.finished;
    state.changed = pack(color) != pack(value);
    widgets_report(widgets, state, whole);
    return state.changed ? color : value;
}
