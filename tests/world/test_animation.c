// Animated entities, on an arm whose every pose has a closed form.
#include <reel/file.h>
#include <reel/reel.h>

#include "testing.h"

#define ROOT_HALF 0.70710678f

// Two square bones, one above the other. "Bend" turns the elbow a quarter turn about Z in a second.
// "Lean" does that to the shoulder in two, while the morph target "wide" doubles the width.
static const struct {
    float positions[8][3], offsets[8][3], weights[8][4], binds[2][16];
    float short_times[2], long_times[2], turns[2][4], widths[2];
    uint8_t joints[8][4], indices[12];
} arm_data = {
    {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 1}, {1, 1}, {1, 2}, {0, 2}},
    {{0}, {1}, {1}, {0}, {0}, {1}, {1}, {0}},
    {{1}, {1}, {1}, {1}, {1}, {1}, {1}, {1}},
    {{[0] = 1, [5] = 1, [10] = 1, [15] = 1}, {[0] = 1, [5] = 1, [10] = 1, [13] = -1, [15] = 1}},
    {0, 1},
    {0, 2},
    {{0, 0, 0, 1}, {0, 0, ROOT_HALF, ROOT_HALF}},
    {0, 1},
    {{0}, {0}, {0}, {0}, {1}, {1}, {1}, {1}},
    {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7},
};

#define ACCESSOR(offset, component, count, type)                                                   \
    "{'bufferView':0,'byteOffset':" #offset ",'componentType':" #component ",'count':" #count      \
    ",'type':'" type "'}"
#define BEND                                                                                       \
    "{'name':'Bend','samplers':[{'input':4,'output':6}],"                                          \
    "'channels':[{'sampler':0,'target':{'node':1,'path':'rotation'}}]}"
#define LEAN                                                                                       \
    "{'name':'Lean','samplers':[{'input':5,'output':6},{'input':5,'output':7}],"                   \
    "'channels':[{'sampler':0,'target':{'node':0,'path':'rotation'}},"                             \
    "{'sampler':1,'target':{'node':3,'path':'weights'}}]}"

static void write_arm(const char *folder, const char *name, const char *clips) {
    static const char *const accessors[] = {
        ACCESSOR(0, 5126, 8, "VEC3"),     ACCESSOR(96, 5126, 8, "VEC3"),
        ACCESSOR(192, 5126, 8, "VEC4"),   ACCESSOR(320, 5126, 2, "MAT4"),
        ACCESSOR(448, 5126, 2, "SCALAR"), ACCESSOR(456, 5126, 2, "SCALAR"),
        ACCESSOR(464, 5126, 2, "VEC4"),   ACCESSOR(496, 5126, 2, "SCALAR"),
        ACCESSOR(504, 5121, 8, "VEC4"),   ACCESSOR(536, 5121, 12, "SCALAR")};
    reel_bytes text = {0};
    reel_bytes_print(
        &text,
        "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0,3]}],'animations':[%s],'nodes':["
        "{'name':'Shoulder','children':[1]},{'name':'Elbow','translation':[0,1,0],'children':[2]},"
        "{'name':'Hand','translation':[0,1,0]},{'name':'Sleeve','mesh':0,'skin':0}],"
        "'skins':[{'joints':[0,1],'inverseBindMatrices':3}],"
        "'meshes':[{'extras':{'targetNames':['wide']},'primitives':[{'indices':9,"
        "'attributes':{'POSITION':0,'WEIGHTS_0':2,'JOINTS_0':8},'targets':[{'POSITION':1}]}]}],"
        "'buffers':[{'uri':'arm.bin','byteLength':548}],"
        "'bufferViews':[{'buffer':0,'byteLength':548}],'accessors':[",
        clips);
    for (int i = 0; i < REEL_COUNT(accessors); i++)
        reel_bytes_print(&text, "%s%s", accessors[i], i + 1 < REEL_COUNT(accessors) ? "," : "]}");
    for (size_t i = 0; i < text.size; i++)
        text.data[i] = text.data[i] == '\'' ? '"' : text.data[i];
    test_write(folder, name, (const char *)text.data);
    reel_bytes_free(&text);
    assert_true(
        reel_file_write(test_write(folder, "arm.bin", ""), &arm_data, sizeof arm_data, NULL));
}

static void run(reel_world *world, int ticks) {
    reel_error error;
    for (int tick = 0; tick < ticks; tick++)
        if (!reel_world_step(world, NULL, &error))
            fail_msg("%s", error.message);
}

static int set_up(void **state) {
    const char *folder = test_folder();
    write_arm(folder, "arm.gltf", BEND "," LEAN);
    write_arm(folder, "other.gltf", LEAN "," BEND);
    *state = reel_world_create(&(reel_world_def){.folder = folder}, NULL);
    run(*state, 1);
    return 0;
}

static int tear_down(void **state) {
    assert_null(reel_world_failure(*state));
    reel_world_destroy(*state);
    return 0;
}

static reel_entity spawn_arm(reel_world *world, const char *clip) {
    reel_entity arm = reel_spawn(world, &(reel_entity_def){.model = "arm.gltf"});
    if (clip)
        reel_entity_play(world, arm, clip, &(reel_play_def){.once = true});
    return arm;
}

// The angles are in quarter turns.
static reel_vec3 hand_at(double shoulder, double elbow) {
    double upper = shoulder * REEL_PI / 2;
    double lower = upper + elbow * REEL_PI / 2;
    return reel_v3(-sin(upper) - sin(lower), cos(upper) + cos(lower), 0);
}

#define assert_hand(world, arm, shoulder, elbow)                                                   \
    assert_vec3_near(reel_entity_node_position(world, arm, "Hand"), hand_at(shoulder, elbow), 3e-4)

static void assert_failure(reel_world *world, const char *part) {
    assert_non_null(reel_world_failure(world));
    assert_contains(reel_world_failure(world), part);
    reel_world_forgive(world);
}

static void a_clip_moves_nodes_attachments_and_the_picture(void **state) {
    reel_world *world = *state;
    reel_entity still = spawn_arm(world, NULL);
    reel_entity arm = spawn_arm(world, "Bend");
    reel_entity held = reel_spawn(world, &(reel_entity_def){.parent = arm, .parent_node = "Hand"});
    run(world, 30);
    assert_hand(world, still, 0, 0);
    assert_hand(world, arm, 0, 0.5);
    assert_vec3_near(reel_entity_world_position(world, held), hand_at(0, 0.5), 3e-4);
    reel_quat turn = reel_quat_axis_angle(reel_v3(0, 0, 1), REEL_PI / 4);
    assert_near(reel_quat_angle(reel_entity_node_rotation(world, arm, "Hand"), turn), 0, 1e-3);

    const reel_picture *picture = reel_world_picture(world);
    assert_int_equal(picture->items[0].first_matrix, -1);
    const reel_mat4 *hand = &picture->matrices[picture->items[1].first_matrix + 2];
    assert_vec3_near(reel_mat4_point(hand, reel_v3(0, 0, 0)), hand_at(0, 0.5), 3e-4);

    assert_false(reel_entity_clip_finished(world, arm, NULL));
    run(world, 30);
    assert_true(reel_entity_clip_finished(world, arm, NULL));
}

static void time_and_speed_can_be_read_and_set(void **state) {
    reel_world *world = *state;
    reel_entity arm = spawn_arm(world, NULL);
    const char *names[2];
    assert_int_equal(reel_entity_clips(world, arm, names, 2), 2);
    assert_string_equal(names[1], "Lean");
    assert_near(reel_entity_clip_length(world, arm, "Lean"), 2, 0);
    assert_string_equal(reel_entity_clip(world, arm), "");
    reel_entity_play(world, arm, NULL, NULL);
    assert_string_equal(reel_entity_clip(world, arm), "Bend");
    assert_hand(world, arm, 0, 0);
    reel_entity_set_clip_time(world, arm, 1.25);
    assert_hand(world, arm, 0, 0.25);
    reel_entity_set_clip_speed(world, arm, -2);
    int passes = 0;
    for (int tick = 0; tick < 75; tick++) {
        run(world, 1);
        passes += reel_entity_clip_passed(world, arm, 0.1, NULL);
    }
    assert_int_equal(passes, 3);
    assert_near(reel_entity_clip_time(world, arm), 0.75, 1e-5);
    reel_set_paused(world, true);
    run(world, 5);
    assert_hand(world, arm, 0, 0.75);
}

static void clips_fade_into_each_other_and_to_rest(void **state) {
    reel_world *world = *state;
    reel_entity arm = spawn_arm(world, "Bend");
    run(world, 60);
    reel_entity_play(world, arm, "Lean", &(reel_play_def){.fade = 1});
    run(world, 15);
    assert_hand(world, arm, 0.25 * 0.125, 0.75);
    run(world, 45);
    reel_entity_stop(world, arm, &(reel_play_def){.fade = 1});
    run(world, 30);
    assert_hand(world, arm, 0.5 * 0.75, 0);
}

static void parts_and_twists_go_over_the_clip(void **state) {
    reel_world *world = *state;
    reel_entity arm = spawn_arm(world, "Lean");
    reel_entity_play_part(world, arm, "Elbow", "Bend", &(reel_play_def){.fade = 1, .once = true});
    run(world, 30);
    assert_hand(world, arm, 0.25, 0.25);
    run(world, 30);
    assert_hand(world, arm, 0.5, 1);
    assert_true(reel_entity_clip_finished(world, arm, "Elbow"));
    reel_entity_twist_node(world, arm, "Elbow", reel_quat_euler(0, 0, REEL_PI / 4));
    assert_hand(world, arm, 0.5, 1.5);
    reel_entity_stop_part(world, arm, "Elbow", &(reel_play_def){.fade = REEL_ZERO});
    assert_hand(world, arm, 0.5, 0.5);
}

static void a_held_morph_overrules_the_clip_until_it_is_released(void **state) {
    reel_world *world = *state;
    reel_entity arm = spawn_arm(world, "Lean");
    const char *name;
    assert_int_equal(reel_entity_morphs(world, arm, &name, 1), 1);
    assert_string_equal(name, "wide");
    reel_entity_set_morph(world, arm, "wide", 3);
    reel_bounds bounds;
    assert_true(reel_entity_mesh_bounds(world, arm, NULL, &bounds));
    assert_vec3_near(bounds.max, reel_v3(4, 2, 0), 1e-5);
    run(world, 30);
    const reel_picture *picture = reel_world_picture(world);
    assert_near(picture->weights[picture->items[0].first_weight], 3, 0);
    reel_entity_release_morph(world, arm, "wide");
    assert_near(reel_entity_morph(world, arm, "wide"), 0.25, 1e-5);
}

static void queries_see_the_skinned_mesh(void **state) {
    reel_world *world = *state;
    reel_entity arm = spawn_arm(world, "Bend");
    reel_entity_set_position(world, arm, reel_v3(0, 0, 5));
    reel_vec3 origin = {-0.5f, 1.5f, 0};
    reel_mesh_hit hit;
    assert_false(reel_entity_mesh_ray(world, arm, origin, reel_v3(0, 0, 2), &hit));
    run(world, 60);
    assert_true(reel_entity_mesh_ray(world, arm, origin, reel_v3(0, 0, 2), &hit));
    assert_near(hit.distance, 5, 1e-5);
    assert_vec3_near(hit.normal, reel_v3(0, 0, -1), 1e-5);
    assert_string_equal(hit.node, "Elbow");
    assert_false(reel_entity_mesh_ray(world, arm, origin, reel_v3(0, 0, -1), &hit));
    assert_true(reel_entity_mesh_ray(world, arm, reel_v3(0.5f, 0.5f, 9), reel_v3(0, 0, -1), &hit));
    assert_string_equal(hit.node, "Shoulder");

    reel_vec3 vertices[7];
    assert_int_equal(reel_entity_mesh_vertices(world, arm, "Sleeve", vertices, 7), 8);
    assert_vec3_near(vertices[6], reel_v3(-1, 2, 5), 1e-5);
    reel_entity_hide_node(world, arm, "Sleeve");
    reel_bounds bounds;
    assert_false(reel_entity_mesh_bounds(world, arm, NULL, &bounds));
}

static void another_model_goes_on_by_name(void **state) {
    reel_world *world = *state;
    reel_entity arm = spawn_arm(world, "Lean");
    reel_entity_play_part(world, arm, "Elbow", "Bend", NULL);
    reel_entity_set_morph(world, arm, "wide", 3);
    run(world, 15);
    reel_entity_set_model(world, arm, "other.gltf");
    run(world, 15);
    assert_hand(world, arm, 0.25, 0.5);
    assert_near(reel_entity_morph(world, arm, "wide"), 3, 0);
    reel_entity_set_model(world, arm, "");
    assert_string_equal(reel_entity_clip(world, arm), "");
}

static void poses_follow_a_rewind_and_a_removal(void **state) {
    reel_world *world = *state;
    reel_entity first = spawn_arm(world, "Bend");
    reel_entity second = spawn_arm(world, "Lean");
    run(world, 30);
    reel_snapshot *snapshot = reel_world_snapshot(world, NULL);
    uint64_t before = reel_world_hash(world, false);
    reel_entity_set_clip_speed(world, second, 2);
    assert_int_not_equal(reel_world_hash(world, false), before);
    run(world, 15);
    assert_hand(world, first, 0, 0.75);
    reel_entity_remove(world, first);
    assert_hand(world, second, 0.5, 0);
    assert_true(reel_world_restore(world, snapshot, NULL));
    assert_int_equal(reel_world_hash(world, false), before);
    assert_hand(world, first, 0, 0.5);
    assert_hand(world, second, 0.25, 0);
    reel_snapshot_destroy(snapshot);
}

static void a_bone_wins_over_a_mesh_of_the_same_name(void **state) {
    reel_world *world = *state;
    test_write(reel_world_settings(world)->folder, "twins.gltf",
               "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0,1]}],"
               "\"nodes\":[{\"name\":\"Arm\",\"mesh\":0},{\"name\":\"Arm\",\"children\":[2]},"
               "{\"name\":\"Hand\",\"translation\":[0,2,0]}],"
               "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
               "\"accessors\":[{\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"}]}");
    reel_entity arm = reel_spawn(world, &(reel_entity_def){.model = "twins.gltf"});
    reel_entity_twist_node(world, arm, "Arm", reel_quat_euler(0, 0, REEL_PI / 2));
    assert_hand(world, arm, 1, 0);
}

static void a_pose_is_read_with_its_velocities(void **state) {
    reel_world *world = *state;
    reel_entity arm = spawn_arm(world, "Bend");
    for (int tick = 0; tick < 30; tick++) {
        reel_entity_move(world, arm, reel_v3(0, 0, 0.05f));
        run(world, 1);
    }
    reel_node_motion nodes[4];
    assert_true(reel_entity_read_pose(world, arm, nodes));
    const reel_node_motion *hand = &nodes[reel_rig_find_node(reel_entity_rig(world, arm), "Hand")];
    float rate = (float)REEL_PI / 2;
    assert_vec3_near(hand->place.position, reel_entity_node_position(world, arm, "Hand"), 1e-5);
    assert_vec3_near(hand->velocity, reel_v3(-rate * ROOT_HALF, -rate * ROOT_HALF, 3), 0.03);
    assert_vec3_near(hand->spin, reel_v3(0, 0, rate), 0.01);
}

static void a_driven_pose_holds_in_the_world_and_fades_back(void **state) {
    reel_world *world = *state;
    reel_entity arm = spawn_arm(world, NULL);
    reel_driven_node elbow = {reel_rig_find_node(reel_entity_rig(world, arm), "Elbow"),
                              1,
                              {5, 0, 0},
                              {0, 0, ROOT_HALF, ROOT_HALF}};
    reel_entity_drive(world, arm, &elbow, 1);
    assert_vec3_near(reel_entity_node_position(world, arm, "Hand"), reel_v3(4, 0, 0), 1e-5);
    reel_entity_set_position(world, arm, reel_v3(5, -1, 0));
    assert_vec3_near(reel_entity_node_position(world, arm, "Hand"), reel_v3(4, 0, 0), 1e-5);
    reel_entity_end_drive(world, arm, 1, -1);
    assert_vec3_near(reel_entity_node_position(world, arm, "Hand"), reel_v3(4, 0, 0), 1e-5);
    reel_entity_set_position(world, arm, reel_v3(0, 0, 0));
    run(world, 30);
    assert_hand(world, arm, 0, 0.5);
    run(world, 31);
    assert_hand(world, arm, 0, 0);
}

static void mistakes_are_named(void **state) {
    reel_world *world = *state;
    reel_entity arm = spawn_arm(world, NULL);
    reel_entity_play(world, arm, "bend", NULL);
    assert_failure(world, "arm.gltf: the model has no clip 'bend' (did you mean 'Bend'?)");
    reel_entity_play_part(world, arm, "Elbo", "Bend", NULL);
    assert_failure(world, "Elbow");
    reel_entity_set_morph(world, arm, "wider", 1);
    assert_failure(world, "did you mean 'wide'");
    reel_entity_set_clip_speed(world, arm, NAN);
    assert_failure(world, "speed");
    reel_entity_play(world, reel_spawn(world, NULL), "Bend", NULL);
    assert_failure(world, "no model");
    reel_entity_play(world, reel_spawn(world, &(reel_entity_def){.shape = REEL_SHAPE_BOX}), "",
                     NULL);
    assert_failure(world, "no clips");
    reel_entity_remove(world, arm);
    reel_entity_play(world, arm, "Bend", NULL);
    assert_failure(world, "removed");
}

#define ARM_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        ARM_TEST(a_clip_moves_nodes_attachments_and_the_picture),
        ARM_TEST(time_and_speed_can_be_read_and_set),
        ARM_TEST(clips_fade_into_each_other_and_to_rest),
        ARM_TEST(parts_and_twists_go_over_the_clip),
        ARM_TEST(a_held_morph_overrules_the_clip_until_it_is_released),
        ARM_TEST(queries_see_the_skinned_mesh),
        ARM_TEST(another_model_goes_on_by_name),
        ARM_TEST(poses_follow_a_rewind_and_a_removal),
        ARM_TEST(a_bone_wins_over_a_mesh_of_the_same_name),
        ARM_TEST(a_pose_is_read_with_its_velocities),
        ARM_TEST(a_driven_pose_holds_in_the_world_and_fades_back),
        ARM_TEST(mistakes_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
