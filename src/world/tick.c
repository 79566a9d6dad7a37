// One tick, from its input to its hash.
#include "base/internal.h"
#include "drawing/internal.h"
#include "world/developer/tuning.h"

enum {
    TICKS_BETWEEN_SWEEPS = 30
};

static void swap_pictures(reel_world *world) {
    reel_picture *older = world->pictures[1];
    world->pictures[1] = world->pictures[0];
    world->pictures[0] = older;
}

static void begin_picture(reel_world *world) {
    swap_pictures(world);
    world->is_picture_finished[1] = world->is_picture_finished[0];
    world->is_picture_finished[0] = false;
    reel_picture_clear(world->pictures[0]);
}

// A failed tick has half a picture, so the last whole one stays on show.
static void abandon_picture(reel_world *world) {
    swap_pictures(world);
    world->is_picture_finished[0] = world->is_picture_finished[1];
    world->is_picture_finished[1] = false;
}

static void advance_clock(reel_world *world) {
    world_state *state = world->state;
    state->tick++;
    bool is_still = state->paused || state->tick == 0;
    double seconds = is_still ? 0 : world_tick_seconds(world, state->time_scale);
    state->time += seconds;
    state->clock += seconds;
    state->dt = (float)seconds;
}

// A broken edit is only a warning: the game goes on with what it had.
static void reload_files(reel_world *world, const reel_tick_input *input) {
    for (int i = 0; i < input->change_count; i++)
        if (!world_file_edit(world, &input->changes[i]))
            return;
    for (int i = 0; i < input->change_count && world->state->tick > 0; i++) {
        world_assets_reload(world, input->changes[i].path);
        tuning_reload(world, input->changes[i].path);
        if (world->def.game.reload && !world->has_failed)
            world->def.game.reload(world, world->state->game, input->changes[i].path);
        if (reel_world_is_interrupted(world))
            return;
        if (world->has_failed)
            world_warn(world, "%s", world->failure.message);
        reel_world_forgive(world);
    }
}

static void run_game(reel_world *world, bool is_paused) {
    const reel_game *game = &world->def.game;
    world_state *state = world->state;
    if (state->tick == 0 && game->load)
        game->load(world, state->game);
    if (state->tick > 0 && !is_paused && game->tick)
        game->tick(world, state->game, state->dt);
    for (int id = 0; id < WORLD_SYSTEM_COUNT && state->dt > 0 && !world->has_failed; id++) {
        const world_system *system = world_system_at(id);
        if (system->step) {
            world_stage(world, system->name ? system->name : "world");
            system->step(world, state->dt);
        }
    }
}

static void run_tick(reel_world *world, const reel_tick_input *input) {
    const reel_game *game = &world->def.game;
    world_state *state = world->state;
    bool is_paused = state->paused;
    advance_clock(world);
    world_stage(world, "world");
    reload_files(world, input);
    if (world->def.demo && game->demo && state->tick > 0 && !world->has_failed)
        game->demo(world, state->game);
    WORLD_NOTIFY(begin_tick, world, input);
    world_stage(world, "game");
    world_run_commands(world, input);
    if (!world->has_failed)
        run_game(world, is_paused);
    world_stage(world, "world");
    world_level_switch(world);
    world_cameras_step(world, state->dt);
    world_stage(world, "game draw");
    if (game->draw && !world->has_failed)
        game->draw(world, state->game);
    world_stage(world, "world");
    if (state->next_level) {
        world_level_switch(world);
        world_cameras_step(world, 0);
    }
    if (world_saves_finish_tick(world)) {
        world_level_switch(world);
        world_cameras_step(world, 0);
    }
    WORLD_NOTIFY(end_tick, world);
}

typedef struct tick_work {
    reel_world *world;
    const reel_tick_input *input;
} tick_work;

static void run_work(void *context) {
    const tick_work *work = context;
    run_tick(work->world, work->input);
}

bool reel_world_step(reel_world *world, const reel_tick_input *input, reel_error *error) {
    if (world->has_failed)
        return reel_fail(error, "%s", world->failure.message);
    atomic_store(&world->is_interrupted, false);
    if (world->wants_sweep && world->state->tick % TICKS_BETWEEN_SWEEPS == 0)
        world_assets_sweep(world);
    begin_picture(world);
    tick_work work = {world, input ? input : &(reel_tick_input){0}};
    world->stage_depth = reel_profiler_depth(world->profiler);
    if (world->def.game.protect)
        world->def.game.protect(world, run_work, &work);
    else
        run_work(&work);
    world_stage(world, NULL);
    if (reel_world_is_interrupted(world))
        reel_world_fail(world, "interrupted");
    if (!world->has_failed)
        return true;
    abandon_picture(world);
    return reel_fail(error, "%s", world->failure.message);
}

uint64_t reel_world_hash(reel_world *world, bool deep) {
    const world_state *state = world->state;
    uint64_t hash = reel_hash_number(state->rng.state, (uint64_t)state->tick);
    hash = reel_hash_bytes(hash, &state->time, sizeof state->time);
    hash = reel_hash_bytes(hash, &state->time_scale, sizeof state->time_scale);
    hash = reel_hash_text(reel_hash_number(hash, state->paused), state->level);
    hash = reel_hash_bytes(hash, &state->sun, sizeof state->sun);
    hash = reel_hash_bytes(hash, &state->sky, sizeof state->sky);
    hash = reel_hash_bytes(hash, &state->fog, sizeof state->fog);
    hash = world_cameras_hash(world, world_entities_hash(world, hash));
    for (int id = 0; id < WORLD_SYSTEM_COUNT; id++)
        if (world_system_at(id)->hash)
            hash = world_system_at(id)->hash(world, hash);
    if (deep && world->def.game.hash && state->tick >= 0)
        hash = reel_hash_number(hash, world->def.game.hash(world, state->game));
    return hash;
}
