#include "view_parts.h"

#define SCROLL_SPEED 900.0f
#define RADIANS_A_UNIT 0.006f
#define ZOOM_A_NOTCH 0.88

void view_orbit(reel_world *world, reel_vec2 *last_pointer, float *zoom) {
    reel_vec2 pointer = reel_input_pointer(world, 0);
    if (reel_input_down(world, "mouse:left", 0) && !reel_input_pressed(world, "mouse:left", 0)) {
        reel_vec2 turn = {(pointer.x - last_pointer->x) * RADIANS_A_UNIT,
                          (last_pointer->y - pointer.y) * RADIANS_A_UNIT};
        reel_look look = reel_look_turn(reel_input_look(world, 0), turn);
        reel_input_set_look(world, look.yaw, look.pitch, 0);
    }
    *last_pointer = pointer;
    float notches = reel_input_axis(world, "mouse:wheel", 0);
    *zoom = reel_clamp(*zoom * (float)reel_pow(ZOOM_A_NOTCH, notches), 0.02f, 4);
}

view_pan view_pan_fit(reel_world *world, reel_vec4 area) {
    reel_vec2 size = reel_draw_size(world);
    return (view_pan){{area.x + area.z / 2, area.y + area.w / 2},
                      0.85f * reel_min(size.x / reel_max(area.z, 1), size.y / reel_max(area.w, 1))};
}

void view_pan_draw(reel_world *world, view_pan *pan) {
    float notches = reel_input_axis(world, "mouse:wheel", 0);
    pan->zoom = reel_clamp(pan->zoom * (float)reel_pow(1.2, notches), 0.001f, 64);
    float step = SCROLL_SPEED * reel_delta_time(world) / pan->zoom;
    reel_vec2 push = reel_input_move_2d(world, 0);
    pan->center = (reel_vec2){pan->center.x + push.x * step, pan->center.y + push.y * step};
    reel_draw_camera(world, &(reel_draw_camera_def){pan->center, pan->zoom});
    reel_draw_fill(world, &(reel_figure_def){.color = reel_rgb(0x23272f)});
    reel_draw_text(world, "Arrows scroll, and the wheel zooms", (reel_vec2){0, -12},
                   &(reel_text_def){18, .outline = 2, .layer = 1e6f, .anchor = REEL_ANCHOR_BOTTOM});
}

// Braces in a name are doubled, so that they are not taken for a control.
void view_label(reel_world *world, const char *text, reel_anchor anchor) {
    reel_bytes plain = {0};
    for (; *text; text++)
        reel_bytes_print(&plain, *text == '{' ? "%c{" : "%c", *text);
    reel_vec2 position = {22, anchor == REEL_ANCHOR_TOP_LEFT ? 18 : -18};
    reel_draw_text(world, plain.data ? (const char *)plain.data : "", position,
                   &(reel_text_def){.size = 18,
                                    .anchor = anchor,
                                    .background = {0.07f, 0.08f, 0.11f, 0.7f},
                                    .padding = {10, 6},
                                    .radius = 7});
    reel_bytes_free(&plain);
}
