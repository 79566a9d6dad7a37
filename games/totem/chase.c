// The chase: run the magpie down before it has flown two laps.
#include "totem.h"

enum {
    LAPS = 2,
    LANE = 17 * ONE,
    ROAD_EDGE = 30 * ONE,
    RUN_SPEED = 5 * ONE / 2,
    TOP_SPEED = 7 * ONE / 2,
    THIEF_SPEED = 21 * ONE / 8,
    HEAD_START = 400 * ONE,
    CAMERA_BEHIND = 66 * ONE,
    // How many places ahead are laid and shown.
    PLACES_AHEAD = 6,
    HERO_SIZE = 7 * ONE / 16,
    METER_COLUMN = 7,
    METER_WIDTH = 16,
};

void chase_begin(reel_retro *retro, totem *game) {
    game->chase = (chase_state){.thief = HEAD_START, .laid = 4};
    game->chase.yaw = reel_mode7_heading(retro, 0);
}

// Seeds come in lines, which end in something to avoid.
static void lay_road(reel_retro *retro, chase_state *chase) {
    for (; chase->laid <= (chase->distance >> ROAD_SPACING_SHIFT) + PLACES_AHEAD; chase->laid++) {
        struct road_place *place = &chase->places[chase->laid % ROAD_THINGS];
        int step = chase->laid % 4;
        place->side = step == 0 ? LANE * reel_retro_random(retro, -1, 1)
                                : chase->places[(chase->laid - 1) % ROAD_THINGS].side;
        place->thing = step < 2                         ? ROAD_SEED
                       : reel_retro_random(retro, 0, 1) ? ROAD_BOULDER
                                                        : ROAD_BEETLE;
        if (step == 3)
            place->side = LANE * reel_retro_random(retro, -1, 1);
    }
}

static void meet(reel_retro *retro, totem *game, struct road_place *place) {
    chase_state *chase = &game->chase;
    if (place->thing == ROAD_NOTHING || magnitude(place->side - chase->side) > 8 * ONE)
        return;
    if (place->thing == ROAD_SEED && chase->height < 12 * ONE) {
        place->thing = ROAD_NOTHING;
        chase->speed = reel_retro_approach(chase->speed, TOP_SPEED, ONE / 2);
        hero_collect(retro, game);
    } else if (place->thing != ROAD_SEED && chase->height < 4 * ONE && hero_hurt(retro, game)) {
        chase->speed = 3 * ONE / 2;
    }
}

static void throw_stone(reel_retro *retro, totem *game) {
    chase_state *chase = &game->chase;
    hero *kip = &game->hero;
    hero_throws(retro, game);
    kip->stone_frames += kip->stone == STONE_STRIKES ? 1 : kip->stone == STONE_RETURNS ? -1 : 0;
    if (kip->stone_frames == 14 || kip->stone_frames == 0)
        kip->stone = kip->stone_frames ? STONE_RETURNS : STONE_ORBITS;
    int reach = chase->distance + kip->stone_frames * 4 * ONE + 8 * ONE;
    struct road_place *place = &chase->places[(reach >> ROAD_SPACING_SHIFT) % ROAD_THINGS];
    if (kip->stone == STONE_STRIKES && place->thing == ROAD_BEETLE &&
        (reach & ((1 << ROAD_SPACING_SHIFT) - 1)) < 16 * ONE &&
        magnitude(place->side - chase->side) < 10 * ONE) {
        place->thing = ROAD_SEED;
        reel_retro_play(retro, game->art.pop);
    }
}

static void show_gap(reel_retro *retro, const chase_state *chase) {
    char meter[METER_WIDTH + 1] = {0};
    int gap = (chase->thief - chase->distance) * METER_WIDTH / (HEAD_START + 160 * ONE);
    for (int i = 0; i < METER_WIDTH; i++)
        meter[i] = i < METER_WIDTH - gap ? '>' : '.';
    reel_retro_print(retro, METER_COLUMN, 1, meter);
}

void chase_move(reel_retro *retro, totem *game) {
    chase_state *chase = &game->chase;
    int steer =
        !!reel_retro_down(retro, REEL_BUTTON_RIGHT) - !!reel_retro_down(retro, REEL_BUTTON_LEFT);
    int bend = angle_between(reel_mode7_heading(retro, chase->distance),
                             reel_mode7_heading(retro, chase->distance + chase->speed));
    chase->side_speed = reel_retro_approach(chase->side_speed, steer * ONE, ONE / 6);
    chase->side =
        reel_retro_approach(0, chase->side + chase->side_speed - bend / 6, ROAD_EDGE + 6 * ONE);
    bool is_on_grass = magnitude(chase->side) > ROAD_EDGE;
    int wanted = is_on_grass ? 2 * ONE : RUN_SPEED;
    chase->speed =
        reel_retro_approach(chase->speed, wanted, chase->speed < wanted || is_on_grass ? 10 : 2);

    int air_frames = chase->height > 0 ? 99 : 0;
    chase->rise = hero_rise(retro, game, chase->rise, &air_frames) - 3 * ONE / 16;
    chase->height += chase->rise / 2;
    if (chase->height <= 0)
        chase->height = chase->rise = 0;

    int passed = chase->distance >> ROAD_SPACING_SHIFT;
    chase->distance += chase->speed;
    chase->thief += THIEF_SPEED;
    lay_road(retro, chase);
    throw_stone(retro, game);
    if (chase->distance >> ROAD_SPACING_SHIFT != passed)
        meet(retro, game, &chase->places[(passed + 1) % ROAD_THINGS]);
    chase->camera_side += (chase->side * 3 / 4 - chase->camera_side) / 8;
    chase->yaw +=
        angle_between(chase->yaw, reel_mode7_heading(retro, chase->distance + 40 * ONE)) / 10;
    if (game->frames % 8 == 1)
        show_gap(retro, chase);
    if (game->outcome != OUTCOME_PLAYING)
        return;
    if (chase->thief - chase->distance < 24 * ONE)
        finish_chapter(retro, game, OUTCOME_WON);
    else if (chase->thief > HEAD_START + LAPS * reel_mode7_length(retro))
        finish_chapter(retro, game, OUTCOME_LOST);
}

static void draw_at(reel_retro *retro, int distance, int side, int height,
                    const reel_retro_sprite_def *def) {
    reel_retro_vec3 position = reel_mode7_place(retro, distance, side);
    position.y = height;
    reel_mode7_draw(retro, position, def);
}

static void draw_road(reel_retro *retro, const totem *game) {
    const chase_state *chase = &game->chase;
    const totem_art *art = &game->art;
    const reel_retro_sprite_def things[] = {
        [ROAD_SEED] = {art->seed, game->frames, .scale = 5 * ONE / 8},
        [ROAD_BOULDER] = {art->boulder, .scale = 5 * ONE / 8},
        [ROAD_BEETLE] = {art->beetle, game->frames, .scale = 5 * ONE / 8}};
    int first = (chase->distance - 16 * ONE) >> ROAD_SPACING_SHIFT;
    for (int i = first + 1; i <= first + PLACES_AHEAD; i++) {
        const struct road_place *place = &chase->places[i % ROAD_THINGS];
        int distance = i * (1 << ROAD_SPACING_SHIFT);
        if (i < chase->laid && place->thing != ROAD_NOTHING)
            draw_at(retro, distance, place->side, 0, &things[place->thing]);
        draw_at(retro, distance, (i % 2 ? 1 : -1) * (48 + i % 3 * 10) * ONE, 0,
                &(reel_retro_sprite_def){art->tree});
    }
}

void chase_draw(reel_retro *retro, totem *game) {
    const chase_state *chase = &game->chase;
    const totem_art *art = &game->art;
    int behind = chase->distance - CAMERA_BEHIND;
    int rise = reel_mode7_height(retro, chase->distance) - reel_mode7_height(retro, behind);
    reel_mode7_view view = {reel_mode7_place(retro, chase->distance, chase->camera_side),
                            chase->yaw, TURN / 36 - rise / 5, behind};
    view.position.x -= CAMERA_BEHIND / 16 * reel_retro_sin(view.yaw) / (REEL_RETRO_UNIT / 16);
    view.position.z += CAMERA_BEHIND / 16 * reel_retro_cos(view.yaw) / (REEL_RETRO_UNIT / 16);
    view.position.y = 38 * ONE + rise / 2 + chase->height / 4;
    reel_mode7_look(retro, &view);

    reel_retro_sprite_def kip =
        hero_sprite(game, TURN / 2 - chase->side_speed * 20, chase->height == 0, true);
    kip.scale = HERO_SIZE + ONE / 8;
    if (kip.art)
        draw_at(retro, chase->distance, chase->side, chase->height, &kip);
    int angle = game->frames * 1100, thrown = game->hero.stone_frames * 4 * ONE;
    int radius = thrown ? 0 : 8 * ONE;
    draw_at(retro, chase->distance + thrown + radius * reel_retro_cos(angle) / REEL_RETRO_UNIT,
            chase->side + radius * reel_retro_sin(angle) / REEL_RETRO_UNIT, chase->height + 5 * ONE,
            &(reel_retro_sprite_def){art->sunstone, game->frames, .scale = HERO_SIZE});
    int sway = reel_retro_sin(game->frames * 400),
        flight = game->outcome == OUTCOME_PLAYING ? 0 : game->outcome_frames;
    draw_at(retro, chase->thief + flight * 3 * ONE, sway, 14 * ONE + flight * ONE / 2,
            &(reel_retro_sprite_def){art->magpie, game->frames, TURN / 2 - 2 * sway, 3 * ONE / 4,
                                     art->shadow});
    draw_road(retro, game);
}
