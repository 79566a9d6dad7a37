// Materials, textures and images.
#include "fixture.h"

#include <stdio.h>

#define TEXTURE "'images':[{'bufferView':0}],'textures':[{'source':0}],"
#define MAPPED "'textures':[{'source':0}],'materials':[{'emissiveTexture':{'index':0}}]"

static void embed_png(fixture *file) {
    reel_bytes png = fixture_png();
    fixture_view(file, png.data, png.size, 0);
    reel_bytes_free(&png);
}

static void factors_and_maps_are_read(void **state) {
    embed_png(*state);
    const reel_model *model = fixture_load(
        *state,
        "'images':[{'bufferView':0}],'samplers':[{'magFilter':9728,'wrapS':33071,'wrapT':33648}],"
        "'textures':[{'source':0},{'source':0,'sampler':0}],"
        "'materials':[{},{'name':'Lamp','alphaMode':'MASK','alphaCutoff':0.25,'doubleSided':true,"
        "'pbrMetallicRoughness':{'baseColorFactor':[1,0.5,0,0.75],'metallicFactor':0,"
        "'roughnessFactor':0.5,'baseColorTexture':{'index':1}},'emissiveFactor':[1,0.5,0],"
        "'normalTexture':{'index':0,'scale':2},'occlusionTexture':{'index':0,'texCoord':1,'"
        "strength':0.5},"
        "'extensions':{'KHR_materials_unlit':{},'KHR_materials_emissive_strength':{'"
        "emissiveStrength':4}}}]");
    const reel_material *plain = &model->materials[0], *lamp = &model->materials[1];
    assert_true(plain->metallic == 1 && plain->roughness == 1 && plain->alpha_cutoff == 0.5f);
    assert_true(!plain->unlit && plain->base_color.w == 1 && plain->base_color_map.image == -1);
    assert_string_equal(lamp->name, "Lamp");
    assert_true(lamp->unlit && lamp->double_sided && lamp->alpha_mode == REEL_ALPHA_MODE_MASK);
    assert_true(lamp->base_color.w == 0.75f && lamp->metallic == 0 && lamp->roughness == 0.5f);
    assert_true(lamp->normal_scale == 2 && lamp->occlusion_strength == 0.5f &&
                lamp->alpha_cutoff == 0.25f);
    assert_vec3_near(lamp->emissive, reel_v3(4, 2, 0), 0);
    reel_texture_use color = lamp->base_color_map;
    assert_true(color.nearest && color.wrap_u == REEL_WRAP_CLAMP &&
                color.wrap_v == REEL_WRAP_MIRROR);
    assert_true(!lamp->normal_map.nearest && lamp->normal_map.wrap_u == REEL_WRAP_REPEAT);
    assert_int_equal(lamp->occlusion_map.uv_set, 1);
    assert_int_equal(model->images[color.image]->pixels[4 * 3], 18);
}

// The extension's own example: this shows the lower left quarter of the image, turned.
static void a_texture_transform_scales_then_turns_then_shifts(void **state) {
    embed_png(*state);
    const reel_model *model = fixture_load(
        *state,
        TEXTURE "'materials':[{'emissiveTexture':{'index':0,'extensions':{'KHR_texture_transform':"
                "{'offset':[0,1],'rotation':1.57079632679,'scale':[0.5,0.25],'texCoord':1}}}}]");
    const reel_texture_use *use = &model->materials[0].emissive_map;
    const float expected[] = {0, -0.5f, 0.25f, 0, 0, 1};
    for (int i = 0; i < 6; i++)
        assert_near(use->transform[i], expected[i], 1e-6);
    assert_int_equal(use->uv_set, 1);
}

static void any_two_coordinate_sets_can_be_used(void **state) {
    fixture *file = *state;
    embed_png(file);
    fixture_triangle(file);
    fixture_array(file, "VEC2", FLOAT, DATA(float, 1, 1, 1, 1, 1, 1));
    fixture_array(file, "VEC2", FLOAT, DATA(float, 3, 3, 3, 3, 3, 3));
    const reel_model *model = fixture_load(
        file, TEXTURE
        "'materials':[{'normalTexture':{'index':0,'texCoord':3},'emissiveTexture':{'index':0,'"
        "texCoord':1},"
        "'occlusionTexture':{'index':0,'texCoord':2}}],'meshes':[{'primitives':[{'material':0,"
        "'attributes':{'POSITION':0,'TEXCOORD_1':1,'TEXCOORD_3':2}}]}]");
    const reel_primitive *mesh = model->meshes[0].primitives;
    assert_near(mesh->uvs[model->materials[0].normal_map.uv_set][0].x, 3, 0);
    assert_near(mesh->uvs[model->materials[0].emissive_map.uv_set][0].x, 1, 0);
    assert_int_equal(model->materials[0].occlusion_map.image, -1);
    assert_contains(model->warnings[0], "TEXCOORD_2 is left out");
}

static void image_paths_are_found_however_they_are_written(void **state) {
    fixture *file = *state;
    reel_bytes jpeg = fixture_jpeg();
    static const char *const names[] = {"models/my tex/é.jpg", "shared.jpg", "models/50%25.jpg",
                                        "models/wood.jpg"};
    for (int i = 0; i < REEL_COUNT(names); i++)
        fixture_file(file, names[i], jpeg.data, jpeg.size);
    reel_bytes_free(&jpeg);
    static const char *const uris[] = {
        "my%20tex/%C3%a9.jpg", "./my tex/é.jpg", "my tex\\\\\\u00e9.jpg", "../shared.jpg",
        "50%2525.jpg",         "50%25.jpg",      "C:\\\\Art\\\\wood.jpg", "file:///art/wood.jpg"};
    for (int i = 0; i < REEL_COUNT(uris); i++) {
        char members[200];
        snprintf(members, sizeof members, "'images':[{'uri':'%s'}]," MAPPED, uris[i]);
        const reel_model *model = fixture_load(file, members);
        assert_int_equal(model->warning_count, 0);
        assert_int_equal(model->images[0]->width, 40);
    }
}

static void a_missing_texture_warns_and_a_broken_one_fails(void **state) {
    fixture *file = *state;
    const reel_model *model = fixture_load(file, "'images':[{'uri':'a.png'}]," MAPPED);
    assert_string_equal(
        model->warnings[0],
        "models/test.glb: images[0]: the texture is missing: models/a.png: no such file");
    assert_int_equal(model->materials[0].emissive_map.image, -1);
    reel_bytes png = fixture_png();
    fixture_file(file, "models/a.png", png.data, png.size / 2);
    reel_bytes_free(&png);
    fixture_refuse(file, "'images':[{'uri':'a.png'}]," MAPPED,
                   "images[0]: a.png: the PNG is cut off");
    fixture_refuse(file, "'images':[{}]", "images[0]: it has neither 'uri' nor 'bufferView'");
}

static void an_optional_image_in_another_format_is_skipped(void **state) {
    embed_png(*state);
    const reel_model *model = fixture_load(
        *state, "'images':[{'bufferView':0},{'uri':'data:,RIFF....WEBP'}],"
                "'textures':[{'source':0,'extensions':{'EXT_texture_webp':{'source':1}}}]");
    assert_true(model->images[0] && !model->images[1] && model->warning_count == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(factors_and_maps_are_read),
        FIXTURE_TEST(a_texture_transform_scales_then_turns_then_shifts),
        FIXTURE_TEST(any_two_coordinate_sets_can_be_used),
        FIXTURE_TEST(image_paths_are_found_however_they_are_written),
        FIXTURE_TEST(a_missing_texture_warns_and_a_broken_one_fails),
        FIXTURE_TEST(an_optional_image_in_another_format_is_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
