// The glTF writer, and many models as one.
#include "fixture.h"

#include <stdio.h>

#include <reel/model_write.h>

static void assert_same_array(const void *written, const void *original, size_t floats,
                              double tolerance) {
    assert_int_equal(written == NULL, original == NULL);
    for (size_t i = 0; original && i < floats; i++)
        assert_near(((const float *)written)[i], ((const float *)original)[i], tolerance);
}

static void assert_same_primitive(const reel_primitive *written, const reel_primitive *original) {
    size_t count = original->vertex_count;
    assert_int_equal(written->vertex_count, count);
    assert_int_equal(written->material, original->material);
    assert_int_equal(written->influences, original->influences);
    assert_memory_equal(written->indices, original->indices, 4 * (size_t)original->index_count);
    assert_same_array(written->positions, original->positions, 3 * count, 0);
    assert_same_array(written->normals, original->normals, 3 * count, 1e-3);
    assert_same_array(written->uvs[0], original->uvs[0], 2 * count, 0);
    assert_same_array(written->weights, original->weights, original->influences * count, 1e-6);
}

static void assert_same_clips(const reel_model *written, const reel_model *original) {
    assert_int_equal(written->clip_count, original->clip_count);
    for (int clip = 0; clip < original->clip_count; clip++) {
        assert_string_equal(written->clips[clip].name, original->clips[clip].name);
        assert_int_equal(written->clips[clip].track_count, original->clips[clip].track_count);
        for (int i = 0; i < original->clips[clip].track_count; i++) {
            const reel_track *a = &written->clips[clip].tracks[i];
            const reel_track *b = &original->clips[clip].tracks[i];
            assert_string_equal(written->nodes[a->node].name, original->nodes[b->node].name);
            assert_int_equal(a->interpolation, b->interpolation);
            assert_same_array(a->times, b->times, b->key_count, 0);
            assert_same_array(a->values, b->values, (size_t)b->key_count * b->width, 1e-3);
        }
    }
}

static reel_model *written_and_read(const reel_model *model, const char *name) {
    static const char *folder;
    folder = folder ? folder : test_folder();
    char path[REEL_PATH_SIZE];
    reel_error error;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    reel_model *read = NULL;
    if (reel_model_save(model, path, &error))
        read = reel_model_load((reel_source){0}, path, &error);
    if (!read)
        fail_msg("%s", error.message);
    assert_model_sound(read);
    return read;
}

static void real_files_come_back_the_same(void **state) {
    static const char *const names[] = {"gltf/RiggedSimple/RiggedSimple.gltf",
                                        "gltf/AnimatedMorphCube/AnimatedMorphCube.gltf",
                                        "gltf/InterpolationTest/interpolation_test.gltf",
                                        "awkward/eight-weights.glb",
                                        "awkward/indices-past-65535.glb",
                                        "awkward/texture-with-space.glb"};
    (void)state;
    for (int i = 0; i < REEL_COUNT(names); i++) {
        reel_model *original = reel_model_load((reel_source){0}, test_content(names[i]), NULL);
        reel_model *written = written_and_read(original, i % 2 ? "model.gltf" : "model.GLB");
        assert_same_array(&written->bounds, &original->bounds, 6, 1e-5);
        assert_int_equal(written->mesh_count, original->mesh_count);
        for (int mesh = 0; mesh < original->mesh_count; mesh++)
            assert_same_primitive(written->meshes[mesh].primitives,
                                  original->meshes[mesh].primitives);
        assert_same_clips(written, original);
        reel_model_destroy(original);
        reel_model_destroy(written);
    }
}

static void materials_and_lights_come_back(void **state) {
    fixture *file = *state;
    reel_bytes png = fixture_png();
    fixture_file(file, "models/a.png", png.data, png.size);
    reel_bytes_free(&png);
    fixture_triangle(file);
    const reel_model *original = fixture_load(
        file, "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0}]}],"
              "'nodes':[{'name':'a\\u0022\\\\b ü','mesh':0,"
              "'extensions':{'KHR_lights_punctual':{'light':0}}}],"
              "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'spot','range':3}]}},"
              "'images':[{'uri':'a.png'}],'samplers':[{'wrapS':33648,'magFilter':9728}],"
              "'textures':[{'source':0,'sampler':0}],"
              "'materials':[{'alphaMode':'MASK','alphaCutoff':0.25,'emissiveFactor':[1,0.5,0],"
              "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':8}},"
              "'occlusionTexture':{'index':0,'texCoord':1,'extensions':{'KHR_texture_transform':"
              "{'rotation':2,'scale':[3,-4],'offset':[5,6]}}}}]");
    reel_model *written = written_and_read(original, "model.glb");
    const reel_material *material = written->materials;
    assert_string_equal(written->nodes[0].name, "a\"\\b ü");
    assert_near(written->lights[written->nodes[0].light].range, 3, 0);
    assert_vec3_near(material->emissive, reel_v3(8, 4, 0), 0);
    assert_near(material->alpha_cutoff, 0.25, 0);
    assert_true(material->occlusion_map.nearest && material->occlusion_map.uv_set == 1);
    assert_int_equal(material->occlusion_map.wrap_u, REEL_WRAP_MIRROR);
    assert_same_array(material->occlusion_map.transform,
                      original->materials->occlusion_map.transform, 6, 1e-5);
    assert_memory_equal(written->images[0]->pixels, original->images[0]->pixels, 4UL * 40 * 24);
    reel_model_destroy(written);
    assert_false(reel_model_save(original, "model.obj", &file->error));
    assert_contains(file->error.message, "model.obj: the name of a model must end in .glb");
}

static void parts_share_what_looks_the_same(void **state) {
    (void)state;
    reel_model *box = reel_model_from_shape(REEL_SHAPE_BOX, reel_v3(2, 2, 2), NULL);
    reel_model *ball = reel_model_from_shape(REEL_SHAPE_SPHERE, reel_v3(1, 1, 1), NULL);
    reel_model_part parts[] = {reel_model_part_of(box), reel_model_part_of(box),
                               reel_model_part_of(box), reel_model_part_of(ball)};
    parts[1].place.position = reel_v3(10, 0, 0);
    parts[1].name = "far";
    parts[2].tint = (reel_vec4){1, 0, 0, 0.5f};
    reel_model *joined = reel_model_from_parts(parts, REEL_COUNT(parts), NULL);
    reel_model_destroy(box);
    reel_model_destroy(ball);
    reel_model *written = written_and_read(joined, "parts.glb");
    assert_int_equal(reel_model_find_node(joined, "far"), 1);
    assert_int_equal(written->mesh_count, 3);
    assert_int_equal(written->material_count, 2);
    assert_int_equal(written->materials[1].alpha_mode, REEL_ALPHA_MODE_BLEND);
    assert_vec3_near(written->bounds.max, reel_v3(11, 1, 1), 1e-6);
    reel_model_destroy(joined);
    reel_model_destroy(written);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_files_come_back_the_same),
        FIXTURE_TEST(materials_and_lights_come_back),
        cmocka_unit_test(parts_share_what_looks_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
