// Collect the gems. `reel run` plays this on the desktop, and `reel gba` makes a cartridge file.
#include <reel/cartridge.h>

#define JUMP_SPEED (3 * REEL_RETRO_ONE)
#define REACH (10 * REEL_RETRO_ONE)

enum {
    MAX_GEMS = 32
};

// All that changes goes in here. Globals are not rewound.
typedef struct game_state {
    reel_retro_asset standing, walking, gem, shadow;
    reel_iso_walker hero;
    reel_retro_vec3 gems[MAX_GEMS];
    int gem_count, rounds;
} game_state;

static void begin_round(reel_retro *retro, game_state *game) {
    game->gem_count = 0;
    for (int i = 0; i < reel_iso_object_count(retro); i++) {
        reel_iso_object object = reel_iso_object_at(retro, i);
        if (reel_iso_object_is(object, "hero"))
            game->hero = (reel_iso_walker){.position = object.position};
        else if (reel_iso_object_is(object, "gem") && game->gem_count < MAX_GEMS)
            game->gems[game->gem_count++] = object.position;
    }
    reel_retro_print(retro, 1, 1, "Rounds won");
    reel_retro_print_number(retro, 12, 1, game->rounds, 1);
}

static void start(reel_retro *retro, void *state) {
    game_state *game = state;
    game->standing = reel_retro_find(retro, "hero");
    game->walking = reel_retro_find(retro, "hero.walk");
    game->gem = reel_retro_find(retro, "gem");
    game->shadow = reel_retro_find(retro, "shadow");
    reel_retro_load(retro, &game->rounds, sizeof game->rounds);
    reel_retro_enter(retro, reel_retro_find(retro, "hills"));
    reel_retro_music(retro, reel_retro_find(retro, "tune"));
    reel_retro_print(retro, 1, 18, "Collect the gems. A jumps");
    begin_round(retro, game);
}

static bool is_close(int a, int b) {
    return a - b < REACH && b - a < REACH;
}

static void collect(reel_retro *retro, game_state *game) {
    reel_retro_vec3 hero = game->hero.position;
    for (int i = 0; i < game->gem_count; i++) {
        reel_retro_vec3 gem = game->gems[i];
        if (!is_close(hero.x, gem.x) || !is_close(hero.y, gem.y) || !is_close(hero.z, gem.z))
            continue;
        reel_retro_play(retro, reel_retro_find(retro, "coin"));
        game->gems[i] = game->gems[--game->gem_count];
        if (game->gem_count == 0) {
            game->rounds++;
            reel_retro_save(retro, &game->rounds, sizeof game->rounds);
            begin_round(retro, game);
        }
        return;
    }
}

static void tick(reel_retro *retro, void *state) {
    game_state *game = state;
    reel_iso_walker *hero = &game->hero;
    reel_retro_vec3 way = reel_iso_steer(retro, REEL_ISO_CONTROLS_STRAIGHT);
    if (hero->is_grounded && reel_retro_pressed(retro, REEL_BUTTON_A))
        hero->velocity.y = JUMP_SPEED;
    reel_iso_walk(retro, hero, way, NULL);
    collect(retro, game);
    if (hero->position.y < -64 * REEL_RETRO_ONE)
        begin_round(retro, game);

    bool is_walking = way.x || way.z;
    reel_iso_look(retro, hero->position);
    reel_iso_draw(retro, hero->position,
                  &(reel_retro_sprite_def){.art = is_walking ? game->walking : game->standing,
                                           .time = is_walking ? reel_retro_frames(retro) : 0,
                                           .facing = hero->facing,
                                           .shadow = game->shadow});
    for (int i = 0; i < game->gem_count; i++)
        reel_iso_draw(retro, game->gems[i],
                      &(reel_retro_sprite_def){.art = game->gem, .shadow = game->shadow});
}

const reel_cartridge cartridge = {.state_size = sizeof(game_state), .start = start, .tick = tick};
