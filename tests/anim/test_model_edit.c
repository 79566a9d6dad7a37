// Changed models share memory with those they came from, and damaged captures do no harm.
#include <stdlib.h>

#include <reel/anim.h>
#include <reel/model_edit.h>
#include <reel/random.h>

#include "testing.h"

static reel_model *load(const char *path) {
    reel_error error;
    reel_model *model = reel_model_load((reel_source){0}, path, &error);
    if (!model)
        fail_msg("%s", error.message);
    return model;
}

static reel_bounds bounds_in(const reel_model *model, const char *clip, float time) {
    reel_rig *rig = reel_rig_create(model, NULL);
    reel_pose *pose = reel_pose_create(rig, NULL, NULL);
    reel_poser *poser = reel_poser_create(NULL, NULL);
    reel_mat4 *matrices = calloc((size_t)model->node_count, sizeof *matrices);
    reel_pose_sample(pose, reel_model_find_clip(model, clip), time);
    reel_pose_matrices(pose, matrices);
    reel_bounds bounds;
    assert_true(reel_poser_bounds(poser, &(reel_posed_model){rig, matrices}, -1, &bounds, NULL));
    free(matrices);
    reel_poser_destroy(poser);
    reel_pose_destroy(pose);
    reel_rig_destroy(rig);
    return bounds;
}

static void a_changed_model_outlives_its_sources(void **state) {
    (void)state;
    reel_model *dancer = load("examples/capture/dancer.glb");
    reel_model *dance = load("examples/capture/dance.bvh");
    reel_model *dancing = reel_model_with_clips(dancer, dance, NULL, NULL);
    reel_model *pruned = reel_model_with_pruned_weights(dancing, &(reel_prune_def){1}, NULL);
    reel_model *skinned = reel_model_with_auto_skin(pruned, dancing, NULL, NULL);
    assert_int_equal(dancer->clip_count + 1, skinned->clip_count);
    assert_near(pruned->meshes[0].primitives[0].weights[0], 1, 0);
    reel_bounds rest = dancer->bounds, moved = bounds_in(dancing, "dance", 0.6f);
    reel_model *sources[] = {dancer, dance, dancing, pruned};
    for (int i = 0; i < REEL_COUNT(sources); i++)
        reel_model_destroy(sources[i]);
    assert_vec3_near(bounds_in(skinned, "", 0).max, rest.max, 1e-4);
    assert_vec3_near(bounds_in(skinned, "dance", 0.6f).max, moved.max, 0.05);
    reel_model_destroy(skinned);
}

static bool read_copy(void *context, const char *path, size_t most, reel_bytes *bytes,
                      reel_error *error) {
    (void)most;
    const reel_bytes *file = context;
    *bytes = (reel_bytes){0};
    reel_bytes_append(bytes, file->data, file->size);
    return !bytes->failed || reel_fail(error, "%s: out of memory", path);
}

static void damage(const char *path, const reel_model *target) {
    static const char letters[] = "0129-e. \n{}(\"x";
    reel_bytes file = {0};
    assert_true(reel_file_read(path, &file, NULL));
    reel_rng rng = {1};
    for (int round = 0; round < 100 * test_seeds(40); round++) {
        size_t at = reel_rng_bits(&rng) % (file.size < 4000 ? file.size : 4000);
        uint8_t old = file.data[at];
        file.data[at] = (uint8_t)letters[reel_rng_bits(&rng) % sizeof letters];
        reel_error error;
        reel_model *model = reel_model_load((reel_source){read_copy, &file}, path, &error);
        if (model) {
            reel_model_destroy(reel_model_with_bones(model, NULL));
            reel_model_destroy(reel_model_with_clips(target, model, NULL, NULL));
        } else {
            assert_contains(error.message, path);
        }
        reel_model_destroy(model);
        file.data[at] = old;
    }
    reel_bytes_free(&file);
}

static void a_damaged_capture_loads_or_says_why_not(void **state) {
    (void)state;
    reel_model *dancer = load("examples/capture/dancer.glb");
    damage("examples/capture/dance.bvh", dancer);
    reel_model_destroy(dancer);
}

static void damaged_md5_files_load_or_say_why_not(void **state) {
    (void)state;
    reel_model *player = load(test_content("md5/blendo_player/player.md5mesh"));
    damage(test_content("md5/blendo_player/player.md5mesh"), player);
    damage(test_content("md5/blendo_player/idle.md5anim"), player);
    reel_model_destroy(player);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changed_model_outlives_its_sources),
        cmocka_unit_test(a_damaged_capture_loads_or_says_why_not),
        cmocka_unit_test(damaged_md5_files_load_or_say_why_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
