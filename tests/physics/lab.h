// A simulation in its own arena, and short ways to fill and run it.
#ifndef REEL_TESTS_LAB_H
#define REEL_TESTS_LAB_H

#include <reel/physics_joint.h>
#include <reel/physics_query.h>
#include <reel/random.h>

#include "testing.h"

#define LAB_STEP (1.0f / 60)
#define LAB_GRAVITY 9.81
#define LAB_TEST(name) cmocka_unit_test_setup_teardown(name, lab_open, lab_close)

typedef struct laboratory {
    reel_arena *arena;
    reel_physics *physics;
} laboratory;

int lab_open(void **state);
int lab_close(void **state);

// Empties it, and takes new settings.
void lab_reset(laboratory *lab, reel_physics_def def);
void lab_weightless(laboratory *lab);

reel_body lab_add(const laboratory *lab, reel_body_def def);
reel_joint lab_join(const laboratory *lab, reel_body body, reel_body other, reel_joint_def def);

// A wide static box whose top is at y = 0.
reel_body lab_floor(const laboratory *lab);

// A static square of triangles, `cells` by `cells`, on the plane y = 0 before it is turned.
reel_body lab_mesh_floor(const laboratory *lab, int cells, float cell_size, reel_quat rotation);

void lab_run(const laboratory *lab, int steps);
reel_body_state lab_get(const laboratory *lab, reel_body body);

reel_collider_def lab_sphere(float diameter);
reel_vec3 lab_random_point(reel_rng *rng, float extent);
reel_quat lab_random_rotation(reel_rng *rng);

#endif
