// Containers, encodings and damage.
#include "fixture.h"

#include <locale.h>
#include <string.h>

#include <reel/random.h>

#define START "{'asset':{'version':'2.0'},"
#define POINT(uri)                                                                                 \
    START "\r\n'buffers':[{'byteLength':12,'uri':'" uri "'}],"                                     \
          "'bufferViews':[{'buffer':0,'byteLength':12}],'nodes':[{'mesh':0,'translation':[0.5,0,"  \
          "0]}],"                                                                                  \
          "'accessors':[{'bufferView':0,'type':'VEC3','componentType':5126,'count':1}],"           \
          "'meshes':[{'primitives':[{'mode':0,'attributes':{'POSITION':0}}]}]}"
#define BASE64_POINT POINT("data:application/octet-stream;base64,AACAPwAAAEAAAEBA")

static void assert_point_loads(fixture *file) {
    if (!fixture_open(file, "a.gltf"))
        fail_msg("%s", file->error.message);
    assert_vec3_near(file->model->bounds.max, reel_v3(1.5f, 2, 3), 0);
}

static void buffers_come_from_files_and_data_uris(void **state) {
    fixture_file(*state, "a b.bin", DATA(float, 1, 2, 3));
    static const char *const texts[] = {POINT("a%20b.bin"), BASE64_POINT,
                                        "\xef\xbb\xbf" BASE64_POINT,
                                        POINT("data:,%00%00%80?%00%00%00@%00%00@@")};
    for (int i = 0; i < REEL_COUNT(texts); i++) {
        fixture_text(*state, "a.gltf", texts[i]);
        assert_point_loads(*state);
    }
}

static void utf16_is_read(void **state) {
    reel_bytes wide = {0};
    reel_bytes_append(&wide, DATA(uint8_t, 0xff, 0xfe));
    for (const char *at = BASE64_POINT; *at; at++)
        reel_bytes_append(&wide, DATA(char, *at == '\'' ? '"' : *at, 0));
    fixture_file(*state, "a.gltf", wide.data, wide.size);
    reel_bytes_free(&wide);
    assert_point_loads(*state);
}

static void a_locale_with_a_decimal_comma_changes_nothing(void **state) {
    if (!setlocale(LC_ALL, "de_DE.UTF-8")) {
        print_message("the locale de_DE.UTF-8 is not installed\n");
        skip();
    }
    fixture_text(*state, "a.gltf", BASE64_POINT);
    assert_point_loads(*state);
    setlocale(LC_ALL, "C");
}

static void bad_files_are_refused_with_the_cause(void **state) {
    fixture *file = *state;
    fixture_file(file, "short.bin", DATA(float, 1, 2));
    static const char *const cases[][2] = {
        {"", "a.gltf: the file is empty"},
        {"solid cube", "a.gltf: this is not a glTF or GLB model"},
        {"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"},
        {"{}", "it has no asset.version"},
        {"{'asset':{'version':'1.0'}}", "glTF 1.0 is not supported"},
        {"{'asset':{'version':'2.1','minVersion':'2.1'}}", "it needs glTF 2.1"},
        {"{\r\n 'é': oops\r\n}", "a.gltf:2:7: the JSON is not valid at or just before 'oops'"},
        {START "\n'nodes':[{'name':'Ha", "the JSON is cut off"},
        {START "'extensionsRequired':['KHR_materials_unlit','KHR_draco_mesh_compression']}",
         "extensionsRequired[1]: the extension KHR_draco_mesh_compression is not supported"},
        {POINT("gone.bin"), "buffers[0].uri: gone.bin: no such file"},
        {POINT("short.bin"), "buffers[0]: short.bin is cut off: it has 8 of its 12 bytes"},
        {POINT("https://example.invalid/a.bin"), "only files and data URIs are read"},
        {POINT("data:;base64,AA*A"), "buffers[0].uri: the data is not valid base64"},
        {START "'buffers':[{'byteLength':4}]}", "buffers[0]: it has no 'uri'"}};
    for (int i = 0; i < REEL_COUNT(cases); i++) {
        fixture_text(file, "a.gltf", cases[i][0]);
        assert_null(fixture_open(file, "a.gltf"));
        assert_contains(file->error.message, cases[i][1]);
    }
    assert_null(reel_model_load((reel_source){0}, "no/such.glb", NULL));
}

// One small file that uses nearly everything.
static reel_bytes rich_glb(fixture *file) {
    fixture_triangle(file);
    fixture_array(file, "SCALAR", UNSIGNED_BYTE, DATA(uint8_t, 0, 1, 2));
    fixture_array(file, "VEC4", UNSIGNED_BYTE, DATA(uint8_t, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0));
    fixture_array(file, "VEC4", -UNSIGNED_BYTE, DATA(uint8_t, 9, 9, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0));
    fixture_array(file, "SCALAR", FLOAT, DATA(float, 0, 1, 2));
    fixture_array(file, "MAT4", FLOAT, (reel_mat4[]){REEL_MAT4_IDENTITY, REEL_MAT4_IDENTITY}, 128);
    fixture_accessor(file, "'type':'VEC3','componentType':5126,'count':3,'sparse':{'count':2,"
                           "'values':{'bufferView':0,'byteOffset':4},'indices':{'bufferView':1,'"
                           "componentType':5121}}");
    reel_bytes png = fixture_png();
    fixture_view(file, png.data, png.size, 0);
    reel_bytes_free(&png);
    return fixture_glb(
        file,
        "'images':[{'bufferView':6}],'samplers':[{'wrapS':33071}],'textures':[{'source':0,'sampler'"
        ":0}],"
        "'materials':[{'normalTexture':{'index':0,'texCoord':2,'extensions':{'KHR_texture_"
        "transform':{'rotation':1}}}}],"
        "'meshes':[{'weights':[1],'primitives':[{'mode':5,'indices':1,'material':0,'targets':[{'"
        "POSITION':6}],"
        "'attributes':{'POSITION':0,'NORMAL':0,'COLOR_0':3,'JOINTS_0':2,'WEIGHTS_0':3}}]}],"
        "'skins':[{'joints':[1,2],'inverseBindMatrices':5}],'scene':0,'scenes':[{'nodes':[0,2]}],"
        "'nodes':[{'mesh':0,'skin':0},{'rotation':[0,1,0,1],'extensions':{'KHR_lights_punctual':{'"
        "light':0}}},"
        "{'children':[1],'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]}],"
        "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point'}]}},"
        "'animations':[{'samplers':[{'input':4,'output':3},{'input':4,'output':4}],'channels':["
        "{'sampler':0,'target':{'node':1,'path':'rotation'}},{'sampler':1,'target':{'node':0,'path'"
        ":'weights'}}]}]");
}

static bool loads(fixture *file, const void *data, size_t size) {
    fixture_file(file, "a.glb", data, size);
    return fixture_open(file, "a.glb") != NULL;
}

static void every_truncation_is_called_cut_off(void **state) {
    fixture *file = *state;
    reel_bytes glb = rich_glb(file);
    assert_true(loads(file, glb.data, glb.size));
    uint32_t json_size;
    memcpy(&json_size, glb.data + 12, 4);
    for (size_t size = 4; size < glb.size; size++) {
        assert_false(loads(file, glb.data, size));
        assert_contains(file->error.message, "cut off");
        if (size + 4 < json_size) {
            assert_false(loads(file, glb.data + 20, size));
            assert_contains(file->error.message, "cut off");
        }
    }
    reel_bytes_free(&glb);
}

// Changing digits and letters keeps the JSON valid, so the damage gets past the parser.
static void damage(reel_bytes *glb, reel_rng *rng) {
    for (;;) {
        uint8_t *byte = &glb->data[reel_rng_int(rng, 0, (int64_t)glb->size - 1)];
        int dice = (int)reel_rng_int(rng, 0, 29);
        if (*byte >= '0' && *byte <= '9')
            *byte = dice < 28 ? '0' + dice % 10 : "e-"[dice - 28];
        else if (*byte >= 'a' && *byte <= 'z' && dice < 2)
            *byte = 'q';
        else if (dice == 2)
            *byte = (uint8_t)reel_rng_bits(rng);
        else
            continue;
        return;
    }
}

static void a_damaged_model_is_refused_or_sound(void **state) {
    reel_bytes glb = rich_glb(*state), copy = {0};
    reel_rng rng = {3};
    int rounds = 5000 * test_seeds(100), loaded = 0;
    for (int round = 0; round < rounds; round++) {
        copy.size = 0;
        reel_bytes_append(&copy, glb.data, glb.size);
        for (int i = 0; i <= round % 3; i++)
            damage(&copy, &rng);
        loaded += loads(*state, copy.data, copy.size);
    }
    assert_in_range(loaded, rounds / 20, rounds / 2);
    reel_bytes_free(&copy);
    reel_bytes_free(&glb);
}

static void real_models_are_sound(void **state) {
    fixture *file = *state;
    static const char *const names[] = {"gltf/Fox/Fox.glb", "gltf/quad_skin/quad_skin.glb",
                                        "gltf/RobotExpressive/RobotExpressive.glb",
                                        "awkward/two-skins.glb"};
    for (int i = 0; i < REEL_COUNT(names); i++) {
        reel_model *model = reel_model_load((reel_source){0}, test_content(names[i]), &file->error);
        assert_non_null(model);
        assert_model_sound(model);
        reel_model_destroy(model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(buffers_come_from_files_and_data_uris),
        FIXTURE_TEST(utf16_is_read),
        FIXTURE_TEST(a_locale_with_a_decimal_comma_changes_nothing),
        FIXTURE_TEST(bad_files_are_refused_with_the_cause),
        FIXTURE_TEST(every_truncation_is_called_cut_off),
        FIXTURE_TEST(a_damaged_model_is_refused_or_sound),
        FIXTURE_TEST(real_models_are_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
