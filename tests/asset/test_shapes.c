#include "fixture.h"

static const reel_primitive *make_shape(fixture *file, reel_shape shape, reel_vec3 size) {
    reel_model_destroy(file->model);
    file->model = reel_model_from_shape(shape, size, &file->error);
    assert_non_null(file->model);
    assert_model_sound(file->model);
    return file->model->meshes[0].primitives;
}

// Right only for a closed surface whose triangles all face outwards.
static double volume(const reel_primitive *mesh) {
    double sum = 0;
    for (const uint32_t *at = mesh->indices; at < mesh->indices + mesh->index_count; at += 3)
        sum += reel_vec3_dot(mesh->positions[at[0]],
                             reel_vec3_cross(mesh->positions[at[1]], mesh->positions[at[2]]));
    return sum / 6;
}

static void volumes_match_their_formulas(void **state) {
    static const struct {
        reel_shape shape;
        reel_vec3 size;
        double volume, tolerance;
    } cases[] = {{REEL_SHAPE_BOX, {2, 3, 5}, 30, 0},
                 {REEL_SHAPE_SPHERE, {2, 4, 6}, 4 * REEL_PI / 3 * 6, 0.02},
                 {REEL_SHAPE_CAPSULE, {2, 5, 2}, REEL_PI * (3 + 4.0 / 3), 0.02},
                 {REEL_SHAPE_CAPSULE, {2, 1, 2}, 4 * REEL_PI / 3 * 0.5, 0.02},
                 {REEL_SHAPE_CYLINDER, {2, 3, 4}, REEL_PI * 2 * 3, 0.01},
                 {REEL_SHAPE_CONE, {2, 3, 2}, REEL_PI, 0.01},
                 {REEL_SHAPE_TORUS, {5, 1, 5}, 2 * REEL_PI * REEL_PI * 2 * 0.25, 0.04}};
    for (int i = 0; i < REEL_COUNT(cases); i++)
        assert_near(volume(make_shape(*state, cases[i].shape, cases[i].size)) / cases[i].volume, 1,
                    cases[i].tolerance);
}

// Seen from the front a texture is not mirrored: with V pointing down, its corners run clockwise.
static void check_triangle(const reel_primitive *mesh, const uint32_t *at) {
    reel_vec3 face = reel_vec3_normalize(
        reel_vec3_cross(reel_vec3_sub(mesh->positions[at[1]], mesh->positions[at[0]]),
                        reel_vec3_sub(mesh->positions[at[2]], mesh->positions[at[0]])));
    for (int corner = 0; corner < 3; corner++) {
        reel_vec2 uv = mesh->uvs[0][at[corner]];
        assert_true(reel_vec3_dot(face, mesh->normals[at[corner]]) > 0.85f);
        assert_true(uv.x >= 0 && uv.x <= 1 && uv.y >= 0 && uv.y <= 1);
    }
    reel_vec2 a = mesh->uvs[0][at[0]], b = mesh->uvs[0][at[1]], c = mesh->uvs[0][at[2]];
    assert_true((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x) < 0);
}

static void shapes_fill_their_box_and_face_outwards(void **state) {
    for (reel_shape shape = REEL_SHAPE_BOX; shape <= REEL_SHAPE_PLANE; shape++) {
        float height = shape == REEL_SHAPE_TORUS ? 0.5f : 2.2f;
        const reel_primitive *mesh = make_shape(*state, shape, reel_v3(1.5f, height, 1.7f));
        reel_vec3 half = {0.75f, shape == REEL_SHAPE_PLANE ? 0 : height / 2, 0.85f};
        assert_vec3_near(mesh->bounds.max, half, 0);
        assert_vec3_near(mesh->bounds.min, reel_vec3_negate(half), 0);
        for (int i = 0; i < mesh->index_count; i += 3)
            check_triangle(mesh, mesh->indices + i);
    }
}

static void an_ellipsoids_normals_are_its_gradient(void **state) {
    const reel_primitive *mesh = make_shape(*state, REEL_SHAPE_SPHERE, reel_v3(2, 4, 6));
    for (int i = 0; i < mesh->vertex_count; i++) {
        reel_vec3 gradient = reel_vec3_mul(mesh->positions[i], reel_v3(1, 1 / 4.0f, 1 / 9.0f));
        assert_vec3_near(mesh->normals[i], reel_vec3_normalize(gradient), 1e-5);
    }
}

static void bad_shapes_are_refused(void **state) {
    fixture *file = *state;
    const reel_vec3 sizes[] = {{0, 1, 1}, {1, -1, 1}, {1, 1, NAN}, {INFINITY, 1, 1}};
    for (int i = 0; i < REEL_COUNT(sizes); i++) {
        assert_null(reel_model_from_shape(REEL_SHAPE_BOX, sizes[i], &file->error));
        assert_contains(file->error.message, "size: each side must be");
    }
    assert_null(reel_model_from_shape(REEL_SHAPE_NONE, reel_v3(1, 1, 1), NULL));
    make_shape(file, REEL_SHAPE_PLANE, reel_v3(4, 0, 4));
    for (reel_shape shape = REEL_SHAPE_BOX; shape <= REEL_SHAPE_PLANE; shape++) {
        make_shape(file, shape, reel_v3(1e-6f, 1e6f, 1e-6f));
        make_shape(file, shape, reel_v3(1e6f, 1e-6f, 1e6f));
    }
}

static void a_smoothed_cubes_normals_run_along_its_diagonals(void **state) {
    const reel_primitive *box = make_shape(*state, REEL_SHAPE_BOX, reel_v3(2, 2, 2));
    reel_vec3 corners[36];
    for (int i = 0; i < 36; i++)
        corners[i] = box->positions[box->indices[i]];
    reel_model *model = reel_model_from_mesh(&(reel_mesh_def){corners, 36, .smooth = true}, NULL);
    assert_model_sound(model);
    for (int i = 0; i < 36; i++)
        assert_vec3_near(model->meshes[0].primitives[0].normals[i], reel_vec3_normalize(corners[i]),
                         1e-6);
    reel_model_destroy(model);
}

static void a_mesh_copies_its_arrays_and_converts_colours(void **state) {
    fixture *file = *state;
    reel_vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}};
    reel_color colors[] = {{0.5f, 0, 1, 1}, {1, 1, 1, 0.5f}, {0, 0, 0, 1}};
    reel_mesh_def def = {corners, 3, .colors = colors, .color_count = 3, .double_sided = true};
    file->model = reel_model_from_mesh(&def, NULL);
    corners[2].y = 9;
    const reel_primitive *mesh = file->model->meshes[0].primitives;
    assert_vec3_near(mesh->positions[2], reel_v3(0, 2, 0), 0);
    assert_near(mesh->colors[0].x, 0.214041, 1e-5);
    assert_null(mesh->normals);
    assert_true(file->model->materials[0].double_sided);
    assert_int_equal(file->model->materials[0].alpha_mode, REEL_ALPHA_MODE_BLEND);
}

static void bad_meshes_are_refused_by_field(void **state) {
    fixture *file = *state;
    const reel_vec3 good[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}};
    const reel_vec3 bad[] = {{0, 0, 0}, {NAN, 0, 0}, {0, 1, 0}};
    const uint32_t indices[] = {0, 1, 2, 1, 4, 2};
    const struct {
        reel_mesh_def def;
        const char *cause;
    } cases[] = {{{0}, "positions: there are 0"},
                 {{NULL, 3}, "positions: the array is NULL"},
                 {{good, 4}, "each three make a triangle, but there are 4"},
                 {{bad, 3}, "positions: vertex 2 of 3 holds nan"},
                 {{good, 4, indices, 4}, "indices: there are 4"},
                 {{good, 4, indices, 6}, "triangle 2 of 2 has a corner outside the 4 positions"},
                 {{good, 3, .normals = good, .normal_count = 4}, "normals: there are 4 for 3"}};
    for (int i = 0; i < REEL_COUNT(cases); i++) {
        assert_null(reel_model_from_mesh(&cases[i].def, &file->error));
        assert_contains(file->error.message, cases[i].cause);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(volumes_match_their_formulas),
        FIXTURE_TEST(shapes_fill_their_box_and_face_outwards),
        FIXTURE_TEST(an_ellipsoids_normals_are_its_gradient),
        FIXTURE_TEST(bad_shapes_are_refused),
        FIXTURE_TEST(a_smoothed_cubes_normals_run_along_its_diagonals),
        FIXTURE_TEST(a_mesh_copies_its_arrays_and_converts_colours),
        FIXTURE_TEST(bad_meshes_are_refused_by_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
