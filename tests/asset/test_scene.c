// Nodes, scenes, skins, clips and lights.
#include "fixture.h"

#define TRIANGLE "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
#define SKINNED                                                                                    \
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}]}],"
#define CLIP(sampler, path)                                                                        \
    "'nodes':[{}],'animations':[{'samplers':[{" sampler                                            \
    "}],'channels':[{'sampler':0,'target':{'node':0,'path':'" path "'}}]}]"

static void parents_come_first_and_transforms_combine(void **state) {
    fixture *file = *state;
    fixture_triangle(file);
    const reel_model *model = fixture_load(
        file, TRIANGLE "'nodes':[{'name':'лист','mesh':0,'translation':[1,0,0]},"
                       "{'name':'Branch','children':[0],'rotation':[0,0,2,2],'scale':[2,2,2]},"
                       "{'children':[1],'matrix':[-1,0,0,0, 0,1,0,0, 0,0,1,0, 10,0,5,1]}]");
    assert_int_equal(reel_model_find_node(model, "лист"), 2);
    assert_int_equal(reel_model_find_node(model, "branch"), -1);
    assert_int_equal(model->nodes[2].file_index, 0);
    assert_vec3_near(model->bounds.min, reel_v3(10, 2, 5), 1e-5);
    assert_vec3_near(model->bounds.max, reel_v3(12, 4, 5), 1e-5);
}

static void only_the_default_scene_carries_anything(void **state) {
    fixture *file = *state;
    fixture_triangle(file);
    const reel_model *model = fixture_load(
        file, TRIANGLE "'scene':1,'scenes':[{'nodes':[0]},{'nodes':[1]}],"
                       "'nodes':[{'mesh':0,'scale':[9,9,9]},{'children':[2]},{'mesh':0}]");
    assert_int_equal(model->nodes[0].mesh, -1);
    assert_int_equal(model->nodes[2].mesh, 0);
    assert_vec3_near(model->bounds.max, reel_v3(1, 1, 0), 0);
}

static void a_very_long_chain_needs_no_deep_stack(void **state) {
    reel_bytes json = {0};
    reel_bytes_print(&json, "'nodes':[{}");
    for (int i = 0; i < 100000; i++)
        reel_bytes_print(&json, ",{'children':[%d],'translation':[1,0,0]}", i);
    reel_bytes_print(&json, "]");
    const reel_model *model = fixture_load(*state, (const char *)json.data);
    assert_near(model->nodes[100000].rest_matrix.m[12], 100000, 0);
    reel_bytes_free(&json);
}

static void add_skinned_triangle(fixture *file) {
    fixture_triangle(file);
    fixture_array(file, "VEC4", UNSIGNED_BYTE, DATA(uint8_t, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0));
    fixture_array(file, "VEC4", FLOAT, DATA(float, 1, 0, 0, 0, 0.5f, 0.5f, 0, 0, 1, 0, 0, 0));
    reel_mat4 binds[2] = {REEL_MAT4_IDENTITY, REEL_MAT4_IDENTITY};
    binds[1].m[14] = -3;
    fixture_array(file, "MAT4", FLOAT, binds, sizeof binds);
}

static void skins_place_vertices_and_ignore_their_node(void **state) {
    add_skinned_triangle(*state);
    const reel_model *model = fixture_load(
        *state, SKINNED
        "'skins':[{'joints':[1,0],'inverseBindMatrices':3},{'joints':[0,0]}],"
        "'nodes':[{'translation':[4,0,0]},{'children':[0]},{'mesh':0,'skin':0,'scale':[50,50,50]},"
        "{'mesh':0,'skin':1}]");
    assert_int_equal(model->skins[0].joints[0], 0);
    assert_int_equal(model->skins[0].joints[1], 1);
    assert_vec3_near(model->bounds.min, reel_v3(0, 0, -3), 0);
    assert_vec3_near(model->bounds.max, reel_v3(5, 1, 0), 0);
}

static void inconsistent_hierarchies_are_refused(void **state) {
    add_skinned_triangle(*state);
    static const char *const cases[][2] = {
        {"'nodes':[{'children':[0]}]", "nodes[0]: the node is its own ancestor"},
        {"'nodes':[{},{},{'children':[3]},{'children':[2,1]}]",
         "nodes[2]: the node is its own ancestor"},
        {"'nodes':[{'children':[2]},{'children':[2]},{}]",
         "nodes[1].children[0]: nodes[2] is already a child of nodes[0]"},
        {"'nodes':[{'children':[1]}]", "children[0]: there is no nodes[1]"},
        {"'nodes':[{'children':[-1]}]", "children[0]: expected a whole number from 0"},
        {"'nodes':[{'scale':[1,2]}]", "nodes[0].scale: expected 3 numbers, not 2"},
        {"'nodes':[{'scale':[1,2,1e999]}]", "nodes[0].scale[2]: the number is too large"},
        {"'nodes':[{'scale':[1e30,1,1],'children':[1]},{'scale':[1e30,1,1]}]",
         "nodes[1]: its transform is too large"},
        {"'nodes':[7]", "nodes[0]: expected an object"},
        {"'nodes':{}", "nodes: expected an array"},
        {"'scene':0", "scene: there is no scenes[0]"},
        {"'skins':[{'joints':[]}]", "skins[0]: it has no joints"},
        {"'nodes':[{}],'skins':[{'joints':[0,0,0],'inverseBindMatrices':3}]",
         "2 matrices for 3 joints"},
        {SKINNED "'nodes':[{'mesh':0,'skin':0}],'skins':[{'joints':[0]}]",
         "meshes[0] uses joint 1, but skins[0] has only 1"}};
    for (int i = 0; i < REEL_COUNT(cases); i++)
        fixture_refuse(*state, cases[i][0], cases[i][1]);
}

static void tracks_keep_their_keys_and_interpolation(void **state) {
    fixture *file = *state;
    fixture_triangle(file);
    fixture_array(file, "SCALAR", FLOAT, DATA(float, 0.5f, 1, 2.5f));
    fixture_array(file, "VEC4", -BYTE, DATA(int8_t, 0, 0, 0, 127, 30, 0, 0, 40, 0, -128, 0, 0));
    fixture_array(file, "SCALAR", FLOAT, DATA(float, 0.25f));
    fixture_array(file, "SCALAR", FLOAT, DATA(float, 1, 2, 3, 4, 5, 6));
    const reel_model *model = fixture_load(
        file, "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'targets':[{},{}]}]}],"
              "'nodes':[{'mesh':0},{'children':[0]}],'animations':[{'name':'Walk','samplers':["
              "{'input':1,'output':0,'interpolation':'STEP'},{'input':1,'output':2},{'input':1,'"
              "output':4}],"
              "'channels':[{'sampler':0,'target':{'node':1,'path':'scale'}},"
              "{'sampler':1,'target':{'node':0,'path':'rotation'}},"
              "{'sampler':2,'target':{'node':0,'path':'weights'}},"
              "{'sampler':1,'target':{'node':0,'path':'rotation'}},"
              "{'sampler':0,'target':{'path':'pointer'}}]},"
              "{'name':'Nod','samplers':[{'input':3,'output':2,'interpolation':'CUBICSPLINE'}],"
              "'channels':[{'sampler':0,'target':{'node':0,'path':'rotation'}}]}]");
    const reel_clip *walk = &model->clips[reel_model_find_clip(model, "Walk")];
    assert_near(walk->duration, 2.5, 0);
    assert_int_equal(walk->track_count, 3);
    assert_true(walk->tracks[0].node == 0 && walk->tracks[0].target == REEL_TRACK_TARGET_SCALE);
    assert_int_equal(walk->tracks[0].interpolation, REEL_INTERPOLATION_STEP);
    assert_int_equal(walk->tracks[1].interpolation, REEL_INTERPOLATION_LINEAR);
    assert_near(walk->tracks[1].values[4], 0.6, 1e-6);
    assert_true(walk->tracks[2].width == 2 && walk->tracks[2].values[5] == 6);
    assert_contains(model->warnings[0], "animations[0].channels[3]: it is left out: an earlier");
    assert_contains(model->warnings[1], "animations[0].channels[4]: it is left out");
    const reel_track *nod = model->clips[reel_model_find_clip(model, "Nod")].tracks;
    assert_true(nod->interpolation == REEL_INTERPOLATION_CUBIC && nod->key_count == 1);
    assert_near(nod->values[4], 30 / 127.0, 1e-6);
}

static void inconsistent_clips_are_refused(void **state) {
    fixture *file = *state;
    fixture_triangle(file);
    fixture_array(file, "SCALAR", FLOAT, DATA(float, 0, 1, 2));
    fixture_array(file, "SCALAR", FLOAT, DATA(float, 0, 2, 1));
    static const char *const cases[][2] = {
        {CLIP("'input':2,'output':0", "scale"),
         "animations[0].samplers[0].input: time runs backwards: key 2"},
        {CLIP("'input':1,'output':0,'interpolation':'CUBICSPLINE'", "scale"),
         "3 values, but 3 keys of scale need 9"},
        {CLIP("'input':1,'output':0", "rotation"), "has 3 numbers an element, where 4"},
        {CLIP("'input':1,'output':0,'interpolation':'LINEA'", "scale"), "did you mean 'LINEAR'"},
        {CLIP("'input':1", "scale"), "'output' is missing"}};
    for (int i = 0; i < REEL_COUNT(cases); i++)
        fixture_refuse(file, cases[i][0], cases[i][1]);
}

static void lights_have_their_values_or_the_standards_defaults(void **state) {
    const reel_model *model = fixture_load(
        *state,
        "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'directional'},{'type':'spot',"
        "'color':[1,0.5,0],'intensity':40,'range':9,'spot':{'innerConeAngle':0.25}}]}},"
        "'nodes':[{},{'extensions':{'KHR_lights_punctual':{'light':1}}}]");
    const reel_model_light *sun = &model->lights[0], *spot = &model->lights[model->nodes[1].light];
    assert_int_equal(model->nodes[0].light, -1);
    assert_true(sun->kind == REEL_LIGHT_KIND_DIRECTIONAL && sun->intensity == 1 && sun->range == 0);
    assert_true(spot->kind == REEL_LIGHT_KIND_SPOT && spot->intensity == 40 && spot->range == 9);
    assert_vec3_near(spot->color, reel_v3(1, 0.5f, 0), 0);
    assert_near(spot->inner_angle, 0.25, 0);
    assert_near(spot->outer_angle, REEL_PI / 4, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(parents_come_first_and_transforms_combine),
        FIXTURE_TEST(only_the_default_scene_carries_anything),
        FIXTURE_TEST(a_very_long_chain_needs_no_deep_stack),
        FIXTURE_TEST(skins_place_vertices_and_ignore_their_node),
        FIXTURE_TEST(inconsistent_hierarchies_are_refused),
        FIXTURE_TEST(tracks_keep_their_keys_and_interpolation),
        FIXTURE_TEST(inconsistent_clips_are_refused),
        FIXTURE_TEST(lights_have_their_values_or_the_standards_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
