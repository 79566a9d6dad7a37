// Morphing and skinning against the exact version, and equal bits on every path and thread count.
#include <stdlib.h>

#include <reel/hash.h>

#include "exact.h"
#include "puppet.h"
#include "testing.h"

static reel_bounds check_primitive(reel_poser *poser, const reel_posed_model *posed, int node,
                                   int part) {
    const reel_model *model = reel_rig_model(posed->rig);
    const reel_primitive *source = &model->meshes[model->nodes[node].mesh].primitives[part];
    reel_vec3 *positions = calloc(source->vertex_count, sizeof *positions);
    reel_vec3 *normals = calloc(source->vertex_count, sizeof *normals);
    assert_true(reel_poser_skin(poser, posed, node, part, positions, normals, NULL));
    reel_mat4 placed[EXACT_MAX_NODES];
    for (int i = 0; i < model->node_count; i++)
        placed[i] = reel_mat4_mul(posed->placement, &posed->matrices[i]);
    reel_bounds bounds = REEL_BOUNDS_EMPTY;
    for (int vertex = 0; vertex < source->vertex_count; vertex++) {
        exact_vertex exact = exact_skin(model, placed, posed->weights, node, part, vertex);
        assert_vec3_near(positions[vertex], exact.position,
                         1e-5 * (1 + reel_vec3_length(exact.position)));
        if (source->normals)
            assert_vec3_near(normals[vertex], exact.normal, 1e-4);
        bounds = reel_bounds_add(bounds, positions[vertex]);
    }
    free(positions);
    free(normals);
    return bounds;
}

// Poses the model in its last clip, mirrored and stretched, and checks every vertex and the box.
static void check_model(const reel_rig *rig) {
    const reel_model *model = reel_rig_model(rig);
    reel_poser *poser = reel_poser_create(NULL, NULL);
    reel_mix *mix = reel_mix_create(rig, NULL, NULL, NULL);
    const char *last =
        model->clip_count > 0 ? reel_rig_clip_name(rig, model->clip_count - 1) : NULL;
    assert_true(reel_mix_play(mix, REEL_BASE_LAYER, last, NULL, NULL));
    reel_mix_advance(mix, 0.4f);
    reel_mat4 matrices[EXACT_MAX_NODES];
    float weights[EXACT_MAX_WEIGHTS];
    reel_pose_task task = {rig, mix, .matrices = matrices, .weights = weights};
    assert_true(reel_poser_run(poser, &task, 1, NULL));
    reel_mix_destroy(mix);

    reel_transform place = {{1, 2, 3}, reel_quat_euler(1, 2, 3), {-1, 2, 1}};
    reel_mat4 placement = reel_transform_matrix(&place);
    reel_posed_model posed = {rig, matrices, weights, &placement};
    reel_bounds expected = REEL_BOUNDS_EMPTY;
    for (int node = 0; node < model->node_count; node++) {
        int mesh = model->nodes[node].mesh;
        for (int part = 0; mesh >= 0 && part < model->meshes[mesh].primitive_count; part++)
            expected = reel_bounds_union(expected, check_primitive(poser, &posed, node, part));
    }
    reel_bounds bounds;
    assert_true(reel_poser_bounds(poser, &posed, -1, &bounds, NULL));
    assert_vec3_near(bounds.min, expected.min, 0);
    assert_vec3_near(bounds.max, expected.max, 0);
    reel_poser_destroy(poser);
}

static void morphs_and_eight_weights_match_for_any_vertex_count(void **state) {
    (void)state;
    static const int counts[] = {1, 15, 16, 17, PUPPET_VERTICES};
    for (int seed = 0; seed < test_seeds(30); seed++) {
        for (int i = 0; i < REEL_COUNT(counts); i++) {
            puppet *made = puppet_create(seed, counts[i]);
            check_model(made->rig);
            puppet_destroy(made);
        }
    }
}

static void exported_skins_match(void **state) {
    (void)state;
    static const char *const files[] = {
        "gltf/Fox/Fox.glb", "awkward/eight-weights.glb", "awkward/two-skins.glb",
        "awkward/rigid-mesh-on-a-joint.glb", "gltf/RobotExpressive/RobotExpressive.glb"};
    for (int i = 0; i < REEL_COUNT(files); i++) {
        reel_model *model = reel_model_load((reel_source){0}, test_content(files[i]), NULL);
        assert_non_null(model);
        reel_rig *rig = reel_rig_create(model, NULL);
        check_model(rig);
        reel_rig_destroy(rig);
        reel_model_destroy(model);
    }
}

static void a_missing_node_or_primitive_is_refused(void **state) {
    (void)state;
    puppet *made = puppet_create(1, 1);
    reel_poser *poser = reel_poser_create(NULL, NULL);
    reel_posed_model posed = {made->rig};
    reel_vec3 position;
    reel_error error;
    assert_false(reel_poser_skin(poser, &posed, PUPPET_NODES, 0, &position, NULL, &error));
    assert_contains(error.message, "no node 37");
    assert_false(reel_poser_skin(poser, &posed, 1, 0, &position, NULL, &error));
    assert_contains(error.message, "no primitive 0");
    reel_poser_destroy(poser);
    puppet_destroy(made);
}

enum {
    // Enough of each for several slices of work.
    CROWD = 200,
    CROWD_VERTICES = 17001
};

typedef struct crowd {
    reel_mat4 matrices[CROWD][PUPPET_NODES];
    float weights[CROWD][PUPPET_WEIGHTS];
    reel_vec3 positions[PUPPET_PRIMITIVES][CROWD_VERTICES];
    reel_vec3 normals[PUPPET_PRIMITIVES][CROWD_VERTICES];
    reel_bounds bounds;
} crowd;

// Blends and adds a clip, by a different amount in each node.
static void overlay_a_ramp(const void *context, reel_pose *pose, reel_pose *spare) {
    (void)context;
    float mask[PUPPET_NODES];
    for (int node = 0; node < PUPPET_NODES; node++)
        mask[node] = (float)(node % 5) / 4;
    reel_pose_sample(spare, PUPPET_MIXED, 0.3f);
    reel_pose_blend(pose, spare, 1, mask);
    reel_pose_add(pose, pose, spare, 0.5f, mask);
}

static uint64_t hash_crowd(const reel_rig *rig, int threads, reel_simd simd) {
    reel_jobs *jobs = reel_jobs_create(threads, simd, NULL);
    reel_poser *poser = reel_poser_create(jobs, NULL);
    crowd *results = calloc(1, sizeof *results);
    reel_mix *mixes[CROWD];
    reel_pose_task tasks[CROWD];
    for (int i = 0; i < CROWD; i++) {
        mixes[i] = reel_mix_create(rig, NULL, NULL, NULL);
        for (int fade = 0; fade < 3; fade++) {
            reel_mix_play(mixes[i], REEL_BASE_LAYER,
                          reel_rig_clip_name(rig, (i + fade) % PUPPET_CLIPS),
                          &(reel_play_def){.fade = 1}, NULL);
            reel_mix_advance(mixes[i], 0.004f * (float)(i + 1));
        }
        tasks[i] = (reel_pose_task){
            rig, mixes[i], overlay_a_ramp, NULL, results->matrices[i], results->weights[i]};
    }
    assert_true(reel_poser_run(poser, tasks, CROWD, NULL));
    reel_posed_model posed = {rig, results->matrices[77], results->weights[77]};
    for (int part = 0; part < PUPPET_PRIMITIVES; part++)
        assert_true(reel_poser_skin(poser, &posed, PUPPET_SKINNED, part, results->positions[part],
                                    results->normals[part], NULL));
    assert_true(reel_poser_bounds(poser, &posed, -1, &results->bounds, NULL));
    uint64_t hash = reel_hash_bytes(0, results, sizeof *results);
    for (int i = 0; i < CROWD; i++)
        reel_mix_destroy(mixes[i]);
    free(results);
    reel_poser_destroy(poser);
    reel_jobs_destroy(jobs);
    return hash;
}

static void every_path_and_thread_count_gives_the_same_bits(void **state) {
    (void)state;
    for (int seed = 0; seed < test_seeds(10); seed++) {
        puppet *made = puppet_create(seed, CROWD_VERTICES);
        uint64_t expected = hash_crowd(made->rig, 1, REEL_SIMD_PORTABLE);
        for (int simd = REEL_SIMD_PORTABLE; simd <= REEL_SIMD_AVX512; simd++)
            assert_int_equal(hash_crowd(made->rig, simd, simd), expected);
        puppet_destroy(made);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(morphs_and_eight_weights_match_for_any_vertex_count),
        cmocka_unit_test(exported_skins_match),
        cmocka_unit_test(a_missing_node_or_primitive_is_refused),
        cmocka_unit_test(every_path_and_thread_count_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
