// Kip, who is a fox with a sunstone, or an owl who glides.
#include "totem.h"

enum {
    JUMP_SPEED = 13 * ONE / 4,
    GLIDE_SPEED = -ONE / 16,
    // A jump still works this long after the ground has gone.
    LATE_JUMP_FRAMES = 5,
    SAFE_FRAMES = 90,
    SEEDS_A_HEART = 10,
};

void hero_collect(reel_retro *retro, totem *game) {
    hero *kip = &game->hero;
    reel_retro_play(retro, game->art.chime);
    if (++kip->seeds % SEEDS_A_HEART == 0 && kip->hearts < FULL_HEARTS)
        kip->hearts++;
}

bool hero_hurt(reel_retro *retro, totem *game) {
    hero *kip = &game->hero;
    if (kip->safe_frames > 0 || game->outcome != OUTCOME_PLAYING)
        return false;
    kip->safe_frames = SAFE_FRAMES;
    reel_retro_play(retro, game->art.ouch);
    if (--kip->hearts == 0)
        finish_chapter(retro, game, OUTCOME_LOST);
    return true;
}

bool hero_shifts(reel_retro *retro, totem *game) {
    if (!reel_retro_pressed(retro, REEL_BUTTON_R))
        return false;
    game->hero.is_owl = !game->hero.is_owl;
    game->hero.stone = STONE_ORBITS;
    reel_retro_play(retro, game->art.shift);
    return true;
}

bool hero_throws(reel_retro *retro, totem *game) {
    hero *kip = &game->hero;
    if (!reel_retro_pressed(retro, REEL_BUTTON_B) || kip->is_owl || kip->stone != STONE_ORBITS)
        return false;
    kip->stone = STONE_STRIKES;
    kip->stone_frames = 0;
    reel_retro_play(retro, game->art.whirl);
    return true;
}

int hero_rise(reel_retro *retro, totem *game, int rise, int *air_frames) {
    if (reel_retro_pressed(retro, REEL_BUTTON_A) && *air_frames < LATE_JUMP_FRAMES) {
        *air_frames = LATE_JUMP_FRAMES;
        reel_retro_play(retro, game->art.hop);
        return JUMP_SPEED;
    }
    bool is_held = reel_retro_down(retro, REEL_BUTTON_A);
    if (!is_held && rise > JUMP_SPEED / 2)
        return JUMP_SPEED / 2;
    return is_held && game->hero.is_owl && rise < GLIDE_SPEED ? GLIDE_SPEED : rise;
}

reel_retro_sprite_def hero_sprite(const totem *game, int facing, bool is_grounded, bool is_moving) {
    const totem_art *art = &game->art;
    is_moving &= game->outcome == OUTCOME_PLAYING;
    reel_retro_asset fox = !is_grounded ? art->fox_jump : is_moving ? art->fox_run : art->fox_stand;
    reel_retro_asset owl = is_grounded && !is_moving ? art->owl_stand : art->owl_fly;
    reel_retro_asset shown = game->hero.is_owl ? owl : fox;
    bool is_blinking = game->hero.safe_frames % 8 >= 5 && game->outcome == OUTCOME_PLAYING;
    return (reel_retro_sprite_def){is_blinking ? 0 : shown, game->frames, facing,
                                   .shadow = art->shadow};
}
