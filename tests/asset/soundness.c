// The promises of model.h, checked on every model that a test loads.
#include "fixture.h"

static void assert_index(int index, int least, int count) {
    assert_true(index >= least && index < count);
}

static void assert_finite(const void *array, size_t count) {
    const float *numbers = array;
    for (size_t i = 0; numbers && i < count; i++)
        assert_true(isfinite(numbers[i]));
}

static void check_influences(const reel_primitive *primitive, int joint_count) {
    assert_int_equal(primitive->influences % 4, 0);
    for (int vertex = 0; primitive->influences && vertex < primitive->vertex_count; vertex++) {
        const float *weights = primitive->weights + vertex * primitive->influences;
        double sum = 0;
        for (int i = 0; i < primitive->influences; i++) {
            assert_true(weights[i] >= 0 && (i == 0 || weights[i] <= weights[i - 1]));
            assert_index(primitive->joints[vertex * primitive->influences + i], 0, joint_count);
            sum += weights[i];
        }
        assert_near(sum, 1, 1e-5);
    }
}

static void check_primitive(const reel_model *model, const reel_mesh *mesh,
                            const reel_primitive *primitive) {
    size_t count = primitive->vertex_count;
    assert_index(primitive->material, 0, model->material_count);
    assert_non_null(primitive->positions);
    assert_true(primitive->index_count > 0);
    assert_int_equal(primitive->index_count % (3 - (int)primitive->topology), 0);
    for (int i = 0; i < primitive->index_count; i++)
        assert_true(primitive->indices[i] < count);
    assert_finite(primitive->positions, count * 3);
    assert_finite(primitive->normals, count * 3);
    assert_finite(primitive->tangents, count * 4);
    assert_finite(primitive->colors, count * 4);
    assert_finite(primitive->uvs[0], count * 2);
    assert_finite(primitive->uvs[1], count * 2);
    for (int i = 0; i < mesh->target_count; i++) {
        assert_non_null(mesh->target_names[i]);
        assert_finite(primitive->targets[i].positions, count * 3);
        assert_finite(primitive->targets[i].normals, count * 3);
    }
    check_influences(primitive, UINT16_MAX + 1);
}

static void check_material(const reel_model *model, const reel_material *material) {
    const reel_texture_use maps[] = {material->base_color_map, material->metallic_roughness_map,
                                     material->normal_map, material->occlusion_map,
                                     material->emissive_map};
    assert_non_null(material->name);
    for (int i = 0; i < REEL_COUNT(maps); i++) {
        assert_index(maps[i].image, -1, model->image_count);
        assert_true(maps[i].image < 0 || model->images[maps[i].image]);
        assert_index(maps[i].uv_set, 0, 2);
        assert_finite(maps[i].transform, 6);
    }
}

static void check_node(const reel_model *model, int index) {
    const reel_node *node = &model->nodes[index];
    assert_non_null(node->name);
    assert_index(node->parent, -1, index);
    assert_index(node->mesh, -1, model->mesh_count);
    assert_index(node->skin, -1, model->skin_count);
    assert_index(node->light, -1, model->light_count);
    assert_finite(node->rest_matrix.m, 16);
    assert_near(reel_quat_dot(node->rest.rotation, node->rest.rotation), 1, 1e-3);
    if (node->mesh < 0)
        return;
    const reel_mesh *mesh = &model->meshes[node->mesh];
    assert_index(node->first_weight + mesh->target_count, 0, model->weight_count + 1);
    for (int i = 0; node->skin >= 0 && i < mesh->primitive_count; i++)
        check_influences(&mesh->primitives[i], model->skins[node->skin].joint_count);
}

static void check_track(const reel_model *model, const reel_clip *clip, const reel_track *track) {
    assert_index(track->node, 0, model->node_count);
    assert_true(track->key_count > 0 && track->times[track->key_count - 1] <= clip->duration);
    for (int i = 1; i < track->key_count; i++)
        assert_true(track->times[i] >= track->times[i - 1]);
    if (track->target == REEL_TRACK_TARGET_WEIGHTS)
        assert_int_equal(track->width, model->meshes[model->nodes[track->node].mesh].target_count);
    size_t values_per_key = track->interpolation == REEL_INTERPOLATION_CUBIC ? 3 : 1;
    assert_finite(track->values, values_per_key * track->key_count * track->width);
}

void assert_model_sound(const reel_model *model) {
    for (int i = 0; i < model->mesh_count; i++) {
        for (int part = 0; part < model->meshes[i].primitive_count; part++)
            check_primitive(model, &model->meshes[i], &model->meshes[i].primitives[part]);
    }
    for (int i = 0; i < model->material_count; i++)
        check_material(model, &model->materials[i]);
    for (int i = 0; i < model->node_count; i++)
        check_node(model, i);
    for (int i = 0; i < model->skin_count; i++) {
        assert_finite(model->skins[i].inverse_binds, (size_t)model->skins[i].joint_count * 16);
        for (int joint = 0; joint < model->skins[i].joint_count; joint++)
            assert_index(model->skins[i].joints[joint], 0, model->node_count);
    }
    for (int i = 0; i < model->clip_count; i++) {
        for (int track = 0; track < model->clips[i].track_count; track++)
            check_track(model, &model->clips[i], &model->clips[i].tracks[track]);
    }
    assert_finite(&model->bounds, 6);
}
