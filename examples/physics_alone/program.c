// Physics by itself, with no window, world or Lua: a wrecking ball knocks down a tower, which is
// drawn as text. Then the arena is rewound, and two threads play the same blow again, bit for bit.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include <reel/physics_joint.h>
#include <reel/physics_query.h>

static bool build(reel_physics *physics, reel_error *error) {
    reel_body_def ground = {REEL_BODY_TYPE_STATIC, {0, -0.5f, 0}, .collider.size = {60, 1, 60}};
    bool built = reel_body_create(physics, &ground, error).id;
    for (int level = 0; built && level < 7; level++) {
        reel_body_def crate = {.position = {0, 0.5f + (float)level, 0}};
        built = reel_body_create(physics, &crate, error).id;
    }
    reel_body_def ball = {.position = {-7, 9, 0}, .mass = 900};
    ball.collider = (reel_collider_def){REEL_COLLIDER_SHAPE_SPHERE, {1.6f, 1.6f, 1.6f}};
    reel_joint_def cable = {REEL_JOINT_KIND_DISTANCE, ball.position, .other_anchor = {-1, 9, 0}};
    return built && reel_physics_join(physics, reel_body_create(physics, &ball, error),
                                      (reel_body){0}, &cable, error)
                        .id;
}

// One ray for each character.
static void draw(const reel_physics *physics) {
    for (int row = 19; row >= -1; row--) {
        for (int column = 0; column < 76; column++) {
            reel_vec3 eye = {(float)column / 4 - 8.9f, (float)row / 2 + 0.25f, 40};
            putchar(reel_physics_ray(physics, eye, reel_v3(0, 0, -80), NULL, NULL) ? '#' : ' ');
        }
        putchar('\n');
    }
}

static uint64_t play(reel_physics *physics, reel_jobs *jobs) {
    for (int step = 0; step < 120; step++)
        reel_physics_step(physics, 1.0f / 60, jobs, NULL);
    return reel_physics_hash(physics, 0);
}

static bool play_twice(reel_arena *arena, reel_physics *physics, reel_error *error) {
    size_t size = reel_arena_extent(arena);
    void *snapshot = malloc(size);
    if (!snapshot)
        return reel_fail(error, "out of memory");
    reel_arena_save(arena, snapshot);
    draw(physics);
    uint64_t first = play(physics, NULL);
    draw(physics);

    reel_arena_restore(arena, snapshot, size, NULL);
    reel_jobs *jobs = reel_jobs_create(2, REEL_SIMD_PORTABLE, NULL);
    uint64_t second = play(physics, jobs);
    reel_jobs_destroy(jobs);
    free(snapshot);
    printf("first run %016" PRIx64 ", after rewinding %016" PRIx64 "\n", first, second);
    return first == second || reel_fail(error, "the two runs differ");
}

int main(void) {
    reel_error error;
    reel_arena *arena = reel_arena_create(64 << 20, &error);
    reel_physics *physics = arena ? reel_physics_create(arena, NULL, &error) : NULL;
    bool done = physics && build(physics, &error) && play_twice(arena, physics, &error);
    if (!done)
        fprintf(stderr, "%s\n", error.message);
    reel_physics_destroy(physics);
    reel_arena_destroy(arena);
    return done ? 0 : 1;
}
