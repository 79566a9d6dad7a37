// GUI scripts, with their preprocessor. They are run, pointed at, typed into and drawn.
// Seeds: *.gui
#include "fuzz.h"

#include <reel/gui_state.h>

static void use(reel_gui_state *gui) {
    static const char *const rows[] = {"one\t1", "two\t2"};
    reel_drawing *drawing = reel_drawing_create();
    reel_gui_state_activate(gui, true);
    reel_gui_state_set_list(gui, "rows", rows, REEL_COUNT(rows));
    reel_gui_state_event(gui, "hit", NULL);
    for (reel_gui_key key = 0; key <= REEL_GUI_KEY_SCROLL_DOWN; key++) {
        reel_gui_state_point(gui, &(reel_vec2){40.0f * (float)key + 5, 30.0f * (float)key + 5});
        reel_gui_state_key(gui, key, true);
        reel_gui_state_key(gui, key, false);
        reel_gui_state_type(gui, "é");
        if (key % 4 == 0)
            reel_gui_state_update(gui, 0.3);
        fuzz_touch_text(reel_gui_state_take_command(gui));
    }
    reel_gui_state_draw(gui, drawing);
    reel_gui_state_hash(gui, 0);
    reel_drawing_destroy(drawing);
}

static bool read_input(const uint8_t *data, size_t size, reel_error *error) {
    reel_arena *arena = reel_arena_create(64 << 20, NULL);
    reel_gui_host host = {fuzz_source("a.gui", data, size)};
    reel_gui_state *gui = reel_gui_state_load(arena, "a.gui", &host, error);
    if (gui)
        use(gui);
    reel_gui_state_destroy(gui);
    fuzz_expect(reel_arena_used(arena) == 0, "a GUI gives its memory back");
    reel_arena_destroy(arena);
    return gui != NULL;
}

const fuzz_target fuzz_gui = {read_input};
