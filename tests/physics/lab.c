#include "lab.h"

#include <stdlib.h>

int lab_open(void **state) {
    *state = calloc(1, sizeof(laboratory));
    lab_reset(*state, (reel_physics_def){0});
    return 0;
}

int lab_close(void **state) {
    laboratory *lab = *state;
    reel_physics_destroy(lab->physics);
    reel_arena_destroy(lab->arena);
    free(lab);
    return 0;
}

void lab_reset(laboratory *lab, reel_physics_def def) {
    reel_physics_destroy(lab->physics);
    reel_arena_destroy(lab->arena);
    lab->arena = reel_arena_create((size_t)256 << 20, NULL);
    lab->physics = reel_physics_create(lab->arena, &def, NULL);
    assert_non_null(lab->physics);
}

void lab_weightless(laboratory *lab) {
    lab_reset(lab, (reel_physics_def){.gravity = {0, REEL_ZERO, 0}, .never_sleeps = true});
}

reel_body lab_add(const laboratory *lab, reel_body_def def) {
    reel_error error;
    reel_body body = reel_body_create(lab->physics, &def, &error);
    if (!body.id)
        fail_msg("%s", error.message);
    return body;
}

reel_joint lab_join(const laboratory *lab, reel_body body, reel_body other, reel_joint_def def) {
    reel_error error;
    reel_joint joint = reel_physics_join(lab->physics, body, other, &def, &error);
    if (!joint.id)
        fail_msg("%s", error.message);
    return joint;
}

reel_body lab_floor(const laboratory *lab) {
    return lab_add(lab, (reel_body_def){.type = REEL_BODY_TYPE_STATIC,
                                        .position = {0, -0.5f, 0},
                                        .collider.size = {100, 1, 100}});
}

reel_body lab_mesh_floor(const laboratory *lab, int cells, float cell_size, reel_quat rotation) {
    static const int steps[6][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 1}, {1, 0}, {0, 1}};
    int count = 6 * cells * cells;
    reel_vec3 *positions = malloc(sizeof *positions * (size_t)count);
    for (int i = 0; i < count; i++) {
        int x = i / 6 % cells + steps[i % 6][0] - cells / 2;
        int z = i / 6 / cells + steps[i % 6][1] - cells / 2;
        positions[i] = reel_v3((float)x * cell_size, 0, (float)z * cell_size);
    }
    reel_triangles triangles = {positions, .position_count = count, .triangle_count = count / 3};
    const reel_geometry *mesh = reel_geometry_mesh(lab->arena, &triangles, NULL);
    free(positions);
    assert_non_null(mesh);
    return lab_add(lab, (reel_body_def){.type = REEL_BODY_TYPE_STATIC,
                                        .rotation = rotation,
                                        .collider.geometry = mesh});
}

void lab_run(const laboratory *lab, int steps) {
    for (int i = 0; i < steps; i++)
        assert_true(reel_physics_step(lab->physics, LAB_STEP, NULL, NULL));
}

reel_body_state lab_get(const laboratory *lab, reel_body body) {
    assert_true(reel_body_exists(lab->physics, body));
    return reel_body_get_state(lab->physics, body);
}

reel_collider_def lab_sphere(float diameter) {
    return (reel_collider_def){REEL_COLLIDER_SHAPE_SPHERE, {diameter, diameter, diameter}};
}

reel_vec3 lab_random_point(reel_rng *rng, float extent) {
    reel_vec3 point;
    point.x = reel_rng_range(rng, -extent, extent);
    point.y = reel_rng_range(rng, -extent, extent);
    point.z = reel_rng_range(rng, -extent, extent);
    return point;
}

reel_quat lab_random_rotation(reel_rng *rng) {
    reel_vec3 axis = lab_random_point(rng, 1);
    return reel_quat_normalize((reel_quat){axis.x, axis.y, axis.z, reel_rng_range(rng, -1, 1)});
}
