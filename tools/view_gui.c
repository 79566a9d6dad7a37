// `reel view` for a GUI script. It runs in the view, so that its anchors follow the window.
#include "view_gui.h"

#include <reel/reel.h>

#define ARENA_SIZE ((size_t)1 << 30)

enum {
    MOST_NAMES = 1024
};

// No game fills the variables in, so each shows its name.
static void open_script(reel_world *world, void *state) {
    const char *file = reel_world_settings(world)->game.context, *names[MOST_NAMES];
    reel_gui gui = *(reel_gui *)state = reel_open_gui(world, &(reel_gui_def){.file = file});
    if (!gui.id)
        return;
    reel_gui_set_number(world, gui, "desktop::menugui", 1);
    int count = reel_gui_variables(world, gui, names, MOST_NAMES);
    for (int i = 0; i < count && i < MOST_NAMES; i++)
        if (!*reel_gui_text(world, gui, names[i]))
            reel_gui_set_text(world, gui, names[i], names[i]);
}

static void print_commands(reel_world *world, void *state) {
    const char *commands[MOST_NAMES];
    int count = reel_gui_commands(world, *(reel_gui *)state, commands, MOST_NAMES);
    for (int i = 0; i < count && i < MOST_NAMES; i++)
        reel_print(world, "cmd %s", commands[i]);
}

static void draw_backdrop(reel_world *world, void *state) {
    (void)state;
    reel_draw_fill(world,
                   &(reel_figure_def){.color = reel_rgb(0x3c4350), .gradient = reel_rgb(0x23272f)});
}

bool view_gui_prepare(const char *path, const char *name, reel_app_def *def, reel_error *error) {
    reel_arena *arena = reel_arena_create(ARENA_SIZE, error);
    bool is_sound = arena && reel_gui_state_load(arena, path, NULL, error);
    reel_arena_destroy(arena);
    def->game = (reel_game){.draw = draw_backdrop};
    def->view = (reel_game){sizeof(reel_gui), open_script, .draw = print_commands, .context = name};
    return is_sound;
}
