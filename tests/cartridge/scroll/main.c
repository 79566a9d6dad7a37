// A cartridge that does what its buttons say, for measuring.
#include <reel/cartridge.h>

// A test on the desktop sets this.
typedef struct probe {
    unsigned buttons;
    int stage, song;
} probe;

static void start(reel_retro *retro, void *state) {
    probe *game = state;
    reel_retro_load(retro, &game->stage, sizeof game->stage);
    reel_retro_enter(retro, reel_retro_find(retro, game->stage ? "three" : "one"));
}

static void tick(reel_retro *retro, void *state) {
    probe *game = state;
    reel_retro_pixel corner = reel_retro_corner(retro);
    corner.x += 8 * (!!reel_retro_down(retro, REEL_BUTTON_RIGHT) -
                     !!reel_retro_down(retro, REEL_BUTTON_LEFT));
    corner.y +=
        8 * (!!reel_retro_down(retro, REEL_BUTTON_DOWN) - !!reel_retro_down(retro, REEL_BUTTON_UP));
    reel_retro_scroll(retro, corner);
    if (reel_retro_pressed(retro, REEL_BUTTON_START)) {
        game->stage = !game->stage;
        reel_retro_save(retro, &game->stage, sizeof game->stage);
        start(retro, state);
    }
    if (reel_retro_pressed(retro, REEL_BUTTON_SELECT))
        reel_retro_music(retro, reel_retro_find(retro, game->song++ ? "chord" : "note"));
    if (reel_retro_pressed(retro, REEL_BUTTON_A)) {
        reel_retro_play(retro, reel_retro_find(retro, "sine"));
        reel_retro_play(retro, reel_retro_find(retro, "saw"));
    }
    // A crowd on the same lines, which is more than the hardware has time to draw.
    for (int i = 0; reel_retro_down(retro, REEL_BUTTON_B) && i < 24; i++) {
        int frame = reel_retro_frames(retro);
        reel_retro_sprite_def def = {reel_retro_find(retro, "block"), .facing = i * 20000,
                                     .scale = i % 3 ? 40 + (i * 19 + frame * 7) % 470 : 0,
                                     .plane = (reel_retro_plane)(i % 5)};
        reel_retro_draw(retro, (reel_retro_pixel){i * 13 - 30, (i * 5 + frame * 11) % 300 - 70},
                        &def);
    }
}

static unsigned demo(reel_retro *retro, void *state) {
    (void)retro;
    return ((probe *)state)->buttons;
}

const reel_cartridge cartridge = {sizeof(probe), start, tick, demo};
