// 200 cars circle apart on a bumpy mesh, against Bullet's ray-cast vehicles.
#include <stdlib.h>

#include <reel/vehicle.h>

#include "bench.h"
#include "vehicle/field.h"

#define CELL 2.0f
#define PLOT 36.0f
#define BUMP_HEIGHT 0.12f

enum {
    PLOTS_ACROSS = 20,
    COLUMNS = PLOTS_ACROSS * (int)(PLOT / CELL) + 1,
    ROWS = FIELD_CARS / PLOTS_ACROSS * (int)(PLOT / CELL) + 1,
};

typedef struct sides {
    field scene;
    reel_geometry *ground;
    reel_arena *arena;
    reel_physics *physics;
    reel_vehicle *cars[FIELD_CARS];
    bullet_cars *peer;
} sides;

static bool make_scene(field *scene) {
    scene->vertices = calloc((size_t)COLUMNS * ROWS, sizeof *scene->vertices);
    scene->triangles = calloc((size_t)2 * COLUMNS * ROWS, sizeof *scene->triangles);
    if (!scene->vertices || !scene->triangles)
        return false;
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            int at = scene->vertex_count++;
            scene->vertices[at][0] = CELL * (float)column;
            scene->vertices[at][1] =
                BUMP_HEIGHT * (float)(reel_sin(column * 1.1) * reel_cos(row * 0.9));
            scene->vertices[at][2] = CELL * (float)row;
            const int corners[2][3] = {{at, at - COLUMNS, at - COLUMNS - 1},
                                       {at, at - COLUMNS - 1, at - 1}};
            for (int half = 0; half < 2 && row > 0 && column > 0; half++, scene->triangle_count++)
                for (int i = 0; i < 3; i++)
                    scene->triangles[scene->triangle_count][i] = corners[half][i];
        }
    }
    for (int car = 0; car < FIELD_CARS; car++) {
        int column = car % PLOTS_ACROSS, row = car / PLOTS_ACROSS;
        scene->starts[car][0] = PLOT * ((float)column + 0.5f) + FIELD_CIRCLE;
        scene->starts[car][1] = FIELD_WHEEL_RADIUS + BUMP_HEIGHT;
        scene->starts[car][2] = PLOT * ((float)row + 0.5f);
    }
    return true;
}

static void prepare_own(void *context) {
    sides *both = context;
    reel_physics_destroy(both->physics);
    reel_arena_destroy(both->arena);
    both->arena = reel_arena_create((size_t)64 << 20, NULL);
    both->physics = reel_physics_create(both->arena, NULL, NULL);
    reel_body_create(both->physics,
                     &(reel_body_def){REEL_BODY_TYPE_STATIC, .collider.geometry = both->ground},
                     NULL);
    reel_wheel_def wheels[4];
    for (int i = 0; i < 4; i++)
        wheels[i] = (reel_wheel_def){{i % 2 ? -FIELD_HALF_TRACK : FIELD_HALF_TRACK, 0,
                                      (i < 2 ? FIELD_WHEELBASE : -FIELD_WHEELBASE) / 2},
                                     FIELD_WHEEL_RADIUS,
                                     i < 2};
    for (int car = 0; car < FIELD_CARS; car++) {
        const float *start = both->scene.starts[car];
        reel_body_def def = {
            .position = {start[0], start[1], start[2]},
            .collider = {.size = {FIELD_BODY_SIZE}, .position.y = FIELD_BODY_LIFT}};
        both->cars[car] = reel_vehicle_create(
            both->arena, both->physics, reel_body_create(both->physics, &def, NULL),
            &(reel_vehicle_def){.mass = FIELD_MASS}, wheels, 4, NULL);
    }
}

static void run_own(void *context) {
    const sides *both = context;
    for (int step = 0; step < FIELD_STEPS; step++) {
        for (int i = 0; i < FIELD_CARS; i++) {
            reel_vehicle *car = both->cars[i];
            reel_pedals pedals = {
                reel_clamp(FIELD_SPEED - reel_vehicle_get_status(car).speed, 0, 0.85f),
                reel_vehicle_steer_for(car, 1 / FIELD_CIRCLE), .analog = true};
            reel_vehicle_press(car, &pedals);
            reel_vehicle_step(car, both->physics, NULL, FIELD_STEP);
        }
        reel_physics_step(both->physics, FIELD_STEP, NULL, NULL);
    }
}

static void prepare_peer(void *context) {
    sides *both = context;
    bullet_cars_destroy(both->peer);
    both->peer = bullet_cars_create(&both->scene);
}

static void run_peer(void *context) {
    for (int step = 0; step < FIELD_STEPS; step++)
        bullet_cars_step(((sides *)context)->peer);
}

static field_reading read_own(const sides *both, int car) {
    reel_body_state body = reel_body_get_state(both->physics, reel_vehicle_body(both->cars[car]));
    return (field_reading){{body.position.x, body.position.y, body.position.z},
                           reel_vec3_length(body.velocity),
                           reel_quat_rotate(body.rotation, reel_v3(0, 1, 0)).y};
}

static void report(const sides *both, bench_times times) {
    double speeds[2] = {0}, strays[2] = {0};
    for (int car = 0; car < FIELD_CARS; car++) {
        const field_reading readings[] = {read_own(both, car), bullet_cars_read(both->peer, car)};
        const float *start = both->scene.starts[car];
        for (int side = 0; side < 2; side++) {
            const float *at = readings[side].position;
            speeds[side] += readings[side].speed / FIELD_CARS;
            strays[side] += readings[side].upness < 0.9f ||
                            hypotf(at[0] - start[0] + FIELD_CIRCLE, at[2] - start[2]) > PLOT / 2;
        }
    }
    bench_report(&(bench_row){"vehicles",
                              "Bullet btRaycastVehicle",
                              "ms/step",
                              times.reel * 1000 / FIELD_STEPS,
                              times.peer * 1000 / FIELD_STEPS,
                              {{"speed", speeds[0]},
                               {"peer_speed", speeds[1]},
                               {"strayed", strays[0]},
                               {"peer_strayed", strays[1]}}});
}

bool bench_vehicles(void) {
    sides both = {0};
    if (make_scene(&both.scene)) {
        reel_triangles triangles = {(const reel_vec3 *)both.scene.vertices,
                                    (const uint32_t *)both.scene.triangles, NULL,
                                    both.scene.vertex_count, both.scene.triangle_count};
        both.ground = reel_geometry_mesh(NULL, &triangles, NULL);
    }
    bool is_ready = both.ground != NULL;
    if (is_ready)
        report(&both, bench_compare((bench_side){prepare_own, run_own, &both},
                                    (bench_side){prepare_peer, run_peer, &both}, 5));
    bullet_cars_destroy(both.peer);
    reel_physics_destroy(both.physics);
    reel_arena_destroy(both.arena);
    reel_geometry_destroy(both.ground);
    free(both.scene.vertices);
    free(both.scene.triangles);
    return is_ready;
}
