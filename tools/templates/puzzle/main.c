// A physics puzzle: take crates away, so that the ball ends in the basket.
#include "levels.h"

#include <reel/reel.h>
#include <stdio.h>

enum {
    LEVEL_COUNT = sizeof LEVELS / sizeof *LEVELS
};

typedef enum outcome {
    PLAYING,
    SOLVED,
    MISSED,
    WON
} outcome;

static const char *const BANNERS[] = {"", "Solved!", "Missed", "You win!"};

// All that changes is here, so that it rewinds.
typedef struct puzzle {
    int level, moves;
    outcome outcome;
    reel_entity pieces[MAX_PIECES], ball, goal, pointed;
    double moved_at;
} puzzle;

static reel_entity add_stone(reel_world *world, reel_vec3 place, reel_vec3 size, uint32_t color) {
    return reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX,
                                                .position = place,
                                                .size = size,
                                                .color = reel_rgb(color),
                                                .body = REEL_BODY_TYPE_STATIC});
}

static void finish(reel_world *world, puzzle *game, outcome outcome) {
    if (game->outcome != PLAYING)
        return;
    game->outcome = outcome == SOLVED && game->level + 1 == LEVEL_COUNT ? WON : outcome;
    reel_sound_play(world, outcome == MISSED ? "synth:lose" : "synth:power_up", NULL);
    reel_print(world, "%s", BANNERS[game->outcome]);
    if (game->outcome != WON)
        reel_alarm_set(world, "next", 1.5, 0);
}

static void ball_touched(reel_world *world, void *state, const reel_contact *contact) {
    puzzle *game = state;
    if (contact->kind != REEL_PHYSICS_EVENT_KIND_BEGIN)
        return;
    if (contact->other.id == game->goal.id)
        finish(world, game, SOLVED);
    else if (reel_entity_has_tag(world, contact->other, "floor"))
        finish(world, game, MISSED);
    else if (contact->speed > 1)
        reel_sound_play(world, "synth:step", NULL);
}

static reel_entity add_basket(reel_world *world, float x, float y) {
    add_stone(world, reel_v3(x, y + 0.1f, 0), reel_v3(2.6f, 0.2f, 1.6f), 0x2fb8a0);
    add_stone(world, reel_v3(x - 1.3f, y + 0.5f, 0), reel_v3(0.2f, 1, 1.6f), 0x2fb8a0);
    add_stone(world, reel_v3(x + 1.3f, y + 1.1f, 0), reel_v3(0.2f, 2.2f, 1.6f), 0x2fb8a0);
    return reel_spawn(world, &(reel_entity_def){.position = {x, y + 0.3f, 0},
                                                .size = {2, 0.2f, 1},
                                                .collider = &(reel_collider_def){.sensor = true}});
}

static reel_entity add_piece(reel_world *world, const piece *piece) {
    static const uint32_t COLORS[] = {[STONE] = 0x76809c,
                                      [CRATE] = 0xe08a3c,
                                      [PLANK] = 0x4f86d8,
                                      [SEESAW] = 0x4f86d8,
                                      [BALL] = 0xf0483e};
    if (piece->kind == BASKET)
        return add_basket(world, piece->x, piece->y);
    bool is_ball = piece->kind == BALL;
    reel_entity entity = reel_spawn(
        world, &(reel_entity_def){.shape = is_ball ? REEL_SHAPE_SPHERE : REEL_SHAPE_BOX,
                                  .size = is_ball ? reel_v3(0.9f, 0.9f, 0.9f)
                                                  : reel_v3(piece->width, piece->height, 1.2f),
                                  .position = {piece->x, piece->y, 0},
                                  .rotation = reel_quat_euler(0, 0, piece->angle),
                                  .color = reel_rgb(COLORS[piece->kind]),
                                  .roughness = is_ball ? 0.25f : 0.8f,
                                  .tags = piece->kind == CRATE ? "crate" : NULL,
                                  .physics = &(reel_body_def){
                                      .type = piece->kind == STONE ? REEL_BODY_TYPE_STATIC
                                                                   : REEL_BODY_TYPE_DYNAMIC,
                                      .mass_offset.x = piece->kind == SEESAW ? 0.4f : 0,
                                      .lock_position = REEL_AXES_Z,
                                      .lock_rotation = REEL_AXES_XY}});
    if (piece->kind == CRATE)
        reel_spawn(world,
                   &(reel_entity_def){.parent = entity,
                                      .shape = REEL_SHAPE_BOX,
                                      .color = reel_rgb(0xb8642a),
                                      .size = {piece->width - 0.3f, piece->height - 0.3f, 1.22f}});
    if (piece->kind == STONE && piece->width > piece->height)
        reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX,
                                             .size = {0.5f, piece->y, 0.4f},
                                             .position = {piece->x, piece->y / 2, -0.8f},
                                             .color = reel_rgb(COLORS[STONE])});
    if (piece->kind == SEESAW) {
        reel_entity_join(world, entity, (reel_entity){0},
                         &(reel_joint_def){.kind = REEL_JOINT_KIND_HINGE,
                                           .anchor = {piece->x, piece->y, 0},
                                           .axis = {0, 0, 1},
                                           .lower = -0.22f,
                                           .upper = 0.22f});
        reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_CONE,
                                             .size = {1.4f, piece->y, 1.4f},
                                             .position = {piece->x, piece->y / 2, 0},
                                             .color = reel_rgb(COLORS[STONE])});
    }
    return entity;
}

static void add_scenery(reel_world *world) {
    reel_entity floor = add_stone(world, reel_v3(0, -0.2f, 0), reel_v3(15, 0.4f, 4), 0x8fc46a);
    reel_entity_add_tag(world, floor, "floor");
    add_stone(world, reel_v3(0, -3.4f, 0), reel_v3(14.6f, 6, 3.7f), 0x9a7560);
    for (int i = 0; i < 14; i++) {
        float height = (float)reel_random(world, 14, 24), z = i % 2 ? -50 : -80;
        reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_CONE,
                                             .size = {28, height, 28},
                                             .position = {(float)i * 9 - 62, height / 2 - 22, z},
                                             .color = reel_rgb(0x6f6fb0)});
    }
}

static void load(reel_world *world, void *state) {
    reel_sky(world, &(reel_sky_def){.top = reel_rgb(0x5b6fc0),
                                    .horizon = reel_rgb(0xffd9b8),
                                    .ground = reel_rgb(0xe8b8a8)});
    reel_sun(world, &(reel_sun_def){.direction = {0.5f, -0.7f, -0.5f}, .shadow_distance = 30});
    reel_fog(world, &(reel_fog_def){.start = 25, .distance = 190});
    reel_switch_level(world, "puzzle");
}

static void enter_level(reel_world *world, void *state, const char *name) {
    puzzle *game = state;
    *game = (puzzle){.level = game->level, .moved_at = reel_time(world)};
    reel_camera_set(
        world, &(reel_camera_def){.position = {1.5f, 6, 20}, .target = {0, 3.4f, 0}, .fov = 0.55f});
    add_scenery(world);
    const piece *pieces = LEVELS[game->level].pieces;
    for (int i = 0; i < MAX_PIECES && pieces[i].kind != END; i++) {
        game->pieces[i] = add_piece(world, &pieces[i]);
        if (pieces[i].kind == BALL)
            game->ball = game->pieces[i];
        if (pieces[i].kind == BASKET)
            game->goal = game->pieces[i];
    }
    reel_entity_on_contact(world, game->ball, ball_touched);
}

static reel_entity crate_under_pointer(reel_world *world) {
    reel_ray ray = reel_camera_ray(world, reel_input_pointer(world, 0), 0);
    reel_hit hit;
    bool is_hit = reel_raycast(world, ray.origin,
                               reel_vec3_add_scaled(ray.origin, ray.direction, 100), NULL, &hit);
    return is_hit && reel_entity_has_tag(world, hit.entity, "crate") ? hit.entity
                                                                     : (reel_entity){0};
}

static void tick(reel_world *world, void *state, float dt) {
    puzzle *game = state;
    bool may_move = game->outcome == PLAYING && game->moves < LEVELS[game->level].moves;
    if (reel_entity_exists(world, game->pointed))
        reel_entity_set_glow(world, game->pointed, reel_rgb(0x000000));
    game->pointed = may_move ? crate_under_pointer(world) : (reel_entity){0};
    if (game->pointed.id && reel_input_pressed(world, "fire", 0)) {
        reel_effect_play(world, "pop.effect", reel_entity_position(world, game->pointed), NULL);
        reel_entity_remove(world, game->pointed);
        game->moves++;
        game->moved_at = reel_time(world);
    } else if (game->pointed.id) {
        reel_entity_set_glow(world, game->pointed, reel_rgb(0x806030));
    }

    bool is_stuck = !may_move && reel_time(world) > game->moved_at + 1 &&
                    !reel_entity_is_awake(world, game->ball);
    if (is_stuck || reel_entity_position(world, game->ball).y < -2)
        finish(world, game, MISSED);
    if (reel_alarm_rings(world, "next") || reel_input_pressed(world, "restart", 0)) {
        if (game->outcome == SOLVED || game->outcome == WON)
            game->level = (game->level + 1) % LEVEL_COUNT;
        reel_switch_level(world, "puzzle");
    }
}

static void draw(reel_world *world, void *state) {
    const puzzle *game = state;
    const level *level = &LEVELS[game->level];
    char status[64];
    snprintf(status, sizeof status, "Level %d of %d    Moves left %d", game->level + 1, LEVEL_COUNT,
             level->moves - game->moves);
    reel_text_def style = {.size = 30,
                           .font = REEL_FONT_BOLD,
                           .outline = 3,
                           .outline_color = reel_rgb(0x3a3560),
                           .anchor = REEL_ANCHOR_TOP};
    reel_draw_text(world, status, (reel_vec2){0, 20}, &style);
    style.size = 84;
    reel_draw_text(world, BANNERS[game->outcome], (reel_vec2){0, 120}, &style);
    style = (reel_text_def){.outline = 2, .anchor = REEL_ANCHOR_BOTTOM};
    reel_draw_text(world, level->hint, (reel_vec2){0, -48}, &style);
    reel_draw_text(world, "{fire}: take    {restart}: restart", (reel_vec2){0, -16}, &style);
}

// The demo points at the next crate of the solution, and clicks when things have settled.
static void demo(reel_world *world, void *state) {
    const puzzle *game = state;
    for (int i = 0; i < MAX_PIECES; i++) {
        reel_vec2 point;
        if (LEVELS[game->level].pieces[i].move != game->moves + 1 ||
            !reel_camera_project(world, reel_entity_position(world, game->pieces[i]), 0, &point))
            continue;
        reel_input_point(world, point, 0);
        if (reel_time(world) > game->moved_at + 2)
            reel_input_tap(world, "fire", 0);
    }
}

const reel_game game = {.state_size = sizeof(puzzle),
                        .load = load,
                        .enter_level = enter_level,
                        .tick = tick,
                        .draw = draw,
                        .demo = demo};
