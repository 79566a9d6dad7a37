// A game in C, with timers and tweens: tiles rise in rings from wherever a drop falls.
#include <reel/reel.h>

enum {
    SIDE = 13
};

typedef struct pond {
    reel_entity tiles[SIDE][SIDE];
} pond;

static void move_to_height(reel_world *world, reel_entity tile, float height, reel_tween_def how) {
    reel_vec3 at = reel_entity_position(world, tile);
    how.target = REEL_TWEEN_TARGET_POSITION;
    how.entity = tile;
    how.to = (reel_vec4){at.x, height, at.z};
    reel_start_tween(world, &how);
}

static void sink(reel_world *world, void *state, reel_entity tile) {
    (void)state;
    move_to_height(world, tile, 0,
                   (reel_tween_def){.seconds = 0.7f, .easing = REEL_EASING_OUT_BOUNCE});
}

static void rise(reel_world *world, void *state, reel_entity tile) {
    (void)state;
    move_to_height(world, tile, 1, (reel_tween_def){.seconds = 0.25f, .done = sink});
}

static void drop(reel_world *world, void *state, reel_entity none) {
    (void)none;
    const pond *game = state;
    int64_t row = reel_random_int(world, 3, SIDE - 4), column = reel_random_int(world, 3, SIDE - 4);
    reel_vec3 center = reel_entity_position(world, game->tiles[row][column]);
    for (int i = 0; i < SIDE * SIDE; i++) {
        reel_entity tile = game->tiles[i / SIDE][i % SIDE];
        float distance = reel_vec3_distance(reel_entity_position(world, tile), center);
        reel_start_timer(world,
                         &(reel_timer_def){.seconds = distance / 8, .call = rise, .entity = tile});
    }
}

static void load(reel_world *world, void *state) {
    pond *game = state;
    reel_camera_set(world, &(reel_camera_def){.position = {9, 10, 13}, .target = {0, -1, 0}});
    reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_PLANE,
                                         .size = {400, 1, 400},
                                         .color = reel_rgb(0xe8dfcf)});
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            float across = (float)row / (SIDE - 1), along = (float)column / (SIDE - 1);
            game->tiles[row][column] = reel_spawn(
                world, &(reel_entity_def){
                           .shape = REEL_SHAPE_BOX,
                           .size = {0.9f, 1.2f, 0.9f},
                           .position = {(across - 0.5f) * 12, 0, (along - 0.5f) * 12},
                           .color = {0.15f + 0.4f * across, 0.5f + 0.3f * along, 0.85f, 1}});
        }
    }
    reel_start_timer(world, &(reel_timer_def){.seconds = 1.3f, .repeat = true, .call = drop});
}

const reel_game game = {.state_size = sizeof(pond), .load = load};
