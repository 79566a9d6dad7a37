// Totem: the order of its chapters, its title, its saves and what the overlay says.
#include "totem.h"

enum {
    BANNER_ROW = 16,
    CHEER_FRAMES = 110,
    FADE_FRAMES = REEL_RETRO_BLACK,
};

static void draw_title(reel_retro *retro, totem *game);

static const struct chapter_plan {
    const char *stage, *song, *hint, *controls;
    void (*begin)(reel_retro *retro, totem *game);
    void (*move)(reel_retro *retro, totem *game);
    void (*draw)(reel_retro *retro, totem *game);
} plans[] = {
    [CHAPTER_TITLE] = {"title", "tune_grove", .draw = draw_title},
    [CHAPTER_GROVE] = {"grove", "tune_grove", "Beat the drums in the order",
                       "of the totem, from its foot", level_begin, level_move, level_draw},
    [CHAPTER_FROST] = {"frost", "tune_frost", "To cross a gap, press R", "and hold A to glide",
                       level_begin, level_move, level_draw},
    [CHAPTER_CHASE] = {"chase", "tune_chase", "Catch the thieving magpie!",
                       "Seeds give speed. A jumps", chase_begin, chase_move, chase_draw},
    [CHAPTER_SPIRE] = {"spire", "tune_spire", "It dropped the sun head", "at the top. Climb!",
                       spire_begin, spire_move, spire_draw},
    [CHAPTER_ENDING] = {"title", "tune_grove", .draw = draw_title},
};

static void print_centered(reel_retro *retro, int row, const char *text) {
    int length = 0;
    while (text[length])
        length++;
    reel_retro_print(retro, (30 - length) / 2, row, text);
}

void show_banner(reel_retro *retro, totem *game, const char *first, const char *second,
                 int frames) {
    int row = game->banner_row = !*first ? 0 : game->chapter == CHAPTER_CHASE ? 3 : BANNER_ROW;
    reel_retro_clear(retro, 2, 18);
    print_centered(retro, *second ? row : row + 1, first);
    print_centered(retro, row + 2, second);
    game->banner_frames = frames;
}

static void print_title(reel_retro *retro, const totem *game) {
    reel_retro_clear(retro, 0, 20);
    if (game->chapter == CHAPTER_ENDING) {
        print_centered(retro, 16, "The totem is whole again!");
        reel_retro_print(retro, 5, 18, "Seeds       Best");
        reel_retro_print_number(retro, 11, 18, game->hero.seeds, 3);
        reel_retro_print_number(retro, 22, 18, game->saved.most_seeds, 3);
        return;
    }
    bool can_go_on = game->saved.chapter > CHAPTER_GROVE;
    print_centered(retro, 7, can_go_on ? "START go on  SELECT new" : "Press START");
    print_centered(retro, 16, "A jump  B strike  R change");
    print_centered(retro, 18,
                   game->saved.has_turned_controls ? "L steering: along tiles"
                                                   : "L steering: straight");
}

static void draw_title(reel_retro *retro, totem *game) {
    static const int signs[] = {0, 1, 3, 2};
    const totem_art *art = &game->art;
    bool is_whole = game->chapter == CHAPTER_ENDING;
    for (int i = 0; i < COUNT(signs) - !is_whole; i++)
        reel_retro_draw(retro, (reel_retro_pixel){120, 114 - 13 * i},
                        &(reel_retro_sprite_def){art->head, signs[i] + is_whole * SIGNS});
    int angle = game->frames * 700, flight = game->frames * 300;
    reel_retro_sprite_def stone = {art->sunstone, game->frames};
    stone.plane = reel_retro_cos(angle) < 0 ? REEL_RETRO_PLANE_MIDDLE : REEL_RETRO_PLANE_FRONT;
    reel_retro_draw(retro, (reel_retro_pixel){84, 117},
                    &(reel_retro_sprite_def){art->fox_stand, game->frames, TURN / 16});
    reel_retro_draw(retro,
                    (reel_retro_pixel){84 + reel_retro_sin(angle) * 15 / REEL_RETRO_UNIT,
                                       108 + reel_retro_cos(angle) * 5 / REEL_RETRO_UNIT},
                    &stone);
    if (!is_whole)
        reel_retro_draw(retro,
                        (reel_retro_pixel){178 + reel_retro_sin(flight) * 30 / REEL_RETRO_UNIT,
                                           94 + reel_retro_cos(flight) * 6 / REEL_RETRO_UNIT},
                        &(reel_retro_sprite_def){art->magpie, game->frames, flight + TURN / 4});
}

static void begin_chapter(reel_retro *retro, totem *game, chapter next) {
    const struct chapter_plan *plan = &plans[next];
    game->chapter = next;
    game->outcome = OUTCOME_PLAYING;
    game->frames = game->banner_frames = game->banner_row = 0;
    game->shown_hearts = game->shown_seeds = -1;
    game->hero = (hero){FULL_HEARTS, plan->begin ? game->saved.seeds : game->hero.seeds};
    game->pilot.waypoint = game->pilot.awake = 0;
    reel_retro_enter(retro, reel_retro_find(retro, plan->stage));
    reel_retro_music(retro, reel_retro_find(retro, plan->song));
    if (!plan->begin) {
        print_title(retro, game);
        return;
    }
    plan->begin(retro, game);
    show_banner(retro, game, plan->hint, plan->controls, 240);
}

void finish_chapter(reel_retro *retro, totem *game, outcome result) {
    game->outcome = result;
    game->outcome_frames = game->hero.safe_frames = 0;
    reel_retro_music(retro,
                     reel_retro_find(retro, result == OUTCOME_WON ? "tune_won" : "tune_lost"));
    if (result == OUTCOME_LOST) {
        show_banner(retro, game, "Oh no!", "Press A to try again", 0);
        return;
    }
    progress *saved = &game->saved;
    bool is_last = game->chapter == CHAPTER_SPIRE;
    saved->chapter = is_last ? CHAPTER_GROVE : (int)game->chapter + 1;
    saved->seeds = is_last ? 0 : game->hero.seeds;
    if (is_last && game->hero.seeds > saved->most_seeds)
        saved->most_seeds = game->hero.seeds;
    reel_retro_save(retro, saved, sizeof *saved);
    show_banner(retro, game, "Well done!", "", 0);
}

static void run_title(reel_retro *retro, totem *game) {
    progress *saved = &game->saved;
    if (game->chapter == CHAPTER_ENDING) {
        if (reel_retro_pressed(retro, REEL_BUTTON_START | REEL_BUTTON_A))
            begin_chapter(retro, game, CHAPTER_TITLE);
        return;
    }
    if (reel_retro_pressed(retro, REEL_BUTTON_L)) {
        saved->has_turned_controls = !saved->has_turned_controls;
        reel_retro_save(retro, saved, sizeof *saved);
        print_title(retro, game);
    }
    if (reel_retro_pressed(retro, REEL_BUTTON_SELECT)) {
        saved->chapter = CHAPTER_GROVE;
        saved->seeds = 0;
    }
    if (reel_retro_pressed(retro, REEL_BUTTON_START | REEL_BUTTON_SELECT | REEL_BUTTON_A))
        begin_chapter(retro, game, (chapter)saved->chapter);
}

static void play(reel_retro *retro, totem *game) {
    if (game->outcome == OUTCOME_WON) {
        if (++game->outcome_frames == CHEER_FRAMES)
            begin_chapter(retro, game, game->chapter + 1);
    } else if (game->outcome == OUTCOME_LOST) {
        if (++game->outcome_frames > 15 &&
            reel_retro_pressed(retro, REEL_BUTTON_A | REEL_BUTTON_START))
            begin_chapter(retro, game, game->chapter);
    } else if (reel_retro_pressed(retro, REEL_BUTTON_START)) {
        bool pauses = game->outcome == OUTCOME_PLAYING;
        game->outcome = pauses ? OUTCOME_PAUSED : OUTCOME_PLAYING;
        show_banner(retro, game, pauses ? "Paused" : "", pauses ? "A jump  B strike  R change" : "",
                    0);
    } else if (game->outcome == OUTCOME_PLAYING) {
        game->hero.safe_frames -= game->hero.safe_frames > 0;
        plans[game->chapter].move(retro, game);
        if (game->banner_frames > 0 && --game->banner_frames == 0)
            show_banner(retro, game, "", "", 0);
    }
}

static void show_status(reel_retro *retro, totem *game) {
    const totem_art *art = &game->art;
    if (game->shown_hearts == game->hero.hearts && game->shown_seeds == game->hero.seeds)
        return;
    game->shown_hearts = game->hero.hearts;
    game->shown_seeds = game->hero.seeds;
    for (int i = 0; i < FULL_HEARTS; i++)
        reel_retro_stamp(retro, 1 + i, 1, i < game->hero.hearts ? art->heart : art->heart_lost);
    reel_retro_stamp(retro, 25, 1, art->seed_count);
    reel_retro_print_number(retro, 26, 1, game->hero.seeds, 3);
}

static void start(reel_retro *retro, void *state) {
    totem *game = state;
#define FIND(field, name) game->art.field = reel_retro_find(retro, name);
    TOTEM_ART(FIND)
#undef FIND
    if (!reel_retro_load(retro, &game->saved, sizeof game->saved) ||
        game->saved.chapter < CHAPTER_GROVE || game->saved.chapter > CHAPTER_SPIRE)
        game->saved = (progress){CHAPTER_GROVE};
    begin_chapter(retro, game, CHAPTER_TITLE);
}

static void tick(reel_retro *retro, void *state) {
    totem *game = state;
    if (!reel_retro_is_loading(retro)) {
        game->frames += game->outcome != OUTCOME_PAUSED;
        (plans[game->chapter].move ? play : run_title)(retro, game);
    }
    if (plans[game->chapter].move)
        show_status(retro, game);
    plans[game->chapter].draw(retro, game);
    for (int side = -1; game->banner_row > 0 && side <= 1; side += 2)
        reel_retro_draw(retro, (reel_retro_pixel){120, 8 * game->banner_row},
                        &(reel_retro_sprite_def){game->art.plate, .facing = side * TURN / 4});
    int leaving = game->outcome == OUTCOME_WON ? game->outcome_frames - CHEER_FRAMES : -FADE_FRAMES;
    int arriving = FADE_FRAMES - 2 * game->frames;
    reel_retro_fade(retro, arriving > 0 ? arriving : FADE_FRAMES + leaving);
}

const reel_cartridge cartridge = {
    .state_size = sizeof(totem), .start = start, .tick = tick, .demo = autopilot};
