// The scene of the `vehicles` benchmark, which both sides build, and its peer.
#ifndef REEL_BENCH_VEHICLE_FIELD_H
#define REEL_BENCH_VEHICLE_FIELD_H

#ifdef __cplusplus
extern "C" {
#endif

#define FIELD_STEP (1.0f / 60)
#define FIELD_GRAVITY 9.81f
#define FIELD_MASS 1200.0f
#define FIELD_WHEEL_RADIUS 0.35f
#define FIELD_HALF_TRACK 0.8f
#define FIELD_WHEELBASE 2.6f
// The body is a box whose middle is this far above the hubs.
#define FIELD_BODY_SIZE 1.8f, 0.9f, 4.0f
#define FIELD_BODY_LIFT 0.45f
// Each car holds this speed on a circle of this radius.
#define FIELD_SPEED 9.0f
#define FIELD_CIRCLE 12.0f

enum {
    FIELD_CARS = 200,
    FIELD_STEPS = 600,
};

typedef struct field {
    float (*vertices)[3];
    int (*triangles)[3];
    int vertex_count, triangle_count;
    // The middle of each car's hubs. They face +Z.
    float starts[FIELD_CARS][3];
} field;

typedef struct field_reading {
    float position[3];
    // The cosine of its tilt.
    float speed, upness;
} field_reading;

typedef struct bullet_cars bullet_cars;

bullet_cars *bullet_cars_create(const field *scene);
void bullet_cars_destroy(bullet_cars *cars);
void bullet_cars_step(bullet_cars *cars);
field_reading bullet_cars_read(const bullet_cars *cars, int car);

#ifdef __cplusplus
}
#endif

#endif
