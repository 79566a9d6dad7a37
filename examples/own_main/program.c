// The library in a program with its own main. It plays in a window, with rewind, or records and
// verifies a take without one:   own_main   |   own_main record FILE   |   own_main verify FILE
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include <reel/app.h>
#include <reel/reel.h>

static void load(reel_world *world, void *state) {
    reel_entity *ring = state;
    reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_PLANE, .size = {40, 1, 40}});
    *ring = reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_TORUS,
                                                 .size = {2, 0.5f, 2},
                                                 .position = {0, 1.2f, 0},
                                                 .color = reel_rgb(0xe8643c)});
}

static void tick(reel_world *world, void *state, float dt) {
    const reel_entity *ring = state;
    reel_entity_turn(world, *ring, dt * (float)reel_random(world, 1, 2), reel_v3(1, 0, 1));
}

int main(int count, char **arguments) {
    reel_app_def def = {.game = {.state_size = sizeof(reel_entity), .load = load, .tick = tick},
                        .settings = "title \"Own main\""};
    if (count == 3) {
        def.headless = true;
        def.ticks = 600;
        def.verify = strcmp(arguments[1], "verify") == 0;
        *(def.verify ? &def.replay : &def.record) = arguments[2];
    }
    reel_error error;
    reel_app *app = reel_app_create(&def, &error);
    while (app && reel_app_frame(app))
        continue;
    bool is_done = app && reel_app_finish(app, &error);
    if (is_done)
        printf("Tick %" PRId64 " has the hash %016" PRIx64 "\n", reel_ticks(reel_app_world(app)),
               reel_world_hash(reel_app_world(app), true));
    else
        fprintf(stderr, "%s\n", error.message);
    reel_app_destroy(app);
    return is_done ? 0 : 1;
}
