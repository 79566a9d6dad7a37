// Accessors, primitive modes, morph targets and vertex weights.
#include "fixture.h"

#include <stdio.h>

#define MESH(members) "'meshes':[{'primitives':[{" members "}]}],'nodes':[{'mesh':0}]"
#define POSITIONS "'attributes':{'POSITION':0}"

static const reel_primitive *load_primitive(fixture *file, const char *members) {
    return fixture_load(file, members)->meshes[0].primitives;
}

static void assert_floats(const void *actual, const float *expected, size_t size) {
    assert_non_null(actual);
    for (size_t i = 0; i < size / sizeof(float); i++)
        assert_near(((const float *)actual)[i], expected[i], 1e-6);
}

static void interleaved_and_quantized_attributes_are_decoded(void **state) {
    fixture *file = *state;
    struct {
        int16_t position[4];
        int8_t normal[4];
        uint16_t uv[2];
        uint8_t color[4];
        int16_t tangent[4];
    } vertices[2] = {
        {{-300, 2, 7}, {0, -128, 0}, {65535, 13107}, {255, 51, 0, 9}, {32767, 0, 0, -32768}},
        {{5, 0, -1}, {30, 40, 0}, {0, 0}, {0, 0, 102, 9}, {0, -32767, 0, 32767}}};
    fixture_view(file, vertices, sizeof vertices, sizeof vertices[0]);
    static const struct {
        int offset, width, type;
    } parts[] = {{0, 3, SHORT},
                 {8, 3, BYTE},
                 {12, 2, UNSIGNED_SHORT},
                 {16, 3, UNSIGNED_BYTE},
                 {20, 4, SHORT}};
    for (int i = 0; i < REEL_COUNT(parts); i++)
        fixture_accessor(file,
                         "'bufferView':0,'count':2,'byteOffset':%d,'type':'VEC%d','componentType':%"
                         "d,'normalized':%s",
                         parts[i].offset, parts[i].width, parts[i].type, i ? "true" : "false");
    const reel_primitive *mesh =
        load_primitive(file, "'extensionsRequired':['KHR_mesh_quantization']," MESH(
                                 "'mode':1,'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_1':2,'"
                                 "COLOR_0':3,'TANGENT':4}"));
    assert_floats(mesh->positions, DATA(float, -300, 2, 7, 5, 0, -1));
    assert_floats(mesh->normals, DATA(float, 0, -1, 0, 0.6f, 0.8f, 0));
    assert_null(mesh->uvs[0]);
    assert_floats(mesh->uvs[1], DATA(float, 1, 0.2f, 0, 0));
    assert_floats(mesh->colors, DATA(float, 1, 0.2f, 0, 1, 0, 0, 0.4f, 1));
    assert_floats(mesh->tangents, DATA(float, 1, 0, 0, -1, 0, -1, 0, 1));
    assert_floats(&mesh->bounds, DATA(float, -300, 0, -1, 5, 2, 7));
}

static void sparse_values_replace_data_or_zeros(void **state) {
    fixture *file = *state;
    fixture_triangle(file);
    fixture_view(file, DATA(uint16_t, 0, 2, 3), 0);
    fixture_view(file, DATA(float, 4, 5, 6, 7, 8, 9), 0);
    const char *starts[] = {"'bufferView':0,", "", ""};
    for (int i = 0; i < 3; i++)
        fixture_accessor(file,
                         "%s'type':'VEC3','componentType':5126,'count':3,'sparse':{'count':2,'"
                         "values':{'bufferView':2},"
                         "'indices':{'bufferView':1,'componentType':5123,'byteOffset':%d}}",
                         starts[i], i / 2 * 2);
    assert_floats(load_primitive(file, MESH("'attributes':{'POSITION':1}"))->positions,
                  DATA(float, 4, 5, 6, 1, 0, 0, 7, 8, 9));
    assert_floats(load_primitive(file, MESH("'attributes':{'POSITION':2}"))->positions,
                  DATA(float, 4, 5, 6, 0, 0, 0, 7, 8, 9));
    fixture_refuse(file, MESH("'attributes':{'POSITION':3}"),
                   "accessors[3].sparse: it replaces element 3 of only 3");
}

static void matrix_columns_are_padded_to_four_bytes(void **state) {
    fixture *file = *state;
    fixture_view(file, DATA(uint8_t, 1, 2, 0, 0, 3, 4, 0, 0, 5, 6, 0, 0), 0);
    fixture_accessor(file, "'bufferView':0,'type':'MAT3','componentType':5121,'count':1");
    fixture_accessor(file, "'bufferView':0,'type':'MAT2','componentType':5121,'count':1");
    fixture_array(file, "VEC3", FLOAT, DATA(float, 0, 0, 0));
    const reel_primitive *mesh =
        load_primitive(file, MESH("'mode':0,'attributes':{'POSITION':2,'COLOR_0':1}"));
    assert_floats(mesh->colors, DATA(float, 1, 2, 3, 4));
    fixture_accessor(file, "'bufferView':0,'type':'MAT3','componentType':5123,'count':1");
    fixture_refuse(file, "'nodes':[]", "accessors[3].count: 1 elements end at byte 24");
}

static void every_mode_unrolls_as_the_standard_says(void **state) {
    fixture *file = *state;
    fixture_accessor(file, "'type':'VEC3','componentType':5126,'count':6");
    fixture_array(file, "SCALAR", UNSIGNED_BYTE, DATA(uint8_t, 5, 4, 3, 2, 1, 0));
    fixture_array(file, "SCALAR", UNSIGNED_SHORT, DATA(uint16_t, 5, 4, 3, 2, 1, 0));
    fixture_array(file, "SCALAR", UNSIGNED_INT, DATA(uint32_t, 5, 4, 3, 2, 1, 0));
    static const char *const corners[] = {"012345", "012345",       "011223344550", "0112233445",
                                          "012345", "012132234354", "120230340450"};
    for (int mode = 0; mode < REEL_COUNT(corners); mode++) {
        for (int indices = 0; indices <= 3; indices++) {
            char members[200], actual[16] = "";
            snprintf(members, sizeof members, MESH(POSITIONS ",'mode':%d,'%s':%d"), mode,
                     indices ? "indices" : "extras", indices);
            const reel_primitive *mesh = load_primitive(file, members);
            for (int i = 0; i < mesh->index_count; i++)
                actual[i] = (char)('0' + (indices ? 5 - mesh->indices[i] : mesh->indices[i]));
            assert_string_equal(actual, corners[mode]);
            assert_int_equal(mesh->topology, mode == 0  ? REEL_TOPOLOGY_POINTS
                                             : mode < 4 ? REEL_TOPOLOGY_LINES
                                                        : REEL_TOPOLOGY_TRIANGLES);
        }
    }
}

static void morph_weights_come_from_the_node_or_else_the_mesh(void **state) {
    fixture *file = *state;
    fixture_triangle(file);
    fixture_array(file, "VEC3", FLOAT, DATA(float, 0, 0, 0, 0, 0, 0, 0, 0, 8));
    const reel_model *model = fixture_load(
        file,
        "'meshes':[{'weights':[0.5,0],'extras':{'targetNames':['Smile']},'primitives':[{" POSITIONS
        "},"
        "{" POSITIONS ",'targets':[{'POSITION':1},{'POSITION':0}]}]}],"
        "'nodes':[{'mesh':0},{'mesh':0,'weights':[0,2]}]");
    assert_floats(model->weights, DATA(float, 0.5f, 0, 0, 2));
    assert_int_equal(model->nodes[1].first_weight, 2);
    assert_string_equal(model->meshes[0].target_names[0], "Smile");
    assert_string_equal(model->meshes[0].target_names[1], "");
    assert_null(model->meshes[0].primitives[0].targets[0].positions);
    assert_vec3_near(model->bounds.max, reel_v3(3, 3, 4), 0);
}

static void weights_of_all_sets_are_sorted_and_sum_to_one(void **state) {
    fixture *file = *state;
    fixture_array(file, "VEC3", FLOAT, DATA(float, 0, 0, 0, 1, 0, 0));
    fixture_array(file, "VEC4", UNSIGNED_BYTE, DATA(uint8_t, 1, 2, 3, 255, 9, 9, 9, 9));
    fixture_array(file, "VEC4", -UNSIGNED_BYTE, DATA(uint8_t, 51, 102, 51, 0, 0, 0, 0, 0));
    fixture_array(file, "VEC4", UNSIGNED_SHORT, DATA(uint16_t, 300, 5, 0, 0, 0, 0, 0, 0));
    fixture_array(file, "VEC4", FLOAT, DATA(float, 1.1f, 0.1f, 0, 0, 0, 0, 0, 0));
    const reel_primitive *mesh =
        load_primitive(file, MESH("'mode':0,'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,'"
                                  "JOINTS_1':3,'WEIGHTS_1':4}"));
    assert_int_equal(mesh->influences, 8);
    const uint16_t joints[16] = {300, 2, 1, 3, 5};
    assert_memory_equal(mesh->joints, joints, sizeof joints);
    assert_floats(mesh->weights, DATA(float, 0.55f, 0.2f, 0.1f, 0.1f, 0.05f, 0, 0, 0, 1, 0));
}

static void inconsistent_geometry_is_refused_with_its_place(void **state) {
    fixture *file = *state;
    fixture_triangle(file);
    fixture_array(file, "SCALAR", UNSIGNED_BYTE, DATA(uint8_t, 0, 1, 3));
    fixture_array(file, "SCALAR", UNSIGNED_BYTE, DATA(uint8_t, 0, 1));
    fixture_array(file, "VEC3", FLOAT, DATA(float, 0, 0, 0, 0, NAN, 0));
    fixture_array(file, "SCALAR", FLOAT, DATA(float, 0, 1, 2));
    fixture_accessor(file, "'type':'VEC3','componentType':5126,'count':99999999");
    fixture_accessor(file, "'type':'VEC4','componentType':5121,'count':3");
    fixture_array(file, "VEC4", FLOAT, DATA(float, 1, 0, 0, 0, 2, -1, 0, 0, 1, 0, 0, 0));
    static const char *const cases[][2] = {
        {MESH(POSITIONS ",'indices':1"),
         "meshes[0].primitives[0].indices: index 2 is 3, but there are only 3"},
        {MESH(POSITIONS ",'indices':2"), "2 corners do not make whole triangles"},
        {MESH(POSITIONS ",'indices':2,'mode':5"), "2 corners do not make whole triangles"},
        {MESH(POSITIONS ",'indices':4"), "accessors[4].componentType: indices and joints must"},
        {MESH(POSITIONS ",'indices':8"), "indices: there is no accessors[8]; the file has 8"},
        {MESH(POSITIONS ",'indices':0.5"), "indices: expected a whole number"},
        {MESH(POSITIONS ",'mode':7"), "mode: 7 is not a primitive mode"},
        {MESH(POSITIONS ",'material':0"), "material: there is no materials[0]"},
        {MESH("'attributes':{'POSITION':3}"), "accessors[3]: element 1 holds NaN"},
        {MESH("'attributes':{'POSITION':1}"), "POSITION: accessors[1] has 1 numbers an element"},
        {MESH("'attributes':{'POSITION':0,'NORMAL':3}"),
         "NORMAL: accessors[3] has 2 elements, where 3"},
        {MESH("'attributes':{'POSITION':5}"), "accessors[5].count: the model expands to far more"},
        {MESH("'attributes':{'POSITION':0,'JOINTS_0':6}"), "only one of JOINTS_0 and WEIGHTS_0"},
        {MESH("'attributes':{'POSITION':0,'JOINTS_0':6,'WEIGHTS_0':7}"),
         "WEIGHTS_0: vertex 1 has a negative"},
        {MESH(POSITIONS ",'targets':[{}]},{" POSITIONS ",'targets':[{},{}]"),
         "primitives[1].targets: it has 2"},
        {MESH(""), "primitives[0]: 'attributes' is missing"}};
    for (int i = 0; i < REEL_COUNT(cases); i++)
        fixture_refuse(file, cases[i][0], cases[i][1]);
    assert_contains(fixture_load(file, MESH("'attributes':{}"))->warnings[0], "no POSITION");
}

// A thousand strips over one accessor would unroll to 12 GB.
static void reuse_shares_arrays_and_cannot_exhaust_memory(void **state) {
    fixture *file = *state;
    fixture_accessor(file, "'type':'VEC3','componentType':5126,'count':1000000");
    const reel_primitive *parts =
        load_primitive(file, MESH(POSITIONS ",'mode':0},{" POSITIONS ",'mode':0"));
    assert_ptr_equal(parts[0].positions, parts[1].positions);
    reel_bytes json = {0};
    reel_bytes_print(&json, "'meshes':[{'primitives':[");
    for (int i = 0; i < 1000; i++)
        reel_bytes_print(&json, "{" POSITIONS ",'mode':5}%s", i < 999 ? "," : "]}]");
    fixture_refuse(file, (const char *)json.data, "expands to far more data");
    reel_bytes_free(&json);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(interleaved_and_quantized_attributes_are_decoded),
        FIXTURE_TEST(sparse_values_replace_data_or_zeros),
        FIXTURE_TEST(matrix_columns_are_padded_to_four_bytes),
        FIXTURE_TEST(every_mode_unrolls_as_the_standard_says),
        FIXTURE_TEST(morph_weights_come_from_the_node_or_else_the_mesh),
        FIXTURE_TEST(weights_of_all_sets_are_sorted_and_sum_to_one),
        FIXTURE_TEST(inconsistent_geometry_is_refused_with_its_place),
        FIXTURE_TEST(reuse_shares_arrays_and_cannot_exhaust_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
