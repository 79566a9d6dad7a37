// scenes FOLDER: tries the file layer in an empty folder, then prints a hash of each scene. Every
// system must print the same. Run it from the root of the checkout, whose files the scenes read.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <reel/hash.h>
#include <reel/particles.h>
#include <reel/reel.h>
#include <reel/world.h>

#include "files.h"

enum {
    TICKS = 120,
    MOST_POINTS = 8192
};

typedef struct scene {
    const char *name;
    void (*build)(reel_world *world);
    // Before each tick. It folds in what the world's own hash leaves out.
    uint64_t (*play)(reel_world *world, int tick, uint64_t hash);
} scene;

static void add_floor(reel_world *world) {
    reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX,
                                         .size = {60, 1, 60},
                                         .position = {0, -0.5f, 0},
                                         .body = REEL_BODY_TYPE_STATIC});
}

static void drop_bodies(reel_world *world, int count, float height) {
    static const reel_shape shapes[] = {REEL_SHAPE_BOX, REEL_SHAPE_SPHERE, REEL_SHAPE_CAPSULE,
                                        REEL_SHAPE_CYLINDER, REEL_SHAPE_CONE};
    reel_entity last = {0};
    for (int i = 0; i < count; i++) {
        const int cell[] = {i % 6, i / 36, i / 6 % 6};
        reel_vec3 place = {1.1f * (float)cell[0] - 3, height + 1.2f * (float)cell[1],
                           1.1f * (float)cell[2] - 3};
        reel_entity body =
            reel_spawn(world, &(reel_entity_def){.shape = shapes[i % REEL_COUNT(shapes)],
                                                 .position = place,
                                                 .rotation = reel_quat_euler((float)i, 0.1f, 0),
                                                 .body = REEL_BODY_TYPE_DYNAMIC});
        if (i % 6 == 1)
            reel_entity_join(world, body, last, &(reel_joint_def){i / 6 % 6, place});
        last = body;
    }
}

static void build_pile(reel_world *world) {
    add_floor(world);
    drop_bodies(world, 144, 1);
    reel_spawn(world, &(reel_entity_def){.position = {0, 9, 0},
                                         .rope = &(reel_rope_def){.to = {8, 9, 1}}});
    reel_spawn(world, &(reel_entity_def){.name = "pane",
                                         .position = {6, 1, 0},
                                         .size = {2, 2, 1},
                                         .glass = &(reel_glass_def){0}});
    reel_spawn(world, &(reel_entity_def){.name = "walker",
                                         .position = {-7, 0.1f, 0},
                                         .character = &(reel_character_def){0}});
}

static uint64_t play_pile(reel_world *world, int tick, uint64_t hash) {
    reel_entity_walk(world, reel_find(world, "walker"), reel_v3(4, 0, 0.3f));
    if (tick == 50)
        reel_entity_shatter(world, reel_find(world, "pane"), reel_v3(6.2f, 1, 0), reel_v3(0, 0, 4));
    if (tick == 80)
        reel_explode(world, &(reel_explosion_def){.position = {1, 0, 1}});
    return hash;
}

static void build_dancer(reel_world *world) {
    add_floor(world);
    reel_entity dancer = reel_spawn(world, &(reel_entity_def){.name = "dancer",
                                                              .model = "examples/capture/dance.bvh",
                                                              .scale = {0.01f, 0.01f, 0.01f}});
    reel_entity_play(world, dancer, "dance", &(reel_play_def){.fade = 0.5f});
}

static uint64_t play_dancer(reel_world *world, int tick, uint64_t hash) {
    static reel_vec3 skin[MOST_POINTS];
    reel_entity dancer = reel_find(world, "dancer");
    if (tick == 50)
        reel_entity_ragdoll(world, dancer, &(reel_ragdoll_def){.impulse = {0, 0, -200}});
    int count = reel_entity_mesh_vertices(world, dancer, NULL, skin, MOST_POINTS);
    if (count == 0 || count > MOST_POINTS)
        reel_world_fail(world, "the dancer has %d vertices", count);
    return reel_world_failure(world) ? 0 : reel_hash_bytes(hash, skin, sizeof *skin * count);
}

static void build_race(reel_world *world) {
    static const reel_wheel_def wheels[] = {{.position = {0.8f, 0, 1.3f}},
                                            {.position = {-0.8f, 0, 1.3f}},
                                            {.position = {0.8f, 0, -1.3f}},
                                            {.position = {-0.8f, 0, -1.3f}}};
    reel_track_load(world, "games/rally/tracks/orchard.track");
    for (int i = 0; i < 4; i++) {
        reel_entity car = reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX,
                                                               .size = {1.6f, 0.4f, 3.6f},
                                                               .mass = 1100,
                                                               .body = REEL_BODY_TYPE_DYNAMIC});
        reel_entity_add_vehicle(world, car, NULL, wheels, REEL_COUNT(wheels));
        reel_entity_put_on_grid(world, car, i);
        reel_entity_add_driver(world, car, NULL);
    }
    reel_track_start(world, 1);
}

static void build_land(reel_world *world) {
    reel_terrain_def def = {.height = 6};
    reel_spawn(world, &(reel_entity_def){.name = "land", .terrain = &def});
    drop_bodies(world, 36, 7);
}

static uint64_t play_land(reel_world *world, int tick, uint64_t hash) {
    reel_entity land = reel_find(world, "land");
    if (tick % 30 == 0)
        reel_entity_brush(world, land, &(reel_brush_def){.radius = 5, .amount = 0.4f});
    float height = reel_entity_height_at(world, land, 7.3f * (float)tick, -3.1f * (float)tick);
    return reel_hash_bytes(hash, &height, sizeof height);
}

static void build_pool(reel_world *world) {
    reel_water_grid_def grid = {0};
    reel_spawn(world,
               &(reel_entity_def){.size = {14, 4, 14}, .water = &(reel_water_def){.grid = &grid}});
    drop_bodies(world, 12, 3);
}

static void build_flock(reel_world *world) {
    reel_entity flock = reel_flock_create(world, NULL);
    for (int i = 0; i < 200; i++) {
        reel_vec3 place = {(float)(i % 7), (float)(10 + i % 5), (float)(i % 11) + (float)i / 64};
        reel_entity_join_flock(world, reel_spawn(world, &(reel_entity_def){.position = place}),
                               flock);
    }
}

static void build_screen(reel_world *world) {
    reel_open_gui(world, &(reel_gui_def){.file = "examples/gui/menu.gui"});
}

static uint64_t play_particles(reel_world *world, int tick, uint64_t hash) {
    reel_emitter_def emitter = {.rate = 173,
                                .life = 2,
                                .speed = 6,
                                .speed_vary = 0.5f,
                                .spread = 2,
                                .gravity = 9,
                                .drag = 0.7f,
                                .wander = 0.4f,
                                .spin = 3};
    reel_effect_def def = {&emitter, .emitter_count = 1};
    reel_effect_data *effect = reel_effect_data_create((reel_source){0}, &def, NULL);
    reel_picture_effect playing = {.stop = INFINITY, .scale = 1, .pose_count = 1};
    reel_emission emission = {effect, 0, &playing,
                              &(reel_effect_pose){.rotation = REEL_QUAT_IDENTITY}};
    reel_particles list = {.jobs = reel_world_settings(world)->jobs};
    if (effect && reel_particles_add(&list, &emission, 1 + tick / 60.0, MOST_POINTS) &&
        list.count > 0)
        hash = reel_hash_bytes(hash, list.items, sizeof *list.items * list.count);
    else
        reel_world_fail(world, "there are no particles");
    reel_particles_free(&list);
    reel_effect_data_destroy(effect);
    return hash;
}

static bool run(const scene *played, reel_world *world, int first, int end, uint64_t *hash,
                reel_error *error) {
    for (int tick = first; tick < end; tick++) {
        if (played->play)
            *hash = played->play(world, tick, *hash);
        if (reel_world_failure(world))
            return reel_fail(error, "%s", reel_world_failure(world));
        if (!reel_world_step(world, NULL, error))
            return false;
        *hash = reel_hash_number(*hash, reel_world_hash(world, false));
    }
    return true;
}

// The second half runs twice, with a rewind between.
static bool print_hash(const scene *played, reel_jobs *jobs, reel_error *error) {
    reel_world *world =
        reel_world_create(&(reel_world_def){.folder = ".", .seed = 5, .jobs = jobs}, error);
    if (!world || !reel_world_step(world, NULL, error))
        return false;
    played->build(world);
    uint64_t hash = 0;
    bool is_good = run(played, world, 0, TICKS / 2, &hash, error);
    uint64_t again = hash;
    reel_snapshot *middle = is_good ? reel_world_snapshot(world, error) : NULL;
    is_good = middle && run(played, world, TICKS / 2, TICKS, &hash, error) &&
              reel_world_restore(world, middle, error) &&
              run(played, world, TICKS / 2, TICKS, &again, error) &&
              (again == hash || reel_fail(error, "it goes on differently after a rewind"));
    printf("%s %016" PRIx64 "\n", played->name, hash);
    reel_snapshot_destroy(middle);
    reel_world_destroy(world);
    return is_good || reel_fail_within(error, "%s", played->name);
}

int main(int count, char **arguments) {
    static const scene scenes[] = {{"pile", build_pile, play_pile},
                                   {"dancer", build_dancer, play_dancer},
                                   {"race", build_race},
                                   {"land", build_land, play_land},
                                   {"pool", build_pool},
                                   {"flock", build_flock},
                                   {"screen", build_screen},
                                   {"particles", add_floor, play_particles}};
    reel_error error = {"usage: scenes FOLDER"};
    reel_jobs *jobs = reel_jobs_create(2, REEL_SIMD_BEST, &error);
    bool is_good = count == 2 && jobs && check_files(arguments[1], &error);
    for (int i = 0; is_good && i < REEL_COUNT(scenes); i++)
        is_good = print_hash(&scenes[i], jobs, &error);
    reel_jobs_destroy(jobs);
    if (!is_good)
        fprintf(stderr, "%s\n", error.message);
    return is_good ? EXIT_SUCCESS : EXIT_FAILURE;
}
