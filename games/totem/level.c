// The isometric chapters: wake the totem's heads by beating the drums in their order.
#include "totem.h"

enum {
    WATER = 1,
    HAND_HEIGHT = 9 * ONE,
    HEAD_HEIGHT = 13 * ONE,
    STRIKE_FRAMES = 14,
    // Beyond this from Kip, along either axis, things are off the screen and wait.
    SIGHT = 160 * ONE,
};

// The heads of each totem from the ground up, by the value that the map gives it.
static const signed char orders[][SIGNS + 2] = {{1, 2, 0, -1}, {2, 0, 1, 3, -1}};

int level_sign(const level_state *level, int head) {
    return orders[level->totem.value % COUNT(orders)][head];
}

static bool is_near(const reel_retro_vec3 *a, const reel_retro_vec3 *b, int across, int up) {
    return magnitude(a->x - b->x) < across && magnitude(a->z - b->z) < across &&
           magnitude(a->y - b->y) < up;
}

static reel_retro_vec3 lifted(reel_retro_vec3 position, int height) {
    position.y += height;
    return position;
}

static reel_retro_vec3 way_of(int facing) {
    return reel_iso_orbit((reel_retro_vec3){0, 0, 0}, facing, ONE);
}

static int facing_to(const reel_retro_vec3 *from, const reel_retro_vec3 *to) {
    return reel_iso_facing((reel_retro_vec3){to->x - from->x, 0, to->z - from->z});
}

void level_begin(reel_retro *retro, totem *game) {
    level_state *level = &game->level;
    *level = (level_state){0};
    for (int i = 0; i < reel_iso_object_count(retro); i++) {
        reel_iso_object object = reel_iso_object_at(retro, i);
        marker marked = {object.position, object.value};
        if (reel_iso_object_is(object, "seed") && level->seed_count < MAX_SEEDS)
            level->seeds[level->seed_count++] = lifted(object.position, 3 * ONE);
        else if (reel_iso_object_is(object, "waypoint") && level->waypoint_count < MAX_WAYPOINTS)
            level->waypoints[level->waypoint_count++] = marked;
        else if (reel_iso_object_is(object, "beetle") && level->beetle_count < MAX_BEETLES)
            level->beetles[level->beetle_count++] =
                (beetle){{object.position}, object.position, i * 20000, true};
        else if (reel_iso_object_is(object, "drum") && level->drum_count < SIGNS)
            level->drums[level->drum_count++] = marked;
        else if (reel_iso_object_is(object, "totem"))
            level->totem = marked;
        else if (reel_iso_object_is(object, "hero"))
            level->walker.position = object.position;
    }
    level->camera = level->safe_place = level->stone = level->walker.position;
}

static void burst_at(level_state *level, reel_retro_vec3 position) {
    level->burst = position;
    level->burst_frames = BURST_FRAMES;
}

// Drums and the totem are not in the map's ground, so they turn Kip's speed aside themselves.
static void keep_out(reel_iso_walker *walker, const reel_retro_vec3 *post) {
    if (!is_near(&walker->position, post, 10 * ONE, 12 * ONE))
        return;
    int x = walker->position.x - post->x, z = walker->position.z - post->z;
    if (magnitude(x) > magnitude(z))
        walker->velocity.x = x > 0 ? ONE / 4 : -ONE / 4;
    else
        walker->velocity.z = z > 0 ? ONE / 4 : -ONE / 4;
}

static void move_hero(reel_retro *retro, totem *game) {
    level_state *level = &game->level;
    reel_iso_walker *walker = &level->walker;
    if (hero_shifts(retro, game))
        burst_at(level, lifted(walker->position, HAND_HEIGHT));
    level->air_frames = walker->is_grounded ? 0 : level->air_frames + 1;
    walker->velocity.y = hero_rise(retro, game, walker->velocity.y, &level->air_frames);
    keep_out(walker, &level->totem.position);
    for (int i = 0; i < level->drum_count; i++)
        keep_out(walker, &level->drums[i].position);
    bool is_waddling = game->hero.is_owl && walker->is_grounded;
    reel_iso_controls controls =
        game->saved.has_turned_controls ? REEL_ISO_CONTROLS_TURNED : REEL_ISO_CONTROLS_STRAIGHT;
    reel_iso_walk(retro, walker, reel_iso_steer(retro, controls),
                  &(reel_iso_walk_def){.speed = is_waddling ? 7 * ONE / 8 : 11 * ONE / 8});
    bool is_lost = walker->position.y < -40 * ONE || (walker->is_grounded && walker->tag == WATER);
    if (is_lost) {
        burst_at(level, walker->position);
        hero_hurt(retro, game);
        if (game->outcome == OUTCOME_PLAYING)
            *walker = (reel_iso_walker){level->safe_place, .facing = walker->facing};
    } else if (walker->is_grounded && !walker->is_sliding) {
        level->safe_place = (reel_retro_vec3){(walker->position.x & -REEL_ISO_TILE) + 8 * ONE,
                                              walker->position.y + 8 * ONE,
                                              (walker->position.z & -REEL_ISO_TILE) + 8 * ONE};
    }
    for (int i = 0; i < level->seed_count; i++) {
        if (is_near(&walker->position, &level->seeds[i], 9 * ONE, 14 * ONE)) {
            level->seeds[i--] = level->seeds[--level->seed_count];
            hero_collect(retro, game);
        }
    }
    if (level_sign(level, level->awake) < 0 &&
        is_near(&walker->position, &level->totem.position, 20 * ONE, 16 * ONE))
        finish_chapter(retro, game, OUTCOME_WON);
}

static bool is_lit(const level_state *level, int sign) {
    for (int head = 0; head < level->awake; head++)
        if (level_sign(level, head) == sign)
            return true;
    return false;
}

static void beat_drum(reel_retro *retro, totem *game, int sign) {
    level_state *level = &game->level;
    bool is_next = level_sign(level, level->awake) == sign;
    if (!is_next && !is_lit(level, sign)) {
        level->awake = 0;
        reel_retro_play(retro, game->art.wrong);
        show_banner(retro, game, "Not that one!", "Look at the totem", 120);
        return;
    }
    level->awake += is_next;
    reel_retro_play(retro, game->art.boom);
    if (level_sign(level, level->awake) < 0)
        show_banner(retro, game, "The totem is awake!", "Go back to it", 180);
}

// False if the stone meets nothing.
static bool strike(reel_retro *retro, totem *game) {
    level_state *level = &game->level;
    reel_retro_vec3 below = lifted(level->stone, -HAND_HEIGHT);
    for (beetle *bug = level->beetles; bug < level->beetles + level->beetle_count; bug++) {
        if (bug->is_alive && is_near(&below, &bug->walker.position, 13 * ONE, 16 * ONE)) {
            bug->is_alive = false;
            reel_retro_play(retro, game->art.pop);
            return true;
        }
    }
    for (const marker *drum = level->drums; drum < level->drums + level->drum_count; drum++) {
        if (is_near(&below, &drum->position, 12 * ONE, 16 * ONE)) {
            beat_drum(retro, game, drum->value);
            return true;
        }
    }
    return reel_iso_ground_at(retro, level->stone).height > level->stone.y + 4 * ONE;
}

static void move_stone(reel_retro *retro, totem *game) {
    level_state *level = &game->level;
    hero *kip = &game->hero;
    reel_retro_vec3 *stone = &level->stone, hand = lifted(level->walker.position, HAND_HEIGHT);
    reel_retro_vec3 orbit = reel_iso_orbit(hand, game->frames * 1100, 11 * ONE);
    if (hero_throws(retro, game)) {
        *stone = hand;
        level->stone_speed = reel_iso_orbit((reel_retro_vec3){0}, level->walker.facing, 4 * ONE);
    }
    if (kip->stone == STONE_STRIKES) {
        stone->x += level->stone_speed.x;
        stone->z += level->stone_speed.z;
        bool has_hit = strike(retro, game);
        if (has_hit)
            burst_at(level, *stone);
        if (has_hit || ++kip->stone_frames == STRIKE_FRAMES)
            kip->stone = STONE_RETURNS;
    } else if (kip->stone == STONE_RETURNS && !is_near(stone, &orbit, 4 * ONE, 4 * ONE)) {
        *stone = (reel_retro_vec3){reel_retro_approach(stone->x, orbit.x, 4 * ONE),
                                   reel_retro_approach(stone->y, orbit.y, 4 * ONE),
                                   reel_retro_approach(stone->z, orbit.z, 4 * ONE)};
    } else {
        kip->stone = STONE_ORBITS;
        *stone = orbit;
    }
}

// It wanders near its home, runs at Kip, and turns back from edges.
static void move_beetle(reel_retro *retro, totem *game, beetle *bug) {
    reel_iso_walker *kip = &game->level.walker, *walker = &bug->walker;
    bool is_home = is_near(&walker->position, &bug->home, 36 * ONE, 99 * ONE);
    bool is_hunting = is_home && is_near(&walker->position, &kip->position, 40 * ONE, 12 * ONE);
    if (is_hunting || !is_home)
        bug->heading = facing_to(&walker->position, is_hunting ? &kip->position : &bug->home);
    else
        bug->heading += walker->is_blocked ? TURN / 4 : 150;
    reel_retro_vec3 way = way_of(bug->heading), ahead = walker->position;
    ahead.x += 8 * way.x;
    ahead.z += 8 * way.z;
    reel_iso_ground ground = reel_iso_ground_at(retro, ahead);
    if (ground.height < walker->position.y - 7 * ONE || ground.tag == WATER) {
        bug->heading += TURN / 2;
        way = (reel_retro_vec3){0};
    }
    reel_iso_walk(retro, walker, way, &(reel_iso_walk_def){is_hunting ? 5 * ONE / 8 : ONE / 3});
    if (is_near(&walker->position, &kip->position, 9 * ONE, 9 * ONE) && hero_hurt(retro, game)) {
        kip->velocity = reel_iso_orbit((reel_retro_vec3){0, 3 * ONE / 2, 0},
                                       facing_to(&walker->position, &kip->position), 2 * ONE);
    }
}

void level_move(reel_retro *retro, totem *game) {
    level_state *level = &game->level;
    const reel_retro_vec3 *kip = &level->walker.position;
    level->burst_frames -= level->burst_frames > 0;
    move_hero(retro, game);
    move_stone(retro, game);
    for (beetle *bug = level->beetles; bug < level->beetles + level->beetle_count; bug++)
        if (bug->is_alive && is_near(&bug->walker.position, kip, SIGHT, SIGHT))
            move_beetle(retro, game, bug);
    level->camera.x = kip->x;
    level->camera.z = kip->z;
    if (level->walker.is_grounded || (kip->y < level->camera.y && kip->y > 0))
        level->camera.y = reel_retro_approach(level->camera.y, kip->y, 3 * ONE / 2);
}

static void draw_totem(reel_retro *retro, const totem *game) {
    const level_state *level = &game->level;
    int head = 0;
    for (; level_sign(level, head) >= 0; head++)
        reel_iso_draw(retro, lifted(level->totem.position, head * HEAD_HEIGHT),
                      &(reel_retro_sprite_def){game->art.head, level_sign(level, head) +
                                                                   SIGNS * (head < level->awake)});
    for (int i = 0; head == level->awake && i < 4; i++) {
        int height = (game->frames * ONE / 2 + i * 12 * ONE) % (48 * ONE);
        reel_iso_draw(retro,
                      reel_iso_orbit(lifted(level->totem.position, height),
                                     game->frames * 800 + i * TURN / 4, 13 * ONE),
                      &(reel_retro_sprite_def){game->art.spark, game->frames + 5 * i});
    }
}

void level_draw(reel_retro *retro, totem *game) {
    const level_state *level = &game->level;
    const totem_art *art = &game->art;
    const reel_iso_walker *walker = &level->walker;
    reel_iso_look(retro, lifted(level->camera, 12 * ONE));
    reel_retro_sprite_def kip = hero_sprite(game, walker->facing, walker->is_grounded,
                                            walker->velocity.x || walker->velocity.z);
    if (kip.art)
        reel_iso_draw(retro, walker->position, &kip);
    if (!game->hero.is_owl)
        reel_iso_draw(retro, level->stone, &(reel_retro_sprite_def){art->sunstone, game->frames});
    if (level->burst_frames > 0)
        reel_iso_draw(retro, level->burst,
                      &(reel_retro_sprite_def){art->burst, BURST_FRAMES - level->burst_frames,
                                               .plane = REEL_RETRO_PLANE_FRONT});
    draw_totem(retro, game);
    for (const marker *drum = level->drums; drum < level->drums + level->drum_count; drum++)
        reel_iso_draw(
            retro, drum->position,
            &(reel_retro_sprite_def){art->drum, drum->value + SIGNS * is_lit(level, drum->value)});
    for (const beetle *bug = level->beetles; bug < level->beetles + level->beetle_count; bug++)
        if (bug->is_alive)
            reel_iso_draw(retro, bug->walker.position,
                          &(reel_retro_sprite_def){art->beetle, game->frames, bug->walker.facing,
                                                   .shadow = art->shadow});
    reel_retro_sprite_def seed = {art->seed, game->frames, .shadow = art->shadow};
    for (int i = 0; i < level->seed_count; i++)
        reel_iso_draw(retro, level->seeds[i], &seed);
}
