// A world's life, its failures and its link to the host.
#include "world/world_private.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "reel_fields.h"
#include "world/developer/tuning.h"

static bool create_parts(reel_world *world, reel_error *error) {
    world->arena = reel_arena_create((size_t)world->def.memory << 20, error);
    if (!world->arena)
        return false;
    world->assets = reel_assets_create();
    world->pictures[0] = calloc(1, sizeof(reel_picture));
    world->pictures[1] = calloc(1, sizeof(reel_picture));
    world->state = reel_arena_alloc(world->arena, sizeof(world_state));
    if (!world->def.folder || !world->assets || !world->pictures[0] || !world->pictures[1] ||
        !world->state)
        return reel_fail(error, "out of memory");
    *world->state = (world_state){
        .tick = -1, .time_scale = 1, .rng = {world->def.seed}, .first_free_entity = WORLD_NONE};
    world->state->game = world_alloc(world, world->def.game.state_size);
    world_scene_reset(world);
    world_cameras_reset(world);
    tuning_add_scene(world);
    WORLD_NOTIFY(create, world);
    return !world->has_failed || reel_fail(error, "%s", world->failure.message);
}

reel_world *reel_world_create(const reel_world_def *def, reel_error *error) {
    reel_world_def resolved = def ? *def : (reel_world_def){0};
    if (!reel_fields_resolve(&reel_world_def_fields, &resolved, error))
        return NULL;
    reel_world *world = calloc(1, sizeof *world);
    if (!world) {
        reel_fail(error, "out of memory");
        return NULL;
    }
    world->def = resolved;
    world->def.folder = strdup(resolved.folder);
    for (int id = 0; id < WORLD_SYSTEM_COUNT; id++)
        if (world_system_at(id)->moved)
            world->followers[world->follower_count++] = id;
    if (!create_parts(world, error)) {
        reel_world_destroy(world);
        return NULL;
    }
    return world;
}

void reel_world_destroy(reel_world *world) {
    if (!world)
        return;
    if (world->state && world->state->game && world->def.game.unload)
        world->def.game.unload(world, world->state->game);
    WORLD_NOTIFY(destroy, world);
    for (int i = 0; i < REEL_COUNT(world->pictures); i++) {
        if (world->pictures[i])
            reel_picture_free(world->pictures[i]);
        free(world->pictures[i]);
    }
    reel_assets_destroy(world->assets);
    world_files_free(&world->files);
    reel_bytes_free(&world->text);
    reel_arena_destroy(world->arena);
    free((char *)world->def.folder);
    free(world);
}

const reel_assets *reel_world_assets(reel_world *world) {
    return world->assets;
}

const char *reel_world_asset_name(reel_world *world, reel_asset_id id) {
    for (int i = 0; i < world->state->asset_slots; i++)
        if (world->state->assets[i].name && world->state->assets[i].id == id)
            return world->state->assets[i].name;
    return NULL;
}

reel_arena *reel_world_arena(reel_world *world) {
    return world->arena;
}

const reel_world_def *reel_world_settings(reel_world *world) {
    return &world->def;
}

void *reel_world_game_state(reel_world *world) {
    return world->state->game;
}

void reel_world_send(reel_world *world, const reel_message *message) {
    if (world->def.host.send)
        world->def.host.send(world->def.host.context, message);
}

bool reel_world_ask(reel_world *world, const char *topic, const char *name, reel_bytes *answer) {
    return world->def.host.ask && world->def.host.ask(world->def.host.context, topic, name, answer);
}

void world_warn(reel_world *world, const char *format, ...) {
    reel_error warning;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    reel_world_send(world,
                    &(reel_message){"warning", "", warning.message, strlen(warning.message)});
}

static void describe_full(const reel_world *world, reel_error *error) {
    reel_fail(error, "the world has used up its %d MB; raise world_memory in game.reel",
              world->def.memory);
}

bool reel_world_fail(reel_world *world, const char *format, ...) {
    if (world->has_failed)
        return false;
    // The arguments may quote a failure that was just forgiven.
    reel_error failure;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure.message, sizeof failure.message, format, arguments);
    va_end(arguments);
    // Whichever module ran out, the remedy is the same.
    bool wants_memory = strstr(failure.message, "of memory") ||
                        strstr(failure.message, "no memory") ||
                        strstr(failure.message, "reel_arena_create");
    if (wants_memory && world->arena && reel_arena_is_full(world->arena) &&
        !strstr(failure.message, "world_memory"))
        describe_full(world, &failure);
    world->failure = failure;
    world->has_failed = true;
    return false;
}

bool reel_world_fail_full(reel_world *world) {
    reel_error full;
    describe_full(world, &full);
    return reel_world_fail(world, "%s", full.message);
}

const char *reel_world_failure(reel_world *world) {
    return world->has_failed ? world->failure.message : NULL;
}

void reel_world_forgive(reel_world *world) {
    world->has_failed = false;
}

void reel_world_interrupt(reel_world *world) {
    atomic_store(&world->is_interrupted, true);
    if (world->def.game.interrupt)
        world->def.game.interrupt(world, world->state->game);
}

bool reel_world_is_interrupted(reel_world *world) {
    return atomic_load(&world->is_interrupted);
}

void *world_alloc(reel_world *world, size_t size) {
    void *block = reel_arena_alloc(world->arena, size);
    if (!block)
        reel_world_fail_full(world);
    return block;
}

bool world_set_text(reel_world *world, char **text, const char *value) {
    char *copy = NULL;
    if (value && *value) {
        size_t size = strlen(value) + 1;
        copy = world_alloc(world, size);
        if (!copy)
            return false;
        memcpy(copy, value, size);
    }
    if (*text)
        reel_arena_free(world->arena, *text, strlen(*text) + 1);
    *text = copy;
    return true;
}

bool world_resolve(reel_world *world, const reel_fields *fields, const void *def, void *resolved,
                   size_t size) {
    if (def)
        memcpy(resolved, def, size);
    else
        memset(resolved, 0, size);
    reel_error error;
    return reel_fields_resolve(fields, resolved, &error) ||
           reel_world_fail(world, "%s", error.message);
}

bool world_check_finite(reel_world *world, const char *what, const void *floats, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(float)) {
        float number;
        memcpy(&number, (const char *)floats + at, sizeof number);
        if (!isfinite(number))
            return reel_world_fail(world, "%s: expected finite numbers, not %s", what,
                                   isnan(number) ? "NaN" : "infinity");
    }
    return true;
}
