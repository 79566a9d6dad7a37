// Asking for saved games, and writing and loading them at the end of a tick.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "world/saves/saves.h"

#define EXTENSION ".save"

// The name of its file; or it fails the world.
static bool name_file(reel_world *world, const char *name, char file[REEL_PATH_SIZE]) {
    char whole[REEL_PATH_SIZE];
    if (world->def.is_view)
        return reel_world_fail(world, "the view has no saved games; send the game a message");
    if (!name || !*name || strlen(name) > 200)
        return reel_world_fail(world, "a saved game needs a name of 1 to 200 bytes");
    snprintf(whole, sizeof whole, "%s" EXTENSION, name);
    // The first check names it as the game did.
    return world_clean_save_name(world, name, file) && world_clean_save_name(world, whole, file);
}

static void set_problem(reel_world *world, const char *problem) {
    world_set_text(world, &world_saves_of(world)->problem, problem);
}

static void ask_for_problem(reel_world *world, const char *file) {
    reel_bytes problem = {0};
    reel_world_ask(world, REEL_TOPIC_SAVED_GAME_PROBLEM, file, &problem);
    set_problem(world, (const char *)problem.data);
    reel_bytes_free(&problem);
}

const char *reel_save_problem(reel_world *world) {
    const char *problem = world_saves_of(world)->problem;
    return problem ? problem : "";
}

int reel_save_version(reel_world *world) {
    return world_saves_of(world)->version;
}

void reel_save_set_version(reel_world *world, int version) {
    if (version >= 1)
        world_saves_of(world)->version = version;
    else
        reel_world_fail(world, "a version is 1 or more, not %d", version);
}

void reel_save_write(reel_world *world, const char *name, const char *label) {
    world_saves *saves = world_saves_of(world);
    char file[REEL_PATH_SIZE];
    if (!name_file(world, name, file) ||
        !WORLD_RESERVE(world, saves->writes, saves->write_capacity, saves->write_count + 1))
        return;
    saves_request *request = &saves->writes[saves->write_count++];
    world_set_text(world, &request->name, file);
    world_set_text(world, &request->label, label);
}

void reel_save_remove(reel_world *world, const char *name) {
    char file[REEL_PATH_SIZE];
    if (name_file(world, name, file))
        reel_world_send(world, &(reel_message){REEL_TOPIC_SAVED_GAME, file, "", 0});
}

bool reel_save_find(reel_world *world, const char *name, reel_save_summary *result) {
    char file[REEL_PATH_SIZE];
    if (!name_file(world, name, file))
        return false;
    reel_bytes_free(&world->text);
    return reel_world_ask(world, REEL_TOPIC_SAVED_GAME_HEADER, file, &world->text) &&
           save_file_read_header(world->text.data, world->text.size, result);
}

// The file waits here, outside the arena, for the end of the tick that read it.
static reel_bytes *waiting_file(const reel_world *world) {
    return world->scratch[WORLD_SYSTEM_SAVES];
}

static bool check_file(reel_world *world, const char *name, const reel_bytes *file) {
    reel_save_summary summary;
    reel_error error;
    int version = world_saves_of(world)->version;
    if (reel_save_check(file->data, file->size, &summary, &error) &&
        (summary.version <= version ||
         reel_fail(&error, "version %d of the game made it, and this is version %d",
                   summary.version, version)))
        return true;
    reel_fail_within(&error, "%s", name);
    set_problem(world, error.message);
    world_warn(world, "%s", error.message);
    return false;
}

bool reel_save_load(reel_world *world, const char *name) {
    char file[REEL_PATH_SIZE];
    if (!name_file(world, name, file))
        return false;
    reel_bytes content = {0};
    bool is_found = reel_world_ask(world, REEL_TOPIC_SAVED_GAME, file, &content);
    if (!is_found)
        ask_for_problem(world, file);
    if (!is_found || !check_file(world, file, &content)) {
        reel_bytes_free(&content);
        return false;
    }
    reel_bytes_free(waiting_file(world));
    *waiting_file(world) = content;
    set_problem(world, NULL);
    return world_set_text(world, &world_saves_of(world)->load_name, name);
}

// The random numbers come last, since spawning may draw some.
static void pass_world(reel_archive *archive) {
    reel_world *world = archive->world;
    saved_cast cast;
    saved_cast_begin(archive, &cast);
    for (int id = 0; id < WORLD_SYSTEM_COUNT && !world->has_failed; id++) {
        const world_system *system = world_system_at(id);
        if (!system->archive)
            continue;
        reel_archive_enter(archive, system->name, 0);
        system->archive(world, archive);
        reel_archive_leave(archive);
    }
    reel_archive_enter(archive, "game", 0);
    if (world->def.game.archive && !world->has_failed)
        world->def.game.archive(world, world->state->game, archive);
    archive->depth = 0;
    REEL_ARCHIVE(archive, "random", world->state->rng.state);
    saved_cast_finish(archive, &cast);
}

static void write_now(reel_world *world, const saves_request *request) {
    reel_save_summary summary = {request->label ? request->label : "", reel_level(world),
                                 reel_time(world), world_saves_of(world)->version};
    reel_archive archive = {.world = world, .version = summary.version, .file = request->name};
    reel_bytes file = {0};
    pass_world(&archive);
    // Opening it finds a name that was used twice, while the developer is still there to hear.
    if (!world->has_failed && !archive.bytes.failed)
        archive_open(&archive, archive.bytes.data, archive.bytes.size);
    save_file_pack(&file, &summary, &archive.bytes);
    if (file.failed)
        reel_world_fail(world, "%s: out of memory, or more than 256 MB to save", request->name);
    if (!world->has_failed) {
        reel_world_send(
            world, &(reel_message){REEL_TOPIC_SAVED_GAME, request->name, file.data, file.size});
        ask_for_problem(world, request->name);
    }
    reel_bytes_free(&file);
    archive_free(&archive);
}

static void load_now(reel_world *world, const char *name, const reel_bytes *file) {
    char file_name[REEL_PATH_SIZE];
    reel_save_summary summary;
    reel_bytes body = {0};
    reel_error error;
    name_file(world, name, file_name);
    reel_archive archive = {.world = world, .file = file_name};
    if (!save_file_unpack(file, &summary, &body, &error)) {
        reel_world_fail(world, "%s: %s", file_name, error.message);
    } else if (archive_open(&archive, body.data, body.size)) {
        archive.version = summary.version;
        world_set_text(world, &world->state->next_level, summary.level);
        world_level_switch(world);
        pass_world(&archive);
        world->state->clock = summary.time;
        if (world->def.game.loaded && !world->has_failed)
            world->def.game.loaded(world, world->state->game, name);
    }
    archive_free(&archive);
    reel_bytes_free(&body);
}

bool world_saves_finish_tick(reel_world *world) {
    world_saves *saves = world_saves_of(world);
    for (int i = 0; i < saves->write_count; i++) {
        saves_request request = saves->writes[i];
        saves->writes[i] = (saves_request){0};
        if (!world->has_failed)
            write_now(world, &request);
        world_set_text(world, &request.name, NULL);
        world_set_text(world, &request.label, NULL);
    }
    saves->write_count = 0;
    char *name = saves->load_name;
    reel_bytes file = *waiting_file(world);
    saves->load_name = NULL;
    *waiting_file(world) = (reel_bytes){0};
    bool loads = name && !world->has_failed;
    if (loads)
        load_now(world, name, &file);
    if (saves->load_name)
        reel_world_fail(world, "a game cannot be loaded while another one is");
    world_set_text(world, &name, NULL);
    reel_bytes_free(&file);
    return loads;
}

static void create(reel_world *world) {
    world_saves *saves = world_alloc(world, sizeof *saves);
    world->state->systems[WORLD_SYSTEM_SAVES] = saves;
    world->scratch[WORLD_SYSTEM_SAVES] = calloc(1, sizeof(reel_bytes));
    if (saves && waiting_file(world))
        saves->version = 1;
    else
        reel_world_fail(world, "out of memory");
}

static void destroy(reel_world *world) {
    if (waiting_file(world))
        reel_bytes_free(waiting_file(world));
    free(waiting_file(world));
}

const world_system world_save_system = {
    .name = "saves", .create = create, .destroy = destroy, .removed = saved_part_free};
