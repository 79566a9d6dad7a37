#include "physics/race.h"

#include <stdio.h>
#include <stdlib.h>

#include "bench.h"
#include "physics/bullet_world.h"
#include "physics/own_world.h"

enum {
    // Each runner takes this many steps at a turn, so that all meet the same noise.
    STEPS_PER_TURN = 30,
    MAX_RUNNERS = 6,
    ROUNDS = 3,
};

typedef struct runner {
    // NULL for Bullet.
    const race_entry *entry;
    const layout *scene;
    own_world own;
    reel_jobs *jobs;
    bullet_world *bullet;
    double seconds, least_seconds, quality;
} runner;

static void judge(const race *event, runner *side) {
    double sum = 0;
    for (int i = 0; i < side->scene->count; i++) {
        const layout_body *body = &side->scene->bodies[i];
        layout_reading reading =
            side->entry ? own_world_read(&side->own, i) : bullet_world_read(side->bullet, i);
        double score = body->is_static ? 0 : event->judge.score(body, reading, event->judge.limit);
        sum = event->judge.takes_worst ? fmax(sum, score) : sum + score;
    }
    side->quality = fmax(side->quality, sum);
}

static bool take_turn(const race *event, runner *side, reel_error *error) {
    // Threads save waiting, not work.
    double (*clock)(void) =
        side->entry && side->entry->threads > 1 ? bench_wall_seconds : bench_cpu_seconds;
    for (int step = 0; step < STEPS_PER_TURN; step++) {
        double start = clock();
        if (!side->entry)
            bullet_world_step(side->bullet);
        else if (!reel_physics_step(side->own.physics, LAYOUT_STEP, side->jobs, error))
            return false;
        side->seconds += clock() - start;
        if (event->judge.takes_worst)
            judge(event, side);
    }
    return true;
}

static bool open_runner(runner *side, reel_error *error) {
    side->seconds = 0;
    if (!side->entry) {
        side->bullet = bullet_world_create(side->scene);
        return true;
    }
    int threads = side->entry->threads ? side->entry->threads : 1;
    side->jobs = reel_jobs_create(threads, side->entry->simd, error);
    return own_world_open(&side->own, side->scene, error) && side->jobs;
}

static bool run_round(const race *event, runner *sides, int count, reel_error *error) {
    bool passed = true;
    for (int i = 0; i < count; i++)
        passed &= open_runner(&sides[i], error);
    for (int step = 0; passed && step < event->scene.steps; step += STEPS_PER_TURN)
        for (int i = 0; passed && i < count; i++)
            passed = take_turn(event, &sides[i], error);
    for (runner *side = sides; side < sides + count; side++) {
        if (passed)
            judge(event, side);
        side->least_seconds = fmin(side->least_seconds, side->seconds / event->scene.steps);
        own_world_close(&side->own);
        reel_jobs_destroy(side->jobs);
        bullet_world_destroy(side->bullet);
    }
    return passed;
}

static bool has_path(reel_simd simd) {
    return simd <= reel_jobs_simd(NULL);
}

static void report(const race *event, const runner *side, const runner *peer) {
    bench_row row = {
        .name = side->entry->name,
        .peer_name = "Bullet",
        .unit = "ms/step",
        .reel = side->least_seconds * 1000,
        .peer = peer->least_seconds * 1000,
        .figures = {{event->judge.name, side->quality}, {event->judge.peer_name, peer->quality}}};
    if (peer->entry) {
        row.figures[1] = (bench_figure){"ms_a_step", row.reel};
        row.peer_name = "Reel with a tenth of the bodies";
        row.unit = "us/body";
        row.reel *= 1000.0 / side->scene->count;
        row.peer *= 1000.0 / peer->scene->count;
    }
    bench_report(&row);
}

bool race_run(race *event) {
    runner sides[MAX_RUNNERS];
    int count = 0;
    for (const race_entry *entry = event->entries; entry->name; entry++)
        if (has_path(entry->simd))
            sides[count++] = (runner){entry, &event->scene, .least_seconds = INFINITY};
    sides[count] = (runner){.scene = &event->scene, .least_seconds = INFINITY};
    if (event->yardstick.bodies) {
        sides[count].entry = event->entries;
        sides[count].scene = &event->yardstick;
    }
    reel_error error;
    bool passed = true;
    for (int round = 0; passed && round < ROUNDS; round++)
        passed = run_round(event, sides, count + 1, &error);
    for (int i = 0; passed && i < count; i++)
        report(event, &sides[i], &sides[count]);
    if (!passed)
        fprintf(stderr, "%s: %s\n", event->entries[0].name, error.message);
    free(event->yardstick.bodies);
    free(event->scene.bodies);
    return passed;
}
