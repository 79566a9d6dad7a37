// Collect the gems. Leave the game running, change SPEED and save: it is built again, and replays
// what you did through the new code.
#include <stdio.h>

#include <reel/reel.h>

#define SPEED 5.0f
#define REACH 7.0

enum {
    GEM_COUNT = 8
};

// All that changes goes in here. Globals are not rewound.
typedef struct game_state {
    reel_entity hero, gems[GEM_COUNT];
    int score;
} game_state;

static reel_entity place_gem(reel_world *world) {
    // One statement each: C leaves the order of calls within an initialiser open.
    float x = (float)reel_random(world, -REACH, REACH);
    float z = (float)reel_random(world, -REACH, REACH);
    return reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX,
                                                .size = {0.45f, 0.45f, 0.45f},
                                                .position = {x, 0.8f, z},
                                                .rotation = reel_quat_euler(0, 0.6f, 0.8f),
                                                .color = reel_rgb(0xffc83c)});
}

static void load(reel_world *world, void *memory) {
    game_state *state = memory;
    reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX,
                                         .size = {18, 1, 18},
                                         .position = {0, -0.5f, 0},
                                         .color = reel_rgb(0x7fae6a)});
    state->hero = reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_CAPSULE,
                                                       .size = {0.8f, 1.6f, 0.8f},
                                                       .position = {0, 0.8f, 0},
                                                       .color = reel_rgb(0xe8643c)});
    reel_camera_set(world, &(reel_camera_def){
                               .follow = state->hero, .position = {0, 7, 10}, .smoothing = 0.5f});
    for (int i = 0; i < GEM_COUNT; i++)
        state->gems[i] = place_gem(world);
}

static void tick(reel_world *world, void *memory, float dt) {
    game_state *state = memory;
    reel_vec3 way = reel_camera_steer(world, reel_input_move(world, 0), 0);
    reel_entity_move(world, state->hero, reel_vec3_scale(way, SPEED * dt));
    reel_vec3 hero = reel_entity_position(world, state->hero);
    for (int i = 0; i < GEM_COUNT; i++) {
        reel_entity_turn(world, state->gems[i], 2 * dt, reel_v3(0, 1, 0));
        if (reel_vec3_distance(reel_entity_position(world, state->gems[i]), hero) < 1) {
            reel_entity_remove(world, state->gems[i]);
            state->gems[i] = place_gem(world);
            state->score++;
        }
    }
}

static void draw(reel_world *world, void *memory) {
    const game_state *state = memory;
    char score[32];
    snprintf(score, sizeof score, "Gems: %d", state->score);
    reel_draw_text(world, score, (reel_vec2){24, 20},
                   &(reel_text_def){.anchor = REEL_ANCHOR_TOP_LEFT, .size = 32, .outline = 2});
    reel_draw_text(world, "Move with {+move_y} {-move_x} {-move_y} {+move_x}", (reel_vec2){0, -20},
                   &(reel_text_def){.anchor = REEL_ANCHOR_BOTTOM, .outline = 2});
}

// Lets `reel replay --verify` check the score too.
static uint64_t hash(reel_world *world, void *memory) {
    (void)world;
    const game_state *state = memory;
    return (uint64_t)state->score;
}

const reel_game game = {
    .state_size = sizeof(game_state), .load = load, .tick = tick, .draw = draw, .hash = hash};
