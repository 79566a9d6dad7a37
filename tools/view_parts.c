#include "view_parts.h"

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
