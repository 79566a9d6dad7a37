// The tower: climb its ledges to the sun head.
#include "totem.h"

enum {
    OUT = 10 * ONE,
    LEDGE_REACH = 2700,
    WALK_SPEED = 220,
    GRAVITY = 3 * ONE / 16,
    TOP = LEDGES - 1,
    // A fall from the last ledge of more than this costs a heart.
    LONGEST_FALL = 110 * ONE,
};

// For each ledge: how far round it is from the one before, in 64ths of a turn; how much
// higher in pixels; and what it has: a seed, a bat, or a way of moving.
static const struct ledge_plan {
    signed char round, up;
    char kind;
} plan[LEDGES] = {{0, 0, ' '},   {4, 0, 's'},   {7, 14, ' '},  {7, 16, 's'},  {7, 18, ' '},
                  {8, 12, 'b'},  {7, 18, 's'},  {4, 0, ' '},   {-7, 20, ' '}, {-7, 18, 's'},
                  {-8, 12, 'b'}, {-7, 18, ' '}, {-8, 10, 'm'}, {-8, 10, 's'}, {-4, 0, ' '},
                  {-17, 4, 's'}, {-4, 0, ' '},  {7, 20, 'b'},  {7, 18, 's'},  {8, 10, 'm'},
                  {8, 10, ' '},  {7, 18, 'b'},  {7, 18, 's'},  {4, 0, ' '},   {18, 0, 's'},
                  {4, 0, ' '},   {7, 18, 'b'},  {-7, 20, 's'}, {-8, 10, 'm'}, {-8, 10, ' '},
                  {-7, 18, 'b'}, {-7, 18, 's'}, {-7, 18, ' '}, {-4, 0, ' '}};

reel_tower_place spire_ledge(const totem *game, int index) {
    reel_tower_place place = game->spire.ledges[index];
    if (plan[index].kind == 'm')
        place.height += reel_retro_sin(game->frames * 400) / 2;
    return place;
}

reel_tower_place spire_bat(const totem *game, int index) {
    reel_tower_place place = game->spire.ledges[index];
    place.angle += game->frames * (index % 2 ? 190 : -190);
    place.height += 8 * ONE + reel_retro_sin(game->frames * 900) / 4;
    return place;
}

static reel_tower_place above(reel_tower_place place, int height) {
    place.height += height;
    return place;
}

static bool touches(reel_tower_place a, reel_tower_place b, int pixels) {
    return magnitude(a.height - b.height) < pixels * ONE &&
           magnitude(angle_between(a.angle, b.angle)) < pixels * 160;
}

void spire_begin(reel_retro *retro, totem *game) {
    (void)retro;
    spire_state *spire = &game->spire;
    *spire = (spire_state){.place.out = OUT, .facing = TURN / 4, .camera_height = 24 * ONE};
    reel_tower_place place = spire->place;
    for (int i = 0; i < LEDGES; i++) {
        place.angle += plan[i].round * (TURN / 64);
        place.height += plan[i].up * ONE;
        spire->ledges[i] = place;
        spire->has_seed[i] = plan[i].kind == 's';
        spire->has_bat[i] = plan[i].kind == 'b';
    }
}

static void fall_and_land(reel_retro *retro, totem *game) {
    spire_state *spire = &game->spire;
    reel_tower_place *place = &spire->place;
    spire->air_frames = spire->is_grounded ? 0 : spire->air_frames + 1;
    spire->rise = hero_rise(retro, game, spire->rise, &spire->air_frames) - GRAVITY;
    int before = place->height, cling = spire->is_grounded ? ONE : 0;
    place->height += spire->rise;
    spire->is_grounded = false;
    for (int i = 0; i < LEDGES && spire->rise <= 0; i++) {
        reel_tower_place ledge = spire_ledge(game, i);
        if (before + 2 * ONE >= ledge.height && place->height - cling <= ledge.height &&
            magnitude(angle_between(place->angle, ledge.angle)) < LEDGE_REACH) {
            place->height = ledge.height;
            spire->rise = 0;
            spire->ledge = i;
            spire->is_grounded = true;
        }
    }
    if (place->height < spire->ledges[spire->ledge].height - LONGEST_FALL) {
        hero_hurt(retro, game);
        if (game->outcome == OUTCOME_PLAYING)
            *place = above(spire_ledge(game, spire->ledge), 8 * ONE);
        spire->rise = spire->turn_speed = 0;
    }
}

static void move_stone(reel_retro *retro, totem *game) {
    spire_state *spire = &game->spire;
    hero *kip = &game->hero;
    if (hero_throws(retro, game))
        spire->stone_way = angle_between(0, spire->facing) < 0 ? -1 : 1;
    kip->stone_frames += kip->stone == STONE_STRIKES ? 1 : kip->stone == STONE_RETURNS ? -1 : 0;
    if (kip->stone_frames >= 14 || kip->stone_frames <= 0 || kip->stone == STONE_ORBITS)
        kip->stone =
            kip->stone_frames >= 14 && kip->stone != STONE_ORBITS ? STONE_RETURNS : STONE_ORBITS;
    spire->stone = above(spire->place, 9 * ONE);
    if (kip->stone != STONE_ORBITS) {
        spire->stone.angle += spire->stone_way * kip->stone_frames * 640;
        return;
    }
    spire->stone.angle += reel_retro_sin(game->frames * 1100) / 2;
    spire->stone.height -= reel_retro_cos(game->frames * 1100) / 6;
    spire->stone.out += reel_retro_cos(game->frames * 1100) / 2;
}

static void meet_things(reel_retro *retro, totem *game) {
    spire_state *spire = &game->spire;
    for (int i = 0; i < LEDGES; i++) {
        if (spire->has_seed[i] && touches(spire->place, above(spire->ledges[i], 4 * ONE), 12)) {
            spire->has_seed[i] = false;
            hero_collect(retro, game);
        }
        if (!spire->has_bat[i])
            continue;
        reel_tower_place bat = above(spire_bat(game, i), 6 * ONE);
        if (game->hero.stone != STONE_ORBITS && touches(spire->stone, bat, 14)) {
            spire->has_bat[i] = false;
            spire->burst = bat;
            spire->burst_frames = BURST_FRAMES;
            reel_retro_play(retro, game->art.pop);
        } else if (touches(above(spire->place, 10 * ONE), bat, 9)) {
            hero_hurt(retro, game);
        }
    }
}

void spire_move(reel_retro *retro, totem *game) {
    spire_state *spire = &game->spire;
    int way =
        !!reel_retro_down(retro, REEL_BUTTON_RIGHT) - !!reel_retro_down(retro, REEL_BUTTON_LEFT);
    spire->burst_frames -= spire->burst_frames > 0;
    if (hero_shifts(retro, game)) {
        spire->burst = above(spire->place, 9 * ONE);
        spire->burst_frames = BURST_FRAMES;
    }
    spire->turn_speed = reel_retro_approach(spire->turn_speed, way * WALK_SPEED, WALK_SPEED / 5);
    spire->place.angle += spire->turn_speed;
    if (way)
        spire->facing = reel_retro_turn(spire->facing, way * (TURN / 4 - TURN / 32), TURN / 16);
    fall_and_land(retro, game);
    move_stone(retro, game);
    meet_things(retro, game);
    spire->camera_height += (spire->place.height + 24 * ONE - spire->camera_height) / 12;
    if (spire->ledge == TOP && game->outcome == OUTCOME_PLAYING)
        finish_chapter(retro, game, OUTCOME_WON);
}

void spire_draw(reel_retro *retro, totem *game) {
    const spire_state *spire = &game->spire;
    const totem_art *art = &game->art;
    reel_tower_look(retro, spire->place.angle, spire->camera_height);
    for (int i = 0; i < LEDGES; i++) {
        reel_tower_place ledge = spire_ledge(game, i);
        if (magnitude(ledge.height - spire->camera_height) > 112 * ONE)
            continue;
        if (spire->has_seed[i])
            reel_tower_draw(retro, above(ledge, 4 * ONE),
                            &(reel_retro_sprite_def){art->seed, game->frames});
        if (spire->has_bat[i])
            reel_tower_draw(retro, spire_bat(game, i),
                            &(reel_retro_sprite_def){art->bat, game->frames});
        if (i == TOP)
            reel_tower_draw(retro, ledge, &(reel_retro_sprite_def){art->head, 2 + SIGNS});
        ledge.out -= 2 * ONE;
        reel_tower_draw(retro, ledge, &(reel_retro_sprite_def){art->ledge});
    }
    reel_retro_sprite_def kip =
        hero_sprite(game, spire->facing, spire->is_grounded, spire->turn_speed != 0);
    if (kip.art)
        reel_tower_draw(retro, spire->place, &kip);
    if (!game->hero.is_owl)
        reel_tower_draw(retro, spire->stone, &(reel_retro_sprite_def){art->sunstone, game->frames});
    if (spire->burst_frames > 0)
        reel_tower_draw(retro, spire->burst,
                        &(reel_retro_sprite_def){art->burst, BURST_FRAMES - spire->burst_frames});
}
